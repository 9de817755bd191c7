//! Nodes at which a player chooses: alpha-beta, with reductions and a capped quiescence.

use super::{Candidates, Gamble, Window, Worker};
use crate::board::{Move, MoveList};
use crate::eval::CERTAIN;
use crate::search::model::Model;

/// No move loses more plies than this, so a deep enough search finds everything.
const MOST_REDUCTION: f32 = 6.0;

impl<M: Model> Worker<'_, M> {
    #[inline(always)]
    fn candidates(
        &self,
        node: &M::Node,
        hint: Move,
        ply: usize,
        keep: impl Fn(Move) -> bool,
    ) -> Candidates {
        let (mut moves, mut candidates) = (MoveList::new(), Candidates(Default::default()));
        self.model.moves(node, &mut moves);
        for &mv in moves.iter().filter(|&&mv| keep(mv)) {
            candidates.0.push((self.history.guess(M::board(node), mv, hint, ply), mv));
        }
        candidates
    }

    /// The plies lost by the move in some place of the order whose static value is `guess`, when
    /// the best is `top`.
    pub fn reduction(&self, place: usize, guess: f32, top: f32) -> i32 {
        let by_gap = (top - guess) / Self::margin(self.style.gap, top);
        // Read as a fixed-point number, a float's bits are close to its base-2 logarithm.
        let doublings = ((place + 1) as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0;
        (by_gap.max(0.0) + self.style.late * doublings).min(MOST_REDUCTION) as i32
    }

    /// Searches a move that is expected to be no better than `window.alpha`: reduced and with a
    /// null window first, and properly only if that says otherwise.
    pub fn challenge(
        &mut self,
        gamble: &mut Gamble<M::Node>,
        window: Window,
        depth: i32,
        reduction: i32,
        ply: usize,
    ) -> f32 {
        let test = Window::above(window.alpha);
        let reduced = (depth - reduction).max(depth.min(0));
        let mut value = self.resolve(gamble, test, reduced, ply);
        if value > window.alpha && reduced < depth {
            value = self.resolve(gamble, test, depth, ply);
        }
        if value >= test.beta && value < window.beta {
            value = self.resolve(gamble, window, depth, ply);
        }
        value
    }

    /// The best value, and the move that has it if it is inside or above the window.
    pub(super) fn choose(
        &mut self,
        node: &M::Node,
        hint: Move,
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> (f32, Move) {
        let mut candidates = self.candidates(node, hint, ply, |_| true);
        let hinted = usize::from(candidates.pick(0).1 == hint);
        let (scouts, at_horizon) = (depth >= self.style.scout, depth - 1 <= self.horizon);
        let (mut best, mut top, mut gamble) = ((-2.0, Move::PASS), -2.0f32, Gamble::new());
        self.below(node, |this| {
            for place in 0..candidates.0.len() {
                // The table's move often ends the node, and then the others are never evaluated.
                if scouts && place == hinted {
                    for (guess, mv) in &mut candidates.0[place..] {
                        this.expand(node, *mv, ply, &mut gamble);
                        *guess = gamble.estimate();
                        top = top.max(*guess);
                    }
                }
                // At the horizon a move costs less to evaluate than to sort.
                let (guess, mv) = if at_horizon && place >= 3 {
                    candidates.0[place]
                } else {
                    candidates.pick(place)
                };
                let reduction = match place {
                    _ if place == 0 || at_horizon => 0,
                    _ if scouts => this.reduction(place, guess, top),
                    _ if this.model.is_forcing(node, mv) || this.model.must_move(node) => 0,
                    _ => this.reduction(place, 0.0, 0.0),
                };
                if scouts && place > 0 && best.0 > -CERTAIN {
                    let hope =
                        guess + Self::margin(this.style.futility * (depth - 1) as f32, guess);
                    if hope <= window.alpha
                        || depth - 1 - reduction <= this.horizon && guess <= window.alpha
                    {
                        best.0 = best.0.max(guess);
                        break;
                    }
                }

                this.expand(node, mv, ply, &mut gamble);
                let value = match place {
                    _ if at_horizon => gamble.estimate(),
                    0 => this.resolve(&mut gamble, window, depth - 1, ply + 1),
                    _ => this.challenge(&mut gamble, window, depth - 1, reduction, ply + 1),
                };
                if place == 0 {
                    top = top.max(gamble.estimate());
                }
                best.0 = best.0.max(value);
                if value > window.alpha {
                    (window.alpha, best.1) = (value, mv);
                }
                if value >= window.beta {
                    this.history.record(M::board(node), &candidates.0[..=place], depth, ply);
                }
                if value >= window.beta || this.stopped {
                    break;
                }
            }
        });
        best
    }

    /// The value beyond the depth, where the mover may rest on the estimate or try a forcing move.
    /// A failed attack can be tried again for ever, which is why the horizon caps this.
    pub(super) fn quiesce(
        &mut self,
        node: &M::Node,
        estimate: f32,
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> f32 {
        let must_move = self.model.must_move(node);
        let mut best = if must_move { -2.0 } else { estimate };
        if best >= window.beta {
            return best;
        }
        let mut candidates = self
            .candidates(node, Move::PASS, ply, |mv| must_move || self.model.is_forcing(node, mv));
        // On a board full of queens, trying every capture at every ply would never end.
        let most = if depth > -4 || must_move { usize::MAX } else { 1 };
        let mut gamble = Gamble::new();
        for place in 0..candidates.0.len().min(most) {
            window.alpha = window.alpha.max(best);
            self.expand(node, candidates.pick(place).1, ply, &mut gamble);
            best = best.max(
                self.below(node, |this| this.resolve(&mut gamble, window, depth - 1, ply + 1)),
            );
            if best >= window.beta || self.stopped {
                break;
            }
        }
        best
    }
}
