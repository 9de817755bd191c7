//! The search's shortcuts and their settings. Experiments change them by name.

use super::rivals::Rival;
use super::trickster::trick::Prices;
use crate::error::{Error, Result};
use crate::rules::Variant;

/// How selectively to search. Margins are in value at an even game, and shrink as it is decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Forcing moves searched beyond the depth.
    pub quiescence: i32,
    /// Rounds of null-window probes before Star1 takes over a chance node.
    pub probes: u32,
    /// From this depth on, moves are ordered by their static values rather than by history.
    pub scout: i32,
    /// A move loses a ply for each such margin by which its static value trails the best.
    pub gap: f32,
    /// The plies that a move loses for each doubling of its place in the order.
    pub late: f32,
    /// How much better than its static value a move or position can turn out, for each ply.
    pub futility: f32,
    /// Half the width of the root's first window.
    pub aspiration: f32,
    /// The share of a card's worth that playing it costs.
    pub deck: f32,
    /// The share of a card's worth that having it in the hand adds.
    pub hand: f32,
    /// Solves every wager in full, and keys the table on the exact clock.
    pub exact: bool,
    /// Whether to use the network; left to the rules if unset.
    pub net: Option<bool>,
    /// A fixed rule that replaces some decisions.
    pub rivals: [Option<Rival>; 2],
}

impl Style {
    /// Alpha-beta with Star1 and nothing that could change a value.
    const FULL_WIDTH: Self = Self {
        quiescence: 2,
        probes: 0,
        scout: i32::MAX,
        gap: f32::INFINITY,
        late: 0.0,
        futility: f32::INFINITY,
        aspiration: f32::INFINITY,
        deck: Prices::USUAL.deck,
        hand: Prices::USUAL.hand,
        exact: false,
        net: None,
        rivals: [None; 2],
    };

    /// The settings that measured best for a variant, with or without its network.
    pub fn new(variant: Variant, net: bool) -> Self {
        let selective =
            Self { quiescence: 0, probes: 1, scout: 2, aspiration: 0.03, ..Self::FULL_WIDTH };
        match variant {
            Variant::Chess => Self {
                quiescence: 8,
                late: 0.45,
                futility: 0.015,
                aspiration: 0.004,
                ..Self::FULL_WIDTH
            },
            // The hand-set models see no threats, so their static values are no guide to pruning.
            _ if !net => Self::FULL_WIDTH,
            // Quiet moves differ less in Battle Chess than where a king can fall at once.
            Variant::Battle => Self { gap: 0.015, late: 0.8, futility: 0.04, ..selective },
            Variant::Chance | Variant::Trickster => {
                Self { gap: 0.04, late: 0.5, futility: 0.1, ..selective }
            }
        }
    }

    /// The same without the shortcuts that can miss something.
    pub fn full_width(self) -> Self {
        let Self { gap, late, futility, .. } = Self::FULL_WIDTH;
        Self { gap, late, futility, ..self }
    }

    /// Applies settings such as `late=0.5,net=false`. The word `exact` turns every shortcut off.
    pub fn with(mut self, settings: &str) -> Result<Self> {
        for setting in settings.split([',', ' ']).filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once([':', '=']).unwrap_or((setting, ""));
            self.set(name, value)
                .ok_or_else(|| Error::setting(setting, "no such experiment or value"))?;
        }
        Ok(self)
    }

    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        match name {
            "exact" => {
                *self =
                    Self { quiescence: 0, exact: true, deck: 0.0, hand: 0.0, ..self.full_width() }
            }
            "quiescence" => self.quiescence = value.parse().ok()?,
            "probes" => self.probes = value.parse().ok()?,
            "scout" => self.scout = value.parse().ok()?,
            "gap" => self.gap = value.parse().ok()?,
            "late" => self.late = value.parse().ok()?,
            "futility" => self.futility = value.parse().ok()?,
            "aspiration" => self.aspiration = value.parse().ok()?,
            "deck" => self.deck = value.parse().ok()?,
            "hand" => self.hand = value.parse().ok()?,
            "net" => self.net = Some(value.parse().ok()?),
            "rival" => {
                *self.rivals.iter_mut().find(|slot| slot.is_none())? = Some(Rival::named(value)?)
            }
            _ => return None,
        }
        Some(())
    }
}
