//! The engines at the table, as processes. Each is asked only `uci`, `setoption`, `ucinewgame`,
//! `isready`, `position`, `go` and `quit`, so that any engine that can play a match can play here.

use crate::native::client::{Answer, Engine, Fault, Launch};
use crate::table::page::{Backend, Briefing, SearchFault, SearchOrder};
use crate::text::{Command, Go, Info};
use astragal_engine::{Actor, ByColor, Host, Rules, SystemHost};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io};
use tempfile::TempDir;

/// How long a search that is limited by nodes alone may take before it counts as hung.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

/// How often a wait for an answer looks to see whether that is still wanted. A glance for the bar is
/// over sooner, so a quick player does not cost the adviser its process.
const WANTED_CHECK: Duration = Duration::from_millis(250);

/// The programs on offer, and the processes of the latest game.
pub struct Processes {
    launches: Vec<Launch>,
    seats: Mutex<Arc<Seats>>,
}

/// One game's processes. Each is started when it is first needed, and again after a fault.
#[derive(Default)]
struct Seats {
    game: u64,
    players: ByColor<Seat>,
    adviser: Seat,
}

type Seat = Mutex<Option<(Briefing, Engine)>>;

impl Processes {
    pub fn new(launches: Vec<Launch>) -> Self {
        Self { launches, seats: Mutex::default() }
    }

    /// A new game gets new seats, so that it waits for nothing that an old one's engines are doing.
    fn seats_of(&self, game: u64) -> Option<Arc<Seats>> {
        let mut seats = self.seats.lock().unwrap_or_else(PoisonError::into_inner);
        if seats.game < game {
            *seats = Arc::new(Seats { game, ..Seats::default() });
        }
        (seats.game == game).then(|| Arc::clone(&seats))
    }

    fn start(&self, briefing: &Briefing, rules: &Rules) -> Result<Engine, Fault> {
        let sheets = sheet_folder(rules).map_err(|error| Fault::Start(error.to_string()))?;
        let mut engine = Engine::start(&self.launches[briefing.engine])?;
        engine.set_rules(rules, sheets.as_ref().map(TempDir::path))?;
        let optional_options = [
            ("Seed", briefing.seed.map(|seed| seed.to_string())),
            ("Skill Level", briefing.level.map(|level| level.to_string())),
            ("UCI_ShowWDL", briefing.tells_chances.then(|| true.to_string())),
        ];
        for (name, value) in optional_options {
            if let Some(value) = value.filter(|_| engine.option(name).is_some()) {
                engine.set_option(name, &value)?;
            }
        }
        engine.send(Command::NewGame)?;
        engine.ready()?;
        Ok(engine)
    }
}

impl Backend for Processes {
    fn host(&self) -> Arc<dyn Host> {
        Arc::new(SystemHost)
    }

    fn search(
        &self,
        order: &SearchOrder,
        is_wanted: &dyn Fn() -> bool,
        on_info: &mut dyn FnMut(&Info),
    ) -> Result<Answer, SearchFault> {
        let briefing = &order.briefing;
        let seats = self.seats_of(briefing.game).ok_or(SearchFault::Abandoned)?;
        let seat = briefing.seat.map_or(&seats.adviser, |side| &seats.players[side]);
        let mut seat = seat.lock().unwrap_or_else(PoisonError::into_inner);
        if !is_wanted() {
            return Err(SearchFault::Abandoned);
        }
        let mut engine = match seat.take().filter(|(old, _)| old == briefing) {
            Some((_, engine)) => engine,
            None => self.start(briefing, order.game.rules())?,
        };
        // On any fault the engine is dropped, which ends its process.
        let answer = ask(&mut engine, order, is_wanted, on_info)?;
        *seat = Some((briefing.clone(), engine));
        Ok(answer)
    }
}

fn ask(
    engine: &mut Engine,
    order: &SearchOrder,
    is_wanted: &dyn Fn() -> bool,
    on_info: &mut dyn FnMut(&Info),
) -> Result<Answer, SearchFault> {
    let &SearchOrder { game, eyes, side, ref limits, .. } = order;
    engine.send(format_args!("position {}", game.text(eyes)))?;
    // A plain chess engine knows no `side`, and is never asked out of turn.
    let implied = game.status().actor == Actor::Side(side) && game.turn() == side;
    engine.send(Go { side: (!implied).then_some(side), limits: limits.clone() })?;
    let patience = limits.movetime.map_or(LONGEST_SEARCH, |time| time + Engine::PATIENCE);
    let deadline = Instant::now() + patience;
    loop {
        let until = deadline.min(Instant::now() + WANTED_CHECK);
        match engine.await_bestmove(until, &mut *on_info) {
            Err(Fault::Timeout) if !is_wanted() => return Err(SearchFault::Abandoned),
            Err(Fault::Timeout) if until < deadline => {}
            answer => return Ok(answer?),
        }
    }
}

impl From<Fault> for SearchFault {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Illegal(_) | Fault::Refused(_) => Self::Misspoke(fault.to_string()),
            _ => Self::Failed(fault.to_string()),
        }
    }
}

/// The protocol takes sheets as a folder, and those that came inside a record have none.
fn sheet_folder(rules: &Rules) -> io::Result<Option<TempDir>> {
    if rules.added_sheets().is_empty() {
        return Ok(None);
    }
    let folder = TempDir::new()?;
    for sheet in rules.added_sheets() {
        fs::write(folder.path().join(format!("{}.toml", sheet.name())), sheet.to_toml())?;
    }
    Ok(Some(folder))
}
