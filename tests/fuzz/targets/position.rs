//! Any text is refused, or is a game whose position string reads back as itself and can go on.
#![no_main]

use astragal_engine::{Color, Eyes, Game, Rules, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &variant in Variant::ALL {
        let rules = Rules::new(variant);
        let Ok(game) = Game::parse(&rules, text) else { continue };
        for eyes in [Eyes::All, Eyes::Side(Color::Black)] {
            let fen = game.fen(eyes);
            assert_eq!(Game::parse(&rules, &format!("fen {fen}")).unwrap().fen(Eyes::All), fen);
            Game::parse(&rules, &game.text(eyes)).unwrap();
        }
        if game.status().actor == astragal_engine::Actor::Side(game.turn()) {
            game.clone().play(*game.legal(game.turn()).last().unwrap()).unwrap();
        }
    }
});
