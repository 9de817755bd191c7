//! Reading the text of the `Lab` option.

use super::averaged_deals::averaged_deals;
use super::rivals::Rival;
use crate::error::{Error, Result};
use crate::search::params::SearchParams;
use std::str::FromStr;

type Edit = Box<dyn Fn(&mut SearchParams)>;

/// Changes to the search's parameters, in the order given, and the rivals that stand in for it.
#[derive(Default)]
pub struct Experiment {
    edits: Vec<Edit>,
    pub rivals: Vec<Rival>,
}

impl Experiment {
    pub fn apply(&self, params: &mut SearchParams) {
        self.edits.iter().for_each(|edit| edit(params));
    }

    /// Adds one setting; none if there is no such name or value.
    fn add(&mut self, name: &str, value: &str) -> Option<()> {
        let edit: Edit = match (name, value) {
            ("exact", _) => Box::new(|params| *params = params.without_shortcuts()),
            ("quiescence", _) => assign(value, |params| &mut params.quiescence_plies)?,
            ("probes", _) => assign(value, |params| &mut params.probe_rounds)?,
            ("scout", _) => assign(value, |params| &mut params.static_ordering_depth)?,
            ("gap", _) => assign(value, |params| &mut params.reduction_margin)?,
            ("late", _) => assign(value, |params| &mut params.late_move_reduction)?,
            ("futility", _) => assign(value, |params| &mut params.futility_margin)?,
            ("gain", _) => assign(value, |params| &mut params.gain_margin)?,
            ("aspiration", _) => assign(value, |params| &mut params.aspiration_margin)?,
            ("impatience", _) => assign(value, |params| &mut params.impatience)?,
            ("endings", _) => assign(value, |params| &mut params.solves_endings)?,
            ("deck", _) => assign(value, |params| &mut params.card_prices.deck)?,
            ("hand", _) => assign(value, |params| &mut params.card_prices.hand)?,
            ("repricing", _) => assign(value, |params| &mut params.card_prices.by_network)?,
            ("infer", _) => assign(value, |params| &mut params.infer_hands)?,
            ("keep", _) => assign(value, |params| &mut params.hand_memory.keeps_cards)?,
            ("sampled", _) => assign(value, |params| &mut params.hand_memory.sampled_tricks)?,
            ("net", _) => assign(value, |params| &mut params.use_net)?,
            // This rival needs the search's values, so it is a way to search rather than a player.
            ("rival", "averaged-deals") => Box::new(|params| {
                params.infer_hands = false;
                params.card_policy = Some(averaged_deals);
            }),
            ("rival", _) => return Rival::named(value).map(|rival| self.rivals.push(rival)),
            _ => return None,
        };
        self.edits.push(edit);
        Some(())
    }
}

/// The edit that gives a parameter the value in `text`; none if that is not of its type.
fn assign<T: FromStr + Copy + 'static>(
    text: &str,
    field: fn(&mut SearchParams) -> &mut T,
) -> Option<Edit> {
    let value = text.parse().ok()?;
    Some(Box::new(move |params| *field(params) = value))
}

impl FromStr for Experiment {
    type Err = Error;

    /// Settings are parted by commas or spaces, and each is `name=value` or `name:value`.
    fn from_str(settings: &str) -> Result<Self> {
        let mut experiment = Self::default();
        for setting in settings.split([',', ' ']).filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once([':', '=']).unwrap_or((setting, ""));
            experiment
                .add(name, value)
                .ok_or_else(|| Error::setting(setting, "no such experiment or value"))?;
        }
        Ok(experiment)
    }
}
