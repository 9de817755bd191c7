//! `Record`, which is a game with its players and its result, and reading files of them.

use crate::errors::{bad_value, require_file};
use crate::game::Game;
use crate::values;
use astragal::internals::{self as protocol, Records, SavedGame};
use astragal_engine::{ByColor, Color};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use std::{fs::File, io::BufReader, path::PathBuf};

/// A game with its players and its result, as `astragal match` and both boards save one.
#[pyclass(module = "astragal", frozen)]
pub struct Record(protocol::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, white = "", black = ""))]
    fn new(game: &Game, white: &str, black: &str) -> Self {
        Self(protocol::Record::new(game.inner.clone(), ByColor::new(white.into(), black.into())))
    }

    /// Reads one line of a record file.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        protocol::Record::from_json(text).map(Self).map_err(bad_value)
    }

    /// One line of a record file, without its ending. It keeps every key that was read.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Adds the record to a file, after the games that it holds.
    fn append_to(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        require_file(py, &path, "ab")?;
        let saved = py.detach(|| SavedGame::new(&path).save(&self.0));
        saved.map_err(|error| PyOSError::new_err(error.to_string()))
    }

    /// A new copy of the game, with all its events played.
    fn game(&self) -> Game {
        self.0.game.clone().into()
    }

    /// White's name.
    #[getter]
    fn white(&self) -> &str {
        &self.0.players[Color::White]
    }

    /// Black's name.
    #[getter]
    fn black(&self) -> &str {
        &self.0.players[Color::Black]
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for an unfinished game.
    #[getter]
    fn result(&self) -> &'static str {
        self.0.result()
    }

    /// The side that won, if one did.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.ending.as_ref()?.winner.map(values::side)
    }

    /// Why the game ended, such as `eliminated`, `resigned` or `time`.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.0.ending.as_ref().map(|ending| ending.reason.as_str())
    }

    /// What the dice and cards were worth to White, if the referee measured it.
    #[getter]
    fn luck(&self) -> Option<f64> {
        self.0.luck
    }

    /// Two records are equal if they would be written alike.
    fn __eq__(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(),)))
    }

    fn __repr__(&self) -> String {
        let [white, black] = Color::ALL.map(|side| self.0.name(side));
        format!(
            "<Record of {}: {white} - {black}, {}>",
            self.0.game.rules().variant(),
            self.result()
        )
    }
}

/// The games of a file, read one at a time.
#[pyclass(module = "astragal._native")]
pub struct RecordReader(Records<BufReader<File>>);

#[pymethods]
impl RecordReader {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<Record>> {
        self.0.next().transpose().map(|record| record.map(Record)).map_err(bad_value)
    }
}

/// The games in a record file or in PGN, one at a time. A damaged game raises `ValueError`, after
/// which the same iterator goes on with the next.
#[pyfunction]
pub fn read_records(py: Python<'_>, path: PathBuf) -> PyResult<RecordReader> {
    // Opening a pipe twice would lose what is in it.
    if !path.exists() || path.is_dir() {
        require_file(py, &path, "rb")?;
    }
    Records::open(&path).map(RecordReader).map_err(|error| PyOSError::new_err(error.to_string()))
}
