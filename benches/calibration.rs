//! How well the engine's numbers hold, over fresh games: `expect` against the scores that followed,
//! and beliefs against the hands that were really held.
//!
//! Arguments: the games for each variant, and the nodes for each decision. Naming a variant leaves
//! the others out, and a `.net` file takes the place of the embedded network.

use astragal_engine::internals::hand_chance;
use astragal_engine::*;
use rand::{SeedableRng, seq::IndexedRandom};

/// For each band of `expect` and each game: the decisions in it, and the sums of what they expected
/// and of the score that followed with the later luck taken out.
type Bands = [Vec<[f64; 3]>; 10];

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

/// Plays a game, in which Black plays its cards at random if `careless`.
fn play(
    searcher: &mut Searcher,
    variant: Variant,
    nodes: u64,
    seed: u64,
    careless: bool,
    bands: &mut Bands,
    losses: &mut Losses,
) {
    let (mut game, mut dice) = (Game::new(&Rules::new(variant)), Dice::new(seed));
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(!seed);
    searcher.set_seed(seed + 1);
    searcher.new_game();
    let (mut said, mut luck) = (Vec::new(), 0.0);
    let outcome = loop {
        let status = game.status();
        let mut choose = |side| {
            let decision =
                searcher.search(&game.view(side), &Limits::nodes(nodes), &Control::new(), |_| {});
            match status.phase {
                Phase::Move => said.push((side, decision.report.score.expected().get(), luck)),
                Phase::Card if side == Color::Black => losses.add(&game, side),
                _ => {}
            }
            let random = game.legal(side).choose(&mut rng).copied();
            if careless && status.phase == Phase::Card && side == Color::Black {
                random
            } else {
                decision.best
            }
        };
        let event = match status.actor {
            Actor::Side(side) => choose(side),
            Actor::Both => choose(Color::White)
                .zip(choose(Color::Black))
                .and_then(|(white, black)| Event::join(white, black)),
            Actor::Chance => {
                game.sample(&mut dice).ok().inspect(|&event| luck += searcher.luck(&game, event))
            }
            Actor::None => break status.outcome.expect("the game is over"),
        };
        game.play(event.expect("someone was to act")).expect("the event is legal");
    };
    let mut sums = [[0.0; 3]; 10];
    for (side, expect, luck_before) in said {
        let later_luck = (luck - luck_before) * if side == Color::White { 1.0 } else { -1.0 };
        let band = &mut sums[((expect * 10.0) as usize).min(9)];
        *band = [band[0] + 1.0, band[1] + expect, band[2] + outcome.score(side) - later_luck];
    }
    bands
        .iter_mut()
        .zip(sums)
        .filter(|(_, sums)| sums[0] > 0.0)
        .for_each(|(band, sums)| band.push(sums));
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
        let mut bands = Bands::default();
        seeds().for_each(|seed| {
            play(&mut searcher, variant, nodes, seed, false, &mut bands, &mut losses)
        });
        for (i, band) in bands.iter().enumerate().filter(|(_, band)| !band.is_empty()) {
            let [count, expected, scored] =
                [0, 1, 2].map(|part| band.iter().map(|sums| sums[part]).sum::<f64>());
            let gap = (scored - expected) / count;
            // Decisions in one game share its result, so the margin counts games.
            let spread: f64 = band
                .iter()
                .map(|[n, expected, scored]| (scored - expected - gap * n).powi(2))
                .sum();
            let (expected, margin) = (expected / count, 1.96 * spread.sqrt() / count);
            println!(
                "{variant:<9} band {i}: {:5} games, expect {expected:.3}, scored {gap:+.3} ± {margin:.3}",
                band.len()
            );
        }
    }
    if !wanted(&Variant::Trickster) {
        return;
    }
    losses.print("the engine");
    let (mut losses, mut unused) = (Losses::default(), Bands::default());
    seeds().step_by(3).for_each(|seed| {
        play(&mut searcher, Variant::Trickster, nodes, seed, true, &mut unused, &mut losses)
    });
    losses.print("a random card player");
}
