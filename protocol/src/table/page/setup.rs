//! What a new game is made from, and what the page may offer for one.

use crate::record::Word;
use crate::record::pasted;
use crate::table::{Seat, Seating};
use crate::text::Refusal;
use crate::words;
use astragal_engine::{ByColor, Color, Game, HouseRule, Rules, Searcher, Variant};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A value for each side, as the page spells it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pair<T> {
    white: T,
    black: T,
}

impl<T> Pair<T> {
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }
}

/// The choices in the dialog for a new game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    variant: Word<Variant>,
    rules: BTreeMap<String, String>,
    /// The side of the person who plays an engine, if that is the game.
    you: Option<Word<Color>>,
    #[serde(default)]
    two_people: bool,
    /// The two people's, which may be blank.
    #[serde(default)]
    names: Pair<String>,
    #[serde(default)]
    real_board: bool,
    /// Each seat's place in the list of engines.
    engines: Pair<usize>,
    level: u32,
    /// Blank for `startpos`.
    position: String,
}

impl Setup {
    /// A game from `startpos`.
    pub fn new(rules: &Rules, you: Option<Color>, engines: ByColor<usize>, level: u32) -> Self {
        let rule = |&rule: &HouseRule| (rule.name().into(), rules.get(rule));
        Self {
            variant: Word(rules.variant()),
            rules: HouseRule::ALL.iter().map(rule).collect(),
            you: you.map(Word),
            two_people: false,
            names: Pair::default(),
            real_board: false,
            engines: Pair::from_fn(|color| engines[color]),
            level,
            position: String::new(),
        }
    }

    /// The same game, between two people if they are named, and with real dice or the program's.
    pub fn with_company(self, people: Option<&ByColor<String>>, real_board: bool) -> Self {
        let Some(names) = people else { return Self { real_board, ..self } };
        let given = |side| Some(names[side].clone()).filter(|name| name != words::side(side));
        let names = Pair::from_fn(|side| given(side).unwrap_or_default());
        Self { you: None, two_people: true, names, real_board, ..self }
    }

    pub fn you(&self) -> Option<Color> {
        self.you.filter(|_| !self.two_people).map(|side| side.0)
    }

    /// The name that one of two people has given.
    pub fn name(&self, side: Color) -> Option<&str> {
        let name = ByColor::new(&self.names.white, &self.names.black)[side].trim();
        (!name.is_empty()).then_some(name)
    }

    pub fn seating(&self) -> Seating {
        let is_person = |side| self.two_people || self.you() == Some(side);
        let seat = |side| if is_person(side) { Seat::Person } else { Seat::Engine };
        // Where nobody plays, nobody throws.
        let real_board = self.real_board && Color::ALL.into_iter().any(is_person);
        Seating { seats: ByColor::from_fn(seat), real_board }
    }

    pub const fn engines(&self) -> ByColor<usize> {
        ByColor::new(self.engines.white, self.engines.black)
    }

    pub const fn level(&self) -> u32 {
        self.level
    }

    /// Gives the engines' seats to others, or another level.
    pub fn seat(&mut self, engines: ByColor<usize>, level: u32) {
        (self.engines, self.level) = (Pair::from_fn(|side| engines[side]), level);
    }

    /// Refuses a level that there is not, or a seat for none of so many engines.
    pub fn check_seats(&self, engines: usize) -> Result<(), Refusal> {
        if self.level > Searcher::FULL_SKILL {
            return Err(Refusal::because(format!(
                "The level goes from 0 to {}.",
                Searcher::FULL_SKILL
            )));
        }
        if self.engines.white.max(self.engines.black) >= engines {
            return Err(Refusal::because("There is no such engine."));
        }
        Ok(())
    }

    /// The game asked for, with the sheets of `base` and a choice of `engines` engines.
    pub fn game(&self, base: &Rules, engines: usize) -> Result<Game, Refusal> {
        self.check_seats(engines)?;
        let mut rules = base.clone();
        rules.set_variant(self.variant.0);
        for (name, value) in &self.rules {
            // The dialog hides the other games' rules, so nobody could mend a slip in one.
            let rule: HouseRule = name.parse()?;
            if rule.applies_to(self.variant.0) {
                rules.set(rule, value)?;
            }
        }
        let pasted = pasted::read(&self.position, &rules, Some(self.variant.0))?;
        Ok(pasted.map_or_else(|| Game::new(&rules), |pasted| pasted.game))
    }
}

/// What the dialog has to choose from.
#[derive(Clone, Serialize)]
pub struct Catalog {
    engines: Vec<String>,
    /// The level that the first game is offered at.
    first_level: u32,
    variants: Vec<VariantOffer>,
    rules: Vec<RuleOffer>,
}

#[derive(Clone, Serialize)]
struct VariantOffer {
    name: &'static str,
    title: &'static str,
}

#[derive(Clone, Serialize)]
struct RuleOffer {
    name: &'static str,
    summary: &'static str,
    values: &'static [&'static str],
    variants: Vec<&'static str>,
}

impl Catalog {
    /// A level that a beginner can win against.
    pub const GENTLE_LEVEL: u32 = 3;

    pub fn new(engines: Vec<String>, first_level: u32) -> Self {
        let offer = |&rule: &HouseRule| {
            let variants = Variant::ALL.iter().filter(|&&variant| rule.applies_to(variant));
            let variants = variants.map(|variant| variant.name()).collect();
            RuleOffer {
                name: rule.name(),
                summary: rule.summary(),
                values: rule.values(),
                variants,
            }
        };
        let variant =
            |variant: &Variant| VariantOffer { name: variant.name(), title: variant.title() };
        Self {
            engines,
            first_level,
            variants: Variant::ALL.iter().map(variant).collect(),
            rules: HouseRule::ALL.iter().map(offer).collect(),
        }
    }
}
