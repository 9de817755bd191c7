//! What the engine makes of a place. The page deepens that by asking again, for longer.

use super::{Line, Study};
use crate::record::Word;
use crate::table::page::Failure;
use crate::words::{analysis::to_json, on_result};
use astragal_engine::internals::study::Analyst;
use astragal_engine::{Color, Control, Limits};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::time::Duration;

/// The best choices that are shown, where there is no mix.
const LINES: usize = 3;

const LONGEST_SEARCH: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
struct Request {
    line: Line,
    side: Word<Color>,
    ms: u64,
}

#[derive(Serialize)]
pub struct Reply {
    /// As `astragal analyze --json` prints it.
    analysis: Box<RawValue>,
    /// A heading for each of its `outcomes`.
    captions: Vec<&'static str>,
}

impl Study {
    /// `control` ends it early, once the page no longer waits for it.
    pub fn analyse(&self, request: &[u8], control: &Control) -> Result<Reply, Failure> {
        let Request { line, side, ms } = serde_json::from_slice(request)?;
        let game = line.record()?.game;
        let searcher = self.searcher(game.rules())?;
        let limits = Limits::movetime(Duration::from_millis(ms).min(LONGEST_SEARCH));
        let analysis = Analyst { searcher, limits }.analyse_until(&game, side.0, LINES, control);
        Ok(Reply {
            analysis: RawValue::from_string(to_json(&analysis, None, None))?,
            captions: analysis
                .prospects
                .iter()
                .map(|prospect| on_result(prospect.result))
                .collect(),
        })
    }
}
