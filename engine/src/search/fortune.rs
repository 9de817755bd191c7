//! Throws merged by result, for principal variations and for measuring luck.

use crate::board::{ByColor, Color};
use crate::rules::battle::{Fight, Stakes};
use crate::rules::dice::{Faces, Owed};
use crate::rules::{Event, Rules, State, battle};

/// One throw for each possible result of a dice phase, with the result's name and chance.
pub fn throws(state: &State, rules: &Rules) -> Vec<(&'static str, Event, f32)> {
    let (Some(owed), Some(odds)) = (state.ruleset().status(rules).dice, state.odds()) else {
        return Vec::new();
    };
    let lead = match state {
        State::Battle(battle::State {
            fight: Some(Fight { stakes: Stakes::Made(stakes), .. }),
            ..
        }) => i16::from(stakes[Color::White].0) - i16::from(stakes[Color::Black].0),
        _ => 0,
    };
    let all = |face: i16, count| Faces::from_fn(count, |_| face as u8);
    let throw = |result: &str| match owed {
        Owed::Each(counts) => {
            let (white, black) = match result {
                "white" => (6, 1),
                "black" => (1, 6),
                _ => (1 + (-lead).max(0), 1 + lead.max(0)),
            };
            Event::DiceEach(ByColor::new(
                all(white, counts[Color::White]),
                all(black, counts[Color::Black]),
            ))
        }
        // One odd die promotes, and three even ones escape.
        Owed::One(count) => Event::Dice(match (result, count) {
            ("any", _) => all(6, count),
            ("pawn", _) | ("success", 1) | ("failure", 3) => all(1, count),
            _ => all(2, count),
        }),
    };
    let possible = odds.iter().filter(|(_, odds)| odds.numerator > 0);
    possible.map(|(result, odds)| (result, throw(result), odds.to_f64() as f32)).collect()
}

/// A throw with the likeliest result that is no tie.
pub fn likeliest_throw(state: &State, rules: &Rules) -> Option<Event> {
    let decisive = throws(state, rules).into_iter().filter(|&(result, ..)| result != "tie");
    decisive.min_by(|a, b| b.2.total_cmp(&a.2)).map(|(_, event, _)| event)
}
