//! At a real board: what the players are to enter of a throw, a deal or a draw, and how it is read.

use crate::text::Refusal;
use astragal_engine::{Cards, Color, Event, Eyes, Game, Half, Hand, Phase};
use serde::Serialize;

/// The form that the page shows for one side's dice or cards.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Report {
    Dice {
        dice: u8,
        /// The least and the most that they add up to, where a total may stand for the faces.
        totals: Option<[u8; 2]>,
    },
    Cards {
        /// The word that the answer starts with.
        event: &'static str,
        count: usize,
        /// Those that it could be, for all that the screen may know.
        cards: Vec<u8>,
        /// The answer that names no card, unless the card is played.
        skip: Option<String>,
    },
}

impl Report {
    /// What a side is to enter now, if chance is to act.
    pub fn new(game: &Game, side: Color, eyes: Eyes) -> Option<Self> {
        let status = game.status();
        if let Some(owed) = status.dice {
            let range = owed.totals(side);
            let totals = status.phase.takes_totals().then(|| [*range.start(), *range.end()]);
            return Some(Self::Dice { dice: owed.count(side), totals });
        }
        let (count, cards): (_, Cards) = match status.phase {
            Phase::Deal => (Hand::HIDDEN.unknown(), Cards::ALL),
            Phase::Draw => {
                // A card that is missing from the list would be known to be in the hand.
                let seen = game.seen_by(eyes);
                let fits = |&card: &_| seen.check_half(side, Half::Draw(Some(card))).is_ok();
                (1, Cards::ALL.iter().filter(fits).collect())
            }
            _ => return None,
        };
        let cards = cards.iter().map(|card| card.number()).collect();
        let skip = hidden_half(game, side).map(|half| half.to_string());
        Some(Self::Cards { event: status.phase.name(), count, cards, skip })
    }
}

/// The half of a deal or a draw that names no card, if the side may give one now.
pub fn hidden_half(game: &Game, side: Color) -> Option<Half> {
    let halves = [Half::Hand(Hand::HIDDEN), Half::Draw(None)];
    halves.into_iter().find(|&half| game.check_half(side, half).is_ok())
}

/// Reads one side's half, as [`Half`] prints it.
pub fn read_half(text: &str) -> Result<Half, Refusal> {
    Ok(match text.split_once(':') {
        Some(("dice", faces)) => Half::Dice(faces.parse()?),
        Some(("total", total)) => {
            Half::Total(total.parse().map_err(|_| Refusal::new(total, "expected a total"))?)
        }
        Some(("deal", cards)) => Half::Hand(cards.parse()?),
        Some(("draw", "?")) => Half::Draw(None),
        Some(("draw", card)) => Half::Draw(Some(card.parse()?)),
        _ => Half::Chosen(text.parse::<Event>()?),
    })
}
