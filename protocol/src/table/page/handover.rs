//! Two people at one screen: the moments at which only one of them may look.

use super::report::hidden_half;
use crate::table::Table;
use astragal_engine::{Actor, Color, Eyes, Game, Phase};

/// Whether a person must have the screen alone before being asked for a side's half.
pub fn is_private(table: &Table, side: Color) -> bool {
    let (game, seating) = (table.game(), table.seating());
    if !seating.has_two_people() {
        return false;
    }
    match game.status().phase {
        Phase::Warband | Phase::Army => true,
        // The attacker, who stakes first, has just moved, and has nothing to be shown.
        Phase::Wager => side != game.turn() && is_contested(game),
        // Real cards are sealed by lying face down, so only a hand that was entered needs cover.
        Phase::Card => !seating.real_board || has_cards_to_show(game, side),
        Phase::Deal | Phase::Draw => {
            !game.rules().open_hands() && hidden_half(game, side).is_some()
        }
        _ => false,
    }
}

/// Whether both sides have a sealed choice to make, so that each has one to hide.
pub fn is_contested(game: &Game) -> bool {
    game.status().actor == Actor::Both && Color::ALL.iter().all(|&side| game.forced(side).is_none())
}

/// Whether a side's own eyes see more of its hand than everybody's do.
pub fn has_cards_to_show(game: &Game, side: Color) -> bool {
    let hand = |eyes| game.deck(side, eyes).and_then(|deck| deck.hand());
    hand(Eyes::Side(side)) != hand(Eyes::Public)
}
