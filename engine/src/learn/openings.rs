//! Where self-play starts. A share of the games starts from random endings and set-ups, which play
//! from `startpos` would reach too seldom for the network to learn them.

use crate::board::{Board, Color, Piece, Role, Square};
use crate::game::Game;
use crate::rules::battle::pool;
use crate::rules::trickster::{Army, Cards, Warband};
use crate::rules::{Rules, Variant};
use crate::search::trickster::scatter;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

pub fn for_self_play(rules: &Rules, rng: &mut impl Rng) -> Game {
    let position = match (rules.variant(), rng.random_range(0..100)) {
        (Variant::Battle, 0..55) | (Variant::Chance, 0..10) => ending(rules, rng),
        (Variant::Trickster, 0..15) => format!("{} {}", ending(rules, rng), warbands(rules, rng)),
        (Variant::Trickster, 15..40) => format!("{} {}", Board::USUAL_ARRAY, warbands(rules, rng)),
        (Variant::Trickster, 40..70) => {
            format!("{} {}", deployment(rules, rng), warbands(rules, rng))
        }
        _ => return Game::new(rules),
    };
    Game::parse(rules, &format!("fen {position}")).unwrap_or_else(|_| Game::new(rules))
}

/// A few pieces a side, anywhere.
fn ending(rules: &Rules, rng: &mut impl Rng) -> String {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    let (mut board, mut points, battle) =
        (Board::EMPTY, Vec::new(), rules.variant() == Variant::Battle);
    let most = *[1, 2, 2, 2, 3, 3, 4, 6].choose(rng).unwrap_or(&1);
    for color in Color::ALL {
        let drawn = rng.random_range(1..=most);
        let mut roles: Vec<Role> =
            [Pawn, Pawn, Pawn, Knight, Knight, Bishop, Bishop, Rook, Rook, Queen, Queen, King]
                .sample(rng, drawn)
                .copied()
                .collect();
        roles.extend((!battle && !roles.contains(&King)).then_some(King));
        for role in roles {
            let fits = |square: &Square| {
                !board.occupied().has(*square) && (role != Pawn || (1..7).contains(&square.rank()))
            };
            let Some(square) = Square::all().filter(fits).choose(rng) else { continue };
            board.put(Piece { color, role }, square);
            if battle && pool(role) > 0 && rng.random_bool(0.7) {
                points.push(format!("{square}:{}", rng.random_range(1..=pool(role))));
            }
        }
    }
    board.give_turn(Color::ALL[rng.random_range(0..2)]);
    (0..rng.random_range(0..2) * rng.random_range(0..80)).for_each(|_| board.pass());
    match points.is_empty() {
        _ if !battle => board.to_string(),
        true => format!("{board} points=-"),
        false => format!("{board} points={}", points.join(",")),
    }
}

/// Two armies bought at random, and scattered.
fn deployment(rules: &Rules, rng: &mut impl Rng) -> String {
    let mut board = Board::EMPTY;
    for color in Color::ALL {
        let (taste, mut army) = (
            Role::ALL.map(|_| rng.random_range(0.05..1.0f32).powi(2)),
            Army::default().with(Role::King),
        );
        let appetite = |role: &Role, army: Army| {
            f32::from(army.has_room_for(*role, rules))
                * taste[*role as usize]
                * f32::from(Army::STANDARD.count(*role))
        };
        while let Ok(&role) = Role::ALL.choose_weighted(rng, |role| appetite(role, army)) {
            army = army.with(role);
        }
        scatter(&mut board, color, army, rng.random(), rng);
    }
    board.to_string()
}

fn warbands(rules: &Rules, rng: &mut impl Rng) -> String {
    let plain = rng.random_bool(0.25);
    let mut pick = || {
        let sheet = rules.sheets().choose(rng).filter(|_| !plain && rng.random_bool(0.9))?;
        Warband::new(sheet, Cards::ALL.iter().sample(rng, 6).into_iter().collect())
    };
    format!("warbands={}/{}", pick().unwrap_or_default(), pick().unwrap_or_default())
}
