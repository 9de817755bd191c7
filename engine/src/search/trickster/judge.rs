//! How the network sees a trick that has been played, for `inference` to tell what a hand would have done.

use super::prices::reprice;
use super::trick::{FateValue, FateValues, Trick, TrickContext};
use crate::eval::trickster::{Matchup, Network, Outlook, OutlookId};
use crate::eval::{Value, net::Net};
use crate::game::PastTrick;
use crate::rules::trickster::{self, trick::Fate};
use std::sync::Arc;

/// A trick with the network's prices, and the static value of each fate.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub trick: Trick,
    pub values: FateValues,
}

/// Judges one game's tricks in turn. It always asks the embedded network, so that a belief does not
/// depend on a setting.
#[derive(Clone, Debug, Default)]
pub struct Judge {
    /// That of the trick before.
    matchup: Option<Arc<Matchup>>,
}

impl Judge {
    /// None in a build that lacks the network.
    pub fn judge(&mut self, context: TrickContext, past: &PastTrick) -> Option<Judgement> {
        let (rules, outlook) = (context.rules, Outlook::of(&past.decks));
        let matchup = Matchup::carried_on(self.matchup.as_ref(), rules, &past.decks);
        let matchup = Arc::clone(self.matchup.insert(matchup));
        let mut network = Network::new(Net::embedded(rules)?, matchup, outlook);
        let mut trick = Trick::on_board(context, &past.board, past.attack);

        let (attacker, mut values, mut going_on) =
            (past.board.turn(), FateValues::default(), Vec::new());
        for fate in
            Fate::ALL.into_iter().filter(|&fate| trick.possible_fates().any(|it| it == fate))
        {
            let mut board = past.board;
            fate.apply(&mut board, past.attack.mv, past.attack.victim);
            let outcome = trickster::outcome(&board, rules);
            let value = match outcome {
                Some(outcome) => Value::from_expected(outcome.score(attacker)),
                None => {
                    going_on.push(board);
                    network
                        .lead(&board, OutlookId::FIRST, 1)
                        .to_value()
                        .negated_if(board.turn() != attacker)
                }
            };
            values[fate as usize] = FateValue { value, ends_game: outcome.is_some() };
        }
        reprice(&mut trick, &mut network, outlook, &going_on);
        Some(Judgement { trick, values })
    }
}
