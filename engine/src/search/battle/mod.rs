//! Battle Chess in the search.
//!
//! A wager at the root is solved on searched values, and one that a root move starts on static
//! ones. Deeper down a fight is a win or a loss, at odds looked up by the two pieces.

pub mod fight;
pub mod forecast;
mod solved;
mod stakes;

pub use solved::PerfectPlay;

use super::job::{Answer, Job};
use super::model::{Branch, Branches, CarriedLead, Model};
use crate::board::{Board, ByColor, Color, Move, MoveList, Square};
use crate::endgame::{Solver, Tablebase};
use crate::eval::battle::{POINT_PAWNS, pawn_lead};
use crate::eval::{self, Accumulator, Value, net::Net};
use crate::rules::battle::{self, Fight, Position};
use crate::rules::{self, Event, Outcome, Rules, Stake, State};
use fight::{FightEnd, PendingFight};
use forecast::forecast;
use solved::Goals;
use std::sync::Arc;

/// With this many pieces or fewer, a chase turns on quiet moves that static values cannot tell apart.
const FULL_WIDTH_PIECES: usize = 5;
/// The margins of the search are meant for so many pieces.
const PIECES_FOR_MARGINS: f32 = 16.0;
/// Before the solver takes more nodes than this, some 30 ms, the tree gives a first answer.
const NODES_WORTH_A_PREVIEW: u64 = 50_000;
const PREVIEW_DEPTH: u32 = 3;
/// A forecast's win or loss that is rarer than this is left out of the tree.
const LEAST_FORECAST_CHANCE: f32 = 1e-6;
/// Of a fight that a root move starts, so many wins and so many losses are searched at most.
const MOST_ENDS_PER_RESULT: usize = 3;
/// An end that is rarer than this is merged into a similar one, if there is one.
const LEAST_SEARCHED_CHANCE: f32 = 0.02;
/// An end that is rarer than this is only the solver's rounding.
const NEGLIGIBLE_CHANCE: f32 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    position: Position,
    /// The fractions of points that forecasts have rounded off.
    carried: CarriedLead,
}

impl From<Position> for Node {
    fn from(position: Position) -> Self {
        Self { position, carried: CarriedLead::default() }
    }
}

#[derive(Clone)]
pub struct Battle<'a> {
    rules: &'a Rules,
    net: Option<Accumulator>,
    /// Whether every wager is solved in full, however deep in the tree.
    solves_all_wagers: bool,
    tablebase: Option<&'a Tablebase>,
    /// Whether estimates are held to the ceiling of a hunt.
    bounds_hunts: bool,
}

pub fn search(mut job: Job, state: &battle::State, solver: &mut Solver) -> Answer {
    let (view, rules) = (job.view, &job.view.rules);
    if !job.params.solves_endings {
        return search_tree(job, state, None);
    }

    // Step 1. Work on the ending, if it is small enough for the budget.
    solver.use_rules(rules);
    if let Some(goals) = Goals::of(state, rules, solver, job.budget) {
        if goals.nodes > NODES_WORTH_A_PREVIEW {
            job.preview(PREVIEW_DEPTH, |job| search_tree(job, state, Some(solver.tablebase())));
        }
        goals.solve(solver, rules, job.budget);
    }

    // Step 2. Read the answer off the tables. Failing that, search, and probe them on the way.
    let perfect = PerfectPlay { tablebase: solver.tablebase(), rules };
    match perfect.result(view, state, job.search_moves) {
        Some(result) => {
            let line = |first| match first {
                Event::Move(mv) => perfect.variation(&state.position, mv),
                stake => vec![stake],
            };
            job.announce_solved(result, line, |first| perfect.draws(state, first))
        }
        None => search_tree(job, state, Some(solver.tablebase())),
    }
}

fn search_tree(mut job: Job, state: &battle::State, tablebase: Option<&Tablebase>) -> Answer {
    // The fewer pieces there are, the more each move counts; see `pawn_lead`.
    job.params = match state.position.board.occupied().len() {
        ..=FULL_WIDTH_PIECES => job.params.full_width(),
        pieces => job.params.with_margins_times((PIECES_FOR_MARGINS / pieces as f32).sqrt()),
    };
    let (rules, side) = (&job.view.rules, job.view.side);
    let model = Battle {
        tablebase,
        bounds_hunts: !job.params.reference_mode,
        ..Battle::new(rules, job.net.clone(), job.params.reference_mode)
    };
    let Some(fight) = &state.fight else { return job.best_moves(model, state.position.into()) };
    let pending = fight_under_way(rules, &state.position, fight);
    let ends = pending.ends().map(|end| pending.after(end).into()).collect();
    job.contest(model, ends, &|values| stakes::solve(&pending, fight.stakes, side, values))
}

fn fight_under_way<'a>(
    rules: &'a Rules,
    position: &'a Position,
    fight: &Fight,
) -> PendingFight<'a> {
    let attacker = position.board.turn();
    let points = [attacker, !attacker].map(|color| fight.left[color].into());
    PendingFight { rules, position, attack: fight.attack, victim: fight.victim, points }
}

impl<'a> Battle<'a> {
    pub fn new(rules: &'a Rules, net: Option<Arc<Net>>, solves_all_wagers: bool) -> Self {
        Self {
            rules,
            net: net.map(|net| Accumulator::new(net, rules)),
            solves_all_wagers,
            tablebase: None,
            bounds_hunts: false,
        }
    }

    /// The static values of a fight's ends, for the attacker.
    fn end_values(&mut self, fight: &PendingFight) -> impl Iterator<Item = Value> {
        let attacker = fight.position.board.turn();
        fight.ends().map(move |end| self.static_value(&fight.after(end).into(), attacker))
    }

    /// White's value of any state, without search.
    pub fn state_value(&mut self, state: &battle::State) -> Value {
        let Some(fight) = &state.fight else {
            return self.static_value(&state.position.into(), Color::White);
        };
        let pending = fight_under_way(self.rules, &state.position, fight);
        let values: Vec<Value> = self.end_values(&pending).collect();
        let result = stakes::solve(&pending, fight.stakes, Color::White, &values);
        result.value.negated_if(result.side != Color::White)
    }

    /// White's value, without search, of each pair of stakes in the fight that is under way.
    pub fn stake_values(
        &mut self,
        state: &battle::State,
    ) -> Option<impl Fn(ByColor<Stake>) -> Value + use<>> {
        let fight = fight_under_way(self.rules, &state.position, state.fight.as_ref()?);
        let (attacker, points) = (state.position.board.turn(), fight.points);
        let wagers = fight.solve(self.end_values(&fight));
        Some(move |stakes: ByColor<Stake>| {
            let stakes = [attacker, !attacker].map(|side| usize::from(stakes[side].0));
            let left = [0, 1].map(|player| points[player] - stakes[player]);
            Value(wagers.after_staking(stakes, left) as f32) * attacker.sign()
        })
    }

    /// The stake that each side would make most often in an attack, and how often, without search.
    /// None if neither piece has points.
    pub fn likeliest_stakes(
        &mut self,
        position: &Position,
        attack: Move,
    ) -> Option<ByColor<(Stake, f64)>> {
        let fight = PendingFight::new(self.rules, position, attack, position.board.victim(attack)?);
        let wagers = fight.has_wager().then(|| fight.solve(self.end_values(&fight)))?;
        let solution = wagers.solution(fight.points);
        let likeliest = |mix: &[f64]| {
            (0..).map(Stake).zip(mix.iter().copied()).min_by(|(_, a), (_, b)| b.total_cmp(a))
        };
        let attacker = position.board.turn();
        Some(ByColor::facing(attacker, likeliest(&solution.rows)?, likeliest(&solution.columns)?))
    }

    #[inline(always)]
    fn starts_wager(&self, node: &Node, mv: Move) -> bool {
        let has_wager =
            |victim| PendingFight::new(self.rules, &node.position, mv, victim).has_wager();
        node.position.board.victim(mv).is_some_and(has_wager)
    }

    /// Lists where an attack can lead.
    fn attack(
        &mut self,
        node: &Node,
        mv: Move,
        victim: Square,
        at_root: bool,
        branches: &mut Branches<Node>,
    ) {
        let board = &node.position.board;
        let fight = PendingFight::new(self.rules, &node.position, mv, victim);

        // Where there is time for it, the wager is solved on this very board. So is that of a lone piece
        // against one without points, which is quick, and nothing like a fight on an average board.
        let is_last_stand = || {
            fight.points.contains(&0) && Color::ALL.iter().any(|&side| !board.side(side).several())
        };
        if self.solves_all_wagers || fight.has_wager() && (at_root || is_last_stand()) {
            let wagers = fight.solve(self.end_values(&fight));
            let mut ends: Vec<_> = fight.chances(&wagers).collect();
            if !self.solves_all_wagers {
                ends = likeliest_ends(ends);
            }
            let branch = |&(end, chance)| Branch { chance, node: fight.after(end).into() };
            return branches.extend(ends.iter().map(branch));
        }

        // Elsewhere it is forecast, and the fraction of a point that the board cannot show is carried.
        let point_for_white = pawn_lead(board) * POINT_PAWNS * board.turn().sign();
        for merged in forecast(&fight).iter().filter(|merged| merged.chance > LEAST_FORECAST_CHANCE)
        {
            let carried = node.carried + CarriedLead::new(point_for_white * merged.surplus);
            let node = Node { position: fight.after(merged.end), carried };
            branches.push(Branch { chance: merged.chance, node });
        }
    }
}

/// Keeps the likeliest few wins and losses, and gives the chance of each other end to the most
/// similar one that is kept.
fn likeliest_ends(mut ends: Vec<(FightEnd, f32)>) -> Vec<(FightEnd, f32)> {
    ends.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut kept: Vec<(FightEnd, f32)> = Vec::new();
    for (end, chance) in ends.into_iter().filter(|&(_, chance)| chance > NEGLIGIBLE_CHANCE) {
        let with_same_result = kept.iter().filter(|(other, _)| other.won == end.won).count();
        let is_merged = with_same_result >= MOST_ENDS_PER_RESULT || chance < LEAST_SEARCHED_CHANCE;
        let distance = |other: &FightEnd| {
            other.left[0].abs_diff(end.left[0]) + other.left[1].abs_diff(end.left[1])
        };
        let nearest = kept
            .iter_mut()
            .filter(|(other, _)| other.won == end.won)
            .min_by_key(|(other, _)| distance(other));
        match nearest {
            Some((_, total)) if is_merged => *total += chance,
            _ => kept.push((end, chance)),
        }
    }
    kept
}

impl Model for Battle<'_> {
    type Node = Node;

    const PROVES_VALUES: bool = true;

    fn board(node: &Node) -> &Board {
        &node.position.board
    }

    fn key(&self, node: &Node) -> u64 {
        node.position.board.key() ^ node.position.points.key() ^ node.carried.key()
    }

    fn turns_left(&self, node: &Node) -> u32 {
        self.rules.turns_left(node.position.board.clock())
    }

    #[inline(always)]
    fn outcome(&self, node: &Node) -> Option<Outcome> {
        node.position.outcome(self.rules)
    }

    #[inline(always)]
    fn probe(&self, node: &Node) -> Option<Value> {
        let tablebase = self.tablebase.filter(|tablebase| tablebase.may_hold(&node.position))?;
        tablebase.probe(&node.position, self.rules).map(|probe| Value(probe.value))
    }

    fn solved_draws(&self, node: &Node) -> Option<f32> {
        self.probe(node)?;
        PerfectPlay { tablebase: self.tablebase?, rules: self.rules }.draws_in(node.position, 1.0)
    }

    #[inline(always)]
    fn evaluate(&mut self, node: &Node) -> Value {
        let (sign, turns_left) = (node.position.board.turn().sign(), self.turns_left(node));
        let lead = match &mut self.net {
            Some(net) => net.lead(&node.position, turns_left),
            None => eval::total(eval::battle::terms(&node.position, self.rules)) * sign,
        };
        let estimate = (lead + node.carried.lead() * sign).to_value();
        if self.bounds_hunts {
            eval::hunt::bounded(estimate, &node.position, self.rules)
        } else {
            estimate
        }
    }

    fn moves(&self, node: &Node, moves: &mut MoveList) {
        rules::unchecked_moves(&node.position.board, moves);
    }

    #[inline(always)]
    fn advance(&mut self, node: &Node, mv: Move, at_root: bool, branches: &mut Branches<Node>) {
        if let Some(victim) = node.position.board.victim(mv) {
            return self.attack(node, mv, victim, at_root, branches);
        }
        branches.push(Branch { chance: 1.0, node: *node });
        branches[0].node.position.play(mv);
    }

    #[inline(always)]
    fn is_forecast(&self, node: &Node, mv: Move) -> bool {
        !self.solves_all_wagers && self.starts_wager(node, mv)
    }

    fn is_sealed(&self, node: &Node, mv: Move) -> bool {
        self.solves_all_wagers && self.starts_wager(node, mv)
    }

    fn solve_sealed(&self, node: &Node, mv: Move, values: &[Value]) -> Value {
        let victim = node.position.board.victim(mv).unwrap_or(mv.to());
        let fight = PendingFight::new(self.rules, &node.position, mv, victim);
        Value(fight.solve(values.iter().copied()).solution(fight.points).value as f32)
    }

    fn node(&self, state: &State) -> Option<Node> {
        match state {
            State::Battle(battle::State { position, fight: None, .. }) => Some((*position).into()),
            _ => None,
        }
    }
}
