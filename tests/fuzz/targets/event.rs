//! Any word is refused, or is an event that reads back as itself and that no game chokes on.
#![no_main]

use astragal_engine::{Event, Game, Rules, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut games: Vec<Game> = Variant::ALL.iter().map(|&v| Game::new(&Rules::new(v))).collect();
    for event in text.split(' ').filter_map(|word| word.parse::<Event>().ok()) {
        assert_eq!(event.to_string().parse(), Ok(event));
        for game in &mut games {
            let length = game.events().len();
            let played = game.play(event).is_ok();
            assert_eq!(game.events().len(), length + usize::from(played));
        }
    }
});
