//! Nodes at which a player chooses: principal-variation search, and quiescence.

use super::Worker;
use super::chance_node::ChanceNode;
use super::order::{MovePicker, ScoredMove};
use super::window::Window;
use crate::board::{Move, MoveList};
use crate::eval::Value;
use crate::search::model::Model;

/// No move is reduced by more plies than this, so a deep enough search finds everything.
const MOST_REDUCTION: f32 = 6.0;
/// Next to the horizon a move costs less to evaluate than to sort, so only so many are sorted.
const SORTED_MOVES_AT_HORIZON: usize = 3;
/// There, moves are passed over only once one is within so many margins of the position's estimate.
const MARGINS_TO_FALL_BACK: f32 = 2.0;
/// After so many plies of quiescence only the most promising move is tried. On a board full of
/// queens, trying every capture at every ply would never end.
const WIDE_QUIESCENCE_PLIES: i32 = 4;

impl<M: Model> Worker<'_, M> {
    /// The best value, and the move that has it if that is inside or above the window.
    pub(super) fn search_moves(
        &mut self,
        node: &M::Node,
        table_move: Move,
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> (Value, Move) {
        let orders_statically = depth >= self.params.static_ordering_depth;
        let (mut best_value, mut best_move) = (Value::NEG_INFINITY, Move::PASS);
        let mut best_estimate = Value::NEG_INFINITY;
        let mut outcomes = ChanceNode::new();

        // Step 1. Generate the moves, scored by the table, captures, killers and history.
        let mut moves = self.scored_moves(node, table_move, ply, |_| true);
        let after_table_move = usize::from(moves.pick(0).mv == table_move);

        self.enter(node);
        for place in 0..moves.len() {
            // Step 2. With depth to spare, score the moves by their static values instead. That
            // costs an evaluation each, so it waits until the table's move has failed to cut off.
            if orders_statically && place == after_table_move {
                for scored in moves.rest_mut(place) {
                    self.make_move(node, scored.mv, ply, &mut outcomes);
                    let estimate = outcomes.estimate();
                    scored.score = estimate.0;
                    best_estimate = best_estimate.max(estimate);
                }
            }

            // Step 3. Pick the best move that is left.
            let ScoredMove { mv, score } = moves.pick(place);
            let estimate = (orders_statically && place > 0).then_some(Value(score));

            // Step 4. Late move reductions. The later a move comes, and the further its static value
            // trails the best, the less deeply it is searched at first.
            let reduction = match estimate {
                _ if place == 0 => 0,
                Some(estimate) => self.reduction(place, estimate, best_estimate),
                None if self.model.is_forcing(node, mv) || self.model.must_move(node) => 0,
                None => self.reduction(place, Value::ZERO, Value::ZERO),
            };

            // Step 5. Futility pruning. The moves come in falling order, so if this one is hopeless
            // then all the rest are. Nothing is pruned while every move so far loses by force.
            if let Some(estimate) = estimate
                && best_value > -Value::PROVEN_WIN
                && self.is_futile(estimate, window.alpha, depth - 1, reduction)
            {
                self.used_estimate = true;
                best_value = best_value.max(estimate);
                break;
            }

            // Step 6. Make the move and search it. The first gets the whole window, and the others
            // only have to be shown no better.
            self.make_move(node, mv, ply, &mut outcomes);
            let value = match place {
                0 => self.search_outcomes(&mut outcomes, window, depth - 1, ply + 1),
                _ => self.reduced_search(&mut outcomes, window, depth - 1, reduction, ply + 1),
            };
            if place == 0 {
                best_estimate = best_estimate.max(outcomes.estimate());
            }

            // Step 7. Keep a new best move. One that reaches beta refutes the position.
            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, mv);
            }
            if value >= window.beta {
                self.history.record_cutoff(M::board(node), moves.tried(place), depth, ply);
                break;
            }
            if self.stopped {
                break;
            }
        }
        self.leave();
        (best_value, best_move)
    }

    /// The same next to the horizon, where moves are only evaluated. Most are spared even that.
    pub(super) fn search_last_moves(
        &mut self,
        node: &M::Node,
        estimate: Value,
        table_move: Move,
        mut window: Window,
        ply: usize,
    ) -> (Value, Move) {
        // Step 1. Score the moves by what they gained elsewhere. An attack's gain depends on its victim,
        // so it is never taken for a loss.
        let (board, mut moves, mut picker) = (M::board(node), MoveList::new(), MovePicker::new());
        self.model.moves(node, &mut moves);
        for &mv in &moves {
            let gain = match mv {
                _ if mv == table_move => Value::INFINITY,
                _ if board.side(!board.turn()).has(mv.to()) => {
                    self.gains.of(board, mv).max(Value::ZERO)
                }
                _ => self.gains.of(board, mv),
            };
            picker.push(mv, gain.0);
        }

        let margin = estimate.margin(self.params.gain_margin);
        let (mut best_value, mut best_move) = (Value::NEG_INFINITY, Move::PASS);
        let mut outcomes = ChanceNode::new();
        self.enter(node);
        for place in 0..picker.len() {
            // Step 2. Pass over a move that would not reach alpha even if it gained more than before.
            // That needs a move to fall back on, which is about as good as the estimate promised.
            let is_sorted = place < SORTED_MOVES_AT_HORIZON;
            let ScoredMove { mv, score } =
                if is_sorted { picker.pick(place) } else { picker.unsorted(place) };
            if estimate + Value(score) + margin <= window.alpha
                && best_value >= estimate - margin * MARGINS_TO_FALL_BACK
            {
                self.used_estimate = true;
                continue;
            }

            // Step 3. Evaluate it, and keep it if it is the best so far.
            self.make_move(node, mv, ply, &mut outcomes);
            let value = self.rest_on_estimate(&outcomes);
            self.gains.record(board, mv, value - estimate);
            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, mv);
            }
            if value >= window.beta || self.stopped {
                break;
            }
        }
        self.leave();
        (best_value, best_move)
    }

    /// The moves that `keep` accepts, each with its score for ordering.
    #[inline(always)]
    fn scored_moves(
        &self,
        node: &M::Node,
        table_move: Move,
        ply: usize,
        keep: impl Fn(Move) -> bool,
    ) -> MovePicker {
        let (mut moves, mut picker) = (MoveList::new(), MovePicker::new());
        self.model.moves(node, &mut moves);
        for &mv in moves.iter().filter(|&&mv| keep(mv)) {
            picker.push(mv, self.history.score(M::board(node), mv, table_move, ply));
        }
        picker
    }

    /// The plies by which to reduce the move in some place of the order, given its static value and
    /// the best one.
    pub fn reduction(&self, place: usize, estimate: Value, best_estimate: Value) -> i32 {
        let margin = best_estimate.margin(self.params.reduction_margin);
        let for_trailing = ((best_estimate - estimate) / margin).max(0.0);
        let for_lateness = self.params.late_move_reduction * rough_log2((place + 1) as f32);
        (for_trailing + for_lateness).min(MOST_REDUCTION) as i32
    }

    /// Whether a move is not worth a search to `depth`: it is too far below `alpha` to catch up, or
    /// it is reduced so far that the search would only repeat its estimate.
    #[inline(always)]
    fn is_futile(&self, estimate: Value, alpha: Value, depth: i32, reduction: i32) -> bool {
        let best_case = estimate + estimate.margin(self.params.futility_margin * depth as f32);
        best_case <= alpha || depth - reduction <= self.horizon && estimate <= alpha
    }

    /// Searches a move that is expected to be no better than `window.alpha`.
    pub fn reduced_search(
        &mut self,
        outcomes: &mut ChanceNode<M::Node>,
        window: Window,
        depth: i32,
        reduction: i32,
        ply: usize,
    ) -> Value {
        // Step 1. Test it with a null window. A reduction never reaches into the quiescence.
        let null_window = Window::null_above(window.alpha);
        let reduced_depth = (depth - reduction).max(depth.min(0));
        let mut value = self.search_outcomes(outcomes, null_window, reduced_depth, ply);

        // Step 2. If it looks better after all, test it again at the full depth.
        if value > window.alpha && reduced_depth < depth {
            value = self.search_outcomes(outcomes, null_window, depth, ply);
        }

        // Step 3. If it is better, and the caller needs to know by how much, open the window.
        if value >= null_window.beta && value < window.beta {
            value = self.search_outcomes(outcomes, window, depth, ply);
        }
        value
    }

    /// The value beyond the depth, where only forcing moves are tried. A failed attack can be tried
    /// again for ever, which is why the horizon caps this search.
    pub(super) fn quiescence(
        &mut self,
        node: &M::Node,
        estimate: Value,
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> Value {
        // Step 1. Stand pat: a side that is not in check may rest on its static value.
        self.used_estimate = true;
        let must_move = self.model.must_move(node);
        let mut best_value = if must_move { Value::NEG_INFINITY } else { estimate };
        if best_value >= window.beta {
            return best_value;
        }

        // Step 2. Generate the forcing moves, or all of them when in check.
        let is_wanted = |mv| must_move || self.model.is_forcing(node, mv);
        let mut moves = self.scored_moves(node, Move::PASS, ply, is_wanted);
        let tries_all = must_move || depth > -WIDE_QUIESCENCE_PLIES;
        let count = if tries_all { moves.len() } else { moves.len().min(1) };

        // Step 3. Search them until one reaches beta.
        let mut outcomes = ChanceNode::new();
        for place in 0..count {
            window.alpha = window.alpha.max(best_value);
            self.make_move(node, moves.pick(place).mv, ply, &mut outcomes);
            self.enter(node);
            let value = self.search_outcomes(&mut outcomes, window, depth - 1, ply + 1);
            self.leave();
            best_value = best_value.max(value);
            if best_value >= window.beta || self.stopped {
                break;
            }
        }
        best_value
    }
}

/// The base-2 logarithm, exact at powers of two and linear between them. That is what the bits of a
/// float are, read as a fixed-point number, once the exponent's bias is taken off.
#[inline(always)]
fn rough_log2(number: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const EXPONENT_BIAS: f32 = (f32::MAX_EXP - 1) as f32;
    number.to_bits() as f32 / (1 << FRACTION_BITS) as f32 - EXPONENT_BIAS
}
