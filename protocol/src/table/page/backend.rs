//! What the page's service asks of the place where it runs: processes on a computer, or workers in a
//! browser.

use crate::text::{Answer, Info};
use astragal_engine::{Color, Eyes, Game, Host, Limits, Rules};
use std::sync::Arc;

/// Runs the engines, and supplies a clock and entropy.
pub trait Backend: Send + Sync {
    /// The host of whatever the service works out by itself.
    fn host(&self) -> Arc<dyn Host>;

    /// Makes ready to evaluate games under some rules.
    fn prepare(&self, _rules: &Rules) -> Result<(), SearchFault> {
        Ok(())
    }

    /// Has an engine search, and shows each of its `info` lines to `on_info`. The search may be given
    /// up once `is_wanted` is false.
    fn search(
        &self,
        order: &SearchOrder,
        is_wanted: &dyn Fn() -> bool,
        on_info: &mut dyn FnMut(&Info),
    ) -> Result<Answer, SearchFault>;
}

/// What a search is asked for.
#[derive(Debug)]
pub struct SearchOrder<'a> {
    /// Who is asked.
    pub briefing: Briefing,
    /// The whole game. The engine must be shown no more of it than `eyes` may see.
    pub game: &'a Game,
    /// Whose view the engine gets.
    pub eyes: Eyes,
    /// The side to search for.
    pub side: Color,
    /// When to stop.
    pub limits: Limits,
}

/// All that an engine is told when it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Briefing {
    /// Which game this is. Each gets new engines, which remember nothing of another side's hand.
    pub game: u64,
    /// The side that it plays; none for the adviser.
    pub seat: Option<Color>,
    /// Whose view it gets. The adviser of two people starts afresh for each, and so forgets the other.
    pub eyes: Eyes,
    /// Its place in the list of engines. The last is Astragal.
    pub engine: usize,
    /// The strength to play at; none for the adviser.
    pub level: Option<u32>,
    /// The seed of its draws from mixes, if games are to repeat.
    pub seed: Option<u32>,
    /// Whether it is to give the chances of a win, a draw and a loss.
    pub tells_chances: bool,
}

/// Why a search gave no answer. A text is the rest of a sentence that starts with the engine.
#[derive(Debug)]
pub enum SearchFault {
    /// The engine could not be started, or fell silent.
    Failed(String),
    /// It said something else than a legal choice, and the text may quote it.
    Misspoke(String),
    /// The game has moved on, and the search was given up.
    Abandoned,
    /// The backend cannot wait. It will do the work, and then make the same request again.
    Deferred,
}
