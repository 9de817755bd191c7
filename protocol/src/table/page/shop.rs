//! What Trickster's warbands and armies are picked from.

use super::scene::Face;
use crate::record::Word;
use astragal_engine::{Army, Event, Role, Rules};
use serde::Serialize;

/// The sheets and the prices. The further bundled sheets come first.
#[derive(Serialize)]
pub struct Shop {
    sheets: Vec<Sheet>,
    prices: Vec<Price>,
    budget: u32,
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
        let prices = Role::ALL.into_iter().rev().map(|role| Price {
            role: role.letter(),
            price: rules.ceiling(role),
            standard: Army::STANDARD.count(role),
        });
        let (budget, draft) = (rules.budget(), draft.map(Word));
        Self { sheets: sheets.collect(), prices: prices.collect(), budget, draft }
    }
}
