//! One trick as a Bayesian game: what each pair of cards does, and what each card costs to play.
//!
//! The attacker is player 0 and the defender player 1, and every pair is in that order.

use super::belief::{Belief, CardPair};
use crate::board::{Board, ByColor, Color, Role};
use crate::eval::trickster::Worth;
use crate::eval::{Lead, Value};
use crate::rules::Rules;
use crate::rules::trickster::trick::{self, Entry, Fate};
use crate::rules::trickster::{Attack, Card, CardChoice, Cards, Deck, Fighter, Hand};
use crate::search::params::CardPrices;
use crate::solve::bayesian::{BayesianGame, CARDS, Equilibrium, Holding, PerCard, Player};

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// A rough solution takes so many iterations, which is cheap enough for the tree.
const ROUGH_ITERATIONS: u32 = 20;

/// The public facts that every trick in a position shares.
#[derive(Clone, Copy)]
pub struct TrickContext<'a> {
    pub rules: &'a Rules,
    pub worth: &'a Worth,
    pub decks: &'a ByColor<Deck>,
    pub prices: CardPrices,
}

/// What the position after one fate is worth to the attacker.
#[derive(Clone, Copy, Debug, Default)]
pub struct FateValue {
    pub value: Value,
    pub ends_game: bool,
}

impl FateValue {
    /// The value that each unit of a lead in cards adds. Cards count only where the game goes on,
    /// and the less the more it is decided.
    fn slope(self) -> f32 {
        if self.ends_game { 0.0 } else { self.value.slope() }
    }

    /// The value with a small lead in cards on top.
    pub fn with_cards(self, lead: Lead) -> Value {
        self.value + Value(self.slope() * lead.0)
    }
}

pub type FateValues = [FateValue; Fate::ALL.len()];

/// A trick between two pieces.
#[derive(Clone, Debug)]
pub struct Trick {
    pub sides: [Color; 2],
    /// By the attacker's card and the defender's.
    pub fates: [[Fate; CARDS]; CARDS],
    /// The lead that a player gives up by playing each card.
    pub play_costs: [PerCard; 2],
    /// The lead that each card adds while it is in the hand.
    pub hand_leads: [PerCard; 2],
    /// The cards not yet burnt.
    pub left: [Cards; 2],
    /// What each fate is worth to the attacker by the pieces alone.
    material: [f32; Fate::ALL.len()],
}

impl Trick {
    pub fn new(context: TrickContext, attacker: Color, roles: [Role; 2]) -> Self {
        let TrickContext { rules, worth, decks, prices } = context;
        let sides = [attacker, !attacker];
        let fighters = Fighter::pair(roles);
        let entries =
            [ATTACKER, DEFENDER].map(|player| decks[sides[player]].entries(fighters[player]));
        let card_worths = sides.map(|color| worth.cards(color, &decks[color]));
        // An ability without `reset` is lost for the later rounds too.
        let play_cost = |player: usize, Entry { card, ability, .. }: Entry| {
            let is_spent = ability.is_some_and(|ability| !ability.reset);
            let later = if is_spent { worth.in_later_rounds(sides[player], card) } else { 0.0 };
            prices.deck * (card_worths[player][card.index()] + later)
        };
        Self {
            sides,
            fates: trick::fates(rules, sides.map(|side| decks[side].unspent()).each_ref(), roles),
            play_costs: [ATTACKER, DEFENDER]
                .map(|player| entries[player].map(|entry| play_cost(player, entry))),
            hand_leads: card_worths.map(|cards| cards.map(|worth| prices.hand * worth)),
            left: sides.map(|color| !decks[color].burnt()),
            material: Fate::ALL.map(|fate| worth.of_fate(fate, roles)),
        }
    }

    /// The trick that an attack on a board starts.
    pub fn on_board(context: TrickContext, board: &Board, attack: Attack) -> Self {
        let roles = [attack.mv.from(), attack.victim].map(|square| board.role_on(square));
        Self::new(context, board.turn(), roles)
    }

    /// Which player a side is.
    pub fn player_of(&self, side: Color) -> usize {
        if side == self.sides[ATTACKER] { ATTACKER } else { DEFENDER }
    }

    /// The fate of each pair of cards that can still be played.
    pub fn possible_fates(&self) -> impl Iterator<Item = Fate> {
        self.left[ATTACKER].iter().flat_map(move |attack| {
            self.left[DEFENDER]
                .iter()
                .map(move |defence| self.fates[attack.index()][defence.index()])
        })
    }

    /// What the attacker gains by the two cards being burnt.
    pub fn card_gain(&self, attack: usize, defence: usize) -> f32 {
        self.play_costs[DEFENDER][defence] - self.play_costs[ATTACKER][attack]
    }

    /// A player with the cards `left`, and the hands that it may hold. A card played from the hand is replaced by an
    /// average one of the pile, and `scale` turns that change of lead into payoff.
    pub fn player(&self, player: usize, left: Cards, belief: &Belief, scale: f32) -> Player {
        let leads = &self.hand_leads[player];
        let all: f32 = left.iter().map(|card| leads[card.index()]).sum();
        let pile_size = left.len().saturating_sub(Hand::SIZE);
        let holding = |&(cards, weight): &(CardPair, f32)| {
            let replacement = (all - leads[cards[0]] - leads[cards[1]]) / pile_size as f32;
            let bonus =
                |card: usize| if pile_size > 0 { scale * (replacement - leads[card]) } else { 0.0 };
            Holding { cards, weight, bonus: [bonus(cards[0]), bonus(cards[1]), 0.0] }
        };
        Player {
            left: std::array::from_fn(|index| f32::from(left.contains(Card::at(index)))),
            holdings: belief.hands().iter().map(holding).collect(),
        }
    }

    /// `payoff` is the attacker's, from the fate and from what it gains by the cards burnt.
    fn game(
        &self,
        beliefs: &ByColor<Belief>,
        scale: f32,
        payoff: impl Fn(Fate, Lead) -> f32,
    ) -> BayesianGame {
        let cell = |a: usize, d: usize| payoff(self.fates[a][d], Lead(self.card_gain(a, d)));
        BayesianGame {
            payoff: std::array::from_fn(|a| std::array::from_fn(|d| cell(a, d))),
            players: [ATTACKER, DEFENDER].map(|player| {
                self.player(player, self.left[player], &beliefs[self.sides[player]], scale)
            }),
        }
    }

    /// The game whose payoffs are values, given that of the position after each fate.
    pub fn game_on_values(&self, beliefs: &ByColor<Belief>, values: &FateValues) -> BayesianGame {
        // A hand is priced before the fate is known, so it must not outweigh a sure win.
        let slopes = self.possible_fates().map(|fate| values[fate as usize].slope());
        let scale = slopes.fold(1.0, f32::min);
        self.game(beliefs, scale, |fate, cards| values[fate as usize].with_cards(cards).0)
    }

    /// The game whose payoffs are leads, by the worth of the two pieces, and a rough solution of it.
    pub fn solve_roughly(&self, beliefs: &ByColor<Belief>) -> (BayesianGame, Equilibrium) {
        let game = self.game(beliefs, 1.0, |fate, cards| self.material[fate as usize] + cards.0);
        let equilibrium = game.solve(0.0, ROUGH_ITERATIONS);
        (game, equilibrium)
    }
}

/// The choice that one of a holding's three options stands for.
pub fn choice(holding: &Holding, option: usize) -> CardChoice {
    holding.cards.get(option).map_or(CardChoice::Top, |&card| CardChoice::Held(Card::at(card)))
}
