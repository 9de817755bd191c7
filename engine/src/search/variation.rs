//! Reading the principal variation back from the transposition table.

use super::model::Model;
use super::tree::{REPETITION_PLIES, Worker};
use crate::game::View;
use crate::rules::chess::repetition_key;
use crate::rules::{Actor, Event, Phase};

/// Follows `first`, then the table's moves and the likeliest throws, for `depth` moves or up to a
/// sealed choice. Each event is played by the rules, so the line is legal whatever the table holds.
pub fn principal_variation<M: Model>(
    view: &View,
    worker: &Worker<M>,
    mut first: Option<Event>,
    depth: u32,
) -> Vec<Event> {
    let (mut state, mut line, mut moves) = (view.state, Vec::new(), 0);
    let mut seen =
        view.repeatable[view.repeatable.len().saturating_sub(REPETITION_PLIES)..].to_vec();
    while moves < depth {
        // The search took a repetition for a draw, so the line ends with one.
        if M::REPETITION_DRAWS {
            let key = repetition_key(state.ruleset().board());
            if !line.is_empty() && seen.contains(&key) {
                break;
            }
            seen.push(key);
        }

        let status = state.ruleset().status(&view.rules);
        let next = first.take().or_else(|| match status.actor {
            Actor::Chance => state.likeliest_throw(),
            Actor::Side(_) if status.phase != Phase::Wager => {
                let node = worker.model.node(&state)?;
                Some(M::event(&node, worker.table_move(&worker.model, &node)?))
            }
            _ => None,
        });
        match next {
            Some(event) if state.play(&view.rules, &event, &mut None).is_ok() => line.push(event),
            _ => break,
        }
        moves += u32::from(status.actor != Actor::Chance);
    }
    line
}
