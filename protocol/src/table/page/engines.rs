//! The engines' part in a game: the opponents' choices, and the adviser's searches. Each engine is
//! shown one side's view and no other, so nothing that it says can rest on a hidden card.

use super::backend::{Backend, Briefing, SearchFault, SearchOrder};
use super::study::Study;
use super::{Catalog, Failure, Setup};
use crate::text::{Answer, Info};
use astragal_engine::{Color, Event, Eyes, Game, Host, Limits, Phase};
use rand::{RngExt, SeedableRng};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{sync::Arc, time::Duration};

/// So many placements share a move's time, since some thirty in a row would try anyone's patience.
const PLACEMENTS_PER_MOVE: u32 = 4;

const USUAL_MOVETIME_MS: u32 = 700;

const ADVISER: &str = "The adviser";

/// The stream that seeds each game's dice.
pub type Seeds = rand_xoshiro::Xoshiro256PlusPlus;

/// A copy of the game, to think about while the table goes on.
#[derive(Clone)]
pub struct Moment {
    pub game: Game,
    /// Whose eyes the page has.
    pub eyes: Eyes,
    pub setup: Setup,
    pub version: u64,
    /// The version at which this game began.
    pub began: u64,
    /// Set once the game has moved on.
    pub is_past: Arc<AtomicBool>,
}

/// The engines on offer, and how hard they think.
pub struct Engines {
    names: Vec<String>,
    backend: Arc<dyn Backend>,
    pub(super) limits: Limits,
    seed: Option<u32>,
    /// The level that the lobby starts at.
    pub first_level: u32,
}

impl Engines {
    /// The last of the `names` is Astragal's, which also advises.
    pub fn new(
        names: Vec<String>,
        backend: Arc<dyn Backend>,
        limits: Limits,
        seed: Option<u32>,
    ) -> Self {
        Self { names, backend, limits, seed, first_level: Catalog::GENTLE_LEVEL }
    }

    /// The limits of an engine's choice. Nodes take the place of the usual time.
    pub fn limits(movetime_ms: Option<u32>, nodes: Option<u64>) -> Limits {
        let movetime = movetime_ms.or(nodes.is_none().then_some(USUAL_MOVETIME_MS));
        let mut limits = nodes.map_or_else(Limits::default, Limits::nodes);
        limits.movetime = movetime.map(|ms| Duration::from_millis(ms.into()));
        limits
    }

    /// The dice's seeds, and the engines' own if the user has given one.
    pub fn seeds(given: Option<u64>, host: &dyn Host) -> (Seeds, Option<u32>) {
        let mut seeds = Seeds::seed_from_u64(given.unwrap_or_else(|| host.entropy()));
        // No engine is given the seed of the dice, and each gets one that fits its `int`.
        let for_engines = given.map(|_| seeds.random_range(1..1 << 30));
        (seeds, for_engines)
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    /// A study that searches where these engines do, and keeps to their limit of nodes.
    pub(super) fn study(&self) -> Study {
        Study::new(Arc::clone(&self.backend), self.limits.nodes)
    }

    pub(super) fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    /// The choice of the engine that plays a side, and its chances of a win, a draw and a loss if it
    /// gave them for a move.
    pub(super) fn play(
        &self,
        moment: &Moment,
        side: Color,
    ) -> Result<(Event, Option<[u32; 3]>), Failure> {
        if let Some(only) = moment.game.forced(side) {
            return Ok((only, None));
        }
        let (order, mut wdl) = (self.order(moment, Some(side), side), None);
        let answer = self.search(moment, &order, |info| note_chances(&mut wdl, info));
        let has_hand = moment.game.deck(side, Eyes::Public).is_some();
        let choice = answer.and_then(|answer| legal(&moment.game, side, answer));
        let chances = wdl.filter(|_| matches!(choice, Ok(Event::Move(_))));
        choice.map(|choice| (choice, chances)).map_err(|fault| {
            let fault = match fault {
                // The engine's own words might name a card that it holds.
                SearchFault::Misspoke(_) if has_hand => {
                    SearchFault::Misspoke("answered with no legal choice".into())
                }
                fault => fault,
            };
            Failure::of_engine(&self.names[order.briefing.engine], fault)
        })
    }

    /// The adviser's choice in the player's place.
    pub(super) fn stand_in(&self, moment: &Moment, side: Color) -> Result<Event, Failure> {
        let answer = self.consult(moment, &self.order(moment, None, side), |_| {})?;
        legal(&moment.game, side, answer).map_err(advisers_fault)
    }

    pub(super) fn consult(
        &self,
        moment: &Moment,
        order: &SearchOrder,
        on_info: impl FnMut(&Info),
    ) -> Result<Answer, Failure> {
        self.search(moment, order, on_info).map_err(advisers_fault)
    }

    fn search(
        &self,
        moment: &Moment,
        order: &SearchOrder,
        mut on_info: impl FnMut(&Info),
    ) -> Result<Answer, SearchFault> {
        self.backend.search(order, &|| !moment.is_past.load(Ordering::Relaxed), &mut on_info)
    }

    /// A search for a side, by the engine in a seat or else by the adviser.
    pub(super) fn order<'a>(
        &self,
        moment: &'a Moment,
        seat: Option<Color>,
        side: Color,
    ) -> SearchOrder<'a> {
        let mut limits = self.limits.clone();
        if moment.game.status().phase == Phase::Deploy {
            limits.movetime = limits
                .movetime
                .map(|time| (time / PLACEMENTS_PER_MOVE).max(Duration::from_millis(1)));
        }
        let briefing = self.briefing(moment, seat);
        SearchOrder { eyes: briefing.eyes, briefing, game: &moment.game, side, limits }
    }

    fn briefing(&self, moment: &Moment, seat: Option<Color>) -> Briefing {
        let engine = seat.map_or(self.names.len() - 1, |side| moment.setup.engines()[side]);
        let level = seat.map(|_| moment.setup.level());
        // The chances are for hints, and for offering a person a draw.
        let tells_chances = seat.is_none() || moment.setup.you().is_some();
        // Seats with one seed would draw their mixed choices in step.
        let seed = self.seed.map(|seed| seed + seat.map_or(0, |side| 1 + side as u32));
        let eyes = seat.map_or(moment.eyes, Eyes::Side);
        Briefing { game: moment.began, seat, eyes, engine, level, seed, tells_chances }
    }
}

/// Keeps the chances of a search's best line.
pub(super) fn note_chances(chances: &mut Option<[u32; 3]>, info: &Info) {
    if info.multipv.is_none_or(|rank| rank == 1) {
        *chances = info.wdl.or(*chances);
    }
}

pub(super) fn legal(game: &Game, side: Color, answer: Answer) -> Result<Event, SearchFault> {
    match answer.best {
        Some(event) if game.allows(side, event) => Ok(event),
        Some(event) => Err(SearchFault::Misspoke(format!("answered {event}, which is not legal"))),
        None => Err(SearchFault::Misspoke("answered with no choice".into())),
    }
}

pub(super) fn advisers_fault(fault: SearchFault) -> Failure {
    Failure::of_engine(ADVISER, fault)
}
