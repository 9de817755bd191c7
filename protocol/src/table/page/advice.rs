//! What the adviser tells the page: hints, the score for the bar, and whether a draw is acceptable.

use super::Failure;
use super::backend::SearchOrder;
use super::engines::{Engines, Moment, advisers_fault, legal, note_chances};
use crate::record::Word;
use crate::table::draws;
use crate::words;
use astragal_engine::{Actor, Color, Event, Eyes, Game, Limits, Phase, ThrowResult};
use serde::Serialize;

/// The bar follows every turn, so it gets a glance rather than a think.
const BAR_NODES: u64 = 20_000;

/// A choice that is made less often than this is left out of a hint's mix.
const LEAST_SHARE: f64 = 0.005;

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

impl Advice {
    fn new(moment: &Moment, side: Color, expect: Option<f64>) -> Self {
        let for_white = |expect| if side == Color::White { expect } else { 1.0 - expect };
        Self { version: moment.version, white: expect.map(for_white), hint: None }
    }
}

impl Engines {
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
        let (mut text, expect) = (summary(&moment.game), self.glance(moment, side)?);
        for (roll, game) in prospects(&moment.game, side) {
            let then = Moment { game, ..moment.clone() };
            let best = self.stand_in(&then, side)?;
            text += &format!(" {roll}: {}.", words::label(&then.game, best));
        }
        let score = |expect| format!(" {} expects {}.", words::side(side), words::percent(expect));
        text.extend(expect.map(score));
        Ok(Advice { hint: Some(Hint { event: None, text }), ..Advice::new(moment, side, expect) })
    }
}

/// Whether a side is to play a card from a hand that the adviser is not shown.
fn lacks_hand(moment: &Moment, side: Color) -> bool {
    let hand = moment.game.deck(side, moment.eyes).and_then(|deck| deck.hand());
    moment.game.status().phase == Phase::Card && hand.is_some_and(|hand| hand.unknown() > 0)
}

/// The results of the throw owed after which a side is to move: what must fall, and the game then.
fn prospects(game: &Game, side: Color) -> Vec<(&'static str, Game)> {
    if !matches!(game.status().phase, Phase::Roll | Phase::Escape) {
        return Vec::new();
    }
    let throws = game.outcomes().into_iter().filter_map(|throw| {
        let mut after = game.clone();
        after.play(throw.event).ok()?;
        let moves = after.status().actor == Actor::Side(side);
        moves.then(|| (words::on_result(throw.result), after))
    });
    throws.collect()
}

/// Why no choice can be advised at this moment, and the odds of a throw if one is owed.
fn summary(game: &Game) -> String {
    let Some(odds) = game.odds() else {
        return match game.status().phase {
            Phase::Card => "No card can be advised, since the hand was not entered.".into(),
            _ => "There is nothing to choose yet.".into(),
        };
    };
    let each = odds.results().map(|(result, share)| {
        let share = words::percent(share.to_f64());
        match result {
            ThrowResult::Win(winner) => format!("{} wins {share}", words::side(winner)),
            other => format!("{other} {share}"),
        }
    });
    format!("Odds of this throw: {}.", each.collect::<Vec<_>>().join(", "))
}
