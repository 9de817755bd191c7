//! What each card is worth in the position at hand, by the network.
//!
//! The tree goes by one price for a card, which is right on average. But a 12 is worth far more with
//! a queen about to strike than behind a wall of pawns, and the choice of a card can afford to ask.

use super::trick::Trick;
use crate::board::{Board, ByColor};
use crate::eval::trickster::{Network, Outlook};
use crate::rules::trickster::{Card, Cards};
use crate::solve::bayesian::PerCard;

/// Gives a trick the network's prices, on the boards that it can end in. All
/// of this is public, so both players find the same prices.
pub fn reprice(trick: &mut Trick, network: &mut Network, outlook: Outlook, ends: &[Board]) {
    if ends.is_empty() || outlook.tricks_left() == 1 {
        return;
    }
    for (player, side) in trick.sides.into_iter().enumerate() {
        let mut lead = |outlook: Outlook| {
            let outlook = network.outlook(outlook);
            let for_side = |board: &Board| {
                network.lead(board, outlook, 0).0 * board.turn().sign() * side.sign()
            };
            ends.iter().map(for_side).sum::<f32>() / ends.len() as f32
        };
        let left = outlook.left[side];
        replace(&mut trick.play_costs[player], left, |card| {
            let left = ByColor::facing(side, left.without(card), outlook.left[!side]);
            -lead(Outlook { left, ..outlook })
        });
        replace(&mut trick.hand_leads[player], left, |card| {
            lead(outlook.holding(ByColor::facing(side, Cards::of(card), Cards::default())))
        });
    }
}

/// Gives some cards new prices, less whatever it takes to keep their mean. The boards that a trick
/// ends in already allow for an average card.
fn replace(prices: &mut PerCard, cards: Cards, mut price: impl FnMut(Card) -> f32) {
    let old = *prices;
    cards.iter().for_each(|card| prices[card.index()] = price(card));
    let rise = prices.iter().zip(old).map(|(new, old)| new - old).sum::<f32>() / cards.len() as f32;
    cards.iter().for_each(|card| prices[card.index()] -= rise);
}
