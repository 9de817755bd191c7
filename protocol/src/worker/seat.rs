//! A worker that is an engine at the page's table, and what passes between it and that table.

use super::Lacks;
use crate::record::{Record, Word};
use crate::table::page::SearchOrder;
use crate::text::{Answer, Go, Info, Refusal};
use astragal_engine::{ByColor, Color, Control, Event, Eyes, Game, Host, Searcher};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A search, on its way to a seat. It holds only what that seat may see.
#[derive(Serialize, Deserialize)]
pub struct Order {
    /// None for the adviser.
    seat: Option<Word<Color>>,
    #[serde(flatten)]
    briefing: Briefing,
    record: String,
    side: Word<Color>,
    go: String,
}

/// A seat starts afresh when this changes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Briefing {
    game: u64,
    level: u32,
    seed: Option<u32>,
    wdl: bool,
    viewer: Option<String>,
}

impl Order {
    pub fn new(order: &SearchOrder) -> Self {
        let &SearchOrder { ref briefing, game, eyes, side, ref limits } = order;
        Self {
            seat: briefing.seat.map(Word),
            briefing: Briefing {
                game: briefing.game,
                level: briefing.level.unwrap_or(Searcher::FULL_SKILL),
                seed: briefing.seed,
                wdl: briefing.tells_chances,
                viewer: if let Eyes::Side(side) = briefing.eyes {
                    Some(side.to_string())
                } else {
                    None
                },
            },
            record: Record::new(game.seen_by(eyes), ByColor::default()).to_json(),
            side: Word(side),
            go: Go { side: None, limits: limits.clone() }.to_string(),
        }
    }

    pub fn game(&self) -> Result<Game, Refusal> {
        Ok(Record::from_json(&self.record).map_err(Refusal::because)?.game)
    }
}

/// What a search came to, on its way back.
#[derive(Serialize, Deserialize)]
pub struct Found {
    best: Option<Word<Event>>,
    expect: f64,
    /// The `info` lines of the last depth.
    lines: Vec<String>,
}

impl Found {
    pub fn tell(&self, on_info: &mut dyn FnMut(&Info)) -> Answer {
        self.lines.iter().for_each(|line| on_info(&Info::read(line)));
        Answer { best: self.best.map(|best| best.0), expect: Some(self.expect) }
    }
}

#[derive(Default)]
pub struct Seat(Option<(Briefing, Searcher)>);

impl Seat {
    pub(super) fn search(
        &mut self,
        host: Arc<dyn Host>,
        order: &Order,
        game: &Game,
    ) -> Result<Found, Lacks> {
        Lacks::check(game.rules())?;
        self.0.take_if(|(briefing, _)| *briefing != order.briefing);
        let start = || (order.briefing.clone(), order.briefing.searcher(host));
        let (_, searcher) = self.0.get_or_insert_with(start);
        let Go { limits, .. } = order.go.parse().expect("only a side can be refused");
        let decision = searcher.search(&game.view(order.side.0), &limits, &Control::new(), |_| {});
        Ok(Found {
            best: decision.best.map(Word),
            expect: decision.report.score.expected().get(),
            lines: Info::of(&decision.report).map(|info| info.to_string()).collect(),
        })
    }
}

impl Briefing {
    fn searcher(&self, host: Arc<dyn Host>) -> Searcher {
        let mut searcher = Searcher::with_host(host);
        searcher.set_skill(self.level).expect("the table has checked the level");
        searcher.set_seed(self.seed.unwrap_or(0).into());
        searcher.set_wdl(self.wdl);
        searcher.new_game();
        searcher
    }
}
