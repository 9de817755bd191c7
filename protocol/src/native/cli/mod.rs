//! The command line: a file for each subcommand, and the exit statuses that they share.

mod analyze;
mod bench;
mod completions;
mod effort;
mod gui;
mod matches;
mod play;
mod report;
mod review;
mod rollout;
mod rules;
mod serve;
mod train;

use crate::native::client::Launch;
use clap::{Parser, Subcommand};
use rules::RulesArgs;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

const SUCCESS: u8 = 0;
const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

/// An engine for Battle Chess, Chance Chess, Trickster's Chess and plain chess
///
/// With no subcommand it speaks its protocol, which is UCI plus dice, wagers and cards, on standard
/// input and output.
#[derive(Debug, Parser)]
#[command(name = "astragal", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  echo 'go depth 4' | astragal --variant battle")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    Analyze(analyze::Args),
    Play(play::Args),
    Review(review::Args),
    Match(Box<matches::Args>),
    Report(report::Args),
    Train(train::Args),
    Bench(bench::Args),
    Gui(gui::Args),
    Completions(completions::Args),
}

impl Cli {
    fn run(self, itself: Option<Launch>) -> anyhow::Result<()> {
        let Some(command) = self.command else { return serve::run(&self.rules) };
        match command {
            Command::Analyze(args) => analyze::run(&args),
            Command::Play(args) => play::run(&args),
            Command::Review(args) => review::run(&args),
            Command::Match(args) => matches::run(&args),
            Command::Report(args) => report::run(&args),
            Command::Train(args) => train::run(&args),
            Command::Bench(_) => bench::run(),
            Command::Gui(args) => gui::run(&args, itself),
            Command::Completions(args) => completions::run(&args),
        }
    }
}

/// Flags that make no sense together, in a way that clap cannot see. It exits with status 2, where
/// every other error exits with 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Bad input of which the user was told as it came, while the rest went on.
#[derive(Debug, thiserror::Error)]
#[error("some of the input was refused")]
struct Reported;

/// Writes a line to standard error, whose loss is no reason to stop.
fn remark(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(exit_status(Cli::parse().run(None)))
}

/// Runs the program inside another, such as Python, and returns its exit status. `itself` is the
/// command by which it can start a copy of itself.
pub fn main_as(itself: Launch, arguments: Vec<OsString>) -> u8 {
    let words = std::iter::once("astragal".into()).chain(arguments);
    exit_status(Cli::parse_from(words).run(Some(itself)))
}

/// Tells the user of an error, and says how the program is to exit.
fn exit_status(outcome: anyhow::Result<()>) -> u8 {
    let Err(error) = outcome else { return SUCCESS };
    let closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    // Whoever closed the output has read all that they wanted.
    if error.downcast_ref().is_some_and(closed) {
        return SUCCESS;
    }
    if !error.is::<Reported>() {
        let _ = writeln!(io::stderr(), "error: {error:#}");
    }
    if error.is::<Usage>() { BAD_USAGE } else { BAD_INPUT }
}
