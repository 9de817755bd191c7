//! Games as numbers, for `astragal.env`: each choice as actions, and what a side sees as features.
//! Trained agents depend on every index here, so none may ever change.
//!
//! A warband or an army takes several actions. Those taken so far are the `draft` of each function.

mod actions;
mod features;

use crate::arguments::named;
use crate::events;
use crate::game::Game;
use actions::{Draft, Progress};
use astragal_engine::{Color, Square};
use features::{Features, Section};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use std::collections::BTreeMap;

/// A square's number, from 0 to 63, on a board whose ranks count from a side's own back rank.
fn square_number(square: Square, side: Color) -> usize {
    let rank = if side == Color::White { square.rank() } else { 7 - square.rank() };
    usize::from(8 * rank + square.file())
}

/// How many actions there are under a game's rules.
#[pyfunction]
pub fn action_count(game: &Game) -> usize {
    actions::count(game.inner.rules())
}

/// The name and the shape of each section of the features, in order.
#[pyfunction]
pub fn layout(game: &Game) -> Vec<Section> {
    Features::of(&game.inner, Color::White, &Draft::default()).sections
}

/// A side's features, as 32-bit floats, and its mask of actions, as bytes. The mask is all zero
/// unless the side `is_asked`.
#[pyfunction]
pub fn observe<'py>(
    py: Python<'py>,
    game: &Game,
    side: &str,
    draft: Vec<i64>,
    is_asked: bool,
) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyByteArray>)> {
    let (game, side) = (&game.inner, named(side)?);
    let draft = Draft::after(game, side, &draft)?;
    let values = Features::of(game, side, &draft).values;
    let features = PyByteArray::new_with(py, size_of_val(&values[..]), |bytes| {
        let floats = bytes.as_chunks_mut().0.iter_mut();
        floats.zip(&values).for_each(|(bytes, value)| *bytes = value.to_ne_bytes());
        Ok(())
    })?;
    let mask = PyByteArray::new_with(py, actions::count(game.rules()), |mask| {
        if is_asked {
            draft.steps(game, side).iter().for_each(|step| mask[step.action(side)] = 1);
        }
        Ok(())
    })?;
    Ok((features, mask))
}

/// What each legal action means, in words.
#[pyfunction]
pub fn legal_actions(
    game: &Game,
    side: &str,
    draft: Vec<i64>,
) -> PyResult<BTreeMap<usize, String>> {
    let (game, side) = (&game.inner, named(side)?);
    let steps = Draft::after(game, side, &draft)?.steps(game, side);
    Ok(steps.iter().map(|step| (step.action(side), step.name(game.rules()))).collect())
}

/// The choice that an action completes, or None if more actions must follow.
#[pyfunction]
pub fn choice_of<'py>(
    py: Python<'py>,
    game: &Game,
    side: &str,
    draft: Vec<i64>,
    action: i64,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (game, side) = (&game.inner, named(side)?);
    match Draft::after(game, side, &draft)?.take(game, side, action)? {
        Progress::Chosen(choice) => events::optional(py, Some(choice)),
        Progress::Drafting(_) => Ok(None),
    }
}

/// The actions that make a legal choice.
#[pyfunction]
pub fn actions_of(game: &Game, side: &str, choice: &str) -> PyResult<Vec<usize>> {
    let (game, side) = (&game.inner, named(side)?);
    let steps = actions::steps_to(events::choice(game, side, choice)?, game.rules());
    Ok(steps.iter().map(|step| step.action(side)).collect())
}
