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

/// The number on an average card of a side's hand.
fn mean_card(game: &Game, side: Color) -> f64 {
    game.belief(side)
        .unwrap()
        .iter()
        .zip(1..)
        .map(|(chance, card)| chance * f64::from(card))
        .sum::<f64>()
        / 2.0
}

#[test]
fn an_attack_suggests_a_good_hand_and_one_passed_up_a_poor_one() {
    let after = |moves| {
        let position = format!("fen 4k3/p7/8/8/8/8/4Q3/4K3 b - - 0 1 hands=?/? moves a7a6 {moves}");
        mean_card(&game(Variant::Trickster, &position), Color::White)
    };
    let means = ["e2d1", "", "e2e8"].map(after);
    assert!(means[0] < 6.3 && (means[1] - 6.5).abs() < 0.01 && means[2] > 6.7, "{means:?}");
}

#[test]
fn a_player_who_has_thrown_its_best_cards_away_is_read_less() {
    // A pawn counts 3 at most, so a high card is wasted on it. Then the king stakes all on the pile.
    let best_card_chance = |pawn_cards: [u8; 3]| {
        let attacks = [
            "a1a5 card:9/X draw:?/? e8f8",
            "b1b5 card:8/X draw:?/? f8e8",
            "c1c5 card:7/X draw:?/? h7h6",
        ];
        let tricks = attacks
            .iter()
            .zip(pawn_cards)
            .map(|(trick, card)| trick.replace('X', &card.to_string()));
        let position = "fen 4k3/7p/8/ppp5/8/8/4Q3/RRR1K3 w - - 0 1 hands=?/?";
        let moves = format!("{} e2e8 card:1/top draw:?/6", Vec::from_iter(tricks).join(" "));
        game(Variant::Trickster, &format!("{position} moves {moves}")).belief(Color::Black).unwrap()
            [11]
    };
    // Eight cards are left, so knowing nothing gives a quarter.
    let (wasteful, thrifty) = (best_card_chance([11, 10, 9]), best_card_chance([1, 2, 3]));
    assert!(thrifty < 0.1 && (wasteful - 0.25).abs() < 0.05, "{thrifty} {wasteful}");
}
