//! What the page must not learn.

use super::{Gui, SKIRMISH};
use serde_json::{Value, json};

/// A game of Trickster's Chess in which White, the player, holds 3 and 9.
fn record(blacks_hand: &str) -> String {
    let events = [format!("deal:3,9/{blacks_hand}")];
    let start = format!("fen {SKIRMISH}");
    json!({ "format": 1, "variant": "trickster", "white": "You", "start": start, "events": events })
        .to_string()
}

#[test]
fn until_the_trick_every_answer_is_the_same_whatever_the_opponent_holds() {
    let answers = |blacks_hand| {
        let gui = Gui::start(&[]);
        let mut seen = vec![gui.post("open", record(blacks_hand)).json()];
        for event in ["e4d5", "card:9"] {
            seen.extend(["hint", "bar"].map(|advice| gui.order(advice).json()));
            seen.extend([gui.act(event).json(), gui.record()]);
        }
        seen
    };
    let (low, high) = (answers("1,2"), answers("11,12"));
    assert_eq!(low, high);
    assert_eq!(low[0]["players"]["white"]["deck"]["hand"], json!([3, 9]));
    assert!(low[1]["hint"].is_object() && low[2]["white"].is_number());
}

#[test]
fn a_spectator_sees_neither_hand_unless_hands_are_open() {
    let gui = Gui::start(&["--side", "none"]);
    let hands = |rules: Value| {
        let position = format!("{SKIRMISH} hands=3,9/1,2");
        let game = json!({ "variant": "trickster", "position": position, "rules": rules });
        let players = gui.new_game(game).json()["players"].clone();
        ["white", "black"].map(|side| players[side]["deck"]["hand"].clone())
    };
    assert_eq!(hands(json!({})), [json!([]), json!([])]);
    assert_eq!(gui.record()["start"], format!("fen {SKIRMISH} hands=?,?/?,?"));
    assert_eq!(hands(json!({ "OpenHands": "true" })), [json!([3, 9]), json!([1, 2])]);
}

#[test]
fn a_saved_game_hides_the_opponents_hand_until_it_is_over_and_can_be_carried_on() {
    let gui = Gui::start(&[]);
    gui.post("open", record("1,2")).json();
    let unfinished = gui.record();
    assert_eq!(unfinished["events"], json!(["deal:3,9/?,?"]));
    assert!(unfinished["seed"].is_null());
    gui.order("resign").json();
    assert_eq!(gui.record()["events"], json!(["deal:3,9/1,2"]));

    gui.post("open", unfinished.to_string()).json();
    gui.act("e4d5").json();
    gui.act("card:9").json();
    assert_eq!(gui.settle()["players"]["white"]["deck"]["cards"][8]["burnt"], true);
}

#[test]
fn after_an_undo_the_opponent_need_not_hold_what_was_shown() {
    let gui = Gui::start(&[]);
    gui.post("open", record("1,2")).json();
    let shown = |_| {
        gui.order("resign").json();
        let deal = gui.record()["events"][0].as_str().unwrap().to_string();
        gui.order("undo").json();
        deal
    };
    let deals: Vec<String> = (0..4).map(shown).collect();
    assert!(deals.iter().all(|deal| deal.starts_with("deal:3,9/")));
    assert!(deals.iter().any(|deal| deal != "deal:3,9/1,2"));
}
