//! What only the binary, the tests and the benchmarks need. Nothing here is promised to stay.

pub use crate::eval::net::{missing_net, supply_net};
#[cfg(feature = "lab")]
pub use crate::lab::{LabSearcher, Rival};
pub use crate::learn::*;
pub use crate::search::battle::forecast::MergedEnd;
pub use crate::search::params::{CardPrices, HandMemory, SearchParams};
pub use crate::solve::{bayesian, matrix};

/// Analyses and reviews, as data.
pub mod study {
    pub use crate::study::*;
}

use crate::eval::{Accumulator, Value, net::Net};
use crate::rules::State;
use crate::search::battle::{fight::PendingFight, forecast::forecast};
use crate::search::model::Model;
use crate::search::trickster::lines::{LineId, Lines};
use crate::search::trickster::round::{Pairing, Round};
use crate::search::trickster::trick::{FateValue, Trick};
use crate::search::trickster::{Node, Trickster};
use crate::{Cards, Color, Game, Role, Searcher, Variant, View};

/// From now on, has a searcher use the usual parameters as `edit` changes them.
pub fn set_params(searcher: &mut Searcher, edit: impl Fn(&mut SearchParams)) {
    searcher.set_params(edit);
}

/// Has a searcher allocate its table now, if it has none, rather than on its first search's clock.
pub fn allocate_table(searcher: &mut Searcher) {
    searcher.allocate_table();
}

/// The incrementally kept hash of a game's board.
pub fn board_key(game: &Game) -> u64 {
    game.board().key()
}

/// The home squares of the rooks that may still castle.
pub fn castling_rooks(game: &Game) -> impl Iterator<Item = crate::Square> {
    game.board().castling_rooks().into_iter()
}

/// The square that a pawn has just passed over, if a pawn of the mover's stands ready to take it.
pub fn en_passant(game: &Game) -> Option<crate::Square> {
    game.board().en_passant()
}

/// Generates the moves of the `move` phase, and counts them.
pub fn move_count(game: &Game) -> usize {
    game.state().ruleset().moves().len()
}

/// The public belief that a side holds exactly these cards.
pub fn hand_chance(game: &Game, side: Color, hand: Cards) -> Option<f32> {
    let round = game.public_round()?;
    let holds = |cards: &[usize; 2]| hand.iter().all(|card| cards.contains(&card.index()));
    Some(round.beliefs[side].hands().iter().filter(|(cards, _)| holds(cards)).map(|(_, p)| p).sum())
}

/// The win and the loss that the tree forecasts for an attack in Battle Chess.
pub fn fight_forecast(game: &Game, attack: crate::Move) -> Option<[MergedEnd; 2]> {
    let State::Battle(state) = game.state() else { return None };
    let fight = PendingFight::new(game.rules(), &state.position, attack, game.victim(attack)?);
    Some(*forecast(&fight))
}

/// White's static value of a Trickster board, so many tricks into a line of a search without shortcuts that
/// started with this game's decks.
pub fn value_after_tricks(game: &Game, tricks: u8) -> Option<f32> {
    let view = game.view(Color::White);
    let State::Trickster(state) = &view.state else { return None };
    let round = Round::current(&mut None, &view, &state.decks, CardPrices::NONE, true);
    let mut model = Trickster::new(&round, Net::embedded(game.rules()));
    Some(model.static_value(&Node::after_tricks(state.board, tricks), Color::White).0)
}

/// How often the tree of a search without shortcuts takes the attacker and the defender to play each card.
pub fn card_mixes(
    view: &View,
    hands_changed: bool,
    attacker: Color,
    roles: [Role; 2],
) -> Option<[[f32; 12]; 2]> {
    let State::Trickster(state) = &view.state else { return None };
    let round = Round::current(&mut None, view, &state.decks, CardPrices::NONE, true);
    let hand = Some((view.side, state.decks[view.side].hand.known)).filter(|it| !it.1.is_empty());
    let line = if hands_changed { LineId::UNKNOWN } else { LineId::ROOT };
    let pairing = Pairing { occasion: round.occasion(hands_changed.into()), attacker, roles };
    Some(Lines::new(&round, hand, HandMemory::NONE).plays(line, pairing).map(|play| play.chances))
}

/// The Bayesian game of a trick between two roles that White starts, given White's value after
/// each fate: the defender falls, it falls and White moves again, the attacker, both, neither.
pub fn trick_game(
    game: &Game,
    roles: [Role; 2],
    values: [f32; 5],
) -> Option<bayesian::BayesianGame> {
    let round = game.public_round()?;
    let trick = Trick::new(round.context(), Color::White, roles);
    Some(trick.game_on_values(
        &round.beliefs,
        &values.map(|value| FateValue { value: Value(value), ends_game: false }),
    ))
}

/// Runs a network on one game after another, as a search does: the one in `file`, or else the
/// variant's embedded one.
pub fn evaluator(
    variant: Variant,
    file: Option<&[u8]>,
) -> Option<impl FnMut(&Game) -> f32 + use<>> {
    let rules = crate::Rules::new(variant);
    let net = match file {
        Some(bytes) => Net::from_bytes(bytes).ok()?.into(),
        None => Net::embedded(&rules)?,
    };
    let mut accumulator = Accumulator::new(net, &rules);
    Some(move |game: &Game| match game.state() {
        State::Battle(state) => accumulator.lead(&state.position, 100).0,
        State::Chance(state) => accumulator.lead(state, 100).0,
        state => accumulator.lead(state.ruleset().board(), 100).0,
    })
}

/// The variant that a network's file is for.
pub fn net_variant(bytes: &[u8]) -> crate::Result<Variant> {
    Net::from_bytes(bytes).map(|net| net.variant())
}

/// Solves Battle Chess endings outside any search.
#[derive(Debug, Default)]
pub struct Endings(crate::endgame::Solver);

impl Endings {
    /// The mover's exact expected score at the start of a turn; none if the ending is too large.
    pub fn expected(&mut self, game: &Game) -> Option<f64> {
        let State::Battle(state) = game.state() else { return None };
        self.0.solve(&state.position, game.rules(), |_| false);
        let probe = self.0.tablebase().probe(&state.position, game.rules())?;
        Some((f64::from(probe.value) + 1.0) / 2.0)
    }

    /// The memory that the solved tables take.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// The draw share of a game by a network's file; see `eval::draws`.
pub fn draw_share(net: &[u8], game: &Game) -> Option<f32> {
    crate::eval::draws::draw_share(Net::from_bytes(net).ok()?.into(), game.rules(), game.state())
}
