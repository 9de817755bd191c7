//! How well the engine's numbers hold, over fresh games: `expect` against the scores that followed,
//! the chance of a draw against the draws that came, and beliefs against the hands that were really held.
//!
//! Arguments: the games for each variant, and the nodes for each decision. Naming a variant leaves
//! the others out, and a `.net` file takes the place of the embedded network. With `sparring`, each game
//! starts from a position that arose against a weak player.

mod bands;
mod self_play;

use astragal_engine::internals::{against_a_weak_player, hand_chance};
use astragal_engine::playout::{Observation, Player};
use astragal_engine::*;
use bands::Bands;
use rand::{SeedableRng, seq::IndexedRandom};
use std::convert::Infallible;

/// `expect` against the score with the later luck taken out, and the chance of a draw against draws.
#[derive(Default)]
struct Calibration {
    scores: Bands,
    draws: Bands,
}

/// Sums of the log-loss of the belief and of the uniform one, and their number.
#[derive(Default)]
struct Losses([f64; 3]);

impl Losses {
    fn add(&mut self, game: &Game, side: Color) {
        let Some(deck) = game.deck(side, Eyes::All).filter(|deck| deck.pile_size() > 0) else {
            return;
        };
        let chance =
            deck.hand().and_then(|hand| hand_chance(game, side, hand.known())).unwrap_or(0.0);
        let left = 12 - deck.burnt().len();
        let terms = [-f64::from(chance).ln(), ((left * (left - 1) / 2) as f64).ln(), 1.0];
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }

    fn print(&self, name: &str) {
        let [belief, uniform, count] = self.0;
        println!(
            "log-loss on the hand of {name}: {:.3}, uniform {:.3}, over {count} tricks",
            belief / count,
            uniform / count
        );
    }
}

/// The engine in both seats. It notes what it expects at each move.
struct Forecaster<'a> {
    searcher: &'a mut Searcher,
    nodes: u64,
    /// Whether Black plays its cards at random.
    careless: bool,
    rng: rand_xoshiro::Xoshiro256PlusPlus,
    /// For each move: its side, and what that expected.
    said: Vec<(Color, Wdl)>,
}

impl Player for Forecaster<'_> {
    type Error = Infallible;

    fn choose(&mut self, seen: &Observation<'_>) -> Result<Event, Infallible> {
        let (side, phase, limits) = (seen.side(), seen.status().phase, Limits::nodes(self.nodes));
        let decision = self.searcher.search(&seen.view(), &limits, &Control::new(), |_| {});
        if phase == Phase::Move {
            self.said.push((side, decision.report.wdl.expect("they were asked for")));
        }
        let random = seen.legal().choose(&mut self.rng).copied();
        let is_careless = self.careless && phase == Phase::Card && side == Color::Black;
        Ok(if is_careless { random } else { decision.best }.expect("the side was to act"))
    }

    fn forced(&mut self, seen: &Observation<'_>, _: Event) -> Result<Event, Infallible> {
        self.choose(seen)
    }
}

/// Plays a game, in which Black plays its cards at random if `careless`.
fn play(
    searcher: &mut Searcher,
    variant: Variant,
    nodes: u64,
    seed: u64,
    careless: bool,
    calibration: &mut Calibration,
    losses: &mut Losses,
) {
    searcher.set_seed(seed + 1);
    searcher.set_wdl(true);
    searcher.new_game();
    let (mut rng, rules) = (SeedableRng::seed_from_u64(!seed), Rules::new(variant));
    let mut game = match std::env::args().any(|argument| argument == "sparring") {
        true => against_a_weak_player(&rules, searcher, &mut rng),
        false => Game::new(&rules),
    };
    let mut player = Forecaster { searcher, nodes, careless, rng, said: Vec::new() };
    let mut luck_by_move = Vec::new();
    let luck = self_play::play_on(&mut game, &mut player, seed, |game, luck| {
        match game.status().phase {
            Phase::Move => luck_by_move.push(luck),
            Phase::Card => losses.add(game, Color::Black),
            _ => {}
        }
        true
    });
    let outcome = game.status().outcome.expect("the draw clock ends every game");
    let said = player.said;
    calibration.scores.add(said.iter().zip(luck_by_move).map(|(&(side, wdl), luck_before)| {
        let later_luck = (luck - luck_before) * if side == Color::White { 1.0 } else { -1.0 };
        (wdl.expected_score(), outcome.score(side) - later_luck)
    }));
    calibration.draws.add(said.iter().map(|(_, wdl)| (wdl.draw, outcome.winner.is_none().into())));
}

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let (games, nodes) =
        (numbers.first().copied().unwrap_or(1000), numbers.get(1).copied().unwrap_or(2000));
    // Far from the seeds that training uses.
    let seeds = || (0..games).map(|game| game + (1 << 62));
    let (mut searcher, mut losses) = (Searcher::new(), Losses::default());
    for path in std::env::args().filter(|argument| argument.ends_with(".net")) {
        let net = std::fs::read(path).expect("the network can be read");
        searcher.load_net(&net).expect("the network is sound");
    }
    let only: Option<Variant> = std::env::args().find_map(|argument| argument.parse().ok());
    let wanted = |variant: &Variant| only.is_none_or(|only| only == *variant);
    for variant in [Variant::Battle, Variant::Chance, Variant::Trickster].into_iter().filter(wanted)
    {
        let mut calibration = Calibration::default();
        seeds().for_each(|seed| {
            play(&mut searcher, variant, nodes, seed, false, &mut calibration, &mut losses)
        });
        calibration.scores.print(variant, ["expect", "scored"]);
        calibration.draws.print(variant, ["draw", "drawn"]);
    }
    if !wanted(&Variant::Trickster) {
        return;
    }
    losses.print("the engine");
    let (mut losses, mut unused) = (Losses::default(), Calibration::default());
    seeds().step_by(3).for_each(|seed| {
        play(&mut searcher, Variant::Trickster, nodes, seed, true, &mut unused, &mut losses)
    });
    losses.print("a random card player");
}
