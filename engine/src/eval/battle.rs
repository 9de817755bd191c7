//! Battle Chess, as the hand-set model and the network see it.

use super::inputs::{self, Inputs};
use super::{Terms, balance, placement, total, urgency};
use crate::board::{Bitboard, Board, Color, Role, Square, attacks};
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
const REFUGES: usize = PAIRS + 6 * 6 * 36;
/// Up to this many pieces on a side, it is told how many safe squares each officer can run to.
const HUNTED: usize = 3;
const REFUGE_BANDS: usize = 10;

impl Inputs for Position {
    const COUNT: usize = REFUGES + (5 + 3) * 2 * REFUGE_BANDS;

    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn passing(&self, color: Color, mut add: impl FnMut(usize)) {
        let board = &self.board;
        for square in self.points.holders() & board.side(color) {
            let pool = pool_index(board.role_on(square));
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
        if board.side(color).len() <= HUNTED {
            refuges(self, color, &mut add);
        }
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

/// Numbers the roles that carry points: bishop, queen and king.
fn pool_index(role: Role) -> usize {
    (role as usize).saturating_sub(3)
}

/// Names how many squares each of a side's officers can move to that no enemy attacks; and, if it
/// has points to fight with, how many that no enemy about as well off attacks. A chase is won by
/// bringing these to none. A lone piece has inputs of its own, since it cannot wait.
#[inline(always)]
fn refuges(position: &Position, color: Color, add: &mut impl FnMut(usize)) {
    let (board, ours) = (&position.board, position.board.side(color));
    let points = |square| usize::from(position.points.on(square).min(MOST_POINTS));
    // By the least points that the attacker has. A runner is no shelter for itself.
    let mut covered = [Bitboard::EMPTY; MOST_POINTS as usize + 1];
    for from in board.side(!color) {
        let attacked = attacks::of(!color, board.role_on(from), from, board.side(!color));
        covered[..=points(from)].iter_mut().for_each(|squares| *squares |= attacked);
    }
    for from in ours & !board.role(Role::Pawn) {
        let role = board.role_on(from);
        let reach = attacks::of(color, role, from, board.occupied()) & !board.occupied();
        let mut name = |kind: usize, danger: Bitboard| {
            let band = [0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9][(reach & !danger).len().min(13)];
            add(REFUGES + (2 * kind + usize::from(ours.several())) * REFUGE_BANDS + band);
        };
        name(role as usize - 1, covered[0]);
        if points(from) >= 2 {
            name(5 + pool_index(role), covered[points(from) - 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Variant, rules::State};

    fn blacks_refuges(fen: &str) -> Vec<usize> {
        let game = Game::parse(&Rules::new(Variant::Battle), &format!("fen {fen}")).unwrap();
        let State::Battle(state) = game.state() else { unreachable!() };
        let mut bands = Vec::new();
        refuges(&state.position, Color::Black, &mut |i| bands.push((i - REFUGES) % REFUGE_BANDS));
        bands
    }

    #[test]
    fn a_runner_counts_squares_safe_from_all_and_from_those_that_can_outbid_it() {
        // Of a7, b7 and b8 the white king attacks two, but has too few points to be feared.
        assert_eq!(blacks_refuges("k7/8/1K6/8/8/8/8/8 b - - 0 1 points=a8:5,b6:1"), [1, 3]);
        assert_eq!(blacks_refuges("k7/8/1K6/8/8/8/8/8 b - - 0 1 points=a8:5,b6:4"), [1, 1]);
        // The rook attacks c8, and a8 through the king; the seventh rank is free.
        assert_eq!(blacks_refuges("1k5R/8/8/8/8/8/8/8 b - - 0 1 points=-"), [3]);
    }
}
