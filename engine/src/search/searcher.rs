//! The search's facade: settings, and what is kept from one search to the next.

use super::budget::Budget;
use super::draws::draw_share;
use super::job::{Answer, Job};
use super::limits::Limits;
use super::model::{Branches, Model};
use super::params::SearchParams;
use super::report::{Decision, Report, Score, Wdl};
use super::root_result::RootResult;
use super::skill::Skill;
use super::time::TimeShare;
use super::transposition::TranspositionTable;
use super::trickster::round::Round;
use super::{battle, chance, chess, trickster};
use crate::board::{ByColor, Color};
use crate::endgame::Solver;
use crate::error::{Error, Result};
use crate::eval::{Value, net::Net, stall::stall};
use crate::game::View;
use crate::host::{Control, Host, SystemHost};
use crate::rules::trickster::Deck;
use crate::rules::{Rules, State, Variant};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

/// The engine proper: its settings, and what it remembers from one search to the next.
#[derive(Debug)]
pub struct Searcher {
    /// The wrapper keeps a searcher usable with `catch_unwind`, whatever its host is.
    host: AssertUnwindSafe<Arc<dyn Host>>,
    /// Allocated when it is first needed.
    table: Option<TranspositionTable>,
    /// The rules that the table's values hold under.
    table_rules: Option<Rules>,
    threads: usize,
    lines: usize,
    reports_wdl: bool,
    skill: Skill,
    overhead: Duration,
    seed: u64,
    rng: Xoshiro256PlusPlus,
    loaded_net: Option<Arc<Net>>,
    /// Parameters that replace the usual ones, by variant and by whether a network is in use.
    tuned_params: Vec<((Variant, bool), SearchParams)>,
    /// Trickster: the public facts of the latest search, with what has been solved for them.
    round: Option<Arc<Round>>,
    /// Battle: the endings solved in this game, and the one under way.
    solver: Solver,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// The table's size in MiB, until it is set.
    pub const DEFAULT_HASH: usize = 16;
    /// The largest table, in MiB.
    pub const MOST_HASH: usize = 16_384;
    /// The most threads.
    pub const MOST_THREADS: usize = 256;
    /// The most lines in a report.
    pub const MOST_LINES: usize = 640;
    /// The level of full strength.
    pub const FULL_SKILL: u32 = Skill::FULL.0;
    /// What is kept back from the clock for each answer, until it is set.
    pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);
    /// The most bytes that a network's file may have.
    pub const MOST_NET_BYTES: usize = crate::eval::net::MOST_BYTES;

    /// A searcher with one thread, one line, full strength and a seed from the system.
    pub fn new() -> Self {
        Self::with_host(Arc::new(SystemHost))
    }

    /// The same, with its clock, seeds and threads from a host of the caller's.
    pub fn with_host(host: Arc<dyn Host>) -> Self {
        Self {
            table: None,
            table_rules: None,
            threads: 1,
            lines: 1,
            reports_wdl: false,
            skill: Skill::FULL,
            overhead: Self::DEFAULT_OVERHEAD,
            seed: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(host.entropy()),
            host: AssertUnwindSafe(host),
            loaded_net: None,
            tuned_params: Vec::new(),
            round: None,
            solver: Solver::default(),
        }
    }

    /// A new searcher with the same host and network.
    pub(crate) fn twin(&self) -> Self {
        Self { loaded_net: self.loaded_net.clone(), ..Self::with_host(self.host()) }
    }

    pub(crate) fn host(&self) -> Arc<dyn Host> {
        Arc::clone(&self.host)
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Gives the table a new size, and empties it.
    ///
    /// # Errors
    /// If the size is not from 1 to [`MOST_HASH`](Self::MOST_HASH), or the memory cannot be had.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<()> {
        let refusal = |_| Error::setting(mebibytes, "so many MiB of memory are not to be had");
        let mut table =
            TranspositionTable::reserve(within(mebibytes, 1, Self::MOST_HASH)?).map_err(refusal)?;
        // The old table goes before the new one is touched, so that both never take memory.
        self.table = None;
        table.fill();
        self.table = Some(table);
        Ok(())
    }

    /// Sets how many threads search. The host may run fewer: the system's runs one for each core at most.
    ///
    /// # Errors
    /// If that is not from 1 to [`MOST_THREADS`](Self::MOST_THREADS).
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        within(threads, 1, Self::MOST_THREADS).map(|threads| self.threads = threads)
    }

    /// Sets how many of the best moves are reported.
    ///
    /// # Errors
    /// If that is not from 1 to [`MOST_LINES`](Self::MOST_LINES).
    pub fn set_lines(&mut self, lines: usize) -> Result<()> {
        within(lines, 1, Self::MOST_LINES).map(|lines| self.lines = lines)
    }

    /// Sets whether reports give the chances of a win, a draw and a loss. It changes no choice.
    pub fn set_wdl(&mut self, reports_wdl: bool) {
        self.reports_wdl = reports_wdl;
    }

    /// Sets the level of play.
    ///
    /// # Errors
    /// If it is above [`FULL_SKILL`](Self::FULL_SKILL).
    pub fn set_skill(&mut self, level: u32) -> Result<()> {
        within(level, 0, Self::FULL_SKILL).map(|level| self.skill = Skill(level))
    }

    /// Sets what is kept back from the clock for each answer to reach the referee.
    pub fn set_overhead(&mut self, overhead: Duration) {
        self.overhead = overhead;
    }

    /// Seeds the draws from mixes, levels and set-ups; 0 takes a seed from the host.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        let seed = if seed == 0 { self.host.entropy() } else { seed };
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Uses a network, under any house rules, for the variant that its file names.
    ///
    /// # Errors
    /// If the bytes are no network, or a damaged one. Nothing changes then.
    pub fn load_net(&mut self, bytes: &[u8]) -> Result<()> {
        self.use_net(Some(Arc::new(Net::from_bytes(bytes)?)));
        Ok(())
    }

    /// Goes back to the embedded networks.
    pub fn unload_net(&mut self) {
        self.use_net(None);
    }

    pub(crate) fn use_net(&mut self, net: Option<Arc<Net>>) {
        self.loaded_net = net;
        self.clear_hash();
    }

    /// Empties the table.
    pub fn clear_hash(&mut self) {
        self.table.iter_mut().for_each(TranspositionTable::clear);
    }

    /// Forgets every earlier search and solved ending, and restarts the seed's stream. It takes no time to speak of,
    /// except that it allocates the table if nothing has, to spare the first search's clock.
    pub fn new_game(&mut self) {
        self.allocate_table();
        self.clear_hash();
        self.solver = Solver::default();
        if self.seed != 0 {
            self.set_seed(self.seed);
        }
    }

    pub(crate) fn allocate_table(&mut self) {
        self.table.get_or_insert_with(|| TranspositionTable::new(Self::DEFAULT_HASH));
    }

    /// From now on, searches with the usual parameters as `edit` changes them.
    pub(crate) fn set_params(&mut self, edit: impl Fn(&mut SearchParams)) {
        let cases = Variant::ALL.iter().flat_map(|&variant| [(variant, false), (variant, true)]);
        let edited = |(variant, has_net)| {
            let mut params = SearchParams::new(variant, has_net);
            edit(&mut params);
            ((variant, has_net), params)
        };
        self.tuned_params = cases.map(edited).collect();
        self.clear_hash();
    }

    fn params(&self, variant: Variant, has_net: bool) -> SearchParams {
        let tuned = self.tuned_params.iter().find(|(case, _)| *case == (variant, has_net));
        tuned.map_or_else(|| SearchParams::new(variant, has_net), |&(_, params)| params)
    }

    /// The network to use under some rules, and the parameters that suit it.
    pub(crate) fn net_and_params(&self, rules: &Rules) -> (Option<Arc<Net>>, SearchParams) {
        let variant = rules.variant();
        let loaded = self.loaded_net.clone().filter(|net| net.variant() == variant);
        let uses_net = self.params(variant, true).use_net;
        let net = if uses_net { loaded.or_else(|| Net::embedded(rules)) } else { None };
        let params = self.params(variant, net.is_some());
        (net, params)
    }

    /// Trickster: the round that a view is in. It is kept for as long as no trick is played.
    pub(crate) fn round(
        &mut self,
        view: &View,
        decks: &ByColor<Deck>,
        params: &SearchParams,
    ) -> Arc<Round> {
        Round::current(&mut self.round, view, decks, params.card_prices, params.infer_hands)
    }

    /// Searches a view until a limit is met or `control` stops it, and tells `on_report` of each
    /// depth. An infinite or pondering search does not return before `control` says so.
    ///
    /// It runs on the calling thread, which needs 2 MiB of stack to spare.
    pub fn search(
        &mut self,
        view: &View,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> Decision {
        // Step 1. Search.
        let skill = self.skill_in(view);
        let (result, report) = self.run(view, limits, skill, control, &mut on_report);

        // Step 2. Choose, if the side has a choice. Only in chess is there a reply to ponder on.
        let variant = view.rules.variant();
        let best = match result.side == view.side {
            true => skill.choose(&result, variant, &mut self.rng),
            false => None,
        };
        let line = report.lines.iter().find(|line| line.pv.first() == best.as_ref());
        let ponder =
            line.and_then(|line| line.pv.get(1).copied()).filter(|_| variant == Variant::Chess);

        // Step 3. Hold the answer back for as long as the limits say.
        self.await_release(limits, control);
        Decision { best, ponder, report }
    }

    /// The level to play at: the one that was set, or more where a won game has stalled.
    fn skill_in(&mut self, view: &View) -> Skill {
        let stall = stall(view.state.ruleset().board(), &view.rules);
        if self.skill == Skill::FULL || stall == 0.0 {
            return self.skill;
        }
        let for_white = self.static_value(view, &view.state, self.net_and_params(&view.rules).0);
        let score = Score::from_value(view.rules.variant(), for_white * view.side.sign());
        self.skill.when_stalled(stall, score.expected())
    }

    /// White's static value of a state, from public facts.
    pub(crate) fn static_value(
        &mut self,
        view: &View,
        state: &State,
        net: Option<Arc<Net>>,
    ) -> Value {
        let rules = &view.rules;
        match state {
            State::Chess(state) => chess::Chess.evaluate(&state.board) * state.board.turn().sign(),
            State::Battle(state) => battle::Battle::new(rules, net, false).state_value(state),
            State::Chance(state) => {
                let (mut model, mut branches) = (chance::Chance::new(rules, net), Branches::new());
                model.settle(*state, 1.0, &mut branches);
                branches
                    .iter()
                    .map(|branch| model.static_value(&branch.node, Color::White) * branch.chance)
                    .sum()
            }
            State::Trickster(state)
                if state.is_deploying() || state.board.occupied().is_empty() =>
            {
                trickster::set_up::estimate(rules, state, net).to_value()
            }
            State::Trickster(state) => {
                let round = self.round(view, &state.decks, &self.net_and_params(rules).1);
                let mut model = trickster::Trickster::new(&round, net);
                model.static_value(&model.root(state.board), Color::White)
            }
        }
    }

    /// The chances of a view's side by the static evaluation.
    pub(crate) fn static_wdl(&mut self, view: &View) -> Wdl {
        let net = self.net_and_params(&view.rules).0;
        let value = self.static_value(view, &view.state, net.clone()) * view.side.sign();
        let expect = Score::from_value(view.rules.variant(), value).expected().get();
        let share = draw_share(net, &view.rules, &view.state);
        Wdl::new(expect, f64::from(share) * Wdl::most_draws(expect))
    }

    /// Waits until an infinite search is stopped, or a pondering one is stopped or hit.
    pub(crate) fn await_release(&self, limits: &Limits, control: &Control) {
        let is_released = || {
            let pondering = limits.ponder && !control.has_ponder_hit();
            control.is_stopped() || limits.is_bounded() && !pondering
        };
        if !is_released() {
            self.host.wait(control, &is_released);
        }
    }

    fn run(
        &mut self,
        view: &View,
        limits: &Limits,
        skill: Skill,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Answer {
        let (rules, status) = (&view.rules, view.state.ruleset().status(&view.rules));

        // Step 1. Start the clock, so that all that follows is paid for from it.
        let share = TimeShare::new(limits, view.side, rules.variant(), status.phase, self.overhead);
        let host = Arc::clone(&self.host);
        let budget = Budget::new(limits, share, control, &*host);

        // Step 2. Choose the evaluation and the parameters. Only a full-width search rules a mate out.
        let (net, params) = self.net_and_params(rules);
        let params = if limits.mate.is_some() { params.full_width() } else { params };

        // Step 3. Prepare the table. What other rules left there is wrong, and what selective
        // searches left could hide a mate.
        if self.table_rules.as_ref() != Some(rules) || limits.mate.is_some() {
            self.clear_hash();
            self.table_rules = Some(rules.clone());
        }
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(Self::DEFAULT_HASH));
        table.start_search();

        let job = Job {
            view,
            params,
            net,
            table,
            budget: &budget,
            threads: self.threads.min(budget.most_threads()),
            multi_pv: self.lines.max(skill.candidates()),
            reported_lines: self.lines,
            reports_wdl: self.reports_wdl,
            search_moves: &limits.search_moves,
            rng: &mut self.rng,
            on_report,
            most_depth: budget.depth.min(skill.depth().unwrap_or(u32::MAX)),
            previewed: None,
        };

        // Step 4. A finished game has its result, but chess is searched on through the draws that
        // its GUIs adjudicate.
        let plays_on =
            rules.variant() == Variant::Chess && !view.state.ruleset().moves().is_empty();
        if let Some(outcome) = status.outcome.filter(|_| !plays_on) {
            let value = Value::from_expected(outcome.score(view.side));
            let is_exact = rules.variant() != Variant::Chess;
            return job
                .announce(RootResult { is_exact, ..RootResult::value_only(view.side, value) });
        }

        // Step 5. Hand the job to the variant.
        match &view.state {
            State::Chess(state) => chess::search(job, state.board),
            State::Battle(state) => battle::search(job, state, &mut self.solver),
            State::Chance(state) => chance::search(job, *state),
            State::Trickster(state) => trickster::search(job, state, &mut self.round),
        }
    }
}

fn within<T: PartialOrd + std::fmt::Display>(value: T, least: T, most: T) -> Result<T> {
    match least <= value && value <= most {
        true => Ok(value),
        false => Err(Error::setting(value, format!("expected a number from {least} to {most}"))),
    }
}
