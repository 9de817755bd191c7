//! How promptly the binary answers, how much memory it holds, and how both grow with the input.
//!
//! Run it with `cargo bench -p astragal --bench latency`. Memory is read from `/proc`, so it is
//! reported only on Linux.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 21;

/// Long enough for a search to be deep in its tree when it is stopped.
const THINKING: Duration = Duration::from_millis(50);

const TRICK: &str = "fen r2qk2r/pp3ppp/2nb1n2/3p4/3P2b1/2NB1N2/PP3PPP/R1BQ1RK1 w - - 3 10 \
                     warbands=iron:1,3,5,7,9,12/ember:2,4,6,8,10,11";
const CHECK: &str = "fen rnbqkbnr/ppp2ppp/8/1B1pp3/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 3";
const ARMIES: &str = "startpos moves warband:-/- army:KQRRBBNNPPPPPPPP/KQRRBBNNPPPPPPPP";

/// A variant, a start and some events, for every phase but `over`.
const PHASES: [(&str, &str, &str); 19] = [
    ("chess", "startpos", ""),
    ("battle", "startpos", ""),
    ("battle", "startpos", "moves e2e4 e7e5 d1h5 d8h4 h5h4"),
    ("battle", "startpos", "moves e2e4 d7d5 e4d5"),
    ("chance", "startpos", ""),
    ("chance", "startpos", "moves dice:5/3 e2e4 d7d5"),
    ("chance", "startpos", "moves dice:5/3 e2e4 d7d5 dice:6"),
    ("chance", "startpos", "moves dice:5/3 e2e4 d7d5 dice:6 e4d5"),
    ("chance", "fen r2qk2r/pP3ppp/8/8/8/8/P4PPP/R2QK2R w - - 0 20", "moves dice:1 b7b8q"),
    ("chance", CHECK, ""),
    ("chance", CHECK, "moves dice:111"),
    ("chance", CHECK, "moves dice:111 total:20/40"),
    ("trickster", "startpos", ""),
    ("trickster", "startpos", "moves warband:-/-"),
    ("trickster", ARMIES, "K@e1 K@e8"),
    ("trickster", TRICK, ""),
    ("trickster", TRICK, "moves deal:3,9/4,11"),
    ("trickster", TRICK, "moves deal:3,9/4,11 c3d5"),
    ("trickster", TRICK, "moves deal:3,9/4,11 c3d5 card:9/top"),
];

struct Engine {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start(variant: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_astragal"));
        command.args(["--variant", variant]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("the binary starts");
        Self { output: BufReader::new(child.stdout.take().expect("it is piped")), child }
    }

    /// Sends lines, and returns the first reply that starts with `prefix`.
    fn ask(&mut self, lines: &str, prefix: &str) -> String {
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{lines}\n").as_bytes()).expect("the engine listens");
        let mut replies = (&mut self.output).lines().map_while(Result::ok);
        let reply = replies.find(|line| line.starts_with(prefix) || line.contains("error"));
        reply.filter(|line| line.starts_with(prefix)).unwrap_or_else(|| panic!("no {prefix}"))
    }

    fn time(&mut self, lines: &str, prefix: &str) -> Duration {
        let start = Instant::now();
        self.ask(lines, prefix);
        start.elapsed()
    }

    /// The most memory that it has held, in MiB.
    fn peak_memory(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()));
        let kib =
            |status: String| status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok();
        status.ok().and_then(kib).unwrap_or(f64::NAN) / 1024.0
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().expect("it was started");
    }
}

/// The median and the worst of some runs, in milliseconds.
fn measure(run: impl FnMut() -> Duration) -> (f64, f64) {
    let mut times: Vec<Duration> = std::iter::repeat_with(run).take(RUNS).collect();
    times.sort();
    (times[RUNS / 2].as_secs_f64() * 1e3, times[RUNS - 1].as_secs_f64() * 1e3)
}

fn report(what: &str, (median, worst): (f64, f64)) {
    println!("{what:<40} median {median:7.3} ms   worst {worst:7.3} ms");
}

fn start_up() {
    let times = measure(|| {
        let start = Instant::now();
        let mut engine = Engine::start("chess");
        engine.ask("uci", "uciok");
        start.elapsed()
    });
    report("start to uciok", times);
}

fn stopping() {
    for (variant, start, events) in PHASES {
        let mut engine = Engine::start(variant);
        let status = engine.ask(&format!("position {start} {events}\nstatus"), "status");
        let phase = status.split(' ').nth(2).expect("a status names its phase");
        let side = if status.contains("actor black") { "black" } else { "white" };
        let times = measure(|| {
            engine.ask(&format!("go side {side} infinite\nisready"), "readyok");
            std::thread::sleep(THINKING);
            engine.time("stop", "bestmove")
        });
        report(&format!("stop to bestmove, {variant} {phase}"), times);
    }
}

fn memory() {
    for hash in [1, 16, 256] {
        let mut engine = Engine::start("chess");
        engine.ask(&format!("setoption name Hash value {hash}\nisready"), "readyok");
        for (variant, start, events) in PHASES {
            let position =
                format!("setoption name UCI_Variant value {variant}\nposition {start} {events}");
            engine.ask(&format!("{position}\ngo side white movetime 150"), "bestmove");
        }
        let peak = engine.peak_memory();
        let over = peak - f64::from(hash);
        println!("{:<40} peak {peak:7.1} MiB   over Hash {over:5.1} MiB", format!("Hash {hash}"));
    }
}

/// A game of the usual length, ten times that, and a hundred times.
fn growth() {
    for events in [400, 4000, 40_000] {
        let mut engine = Engine::start("battle");
        engine.ask("setoption name DrawClock value 0\nisready", "readyok");
        let idle = engine.peak_memory();
        let game = " g1f3 g8f6 f3g1 f6g8".repeat(events / 4);
        let script = format!("position startpos\nposition startpos moves{game}\nundo\nview");
        let (median, _) = measure(|| engine.time(&script, "view"));
        let (micros, bytes) = (median * 1e3, (engine.peak_memory() - idle) * f64::from(1 << 20));
        println!(
            "{:<40} {:7.3} µs and {:4.0} bytes an event",
            format!("position, undo, view: {events} events"),
            micros / events as f64,
            bytes / events as f64,
        );
    }
}

fn round_trip() {
    let mut engine = Engine::start("battle");
    let times = measure(|| engine.time("position startpos moves e2e4\ngo nodes 1", "bestmove"));
    report("position and go to bestmove, one node", times);
}

fn main() {
    start_up();
    round_trip();
    stopping();
    memory();
    growth();
}
