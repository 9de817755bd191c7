//! Chance Chess, as the hand-set model and the network see it.

use super::inputs::{self, Inputs};
use super::{Lead, Terms, balance, clock_term, placement};
use crate::board::{Board, Color, Role};
use crate::rules::Rules;
use crate::rules::chance::{Allowed, Opening, Stage, State};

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

// Where each group of the network's inputs starts. The numbering is part of the file format.
const STAGES: usize = inputs::SHARED;
const OPENING: usize = STAGES + STAGE_COUNT;
const SIEGE: usize = OPENING + 1;
const TACTICS: usize = SIEGE + inputs::SIEGE;
pub const INPUT_COUNT: usize = TACTICS + (Permission::Barred as usize + 1) * inputs::TACTICS;

/// The stages of a turn that [`stage_input`] tells apart.
const STAGE_COUNT: usize = 8;

/// What the roll says of a piece. Its tactics have a set of inputs for each case.
#[derive(Clone, Copy)]
enum Permission {
    Unrolled,
    Allowed,
    Barred,
}

impl Inputs for State {
    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn siege_start(_: u8) -> Option<usize> {
        Some(SIEGE)
    }

    #[inline(always)]
    fn dynamic_features(&self, _: u8, color: Color, mut add: impl FnMut(usize)) {
        let is_mover = color == self.board.turn();
        if is_mover {
            add(STAGES + stage_input(self));
            if self.opening == Opening::TwoTurns {
                add(OPENING);
            }
        }
        inputs::shields(
            &self.board,
            color,
            #[inline(always)]
            |input| add(SIEGE + input),
        );
        let (pawns, pieces) = match self.stage {
            Stage::Move(allowed) if is_mover && !self.in_check => match allowed {
                Allowed::Pawns => (Permission::Allowed, Permission::Barred),
                Allowed::Pieces => (Permission::Barred, Permission::Allowed),
                Allowed::Any => (Permission::Allowed, Permission::Allowed),
            },
            _ => (Permission::Unrolled, Permission::Unrolled),
        };
        inputs::tactics(
            &self.board,
            color,
            #[inline(always)]
            |role, input| {
                let permission = if role == Role::Pawn { pawns } else { pieces };
                add(TACTICS + permission as usize * inputs::TACTICS + input);
            },
        );
    }
}

#[inline(always)]
fn stage_input(state: &State) -> usize {
    match state.stage {
        Stage::Move(_) if state.in_check => 1,
        Stage::Move(Allowed::Pawns) => 2,
        Stage::Move(Allowed::Pieces) => 3,
        Stage::Move(Allowed::Any) => 4,
        Stage::Escape => 5,
        Stage::Mate => 6,
        Stage::Remove => 7,
        _ => 0,
    }
}
