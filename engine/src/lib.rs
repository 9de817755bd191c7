//! The rules of Battle Chess, Chance Chess, Trickster's Chess and plain chess, and an expectimax
//! search that plays them.
//!
//! A [`Game`] is a list of [`Event`]s under some [`Rules`]. A [`Searcher`] is given one side's
//! [`View`] of it, and returns a [`Decision`].

mod board;
mod error;
mod eval;
mod game;
#[doc(hidden)]
pub mod internals;
mod learn;
mod rules;
mod search;
mod solve;

pub use board::{ByColor, Color, Move, Piece, Role, Square};
pub use error::{Error, ErrorKind, Result};
pub use game::{Dice, Eyes, Game, View};
pub use rules::dice::{Faces, Fraction, Odds, Owed};
pub use rules::trickster::{
    Ability, Army, Card, CardChoice, Cards, Deck, Effect, Hand, Sheet, Warband, When,
};
pub use rules::{
    Actor, Choice, Contest, Event, HouseRule, Outcome, Phase, Reason, Rules, Stake, Status, Variant,
};
pub use search::{Control, Decision, Evaluation, Expect, Limits, Line, Report, Score, Searcher};
