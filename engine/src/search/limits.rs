//! How long a search may run, and over which choices.

use crate::board::ByColor;
use crate::rules::Event;
use std::time::Duration;

/// The bounds of a search. It ends at the first that it meets; with none it runs until stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// So many moves ahead.
    pub depth: Option<u32>,
    /// So many positions visited.
    pub nodes: Option<u64>,
    /// So much time.
    pub movetime: Option<Duration>,
    /// Chess: until a mate in so many moves is found or ruled out.
    pub mate: Option<u32>,
    /// The time left on the clocks. A side without one uses the other's.
    pub time: ByColor<Option<Duration>>,
    /// What each side's clock gains after a move.
    pub increment: ByColor<Duration>,
    /// The moves until the clocks are refilled.
    pub moves_to_go: Option<u32>,
    /// Gives no answer until it is stopped.
    pub infinite: bool,
    /// Gives no answer, and runs no clock, until it is stopped or told of a ponder hit.
    pub ponder: bool,
    /// Considers only these events or choices, if any of them is legal.
    pub search_moves: Vec<Event>,
}

impl Limits {
    /// A search of so many moves ahead.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of so many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search of so much time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// Whether the search ends by itself, once it is no longer pondering.
    pub fn is_bounded(&self) -> bool {
        let counted = self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        !self.infinite && (counted || self.movetime.is_some() || self.time != ByColor::default())
    }
}
