//! The expected score that the engine's choices lose in Battle Chess endings of two and three
//! pieces, against exact values.
//!
//! The engine plays both sides of each ending up to its first fight or the draw, and every move and
//! first stake is judged. Arguments: the sets of material of each size, and the nodes a decision.

mod solver;

use astragal_engine::{
    Choice, Control, Decision, Event, Game, Limits, Phase, Rules, Searcher, Variant,
};
use cozy_chess::{Color, Piece, Square};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use solver::{CLOCK, Man, Solver};

type Rng = rand_xoshiro::Xoshiro256PlusPlus;

const POSITIONS_PER_MATERIAL: usize = 12;

#[derive(Default)]
struct Totals {
    endings: u32,
    decisions: u32,
    lost_by_moves: f64,
    lost_by_stakes: f64,
    draws: u32,
}

fn material(count: usize, rng: &mut Rng) -> Vec<Man> {
    let mut men: Vec<Man> = Vec::new();
    for color in [Color::White, Color::Black, Color::White].into_iter().take(count) {
        let taken = |role| {
            men.iter().any(|man| {
                man.role == role
                    && (role == Piece::Pawn || role == Piece::King && man.color == color)
            })
        };
        let role = Piece::ALL
            .into_iter()
            .filter(|&role| !taken(role))
            .choose(rng)
            .expect("a knight is always allowed");
        let points = rng.random_range(0..=[0, 0, 5, 0, 8, 8][role as usize]);
        men.push(Man { color, role, points, square: Square::A1 });
    }
    men
}

fn scatter(men: &mut [Man], rng: &mut Rng) -> Game {
    let squares: Vec<Square> = Square::ALL[8..56].sample(rng, men.len()).copied().collect();
    men.iter_mut().zip(squares).for_each(|(man, square)| man.square = square);
    let letter = |square: &Square| match men.iter().find(|man| man.square == *square) {
        Some(man) if man.color == Color::White => char::from(man.role).to_ascii_uppercase(),
        Some(man) => man.role.into(),
        None => '1',
    };
    let ranks: Vec<String> =
        Square::ALL.chunks(8).rev().map(|rank| rank.iter().map(letter).collect()).collect();
    let points: Vec<String> = men
        .iter()
        .filter(|man| man.points > 0)
        .map(|man| format!("{}:{}", man.square, man.points))
        .collect();
    let points = if points.is_empty() { "-".into() } else { points.join(",") };
    let text = format!(
        "fen {} {} - - 0 1 points={points}",
        ranks.join("/"),
        if rng.random() { 'w' } else { 'b' }
    );
    Game::parse(&Rules::new(Variant::Battle), &text).expect("the position is sound")
}

fn mix(decision: &Decision) -> [f64; 9] {
    let mut mix = [0.0; 9];
    for line in &decision.report.lines {
        if let [Event::Choice(Choice::Stake(stake))] = line.pv[..] {
            mix[usize::from(stake.0)] = line.mix.unwrap_or(0.0);
        }
    }
    mix
}

fn play(
    mut game: Game,
    mut men: Vec<Man>,
    solver: &mut Solver,
    mut go: impl FnMut(&Game, astragal_engine::Color) -> Decision,
    totals: &mut Totals,
) {
    totals.endings += 1;
    while game.status().outcome.is_none() {
        let (side, turns_left) = (game.turn(), |game: &Game| CLOCK - game.clock() as usize);
        let turn = Color::index(side as usize);
        let Some(Event::Move(mv)) = go(&game, side).best else {
            unreachable!("it is a move phase")
        };
        let best = f64::from(solver.value(&men, turn, turns_left(&game)));
        game.play(Event::Move(mv)).expect("the engine's move is legal");
        totals.decisions += 1;

        let on = |square: astragal_engine::Square| {
            men.iter().position(|man| man.square.to_string() == square.to_string())
        };
        if let Some(i) = on(mv.from()).filter(|_| mv != astragal_engine::Move::PASS) {
            let role = mv.promotion().map_or(men[i].role, |role| Piece::index(role as usize));
            let arrival =
                Man { role, square: mv.to().to_string().parse().expect("a square"), ..men[i] };
            if let Some(j) = on(mv.to()) {
                let fight = solver.fight(&men, i, j, arrival);
                totals.lost_by_moves += best - fight.solve().value;
                if game.status().phase == Phase::Wager {
                    let (ours, theirs) = (
                        fight.column_values(&mix(&go(&game, side))),
                        fight.row_values(&mix(&go(&game, !side))),
                    );
                    let secured = ours[..fight.columns].iter().copied().fold(1.0, f64::min);
                    totals.lost_by_stakes +=
                        theirs[..fight.rows].iter().copied().fold(0.0, f64::max) - secured;
                }
                return;
            }
            men[i] = arrival;
        }
        totals.lost_by_moves +=
            best - f64::from(1.0 - solver.value(&men, !turn, turns_left(&game)));
    }
    totals.draws += 1;
}

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let (sets, nodes) =
        (numbers.first().copied().unwrap_or(20), numbers.get(1).copied().unwrap_or(20_000));
    let mut rng = Rng::seed_from_u64(1);
    let mut engines = [("network", ""), ("hand-set", "net=false")].map(|(name, settings)| {
        let mut searcher = Searcher::new();
        searcher.set_seed(1);
        searcher.tune(settings).expect("the setting exists");
        (name, searcher)
    });
    for count in [2, 3] {
        let mut totals = [Totals::default(), Totals::default()];
        for _ in 0..sets {
            let (mut men, mut solver) = (material(count, &mut rng), Solver::default());
            for _ in 0..POSITIONS_PER_MATERIAL {
                let game = scatter(&mut men, &mut rng);
                for ((_, searcher), totals) in engines.iter_mut().zip(&mut totals) {
                    let go = |game: &Game, side| {
                        searcher.search(
                            &game.view(side),
                            &Limits::nodes(nodes),
                            &Control::new(),
                            |_| {},
                        )
                    };
                    play(game.clone(), men.clone(), &mut solver, go, totals);
                }
            }
        }
        for ((name, _), Totals { endings, decisions, lost_by_moves, lost_by_stakes, draws }) in
            engines.iter().zip(totals)
        {
            let (sides, per_move) = (f64::from(2 * endings), lost_by_moves / f64::from(decisions));
            println!(
                "{count} pieces, {name}: a side loses {:.4} by its moves ({per_move:.6} a move) and {:.4} by its stakes; \
                 {draws} of {endings} endings drawn without a fight",
                lost_by_moves / sides,
                lost_by_stakes / sides,
            );
        }
    }
}
