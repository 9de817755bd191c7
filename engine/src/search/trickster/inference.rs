//! Working out what each side may hold, by Bayes' rule, from public events alone.
//!
//! A player either follows the book or plays at random, and is judged on both counts at once. Each
//! trick is replayed, and a hand is reweighted by how likely the book was to make, with that hand, the
//! attack and the choice of card that were made, to pass up the attacks that were passed up, and to
//! leave a piece open to them. No search and no setting enter into it, so any process finds the same
//! belief for the same game.

use super::belief::Belief;
use super::judge::{Judge, Judgement};
use super::trick::{ATTACKER, DEFENDER, Trick, TrickContext, choice};
use crate::board::{Board, ByColor, Color, Role};
use crate::eval::trickster::Worth;
use crate::game::{MovesSeen, PastTrick};
use crate::rules::Rules;
use crate::rules::trickster::{Attack, CardChoice, Cards, Deck, Hand};
use crate::search::params::CardPrices;
use crate::solve::bayesian::{CARDS, OPTIONS, PerOption};

// These numbers are fitted to the hands that were held in self-play, and by a random player.

/// The chance that a player follows the book, before anything is seen of it.
const FIRST_TRUST: f32 = 0.65;
/// After each trick the trust goes this far back to that, since a player may change its ways.
const FORGETTING: f32 = 0.004;
/// The book follows the equilibrium of the trick as the network sees it this often.
const EQUILIBRIUM_SHARE: f32 = 0.47;
/// It chooses at random this often, which keeps every hand possible.
const RANDOM_SHARE: f32 = 0.05;
/// It leans to the options that are better by the usual worths this often, as other players do.
const USUAL_SHARE: f32 = 0.25;
/// Otherwise it leans to those that are better by the network.
const LEANING_SHARE: f32 = 1.0 - EQUILIBRIUM_SHARE - RANDOM_SHARE - USUAL_SHARE;
/// An option that is worse by this much is about e times less likely to be leant to.
const TEMPERATURE: f32 = 0.01;
/// The iterations that the trick is solved with.
const ITERATIONS: u32 = 48;

/// How the chance of a decision about an attack follows from what its trick gains with a hand.
struct Appetite {
    /// 1 if the decision invites the trick, and -1 if it avoids it.
    direction: f32,
    /// The gain is counted from this share of the mean over all hands.
    from_mean: f32,
    /// Its unit is this lead, and [`DEVIATION_UNITS`] times its deviation over the hands.
    unit: f32,
    /// The units at which the decision is as likely as not.
    threshold: f32,
    /// What is added to every hand's chance, for all the reasons that the board may give.
    floor: f32,
}

const DEVIATION_UNITS: f32 = 1.2;
const ATTACKING: Appetite =
    Appetite { direction: 1.0, from_mean: 0.35, unit: 0.015, threshold: 0.1, floor: 0.1 };
const PASSING_UP: Appetite =
    Appetite { direction: -1.0, from_mean: 1.3, unit: 0.16, threshold: -0.3, floor: 0.03 };
const STANDING: Appetite =
    Appetite { direction: 1.0, from_mean: 0.1, unit: 0.08, threshold: -0.35, floor: 4.0 };

impl Appetite {
    fn likelihood(&self, gain: f32, mean: f32, deviation: f32) -> f32 {
        let units = (gain - self.from_mean * mean) / (self.unit + DEVIATION_UNITS * deviation);
        let x = self.direction * (units - self.threshold);
        self.floor + 0.5 + 0.5 * x / (1.0 + x * x).sqrt()
    }
}

/// What is believed of one player.
#[derive(Clone, Debug)]
struct Reading {
    /// The chance that it follows the book.
    trust: f32,
    /// Its hand if it does. Play at random leaves all hands equally likely.
    by_the_book: Belief,
    /// The cards that the hands are made of.
    left: Cards,
}

impl Reading {
    fn new(trust: f32, left: Cards) -> Self {
        Self { trust, by_the_book: Belief::weighted(left, |_| 1.0), left }
    }

    fn belief(&self) -> Belief {
        let random = (1.0 - self.trust) / self.by_the_book.hands().len() as f32;
        self.by_the_book.reweighted(|_, weight| self.trust * weight + random)
    }
}

/// What the tricks and moves so far say of both players.
#[derive(Clone, Debug)]
pub struct Inference {
    readings: ByColor<Reading>,
    judge: Judge,
}

impl Default for Inference {
    fn default() -> Self {
        let readings = ByColor::from_fn(|_| Reading::new(FIRST_TRUST, Cards::ALL));
        Self { readings, judge: Judge::default() }
    }
}

impl Inference {
    /// Both sides' beliefs, given the cards that lie open.
    pub fn beliefs(mut self, decks: &ByColor<Deck>) -> ByColor<Belief> {
        self.catch_up(decks);
        ByColor::from_fn(|color| self.readings[color].belief().given(decks[color].hand.known))
    }

    /// Forgets the hands if the cards left are others than it knows, as after a deal.
    fn catch_up(&mut self, decks: &ByColor<Deck>) {
        for color in Color::ALL {
            let left = !decks[color].burnt();
            if self.readings[color].left != left {
                self.readings[color] = Reading::new(self.readings[color].trust, left);
            }
        }
    }

    /// Reads the moves since the last trick, and the attack that has ended them if there is one.
    pub fn read_moves(
        &mut self,
        context: TrickContext,
        moves: MovesSeen,
        attack: Option<(&Board, Attack)>,
    ) {
        self.catch_up(context.decks);
        for side in Color::ALL {
            // The most tempting attack says most, and the others much the same.
            let lure = |&[attacker, defender]: &[Role; 2]| {
                let edge = f32::from(context.rules.ceiling(attacker))
                    / f32::from(context.rules.ceiling(defender));
                context.worth.pieces[defender as usize] * edge.min(1.0).powi(2)
            };
            if let Some(roles) = moves.passed_up(side).max_by(|a, b| lure(a).total_cmp(&lure(b))) {
                self.read_decision(&Trick::new(context, side, roles), &PASSING_UP);
            }
        }
        if let Some((board, attack)) = attack.filter(|_| moves.is_played) {
            self.read_decision(&Trick::on_board(context, board, attack), &ATTACKING);
        }
    }

    /// Weighs the attacker's hands by how likely each was to start a trick, or not to, and the
    /// defender's by how likely each was to leave its piece where it could be attacked.
    fn read_decision(&mut self, trick: &Trick, attackers_appetite: &Appetite) {
        let (game, equilibrium) =
            trick.solve_roughly(&ByColor::from_fn(|color| self.readings[color].belief()));
        for (player, appetite) in [(ATTACKER, attackers_appetite), (DEFENDER, &STANDING)] {
            let option_values = game.players[player].option_values(&equilibrium.worth[player]);
            let holdings = &game.players[player].holdings;
            let gain = |holding| option_values(holding).into_iter().fold(f32::MIN, f32::max);
            let mean: f32 = holdings.iter().map(|holding| holding.weight * gain(holding)).sum();
            let variance: f32 = holdings
                .iter()
                .map(|holding| holding.weight * (gain(holding) - mean).powi(2))
                .sum();
            let likelihood =
                |place: usize| appetite.likelihood(gain(&holdings[place]), mean, variance.sqrt());
            let reading = &mut self.readings[trick.sides[player]];
            reading.by_the_book =
                reading.by_the_book.reweighted(|place, weight| weight * likelihood(place));
        }
    }

    /// Reads a trick, and the moves that led to it.
    pub fn read_trick(&mut self, rules: &Rules, worth: &Worth, past: &PastTrick) {
        let context = TrickContext { rules, worth, decks: &past.decks, prices: CardPrices::USUAL };
        self.read_moves(context, past.moves, Some((&past.board, past.attack)));
        let judgement = self.judge.judge(context, past);
        self.read_cards(context, past, judgement.as_ref());
    }

    /// Reads the cards that were chosen in a trick.
    fn read_cards(
        &mut self,
        context: TrickContext,
        past: &PastTrick,
        judgement: Option<&Judgement>,
    ) {
        // Step 1. Solve the trick as it stood, to learn what each hand would have liked to do: by the
        // usual worths of the pieces and cards, and as the network sees it.
        let trick = Trick::on_board(context, &past.board, past.attack);
        let beliefs = ByColor::from_fn(|color| self.readings[color].belief());
        let usual = trick.solve_roughly(&beliefs);
        let judged = judgement.map(|Judgement { trick, values }| {
            let game = trick.game_on_values(&beliefs, values);
            let equilibrium = game.solve(0.0, ITERATIONS);
            (game, equilibrium)
        });
        let judged = judged.as_ref().unwrap_or(&usual);

        for color in Color::ALL {
            let (player, chosen, card) =
                (trick.player_of(color), past.choices[color], past.cards[color]);
            let [usual_leaning, judged_leaning] = [&usual, judged].map(|(game, equilibrium)| {
                let values = game.players[player].option_values(&equilibrium.worth[player]);
                move |place: usize| leaning(&values(&game.players[player].holdings[place]))
            });
            let likelihood = |place: usize, option: usize| {
                EQUILIBRIUM_SHARE * judged.1.strategies[player][place][option]
                    + LEANING_SHARE * judged_leaning(place)[option]
                    + USUAL_SHARE * usual_leaning(place)[option]
                    + RANDOM_SHARE / OPTIONS as f32
            };
            let holdings = usual.0.players[player].holdings.iter().enumerate();
            let Reading { trust, by_the_book, left } = &self.readings[color];

            // Step 2. Weigh each hand by how likely the book was to choose as the side did. Playing
            // the top of the pile keeps the hand whole, and playing from the hand keeps its other card.
            let (mut kept_whole, mut kept_card) = ([[0.0; CARDS]; CARDS], [0.0; CARDS]);
            let mut book_chance = 0.0;
            for ((place, holding), (_, weight)) in holdings.zip(by_the_book.hands()) {
                let Some(option) = (0..OPTIONS).find(|&option| choice(holding, option) == chosen)
                else {
                    continue;
                };
                let weight = weight * likelihood(place, option);
                match chosen {
                    CardChoice::Top if holding.cards.contains(&card.index()) => continue,
                    CardChoice::Top => kept_whole[holding.cards[0]][holding.cards[1]] = weight,
                    CardChoice::Held(_) => kept_card[holding.cards[1 - option]] += weight,
                }
                book_chance += weight;
            }

            // Step 3. Trust the player the more, the better the book foretold this than chance did.
            let held = Hand::SIZE as f32 / left.len() as f32;
            let random_chance =
                if chosen == CardChoice::Top { 1.0 - held } else { held } / OPTIONS as f32;
            let trust = trust * book_chance / (trust * book_chance + (1.0 - trust) * random_chance);

            // Step 4. Carry the weights over the draw. Any card left is as likely as another to have
            // joined a kept one, and a hand that held the card played is gone.
            let left = left.without(card);
            let by_the_book =
                Belief::weighted(left, |[a, b]| kept_whole[a][b] + kept_card[a] + kept_card[b]);

            // Step 5. A player may change its ways. One who takes up the book only now holds any hand.
            let converts = FORGETTING * FIRST_TRUST * (1.0 - trust);
            let faithful = trust * (1.0 - FORGETTING * (1.0 - FIRST_TRUST));
            let any_hand = converts / by_the_book.hands().len() as f32;
            let by_the_book = by_the_book.reweighted(|_, weight| faithful * weight + any_hand);
            self.readings[color] = Reading { trust: faithful + converts, by_the_book, left };
        }
    }
}

/// How likely each option is to be taken by one who leans to the better ones, given their values.
fn leaning(values: &PerOption) -> PerOption {
    let best = values.iter().copied().fold(f32::MIN, f32::max);
    // (1 + x/4)⁻⁴ stands in for e⁻ˣ. It has a fatter tail, and the same bits on every platform.
    let appeal = values.map(|value| (1.0 + (best - value) / (4.0 * TEMPERATURE)).powi(-4));
    let total: f32 = appeal.iter().sum();
    appeal.map(|appeal| appeal / total)
}
