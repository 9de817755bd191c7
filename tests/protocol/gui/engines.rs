//! Other engines in the opponent's seat.

use super::{Gui, SKIRMISH};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

/// Notes all that it is told, and answers `go` with what the file `answer` says.
const SCRIPT: &str = r#"cd "$(dirname "$0")"
while read -r line; do
  echo "$line" >> told
  case $line in
    uci) echo 'id name Mock'; echo uciok ;;
    isready) echo readyok ;;
    go*) read -r answer < answer; [ "$answer" = crash ] && exit; echo "bestmove $answer" ;;
    quit) exit ;;
  esac
done
"#;

struct Mock(TempDir);

impl Mock {
    fn seated(variant: &str, position: &str) -> (Self, Gui) {
        let mock = Self(TempDir::new().unwrap());
        let script = mock.0.path().join("mock.sh");
        fs::write(&script, SCRIPT).unwrap();
        let gui = Gui::start(&["--engine", &format!("sh '{}'", script.display())]);
        gui.new_game(json!({ "variant": variant, "position": position })).json();
        (mock, gui)
    }

    fn will(&self, answer: &str) {
        fs::write(self.0.path().join("answer"), format!("{answer}\n")).unwrap();
    }

    fn told(&self) -> String {
        fs::read_to_string(self.0.path().join("told")).unwrap()
    }
}

#[test]
fn the_opponent_is_told_its_own_view_and_asked_only_once_the_player_has_sealed() {
    let (mock, gui) = Mock::seated("trickster", &format!("{SKIRMISH} hands=3,9/1,2"));
    mock.will("card:2");
    gui.act("e4d5").json();
    gui.order("hint").json();
    assert_eq!(gui.order("step").status, 400);
    assert_eq!(mock.told(), "uci\nquit\n");

    gui.act("card:9").json();
    assert_eq!(gui.order("step").json()["players"]["black"]["name"], "Mock");
    assert_eq!(
        mock.told(),
        format!(
            "uci\nquit\nuci\nsetoption name UCI_Variant value trickster\nucinewgame\nisready\n\
             position fen {SKIRMISH} hands=?,?/1,2 moves e4d5\ngo side black nodes 300\n"
        )
    );
    assert_eq!(gui.record()["events"], json!(["e4d5", "card:9/2"]));
}

#[test]
fn a_plain_chess_engine_hears_plain_uci() {
    let (mock, gui) = Mock::seated("chess", "");
    mock.will("c7c5");
    gui.act("e2e4").json();
    gui.settle();
    let game = "uci\nucinewgame\nisready\nposition startpos moves e2e4\ngo nodes 300\n";
    assert_eq!(mock.told(), format!("uci\nquit\n{game}"));
}

#[test]
fn a_crash_or_an_illegal_answer_is_reported_and_costs_nothing() {
    let (mock, gui) = Mock::seated("battle", "");
    let before = gui.act("e2e4").json();
    for (answer, cause) in [("crash", "Mock exited"), ("e7e4", "e7e4"), ("(none)", "no choice")] {
        mock.will(answer);
        let refusal = gui.order("step");
        assert!(refusal.status == 502 && refusal.body.contains(cause), "{}", refusal.body);
        assert_eq!(gui.state(), before);
    }
    mock.will("e7e5");
    gui.settle();
    assert_eq!(gui.record()["events"], json!(["e2e4", "e7e5"]));
}

#[test]
fn a_faulty_answer_that_names_a_card_is_not_repeated() {
    let (mock, gui) = Mock::seated("trickster", &format!("{SKIRMISH} hands=3,9/11,12"));
    mock.will("card:12");
    gui.act("h2h3").json();
    let refusal = gui.order("step");
    assert!(refusal.status == 502 && !refusal.body.contains("12"), "{}", refusal.body);
}
