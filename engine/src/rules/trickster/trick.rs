//! Settling a trick.

use super::{Abilities, Ability, Bonus, Card, Effect, Fighter};
use crate::board::{Board, Move, Role, Square};
use crate::rules::Rules;

/// What one side brings to a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub role: Role,
    pub card: Card,
    /// The card's ability, if it is active.
    pub ability: Option<Ability>,
    /// What the standing modifiers give.
    pub standing: Bonus,
}

impl Entry {
    /// What a fighter with these abilities brings, by the card that it plays.
    pub fn for_each_card(abilities: &Abilities, fighter: Fighter) -> [Self; 12] {
        let standing = abilities.standing(fighter);
        std::array::from_fn(|index| Self {
            role: fighter.role,
            card: Card::at(index),
            ability: abilities.cards[index].filter(|ability| fighter.meets(ability)),
            standing,
        })
    }

    #[inline(always)]
    fn cancels(self) -> bool {
        self.ability.is_some_and(|ability| ability.effect == Effect::Cancel)
    }
}

/// What a trick does to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    DefenderFalls,
    /// The defender falls, and the attacker's side moves again.
    Again,
    AttackerFalls,
    BothFall,
    NeitherFalls,
}

impl Fate {
    pub const ALL: [Self; 5] =
        [Self::DefenderFalls, Self::Again, Self::AttackerFalls, Self::BothFall, Self::NeitherFalls];

    pub const fn takes_attacker(self) -> bool {
        matches!(self, Self::AttackerFalls | Self::BothFall)
    }

    pub const fn takes_defender(self) -> bool {
        matches!(self, Self::DefenderFalls | Self::Again | Self::BothFall)
    }

    /// Ends the turn in which `attack` was made on the piece on `victim`.
    #[inline(always)]
    pub fn apply(self, board: &mut Board, attack: Move, victim: Square) {
        let attacker = board.turn();
        match self {
            Self::DefenderFalls => return board.play(attack),
            Self::Again => return board.play_and_keep_turn(attack),
            _ => board.pass(),
        }
        if self.takes_attacker() {
            board.capture(attacker, attack.from());
        }
        if self.takes_defender() {
            board.capture(!attacker, victim);
        }
    }
}

/// A settled trick. Each pair is the attacker's, then the defender's.
#[derive(Clone, Copy, Debug)]
pub struct Settlement {
    pub effects: [Option<Effect>; 2],
    pub values: [u8; 2],
    pub attacker_wins: bool,
    pub fate: Fate,
}

/// What an entry comes to, once it is known whether its ability is cancelled.
#[derive(Clone, Copy)]
struct Force {
    value: u8,
    ties: bool,
    effect: Option<Effect>,
    is_king: bool,
}

impl Force {
    /// Steps 2 and 3 of the rules.
    #[inline(always)]
    fn new(rules: &Rules, entry: Entry, is_cancelled: bool) -> Self {
        let ability = entry.ability.filter(|_| !is_cancelled);
        let bonus = ability.into_iter().fold(entry.standing, Bonus::with);
        Self {
            value: entry.card.number().min(rules.ceiling(entry.role) + bonus.ceiling) + bonus.power,
            ties: bonus.ties,
            effect: ability.map(|ability| ability.effect),
            is_king: entry.role == Role::King,
        }
    }

    #[inline(always)]
    fn has(self, effect: Effect) -> bool {
        self.effect == Some(effect)
    }
}

/// Steps 4 to 7: whether the attacker wins, and what follows.
#[inline(always)]
fn fight(rules: &Rules, attacker: Force, defender: Force) -> (bool, Fate) {
    let is_reversed = attacker.has(Effect::Reverse) | defender.has(Effect::Reverse);
    let attacker_wins = match attacker.value == defender.value {
        true => attacker.ties | !defender.ties,
        false => (attacker.value > defender.value) != is_reversed,
    };
    let if_won = match () {
        _ if defender.has(Effect::Survive) => Fate::NeitherFalls,
        _ if defender.has(Effect::Revenge) & !attacker.is_king => Fate::BothFall,
        _ if attacker.has(Effect::Again) => Fate::Again,
        _ => Fate::DefenderFalls,
    };
    let if_lost = match () {
        _ if attacker.is_king | rules.retreats() | attacker.has(Effect::Survive) => {
            Fate::NeitherFalls
        }
        _ if attacker.has(Effect::Revenge) & !defender.is_king => Fate::BothFall,
        _ => Fate::AttackerFalls,
    };
    (attacker_wins, if attacker_wins { if_won } else { if_lost })
}

/// Steps 2 to 7 of the rules.
pub fn settle(rules: &Rules, attacker: Entry, defender: Entry) -> Settlement {
    let forces = [
        Force::new(rules, attacker, defender.cancels()),
        Force::new(rules, defender, attacker.cancels()),
    ];
    let (attacker_wins, fate) = fight(rules, forces[0], forces[1]);
    Settlement {
        effects: forces.map(|it| it.effect),
        values: forces.map(|it| it.value),
        attacker_wins,
        fate,
    }
}

/// The fate of a trick between two roles, by the attacker's card and the defender's. `abilities` are
/// the attacker's and the defender's too.
pub fn fates(rules: &Rules, abilities: [&Abilities; 2], roles: [Role; 2]) -> [[Fate; 12]; 12] {
    let [attacker, defender] = Fighter::pair(roles);
    let attacks = Entry::for_each_card(abilities[0], attacker);
    let defences = Entry::for_each_card(abilities[1], defender);
    let defending = |is_cancelled| defences.map(|entry| Force::new(rules, entry, is_cancelled));
    let (uncancelled, mut fates) = (defending(false), [[Fate::NeitherFalls; 12]; 12]);
    for (row, attack) in fates.iter_mut().zip(attacks) {
        let defenders = if attack.cancels() { &defending(true) } else { &uncancelled };
        let attacker = Force::new(rules, attack, false);
        for (fate, &defender) in row.iter_mut().zip(defenders) {
            *fate = fight(rules, attacker, defender).1;
        }
        for card in (0..12).filter(|&card| defences[card].cancels()) {
            row[card] = fight(rules, Force::new(rules, attack, true), defenders[card]).1;
        }
    }
    fates
}
