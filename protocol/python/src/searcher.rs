//! `Searcher`: the search, analysis and rollouts.

use crate::arguments::count;
use crate::errors::{bad_value, require_file};
use crate::game::Game;
use crate::values::{self, Value};
use crate::{background, events, limits};
use astragal::internals::{FileError, read_bytes, waiting};
use astragal_engine::internals::study::Analyst;
use astragal_engine::rollout::{Rollout, Settings};
use astragal_engine::{self as engine, Color, Control, Decision, Limits, Phase, Report};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

/// Astragal's engine. It uses only what the side that it searches for may see.
///
/// `level` runs from 0 to 20, `hash` is in MiB, and `network` is a file from `astragal train`. With
/// a `seed`, one thread and a limit of nodes or depth, a new searcher repeats its choices.
#[pyclass(module = "astragal", frozen)]
pub struct Searcher {
    options: Options,
    /// Locked for as long as a search runs.
    analyst: Mutex<Analyst>,
    /// Stops the latest search.
    control: Mutex<Control>,
}

/// What a searcher was made with, which is all that a pickle keeps of it.
#[derive(IntoPyObjectRef)]
struct Options {
    level: u32,
    threads: usize,
    hash: usize,
    seed: Option<u64>,
    network: Option<PathBuf>,
}

impl Options {
    /// To the engine a seed of 0 means none, but to Python it is a seed like any other.
    fn engine_seed(&self) -> u64 {
        self.seed.map_or(0, |seed| if seed == 0 { u64::MAX } else { seed })
    }

    fn searcher(&self, py: Python<'_>) -> PyResult<engine::Searcher> {
        let refusal = |name| move |error| bad_value(format!("{name} {error}"));
        let mut searcher = engine::Searcher::new();
        searcher.set_skill(self.level).map_err(refusal("level"))?;
        searcher.set_threads(self.threads).map_err(refusal("threads"))?;
        searcher.set_hash(self.hash).map_err(refusal("hash"))?;
        searcher.set_seed(self.engine_seed());
        if let Some(path) = &self.network {
            require_file(py, path, "rb")?;
            let bytes = read_bytes(path, engine::Searcher::MOST_NET_BYTES).map_err(bad_value)?;
            searcher.load_net(&bytes).map_err(|error| bad_value(FileError::new(path, error)))?;
        }
        Ok(searcher)
    }
}

impl Searcher {
    /// Takes the engine for one job, with a new handle by which to stop that.
    fn begin(&self) -> PyResult<(MutexGuard<'_, Analyst>, Control)> {
        let analyst = match self.analyst.try_lock() {
            Ok(analyst) => analyst,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                let cause = "this Searcher is busy; give each thread one of its own";
                return Err(PyRuntimeError::new_err(cause));
            }
        };
        let control = Control::new();
        *self.control.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
        Ok((analyst, control))
    }

    fn decide(
        &self,
        py: Python<'_>,
        question: &Question,
        lines: usize,
        on_report: impl FnMut(Report) -> PyResult<()>,
    ) -> PyResult<Decision> {
        let (mut analyst, control) = self.begin()?;
        let searcher = &mut analyst.searcher;
        searcher.set_lines(lines).expect("the number has been checked");
        searcher.set_skill(self.options.level).expect("the level has been checked");
        searcher.set_wdl(true);
        let view = question.game.view(question.side);
        let search = |tell: &dyn Fn(Report)| {
            searcher.search(&view, &question.limits, &control, |report| tell(report.clone()))
        };
        background::run(py, &control, search, on_report)
    }
}

/// What a search is asked. It has a copy of the game, which other threads may go on to change.
struct Question {
    game: engine::Game,
    side: Color,
    limits: Limits,
}

impl Question {
    fn new(
        game: &Bound<'_, Game>,
        side: Option<&str>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let game = game.try_borrow()?;
        let (side, game) = (game.side_meant(side)?, game.inner.clone());
        if game.status().phase == Phase::Card && !game.knows_hand(side) {
            return Err(bad_value(format!("{side}'s hand must be known, to choose a card")));
        }
        Ok(Self { limits: limits::read(limits, &game, side)?, game, side })
    }

    fn has_choice(&self) -> bool {
        self.game.status().actor.includes(self.side)
    }
}

fn line_count(lines: i128) -> PyResult<usize> {
    count("lines", lines.min(engine::Searcher::MOST_LINES as i128), 1)
}

#[pymethods]
impl Searcher {
    #[new]
    #[pyo3(signature = (level = 20, *, threads = 1, hash = 16, seed = None, network = None))]
    fn new(
        py: Python<'_>,
        level: i128,
        threads: i128,
        hash: i128,
        seed: Option<i128>,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        let options = Options {
            level: count("level", level, 0)?,
            threads: count("threads", threads, 1)?,
            hash: count("hash", hash, 1)?,
            seed: seed.map(|seed| count("seed", seed, 0)).transpose()?,
            network,
        };
        let analyst = Analyst { searcher: options.searcher(py)?, limits: Limits::new() };
        Ok(Self { options, analyst: analyst.into(), control: Mutex::default() })
    }

    /// Searches until a limit is met, or for a second if none is given. `lines` is how many of the
    /// best moves to report, and `on_report` is called with what each depth finds.
    #[pyo3(signature = (game, side = None, *, lines = 1, on_report = None, **limits))]
    fn search<'py>(
        &self,
        game: &Bound<'py, Game>,
        side: Option<&str>,
        lines: i128,
        on_report: Option<&Bound<'py, PyAny>>,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> Value<'py> {
        let (py, question) = (game.py(), Question::new(game, side, limits)?);
        let tell = |report: Report| {
            let Some(on_report) = on_report else { return Ok(()) };
            let best = report.lines[0].pv.first().copied().filter(|_| question.has_choice());
            on_report.call1((values::report(py, &report, best)?,)).map(drop)
        };
        let decision = self.decide(py, &question, line_count(lines)?, tell)?;
        values::report(py, &decision.report, decision.best)
    }

    /// The choice that a search comes to. It raises `ValueError` if the side has none to make.
    #[pyo3(signature = (game, side = None, **limits))]
    fn choose<'py>(
        &self,
        game: &Bound<'py, Game>,
        side: Option<&str>,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> Value<'py> {
        let question = Question::new(game, side, limits)?;
        let Question { game: position, side, .. } = &question;
        let refusal = || bad_value(format!("{side} has nothing to choose: {}", waiting(position)));
        if !question.has_choice() && position.legal(*side).is_empty() {
            return Err(refusal());
        }
        let best = self.decide(game.py(), &question, 1, |_| Ok(()))?.best;
        events::to_python(game.py(), best.ok_or_else(refusal)?)
    }

    /// What `astragal analyze` finds: the best lines, the odds of each attack, and the belief. It is
    /// at full strength whatever the level, and forgets earlier searches.
    #[pyo3(signature = (game, side = None, *, lines = 3, **limits))]
    fn analyze<'py>(
        &self,
        game: &Bound<'py, Game>,
        side: Option<&str>,
        lines: i128,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> Value<'py> {
        let (py, lines) = (game.py(), line_count(lines)?);
        let Question { game, side, limits } = Question::new(game, side, limits)?;
        let (mut analyst, control) = self.begin()?;
        let analyst = &mut *analyst;
        analyst.limits = limits;
        analyst.searcher.set_skill(engine::Searcher::FULL_SKILL).expect("it is a level");
        let analyze = |_: &dyn Fn(())| analyst.analyse_until(&game, side, lines, &control);
        values::analysis(py, &background::run(py, &control, analyze, Ok)?)
    }

    /// Plays each choice out `games` times, and returns an estimate for each, in order. With no
    /// choices there is one estimate, of the position. `nodes` is for each decision in those games,
    /// `truncate` ends each after so many moves, and `drop` gives up a choice that is clearly behind.
    #[pyo3(signature = (game, choices = None, *, side = None, games = 100, nodes = 400, truncate = None, drop = true))]
    #[allow(clippy::too_many_arguments, reason = "in Python most are keywords")]
    fn rollout<'py>(
        &self,
        game: &Bound<'py, Game>,
        choices: Option<&Bound<'py, PyAny>>,
        side: Option<&str>,
        games: i128,
        nodes: i128,
        truncate: Option<i128>,
        drop: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, Question { game, side, .. }) = (game.py(), Question::new(game, side, None)?);
        let choices = limits::choices(choices, &game, side)?;
        let mut settings = Settings::new(count("games", games, 1)?);
        settings.seed = self.options.engine_seed();
        settings.nodes = count("nodes", nodes, 1)?;
        settings.truncation = truncate.map(|moves| count("truncate", moves, 1)).transpose()?;
        settings.drops_choices = drop;

        let (mut analyst, control) = self.begin()?;
        let (searcher, choices, stopper) = (&mut analyst.searcher, &choices, &control);
        let play = move |_: &dyn Fn(())| {
            let mut rollout = Rollout::new(searcher, &game, side, choices, &settings)?;
            rollout.advance(settings.games, stopper);
            Ok::<_, engine::Error>(rollout.estimates())
        };
        let estimates = background::run(py, &control, play, Ok)?.map_err(bad_value)?;
        let value = |(index, estimate)| {
            values::estimate(py, estimate, choices.as_slice().get::<usize>(index).copied())
        };
        estimates.into_iter().enumerate().map(value).collect()
    }

    /// A side's expected score by the evaluation alone, with no search and from public facts.
    #[pyo3(signature = (game, side = None))]
    fn evaluate(&self, game: &Game, side: Option<&str>) -> PyResult<f64> {
        let side = game.side_meant(side)?;
        if let Some(outcome) = game.inner.status().outcome {
            return Ok(outcome.score(side));
        }
        let evaluation = self.begin()?.0.searcher.evaluate(&game.inner);
        let for_white = evaluation.network.unwrap_or(evaluation.hand_set).expected().get();
        Ok(if side == Color::White { for_white } else { 1.0 - for_white })
    }

    /// Makes the search, analysis or rollout under way return what it has. Any thread may call it.
    fn stop(&self) {
        self.control.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }

    /// Forgets every earlier search, and starts the seed's choices again.
    fn new_game(&self) -> PyResult<()> {
        self.begin().map(|(mut analyst, _)| analyst.searcher.new_game())
    }

    fn __repr__(&self) -> String {
        format!("<Searcher of level {}>", self.options.level)
    }

    /// A copy or a pickle has the same options, and remembers no search.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(py), (&self.options).into_pyobject(py)?))
    }
}
