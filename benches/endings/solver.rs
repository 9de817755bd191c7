//! Battle Chess endings solved exactly, backwards from the draw by the clock.
//!
//! It shares no rules code with the engine: attacks come from cozy-chess. An ending has at most one
//! pawn, so there is no en passant. Values are expected scores for the side to move.

use astragal_engine::internals::matrix::MatrixGame;
use cozy_chess::{BitBoard, Color, Piece, Rank, Square};
use std::collections::HashMap;

pub const CLOCK: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    pub color: Color,
    pub role: Piece,
    pub points: usize,
    pub square: Square,
}

impl Man {
    fn attacks(self, occupied: BitBoard) -> BitBoard {
        let diagonal = || cozy_chess::get_bishop_moves(self.square, occupied);
        let straight = || cozy_chess::get_rook_moves(self.square, occupied);
        match self.role {
            Piece::Pawn => cozy_chess::get_pawn_attacks(self.square, self.color),
            Piece::Knight => cozy_chess::get_knight_moves(self.square),
            Piece::Bishop => diagonal(),
            Piece::Rook => straight(),
            Piece::Queen => diagonal() | straight(),
            Piece::King => cozy_chess::get_king_moves(self.square),
        }
    }

    /// What it can be after a move to a square.
    pub fn arrivals(self, square: Square) -> impl Iterator<Item = Self> {
        let promotes =
            self.role == Piece::Pawn && square.rank() == Rank::Eighth.relative_to(self.color);
        let roles =
            if promotes { &Piece::ALL[1..5] } else { &Piece::ALL[self.role as usize..][..1] };
        roles.iter().map(move |&role| Self { role, square, ..self })
    }
}

/// For each number of turns left, until the values stop changing: a value for each side to move and
/// each placing of the officers.
type Table = Vec<Vec<f32>>;

#[derive(Default)]
pub struct Solver {
    tables: HashMap<Vec<Man>, Table>,
    fights: HashMap<(bool, bool, usize, Vec<u32>), MatrixGame>,
}

fn officers(men: &[Man]) -> impl Iterator<Item = usize> {
    (0..men.len()).filter(|&i| men[i].role != Piece::Pawn)
}

fn index(men: &[Man], turn: Color) -> usize {
    officers(men)
        .zip(0..)
        .map(|(i, place)| (men[i].square as usize) << (6 * place + 1))
        .sum::<usize>()
        + turn as usize
}

fn occupied(men: &[Man]) -> BitBoard {
    men.iter().fold(BitBoard::EMPTY, |all, man| all | man.square.bitboard())
}

impl Solver {
    pub fn value(&mut self, men: &[Man], turn: Color, turns_left: usize) -> f32 {
        if men.iter().all(|man| man.color == men[0].color) {
            return f32::from(men[0].color == turn);
        }
        // Only a pawn's square is part of what a table is for.
        let key: Vec<Man> = men
            .iter()
            .map(|&man| Man {
                square: if man.role == Piece::Pawn { man.square } else { Square::A1 },
                ..man
            })
            .collect();
        if !self.tables.contains_key(&key) {
            let table = self.solve(key.clone());
            self.tables.insert(key.clone(), table);
        }
        let table = &self.tables[&key];
        table[turns_left.min(table.len() - 1)][index(men, turn)]
    }

    /// The game over the first stakes, when man `i` attacks man `j` and would arrive as `winner`.
    pub fn fight(&mut self, men: &[Man], i: usize, j: usize, winner: Man) -> MatrixGame {
        let mut after = |survivor: usize, man: Man, fallen: usize| {
            let mut men = men.to_vec();
            men[survivor] = man;
            men.remove(fallen);
            1.0 - self.value(&men, !winner.color, CLOCK)
        };
        let won: Vec<f32> =
            (0..=men[i].points).map(|points| after(i, Man { points, ..winner }, j)).collect();
        let lost: Vec<f32> =
            (0..=men[j].points).map(|points| after(j, Man { points, ..men[j] }, i)).collect();
        let pawns = [i, j].map(|k| men[k].role == Piece::Pawn);
        let key = (
            pawns[0],
            pawns[1],
            won.len(),
            won.iter().chain(&lost).map(|value| value.to_bits()).collect(),
        );
        *self.fights.entry(key).or_insert_with(|| wagers(pawns, &won, &lost))
    }

    /// The best of the moves that restart the clock; -1 if there are none.
    fn best_exit(&mut self, men: &[Man], turn: Color) -> f32 {
        let (all, mut best) = (occupied(men), -1.0f32);
        for (i, &man) in men.iter().enumerate().filter(|(_, man)| man.color == turn) {
            for j in (0..men.len())
                .filter(|&j| men[j].color != turn && man.attacks(all).has(men[j].square))
            {
                for winner in man.arrivals(men[j].square) {
                    best = best.max(self.fight(men, i, j, winner).solve().value as f32);
                }
            }
            let steps = if man.role == Piece::Pawn {
                cozy_chess::get_pawn_quiets(man.square, turn, all)
            } else {
                BitBoard::EMPTY
            };
            for arrival in steps.into_iter().flat_map(|square| man.arrivals(square)) {
                let mut next = men.to_vec();
                next[i] = arrival;
                best = best.max(1.0 - self.value(&next, !turn, CLOCK));
            }
        }
        best
    }

    fn solve(&mut self, mut men: Vec<Man>) -> Table {
        let movers: Vec<usize> = officers(&men).collect();
        // For each position: the best exit, and each mover's quiet moves.
        let positions: Vec<(f32, [BitBoard; 3])> = (0..2usize << (6 * movers.len()))
            .map(|at| {
                movers.iter().zip(0..).for_each(|(&i, place)| {
                    men[i].square = Square::index(at >> (6 * place + 1) & 63)
                });
                let (turn, all, mut quiet) =
                    (Color::index(at % 2), occupied(&men), [BitBoard::EMPTY; 3]);
                if all.len() as usize != men.len() {
                    return (0.5, quiet);
                }
                for (&i, moves) in
                    movers.iter().zip(&mut quiet).filter(|(i, _)| men[**i].color == turn)
                {
                    *moves = men[i].attacks(all) & !all;
                }
                (self.best_exit(&men, turn), quiet)
            })
            .collect();
        let mut table = vec![vec![0.5; positions.len()]];
        while table.len() <= CLOCK
            && (table.len() < 2 || table[table.len() - 1] != table[table.len() - 2])
        {
            let later = &table[table.len() - 1];
            let value = |(at, &(exit, quiet)): (usize, &(f32, [BitBoard; 3]))| {
                let mut best = exit;
                for (moves, shift) in quiet.into_iter().zip([1, 7, 13]) {
                    best = moves.into_iter().fold(best, |best, to| {
                        best.max(1.0 - later[(at ^ 1) & !(63 << shift) | (to as usize) << shift])
                    });
                }
                // Rounding lets the values settle. With no move at all, the side passes.
                ((if best < 0.0 { 1.0 - later[at ^ 1] } else { best }) * 65536.0).round() / 65536.0
            };
            table.push(positions.iter().enumerate().map(value).collect());
        }
        table
    }
}

/// The first game of a fight, given the attacker's values by the points that the winner has left.
fn wagers(pawns: [bool; 2], won: &[f32], lost: &[f32]) -> MatrixGame {
    let chance =
        |pawn: bool, face: usize| if pawn { 1.0 / 6.0 } else { (2 * face - 1) as f64 / 36.0 };
    let (mut rematch, mut game) = ([[0.5; 9]; 9], MatrixGame::from_fn(1, 1, |_, _| 0.0));
    for (ours, theirs) in
        (0..won.len()).flat_map(|ours| (0..lost.len()).map(move |theirs| (ours, theirs)))
    {
        // The tie with nothing staked leads back here, so the game is solved until it settles.
        loop {
            game = MatrixGame::from_fn(ours + 1, theirs + 1, |i, j| {
                let throw = |a: usize, b: usize| match (a + i).cmp(&(b + j)) {
                    std::cmp::Ordering::Greater => f64::from(won[ours - i]),
                    std::cmp::Ordering::Less => f64::from(lost[theirs - j]),
                    std::cmp::Ordering::Equal => rematch[ours - i][theirs - j],
                };
                (0..36)
                    .map(|n| (n / 6 + 1, n % 6 + 1))
                    .map(|(a, b)| chance(pawns[0], a) * chance(pawns[1], b) * throw(a, b))
                    .sum()
            });
            let value = game.solve().value;
            if (std::mem::replace(&mut rematch[ours][theirs], value) - value).abs() < 1e-7 {
                break;
            }
        }
    }
    game
}
