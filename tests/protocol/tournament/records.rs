//! The record format: what it holds, what it forgives, and what it refuses.

use super::arena::sheet;
use astragal::internals::{Decision, Ending, Record, Records};
use astragal_engine::{ByColor, Color, Eyes, Game, HouseRule, Rules, Sheet, Variant};
use std::{path::Path, time::Duration};

/// A record of Battle Chess with these further keys.
fn with(keys: &str) -> String {
    format!(r#"{{"format":1,"variant":"battle","events":["e2e4"]{keys}}}"#)
}

/// These files were written by the first release, and must open for good.
#[test]
fn the_first_releases_records_open() {
    for variant in [Variant::Chess, Variant::Battle, Variant::Chance, Variant::Trickster] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/records");
        let records = Records::open(&folder.join(format!("{variant}.jsonl"))).unwrap();
        let records: Vec<Record> = records.map(Result::unwrap).collect();
        assert_eq!(records.len(), 2);
        for (record, number) in records.iter().zip(1..) {
            assert_eq!(record.game.rules().variant(), variant);
            assert_eq!(record.game.status().outcome.unwrap().result(), record.result());
            assert_eq!(record.fixture.as_ref().unwrap().game, number);
            assert!(record.decisions.iter().any(|decision| decision.expect.is_some()));
            assert_eq!(record.luck.is_some(), variant != Variant::Chess);
        }
    }
}

#[test]
fn a_record_keeps_house_rules_sheets_hidden_cards_and_a_resignation() {
    let mut rules = Rules::new(Variant::Trickster);
    rules.set(HouseRule::Ceilings, "4,5,6,7,8,9").unwrap();
    rules.add_sheet(Sheet::from_toml(&sheet()).unwrap()).unwrap();
    let text =
        "fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 warbands=marsh:1,2,3,4,5,6/- moves deal:3,9/4,11 e1e2";
    let names = ByColor::new("Ann \u{2028}🎲".into(), "\"Bo\"".into());
    let mut record = Record::new(Game::parse(&rules, text).unwrap(), names);
    let time = Duration::from_micros(1234);
    record.decisions.push(Decision { event: 1, side: Color::White, time, expect: Some(0.25) });
    for (ending, result) in [(None, "*"), (Some(Ending::resigned(Color::Black)), "1-0")] {
        record.ending = ending;
        let read = Record::from_json(&record.to_json()).unwrap();
        assert_eq!((read.game.rules(), &*read.game.text(Eyes::All)), (&rules, text));
        assert_eq!((read.result(), &read.ending), (result, &record.ending));
        assert_eq!((&read.players, &read.decisions), (&record.players, &record.decisions));
    }
}

#[test]
fn unknown_keys_are_skipped_and_rules_need_no_quotes() {
    let keys = r#","mood":{"a":[1]},"rules":{"drawclock":30,"OpenHands":true,"Weather":[]}"#;
    let record = Record::from_json(&with(keys)).unwrap();
    assert_eq!(record.game.rules().get(HouseRule::DrawClock), "30");
}

#[test]
fn a_file_may_have_been_through_an_editor() {
    let text = format!("\u{feff}# Mine\r\n{0}\r\n\r\n  {0}  ", with(""));
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(Records::new(bytes, "file").map(Result::unwrap).count(), 2);
    }
}

#[test]
fn a_bad_record_is_refused_with_its_cause() {
    let won =
        r#"{"format":1,"variant":"chess","events":["f2f3","e7e5","g2g4","d8h4"],"result":"1-0"}"#;
    for (line, cause) in [
        (r#"{"variant":{"new":"shape"},"format":2}"#.into(), "format 2"),
        (with("").replace(":1", ":7"), "format 7"),
        ("{}".into(), "format"),
        ("1. e4 e5".into(), "not a game record"),
        (with("").replace("battle", "go"), "'go'"),
        (with("").replace("e2e4", "e2e5"), "event 0: 'e2e5'"),
        (with(r#","start":"fen 8/8""#), "start"),
        (with(r#","rules":{"DrawClock":"soon"}"#), "DrawClock"),
        (with(r#","rules":{"sheets":["name"]}"#), "sheet 1: 'line 1'"),
        (with(&format!(r#","rules":{{"sheets":[{:?},"name"]}}"#, sheet())), "sheet 2: 'line 1'"),
        (with(r#","result":"2-0""#), "result"),
        (with(r#","luck":1e300"#), "luck"),
        (with(r#","match":{"game":0}"#), "from 1"),
        (with(r#","decisions":[{"event":1,"side":"white"}]"#), "event 1"),
        (with(r#","decisions":[{"event":0,"side":"white","ms":-1}]"#), "milliseconds"),
        (with(r#","decisions":[{"event":0,"side":"white","expect":2}]"#), "0 to 1"),
        (won.into(), "0-1"),
    ] {
        let error = Record::from_json(&line).unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn the_longest_game_fits_in_a_record() {
    let text = "startpos moves".to_owned() + &" g1f3 g8f6 f3g1 f6g8".repeat(Game::MOST_EVENTS / 4);
    let game = Game::parse(&Rules::new(Variant::Chess), &text).unwrap();
    let read = Record::from_json(&Record::new(game, ByColor::default()).to_json()).unwrap();
    assert_eq!(read.game.events().len(), Game::MOST_EVENTS);
}

#[test]
#[cfg(target_os = "linux")]
fn each_limit_is_a_clear_refusal_under_a_memory_cap() {
    use super::arena::{Arena, BINARY, Run};
    let arena = Arena::new();
    let refused = |cause: &str| {
        let script = r#"ulimit -d 98304 && exec "$0" report "$1""#;
        let mut capped = std::process::Command::new("sh");
        let run = Run::of(capped.args(["-c", script, BINARY]).arg(arena.path("big")));
        assert!(
            run.status == Some(1) && run.err.contains(cause) && run.err.len() < 2000,
            "{run:?}"
        );
    };
    let many = |item: &str| item.repeat((4 << 20) / item.len());
    for (line, cause) in [
        (with("").replace("[", &format!("[{}", many(r#""e2e4","#))), "50000"),
        (with(&format!(r#","decisions":[{}]"#, many(r#"{"event":0,"side":"white"},"#))), "100000"),
        (with(&format!(r#","rules":{{"sheets":[{}]}}"#, many(r#""","#))), "256"),
        (with(&format!(r#","rules":{{"sheets":["{}"]}}"#, many("#"))), "64 KiB"),
        (with(&format!(r#","start":"fen {}""#, many("w "))), "1 MiB"),
        (with(&format!(r#","seed":"{}""#, many("7"))), "invalid type"),
    ] {
        arena.write("big", line);
        refused(cause);
    }
    std::fs::File::create(arena.path("big")).unwrap().set_len(1 << 30).unwrap();
    refused("32 MiB");
}

/// What a file reads as: each game's White, or else the error.
fn read_all(text: &str) -> Vec<String> {
    let white = |record: Record| record.players[Color::White].clone();
    let records = Records::new(text.as_bytes(), "f");
    records.map(|record| record.map_or_else(|error| error.to_string(), white)).collect()
}

fn game_of(white: &str) -> String {
    with(&format!(r#","white":"{white}","decisions":[{{"event":0,"side":"white"}}]"#))
}

fn spread(record: &str) -> String {
    serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(record).unwrap())
        .unwrap()
}

#[test]
fn records_may_be_laid_out_in_any_way_that_json_allows() {
    let [a, b] = [game_of(r#"a}\"{"#), game_of("b")];
    let flush_left = |record| spread(record).lines().map(str::trim).collect::<Vec<_>>().join("\n");
    for text in [
        format!("{}\n{}\n", spread(&a), spread(&b)),
        format!("{}\n\n{}", flush_left(&a), flush_left(&b)),
        format!("{a}{b}"),
        format!("[{a}, {b}]"),
        spread(&format!("[{a}, {b}]")),
    ] {
        assert_eq!(read_all(&text), ["a}\"{", "b"], "{text}");
    }
}

#[test]
fn the_manuals_record_opens_as_it_is_printed() {
    let manual = include_str!("../../../docs/records.md");
    let shown = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(read_all(shown), ["new"]);
}

#[test]
fn a_record_cut_short_anywhere_hides_no_game_after_it() {
    let [a, b] = [game_of("a"), game_of("b")];
    let cut = (1..a.len()).map(|length| &a[..length]);
    for (torn, gap) in
        cut.flat_map(|torn| ["\n", "", "\0\0\0", "\0\0\0e4\"]}\n"].map(|g| (torn, g)))
    {
        let read = read_all(&format!("{b}\n{torn}{gap}{b}\n{b}\n"));
        assert!(read.len() == 4 && read[1].starts_with("f: line 2: "), "{torn}{gap}: {read:?}");
        assert_eq!([&read[0], &read[2], &read[3]], ["b"; 3]);
    }
    let spread_out = spread(&a);
    let first_lines = spread_out.lines().take(3).collect::<Vec<_>>().join("\n");
    assert_eq!(read_all(&format!("{first_lines}\n{spread_out}")).last().unwrap(), "a");
}

#[test]
fn an_overlong_line_hides_no_game_after_it() {
    let read = read_all(&format!("{}\n{}\n", "\0".repeat(Record::MOST_BYTES + 1), game_of("a")));
    assert_eq!(read, ["f: line 1: longer than 32 MiB", "a"]);
}

#[test]
fn an_error_about_a_value_names_its_key_and_no_rust_type() {
    for (keys, error) in [
        (
            r#","seed":-4"#,
            "seed: invalid value: integer `-4`, expected a whole number, not below zero",
        ),
        (r#","luck":"much""#, r#"luck: invalid type: string "much", expected a number"#),
        (r#","white":[]"#, "white: invalid type: list, expected a string"),
        (r#","match":7"#, "match: invalid type: integer `7`, expected an object"),
        (r#","match":{}"#, "match: missing key `game`"),
        (
            r#","decisions":[{"event":0.5}]"#,
            "decisions[0].event: invalid type: floating point `0.5`, expected a whole number, not below zero",
        ),
    ] {
        assert_eq!(Record::from_json(&with(keys)).unwrap_err().to_string(), error);
    }
}

#[test]
fn unknown_keys_are_written_back_at_every_level_as_they_were_spelt() {
    let keys = r#","id":123456789012345678901234567890,"date":7,"rules":{"drawclock":30,"Fog":[1.50]},
        "match":{"game":1,"hall":"B","settings":{"host":null}},
        "decisions":[{"event":0,"side":"white","depth":9}]"#;
    let mut record = Record::from_json(&with(keys)).unwrap();
    record.game.play("e7e5".parse().unwrap()).unwrap();
    let written = record.to_json();
    for kept in [
        r#""id":123456789012345678901234567890"#,
        r#""date":7"#,
        r#""BattleGoal":"all","Fog":[1.50]}"#,
        r#""host":null},"hall":"B"}"#,
        r#""depth":9}]"#,
        r#""events":["e2e4","e7e5"]"#,
    ] {
        assert!(written.contains(kept), "{kept} in {written}");
    }
    assert!(!written.contains(['\n']) && !written.contains("drawclock"));
    record.decisions[0].side = Color::Black;
    assert!(!record.to_json().contains("depth"));
}

#[test]
fn a_record_may_have_been_through_a_data_frame_or_a_chat() {
    for [format, seed, luck] in [["1.0", "7.0", "-1"], [r#""1""#, r#""7""#, r#""-1.0""#]] {
        let keys = format!(r#","seed":{seed},"luck":{luck},"match":{{"game":{seed}}}"#);
        let text = format!("// Mine\n```json\n{}\n```\n", with(&keys).replacen('1', format, 1));
        let records: Vec<_> = Records::new(text.as_bytes(), "f").map(Result::unwrap).collect();
        let [Record { seed, luck, fixture: Some(fixture), .. }] = &records[..] else { panic!() };
        assert_eq!((*seed, *luck, fixture.game), (Some(7), Some(-1.0), 7));
    }
}

#[test]
fn an_error_about_a_sheets_value_names_its_key_and_no_rust_type() {
    let error = Sheet::from_toml(&sheet().replacen("number=1", "number='one'", 1)).unwrap_err();
    let expected = "'line 4': number: invalid type: string \"one\", expected a number from 1 to 12";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_record_keeps_warbands_that_name_its_own_sheet_and_leaves_an_empty_one_out() {
    let json = |rules: &Rules| Record::new(Game::new(rules), ByColor::default()).to_json();
    let mut rules = Rules::new(Variant::Trickster);
    rules.add_sheet(Sheet::from_toml(include_str!("../../sheets/marsh.toml")).unwrap()).unwrap();
    assert!(!json(&rules).contains("Warbands"));
    rules.set(HouseRule::Warbands, "marsh").unwrap();
    assert_eq!(Record::from_json(&json(&rules)).unwrap().game.rules(), &rules);
}
