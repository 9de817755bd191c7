//! When an engine agrees to a draw, and when it offers one.

use astragal_engine::{Game, Square};

/// An engine agrees to a draw unless it expects more than this.
const MOST_EXPECTED_TO_AGREE: f64 = 0.505;

/// Chances come in thousandths. An ending is dead from `LEAST_DEAD` of a draw, and any position is
/// when the draw is certain.
const CERTAIN: u32 = 1000;
const LEAST_DEAD: u32 = 970;
const MOST_PIECES_OF_AN_ENDING: usize = 8;

/// An engine that has offered a draw does not ask again for so many moves.
pub const MOVES_BETWEEN_OFFERS: u32 = 15;

/// Whether an engine that expects this score agrees to a draw.
pub fn is_acceptable(expect: f64) -> bool {
    expect <= MOST_EXPECTED_TO_AGREE
}

/// Whether these chances of a win, a draw and a loss leave nothing to play for. An even gamble is
/// worth half a point too, but is no reason to stop.
pub fn is_dead(game: &Game, [_, draw, _]: [u32; 3]) -> bool {
    let pieces = Square::all().filter_map(|square| game.piece_on(square)).count();
    draw == CERTAIN || draw >= LEAST_DEAD && pieces <= MOST_PIECES_OF_AN_ENDING
}
