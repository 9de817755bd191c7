//! Who sits at a table, which decides who supplies each half and whose cards are shown.

use crate::record::Record;
use astragal_engine::{Actor, ByColor, Color, Event, Eyes, Game, Move};

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    Engine,
}

/// Where a side's half of the next event comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A person chooses it, or reports what fell.
    Person,
    /// The side's engine chooses it.
    Engine,
    /// A person has left the set-up to an engine at full strength.
    Adviser,
    /// There is no other choice, and nobody is asked.
    Forced(Event),
    /// The program throws or draws.
    Chance,
}

/// Who plays, and with whose dice.
#[derive(Clone, Copy, Debug)]
pub struct Seating {
    pub seats: ByColor<Seat>,
    /// Whether the game is played at a real board, where people throw the dice and hold their own
    /// decks.
    pub real_board: bool,
}

impl Seating {
    /// The side of the person who plays against an engine, if that is the game.
    pub fn lone_person(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.is_person(side) && !self.is_person(!side))
    }

    pub fn has_two_people(&self) -> bool {
        Color::ALL.into_iter().all(|side| self.is_person(side))
    }

    /// Notes in a record what its names do not say, so that its game can go on as it was played.
    pub fn enter_in(&self, record: &mut Record) {
        (record.two_people, record.real_board) = (self.has_two_people(), self.real_board);
    }

    pub fn is_person(&self, side: Color) -> bool {
        self.seats[side] == Seat::Person
    }

    /// A lone person sees their own cards. Where two share the screen, or somebody only watches, it
    /// shows nobody's.
    pub fn eyes(&self) -> Eyes {
        self.lone_person().map_or(Eyes::Public, Eyes::Side)
    }

    /// The sides whose cards the program deals, and so must know.
    pub fn dealt_sides(&self) -> Vec<Color> {
        Color::ALL.into_iter().filter(|&side| !(self.real_board && self.is_person(side))).collect()
    }

    /// Who supplies the half of a side that has a share in the next event.
    pub(super) fn source(&self, game: &Game, side: Color) -> Source {
        let status = game.status();
        if status.actor == Actor::Chance {
            // People throw the engine's dice for it, but must not see its cards.
            let by_hand = self.real_board && (self.is_person(side) || status.dice.is_some());
            return if by_hand { Source::Person } else { Source::Chance };
        }
        match game.forced(side) {
            // Even an only move is made by its player, as at any board.
            Some(only @ (Event::Choice(_) | Event::Move(Move::PASS))) => Source::Forced(only),
            _ if self.is_person(side) => Source::Person,
            _ => Source::Engine,
        }
    }

    /// Whether an undo may come back to this moment: a person is asked, or, if none plays, one
    /// engine is.
    pub(super) fn is_undo_stop(&self, game: &Game) -> bool {
        match Color::ALL.into_iter().any(|side| self.is_person(side)) {
            true => game.parties().iter().any(|&side| self.source(game, side) == Source::Person),
            false => matches!(game.status().actor, Actor::Side(_)),
        }
    }
}
