//! What every variant's state can do, and the checks that variants share.

use super::odds::{Odds, ThrowResult};
use super::{Contest, Event, Half, Rules, Status};
use crate::board::{Board, Color, Move, MoveList};
use crate::error::{Error, ErrorKind, Result};

/// Whether an event led to a new position string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Continues,
    Ended,
}

/// What every variant's state can do.
pub trait Ruleset {
    /// The board as the turn started.
    fn board(&self) -> &Board;

    /// The position string's `key=value` fields, each after a space.
    fn fields(&self) -> String;

    fn status(&self, rules: &Rules) -> Status;

    /// The moves of the `move` phase, the pass included if it is forced.
    fn moves(&self) -> MoveList;

    /// What a side that is to act may choose, in any phase but `move`.
    fn choices(&self, _rules: &Rules, _side: Color) -> Vec<Event> {
        Vec::new()
    }

    /// Whether moves are still accepted once `status` reports a draw.
    fn plays_on_when_drawn(&self) -> bool {
        false
    }

    /// Whether the side whose turn it is stands in check, in a game that has check.
    fn in_check(&self) -> bool {
        false
    }

    /// The exact odds of the throw, in a dice phase.
    fn odds(&self) -> Option<Odds> {
        None
    }

    /// A throw that comes to a result, given one that [`odds`](Self::odds) makes possible.
    fn throw_for(&self, _result: ThrowResult) -> Option<Event> {
        None
    }

    /// What a throw would come to, if it is the one owed.
    fn result_of(&self, _rules: &Rules, _throw: &Event) -> Option<ThrowResult> {
        None
    }

    /// Checks a side's half of a sealed choice, a deal or a draw, and gives the cause of a refusal.
    /// None if the half belongs to another phase.
    fn check_half(&self, _rules: &Rules, _side: Color, _half: Half) -> Option<Result<(), String>> {
        None
    }

    /// Plays an event in a game that is not over. A refused event changes nothing.
    fn play(&mut self, rules: &Rules, event: &Event, contest: &mut Option<Contest>)
    -> Result<Turn>;
}

/// The refusal of an event that cannot happen now.
pub fn illegal(event: &Event, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Illegal, event, cause)
}

/// The refusal of an event that belongs to another phase.
pub fn out_of_phase(event: &Event, status: Status) -> Error {
    illegal(event, status.expectation())
}

/// Checks that a move is one of those allowed.
pub fn require_listed(mv: Move, state: &impl Ruleset) -> Result<()> {
    let moves = state.moves();
    if moves.contains(&mv) {
        return Ok(());
    }
    let example = moves.iter().find(|other| other.from() == mv.from()).or(moves.first());
    let cause = match example {
        Some(example) => {
            format!("expected a legal move for {}, such as {example}", state.board().turn())
        }
        None => "the game is over".into(),
    };
    Err(illegal(&Event::Move(mv), cause))
}

/// The moves of a variant without check, or the pass if there are none.
#[inline(always)]
pub fn unchecked_moves(board: &Board, moves: &mut MoveList) {
    crate::board::movegen::unchecked(board, moves);
    if moves.is_empty() {
        moves.push(Move::PASS);
    }
}
