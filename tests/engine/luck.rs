//! Luck has a mean of zero over everything that could have come.

use crate::support::{game, hands, searcher};
use astragal_engine::{Cards, Variant};

/// The mean and the largest luck over equally likely events.
fn luck(variant: Variant, position: &str, events: impl Iterator<Item = String>) -> (f64, f64) {
    let (game, mut searcher) = (game(variant, position), searcher());
    let all: Vec<f64> = events.map(|event| searcher.luck(&game, event.parse().unwrap())).collect();
    (all.iter().sum::<f64>() / all.len() as f64, all.into_iter().fold(0.0, f64::max))
}

fn throws(dice: u32) -> impl Iterator<Item = String> + Clone {
    (0..6u32.pow(dice))
        .map(move |n| (0..dice).map(|die| (n / 6u32.pow(die) % 6 + 1).to_string()).collect())
}

fn pairs<T: std::fmt::Display>(
    keyword: &str,
    white: Vec<T>,
    black: Vec<T>,
) -> impl Iterator<Item = String> {
    let events = white
        .iter()
        .flat_map(|white| black.iter().map(move |black| format!("{keyword}:{white}/{black}")));
    events.collect::<Vec<_>>().into_iter()
}

#[test]
fn luck_averages_to_nothing_in_every_kind_of_chance_phase() {
    let board = "fen 4k3/2p4P/8/3q4/4B3/8/5P2/4K3 w - - 0 9";
    let alone = |dice| throws(dice).map(|faces| format!("dice:{faces}"));
    let piles = [3, 5].map(|first| {
        Cards::ALL
            .iter()
            .filter(|card| ![first, first + 1].contains(&card.number()))
            .collect::<Vec<_>>()
    });
    let [white, black] = piles;
    let all = [
        luck(
            Variant::Battle,
            &format!("{board} moves e4d5 wager:2/1"),
            pairs("dice", throws(2).collect(), throws(2).collect()),
        ),
        luck(Variant::Chance, board, alone(1)),
        luck(Variant::Chance, &format!("{board} moves dice:1 h7h8q"), alone(1)),
        luck(Variant::Chance, "fen 4k3/8/8/8/8/8/4r3/4K3 w - - 0 9", alone(3)),
        luck(
            Variant::Chance,
            &format!("{board} moves dice:2 e4d5"),
            pairs("total", (3..=18).collect(), (3..=18).collect()),
        ),
        luck(Variant::Trickster, board, pairs("deal", hands(Cards::ALL), hands(Cards::ALL))),
        luck(
            Variant::Trickster,
            &format!("{board} hands=3,4/5,6 moves e4d5 card:top/5"),
            pairs("draw", white, black),
        ),
    ];
    for (i, (mean, most)) in all.into_iter().enumerate() {
        assert!(mean.abs() < 1e-5 && most > 1e-3, "case {i}: mean {mean}, most {most}");
    }
}

#[test]
fn winning_the_last_fight_as_the_underdog_is_luck_of_one_less_the_odds() {
    // A pawn beats a rook 11 times in 36, once ties are thrown again.
    let (_, most) = luck(
        Variant::Battle,
        "fen 8/8/8/3r4/4P3/8/8/8 w - - 0 1 moves e4d5",
        ["dice:6/11".into()].into_iter(),
    );
    assert!((most - 25.0 / 36.0).abs() < 1e-5);
}
