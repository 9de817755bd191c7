//! The parts of a record that are checked while they are read, so that no line, however it is
//! made, takes much more memory than its own length.

use super::carried_sheet;
use astragal_engine::{HouseRule, Rules, Sheet, Variant};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use std::fmt::{self, Display};
use std::{marker::PhantomData, str::FromStr};

/// A value spelt as in the protocol. A number or a truth value may leave out its quotes.
#[derive(Clone, Copy)]
pub struct Word<T>(pub T);

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordVisitor(PhantomData)).map(Word)
    }
}

struct WordVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for WordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        if text.len() > Sheet::MOST_BYTES {
            return Err(E::custom("a string is longer than 64 KiB"));
        }
        text.trim().parse().map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<T, E> {
        self.visit_str(&truth.to_string())
    }
}

/// Reads a key that the first release did not know, and that a user's own tools may therefore have
/// given a value of any other kind.
pub fn text_or_none<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    let value = <&RawValue>::deserialize(deserializer)?;
    Ok(serde_json::from_str(value.get()).ok())
}

/// A list that is refused as soon as it has more than `MOST` items.
#[derive(Serialize)]
pub struct List<T, const MOST: usize>(pub Vec<T>);

impl<T, const MOST: usize> Default for List<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for List<T, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == MOST {
                return Err(Error::custom(format_args!("a list has more than {MOST} items")));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}

/// The house rules under their options' names, and under `sheets` the text of each sheet that is
/// not bundled. The variant is the record's to set.
pub struct HouseRules(pub Rules);

impl Default for HouseRules {
    fn default() -> Self {
        Self(Rules::new(Variant::default()))
    }
}

impl Serialize for HouseRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rules) = self;
        let mut map = serializer.serialize_map(None)?;
        for &rule in HouseRule::ALL.iter().filter(|rule| rule.applies_to(rules.variant())) {
            let value = rules.get(rule);
            if !value.is_empty() {
                map.serialize_entry(rule.name(), &value)?;
            }
        }
        if rules.variant() == Variant::Trickster && !rules.added_sheets().is_empty() {
            let sheets: Vec<String> = rules.added_sheets().iter().map(Sheet::to_toml).collect();
            map.serialize_entry("sheets", &sheets)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for HouseRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for HouseRules {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of house rules")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        // It may name sheets that come after it.
        let mut warbands = None;
        while let Some(key) = map.next_key::<String>()? {
            if matches!(key.parse(), Ok(HouseRule::Warbands)) {
                warbands = map.next_value::<Option<Word<String>>>()?;
            } else if let Ok(rule) = key.parse() {
                let Word::<String>(value) = map.next_value()?;
                self.0.set(rule, &value).map_err(Error::custom)?;
            } else if key.eq_ignore_ascii_case("sheets") {
                let List::<String, { Rules::MOST_SHEETS }>(sheets) = map.next_value()?;
                for (number, text) in (1..).zip(sheets) {
                    self.add(carried_sheet(number, &text).map_err(Error::custom)?)?;
                }
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        if let Some(Word(names)) = warbands {
            self.0.set(HouseRule::Warbands, &names).map_err(Error::custom)?;
        }
        Ok(self)
    }
}

impl HouseRules {
    /// A sheet that a later release has come to bundle must not make old records unreadable.
    fn add<E: Error>(&mut self, sheet: Sheet) -> Result<(), E> {
        if Sheet::bundled().contains(&sheet) || Sheet::further_bundled().contains(&sheet) {
            return Ok(());
        }
        self.0.add_sheet(sheet).map_err(E::custom)
    }
}
