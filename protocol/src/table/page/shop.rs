//! What Trickster's warbands and armies are picked from.

use super::scene::Face;
use crate::record::Word;
use astragal_engine::{Army, Event, Role, Rules, Warband};
use serde::Serialize;

/// The sheets and the prices. The further bundled sheets come first.
#[derive(Serialize)]
pub struct Shop {
    sheets: Vec<Sheet>,
    picks: usize,
    prices: Vec<Price>,
    budget: u32,
    most_pieces: usize,
    /// The choice that the player had sealed, and has taken back.
    draft: Option<Word<Event>>,
}

#[derive(Serialize)]
struct Sheet {
    name: String,
    title: String,
    about: Option<String>,
    cards: Vec<Face>,
}

#[derive(Serialize)]
struct Price {
    role: char,
    price: u8,
    standard: u8,
    /// The overflow tax on no copy, on one, on two, and so on.
    taxes: Vec<u32>,
}

impl Price {
    fn new(role: Role, rules: &Rules) -> Self {
        let armies = (0..).map_while(|copies| Army::new(std::iter::repeat_n(role, copies)));
        Self {
            role: role.letter(),
            price: rules.ceiling(role),
            standard: Army::STANDARD.count(role),
            taxes: armies.map(Army::tax).collect(),
        }
    }
}

impl Shop {
    pub fn new(rules: &Rules, draft: Option<Event>) -> Self {
        let mut sheets = Vec::from_iter(rules.sheets());
        sheets.sort_by_key(|sheet| !astragal_engine::Sheet::further_bundled().contains(sheet));
        let sheets = sheets.into_iter().map(|sheet| Sheet {
            name: sheet.name().into(),
            title: sheet.title().into(),
            about: sheet.about().map(String::from),
            cards: sheet.offers().iter().map(Face::new).collect(),
        });
        Self {
            sheets: sheets.collect(),
            picks: Warband::PICKS,
            prices: Role::ALL.into_iter().rev().map(|role| Price::new(role, rules)).collect(),
            budget: rules.budget(),
            most_pieces: Army::MOST_PIECES,
            draft: draft.map(Word),
        }
    }
}
