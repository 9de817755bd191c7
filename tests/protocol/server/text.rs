//! The protocol's lines read back as themselves, and other engines' lines are understood.

use super::process::run;
use astragal::internals::{Command, InfoScore, OptionKind, Reply};

#[test]
fn a_command_prints_as_it_was_read() {
    for line in [
        "setoption name Move Overhead value 40",
        "setoption name Sheets value /My  Sheets/value",
        "setoption name Clear Hash",
        "go ponder side black wtime 1 btime 2 winc 3 binc 4 movestogo 5",
        "go movetime 6 depth 7 nodes 8 mate 9 infinite searchmoves e2e4 wager:2",
        "go perft 3",
        "play N@d4 dice:6/24",
        "undo 2",
        "legal black",
        "view public",
        "debug off",
    ] {
        assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
    }
}

#[test]
fn all_that_the_engine_says_prints_as_it_was_read() {
    let lines =
        run("battle", "uci\ndebug on\njunk\nplay e2e4 e7e5 d1h5 d8h4 h5h4\ngo side white depth 1");
    for line in &lines {
        let reply = Reply::read(line).unwrap();
        assert_eq!(matches!(reply, Reply::Other(_)), line == "play ok");
        assert_eq!(&reply.to_string(), line);
    }
}

#[test]
fn a_client_skips_what_it_does_not_know() {
    let line =
        "info depth 9 score mate -2 lowerbound wdl 0 0 1000 hashfull 3 pv e2e4 e7e5 string depth 1";
    let Ok(Reply::Info(info)) = Reply::read(line) else { panic!() };
    assert_eq!((info.depth, info.score, info.pv.len()), (Some(9), Some(InfoScore::Mate(-2)), 2));

    let line = "option name Play Style type combo default Very Solid var Very Solid var Wild";
    let Ok(Reply::Option(option)) = Reply::read(line) else { panic!() };
    let values = vec!["Very Solid".into(), "Wild".into()];
    assert_eq!(option.name, "Play Style");
    assert_eq!(option.kind, OptionKind::Combo { default: "Very Solid".into(), values });
    assert!(Reply::read("bestmove resign").is_err());
}
