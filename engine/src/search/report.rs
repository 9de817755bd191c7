//! What a search says.

use crate::board::Color;
use crate::eval::Value;
use crate::eval::chess::CENTIPAWNS_PER_VALUE;
use crate::rules::{Event, Outcome, Variant};
use std::{fmt, time::Duration};

/// An expected score: a win is 1, a draw ½, a loss 0. It prints with four decimals.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Expect(f64);

impl Expect {
    /// From the search's own scale, on which a loss is -1 and a win 1.
    pub(crate) fn from_value(value: Value) -> Self {
        Self((f64::from(value.0.clamp(-1.0, 1.0)) + 1.0) / 2.0)
    }

    /// The number, from 0 to 1.
    pub const fn get(self) -> f64 {
        self.0
    }

    /// The same on the Elo scale, held within ±3000, for GUIs that show centipawns.
    pub fn centipawns(self) -> i32 {
        (400.0 * (self.0 / (1.0 - self.0)).log10()).clamp(-3000.0, 3000.0).round() as i32
    }
}

impl fmt::Display for Expect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", f.precision().unwrap_or(4), self.0)
    }
}

/// What a line is worth to the searching side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// In the three variants.
    Expect(Expect),
    /// In chess.
    Centipawns(i32),
    /// In chess: mate in so many moves. Zero or less means being mated.
    Mate(i32),
}

impl Score {
    /// A value as a variant reports it.
    pub(crate) fn from_value(variant: Variant, value: Value) -> Self {
        match variant {
            Variant::Chess if value.is_proven() => {
                let moves = (value.plies_to_result().round() as i32 + 1) / 2;
                Self::Mate(if value > Value::DRAW { moves.max(1) } else { -moves })
            }
            Variant::Chess => Self::Centipawns((value.0 * CENTIPAWNS_PER_VALUE).round() as i32),
            Variant::Battle | Variant::Chance | Variant::Trickster => {
                Self::Expect(Expect::from_value(value))
            }
        }
    }

    /// The score as an expected one. Centipawns are read on the Elo scale.
    pub fn expected(self) -> Expect {
        match self {
            Self::Expect(expect) => expect,
            Self::Centipawns(cp) => Expect(1.0 / (1.0 + 10f64.powf(f64::from(-cp) / 400.0))),
            Self::Mate(moves) => Expect(f64::from(moves > 0)),
        }
    }
}

/// The chances of a win, a draw and a loss, which add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    /// The chance of a win.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of a loss.
    pub loss: f64,
}

impl Wdl {
    /// Those of an expected score, with as much of a chance of a draw as that score allows.
    pub(crate) fn new(expect: f64, draw: f64) -> Self {
        let draw = draw.min(Self::most_draws(expect)).max(0.0);
        Self { win: expect - draw / 2.0, draw, loss: 1.0 - expect - draw / 2.0 }
    }

    /// Those of a finished game.
    pub(crate) fn of(outcome: Outcome, side: Color) -> Self {
        Self::new(outcome.score(side), outcome.winner.is_none().into())
    }

    /// Those of another expected score, with the same share of the draws that it allows.
    pub(crate) fn at(self, expect: f64) -> Self {
        let most = Self::most_draws(self.expected_score());
        Self::new(
            expect,
            if most > 0.0 { self.draw / most * Self::most_draws(expect) } else { 0.0 },
        )
    }

    /// The chance of a draw with which the weaker side would never win.
    pub(crate) fn most_draws(expect: f64) -> f64 {
        2.0 * expect.min(1.0 - expect)
    }

    /// The expected score that they come to.
    pub fn expected_score(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// The win, the draw and the loss in whole thousandths, which add up to 1000.
    pub fn thousandths(self) -> [u32; 3] {
        let [win, no_loss] =
            [self.win, self.win + self.draw].map(|it| (1000.0 * it).round() as u32);
        [win, no_loss.saturating_sub(win), 1000u32.saturating_sub(no_loss)]
    }
}

/// One choice and what follows from it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// What it is worth; for a stake or a card, against the opponent's best mix.
    pub score: Score,
    /// The chances that make up the score, if the searcher was [asked for them](crate::Searcher::set_wdl).
    pub wdl: Option<Wdl>,
    /// In the `wager` and `card` phases, how often to make the choice.
    pub mix: Option<f64>,
    /// The events expected, through the likeliest outcomes; in a sealed phase, the choice alone.
    /// It may be empty if the side has nothing to choose.
    pub pv: Vec<Event>,
}

/// What a search has found at one depth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The moves looked ahead.
    pub depth: u32,
    /// The moves in the longest line visited.
    pub seldepth: u32,
    /// The positions visited so far.
    pub nodes: u64,
    /// The time taken so far.
    pub time: Duration,
    /// What the position is worth to the searching side.
    pub score: Score,
    /// The chances that make up the score, if the searcher was [asked for them](crate::Searcher::set_wdl).
    pub wdl: Option<Wdl>,
    /// The best lines, or all the choices of a mix with the likeliest first. Never empty.
    pub lines: Vec<Line>,
    /// Whether the scores are proven, by a solved ending or a search to the end of the game. It is
    /// never set in plain chess, which has mate scores for that.
    pub exact: bool,
    /// Battle: whether the ending is solved, and best play draws it by the clock because neither side
    /// can bring about a fight in its favour.
    pub dead_draw: bool,
}

/// A search's answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The event or sealed choice to make; none if the side has nothing to choose.
    pub best: Option<Event>,
    /// Chess: the reply expected.
    pub ponder: Option<Event>,
    /// The last report, with the nodes and the time of the whole search.
    pub report: Report,
}

/// The static evaluation of a position, term by term.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The hand-set model's terms for White, in centipawns. Which terms there are may change.
    pub terms: Vec<(&'static str, f64)>,
    /// What those terms come to, for White.
    pub hand_set: Score,
    /// The network's score for White, if one is in use.
    pub network: Option<Score>,
}
