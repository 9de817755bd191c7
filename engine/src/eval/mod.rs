//! Static evaluation: a hand-set model for each variant, and a network for each of the three.
//!
//! Both give a [`Lead`], which the search turns into a [`Value`].

mod amount;
pub mod battle;
pub mod battle_inputs;
pub mod chance;
pub mod chance_inputs;
pub mod chess;
pub mod draws;
pub mod hunt;
pub mod inputs;
pub mod net;
pub mod stall;
pub mod trickster;
mod value;

pub use amount::Amount;
pub use net::Accumulator;
pub use value::{Lead, Value};

use crate::board::{Board, Color, Role, Square};
use std::iter::Sum;

/// A hand-set model's terms, each a name and White's lead by it.
pub type Terms<const N: usize, Unit = Lead> = [(&'static str, Unit); N];

/// A pawn's bonus by its rank, in pawns. In Chance Chess one can wait on the last rank.
const PAWN_ADVANCE_PAWNS: [f32; 8] = [0.0, 0.0, 0.03, 0.08, 0.18, 0.35, 0.7, 0.9];
/// An officer's bonus for each step towards the middle, in pawns.
const CENTRALITY_PAWNS: f32 = 0.05;
/// With at least this many turns before the draw, a lead counts in full.
const UNHURRIED_TURNS: f32 = 80.0;

pub fn total<const N: usize, Unit: Sum>(terms: Terms<N, Unit>) -> Unit {
    terms.into_iter().map(|(_, term)| term).sum()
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
        Role::Pawn => PAWN_ADVANCE_PAWNS[usize::from(square.relative(color).rank())],
        Role::King => 0.0,
        _ => CENTRALITY_PAWNS * f32::from(square.centrality()),
    }
}

/// The term for the draw by the clock: the nearer it is, the more of a lead it takes away.
fn clock_term(lead: Lead, turns_left: u32) -> Lead {
    let share_left = (turns_left as f32 / UNHURRIED_TURNS).min(1.0).sqrt();
    lead * (share_left - 1.0)
}
