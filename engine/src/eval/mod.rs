//! Static evaluation: a hand-set model for each variant, and a network for each of the three.
//!
//! Both give a *lead*, which adds up like material. [`squash`] turns a lead into a *value*, which
//! averages like a result: -1 for a loss, 0 for a draw, 1 for a win.

mod accumulator;
pub mod battle;
pub mod chance;
pub mod chess;
pub mod inputs;
pub mod net;
pub mod trickster;

pub use accumulator::Accumulator;

use crate::board::{Board, Color, Role, Square};

/// No estimate is this good, so any value beyond it is a result that the search has seen.
pub const CERTAIN: f32 = 0.998;

/// The centipawns, on the Elo scale, in a lead of 1.
pub const CENTIPAWNS_PER_LEAD: f32 = 800.0 / std::f32::consts::LN_10;

/// A hand-set model's terms, each a name and White's lead by it.
pub type Terms<const N: usize> = [(&'static str, f32); N];

pub fn total<const N: usize>(terms: Terms<N>) -> f32 {
    terms.iter().map(|(_, lead)| lead).sum()
}

/// The hyperbolic tangent, kept short of [`CERTAIN`]. A rational form is faster than the library's,
/// and gives the same bits on every platform.
#[inline(always)]
pub fn squash(lead: f32) -> f32 {
    let x = lead.clamp(-4.5, 4.5);
    let y = x * x;
    0.997 * x * (135_135.0 + y * (17_325.0 + y * (378.0 + y)))
        / (135_135.0 + y * (62_370.0 + y * (3150.0 + y * 28.0)))
}

/// What a small change of lead does to a value.
pub fn slope(value: f32) -> f32 {
    1.0 - value * value
}

/// White's sum, less Black's, of something that each piece has.
#[inline(always)]
fn balance(board: &Board, of: impl Fn(Color, Role, Square) -> f32) -> f32 {
    let sum = |color| -> f32 {
        board.side(color).into_iter().map(|square| of(color, board.role_on(square), square)).sum()
    };
    sum(Color::White) - sum(Color::Black)
}

/// A rule of thumb for where pieces belong, in pawns: officers in the middle, pawns far advanced.
#[inline(always)]
fn placement(color: Color, role: Role, square: Square) -> f32 {
    match role {
        Role::Pawn => {
            [0.0, 0.0, 0.03, 0.08, 0.18, 0.35, 0.7, 0.9][usize::from(square.relative(color).rank())]
        }
        Role::King => 0.0,
        _ => 0.05 * f32::from(square.centrality()),
    }
}

/// The share of a lead that is left when the draw by the clock is this many turns away.
fn urgency(turns_left: u32) -> f32 {
    (turns_left as f32 / 80.0).min(1.0).sqrt()
}
