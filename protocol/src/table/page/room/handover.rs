//! Two people at one screen: the moments at which only one of them may look.

use super::Room;
use crate::table::Table;
use crate::table::page::report::hidden_half;
use crate::text::Refusal;
use astragal_engine::{Actor, Color, Eyes, Game, Phase};

impl Room {
    /// The side to which the device must be passed before it is asked.
    pub fn handover(&self) -> Option<Color> {
        let is_due = |&side: &Color| !self.is_study && is_private(&self.table, side);
        self.asked().filter(|&side| self.looking != Some(side)).filter(is_due)
    }

    /// Whether the mover's hand is turned up, if two people play and it may be.
    pub fn peek(&self) -> Option<bool> {
        let (side, game) = (self.asked()?, self.table.game());
        let may_peek = self.table.seating().has_two_people()
            && game.status().phase == Phase::Move
            && has_cards_to_show(game, side);
        may_peek.then_some(self.looking.is_some())
    }

    /// Gives the screen to the person who is asked.
    pub fn look(&mut self) -> Result<(), Refusal> {
        if self.handover().is_none() && self.peek().is_none() {
            return Err(Refusal::because("There is nothing to be seen in private."));
        }
        self.looking = self.asked();
        Ok(())
    }

    pub fn look_away(&mut self) -> Result<(), Refusal> {
        self.looking = None;
        Ok(())
    }
}

/// Whether a person must have the screen alone before being asked for a side's half.
fn is_private(table: &Table, side: Color) -> bool {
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
fn has_cards_to_show(game: &Game, side: Color) -> bool {
    let hand = |eyes| game.deck(side, eyes).and_then(|deck| deck.hand());
    hand(Eyes::Side(side)) != hand(Eyes::Public)
}
