//! What a warband is picked from: cards by their numbers, and standing modifiers by their letters.

use super::Card;
use crate::rules::lists::list;
use std::fmt;

/// One of a warband's six picks. It prints as its number or its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// A card, which becomes a Trick card.
    Card(Card),
    /// A standing modifier, by its letter from `a` to `l`.
    Modifier(char),
}

impl Pick {
    pub(super) fn read(text: &str) -> Result<Self, String> {
        match Modifiers::read_letter(text) {
            Some(letter) => Ok(Self::Modifier(letter)),
            None => Card::read(text)
                .map(Self::Card)
                .map_err(|cause| cause + ", or a letter from a to l"),
        }
    }

    /// `card 7` or `modifier c`, for a refusal.
    pub(super) fn described(self) -> String {
        match self {
            Self::Card(card) => format!("card {card}"),
            Self::Modifier(letter) => format!("modifier {letter}"),
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card(card) => card.fmt(f),
            Self::Modifier(letter) => letter.fmt(f),
        }
    }
}

/// A set of standing modifiers from one sheet. It prints as their letters, or as `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(pub(crate) u16);

impl Modifiers {
    /// How many letters there are.
    pub(crate) const LETTERS: usize = 12;

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Their letters, in order.
    pub fn iter(self) -> impl Iterator<Item = char> + Clone {
        ('a'..='l').filter(move |&letter| self.0 & 1 << Self::index(letter) != 0)
    }

    /// The place of a letter from `a` to `l`.
    pub(crate) const fn index(letter: char) -> usize {
        letter as usize - 'a' as usize
    }

    pub(super) fn read_letter(text: &str) -> Option<char> {
        text.to_ascii_lowercase().parse().ok().filter(|letter| ('a'..='l').contains(letter))
    }
}

impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&list(self.iter()))
    }
}
