//! Hash keys.

use super::{Piece, Square};

/// A bijection on 64 bits that spreads every input bit over the output (SplitMix64's step).
pub const fn scramble(seed: u64) -> u64 {
    let mut x = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

static PIECES: [[[u64; 64]; 6]; 2] = {
    let (mut keys, mut i) = ([[[0; 64]; 6]; 2], 0);
    while i < 768 {
        keys[i / 384][i / 64 % 6][i % 64] = scramble(scramble(i as u64));
        i += 1;
    }
    keys
};

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.color as usize][piece.role as usize][square.index()]
}
