//! How many lines a second `astragal analyze` takes, and that its memory stays flat over 100,000.
//!
//! Run it with `cargo bench -p astragal --bench analyze`. Memory is read from `/proc`, so it is
//! reported only on Linux.

use astragal_engine::{Color, Dice, Event, Eyes, Game, Rules, Variant};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const CHECKPOINTS: [usize; 3] = [1_000, 10_000, 100_000];

/// The positions of endless games of the three variants, in which every choice is arbitrary.
fn positions() -> impl Iterator<Item = String> {
    let array = "fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    let start = |variant| Game::parse(&Rules::new(variant), array).unwrap();
    let variants = [Variant::Battle, Variant::Chance, Variant::Trickster];
    let (mut games, mut dice) = (variants.map(start), Dice::new(1));
    let all = (0usize..).map(move |line| {
        let game = &mut games[line % 3];
        let choice = |side| {
            let legal = game.legal(side);
            legal.get(line / 3 % legal.len().max(1)).copied()
        };
        let event = match Color::ALL.map(choice) {
            [Some(white), Some(black)] => Event::join(white, black),
            [white, black] => white.or(black).or_else(|| game.sample(&mut dice).ok()),
        };
        match event {
            Some(event) => game.play(event).unwrap(),
            None => *game = start(variants[line % 3]),
        }
        game.fen(Eyes::All)
    });
    // The others do not name their variant.
    all.filter(|position| position.contains(['=', ':']))
}

fn main() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_astragal"));
    command.args(["analyze", "--json", "--nodes", "100", "--seed", "1"]).stderr(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut answers, start) = (BufReader::new(output).lines(), Instant::now());
    // `cargo test --benches` only checks that this runs.
    let measuring = std::env::args().any(|argument| argument == "--bench");
    println!("{:>8} {:>16} {:>14}", "lines", "lines a second", "peak memory");
    for (position, count) in positions().zip(1..=CHECKPOINTS[if measuring { 2 } else { 0 }]) {
        writeln!(input, "{position}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains("bestmove"), "{position}");
        if CHECKPOINTS.contains(&count) {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
            let status = status.unwrap_or_default();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            let rate = count as f64 / start.elapsed().as_secs_f64();
            println!("{count:>8} {rate:>16.0} {:>14}", peak.map_or("unknown", str::trim));
        }
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
