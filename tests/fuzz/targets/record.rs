//! Any file is refused line by line, or holds records that read back as themselves once written.
#![no_main]

use astragal::internals::{Record, Records};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Records::new(bytes, "fuzz").flatten() {
        let written = record.to_json();
        let lines: Vec<Record> =
            Records::new(written.as_bytes(), "again").map(Result::unwrap).collect();
        let [again] = &lines[..] else { panic!("one record became {}", lines.len()) };
        assert_eq!(again.game.events(), record.game.events());
        assert_eq!(again.game.status(), record.game.status());
        assert_eq!((&again.players, &again.ending), (&record.players, &record.ending));
        assert_eq!((&again.fixture, again.seed), (&record.fixture, record.seed));
        assert_eq!(again.decisions.len(), record.decisions.len());
    }
});
