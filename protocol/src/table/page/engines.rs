//! The engines' part in a game: the opponents' choices, hints and the bar. Each engine is shown one
//! side's view and no other, so advice cannot rest on a hidden card.

use super::backend::{Backend, Briefing, SearchFault, SearchOrder};
use super::study::Study;
use super::{Catalog, Failure, Setup, outlook};
use crate::record::Word;
use crate::table::draws;
use crate::text::{Answer, Info};
use crate::words;
use astragal_engine::{Actor, Color, Event, Eyes, Game, Host, Limits, Phase};
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{sync::Arc, time::Duration};

/// The bar follows every turn, so it gets a glance rather than a think.
const BAR_NODES: u64 = 20_000;

/// So many placements share a move's time, since some thirty in a row would try anyone's patience.
const PLACEMENTS_PER_MOVE: u32 = 4;

/// A choice that is made less often than this is left out of a hint's mix.
const LEAST_SHARE: f64 = 0.005;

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
    /// None if there is no choice to make.
    event: Option<Word<Event>>,
    text: String,
}

/// The engines on offer, and how hard they think.
pub struct Engines {
    names: Vec<String>,
    backend: Arc<dyn Backend>,
    limits: Limits,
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

    pub(super) fn hint(&self, moment: &Moment, side: Color) -> Result<Advice, Failure> {
        let game = &moment.game;
        if game.status().actor == Actor::Chance || lacks_hand(moment, side) {
            return self.outlook(moment, side);
        }
        let (mut mix, mut wdl) = (Vec::new(), None);
        let answer = self.consult(moment, &self.order(moment, None, side), |info| {
            note_chances(&mut wdl, info);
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
        if mix.len() > 1 && words::is_mustering(game) {
            text += &format!(" It is drawn from {} good choices.", mix.len());
        } else if mix.len() > 1 {
            let told = |&(choice, share): &(Event, f64)| {
                format!("{} ({:.0}%)", words::label(game, choice), 100.0 * share)
            };
            text += &format!(" It is drawn from a mix of {}.", words::listed(mix.iter().map(told)));
        }
        if let Some(expect) = answer.expect {
            text += &format!(" Expected score: {}.", words::percent(expect));
        }
        text.extend(wdl.map(|wdl| format!(" Chances: {}.", words::chances(wdl))));
        let hint = Some(Hint { event: Some(Word(event)), text });
        Ok(Advice { hint, ..Advice::new(moment, side, answer.expect) })
    }

    /// The value of the game as its viewer sees it.
    pub(super) fn weigh(&self, moment: &Moment) -> Result<Advice, Failure> {
        let side = moment.setup.you().unwrap_or(moment.game.turn());
        let expect = self.glance(moment, side)?;
        Ok(Advice::new(moment, side, expect))
    }

    /// Whether the engine on a side agrees to a draw. The adviser judges for it, from what both sides
    /// may see, since another engine might give no score.
    pub(super) fn accepts_draw(&self, moment: &Moment, side: Color) -> Result<bool, Failure> {
        let public = Moment { eyes: Eyes::Public, ..moment.clone() };
        Ok(self.glance(&public, side)?.is_some_and(draws::is_acceptable))
    }

    /// A side's expected score in any phase, by a short search.
    fn glance(&self, moment: &Moment, side: Color) -> Result<Option<f64>, Failure> {
        let game = &moment.game;
        let mut limits = Limits::nodes(BAR_NODES.min(self.limits.nodes.unwrap_or(u64::MAX)));
        if !lacks_hand(moment, side) {
            let order = SearchOrder { limits, ..self.order(moment, None, side) };
            return Ok(self.consult(moment, &order, |_| {})?.expect);
        }
        // No card is chosen from an unknown hand, but the attack that led here has the same worth.
        let attack = game.events().len() - 1;
        limits.search_moves = vec![game.events()[attack]];
        let (game, attacker) = (&game.truncated(attack), game.turn());
        let order = SearchOrder { game, limits, ..self.order(moment, None, attacker) };
        let expect = self.consult(moment, &order, |_| {})?.expect;
        Ok(expect.map(|expect| if side == attacker { expect } else { 1.0 - expect }))
    }

    /// A hint for a side that has no choice to be advised on: the odds, the score, and what to move
    /// after each roll.
    fn outlook(&self, moment: &Moment, side: Color) -> Result<Advice, Failure> {
        let (mut text, expect) = (outlook::summary(&moment.game), self.glance(moment, side)?);
        for (roll, game) in outlook::prospects(&moment.game, side) {
            let then = Moment { game, ..moment.clone() };
            let best = self.stand_in(&then, side)?;
            text += &format!(" {roll}: {}.", words::label(&then.game, best));
        }
        let score = |expect| format!(" {} expects {}.", words::side(side), words::percent(expect));
        text.extend(expect.map(score));
        Ok(Advice { hint: Some(Hint { event: None, text }), ..Advice::new(moment, side, expect) })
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

impl Advice {
    fn new(moment: &Moment, side: Color, expect: Option<f64>) -> Self {
        let for_white = |expect| if side == Color::White { expect } else { 1.0 - expect };
        Self { version: moment.version, white: expect.map(for_white), hint: None }
    }
}

/// Keeps the chances of a search's best line.
fn note_chances(chances: &mut Option<[u32; 3]>, info: &Info) {
    if info.multipv.is_none_or(|rank| rank == 1) {
        *chances = info.wdl.or(*chances);
    }
}

/// Whether a side is to play a card from a hand that the adviser is not shown.
fn lacks_hand(moment: &Moment, side: Color) -> bool {
    let hand = moment.game.deck(side, moment.eyes).and_then(|deck| deck.hand());
    moment.game.status().phase == Phase::Card && hand.is_some_and(|hand| hand.unknown() > 0)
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
