//! Stopping a search from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

/// A handle on one search. Clones share it, and it may be signalled before the search starts.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// A handle that has not been signalled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search answer now.
    pub fn stop(&self) {
        self.0.stop.store(true, Ordering::Relaxed);
        self.wake();
    }

    /// Says that the move pondered on was played: the search's clock starts.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
        self.wake();
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.0.stop
    }

    pub(crate) fn ponder_hit_at(&self) -> Option<Instant> {
        self.0.ponder_hit.get().copied()
    }

    fn wake(&self) {
        let _held = self.0.lock.lock();
        self.0.changed.notify_all();
    }

    /// Sleeps until the search is stopped, or a signal makes `done` true.
    pub(crate) fn wait(&self, done: impl Fn() -> bool) {
        let held = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.0.changed.wait_while(held, |()| !self.is_stopped() && !done()));
    }
}
