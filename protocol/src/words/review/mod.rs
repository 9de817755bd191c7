//! The review of a recorded game, put into words, JSON and a web page.

mod annotation;
mod digest;
mod html;
mod json;
pub(super) mod markup;
pub(super) mod svg;
mod text;
mod verdict;

pub use digest::Digest;
pub use html::{is_page, page};
pub use text::{overall_verdict, standings};

use crate::record::Record;
use crate::text::sanitize;
use crate::words::{self, points};
use annotation::Annotation;
use astragal_engine::internals::study::{self, Analyst, Checker, Grade, Totals};
use astragal_engine::rollout::Rollout;
use astragal_engine::{ByColor, Color, Event, Eyes, Game};

/// A game, with a verdict on each of its events.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game's place in its file, from 1.
    number: usize,
    record: Record,
    found: study::Review,
    /// The same steps, in words.
    steps: Vec<Step>,
}

/// One event.
#[derive(Clone, Debug)]
struct Step {
    event: Event,
    /// The turn that it belongs to: `12.` for White's, `12...` for Black's, or `set-up`.
    turn: String,
    opens_turn: bool,
    story: String,
    /// One for each side that chose.
    judgements: Vec<Annotation>,
    /// White's luck, if the dice or the cards supplied the event.
    luck: Option<f64>,
}

impl Review {
    /// Goes through a game, and calls `on_event` after each event.
    pub fn new(number: usize, record: Record, analyst: &mut Analyst, on_event: impl Fn()) -> Self {
        let found = study::Review::new(&record.game, analyst, on_event);
        Self::in_words(number, record, found)
    }

    /// Rolls out the `worst` mistakes, and each side's own worst.
    pub fn check(&mut self, worst: usize, checker: &Checker, on_progress: &dyn Fn(&Rollout)) {
        let own = Color::ALL.into_iter().filter_map(|side| self.found.worst_of(side));
        let mut decisions = Vec::new();
        for (index, judgement) in self.found.worst(worst).into_iter().chain(own) {
            if !decisions.contains(&(index, judgement.side)) {
                decisions.push((index, judgement.side));
            }
        }
        let mut found = self.found.clone();
        checker.check_review(&mut found, &self.record.game, &decisions, on_progress);
        *self = Self::in_words(self.number, self.record.clone(), found);
    }

    /// Puts into words what was found in a record's game.
    pub fn in_words(number: usize, record: Record, found: study::Review) -> Self {
        let mut steps = Vec::new();
        let mut game = record.game.truncated(0);
        let mut ahead = game.clone();
        for &study::Step { event, ref judgements, luck } in &found.steps {
            ahead.play(event).expect("the record was replayed when it was read");
            steps.push(Step {
                event,
                turn: words::turn(&game),
                opens_turn: !game.in_mid_turn(),
                story: words::event(&game, &ahead, Eyes::All),
                judgements: judgements.iter().map(|&it| Annotation::new(&game, it)).collect(),
                luck,
            });
            game.play(event).expect("it has just been played");
        }
        Self { number, record, found, steps }
    }

    /// A side's name as the record gives it, made harmless; or its colour.
    pub fn player(&self, side: Color) -> String {
        match sanitize(self.record.players[side].trim(), 60) {
            name if name.is_empty() => words::side(side).into(),
            name => name,
        }
    }

    /// What a side lost by its decisions, and gained by luck.
    pub fn totals(&self, side: Color) -> Totals {
        self.found.totals(side)
    }

    /// Every judgement, with the index of its event.
    fn judgements(&self) -> impl Iterator<Item = (usize, &Annotation)> {
        let steps = self.steps.iter().enumerate();
        steps.flat_map(|(index, step)| step.judgements.iter().map(move |it| (index, it)))
    }

    /// The graded decisions that lost most, the worst first.
    fn worst(&self, most: usize) -> Vec<(usize, &Annotation)> {
        self.found.worst(most).into_iter().filter_map(|it| self.annotated(it)).collect()
    }

    /// The graded decision by which a side lost most.
    fn worst_of(&self, side: Color) -> Option<(usize, &Annotation)> {
        self.annotated(self.found.worst_of(side)?)
    }

    fn annotated(
        &self,
        (index, found): (usize, &study::Judgement),
    ) -> Option<(usize, &Annotation)> {
        Some((index, self.steps[index].judgements.iter().find(|it| it.side == found.side)?))
    }

    /// A decision with its turn: `26... Qxe4??`.
    fn heading(&self, index: usize, judgement: &Annotation) -> String {
        format!("{} {}", self.steps[index].turn, judgement.marked())
    }

    /// The game just before an event.
    fn before(&self, index: usize) -> Game {
        self.record.game.truncated(index)
    }

    fn title(&self) -> String {
        let players = ByColor::from_fn(|side| self.player(side));
        format!("{} against {}", players[Color::White], players[Color::Black])
    }

    /// The rules and the result.
    fn subtitle(&self) -> String {
        let (game, result) = (&self.record.game, self.record.result());
        let end = match (game.status().outcome, &self.record.ending) {
            (Some(outcome), _) => format!("{result}. {}", words::outcome(outcome)),
            (None, Some(ending)) => format!("{result} ({})", sanitize(&ending.reason, 60)),
            (None, None) => "unfinished".into(),
        };
        format!("{} · {end}", words::rules(game.rules()))
    }
}

/// Each of a side's sums under its name, in points of expected score.
fn figures(totals: &Totals) -> [(&'static str, String); 7] {
    let lost_each = 100.0 * totals.lost_each();
    [
        ("decisions", totals.decisions.to_string()),
        ("lost", points(totals.lost)),
        ("lost a decision", format!("{lost_each:.2}")),
        ("doubtful", totals.count(Grade::Doubtful).to_string()),
        ("mistakes", totals.count(Grade::Mistake).to_string()),
        ("blunders", totals.count(Grade::Blunder).to_string()),
        ("luck", signed_points(totals.luck)),
    ]
}

/// An amount in points with its sign, unless it rounds to nothing.
fn signed_points(share: f64) -> String {
    if share.abs() < 0.0005 { "0.0".into() } else { format!("{:+.1}", 100.0 * share) }
}

/// White's luck, as the gain of the side that it favoured: `White +4.2`.
fn lucky(luck: f64) -> String {
    let side = if luck > 0.0 { Color::White } else { Color::Black };
    match signed_points(luck.abs()) {
        gain if gain.starts_with('+') => format!("{} {gain}", words::side(side)),
        _ => "even".into(),
    }
}
