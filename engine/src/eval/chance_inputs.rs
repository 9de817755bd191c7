//! Chance Chess, as the networks see it.

use super::inputs::{self, Inputs};
use crate::board::{Bitboard, Board, Color, Role, attacks};
use crate::rules::chance::{Allowed, Opening, Stage, State};

/// How much a set of inputs tells. Each has all the inputs of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Pieces, the stage of the turn, and each threat and check by itself.
    Basic,
    /// The best that each kind of roll offers, and what the enemy guards.
    Options,
}

impl Detail {
    /// The number by which a file names the set.
    pub const fn version(self) -> u8 {
        self as u8 + 1
    }

    pub const fn input_count(self) -> usize {
        match self {
            Self::Basic => KING_STEPS,
            Self::Options => BY_ROLL + PERMISSIONS * ROLL_INPUTS,
        }
    }
}

// Where each group of the network's inputs starts. The numbering is part of the file format.
const STAGES: usize = inputs::SHARED;
const OPENING: usize = STAGES + STAGE_COUNT;
const SIEGE: usize = OPENING + 1;
const TACTICS: usize = SIEGE + inputs::SIEGE;
const KING_STEPS: usize = TACTICS + PERMISSIONS * inputs::TACTICS;
const PAWN_STEPS: usize = KING_STEPS + 2 * COUNTS;
const BY_ROLL: usize = PAWN_STEPS + COUNTS;

// Within the inputs for one permission: unguarded victims by two roles, unguarded checks by role, and
// the best offers of the pawns and of the other pieces.
const FREE_CHECKS: usize = ROLES * ROLES;
const OFFERS: usize = FREE_CHECKS + ROLES;
const ROLL_INPUTS: usize = OFFERS + 2 * ROLES * CHECK_KINDS;

const ROLES: usize = Role::ALL.len();
const PERMISSIONS: usize = Permission::Barred as usize + 1;
/// A king's steps, and pawns that can step, are counted from 0 to 8.
const COUNTS: usize = 9;
/// A roll offers no check, or one by a capture, or on a guarded square, or on a free one, or several such.
const CHECK_KINDS: usize = 5;

/// The stages of a turn that [`stage_input`] tells apart.
const STAGE_COUNT: usize = 8;

/// What the roll says of a piece. Its tactics have a set of inputs for each case.
#[derive(Clone, Copy)]
enum Permission {
    Unrolled,
    Allowed,
    Barred,
}

impl Inputs for State {
    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn siege_start(_: u8) -> Option<usize> {
        Some(SIEGE)
    }

    #[inline(always)]
    fn dynamic_features(&self, version: u8, color: Color, mut add: impl FnMut(usize)) {
        let is_mover = color == self.board.turn();
        if is_mover {
            add(STAGES + stage_input(self));
            if self.opening == Opening::TwoTurns {
                add(OPENING);
            }
        }
        inputs::shields(
            &self.board,
            color,
            #[inline(always)]
            |input| add(SIEGE + input),
        );
        let (pawns, pieces) = match self.stage {
            Stage::Move(allowed) if is_mover && !self.in_check => match allowed {
                Allowed::Pawns => (Permission::Allowed, Permission::Barred),
                Allowed::Pieces => (Permission::Barred, Permission::Allowed),
                Allowed::Any => (Permission::Allowed, Permission::Allowed),
            },
            _ => (Permission::Unrolled, Permission::Unrolled),
        };
        inputs::tactics(
            &self.board,
            color,
            #[inline(always)]
            |role, input| {
                let permission = if role == Role::Pawn { pawns } else { pieces };
                add(TACTICS + permission as usize * inputs::TACTICS + input);
            },
        );
        if version >= Detail::Options.version() {
            options(&self.board, color, [pawns, pieces], &mut add);
        }
    }
}

/// The best that the pawns, or the other pieces, can do on one turn.
#[derive(Clone, Copy, Default)]
struct Offer {
    victims: Bitboard,
    checks: Bitboard,
}

/// Names what a side can do with each kind of roll. Only one move is made, so a turn is worth its best
/// option, which a sum over all the options cannot show. `permissions` are the pawns', then the others'.
#[inline(always)]
fn options(board: &Board, color: Color, permissions: [Permission; 2], add: &mut impl FnMut(usize)) {
    let (Some(our_king), Some(their_king)) = (board.king(color), board.king(!color)) else {
        return;
    };
    let (occupied, ours) = (board.occupied(), board.side(color));
    let (prey, pawns) =
        (board.side(!color) & !board.role(Role::King), board.pieces(color, Role::Pawn));
    let mut guarded = board.pieces(!color, Role::Pawn).forward(!color).beside();
    inputs::each_attacker(
        board,
        !color,
        #[inline(always)]
        |_, _, attacked| guarded |= attacked,
    );

    // Step 1. A king without a step may face the contest for mate at once, and a side without pawn moves
    // loses half of its turns.
    let steps = attacks::king(our_king) & !ours & !guarded;
    add(KING_STEPS + usize::from(guarded.has(our_king)) * COUNTS + steps.len());
    let stepped = pawns.forward(color) & !occupied;
    add(PAWN_STEPS + stepped.len().min(COUNTS - 1));

    // Step 2. Gather the victims and the checks, and name those that the enemy does not guard.
    let checking_squares = inputs::checking_squares(board, color, their_king);
    let leapt = (stepped & Bitboard::rank(color, 2)).forward(color) & !occupied;
    let mut offers = [Offer::default(); 2];
    offers[0].checks = (stepped | leapt) & checking_squares[Role::Pawn as usize];
    inputs::each_attacker(
        board,
        color,
        #[inline(always)]
        |role, _, attacked| {
            let kind = usize::from(role != Role::Pawn);
            let start = BY_ROLL + permissions[kind] as usize * ROLL_INPUTS;
            let reach = attacked & if role == Role::Pawn { prey } else { !ours };
            let reach = if role == Role::King { reach & !guarded } else { reach };
            let checks = reach & checking_squares[role as usize];
            offers[kind].victims |= reach & prey;
            offers[kind].checks |= checks;
            for victim in reach & prey & !guarded {
                add(start + role as usize * ROLES + board.role_on(victim) as usize);
            }
            if (checks & !occupied & !guarded).any() {
                add(start + FREE_CHECKS + role as usize);
            }
        },
    );

    // Step 3. Name each kind's best victim together with its best check.
    for (kind, Offer { victims, checks }) in offers.into_iter().enumerate() {
        let best_victim =
            victims.into_iter().map(|victim| board.role_on(victim) as usize + 1).max();
        let (quiet, free) = (checks & !occupied, checks & !occupied & !guarded);
        let best_check = [checks.any(), quiet.any(), free.any(), free.several()].map(usize::from);
        let offer = (kind * ROLES + best_victim.unwrap_or(0)) * CHECK_KINDS
            + best_check.iter().sum::<usize>();
        add(BY_ROLL + permissions[kind] as usize * ROLL_INPUTS + OFFERS + offer);
    }
}

#[inline(always)]
fn stage_input(state: &State) -> usize {
    match state.stage {
        Stage::Move(_) if state.in_check => 1,
        Stage::Move(Allowed::Pawns) => 2,
        Stage::Move(Allowed::Pieces) => 3,
        Stage::Move(Allowed::Any) => 4,
        Stage::Escape => 5,
        Stage::Mate => 6,
        Stage::Remove => 7,
        _ => 0,
    }
}
