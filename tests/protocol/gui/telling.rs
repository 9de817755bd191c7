//! What the page tells a player: results, risks and offers of a draw.

use super::{Gui, SKIRMISH};
use serde_json::json;

#[test]
fn only_the_person_whom_the_record_names_is_told_you_win() {
    let gui = Gui::start(&[]);
    for (white, black, heading, lost) in [
        ("new", "old", "new wins", false),
        ("Astragal", "Astragal", "Astragal (White) wins", false),
        ("", "", "White wins", false),
        ("You", "Astragal", "You win", false),
        ("Astragal", "You", "White wins", true),
        ("new", "old", "new wins", false),
    ] {
        let record = json!({ "format": 1, "variant": "battle", "white": white, "black": black,
            "result": "1-0", "reason": "resigned", "events": [] });
        let state = gui.post("open", record.to_string()).json();
        assert_eq!(state["prompt"]["heading"], heading);
        assert_eq!(state["ending"]["lost"], lost, "{heading}");
    }
}

#[test]
fn a_wager_shows_each_sides_dice_and_what_losing_costs() {
    let gui = Gui::start(&[]);
    let corners = |position: &str, rules| {
        let state = gui.new_game(json!({ "position": position, "rules": rules })).json();
        let corners = state["scene"]["corners"].as_array().unwrap().iter();
        json!(Vec::from_iter(
            corners.map(|it| json!([it["dice"].as_array().unwrap().len(), it["risk"]]))
        ))
    };
    let pawn_on_king = "7r/8/8/3k4/4P3/8/8/4K3 w - - 0 1 moves e4d5";
    assert_eq!(
        corners(pawn_on_king, json!({})),
        json!([[1, "Losing costs the pawn"], [2, "Losing costs the king"]])
    );
    assert_eq!(
        corners(pawn_on_king, json!({ "BattleGoal": "king", "FailedAttack": "retreats" })),
        json!([[1, "Losing costs only the stake"], [2, "Losing costs the game"]])
    );
    // A lone piece is its side's last, and a stake said aloud changes no cost.
    assert_eq!(
        corners(
            "8/8/8/3q4/4Q3/8/8/4K3 w - - 0 1 moves e4d5 wager:8",
            json!({ "Wagers": "attacker-first" })
        ),
        json!([[2, "Losing costs the queen"], [2, "Losing costs the game"]])
    );
}

#[test]
fn the_engine_takes_a_draw_when_it_is_losing_and_not_when_it_is_winning() {
    let gui = Gui::start(&[]);
    let answer = |you| {
        gui.new_game(json!({ "position": "qq6/8/8/8/8/8/8/6N1 w - - 0 1", "you": you })).json();
        gui.order("draw").json()
    };
    assert_eq!(answer("white")["notice"], "Astragal declines the draw.");
    assert_eq!([gui.order("draw").status, gui.order("accept").status], [400, 400]);
    assert_eq!(answer("black")["ending"]["text"], "Drawn by agreement");
}

#[test]
fn the_engine_offers_a_draw_in_a_dead_ending_and_does_not_nag() {
    let gui = Gui::start(&["--level", "0"]);
    gui.new_game(json!({ "position": "8/8/3b4/8/8/3B4/8/8 b - - 0 1" })).json();
    assert_eq!(gui.settle()["notice"], "Astragal offers a draw.");
    gui.act("d3c2").json();
    assert_eq!(gui.settle()["draw_offered"], false);

    gui.new_game(json!({ "position": SKIRMISH })).json();
    gui.act("e4f3").json();
    assert_eq!(gui.settle()["draw_offered"], false);
}

#[test]
fn an_offer_between_two_people_stands_until_the_other_answers_or_moves() {
    let gui = Gui::start(&[]);
    gui.new_game(json!({ "two_people": true })).json();
    assert_eq!(gui.order("draw").json()["notice"], "White offers a draw.");
    assert_eq!(gui.act("e2e4").json()["draw_offered"], true);
    assert_eq!(gui.act("e7e5").json()["draw_offered"], false);
    gui.order("draw").json();
    gui.order("accept").json();
    assert_eq!(gui.record()["reason"], "agreed");
}

#[test]
fn the_lobby_starts_at_a_gentle_level_unless_one_is_given() {
    let first_level = |args| Gui::start(args).get("/api/catalog").json()["first_level"].clone();
    assert_eq!([first_level(&[]), first_level(&["--level", "20"])], [3, 20]);
    assert_eq!(Gui::start(&["--variant", "battle"]).state()["setup"]["level"], 20);
}
