//! The chance of a draw, which tells a dead position from a coin flip of the same value.
//!
//! Where the search has seen every branch of best play end, it is counted up from those ends.
//! Elsewhere it is a share of the most that the value allows.

use super::model::{Branches, Model};
use super::tree::Worker;
use crate::board::{Color, Move, MoveList};
use crate::eval::{self, Value, net::Net};
use crate::rules::{Rules, State};
use std::sync::Arc;

/// The share where no network can judge, as before the armies are bought. About one game of Trickster's Chess in ten is drawn.
const USUAL_SHARE: f32 = 0.1;
/// In plain chess the share falls from 1 with bare kings, by this much for each further piece.
const SHARE_PER_CHESS_PIECE: f32 = 0.015;
/// A line's ends are trusted only if their mean comes this near to the value that was searched.
const MOST_DISAGREEMENT: f32 = 0.01;
/// The walk gives up after so many positions.
const MOST_VISITS: u32 = 20_000;

/// The chance of a draw in a state, as a share of the most that its value allows. The embedded
/// network stands in for one that has not learnt it.
pub fn draw_share(net: Option<Arc<Net>>, rules: &Rules, state: &State) -> f32 {
    let judged_by = |net: Option<Arc<Net>>| eval::draws::draw_share(net?, rules, state);
    let judged = judged_by(net).or_else(|| judged_by(Net::embedded(rules)));
    judged.unwrap_or_else(|| match state {
        State::Chess(state) => {
            1.0 - SHARE_PER_CHESS_PIECE * state.board.occupied().len().saturating_sub(2) as f32
        }
        State::Battle(_) | State::Chance(_) | State::Trickster(_) => USUAL_SHARE,
    })
}

/// What the ends of some lines come to, for one side.
#[derive(Clone, Copy, Default)]
pub struct Ends {
    value: Value,
    draws: f32,
}

impl Ends {
    fn add(&mut self, other: Self, chance: f32) {
        self.value += other.value * chance;
        self.draws += other.draws * chance;
    }

    /// The chance of a draw, if these are the ends that gave a searched value.
    pub fn draws_at(self, searched: Value) -> Option<f32> {
        ((self.value - searched).0.abs() <= MOST_DISAGREEMENT).then_some(self.draws)
    }
}

/// Follows the best moves that a search has left in its table, through every result of chance. It
/// finds nothing as soon as one branch is neither over nor solved at the search's depth.
pub struct Walk<'a, 'search, M: Model> {
    worker: &'a Worker<'search, M>,
    model: M,
    /// Whose values it gives.
    side: Color,
    visits: u32,
}

impl<'a, 'search, M: Model> Walk<'a, 'search, M> {
    pub fn new(worker: &'a Worker<'search, M>, side: Color) -> Self {
        Self { worker, model: worker.model.clone(), side, visits: 0 }
    }

    /// The ends of a position with so many moves still to look at.
    pub fn of_position(&mut self, node: &M::Node, depth: u32) -> Option<Ends> {
        self.visits += 1;
        let drawn = self.model.outcome(node).map(|outcome| f32::from(outcome.winner.is_none()));
        if let Some(draws) = drawn.or_else(|| self.model.solved_draws(node)) {
            return Some(Ends { value: self.model.static_value(node, self.side), draws });
        }
        if self.visits > MOST_VISITS {
            return None;
        }
        let mut branches = Branches::new();
        let Some(free_choice) = self.model.throw(node, &mut branches) else {
            let mv = (depth > 0).then(|| self.best_move(node))?;
            return self.of_move(node, mv, depth, false);
        };
        let is_theirs = M::board(node).turn() != self.side;
        let for_mover = |ends: &Ends| ends.value.negated_if(is_theirs);
        let (mut all, mut best) = (Ends::default(), None);
        for branch in &branches {
            let ends = self.of_position(&branch.node, depth)?;
            all.add(ends, branch.chance);
            best = best.filter(|best| for_mover(best) >= for_mover(&ends)).or(Some(ends));
        }
        all.add(best?, free_choice);
        Some(all)
    }

    /// The ends of a move, which is the first of `depth`.
    pub fn of_move(&mut self, node: &M::Node, mv: Move, depth: u32, at_root: bool) -> Option<Ends> {
        let (mut all, mut branches) = (Ends::default(), Branches::new());
        self.model.advance(node, mv, at_root, &mut branches);
        for branch in &branches {
            all.add(self.of_position(&branch.node, depth.saturating_sub(1))?, branch.chance);
        }
        Some(all)
    }

    /// The table's move, or else the one with the best static value.
    fn best_move(&mut self, node: &M::Node) -> Move {
        let (mover, mut moves) = (M::board(node).turn(), MoveList::new());
        self.model.moves(node, &mut moves);
        if let Some(mv) = self.worker.table_move(&self.model, node).filter(|mv| moves.contains(mv))
        {
            return mv;
        }
        let valued = |&mv: &Move| -> (Move, Value) {
            let mut branches = Branches::new();
            self.model.advance(node, mv, false, &mut branches);
            let values =
                branches.iter().map(|it| self.model.static_value(&it.node, mover) * it.chance);
            (mv, values.sum())
        };
        moves
            .iter()
            .map(valued)
            .max_by(|(_, a), (_, b)| a.total_cmp(b))
            .map_or(Move::PASS, |it| it.0)
    }
}
