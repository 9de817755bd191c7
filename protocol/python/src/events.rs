//! Events as Python's `Event`, which is a `str`. Making one costs more than finding a legal move
//! does, so those that come up again and again are made once.

use crate::errors::illegal;
use astragal::internals::read_event;
use astragal_engine::{
    CardChoice, Choice, Color, Event, Game, Half, Move, Phase, Role, Rules, Square,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};
use std::sync::{Mutex, PoisonError};

const SQUARES: usize = 64;

/// A slot for each pair of squares with each promotion or none. No pawn becomes a king, so that
/// part holds the placements, a row for each role, and after them the faces of one die.
static KEPT: [PyOnceLock<Py<PyAny>>; Role::ALL.len() * SQUARES * SQUARES] =
    [const { PyOnceLock::new() }; _];

/// The thousands of warbands and of armies, each with the rules that they were last listed for.
static WARBANDS: Mutex<Option<(Rules, Py<PyTuple>)>> = Mutex::new(None);
static ARMIES: Mutex<Option<(Rules, Py<PyTuple>)>> = Mutex::new(None);

fn slot(event: Event) -> Option<&'static PyOnceLock<Py<PyAny>>> {
    let index = |square: Square| usize::from(8 * square.rank() + square.file());
    let (part, row, column) = match event {
        Event::Move(mv) if mv != Move::PASS => {
            (mv.promotion().unwrap_or(Role::Pawn), index(mv.from()), index(mv.to()))
        }
        Event::Place(role, square) => (Role::King, role as usize, index(square)),
        Event::Dice(faces) if faces.as_slice().len() == 1 => {
            (Role::King, Role::ALL.len(), faces.total().into())
        }
        _ => return None,
    };
    Some(&KEPT[(part as usize * SQUARES + row) * SQUARES + column])
}

/// An `Event`.
pub fn to_python(py: Python<'_>, event: Event) -> PyResult<Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let make = || CLASS.import(py, "astragal._values", "Event")?.call1((event.to_string(),));
    match slot(event) {
        Some(slot) => Ok(slot.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone()),
        None => make(),
    }
}

/// An `Event` or `None`.
pub fn optional(py: Python<'_>, event: Option<Event>) -> PyResult<Option<Bound<'_, PyAny>>> {
    event.map(|event| to_python(py, event)).transpose()
}

/// A list of `Event`s.
pub fn list<'py>(py: Python<'py>, events: &[Event]) -> PyResult<Bound<'py, PyList>> {
    let events = events.iter().map(|&event| to_python(py, event));
    PyList::new(py, events.collect::<PyResult<Vec<_>>>()?)
}

/// A new list of all that a side may choose.
pub fn legal<'py>(py: Python<'py>, game: &Game, side: Color) -> PyResult<Bound<'py, PyList>> {
    let cache = match game.status().phase {
        Phase::Warband => &WARBANDS,
        Phase::Army => &ARMIES,
        _ => return list(py, &game.legal(side)),
    };
    // No Python code may run under the lock, since it could let in a thread that waits for it.
    let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    let kept =
        lock().as_ref().filter(|(rules, _)| rules == game.rules()).map(|it| it.1.clone_ref(py));
    if let Some(choices) = kept {
        return Ok(choices.bind(py).to_list());
    }
    let choices = list(py, &game.legal(side))?;
    let latest = (game.rules().clone(), choices.to_tuple().unbind());
    let _dropped_after_unlocking = lock().replace(latest);
    Ok(choices)
}

/// Reads what a side chooses, which may be a move in algebraic notation, and checks it.
pub fn choice(game: &Game, side: Color, text: &str) -> PyResult<Event> {
    let event = read_event(game, text.trim()).map_err(illegal)?;
    game.check_half(side, Half::Chosen(event)).map_err(illegal)?;
    Ok(event)
}

/// What the properties of an `Event` give, by their names.
#[pyfunction]
pub fn event_parts<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyDict>> {
    let parts = PyDict::new(py);
    match text.parse().map_err(illegal)? {
        Event::Move(mv) if mv != Move::PASS => {
            parts.set_item("from_square", mv.from().to_string())?;
            parts.set_item("to_square", mv.to().to_string())?;
            parts.set_item("role", mv.promotion().map(|role| role.to_string()))?;
        }
        Event::Place(role, square) => {
            parts.set_item("to_square", square.to_string())?;
            parts.set_item("role", role.to_string())?;
        }
        Event::Remove(square) => parts.set_item("from_square", square.to_string())?,
        Event::Choice(Choice::Stake(stake)) => parts.set_item("stake", stake.0)?,
        Event::Choice(Choice::Card(CardChoice::Held(card))) => {
            parts.set_item("card", card.number())?;
        }
        _ => {}
    }
    Ok(parts)
}
