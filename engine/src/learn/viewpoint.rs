//! Samples of Trickster's Chess, each as one of the players sees the position.
//!
//! A search knows its own hand at the root, one card of it after a trick, and at last none. The
//! network is shown as much, and is taught what that player went on to expect.

use super::samples::{Samples, Unlabelled};
use crate::board::{ByColor, Color};
use crate::eval::net::InputSet;
use crate::eval::trickster::features::{Position, Reserves, ThreatOdds};
use crate::eval::trickster::{Matchup, Outlook};
use crate::rules::Rules;
use crate::rules::trickster::{Cards, Stage, State};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use std::sync::Arc;

/// How many cards of the viewer's hand a sample shows, each entry being equally likely.
const CARDS_SHOWN: [usize; 5] = [0, 1, 2, 2, 2];

/// Makes one game's samples.
#[derive(Default)]
pub struct Viewpoints {
    /// Kept until an ability is spent.
    matchup: Option<Arc<Matchup>>,
}

impl Viewpoints {
    /// Adds a state as a random side sees it, if it is one that the search evaluates.
    pub fn add(
        &mut self,
        samples: &mut Samples,
        set: InputSet,
        rules: &Rules,
        state: &State,
        rng: &mut impl Rng,
    ) -> Option<(Unlabelled, Color)> {
        if state.stage != Stage::Turn {
            return None;
        }
        let viewer = Color::ALL[rng.random_range(0..2)];
        let held = ByColor::from_fn(|side| -> Cards {
            let shown = *CARDS_SHOWN
                .choose(rng)
                .filter(|_| side == viewer || rules.open_hands())
                .unwrap_or(&0);
            state.decks[side].hand.known.iter().sample(rng, shown).into_iter().collect()
        });
        Some((self.add_holding(samples, set, rules, state, held), viewer))
    }

    /// Adds a state in which some cards are known to be held.
    fn add_holding(
        &mut self,
        samples: &mut Samples,
        set: InputSet,
        rules: &Rules,
        state: &State,
        held: ByColor<Cards>,
    ) -> Unlabelled {
        let matchup = Matchup::carried_on(self.matchup.as_ref(), rules, &state.decks);
        let matchup = &**self.matchup.insert(matchup);
        let odds = &ThreatOdds::new(Outlook::of(&state.decks).holding(held));

        let mut board = state.board;
        let reserves = state.is_deploying().then(|| Reserves::new(&mut board, state.reserve));
        let position = Position { board: &board, matchup, odds, reserves };
        samples.add_position(set, rules, &position, |color, add| {
            position.lasting_inputs(set.version(), color, add);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::net::{Net, Section};
    use crate::eval::trickster::Network;
    use crate::game::Dice;
    use crate::learn::{Layers, Weights, drafts};
    use crate::playout::{SimplePlayer, Strategy, next_event};
    use crate::rules::{self, Variant};
    use rand::SeedableRng;

    /// The trainer lists every input afresh and adds up in floating point. The search keeps rows of
    /// whole numbers from one position to the next.
    #[test]
    fn the_search_and_the_trainer_give_a_position_the_same_value() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let usual = Rules::new(Variant::Trickster);
        let set = InputSet::for_rules(&usual).unwrap();
        let file = Net::embedded(&usual).unwrap().to_bytes();
        let mut weights = Weights::from_net(&usual, &file, Layers::USUAL, 1).unwrap();
        // The trainer mirrors samples at random, so a piece must count the same on both wings.
        let (row, start) = (weights.shape.row(), weights.shape.range(Section::Inputs).start);
        for input in (0..crate::eval::inputs::PLACEMENTS).filter(|input| input % 8 < 4) {
            weights.values.copy_within(
                start + input * row..start + (input + 1) * row,
                start + (input ^ 7) * row,
            );
        }
        let net = Arc::new(Net::from_bytes(&weights.to_net()).unwrap());

        let mut samples = Samples::default();
        for seed in 0..30 {
            let mut rules = usual.clone();
            drafts::vary_rules(&mut rules, &mut rng);
            let (mut game, mut dice) = (drafts::with_armies(&rules, &mut rng), Dice::new(seed));
            let (mut player, mut viewpoints) =
                (SimplePlayer::new(Strategy::Brawler, seed), Viewpoints::default());
            let mut kept: Option<Network> = None;
            while let Some(event) = next_event(&game, &mut player, &mut dice).unwrap() {
                let rules::State::Trickster(state) = *game.state() else { unreachable!() };
                game.play(event).unwrap();
                if state.stage != Stage::Turn {
                    kept = None;
                    continue;
                }
                let outlook = Outlook::of(&state.decks);
                let network = kept.get_or_insert_with(|| {
                    let matchup = Arc::new(Matchup::of_decks(&rules, &state.decks));
                    Network::new(Arc::clone(&net), matchup, outlook)
                });
                let held = ByColor::facing(
                    state.board.turn(),
                    state.decks[state.board.turn()].hand.known,
                    Cards::default(),
                );
                let seen = network.outlook(outlook.holding(held));
                let for_white = match state.is_deploying() {
                    true => network.lead_with_reserves(state.board, state.reserve),
                    false => network.lead(&state.board, seen, 0) * state.board.turn().sign(),
                };
                let sample = viewpoints.add_holding(&mut samples, set, &rules, &state, held);
                samples.label(&sample, for_white.to_value(), false);
            }
        }
        assert!(samples.count() > 500);
        let error = weights.fit(&[samples], 0.0, 1, &|_| {});
        assert!(error < 0.004, "{error}");
    }
}
