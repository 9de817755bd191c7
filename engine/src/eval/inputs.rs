//! The network's inputs: the numbering that the variants share, and the tactics that two of them do.
//!
//! Each input belongs to one side and is stated from that side's end of the board. They are of three
//! kinds, by what it costs to keep them up to date:
//!
//! - A piece's square, and where it stands from the enemy king, are updated incrementally.
//! - *Material features* change only when a piece or a point does, and their sums are cached.
//! - *Dynamic features* are found afresh each time. With threats and checks among them, the network
//!   prices a pending gamble itself, which is far cheaper than searching its outcomes.

use super::Amount;
use crate::board::{Bitboard, Board, Color, Role, Square, attacks};

const ROLES: usize = Role::ALL.len();

/// The inputs for pieces on squares come first.
pub const PLACEMENTS: usize = ROLES * 64;
const CLOCK_BANDS: usize = 24;
/// Where a variant's own inputs start.
pub const SHARED: usize = PLACEMENTS + CLOCK_BANDS;
/// No position has more dynamic features: a piece gives at most twenty, sixteen of them for its victims.
pub const MOST_DYNAMIC_FEATURES: usize = 64 * 20 + 32;

/// Some inputs that stand for the steps of a scale, or of two at once, so that neighbours are alike.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub start: usize,
    pub rows: usize,
    pub columns: usize,
    /// From one row's first input to the next row's.
    pub stride: usize,
}

impl Grid {
    pub const CLOCK: Self = Self::scale(PLACEMENTS, CLOCK_BANDS);

    pub const fn scale(start: usize, steps: usize) -> Self {
        Self { start, rows: 1, columns: steps, stride: steps }
    }

    pub fn inputs(self) -> impl Iterator<Item = usize> {
        let row = move |row| (self.start + row * self.stride..).take(self.columns);
        (0..self.rows).flat_map(row)
    }
}

/// A position that a network can evaluate.
pub trait Inputs {
    fn board(&self) -> &Board;

    /// How many pieces are in the game.
    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.board().occupied().len()
    }

    /// Where the [`SIEGE`] inputs start, if a version of the variant's inputs has them.
    fn siege_start(version: u8) -> Option<usize>;

    /// A hash of all that the material features depend on; none if the variant has no such features.
    fn material_key(&self) -> Option<u64> {
        None
    }

    /// Names each of a side's material features.
    fn material_features(&self, _version: u8, _color: Color, _add: impl FnMut(usize)) {}

    /// Names each of a side's dynamic features, the clock aside.
    fn dynamic_features(&self, version: u8, color: Color, add: impl FnMut(usize));

    /// Names the graded inputs that go with one of a side's dynamic features: two at most.
    #[inline(always)]
    fn graded_twins(
        &self,
        _version: u8,
        _color: Color,
        _input: usize,
        _add: impl FnMut(usize, Amount),
    ) {
    }

    /// Names every input that the position gives a side, the clock aside.
    fn all_features(&self, version: u8, color: Color, mut add: impl FnMut(usize)) {
        let board = self.board();
        for square in board.side(color) {
            add(placement(color, board.role_on(square), square));
        }
        if let Some(start) = Self::siege_start(version) {
            besiegers(board, color, Bitboard::ALL, |input| add(start + input));
        }
        self.material_features(version, color, &mut add);
        self.dynamic_features(version, color, add);
    }
}

#[inline(always)]
pub fn placement(color: Color, role: Role, square: Square) -> usize {
    role as usize * 64 + square.relative(color).index()
}

/// The mover's input for the turns left before the draw: exact near the end, coarse far from it.
#[inline(always)]
pub fn clock(turns_left: u32) -> usize {
    // Bands of one turn, then of two, then of ten. Each offset goes on from the band before.
    let band = match turns_left {
        0..8 => turns_left,
        8..24 => 4 + turns_left / 2,
        _ => 14 + turns_left / 10,
    };
    PLACEMENTS + (band as usize).min(CLOCK_BANDS - 1)
}

/// Visits a side's pieces with the squares that each attacks. Pawns that attack no enemy are
/// passed over.
#[inline(always)]
pub fn each_attacker(board: &Board, color: Color, mut visit: impl FnMut(Role, Square, Bitboard)) {
    let occupied = board.occupied();
    for from in board.pieces(color, Role::Pawn) & board.side(!color).forward(!color).beside() {
        visit(Role::Pawn, from, attacks::pawn(color, from));
    }
    // Written as a loop, the roles would be told apart at run time, by a jump that is hard to predict.
    macro_rules! visit_each {
        ($($role:ident),*) => {$(
            for from in board.pieces(color, Role::$role) {
                visit(Role::$role, from, attacks::of(color, Role::$role, from, occupied));
            }
        )*};
    }
    visit_each!(Knight, Bishop, Rook, Queen, King);
}

// Where each group of [`tactics`] starts. The attacks, by two roles, come first.
const CHECKS: usize = ROLES * ROLES;
/// Any role but the king can check, in two ways.
const NEAR_CHECKS: usize = CHECKS + (ROLES - 1) * 2;
const OPEN_LINES: usize = NEAR_CHECKS + ROLES;
/// The open squares on the king's diagonals, and on its rank and file, are each counted from 0 to 7.
const OPEN_COUNTS: usize = 8;
/// How many inputs [`tactics`] has.
pub const TACTICS: usize = OPEN_LINES + 2 * OPEN_COUNTS;

/// For each role of a side, the squares from which it would attack the enemy `king`.
#[inline(always)]
pub fn checking_squares(board: &Board, color: Color, king: Square) -> [Bitboard; ROLES] {
    let diagonal = attacks::bishop(king, board.occupied());
    let straight = attacks::rook(king, board.occupied());
    let (by_pawn, by_knight) = (attacks::pawn(!color, king), attacks::knight(king));
    [by_pawn, by_knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// For each of the [`tactics`] that threaten a piece, the role that threatens and its victim's.
pub const THREATS: [[Role; 2]; OPEN_LINES] = {
    let (mut threats, mut input) = ([[Role::King; 2]; OPEN_LINES], 0);
    while input < OPEN_LINES {
        threats[input] = match input {
            ..CHECKS => [Role::ALL[input / ROLES], Role::ALL[input % ROLES]],
            CHECKS..NEAR_CHECKS => [Role::ALL[(input - CHECKS) / 2], Role::King],
            _ => [Role::ALL[input - NEAR_CHECKS], Role::King],
        };
        input += 1;
    }
    threats
};

/// Names what a side threatens, with the role that does it: each attack by role and victim; each
/// piece that can attack the king next move, by a capture alone or otherwise; each piece that bears
/// on the king's surroundings; and how open the king's lines are.
#[inline(always)]
pub fn tactics(board: &Board, color: Color, mut add: impl FnMut(Role, usize)) {
    let (occupied, ours, theirs) = (board.occupied(), board.side(color), board.side(!color));
    let Some(king) = board.king(!color) else { return };
    let checking_squares = checking_squares(board, color, king);
    each_attacker(
        board,
        color,
        #[inline(always)]
        |role, _, attacked| {
            for victim in attacked & theirs {
                add(role, role as usize * ROLES + board.role_on(victim) as usize);
            }
            let checks = attacked
                & checking_squares[role as usize]
                & if role == Role::Pawn { theirs } else { !ours };
            if checks.any() {
                add(role, CHECKS + role as usize * 2 + usize::from((checks & !theirs).any()));
            }
            if (attacked & attacks::king(king)).any() {
                add(role, NEAR_CHECKS + role as usize);
            }
        },
    );
    // A pawn can also give check by moving, which its attacks do not show.
    let stepped = board.pieces(color, Role::Pawn).forward(color) & !occupied;
    let leapt = (stepped & Bitboard::rank(color, 2)).forward(color) & !occupied;
    if ((stepped | leapt) & checking_squares[Role::Pawn as usize]).any() {
        add(Role::Pawn, CHECKS + 1);
    }
    let [diagonal, straight] =
        [Role::Bishop, Role::Rook].map(|role| checking_squares[role as usize]);
    add(Role::King, OPEN_LINES + (diagonal & !theirs).len().min(OPEN_COUNTS - 1));
    add(Role::King, OPEN_LINES + OPEN_COUNTS + (straight & !theirs).len().min(OPEN_COUNTS - 1));
}

/// A piece stands 0 to 7 files aside from the king, and from 7 ranks behind it to 7 ahead.
const FILE_OFFSETS: usize = 8;
const RANK_OFFSETS: usize = 15;
const SHIELDS: usize = (ROLES - 1) * FILE_OFFSETS * RANK_OFFSETS;
/// How many inputs [`besiegers`] and [`shields`] have together.
pub const SIEGE: usize = SHIELDS + 2 * ROLES;

/// Names where a side's officers, and its pawns nearby, stand as seen from the enemy king. Only those
/// on the squares `among` are named.
#[inline(always)]
pub fn besiegers(board: &Board, color: Color, among: Bitboard, mut add: impl FnMut(usize)) {
    let Some(king) = board.king(!color) else { return };
    let counted = !board.role(Role::King) & (attacks::vicinity(king) | !board.role(Role::Pawn));
    for square in board.side(color) & among & counted {
        let ahead = 7 + king.relative(color).rank() - square.relative(color).rank();
        let aside = king.file().abs_diff(square.file());
        let role = board.role_on(square) as usize;
        add((role * FILE_OFFSETS + usize::from(aside)) * RANK_OFFSETS + usize::from(ahead));
    }
}

/// Names each lone piece between the enemy king and a side's slider, which is pinned or can uncover
/// an attack.
#[inline(always)]
pub fn shields(board: &Board, color: Color, mut add: impl FnMut(usize)) {
    let Some(king) = board.king(!color) else { return };
    let ours = board.side(color);
    for sniper in board.snipers(king) & ours {
        let shields = attacks::between(king, sniper) & board.occupied();
        if let Some(shield) = shields.first().filter(|_| !shields.several()) {
            add(SHIELDS + 2 * board.role_on(shield) as usize + usize::from(ours.has(shield)));
        }
    }
}

/// Names a side's [`shields`] and [`tactics`], in a set whose siege inputs start at `start` and are
/// followed by the tactics.
#[inline(always)]
pub fn shields_and_tactics(board: &Board, color: Color, start: usize, add: &mut impl FnMut(usize)) {
    shields(
        board,
        color,
        #[inline(always)]
        |input| add(start + input),
    );
    tactics(
        board,
        color,
        #[inline(always)]
        |_, input| add(start + SIEGE + input),
    );
}
