//! What one search may spend in depth, nodes and time, and whether it has.

use super::limits::Limits;
use super::time::TimeShare;
use crate::host::{Control, Host};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The deepest iteration.
pub const MOST_DEPTH: u32 = 64;
/// About how fast one thread searches. It only decides which endings are worth solving.
const NODES_PER_SECOND: f64 = 1.5e6;
/// About how many nodes a small ending takes to depth 0, and the factor for each further ply.
const NODES_AT_DEPTH_ZERO: u64 = 250;
const BRANCHING_FACTOR: u64 = 3;
/// A thread tells of its nodes in batches, and so overruns a limit by a hundred or two. With this many
/// nodes to itself, that is a few parts in a hundred.
const LEAST_NODES_PER_THREAD: u64 = 8192;

/// A search's limits and what it has used of them, shared by its threads.
pub struct Budget<'a> {
    pub host: &'a dyn Host,
    control: &'a Control,
    /// The host's time when the search started.
    start: Duration,
    /// The host's time when the limits started to run: the start, or else the ponder hit.
    clock_start: OnceLock<Duration>,
    pub depth: u32,
    pub plies_to_mate: Option<u32>,
    most_nodes: u64,
    /// The depth that was asked for, where nothing else limits the search.
    depth_alone: Option<u32>,
    /// No iteration is started after this long. It is set only when playing on a clock.
    soft: Option<Duration>,
    /// The search is cut off after this long.
    hard: Option<Duration>,
    nodes: AtomicU64,
    /// Whether the main thread has its answer.
    finished: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(
        limits: &Limits,
        share: Option<TimeShare>,
        control: &'a Control,
        host: &'a dyn Host,
    ) -> Self {
        let plies_to_mate = limits.mate.map(|moves| moves.saturating_mul(2));
        let movetime = limits.movetime.filter(|_| !limits.infinite);
        let start = host.now();
        Self {
            host,
            control,
            start,
            clock_start: if limits.ponder { OnceLock::new() } else { start.into() },
            depth: limits.depth.into_iter().chain(plies_to_mate).fold(MOST_DEPTH, u32::min).max(1),
            plies_to_mate,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            depth_alone: limits
                .depth
                .filter(|_| limits.nodes.is_none() && movetime.is_none() && share.is_none()),
            soft: share.map(|share| share.soft),
            hard: movetime.into_iter().chain(share.map(|share| share.hard)).min(),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.host.now().saturating_sub(self.start)
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// How many threads the limit on nodes is enough for.
    pub fn most_threads(&self) -> usize {
        (self.most_nodes / LEAST_NODES_PER_THREAD).try_into().unwrap_or(usize::MAX).max(1)
    }

    /// Whether `limit` has passed. A pondering search starts its clock when it first sees the hit.
    fn is_past(&self, limit: Option<Duration>) -> bool {
        let Some(limit) = limit else { return false };
        if self.clock_start.get().is_none() && !self.control.has_ponder_hit() {
            return false;
        }
        let now = self.host.now();
        now.saturating_sub(*self.clock_start.get_or_init(|| now)) >= limit
    }

    /// Counts more nodes, and says whether the search must end.
    pub fn spend(&self, nodes: u64) -> bool {
        self.host.poll(self.control);
        self.nodes.fetch_add(nodes, Relaxed) + nodes >= self.most_nodes
            || self.finished.load(Relaxed)
            || self.control.is_stopped()
            || self.is_past(self.hard)
    }

    /// Whether work that takes so long would end before the search is cut off.
    pub fn has_time_for(&self, work: Duration) -> bool {
        !self.is_past(self.hard.map(|hard| hard.saturating_sub(work)))
    }

    /// The time that the search is meant to take.
    fn planned_time(&self) -> Option<Duration> {
        self.soft.into_iter().chain(self.hard).min()
    }

    /// About how many nodes the search will get. It depends on the limits alone.
    pub fn expected_nodes(&self) -> u64 {
        let by_time =
            self.planned_time().map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
        let by_depth =
            |depth| NODES_AT_DEPTH_ZERO.saturating_mul(BRANCHING_FACTOR.saturating_pow(depth));
        by_time.into_iter().chain(self.depth_alone.map(by_depth)).fold(self.most_nodes, u64::min)
    }

    /// Whether the search has used a share of its time or its nodes. With only a depth to go by, the
    /// nodes are those expected.
    pub fn has_used(&self, share: f64) -> bool {
        let nodes =
            if self.depth_alone.is_some() { self.expected_nodes() } else { self.most_nodes };
        self.nodes() as f64 >= nodes as f64 * share
            || self.is_past(self.planned_time().map(|time| time.mul_f64(share)))
    }

    /// Whether another iteration is worth starting. A forced choice gets no time from a clock.
    pub fn allows_deeper(&self, forced: bool) -> bool {
        !self.is_past(self.soft.map(|soft| if forced { Duration::ZERO } else { soft }))
    }

    /// A guard that stops the helper threads when it is dropped, even by a panic in a callback.
    pub fn finish_on_drop(&self) -> FinishGuard<'_> {
        FinishGuard(&self.finished)
    }
}

pub struct FinishGuard<'a>(&'a AtomicBool);

impl Drop for FinishGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
