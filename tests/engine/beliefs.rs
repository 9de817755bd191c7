//! Beliefs about hidden hands.

use crate::support::{game, random_game, rng};
use astragal_engine::internals::hand_chance;
use astragal_engine::{Color, Eyes, Game, Phase, Rules, Variant};

#[test]
fn a_belief_is_public_adds_up_to_the_hand_and_never_rules_the_true_one_out() {
    let (rules, mut checked) = (Rules::new(Variant::Trickster), 0);
    for seed in 0..12 {
        random_game(&rules, &mut rng(seed), |game| {
            if game.status().phase != Phase::Card {
                return;
            }
            let spectator = Game::parse(&rules, &game.text(Eyes::Public)).unwrap();
            for side in Color::ALL {
                let (belief, deck) =
                    (game.belief(side).unwrap(), game.deck(side, Eyes::All).unwrap());
                let hand = deck.hand().unwrap().known();
                assert_eq!(spectator.belief(side), Some(belief));
                assert!((belief.iter().sum::<f64>() - hand.len() as f64).abs() < 1e-4);
                assert!(
                    deck.burnt().iter().all(|card| belief[usize::from(card.number()) - 1] == 0.0)
                );
                assert!(hand_chance(game, side, hand).unwrap() > 1e-6);
                checked += 1;
            }
        });
    }
    assert!(checked > 100);
}

#[test]
fn a_blind_card_with_the_king_at_stake_suggests_a_poor_hand() {
    let game = game(
        Variant::Trickster,
        "fen 4k3/8/8/8/8/8/p3Q3/4K3 w - - 0 1 hands=?/? moves e2e8 card:6/top draw:?/7",
    );
    let belief = game.belief(Color::Black).unwrap();
    let uniform = 2.0 / 11.0;
    assert!(belief[1] > uniform && belief[11] < uniform / 2.0, "{belief:?}");
}

#[test]
fn before_any_trick_every_card_is_held_one_time_in_six() {
    let belief = game(Variant::Trickster, "fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 hands=1,2/3,4")
        .belief(Color::White)
        .unwrap();
    assert!(belief.iter().all(|chance| (chance - 1.0 / 6.0).abs() < 1e-6));
}
