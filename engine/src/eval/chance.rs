//! Chance Chess, as the hand-set model sees it.

use super::{Lead, Terms, balance, clock_term, placement};
use crate::rules::Rules;
use crate::rules::chance::{Stage, State};

/// What each role is worth, in pawns. A pawn moves on most rolls, so it counts for more than usual.
const PIECE_PAWNS: [f32; 6] = [1.0, 2.4, 2.2, 3.2, 6.0, 0.0];
const PAWN_LEAD: Lead = Lead(0.055);
/// The cost of being in check. A check wins one time in four, and costs the checker its piece as often.
const CHECK_LEAD: Lead = Lead(-0.24);
/// The cost of facing the contest for mate, which is lost one time in two.
const MATE_LEAD: Lead = Lead(-0.45);
/// What it is worth to be about to remove a checker, in pawns.
const REMOVAL_PAWNS: f32 = 2.0;

pub fn terms(state: &State, rules: &Rules) -> Terms<4> {
    let board = &state.board;
    let material = PAWN_LEAD * balance(board, |_, role, _| PIECE_PAWNS[role as usize]);
    let placement = PAWN_LEAD * balance(board, placement);
    let check_for_mover = match state.stage {
        Stage::Mate => MATE_LEAD,
        Stage::Escape => CHECK_LEAD,
        Stage::Remove => PAWN_LEAD * REMOVAL_PAWNS,
        _ => Lead::ZERO,
    };
    [
        ("material", material),
        ("placement", placement),
        ("clock", clock_term(material + placement, rules.turns_left(board.clock()))),
        ("check", check_for_mover * board.turn().sign()),
    ]
}
