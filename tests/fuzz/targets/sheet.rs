//! Any text is refused, or is a sheet that reads back as itself, and with which a game can be played
//! and searched.
#![no_main]

use astragal_engine::playout::{Dealer, SimplePlayer, Strategy, play_out};
use astragal_engine::{
    Color, Control, Eyes, Game, Limits, Rules, Searcher, Sheet, Variant, Warband,
};

const BOARD: &str = "4k3/8/1nbrqp2/2p5/2P5/1NBRQP2/8/4K3 w - - 90 1";
const PICKS: usize = 6;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(sheet) = Sheet::from_toml(text) else { return };
    assert_eq!(Sheet::from_toml(&sheet.to_toml()).as_ref(), Ok(&sheet));
    let mut rules = Rules::new(Variant::Trickster);
    if rules.add_sheet(sheet.clone()).is_err() {
        return;
    }

    // The first picks are cards, and the last are standing modifiers, if the sheet has both.
    let picks = sheet.offers().iter().map(|offer| offer.pick);
    let white = Warband::from_picks(&sheet, picks.clone().take(PICKS)).unwrap();
    let black = Warband::from_picks(&sheet, picks.rev().take(PICKS)).unwrap();
    let fen = format!("{BOARD} warbands={white}/{black} hands=1,2/11,12");
    let mut game = Game::from_fen(&rules, &fen).unwrap();

    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    let decision =
        searcher.search(&game.view(Color::White), &Limits::nodes(20), &Control::new(), |_| {});
    assert!(game.allows(Color::White, decision.best.unwrap()));
    assert!((0.0..=1.0).contains(&decision.report.score.expected().get()));

    let seed = text.len() as u64;
    let mut players = SimplePlayer::new(Strategy::Brawler, seed);
    play_out(&mut game, &mut players, &mut Dealer::new(seed)).unwrap();
    assert_eq!(Game::from_fen(&rules, &game.fen(Eyes::All)).unwrap().status(), game.status());
});
