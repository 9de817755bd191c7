//! Belief sampling: whole deals, drawn from the beliefs and carried through the tricks of a line.
//!
//! The two sides' decks are independent, so each side has samples of its own, and each of those
//! meets all of the other side's. In every sample a player chooses by its own hand alone.

use super::belief::{Belief, CardPair};
use super::round::CardPlay;
use crate::rules::trickster::{Card, Cards};
use crate::solve::bayesian::{BLIND, CARDS, OPTIONS, PerCard, PerOption};
use arrayvec::ArrayVec;
use rand::{Rng, seq::SliceRandom};

/// The samples of each side's deck.
const SAMPLES: usize = 64;
/// A pile holds a card in every so many bits.
const CARD_BITS: u32 = 4;
/// An option that is taken less often than this is the solver's rounding.
const LEAST_SHARE: f32 = 0.002;
/// No sample is ever wholly ruled out, so that some are left after a fate that none foresaw.
const LEAST_LIKELIHOOD: f32 = 1e-6;

/// One way in which a side's cards may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Deal {
    hand: CardPair,
    /// The pile's cards in order, with the top one in the lowest bits.
    pile: u64,
}

impl Deal {
    /// The card that an option plays, and the deal after the draw. The pile must have a card.
    fn after(self, option: usize) -> (usize, Self) {
        let (top, pile) = (self.pile as usize % (1 << CARD_BITS), self.pile >> CARD_BITS);
        if option == BLIND {
            return (top, Self { pile, ..self });
        }
        let kept = self.hand[1 - option];
        (self.hand[option], Self { hand: [kept.min(top), kept.max(top)], pile })
    }
}

/// Equally likely samples of one side's cards.
#[derive(Clone, Debug)]
pub struct Deals(Vec<Deal>);

impl Deals {
    /// Samples hands by a belief, and deals the rest of the cards `left` into their piles.
    pub fn new(belief: &Belief, left: Cards, rng: &mut impl Rng) -> Self {
        let mut order: ArrayVec<usize, CARDS> = left.iter().map(Card::index).collect();
        let deal = |(number, hand): (usize, CardPair)| {
            // Each shuffle is used in all its rotations, so every card is on top equally often.
            let turn = number % (order.len() - hand.len());
            if turn == 0 {
                order.shuffle(rng);
            }
            let mut pile: ArrayVec<usize, CARDS> =
                order.iter().copied().filter(|card| !hand.contains(card)).collect();
            pile.rotate_left(turn);
            Deal { hand, pile: pile.iter().fold(0, |bits, &card| bits << CARD_BITS | card as u64) }
        };
        Self(resample(belief.hands().iter().copied()).enumerate().map(deal).collect())
    }

    /// Has every sample choose as `policy` says: it gives a hand's mix, and each option's gain to the hand.
    pub fn choose(&self, policy: impl Fn(CardPair) -> (PerOption, PerOption)) -> Choices {
        let (mut plays, mut hand_gain) = (Vec::with_capacity(SAMPLES * OPTIONS), 0.0);
        for deal in &self.0 {
            let (mix, gains) = policy(deal.hand);
            for option in (0..OPTIONS).filter(|&option| mix[option] > LEAST_SHARE) {
                let ((card, next), chance) =
                    (deal.after(option), mix[option] / self.0.len() as f32);
                plays.push(Play { card, chance, next });
                hand_gain += chance * gains[option];
            }
        }
        Choices { plays, hand_gain }
    }
}

/// One option of one sample.
struct Play {
    card: usize,
    chance: f32,
    next: Deal,
}

/// What one side's samples do in a trick.
pub struct Choices {
    plays: Vec<Play>,
    hand_gain: f32,
}

impl Choices {
    /// Their average, which is all that the choice of a move may depend on.
    pub fn average(&self) -> CardPlay {
        let mut chances = [0.0; CARDS];
        self.plays.iter().for_each(|play| chances[play.card] += play.chance);
        CardPlay { chances, hand_gain: self.hand_gain }
    }

    /// The samples after the trick, by Bayes' rule, given how likely each card was to bring about the
    /// fate that it had.
    pub fn given(&self, likelihoods: &PerCard) -> Deals {
        let weighted =
            |play: &Play| (play.next, play.chance * likelihoods[play.card].max(LEAST_LIKELIHOOD));
        Deals(resample(self.plays.iter().map(weighted)).collect())
    }
}

/// Systematic resampling: the items at even steps along their summed weights.
fn resample<T: Copy>(weighted: impl Iterator<Item = (T, f32)> + Clone) -> impl Iterator<Item = T> {
    let samples_per_weight =
        SAMPLES as f32 / weighted.clone().map(|(_, weight)| weight).sum::<f32>();
    let (mut owed, mut given) = (0.5, 0);
    weighted.flat_map(move |(item, weight)| {
        owed += weight * samples_per_weight;
        let copies = owed as usize - given;
        given += copies;
        std::iter::repeat_n(item, copies)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::bayesian::pure;
    use rand::SeedableRng;

    fn deals(left: &str, held: Cards) -> Deals {
        let (left, mut rng) =
            (Cards::read(left).unwrap(), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
        Deals::new(&Belief::weighted(left, |_| 1.0).given(held), left, &mut rng)
    }

    fn playing_the_higher_card(deals: &Deals) -> Choices {
        deals.choose(|_| (pure(1), [0.0; OPTIONS]))
    }

    #[test]
    fn a_card_that_is_played_is_gone_and_the_next_best_is_drawn_as_often_as_it_should_be() {
        // After the 12, the hand is the 5 and one of four cards, of which two are higher.
        let deals = deals("1,2,5,8,9,12", Cards::read("5,12").unwrap());
        let first = playing_the_higher_card(&deals);
        assert_eq!(first.average().chances[11], 1.0);
        let second = playing_the_higher_card(&first.given(&[1.0; CARDS])).average().chances;
        assert_eq!([second[4], second[7], second[8], second[11]], [0.5, 0.25, 0.25, 0.0]);
    }

    #[test]
    fn a_fate_tells_which_card_was_played_and_so_which_are_left() {
        // Only the 12 could have won. So it is gone in every sample, and the 9 is the best left.
        let first = playing_the_higher_card(&deals("1,2,5,8,9,12", Cards::default()));
        let won = first.given(&std::array::from_fn(|card| f32::from(card == 11)));
        let second = playing_the_higher_card(&won).average().chances;
        assert_eq!(second[11], 0.0);
        // The 9 is in two fifths of the hands of two cards from five.
        assert!((second[8] - 0.4).abs() < 0.1, "{second:?}");
    }
}
