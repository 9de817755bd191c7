//! Random endings.

use crate::solver::Man;
use astragal_engine::{Game, Rules, Variant};
use cozy_chess::{BitBoard, Color, Piece, Square};
use rand::RngExt;
use rand::seq::IteratorRandom;

pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// White has the first man and the third. At most one is a pawn.
pub fn material(count: usize, rng: &mut Rng) -> Vec<Man> {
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

/// Puts the men on random squares, with a random side to move.
pub fn scatter(men: &mut [Man], clock: usize, rng: &mut Rng) -> Game {
    let mut free = BitBoard::FULL;
    for man in men.iter_mut() {
        let fits = |square: &Square| man.role != Piece::Pawn || Square::ALL[8..56].contains(square);
        man.square = free.into_iter().filter(fits).choose(rng).expect("the board has room");
        free ^= man.square.bitboard();
    }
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
        "fen {} {} - - {clock} 1 points={points}",
        ranks.join("/"),
        if rng.random() { 'w' } else { 'b' }
    );
    Game::parse(&Rules::new(Variant::Battle), &text).expect("the position is sound")
}
