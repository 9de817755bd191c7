//! Which game is played, and under which house rules.

use super::fields::{list, number};
use super::trickster::{Army, Sheet};
use crate::board::Role;
use crate::error::{Error, ErrorKind, Result};
use std::{fmt, str::FromStr, sync::Arc};

/// One of the four games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Plain chess.
    #[default]
    Chess,
    /// Battle Chess: dice and wager points.
    Battle,
    /// Chance Chess: dice for everything.
    Chance,
    /// Trickster's Chess: hidden cards and drafted armies.
    Trickster,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Chess, Self::Battle, Self::Chance, Self::Trickster];

    /// The name used by the protocol.
    pub const fn name(self) -> &'static str {
        ["chess", "battle", "chance", "trickster"][self as usize]
    }

    /// The name used by people.
    pub const fn title(self) -> &'static str {
        ["Chess", "Battle Chess", "Chance Chess", "Trickster's Chess"][self as usize]
    }

    /// The variant whose position strings have a field with this key.
    pub fn of_field(key: &str) -> Option<Self> {
        let owns = |variant: &Self| variant.fields().iter().any(|k| k.eq_ignore_ascii_case(key));
        Self::ALL.iter().copied().find(owns)
    }

    pub(crate) const fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Chess => &[],
            Self::Battle => &["points", "ghosts"],
            Self::Chance => &["opening", "escape"],
            Self::Trickster => &["setup", "reserve", "warbands", "spent", "hands", "burnt"],
        }
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|variant| variant.name().eq_ignore_ascii_case(text));
        found
            .copied()
            .ok_or_else(|| Error::setting(text, "expected chess, battle, chance or trickster"))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rule that players may agree to change. Further warband sheets come through
/// [`Rules::add_sheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// The clock's limit, up to 1000; `0` for none.
    DrawClock,
    /// Whether stakes are `sealed` or said aloud, `attacker-first`.
    Wagers,
    /// Whether a losing attacker is `captured` or `retreats`.
    FailedAttack,
    /// Whether a side must lose `all` its pieces or just its `king`.
    BattleGoal,
    /// Power ceilings and prices for P, N, B, R, Q and K.
    Ceilings,
    /// Whether hands lie face up.
    OpenHands,
}

impl HouseRule {
    /// Every house rule.
    pub const ALL: &[Self] = &[
        Self::DrawClock,
        Self::Wagers,
        Self::FailedAttack,
        Self::BattleGoal,
        Self::Ceilings,
        Self::OpenHands,
    ];

    /// The name of the protocol's option.
    pub const fn name(self) -> &'static str {
        ["DrawClock", "Wagers", "FailedAttack", "BattleGoal", "Ceilings", "OpenHands"]
            [self as usize]
    }

    /// The rule's values, the default first; none if it takes numbers.
    pub const fn values(self) -> &'static [&'static str] {
        match self {
            Self::DrawClock | Self::Ceilings => &[],
            Self::Wagers => &["sealed", "attacker-first"],
            Self::FailedAttack => &["captured", "retreats"],
            Self::BattleGoal => &["all", "king"],
            Self::OpenHands => &["false", "true"],
        }
    }

    /// Whether the rule has any effect on a variant.
    pub const fn applies_to(self, variant: Variant) -> bool {
        match self {
            Self::DrawClock => !matches!(variant, Variant::Chess),
            Self::Wagers | Self::BattleGoal => matches!(variant, Variant::Battle),
            Self::FailedAttack => matches!(variant, Variant::Battle | Variant::Trickster),
            Self::Ceilings | Self::OpenHands => matches!(variant, Variant::Trickster),
        }
    }
}

impl FromStr for HouseRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(text));
        let names = || list(Self::ALL.iter().map(|rule| rule.name()));
        found.ok_or_else(|| Error::setting(text, format!("expected a house rule: {}", names())))
    }
}

/// A variant with its house rules and warband sheets. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    variant: Variant,
    pub(crate) draw_clock: u32,
    pub(crate) stakes_aloud: bool,
    pub(crate) retreats: bool,
    pub(crate) king_is_goal: bool,
    pub(crate) ceilings: [u8; 6],
    pub(crate) open_hands: bool,
    /// The bundled sheets and the user's, once the user has added any.
    sheets: Option<Arc<Vec<Sheet>>>,
}

impl Rules {
    /// The most sheets that one game can know.
    pub const MOST_SHEETS: usize = 256;

    /// A variant with the default house rules and the bundled sheets.
    pub const fn new(variant: Variant) -> Self {
        Self {
            variant,
            draw_clock: 100,
            stakes_aloud: false,
            retreats: false,
            king_is_goal: false,
            ceilings: [3, 6, 6, 9, 12, 11],
            open_hands: false,
            sheets: None,
        }
    }

    /// The game played.
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// Changes the game, and keeps the house rules.
    pub fn set_variant(&mut self, variant: Variant) {
        self.variant = variant;
    }

    /// Sets a house rule from its spelling in the protocol.
    ///
    /// # Errors
    /// If the rule has no such value. Nothing changes then.
    pub fn set(&mut self, rule: HouseRule, value: &str) -> Result<()> {
        let refuse =
            |expected: &str| Error::setting(value, format!("{} expects {expected}", rule.name()));
        let switch = || {
            let found =
                rule.values().iter().position(|known| known.eq_ignore_ascii_case(value.trim()));
            found.map(|i| i == 1).ok_or_else(|| refuse(&rule.values().join(" or ")))
        };
        match rule {
            HouseRule::DrawClock => {
                let limit = value.trim().parse().ok().filter(|&limit| limit <= 1000);
                self.draw_clock = limit.ok_or_else(|| refuse("a number from 0 to 1000"))?;
            }
            HouseRule::Ceilings => {
                let ceiling = |text: &str| number(text.trim()).filter(|n| (1..=12).contains(n));
                let all: Option<Vec<u8>> = value.split(',').map(ceiling).collect();
                self.ceilings = all
                    .and_then(|all| all.try_into().ok())
                    .ok_or_else(|| refuse("six numbers from 1 to 12, such as 3,6,6,9,12,11"))?;
            }
            HouseRule::Wagers => self.stakes_aloud = switch()?,
            HouseRule::FailedAttack => self.retreats = switch()?,
            HouseRule::BattleGoal => self.king_is_goal = switch()?,
            HouseRule::OpenHands => self.open_hands = switch()?,
        }
        Ok(())
    }

    /// A house rule's value, as [`set`](Self::set) reads it.
    pub fn get(&self, rule: HouseRule) -> String {
        let switch = match rule {
            HouseRule::DrawClock => return self.draw_clock.to_string(),
            HouseRule::Ceilings => return list(self.ceilings),
            HouseRule::Wagers => self.stakes_aloud,
            HouseRule::FailedAttack => self.retreats,
            HouseRule::BattleGoal => self.king_is_goal,
            HouseRule::OpenHands => self.open_hands,
        };
        rule.values()[usize::from(switch)].into()
    }

    /// The house rules that apply to the variant and differ from their defaults.
    pub fn changed(&self) -> impl Iterator<Item = HouseRule> {
        let usual = Self::new(self.variant);
        let differs = move |rule: &HouseRule| self.get(*rule) != usual.get(*rule);
        HouseRule::ALL.iter().copied().filter(|rule| rule.applies_to(self.variant)).filter(differs)
    }

    /// The bundled sheets, then the added ones.
    pub fn sheets(&self) -> &[Sheet] {
        match &self.sheets {
            Some(all) => all,
            None => Sheet::bundled(),
        }
    }

    /// The sheets that [`add_sheet`](Self::add_sheet) added.
    pub fn added_sheets(&self) -> &[Sheet] {
        self.sheets.as_deref().map_or(&[], |all| &all[Sheet::bundled().len()..])
    }

    /// Makes a further sheet available.
    ///
    /// # Errors
    /// If another sheet has its name, or there are [`MOST_SHEETS`](Self::MOST_SHEETS) already.
    pub fn add_sheet(&mut self, sheet: Sheet) -> Result<()> {
        if self.sheets().iter().any(|other| other.name() == sheet.name()) {
            return Err(Error::new(ErrorKind::Sheet, sheet.name(), "another sheet has this name"));
        }
        if self.sheets().len() >= Self::MOST_SHEETS {
            return Err(Error::new(ErrorKind::Limit, sheet.name(), "more than 256 sheets"));
        }
        let all = self.sheets.get_or_insert_with(|| Arc::new(Sheet::bundled().to_vec()));
        Arc::make_mut(all).push(sheet);
        Ok(())
    }

    /// Forgets the added sheets.
    pub fn remove_added_sheets(&mut self) {
        self.sheets = None;
    }

    /// A piece's wager points at the start of a game of Battle Chess.
    pub const fn pool(&self, role: Role) -> u8 {
        super::battle::pool(role)
    }

    /// A piece's power ceiling in Trickster's Chess, which is also its price.
    pub const fn ceiling(&self, role: Role) -> u8 {
        self.ceilings[role as usize]
    }

    /// What an army may cost: the price of the standard one.
    pub fn budget(&self) -> u32 {
        Army::STANDARD.price(self)
    }

    /// The turns until the draw by the clock; a great many if there is none.
    pub(crate) const fn turns_left(&self, clock: u32) -> u32 {
        if self.draw_clock == 0 { 1000 } else { self.draw_clock.saturating_sub(clock) }
    }

    /// Whether a turn that starts with this clock is a draw.
    pub(crate) const fn clock_has_run_out(&self, clock: u32) -> bool {
        self.draw_clock != 0 && clock >= self.draw_clock
    }
}
