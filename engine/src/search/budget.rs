//! Time management: what one search may spend, and whether it has.

use super::{Control, Limits};
use crate::board::Color;
use crate::rules::{Phase, Variant};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The deepest iteration.
pub const MOST_DEPTH: u32 = 64;

/// A search's limits and what it has used of them, shared by its threads.
pub struct Budget<'a> {
    control: &'a Control,
    start: Instant,
    ponder: bool,
    pub depth: u32,
    pub plies_to_mate: Option<u32>,
    most_nodes: u64,
    /// No iteration is started after this long. It is set only when playing on a clock.
    soft: Option<Duration>,
    /// The search is cut off after this long.
    hard: Option<Duration>,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &Limits, control: &'a Control) -> Self {
        let plies_to_mate = limits.mate.map(|moves| moves.saturating_mul(2));
        Self {
            control,
            start: Instant::now(),
            ponder: limits.ponder,
            depth: limits.depth.into_iter().chain(plies_to_mate).fold(MOST_DEPTH, u32::min).max(1),
            plies_to_mate,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            soft: None,
            hard: limits.movetime.filter(|_| !limits.infinite),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    /// Takes a share of the side's clock. The increment is earned only after a move, so it never
    /// raises the share above half of what is there now.
    pub fn on_clock(
        mut self,
        limits: &Limits,
        side: Color,
        variant: Variant,
        phase: Phase,
        overhead: Duration,
    ) -> Self {
        let owner = if limits.time[side].is_some() { side } else { !side };
        let Some(time) = limits.time[owner].filter(|_| !limits.infinite) else { return self };
        let usable = time.saturating_sub(overhead).min(Duration::from_secs(1 << 24));
        let horizon = if variant == Variant::Battle { 45 } else { 25 };
        // Stakes and cards come between the counted moves, and are paid for from the same clock.
        let spare = if variant == Variant::Chess { 1 } else { 2 };
        let moves = limits
            .moves_to_go
            .filter(|&moves| moves > 0)
            .map_or(horizon, |m| m.min(horizon) + spare);
        let share = match phase {
            Phase::Move => usable / moves + (limits.increment[owner] / 2).min(usable / 4),
            Phase::Warband | Phase::Army | Phase::Deploy => usable / 300,
            _ => usable / (moves + horizon),
        };
        let hard = (share * 2).min(usable / 2);
        self.soft = Some(share.min(hard) * 2 / 3);
        self.hard = Some(self.hard.map_or(hard, |movetime| movetime.min(hard)));
        self
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether `limit` has passed on a clock that, when pondering, starts at the hit.
    fn past(&self, limit: Option<Duration>) -> bool {
        let started = if self.ponder { self.control.ponder_hit_at() } else { Some(self.start) };
        limit
            .zip(started)
            .is_some_and(|(limit, started)| started.elapsed().min(self.elapsed()) >= limit)
    }

    /// Counts more nodes, and says whether the search must end.
    pub fn spend(&self, nodes: u64) -> bool {
        self.nodes.fetch_add(nodes, Relaxed) + nodes >= self.most_nodes
            || self.finished.load(Relaxed)
            || self.control.is_stopped()
            || self.past(self.hard)
    }

    /// Whether another iteration is worth starting. A forced choice gets no time from a clock.
    pub fn allows_deeper(&self, forced: bool) -> bool {
        !self.past(self.soft.map(|soft| if forced { Duration::ZERO } else { soft }))
    }

    /// Lets the helper threads run until the lease is dropped, be it by a panic in a callback.
    pub fn lease(&self) -> Lease<'_> {
        Lease(&self.finished)
    }
}

pub struct Lease<'a>(&'a AtomicBool);

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
