//! Battle Chess, as the hand-set model and the network see it.

use super::inputs::{self, Inputs};
use super::{Terms, balance, placement, total, urgency};
use crate::board::{Board, Color, Role, Square};
use crate::rules::Rules;
use crate::rules::battle::{MOST_POINTS, Position};

/// What each role is worth with no points left, in pawns. Two dice beat one 69 times in 100.
pub const PIECES: [f32; 6] = [1.0, 1.7, 1.6, 1.8, 2.0, 1.6];
/// What a wager point is worth, in pawns.
pub const POINT: f32 = 0.45;

/// The lead in a pawn. A fight is a fair gamble, so the fewer are left, the more each counts.
pub fn pawn_lead(board: &Board) -> f32 {
    0.62 / (board.occupied().len() as f32).sqrt()
}

pub fn terms(position: &Position, rules: &Rules) -> Terms<5> {
    let (board, pawn) = (&position.board, pawn_lead(&position.board));
    let material = pawn * balance(board, |_, role, _| PIECES[role as usize]);
    let points = pawn * POINT * balance(board, |_, _, square| position.points.on(square).into());
    let royal_points =
        |_, role, square| if role == Role::King { position.points.on(square).into() } else { 0.0 };
    let king = if rules.king_is_goal { 0.08 * balance(board, royal_points) } else { 0.0 };
    let mut terms = [
        ("material", material),
        ("points", points),
        ("placement", pawn * balance(board, placement)),
        ("king", king),
        ("clock", 0.0),
    ];
    terms[4].1 = total(terms) * (urgency(rules.turns_left(board.clock())) - 1.0);
    terms
}

const POINTS: usize = inputs::SHARED;
const THREATS: usize = POINTS + 3 * MOST_POINTS as usize;
const CLASSES: usize = 12;
const PAIRS: usize = THREATS + CLASSES * CLASSES;
/// Up to this many pieces, the network is told how each stands to each enemy.
const FEW: usize = 5;

impl Inputs for Position {
    const COUNT: usize = PAIRS + 6 * 6 * 36;

    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn passing(&self, color: Color, mut add: impl FnMut(usize)) {
        let board = &self.board;
        for square in self.points.holders() & board.side(color) {
            let pool = (board.role_on(square) as usize).saturating_sub(3);
            add(POINTS + pool * usize::from(MOST_POINTS) + usize::from(self.points.on(square)) - 1);
        }
        let class = |square: Square| {
            let band =
                [0, 0, 1, 1, 1, 2, 2, 2, 2][usize::from(self.points.on(square).min(MOST_POINTS))];
            [0, 1, 3, 2, 6, 9][board.role_on(square) as usize] + band
        };
        inputs::each_attacker(
            board,
            color,
            #[inline(always)]
            |_, from, attacked| {
                for victim in attacked & board.side(!color) {
                    add(THREATS + class(from) * CLASSES + class(victim));
                }
            },
        );
        if color == board.turn() && board.occupied().len() <= FEW {
            for ours in board.side(color) {
                for theirs in board.side(!color) {
                    let (files, ranks) =
                        (ours.file().abs_diff(theirs.file()), ours.rank().abs_diff(theirs.rank()));
                    let (far, near) =
                        (usize::from(files.max(ranks)), usize::from(files.min(ranks)));
                    let roles = board.role_on(ours) as usize * 6 + board.role_on(theirs) as usize;
                    add(PAIRS + roles * 36 + far * (far + 1) / 2 + near);
                }
            }
        }
    }
}
