//! Games and positions as users keep them: the record, which is one game with nothing hidden as
//! one line of JSON; PGN; and pasted positions.

mod board_link;
mod entries;
mod epd;
mod json;
mod lenient;
mod link;
mod movetext;
mod number;
mod objects;
pub mod pasted;
pub mod pgn;
mod position_line;
mod reader;
mod unknown;

pub use lenient::Word;
pub use reader::Records;
pub use unknown::UnknownKeys;

use crate::text::Refusal;
use astragal_engine::{ByColor, Color, Game, Sheet};
use serde::{Deserialize, Serialize};
use std::{ops::Not, time::Duration};

/// A game, finished or not, and what is known of how it was played.
#[derive(Clone, Debug)]
pub struct Record {
    /// The rules, the start and the events.
    pub game: Game,
    /// The players' names. They are strangers' text: escape them wherever they are shown.
    pub players: ByColor<String>,
    /// None while the game is unfinished.
    pub ending: Option<Ending>,
    /// The seed of the dice, if they had one.
    pub seed: Option<u64>,
    /// What the players were asked, in order. Forced choices have no entry.
    pub decisions: Vec<Decision>,
    /// White's luck, summed over the referee's throws and draws. Black's is its negative.
    pub luck: Option<f64>,
    /// The game's place in a match, if it had one.
    pub fixture: Option<Fixture>,
    /// The day on which it was played, as `2026-12-25`.
    pub date: Option<String>,
    /// Whether two people played it at one screen.
    pub two_people: bool,
    /// Whether people threw the dice and held their own cards.
    pub real_board: bool,
    /// What another program or a later release had added to it, which is written back.
    pub unknown: UnknownKeys,
}

impl Record {
    /// The record of a game as it stands. It has an ending if the rules give it one.
    pub fn new(game: Game, players: ByColor<String>) -> Self {
        let ending = game.status().outcome.map(|end| Ending::new(end.winner, end.reason));
        Self {
            game,
            players,
            ending,
            seed: None,
            decisions: Vec::new(),
            luck: None,
            fixture: None,
            date: None,
            two_people: false,
            real_board: false,
            unknown: UnknownKeys::default(),
        }
    }

    /// A side's name; or its colour, if the record gives none.
    pub fn name(&self, side: Color) -> &str {
        match self.players[side].trim() {
            "" => ByColor::new("White", "Black")[side],
            _ => &self.players[side],
        }
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for an unfinished game.
    pub fn result(&self) -> &'static str {
        self.ending.as_ref().map_or("*", Ending::result)
    }
}

/// How a game ended: by the rules, by resignation or by a player's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Nobody, for a draw.
    pub winner: Option<Color>,
    /// One word, such as `checkmate`, `resigned` or `crash`. Later versions may add words.
    pub reason: String,
    /// What exactly a player at fault did.
    pub detail: Option<String>,
}

impl Ending {
    const RESIGNED: &str = "resigned";
    const AGREED: &str = "agreed";

    /// An ending with no detail.
    pub fn new(winner: Option<Color>, reason: impl ToString) -> Self {
        Self { winner, reason: reason.to_string(), detail: None }
    }

    /// The ending of a game that `loser` gave up.
    pub fn resigned(loser: Color) -> Self {
        Self::new(Some(!loser), Self::RESIGNED)
    }

    /// The ending of a game that both players agreed to call a draw.
    pub fn agreed() -> Self {
        Self::new(None, Self::AGREED)
    }

    /// Whether the players agreed on it.
    pub fn is_agreement(&self) -> bool {
        self.reason == Self::AGREED
    }

    /// Who has won, if anyone, by a result such as `1-0`. None for a word that is no result.
    fn winner_in(result: &str) -> Option<Option<Color>> {
        match result {
            "1-0" => Some(Some(Color::White)),
            "0-1" => Some(Some(Color::Black)),
            "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some(None),
            _ => None,
        }
    }

    /// Whether the loser gave up.
    pub fn is_resignation(&self) -> bool {
        self.reason == Self::RESIGNED
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(&self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// One answer of one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// The index of the event that it made, or made half of.
    pub event: usize,
    /// Who decided.
    pub side: Color,
    /// How long it took.
    pub time: Duration,
    /// The score that the player expected for itself, if it said.
    pub expect: Option<f64>,
}

/// Which game of which match a record is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// The game's number in the schedule, from 1. Games 2n - 1 and 2n are a pair.
    #[serde(deserialize_with = "number::whole")]
    pub game: u64,
    /// What the games of the match have in common, besides the rules.
    #[serde(default)]
    pub settings: Settings,
}

/// All that decides a match's games, besides the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The seed that each pair's comes from.
    #[serde(deserialize_with = "number::whole")]
    pub seed: u64,
    /// Who meets whom.
    pub schedule: String,
    /// Each entrant's program, options and limits.
    pub engines: String,
    /// A digest of the openings.
    pub openings: Option<String>,
    /// The nodes that the referee had before each move to prove a draw, if it tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjudicate: Option<u64>,
    /// Whether the openings come in an order that follows from the seed.
    #[serde(skip_serializing_if = "Not::not")]
    pub shuffle: bool,
    /// Whether each game has dice of its own, rather than its pair's.
    #[serde(skip_serializing_if = "Not::not")]
    pub independent_dice: bool,
}

/// Reads a sheet that a record or a link carries. It has no file's name, so an error gives its number.
fn carried_sheet(number: usize, text: &str) -> Result<Sheet, Refusal> {
    Sheet::from_toml(text).map_err(|error| Refusal::because(format!("sheet {number}: {error}")))
}
