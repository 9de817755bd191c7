//! How drawish a position is, which tells a dead draw from a coin flip.

use super::net::{Accumulator, Net};
use super::trickster::{Matchup, Network, Outlook, OutlookId};
use crate::rules::trickster;
use crate::rules::{Rules, State};
use std::sync::Arc;

/// The *draw share* of a state: the chance of a draw, out of the most that its value allows. A value
/// `v` goes with a chance of a draw of `share * (1 - |v|)`. In mid-turn it is that of the turn's start.
///
/// There is none in plain chess, before the armies are bought, or from a network that has not learnt it.
pub fn draw_share(net: Arc<Net>, rules: &Rules, state: &State) -> Option<f32> {
    let mut accumulator = Accumulator::new(Arc::clone(&net), rules);
    let turns_left = rules.turns_left(state.ruleset().board().clock());
    match state {
        State::Chess(_) => return None,
        State::Battle(state) => accumulator.lead(&state.position, turns_left),
        State::Chance(state) => accumulator.lead(state, turns_left),
        State::Trickster(state) => return trickster_draw_share(net, rules, state),
    };
    accumulator.draw_share()
}

fn trickster_draw_share(net: Arc<Net>, rules: &Rules, state: &trickster::State) -> Option<f32> {
    let is_judged = match state.is_deploying() {
        true => Network::sees_odds(&net),
        false => state.board.occupied().any(),
    };
    let matchup = is_judged.then(|| Matchup::of_decks(rules, &state.decks))?;
    let mut network = Network::new(net, Arc::new(matchup), Outlook::of(&state.decks));
    match state.is_deploying() {
        true => network.lead_with_reserves(state.board, state.reserve),
        false => network.lead(&state.board, OutlookId::FIRST, 0),
    };
    network.draw_share()
}
