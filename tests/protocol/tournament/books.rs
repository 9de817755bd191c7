//! Opening books, and the games that a small one repeats.

use super::arena::{Arena, SPARRING, events};
use serde_json::Value;

/// Two engines that always search alike, of which the first is the stronger.
const STEADY: &str =
    "--each builtin=self option.Hash=1 --engine name=a depth=2 --engine name=b depth=1";

/// The opening that each pair of a match started from, as the events before the first decision.
fn openings(arena: &Arena, flags: &str) -> Vec<String> {
    let records = arena.play(&format!("{SPARRING} --openings book {flags}"));
    let opening = |record: &Value| {
        events(record)[..record["decisions"][0]["event"].as_u64().unwrap() as usize].join(" ")
    };
    records.iter().step_by(2).map(opening).collect()
}

#[test]
fn a_book_may_be_pgn_or_lists_of_moves() {
    let arena = Arena::new();
    for book in [
        "[Event \"?\"]\n[ECO \"C20\"]\n\n1. e4 {best}\ne5 *\n\n[Event \"?\"]\n\n1. d4 (1. c4) d5 1-0\n",
        "1. e4 e5\n1. d4 d5\n",
        "e2e4 e7e5\nd4 d5\n",
        "1.e4 e5 * 1.d4 d5 *",
        "startpos moves e4 e5\n1. d2-d4 d7-d5",
    ] {
        arena.write("book", book);
        assert_eq!(openings(&arena, "--games 4"), ["e2e4 e7e5", "d2d4 d7d5"], "{book}");
    }
}

#[test]
fn whole_games_make_a_book_once_they_are_cut_short() {
    let arena = Arena::new();
    arena.write("book", "[Event \"?\"]\n\n1. f3 e5 2. g4 Qh4# 0-1");
    arena.refuses("match --openings book", 1, "--plies");
    assert_eq!(openings(&arena, "--games 2 --plies 2"), ["f2f3 e7e5"]);
}

#[test]
fn a_chess960_book_gets_one_warning() {
    let arena = Arena::new();
    let board = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w";
    for (book, warnings) in [
        (format!("{board} GEge - 0 1\n{board} GEge - 0 1"), 1),
        (format!("{board} KQkq - 0 1"), 1),
        ("[Variant \"Chess960\"]\n\n1. e4 *".into(), 1),
        (format!("{board} - - 0 1"), 0),
        ("r3k2r/p7/8/8/8/8/P7/R3K2R w HAha - 0 1".into(), 0),
    ] {
        arena.write("book", &book);
        let run = arena.run(&format!("match {SPARRING} --openings book --games 1"));
        assert_eq!(
            (run.status, run.err.matches("Chess960").count()),
            (Some(0), warnings),
            "{book}"
        );
    }
}

#[test]
fn a_shuffled_book_has_every_opening_once_in_an_order_that_follows_from_the_seed() {
    let arena = Arena::new();
    let book: Vec<String> = ('a'..='h').map(|file| format!("{file}2{file}3")).collect();
    arena.write("book", book.join("\n"));
    let order = |flags: &str| {
        openings(&arena, &format!("--games 16 --variant battle --draw-clock 4 {flags}"))
    };
    let mut shuffled = order("--seed 1 --shuffle");
    assert_eq!((&order("--seed 1"), &order("--seed 1 --shuffle")), (&book, &shuffled));
    assert!(shuffled != book && shuffled != order("--seed 2 --shuffle"));
    shuffled.sort();
    assert_eq!(shuffled, book);
    let resumed =
        "--openings book --games 16 --variant battle --draw-clock 4 --out played.jsonl --resume";
    arena.refuses(&format!("match {SPARRING} {resumed}"), 1, "--shuffle");
}

#[test]
fn identical_games_are_no_further_evidence() {
    let arena = Arena::new();
    arena.write("book", "7k/8/5K2/8/8/8/8/R7 w - - 90 1\n8/8/4k3/8/8/8/4P3/4K3 w - - 94 1");
    let flags = format!("match {STEADY} --openings book --sprt");
    let distinct = arena.json(&format!("{flags} --games 4"));
    let run = arena.run(&format!("{flags} --concurrency 2"));
    assert!(run.status == Some(0) && run.out.contains("identical"), "{run:?}");
    assert!(run.out.contains("undecided") && run.err.contains("given up"), "{run:?}");

    // A test that is given up abandons the games under way, so these come from a match of fixed length.
    let records = arena.play(&format!("{STEADY} --openings book --games 20"));
    let mut lines: Vec<String> = records.iter().map(|it| format!("{it}\n")).collect();
    for _ in 0..3 {
        arena.write("mixed", lines.concat());
        let all = arena.json("report mixed --sprt");
        assert_eq!([&all["games"], &all["repeats"], &distinct["repeats"]], [20, 16, 0]);
        assert_eq!(all["sprt"], distinct["sprt"]);
        assert_eq!(all["pairings"][0]["score_margin"], distinct["pairings"][0]["score_margin"]);
        // The same games in another order, with every pair torn apart.
        lines = (0..20).map(|index| lines[index * 7 % 20].clone()).collect();
    }
}

#[test]
fn games_that_the_dice_happen_to_repeat_are_each_a_trial() {
    let arena = Arena::new();
    arena.write("book", "8/8/8/3p4/4P3/8/8/8 w - - 0 1");
    let results = arena.json("match --each builtin=greedy --engine name=a --engine name=b --variant battle --openings book --games 400 --seed 1");
    assert_eq!([&results["games"], &results["repeats"]], [400, 0]);
}

#[test]
fn a_match_writes_over_none_of_its_inputs() {
    let arena = Arena::new();
    arena.write("book", "e4");
    arena.write("my.net", "weights");
    for flags in [
        "--openings book --out book",
        "--openings book --pgn ./book",
        "--openings book --log book",
        "--openings book --engine cmd=true stderr=book",
        "--engine builtin=self option.EvalFile=my.net --out my.net",
        "--out my.net --log my.net",
    ] {
        arena.refuses(&format!("match {flags} --overwrite"), 2, "over this input");
    }
    assert_eq!([arena.read("book"), arena.read("my.net")], ["e4", "weights"]);
}
