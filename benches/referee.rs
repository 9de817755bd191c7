//! How fast the referee is, and how its memory and `report`'s time grow with the games.
//!
//! Run it with `cargo bench -p astragal --bench referee`, or add `-- GAMES` for a longest match of
//! other than 10,000 games. The players are this program itself, answering at once through pipes.
//! Memory is read from `/proc`, so it is reported only on Linux.

use astragal::internals::Records;
use astragal_engine::{Color, Game, Rules, Variant};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::io::{self, BufRead};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The argument that makes this program a player.
const PLAY: &str = "play";

/// Plays Battle Chess at random.
fn play() {
    let rules = Rules::new(Variant::Battle);
    let (mut game, mut known) = (Game::new(&rules), String::new());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("uci", _) => println!("option name Seed type spin default 0 min 0 max 99999\nuciok"),
            ("isready", _) => println!("readyok"),
            ("setoption", option) => {
                if let Some(seed) = option.strip_prefix("name Seed value ") {
                    rng = Xoshiro256PlusPlus::seed_from_u64(seed.parse().expect("a number"));
                }
            }
            ("ucinewgame", _) => (game, known) = (Game::new(&rules), "startpos".into()),
            ("position", text) => {
                let news = text[known.len()..].split_whitespace().filter(|&word| word != "moves");
                game.play_all(news.map(|word| word.parse().expect("an event"))).expect("all legal");
                text.clone_into(&mut known);
            }
            ("go", words) => {
                let side =
                    if words.starts_with("side white") { Color::White } else { Color::Black };
                println!("bestmove {}", game.legal(side).choose(&mut rng).expect("a choice"));
            }
            _ => return,
        }
    }
}

/// Runs `astragal`, and returns its seconds and the most memory that it held, in MiB.
fn measure(args: &[&str], file: &Path) -> (f64, f64) {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_astragal"));
    command.args(args).arg(file).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut child, mut peak) = (command.spawn().expect("the binary starts"), f64::NAN);
    while child.try_wait().expect("it was started").is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let kib =
            |text: String| text.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok();
        peak = status.ok().and_then(kib).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().expect("it was started").success(), "astragal {args:?} failed");
    (start.elapsed().as_secs_f64(), peak / 1024.0)
}

fn decisions_in(file: &Path) -> usize {
    let records = Records::open(file).expect("the match wrote it").map(|r| r.expect("it is sound"));
    let played_out = records.inspect(|record| assert!(record.game.status().outcome.is_some()));
    played_out.map(|record| record.decisions.len()).sum()
}

fn main() {
    if std::env::args().any(|arg| arg == PLAY) {
        return play();
    }
    let most: u32 = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(10_000);
    let me = format!("cmd={}", std::env::current_exe().expect("it has a path").display());
    let folder = tempfile::tempdir().expect("there is room for a folder");
    for games in [most / 10, most] {
        let file = folder.path().join(format!("{games}.jsonl"));
        let words = format!("match --variant battle --seed 1 --games {games} --each arg={PLAY}");
        let mut args: Vec<&str> = words.split(' ').collect();
        args.extend(["--engine", &me, "--engine", &me, "--out"]);
        let (seconds, peak) = measure(&args, &file);
        let rate = decisions_in(&file) as f64 / seconds;
        println!("match,  {games:6} games: {rate:7.0} decisions a second, peak {peak:5.1} MiB");

        let (seconds, peak) = measure(&["report"], &file);
        let rate = file.metadata().expect("it was read").len() as f64 / 1e6 / seconds;
        println!("report, {games:6} games: {rate:7.1} MB a second,        peak {peak:5.1} MiB");
    }
}
