//! Move generation against cozy-chess.

use crate::support::{cases, game, rng};
use astragal_engine::{Color, Control, Event, Eyes, Game, Variant};
use cozy_chess::{Board, util::display_uci_move};
use proptest::prelude::*;
use rand::seq::IndexedRandom;

fn moves(board: &Board) -> Vec<cozy_chess::Move> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

fn after(board: &Board, mv: cozy_chess::Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

fn paths(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ => moves(board).into_iter().map(|mv| paths(&after(board, mv), depth - 1)).sum(),
    }
}

fn perft(game: &Game, depth: u32) -> u64 {
    game.perft(depth, &Control::new()).iter().map(|(_, count)| count).sum()
}

const STARTS: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P1p1p2/b4n2/2P1P2q/Q2p1p2/2N4B/2P1P1p1/R3K2R w KQkq - 0 1",
    "8/2p1p1p1/8/K2P1P1r/R2p1p1k/8/2P1P1P1/8 w - - 0 1",
];

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn perft_agrees_with_cozy_chess_along_random_games(seed: u64, start in 0..STARTS.len()) {
        let (mut rng, mut board) = (rng(seed), STARTS[start].parse::<Board>().unwrap());
        let mut ours = game(Variant::Chess, &format!("fen {}", STARTS[start]));
        for _ in 0..60 {
            let mut expected: Vec<(String, u64)> = moves(&board)
                .into_iter()
                .map(|mv| (display_uci_move(&board, mv).to_string(), moves(&after(&board, mv)).len() as u64))
                .collect();
            let mut found: Vec<_> = ours.perft(2, &Control::new()).iter().map(|(mv, n)| (mv.to_string(), *n)).collect();
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected, "{}", ours.fen(Eyes::All));
            let Some(&mv) = moves(&board).choose(&mut rng) else { break };
            ours.play(display_uci_move(&board, mv).to_string().parse().unwrap()).unwrap();
            board.play(mv);
        }
    }
}

#[test]
fn perft_agrees_with_cozy_chess_three_moves_deep() {
    for fen in STARTS {
        assert_eq!(
            perft(&game(Variant::Chess, &format!("fen {fen}")), 3),
            paths(&fen.parse().unwrap(), 3)
        );
    }
}

#[test]
fn perft_without_check_lets_kings_meet_and_stops_when_one_is_taken() {
    // White's king has three moves, one of them the capture, which ends the game. After either of
    // the others Black's has eight.
    let kings = game(Variant::Trickster, "fen 8/8/8/8/8/8/1k6/K7 w - - 0 1");
    assert_eq!((perft(&kings, 1), perft(&kings, 2)), (3, 16));
}

#[test]
fn algebraic_moves_are_written_with_the_least_that_tells_them_apart_and_read_back() {
    let game = game(Variant::Chess, "fen 3r3k/2P5/8/R7/8/2p5/1P1B3P/RN2K2R w KQ - 0 1");
    let cases = [
        ("a1a3", "R1a3"),
        ("b2c3", "bxc3"),
        ("d2c3", "Bxc3+"),
        ("e1g1", "O-O"),
        ("c7d8q", "cxd8=Q+"),
    ];
    for (uci, san) in cases {
        let mv = uci.parse().unwrap();
        assert_eq!(game.san(mv).as_deref(), Some(san));
        assert_eq!(game.parse_move(san), Ok(mv));
        assert!(game.legal(Color::White).contains(&Event::Move(mv)));
    }
    assert!(game.parse_move("Ra3").unwrap_err().to_string().contains("could be"));
}
