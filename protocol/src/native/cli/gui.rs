//! `astragal gui`: the board in the browser.

use super::rules::RulesArgs;
use crate::native::client::{Engine, Launch};
use crate::native::web::{self, Processes};
use crate::record::Records;
use crate::table::names;
use crate::table::page::{Chosen, Engines, Service, Setup};
use anyhow::{Context, anyhow};
use astragal_engine::{ByColor, Color, Searcher, SystemHost, Variant};
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::{path::PathBuf, sync::Arc};

/// The browser keeps its preferences by port, so the same one is tried first each time.
const USUAL_PORT: u16 = 8064;

/// Play on a board in the browser
///
/// The board is served to this computer alone, and needs no network. The flags choose the first
/// game; the page can start any other.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  astragal gui --variant trickster --side black --level 8")]
pub struct Args {
    /// A saved game to carry on
    #[arg(value_hint = clap::ValueHint::FilePath, conflicts_with = "variant")]
    file: Option<PathBuf>,

    /// The side that you play, or none, to watch two engines
    #[arg(long, default_value = "white", ignore_case = true)]
    side: Side,

    /// The engines' strength, from 0 to 20 [default: 20, or a saved game's; the page's first offer is 3]
    #[arg(long, value_parser = clap::value_parser!(u32).range(0..=20))]
    level: Option<u32>,

    /// Another engine to seat; give it twice to watch the first play the second
    #[arg(long, value_name = "CMD", value_parser = Launch::parse)]
    engine: Vec<Launch>,

    /// The time for each of an engine's choices [default: 700]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// The nodes for each of an engine's choices, in place of the default time
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Makes the dice and cards repeat, and with --nodes the engine's play too
    #[arg(long)]
    seed: Option<u64>,

    /// The port to listen on; 0 for any [default: 8064, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,

    /// Only print the address, and start no browser
    #[arg(long)]
    no_browser: bool,

    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    White,
    Black,
    None,
}

/// `itself` starts another copy of the program, where that is not the running executable.
pub fn run(args: &Args, itself: Option<Launch>) -> anyhow::Result<()> {
    let executable = || std::env::current_exe().map(Launch::program);
    let astragal = itself.map_or_else(executable, Ok).context("cannot find this program")?;
    let service = args.service(astragal)?;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match args.port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on any port")?,
    };
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "The board is at {address} (Ctrl-C ends it)")?;
    if !args.no_browser && io::stdout().is_terminal() {
        // Where no browser starts, the address above serves as well.
        open::that_in_background(address);
    }
    Ok(web::serve(listener, service)?)
}

impl Args {
    fn service(&self, astragal: Launch) -> anyhow::Result<Service> {
        let rules = self.rules.rules(Variant::Battle)?;
        let names = self.engine_names()?;
        let (you, engines) = match self.side {
            Side::White => (Some(Color::White), ByColor::new(0, 0)),
            Side::Black => (Some(Color::Black), ByColor::new(0, 0)),
            Side::None => (None, ByColor::new(0, usize::from(names.len() > 1))),
        };
        let setup = Setup::new(&rules, you, engines, self.level.unwrap_or(Searcher::FULL_SKILL));
        let (seeds, engine_seed) = Engines::seeds(self.seed, &SystemHost);
        let limits = Engines::limits(self.movetime, self.nodes);
        let processes = Processes::new(self.engine.iter().cloned().chain([astragal]).collect());
        let mut engines = Engines::new(names, Arc::new(processes), limits, engine_seed);
        engines.first_level = self.level.unwrap_or(engines.first_level);
        let service = Service::new(rules, engines, setup, seeds, self.rules.variant.is_none())?;
        if let Some(file) = &self.file {
            let chosen = Chosen { engines: !self.engine.is_empty(), level: self.level.is_some() };
            service.open(Records::open(file)?, chosen)?;
        }
        Ok(service)
    }

    /// The names of the engines given, each started once to see that it answers, and then Astragal's.
    fn engine_names(&self) -> anyhow::Result<Vec<String>> {
        let introduce = |launch: &Launch| {
            let program = launch.program.display();
            let engine = Engine::start(launch).map_err(|fault| anyhow!("{program} {fault}"))?;
            Ok(engine.name().map_or_else(|| program.to_string(), String::from))
        };
        self.engine.iter().map(introduce).chain([Ok(names::ENGINE.into())]).collect()
    }
}
