//! Two people at one screen, and real dice and cards.

use super::{Gui, SKIRMISH};
use serde_json::{Value, json};

/// Ann and Ben at a game, with these further fields of the set-up.
fn pair(variant: &str, position: &str, further: Value) -> Gui {
    let gui = Gui::start(&[]);
    let names = json!({ "white": "Ann", "black": "Ben" });
    let mut setup =
        json!({ "variant": variant, "position": position, "two_people": true, "names": names });
    setup.as_object_mut().unwrap().extend(further.as_object().unwrap().clone());
    gui.new_game(setup).json();
    gui
}

fn with_hands(hands: &str) -> Gui {
    let gui = pair("trickster", SKIRMISH, json!({}));
    let (start, events) = (format!("fen {SKIRMISH}"), [format!("deal:{hands}")]);
    let record = json!({ "format": 1, "variant": "trickster", "start": start, "events": events });
    gui.post("open", record.to_string()).json();
    gui
}

fn hands(state: &Value) -> Value {
    json!(["white", "black"].map(|side| &state["players"][side]["deck"]["hand"]))
}

#[test]
fn while_nobody_has_the_screen_alone_every_answer_is_the_same_whatever_is_held_or_sealed() {
    let answers = |hands, card| {
        let gui = with_hands(hands);
        let mut seen = vec![gui.state(), gui.order("hint").json(), gui.order("bar").json()];
        gui.order("look").json();
        gui.order("hint").json();
        seen.extend([gui.order("look-away").json(), gui.order("bar").json()]);
        seen.extend([gui.act("e4d5").json(), gui.order("bar").json()]);
        gui.order("look").json();
        gui.order("hint").json();
        seen.extend([gui.act(card).json(), gui.order("bar").json(), gui.record()]);
        seen
    };
    let low = answers("1,2/3,4", "card:1");
    assert_eq!(low, answers("11,12/9,10", "card:top"));
    assert!(low[1]["hint"].is_object() && low[6]["white"].is_number());
}

#[test]
fn the_second_to_choose_is_shown_and_advised_the_same_whatever_the_first_held_and_sealed() {
    let answers = |hands, card| {
        let gui = with_hands(hands);
        gui.act("e4d5").json();
        gui.order("look").json();
        gui.order("hint").json();
        gui.act(card).json();
        [gui.order("look").json(), gui.order("hint").json()]
    };
    let low = answers("1,2/5,9", "card:2");
    assert_eq!(low, answers("11,12/5,9", "card:12"));
    assert_eq!(hands(&low[0]), json!([[], [5, 9]]));
}

#[test]
fn nothing_is_chosen_or_advised_until_the_device_has_been_passed() {
    let gui = pair("battle", "4k3/8/8/3q4/4B3/8/8/4K3 b - - 0 1", json!({}));
    assert_eq!(gui.order("look").status, 400);
    assert_eq!(gui.act("d5e4").json()["asked"], "black");
    let passing = gui.act("wager:8").json();
    assert_eq!(passing["prompt"]["heading"], "Pass to Ann");
    for refused in [gui.act("wager:1"), gui.order("hint"), gui.order("step")] {
        assert_eq!(refused.status, 400);
    }
    gui.order("look").json();
    gui.act("wager:1").json();
    assert_eq!(gui.record()["events"], json!(["d5e4", "wager:1/8"]));
}

#[test]
fn a_stake_that_is_no_secret_needs_no_passing() {
    let aloud = pair("battle", SKIRMISH, json!({ "rules": { "Wagers": "attacker-first" } }));
    aloud.act("e4d5").json();
    aloud.act("wager:2").json();
    assert_eq!(aloud.act("wager:3").json()["phase"], "fight");

    let one_sided = pair("battle", "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", json!({}));
    assert_eq!(one_sided.act("e4d5").json()["prompt"]["heading"], "Ben's stake");
}

#[test]
fn an_undo_leaves_two_people_their_hands_and_shows_neither() {
    let gui = with_hands("3,9/1,2");
    gui.act("h2h3").json();
    assert_eq!(hands(&gui.order("look").json()), json!([[], [1, 2]]));
    assert_eq!(hands(&gui.order("undo").json()), json!([[], []]));
    assert_eq!(hands(&gui.order("look").json()), json!([[3, 9], []]));
}

#[test]
fn a_saved_game_goes_on_between_the_same_people_with_the_same_kind_of_dice() {
    let gui = pair("battle", SKIRMISH, json!({ "real_board": true }));
    let played = gui.act("h2h3").json();
    let opened = Gui::start(&[]).post("open", gui.record().to_string()).json();
    for field in ["players", "prompt", "house_rules"] {
        assert_eq!(opened[field], played[field], "{field}");
    }
    assert_eq!(opened["prompt"]["heading"], "Ben's move");
    assert_eq!(opened["house_rules"], json!(["Real dice"]));

    let alone = json!({ "format": 1, "variant": "battle", "black": "You", "events": [] });
    let setup = gui.post("open", alone.to_string()).json()["setup"].clone();
    assert_eq!(
        json!([setup["you"], setup["two_people"], setup["real_board"]]),
        json!(["black", false, false])
    );
}

#[test]
fn a_game_begun_at_the_terminals_table_goes_on_in_the_browser() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.jsonl");
    assert_cmd::Command::new(super::ASTRAGAL)
        .args(["play", "--table", "--variant", "chance", "--black", "Ben", "--save"])
        .arg(&file)
        .write_stdin("3\n3\n")
        .assert()
        .success();
    let gui = Gui::start(&[file.to_str().unwrap()]);
    assert_eq!(gui.act("dice:2").json()["prompt"]["heading"], "Ben's die");
}

#[test]
fn either_of_two_people_may_resign_but_nobody_for_an_engine() {
    let resign = |gui: &Gui| {
        gui.post(
            "resign",
            json!({ "version": gui.state()["version"], "side": "black" }).to_string(),
        )
    };
    assert_eq!(resign(&pair("chess", "", json!({}))).json()["prompt"]["heading"], "Ann wins");
    assert_eq!(resign(&Gui::start(&["--variant", "chess"])).status, 400);
}

#[test]
fn real_dice_are_checked_and_the_points_are_kept() {
    let gui = pair("battle", "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", json!({ "real_board": true }));
    gui.act("e4d5").json();
    gui.act("wager:2").json();
    assert_eq!(gui.settle()["report"], json!({ "dice": 1, "totals": null }));
    for slip in ["dice:66", "dice:7", "dice:", "total:6", "total:x", "deal:?", "dice:6/11"] {
        assert_eq!(gui.act(slip).status, 400, "{slip}");
    }
    assert_eq!(gui.act("dice:6").json()["report"]["dice"], 2);
    // 6 ties with 4 and a stake of 2, so the queen stakes again, with 6 points left.
    let rematch = gui.act("dice:24").json();
    assert_eq!(rematch["options"].as_array().unwrap().len(), 7);
    gui.act("wager:0").json();
    gui.settle();
    gui.act("dice:auto").json();
    gui.act("dice:auto").json();
    assert_eq!(gui.record()["events"].as_array().unwrap().len(), 5);
}

#[test]
fn the_engine_sits_at_a_real_board_with_a_deck_of_its_own() {
    let gui = Gui::start(&[]);
    let position = "3qk3/8/8/8/8/8/8/3QK3 w - - 0 1";
    gui.new_game(json!({ "variant": "trickster", "position": position, "real_board": true }))
        .json();
    gui.act("deal:?").json();
    assert_eq!(hands(&gui.settle()), json!([[], []]));
    gui.act("d1d8").json();
    let advice = gui.order("hint").json();
    assert!(advice["hint"]["text"].as_str().unwrap().starts_with("No card can be advised"));
    gui.act("card:12").json();
    assert_eq!(gui.settle()["prompt"]["heading"], "Your new card");
    assert_eq!(gui.act("draw:12").status, 400);
    gui.act("draw:5").json();
    // A tie goes to the attacker, so a 12 wins against any card.
    let state = gui.settle();
    assert_eq!(state["players"]["white"]["taken"], json!(["Q"]));
    assert_eq!(hands(&state), json!([[5], []]));
}
