//! The expectimax tree, generic over the variant.
//!
//! Every value is for the side whose turn it is, and every window is fail-soft. A position is
//! evaluated as soon as it is made, and that estimate is passed to its search.

mod chance_node;
mod choice;
mod estimates;
mod order;
mod window;

pub use chance_node::ChanceNode;
pub use window::Window;

use super::budget::Budget;
use super::model::Model;
use super::params::SearchParams;
use super::transposition::{Bound, Entry, TranspositionTable};
use crate::board::{Color, Move, scramble};
use crate::eval::Value;
use crate::eval::stall::{doubted, stalled_turns};
use crate::game::View;
use crate::rules::Rules;
use estimates::EstimateCache;
use order::{Gains, History, MOST_PLIES};

/// A worker looks at its budget after so many nodes, which take a few dozen microseconds.
const NODES_PER_BATCH: u64 = 128;
/// No earlier position than this can come back in chess, since the fifty-move rule ends the game.
pub const REPETITION_PLIES: usize = 100;
/// With fewer turns than this before the draw, each count has table keys of its own.
const EXACT_CLOCK_TURNS: u32 = 24;
/// With more, counts share keys in bands of this width, as they share the networks' inputs.
const CLOCK_BAND_TURNS: u32 = 10;
/// All counts from this one up share one band.
const DISTANT_CLOCK_TURNS: u32 = 100;

/// One thread's search.
pub struct Worker<'a, M: Model> {
    pub model: M,
    pub params: SearchParams,
    rules: &'a Rules,
    table: &'a TranspositionTable,
    budget: &'a Budget<'a>,
    history: History,
    gains: Gains,
    estimates: EstimateCache,
    /// The keys of the positions before this one, where repetition counts.
    path: Vec<u64>,
    /// The nodes that the budget has not been told of yet.
    unreported_nodes: u64,
    /// The depth at which static values are final: 0, or less by the plies of quiescence.
    horizon: i32,
    pub seldepth: usize,
    /// Once this is set, no value can be trusted.
    pub stopped: bool,
    /// Whether any line has ended in an estimate, so that a deeper search could find more.
    pub used_estimate: bool,
}

impl<'a, M: Model> Worker<'a, M> {
    pub fn new(
        model: M,
        params: SearchParams,
        table: &'a TranspositionTable,
        budget: &'a Budget<'a>,
        view: &'a View,
    ) -> Self {
        let path = &view.repeatable;
        Self {
            model,
            params,
            rules: &view.rules,
            table,
            budget,
            history: History::new(),
            gains: Gains::new(),
            estimates: EstimateCache::new(),
            path: path[path.len().saturating_sub(REPETITION_PLIES)..].to_vec(),
            unreported_nodes: 0,
            horizon: -params.quiescence_plies,
            seldepth: 0,
            stopped: false,
            used_estimate: false,
        }
    }

    /// Brings the budget up to date, and learns whether it has run out.
    pub fn report_nodes(&mut self) {
        self.stopped |= self.budget.spend(std::mem::take(&mut self.unreported_nodes));
    }

    /// The value of a position that the root leads to, for `side`.
    pub fn value(&mut self, node: &M::Node, side: Color, depth: i32) -> Value {
        let (estimate, is_final) = self.visit(node, 1);
        let value =
            if is_final { estimate } else { self.search(node, estimate, Window::FULL, depth, 1) };
        value.negated_if(M::board(node).turn() != side)
    }

    /// Counts a new position and estimates it. The flag says that the estimate is its final value.
    #[inline(always)]
    fn visit(&mut self, node: &M::Node, ply: usize) -> (Value, bool) {
        self.unreported_nodes += 1;
        if self.unreported_nodes >= NODES_PER_BATCH {
            self.report_nodes();
        }
        self.seldepth = self.seldepth.max(ply);

        let board = M::board(node);
        if let Some(outcome) = self.model.outcome(node) {
            let win_for = |winner| Value::win_in(ply).negated_if(winner != board.turn());
            return (outcome.winner.map_or(Value::DRAW, win_for), true);
        }
        if M::REPETITION_DRAWS {
            let mut since_progress = self.path.iter().rev().take(board.clock() as usize);
            if since_progress.any(|&key| key == board.key()) {
                return (Value::DRAW, true);
            }
        }
        if let Some(exact) = self.model.probe(node) {
            // As with a result, the nearer of two equal endings is preferred.
            return (exact * Value::win_in(ply).0, true);
        }
        let key = self.table_key(&self.model, node);
        let evaluate =
            || doubted(self.model.evaluate(node), board, self.rules, self.params.impatience);
        (self.estimates.get_or_insert_with(key, evaluate), false)
    }

    /// A position's key in the table. Clocks that the evaluation hardly tells apart share one,
    /// unless the game has stalled or the draw is near.
    #[inline(always)]
    fn table_key(&self, model: &M, node: &M::Node) -> u64 {
        let turns_left = model.turns_left(node);
        let clock = if turns_left < EXACT_CLOCK_TURNS || self.params.reference_mode {
            turns_left
        } else {
            let band = turns_left.min(DISTANT_CLOCK_TURNS) / CLOCK_BAND_TURNS;
            EXACT_CLOCK_TURNS + band * CLOCK_BAND_TURNS
        };
        let stalled = if self.params.impatience > 0.0 { stalled_turns(M::board(node)) } else { 0 };
        // The shifts keep the counts apart from the other small numbers that are hashed into keys.
        model.key(node) ^ scramble(u64::from(clock) << 40 ^ u64::from(stalled) << 50)
    }

    /// The move that the table holds for a position. Only the `model` that made a node can read it.
    pub fn table_move(&self, model: &M, node: &M::Node) -> Option<Move> {
        let entry = self.table.probe(self.table_key(model, node))?;
        (entry.best != Move::PASS).then_some(entry.best)
    }

    /// The value of an unfinished position, whose static value is `estimate`.
    fn search(
        &mut self,
        node: &M::Node,
        estimate: Value,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Value {
        // Step 1. At the horizon the estimate stands.
        if depth <= self.horizon || ply >= MOST_PLIES || self.stopped {
            self.used_estimate = true;
            return estimate;
        }

        // Step 2. Between the depth and the horizon, only dice and forcing moves are followed.
        if depth <= 0 {
            return self
                .search_throw(node, window, depth, ply)
                .unwrap_or_else(|| self.quiescence(node, estimate, window, depth, ply));
        }

        // Step 3. Reverse futility pruning. A position far better than the caller needs will hardly
        // turn out worse than that. It is not risked in the principal variation or against a mate.
        if window.is_null()
            && window.beta.abs() < Value::PROVEN_WIN
            && estimate - estimate.margin(self.params.futility_margin * depth as f32) >= window.beta
            && !self.model.must_move(node)
        {
            self.used_estimate = true;
            return estimate;
        }

        // Step 4. Probe the transposition table, whose entry may settle the question.
        let key = self.table_key(&self.model, node);
        let entry = self.table.probe(key);
        if let Some(entry) = entry {
            let value = entry.value - distance_from_root(entry.value, ply);
            let fits_window = match entry.bound {
                Bound::Exact => true,
                Bound::Lower => value >= window.beta,
                Bound::Upper => value <= window.alpha,
            };
            let entry_depth = i32::from(entry.depth);
            let fits_depth =
                entry_depth == depth || entry_depth > depth && !self.params.reference_mode;
            if fits_window && fits_depth {
                self.used_estimate |= entry.used_estimate;
                return value;
            }
        }

        // Step 5. Search the dice if they come first, and otherwise the moves.
        let used_estimate_before = std::mem::take(&mut self.used_estimate);
        let table_move = entry.map_or(Move::PASS, |entry| entry.best);
        let (value, best) = match self.search_throw(node, window, depth, ply) {
            Some(value) => (value, Move::PASS),
            None if depth - 1 <= self.horizon => {
                self.search_last_moves(node, estimate, table_move, window, ply)
            }
            None => self.search_moves(node, table_move, window, depth, ply),
        };

        // Step 6. Store the result, unless the search was cut off before it was sound.
        if !self.stopped {
            let bound = window.bound_of(value);
            let value = value + distance_from_root(value, ply);
            let used_estimate = self.used_estimate;
            self.table.store(key, Entry { value, bound, depth: depth as u8, best, used_estimate });
        }
        self.used_estimate |= used_estimate_before;
        value
    }

    /// Counts a position among those that came before, until [`leave`](Self::leave) is called.
    #[inline(always)]
    pub fn enter(&mut self, node: &M::Node) {
        if M::REPETITION_DRAWS {
            self.path.push(M::board(node).key());
        }
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        if M::REPETITION_DRAWS {
            self.path.pop();
        }
    }
}

/// What a proven result has lost on the way from the root to a position at `ply`. The table holds
/// results by their distance from the position, since it may be reached again at another ply.
fn distance_from_root(value: Value, ply: usize) -> Value {
    match value.is_proven() {
        true => (Value::WIN_DISTANCE_STEP * ply as f32).negated_if(value < Value::DRAW),
        false => Value::ZERO,
    }
}
