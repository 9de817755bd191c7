//! Battle Chess, as the networks see it.

use super::inputs::{self, Grid, Inputs};
use crate::board::{Bitboard, Board, Color, Role, Square, attacks, scramble};
use crate::rules::Rules;
use crate::rules::battle::{MOST_POINTS, Position, pool};

/// How much a set of inputs tells. Each has all the inputs of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Pieces, points, threats by bands of points, and how a few pieces stand in a chase.
    Basic,
    /// Threats by exact points, each army's size and strength, its pawns' prospects, and house rules.
    Armies,
    /// What bears on the kings, for the game that is played for them.
    Kings,
}

impl Detail {
    /// The number by which a file names the set.
    pub const fn version(self) -> u8 {
        self as u8 + 1
    }

    #[inline(always)]
    const fn of_version(version: u8) -> Self {
        match version {
            1 => Self::Basic,
            2 => Self::Armies,
            _ => Self::Kings,
        }
    }

    pub const fn input_count(self) -> usize {
        match self {
            Self::Basic => EXACT_THREATS,
            Self::Armies => SIEGE,
            Self::Kings => KING_REFUGES + REFUGE_BANDS,
        }
    }
}

// Where each group of the network's inputs starts. The numbering is part of the file format.
const POINTS: usize = inputs::SHARED;
const THREATS: usize = POINTS + ROLES_WITH_POINTS * MOST_POINTS as usize;
const PAIRS: usize = THREATS + FIGHTER_CLASSES * FIGHTER_CLASSES;
const REFUGES: usize = PAIRS + ROLES * ROLES * OFFSETS;
const EXACT_THREATS: usize = REFUGES + (OFFICER_ROLES + ROLES_WITH_POINTS) * 2 * REFUGE_BANDS;
const OFFICERS: usize = EXACT_THREATS + FIGHTERS * FIGHTERS;
const PAWNS: usize = OFFICERS + COUNT_BANDS;
const BLOCKED_PAWNS: usize = PAWNS + COUNT_BANDS;
const PASSED_PAWNS: usize = BLOCKED_PAWNS + COUNT_BANDS;
const TOTAL_POINTS: usize = PASSED_PAWNS + 8;
const RICHEST: usize = TOTAL_POINTS + TOTAL_BANDS;
const ONE_SHADE: usize = RICHEST + POINT_COUNTS * POINT_COUNTS;
const RETREATS: usize = ONE_SHADE + 2;
const STAKES_ALOUD: usize = RETREATS + 1;
const SIEGE: usize = STAKES_ALOUD + 1;
const TACTICS: usize = SIEGE + inputs::SIEGE;
const KING_REFUGES: usize = TACTICS + inputs::TACTICS;

const ROLES: usize = Role::ALL.len();
const OFFICER_ROLES: usize = ROLES - 1;
/// The bishop, the queen and the king, as [`pool_index`] numbers them.
const ROLES_WITH_POINTS: usize = 3;

/// In a threat a piece is known by its class. Three roles have one class each, and those that carry
/// points have one for each of three bands of them.
const FIGHTER_CLASSES: usize = 12;
const FIRST_CLASS_OF_ROLE: [usize; ROLES] = [0, 1, 3, 2, 6, 9];
const BAND_OF_POINTS: [usize; MOST_POINTS as usize + 1] = [0, 0, 1, 1, 1, 2, 2, 2, 2];

/// In an exact threat a piece is known by its role and its points, which makes so many fighters.
const FIGHTERS: usize = 27;
const FIRST_FIGHTER_OF_ROLE: [usize; ROLES] = [0, 1, 3, 2, 9, 18];

/// A random number for each side's each fighter. Their sum tells one set of material from another.
static FIGHTER_KEYS: [[u64; FIGHTERS]; 2] = {
    let (mut keys, mut i) = ([[0; FIGHTERS]; 2], 0);
    while i < 2 * FIGHTERS {
        keys[i % 2][i / 2] = scramble(i as u64 + 1);
        i += 1;
    }
    keys
};

/// Officers and pawns are each counted from 0 to 11, and an army's points from 0 to 31.
const COUNT_BANDS: usize = 12;
const TOTAL_BANDS: usize = 32;
/// A piece has from 0 to 8 points.
const POINT_COUNTS: usize = MOST_POINTS as usize + 1;

/// Up to this many pieces, the network is told how each stands to each enemy.
const MOST_PIECES_FOR_PAIRS: usize = 5;
/// The ways in which two squares can lie to each other, up to symmetry: 8 + 7 + … + 1.
const OFFSETS: usize = 36;

/// Up to this many pieces on a side, it is told how many safe squares each officer can run to.
const MOST_PIECES_FOR_REFUGES: usize = 3;
const REFUGE_BANDS: usize = 10;
/// The band of a count of safe squares. Any higher count is in the last.
const BAND_OF_REFUGES: [usize; 14] = [0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9];

impl Inputs for Position {
    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn siege_start(version: u8) -> Option<usize> {
        (Detail::of_version(version) >= Detail::Kings).then_some(SIEGE)
    }

    #[inline(always)]
    fn material_key(&self) -> Option<u64> {
        let (board, mut key) = (&self.board, 0u64);
        for (color, keys) in Color::ALL.into_iter().zip(&FIGHTER_KEYS) {
            let ours = board.side(color);
            for square in self.points.holders() & ours {
                key = key.wrapping_add(keys[fighter(self, square)]);
            }
            // No fighter with points has the number of a pawn or a knight.
            for (pieces, role) in [(board.role(Role::Pawn), Role::Pawn), (ours, Role::Knight)] {
                let count = (pieces & ours).len() as u64;
                key = key.wrapping_add(keys[role as usize].wrapping_mul(count));
            }
        }
        Some(key)
    }

    fn material_features(&self, version: u8, color: Color, mut add: impl FnMut(usize)) {
        for square in self.points.holders() & self.board.side(color) {
            let role = pool_index(self.board.role_on(square));
            add(POINTS + role * usize::from(MOST_POINTS) + usize::from(self.points.on(square)) - 1);
        }
        if Detail::of_version(version) >= Detail::Armies {
            army(self, color, &mut add);
        }
    }

    #[inline(always)]
    fn dynamic_features(&self, version: u8, color: Color, mut add: impl FnMut(usize)) {
        let (board, detail) = (&self.board, Detail::of_version(version));
        threats(self, detail, color, &mut add);
        if board.side(color).len() <= MOST_PIECES_FOR_REFUGES {
            refuges(self, color, &mut add);
        }
        if color == board.turn() && board.occupied().len() <= MOST_PIECES_FOR_PAIRS {
            pairs(board, color, &mut add);
        }
        if detail >= Detail::Armies {
            prospects(board, color, &mut add);
        }
        if detail >= Detail::Kings {
            assault(board, color, &mut add);
        }
    }
}

/// Numbers the roles that carry points: bishop, queen and king.
fn pool_index(role: Role) -> usize {
    (role as usize).saturating_sub(Role::Rook as usize)
}

/// The inputs for the house rules in force.
pub fn rule_inputs(detail: Detail, rules: &Rules) -> Vec<usize> {
    let known = [(RETREATS, rules.retreats()), (STAKES_ALOUD, rules.stakes_aloud())];
    let in_force = known.into_iter().filter(|&(_, holds)| holds && detail >= Detail::Armies);
    in_force.map(|(input, _)| input).collect()
}

#[inline(always)]
fn fighter(position: &Position, square: Square) -> usize {
    FIRST_FIGHTER_OF_ROLE[position.board.role_on(square) as usize]
        + usize::from(position.points.on(square))
}

#[inline(always)]
fn class(role: Role, points: usize) -> usize {
    FIRST_CLASS_OF_ROLE[role as usize] + BAND_OF_POINTS[points]
}

/// For an exact threat, the threat between the classes of the same two pieces.
pub fn coarser(input: usize) -> Option<usize> {
    let threat = (EXACT_THREATS..OFFICERS).contains(&input).then(|| input - EXACT_THREATS)?;
    let class_of = |fighter: usize| {
        let starts = Role::ALL.into_iter().zip(FIRST_FIGHTER_OF_ROLE);
        let (role, first) =
            starts.filter(|&(_, first)| first <= fighter).max_by_key(|&(_, first)| first)?;
        Some(class(role, fighter - first))
    };
    Some(THREATS + class_of(threat / FIGHTERS)? * FIGHTER_CLASSES + class_of(threat % FIGHTERS)?)
}

/// The inputs that count turns, points, pieces or safe squares. All are in the set with armies.
pub fn grids() -> impl Iterator<Item = Grid> {
    let steps = |role| usize::from(pool(role));
    let points = [Role::Bishop, Role::Queen, Role::King]
        .map(|role| Grid::scale(POINTS + pool_index(role) * usize::from(MOST_POINTS), steps(role)));
    let first = |role| FIRST_FIGHTER_OF_ROLE[role as usize];
    let threats = Role::ALL.into_iter().flat_map(move |attacker| {
        Role::ALL.map(|victim| Grid {
            start: EXACT_THREATS + first(attacker) * FIGHTERS + first(victim),
            rows: steps(attacker) + 1,
            columns: steps(victim) + 1,
            stride: FIGHTERS,
        })
    });
    let refuges = (REFUGES..EXACT_THREATS)
        .step_by(REFUGE_BANDS)
        .map(|start| Grid::scale(start, REFUGE_BANDS));
    let counts = [OFFICERS, PAWNS, BLOCKED_PAWNS].map(|start| Grid::scale(start, COUNT_BANDS));
    // The second richest piece has no more points than the richest, so each row is a scale of its own.
    let richest =
        (0..POINT_COUNTS).map(|most| Grid::scale(RICHEST + most * POINT_COUNTS, most + 1));
    let total = Grid::scale(TOTAL_POINTS, TOTAL_BANDS);
    points
        .into_iter()
        .chain(threats)
        .chain(refuges)
        .chain(counts)
        .chain(richest)
        .chain([total, Grid::CLOCK])
}

/// Names each attack of a side's, by the attacker and the victim.
#[inline(always)]
fn threats(position: &Position, detail: Detail, color: Color, add: &mut impl FnMut(usize)) {
    let (board, is_exact) = (&position.board, detail >= Detail::Armies);
    let (start, kinds) =
        if is_exact { (EXACT_THREATS, FIGHTERS) } else { (THREATS, FIGHTER_CLASSES) };
    let kind = |square: Square| match is_exact {
        true => fighter(position, square),
        false => class(board.role_on(square), position.points.on(square).into()),
    };
    inputs::each_attacker(
        board,
        color,
        #[inline(always)]
        |_, from, attacked| {
            for victim in attacked & board.side(!color) {
                add(start + kind(from) * kinds + kind(victim));
            }
        },
    );
}

/// Names what a side's army comes to as a whole. The worth of a piece or a point depends on how many
/// others there are, which a sum over single pieces can hardly show.
fn army(position: &Position, color: Color, add: &mut impl FnMut(usize)) {
    let (ours, pawns) = (position.board.side(color), position.board.pieces(color, Role::Pawn));
    add(OFFICERS + count_band(ours ^ pawns));
    add(PAWNS + count_band(pawns));

    let (mut total, mut richest) = (0, [0; 2]);
    for square in position.points.holders() & ours {
        let points = usize::from(position.points.on(square).min(MOST_POINTS));
        total += points;
        richest = [richest[0].max(points), richest[1].max(richest[0].min(points))];
    }
    add(TOTAL_POINTS + total.min(TOTAL_BANDS - 1));
    add(RICHEST + richest[0] * POINT_COUNTS + richest[1]);
}

#[inline(always)]
fn count_band(pieces: Bitboard) -> usize {
    pieces.len().min(COUNT_BANDS - 1)
}

/// Names which of a side's pawns can hope to promote, and whether its bishops keep to one shade.
#[inline(always)]
fn prospects(board: &Board, color: Color, add: &mut impl FnMut(usize)) {
    let (ours, pawns) = (board.side(color), board.pieces(color, Role::Pawn));
    add(BLOCKED_PAWNS + count_band(pawns.forward(color) & board.role(Role::Pawn)));

    // A pawn is passed if no enemy pawn stands ahead of it on its file, since a fight is no bar to it.
    let in_front = board.pieces(!color, Role::Pawn).forward(!color).fill_forward(!color);
    for pawn in pawns & !in_front {
        add(PASSED_PAWNS + usize::from(pawn.relative(color).rank()));
    }

    // Bishops of one shade can catch nothing on the other, and bishops on the other cannot catch them.
    let on_one_shade = |pieces: Bitboard| {
        (pieces & Bitboard::DARK).is_empty() || (pieces & !Bitboard::DARK).is_empty()
    };
    let bishops = board.role(Role::Bishop);
    if (ours ^ pawns) == bishops & ours && on_one_shade(bishops & ours) && (bishops & ours).any() {
        add(ONE_SHADE + usize::from(on_one_shade(bishops)));
    }
}

/// Names what a side brings to bear on the enemy king, and how many safe squares that king has.
#[inline(always)]
fn assault(board: &Board, color: Color, add: &mut impl FnMut(usize)) {
    let Some(king) = board.king(!color) else { return };
    inputs::shields_and_tactics(board, color, SIEGE, add);
    let without_king = board.occupied() ^ Bitboard::of(king);
    let is_safe = |&square: &Square| board.attackers(square, color, without_king).is_empty();
    add(KING_REFUGES
        + (attacks::king(king) & !board.occupied()).into_iter().filter(is_safe).count());
}

/// Names how each of a side's pieces stands to each enemy: their roles, and how far apart they are
/// along the longer and the shorter axis.
#[inline(always)]
fn pairs(board: &Board, color: Color, add: &mut impl FnMut(usize)) {
    for ours in board.side(color) {
        for theirs in board.side(!color) {
            let files = usize::from(ours.file().abs_diff(theirs.file()));
            let ranks = usize::from(ours.rank().abs_diff(theirs.rank()));
            let (longer, shorter) = (files.max(ranks), files.min(ranks));
            let roles = board.role_on(ours) as usize * ROLES + board.role_on(theirs) as usize;
            add(PAIRS + roles * OFFSETS + longer * (longer + 1) / 2 + shorter);
        }
    }
}

/// Names how many squares each of a side's officers can move to that no enemy attacks; and, if it
/// has points to fight with, how many that no enemy about as well off attacks. A chase is won by
/// bringing these to none. A lone piece has inputs of its own, since it cannot wait.
#[inline(always)]
fn refuges(position: &Position, color: Color, add: &mut impl FnMut(usize)) {
    let (board, ours) = (&position.board, position.board.side(color));
    let points = |square| usize::from(position.points.on(square).min(MOST_POINTS));
    // The squares attacked by enemies with at least so many points. The side's own pieces block no
    // line, since a runner is no shelter for itself.
    let mut attacked_with = [Bitboard::EMPTY; MOST_POINTS as usize + 1];
    for from in board.side(!color) {
        let attacked = attacks::of(!color, board.role_on(from), from, board.side(!color));
        attacked_with[..=points(from)].iter_mut().for_each(|squares| *squares |= attacked);
    }
    for from in ours & !board.role(Role::Pawn) {
        let role = board.role_on(from);
        let reach = attacks::of(color, role, from, board.occupied()) & !board.occupied();
        let mut add_count = |kind: usize, danger: Bitboard| {
            let band = BAND_OF_REFUGES[(reach & !danger).len().min(BAND_OF_REFUGES.len() - 1)];
            add(REFUGES + (2 * kind + usize::from(ours.several())) * REFUGE_BANDS + band);
        };
        add_count(role as usize - 1, attacked_with[0]);
        if points(from) >= 2 {
            add_count(OFFICER_ROLES + pool_index(role), attacked_with[points(from) - 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Variant, rules::State};

    fn blacks_refuges(fen: &str) -> Vec<usize> {
        let game = Game::parse(&Rules::new(Variant::Battle), &format!("fen {fen}")).unwrap();
        let State::Battle(state) = game.state() else { unreachable!() };
        let mut bands = Vec::new();
        refuges(&state.position, Color::Black, &mut |i| bands.push((i - REFUGES) % REFUGE_BANDS));
        bands
    }

    #[test]
    fn an_exact_threat_stands_for_the_basic_one_between_the_same_pieces() {
        let text = "fen 8/8/2b5/3p4/2Q1K3/5n2/8/5R2 w - - 0 1 points=c4:7,e4:3,c6:5";
        let game = Game::parse(&Rules::new(Variant::Battle), text).unwrap();
        let State::Battle(state) = game.state() else { unreachable!() };
        for color in Color::ALL {
            let (mut basic, mut exact) = (Vec::new(), Vec::new());
            threats(&state.position, Detail::Basic, color, &mut |input| basic.push(Some(input)));
            threats(&state.position, Detail::Armies, color, &mut |input| {
                exact.push(coarser(input))
            });
            assert!(basic.len() >= 2 && basic == exact);
        }
    }

    #[test]
    fn a_runner_counts_squares_safe_from_all_and_from_those_that_can_outbid_it() {
        // Of a7, b7 and b8 the white king attacks two, but has too few points to be feared.
        assert_eq!(blacks_refuges("k7/8/1K6/8/8/8/8/8 b - - 0 1 points=a8:5,b6:1"), [1, 3]);
        assert_eq!(blacks_refuges("k7/8/1K6/8/8/8/8/8 b - - 0 1 points=a8:5,b6:4"), [1, 1]);
        // The rook attacks c8, and a8 through the king; the seventh rank is free.
        assert_eq!(blacks_refuges("1k5R/8/8/8/8/8/8/8 b - - 0 1 points=-"), [3]);
    }
}
