//! Criterion benchmarks of the engine's parts: move generation, evaluation, solvers and search.

use astragal_engine::internals::{evaluator, move_count, trick_game};
use astragal_engine::{Color, Control, Game, Limits, Role, Rules, Searcher, Variant};
use criterion::{Criterion, criterion_group, criterion_main};
use std::hint::black_box;
use std::path::Path;

fn middlegame(variant: Variant) -> Game {
    let board = "fen r2qk2r/pp3ppp/2nb1n2/3p4/3P2b1/2NB1N2/PP3PPP/R1BQ1RK1 w kq - 3 10";
    let rest = match variant {
        Variant::Chance => "moves dice:6",
        Variant::Trickster => "warbands=veil:1,2,4,7,9,12/iron:1,3,5,7,9,12 hands=3,9/?",
        _ => "",
    };
    Game::parse(&Rules::new(variant), &format!("{board} {rest}")).expect("the position is sound")
}

fn move_generation(criterion: &mut Criterion) {
    for &variant in Variant::ALL {
        let game = middlegame(variant);
        criterion.bench_function(&format!("moves/{variant}"), |b| {
            b.iter(|| move_count(black_box(&game)))
        });
    }
}

/// Evaluates each of a position's successors in turn, as a search does: with the embedded network,
/// and with that of release 1.0.0, by which builds can be compared.
fn evaluation(criterion: &mut Criterion) {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/1.0.0");
    for variant in [Variant::Battle, Variant::Chance, Variant::Trickster] {
        let game = middlegame(variant);
        let after = |event| {
            let mut next = game.clone();
            next.play(event).map(|()| next).expect("the move is legal")
        };
        let successors: Vec<Game> = game.legal(Color::White).into_iter().map(after).collect();
        let file = std::fs::read(released.join(format!("{variant}.net"))).expect("it is there");
        for (name, file) in [("embedded", None), ("released", Some(&file[..]))] {
            let mut evaluate = evaluator(variant, file).expect("the network is sound");
            let mut next = successors.iter().cycle();
            criterion.bench_function(&format!("evaluate/{variant}/{name}"), |b| {
                b.iter(|| next.next().map(&mut evaluate))
            });
        }
    }
}

/// A root trick with 66 hands a side, until the best replies gain at most 0.001 of a game, which
/// is 0.002 in value.
fn tricks(criterion: &mut Criterion) {
    for roles in [[Role::Queen, Role::King], [Role::Knight, Role::Rook], [Role::Pawn, Role::Pawn]] {
        let values = if roles[1] == Role::King {
            [1.0, 1.0, -0.4, 1.0, 0.0]
        } else {
            [0.2, 0.25, -0.2, 0.0, -0.02]
        };
        let game = trick_game(&middlegame(Variant::Trickster), roles, values)
            .expect("it is a Trickster game");
        assert!(
            game.players.iter().all(|player| player.holdings.len() == 66)
                && game.solve(0.002, 3000).gap <= 0.002
        );
        let name = format!("trick/{}-{}", roles[0], roles[1]);
        criterion.bench_function(&name, |b| b.iter(|| black_box(&game).solve(0.002, 3000)));
    }
}

fn search(criterion: &mut Criterion) {
    let mut searcher = Searcher::new();
    for &variant in Variant::ALL {
        let view = middlegame(variant).view(Color::White);
        criterion.bench_function(&format!("search/{variant}/20000-nodes"), |b| {
            b.iter(|| {
                searcher.new_game();
                searcher.search(&view, &Limits::nodes(20_000), &Control::new(), |_| {})
            });
        });
    }
}

criterion_group!(benches, move_generation, evaluation, tricks, search);
criterion_main!(benches);
