//! `astragal analyze`: positions from the command line, from files or from standard input.

use super::effort::{EffortArgs, sides, up_to};
use super::remark;
use super::rollout::{RolloutArgs, Rollouts};
use super::rules::RulesArgs;
use crate::native::files::Lines;
use crate::record::pasted::{self, Entries, Entry, Pasted};
use crate::text::sanitize;
use crate::words;
use crate::words::paint::Paint;
use astragal_engine::internals::study::{Analyst, natural_side};
use astragal_engine::{Color, Limits, Rules, Searcher, Variant};
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The search that picks the choices for a rollout is limited by nodes, so that a seed repeats it.
const NODES_BEFORE_ROLLOUT: u64 = 500_000;

/// Show the best moves, the odds and the mix in a position
///
/// Each position gets one second, or 500,000 nodes before a rollout, unless --depth, --nodes or
/// --movetime sets another limit. One whose fields name its variant needs no --variant; a plain FEN
/// without it is read as chess.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  astragal analyze --variant battle 'startpos moves e4 d5'
  astragal analyze --variant battle --rollout 500 --threads 2 'startpos moves e4 d5'
  astragal analyze --variant chance --json --nodes 50000 --seed 1 positions.epd")]
pub struct Args {
    /// A position, moves or a game of PGN; a file of them; or - for standard input [default: -]
    #[arg(value_name = "POSITION|FILE", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    /// Whose eyes, choices and score [default: the side to act]
    #[arg(long, ignore_case = true, value_parser = sides())]
    side: Option<Color>,

    /// How many of the best moves to show [default: 3, or 1 with --json and no --rollout]
    #[arg(long, value_name = "COUNT", value_parser = up_to(Searcher::MOST_LINES))]
    multipv: Option<usize>,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    effort: EffortArgs,

    #[command(flatten)]
    rollout: RolloutArgs,
}

#[derive(Debug, PartialEq, Eq)]
enum Input {
    Position(String),
    File(PathBuf),
    Stdin,
}

/// Tells positions from files. A position that the shell has split into words is put together.
fn inputs(arguments: &[OsString]) -> Vec<Input> {
    let texts: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let is_file = |argument: &OsString| Path::new(argument).exists();
    let starts = texts.iter().filter(|text| pasted::has_start(text)).count();
    let is_loose = |word: &str| ["position", "fen", "w", "b", "moves"].contains(&word);
    let is_loose_move =
        |text: &str| !text.contains(' ') && text != "-" && !Path::new(text).exists();
    let is_move_list = starts == 0
        && texts.iter().all(|text| is_loose_move(text) && !text.contains("://"))
        && pasted::is_position(&texts.join(" "));
    if is_move_list || starts == 1 && texts.iter().any(|text| is_loose(text)) {
        return vec![Input::Position(texts.join(" "))];
    }
    let input = |(argument, text): (&OsString, &std::borrow::Cow<'_, str>)| match () {
        _ if text == "-" => Input::Stdin,
        _ if is_file(argument) => Input::File(argument.into()),
        _ if pasted::is_position(text) || text.contains(' ') && !text.contains('.') => {
            Input::Position(text.to_string())
        }
        _ => Input::File(argument.into()),
    };
    match arguments {
        [] => vec![Input::Stdin],
        _ => arguments.iter().zip(&texts).map(input).collect(),
    }
}

/// A run over any number of positions, of which it keeps none.
struct Run<'a> {
    args: &'a Args,
    rules: Rules,
    analyst: Analyst,
    rollouts: Option<Rollouts>,
    paint: Paint,
    analysed: usize,
    refused: usize,
    noted: bool,
    warned: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let usual = match args.rollout.is_wanted() {
        true => Limits::nodes(NODES_BEFORE_ROLLOUT),
        false => Limits::movetime(Duration::from_secs(1)),
    };
    let seed = args.effort.seed.unwrap_or(0);
    let mut analyst = args.effort.analyst(usual, seed)?;
    let mut run = Run {
        args,
        rules: args.rules.rules(Variant::Chess)?,
        rollouts: args.rollout.start(&mut analyst, seed)?,
        analyst,
        paint: Paint::for_stdout(),
        analysed: 0,
        refused: 0,
        noted: false,
        warned: false,
    };
    for input in inputs(&args.inputs) {
        match input {
            // Several lines pasted between one pair of quotes are read as a file's would be.
            Input::Position(text) if text.trim().contains(['\n', '\r']) => {
                run.lines(Lines::new(text.as_bytes(), "argument"))?;
            }
            Input::Position(text) => match pasted::read(&text, &run.rules, args.rules.variant) {
                Ok(position) => position.map_or(Ok(()), |position| run.analyse(&position))?,
                Err(error) => run.refuse(Some(&text), None, error)?,
            },
            Input::File(path) => match Lines::open(&path) {
                Ok(lines) => run.lines(lines)?,
                Err(error) => run.refuse(None, None, error)?,
            },
            Input::Stdin => {
                if io::stdin().is_terminal() {
                    remark(
                        "Paste positions, one on each line, or games. An empty line ends a list of moves, and Ctrl-D ends.",
                    );
                }
                run.lines(Lines::new(io::stdin().lock(), "standard input"))?;
            }
        }
    }
    match (run.analysed, run.refused) {
        (0, 0) => remark("note: the input holds no position"),
        (_, 0) => {}
        _ => return Err(super::Reported.into()),
    }
    Ok(())
}

impl Run<'_> {
    fn lines(&mut self, lines: Lines<impl BufRead>) -> anyhow::Result<()> {
        let mut entries = Entries::new(lines);
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.refuse(None, Some(entries.line()), error)?;
                    continue;
                }
            };
            match entry.read(&self.rules, self.args.rules.variant) {
                Ok(position) => position.map_or(Ok(()), |position| self.analyse(&position))?,
                Err((line, cause)) => {
                    let text = if let Entry::Line(_, text) = &entry { Some(&**text) } else { None };
                    self.refuse(text, Some(line), entries.error_at(line, cause))?;
                }
            }
        }
        Ok(())
    }

    fn analyse(
        &mut self,
        Pasted { game, assumed, id, is_chess960 }: &Pasted,
    ) -> anyhow::Result<()> {
        if *is_chess960 && !std::mem::replace(&mut self.warned, true) {
            remark(format_args!("warning: {}", Pasted::CHESS960_WARNING));
        }
        let note = assumed.then(|| {
            format!(
                "no variant was named, so the rules of {} were used; \
                 --variant battle, chance or trickster chooses others",
                words::rules(game.rules()).to_lowercase()
            )
        });
        if let Some(note) = note.as_ref().filter(|_| !self.noted) {
            remark(format_args!("note: {note}"));
            self.noted = true;
        }
        let side = self.args.side.unwrap_or_else(|| natural_side(game));
        let is_terse = self.args.json && self.rollouts.is_none();
        let lines = self.args.multipv.unwrap_or(if is_terse { 1 } else { 3 });
        let mut analysis = self.analyst.analyse(game, side, lines);
        if let Some(rollouts) = &self.rollouts {
            rollouts.run(|checker, progress| checker.check_analysis(&mut analysis, progress));
        }
        let bottom = self.args.side.unwrap_or(Color::White);
        let gap = if self.analysed == 0 { "" } else { "\n\n" };
        let text = match self.args.json {
            true => words::analysis::to_json(&analysis, id.as_deref(), note.as_deref()) + "\n",
            false => format!(
                "{gap}{}",
                words::analysis::to_text(&analysis, id.as_deref(), bottom, self.paint)
            ),
        };
        self.analysed += 1;
        io::stdout().write_all(text.as_bytes())?;
        self.rollouts.iter().try_for_each(Rollouts::require_uninterrupted)
    }

    fn refuse(
        &mut self,
        text: Option<&str>,
        line: Option<usize>,
        error: impl Display,
    ) -> anyhow::Result<()> {
        self.refused += 1;
        remark(format_args!("error: {error}"));
        if self.args.json {
            let input = text.map(|text| sanitize(text, 400));
            let object =
                serde_json::json!({"error": error.to_string(), "input": input, "line": line});
            writeln!(io::stdout(), "{object}")?;
        }
        Ok(())
    }
}
