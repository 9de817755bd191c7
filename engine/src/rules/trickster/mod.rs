//! Trickster's Chess: drafted armies, and captures decided by hidden cards.

mod ability;
mod army;
mod cards;
mod dealing;
mod deck;
mod fields;
mod library;
mod pick;
mod sheet;
pub mod trick;
mod warband;

pub use ability::{Abilities, Ability, Bonus, Effect, Fighter, Roles, When};
pub use army::Army;
pub use cards::{Card, CardChoice, Cards, Hand};
pub use deck::Deck;
pub use library::Library;
pub use pick::{Modifiers, Pick};
pub use sheet::{Offer, Sheet};
pub use warband::Warband;

use super::{Actor, Choice, Contest, Event, Outcome, Phase, Reason, Rules, Ruleset, Status, Turn};
use super::{Half, illegal, out_of_phase};
use crate::board::{Bitboard, Board, ByColor, Color, Move, MoveList, Piece, Role, Square};
use crate::error::Result;

/// An attack whose trick is not yet settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub mv: Move,
    pub victim: Square,
}

/// The part of the game that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Warband,
    Army,
    /// A placement, a deal or a move, whichever is owed first.
    Turn,
    Card(Attack),
    Draw(Attack, ByColor<CardChoice>),
}

/// A game of Trickster's Chess at one moment.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub board: Board,
    pub reserve: ByColor<Army>,
    pub decks: ByColor<Deck>,
    pub stage: Stage,
}

/// How a game with all its pieces placed has ended.
#[inline(always)]
pub fn outcome(board: &Board, rules: &Rules) -> Option<Outcome> {
    match Color::ALL.into_iter().find(|&color| board.king(color).is_none()) {
        Some(loser) => Some(Outcome::win(!loser, Reason::KingCaptured)),
        None => rules.clock_has_run_out(board.clock()).then_some(Outcome::draw(Reason::NoProgress)),
    }
}

/// The empty squares on which a side may place a piece.
pub fn vacancies(board: &Board, color: Color, role: Role) -> Bitboard {
    let barred = if role == Role::Pawn { Bitboard::rank(color, 0) } else { Bitboard::EMPTY };
    Bitboard::half(color) & !(board.occupied() | barred)
}

/// Makes a legal placement, and gives the turn to whoever is to place or to move next.
#[inline(always)]
pub fn place(board: &mut Board, reserve: &mut ByColor<Army>, role: Role, square: Square) {
    let color = board.turn();
    board.put(Piece { color, role }, square);
    reserve[color].0[role as usize] -= 1;
    let placer = [!color, color].into_iter().find(|&next| reserve[next].size() > 0);
    board.give_turn(placer.unwrap_or(Color::White));
}

/// The placements of the side whose turn it is.
pub fn placements(board: &Board, reserve: ByColor<Army>) -> impl Iterator<Item = (Role, Square)> {
    let placer = board.turn();
    let held = Role::ALL.into_iter().rev().filter(move |&role| reserve[placer].count(role) > 0);
    held.flat_map(move |role| vacancies(board, placer, role).into_iter().map(move |at| (role, at)))
}

impl State {
    pub fn is_deploying(&self) -> bool {
        self.reserve != ByColor::default()
    }

    fn is_kingless(&self, color: Color) -> bool {
        self.board.king(color).is_none() && self.reserve[color].count(Role::King) == 0
    }

    fn choose_warbands(
        &mut self,
        rules: &Rules,
        event: &Event,
        warbands: ByColor<Warband>,
    ) -> Result<Turn> {
        self.decks = ByColor::try_from_fn(|color| {
            let abilities =
                warbands[color].abilities(rules).map_err(|cause| illegal(event, cause))?;
            Ok(Deck { warband: warbands[color], abilities, ..Deck::default() })
        })?;
        self.stage = Stage::Army;
        Ok(Turn::Ended)
    }

    fn choose_armies(
        &mut self,
        rules: &Rules,
        event: &Event,
        armies: ByColor<Army>,
    ) -> Result<Turn> {
        if let Some(cause) = Color::ALL.into_iter().find_map(|color| armies[color].fault(rules)) {
            return Err(illegal(event, cause));
        }
        (self.reserve, self.stage) = (armies, Stage::Turn);
        Ok(Turn::Ended)
    }

    fn place(&mut self, event: &Event, role: Role, square: Square) -> Result<Turn> {
        let color = self.board.turn();
        if self.reserve[color].count(role) == 0 {
            return Err(illegal(
                event,
                format!("expected one of {color}'s pieces: {}", self.reserve[color]),
            ));
        }
        if !vacancies(&self.board, color, role).has(square) {
            let cause =
                format!("expected an empty square in {color}'s half, off the back rank for a pawn");
            return Err(illegal(event, cause));
        }
        place(&mut self.board, &mut self.reserve, role, square);
        Ok(Turn::Ended)
    }

    fn start_move(&mut self, mv: Move, contest: &mut Option<Contest>) -> Result<Turn> {
        super::require_listed(mv, self)?;
        let Some(victim) = self.board.victim(mv) else {
            self.board.play(mv);
            return Ok(Turn::Ended);
        };
        *contest = Some(Contest::new(mv.from(), victim));
        self.stage = Stage::Card(Attack { mv, victim });
        Ok(Turn::Continues)
    }

    fn check_card(&self, side: Color, choice: CardChoice) -> Result<(), String> {
        match choice {
            _ if self.decks[side].choices().any(|allowed| allowed == choice) => Ok(()),
            CardChoice::Top => {
                Err(format!("{side}'s pile is empty, so expected a card from the hand"))
            }
            CardChoice::Held(_) => Err(format!("expected a card that {side} holds")),
        }
    }

    /// The card that a side plays, given its choice and its pile's top card.
    fn card_played(
        &self,
        color: Color,
        choice: CardChoice,
        drawn: Option<Card>,
    ) -> Result<Card, String> {
        let foreign = |card| !self.decks[color].drawable(choice).contains(card);
        match (choice, drawn) {
            (_, Some(card)) if foreign(card) => Err(format!("expected a card from {color}'s pile")),
            (CardChoice::Held(card), _) | (CardChoice::Top, Some(card)) => Ok(card),
            (CardChoice::Top, None) => {
                Err(format!("{color} chose top, so expected that card to be shown"))
            }
        }
    }

    fn settle(
        &mut self,
        rules: &Rules,
        attack: Attack,
        choices: ByColor<CardChoice>,
        drawn: ByColor<Option<Card>>,
    ) -> Result<Contest, String> {
        let us = self.board.turn();
        let cards =
            ByColor::try_from_fn(|color| self.card_played(color, choices[color], drawn[color]))?;
        let roles = [attack.mv.from(), attack.victim].map(|square| self.board.role_on(square));
        let [attacker, defender] = Fighter::pair(roles);
        let fighters = ByColor::facing(us, attacker, defender);
        let entries = ByColor::from_fn(|color| {
            self.decks[color].entries(fighters[color])[cards[color].index()]
        });
        let trick = trick::settle(rules, entries[us], entries[!us]);
        for color in Color::ALL {
            self.decks[color].play(choices[color], entries[color], drawn[color]);
        }
        trick.fate.apply(&mut self.board, attack.mv, attack.victim);
        self.stage = Stage::Turn;
        let mut contest = Contest {
            cards: Some(cards),
            abilities: ByColor::facing(us, trick.effects[0], trick.effects[1]),
            modifiers: ByColor::from_fn(|color| {
                self.decks[color].abilities.acting(fighters[color])
            }),
            values: Some(ByColor::facing(us, trick.values[0], trick.values[1])),
            winner: Some(if trick.attacker_wins { us } else { !us }),
            ..Contest::new(attack.mv.from(), attack.victim)
        };
        contest.settle(trick.fate.takes_attacker(), trick.fate.takes_defender());
        Ok(contest)
    }
}

impl Ruleset for State {
    fn board(&self) -> &Board {
        &self.board
    }

    fn fields(&self) -> String {
        self.write_fields()
    }

    fn status(&self, rules: &Rules) -> Status {
        let mover = Actor::Side(self.board.turn());
        match self.stage {
            Stage::Warband => Status::new(Phase::Warband, Actor::Both),
            Stage::Army => Status::new(Phase::Army, Actor::Both),
            Stage::Card(_) => Status::new(Phase::Card, Actor::Both),
            Stage::Draw(..) => Status::new(Phase::Draw, Actor::Chance),
            Stage::Turn if self.is_deploying() => {
                match Color::ALL.into_iter().find(|&color| self.is_kingless(color)) {
                    Some(loser) => Status::over(Outcome::win(!loser, Reason::KingCaptured)),
                    None => Status::new(Phase::Deploy, mover),
                }
            }
            Stage::Turn => match outcome(&self.board, rules) {
                Some(outcome) => Status::over(outcome),
                None if self.decks[Color::White].hand().is_none() => {
                    Status::new(Phase::Deal, Actor::Chance)
                }
                None => Status::new(Phase::Move, mover),
            },
        }
    }

    fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        super::unchecked_moves(&self.board, &mut moves);
        moves
    }

    fn choices(&self, rules: &Rules, side: Color) -> Vec<Event> {
        let choices: Vec<Choice> = match self.stage {
            Stage::Warband => Warband::all(rules).map(Choice::Warband).collect(),
            Stage::Army => Army::all(rules).into_iter().map(Choice::Army).collect(),
            Stage::Card(_) => self.decks[side].choices().map(Choice::Card).collect(),
            Stage::Turn | Stage::Draw(..) => {
                let placements = placements(&self.board, self.reserve);
                return placements.map(|(role, square)| Event::Place(role, square)).collect();
            }
        };
        choices.into_iter().map(Event::Choice).collect()
    }

    fn check_half(&self, rules: &Rules, side: Color, half: Half) -> Option<Result<(), String>> {
        Some(match (self.stage, half) {
            (Stage::Warband, Half::Chosen(Event::Choice(Choice::Warband(warband)))) => {
                warband.abilities(rules).map(drop)
            }
            (Stage::Army, Half::Chosen(Event::Choice(Choice::Army(army)))) => {
                army.fault(rules).map_or(Ok(()), Err)
            }
            (Stage::Card(_), Half::Chosen(Event::Choice(Choice::Card(choice)))) => {
                self.check_card(side, choice)
            }
            (Stage::Draw(_, choices), Half::Draw(drawn)) => {
                self.card_played(side, choices[side], drawn).map(drop)
            }
            (Stage::Turn, Half::Hand(hand)) if hand.size() == Hand::SIZE => {
                (self.status(rules).phase == Phase::Deal).then_some(Ok(()))?
            }
            _ => return None,
        })
    }

    fn play(
        &mut self,
        rules: &Rules,
        event: &Event,
        contest: &mut Option<Contest>,
    ) -> Result<Turn> {
        let status = self.status(rules);
        let wrong = || out_of_phase(event, status);
        let (attack, choices, drawn) = match (self.stage, status.phase, *event) {
            (Stage::Warband, ..) => {
                let warbands =
                    event.halves(|half| if let Choice::Warband(w) = half { Some(w) } else { None });
                return self.choose_warbands(rules, event, warbands.ok_or_else(wrong)?);
            }
            (Stage::Army, ..) => {
                let armies =
                    event.halves(|half| if let Choice::Army(a) = half { Some(a) } else { None });
                return self.choose_armies(rules, event, armies.ok_or_else(wrong)?);
            }
            (_, Phase::Deploy, Event::Place(role, square)) => {
                return self.place(event, role, square);
            }
            (_, Phase::Deal, Event::Deal(hands)) => {
                if Color::ALL.iter().any(|&color| hands[color].size() != Hand::SIZE) {
                    return Err(wrong());
                }
                Color::ALL.into_iter().for_each(|color| self.decks[color].hand = hands[color]);
                return Ok(Turn::Ended);
            }
            (_, Phase::Move, Event::Move(mv)) => return self.start_move(mv, contest),
            (Stage::Card(attack), ..) => {
                let choices =
                    event.halves(|half| if let Choice::Card(c) = half { Some(c) } else { None });
                let choices = choices.ok_or_else(wrong)?;
                for side in Color::ALL {
                    self.check_card(side, choices[side]).map_err(|cause| illegal(event, cause))?;
                }
                if self.decks[Color::White].pile_size() > 0 {
                    self.stage = Stage::Draw(attack, choices);
                    return Ok(Turn::Continues);
                }
                (attack, choices, ByColor::default())
            }
            (Stage::Draw(attack, choices), _, Event::Draw(drawn)) => (attack, choices, drawn),
            _ => return Err(wrong()),
        };
        *contest = Some(
            self.settle(rules, attack, choices, drawn).map_err(|cause| illegal(event, cause))?,
        );
        Ok(Turn::Ended)
    }
}
