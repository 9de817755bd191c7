//! Records with the keys that came after release 1.0.0, as `tests/frozen/` keeps them.

use super::arena::Arena;
use astragal::internals::{Record, Records};
use serde_json::Value;

/// Two games from each line of `FLAGS`, then one that two people played at a real board.
const RECORDS: &str = include_str!("../../frozen/records.jsonl");
const FLAGS: &str = include_str!("../../frozen/matches.txt");
const PGN: &str = include_str!("../../frozen/match.pgn");

fn read(text: &str) -> Vec<Record> {
    Records::new(text.as_bytes(), "frozen").map(Result::unwrap).collect()
}

#[test]
fn frozen_records_open_whole_and_are_written_back_as_they_were() {
    let records = read(RECORDS);
    let as_json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    for (record, line) in records.iter().zip(RECORDS.lines()) {
        assert_eq!(as_json(&record.to_json()), as_json(line));
    }
    let [drafted, _, adjudicated, _, at_a_table] = &records[..] else { panic!("not five games") };
    let sheets = drafted.game.rules().sheets().iter().map(|sheet| (sheet.name(), sheet.format()));
    assert_eq!(Vec::from_iter(sheets), [("pitchfork", 2), ("tide", 2)]);
    assert!(drafted.game.status().outcome.is_some());
    assert!(drafted.fixture.as_ref().unwrap().settings.independent_dice);
    let settings = &adjudicated.fixture.as_ref().unwrap().settings;
    assert_eq!((settings.shuffle, settings.adjudicate), (true, Some(100_000)));
    assert_eq!(adjudicated.date.as_deref(), Some("2026-12-25"));
    assert!(at_a_table.two_people && at_a_table.real_board);
    assert!(at_a_table.ending.as_ref().unwrap().is_agreement());
}

#[test]
fn frozen_pgn_of_a_variant_holds_the_games_of_its_records() {
    let games = |records: &[Record]| -> Vec<_> {
        let game = |it: &Record| (it.game.rules().clone(), it.game.events().to_vec(), it.result());
        records.iter().map(game).collect()
    };
    assert_eq!(games(&read(PGN)), games(&read(RECORDS)[2..4]));
}

#[test]
fn a_frozen_match_is_resumed_with_its_seeds_and_starts() {
    let arena = Arena::new();
    arena.write("book.txt", include_str!("../../frozen/book.txt"));
    std::fs::create_dir(arena.path("sheets")).unwrap();
    arena.write("sheets/tide.toml", include_str!("../../frozen/sheets/tide.toml"));
    for (flags, pair) in FLAGS.lines().zip(Vec::from_iter(RECORDS.lines()).chunks(2)) {
        arena.write("begun", format!("{}\n", pair[0]));
        arena.ok(&format!("match {flags} --out begun --resume"));
        let frozen: Value = serde_json::from_str(pair[1]).unwrap();
        let played = &arena.records("begun")[1];
        for key in ["rules", "white", "seed", "match", "start"] {
            assert_eq!(played[key], frozen[key], "'{key}' of {flags}");
        }
        // The referee's solver may come to prove a draw sooner or later, so only the starts must agree.
        assert_eq!(
            played["events"].as_array().unwrap()[..4],
            frozen["events"].as_array().unwrap()[..4]
        );
    }
}
