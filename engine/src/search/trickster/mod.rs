//! Trickster's Chess in the search.
//!
//! A `round` holds what is public about the cards: a `belief` about each hand, found by `inference`,
//! and each `trick` roughly solved. `lines` follows the hands through the tricks of each line, with
//! sampled `deals`, and the tree's `model` takes its odds from there. `cards` answers in a trick,
//! and `set_up` before the first deal.

pub mod belief;
mod cards;
mod deals;
mod inference;
pub mod judge;
pub mod lines;
mod luck;
mod model;
mod prices;
pub mod round;
pub mod set_up;
pub mod trick;

pub use luck::{choice_values, deal_luck, draw_luck};
pub use model::{Node, Trickster};

use super::job::{Answer, Job};
use super::params::SearchParams;
use crate::rules::trickster::{Stage, State};
use round::Round;
use std::sync::Arc;

/// Answers for any stage of the game. `kept` is the round of the last search, and is brought up to date.
pub fn search(job: Job, state: &State, kept: &mut Option<Arc<Round>>) -> Answer {
    let SearchParams { card_prices, infer_hands, hand_memory, reference_mode, .. } = job.params;
    let mut round = || Round::current(kept, job.view, &state.decks, card_prices, infer_hands);
    match state.stage {
        Stage::Warband => set_up::warband::search(job),
        Stage::Army => set_up::army::search(job, state),
        Stage::Turn if state.is_deploying() => {
            let round = round();
            set_up::deployment::search(job, &round, state)
        }
        Stage::Card(attack) | Stage::Draw(attack, _) => {
            let round = round();
            let model = Trickster::new(&round, job.net.clone()).with_rare_fates(reference_mode);
            cards::search(job, model, state, attack)
        }
        Stage::Turn => {
            let (round, side, deck) = (round(), job.view.side, &state.decks[job.view.side]);
            let model = Trickster::new(&round, job.net.clone());
            let model =
                model.seeing(side, deck.hand.known, hand_memory).with_rare_fates(reference_mode);
            let node = model.root(state.board);
            let is_dealt = deck.hand().is_some();
            if is_dealt { job.best_moves(model, node) } else { job.value(model, node) }
        }
    }
}
