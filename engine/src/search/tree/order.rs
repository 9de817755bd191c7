//! The order in which moves are tried.

use crate::board::{Board, MOST_MOVES, Move};
use crate::eval::Value;
use arrayvec::ArrayVec;

/// Lines end here, whatever depth they have left.
pub const MOST_PLIES: usize = 96;

// History scores lie between -1 and 1, so a bonus of 2 puts a move ahead of those without one.
const TABLE_MOVE_SCORE: f32 = 100.0;
const CAPTURE_BONUS: f32 = 2.0;
const KILLER_BONUS: f32 = 2.0;
/// A capture gains 1 for each step up the victim's role, and loses this for each of the attacker's.
const ATTACKER_PENALTY: f32 = 0.2;

/// A cutoff moves a history score towards its limit by this share, times the square of the depth.
const LEARNING_RATE: f32 = 0.01;
const MOST_LEARNING_RATE: f32 = 0.3;
/// So many of the moves that were tried in vain before a cutoff are marked down.
const MOST_PENALISED_MOVES: usize = 8;

/// The pairs of an origin and a target, which a move's low bits number.
const SQUARE_PAIRS: usize = 64 * 64;

#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    /// Higher comes first. It is a score from [`History`], or a static value.
    pub score: f32,
    pub mv: Move,
}

/// Hands out moves, best first. Sorting is lazy, since most nodes end early.
pub struct MovePicker(ArrayVec<ScoredMove, MOST_MOVES>);

impl MovePicker {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, score: f32) {
        self.0.push(ScoredMove { score, mv });
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Brings the best of the moves from `place` on to that place, and returns it.
    #[inline(always)]
    pub fn pick(&mut self, place: usize) -> ScoredMove {
        let rest = &mut self.0[place..];
        let (mut best, mut highest) = (0, rest[0].score);
        for (i, scored) in rest.iter().enumerate() {
            if scored.score > highest {
                (best, highest) = (i, scored.score);
            }
        }
        rest.swap(0, best);
        rest[0]
    }

    /// Whichever move happens to be in a place.
    #[inline(always)]
    pub fn unsorted(&self, place: usize) -> ScoredMove {
        self.0[place]
    }

    /// The moves from a place on, to be scored anew.
    #[inline(always)]
    pub fn rest_mut(&mut self, place: usize) -> &mut [ScoredMove] {
        &mut self.0[place..]
    }

    /// The moves up to and including a place.
    #[inline(always)]
    pub fn tried(&self, place: usize) -> &[ScoredMove] {
        &self.0[..=place]
    }
}

/// The history and killer heuristics: which moves have caused cutoffs in this search.
pub struct History {
    /// By side, origin and target.
    scores: Box<[[f32; SQUARE_PAIRS]; 2]>,
    /// For each ply, the latest quiet move that caused a cutoff there.
    killers: [Move; MOST_PLIES],
}

impl History {
    pub fn new() -> Self {
        Self { scores: Box::new([[0.0; SQUARE_PAIRS]; 2]), killers: [Move::PASS; MOST_PLIES] }
    }

    /// A move's score for ordering. The table's move comes first, then captures (most valuable
    /// victim, least valuable attacker) and the killer, then the rest by their history.
    #[inline(always)]
    pub fn score(&self, board: &Board, mv: Move, table_move: Move, ply: usize) -> f32 {
        let history = self.scores[board.turn() as usize][square_pair(mv)];
        if mv == table_move {
            TABLE_MOVE_SCORE
        } else if board.side(!board.turn()).has(mv.to()) {
            let (victim, attacker) = (board.role_on(mv.to()) as u8, board.role_on(mv.from()) as u8);
            history + CAPTURE_BONUS + f32::from(victim) - ATTACKER_PENALTY * f32::from(attacker)
        } else {
            history + KILLER_BONUS * f32::from(mv == self.killers[ply])
        }
    }

    /// Rewards the last of the moves tried, which caused a cutoff, and marks down the others.
    pub fn record_cutoff(&mut self, board: &Board, tried: &[ScoredMove], depth: i32, ply: usize) {
        let Some((best, failed)) = tried.split_last() else { return };
        let rate = (LEARNING_RATE * (depth * depth) as f32).min(MOST_LEARNING_RATE);
        let mut pull = |mv: Move, towards: f32| {
            let score = &mut self.scores[board.turn() as usize][square_pair(mv)];
            *score += rate * (towards - *score);
        };
        pull(best.mv, 1.0);
        failed.iter().take(MOST_PENALISED_MOVES).for_each(|scored| pull(scored.mv, -1.0));
        if board.victim(best.mv).is_none() {
            self.killers[ply] = best.mv;
        }
    }
}

/// What each move last added to the static value. A move does much the same in neighbouring positions,
/// so this tells which moves are worth an evaluation.
pub struct Gains(Box<[[Value; SQUARE_PAIRS]; 2]>);

impl Gains {
    /// A move that has not been seen is taken to keep the value, as the best move would.
    pub fn new() -> Self {
        Self(Box::new([[Value::ZERO; SQUARE_PAIRS]; 2]))
    }

    #[inline(always)]
    pub fn of(&self, board: &Board, mv: Move) -> Value {
        self.0[board.turn() as usize][square_pair(mv)]
    }

    #[inline(always)]
    pub fn record(&mut self, board: &Board, mv: Move, gain: Value) {
        let known = &mut self.0[board.turn() as usize][square_pair(mv)];
        // Doubt goes to the move: a better gain is believed at once, and a worse one by half.
        *known = gain.max((*known + gain) / 2.0);
    }
}

#[inline(always)]
fn square_pair(mv: Move) -> usize {
    usize::from(mv.bits()) % SQUARE_PAIRS
}
