//! `astragal play`: a game in the terminal.

use super::effort::{EffortArgs, sides, up_to};
use super::{RulesArgs, Usage};
use crate::native::terminal::{self, SaveFile, Setup};
use crate::record::{Record, pasted};
use crate::table::{Seat, Seating, Table, names};
use crate::words;
use anyhow::{Context, ensure};
use astragal_engine::{ByColor, Color, Dice, Game, Limits, Searcher, Variant};
use std::path::PathBuf;
use std::time::Duration;

const SEED_HELP: &str =
    "Fix the dice, the cards and the engine's draws from its mixes; 0 takes a seed from the system";

/// Play in the terminal, against the engine or beside a real board
///
/// The game is Battle Chess unless --variant names another. The engine and its hints think for one
/// second, unless --depth, --nodes or --movetime sets another limit.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  astragal play --variant chance --side black --level 5
  astragal play --table --white Ann --black Ben --save game.jsonl")]
#[command(mut_arg("seed", |flag| flag.help(SEED_HELP)))]
pub struct Args {
    /// Your side; the engine takes the other [default: white, or with --table both]
    #[arg(long, ignore_case = true, value_parser = sides())]
    side: Option<Color>,

    /// The engine's strength, from 0 to 20
    #[arg(long, default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Searcher::FULL_SKILL)))]
    level: u32,

    /// Play at a real board: type in your own dice and cards, and ask for advice at any point
    #[arg(long)]
    table: bool,

    /// Your name, in a game against the engine
    #[arg(long, conflicts_with_all = ["white", "black"])]
    name: Option<String>,

    /// White's name
    #[arg(long, value_name = "NAME")]
    white: Option<String>,

    /// Black's name
    #[arg(long, value_name = "NAME")]
    black: Option<String>,

    /// Start from a position, written as for analyze
    #[arg(long, conflicts_with = "load")]
    position: Option<String>,

    /// Go on with a saved game
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    load: Option<PathBuf>,

    /// Which of the file's games to load [default: the last]
    #[arg(long, value_name = "N", requires = "load", value_parser = up_to(usize::MAX))]
    game: Option<usize>,

    /// Save the game after every event
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    save: Option<PathBuf>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    effort: EffortArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (record, loaded) = match &args.load {
        Some(_) if args.rules != RulesArgs::default() => {
            return Err(Usage("a saved game has its own variant and house rules".into()).into());
        }
        Some(path) => SaveFile::load(path, args.game).map(|(record, file)| (record, Some(file)))?,
        None => (Record::new(args.start()?, ByColor::default()), None),
    };
    let file = match &args.save {
        Some(path) if !loaded.as_ref().is_some_and(|loaded| loaded.is_at(path)) => {
            Some(SaveFile::create(path, "go on with its game by --load")?)
        }
        _ => loaded,
    };
    let seating = args.seating(&record);
    if record.two_people && args.side.is_none() && !args.table {
        let advice = "with --table they go on, but now the engine takes a side";
        super::remark(format_args!("note: two people played this game; {advice}"));
    }
    if args.name.is_some() && seating.lone_person().is_none() {
        return Err(Usage("two people play, so name them with --white and --black".into()).into());
    }
    // A saved game hides cards on purpose, but a `?` in a typed position may be a slip.
    for side in seating.dealt_sides().into_iter().filter(|_| args.load.is_none()) {
        let cause = "hand is not known; give it in hands=, or play it with --table";
        ensure!(record.game.knows_hand(side), "{}'s {cause}", words::side(side));
    }
    let names = ByColor::from_fn(|side| match (seating.seats[side], seating.lone_person()) {
        (Seat::Engine, _) => names::engine(args.level),
        (Seat::Person, Some(_)) => names::PLAYER.into(),
        (Seat::Person, None) => words::side(side).into(),
    });
    let seed = args.effort.seed.filter(|&seed| seed != 0);
    // Hidden cards are dealt from a stream of their own, so that dealing them shifts no throw.
    let [mut dice, shuffles] =
        [seed, seed.map(|seed| !seed)].map(|seed| seed.map_or_else(Dice::from_entropy, Dice::new));
    let mut table = Table::open(record, seating, names, shuffles);
    for side in Color::ALL {
        let given = &ByColor::new(&args.white, &args.black)[side];
        let own = args.name.as_ref().filter(|_| seating.lone_person() == Some(side));
        if let Some(name) = given.as_ref().or(own).filter(|name| !name.trim().is_empty()) {
            table.name(side, name.trim().into());
        }
    }
    terminal::play(Setup {
        table,
        level: args.level,
        analyst: args.effort.analyst(Limits::movetime(Duration::from_secs(1)), dice.next_seed())?,
        dice,
        file,
        autosave: args.save.is_some(),
    })
}

impl Args {
    fn start(&self) -> anyhow::Result<Game> {
        let rules = self.rules.rules(Variant::Battle)?;
        let Some(text) = &self.position else { return Ok(Game::new(&rules)) };
        let position = pasted::read(text, &rules, self.rules.variant).context("--position")?;
        let position = position.context("--position: expected a position")?;
        if position.is_chess960 {
            super::remark(format_args!("warning: {}", pasted::Pasted::CHESS960_WARNING));
        }
        Ok(position.game)
    }

    /// The engine takes the side that is left to it, or else its old seat. A real board needs none.
    fn seating(&self, record: &Record) -> Seating {
        let old_seat = names::engine_in(&record.players).unwrap_or(Color::Black);
        let engine = self.side.map(|side| !side).or((!self.table).then_some(old_seat));
        let seat = |side| if Some(side) == engine { Seat::Engine } else { Seat::Person };
        Seating { seats: ByColor::from_fn(seat), real_board: self.table }
    }
}
