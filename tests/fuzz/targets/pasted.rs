//! Any line is refused, holds nothing, or is a game that reads back as itself.
#![no_main]

use astragal::internals::read_pasted;
use astragal_engine::{Eyes, Rules, Variant};

libfuzzer_sys::fuzz_target!(|line: &str| {
    let rules = Rules::new(Variant::Chess);
    let Ok(Some(first)) = read_pasted(line, &rules, None) else { return };
    let (fen, variant) = (first.game.fen(Eyes::All), first.game.rules().variant());
    let again = read_pasted(&fen, &rules, Some(variant)).unwrap().unwrap();
    assert_eq!(again.game.fen(Eyes::All), fen);
});
