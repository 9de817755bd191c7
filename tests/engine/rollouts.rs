//! Rollouts are unbiased, repeat under a seed, and use no hidden card.

use crate::support::{game, searcher};
use astragal_engine::rollout::{Estimate, Rollout, Settings};
use astragal_engine::*;

const KINGS: &str = "fen 8/8/8/3k4/4K3/8/8/8 w - - 99 1";
const MIDDLEGAME: &str = "fen 4k3/2p2p2/8/3r4/4B3/8/2P2P2/4K3 w - - 80 9";

fn settings(games: u32, seed: u64) -> Settings {
    let mut settings = Settings::new(games);
    settings.seed = seed;
    settings
}

fn start(searcher: &Searcher, game: &Game, choices: &str, settings: &Settings) -> Rollout {
    let choices: Vec<Event> = choices.split_whitespace().map(|it| it.parse().unwrap()).collect();
    Rollout::new(searcher, game, Color::White, &choices, settings).unwrap()
}

/// White's estimates.
fn roll_out(game: &Game, choices: &str, settings: &Settings) -> Vec<Estimate> {
    let mut rollout = start(&Searcher::new(), game, choices, settings);
    rollout.advance(u32::MAX, &Control::new());
    assert!(rollout.is_finished());
    rollout.estimates()
}

/// Checks that about 95 intervals in 100 hold the value, and that their mean is not off it.
#[track_caller]
fn assert_covers(game: &Game, choice: &str, value: f64, games: u32) {
    const SEEDS: u64 = 100;
    let estimate = |seed| {
        let mut settings = settings(games, seed);
        settings.stops_when_solved = false;
        roll_out(game, choice, &settings)[0]
    };
    let estimates: Vec<Estimate> = (1..=SEEDS).map(estimate).collect();
    let covered = estimates.iter().filter(|it| (it.expect - value).abs() <= it.margin).count();
    let mean = |part: fn(&Estimate) -> f64| estimates.iter().map(part).sum::<f64>() / SEEDS as f64;
    let (expect, margin) = (mean(|it| it.expect), mean(|it| it.margin));
    println!("{value:.4}: {covered} of {SEEDS} cover it; mean {expect:.4}, margin {margin:.4}");
    // Fewer than 88 would come by chance once in 700 times.
    assert!(covered >= 88, "{covered} cover {value}");
    // The mean of a hundred has a tenth of their margin, and twice that is four standard errors.
    assert!((expect - value).abs() <= margin / 5.0, "{expect} for {value}");
    // Plain playouts of a coin flip would have this margin.
    assert!(margin < 1.0 / f64::from(games).sqrt(), "{margin}");
}

#[test]
fn intervals_cover_solved_endings_that_are_played_on() {
    // Both values are from `tests/vectors/endings.txt`.
    let kings = game(Variant::Battle, "fen 8/8/8/2k5/8/1K6/8/8 w - - 0 1 points=b3:3,c5:2");
    assert_covers(&kings, "b3b4", 0.6933, 20);
    let three = game(Variant::Battle, "fen 8/8/4K3/8/5k2/8/8/6N1 w - - 0 1 points=f4:5,e6:2");
    let mut settings = settings(400, 1);
    settings.stops_when_solved = false;
    settings.drops_choices = false;
    for (estimate, value) in roll_out(&three, "e6e5 g1f3", &settings).iter().zip([0.5376, 0.4116]) {
        assert!((estimate.expect - value).abs() <= 1.5 * estimate.margin, "{estimate:?}");
        assert!(estimate.margin > 0.001, "it was not played on");
    }
}

#[test]
fn intervals_cover_an_exact_position_of_chance_chess() {
    // White has two turns to roll a rook's move and give a check that wins one time in four.
    let rook = game(Variant::Chance, "fen 7k/8/8/8/8/8/8/K1R5 w - - 97 1");
    assert_covers(&rook, "", 0.5625, 30);
}

#[test]
fn intervals_cover_a_trick_whose_hands_are_hidden() {
    // Matching pennies for the game: White's 1 beats only the reversing 2, and its 10 only the 9.
    let cards = "warbands=-/veil:2,3,4,5,6,7 burnt=2,3,4,5,6,7,8,9,11,12/1,3,4,5,6,7,8,10,11,12";
    assert_covers(&game(Variant::Trickster, &format!("{KINGS} {cards}")), "e4d5", 0.75, 10);
    // White's 6 takes the king unless Black holds the 9, or draws it from the top when it does not.
    let cards = "hands=4,6/? burnt=1,2,3,8,9,10,11,12/4,5,6,7,8,10,11,12";
    let hidden = game(Variant::Trickster, &format!("{KINGS} {cards} moves e4d5"));
    assert_covers(&hidden, "card:6", 1.0 - (0.5 + 0.5 * 0.5) / 2.0, 20);
}

#[test]
fn a_solved_ending_gives_its_value_at_once_and_a_worse_move_is_dropped() {
    let three = game(Variant::Battle, "fen 8/8/4K3/8/5k2/8/8/6N1 w - - 0 1 points=f4:5,e6:2");
    let [worse, best] = roll_out(&three, "g1f3 e6e5", &settings(1000, 1))[..] else { panic!() };
    assert!((best.expect - 0.5376).abs() <= best.margin && best.margin < 0.001, "{best:?}");
    assert!((worse.behind - (0.5376 - 0.4116)).abs() < 0.0002, "{worse:?}");
    assert!(best.games == 1000 && !best.dropped && worse.games < 100 && worse.dropped);
}

#[test]
fn neither_threads_nor_batches_nor_a_stop_change_what_a_seed_finds() {
    let cases = [
        (Variant::Battle, "fen 4k3/8/8/3r4/4N3/8/8/3RK3 w - - 80 9 points=-", "d1d5 e4c3"),
        (Variant::Chance, "fen 4k3/2p5/8/3r4/4B3/8/5P2/4K3 w - - 90 9 moves dice:6", "e4d5 f2f3"),
        (Variant::Trickster, &format!("{MIDDLEGAME} hands=2,11/?"), "e4d5 f2f3"),
        (Variant::Chess, "fen 4k3/8/8/3r4/4B3/8/5P2/4K3 w - - 0 9", "e4d5 f2f3"),
    ];
    for (variant, position, choices) in cases {
        let (game, mut settings) = (game(variant, position), settings(8, 5));
        (settings.nodes, settings.truncation) = (100, Some(30));
        let mut searcher = searcher();
        searcher.set_threads(3).unwrap();
        let (mut rollout, stopped) = (start(&searcher, &game, choices, &settings), Control::new());
        stopped.stop();
        while !rollout.is_finished() {
            rollout.advance(1, &stopped);
            rollout.advance(3, &Control::new());
        }
        assert_eq!(rollout.estimates(), roll_out(&game, choices, &settings), "{variant}");
        settings.seed += 1;
        assert_ne!(rollout.estimates(), roll_out(&game, choices, &settings), "{variant}");
    }
}

#[test]
fn every_choice_has_the_same_dice_and_hands() {
    let game = game(Variant::Trickster, &format!("{MIDDLEGAME} hands=2,11/?"));
    let twice = roll_out(&game, "e4d5 e4d5", &settings(4, 1));
    assert_eq!((twice[0].expect, twice[1].behind), (twice[1].expect, 0.0));
}

#[test]
fn cards_that_the_side_may_not_see_change_nothing() {
    let found = |hand: &str, drawn: &str| {
        let events = format!("e4d5 card:2/5 draw:7/{drawn} e8e7");
        let game =
            game(Variant::Trickster, &format!("{MIDDLEGAME} hands=2,11/{hand} moves {events}"));
        roll_out(&game, "c2c4 f2f3", &settings(3, 1))
    };
    assert_eq!(found("1,5", "3"), found("5,12", "10"));
    assert_eq!(found("1,5", "3"), found("?", "?"));
}

#[test]
fn a_game_can_be_rolled_out_from_every_phase() {
    for &variant in Variant::ALL {
        let mut phases = Vec::new();
        let mut visit = |game: &Game| {
            let phase = game.status().phase;
            if phases.contains(&phase) {
                return;
            }
            phases.push(phase);
            let mut settings = settings(2, 1);
            (settings.nodes, settings.truncation) = (20, Some(2));
            let first = game.legal(Color::White).first().map(Event::to_string).unwrap_or_default();
            let estimate = roll_out(game, &first, &settings)[0];
            assert!((estimate.wdl.expected_score() - estimate.expect).abs() < 1e-9, "{phase}");
        };
        for seed in 0..5 {
            let mut rng = crate::support::rng(seed);
            crate::support::random_game(&Rules::new(variant), &mut rng, &mut visit);
        }
    }
}

#[test]
fn a_choice_that_the_side_does_not_have_is_refused() {
    let (game, choice) = (game(Variant::Battle, KINGS), ["d5d4".parse().unwrap()]);
    let refused = Rollout::new(&searcher(), &game, Color::White, &choice, &Settings::new(1));
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Illegal);
}
