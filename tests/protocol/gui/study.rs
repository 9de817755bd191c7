//! The study's requests.

use super::{ASTRAGAL, Gui, SKIRMISH};
use serde_json::{Value, json};

fn record(gui: &Gui, text: &str) -> String {
    gui.post("read", json!({ "text": text }).to_string()).json().to_string()
}

fn place(gui: &Gui, record: &str, answers: &[&str]) -> Value {
    gui.post("study", json!({ "record": record, "answers": answers }).to_string()).json()
}

#[test]
fn any_game_can_be_played_on_to_its_end_by_what_the_study_offers() {
    let gui = Gui::start(&[]);
    let fen = SKIRMISH.replace(' ', "_");
    for rest in ["battle", "battle&Wagers=attacker-first", "chance", "trickster", "chess"] {
        let record = record(&gui, &format!("#variant={rest}&DrawClock=6&fen={fen}"));
        let (mut tried, mut answers) = (json!([]), Vec::new());
        for _ in 0..400 {
            let line = json!({ "record": record, "tried": tried, "answers": answers });
            let place = gui.post("study", line.to_string()).json();
            if place["events"] != tried {
                (tried, answers) = (place["events"].clone(), Vec::new());
            }
            let options = place["state"]["options"].as_array().unwrap();
            let attack = options.iter().find(|option| option["odds"].is_number());
            let way = place["ways"].as_array().unwrap().last().map(|way| &way["answer"]);
            let Some(answer) = way.or(attack.or(options.first()).map(|it| &it["event"])) else {
                assert_eq!(place["state"]["phase"], "over", "{rest}");
                break;
            };
            answers.push(answer.clone());
        }
        assert!(answers.is_empty(), "{rest} has not ended");
    }
}

#[test]
fn a_choice_that_is_forced_is_made_unasked() {
    let gui = Gui::start(&[]);
    let pawn = record(&gui, "4k3/8/8/3p4/4B3/8/8/4K3 w - - 0 1 points=e4:3 moves e4d5");
    assert_eq!(place(&gui, &pawn, &["wager:2"])["events"], json!(["e4d5", "wager:2/0"]));
}

#[test]
fn a_draw_in_the_study_invents_no_card_for_a_hidden_hand() {
    let gui = Gui::start(&[]);
    let drawing = record(&gui, &format!("{SKIRMISH} hands=3,9/?,? moves e4d5 card:3/7"));
    let drawn = place(&gui, &drawing, &["auto"])["events"][2].as_str().unwrap().to_owned();
    assert!(drawn.ends_with("/?") && !drawn.contains(":?"), "{drawn}");
}

#[test]
fn a_faulty_line_is_refused_and_the_game_in_play_is_never_touched() {
    let gui = Gui::start(&["--variant", "battle"]);
    let (before, record) = (gui.state(), gui.get("/api/record").body);
    assert_eq!(place(&gui, &record, &["e2e4"])["events"], json!(["e2e4"]));
    for line in [
        json!({ "record": "{" }),
        json!({ "record": record, "tried": ["e2e5"] }),
        json!({ "record": record, "answers": ["dice:6/6"] }),
        json!({ "record": record, "answers": ["auto"] }),
    ] {
        let refusal = gui.post("study", line.to_string());
        assert_eq!(refusal.status, 400, "{line}");
    }
    let rollout = json!({ "line": { "record": record }, "side": "white", "choices": ["e2e5"] });
    assert_eq!(gui.post("rollout", rollout.to_string()).status, 400);
    assert_eq!(gui.state(), before);
}

#[test]
fn analyze_reads_a_link_under_its_own_house_rules() {
    // With the king as the goal, taking it ends the game, and a queen with eight points cannot fail to.
    let link = "http://127.0.0.1:8064/#variant=battle&BattleGoal=king\
                &fen=4k3/pppp4/8/8/8/8/4Q3/4K3_w_-_-_0_1_points=e2:8&at=0";
    let analyze = |flags: &[&str]| {
        let mut command = assert_cmd::Command::new(ASTRAGAL);
        command.args(["analyze", "--json", "--depth", "2", link]).args(flags).output().unwrap()
    };
    let found: Value = serde_json::from_slice(&analyze(&[]).stdout).unwrap();
    assert_eq!(found["bestmove"], "e2e8");
    assert!(found["expect"].as_f64().unwrap() > 0.999);
    assert!(!analyze(&["--variant", "chance"]).status.success());
}
