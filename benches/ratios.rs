//! Speed as ratios, each measured side by side: perft against cozy-chess, nodes a second against
//! Stockfish (if `stockfish` is on the path or in /usr/games), and two threads against one.

use astragal_engine::{Color, Control, Game, Limits, Rules, Searcher, Variant};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const MILLISECONDS: u64 = 500;
const MIDDLEGAME: &str = "r2qk2r/pp3ppp/2nb1n2/3p4/3P2b1/2NB1N2/PP3PPP/R1BQ1RK1 w kq - 3 10";

/// Runs the two by turns, and prints their median speeds and the median of their ratios.
fn compare(name: &str, mut ours: impl FnMut() -> f64, mut theirs: impl FnMut() -> f64) {
    let rounds: Vec<(f64, f64)> = (0..ROUNDS).map(|_| (ours(), theirs())).collect();
    let median = |of: fn(&(f64, f64)) -> f64| {
        let mut all: Vec<f64> = rounds.iter().map(of).collect();
        all.sort_by(f64::total_cmp);
        all[ROUNDS / 2]
    };
    let (ours, theirs, ratio) =
        (median(|r| r.0) / 1e6, median(|r| r.1) / 1e6, median(|r| r.0 / r.1));
    println!("{name:<42} {ours:8.2} against {theirs:8.2} million a second: {ratio:.2} times");
}

fn per_second(count: impl FnOnce() -> u64) -> f64 {
    let start = Instant::now();
    count() as f64 / start.elapsed().as_secs_f64()
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut count = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            count += moves.len() as u64;
            false
        });
        return count;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            count += cozy_perft(&next, depth - 1);
        }
        false
    });
    count
}

fn our_speed(variant: Variant, threads: usize) -> f64 {
    let rest = match variant {
        Variant::Chance => "moves dice:6",
        Variant::Trickster => "hands=3,9/?",
        _ => "",
    };
    let game = Game::parse(&Rules::new(variant), &format!("fen {MIDDLEGAME} {rest}"))
        .expect("the position is sound");
    let mut searcher = Searcher::new();
    searcher.set_hash(16).and(searcher.set_threads(threads)).expect("the settings are in range");
    let limits = Limits::movetime(Duration::from_millis(MILLISECONDS));
    per_second(|| {
        searcher.search(&game.view(Color::White), &limits, &Control::new(), |_| {}).report.nodes
    })
}

fn stockfish_speed() -> Option<f64> {
    let start =
        |program| Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = start("stockfish").or_else(|_| start("/usr/games/stockfish")).ok()?;
    let (mut input, output) = (child.stdin.take()?, BufReader::new(child.stdout.take()?));
    writeln!(input, "uci\nisready\nposition fen {MIDDLEGAME}\ngo movetime {MILLISECONDS}").ok()?;
    let lines =
        output.lines().map_while(Result::ok).take_while(|line| !line.starts_with("bestmove"));
    let speed =
        lines.filter_map(|line| line.split_once(" nps ")?.1.split(' ').next()?.parse().ok()).last();
    drop(input);
    child.wait().ok().and(speed)
}

fn main() {
    let game = Game::new(&Rules::new(Variant::Chess));
    compare(
        "perft 6, against cozy-chess",
        || per_second(|| game.perft(6, &Control::new()).iter().map(|(_, count)| count).sum()),
        || per_second(|| cozy_perft(&cozy_chess::Board::default(), 6)),
    );
    let has_stockfish = stockfish_speed().is_some();
    for variant in [Variant::Battle, Variant::Chance, Variant::Trickster] {
        match has_stockfish {
            true => compare(
                &format!("{variant} nodes, against Stockfish"),
                || our_speed(variant, 1),
                || stockfish_speed().unwrap_or(f64::NAN),
            ),
            false => println!(
                "{variant} nodes, against Stockfish: not measured, since it is not installed"
            ),
        }
        compare(
            &format!("{variant} nodes, two threads against one"),
            || our_speed(variant, 2),
            || our_speed(variant, 1),
        );
    }
}
