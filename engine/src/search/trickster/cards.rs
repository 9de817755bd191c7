//! The trick that is under way, and which card to play in it.
//!
//! The board after each fate is searched with a spectator's eyes, and the trick is solved over all
//! the hands of both sides. Only then is the player's own hand looked up in the solution, so the
//! mixes of all its possible hands make up one equilibrium strategy.

use super::belief::includes;
use super::model::{Node, Trickster};
use super::prices::reprice;
use super::trick::{ATTACKER, FateValue, FateValues, Trick, choice};
use crate::board::Color;
use crate::eval::Value;
use crate::rules::trickster::trick::Fate;
use crate::rules::trickster::{Attack, Card, CardChoice, Cards, Hand, Stage, State};
use crate::rules::{Choice, Event};
use crate::search::job::{Answer, Job};
use crate::search::model::Model;
use crate::search::root_result::RootResult;
use crate::solve::bayesian::{BayesianGame, dot};

/// What the two best replies may gain together, in value: a quarter of a thousandth of a game.
const TOLERANCE: f32 = 0.0005;
const MOST_ITERATIONS: u32 = 3000;

/// A trick on the board, with the position after each fate that it can have.
pub struct OpenTrick {
    pub trick: Trick,
    /// Each fate, the position after it, and whether the game is then over.
    ends: Vec<(Fate, Node, bool)>,
}

impl OpenTrick {
    pub fn new(model: &Trickster, state: &State, attack: Attack) -> Self {
        let trick = Trick::on_board(model.round.context(), &state.board, attack);
        let is_possible = |fate: &Fate| trick.possible_fates().any(|possible| possible == *fate);
        let end = |fate: Fate| {
            let mut board = state.board;
            fate.apply(&mut board, attack.mv, attack.victim);
            let node = Node::after_tricks(board, 1);
            (fate, node, model.outcome(&node).is_some())
        };
        Self { ends: Fate::ALL.into_iter().filter(is_possible).map(end).collect(), trick }
    }

    /// The positions that it can end in.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.ends.iter().map(|&(_, node, _)| node)
    }

    /// Sorts the attacker's values of [`nodes`](Self::nodes) by fate.
    pub fn by_fate(&self, values: impl Iterator<Item = Value>) -> FateValues {
        let mut by_fate = FateValues::default();
        for (&(fate, _, ends_game), value) in self.ends.iter().zip(values) {
            by_fate[fate as usize] = FateValue { value, ends_game };
        }
        by_fate
    }
}

pub fn search(job: Job, mut model: Trickster, state: &State, attack: Attack) -> Answer {
    let mut open = OpenTrick::new(&model, state, attack);
    if let Some(network) = model.network.as_mut().filter(|network| network.sees_hands())
        && job.params.card_prices.by_network
    {
        let going_on = open.ends.iter().filter(|&&(.., ends_game)| !ends_game);
        let boards: Vec<_> = going_on.map(|(_, node, _)| node.board).collect();
        reprice(&mut open.trick, network, model.round.outlook(), &boards);
    }
    let (trick, round) = (&open.trick, model.round);
    let (side, card_policy) = (job.view.side, job.params.card_policy);
    let (player, hand) = (trick.player_of(side), state.decks[side].hand);
    let solve = |values: &[Value]| {
        let game = trick.game_on_values(&round.beliefs, &open.by_fate(values.iter().copied()));
        match (state.stage, card_policy) {
            // Both have chosen, and only a card from the top of a pile is still unknown.
            (Stage::Draw(_, choices), _) => {
                let cards = trick.sides.map(|color| match choices[color] {
                    CardChoice::Held(card) => Cards::of(card),
                    CardChoice::Top => state.decks[color].unseen(),
                });
                let payoff = |a: Card, d: Card| Value(game.payoff[a.index()][d.index()]);
                RootResult::value_only(trick.sides[ATTACKER], mean_over_pairs(cards, payoff))
            }
            (_, Some(policy)) => mixed(side, policy(&game, player, hand)),
            (_, None) => equilibrium_mix(&game, player, side, hand),
        }
    };
    job.contest(model, open.nodes().collect(), &solve)
}

/// The mix for a hand, or just the value if the hand is not fully known.
fn equilibrium_mix(game: &BayesianGame, player: usize, side: Color, hand: Hand) -> RootResult {
    // Step 1. Solve the trick for all hands. What the opponent's hand gains is our loss.
    let equilibrium = game.solve(TOLERANCE, MOST_ITERATIONS);
    let option_values = game.players[player].option_values(&equilibrium.worth[player]);
    let their_bonus = equilibrium.bonus[1 - player];
    let values = |holding| option_values(holding).map(|value| value - their_bonus);

    // Step 2. Find the hands that ours may be. If there are several, only their mean can be given.
    let holdings = game.players[player].holdings.iter().zip(&equilibrium.strategies[player]);
    let mut fitting = holdings.filter(|(holding, _)| includes(holding.cards, hand.known));
    if hand.unknown > 0 {
        let (sum, weight) = fitting.fold((0.0, 0.0), |(sum, weight), (holding, mix)| {
            (sum + holding.weight * dot(mix, &values(holding)), weight + holding.weight)
        });
        return RootResult::value_only(side, Value(sum / weight));
    }

    // Step 3. Read off its mix. A last card stands twice in its holding, but is one choice.
    let (holding, mix) = fitting.next().expect("no hand is ever ruled out");
    let (values, count) = (values(holding), game.players[player].option_count());
    let chance = |option: usize| if count == 1 { 1.0 } else { mix[option] };
    let option = |option| (choice(holding, option), chance(option), Value(values[option]));
    mixed(side, (0..count).map(option))
}

fn mixed(side: Color, mix: impl IntoIterator<Item = (CardChoice, f32, Value)>) -> RootResult {
    let as_event = |(choice, chance, value)| (Event::Choice(Choice::Card(choice)), chance, value);
    RootResult::mixed(side, mix.into_iter().map(as_event))
}

/// The mean value over every pair of one of the attacker's cards and one of the defender's.
pub fn mean_over_pairs(
    [attack, defence]: [Cards; 2],
    value: impl Fn(Card, Card) -> Value,
) -> Value {
    let pairs = attack.iter().flat_map(|a| defence.iter().map(move |d| (a, d)));
    pairs.map(|(a, d)| value(a, d)).sum::<Value>() / (attack.len() * defence.len()) as f32
}
