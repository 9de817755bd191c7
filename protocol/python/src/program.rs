//! Python as a program on the command line: `astragal` itself, or a bot that speaks the protocol.

use crate::game::Function;
use astragal::internals::{Bot, BotSession, Launch, Output, Refusal, Requests, Session, main_as};
use astragal_engine::{Color, Event, Game, Limits, Rules, Variant};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use std::io::{self, Write};
use std::{ffi::OsString, path::PathBuf};

/// Runs the `astragal` command, and returns its exit status. `program` and `program_arguments` start
/// another copy of it.
#[pyfunction]
pub fn run_command(
    py: Python<'_>,
    program: PathBuf,
    program_arguments: Vec<String>,
    arguments: Vec<OsString>,
) -> u8 {
    let itself = Launch { args: program_arguments, ..Launch::program(program) };
    let status = py.detach(|| main_as(itself, arguments));
    // Rust flushes this only at the end of a `main` of its own.
    let _ = io::stdout().flush();
    status
}

/// Answers each line of `input` on the process's standard output, with `bot` to make the choices.
#[pyfunction]
pub fn serve(
    bot: Bound<'_, PyAny>,
    name: &str,
    author: &str,
    input: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let session = Session::new(Rules::new(Variant::default()), None, Output::new(io::stdout()));
    let mut session = BotSession::new(session, name, author);
    let mut bot = Served { function: Function(bot), exit: None };
    for line in input.try_iter()? {
        for request in Requests::new(line?.extract::<&[u8]>()?) {
            let goes_on = session.obey(request, &mut bot);
            bot.exit.take().map_or(Ok(()), Err)?;
            if !goes_on {
                return Ok(());
            }
        }
    }
    session.release();
    Ok(())
}

struct Served<'py> {
    function: Function<'py>,
    /// What was raised to end the program, such as `KeyboardInterrupt`.
    exit: Option<PyErr>,
}

impl Bot for Served<'_> {
    fn choose(&mut self, seen: Game, side: Color, limits: &Limits) -> Result<Event, Refusal> {
        // A `go` may list moves that are not legal, which a `Searcher` would refuse.
        let mut limits = limits.clone();
        limits.search_moves.retain(|&choice| seen.allows(side, choice));
        self.function.ask(&seen, side, limits).map_err(|raised| {
            let py = self.function.0.py();
            // A referee throws a player's standard error away, so the refusal must say enough.
            let place = place_of(py, &raised).map_or(String::new(), |place| format!(" at {place}"));
            let refusal = Refusal::because(format!("the bot failed{place}: {raised}"));
            match raised.is_instance_of::<PyException>(py) {
                true => raised.display(py),
                false => self.exit = Some(raised),
            }
            refusal
        })
    }

    fn reseed(&mut self, seed: u64) {
        let random = self.function.0.py().import("random");
        let seed = Some(seed).filter(|&seed| seed != 0);
        self.exit = random.and_then(|random| random.call_method1("seed", (seed,))).err();
    }
}

/// The file and line at which an exception was raised, if that was in Python code.
fn place_of(py: Python<'_>, raised: &PyErr) -> Option<String> {
    let frames = py.import("traceback").ok()?.call_method1("extract_tb", (raised.traceback(py)?,));
    let innermost = frames.ok()?.get_item(-1).ok()?;
    let file: PathBuf = innermost.getattr("filename").ok()?.extract().ok()?;
    Some(format!("{} line {}", file.file_name()?.display(), innermost.getattr("lineno").ok()?))
}
