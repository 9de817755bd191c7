//! Brings the table and the engines together. The table is never locked while an engine thinks, so
//! the player can always undo, resign or start afresh; an answer that comes too late is dropped.

use super::advice::Advice;
use super::engines::{Engines, Moment, Seeds};
use super::opponent::{self, Chosen};
use super::study::Study;
use super::{Catalog, Failure, Room, Setup, Snapshot};
use crate::record::{Record, Records};
use crate::table::{Source, names};
use crate::text::Refusal;
use astragal_engine::{ByColor, Rules, Searcher};
use rand::RngExt;
use std::io::BufRead;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The one game behind a page, and its engines.
pub struct Service {
    pub(super) engines: Engines,
    pub(super) study: Study,
    current: Mutex<Current>,
}

pub(super) struct Current {
    /// The sheets that a new game may use.
    pub rules: Rules,
    pub room: Room,
    /// What the player is to be told, while it is in doubt who played an opened game.
    pub doubt: Option<String>,
    /// Whether the game had changed before it was packed, which its table has forgotten.
    pub was_changed: bool,
    /// Rises with every change.
    pub version: u64,
    /// The version at which this game began.
    pub began: u64,
    /// Whether the player has yet to choose a game.
    pub welcome: bool,
    seeds: Seeds,
    /// Tells the searches made for this version when it has passed.
    is_past: Arc<AtomicBool>,
}

impl Service {
    /// Lays the table. With `welcome`, the page first asks what to play.
    pub fn new(
        rules: Rules,
        engines: Engines,
        setup: Setup,
        mut seeds: Seeds,
        welcome: bool,
    ) -> Result<Self, Refusal> {
        let names = engines.names();
        let record = Record::new(setup.game(&rules, names.len())?, ByColor::default());
        let room = Room::new(record, setup, &names, seeds.random());
        let (doubt, was_changed, version, began, is_past) = Default::default();
        let current = Mutex::new(Current {
            rules,
            room,
            doubt,
            was_changed,
            version,
            began,
            welcome,
            seeds,
            is_past,
        });
        Ok(Self { study: engines.study(), engines, current })
    }

    pub(super) fn catalog(&self) -> Catalog {
        Catalog::new(self.engines.names(), self.engines.first_level)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        self.snapshot_of(&self.current())
    }

    pub(super) fn record(&self) -> Record {
        let Current { room, doubt, .. } = &*self.current();
        let mut record = room.table().record_for_viewer();
        if doubt.is_none() {
            opponent::name_levels(&mut record, room.setup(), &self.engines.names());
        }
        record
    }

    /// Rises with every change of the game.
    pub fn version(&self) -> u64 {
        self.current().version
    }

    pub(super) fn new_game(&self, setup: Setup) -> Result<Snapshot, Failure> {
        let game = setup.game(&self.current().rules, self.engines.names().len())?;
        self.lay(Record::new(game, ByColor::default()), setup)
    }

    /// Carries on a file's first game.
    pub fn open(
        &self,
        mut records: Records<impl BufRead>,
        chosen: Chosen,
    ) -> Result<Snapshot, Failure> {
        let first = records.next().ok_or_else(|| Refusal::because("The file holds no game."))?;
        let mut record = first.map_err(Refusal::from)?;
        let mut setup = self.current().room.setup_for(&record);
        let doubt = opponent::reseat(&mut record, &mut setup, &self.engines.names(), chosen);
        let snapshot = self.lay(record, setup)?;
        self.current().doubt = doubt;
        Ok(snapshot)
    }

    /// What the player must be asked before an opened game goes on.
    pub(super) fn doubt(&self) -> Option<String> {
        let current = self.current();
        current.doubt.clone().filter(|_| !current.room.table().is_over())
    }

    /// Answers the [doubt](Self::doubt): carries the game on with the engines and level of a set-up.
    pub(super) fn reseat(&self, seats: &Setup) -> Result<Snapshot, Failure> {
        seats.check_seats(self.engines.names().len())?;
        let current = self.current();
        current.doubt.as_ref().ok_or(Failure::Stale)?;
        let (record, mut setup) =
            (current.room.table().record().clone(), current.room.setup().clone());
        drop(current);
        setup.seat(seats.engines(), seats.level());
        self.lay(record, setup)
    }

    pub(super) fn lay(&self, record: Record, setup: Setup) -> Result<Snapshot, Failure> {
        let prepared = self.engines.backend().prepare(record.game.rules());
        prepared.map_err(|fault| Failure::of_engine(names::ENGINE, fault))?;
        let mut current = self.current();
        current.room = Room::new(record, setup, &self.engines.names(), current.seeds.random());
        current.move_on();
        (current.began, current.welcome, current.was_changed) = (current.version, false, false);
        Ok(self.snapshot_of(&current))
    }

    /// Changes the game, if it is still as the page saw it.
    pub(super) fn change(
        &self,
        version: u64,
        change: impl FnOnce(&mut Room) -> Result<(), Refusal>,
    ) -> Result<Snapshot, Failure> {
        let mut current = self.at(version)?;
        change(&mut current.room)?;
        current.move_on();
        Ok(self.snapshot_of(&current))
    }

    /// Plays the next event that needs nothing from the player.
    pub(super) fn step(&self, version: u64) -> Result<Snapshot, Failure> {
        let (moment, owed) = self.at(version).map(|now| (now.moment(), now.room.next_choices()))?;
        let (mut choices, mut outlook) = (Vec::new(), None);
        for (side, source) in owed? {
            let choice = match source {
                Source::Forced(only) => only,
                Source::Engine => {
                    let (choice, chances) = self.engines.play(&moment, side)?;
                    outlook = chances.map(|chances| (side, chances));
                    choice
                }
                _ => self.engines.stand_in(&moment, side)?,
            };
            choices.push((side, choice));
        }
        self.change(version, |room| {
            room.advance(&choices)?;
            outlook.map_or(Ok(()), |(engine, chances)| room.consider_offer(engine, chances))
        })
    }

    /// Offers a draw. An engine answers at once.
    pub(super) fn offer_draw(&self, version: u64) -> Result<Snapshot, Failure> {
        let (moment, side) = self.at(version).map(|now| (now.moment(), now.room.draw_offerer()))?;
        let opponent = !side?;
        let is_engine = moment.setup.you().is_some();
        let answer = is_engine.then(|| self.engines.accepts_draw(&moment, opponent)).transpose()?;
        self.change(version, |room| {
            room.offer_draw()?;
            answer.map_or(Ok(()), |accepts| room.answer_offer(accepts))
        })
    }

    pub(super) fn hint(&self, version: u64) -> Result<Advice, Failure> {
        let now = self.at(version)?;
        // A person may be asked for the engine's dice, but is advised on their own side.
        let side = now.room.chooser().map(|asked| now.room.setup().you().unwrap_or(asked))?;
        let moment = Moment { eyes: now.room.eyes(), ..now.moment() };
        drop(now);
        self.engines.hint(&moment, side)
    }

    /// The value of the game, for the bar.
    pub(super) fn weigh(&self, version: u64) -> Result<Advice, Failure> {
        let moment = self.at(version)?.moment();
        self.engines.weigh(&moment)
    }

    fn snapshot_of(&self, current: &Current) -> Snapshot {
        let mut reckoner = Searcher::with_host(self.engines.backend().host());
        let mut snapshot =
            Snapshot::new(&current.room, current.version, current.welcome, &mut reckoner);
        snapshot.changed |= current.was_changed;
        snapshot
    }

    /// One request's panic must not cost the player the game, so a poisoned lock is taken too.
    pub(super) fn current(&self) -> MutexGuard<'_, Current> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn at(&self, version: u64) -> Result<MutexGuard<'_, Current>, Failure> {
        Some(self.current()).filter(|now| now.version == version).ok_or(Failure::Stale)
    }
}

impl Current {
    fn move_on(&mut self) {
        self.version += 1;
        self.doubt = None;
        std::mem::take(&mut self.is_past).store(true, Ordering::Relaxed);
    }

    fn moment(&self) -> Moment {
        let (table, setup) = (self.room.table(), self.room.setup().clone());
        let (game, eyes) = (table.game().clone(), table.seating().eyes());
        let is_past = Arc::clone(&self.is_past);
        Moment { game, eyes, setup, version: self.version, began: self.began, is_past }
    }
}
