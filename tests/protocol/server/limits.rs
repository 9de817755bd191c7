//! Each stated limit gives a clear refusal, in a process with too little memory to swallow the input.
#![cfg(target_os = "linux")]

use super::process::{BINARY, Engine, assert_error, outline, sheet};
use std::{fs, path::Path, process::Command};

const MIB: usize = 1 << 20;
const CAP_MIB: usize = 96;

fn capped(variant: &str) -> Engine {
    let script = format!("ulimit -d {} && exec \"$0\" --variant {variant}", CAP_MIB << 10);
    Engine::spawn(Command::new("sh").args(["-c", &script, BINARY]))
}

fn set(engine: &mut Engine, option: &str, path: &Path) -> Vec<String> {
    engine
        .send(format!("setoption name {option} value {}\nisready", path.display()))
        .until("readyok")
}

/// A file that takes no room on the disk.
fn gigabyte(path: &Path) {
    fs::File::create(path).unwrap().set_len(1 << 30).unwrap();
}

#[test]
fn a_line_may_have_one_mebibyte_and_no_more() {
    let mut engine = capped("chess");
    let padded = |length: usize| "status".to_owned() + &" ".repeat(length - "status".len());
    assert_eq!(engine.ask(padded(MIB) + "\r"), "status phase move actor white");
    assert_error(&engine.ask(padded(MIB + 1)), "status", "1 MiB");
    assert_eq!(engine.ask("isready"), "readyok");
}

#[test]
fn a_line_larger_than_memory_is_one_refused_position() {
    let mut engine = capped("chess");
    let line =
        "position startpos moves".to_owned() + &" g1f3 g8f6 f3g1 f6g8".repeat(CAP_MIB * MIB / 16);
    assert_error(&engine.ask(line), "position", "1 MiB");
    assert_eq!(outline(&engine.send("go depth 1").finish()), ["error", "bestmove"]);
}

#[test]
fn a_game_may_have_fifty_thousand_events_and_no_more() {
    let mut engine = capped("chess");
    let shuffle = |events: usize| " g1f3 g8f6 f3g1 f6g8".repeat(events / 4);
    assert_error(&engine.ask(format!("play{}", shuffle(200_000))), "play", "50000");
    assert_eq!(engine.ask(format!("play{}", shuffle(50_000))), "play ok");
    assert_error(&engine.ask("play e2e4"), "play", "50000");
    assert_error(
        &engine.ask(format!("position startpos moves{}", shuffle(200_000))),
        "position",
        "50000",
    );
}

#[test]
fn a_table_larger_than_memory_does_not_end_the_engine() {
    let lines = capped("chess").send("setoption name Hash value 4096\ngo depth 3").finish();
    assert!(
        lines.last().unwrap().starts_with("bestmove") && !lines.last().unwrap().contains("none")
    );
}

#[test]
fn a_sheet_may_have_64_kibibytes_and_no_more() {
    let (mut engine, folder) = (capped("trickster"), tempfile::tempdir().unwrap());
    let path = folder.path().join("marsh.toml");
    let padded = |length: usize| sheet("marsh") + &"#".repeat(length - sheet("marsh").len());
    fs::write(&path, padded(64 << 10)).unwrap();
    assert_eq!(set(&mut engine, "Sheets", folder.path()), ["readyok"]);
    fs::write(&path, padded((64 << 10) + 1)).unwrap();
    assert_error(&set(&mut engine, "Sheets", folder.path())[0], "setoption", "64 KiB");
    gigabyte(&path);
    assert_error(&set(&mut engine, "Sheets", folder.path())[0], "setoption", "64 KiB");
}

#[test]
fn a_sheets_name_may_have_48_characters_and_no_more() {
    let (mut engine, folder) = (capped("trickster"), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("a.toml"), sheet(&"a".repeat(48))).unwrap();
    assert_eq!(set(&mut engine, "Sheets", folder.path()), ["readyok"]);
    fs::write(folder.path().join("a.toml"), sheet(&"a".repeat(49))).unwrap();
    assert_error(&set(&mut engine, "Sheets", folder.path())[0], "setoption", "48");
}

#[test]
fn there_may_be_256_sheets_and_no_more() {
    let (mut engine, folder) = (capped("trickster"), tempfile::tempdir().unwrap());
    let add =
        |i| fs::write(folder.path().join(format!("{i}.toml")), sheet(&format!("s{i}"))).unwrap();
    (4..=256).for_each(add);
    assert_eq!(set(&mut engine, "Sheets", folder.path()), ["readyok"]);
    add(257);
    assert_error(&set(&mut engine, "Sheets", folder.path())[0], "setoption", "256");
}

#[test]
fn a_net_may_have_three_mebibytes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    gigabyte(file.path());
    assert_error(&set(&mut capped("battle"), "EvalFile", file.path())[0], "setoption", "3 MiB");
}

#[test]
fn the_table_is_in_memory_once_the_handshake_is_over() {
    let resident_kib = |engine: &Engine| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()
    };
    let mut engine = Engine::start("battle");
    engine.send("uci\nisready").until("readyok");
    assert!(resident_kib(&engine) >= 16 << 10);
}
