//! The transcripts in `tests/vectors`, whose replies come from another implementation of the rules.

use super::process::Engine;

fn replay(file: &str) {
    let path = format!("{}/../tests/vectors/{file}", env!("CARGO_MANIFEST_DIR"));
    let transcript = std::fs::read_to_string(path).unwrap();
    let (mut engine, mut checked) = (Engine::start("chess"), 0);
    for (line, number) in transcript.lines().zip(1..) {
        if let Some(command) = line.strip_prefix("> ") {
            engine.send(command);
            if command.starts_with("play ") {
                assert_eq!(engine.line(), "play ok", "{file}:{number}");
            }
        } else if let Some(reply) = line.strip_prefix("< ") {
            assert_eq!(in_order(&engine.line()), in_order(reply), "{file}:{number}");
            checked += 1;
        }
    }
    assert!(checked > 500, "only {checked} replies in {file}");
    assert_eq!(engine.finish(), [""; 0]);
}

/// `legal` may list in any order.
fn in_order(reply: &str) -> Vec<&str> {
    let mut words: Vec<&str> = reply.split(' ').collect();
    if words[0] == "legal" {
        words[1..].sort_unstable();
    }
    words
}

#[test]
fn battle_chess_follows_its_transcript() {
    replay("battle.txt");
}

#[test]
fn chance_chess_follows_its_transcript() {
    replay("chance.txt");
}

#[test]
fn tricksters_chess_follows_its_transcript() {
    replay("trickster.txt");
}
