//! A search's limits as keyword arguments, which are also how a bot is told its own.

use crate::arguments::count;
use crate::errors::bad_value;
use crate::events;
use astragal_engine::{Color, Event, Game, Limits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::time::Duration;

/// What a search gets when no limit is given.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// About 35 years, which stands for `math.inf`, and is short enough to add to any instant.
const LONGEST_SECONDS: f64 = (1u64 << 30) as f64;

/// The limits of a search for a side.
pub fn read(keywords: Option<&Bound<'_, PyDict>>, game: &Game, side: Color) -> PyResult<Limits> {
    let mut limits = Limits::new();
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.to_string();
        let given = Some(&value).filter(|value| !value.is_none());
        let time = || given.map(|value| seconds(&name, value.extract()?)).transpose();
        match name.as_str() {
            "nodes" => limits.nodes = whole(&name, given)?,
            "depth" => limits.depth = whole(&name, given)?,
            "seconds" => limits.movetime = time()?,
            "clock" => limits.time[side] = time()?,
            "increment" => limits.increment[side] = time()?.unwrap_or_default(),
            "moves_to_go" => limits.moves_to_go = whole(&name, given)?.filter(|&moves| moves > 0),
            "choices" => limits.search_moves = choices(given, game, side)?,
            _ => {
                let known = "nodes, depth, seconds, clock, increment, moves_to_go and choices";
                let cause = format!("unexpected keyword argument '{name}'; the limits are {known}");
                return Err(PyTypeError::new_err(cause));
            }
        }
    }
    Ok(if limits.is_bounded() { limits } else { limits.with_movetime(USUAL_TIME) })
}

fn whole<T: TryFrom<i128>>(name: &str, value: Option<&Bound<'_, PyAny>>) -> PyResult<Option<T>> {
    value.map(|value| count(name, value.extract()?, 0)).transpose()
}

fn seconds(name: &str, seconds: f64) -> PyResult<Duration> {
    match seconds >= 0.0 {
        true => Ok(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS))),
        false => Err(bad_value(format!("{name} must be at least 0, not {seconds}"))),
    }
}

/// Some legal choices of a side, from an iterable of strings.
pub fn choices(given: Option<&Bound<'_, PyAny>>, game: &Game, side: Color) -> PyResult<Vec<Event>> {
    let Some(given) = given else { return Ok(Vec::new()) };
    if given.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("choices must be a list of events, not one string"));
    }
    let read =
        |text: PyResult<Bound<'_, PyAny>>| events::choice(game, side, &text?.extract::<String>()?);
    let choices: Vec<Event> = given.try_iter()?.map(read).collect::<PyResult<_>>()?;
    // To the engine an empty list means every choice, which is not what a caller's filter meant.
    if choices.is_empty() {
        Err(bad_value("choices is empty; None allows them all"))
    } else {
        Ok(choices)
    }
}

/// The keywords that give a side these limits.
pub fn to_keywords<'py>(
    py: Python<'py>,
    limits: &Limits,
    side: Color,
) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    let counts = [
        ("nodes", limits.nodes),
        ("depth", limits.depth.map(u64::from)),
        ("moves_to_go", limits.moves_to_go.map(u64::from)),
    ];
    for (name, count) in counts {
        count.map_or(Ok(()), |count| keywords.set_item(name, count))?;
    }
    // A side that is given no clock uses the other's.
    let timed = [side, !side].into_iter().find(|&side| limits.time[side].is_some());
    let times = [
        ("seconds", limits.movetime),
        ("clock", timed.and_then(|side| limits.time[side])),
        ("increment", timed.map(|side| limits.increment[side])),
    ];
    for (name, time) in times {
        time.map_or(Ok(()), |time| keywords.set_item(name, time.as_secs_f64()))?;
    }
    if !limits.search_moves.is_empty() {
        keywords.set_item("choices", events::list(py, &limits.search_moves)?)?;
    }
    Ok(keywords)
}
