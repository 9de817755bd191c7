//! The keys of a record that this release does not know, which outlive reading and writing it.

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::{fmt, sync::Arc};

/// The keys of a record that Astragal knows, yet leaves out when they have nothing to say.
const OPTIONAL: [&str; 5] = ["detail", "luck", "match", "two_people", "real_board"];

/// What a record held beyond its known keys. It is kept as the text that was read, so that reading
/// costs nothing and every value goes back as it was spelt.
#[derive(Clone, Debug, Default)]
pub struct UnknownKeys(Option<Arc<str>>);

impl UnknownKeys {
    pub(super) fn of(text: &str) -> Self {
        Self(Some(text.into()))
    }

    /// A record's JSON, with these keys in the objects that they came from.
    pub(super) fn add_to(&self, json: String) -> String {
        // JSON has no line end within a string, so all of these are mere layout.
        let read = self.0.as_ref().map(|text| text.replace(['\n', '\r'], " "));
        read.and_then(|read| merge_objects(&json, &read, &OPTIONAL)).unwrap_or(json)
    }
}

/// Our object, then the keys that only theirs has, but for those `dropped`.
fn merge_objects(ours: &str, theirs: &str, dropped: &[&str]) -> Option<String> {
    let (ours, theirs) = (Object::read(ours)?, Object::read(theirs)?);
    let known = ours.0.iter().map(|(key, value)| {
        let merged = theirs.get(key).and_then(|read| match key.as_str() {
            "decisions" => merge_decisions(value.get(), read),
            _ => merge_objects(value.get(), read, &[]),
        });
        (key, merged.unwrap_or_else(|| value.get().into()))
    });
    // House rules are read in any letter case, so a second spelling would overrule ours.
    let is_rule = |key: &str| key.parse::<astragal_engine::HouseRule>().is_ok();
    let is_ours = |key: &str| {
        let same = |ours: &String| ours == key || is_rule(key) && ours.eq_ignore_ascii_case(key);
        dropped.contains(&key) || ours.0.iter().any(|(ours, _)| same(ours))
    };
    let unknown = theirs.0.iter().filter(|(key, _)| !is_ours(key));
    let entries = known.chain(unknown.map(|(key, value)| (key, value.get().into())));
    let entry = |(key, value): (&String, String)| {
        format!("{}:{value}", serde_json::Value::from(key.as_str()))
    };
    Some(format!("{{{}}}", entries.map(entry).collect::<Vec<_>>().join(",")))
}

/// A decision keeps its keys for as long as it is the decision that was read.
fn merge_decisions(ours: &str, theirs: &str) -> Option<String> {
    let list = |text| serde_json::from_str::<Vec<&RawValue>>(text).ok();
    let (ours, theirs) = (list(ours)?, list(theirs)?);
    let identity = |text: &str| {
        let decision = Object::read(text)?;
        Some([decision.get("event")?.to_string(), decision.get("side")?.to_ascii_lowercase()])
    };
    let merged = ours.iter().enumerate().map(|(index, ours)| {
        let read = theirs.get(index).filter(|read| identity(read.get()) == identity(ours.get()));
        let merged = read.and_then(|read| merge_objects(ours.get(), read.get(), &[]));
        merged.unwrap_or_else(|| ours.get().into())
    });
    Some(format!("[{}]", merged.collect::<Vec<_>>().join(",")))
}

/// An object's keys in their order, each with the text of its value.
#[derive(Default)]
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    fn read(text: &'a str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| value.get())
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
