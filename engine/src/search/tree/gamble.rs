//! Chance nodes.
//!
//! Star1 alone prunes little here, since it must assume the worst of every branch not yet
//! searched. So a node first tries to prove what its static estimates suggest. If they put it below
//! the window, each branch gets a threshold a little above its estimate, such that the thresholds
//! average to the window's edge; null-window searches then show that no branch exceeds its own. The
//! proof is exact, and Star1 takes over, with all the bounds found, only when it fails.

use super::{HAIR, Window, Worker};
use crate::board::{Color, Move};
use crate::search::model::{Branches, Model};
use smallvec::SmallVec;

/// What is known of one branch, for the side that takes the gamble.
#[derive(Clone, Copy, Debug)]
struct Prospect {
    chance: f32,
    /// The static value.
    estimate: f32,
    /// The best guess so far.
    guess: f32,
    low: f32,
    high: f32,
}

impl Prospect {
    fn is_open(&self) -> bool {
        self.low < self.high
    }

    /// Takes in what a search with `window` returned.
    fn learn(&mut self, value: f32, window: Window) {
        // Shortcuts can make two searches disagree; the later is believed.
        (self.low, self.high) = match value {
            _ if value <= window.alpha => (self.low.min(value), value),
            _ if value >= window.beta => (value, self.high.max(value)),
            _ => (value, value),
        };
        self.guess = value;
    }
}

/// The positions that a move or a throw can lead to, estimated.
pub struct Gamble<N> {
    side: Color,
    branches: Branches<N>,
    prospects: SmallVec<[Prospect; 6]>,
    /// The chance that the side may take whichever branch is best: a six in Chance Chess.
    free_choice: f32,
    /// The position and the move, if they start a contest that must be solved.
    sealed: Option<Box<(N, Move)>>,
}

impl<N> Gamble<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            side: Color::White,
            branches: Branches::new(),
            prospects: SmallVec::new(),
            free_choice: 0.0,
            sealed: None,
        }
    }

    /// The gamble's value if each branch has the given one.
    #[inline(always)]
    fn blend(&self, value: impl Fn(&Prospect) -> f32) -> f32 {
        let (mean, best) = self.prospects.iter().fold((0.0, -2.0), |(mean, best), prospect| {
            (mean + prospect.chance * value(prospect), value(prospect).max(best))
        });
        mean + self.free_choice * best
    }

    /// The static value.
    #[inline(always)]
    pub fn estimate(&self) -> f32 {
        self.blend(|prospect| prospect.estimate)
    }

    /// What branch `i` must be worth for the gamble to be worth `target`, given the others.
    fn needed(&self, i: usize, target: f32, value: impl Fn(&Prospect) -> f32) -> f32 {
        let others = self.prospects.iter().enumerate().filter(|&(j, _)| j != i);
        let (rest, best) = others.fold((0.0, -2.0), |(rest, best), (_, prospect)| {
            (rest + prospect.chance * value(prospect), value(prospect).max(best))
        });
        let chance = self.prospects[i].chance;
        ((target - rest - self.free_choice * best) / chance)
            .min((target - rest) / (chance + self.free_choice))
    }

    /// The value to return, if the bounds so far put the gamble outside the window.
    fn decided(&self, window: Window) -> Option<f32> {
        let (low, high) =
            (self.blend(|prospect| prospect.low), self.blend(|prospect| prospect.high));
        (high <= window.alpha).then_some(high).or((low >= window.beta).then_some(low))
    }
}

impl<M: Model> Worker<'_, M> {
    /// Makes a move: fills `gamble` with where it can lead.
    #[inline(always)]
    pub fn expand(&mut self, node: &M::Node, mv: Move, ply: usize, gamble: &mut Gamble<M::Node>) {
        gamble.branches.clear();
        gamble.sealed = self.model.is_sealed(node, mv).then(|| Box::new((*node, mv)));
        self.model.advance(node, mv, ply == 0, &mut gamble.branches);
        self.appraise(gamble, M::board(node).turn(), ply + 1);
    }

    #[inline(always)]
    fn appraise(&mut self, gamble: &mut Gamble<M::Node>, side: Color, ply: usize) {
        gamble.side = side;
        gamble.prospects.clear();
        for branch in &gamble.branches {
            let (value, settled) = self.visit(&branch.node, ply);
            let estimate = if M::board(&branch.node).turn() == side { value } else { -value };
            let (low, high) = if settled { (estimate, estimate) } else { (-1.0, 1.0) };
            gamble.prospects.push(Prospect {
                chance: branch.chance,
                estimate,
                guess: estimate,
                low,
                high,
            });
        }
    }

    /// The value of a position in which dice come first; none if they do not.
    #[inline(always)]
    pub(super) fn throw(
        &mut self,
        node: &M::Node,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<f32> {
        let mut gamble = Gamble::new();
        gamble.free_choice = self.model.throw(node, &mut gamble.branches)?;
        self.appraise(&mut gamble, M::board(node).turn(), ply);
        Some(self.resolve(&mut gamble, window, depth, ply))
    }

    /// The value of a gamble whose branches are searched to `depth`.
    pub fn resolve(
        &mut self,
        gamble: &mut Gamble<M::Node>,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> f32 {
        if depth <= self.horizon {
            return gamble.estimate();
        }
        if let Some(contest) = &gamble.sealed {
            let value = |(i, prospect): (usize, &Prospect)| match prospect.is_open() {
                true => self.descend(gamble, i, Window::ALL, depth, ply),
                false => prospect.estimate,
            };
            let values: Vec<f32> = gamble.prospects.iter().enumerate().map(value).collect();
            return self.model.solve(&contest.0, contest.1, &values);
        }
        if let [only] = gamble.prospects[..] {
            return if only.is_open() {
                self.descend(gamble, 0, window, depth, ply)
            } else {
                only.estimate
            };
        }
        // Bounds hold for one depth, so a gamble that is searched again starts from its guesses.
        let before = gamble.prospects.clone();
        let value = self.narrow(gamble, window, depth, ply);
        for (prospect, before) in gamble.prospects.iter_mut().zip(before) {
            *prospect = Prospect { guess: prospect.guess, ..before };
        }
        value
    }

    fn narrow(
        &mut self,
        gamble: &mut Gamble<M::Node>,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> f32 {
        for _ in 0..self.style.probes {
            if let Some(value) = gamble.decided(window) {
                return value;
            }
            self.probe(gamble, window, depth, ply);
        }
        for i in 0..gamble.prospects.len() {
            if let Some(value) = gamble.decided(window) {
                return value;
            }
            if gamble.prospects[i].is_open() {
                let alpha = gamble.needed(i, window.alpha, |other| other.high);
                let beta = gamble.needed(i, window.beta, |other| other.low).max(alpha + HAIR);
                let value = self.descend(gamble, i, Window { alpha, beta }, depth, ply);
                gamble.prospects[i].learn(value, Window { alpha, beta });
                // Rounding must not turn a bound into an exact value.
                if value <= alpha {
                    return gamble.blend(|prospect| prospect.high).min(window.alpha);
                } else if value >= beta {
                    return gamble.blend(|prospect| prospect.low).max(window.beta);
                }
            }
        }
        gamble.blend(|prospect| prospect.low)
    }

    /// Tries to show that the gamble lies on the side of the window where its guesses put it.
    fn probe(&mut self, gamble: &mut Gamble<M::Node>, window: Window, depth: i32, ply: usize) {
        let guess = gamble.blend(|prospect| prospect.guess);
        let below = guess < window.beta;
        if below && guess > window.alpha && !window.is_null() {
            return;
        }
        let target = if below { window.alpha - HAIR } else { window.beta + HAIR };
        for i in 0..gamble.prospects.len() {
            let prospect = gamble.prospects[i];
            let later: f32 =
                gamble.prospects[i + 1..].iter().filter(|p| p.is_open()).map(|p| p.chance).sum();
            // The slack to the target is shared among the branches still to be tried.
            let alone = gamble.needed(i, target, |other| other.guess);
            let threshold = prospect.guess
                + (alone - prospect.guess) * prospect.chance / (prospect.chance + later);
            let shown = if below { prospect.high <= threshold } else { prospect.low >= threshold };
            if prospect.is_open() && !shown {
                let test = Window::above(if below { threshold } else { threshold - HAIR });
                let value = self.descend(gamble, i, test, depth, ply);
                gamble.prospects[i].learn(value, test);
                if (value <= test.alpha) != below {
                    return;
                }
            }
        }
    }

    /// Searches one branch, for the side that takes the gamble.
    fn descend(
        &mut self,
        gamble: &Gamble<M::Node>,
        i: usize,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> f32 {
        let (node, prospect) = (&gamble.branches[i].node, &gamble.prospects[i]);
        if M::board(node).turn() == gamble.side {
            self.search(node, prospect.estimate, window, depth, ply)
        } else {
            -self.search(node, -prospect.estimate, window.negated(), depth, ply)
        }
    }
}
