//! `play --table`: people type in their own dice and cards.

use super::{Run, run};

fn at_table(args: &[&str], typed: &[&str]) -> Run {
    run("play", &[&["--table"], args].concat(), typed.join("\n"))
}

#[test]
fn a_fight_takes_both_stakes_and_both_throws_and_a_tie_is_a_rematch() {
    let position = "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1 points=d5:3";
    let typed = ["exd5", "hint", "2", "6", "4", "2 4", "0/1", "dice:6/12", "fen"];
    at_table(&["--position", position], &typed).shows(&[
        "Black's stake (0 to 3)",
        "Black's mix",
        "'4': expected 2 dice",
        "A tie at 6",
        "Black's stake (0 to 1)",
        "White wins, 6 to 3",
        "4k3/8/8/3P4/8/8/8/4K3 b - - 0 1 points=-",
    ]);
}

#[test]
fn a_duel_takes_faces_or_a_total_and_there_is_advice_before_a_roll() {
    let typed =
        ["5", "3", "e4", "d5", "hint", "2", "exd5", "undo", "1", "exd5", "3 5", "12", "123", "fen"];
    at_table(&["--variant", "chance"], &typed).shows(&[
        "White moves first",
        "On 1, 3 or 5",
        "'exd5': expected a legal move",
        "'3 5': expected 3 dice",
        "White wins, 12 to 6",
        "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2",
    ]);
}

#[test]
fn a_hand_may_stay_hidden_and_a_typed_one_is_shown_only_on_request() {
    let args = ["--variant", "trickster", "--position", "4k3/8/8/3r4/8/8/8/3QK3 w"];
    let typed = ["3 9", "?", "Qxd5", "5", "9", "top", "9", "4", "?", "8", "board white"];
    let run = at_table(&args, &typed);
    run.shows(&[
        "'5': expected a card that white holds",
        "'9': expected a card from white's pile",
        "'?': black chose top",
        "White wins, 9 to 8",
        "board white",
        "hand 3,4",
    ]);
    assert!(!run.out.contains("3,9") && !run.out.contains("3, 9"));
}

#[test]
fn the_engine_can_sit_at_the_table_with_a_deck_of_its_own() {
    let position = "3qk3/8/8/8/8/8/8/3QK3 w - - 0 1 hands=?/5,6";
    let run = at_table(&["--side", "white", "--position", position], &["Qxd8", "12", "?"]);
    run.shows(&["White plays 12 from the hand", "White's 12 counts 12", "White wins"]);
    assert!(!run.out.contains("Black's card") && !run.out.contains("Black's new card"));
}
