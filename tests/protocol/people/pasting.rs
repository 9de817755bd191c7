//! How `analyze` takes its input: arguments, files and faults.

use super::run;
use std::fs;

const FEN: &str = "4k3/8/8/3p4/4P3/8/8/R3K3 w Q - 0 1";

fn positions(args: &[&str], input: impl Into<Vec<u8>>) -> Vec<String> {
    let run = run("analyze", &[&["--json"], args].concat(), input);
    assert_eq!(run.status, 0, "{}", run.err);
    run.objects().iter().map(|it| it["position"].as_str().unwrap().into()).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let nbsp = FEN.replace(' ', "\u{a0}");
    let text =
        format!("\u{feff}# Mine\r\n\r\nposition fen {FEN}\r\n“{nbsp}”\r\n{} bm exd5;", &FEN[..30]);
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my positions");
    for bytes in [text.into_bytes(), little, big] {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(positions(&[path.to_str().unwrap()], ""), [FEN; 3]);
        assert_eq!(positions(&[], bytes), [FEN; 3]);
    }
}

#[test]
fn arguments_are_taken_in_order_and_an_unquoted_position_is_one() {
    let other = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";
    assert_eq!(positions(&[FEN, "-", FEN], other), [FEN, other, FEN]);
    assert_eq!(positions(&FEN.split(' ').collect::<Vec<_>>(), ""), [FEN]);
}

#[test]
fn a_bad_line_gets_its_number_and_cause_and_the_rest_go_on() {
    let run = run("analyze", &["--json"], format!("{FEN}\n\n4k3/8/8/8/8/8/8/4K4 w\n{FEN}\n"));
    let objects = run.objects();
    assert_eq!((run.status, objects.len()), (1, 3));
    assert_eq!((&objects[0], objects[1]["line"].as_u64()), (&objects[2], Some(3)));
    for text in [&run.err, objects[1]["error"].as_str().unwrap()] {
        assert!(text.contains("line 3") && text.contains("eight squares on rank 1"), "{text}");
    }
}

#[test]
fn a_missing_file_is_named_and_the_rest_go_on() {
    let run = run("analyze", &["no-such-file.epd", "startpos"], "");
    run.shows(&["Best moves"]);
    assert!(run.status == 1 && run.err.contains("no-such-file.epd: "), "{}", run.err);
}

#[test]
fn only_a_position_that_names_no_variant_gets_the_note() {
    let plain = run("analyze", &[FEN, FEN], "");
    assert_eq!(plain.err.matches("the rules of chess were used").count(), 1);
    assert_eq!(run("analyze", &[&format!("{FEN} opening=1")], "").err, "");
    assert_eq!(run("analyze", &[FEN, "--variant", "chess"], "").err, "");
}

#[test]
fn a_line_cannot_steer_the_terminal() {
    let run = run("analyze", &[], format!("{FEN} id \"\x1b[2J\";\n\x1b[2J w"));
    assert!(run.out.contains("[2J") && !(run.out + &run.err).contains('\x1b'));
}
