//! A sheet as a TOML file, of format 1 or 2.

use super::{Contents, Offer, is_name};
use crate::board::Role;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::lists::list;
use crate::rules::trickster::{
    Ability, Card, Cards, Effect, Modifiers, Pick, Roles, Warband, When,
};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

const NEEDS_FORMAT_2: &str = "needs format = 2 at the top of the sheet";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SheetFile {
    format: Option<i64>,
    name: String,
    title: String,
    about: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    card: Vec<Table>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    modifier: Vec<Table>,
}

/// A `[[card]]`, which has a `number` and `reset`, or a `[[modifier]]`, which has a `letter`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    number: Option<u8>,
    letter: Option<String>,
    name: String,
    effect: String,
    amount: Option<u8>,
    when: String,
    reset: Option<bool>,
    pieces: Option<Vec<String>>,
    against: Option<Vec<String>>,
    text: Option<String>,
}

fn refuse(token: &dyn Display, cause: &str) -> Error {
    Error::new(ErrorKind::Sheet, token, cause)
}

pub(super) fn read(text: &str) -> Result<Contents> {
    // Step 1. Read the TOML, and the head of the sheet.
    let text = text.trim_start_matches('\u{feff}');
    let file: SheetFile = toml::from_str(text).map_err(|error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or("");
        let (line, start) = (1 + before.matches('\n').count(), before.rsplit('\n').next());
        // The parser names a wrong value's Rust type, but not its key.
        let cause = error.message().replace("expected u8", "expected a number from 1 to 12");
        let key = start.and_then(|start| start.trim_end().strip_suffix('='));
        let key = key.map_or(String::new(), |key| format!("{}: ", key.trim()));
        refuse(&format_args!("line {line}"), &format!("{key}{cause}"))
    })?;
    if !is_name(&file.name) {
        return Err(refuse(
            &file.name,
            "expected a name of 1 to 48 lower-case letters, digits and '-'",
        ));
    }
    let format = match file.format.unwrap_or(1) {
        known @ 1..=2 => known as u8,
        other => return Err(refuse(&format_args!("format {other}"), "expected format 1 or 2")),
    };
    if format == 1 && !file.modifier.is_empty() {
        return Err(refuse(&"[[modifier]]", NEEDS_FORMAT_2));
    }

    // Step 2. Read each table.
    let cards = file.card.iter().map(|table| table.offer(table.card()?, format));
    let modifiers = file.modifier.iter().map(|table| table.offer(table.modifier()?, format));
    let mut offers = cards.chain(modifiers).collect::<Result<Vec<_>>>()?;
    offers.sort_by_key(|offer| offer.pick);

    // Step 3. Check that together they make a sheet.
    if let Some(twins) = offers.windows(2).find(|pair| pair[0].pick == pair[1].pick) {
        return Err(refuse(&twins[0].pick.described(), "given more than once"));
    }
    let is_missing = |pick: &Pick| format == 1 && offers.iter().all(|offer| offer.pick != *pick);
    if let Some(pick) = Cards::ALL.iter().map(Pick::Card).find(is_missing) {
        let cause = "missing; without format = 2, a sheet has a [[card]] table for each number from 1 to 12";
        return Err(refuse(&pick.described(), cause));
    }
    if offers.len() < Warband::PICKS {
        let cause =
            format!("expected six or more cards and modifiers in all, not {}", offers.len());
        return Err(refuse(&file.name, &cause));
    }
    Ok(Contents { format, name: file.name, title: file.title, about: file.about, offers })
}

pub(super) fn write(sheet: &Contents) -> String {
    let tables = sheet.offers.iter().map(Table::of);
    let (card, modifier) = tables.partition(|table| table.number.is_some());
    let file = SheetFile {
        format: (sheet.format > 1).then_some(sheet.format.into()),
        name: sheet.name.clone(),
        title: sheet.title.clone(),
        about: sheet.about.clone(),
        card,
        modifier,
    };
    toml::to_string(&file).expect("strings, numbers and tables are all TOML")
}

impl Table {
    fn of(offer: &Offer) -> Self {
        let Offer { pick, name, text, ability } = offer.clone();
        let (number, letter) = match pick {
            Pick::Card(card) => (Some(card.number()), None),
            Pick::Modifier(letter) => (None, Some(letter.into())),
        };
        let names = |roles: Roles| {
            (roles != Roles::ALL).then(|| roles.iter().map(|role| role.to_string()).collect())
        };
        Self {
            number,
            letter,
            name,
            effect: ability.effect.to_string(),
            amount: ability.amount,
            when: ability.when.to_string(),
            reset: number.map(|_| ability.reset),
            pieces: names(ability.pieces),
            against: names(ability.against),
            text,
        }
    }

    fn card(&self) -> Result<Pick> {
        let (Some(number), None) = (self.number, &self.letter) else {
            return Err(refuse(&self.name, "a [[card]] has a number, and no letter"));
        };
        let refusal = || refuse(&format_args!("card {number}"), "expected a number from 1 to 12");
        Card::new(number).map(Pick::Card).ok_or_else(refusal)
    }

    fn modifier(&self) -> Result<Pick> {
        let (None, Some(letter)) = (self.number, &self.letter) else {
            return Err(refuse(&self.name, "a [[modifier]] has a letter, and no number"));
        };
        let refusal =
            || refuse(&format_args!("modifier {letter}"), "expected a letter from a to l");
        Modifiers::read_letter(letter.trim()).map(Pick::Modifier).ok_or_else(refusal)
    }

    fn offer(&self, pick: Pick, format: u8) -> Result<Offer> {
        let ability =
            self.ability(pick, format).map_err(|cause| refuse(&pick.described(), &cause))?;
        Ok(Offer { pick, name: self.name.clone(), text: self.text.clone(), ability })
    }

    fn ability(&self, pick: Pick, format: u8) -> Result<Ability, String> {
        let newer_keys = [
            ("pieces", self.pieces.is_some()),
            ("against", self.against.is_some()),
            ("text", self.text.is_some()),
        ];
        if let Some((key, _)) = newer_keys.iter().find(|(_, is_given)| *is_given && format == 1) {
            return Err(format!("{key} {NEEDS_FORMAT_2}"));
        }
        let (effects, reset): (&[Effect], _) = match (pick, self.reset) {
            (Pick::Card(_), Some(reset)) => (&Effect::ALL, reset),
            (Pick::Card(_), None) => return Err("expected reset = true or reset = false".into()),
            (Pick::Modifier(_), None) => (&[Effect::Ceiling, Effect::Power, Effect::Ties], true),
            (Pick::Modifier(_), Some(_)) => {
                return Err("takes no reset, since it is never spent".into());
            }
        };
        let effect = named(effects, "effect", &self.effect)?;
        let when = named(&[When::Attacking, When::Defending, When::Always], "when", &self.when)?;
        let amount = match (matches!(effect, Effect::Ceiling | Effect::Power), self.amount) {
            (true, Some(1..=12)) | (false, None) => self.amount,
            (true, _) => return Err(format!("{effect} needs an amount from 1 to 12")),
            (false, _) => return Err(format!("{effect} takes no amount")),
        };
        let pieces = roles("pieces", self.pieces.as_deref())?;
        let against = roles("against", self.against.as_deref())?;
        Ok(Ability { effect, amount, when, reset, pieces, against })
    }
}

fn roles(key: &str, names: Option<&[String]>) -> Result<Roles, String> {
    match names {
        None => Ok(Roles::ALL),
        Some([]) => Err(format!("{key} is empty; name a piece, or leave {key} out for any")),
        Some(names) => {
            let key = format!("an item of {key}");
            names.iter().map(|name| named(&Role::ALL, &key, name)).collect()
        }
    }
}

fn named<T: Display + Copy>(all: &[T], key: &str, text: &str) -> Result<T, String> {
    let found = all.iter().copied().find(|one| one.to_string().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| format!("{key} is '{text}', but expected one of {}", list(all)))
}
