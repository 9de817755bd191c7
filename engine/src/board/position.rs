//! The board: all that a FEN holds, and the changes that a turn can make to it.

use super::{Bitboard, Color, Move, Piece, Role, Square, attacks, scramble, zobrist};

/// Pieces, side to move, castling and en passant rights, and the two counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
    /// The role on each square. Empty squares hold a pawn, so that equal boards compare equal.
    mailbox: [Role; 64],
    piece_key: u64,
    /// The home squares of the rooks that may still castle.
    pub(super) castling: Bitboard,
    /// Set only while a pawn of the side to move stands beside the one that has just stepped.
    pub(super) en_passant: Option<Square>,
    pub(super) turn: Color,
    pub(super) clock: u32,
    pub(super) move_number: u32,
}

impl Board {
    pub const EMPTY: Self = Self {
        roles: [Bitboard::EMPTY; 6],
        colors: [Bitboard::EMPTY; 2],
        mailbox: [Role::Pawn; 64],
        piece_key: 0,
        castling: Bitboard::EMPTY,
        en_passant: None,
        turn: Color::White,
        clock: 0,
        move_number: 1,
    };

    pub const fn turn(&self) -> Color {
        self.turn
    }

    pub const fn clock(&self) -> u32 {
        self.clock
    }

    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    pub const fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The home squares of the rooks that may still castle.
    pub const fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    pub const fn has_castling_rights(&self) -> bool {
        self.castling.any()
    }

    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    pub const fn side(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    pub const fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    pub fn king(&self, color: Color) -> Option<Square> {
        self.pieces(color, Role::King).first()
    }

    /// The role on a square that is known to be occupied.
    pub const fn role_on(&self, square: Square) -> Role {
        self.mailbox[square.index()]
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        let color = if self.side(Color::White).has(square) { Color::White } else { Color::Black };
        self.occupied().has(square).then(|| Piece { color, role: self.role_on(square) })
    }

    /// The squares whose contents differ between two boards.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let pairs =
            self.roles.iter().zip(&other.roles).chain(self.colors.iter().zip(&other.colors));
        pairs.fold(Bitboard::EMPTY, |changed, (&a, &b)| changed | (a ^ b))
    }

    /// A hash of everything but the counters.
    pub fn key(&self) -> u64 {
        let passed = self.en_passant.map_or(0, |square| Bitboard::of(square).0);
        self.piece_key ^ scramble(self.castling.0 | passed | (self.turn as u64) << 1)
    }

    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// The sliders of both sides that would attack a square if nothing stood between.
    #[inline(always)]
    pub fn snipers(&self, square: Square) -> Bitboard {
        attacks::diagonals(square) & self.diagonal_sliders()
            | attacks::straights(square) & self.straight_sliders()
    }

    /// The pieces of `by` that attack a square when `occupied` blocks the sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        self.side(by)
            & (attacks::pawn(!by, square) & self.role(Role::Pawn)
                | attacks::knight(square) & self.role(Role::Knight)
                | attacks::king(square) & self.role(Role::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders())
    }

    #[inline(always)]
    pub fn in_check(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| self.attackers(king, !color, self.occupied()).any())
    }

    /// The square of the piece that a move would capture.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Square> {
        let to = mv.to();
        if mv == Move::PASS {
            None
        } else if self.side(!self.turn).has(to) {
            Some(to)
        } else if self.en_passant == Some(to) && self.role_on(mv.from()) == Role::Pawn {
            Some(to.offset(-self.turn.step()))
        } else {
            None
        }
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.mailbox[square.index()] = piece.role;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role as usize] ^= Bitboard::of(square);
        self.colors[piece.color as usize] ^= Bitboard::of(square);
        self.piece_key ^= zobrist::piece(piece, square);
    }

    /// Picks up a piece of `color`, which thereby loses any castling right.
    #[inline(always)]
    pub fn lift(&mut self, color: Color, square: Square) -> Role {
        let role = std::mem::replace(&mut self.mailbox[square.index()], Role::Pawn);
        self.toggle(Piece { color, role }, square);
        self.castling &=
            !if role == Role::King { Bitboard::rank(color, 0) } else { Bitboard::of(square) };
        role
    }

    /// Takes a piece of `color` out of the game, which restarts the clock.
    #[inline(always)]
    pub fn capture(&mut self, color: Color, square: Square) {
        self.lift(color, square);
        self.clock = 0;
        self.en_passant = None;
    }

    /// Ends the turn with nothing moved.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.move_number = self.move_number.saturating_add(self.turn as u32);
        self.clock = self.clock.saturating_add(1);
        self.en_passant = None;
        self.turn = !self.turn;
    }

    /// Gives the turn to a side without counting one.
    pub fn give_turn(&mut self, color: Color) {
        if self.turn != color {
            self.turn = color;
            self.en_passant = None;
        }
    }

    /// Makes a move, any capture succeeding, and leaves the turn with the same side.
    pub fn play_and_keep_turn(&mut self, mv: Move) {
        let (mover, move_number) = (self.turn, self.move_number);
        self.play(mv);
        self.give_turn(mover);
        self.move_number = move_number;
    }

    /// Makes a move, any capture succeeding, and ends the turn.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        let (color, from, to, victim) = (self.turn, mv.from(), mv.to(), self.victim(mv));
        self.pass();
        if mv == Move::PASS {
            return;
        }
        if let Some(victim) = victim {
            self.capture(!color, victim);
        }
        let role = self.lift(color, from);
        self.put(Piece { color, role: mv.promotion().unwrap_or(role) }, to);
        if role == Role::Pawn {
            self.clock = 0;
            if from.index().abs_diff(to.index()) == 16
                && (Bitboard::of(to).beside() & self.pieces(!color, Role::Pawn)).any()
            {
                self.en_passant = Some(from.offset(color.step()));
            }
        } else if role == Role::King && from.index().abs_diff(to.index()) == 2 {
            let (home, landing) = if to > from { (1, -1) } else { (-2, 1) };
            let role = self.lift(color, to.offset(home));
            self.put(Piece { color, role }, to.offset(landing));
        }
    }

    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    pub fn forbid_castling(&mut self) {
        self.castling = Bitboard::EMPTY;
    }

    pub fn forbid_en_passant(&mut self) {
        self.en_passant = None;
    }

    pub fn restart_clock(&mut self) {
        self.clock = 0;
    }

    pub fn reset_counters(&mut self) {
        (self.clock, self.move_number, self.en_passant) = (0, 1, None);
    }
}
