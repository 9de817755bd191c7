//! What `play` does to the files that it loads and saves.

use super::{BINARY, run};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use tempfile::NamedTempFile;

const ROOKS: &str = "fen 4k3/8/8/3r4/8/8/8/3RK3 w - - 0 1";

struct Games(NamedTempFile);

impl Games {
    fn of(games: &[Value]) -> Self {
        let mut file = NamedTempFile::new().unwrap();
        games.iter().for_each(|game| writeln!(file, "{game}").unwrap());
        Self(file)
    }

    fn name(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    fn read(&self) -> Vec<Value> {
        fs::read_to_string(self.name()).unwrap().lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Loads the file, saves to it after every event, and types these lines.
    fn carry_on(&self, typed: &str) -> Vec<Value> {
        let run = run("play", &["--load", self.name(), "--save", self.name()], typed);
        assert_eq!(run.status, 0, "{}", run.err);
        self.read()
    }
}

fn chess(white: &str, black: &str, events: &[&str]) -> Value {
    json!({ "format": 1, "variant": "chess", "white": white, "black": black, "events": events,
            "event": "Club night" })
}

#[test]
fn a_finished_game_is_saved_with_the_names_and_the_keys_that_it_had() {
    for (white, black) in [("Ada", "Bo"), ("Astragal", "Astragal #2"), ("", "")] {
        let mut game = chess(white, black, &["f2f3", "e7e5", "g2g4", "d8h4"]);
        (game["seed"], game["luck"]) = (json!(5), json!(0.25));
        let saved = Games::of(&[game.clone()]).carry_on("level 3\nsave\n");
        assert_eq!(saved.len(), 1);
        for (key, value) in game.as_object().unwrap() {
            assert_eq!(&saved[0][key], value, "{key}");
        }
    }
}

#[test]
fn a_game_that_goes_on_keeps_peoples_names_and_unknown_keys() {
    let saved = Games::of(&[chess("Ada", "Bo", &[])]).carry_on("e4\n");
    assert_eq!((saved.len(), saved[0]["events"].as_array().unwrap().len()), (1, 2));
    assert_eq!(["white", "black", "event"].map(|key| &saved[0][key]), ["Ada", "Bo", "Club night"]);
}

#[test]
fn a_game_from_a_match_or_a_collection_stays_and_its_sequel_is_added() {
    let mut in_match = chess("a", "b", &["e2e4", "e7e5"]);
    in_match["match"] = json!({ "game": 1 });
    for games in [vec![in_match], vec![chess("a", "b", &[]), chess("c", "d", &["e2e4", "e7e5"])]] {
        let saved = Games::of(&games).carry_on("undo\nd4\n");
        assert_eq!(saved.len(), games.len() + 1);
        assert!(games.iter().zip(&saved).all(|(old, new)| old["events"] == new["events"]));
        assert_eq!(saved[games.len()]["events"][0], "d2d4");
    }
}

#[test]
fn two_people_are_told_if_the_engine_is_to_take_over_a_side() {
    let mut game = chess("Ann", "Ben", &[]);
    game["two_people"] = true.into();
    let file = Games::of(&[game]);
    let note = |flags: &[&str]| run("play", &[&["--load", file.name()], flags].concat(), "").err;
    assert!(note(&[]).contains("two people played this game; with --table they go on"));
    assert_eq!([note(&["--table"]), note(&["--side", "white"])], ["", ""]);
}

#[test]
fn games_that_were_added_since_the_load_outlive_a_save() {
    let file = Games::of(&[chess("Player", "Astragal", &[])]);
    let mut command = Command::new(BINARY);
    command.args(["play", "--table", "--load", file.name()]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap());
    screen.read_line(&mut String::new()).unwrap();
    let added = chess("a", "b", &["d2d4"]);
    writeln!(File::options().append(true).open(file.name()).unwrap(), "{added}").unwrap();
    child.stdin.take().unwrap().write_all(b"e4\nsave\n").unwrap();
    assert!(child.wait().unwrap().success());
    let saved = file.read();
    assert_eq!((&saved[0]["events"], &saved[1..]), (&json!(["e2e4"]), &[added][..]));
}

#[cfg(unix)]
#[test]
fn no_kind_of_save_writes_to_a_file_that_another_writer_has_locked() {
    let games = [chess("a", "b", &[])];
    let file = Games::of(&games);
    file.0.as_file().lock().unwrap();
    let (name, refusal) = (file.name(), "being written");
    let screen = |args: &[&str], typed: &str| run("play", args, typed).out.replace('\n', " ");
    assert!(screen(&["--load", name], "e4\nsave\n").contains(refusal));
    assert!(screen(&[], &format!("save! {name}\n")).contains(refusal));
    assert!(run("play", &["--load", name, "--save", name], "e4\n").err.contains(refusal));
    assert_eq!(file.read(), games);
}

#[test]
fn a_game_that_the_browser_saved_goes_on_from_the_same_side_with_the_hidden_hand_dealt() {
    let events = ["deal:?,?/3,9", "e1e2"];
    let game = json!({ "format": 1, "variant": "trickster", "white": "Mock", "black": "You",
                       "start": ROOKS, "events": events });
    let saved = Games::of(&[game]).carry_on("Rxd1\n9\n").remove(0);
    let event = |index: usize| saved["events"][index].as_str().unwrap();
    assert!(event(0).ends_with("/3,9") && event(3).ends_with("/9"), "{saved}");
    assert!(!saved.to_string().contains('?'), "{saved}");
}

#[test]
fn after_an_undo_the_engine_need_not_hold_what_was_shown() {
    // At a real board the person's own unknown card is theirs to type, and stays unknown.
    for (flags, own_hand) in [(&[][..], "3,9"), (&["--table", "--side", "white"], "3,?")] {
        let file = Games::of(&[]);
        let position = format!("{ROOKS} hands={own_hand}/1,2");
        let mut starts = (1..=4).map(|undos| {
            let typed = "resign\nundo\n".repeat(undos);
            let args = [flags, &["--position", &position]].concat();
            run("play", &args, format!("{typed}save! {}\n", file.name()));
            file.read()[0]["start"].as_str().unwrap().to_owned()
        });
        let dealt = starts.find(|start| !start.ends_with("/1,2")).expect("a new hand");
        let (_, hands) = dealt.split_once("hands=").unwrap();
        assert!(hands.starts_with(&format!("{own_hand}/")) && !hands.ends_with('?'), "{dealt}");
    }
}

#[test]
fn a_seed_gives_the_dice_and_cards_that_it_gave_in_the_first_release() {
    for (variant, typed, released) in [
        (
            "trickster",
            "roll\nroll\nRxd5\ntop\ntop\nroll\nroll\n",
            json!(["deal:5,11/2,3", "d1d5", "card:top/top", "draw:2/1"]),
        ),
        ("battle", "Rxd5\nroll\nroll\n", json!(["d1d5", "dice:35/33"])),
    ] {
        let file = Games::of(&[]);
        run(
            "play",
            &["--table", "--variant", variant, "--position", ROOKS, "--save", file.name()],
            typed,
        );
        assert_eq!(file.read()[0]["events"], released);
    }
}
