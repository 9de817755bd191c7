//! How often an attacker wins a trick, with given warbands and cards.
//!
//! These odds are rough, since each player is taken to choose against a random card. They are cheap
//! enough to serve as the network's inputs, and the network learns what they come to in real play.

use super::hand_set::FIGHT_SHARES;
use crate::board::{ByColor, Color, Role};
use crate::rules::trickster::trick::{self, Fate};
use crate::rules::trickster::{Abilities, Card, Cards, Deck, Fighter, Hand, Sheet};
use crate::rules::{Rules, Variant};
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use std::sync::{Arc, LazyLock, OnceLock};

const CARDS: usize = Cards::ALL.len();
const ROLES: usize = Role::ALL.len();

/// Something for each role of the attacker, and each of the defender.
pub(super) type ByRoles<T> = [[T; ROLES]; ROLES];

fn by_roles<T>(of: impl Fn([Role; 2]) -> T) -> ByRoles<T> {
    Role::ALL.map(|attacker| Role::ALL.map(|defender| of([attacker, defender])))
}

/// What is known of both sides' cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// The cards that are not burnt.
    pub left: ByColor<Cards>,
    /// Those of them that are known to be in the hand.
    pub held: ByColor<Cards>,
}

impl Outlook {
    /// The start of a round, before the deal.
    pub fn fresh() -> Self {
        Self { left: ByColor::from_fn(|_| Cards::ALL), held: ByColor::default() }
    }

    /// What the burnt cards alone say.
    pub fn of(decks: &ByColor<Deck>) -> Self {
        Self { left: decks.map(|deck| !deck.burnt()), held: ByColor::default() }
    }

    /// The same with some cards known to be held. That is no news once the piles are empty.
    pub fn holding(self, held: ByColor<Cards>) -> Self {
        let has_piles = self.tricks_left() > Hand::SIZE;
        Self { held: if has_piles { held } else { ByColor::default() }, ..self }
    }

    /// The tricks to the end of the round.
    pub fn tricks_left(self) -> usize {
        self.left[Color::White].len().max(1)
    }
}

/// A number for each card, and then zeros up to a whole number of vectors.
type Lanes = [i16; CARDS.next_power_of_two()];

/// 1 for each of some cards.
#[inline(always)]
fn flags(cards: Cards) -> Lanes {
    std::array::from_fn(|card| i16::from(cards.0 & 1 << card != 0))
}

#[inline(always)]
fn dot(left: &Lanes, right: &Lanes) -> i16 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// For each of the attacker's cards and each of the defender's, the points that the attacker scores.
#[derive(Clone, Debug)]
struct Scores([Lanes; CARDS]);

impl Scores {
    /// The points for a trick that is won.
    const WIN: i16 = 4;

    /// `abilities` are the attacker's and the defender's.
    fn new(rules: &Rules, abilities: [&Abilities; 2], roles: [Role; 2]) -> Self {
        // Against a king, all that counts is whether it falls.
        let points = Fate::ALL.map(|fate| match fate {
            _ if roles[1] == Role::King => Self::WIN * i16::from(fate.takes_defender()),
            Fate::Again => Self::WIN + 1,
            Fate::DefenderFalls => Self::WIN,
            Fate::BothFall | Fate::NeitherFalls => Self::WIN / 2,
            Fate::AttackerFalls => 0,
        });
        let lanes = |row: [Fate; CARDS]| {
            std::array::from_fn(|card| row.get(card).map_or(0, |&fate| points[fate as usize]))
        };
        Self(trick::fates(rules, abilities, roles).map(lanes))
    }

    /// The attacker's share of a win over a whole round, in which every card has to be played once.
    fn mean_share(&self) -> f32 {
        let points: i16 = self.0.as_flattened().iter().sum();
        f32::from(points) / (Self::WIN as usize * CARDS * CARDS) as f32
    }

    /// Its share in one trick, if both sides make their best choice.
    fn chosen_share(&self, attacker: Color, outlook: Outlook) -> f32 {
        dispatch!(Level::new(), _ => self.chosen_share_inline(attacker, outlook))
    }

    #[inline(always)]
    fn chosen_share_inline(&self, attacker: Color, outlook: Outlook) -> f32 {
        let (attacks, defences) = (flags(outlook.left[attacker]), flags(outlook.left[!attacker]));
        let (mut attack_strengths, mut defence_strengths) = (Lanes::default(), Lanes::default());
        for (card, row) in self.0.iter().enumerate() {
            attack_strengths[card] = dot(row, &defences);
            for (strength, points) in defence_strengths.iter_mut().zip(row) {
                *strength -= points * attacks[card];
            }
        }
        let Outlook { left, held } = outlook;
        let attack = play_chances(&attack_strengths, left[attacker], held[attacker]);
        let defence = play_chances(&defence_strengths, left[!attacker], held[!attacker]);
        let mut by_defence = [0.0; CARDS];
        for (row, chance) in self.0.iter().zip(attack) {
            by_defence
                .iter_mut()
                .zip(row)
                .for_each(|(sum, &points)| *sum += chance * f32::from(points));
        }
        let points: f32 = by_defence.iter().zip(defence).map(|(sum, chance)| sum * chance).sum();
        points / f32::from(Self::WIN)
    }

    /// Its share with whole decks. Only with a king at stake do both sides always play their best.
    fn usual_share(&self, [_, defender]: [Role; 2]) -> f32 {
        match defender {
            Role::King => self.chosen_share(Color::White, Outlook::fresh()),
            _ => self.mean_share(),
        }
    }
}

/// How often each card is played, over all the hands that include those `held`, by a player who takes
/// the stronger card of its hand unless the pile is stronger on average.
#[inline(always)]
fn play_chances(strengths: &Lanes, left: Cards, held: Cards) -> [f32; CARDS] {
    let (is_left, is_held) = (flags(left), flags(held));
    if left.len() == 1 {
        return std::array::from_fn(|card| is_left[card].into());
    }
    let (total, pile) = (dot(strengths, &is_left), (left.len() - Hand::SIZE) as i16);
    // Of two equally strong cards it plays the one that is known to be held, or else the lower.
    let lanes = strengths.len() as i16;
    let ranks: Lanes =
        std::array::from_fn(|card| (2 * strengths[card] + is_held[card]) * lanes - card as i16);

    // Step 1. For all cards at once, count the hands with that card: those in which it is played, those
    // that go blind, and all. Each hand is met twice, once with either card as the other.
    let [mut chosen_in, mut blind_in, mut found_in] = [Lanes::default(); 3];
    let known = held.len() as i16;
    for other in 0..CARDS {
        let (strength, rank) = (strengths[other], ranks[other]);
        for card in 0..strengths.len() {
            let is_hand = is_left[card]
                & is_left[other]
                & i16::from((ranks[card] != rank) & (is_held[card] + is_held[other] == known));
            let of_pile = total - strength - strengths[card];
            let is_blind = of_pile > strength.max(strengths[card]) * pile;
            found_in[card] += is_hand;
            blind_in[card] += is_hand & i16::from(is_blind);
            chosen_in[card] += is_hand & i16::from(!is_blind & (ranks[card] > rank));
        }
    }

    // Step 2. Each hand has as many shares to give as the pile has cards. Going blind gives one to
    // every card left, less the two in the hand.
    let [hands, blind_hands] = [found_in, blind_in].map(|counts| counts.iter().sum::<i16>() / 2);
    let (shares_of_a_hand, mut chances) = (pile.max(1), [0.0; CARDS]);
    for (card, chance) in chances.iter_mut().enumerate() {
        let blind = is_left[card] * (blind_hands - blind_in[card]);
        *chance = f32::from(chosen_in[card] * shares_of_a_hand + blind)
            / f32::from(hands * shares_of_a_hand);
    }
    chances
}

/// The game that all odds are measured from: plain decks, under the usual rules.
struct Baseline {
    rules: Rules,
    usual_shares: ByRoles<f32>,
    chosen_shares: ByRoles<f32>,
}

static BASELINE: LazyLock<Baseline> = LazyLock::new(|| {
    let (rules, plain) = (Rules::new(Variant::Trickster), Abilities::default());
    let scores = |roles| Scores::new(&rules, [&plain; 2], roles);
    Baseline {
        usual_shares: by_roles(|roles| scores(roles).usual_share(roles)),
        chosen_shares: by_roles(|roles| scores(roles).chosen_share(Color::White, Outlook::fresh())),
        rules,
    }
});

/// What one side's abilities and the house rules do for its pieces, against a plain deck.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub abilities: Abilities,
    /// For each role, how many more of its tricks it wins than usual: its attacks on the king, its
    /// other attacks, and its defences.
    pub(super) gains: [[f32; Self::GAINS]; ROLES],
    /// The cards whose abilities are those of `ember`, `iron` or `veil`.
    pub(super) familiar: Cards,
}

impl Profile {
    pub(super) const GAINS: usize = 3;

    pub fn new(rules: &Rules, abilities: Abilities) -> Self {
        let (baseline, plain) = (&*BASELINE, Abilities::default());
        let has_usual_rules = rules.ceilings() == baseline.rules.ceilings() && !rules.retreats();
        let all: ArrayVec<_, { 2 * CARDS }> =
            abilities.cards.iter().chain(&abilities.modifiers).flatten().collect();
        let gain = |fighter: Fighter| {
            if has_usual_rules && !all.iter().any(|ability| fighter.meets(ability)) {
                return 0.0;
            }
            let (roles, sides, sign) = match fighter.attacking {
                true => ([fighter.role, fighter.enemy], [&abilities, &plain], 1.0),
                false => ([fighter.enemy, fighter.role], [&plain, &abilities], -1.0),
            };
            let usual = baseline.usual_shares[roles[0] as usize][roles[1] as usize];
            sign * (Scores::new(rules, sides, roles).usual_share(roles) - usual)
        };
        let gains = Role::ALL.map(|role| {
            let against = |attacking, enemy| gain(Fighter { attacking, role, enemy });
            let mean = |attacking, enemies: &[Role]| -> f32 {
                let weighted = |&enemy| FIGHT_SHARES[enemy as usize] * against(attacking, enemy);
                enemies.iter().map(weighted).sum()
            };
            let [others @ .., king] = Role::ALL;
            [against(true, king), mean(true, &others), mean(false, &Role::ALL)]
        });
        let is_familiar = |&card: &Card| {
            let is_offered = |it| Sheet::bundled().iter().any(|sheet| sheet.ability(card) == it);
            abilities.of_card(card).is_some_and(is_offered)
        };
        Self { abilities, gains, familiar: Cards::ALL.iter().filter(is_familiar).collect() }
    }
}

/// One kind of trick in a [`Matchup`].
#[derive(Debug)]
struct Settled {
    scores: Scores,
    /// The attacker's edge before the deal.
    fresh_edge: f32,
}

/// Two sides' abilities against each other. It settles a kind of trick when first asked about it.
#[derive(Debug)]
pub struct Matchup {
    pub rules: Rules,
    pub profiles: ByColor<Profile>,
    /// By the attacking side.
    tricks: ByColor<ByRoles<OnceLock<Box<Settled>>>>,
}

impl Matchup {
    pub fn new(rules: &Rules, profiles: ByColor<Profile>) -> Self {
        Self { rules: rules.clone(), profiles, tricks: ByColor::default() }
    }

    /// The matchup of the abilities that two decks have not spent.
    pub fn of_decks(rules: &Rules, decks: &ByColor<Deck>) -> Self {
        Self::new(rules, decks.map(|deck| Profile::new(rules, deck.unspent())))
    }

    /// The same, given that of an `earlier` position of the game, which stands until an ability is spent.
    pub fn carried_on(
        earlier: Option<&Arc<Self>>,
        rules: &Rules,
        decks: &ByColor<Deck>,
    ) -> Arc<Self> {
        let Some(earlier) = earlier else { return Arc::new(Self::of_decks(rules, decks)) };
        let holds = |side: Color| earlier.profiles[side].abilities == decks[side].unspent();
        if Color::ALL.into_iter().all(holds) {
            return Arc::clone(earlier);
        }
        let profile = |side| match holds(side) {
            true => earlier.profiles[side],
            false => Profile::new(rules, decks[side].unspent()),
        };
        Arc::new(Self::new(rules, ByColor::from_fn(profile)))
    }

    /// How much more of a trick its attacker wins than with plain decks, the usual rules and no
    /// card known.
    pub(super) fn edge(&self, outlook: Outlook, attacker: Color, roles: [Role; 2]) -> f32 {
        let [a, d] = roles.map(|role| role as usize);
        let edge = |scores: &Scores, outlook| {
            scores.chosen_share(attacker, outlook) - BASELINE.chosen_shares[a][d]
        };
        let Settled { scores, fresh_edge } = &**self.tricks[attacker][a][d].get_or_init(|| {
            let abilities = [attacker, !attacker].map(|side| &self.profiles[side].abilities);
            let scores = Scores::new(&self.rules, abilities, roles);
            let fresh_edge = edge(&scores, Outlook::fresh());
            Box::new(Settled { scores, fresh_edge })
        });
        if outlook == Outlook::fresh() { *fresh_edge } else { edge(scores, outlook) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards(text: &str) -> Cards {
        Cards::read(text).unwrap()
    }

    #[test]
    fn a_player_takes_its_better_card_unless_the_pile_is_better() {
        // Of the six hands from 1, 2, 3 and 12, three hold the 12. The other three go blind, and
        // find the 12 half of the time, and otherwise the one low card that they lack.
        let strengths = std::array::from_fn(|card| card as i16 + 1);
        let chances = |held| play_chances(&strengths, cards("1,2,3,12"), held);
        let [one, two, three, .., twelve] = chances(Cards::default());
        assert_eq!([one, two, three, twelve], [1.0 / 12.0, 1.0 / 12.0, 1.0 / 12.0, 0.75]);
        assert_eq!(chances(cards("12"))[11], 1.0);
        assert_eq!(chances(cards("1,3"))[..3], [0.0, 0.5, 0.0]);
    }

    #[test]
    fn a_queen_with_an_eleven_always_takes_a_plain_king() {
        let (rules, plain) = (Rules::new(Variant::Trickster), Abilities::default());
        let scores = Scores::new(&rules, [&plain; 2], [Role::Queen, Role::King]);
        let outlook = Outlook::fresh().holding(ByColor::new(Cards::default(), cards("2,11")));
        assert!((scores.chosen_share(Color::Black, outlook) - 1.0).abs() < 1e-6);
        // Card n beats or ties n of the king's, and the 11 also ties the 12.
        assert_eq!(scores.mean_share(), 79.0 / 144.0);
    }
}
