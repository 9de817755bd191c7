//! The review of a whole game, which goes on for as long as the page keeps asking.

use super::{Line, Study};
use crate::record::Record;
use crate::table::page::Failure;
use crate::words::review::{Digest, Review};
use astragal_engine::internals::study::{self, Analyst, Step};
use astragal_engine::{Game, Limits};
use serde::Serialize;

/// The nodes for each decision. A tablet then gets through a game in well under a minute.
const NODES: u64 = 30_000;

/// Makes a game's review the same each time.
const SEED: u64 = 1;

/// A review as far as it has got.
pub struct Reviewing {
    record: Record,
    analyst: Analyst,
    /// The game before the first event that has no step yet.
    game: Game,
    steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Reply {
    done: usize,
    total: usize,
    review: Option<Digest>,
}

impl Study {
    pub fn review(&self, request: &[u8]) -> Result<Reply, Failure> {
        let start = || {
            let record = serde_json::from_slice::<Line>(request)?.record()?;
            let mut searcher = self.searcher(record.game.rules())?;
            searcher.set_seed(SEED);
            let limits = Limits::nodes(self.most_nodes.map_or(NODES, |most| most.min(NODES)));
            let (analyst, game) = (Analyst { searcher, limits }, record.game.truncated(0));
            Ok(Reviewing { record, analyst, game, steps: Vec::new() })
        };
        self.review.resume(request, start, |reviewing| {
            self.for_a_slice(|| reviewing.take_step());
            let Reviewing { record, steps, .. } = reviewing;
            let (done, total) = (steps.len(), record.game.events().len());
            let found = || study::Review { steps: steps.clone() };
            let review =
                (done == total).then(|| Review::in_words(1, record.clone(), found()).digest());
            Reply { done, total, review }
        })
    }
}

impl Reviewing {
    /// Reviews the next event, if there is one.
    fn take_step(&mut self) -> bool {
        let Some(&event) = self.record.game.events().get(self.steps.len()) else { return false };
        self.steps.push(self.analyst.review_event(&self.game, event));
        self.game.play(event).expect("it was legal the first time");
        true
    }
}
