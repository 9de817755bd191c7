//! Move generation, with and without regard for check.

use super::{Bitboard, Board, Move, MoveList, Role, Square, attacks};

/// Receives moves a set at a time, so that counting them need not list them.
pub trait Sink {
    /// The piece on `from` can go to each of `targets`.
    fn piece(&mut self, from: Square, targets: Bitboard);
    /// A pawn can reach each of `targets` by adding `step` to its square.
    fn pawns(&mut self, targets: Bitboard, step: i8);
}

const PROMOTION_RANKS: Bitboard = Bitboard(0xFF00_0000_0000_00FF);

impl Sink for MoveList {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(Move::new(from, to, None));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8) {
        for to in targets & !PROMOTION_RANKS {
            self.push(Move::new(to.offset(-step), to, None));
        }
        for to in targets & PROMOTION_RANKS {
            self.extend(Role::PROMOTIONS.map(|role| Move::new(to.offset(-step), to, Some(role))));
        }
    }
}

/// Counts moves.
#[derive(Default)]
pub struct Count(pub usize);

impl Sink for Count {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: i8) {
        self.0 += targets.len() + 3 * (targets & PROMOTION_RANKS).len();
    }
}

/// Every move, where there is no check: kings may be left attacked, and may be captured.
#[inline(always)]
pub fn unchecked(board: &Board, sink: &mut impl Sink) {
    let (us, occupied) = (board.turn, board.occupied());
    let (ours, targets) = (board.side(us), !board.side(us));
    pawn_moves(board, ours, targets, sink);
    if let Some(passed) = board.en_passant {
        for from in attacks::pawn(!us, passed) & board.pieces(us, Role::Pawn) {
            sink.piece(from, Bitboard::of(passed));
        }
    }
    officer_moves(board, ours, targets, sink);
    if let Some(king) = board.king(us) {
        sink.piece(
            king,
            attacks::king(king) & targets | castlings(board, king, occupied, |_| true),
        );
    }
}

/// The moves of the pieces on `origins` that are legal in chess. None captures a king.
#[inline(always)]
pub fn legal(board: &Board, origins: Bitboard, sink: &mut impl Sink) {
    let (us, occupied) = (board.turn, board.occupied());
    let Some(king) = board.king(us) else { return };
    let (ours, theirs) = (board.side(us) & origins, board.side(!us));
    let open = !(board.side(us) | board.role(Role::King));

    let mut checkers = theirs
        & (attacks::pawn(us, king) & board.role(Role::Pawn)
            | attacks::knight(king) & board.role(Role::Knight));
    let mut pinned = Bitboard::EMPTY;
    for sniper in board.snipers(king) & theirs {
        let shields = attacks::between(king, sniper) & occupied;
        if shields.is_empty() {
            checkers |= Bitboard::of(sniper);
        } else if !shields.several() {
            pinned |= shields & ours;
        }
    }

    if ours.has(king) {
        let without_king = occupied ^ Bitboard::of(king);
        let safe = |square| board.attackers(square, !us, without_king).is_empty();
        let mut steps = Bitboard::EMPTY;
        for to in attacks::king(king) & open {
            steps |= Bitboard(u64::from(safe(to)) << to.index());
        }
        if checkers.is_empty() {
            steps |= castlings(board, king, occupied, safe);
        }
        sink.piece(king, steps);
    }
    if checkers.several() {
        return;
    }

    let targets = checkers.first().map_or(open, |from| checkers | attacks::between(king, from));
    pawn_moves(board, ours & !pinned, targets, sink);
    officer_moves(board, ours & !pinned, targets, sink);
    for from in pinned {
        let line = targets & attacks::ray(king, from);
        match board.role_on(from) {
            Role::Pawn => pawn_moves(board, Bitboard::of(from), line, sink),
            role => sink.piece(from, attacks::of(us, role, from, occupied) & line),
        }
    }
    if let Some(passed) = board.en_passant {
        // Two pawns leave a rank at once, which no pin describes: try it and look.
        let victim = Bitboard::of(passed.offset(-us.step()));
        for from in attacks::pawn(!us, passed) & ours & board.role(Role::Pawn) {
            let after = occupied ^ victim ^ Bitboard::of(from) | Bitboard::of(passed);
            if (board.attackers(king, !us, after) & !victim).is_empty() {
                sink.piece(from, Bitboard::of(passed));
            }
        }
    }
}

/// Whether a piece on `origins` has a move that is legal in chess.
pub fn any_legal(board: &Board, origins: Bitboard) -> bool {
    let mut count = Count::default();
    legal(board, origins, &mut count);
    count.0 > 0
}

#[inline(always)]
fn pawn_moves(board: &Board, origins: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
    let (us, empty) = (board.turn, !board.occupied());
    let ahead = (origins & board.role(Role::Pawn)).forward(us);
    let prey = board.side(!us) & targets;
    sink.pawns(ahead.east() & prey, us.step() + 1);
    sink.pawns(ahead.west() & prey, us.step() - 1);
    sink.pawns(ahead & empty & targets, us.step());
    let twice = (ahead & empty & Bitboard::rank(us, 2)).forward(us);
    sink.pawns(twice & empty & targets, 2 * us.step());
}

#[inline(always)]
fn officer_moves(board: &Board, origins: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
    let occupied = board.occupied();
    for from in origins & board.role(Role::Knight) {
        sink.piece(from, attacks::knight(from) & targets);
    }
    for from in origins & board.diagonal_sliders() {
        sink.piece(from, attacks::bishop(from, occupied) & targets);
    }
    for from in origins & board.straight_sliders() {
        sink.piece(from, attacks::rook(from, occupied) & targets);
    }
}

/// Where the king can castle to, crossing and landing on `safe` squares only.
#[inline(always)]
fn castlings(
    board: &Board,
    king: Square,
    occupied: Bitboard,
    safe: impl Fn(Square) -> bool,
) -> Bitboard {
    let mut landings = Bitboard::EMPTY;
    for rook in board.castling & board.side(board.turn) {
        let step = if rook > king { 1 } else { -1 };
        if (attacks::between(king, rook) & occupied).is_empty()
            && safe(king.offset(step))
            && safe(king.offset(2 * step))
        {
            landings |= Bitboard::of(king.offset(2 * step));
        }
    }
    landings
}
