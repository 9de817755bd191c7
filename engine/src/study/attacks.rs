//! The attacks in a position: their odds, and the stakes or the card that those take for granted.

use crate::board::{ByColor, Color, Move, Role};
use crate::game::{Game, View};
use crate::rules::trickster::{Attack, Card, CardChoice, State as TricksterState};
use crate::rules::{Event, Phase, Stake, State, Variant};
use crate::search::Searcher;
use crate::search::battle::Battle;
use crate::search::trickster::round::{Insight, Occasion, Pairing};
use crate::search::trickster::trick::Trick;

/// A choice that is made this often is made always, but for the solvers' rounding.
const ALWAYS: f64 = 0.995;

/// A capture that the side may attempt.
#[derive(Clone, Copy, Debug)]
pub struct AttackOdds {
    pub mv: Move,
    /// The chance that the defender is captured.
    pub odds: f64,
    /// None if the sides have nothing to choose, or the attacker's hand is not known.
    pub assumes: Option<Assumption>,
}

/// How an attack's contest is taken to be played.
#[derive(Clone, Copy, Debug)]
pub enum Assumption {
    Stakes(ByColor<LikelyStake>),
    Card {
        /// The attacker's best choice, which may be to lose cheaply.
        played: CardChoice,
        /// The choice that captures most often, and how often.
        boldest: (CardChoice, f64),
    },
}

/// The first stake that a side makes most often.
#[derive(Clone, Copy, Debug)]
pub struct LikelyStake {
    pub stake: Stake,
    /// Whether it makes no other.
    pub is_always: bool,
}

impl Searcher {
    /// A side's attacks, the likeliest to succeed first. A promotion is listed once.
    pub(super) fn attacks(&mut self, game: &Game, side: Color) -> Vec<AttackOdds> {
        // In plain chess every capture succeeds.
        if game.status().phase != Phase::Move || game.rules().variant() == Variant::Chess {
            return Vec::new();
        }
        let view = game.view(side);
        let attack = |event| {
            let Event::Move(mv) = event else { return None };
            let victim = game.victim(mv)?;
            mv.promotion().is_none_or(|role| role == Role::Queen).then_some(())?;
            let assumes = self.assumption(&view, Attack { mv, victim });
            Some(AttackOdds { mv, odds: self.attack_odds(&view, mv)?, assumes })
        };
        let mut attacks: Vec<_> = game.legal(side).into_iter().filter_map(attack).collect();
        attacks.sort_by(|a, b| b.odds.total_cmp(&a.odds));
        attacks
    }

    fn assumption(&mut self, view: &View, attack: Attack) -> Option<Assumption> {
        match &view.state {
            State::Battle(state) => {
                let mut model = Battle::new(&view.rules, self.net_and_params(&view.rules).0, true);
                let likeliest = model.likeliest_stakes(&state.position, attack.mv)?;
                let likely = |(stake, often)| LikelyStake { stake, is_always: often >= ALWAYS };
                Some(Assumption::Stakes(likeliest.map(likely)))
            }
            State::Trickster(state) => self.card_assumed(view, state, attack),
            State::Chess(_) | State::Chance(_) => None,
        }
    }

    fn card_assumed(
        &mut self,
        view: &View,
        state: &TricksterState,
        attack: Attack,
    ) -> Option<Assumption> {
        // Step 1. Find how often each side plays each card, as the search takes them to.
        let (attacker, deck) = (view.side, &state.decks[view.side]);
        let hand = deck.hand().filter(|hand| hand.unknown() == 0)?.known();
        let round = self.round(view, &state.decks, &self.net_and_params(&view.rules).1);
        let roles = [attack.mv.from(), attack.victim].map(|square| state.board.role_on(square));
        let pairing = Pairing { occasion: Occasion::Next, attacker, roles };
        let insight = Insight { held: hand, played: Default::default() };
        let insights = ByColor::facing(attacker, Some(insight), None);
        let [ours, theirs] = round.plays(pairing, insights).map(|play| play.chances);
        let held = hand.iter().find(|card| f64::from(ours[card.index()]) >= ALWAYS);

        // Step 2. Find how often each of the attacker's choices would capture.
        let trick = Trick::new(round.context(), attacker, roles);
        let odds_of_card = |card: Card| -> f64 {
            let captures = trick.fates[card.index()].map(|fate| {
                let mut board = state.board;
                fate.apply(&mut board, attack.mv, attack.victim);
                !board.side(!attacker).has(attack.victim)
            });
            theirs.iter().zip(captures).map(|(&chance, it)| f64::from(chance * f32::from(it))).sum()
        };
        let with_odds = |choice| match choice {
            CardChoice::Held(card) => (choice, odds_of_card(card)),
            CardChoice::Top => {
                let pile = deck.unseen();
                (choice, pile.iter().map(odds_of_card).sum::<f64>() / pile.len() as f64)
            }
        };
        let boldest = deck.choices().map(with_odds).max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(Assumption::Card { played: held.map_or(CardChoice::Top, CardChoice::Held), boldest })
    }
}
