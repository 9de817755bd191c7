//! Drafted armies and their prices.

use crate::board::{Board, ByColor, Role};
use crate::rules::Rules;
use std::fmt::{self, Write};

/// So many pieces of each role. It prints as their letters, in the order KQRBNP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Army(pub(crate) [u8; 6]);

impl Army {
    /// The sixteen pieces of chess.
    pub const STANDARD: Self = Self([8, 2, 2, 2, 1, 1]);

    /// No army has more pieces than this.
    pub const MOST_PIECES: usize = Board::MOST_PIECES;

    /// The army of these pieces, if they are at most 24. Whether it may be chosen is for the rules
    /// to say: see [`Game::allows`](crate::Game::allows).
    pub fn new(pieces: impl IntoIterator<Item = Role>) -> Option<Self> {
        let add = |army: Self, role| (army.size() < Self::MOST_PIECES).then(|| army.with(role));
        pieces.into_iter().try_fold(Self::default(), add)
    }

    /// Both sides' pieces on a board.
    #[inline(always)]
    pub(crate) fn on(board: &Board) -> ByColor<Self> {
        ByColor::from_fn(|color| Self(Role::ALL.map(|role| board.pieces(color, role).len() as u8)))
    }

    /// How many it has of a role.
    pub const fn count(self, role: Role) -> u8 {
        self.0[role as usize]
    }

    /// How many pieces it has.
    pub fn size(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    /// The n-th copy of a piece past the standard count costs n times this more than its price.
    pub const OVERFLOW_TAX: u32 = 3;

    /// The overflow tax that it owes.
    pub fn tax(self) -> u32 {
        let tax = |role| {
            let extra = u32::from(self.count(role).saturating_sub(Self::STANDARD.count(role)));
            Self::OVERFLOW_TAX * extra * (extra + 1) / 2
        };
        Role::ALL.into_iter().map(tax).sum()
    }

    /// What it costs, the overflow tax included.
    pub fn price(self, rules: &Rules) -> u32 {
        let price = |role| u32::from(self.count(role)) * u32::from(rules.ceiling(role));
        Role::ALL.into_iter().map(price).sum::<u32>() + self.tax()
    }

    pub(crate) fn with(mut self, role: Role) -> Self {
        self.0[role as usize] += 1;
        self
    }

    /// The pieces of both.
    #[inline(always)]
    pub(crate) fn joined(self, other: Self) -> Self {
        Self(std::array::from_fn(|role| self.0[role] + other.0[role]))
    }

    /// A role for each piece, kings first.
    pub fn roles(self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().rev().flat_map(move |role| (0..self.count(role)).map(move |_| role))
    }

    /// Why the army may not be chosen.
    pub(crate) fn fault(self, rules: &Rules) -> Option<String> {
        let (price, budget) = (self.price(rules), rules.budget());
        if self.count(Role::King) != 1 {
            Some("expected exactly one king in each army".into())
        } else {
            (price > budget).then(|| format!("{self} costs {price}, but the budget is {budget}"))
        }
    }

    /// Whether the budget and the limit on pieces allow one more of a role.
    pub(crate) fn has_room_for(self, role: Role, rules: &Rules) -> bool {
        role != Role::King
            && self.size() < Self::MOST_PIECES
            && self.with(role).price(rules) <= rules.budget()
    }

    /// Every army that may be chosen.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        Self::made_of(&Role::ALL, rules)
    }

    /// Every army that may be chosen and has no room for a further piece.
    pub(crate) fn all_full(rules: &Rules) -> Vec<Self> {
        let [pawn, officers @ ..] = Role::ALL;
        let with_pawns = |army: Self| army.growing(pawn, rules).last();
        let armies = Self::made_of(&officers, rules).into_iter().filter_map(with_pawns);
        armies.filter(|army| !officers.iter().any(|&role| army.has_room_for(role, rules))).collect()
    }

    fn made_of(roles: &[Role], rules: &Rules) -> Vec<Self> {
        roles.iter().fold(vec![Self::default().with(Role::King)], |armies, &role| {
            armies.into_iter().flat_map(|army| army.growing(role, rules)).collect()
        })
    }

    /// The army, and then the same with ever more of a role, for as long as there is room.
    fn growing(self, role: Role, rules: &Rules) -> impl Iterator<Item = Self> {
        let more = move |army: &Self| army.has_room_for(role, rules).then(|| army.with(role));
        std::iter::successors(Some(self), more)
    }

    pub(crate) fn read(text: &str) -> Result<Self, String> {
        if text.chars().count() > Self::MOST_PIECES {
            return Err("expected at most 24 pieces a side".into());
        }
        text.chars().try_fold(Self::default(), |army, letter| match Role::from_letter(letter) {
            Some(role) => Ok(army.with(role)),
            None => Err(format!("expected pieces from KQRBNP, not '{letter}'")),
        })
    }
}

impl Rules {
    /// What an army may cost: the price of the standard one.
    pub fn budget(&self) -> u32 {
        Army::STANDARD.price(self)
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.roles().try_for_each(|role| f.write_char(role.letter()))
    }
}
