//! What is public about the cards, and the odds of each trick that follow from it.
//!
//! The tree does not branch on cards. A trick is a chance node over what it does to the board, whose
//! odds are averaged over the hands that may be held. All this changes only when a trick is played,
//! so it is kept from one search to the next.

use super::belief::{Belief, CardPair};
use super::inference::Inference;
use super::trick::{ATTACKER, DEFENDER, Trick, TrickContext};
use crate::board::{Board, ByColor, Color, Role, scramble};
use crate::eval::Lead;
use crate::eval::trickster::{Matchup, Outlook, Worth};
use crate::game::{MovesSeen, PastTrick, View};
use crate::rules::trickster::trick::Fate;
use crate::rules::trickster::{Abilities, Attack, Cards, Deck, Hand, Stage};
use crate::rules::{Rules, State};
use crate::search::model::CarriedLead;
use crate::search::params::CardPrices;
use crate::solve::bayesian::{
    BayesianGame, CARDS, Equilibrium, PerCard, PerOption, Strategy, best_option, dot,
};
use std::sync::{Arc, OnceLock};

/// When a trick of a line is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// It is the line's first, so the hands are those of the root.
    Next,
    /// After another trick, which has changed the hands.
    Later,
    /// After the root's round has ended.
    NextRound,
}

/// Which trick of a line is meant, and between whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub occasion: Occasion,
    pub attacker: Color,
    /// The attacker's, then the defender's.
    pub roles: [Role; 2],
}

impl Pairing {
    const ROLES: usize = Role::ALL.len();
    const OCCASIONS: usize = 3;
    const COUNT: usize = Self::OCCASIONS * Color::ALL.len() * Self::ROLES * Self::ROLES;

    pub fn index(self) -> usize {
        let occasion = self.occasion as usize * Color::ALL.len() + self.attacker as usize;
        let [attacker, defender] = self.roles.map(|role| role as usize);
        (occasion * Self::ROLES + attacker) * Self::ROLES + defender
    }
}

/// What the searcher knows of a hand, beyond what is public.
#[derive(Clone, Copy, Debug)]
pub struct Insight {
    pub held: Cards,
    /// The cards that the line has played from it.
    pub played: Cards,
}

/// How one player plays in a trick.
#[derive(Clone, Copy, Debug)]
pub struct CardPlay {
    /// How often each card is the one played.
    pub chances: PerCard,
    /// The mean lead that it gains by what becomes of its hand.
    pub hand_gain: f32,
}

/// For each fate, its chance and what the cards that bring it about do to White's lead.
pub type Forecast = [(f32, CarriedLead); Fate::ALL.len()];

/// A trick, as a game on the worth of its two pieces, and a rough solution of that.
#[derive(Debug)]
struct Solved {
    trick: Trick,
    game: BayesianGame,
    equilibrium: Equilibrium,
}

/// All that a [`Round`] depends on.
#[derive(Clone, Debug, PartialEq)]
struct Facts {
    rules: Rules,
    /// With the hands face down, unless the rules open them.
    decks: ByColor<Deck>,
    tricks: Vec<PastTrick>,
    /// The trick that is under way, and the moves that led to it. Between tricks moves are not read,
    /// since each would make the table and all solved tricks stale.
    open: Option<(Board, Attack, MovesSeen)>,
    prices: CardPrices,
}

impl Facts {
    /// With no pile left, or with open hands, there is nothing to infer.
    fn hands_are_plain(&self) -> bool {
        self.rules.open_hands() || self.decks[Color::White].pile_size() == 0
    }

    /// The beliefs once some `moves` are read too, with the attack that is under way.
    fn beliefs(
        &self,
        worth: &Worth,
        inference: &Inference,
        moves: Option<MovesSeen>,
    ) -> ByColor<Belief> {
        let mut inference = inference.clone();
        if let Some(moves) = moves.filter(|_| !self.hands_are_plain()) {
            let context = TrickContext {
                rules: &self.rules,
                worth,
                decks: &self.decks,
                prices: CardPrices::USUAL,
            };
            inference.read_moves(
                context,
                moves,
                self.open.as_ref().map(|(board, attack, _)| (board, *attack)),
            );
        }
        inference.beliefs(&self.decks)
    }

    fn abilities(&self) -> ByColor<Abilities> {
        self.decks.map(|deck| deck.abilities)
    }
}

#[derive(Debug)]
pub struct Round {
    facts: Facts,
    pub worth: Arc<Worth>,
    pub matchup: Arc<Matchup>,
    /// What the finished tricks say.
    inference: Inference,
    pub beliefs: ByColor<Belief>,
    /// A hash of the facts.
    pub key: u64,
    /// For each [`Pairing`], its solution, once that has been needed.
    solved: Vec<OnceLock<Arc<Solved>>>,
}

impl Round {
    /// The round that a view is in: `kept`, if it is still that one, or else a new one, which
    /// replaces it. Without `infer_hands` it takes all hands to be equally likely.
    pub fn current(
        kept: &mut Option<Arc<Self>>,
        view: &View,
        decks: &ByColor<Deck>,
        prices: CardPrices,
        infer_hands: bool,
    ) -> Arc<Self> {
        // Step 1. Keep only what is public. A hand that is yet to be dealt counts as face down.
        let decks = decks.map(|mut deck| {
            if deck.hand().is_none() {
                deck.hand = Hand::HIDDEN;
            } else if !view.rules.open_hands() {
                deck.hide();
            }
            deck
        });
        let infers = infer_hands && !view.rules.open_hands();
        let tricks = if infers { view.tricks.clone() } else { Vec::new() };
        let State::Trickster(state) = &view.state else {
            unreachable!("only Trickster has rounds")
        };
        let open = match state.stage {
            Stage::Card(attack) | Stage::Draw(attack, _) if infers => {
                Some((state.board, attack, view.moves_seen))
            }
            _ => None,
        };
        let facts = Facts { rules: view.rules.clone(), decks, tricks, open, prices };

        // Step 2. Reuse the kept round, or at least its worths and what it has read.
        let has_same_worths = |old: &&Arc<Self>| {
            old.facts.rules == facts.rules && old.facts.abilities() == facts.abilities()
        };
        let old = kept.as_ref().filter(has_same_worths);
        let worth = match old {
            Some(round) if round.facts == facts => return round.clone(),
            Some(round) => round.worth.clone(),
            None => Arc::new(Worth::new(&facts.rules, &facts.abilities())),
        };
        let (mut inference, already_read) =
            match old.filter(|old| facts.tricks.starts_with(&old.facts.tricks)) {
                Some(old) => (old.inference.clone(), old.facts.tricks.len()),
                None => (Inference::default(), 0),
            };

        // Step 3. Work out the rest. Tricks are solved only when the tree meets them.
        for past in &facts.tricks[already_read..] {
            inference.read_trick(&facts.rules, &worth, past);
        }
        let beliefs = facts.beliefs(&worth, &inference, facts.open.map(|(.., moves)| moves));
        let matchup = Matchup::carried_on(old.map(|old| &old.matchup), &facts.rules, &decks);
        let key = hash(&decks, &beliefs, &worth);
        let mut solved = vec![OnceLock::new(); Pairing::COUNT];
        // Only the next trick depends on the beliefs, so the others stand while the cards do.
        if let Some(old) = old.filter(|old| old.facts.decks == decks && old.facts.prices == prices)
        {
            let later = Pairing::COUNT / Pairing::OCCASIONS..;
            solved[later.clone()].clone_from_slice(&old.solved[later]);
        }
        kept.insert(Arc::new(Self { facts, worth, matchup, inference, beliefs, key, solved }))
            .clone()
    }

    /// The beliefs with all of a view's moves read, even between tricks.
    pub fn latest_beliefs(&self, view: &View) -> ByColor<Belief> {
        self.facts.beliefs(&self.worth, &self.inference, Some(view.moves_seen))
    }

    pub fn context(&self) -> TrickContext<'_> {
        let Facts { rules, decks, prices, .. } = &self.facts;
        TrickContext { rules, worth: &self.worth, decks, prices: *prices }
    }

    /// What the burnt cards say.
    pub fn outlook(&self) -> Outlook {
        Outlook::of(&self.facts.decks)
    }

    /// When a trick is played that follows so many others of a line.
    pub fn occasion(&self, tricks: u8) -> Occasion {
        match usize::from(tricks) {
            0 => Occasion::Next,
            tricks if tricks < self.outlook().tricks_left() => Occasion::Later,
            _ => Occasion::NextRound,
        }
    }

    fn solved(&self, pairing: Pairing) -> &Solved {
        self.solved[pairing.index()].get_or_init(|| {
            // A later trick of the round is solved as if the root's cards were all still there.
            let decks = match pairing.occasion {
                Occasion::Next | Occasion::Later => self.facts.decks,
                Occasion::NextRound => {
                    self.facts.decks.map(|deck| Deck { burnt: Cards::default(), ..deck })
                }
            };
            let beliefs = match pairing.occasion {
                Occasion::Next => self.beliefs.clone(),
                Occasion::Later | Occasion::NextRound => decks.map(|deck| Belief::uniform(&deck)),
            };
            let context = TrickContext { decks: &decks, ..self.context() };
            let trick = Trick::new(context, pairing.attacker, pairing.roles);
            let (game, equilibrium) = trick.solve_roughly(&beliefs);
            Arc::new(Solved { trick, game, equilibrium })
        })
    }

    pub fn trick(&self, pairing: Pairing) -> &Trick {
        &self.solved(pairing).trick
    }

    /// How the attacker and the defender play. A side follows the public equilibrium, unless there
    /// is an insight into its hand. Then it makes its best reply to the other's part in that.
    pub fn plays(&self, pairing: Pairing, insights: ByColor<Option<Insight>>) -> [CardPlay; 2] {
        let Solved { trick, equilibrium, .. } = self.solved(pairing);
        [ATTACKER, DEFENDER].map(|player| {
            let side = trick.sides[player];
            let Some(Insight { held, played }) = insights[side] else {
                return CardPlay {
                    chances: equilibrium.played[player],
                    hand_gain: equilibrium.bonus[player],
                };
            };
            let left = !(self.facts.decks[side].burnt() | played);
            let belief = match pairing.occasion {
                Occasion::Next => self.beliefs[side].given(held),
                Occasion::Later | Occasion::NextRound => {
                    Belief::weighted(left, |_| 1.0).given(held)
                }
            };
            let informed = trick.player(player, left, &belief, 1.0);
            let option_values = informed.option_values(&equilibrium.worth[player]);
            let best_replies: Strategy =
                informed.holdings.iter().map(option_values).map(best_option).collect();
            let (chances, hand_gain) = informed.play(&best_replies);
            CardPlay { chances, hand_gain }
        })
    }

    /// How a player chooses with any one hand, and what each option does for its hand. It goes by
    /// that hand and public facts alone: the equilibrium's mix, or else the best reply to the other's.
    pub fn policy(
        &self,
        pairing: Pairing,
        player: usize,
        replies_best: bool,
    ) -> impl Fn(CardPair) -> (PerOption, PerOption) {
        let Solved { game, equilibrium, .. } = self.solved(pairing);
        let holdings = &game.players[player].holdings;
        let mut places = [[0; CARDS]; CARDS];
        for (holding, place) in holdings.iter().zip(0u8..) {
            places[holding.cards[0]][holding.cards[1]] = place;
        }
        let option_values = game.players[player].option_values(&equilibrium.worth[player]);
        move |[low, high]| {
            let place = usize::from(places[low][high]);
            let mix = match replies_best {
                true => best_option(option_values(&holdings[place])),
                false => equilibrium.strategies[player][place],
            };
            (mix, holdings[place].bonus)
        }
    }

    /// The fates of a trick that is played so, less those that are no likelier than `least_chance`.
    pub fn forecast(
        &self,
        pairing: Pairing,
        [attack, defence]: [CardPlay; 2],
        least_chance: f32,
    ) -> Forecast {
        let trick = self.trick(pairing);

        // Step 1. For each fate, sum its chance, and the attacker's gain by the cards times that.
        let mut sums = [(0.0, 0.0); Fate::ALL.len()];
        for (a, fates) in trick.fates.iter().enumerate().filter(|&(a, _)| attack.chances[a] > 0.0) {
            for (d, &fate) in fates.iter().enumerate() {
                let pair_chance = attack.chances[a] * defence.chances[d];
                let (chance, weighted_gain) = &mut sums[fate as usize];
                *chance += pair_chance;
                *weighted_gain += pair_chance * trick.card_gain(a, d);
            }
        }

        // Step 2. Share the rare fates' chances among the others, and turn the sums into means.
        let is_kept = |chance: f32| chance > least_chance;
        let total: f32 =
            sums.iter().map(|&(chance, _)| chance).filter(|&chance| is_kept(chance)).sum();
        sums.map(|(chance, weighted_gain)| {
            if !is_kept(chance) {
                return (0.0, CarriedLead::default());
            }
            let gain = Lead(weighted_gain / chance + attack.hand_gain - defence.hand_gain);
            (chance / total, CarriedLead::new(gain * pairing.attacker.sign()))
        })
    }

    /// What White's lead loses when each side burns an average one of its cards.
    pub fn average_trick_cost(&self) -> Lead {
        let mean = |color: Color| {
            let deck = &self.facts.decks[color];
            let (left, worth) = (!deck.burnt(), self.worth.cards(color, deck));
            left.iter().map(|card| worth[card.index()]).sum::<f32>() / left.len().max(1) as f32
        };
        Lead(mean(Color::White) - mean(Color::Black)) * self.facts.prices.deck
    }

    /// White's lead by a side's hand being these cards, rather than what the public expects.
    pub fn hand_lead(&self, color: Color, known: Cards) -> Lead {
        let worth = self.worth.cards(color, &self.facts.decks[color]);
        let mean = |belief: &Belief| dot(&belief.card_chances(), &worth);
        let above_expected = mean(&self.beliefs[color].given(known)) - mean(&self.beliefs[color]);
        Lead(above_expected) * (self.facts.prices.hand * color.sign())
    }

    /// White's lead by some cards being held in place of average ones.
    pub fn held_lead(&self, held: ByColor<Cards>) -> Lead {
        let side = |color: Color| {
            let deck = &self.facts.decks[color];
            let (left, worth) = (!deck.burnt(), self.worth.cards(color, deck));
            let mean = left.iter().map(|card| worth[card.index()]).sum::<f32>() / left.len() as f32;
            Lead(held[color].iter().map(|card| worth[card.index()] - mean).sum())
        };
        (side(Color::White) - side(Color::Black)) * self.facts.prices.hand
    }
}

/// A hash of the cards, for the transposition table. The rules need none, since a change of rules
/// empties the table.
fn hash(decks: &ByColor<Deck>, beliefs: &ByColor<Belief>, worth: &Worth) -> u64 {
    let words = Color::ALL.into_iter().flat_map(|color| {
        let deck = &decks[color];
        let sets = [deck.burnt(), deck.spent(), deck.hand.known, deck.warband().cards()];
        let numbers = beliefs[color].card_chances().into_iter().chain(worth.with_ability[color]);
        let sets = sets
            .into_iter()
            .map(|cards| cards.0)
            .chain([deck.warband().modifiers().0])
            .map(u64::from);
        sets.chain(numbers.map(|number| u64::from(number.to_bits())))
    });
    words.fold(0, |key, word| scramble(key ^ word))
}
