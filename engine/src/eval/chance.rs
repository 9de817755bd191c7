//! Chance Chess, as the hand-set model and the network see it.

use super::inputs::{self, Inputs};
use super::{Terms, balance, placement, total, urgency};
use crate::board::{Board, Color, Role};
use crate::rules::Rules;
use crate::rules::chance::{Allowed, Opening, Stage, State};

/// What each role is worth, in pawns. A pawn moves on most rolls, so it counts for more than usual.
pub const PIECES: [f32; 6] = [1.0, 2.4, 2.2, 3.2, 6.0, 0.0];
const PAWN: f32 = 0.055;

pub fn terms(state: &State, rules: &Rules) -> Terms<4> {
    let board = &state.board;
    // A check wins one time in four, and costs the checker its piece as often.
    let check = match state.stage {
        Stage::Mate => -0.45,
        Stage::Escape => -0.24,
        Stage::Remove => 2.0 * PAWN,
        _ => 0.0,
    };
    let mut terms = [
        ("material", PAWN * balance(board, |_, role, _| PIECES[role as usize])),
        ("placement", PAWN * balance(board, placement)),
        ("clock", 0.0),
        ("check", 0.0),
    ];
    terms[2].1 = total(terms) * (urgency(rules.turns_left(board.clock())) - 1.0);
    terms[3].1 = check * board.turn().sign();
    terms
}

const STAGES: usize = inputs::SHARED;
const OPENING: usize = STAGES + 8;
const SIEGE: usize = OPENING + 1;
const TACTICS: usize = SIEGE + inputs::SIEGE;

impl Inputs for State {
    /// Pawns' and pieces' tactics each count apart before the roll, when allowed, and when barred.
    const COUNT: usize = TACTICS + 3 * inputs::TACTICS;

    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn passing(&self, color: Color, mut add: impl FnMut(usize)) {
        let (mut pawns, mut pieces) = (0, 0);
        if color == self.board.turn() {
            let stage;
            (stage, pawns, pieces) = match self.stage {
                Stage::Move(_) if self.in_check => (1, 0, 0),
                Stage::Move(Allowed::Pawns) => (2, 1, 2),
                Stage::Move(Allowed::Pieces) => (3, 2, 1),
                Stage::Move(Allowed::Any) => (4, 1, 1),
                Stage::Escape => (5, 0, 0),
                Stage::Mate => (6, 0, 0),
                Stage::Remove => (7, 0, 0),
                _ => (0, 0, 0),
            };
            add(STAGES + stage);
            if self.opening == Opening::TwoTurns {
                add(OPENING);
            }
        }
        inputs::siege(
            &self.board,
            color,
            #[inline(always)]
            |input| add(SIEGE + input),
        );
        inputs::tactics(
            &self.board,
            color,
            #[inline(always)]
            |role, input| {
                add(TACTICS
                    + input
                    + inputs::TACTICS * if role == Role::Pawn { pawns } else { pieces })
            },
        );
    }
}
