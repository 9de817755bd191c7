//! How true `expect` is in Trickster's set-up, against the scores that follow in self-play.
//!
//! A third of the games have the usual sheets, a third the further bundled ones, and a third made-up
//! sheets that no network has met, half of them with other ceilings. So that every band fills, a
//! quarter of the games start with random warbands, and a quarter with random armies too.
//!
//! Arguments: the games, and the nodes for each decision. A `.net` file takes the place of the
//! embedded network.

mod bands;
mod self_play;

use astragal_engine::internals::drafts;
use astragal_engine::playout::from_fn;
use astragal_engine::*;
use bands::Bands;
use rand::{RngExt, SeedableRng};

const PHASES: [Phase; 3] = [Phase::Warband, Phase::Army, Phase::Deploy];
const SHEETS: [&str; 3] = ["usual", "further", "made-up"];
/// A game is short if it is over within so many moves of each side.
const SHORT_GAME_MOVES: u32 = 5;

/// The start of a game with one of the kinds of [`SHEETS`].
fn start(sheets: usize, seed: u64) -> Game {
    let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rules = Rules::new(Variant::Trickster);
    match SHEETS[sheets] {
        "further" => drafts::play_only(&mut rules, Sheet::further_bundled()),
        "made-up" => drafts::play_made_up_sheets(&mut rules, rng),
        _ => {}
    }
    if !rules.added_sheets().is_empty() && rng.random_bool(0.5) {
        drafts::change_ceilings(&mut rules, rng);
    }
    match rng.random_range(0..4) {
        0 => drafts::with_warbands(&rules, rng),
        1 => drafts::with_armies(&rules, rng),
        _ => Game::new(&rules),
    }
}

/// Plays a game to its end. For each decision, gives its phase, what its side expected, and what that
/// side then scored with the luck taken out.
fn play(game: &mut Game, searcher: &mut Searcher, nodes: u64, seed: u64) -> Vec<(Phase, f64, f64)> {
    searcher.set_seed(seed);
    searcher.new_game();
    let mut said = Vec::new();
    let mut players = from_fn(|seen| {
        let decision =
            searcher.search(&seen.view(), &Limits::nodes(nodes), &Control::new(), |_| {});
        said.push((seen.status().phase, seen.side(), decision.report.score.expected().get()));
        decision.best.expect("the side was to act")
    });
    let luck = self_play::play_on(game, &mut players, seed, |_, _| true);
    drop(players);
    let outcome = game.status().outcome.expect("the draw clock ends every game");
    let whites = outcome.score(Color::White) - luck;
    let scored = |side| if side == Color::White { whites } else { 1.0 - whites };
    said.into_iter().map(|(phase, side, expect)| (phase, expect, scored(side))).collect()
}

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let (games, nodes) = (*numbers.first().unwrap_or(&6000), *numbers.get(1).unwrap_or(&1000));
    let mut searcher = Searcher::new();
    for path in std::env::args().filter(|argument| argument.ends_with(".net")) {
        let net = std::fs::read(path).expect("the network can be read");
        searcher.load_net(&net).expect("the network is sound");
    }

    let (mut by_phase, mut by_sheets) = <([Bands; 3], [Bands; 3])>::default();
    let (mut own_set_ups, mut short_games) = (0, 0);
    for number in 0..games {
        // Far from the seeds that training uses.
        let (seed, sheets) = (number + (1 << 62), number as usize % SHEETS.len());
        let mut game = start(sheets, seed);
        let is_own = game.events().is_empty();
        let decisions = play(&mut game, &mut searcher, nodes, seed);
        let within = |phases: &[Phase]| -> Vec<_> {
            let made = decisions.iter().filter(|(phase, ..)| phases.contains(phase));
            made.map(|&(_, expect, scored)| (expect, scored)).collect()
        };
        for (bands, phase) in by_phase.iter_mut().zip(PHASES) {
            bands.add(within(&[phase]).into_iter());
        }
        by_sheets[sheets].add(within(&PHASES).into_iter());
        own_set_ups += u32::from(is_own);
        short_games +=
            u32::from(is_own && within(&[Phase::Move]).len() as u32 <= 2 * SHORT_GAME_MOVES);
    }
    let titles = PHASES.map(|phase| phase.to_string()).into_iter().chain(SHEETS.map(String::from));
    for (title, bands) in titles.zip(by_phase.iter().chain(&by_sheets)) {
        bands.print(title, ["expect", "scored"]);
    }
    println!(
        "{short_games} of {own_set_ups} games from startpos were over within {SHORT_GAME_MOVES} moves"
    );
}
