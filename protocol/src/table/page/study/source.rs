//! What a study can start from: a link, a pasted position or game, or the editor's position.

use crate::record::{Record, Word, pasted};
use crate::text::Refusal;
use astragal_engine::{ByColor, Rules, Variant};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Source {
    text: String,
    /// The record whose house rules and sheets a position keeps.
    like: Option<String>,
    /// The variant of a position that does not tell its own.
    variant: Option<Word<Variant>>,
}

impl Source {
    /// The game that it holds.
    pub fn read(&self) -> Result<Record, Refusal> {
        if let Some(linked) = Record::from_link(self.text.trim()) {
            return linked;
        }
        let like = self.like.as_deref().map(Record::from_json).transpose();
        let like = like.map_err(Refusal::because)?;
        let mut rules = like.map_or(Rules::new(Variant::Chess), |like| like.game.rules().clone());
        rules.set_variant(self.variant.map_or(rules.variant(), |variant| variant.0));
        let pasted = pasted::read(&self.text, &rules, None)?;
        let pasted = pasted.ok_or_else(|| Refusal::because("expected a position or a game"))?;
        Ok(Record::new(pasted.game, ByColor::default()))
    }
}
