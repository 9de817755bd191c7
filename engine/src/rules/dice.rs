//! Dice: what is owed, what fell, and the exact odds.

use super::{Event, Phase, Status, out_of_phase};
use crate::board::{ByColor, Color};
use crate::error::Result;
use rand::{Rng, RngExt};
use std::{cmp::Ordering, fmt};

/// The dice that a phase asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owed {
    /// So many, thrown by the side whose turn it is.
    One(u8),
    /// So many for each side.
    Each(ByColor<u8>),
}

impl Owed {
    pub(crate) fn throw(self, rng: &mut impl Rng) -> Event {
        let mut throw = |count| Faces::from_fn(count, |_| rng.random_range(1..=6));
        match self {
            Self::One(count) => Event::Dice(throw(count)),
            Self::Each(counts) => Event::DiceEach(counts.map(throw)),
        }
    }
}

impl fmt::Display for Owed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(count) => write!(f, "{count}"),
            Self::Each(counts) => write!(f, "{counts}"),
        }
    }
}

/// The faces of one to ten dice, in the order given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Faces {
    faces: [u8; 10],
    count: u8,
}

impl Faces {
    pub(crate) fn from_fn(count: u8, mut face: impl FnMut(usize) -> u8) -> Self {
        Self { faces: std::array::from_fn(|i| if i < count.into() { face(i) } else { 0 }), count }
    }

    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let digits = text.as_bytes();
        if !(1..=10).contains(&digits.len()) || !digits.iter().all(|d| (b'1'..=b'6').contains(d)) {
            return Err("expected one to ten dice, each a digit from 1 to 6".into());
        }
        Ok(Self::from_fn(digits.len() as u8, |i| digits[i] - b'0'))
    }

    /// Each die's face.
    pub fn as_slice(&self) -> &[u8] {
        &self.faces[..self.count.into()]
    }

    pub(crate) fn highest(self) -> u8 {
        self.faces.into_iter().fold(0, u8::max)
    }

    pub(crate) fn total(self) -> u8 {
        self.faces.iter().sum()
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().iter().try_for_each(|face| write!(f, "{face}"))
    }
}

/// The faces of a lone throw, if the event is the one owed.
pub(super) fn one(event: &Event, status: Status) -> Result<Faces> {
    match *event {
        Event::Dice(faces) if status.dice == Some(Owed::One(faces.count)) => Ok(faces),
        _ => Err(out_of_phase(event, status)),
    }
}

/// Both sides' faces, if the event is the throw owed.
pub(super) fn each(event: &Event, status: Status) -> Result<ByColor<Faces>> {
    match *event {
        Event::DiceEach(faces) if status.dice == Some(Owed::Each(faces.map(|f| f.count))) => {
            Ok(faces)
        }
        _ => Err(out_of_phase(event, status)),
    }
}

/// Both sides' totals, from the faces or, where the phase allows it, as stated.
pub(super) fn totals(event: &Event, status: Status) -> Result<ByColor<u8>> {
    match (*event, status.dice) {
        (Event::Totals(totals), Some(Owed::Each(counts))) if status.phase != Phase::Rolloff => {
            let dice = counts[Color::White];
            match Color::ALL.iter().all(|&color| (dice..=6 * dice).contains(&totals[color])) {
                true => Ok(totals),
                false => Err(super::illegal(
                    event,
                    format!("expected totals from {dice} to {}", 6 * dice),
                )),
            }
        }
        _ => each(event, status).map(|faces| faces.map(Faces::total)),
    }
}

/// The side with the higher value.
pub(super) fn higher(values: ByColor<u8>) -> Option<Color> {
    match values[Color::White].cmp(&values[Color::Black]) {
        Ordering::Greater => Some(Color::White),
        Ordering::Less => Some(Color::Black),
        Ordering::Equal => None,
    }
}

/// In how many of all the equally likely throws one side wins, loses and ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ways {
    pub wins: u64,
    pub losses: u64,
    pub ties: u64,
}

impl Ways {
    /// When each side counts its highest die, and the first is `lead` ahead before the throw.
    pub const fn highest(ours: u8, theirs: u8, lead: i32) -> Self {
        const fn with_highest(face: i32, dice: u8) -> u64 {
            (face.pow(dice as u32) - (face - 1).pow(dice as u32)) as u64
        }
        let (mut ways, mut i) = (Self { wins: 0, losses: 0, ties: 0 }, 0);
        while i < 36 {
            let (a, b) = (i / 6 + 1, i % 6 + 1);
            let count = with_highest(a, ours) * with_highest(b, theirs);
            match a + lead - b {
                0 => ways.ties += count,
                1.. => ways.wins += count,
                _ => ways.losses += count,
            }
            i += 1;
        }
        ways
    }

    /// When each side adds up `dice` dice.
    pub fn total(dice: u8) -> Self {
        let add_die = |ways: [u64; 61], _| -> [u64; 61] {
            std::array::from_fn(|total| ways[total.saturating_sub(6)..total].iter().sum())
        };
        let by_total = (0..dice).fold(std::array::from_fn(|total| u64::from(total == 0)), add_die);
        let ties = by_total.iter().map(|ways| ways * ways).sum();
        let wins = (36u64.pow(dice.into()) - ties) / 2;
        Self { wins, losses: wins, ties }
    }

    pub const fn all(self) -> u64 {
        self.wins + self.losses + self.ties
    }

    /// The odds, with White as the first side.
    pub(super) fn odds(self) -> Odds {
        Odds::new(&[("white", self.wins), ("black", self.losses), ("tie", self.ties)])
    }
}

/// A probability in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fraction {
    /// Above the line.
    pub numerator: u64,
    /// Below the line.
    pub denominator: u64,
}

impl Fraction {
    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

/// The exact odds of a throw. It prints as the protocol's reply, less the word `odds`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds(Vec<(&'static str, Fraction)>);

impl Odds {
    pub(super) fn new(ways: &[(&'static str, u64)]) -> Self {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let all: u64 = ways.iter().map(|(_, count)| count).sum();
        let reduce = |count: u64| {
            let common = gcd(count, all);
            Fraction { numerator: count / common, denominator: all / common }
        };
        Self(ways.iter().map(|&(name, count)| (name, reduce(count))).collect())
    }

    /// Each result, under its name in the protocol, with its probability.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Fraction)> {
        self.0.iter().copied()
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.iter().map(|(name, odds)| format!("{name} {odds}")).collect();
        f.write_str(&parts.join(" "))
    }
}
