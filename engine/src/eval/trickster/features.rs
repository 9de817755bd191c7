//! The network's inputs for Trickster's Chess.
//!
//! The first set names pieces, threats, burnt cards and each card's effect. The second adds graded
//! inputs for what the cards do to the odds of tricks, a hand that is known, and a deployment under
//! way. With plain decks and the usual rules, and before any card is seen, all of those are 0.

use super::odds::{ByRoles, Matchup, Outlook, Profile};
use crate::board::{Bitboard, Board, ByColor, Color, Role, attacks};
use crate::eval::Amount;
use crate::eval::inputs::{self, Inputs};
use crate::rules::trickster::{Army, Cards, Effect, vacancies};
use std::sync::OnceLock;

const CARDS: usize = Cards::ALL.len();
const ROLES: usize = Role::ALL.len();

/// The first version of the inputs that has odds, hands and reserves.
pub const WITH_ODDS: u8 = 2;

/// The tricks whose odds stand for all: three with the king at stake, and one between equals at each
/// of the officers' usual ceilings.
const KEY_TRICKS: [[Role; 2]; 6] = {
    use Role::{Bishop, King, Queen, Rook};
    [[Queen, King], [Rook, King], [Bishop, King], [Queen, Queen], [Rook, Rook], [Bishop, Bishop]]
};
/// The amount that a whole trick's difference in odds makes: for a piece or a threat, and for a side.
const PIECE_SCALE: f32 = 2.0;
const SIDE_SCALE: f32 = 3.0;
/// A reserve's size is counted from 0 to 8, and its excess over the other's from 1 to 4.
const RESERVE_SIZES: usize = 9;
const EXCESSES: usize = 4;
/// A shelter's gaps are counted from 0 to 3, and the open squares on its lines in threes, up to 21.
const GAP_COUNTS: usize = 4;
const SQUARES_PER_LINE_BAND: usize = 3;
const LINE_BANDS: usize = 8;
/// With so many pieces in both reserves, the threats on the board are as unsettled as they can be.
const FULL_RESERVES: usize = 12;

// Where each group of inputs starts. The numbering is part of the file format.
const SIEGE: usize = inputs::SHARED;
const TACTICS: usize = SIEGE + inputs::SIEGE;
const BURNT: usize = TACTICS + inputs::TACTICS;
const ABILITIES: usize = BURNT + CARDS;
const PLAYABLE: usize = ABILITIES + Effect::ALL.len() * CARDS;
// The second set goes on from here.
const PIECE_GAINS: usize = PLAYABLE + Effect::ALL.len() * CARDS;
const EFFECTS: usize = PIECE_GAINS + ROLES * Profile::GAINS;
const WARBAND_ODDS: usize = EFFECTS + 2 * Effect::ALL.len();
const ROUND_ODDS: usize = WARBAND_ODDS + KEY_TRICKS.len();
const HAND_ODDS: usize = ROUND_ODDS + KEY_TRICKS.len();
const HELD: usize = HAND_ODDS + KEY_TRICKS.len();
const THREAT_ODDS: usize = HELD + CARDS;
const RESERVE: usize = THREAT_ODDS + inputs::THREATS.len();
const ROLE_IN_RESERVE: usize = RESERVE + ROLES;
const AIMS_AT_KING: usize = ROLE_IN_RESERVE + ROLES;
const RESERVE_SIZE: usize = AIMS_AT_KING + ROLES;
const EXCESS: usize = RESERVE_SIZE + RESERVE_SIZES;
const PLACER: usize = EXCESS + EXCESSES;
const UNSETTLED_TACTICS: usize = PLACER + 1;
const SHELTER_GAPS: usize = UNSETTLED_TACTICS + inputs::TACTICS;
const SHELTER_LINES: usize = SHELTER_GAPS + GAP_COUNTS;

pub const fn input_count(version: u8) -> usize {
    if version < WITH_ODDS { PIECE_GAINS } else { SHELTER_LINES + LINE_BANDS }
}

/// Names what each of a side's pieces of a role gains by its warband, on the board or in reserve.
pub fn piece_inputs(profile: &Profile, role: Role, mut add: impl FnMut(usize, Amount)) {
    let first = PIECE_GAINS + role as usize * Profile::GAINS;
    for (input, gain) in (first..).zip(profile.gains[role as usize]) {
        add(input, Amount::new(PIECE_SCALE * gain));
    }
}

/// The input for each piece of a role that is in reserve.
pub fn reserve_input(role: Role) -> usize {
    RESERVE + role as usize
}

/// Names a side's inputs for the cards.
pub fn card_inputs(
    version: u8,
    matchup: &Matchup,
    outlook: Outlook,
    color: Color,
    mut add: impl FnMut(usize, Amount),
) {
    // Step 1. Name the burnt cards and the abilities. An effect and a number say little of a card in
    // general, so the second set keeps those inputs for the cards that they identify.
    let profile = &matchup.profiles[color];
    for card in Cards::ALL.iter() {
        let is_burnt = !outlook.left[color].contains(card);
        if is_burnt {
            add(BURNT + card.index(), Amount::ONE);
        }
        let Some(ability) = profile.abilities.of_card(card) else { continue };
        if version < WITH_ODDS || profile.familiar.contains(card) {
            let input = ability.effect as usize * CARDS + card.index();
            add(ABILITIES + input, Amount::ONE);
            if !is_burnt {
                add(PLAYABLE + input, Amount::ONE);
            }
        } else {
            add(EFFECTS + 2 * ability.effect as usize + usize::from(ability.reset), Amount::ONE);
        }
    }
    if version < WITH_ODDS {
        return;
    }

    // Step 2. Split the odds of its attacks into what the warbands, the burnt cards and the hands give.
    // A king falls in one trick, but other gains add up over those that the round has left.
    let public = outlook.holding(ByColor::default());
    for (number, roles) in KEY_TRICKS.into_iter().enumerate() {
        let edge = |outlook| SIDE_SCALE * matchup.edge(outlook, color, roles);
        let (fresh, now) = (edge(Outlook::fresh()), edge(public));
        let tricks = if roles[1] == Role::King { CARDS } else { outlook.tricks_left() };
        add(WARBAND_ODDS + number, Amount::new(fresh));
        add(ROUND_ODDS + number, Amount::new((now - fresh) * tricks as f32 / CARDS as f32));
        if outlook != public {
            add(HAND_ODDS + number, Amount::new(edge(outlook) - now));
        }
    }
    outlook.held[color].iter().for_each(|card| add(HELD + card.index(), Amount::ONE));
}

/// The odds of every threat under one outlook, each worked out when it is first met.
#[derive(Clone, Debug)]
pub struct ThreatOdds {
    pub outlook: Outlook,
    amounts: ByColor<ByRoles<OnceLock<Amount>>>,
}

impl ThreatOdds {
    pub fn new(outlook: Outlook) -> Self {
        Self { outlook, amounts: ByColor::default() }
    }
}

/// A deployment under way.
#[derive(Clone, Copy, Debug)]
pub struct Reserves {
    pub(super) armies: ByColor<Army>,
    placer: Color,
    /// The pieces in both.
    size: usize,
}

impl Reserves {
    /// Notes who is to place on a board, and gives the turn to White, who will be the first to carry
    /// out a threat.
    pub fn new(board: &mut Board, armies: ByColor<Army>) -> Self {
        let placer = board.turn();
        board.give_turn(Color::White);
        Self { armies, placer, size: armies[Color::White].joined(armies[Color::Black]).size() }
    }
}

/// A board with the odds of its threats.
pub struct Position<'a> {
    pub board: &'a Board,
    pub matchup: &'a Matchup,
    pub odds: &'a ThreatOdds,
    pub reserves: Option<Reserves>,
}

impl Position<'_> {
    /// Names a side's inputs beyond those that [`Inputs`] gives: the ones that a search keeps sums of.
    pub fn lasting_inputs(&self, version: u8, color: Color, mut add: impl FnMut(usize, Amount)) {
        card_inputs(version, self.matchup, self.odds.outlook, color, &mut add);
        for role in Role::ALL.into_iter().filter(|_| version >= WITH_ODDS) {
            let waiting = self.reserves.map_or(0, |it| i16::from(it.armies[color].count(role)));
            let count = waiting + self.board.pieces(color, role).len() as i16;
            add(reserve_input(role), Amount(Amount::ONE.0 * waiting));
            let for_all = |input, amount: Amount| add(input, Amount(amount.0 * count));
            piece_inputs(&self.matchup.profiles[color], role, for_all);
        }
    }

    fn reserve_features(&self, reserves: Reserves, color: Color, mut add: impl FnMut(usize)) {
        let (board, ours) = (self.board, reserves.armies[color]);
        if color == reserves.placer {
            add(PLACER);
        }
        add(RESERVE_SIZE + ours.size().min(RESERVE_SIZES - 1));
        if let excess @ 1.. = ours.size().saturating_sub(reserves.armies[!color].size()) {
            add(EXCESS + excess.min(EXCESSES) - 1);
        }
        for role in Role::ALL.into_iter().filter(|&role| ours.count(role) > 0) {
            add(ROLE_IN_RESERVE + role as usize);
            let posts = |king| attacks::of(!color, role, king, board.occupied());
            if board
                .king(!color)
                .is_some_and(|king| (posts(king) & vacancies(board, color, role)).any())
            {
                add(AIMS_AT_KING + role as usize);
            }
        }

        // A king that is still to be placed is as safe as the best square that waits for it.
        let open = |role, square| {
            (attacks::of(color, role, square, board.occupied()) & !board.occupied()).len()
        };
        let back_rank = Bitboard::rank(color, 0) & !board.occupied();
        if ours.count(Role::King) > 0
            && let Some((lines, gaps)) =
                back_rank.into_iter().map(|at| (open(Role::Queen, at), open(Role::King, at))).min()
        {
            add(SHELTER_GAPS + gaps.min(GAP_COUNTS - 1));
            add(SHELTER_LINES + (lines / SQUARES_PER_LINE_BAND).min(LINE_BANDS - 1));
        }
    }
}

impl Inputs for Position<'_> {
    #[inline(always)]
    fn board(&self) -> &Board {
        self.board
    }

    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.board.occupied().len() + self.reserves.map_or(0, |reserves| reserves.size)
    }

    #[inline(always)]
    fn siege_start(version: u8) -> Option<usize> {
        Board::siege_start(version)
    }

    #[inline(always)]
    fn dynamic_features(&self, version: u8, color: Color, mut add: impl FnMut(usize)) {
        if let Some(reserves) = self.reserves {
            self.reserve_features(reserves, color, &mut add);
        }
        self.board.dynamic_features(version, color, add);
    }

    #[inline(always)]
    fn graded_twins(
        &self,
        version: u8,
        color: Color,
        input: usize,
        mut add: impl FnMut(usize, Amount),
    ) {
        if version < WITH_ODDS || !(TACTICS..BURNT).contains(&input) {
            return;
        }
        if let Some(&roles @ [attacker, defender]) = inputs::THREATS.get(input - TACTICS) {
            let amount = self.odds.amounts[color][attacker as usize][defender as usize]
                .get_or_init(|| {
                    Amount::new(PIECE_SCALE * self.matchup.edge(self.odds.outlook, color, roles))
                });
            add(THREAT_ODDS + input - TACTICS, *amount);
        }
        if let Some(reserves) = self.reserves {
            let unsettled = reserves.size.min(FULL_RESERVES) as f32 / FULL_RESERVES as f32;
            add(UNSETTLED_TACTICS + input - TACTICS, Amount::new(unsettled));
        }
    }
}

/// A bare board is a position of Trickster's Chess, once the cards are counted apart.
impl Inputs for Board {
    #[inline(always)]
    fn board(&self) -> &Board {
        self
    }

    #[inline(always)]
    fn siege_start(_: u8) -> Option<usize> {
        Some(SIEGE)
    }

    #[inline(always)]
    fn dynamic_features(&self, _: u8, color: Color, mut add: impl FnMut(usize)) {
        inputs::shields_and_tactics(self, color, SIEGE, &mut add);
    }
}
