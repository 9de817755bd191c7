//! The GUI's end of the protocol: start an engine, ask it, time it, and reap it.

mod heard;
mod launch;
mod options;
mod pipes;
mod process;

pub use crate::text::Answer;
pub use launch::Launch;
pub use options::rule_options;

use crate::text::{BestMove, Command, Info, OptionKind, OptionSpec, Reply, sanitize};
use astragal_engine::Rules;
use heard::Heard;
use options::setoption;
use pipes::Pipes;
use process::Process;
use std::fmt::Display;
use std::path::Path;
use std::time::{Duration, Instant};

/// How often a wait looks to see whether the engine has exited. Its output need not close then,
/// since a child of its own may hold it.
const EXIT_CHECK: Duration = Duration::from_millis(50);

/// Which way a line goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// A command.
    ToEngine,
    /// A reply.
    FromEngine,
}

/// What is shown every line to and from an engine.
pub type Tap = Box<dyn FnMut(Direction, &str) + Send>;

/// How an engine has failed. It prints as the rest of a sentence that starts with the engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The program could not be run.
    #[error("could not be started: {0}")]
    Start(String),
    /// It exited, or closed a pipe.
    #[error("exited without answering")]
    Crash,
    /// It wrote more than any answer needs.
    #[error("wrote more than 16 MiB or 250000 lines without answering")]
    Flood,
    /// The deadline passed.
    #[error("did not answer in time")]
    Timeout,
    /// It answered with the protocol's error line, whose text this is.
    #[error("answered with an error: {0}")]
    Refused(String),
    /// Its `bestmove` named no event, or one that it may not choose.
    #[error("answered {0}")]
    Illegal(String),
}

/// A running engine. Dropping it ends the process and whatever that has started.
pub struct Engine {
    pipes: Pipes,
    process: Process,
    name: Option<String>,
    options: Vec<OptionSpec>,
    heard: Heard,
    tap: Option<Tap>,
    next_exit_check: Instant,
    has_exited: bool,
}

impl Engine {
    /// How long a well engine may take over anything but a search, even on a busy machine.
    pub const PATIENCE: Duration = Duration::from_secs(20);

    /// Starts an engine and waits for its `uciok`.
    pub fn start(launch: &Launch) -> Result<Self, Fault> {
        let mut engine = Self::spawn(launch)?;
        let deadline = Instant::now() + Self::PATIENCE;
        engine.send_by(Command::Uci, deadline)?;
        engine.await_uciok(deadline)?;
        Ok(engine)
    }

    /// Starts an engine, and says nothing to it.
    pub fn spawn(launch: &Launch) -> Result<Self, Fault> {
        let failed = |error: std::io::Error| Fault::Start(error.to_string());
        let (process, input, output) = Process::spawn(launch).map_err(failed)?;
        let pipes = Pipes::new(input, output).map_err(failed)?;
        Ok(Self {
            pipes,
            process,
            name: None,
            options: Vec::new(),
            heard: Heard::default(),
            tap: None,
            next_exit_check: Instant::now(),
            has_exited: false,
        })
    }

    /// Shows all further traffic to `tap`.
    pub fn set_tap(&mut self, tap: Option<Tap>) {
        self.tap = tap;
    }

    /// The errors and warnings that it has given since its last search, other than refusals.
    pub fn complaints(&self) -> &[String] {
        &self.heard.complaints
    }

    /// The name that it gave itself.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What it announced of an option.
    pub fn option(&self, name: &str) -> Option<&OptionKind> {
        let found = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        found.map(|option| &option.kind)
    }

    /// Why its own list of options does not allow a setting, as the rest of a sentence about it.
    pub fn objection(&self, name: &str, value: &str) -> Option<String> {
        let (name, value) = (sanitize(name, 100), sanitize(value, 100));
        let Some(kind) = self.option(&name) else {
            let letters = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
            let like = self.options.iter().find(|option| letters(&option.name) == letters(&name));
            let hint = like.map(|option| format!("; it has '{}'", sanitize(&option.name, 100)));
            let hint = hint.unwrap_or_default();
            return Some(format!(
                "has no option '{name}', so it may ignore the value '{value}'{hint}"
            ));
        };
        let takes = sanitize(kind.objection(&value)?, 400);
        Some(format!("does not offer '{value}' for the option '{name}', which takes {takes}"))
    }

    /// Sends one line: a [`Command`], or its text.
    pub fn send(&mut self, line: impl Display) -> Result<(), Fault> {
        self.send_by(line, Instant::now() + Self::PATIENCE)
    }

    /// Sends text and a line end, unless the engine will not take it before the deadline.
    pub fn send_by(&mut self, text: impl Display, deadline: Instant) -> Result<(), Fault> {
        let text = format!("{text}\n");
        if let Some(tap) = &mut self.tap {
            text.lines().for_each(|line| tap(Direction::ToEngine, line));
        }
        self.pipes.send(text, deadline)
    }

    /// Sends a `setoption`. A refusal shows at the next [`ready`](Self::ready).
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.send(setoption(name, value))
    }

    /// Tells a newly started engine the rules. `sheets` is the folder of the added sheets.
    pub fn set_rules(&mut self, rules: &Rules, sheets: Option<&Path>) -> Result<(), Fault> {
        rule_options(rules, sheets).try_for_each(|(name, value)| self.set_option(name, &value))
    }

    /// Waits until the engine has dealt with all that it was sent, and reports its first refusal.
    pub fn ready(&mut self) -> Result<(), Fault> {
        self.send(Command::IsReady)?;
        self.await_readyok(Instant::now() + Self::PATIENCE)
    }

    /// Sends a query such as `legal white`, and returns its reply less the query's name.
    pub fn query(&mut self, query: impl Display) -> Result<String, Fault> {
        let query = query.to_string();
        self.send(&query)?;
        let deadline = Instant::now() + Self::PATIENCE;
        loop {
            match self.reply(deadline)? {
                Reply::Other(line) if Command::name_in(&line) == Command::name_in(&query) => {
                    return Ok(line[Command::name_in(&line).len()..].trim().into());
                }
                Reply::Error(error) => return Err(Fault::Refused(sanitize(error, 600))),
                _ => {}
            }
        }
    }

    /// Sends a `go` line and waits for the `bestmove`, showing each `info` line to `on_info`.
    pub fn go(
        &mut self,
        go: impl Display,
        deadline: Instant,
        on_info: impl FnMut(&Info),
    ) -> Result<Answer, Fault> {
        self.send_by(go, deadline)?;
        self.await_bestmove(deadline, on_info)
    }

    /// The next line. After a [`Fault::Timeout`] nothing is lost, so this and each `await_` method
    /// may be called again with a later deadline.
    pub fn reply(&mut self, deadline: Instant) -> Result<Reply, Fault> {
        Reply::read(&self.line(deadline)?).map_err(|cause| Fault::Illegal(cause.to_string()))
    }

    fn line(&mut self, deadline: Instant) -> Result<String, Fault> {
        let line = loop {
            if !self.has_exited && Instant::now() >= self.next_exit_check {
                self.has_exited = self.process.has_exited();
                self.next_exit_check = Instant::now() + EXIT_CHECK;
            }
            // After an exit that instant stays put, which leaves time to read the last words.
            let until = deadline.min(self.next_exit_check);
            match self.pipes.line(until) {
                Err(Fault::Timeout) if self.has_exited => return Err(Fault::Crash),
                Err(Fault::Timeout) if until < deadline => {}
                read => break read?,
            }
        };
        self.tap.iter_mut().for_each(|tap| tap(Direction::FromEngine, &line));
        Ok(line)
    }

    /// Reads the reply to `uci`.
    pub fn await_uciok(&mut self, deadline: Instant) -> Result<(), Fault> {
        loop {
            match self.reply(deadline)? {
                Reply::Name(name) => self.name = Some(sanitize(name, 100)),
                Reply::Option(option) => self.options.push(option),
                Reply::UciOk => return Ok(()),
                reply => self.heard.note(&reply),
            }
        }
    }

    /// Reads up to `readyok`, and reports the first option that was refused before it.
    pub fn await_readyok(&mut self, deadline: Instant) -> Result<(), Fault> {
        loop {
            match self.reply(deadline)? {
                Reply::ReadyOk => {
                    self.heard.error = None;
                    return self.heard.refusal.take().map(Fault::Refused).map_or(Ok(()), Err);
                }
                reply => self.heard.note(&reply),
            }
        }
    }

    /// Reads up to the `bestmove` of the search under way. If that is `(none)` after a refusal, the
    /// refusal is the outcome.
    pub fn await_bestmove(
        &mut self,
        deadline: Instant,
        mut on_info: impl FnMut(&Info),
    ) -> Result<Answer, Fault> {
        loop {
            let reply = self.reply(deadline)?;
            self.heard.note(&reply);
            match reply {
                Reply::Info(info) => on_info(&info),
                Reply::BestMove(BestMove { best, .. }) => {
                    let Heard { expect, error, .. } = std::mem::take(&mut self.heard);
                    return match (best, error) {
                        (None, Some(error)) => Err(Fault::Refused(error)),
                        _ => Ok(Answer { best, expect }),
                    };
                }
                _ => {}
            }
        }
    }
}

impl Drop for Engine {
    /// Gives a well engine a moment to leave by itself, before `process` is dropped and kills it.
    fn drop(&mut self) {
        let deadline = Instant::now() + Duration::from_millis(250);
        if self.send_by(Command::Quit, deadline).is_ok() {
            while self.line(deadline).is_ok() && Instant::now() < deadline {}
            self.process.await_exit(deadline);
        }
    }
}
