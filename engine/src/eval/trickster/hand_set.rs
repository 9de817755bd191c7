//! The hand-set model, and the worths of pieces and cards that it and the search go by.

use crate::board::{Board, ByColor, Color, Role, attacks};
use crate::eval::{Lead, Terms, balance, clock_term, placement};
use crate::rules::Rules;
use crate::rules::trickster::trick::{self, Fate};
use crate::rules::trickster::{Abilities, Card, Cards, Deck};

/// The lead in a pawn that wins a third of its tricks.
const PAWN_LEAD: f32 = 0.06;
/// The share of all tricks that each role fights, roughly.
pub(super) const FIGHT_SHARES: [f32; 6] = [0.30, 0.15, 0.15, 0.18, 0.15, 0.07];
/// What moving like each role multiplies its worth by, apart from its ceiling.
const MOBILITY_FACTORS: [f32; 6] = [1.0, 1.0, 1.05, 1.15, 1.4, 0.0];
/// A share of tricks won is taken from this rather than from 1, so that no piece is worth infinitely much.
const SURE_WIN_SHARE: f32 = 1.02;
/// The lead that a king's fall is taken to cost.
const KING_LEAD: f32 = 1.0;
/// What another turn is worth.
const TEMPO_LEAD: f32 = 0.05;
/// What it costs that a queen could attack the king from one more square.
const KING_EXPOSURE_LEAD: Lead = Lead(0.005);
/// The share of an ability's worth that counts again for the rounds after this one.
const LATER_ROUNDS_SHARE: f32 = 0.5;
/// The share of a card's worth that the hand-set model counts while it is not burnt.
const UNBURNT_SHARE: f32 = 0.6;

const CARDS: usize = Cards::ALL.len();
/// How often [`each_trick`] shows one role against another: with every pair of cards, on either side,
/// as the attacker and as the defender.
const TRICKS_PER_ROLE_PAIR: f32 = (CARDS * CARDS * 2 * 2) as f32;
/// How often it shows one card of a side's in a pair of roles: against each card, as the attacker and
/// as the defender.
const TRICKS_PER_CARD: f32 = (CARDS * 2) as f32;

/// What pieces and cards are worth, in lead. It is worked out by settling every trick that the two
/// decks can make, so it follows the ceilings and any sheet.
#[derive(Clone, Debug)]
pub struct Worth {
    /// The same for both sides: that one has the better cards is counted with the cards.
    pub pieces: [f32; 6],
    /// What each card wins in an average trick, above the mean of a deck without Trick cards.
    pub plain: ByColor<[f32; CARDS]>,
    /// The same, with the card's ability.
    pub with_ability: ByColor<[f32; CARDS]>,
}

impl Worth {
    pub fn new(rules: &Rules, abilities: &ByColor<Abilities>) -> Self {
        // The cards are priced by the pieces that they win, so the pieces come first.
        let pieces = piece_worths(rules, abilities);
        let mut worth =
            Self { pieces, plain: ByColor::default(), with_ability: ByColor::default() };
        let standing = abilities.map(|all| Abilities { cards: [None; CARDS], ..all });
        let white = worth.card_gains(rules, standing[Color::White]);
        for color in Color::ALL {
            let is_as_white = standing[color] == standing[Color::White];
            let plain = if is_as_white { white } else { worth.card_gains(rules, standing[color]) };
            let mean = plain.iter().sum::<f32>() / CARDS as f32;
            worth.plain[color] = plain.map(|gain| gain - mean);
            worth.with_ability[color] =
                worth.card_gains(rules, abilities[color]).map(|gain| gain - mean);
        }
        worth
    }

    /// What each card of a deck wins in an average trick against a plain deck.
    fn card_gains(&self, rules: &Rules, abilities: Abilities) -> [f32; CARDS] {
        let mut gains = [0.0; CARDS];
        let decks = ByColor::new(abilities, Abilities::default());
        each_trick(rules, &decks, |attacker, roles, [attack, defence], fate| {
            let fights = FIGHT_SHARES[roles[0] as usize] * FIGHT_SHARES[roles[1] as usize];
            let gain = fights / TRICKS_PER_CARD * self.of_fate(fate, roles);
            match attacker {
                Color::White => gains[attack] += gain,
                Color::Black => gains[defence] -= gain,
            }
        });
        gains
    }

    /// What a fate is worth to the attacker.
    pub fn of_fate(&self, fate: Fate, [attacker, defender]: [Role; 2]) -> f32 {
        f32::from(fate.takes_defender()) * self.pieces[defender as usize]
            - f32::from(fate.takes_attacker()) * self.pieces[attacker as usize]
            + f32::from(fate == Fate::Again) * TEMPO_LEAD
    }

    /// What each of a side's cards is worth now, spent abilities allowed for.
    pub fn cards(&self, color: Color, deck: &Deck) -> [f32; CARDS] {
        std::array::from_fn(|index| match deck.ability(Card::at(index)) {
            Some(_) => self.with_ability[color][index],
            None => self.plain[color][index],
        })
    }

    /// What a card's ability is worth in the rounds after this one.
    pub fn in_later_rounds(&self, color: Color, card: Card) -> f32 {
        LATER_ROUNDS_SHARE
            * (self.with_ability[color][card.index()] - self.plain[color][card.index()])
    }

    /// White's lead by the cards not yet burnt, and by the abilities not yet spent.
    pub fn of_decks(&self, decks: &ByColor<Deck>) -> [Lead; 2] {
        let cards = |color: Color| {
            let worth = self.cards(color, &decks[color]);
            let unburnt = (!decks[color].burnt()).iter();
            Lead(unburnt.map(|card| worth[card.index()]).sum()) * UNBURNT_SHARE
        };
        let abilities = |color: Color| {
            let unspent = Cards::ALL.iter().filter(|&card| decks[color].ability(card).is_some());
            Lead(unspent.map(|card| self.in_later_rounds(color, card)).sum())
        };
        [
            cards(Color::White) - cards(Color::Black),
            abilities(Color::White) - abilities(Color::Black),
        ]
    }
}

/// What a piece of each role is worth, by the share of its tricks that it wins.
fn piece_worths(rules: &Rules, abilities: &ByColor<Abilities>) -> [f32; 6] {
    let mut win_shares = [0.0; 6];
    each_trick(rules, abilities, |_, roles, _, fate| {
        let [attacker, defender] = roles.map(|role| role as usize);
        // A trick in which both fall, or neither, is half won.
        let won = 0.5 + 0.5 * (f32::from(fate.takes_defender()) - f32::from(fate.takes_attacker()));
        win_shares[attacker] += FIGHT_SHARES[defender] * won / TRICKS_PER_ROLE_PAIR;
        win_shares[defender] += FIGHT_SHARES[attacker] * (1.0 - won) / TRICKS_PER_ROLE_PAIR;
    });
    // A piece that wins a share p of its tricks takes p / (1 - p) enemies before it falls.
    let mut worths: [f32; 6] = std::array::from_fn(|role| {
        let share = win_shares[role];
        2.0 * PAWN_LEAD * MOBILITY_FACTORS[role] * share / (SURE_WIN_SHARE - share)
    });
    worths[Role::King as usize] = KING_LEAD;
    worths
}

/// Settles every pair of roles and of cards, with each side attacking in turn. `visit` is given the
/// attacking side, the roles and the cards of the attacker and the defender, and the fate.
fn each_trick(
    rules: &Rules,
    abilities: &ByColor<Abilities>,
    mut visit: impl FnMut(Color, [Role; 2], [usize; 2], Fate),
) {
    let role_pairs = Role::ALL.into_iter().flat_map(|ours| Role::ALL.map(|theirs| [ours, theirs]));
    for attacker in Color::ALL {
        for roles in role_pairs.clone() {
            let fates = trick::fates(rules, [&abilities[attacker], &abilities[!attacker]], roles);
            for (attack, row) in fates.iter().enumerate() {
                for (defence, &fate) in row.iter().enumerate() {
                    visit(attacker, roles, [attack, defence], fate);
                }
            }
        }
    }
}

/// `decks` is what [`Worth::of_decks`] gave.
pub fn terms(board: &Board, worth: &Worth, decks: [Lead; 2], rules: &Rules) -> Terms<6> {
    let piece = |_, role, _| {
        if role == Role::King { 0.0 } else { worth.pieces[role as usize] }
    };
    let exposure = |color| {
        let open =
            |king| attacks::of(color, Role::Queen, king, board.occupied()) & !board.side(color);
        board.king(color).map_or(0.0, |king| open(king).len() as f32)
    };
    let material = Lead(balance(board, piece));
    let placement = Lead(PAWN_LEAD * balance(board, placement));
    let kings = KING_EXPOSURE_LEAD * (exposure(Color::Black) - exposure(Color::White));
    let [cards, abilities] = decks;
    let lead = material + placement + kings + cards + abilities;
    [
        ("material", material),
        ("placement", placement),
        ("kings", kings),
        ("cards", cards),
        ("abilities", abilities),
        ("clock", clock_term(lead, rules.turns_left(board.clock()))),
    ]
}
