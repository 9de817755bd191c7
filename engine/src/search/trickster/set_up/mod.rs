//! Trickster's set-up: the warband, the army and the placements.
//!
//! The network values a set-up as it stands, with the pieces that are still in reserve. Placements
//! are searched by the tree on those values. The two sealed choices are matrix games on them, which
//! `sealed` solves.

mod appraiser;
pub mod army;
pub mod deployment;
mod market;
mod sealed;
pub mod warband;

use crate::eval::trickster::{Matchup, Outlook};
use crate::eval::{Lead, net::Net};
use crate::rules::Rules;
use crate::rules::trickster::{Stage, State};
use appraiser::Appraiser;
use market::Market;
use std::sync::Arc;

/// White's lead in a set-up that is under way.
pub fn estimate(rules: &Rules, state: &State, net: Option<Arc<Net>>) -> Lead {
    let matchup = Arc::new(Matchup::of_decks(rules, &state.decks));
    let mut appraiser = Appraiser::new(net.clone(), matchup, Outlook::of(&state.decks));
    match state.stage {
        Stage::Warband | Stage::Army => Market::new(rules, net).lead(&mut appraiser),
        _ => appraiser.lead(state.board, state.reserve),
    }
}
