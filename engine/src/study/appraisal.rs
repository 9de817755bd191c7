//! What the engine can say of a game without searching: evaluations, odds and beliefs.

use crate::board::{Color, Move};
use crate::eval::{self, Lead};
use crate::game::{Eyes, Game, View};
use crate::rules::{Phase, State};
use crate::search::battle::Battle;
use crate::search::chance::Chance;
use crate::search::chess::Chess;
use crate::search::model::{Branches, Model};
use crate::search::params::CardPrices;
use crate::search::trickster::Trickster;
use crate::search::trickster::round::Round;
use crate::search::{Evaluation, Score, Searcher};
use std::sync::Arc;

impl Searcher {
    /// The static evaluation, from public facts.
    pub fn evaluate(&mut self, game: &Game) -> Evaluation {
        let (view, rules) = (game.view_with(Color::White, Eyes::Public), game.rules());
        let (net, params) = self.net_and_params(rules);
        let in_centipawns = |terms: &[(&'static str, Lead)]| -> Vec<_> {
            terms.iter().map(|&(name, lead)| (name, lead.centipawns())).collect()
        };
        let terms = match &view.state {
            State::Chess(state) => eval::chess::terms(&state.board).to_vec(),
            State::Battle(state) => in_centipawns(&eval::battle::terms(&state.position, rules)),
            State::Chance(state) => in_centipawns(&eval::chance::terms(state, rules)),
            State::Trickster(state) => {
                let round = self.round(&view, &state.decks, &params);
                in_centipawns(&Trickster::new(&round, None).terms(&state.board))
            }
        };
        let mut with =
            |net| Score::from_value(rules.variant(), self.static_value(&view, &view.state, net));
        Evaluation {
            // Adding 0 turns a negative zero, which would print with its sign, into a plain one.
            terms: terms
                .into_iter()
                .map(|(name, centipawns)| (name, f64::from(centipawns) + 0.0))
                .collect(),
            hand_set: with(None),
            network: net.map(|net| with(Some(net))),
        }
    }

    /// The chance that an attempted capture takes the defender, if both sides stake and play their
    /// cards well and the viewer knows what it knows. None unless it is a legal attempt now.
    pub fn attack_odds(&mut self, view: &View, mv: Move) -> Option<f64> {
        fn taken<M: Model>(mut model: M, state: &State, mv: Move) -> Option<f64> {
            let (node, mut branches) = (model.node(state)?, Branches::new());
            let (defender, victim) = (!M::board(&node).turn(), M::board(&node).victim(mv)?);
            model.advance(&node, mv, true, &mut branches);
            let takes =
                branches.iter().filter(|branch| !M::board(&branch.node).side(defender).has(victim));
            Some(takes.fold(0.0, |sum, branch| sum + f64::from(branch.chance)).min(1.0))
        }
        let (rules, state) = (&view.rules, &view.state);
        if state.ruleset().status(rules).phase != Phase::Move
            || !state.ruleset().moves().contains(&mv)
        {
            return None;
        }
        let (net, params) = self.net_and_params(rules);
        match state {
            State::Chess(_) => taken(Chess, state, mv),
            State::Battle(_) => taken(Battle::new(rules, net, true), state, mv),
            State::Chance(_) => taken(Chance::new(rules, None), state, mv),
            State::Trickster(trickster) => {
                let round = self.round(view, &trickster.decks, &params);
                taken(
                    Trickster::new(&round, None).seeing(
                        view.side,
                        trickster.decks[view.side].hand.known,
                        params.hand_memory,
                    ),
                    state,
                    mv,
                )
            }
        }
    }
}

impl Game {
    /// Trickster: for each card from 1 to 12, the chance that a side holds it, judged from public
    /// events alone. Before a deal it is the chance of being dealt the card.
    pub fn belief(&self, side: Color) -> Option<[f64; 12]> {
        let view = self.view_with(side, Eyes::Public);
        Some(self.public_round()?.latest_beliefs(&view)[side].card_chances().map(f64::from))
    }

    pub(crate) fn public_round(&self) -> Option<Arc<Round>> {
        let view = self.view_with(Color::White, Eyes::Public);
        let State::Trickster(state) = &view.state else { return None };
        Some(Round::current(&mut None, &view, &state.decks, CardPrices::USUAL, true))
    }
}
