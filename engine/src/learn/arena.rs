//! Games between searchers in this process, which self-play and the gating match are both made of.

use crate::board::{ByColor, Color};
use crate::error::Result;
use crate::eval::Value;
use crate::game::{Dice, Game};
use crate::host::{Control, Host};
use crate::playout::{self, Observation, Player};
use crate::rules::{Actor, Event, Phase, Rules};
use crate::search::params::SearchParams;
use crate::search::{Limits, Searcher};
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// The searches are tiny, and a small table stays in the processor's cache.
const HASH_MEBIBYTES: usize = 1;
/// A placement has so many times the choices of a move, and gets so many times the nodes.
const DEPLOYMENT_NODE_FACTOR: u64 = 2;

/// The conditions that games are played under.
#[derive(Clone, Debug)]
pub struct Arena {
    /// The game, and its house rules.
    pub rules: Rules,
    /// The nodes for each decision.
    pub nodes: u64,
    /// How many games are played at once.
    pub threads: usize,
    /// Where those threads come from.
    pub host: Arc<dyn Host>,
}

impl Arena {
    /// `net` is a network's file, or none for the hand-set model.
    pub(super) fn player(&self, net: Option<&[u8]>) -> Result<SearchPlayer> {
        let mut player = self.seat(self.nodes, |params| {
            (params.use_net, params.solves_endings) = (net.is_some(), false);
        })?;
        net.map_or(Ok(()), |net| player.searcher.load_net(net))?;
        Ok(player)
    }

    /// A player with the embedded network, which is older than any that is being trained.
    pub(super) fn older_player(&self) -> Result<SearchPlayer> {
        self.seat(self.nodes, |params| params.solves_endings = false)
    }

    /// A player that solves each ending that it is asked about, however long that takes.
    pub(super) fn perfect_player(&self) -> Result<SearchPlayer> {
        self.seat(u32::MAX.into(), |params| params.solves_endings = true)
    }

    fn seat(&self, nodes: u64, edit: impl Fn(&mut SearchParams)) -> Result<SearchPlayer> {
        let mut searcher = Searcher::with_host(Arc::clone(&self.host));
        searcher.set_hash(HASH_MEBIBYTES)?;
        searcher.set_params(edit);
        Ok(SearchPlayer {
            searcher,
            nodes,
            whites_values: ByColor::default(),
            sees_dead_draw: false,
        })
    }

    /// Plays games numbered from 0, and returns their results in order. Each thread has `seat` make
    /// its own players, and then takes one game after another.
    pub(super) fn each_game<Players, T: Send + Sync>(
        &self,
        games: usize,
        seat: impl Fn() -> Result<Players> + Sync,
        play: impl Fn(&mut Players, u64) -> T + Sync,
    ) -> Result<Vec<T>> {
        let results: Vec<OnceLock<T>> = (0..games).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let take_games = |players: &mut Players| loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = results.get(number) else { break };
            result.get_or_init(|| play(players, number as u64));
        };
        // Any fault in a network shows here first, so a helper has none to report.
        let mut players = seat()?;
        let help = |_| seat().iter_mut().for_each(take_games);
        let helpers = self.threads.saturating_sub(1);
        self.host.run_with_helpers(helpers, &help, &mut || take_games(&mut players));
        Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

/// The next event of a game between searchers; none once it is over.
pub fn next_event(
    game: &Game,
    players: &mut impl Player<Error = Infallible>,
    dice: &mut Dice,
) -> Option<Event> {
    playout::next_event(game, players, dice).expect("a search keeps to the rules")
}

/// A searcher in a seat.
pub struct SearchPlayer {
    pub searcher: Searcher,
    nodes: u64,
    /// White's value by each side's latest search, until it is taken.
    pub whites_values: ByColor<Option<Value>>,
    /// Whether the latest search of the side whose turn it is proved a dead draw.
    pub sees_dead_draw: bool,
}

impl SearchPlayer {
    /// Forgets the last game. Any seed will do, but 0 would ask for a random one.
    pub fn begin(&mut self, seed: u64) {
        self.searcher.set_seed(seed | 1);
        self.searcher.new_game();
    }

    /// White's value of a game in which nobody is to act yet, and the chance of a draw.
    pub fn foresee(&mut self, game: &Game) -> (Value, f64) {
        let (view, limits) =
            (game.view(Color::White), Limits::nodes(self.nodes * DEPLOYMENT_NODE_FACTOR));
        let score = self.searcher.search(&view, &limits, &Control::new(), |_| {}).report.score;
        (
            Value::from_expected(score.expected().get()),
            self.searcher.static_wdl(&view).draw.clamp(0.0, 1.0),
        )
    }
}

impl Player for SearchPlayer {
    type Error = Infallible;

    fn choose(&mut self, seen: &Observation<'_>) -> Result<Event, Infallible> {
        let (side, status) = (seen.side(), seen.status());
        let factor = if status.phase == Phase::Deploy { DEPLOYMENT_NODE_FACTOR } else { 1 };
        let limits = Limits::nodes(self.nodes * factor);
        let decision = self.searcher.search(&seen.view(), &limits, &Control::new(), |_| {});
        let value = Value::from_expected(decision.report.score.expected().get());
        self.whites_values[side] = Some(value * side.sign());
        if status.actor != Actor::Both || side == seen.turn() {
            self.sees_dead_draw = decision.report.dead_draw;
        }
        Ok(decision.best.expect("the side was to act"))
    }

    /// A position with one choice still has a value to learn from.
    fn forced(&mut self, seen: &Observation<'_>, _: Event) -> Result<Event, Infallible> {
        self.choose(seen)
    }
}
