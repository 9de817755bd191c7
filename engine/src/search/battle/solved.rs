//! Exact endings in play: when to run the solver, and the answer once it has succeeded.

use super::fight::PendingFight;
use super::{fight_under_way, stakes};
use crate::board::{Move, MoveList, Role};
use crate::endgame::{Probe, Solver, Tablebase};
use crate::eval::Value;
use crate::game::View;
use crate::rules::battle::{self, Position, Stakes};
use crate::rules::{Event, Rules, unchecked_moves};
use crate::search::budget::Budget;
use crate::search::root_result::{RootChoice, RootResult};

/// The share of a search's nodes and time that the solver may take. The tree has the rest.
const SOLVER_SHARE: f64 = 0.75;
/// An ending is worth solving if that takes no more than so many moves' shares.
const MOST_MOVES_TO_SOLVE: u64 = 12;
/// Values this close are equal, and differ only by the tables' rounding.
const ROUNDING: f32 = 1.5 * Probe::RESOLUTION;
/// A variation through a solved ending is cut off after so many moves.
const MOST_VARIATION_MOVES: usize = 24;
/// The draws of a branch that is less likely than this are guessed. Retreats make branches endless.
const LEAST_FOLLOWED_CHANCE: f32 = 0.0005;

/// The endings that a search would like solved.
pub struct Goals {
    positions: Vec<Position>,
    /// About how many nodes of this search they will take.
    pub nodes: u64,
}

impl Goals {
    /// The unsolved endings that would make a state exact, if the budget makes them worth the work.
    pub fn of(
        state: &battle::State,
        rules: &Rules,
        solver: &Solver,
        budget: &Budget,
    ) -> Option<Self> {
        // A fight needs only the endings that it leads to, but needs them now.
        let (positions, moves) = match &state.fight {
            Some(fight) if !rules.retreats() => {
                let fight = fight_under_way(rules, &state.position, fight);
                (fight.ends().map(|end| fight.after(end)).collect(), 1)
            }
            _ => (vec![state.position], MOST_MOVES_TO_SOLVE),
        };
        let needed: u64 = positions
            .iter()
            .map(|position| solver.nodes_to_solve(position, rules))
            .sum::<Option<_>>()?;
        let allowance = (budget.expected_nodes() as f64 * SOLVER_SHARE) as u64;
        let is_worthwhile = needed > 0 && needed <= allowance.saturating_mul(moves);
        is_worthwhile.then_some(Self { positions, nodes: needed.min(allowance) })
    }

    /// Works on them until they are solved or the solver's share is spent.
    pub fn solve(&self, solver: &mut Solver, rules: &Rules, budget: &Budget) {
        let mut must_stop = false;
        for position in &self.positions {
            solver.solve(position, rules, |nodes| {
                must_stop = budget.spend(nodes) || budget.has_used(SOLVER_SHARE);
                must_stop
            });
            if must_stop {
                return;
            }
        }
    }
}

/// What kind of progress a move makes, the quickest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Fight,
    PawnMove,
    /// None yet, and the better side then needs so many more turns.
    After(u16),
}

#[derive(Clone, Copy)]
struct SolvedMove {
    mv: Move,
    value: Value,
    progress: Progress,
}

/// Perfect play, wherever the tables reach.
#[derive(Clone, Copy)]
pub struct PerfectPlay<'a> {
    pub tablebase: &'a Tablebase,
    pub rules: &'a Rules,
}

impl PerfectPlay<'_> {
    /// The exact answer in a state, if all that it can lead to is solved. Only the moves in
    /// `allowed` are ranked, if that names any.
    pub fn result(
        self,
        view: &View,
        state: &battle::State,
        allowed: &[Event],
    ) -> Option<RootResult> {
        if let Some(under_way) = &state.fight {
            let fight = fight_under_way(self.rules, &state.position, under_way);
            let result =
                stakes::solve(&fight, under_way.stakes, view.side, &self.end_values(&fight)?);
            return Some(RootResult { is_exact: true, ..result.restricted_to(allowed) });
        }
        let mut moves = self.ranked_moves(&state.position)?;
        let best = moves[0];
        let is_dead_draw = best.value == Value::DRAW && best.progress != Progress::Fight;
        let is_allowed = |solved: &SolvedMove| allowed.contains(&Event::Move(solved.mv));
        if moves.iter().any(is_allowed) {
            moves.retain(is_allowed);
        }
        let choice = |solved: &SolvedMove| RootChoice {
            event: Event::Move(solved.mv),
            value: solved.value,
            mix: None,
        };
        let result =
            RootResult::ranked(state.position.board.turn(), moves.iter().map(choice).collect());
        Some(RootResult {
            is_exact: true,
            is_dead_draw: is_dead_draw && result.value == Value::DRAW,
            ..result
        })
    }

    /// A move, and best play after it up to the first fight. In a draw there is nothing to show.
    pub fn variation(self, position: &Position, first: Move) -> Vec<Event> {
        let (mut position, mut line) = (*position, vec![first]);
        while let Some(&last) = line.last().filter(|&&mv| position.board.victim(mv).is_none()) {
            position.play(last);
            let is_decided = |probe: Probe| probe.value != 0.0;
            let goes_on = line.len() < MOST_VARIATION_MOVES
                && position.outcome(self.rules).is_none()
                && self.tablebase.probe(&position, self.rules).is_some_and(is_decided);
            match goes_on.then(|| self.ranked_moves(&position)).flatten() {
                Some(moves) => line.push(moves[0].mv),
                None => break,
            }
        }
        line.into_iter().map(Event::Move).collect()
    }

    /// The chance that best play ends in a draw, after the move `first` if there is one.
    pub fn draws(self, state: &battle::State, first: Option<Event>) -> Option<f32> {
        let position = &state.position;
        match (&state.fight, first) {
            (Some(fight), _) => {
                let pending = fight_under_way(self.rules, position, fight);
                self.draws_in_fight(&pending, fight.stakes, 1.0)
            }
            (None, Some(Event::Move(mv))) => match position.board.victim(mv) {
                Some(victim) => {
                    let fight = PendingFight::new(self.rules, position, mv, victim);
                    self.draws_in_fight(&fight, Stakes::Owed, 1.0)
                }
                None => self.draws_in(after(position, mv), 1.0),
            },
            (None, _) => self.draws_in(*position, 1.0),
        }
    }

    /// The same from the start of a turn, which is reached with the chance `reach`.
    pub fn draws_in(self, mut position: Position, reach: f32) -> Option<f32> {
        loop {
            if let Some(outcome) = position.outcome(self.rules) {
                return Some(f32::from(outcome.winner.is_none()));
            }
            if reach < LEAST_FOLLOWED_CHANCE {
                return Some(
                    (1.0 - self.tablebase.probe(&position, self.rules)?.value.abs()) / 2.0,
                );
            }
            let best = self.ranked_moves(&position)?[0];
            match position.board.victim(best.mv) {
                Some(victim) => {
                    let fight = PendingFight::new(self.rules, &position, best.mv, victim);
                    return self.draws_in_fight(&fight, Stakes::Owed, reach);
                }
                None if best.value == Value::DRAW => return Some(1.0),
                None => position.play(best.mv),
            }
        }
    }

    fn draws_in_fight(self, fight: &PendingFight, stakes: Stakes, reach: f32) -> Option<f32> {
        let wagers = fight.solve(self.end_values(fight)?.into_iter());
        let attacker = fight.position.board.turn();
        let ends = match stakes {
            Stakes::Made(made) => wagers
                .ends_after([attacker, !attacker].map(|side| made[side].0.into()), fight.points),
            Stakes::Owed | Stakes::Declared(_) => wagers.ends(fight.points),
        };
        let possible = fight.merged(ends).filter(|&(_, chance)| chance > 0.0);
        let draws = |(end, chance)| Some(chance * self.draws_in(fight.after(end), reach * chance)?);
        possible.map(draws).sum()
    }

    /// Every move, the best first. Of equal moves, a side that is ahead takes the quickest, and one
    /// that is behind the slowest. In an even game it fights if it can, and otherwise leaves the
    /// opponent as much room for error as possible.
    fn ranked_moves(self, position: &Position) -> Option<Vec<SolvedMove>> {
        let mut moves: Vec<_> = legal_moves(position)
            .iter()
            .map(|&mv| self.solve_move(position, mv))
            .collect::<Option<_>>()?;
        moves.sort_by(|a, b| b.value.total_cmp(&a.value));
        let mut rest = moves.as_mut_slice();
        while let Some(&SolvedMove { value, .. }) = rest.first() {
            let count = rest.iter().take_while(|other| (value - other.value).0 <= ROUNDING).count();
            let equals;
            (equals, rest) = rest.split_at_mut(count);
            let value = if value.0.abs() <= ROUNDING { Value::DRAW } else { value };
            equals.iter_mut().for_each(|solved| solved.value = value);
            if value == Value::DRAW {
                equals.sort_by_cached_key(|solved| match solved.progress {
                    Progress::Fight => i32::MIN,
                    _ => -self.mean_error_after(position, solved.mv),
                });
            } else if value > Value::DRAW {
                equals.sort_by_key(|solved| solved.progress);
            } else {
                equals.sort_by_key(|solved| std::cmp::Reverse(solved.progress));
            }
        }
        Some(moves)
    }

    fn solve_move(self, position: &Position, mv: Move) -> Option<SolvedMove> {
        if let Some(victim) = position.board.victim(mv) {
            let fight = PendingFight::new(self.rules, position, mv, victim);
            let wagers = fight.solve(self.end_values(&fight)?.into_iter());
            let value = Value(wagers.solution(fight.points).value as f32);
            return Some(SolvedMove { mv, value, progress: Progress::Fight });
        }
        let Probe { value, distance } = self.tablebase.probe(&after(position, mv), self.rules)?;
        let is_pawn_move = mv != Move::PASS && position.board.role_on(mv.from()) == Role::Pawn;
        let progress = if is_pawn_move { Progress::PawnMove } else { Progress::After(distance) };
        Some(SolvedMove { mv, value: -Value(value), progress })
    }

    /// The attacker's value of each of a fight's ends.
    fn end_values(self, fight: &PendingFight) -> Option<Vec<Value>> {
        let value = |end| Some(-Value(self.tablebase.probe(&fight.after(end), self.rules)?.value));
        fight.ends().map(value).collect()
    }

    /// What the opponent gives away, in steps of the tables, by a quiet reply chosen at random after
    /// a quiet move that keeps the game even.
    fn mean_error_after(self, position: &Position, mv: Move) -> i32 {
        let position = after(position, mv);
        if position.outcome(self.rules).is_some() {
            return 0;
        }
        let replies = legal_moves(&position);
        let quiet = replies.iter().filter(|&&reply| position.board.victim(reply).is_none());
        let probes =
            quiet.filter_map(|&reply| self.tablebase.probe(&after(&position, reply), self.rules));
        (probes.map(|probe| probe.value).sum::<f32>() / replies.len() as f32 / Probe::RESOLUTION)
            as i32
    }
}

fn legal_moves(position: &Position) -> MoveList {
    let mut moves = MoveList::new();
    unchecked_moves(&position.board, &mut moves);
    moves
}

fn after(position: &Position, quiet_move: Move) -> Position {
    let mut next = *position;
    next.play(quiet_move);
    next
}
