//! Random position strings for self-play to start from.

use crate::board::{Board, ByColor, Color, Piece, Role, Square, scramble};
use crate::rules::battle::pool;
use crate::rules::{Rules, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

/// The most pieces that a side of an ending has, each entry being equally likely.
const MOST_PIECES: [usize; 8] = [1, 2, 2, 2, 3, 3, 4, 6];
/// What those pieces are drawn from.
const PIECE_BAG: [Role; 12] = {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Pawn, Knight, Knight, Bishop, Bishop, Rook, Rook, Queen, Queen, King]
};
/// The sizes of the two sides in a lopsided position, and what each is drawn from.
const MANY_PIECES: std::ops::RangeInclusive<usize> = 3..=9;
const FEW_PIECES: [usize; 6] = [1, 1, 1, 2, 2, 3];
const ANY_BUT_KING: [Role; 10] = {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Knight, Bishop, Rook, Rook, Queen, Queen, Queen, Queen]
};
const RUNNER_BAG: [Role; 8] = {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Knight, Bishop, Rook, Queen, Queen, King]
};
/// How often a side is given its king, where the game does not need it.
const KEEPS_KING: f64 = 0.4;
/// How often a piece in an ending may have wager points, and how often it then has all of them.
const HAS_POINTS: f64 = 0.75;
const HAS_ALL_POINTS: f64 = 0.25;
/// Half of the endings start with a clock of up to this.
const LATEST_CLOCK: u32 = 80;
/// Of so many sets of material, one is kept for testing.
const SETS_FOR_ONE_SET_APART: u64 = 5;

/// Battle Chess from the usual array, with some pieces and points taken away. Best play seldom leaves a
/// king with 7 points, say, and yet has to know what they are worth in order to choose a stake.
pub fn odds(rng: &mut impl Rng) -> String {
    /// The most that a piece's chance to be missing can be, and how often one has spent points.
    const MOST_MISSING: f64 = 0.4;
    const HAS_SPENT: f64 = 0.6;

    let fields: Vec<_> = Board::USUAL_ARRAY.split(' ').collect();
    let array = Board::from_fen(&fields).expect("the array is sound");
    let (mut board, mut points) = (Board::EMPTY, Vec::new());
    let missing = rng.random_range(0.0..MOST_MISSING);
    for (square, piece) in Square::all().filter_map(|at| Some((at, array.piece_on(at)?))) {
        if piece.role != Role::King && rng.random_bool(missing) {
            continue;
        }
        board.put(piece, square);
        let most = pool(piece.role);
        let left = if rng.random_bool(HAS_SPENT) { rng.random_range(0..=most) } else { most };
        points.extend((left > 0).then(|| format!("{square}:{left}")));
    }
    with_points(&board, &points)
}

fn with_points(board: &Board, points: &[String]) -> String {
    match points {
        [] => format!("{board} points=-"),
        _ => format!("{board} points={}", points.join(",")),
    }
}

/// A few pieces a side, anywhere.
pub fn ending(rules: &Rules, rng: &mut impl Rng) -> String {
    let most = *MOST_PIECES.choose(rng).unwrap_or(&1);
    let roles = ByColor::from_fn(|_| {
        let count = rng.random_range(1..=most);
        PIECE_BAG.sample(rng, count).copied().collect()
    });
    scattered(roles, ByColor::new(HAS_POINTS, HAS_POINTS), rules, rng)
}

/// Many pieces against few. The many have often been promoted, and so have few points.
pub fn lopsided(rules: &Rules, rng: &mut impl Rng) -> String {
    let count = rng.random_range(MANY_PIECES);
    let mut many: Vec<Role> =
        (0..count).filter_map(|_| ANY_BUT_KING.choose(rng).copied()).collect();
    many.extend(rng.random_bool(KEEPS_KING).then_some(Role::King));
    let count = *FEW_PIECES.choose(rng).unwrap_or(&1);
    let mut few: Vec<Role> = RUNNER_BAG.sample(rng, count).copied().collect();
    // The last piece that a person keeps is most often the king.
    if !few.contains(&Role::King) && rng.random_bool(KEEPS_KING) {
        few[0] = Role::King;
    }
    let (strong, share_with_points) =
        (Color::ALL[rng.random_range(0..2)], rng.random_range(0.0..HAS_POINTS).powi(2));
    scattered(
        ByColor::facing(strong, many, few),
        ByColor::facing(strong, share_with_points, 1.0),
        rules,
        rng,
    )
}

/// Each side's pieces on random squares. `has_points` is how often a piece that can have wager points
/// still has some.
fn scattered(
    mut roles: ByColor<Vec<Role>>,
    has_points: ByColor<f64>,
    rules: &Rules,
    rng: &mut impl Rng,
) -> String {
    let is_battle = rules.variant() == Variant::Battle;
    let mut pieces = Vec::new();
    for color in Color::ALL {
        // Only Battle Chess for all the pieces is played on without a king.
        if (!is_battle || rules.king_is_goal()) && !roles[color].contains(&Role::King) {
            roles[color].push(Role::King);
        }
        for &role in &roles[color] {
            let points = match is_battle && rng.random_bool(has_points[color]) {
                true if rng.random_bool(HAS_ALL_POINTS) => pool(role),
                true => rng.random_range(0..=pool(role)),
                false => 0,
            };
            pieces.push((Piece { color, role }, points));
        }
    }
    Material(pieces).scattered(rules, random_clock(rng), rng)
}

/// The turns without progress that a random position starts with.
pub fn random_clock(rng: &mut impl Rng) -> u32 {
    rng.random_range(0..2) * rng.random_range(0..LATEST_CLOCK)
}

/// Some pieces, each with its wager points.
#[derive(Clone, Debug)]
pub struct Material(Vec<(Piece, u8)>);

impl Material {
    /// So many pieces of some roles, with any points. Both sides have one at least.
    pub fn random(count: usize, roles: &[Role], rng: &mut impl Rng) -> Self {
        let piece = |place: usize| {
            let color = Color::ALL[if place < 2 { place } else { rng.random_range(0..2) }];
            let role = roles[rng.random_range(0..roles.len())];
            (Piece { color, role }, rng.random_range(0..=pool(role)))
        };
        Self((0..count).map(piece).collect())
    }

    /// Whether it is one of the sets that are kept for testing, and that training never solves. That
    /// depends neither on the order of the pieces nor on which side is which.
    pub fn is_set_apart(&self) -> bool {
        let army = |side| {
            let ours = self.0.iter().filter(|(piece, _)| piece.color == side);
            let fighters =
                ours.map(|&(piece, points)| (piece.role as u64) << u8::BITS | u64::from(points));
            scramble(fighters.map(scramble).fold(0, u64::wrapping_add))
        };
        army(Color::White).wrapping_add(army(Color::Black)).is_multiple_of(SETS_FOR_ONE_SET_APART)
    }

    /// A position with the pieces on random squares, and a random side to move.
    pub fn scattered(&self, rules: &Rules, clock: u32, rng: &mut impl Rng) -> String {
        let (mut board, mut points) = (Board::EMPTY, Vec::new());
        for &(piece, left) in &self.0 {
            let fits = |square: &Square| {
                let on_end_rank = matches!(square.rank(), 0 | 7);
                !(board.occupied().has(*square) || piece.role == Role::Pawn && on_end_rank)
            };
            let Some(square) = Square::all().filter(fits).choose(rng) else { continue };
            board.put(piece, square);
            points.extend((left > 0).then(|| format!("{square}:{left}")));
        }
        board.give_turn(Color::ALL[rng.random_range(0..2)]);
        (0..clock).for_each(|_| board.pass());
        match rules.variant() {
            Variant::Battle => with_points(&board, &points),
            _ => board.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn a_fifth_of_all_material_is_set_apart_whatever_its_order_and_colours() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let sets = Vec::from_iter((0..2000).map(|_| Material::random(4, &Role::ALL, &mut rng)));
        for set in &sets {
            let flip =
                |&(piece, points): &(Piece, u8)| (Piece { color: !piece.color, ..piece }, points);
            let twin = Material(set.0.iter().rev().map(flip).collect());
            assert_eq!(set.is_set_apart(), twin.is_set_apart(), "{set:?}");
        }
        assert!((300..500).contains(&sets.iter().filter(|set| set.is_set_apart()).count()));
    }
}
