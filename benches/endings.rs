//! How long a search takes to solve a Battle Chess ending from nothing, and how soon it answers a
//! `stop` while it is solving. Also how far the network is from the truth with four officers, on the
//! sets of material that training leaves out.
//!
//! The argument is how many random sets of material of each kind to try, beside the hardest known.

use astragal_engine::internals::{Endings, Material};
use astragal_engine::{Color, Control, Game, Limits, Role, Rules, Searcher, Variant};
use rand::SeedableRng;
use std::time::{Duration, Instant};

type Rng = rand_xoshiro::Xoshiro256PlusPlus;

const OFFICERS: &[Role] = &[Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];
/// No search here comes near this.
const AMPLE_TIME: Duration = Duration::from_secs(600);
const STOPS: u64 = 40;
/// The network is tried on so many placements of each set of material.
const PLACEMENTS: usize = 200;

struct Kind {
    name: &'static str,
    pieces: usize,
    roles: &'static [Role],
    hardest_known: &'static [&'static str],
}

const KINDS: [Kind; 3] = [
    Kind { name: "Three officers", pieces: 3, roles: OFFICERS, hardest_known: &[] },
    Kind {
        name: "Three pieces, pawns too",
        pieces: 3,
        roles: &Role::ALL,
        hardest_known: &["8/p7/8/8/8/8/1P4P1/8 w - - 0 1", "8/3p4/8/8/8/8/2P1Q3/8 w - - 0 1"],
    },
    Kind {
        name: "Four officers",
        pieces: 4,
        roles: OFFICERS,
        hardest_known: &[
            "7b/3k4/8/8/8/8/2K1Q3/8 w - - 0 1 points=c2:5,e2:7,d7:8,h8:5",
            "7n/3k4/8/8/8/8/2K1R3/8 w - - 0 1 points=c2:5,d7:4",
        ],
    },
];

fn parse(fen: &str) -> Option<Game> {
    Game::parse(&Rules::new(Variant::Battle), &format!("fen {fen}")).ok()
}

/// Some material on random squares; none if the rules refuse that.
fn scattered(material: &Material, rng: &mut Rng) -> Option<Game> {
    parse(&material.scattered(&Rules::new(Variant::Battle), 0, rng))
}

fn random_ending(kind: &Kind, rng: &mut Rng) -> Option<Game> {
    scattered(&Material::random(kind.pieces, kind.roles, rng), rng)
}

/// The network's mean error in expected score over one set of material; none if the rules refuse it.
fn static_error(material: &Material, rng: &mut Rng) -> Option<f64> {
    let (mut endings, mut searcher) = (Endings::default(), Searcher::new());
    let error = |_| {
        let game = scattered(material, rng)?;
        let estimate = searcher.evaluate(&game).network?.expected().get();
        let estimate = if game.turn() == Color::White { estimate } else { 1.0 - estimate };
        Some((estimate - endings.expected(&game)?).abs() / PLACEMENTS as f64)
    };
    (0..PLACEMENTS).map(error).sum()
}

fn time_until_exact(game: &Game) -> Duration {
    let mut searcher = Searcher::new();
    searcher.new_game();
    let (view, limits) = (game.view(game.turn()), Limits::movetime(AMPLE_TIME));
    let report = searcher.search(&view, &limits, &Control::new(), |_| {}).report;
    assert!(report.exact);
    report.time
}

fn mebibytes_kept(game: &Game) -> usize {
    let mut endings = Endings::default();
    endings.expected(game);
    endings.bytes().div_ceil(1 << 20)
}

/// The longest wait for an answer, over stops spread through the solving of one ending.
fn slowest_stop(game: &Game) -> Duration {
    let (mut searcher, view) = (Searcher::new(), game.view(game.turn()));
    let stop_after = |delay| {
        let control = Control::new();
        std::thread::scope(|scope| {
            let stopper = scope.spawn(|| {
                std::thread::sleep(delay);
                let stopped = Instant::now();
                control.stop();
                stopped
            });
            let report =
                searcher.search(&view, &Limits::movetime(AMPLE_TIME), &control, |_| {}).report;
            let answered = Instant::now();
            let stopped = stopper.join().expect("the thread only sleeps");
            (!report.exact).then(|| answered - stopped)
        })
    };
    (1..=STOPS)
        .map(|i| Duration::from_millis(30 + i))
        .filter_map(stop_after)
        .max()
        .unwrap_or_default()
}

fn main() {
    let sets = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(20);
    let mut rng = Rng::seed_from_u64(1);
    for kind in &KINDS {
        let random = std::iter::repeat_with(|| random_ending(kind, &mut rng)).flatten().take(sets);
        let games = kind.hardest_known.iter().filter_map(|fen| parse(fen)).chain(random);
        let mut timed: Vec<_> = games.map(|game| (time_until_exact(&game), game)).collect();
        timed.sort_by_key(|(time, _)| *time);
        let (median, (most, slowest)) = (timed[timed.len() / 2].0, &timed[timed.len() - 1]);
        let kept =
            timed.iter().rev().take(3).map(|(_, game)| mebibytes_kept(game)).max().unwrap_or(0);
        println!(
            "{}: {median:.2?} at the median and {most:.2?} at most, for {}; the three slowest keep up to {kept} MiB",
            kind.name,
            slowest.fen(astragal_engine::Eyes::All)
        );
    }
    let errors = std::iter::repeat_with(|| {
        let material = Material::random(KINDS[2].pieces, OFFICERS, &mut rng);
        material.is_set_apart().then(|| static_error(&material, &mut rng))?
    });
    let error = errors.flatten().take(sets).sum::<f64>() / sets as f64;
    println!("The network's mean error with four officers: {error:.3}");
    let hardest = parse(KINDS[2].hardest_known[0]).expect("the position is sound");
    println!("From stop to the answer while solving: {:.2?} at most", slowest_stop(&hardest));
}
