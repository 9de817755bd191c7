//! Tunes the search's margins by self-play, with SPSA (simultaneous perturbation stochastic approximation).
//!
//! Each step changes all the parameters at random, plays a pair of games against the opposite change,
//! and moves them towards the winner's. Arguments: the variant, the pairs, and the nodes for each decision.

mod self_play;

use astragal_engine::internals::{SearchParams, set_params};
use astragal_engine::playout::from_fn;
use astragal_engine::*;
use rand::{RngExt, SeedableRng};

type Field = fn(&mut SearchParams) -> &mut f32;

/// The parameters, by their names in the option `Lab`. Each is tuned by its logarithm.
const TUNED: [(&str, Field); 5] = [
    ("gap", |params| &mut params.reduction_margin),
    ("late", |params| &mut params.late_move_reduction),
    ("futility", |params| &mut params.futility_margin),
    ("gain", |params| &mut params.gain_margin),
    ("aspiration", |params| &mut params.aspiration_margin),
];
type Point = [f32; TUNED.len()];

/// How far each side is from the present point: a factor of about 1.8.
const PERTURBATION: f32 = 0.6;
/// How far a point moves for each unit of score by which a pair is won.
const STEP: f32 = 0.5;
/// A game of Battle Chess is judged once it is down to so many pieces. The margins matter little after
/// that, and the chases that follow would take most of the time and bring most of the noise.
const JUDGED_PIECES: usize = 9;
const JUDGES_DEPTH: u32 = 2;
const PAIRS_PER_REPORT: u64 = 100;

fn usual_point(variant: Variant) -> Point {
    TUNED.map(|(_, field)| field(&mut SearchParams::new(variant, true)).ln())
}

fn describe(point: Point) -> String {
    let setting = |((name, _), log): (&(&str, Field), f32)| format!("{name}={:.4}", log.exp());
    TUNED.iter().zip(point).map(setting).collect::<Vec<_>>().join(",")
}

/// White's score in a game between two searchers, less its luck.
fn whites_score(variant: Variant, mut seats: [&mut Searcher; 2], nodes: u64, seed: u64) -> f64 {
    for searcher in &mut seats {
        searcher.set_seed(seed + 1);
        searcher.new_game();
    }
    let mut game = Game::new(&Rules::new(variant));
    let mut players = from_fn(|seen| {
        let (searcher, limits) = (&mut seats[seen.side() as usize], Limits::nodes(nodes));
        let decision = searcher.search(&seen.view(), &limits, &Control::new(), |_| {});
        decision.best.expect("the side was to act")
    });
    let luck = self_play::play_on(&mut game, &mut players, seed, |game, _| {
        let pieces = Square::all().filter_map(|square| game.piece_on(square)).count();
        variant != Variant::Battle || pieces > JUDGED_PIECES
    });
    drop(players);
    if let Some(outcome) = game.status().outcome {
        return outcome.score(Color::White) - luck;
    }
    let (view, limits) = (game.view(Color::White), Limits::depth(JUDGES_DEPTH));
    seats[0].clear_hash();
    let verdict = seats[0].search(&view, &limits, &Control::new(), |_| {}).report.score;
    verdict.expected().get() - luck
}

fn main() {
    let variant = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(Variant::Battle);
    let mut numbers = std::env::args().filter_map(|word| word.parse().ok());
    let (pairs, nodes) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(2000));
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut point, mut sum) = (usual_point(variant), Point::default());
    let [mut plus, mut minus] = [Searcher::new(), Searcher::new()];
    for pair in 1..=pairs {
        let signs: Point = std::array::from_fn(|_| if rng.random() { 1.0 } else { -1.0 });
        for (searcher, by) in [(&mut plus, PERTURBATION), (&mut minus, -PERTURBATION)] {
            set_params(searcher, |params| {
                for (i, (_, field)) in TUNED.iter().enumerate() {
                    *field(params) = (point[i] + by * signs[i]).exp();
                }
            });
        }
        let as_white = whites_score(variant, [&mut plus, &mut minus], nodes, pair);
        let as_black = 1.0 - whites_score(variant, [&mut minus, &mut plus], nodes, pair);
        let surplus = ((as_white + as_black) / 2.0 - 0.5) as f32;
        for i in 0..TUNED.len() {
            point[i] += STEP * surplus * signs[i];
            sum[i] += if 2 * pair > pairs { point[i] } else { 0.0 };
        }
        if pair % PAIRS_PER_REPORT == 0 {
            println!("after {pair} pairs: {}", describe(point));
        }
    }
    let mean = sum.map(|sum| sum / pairs.div_ceil(2) as f32);
    println!("the mean over the second half: {}", describe(mean));
}
