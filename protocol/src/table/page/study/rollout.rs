//! A rollout of the choices at a place, which goes on for as long as the page keeps asking.

use super::{Line, Study};
use crate::record::Word;
use crate::table::page::Failure;
use crate::text::Refusal;
use crate::words::{self, rollout::Object};
use astragal_engine::rollout::{Estimate, Rollout, Settings};
use astragal_engine::{Color, Control, Event};
use serde::{Deserialize, Serialize};

/// The games for each choice. They leave a margin of a point or two in most positions.
const GAMES: u32 = 400;

#[derive(Deserialize)]
struct Request {
    line: Line,
    side: Word<Color>,
    /// With none, the position is rolled out as it stands.
    choices: Vec<Word<Event>>,
}

#[derive(Serialize)]
pub struct Reply {
    done: u32,
    total: u32,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    estimate: Object,
    standing: String,
}

impl Study {
    pub fn roll_out(&self, request: &[u8]) -> Result<Reply, Failure> {
        let start = || {
            let Request { line, side, choices } = serde_json::from_slice(request)?;
            let game = line.record()?.game;
            let searcher = self.searcher(game.rules())?;
            let choices: Vec<Event> = choices.iter().map(|choice| choice.0).collect();
            let rollout = Rollout::new(&searcher, &game, side.0, &choices, &Settings::new(GAMES));
            Ok(rollout.map_err(Refusal::from)?)
        };
        self.rollout.resume(request, start, |rollout| {
            self.for_a_slice(|| {
                rollout.advance(1, &Control::new());
                !rollout.is_finished()
            });
            let estimates = rollout.estimates();
            let row = |estimate: &Estimate| Row {
                estimate: estimate.into(),
                standing: words::rollout::standing(estimate, estimates.len()).1,
            };
            Reply {
                done: rollout.rounds(),
                total: GAMES,
                rows: estimates.iter().map(row).collect(),
            }
        })
    }
}
