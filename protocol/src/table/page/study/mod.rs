//! The study: stepping through a game, trying other moves, and what the engine makes of it all.
//!
//! Each request brings the game that it is about, and nothing here can reach the game in play. The
//! page has that only as its viewer may see it, so no reply can hold a hidden card.

mod analysis;
mod line;
mod review;
mod rollout;
mod source;

pub use line::Line;
pub use source::Source;

use super::{Backend, Failure};
use crate::table::names;
use astragal_engine::{Rules, Searcher};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// A review or a rollout works for about this long on each request, and then tells how far it is.
const SLICE: Duration = Duration::from_millis(400);

/// The work that goes on from one request to the next.
pub struct Study {
    backend: Arc<dyn Backend>,
    /// The most nodes that a review spends on a decision, if the user has set a limit.
    most_nodes: Option<u64>,
    review: Resumable<review::Reviewing>,
    rollout: Resumable<astragal_engine::rollout::Rollout>,
}

impl Study {
    pub fn new(backend: Arc<dyn Backend>, most_nodes: Option<u64>) -> Self {
        Self { backend, most_nodes, review: Resumable::default(), rollout: Resumable::default() }
    }

    /// A searcher that can evaluate games under some rules.
    fn searcher(&self, rules: &Rules) -> Result<Searcher, Failure> {
        self.backend.prepare(rules).map_err(|fault| Failure::of_engine(names::ENGINE, fault))?;
        Ok(Searcher::with_host(self.backend.host()))
    }

    /// Does some work again and again for a [`SLICE`], or until it says that none is left.
    fn for_a_slice(&self, mut work: impl FnMut() -> bool) {
        let host = self.backend.host();
        let end = host.now() + SLICE;
        while work() && host.now() < end {}
    }
}

/// The latest piece of work of one kind, with the request that it is for.
struct Resumable<Work>(Mutex<Option<(Vec<u8>, Work)>>);

impl<Work> Default for Resumable<Work> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<Work> Resumable<Work> {
    /// Goes on with the work for a request, which is started if the last was for another.
    fn resume<Reply>(
        &self,
        request: &[u8],
        start: impl FnOnce() -> Result<Work, Failure>,
        go_on: impl FnOnce(&mut Work) -> Reply,
    ) -> Result<Reply, Failure> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let same = kept.take().filter(|(old, _)| old == request);
        let (_, work) =
            kept.insert(same.map_or_else(|| start().map(|it| (request.into(), it)), Ok)?);
        Ok(go_on(work))
    }
}
