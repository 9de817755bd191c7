//! Whole games between two processes, with a third as the referee.

use super::process::{Engine, after};

/// Asks a player to choose, having shown it only its own view.
fn choice(referee: &mut Engine, player: &mut Engine, side: &str) -> String {
    let view = referee.ask(format!("view {side}"));
    for deal in view.split(' ').filter_map(|event| event.strip_prefix("deal:")) {
        assert!(if side == "white" { deal.ends_with("/?,?") } else { deal.starts_with("?,?/") });
    }
    player.best(&format!("position {}\ngo side {side} nodes 300", &view["view ".len()..]))
}

fn play_a_game(variant: &str) {
    let [mut referee, mut white, mut black] = [1, 2, 3].map(|seed| {
        let mut engine = Engine::start(variant);
        engine.send(format!("setoption name Seed value {seed}\nsetoption name Hash value 1"));
        engine
    });
    let status = loop {
        let status = referee.ask("status");
        let event = match after(&status, "actor") {
            "none" => break status,
            "chance" => after(&referee.ask("sample"), "sample").into(),
            "white" => choice(&mut referee, &mut white, "white"),
            "black" => choice(&mut referee, &mut black, "black"),
            _ => {
                let first = choice(&mut referee, &mut white, "white");
                let second = choice(&mut referee, &mut black, "black");
                format!("{first}/{}", second.split_once(':').unwrap().1)
            }
        };
        assert_eq!(referee.ask(format!("play {event}")), "play ok");
    };
    assert!(["1-0", "0-1", "1/2-1/2"].contains(&after(&status, "result")));
    for mut engine in [referee, white, black] {
        assert_eq!(engine.send("quit").rest(), [""; 0]);
    }
}

#[test]
fn two_processes_finish_a_game_of_chess() {
    play_a_game("chess");
}

#[test]
fn two_processes_finish_a_game_of_battle_chess() {
    play_a_game("battle");
}

#[test]
fn two_processes_finish_a_game_of_chance_chess() {
    play_a_game("chance");
}

#[test]
fn two_processes_finish_a_game_of_tricksters_chess() {
    play_a_game("trickster");
}
