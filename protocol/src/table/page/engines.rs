//! The engines' part in a game: the opponents' choices, hints and the bar. Each engine is shown one
//! side's view and no other, so advice cannot rest on a hidden card.

use super::backend::{Backend, Briefing, SearchFault, SearchOrder};
use super::{Failure, Setup};
use crate::record::Word;
use crate::text::{Answer, Info};
use crate::words;
use astragal_engine::{Color, Event, Eyes, Game, Limits, Phase};
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{sync::Arc, time::Duration};

/// The bar follows every turn, so it gets a glance rather than a think.
const BAR_NODES: u64 = 20_000;

/// So many placements share a move's time, since some thirty in a row would try anyone's patience.
const PLACEMENTS_PER_MOVE: u32 = 4;

/// A choice that is made less often than this is left out of a hint's mix.
const LEAST_SHARE: f64 = 0.005;

const ADVISER: &str = "The adviser";

/// A copy of the game, to think about while the table goes on.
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

/// The adviser's word, on what the player may see.
#[derive(Serialize)]
pub struct Advice {
    version: u64,
    /// White's expected score.
    white: Option<f64>,
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Hint {
    event: Word<Event>,
    text: String,
}

/// The engines on offer, and how hard they think.
pub struct Engines {
    names: Vec<String>,
    backend: Arc<dyn Backend>,
    limits: Limits,
    seed: Option<u32>,
}

impl Engines {
    /// The last of the `names` is Astragal's, which also advises.
    pub fn new(
        names: Vec<String>,
        backend: Arc<dyn Backend>,
        limits: Limits,
        seed: Option<u32>,
    ) -> Self {
        Self { names, backend, limits, seed }
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    pub(super) fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    /// The choice of the engine that plays a side.
    pub(super) fn play(&self, moment: &Moment, side: Color) -> Result<Event, Failure> {
        if let Some(only) = moment.game.forced(side) {
            return Ok(only);
        }
        let order = self.order(moment, Some(side), side);
        let answer = self.search(moment, &order, |_| {});
        let has_hand = moment.game.deck(side, Eyes::Public).is_some();
        answer.and_then(|answer| legal(&moment.game, side, answer)).map_err(|fault| {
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

    pub(super) fn hint(&self, moment: &Moment, side: Color) -> Result<Advice, Failure> {
        let game = &moment.game;
        let (mut mix, mut wdl) = (Vec::new(), None);
        let answer = self.consult(moment, &self.order(moment, None, side), |info| {
            if info.multipv.is_none_or(|rank| rank == 1) {
                wdl = info.wdl;
            }
            if let (Some(&choice), Some(share)) = (info.pv.first(), info.mix) {
                mix.truncate(info.multipv.unwrap_or(1).saturating_sub(1));
                mix.push((choice, share));
            }
        })?;
        let event = legal(game, side, answer).map_err(advisers_fault)?;
        let choice =
            words::muster(game.rules(), event).unwrap_or_else(|| words::label(game, event));
        let mut text = format!("Try {choice}.");
        mix.retain(|&(_, share)| share >= LEAST_SHARE);
        if mix.len() > 1 {
            let told = |&(choice, share): &(Event, f64)| {
                format!("{} ({:.0}%)", words::label(game, choice), 100.0 * share)
            };
            text += &format!(" It is drawn from a mix of {}.", words::listed(mix.iter().map(told)));
        }
        if let Some(expect) = answer.expect {
            text += &format!(" Expected score: {}.", words::percent(expect));
        }
        text.extend(wdl.map(|wdl| format!(" Chances: {}.", words::chances(wdl))));
        let hint = Some(Hint { event: Word(event), text });
        Ok(Advice { hint, ..Advice::new(moment, side, answer) })
    }

    /// The value of the game as its viewer sees it.
    pub(super) fn weigh(&self, moment: &Moment) -> Result<Advice, Failure> {
        let (game, eyes) = (&moment.game, moment.eyes);
        let side = moment.setup.you().unwrap_or(game.turn());
        let limits = Limits::nodes(BAR_NODES.min(self.limits.nodes.unwrap_or(u64::MAX)));
        let order = SearchOrder { eyes, limits, ..self.order(moment, None, side) };
        let answer = self.consult(moment, &order, |_| {})?;
        Ok(Advice::new(moment, side, answer))
    }

    fn consult(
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
    fn order<'a>(&self, moment: &'a Moment, seat: Option<Color>, side: Color) -> SearchOrder<'a> {
        let mut limits = self.limits.clone();
        if moment.game.status().phase == Phase::Deploy {
            limits.movetime = limits
                .movetime
                .map(|time| (time / PLACEMENTS_PER_MOVE).max(Duration::from_millis(1)));
        }
        let briefing = self.briefing(moment, seat);
        SearchOrder { briefing, game: &moment.game, eyes: Eyes::Side(side), side, limits }
    }

    fn briefing(&self, moment: &Moment, seat: Option<Color>) -> Briefing {
        let (engine, option) = match seat {
            Some(side) => {
                (moment.setup.engines()[side], ("Skill Level", moment.setup.level().to_string()))
            }
            None => (self.names.len() - 1, ("UCI_ShowWDL", true.to_string())),
        };
        // Seats with one seed would draw their mixed choices in step.
        let seed_offset = seat.map_or(0, |side| 1 + side as u32);
        let seed = self.seed.map(|seed| ("Seed", (seed + seed_offset).to_string()));
        let optional_options = seed.into_iter().chain([option]).collect();
        Briefing { game: moment.began, seat, engine, optional_options }
    }
}

impl Advice {
    fn new(moment: &Moment, side: Color, answer: Answer) -> Self {
        let for_white = |expect| if side == Color::White { expect } else { 1.0 - expect };
        Self { version: moment.version, white: answer.expect.map(for_white), hint: None }
    }
}

fn legal(game: &Game, side: Color, answer: Answer) -> Result<Event, SearchFault> {
    match answer.best {
        Some(event) if game.allows(side, event) => Ok(event),
        Some(event) => Err(SearchFault::Misspoke(format!("answered {event}, which is not legal"))),
        None => Err(SearchFault::Misspoke("answered with no choice".into())),
    }
}

fn advisers_fault(fault: SearchFault) -> Failure {
    Failure::of_engine(ADVISER, fault)
}
