//! The order in which moves are tried.

use super::MOST_PLIES;
use crate::board::{Board, Move};
use arrayvec::ArrayVec;

/// Moves with a guess at each, handed out best first. Sorting is lazy, since most nodes end early.
pub struct Candidates(pub ArrayVec<(f32, Move), 640>);

impl Candidates {
    /// Brings the best of the moves from `i` on to place `i`, and returns it.
    #[inline(always)]
    pub fn pick(&mut self, i: usize) -> (f32, Move) {
        let rest = &mut self.0[i..];
        let (mut best, mut highest) = (0, rest[0].0);
        for (j, &(guess, _)) in rest.iter().enumerate() {
            if guess > highest {
                (best, highest) = (j, guess);
            }
        }
        rest.swap(0, best);
        rest[0]
    }
}

/// What has refuted other moves in this search.
pub struct History {
    /// By side, origin and target; between -1 and 1.
    scores: Box<[[f32; 4096]; 2]>,
    killers: [Move; MOST_PLIES],
}

impl History {
    pub fn new() -> Self {
        Self { scores: Box::new([[0.0; 4096]; 2]), killers: [Move::PASS; MOST_PLIES] }
    }

    /// The table's move, the ply's killer and captures of the greater by the lesser come first.
    #[inline(always)]
    pub fn guess(&self, board: &Board, mv: Move, hint: Move, ply: usize) -> f32 {
        let score = self.scores[board.turn() as usize][usize::from(mv.bits() & 0xFFF)];
        if mv == hint {
            100.0
        } else if board.side(!board.turn()).has(mv.to()) {
            let (victim, attacker) = (board.role_on(mv.to()) as u8, board.role_on(mv.from()) as u8);
            score + 2.0 + f32::from(victim) - 0.2 * f32::from(attacker)
        } else {
            score + 2.0 * f32::from(mv == self.killers[ply])
        }
    }

    /// Rewards the last of the moves tried, which refuted the position, and blames the others.
    pub fn record(&mut self, board: &Board, tried: &[(f32, Move)], depth: i32, ply: usize) {
        let Some((&(_, best), others)) = tried.split_last() else { return };
        let rate = (0.01 * (depth * depth) as f32).min(0.3);
        let mut nudge = |mv: Move, towards: f32| {
            let score = &mut self.scores[board.turn() as usize][usize::from(mv.bits() & 0xFFF)];
            *score += rate * (towards - *score);
        };
        nudge(best, 1.0);
        others.iter().take(8).for_each(|&(_, mv)| nudge(mv, -1.0));
        if board.victim(best).is_none() {
            self.killers[ply] = best;
        }
    }
}
