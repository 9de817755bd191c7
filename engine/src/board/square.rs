//! The sixty-four squares.

use super::Color;
use crate::error::Error;
use std::{fmt, str::FromStr};

/// A square, ordered from a1 along the ranks to h8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and rank, each counted from 0, if that is on the board.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(rank * 8 + file)) } else { None }
    }

    /// Every square, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// 0 for the a-file to 7 for the h-file.
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for White's back rank to 7 for Black's.
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    pub(crate) const fn at(index: u8) -> Self {
        Self(index & 63)
    }

    /// The mask tells the compiler that table look-ups need no bounds check.
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub(crate) const fn offset(self, step: i8) -> Self {
        Self::at(self.0.wrapping_add_signed(step))
    }

    /// The square as `color` sees it, with its own back rank first.
    pub(crate) const fn relative(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The number of king steps between two squares.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// 0 on the rim to 3 on the four middle squares.
    pub(crate) fn centrality(self) -> u8 {
        self.file().min(7 - self.file()).min(self.rank()).min(7 - self.rank())
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match *text.as_bytes() {
            [file, rank] => {
                Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
            }
            _ => None,
        }
        .ok_or_else(|| Error::syntax(text, "expected a square from a1 to h8"))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
