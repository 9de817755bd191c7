//! A side's six picks from a sheet.

use super::sheet::{LONGEST_NAME, is_name};
use super::{Abilities, Cards, Modifiers, Pick, Sheet};
use crate::rules::Rules;
use crate::rules::lists::{items, list};
use arrayvec::ArrayString;
use std::fmt;

/// A side's Trick cards and standing modifiers: six from one sheet. The default is a plain deck,
/// written `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Warband {
    sheet: ArrayString<LONGEST_NAME>,
    cards: Cards,
    modifiers: Modifiers,
}

impl Warband {
    /// How many picks make one.
    pub const PICKS: usize = 6;

    /// The warband made of these cards, if they are six that the sheet offers.
    pub fn new(sheet: &Sheet, cards: Cards) -> Option<Self> {
        Self::from_picks(sheet, cards.iter().map(Pick::Card))
    }

    /// The warband made of these picks, if they are six different ones that the sheet offers.
    pub fn from_picks(sheet: &Sheet, picks: impl IntoIterator<Item = Pick>) -> Option<Self> {
        let empty = Self { sheet: sheet.name().try_into().ok()?, ..Self::default() };
        let add = |band: Self, pick| band.with(sheet.offer(pick)?.pick);
        picks.into_iter().try_fold(empty, add).filter(Self::is_whole)
    }

    /// The same with a further pick, unless it has that one.
    fn with(self, pick: Pick) -> Option<Self> {
        let mut band = self;
        match pick {
            Pick::Card(card) => band.cards = band.cards | Cards::of(card),
            Pick::Modifier(letter) => band.modifiers.0 |= 1 << Modifiers::index(letter),
        }
        (band != self).then_some(band)
    }

    fn is_whole(&self) -> bool {
        self.cards.len() + self.modifiers.0.count_ones() as usize == Self::PICKS
    }

    /// The sheet's name; none for a plain deck.
    pub fn sheet(&self) -> Option<&str> {
        Some(self.sheet.as_str()).filter(|name| !name.is_empty())
    }

    /// The Trick cards.
    pub const fn cards(&self) -> Cards {
        self.cards
    }

    /// The standing modifiers.
    pub const fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// The cards, ascending, then the standing modifiers.
    pub fn picks(&self) -> impl Iterator<Item = Pick> + Clone + use<> {
        self.cards.iter().map(Pick::Card).chain(self.modifiers.iter().map(Pick::Modifier))
    }

    /// Every warband that may be chosen.
    pub(crate) fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        std::iter::once(Self::default()).chain(rules.sheets().iter().flat_map(Self::all_of))
    }

    /// Every warband of a sheet. Seeded games depend on their order.
    fn all_of(sheet: &Sheet) -> impl Iterator<Item = Self> {
        // Gosper's hack gives the next greater number with as many bits set.
        let next = |&set: &u32| {
            let carried = set + (1 << set.trailing_zeros());
            Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
        };
        let sets = std::iter::successors(Some((1 << Self::PICKS) - 1), next);
        sets.take_while(|set| set >> sheet.offers().len() == 0).filter_map(|set| {
            let chosen = sheet.offers().iter().zip(0..).filter(|(_, place)| set >> place & 1 == 1);
            Self::from_picks(sheet, chosen.map(|(offer, _)| offer.pick))
        })
    }

    /// What its picks do, looked up in the sheets of `rules`.
    pub(crate) fn abilities(&self, rules: &Rules) -> Result<Abilities, String> {
        let mut abilities = Abilities::default();
        let Some(name) = self.sheet() else { return Ok(abilities) };
        let sheet = rules.sheets().iter().find(|sheet| sheet.name() == name).ok_or_else(|| {
            let known = list(rules.sheets().iter().map(Sheet::name));
            format!("no sheet is named {name} among those in play; expected one of {known}")
        })?;
        for pick in self.picks() {
            let offer = sheet.offer(pick).ok_or_else(|| {
                let offered = list(sheet.offers().iter().map(|offer| offer.pick));
                format!("{name} has no {}; expected six of {offered}", pick.described())
            })?;
            abilities.set(pick, Some(offer.ability));
        }
        Ok(abilities)
    }

    pub(crate) fn read(text: &str) -> Result<Self, String> {
        if text == "-" {
            return Ok(Self::default());
        }
        let shape = "expected a sheet's name, a colon and six cards or letters, or -";
        let (name, picks) = text.split_once(':').ok_or(shape)?;
        let name = name.to_ascii_lowercase();
        let sheet = ArrayString::from(&name).ok().filter(|_| is_name(&name)).ok_or(shape)?;
        let band = items(picks).try_fold(Self { sheet, ..Self::default() }, |band, text| {
            let pick = Pick::read(text)?;
            band.with(pick).ok_or_else(|| format!("{} repeats", pick.described()))
        })?;
        if band.is_whole() { Ok(band) } else { Err(shape.into()) }
    }
}

impl fmt::Display for Warband {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sheet() {
            Some(name) => write!(f, "{name}:{}", list(self.picks())),
            None => f.write_str("-"),
        }
    }
}
