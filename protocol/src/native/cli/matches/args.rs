//! The flags of `astragal match`, and the match that they describe.

use super::engines::Engines;
use crate::native::cli::report::ResultArgs;
use crate::native::cli::{RulesArgs, Usage, remark};
use crate::native::client::Launch;
use crate::native::files::sheet_files;
use crate::native::tournament::{
    Dice, Digest, Entrant, Existing, Format, Journal, Match, Openings, Pace, Patience, Program,
    Schedule, Shard, Sprt, seconds, seconds_a_move,
};
use crate::native::writing::spare_inputs;
use astragal_engine::Variant;
use clap::value_parser;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  astragal match --variant chance
  astragal match --variant battle --engine cmd=./new name=new --engine cmd=./old name=old \\
      --games 2000 --nodes 5000 --seed 9 --concurrency 2 --out games.jsonl
  astragal match --variant trickster --engine cmd=./new --engine cmd=./old --tc 10+0.1 \\
      --sprt elo0=0 elo1=10 score=adjusted";

const FILES: &str = "Files";

/// Referee games between engines, and say which is stronger
///
/// Games come in pairs, with the same dice and the colours swapped. With no --engine, Astragal plays
/// the built-in greedy player; with one, that engine plays Astragal.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    engines: Engines,

    /// Games for each pairing of two engines [default: 100, or 1000000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,

    /// Who meets whom
    #[arg(long, value_name = "KIND", default_value_t = Format::RoundRobin)]
    tournament: Format,

    /// What the dice, the decks and the players' own seeds come from [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Whether the games of a pair have the same dice and decks
    #[arg(long, value_name = "HOW", value_enum, default_value_t)]
    dice: Dice,

    /// Battle: end a game as a draw once the referee has proven that best play draws it without a
    /// fight. It may spend so many nodes on that before each move
    #[arg(long, value_name = "NODES", num_args = 0..=1, default_missing_value = "100000")]
    adjudicate: Option<NonZeroU64>,

    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) concurrency: u16,

    /// Play one slice of the schedule, such as 2/8; `astragal report` merges the slices
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,

    #[command(flatten)]
    pub(super) results: ResultArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    pace: Pace,

    /// Seconds for each decision
    #[arg(long, value_name = "SECONDS", value_parser = seconds_a_move)]
    #[arg(conflicts_with = "movetime", help_heading = Pace::HEADING)]
    st: Option<NonZeroU32>,

    /// How late an answer may be [default: 20 on a clock, 2000 with --movetime]
    #[arg(long, value_name = "MS", help_heading = Pace::HEADING)]
    timemargin: Option<u32>,

    /// When an engine with no time limit has hung [default: 60 in a search, else 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = Pace::HEADING)]
    timeout: Option<Duration>,

    /// Start from these positions, move lists or PGN games, each for one pair in turn
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    openings: Option<PathBuf>,

    /// Take the openings in an order that follows from the seed
    #[arg(long, alias = "shuffle-openings", requires = "openings", help_heading = FILES)]
    shuffle: bool,

    /// Keep only the first N events of each opening: both sides' moves, and any dice, stakes and cards
    #[arg(long, value_name = "N", requires = "openings", help_heading = FILES)]
    plies: Option<usize>,

    /// Record each game as it ends, as a line of JSON
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    pub(super) out: Option<PathBuf>,

    /// Write the games as PGN too
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    pub(super) pgn: Option<PathBuf>,

    /// Add every line to and from the players to this file, with its time
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    pub(super) log: Option<PathBuf>,

    /// Play only the games that --out lacks
    #[arg(long, requires = "out", conflicts_with = "overwrite", help_heading = FILES)]
    resume: bool,

    /// Replace --out, --pgn and --log if they exist
    #[arg(long, help_heading = FILES)]
    pub(super) overwrite: bool,
}

impl Args {
    pub(super) fn plan(&self, sprt: Option<Sprt>) -> anyhow::Result<Match> {
        let pace = Pace { movetime: self.pace.movetime.or(self.st), ..self.pace };
        let entrants = self.engines.entrants(pace.or(Pace::USUAL))?;
        if sprt.is_some() && entrants.len() > 2 {
            return Err(Usage("--sprt compares two engines, but there are more".into()).into());
        }
        let mut rules = self.rules.rules(Variant::Chess)?;
        let mut openings = match &self.openings {
            Some(path) => Openings::read(path, self.plies, &mut rules, self.rules.variant)?,
            None => Openings::default(),
        };
        for (entrant, number) in entrants.iter().zip(1..) {
            entrant.set_up.check(&rules).map_err(|why| Usage(format!("engine {number}: {why}")))?;
        }
        let adjudicate = self.adjudicate.filter(|_| rules.variant() == Variant::Battle);
        if adjudicate != self.adjudicate {
            remark(
                "warning: --adjudicate has no effect, since only Battle Chess has solved endings",
            );
        }
        let games = self.games.unwrap_or(if sprt.is_some() { 1_000_000 } else { 100 });
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let resumed = || Journal::seed_in(self.out.as_ref().filter(|_| self.resume)?);
        let fresh = || rand::make_rng::<Xoshiro256PlusPlus>().next_u64() & Digest::EXACT_IN_JSON;
        let seed = self.seed.or_else(resumed).unwrap_or_else(fresh);
        if self.shuffle {
            openings.shuffle(seed);
        }
        let margin = self.timemargin.map(|ms| Duration::from_millis(ms.into()));
        Ok(Match {
            rules,
            sheets: self.rules.sheets.clone(),
            schedule: Schedule::new(self.tournament, entrants.len(), games, shard),
            entrants,
            openings,
            seed,
            dice: self.dice,
            adjudicate,
            patience: Patience { margin, timeout: self.timeout },
        })
    }

    /// Refuses to write to any file that the match reads, or to log into one of its results.
    pub(super) fn keep_files_apart(&self, plan: &Match) -> Result<(), String> {
        let sheets = plan.sheets.iter().flat_map(|folder| sheet_files(folder)).flatten();
        let mut inputs: Vec<PathBuf> = self.openings.iter().cloned().chain(sheets).collect();
        inputs.extend(plan.entrants.iter().flat_map(Entrant::inputs));
        inputs.retain(|path| path != Path::new("-"));
        for (flag, output) in [("--out", &self.out), ("--pgn", &self.pgn)] {
            output.iter().try_for_each(|output| spare_inputs(flag, output, &inputs))?;
        }
        inputs.extend(self.out.iter().chain(&self.pgn).cloned());
        self.log.iter().try_for_each(|log| spare_inputs("--log", log, &inputs))?;
        plan.entrants.iter().try_for_each(|entrant| match &entrant.program {
            Program::Command(Launch { stderr: Some(file), .. }) => {
                let own = self.openings.iter().chain(&self.out).chain(&self.pgn);
                spare_inputs("stderr=", file, &own.collect::<Vec<_>>())
            }
            _ => Ok(()),
        })
    }

    pub(super) fn existing(&self) -> Existing {
        match (self.resume, self.overwrite) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse("--resume goes on with its match, and --overwrite replaces it"),
        }
    }
}
