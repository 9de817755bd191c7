//! The engine's results as the data classes of `astragal/_values.py`.

use crate::events;
use astragal::internals::analysis_text;
use astragal_engine::internals::study::{Analysis, Prospect};
use astragal_engine::rollout::Estimate;
use astragal_engine::{
    Actor, ByColor, Card, Cards, ChanceOutcome, Color, Contest, Deck, Event, Fraction, Game, Line,
    Report, Score, Square, Status, ThrowResult, Wdl,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyTuple, PyType};

/// An instance of one of the classes.
pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

/// Calls a class of `astragal._values` with keyword arguments.
macro_rules! build {
    ($py:expr, $class:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let fields = PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, stringify!($field)), $value)?;)*
        CLASS.import($py, "astragal._values", stringify!($class))?.call((), Some(&fields))
    }};
}

pub const fn side(side: Color) -> &'static str {
    match side {
        Color::White => "white",
        Color::Black => "black",
    }
}

pub const fn actor(actor: Actor) -> &'static str {
    match actor {
        Actor::Side(color) => side(color),
        Actor::Both => "both",
        Actor::Chance => "chance",
        Actor::None => "none",
    }
}

fn tuple<'py>(
    py: Python<'py>,
    items: impl Iterator<Item = Value<'py>>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, items.collect::<PyResult<Vec<_>>>()?)
}

fn by_side(py: Python<'_>, pair: Option<ByColor<u8>>) -> PyResult<Option<Bound<'_, PyDict>>> {
    pair.map(|pair| Color::ALL.map(|color| (side(color), pair[color])).into_py_dict(py)).transpose()
}

pub fn fraction(py: Python<'_>, fraction: Fraction) -> Value<'_> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "fractions", "Fraction")?.call1((fraction.numerator, fraction.denominator))
}

/// The chances of the twelve cards, by their numbers.
pub fn belief(py: Python<'_>, chances: Option<[f64; 12]>) -> PyResult<Option<Bound<'_, PyDict>>> {
    chances.map(|chances| (1..).zip(chances).into_py_dict(py)).transpose()
}

pub fn status(py: Python<'_>, status: Status) -> Value<'_> {
    build!(
        py,
        Status {
            phase: status.phase.name(),
            actor: actor(status.actor),
            result: status.outcome.map_or("*", |outcome| outcome.result()),
            winner: status.outcome.and_then(|outcome| outcome.winner).map(side),
            reason: status.outcome.map(|outcome| outcome.reason.to_string()),
        }
    )
}

pub fn piece<'py>(
    py: Python<'py>,
    game: &Game,
    square: Square,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(piece) = game.piece_on(square) else { return Ok(None) };
    let piece = build!(
        py,
        Piece {
            side: side(piece.color),
            role: piece.role.to_string(),
            symbol: piece.letter(),
            points: game.points_on(square),
            is_ghost: game.is_ghost(square),
        }
    );
    piece.map(Some)
}

pub fn outcome(py: Python<'_>, outcome: ChanceOutcome) -> Value<'_> {
    build!(
        py,
        Outcome {
            event: events::to_python(py, outcome.event)?,
            probability: fraction(py, outcome.probability)?,
            name: outcome.result.map(ThrowResult::name),
        }
    )
}

pub fn contest(py: Python<'_>, contest: Contest) -> Value<'_> {
    let attacker = contest.attacker_captured.then_some(contest.attacker);
    let defender = contest.defender_captured.then_some(contest.defender);
    let captured: Vec<_> = attacker.iter().chain(&defender).map(Square::to_string).collect();
    build!(
        py,
        Contest {
            attacker: contest.attacker.to_string(),
            defender: contest.defender.to_string(),
            points: by_side(py, contest.points)?,
            cards: by_side(py, contest.cards.map(|cards| cards.map(Card::number)))?,
            values: by_side(py, contest.values)?,
            winner: contest.winner.map(side),
            is_settled: contest.settled,
            captured: PyTuple::new(py, captured)?,
        }
    )
}

pub fn deck(py: Python<'_>, deck: Deck) -> Value<'_> {
    let numbers = |cards: Cards| PyTuple::new(py, Vec::from_iter(cards.iter().map(Card::number)));
    let hand = deck.hand().unwrap_or_default();
    build!(
        py,
        Deck {
            hand: numbers(hand.known())?,
            hidden: hand.unknown(),
            pile: deck.pile_size(),
            burnt: numbers(deck.burnt())?,
            spent: numbers(deck.spent())?,
            warband: deck.warband().to_string(),
        }
    )
}

fn wdl(wdl: Wdl) -> (f64, f64, f64) {
    (wdl.win, wdl.draw, wdl.loss)
}

fn lines<'py>(py: Python<'py>, lines: &[Line]) -> PyResult<Bound<'py, PyTuple>> {
    let line = |line: &Line| {
        build!(
            py,
            Line {
                choice: events::to_python(py, line.pv[0])?,
                expect: line.score.expected().get(),
                mix: line.mix,
                cp: if let Score::Centipawns(cp) = line.score { Some(cp) } else { None },
                mate: if let Score::Mate(moves) = line.score { Some(moves) } else { None },
                pv: events::list(py, &line.pv)?.to_tuple(),
            }
        )
    };
    tuple(py, lines.iter().filter(|line| !line.pv.is_empty()).map(line))
}

/// A search's report, with the choice that goes with it. There are no lines without a choice.
pub fn report<'py>(py: Python<'py>, report: &Report, best: Option<Event>) -> Value<'py> {
    build!(
        py,
        Report {
            best: events::optional(py, best)?,
            expect: report.score.expected().get(),
            wdl: report.wdl.map(wdl),
            exact: report.exact,
            lines: lines(py, if best.is_some() { &report.lines } else { &[] })?,
            depth: report.depth,
            nodes: report.nodes,
            seconds: report.time.as_secs_f64(),
        }
    )
}

pub fn analysis<'py>(py: Python<'py>, analysis: &Analysis) -> Value<'py> {
    let prospect = |prospect: &Prospect| {
        build!(
            py,
            Prospect {
                name: prospect.result.map_or("deal", ThrowResult::name),
                probability: prospect.chance,
                lines: lines(py, &prospect.lines)?,
            }
        )
    };
    let attacks = PyDict::new(py);
    for attack in &analysis.attacks {
        attacks.set_item(events::to_python(py, Event::Move(attack.mv))?, attack.odds)?;
    }
    build!(
        py,
        Analysis {
            best: events::optional(py, analysis.best)?,
            expect: analysis.expect,
            wdl: wdl(analysis.wdl),
            exact: analysis.exact,
            lines: lines(py, &analysis.lines)?,
            depth: analysis.effort.depth.unwrap_or(0),
            nodes: analysis.effort.nodes,
            seconds: analysis.effort.time.as_secs_f64(),
            attacks: attacks,
            prospects: tuple(py, analysis.prospects.iter().map(prospect))?,
            belief: belief(py, analysis.belief)?,
            text: analysis_text(analysis),
        }
    )
}

pub fn estimate(py: Python<'_>, estimate: Estimate, choice: Option<Event>) -> Value<'_> {
    build!(
        py,
        Estimate {
            choice: events::optional(py, choice)?,
            games: estimate.games,
            expect: estimate.expect,
            margin: estimate.margin,
            wdl: wdl(estimate.wdl),
            behind: estimate.behind,
            behind_margin: estimate.behind_margin,
            dropped: estimate.dropped,
        }
    )
}
