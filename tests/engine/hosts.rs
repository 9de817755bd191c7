//! The sharing out of the clock, and the other things that a host supplies. No real time is measured.

use crate::support::game;
use astragal_engine::*;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Where a search ends if its time never does.
const NODES: u64 = 30_000;
const TICK: Duration = Duration::from_nanos(1);

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A clock that stands still for some readings, and then jumps ahead once.
struct Jump {
    readings_left: AtomicU64,
    by: Duration,
}

impl Host for Jump {
    fn now(&self) -> Duration {
        let jumped = self.readings_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        // A host's clock need not start at zero.
        ms(777) + if jumped.is_err() { self.by } else { Duration::ZERO }
    }
}

fn searcher_on(host: Arc<dyn Host>) -> Searcher {
    let mut searcher = Searcher::with_host(host);
    searcher.set_hash(1).unwrap();
    searcher
}

/// One side's search under some limits, with the usual overhead of 10 ms.
struct Case(Game, Color, Limits);

impl Case {
    fn new(variant: Variant, position: &str, limits: Limits) -> Self {
        Self(game(variant, position), Color::White, limits)
    }

    /// The nodes that it searches if so much time passes, at two moments in the midst of it.
    fn nodes_after(&self, by: Duration) -> [u64; 2] {
        let Self(game, side, limits) = self;
        [30, 45].map(|readings| {
            let mut searcher = searcher_on(Arc::new(Jump { readings_left: readings.into(), by }));
            searcher.set_seed(1);
            let limits = limits.clone().with_nodes(NODES);
            searcher.search(&game.view(*side), &limits, &Control::new(), |_| {}).report.nodes
        })
    }

    /// Checks that the search is cut off at exactly this time.
    #[track_caller]
    fn is_cut_off_at(&self, hard: Duration) -> &Self {
        let at_once = self.nodes_after(Duration::from_secs(1 << 40));
        assert_eq!(self.nodes_after(hard), at_once, "it goes on at {hard:?}");
        assert_ne!(self.nodes_after(hard - TICK), at_once, "it is cut off before {hard:?}");
        self
    }

    /// Checks that no iteration is started from exactly this time on.
    #[track_caller]
    fn deepens_until(&self, soft: Duration) {
        let unhurried = self.nodes_after(Duration::ZERO);
        assert_eq!(self.nodes_after(soft - TICK), unhurried, "it ends before {soft:?}");
        assert_ne!(self.nodes_after(soft), unhurried, "it deepens at {soft:?}");
    }
}

/// White has so many milliseconds beyond the overhead.
fn clock(usable: u64, increment: u64) -> Limits {
    Limits::new().with_clock(Color::White, ms(usable + 10), ms(increment))
}

const CHANCE_MOVE: &str = "startpos moves dice:5/2 e2e4 e7e5 dice:6";

#[test]
fn a_move_may_take_twice_its_share_and_deepens_for_two_thirds_of_it() {
    // 75 s over 25 moves, or 135 s over Battle's 45, is 3 s.
    for (variant, position, usable) in [
        (Variant::Chess, "startpos", 75_000),
        (Variant::Chance, CHANCE_MOVE, 75_000),
        (Variant::Battle, "startpos", 135_000),
    ] {
        Case::new(variant, position, clock(usable, 0))
            .is_cut_off_at(ms(6000))
            .deepens_until(ms(2000));
    }
}

#[test]
fn half_the_increment_is_spent_in_advance_but_never_more_than_half_the_clock() {
    let chess = |limits| Case::new(Variant::Chess, "startpos", limits);
    // 3 s and half of 3 s.
    chess(clock(75_000, 3000)).is_cut_off_at(ms(9000)).deepens_until(ms(3000));
    // 12 ms and a quarter of 300 ms is 87 ms, and twice that is more than half of the clock.
    chess(clock(300, 60_000)).is_cut_off_at(ms(150)).deepens_until(ms(58));
}

#[test]
fn the_moves_until_a_refill_share_the_clock_with_a_reserve() {
    let case =
        |variant, moves| Case::new(variant, "startpos", clock(78_000, 0).with_moves_to_go(moves));
    // 78 s over 12 + 1 moves in chess, and over 11 + 2 in a variant.
    case(Variant::Chess, 12).is_cut_off_at(ms(12_000)).deepens_until(ms(4000));
    case(Variant::Battle, 11).is_cut_off_at(ms(12_000));
    // The last move before the refill still leaves half, and a far refill counts as 25 moves away.
    case(Variant::Chess, 1).is_cut_off_at(ms(39_000)).deepens_until(ms(26_000));
    case(Variant::Chess, 500).is_cut_off_at(ms(6000));
}

#[test]
fn a_stake_and_a_placement_take_smaller_shares_and_none_of_the_increment() {
    // 90 s over twice 45 moves, and over 300.
    let fight = "startpos moves e2e4 e7e5 d1h5 d8h4 h5h4";
    Case::new(Variant::Battle, fight, clock(90_000, 5000)).is_cut_off_at(ms(2000));
    let deployment = "startpos moves warband:-/- army:KQRRBBNNPPPPPPPP/KQRRBBNNPPPPPPPP";
    Case::new(Variant::Trickster, deployment, clock(90_000, 5000)).is_cut_off_at(ms(600));
}

#[test]
fn a_side_uses_its_own_clock_or_else_the_others() {
    let black = |limits| Case(game(Variant::Chess, "startpos moves e2e4"), Color::Black, limits);
    black(clock(75_000, 0).with_clock(Color::Black, ms(25_010), ms(0))).is_cut_off_at(ms(2000));
    black(clock(75_000, 0)).is_cut_off_at(ms(6000));
}

#[test]
fn movetime_is_used_in_full_unless_the_clock_allows_less() {
    let chess = |limits| Case::new(Variant::Chess, "startpos", limits);
    chess(Limits::movetime(ms(500))).is_cut_off_at(ms(500)).deepens_until(ms(500));
    chess(clock(75_000, 0).with_movetime(ms(500))).is_cut_off_at(ms(500));
    chess(clock(75_000, 0).with_movetime(ms(50_000))).is_cut_off_at(ms(6000));
}

#[test]
fn a_forced_move_or_an_empty_clock_is_answered_at_the_first_depth() {
    for (position, limits) in [
        ("fen 7k/8/8/8/8/8/1r6/K6r w - - 0 1", clock(75_000, 0)),
        ("startpos", Limits::new().with_clock(Color::White, ms(5), ms(1000))),
    ] {
        let frozen = Jump { readings_left: 0.into(), by: Duration::ZERO };
        let view = game(Variant::Chess, position).view(Color::White);
        let limits = limits.with_nodes(NODES);
        let decision =
            searcher_on(Arc::new(frozen)).search(&view, &limits, &Control::new(), |_| {});
        assert!(decision.best.is_some() && decision.report.depth == 1, "{decision:?}");
    }
}

/// A host whose clock gains a millisecond with each reading, and that cannot wait. It starts all the
/// helpers asked for.
#[derive(Default)]
struct Metronome {
    readings: AtomicU64,
    waits: AtomicUsize,
    helpers: Mutex<Vec<usize>>,
}

impl Host for Metronome {
    fn now(&self) -> Duration {
        ms(self.readings.fetch_add(1, Relaxed))
    }

    fn entropy(&self) -> u64 {
        5
    }

    fn run_with_helpers(
        &self,
        helpers: usize,
        helper: &(dyn Fn(usize) + Sync),
        main: &mut dyn FnMut(),
    ) {
        self.helpers.lock().unwrap().push(helpers);
        std::thread::scope(|scope| {
            (1..=helpers).for_each(|number| drop(scope.spawn(move || helper(number))));
            main();
        });
    }

    fn wait(&self, _: &Control, _: &dyn Fn() -> bool) {
        self.waits.fetch_add(1, Relaxed);
    }
}

#[test]
fn a_pondering_search_starts_its_clock_at_the_hit() {
    let (view, control) = (game(Variant::Chess, "startpos").view(Color::White), Control::new());
    let host = Arc::new(Metronome::default());
    let limits = Limits::movetime(ms(100)).with_ponder(true);
    let mut hit = None;
    let decision = searcher_on(host.clone()).search(&view, &limits, &control, |report| {
        // Each depth before the hit takes longer than the whole move may.
        if report.depth < 4 {
            host.readings.fetch_add(1000, Relaxed);
        } else if hit.is_none() {
            hit = Some(report.time);
            control.ponder_hit();
        }
    });
    let since_hit = decision.report.time - hit.unwrap();
    assert!((ms(100)..ms(110)).contains(&since_hit), "{since_hit:?}");
    assert_eq!(host.waits.load(Relaxed), 0);
}

#[test]
fn an_infinite_search_with_nothing_left_to_do_waits_through_the_host() {
    let host = Arc::new(Metronome::default());
    let view = game(Variant::Chess, "startpos").view(Color::White);
    let limits = Limits::depth(2).with_infinite(true);
    let decision = searcher_on(host.clone()).search(&view, &limits, &Control::new(), |_| {});
    assert!(decision.best.is_some());
    assert_eq!(host.waits.load(Relaxed), 1);
}

#[test]
fn an_unseeded_searcher_draws_from_the_hosts_entropy() {
    let view = game(Variant::Trickster, "startpos").view(Color::White);
    let warbands = |mut searcher: Searcher| {
        [(); 4].map(|()| searcher.search(&view, &Limits::depth(1), &Control::new(), |_| {}).best)
    };
    let mut seeded = searcher_on(Arc::new(SystemHost));
    seeded.set_seed(5);
    assert_eq!(warbands(searcher_on(Arc::new(Metronome::default()))), warbands(seeded));
}

#[test]
fn helper_threads_come_from_the_host_and_end_with_the_search() {
    let host = Arc::new(Metronome::default());
    let (game, mut searcher) = (game(Variant::Battle, "startpos"), searcher_on(host.clone()));
    searcher.set_threads(8).unwrap();
    let limits = Limits::movetime(ms(300));
    let best = searcher.search(&game.view(Color::White), &limits, &Control::new(), |_| {}).best;
    assert!(game.allows(Color::White, best.unwrap()));
    assert_eq!(*host.helpers.lock().unwrap(), [7]);
}

#[test]
fn a_limit_on_nodes_holds_however_many_threads_there_are() {
    let view = game(Variant::Battle, "startpos").view(Color::White);
    for nodes in [2_000, 100_000] {
        let mut searcher = searcher_on(Arc::new(Metronome::default()));
        searcher.set_threads(64).unwrap();
        let report = searcher.search(&view, &Limits::nodes(nodes), &Control::new(), |_| {}).report;
        assert!((nodes..nodes + nodes / 10).contains(&report.nodes), "{}", report.nodes);
    }
}

#[test]
fn the_system_runs_no_more_threads_than_there_are_cores() {
    let threads = AtomicUsize::new(0);
    let count = |_| _ = threads.fetch_add(1, Relaxed);
    SystemHost.run_with_helpers(63, &count, &mut || count(0));
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(threads.into_inner(), cores.min(64));
}

#[test]
fn the_builder_sets_each_limit_and_no_other() {
    let event: Event = "e2e4".parse().unwrap();
    let built = Limits::new().with_depth(1).with_nodes(2).with_movetime(ms(3)).with_mate(4);
    let built = built.with_clock(Color::Black, ms(5), ms(6)).with_moves_to_go(7);
    let mut expected = Limits::default();
    (expected.depth, expected.nodes, expected.movetime) = (Some(1), Some(2), Some(ms(3)));
    (expected.mate, expected.moves_to_go) = (Some(4), Some(7));
    (expected.time[Color::Black], expected.increment[Color::Black]) = (Some(ms(5)), ms(6));
    (expected.ponder, expected.search_moves) = (true, vec![event]);
    assert_eq!(built.with_ponder(true).with_search_moves([event]), expected);
}

#[test]
fn a_host_with_no_second_thread_can_stop_a_search_when_it_is_polled() {
    struct StopsAtOnce;

    impl Host for StopsAtOnce {
        fn poll(&self, control: &Control) {
            control.stop();
        }
    }

    for &variant in &[Variant::Chess, Variant::Battle] {
        let view = Game::new(&Rules::new(variant)).view(Color::White);
        let mut searcher = searcher_on(Arc::new(StopsAtOnce));
        let decision = searcher.search(&view, &Limits::nodes(NODES), &Control::new(), |_| {});
        assert!(decision.best.is_some() && decision.report.nodes < NODES / 2);
    }
}
