//! All that the engine asks of the system that it runs on: a clock, entropy, threads and waiting.

mod control;
#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "bare.rs")]
mod system;

pub use control::Control;

use std::{fmt, time::Duration};

/// The services that a program supplies to the engine.
///
/// Each method defaults to what [`SystemHost`] does, so a host writes only those that it replaces.
/// A web page, for one, supplies a clock and entropy.
///
/// ```
/// use astragal_engine::{Color, Control, Game, Host, Limits, Rules, Searcher, Variant};
/// use std::sync::atomic::{AtomicU64, Ordering};
/// use std::{sync::Arc, time::Duration};
///
/// /// A clock that gains a millisecond whenever it is read, so that timed searches repeat.
/// struct Metronome(AtomicU64);
///
/// impl Host for Metronome {
///     fn now(&self) -> Duration {
///         Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed))
///     }
/// }
///
/// let view = Game::new(&Rules::new(Variant::Battle)).view(Color::White);
/// let search = || {
///     let mut searcher = Searcher::with_host(Arc::new(Metronome(AtomicU64::new(0))));
///     searcher.search(&view, &Limits::movetime(Duration::from_millis(50)), &Control::new(), |_| {})
/// };
/// assert_eq!(search().report, search().report);
/// ```
pub trait Host: Send + Sync {
    /// The time since some fixed moment. It must never run backwards. A timed search reads it
    /// thousands of times a second, on each of its threads.
    fn now(&self) -> Duration {
        system::now()
    }

    /// A fresh random seed.
    fn entropy(&self) -> u64 {
        system::entropy()
    }

    /// Calls `main` once on this thread, while up to `helpers` other threads each call `helper` with
    /// a number of their own, counted from 1. It returns when all of these calls have.
    ///
    /// A host may start fewer helpers, or none, but it must not wait for one before it calls `main`:
    /// a helper may run until `main` is done. Each needs 4 MiB of stack.
    fn run_with_helpers(
        &self,
        helpers: usize,
        helper: &(dyn Fn(usize) + Sync),
        main: &mut dyn FnMut(),
    ) {
        system::run_with_helpers(helpers, helper, main);
    }

    /// Is called by a running search after each batch of nodes, with that search's `control`. A host
    /// that has no other thread to signal from may do so here. By default it does nothing.
    fn poll(&self, _control: &Control) {}

    /// Holds back the answer of an infinite or pondering search that has nothing left to search,
    /// until `released` is true. Only a signal to `control` changes that.
    ///
    /// A host that cannot block returns at once, and the search then answers early.
    fn wait(&self, control: &Control, released: &dyn Fn() -> bool) {
        system::wait(control, released);
    }
}

impl fmt::Debug for dyn Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Host")
    }
}

/// The default host: the operating system's monotonic clock, its entropy and its threads. It runs
/// no more threads than the process has cores.
///
/// `wasm32-unknown-unknown` has no operating system. There this host starts no thread and never
/// waits, its seeds are the same in every run, and its clock only estimates time from the work done.
/// A program for it must be linked with a larger stack, as by `-C link-arg=-zstack-size=4194304`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemHost;

impl Host for SystemHost {}
