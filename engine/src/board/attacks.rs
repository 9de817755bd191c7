//! The squares that a piece attacks.
//!
//! Sliders use kindergarten bitboards: a multiplication gathers a line's occupancy into six bits.
//! The tables take 8 KiB, are built at compile time, and leave the cache to the network.

use super::{Bitboard, Color, Role, Square};

type Step = (i32, i32);

const FILE_A: u64 = Bitboard::FILE_A.0;
const FILE_B: u64 = FILE_A << 1;
/// The c7-h2 diagonal, which turns a2..a7 into the top six bits of a product.
const FILE_GATHER: u64 = 0x0004_0810_2040_8000;

/// Squares reached from `from` by repeating each step until the edge or an occupied square.
const fn walk(from: usize, steps: &[Step], occupied: u64) -> u64 {
    let (mut reached, mut i) = (0, 0);
    while i < steps.len() {
        let (mut file, mut rank) = ((from % 8) as i32 + steps[i].0, (from / 8) as i32 + steps[i].1);
        while file >= 0 && file < 8 && rank >= 0 && rank < 8 {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + steps[i].0, rank + steps[i].1);
        }
        i += 1;
    }
    reached
}

const fn table(steps: &[Step], occupied: u64) -> [u64; 64] {
    let (mut table, mut from) = ([0; 64], 0);
    while from < 64 {
        table[from] = walk(from, steps, occupied);
        from += 1;
    }
    table
}

const ACROSS: [Step; 2] = [(1, 0), (-1, 0)];
const ALONG: [Step; 2] = [(0, 1), (0, -1)];
const AROUND: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const LEAPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static KNIGHT: [u64; 64] = table(&LEAPS, !0);
static KING: [u64; 64] = table(&AROUND, !0);
static PAWN: [[u64; 64]; 2] = [table(&[(1, 1), (-1, 1)], !0), table(&[(1, -1), (-1, -1)], !0)];
static RANK: [u64; 64] = table(&ACROSS, 0);
static RISING: [u64; 64] = table(&[(1, 1), (-1, -1)], 0);
static FALLING: [u64; 64] = table(&[(1, -1), (-1, 1)], 0);
static STRAIGHT: [u64; 64] = table(&[(1, 0), (-1, 0), (0, 1), (0, -1)], 0);

/// By place on a line and the line's inner occupancy: the files reached, and the a-file squares.
static SLIDES: ([[u64; 64]; 8], [[u64; 64]; 8]) = {
    let (mut files, mut ranks, mut i) = ([[0; 64]; 8], [[0; 64]; 8], 0);
    while i < 8 * 64 {
        let (place, inner) = (i / 64, i % 64);
        files[place][inner] = walk(place, &ACROSS, (inner as u64) << 1) * FILE_A;
        let (mut column, mut bit) = (0u64, 0);
        while bit < 6 {
            column |= (inner as u64 >> bit & 1) << (8 * bit + 8);
            bit += 1;
        }
        ranks[place][(column.wrapping_mul(FILE_GATHER) >> 58) as usize] =
            walk(place * 8, &ALONG, column);
        i += 1;
    }
    (files, ranks)
};

/// For two aligned squares: those strictly between them, and the ray from the first on through
/// the second.
static SPANS: [[(u64, u64); 64]; 64] = {
    let (mut spans, mut i) = ([[(0, 0); 64]; 64], 0);
    while i < 64 * 8 {
        let (from, step) = (i / 8, [AROUND[i % 8]]);
        let ray = walk(from, &step, 0);
        let mut rest = ray;
        while rest != 0 {
            let to = rest.trailing_zeros() as usize;
            spans[from][to] = (walk(from, &step, 1 << to) ^ 1 << to, ray);
            rest &= rest - 1;
        }
        i += 1;
    }
    spans
};

/// Attacks along a line that has one square on each file it crosses.
#[inline(always)]
fn slide(from: Square, line: u64, occupied: Bitboard) -> u64 {
    let inner = (line & occupied.0).wrapping_mul(FILE_B) >> 58;
    line & SLIDES.0[from.file() as usize][inner as usize]
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let i = from.index();
    Bitboard(slide(from, RISING[i], occupied) | slide(from, FALLING[i], occupied))
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let inner = (FILE_A & occupied.0 >> from.file()).wrapping_mul(FILE_GATHER) >> 58;
    let along = SLIDES.1[from.rank() as usize][inner as usize] << from.file();
    Bitboard(along | slide(from, RANK[from.index()], occupied))
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color as usize][from.index()])
}

#[inline(always)]
pub fn of(color: Color, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawn(color, from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The squares at most two files and four ranks away.
#[inline(always)]
pub fn vicinity(square: Square) -> Bitboard {
    let files = 0x1F << square.file() >> 2 & 0xFF;
    let ranks = ((1u128 << 72) - 1) << (8 * square.rank()) >> 32;
    Bitboard((files * FILE_A) & ranks as u64)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonals(from: Square) -> Bitboard {
    Bitboard(RISING[from.index()] | FALLING[from.index()])
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straights(from: Square) -> Bitboard {
    Bitboard(STRAIGHT[from.index()])
}

/// The squares strictly between two aligned squares; none if they are not aligned.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(SPANS[from.index()][to.index()].0)
}

/// The squares from `from`, through `through`, to the edge.
#[inline(always)]
pub fn ray(from: Square, through: Square) -> Bitboard {
    Bitboard(SPANS[from.index()][through.index()].1)
}
