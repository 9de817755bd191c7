//! How much a move loses on average against rollouts: by a search, and by a glance of one ply.
//!
//! In positions from self-play, a first rollout picks the best of the candidates. A second, with other
//! dice, measures how far each player's move trails that one, so luck in the picking is not counted.
//! Rollouts are imperfect too, so the true loss is somewhat higher.
//!
//! Arguments: the variant, the positions, and the games for each candidate in each rollout.

mod self_play;

use astragal_engine::playout::from_fn;
use astragal_engine::rollout::{Estimate, Rollout, Settings};
use astragal_engine::*;
use rand::{SeedableRng, seq::IndexedRandom};

/// About what 10 ms buy.
const SEARCH_NODES: u64 = 15_000;
/// The candidates are so many best moves of a search, and the players' own.
const LINES: usize = 3;
/// The nodes for each decision in self-play and in the rollouts, and the moves after which those end.
const PLAYOUT_NODES: u64 = 100;
const PLAYOUT_MOVES: u32 = 10;
const NORMAL_95: f64 = 1.96;

fn search(searcher: &mut Searcher, view: &View, limits: Limits) -> Decision {
    searcher.search(view, &limits, &Control::new(), |_| {})
}

/// A game of self-play, cut off before a random one of its moves.
fn random_position(searcher: &mut Searcher, variant: Variant, seed: u64) -> Game {
    let (mut game, mut moves) = (Game::new(&Rules::new(variant)), Vec::new());
    let mut players = from_fn(|seen| {
        search(searcher, &seen.view(), Limits::nodes(PLAYOUT_NODES)).best.expect("it was to act")
    });
    self_play::play_on(&mut game, &mut players, seed, |game, _| {
        moves.extend((game.status().phase == Phase::Move).then(|| game.clone()));
        true
    });
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    moves.choose(&mut rng).expect("every game has a move").clone()
}

fn roll_out(game: &Game, choices: &[Event], games: u32, seed: u64) -> Vec<Estimate> {
    let mut settings = Settings::new(games);
    (settings.seed, settings.nodes) = (seed, PLAYOUT_NODES);
    (settings.truncation, settings.drops_choices) = (Some(PLAYOUT_MOVES), false);
    let mut rollout = Rollout::new(&Searcher::new(), game, game.turn(), choices, &settings)
        .expect("the choices are legal");
    rollout.advance(games, &Control::new());
    rollout.estimates()
}

/// The loss of the search's move, and of the glance's.
fn losses(searcher: &mut Searcher, game: &Game, games: u32, seed: u64) -> [f64; 2] {
    let view = game.view(game.turn());
    let played = [Limits::nodes(SEARCH_NODES), Limits::depth(1)]
        .map(|limits| search(searcher, &view, limits).best.expect("it was to move"));
    searcher.set_lines(LINES).expect("so many lines are allowed");
    let lines = search(searcher, &view, Limits::nodes(SEARCH_NODES)).report.lines;
    searcher.set_lines(1).expect("so many lines are allowed");
    let mut choices = Vec::new();
    for choice in played.into_iter().chain(lines.iter().map(|line| line.pv[0])) {
        choices.extend((!choices.contains(&choice)).then_some(choice));
    }

    let first = roll_out(game, &choices, games, 2 * seed + 1);
    let best = (0..choices.len()).min_by(|&a, &b| first[a].behind.total_cmp(&first[b].behind));
    let best = choices[best.expect("there is a choice")];
    played.map(|choice| match choice == best {
        true => 0.0,
        false => {
            let second = roll_out(game, &[best, choice], games, 2 * seed + 2);
            second[0].expect - second[1].expect
        }
    })
}

fn main() {
    let variant = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(Variant::Chance);
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let (positions, games) = (numbers.next().unwrap_or(200), numbers.next().unwrap_or(100));
    let mut searcher = Searcher::new();
    let measure = |seed: u64| {
        searcher.set_seed(seed);
        searcher.new_game();
        let game = random_position(&mut searcher, variant, seed);
        losses(&mut searcher, &game, games, seed)
    };
    let all: Vec<[f64; 2]> = (1..=positions.into()).map(measure).collect();
    for (player, name) in ["a search", "one ply"].into_iter().enumerate() {
        let count = f64::from(positions);
        let mean = all.iter().map(|losses| losses[player]).sum::<f64>() / count;
        let squares: f64 = all.iter().map(|losses| (losses[player] - mean).powi(2)).sum();
        let margin = NORMAL_95 * (squares / (count - 1.0) / count).sqrt();
        println!("{variant}: a move by {name} loses {mean:.4} ± {margin:.4}");
    }
}
