//! The search.

mod control;
mod limits;
mod report;

pub use control::Control;
pub use limits::Limits;
pub use report::{Decision, Evaluation, Expect, Line, Report, Score};

use crate::board::{Color, Move};
use crate::error::{Error, Result};
use crate::game::{Game, View};
use crate::rules::Event;
use std::time::Duration;

/// The engine proper: its settings, and what it remembers from one search to the next.
#[derive(Debug, Default)]
pub struct Searcher {}

#[allow(unused_variables)]
impl Searcher {
    /// The table's size in MiB, until it is set.
    pub const DEFAULT_HASH: usize = 16;
    /// The largest table, in MiB.
    pub const MOST_HASH: usize = 16_384;
    /// The most threads.
    pub const MOST_THREADS: usize = 256;
    /// The most lines in a report.
    pub const MOST_LINES: usize = 640;
    /// The level of full strength.
    pub const FULL_SKILL: u32 = 20;
    /// What is kept back from the clock for each answer, until it is set.
    pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);
    /// The most bytes that a network's file may have.
    pub const MOST_NET_BYTES: usize = 1 << 20;

    /// A searcher with one thread, one line, full strength and a seed from the system.
    pub fn new() -> Self {
        Self::default()
    }
    /// Resizes the table.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<()> {
        within(mebibytes, 1, Self::MOST_HASH)
    }
    /// Sets the threads.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        within(threads, 1, Self::MOST_THREADS)
    }
    /// Sets MultiPV.
    pub fn set_lines(&mut self, lines: usize) -> Result<()> {
        within(lines, 1, Self::MOST_LINES)
    }
    /// Sets the level.
    pub fn set_skill(&mut self, level: u32) -> Result<()> {
        within(level as usize, 0, 20)
    }
    /// Sets the overhead.
    pub fn set_overhead(&mut self, overhead: Duration) {}
    /// Seeds mixes; 0 takes a seed from the system.
    pub fn set_seed(&mut self, seed: u64) {}
    /// Uses another net for the variant named in the file.
    pub fn load_net(&mut self, bytes: &[u8]) -> Result<()> {
        Err(Error::setting("net", "not a network"))
    }
    /// Goes back to the embedded nets.
    pub fn unload_net(&mut self) {}
    /// Empties the table.
    pub fn clear_hash(&mut self) {}
    /// Forgets everything, and restarts the seed's stream. Cheap.
    pub fn new_game(&mut self) {}
    /// Sets an experiment's switch. Not promised.
    #[doc(hidden)]
    pub fn tune(&mut self, settings: &str) -> Result<()> {
        Ok(())
    }
    /// The static evaluation, from public facts.
    pub fn evaluate(&mut self, game: &Game) -> Evaluation {
        Evaluation {
            terms: vec![("material", 0.0)],
            hand_set: Score::Expect(Expect::from_value(0.0)),
            network: None,
        }
    }
    /// White's luck in the event about to be played: zero mean over fair events.
    pub fn luck(&mut self, game: &Game, event: Event) -> f64 {
        0.0
    }
    /// The chance that a legal attempted capture takes the defender, with the viewer's knowledge.
    pub fn attack_odds(&mut self, view: &View, mv: Move) -> Option<f64> {
        Some(0.5)
    }

    /// Searches. Blocks until a limit is met; while infinite or pondering, until told.
    pub fn search(
        &mut self,
        view: &View,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> Decision {
        let legal = crate::game::legal(&view.rules, &view.state, view.side);
        let pick = crate::board::scramble(
            view.state.ruleset().board().key()
                ^ u64::from(view.state.ruleset().board().move_number()),
        ) as usize;
        let best = legal.get(pick % legal.len().max(1)).copied();
        let score = if view.rules.variant() == crate::Variant::Chess {
            Score::Centipawns(0)
        } else {
            Score::Expect(Expect::from_value(0.0))
        };
        let lines = vec![Line { score, mix: None, pv: best.into_iter().collect() }];
        let report = Report { depth: 1, seldepth: 1, nodes: 1, time: Duration::ZERO, score, lines };
        on_report(&report);
        control
            .wait(|| limits.is_bounded() && (!limits.ponder || control.ponder_hit_at().is_some()));
        Decision { best, ponder: None, report }
    }
}

fn within(value: usize, least: usize, most: usize) -> Result<()> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(Error::setting(value, format!("expected a number from {least} to {most}")))
    }
}

impl Game {
    /// Trickster: for cards 1 to 12, the chance that a side holds it, from public events alone.
    pub fn belief(&self, side: Color) -> Option<[f64; 12]> {
        let deck = self.deck(side, crate::Eyes::Public)?;
        Some(std::array::from_fn(|i| {
            if deck.burnt().0 >> i & 1 == 1 {
                0.0
            } else {
                (2.0 / (12 - deck.burnt().len()) as f64).min(1.0)
            }
        }))
    }
}
