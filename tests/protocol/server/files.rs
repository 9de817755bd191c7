//! Users' files read the same however they were saved.

use super::process::sheet;
use astragal::internals::{Lines, load_sheets};
use astragal_engine::{Rules, Variant};
use std::{fs, io::BufReader};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The ways in which editors save a text that has only Latin-1 letters.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r").into(),
        text.replace(' ', "\u{a0}").into(),
        text.trim_end().into(),
        format!("{text}\x1a").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        marked.into(),
    ]
}

#[test]
fn lines_are_the_same_in_every_encoding_wherever_the_buffer_ends() {
    for (bytes, capacity) in
        savings("one é\n\ntwo\n").iter().flat_map(|b| [(b, 2), (b, 3), (b, 64)])
    {
        let lines = Lines::new(BufReader::with_capacity(capacity, &bytes[..]), "f");
        assert_eq!(
            lines.collect::<Result<Vec<_>, _>>().unwrap(),
            ["one é", "", "two"],
            "{bytes:?}"
        );
    }
}

#[test]
fn a_sheet_is_the_same_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("._marsh.toml"), [0, 5, 22, 7]).unwrap();
    fs::write(folder.path().join("notes.txt"), "not a sheet").unwrap();
    let load = |bytes: &[u8]| {
        fs::write(folder.path().join("Marsh.TOML"), bytes).unwrap();
        let mut rules = Rules::new(Variant::Trickster);
        load_sheets(&mut rules, folder.path()).unwrap();
        rules.added_sheets().to_vec()
    };
    let clean = load(sheet("marsh").as_bytes());
    assert_eq!(clean[0].title(), "Marsh Wardens");
    savings(&sheet("marsh")).iter().for_each(|bytes| assert_eq!(load(bytes), clean));
}

#[test]
fn an_endless_line_or_a_binary_file_is_one_error_with_its_place() {
    let errors = |lines: &mut dyn Iterator<Item = _>| -> Vec<String> {
        lines
            .filter_map(Result::<String, astragal::internals::FileError>::err)
            .map(|e| e.to_string())
            .collect()
    };
    let endless = BufReader::new(std::io::repeat(b'x'));
    assert_eq!(errors(&mut Lines::new(endless, "f")), ["f: line 1: longer than 1 MiB"]);
    assert_eq!(
        errors(&mut Lines::new(&b"PK\n\x03\0\n\0"[..], "f")),
        ["f: line 2: this is not text"]
    );
}
