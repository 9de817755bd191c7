//! `astragal report`, on records written by hand.

use super::arena::Arena;
use serde_json::json;

/// Game `number` of a match between `a` and `b`, which ended before its first move.
fn line(number: u32, result: &str, luck: f64) -> String {
    let [white, black] = if number % 2 == 1 { ["a", "b"] } else { ["b", "a"] };
    let record = json!({
        "format": 1, "variant": "battle", "white": white, "black": black, "events": [],
        "result": result, "reason": "resigned", "luck": luck, "match": { "game": number },
    });
    format!("{record}\n")
}

fn five_games() -> [String; 5] {
    [
        line(1, "1-0", 0.25),
        line(2, "0-1", 0.5),
        line(3, "1/2-1/2", 0.0),
        line(4, "1-0", -0.125),
        line(5, "1-0", 0.75),
    ]
}

#[test]
fn pairs_are_shown_only_if_there_are_any() {
    let (arena, games) = (Arena::new(), five_games());
    arena.write("pair", games[..2].concat());
    arena.write("single", &games[0]);
    assert!(arena.ok("report pair").contains("Pentanomial    [0, 0, 0, 0, 1]"));
    assert!(!arena.ok("report single").contains("Pentanomial"));
}

#[test]
fn games_are_paired_across_files_and_counted_once() {
    let arena = Arena::new();
    let games = five_games();
    arena.write("one", [3, 0, 4].map(|index| &*games[index]).concat());
    arena.write("two", [0, 1, 2, 2].map(|index| &*games[index]).concat());
    let results = arena.json("report one two one");
    let row = &results["pairings"][0];
    assert_eq!(results["endings"], json!({ "resigned": 5 }));
    assert_eq!([&row["name"], &row["opponent"]], ["a", "b"]);
    assert_eq!([&row["wins"], &row["draws"], &row["losses"]], [3, 1, 1]);
    assert_eq!(row["pentanomial"], json!([0, 1, 0, 0, 1]));
    // a's luck is 0.25 - 0.5 + 0 + 0.125 + 0.75, which leaves 2.875 of its 3.5 points.
    assert_eq!(
        [&row["score"], &row["adjusted"]["luck"], &row["adjusted"]["score"]],
        [0.7, 0.625, 0.575]
    );
    assert_eq!(results["players"][1]["adjusted"]["luck"], -0.625);
}

#[test]
fn a_sweep_or_a_row_of_splits_prints_only_numbers() {
    let arena = Arena::new();
    for second in ["0-1", "1-0"] {
        arena.write("games", line(1, "1-0", 0.0) + &line(2, second, 0.0));
        let text = arena.ok("report games --sprt --svg plot --overwrite") + &arena.read("plot");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        let row = &arena.json("report games")["pairings"][0];
        assert!(row["elo"].is_f64() && row["elo_margin"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn games_under_other_rules_get_a_table_of_their_own() {
    let arena = Arena::new();
    arena.write("games", line(1, "1-0", 0.0) + &line(2, "1-0", 0.0).replace("battle", "chance"));
    let text = arena.ok("report games");
    assert!(text.contains("Battle Chess: 1 game\n") && text.contains("Chance Chess: 1 game\n"));
    arena.refuses("report games --svg plot", 1, "several");
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_counted() {
    let arena = Arena::new();
    let games = five_games();
    arena.write("games", [&games[0], "[1, 2\n", &games[1]].concat());
    let run = arena.run("report games");
    assert!(
        run.status == Some(1) && run.err.contains("games: line 2") && run.out.contains("2 games")
    );
    arena.refuses("report absent", 1, "absent");
}

#[test]
fn a_torn_end_and_an_unfinished_game_are_left_out_with_a_note() {
    let arena = Arena::new();
    let games = five_games();
    arena.write("games", [&games[0], &line(2, "*", 0.0), &games[2][..40]].concat());
    let run = arena.run("report games");
    assert!(run.status == Some(0) && run.out.contains(": 1 game\n"), "{run:?}");
    assert!(run.err.contains("line 3") && run.err.contains("unfinished"));
}

#[test]
fn the_plot_stays_small_and_replaces_no_file_unasked() {
    let arena = Arena::new();
    let result = |number| if number % 3 == 0 { "0-1" } else { "1-0" };
    arena.write(
        "games",
        (1..=6000).map(|number| line(number, result(number), 0.0)).collect::<String>(),
    );
    arena.ok("report games --svg plot");
    let svg = arena.read("plot");
    assert!(svg.starts_with("<svg") && svg.contains("Games played") && svg.contains("6000"));
    assert!(svg.len() < 50_000, "{}", svg.len());
    arena.write("plot", "mine");
    arena.refuses("report games --svg plot", 1, "--overwrite");
    assert_eq!(arena.read("plot"), "mine");
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let arena = Arena::new();
    let games = five_games().concat();
    arena.write("games", &games);
    std::fs::hard_link(arena.path("games"), arena.path("link")).unwrap();
    for output in ["games", "./games", "link"] {
        arena.refuses(&format!("report games --svg {output} --overwrite"), 2, "over this input");
        arena.refuses(&format!("review games --html {output} --overwrite"), 2, "over this input");
    }
    let mut redirected = arena.command("report - --svg games --overwrite");
    redirected.stdin(std::fs::File::open(arena.path("games")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(arena.read("games"), games);
}

#[test]
fn zero_bytes_hide_no_game_and_are_only_a_note_at_the_end() {
    let arena = Arena::new();
    let (games, zeros) = (five_games(), "\0".repeat(4096));
    arena.write("tail", games.concat() + &zeros);
    assert_eq!(arena.json("report tail")["games"], 5);
    arena.write("hole", [&*games[0], &zeros, &games[2..].concat()].concat());
    let run = arena.run("report hole");
    assert!(run.status == Some(1) && run.out.contains(": 4 games"), "{run:?}");
    assert!(run.err.contains("line 2: there are zero bytes"));
}

#[test]
fn players_without_names_are_called_by_their_colours() {
    let arena = Arena::new();
    arena.write("games", r#"{"format":1,"variant":"chess","events":[],"result":"1-0"}"#);
    assert!(arena.ok("report games").contains("\nWhite vs Black: 1 won"));
}

#[test]
fn no_luck_takes_a_score_off_the_scale() {
    let arena = Arena::new();
    arena.write("games", line(1, "1-0", -0.4) + &line(2, "0-1", 0.3));
    let players = &arena.json("report games")["players"];
    assert_eq!([0, 1].map(|index| &players[index]["adjusted"]["score"]), [1.0, 0.0]);
    assert_eq!(arena.ok("report games").matches("(from 0.0% to 100.0%)").count(), 2);
}
