//! The chances of a win, a draw and a loss agree with the score, and are true where that is proven.

use crate::support::{game, go, random_game, rng, searcher};
use astragal_engine::*;

fn report(game: &Game, limits: &Limits) -> Report {
    let mut searcher = searcher();
    searcher.set_wdl(true);
    searcher.set_lines(3).unwrap();
    go(&mut searcher, game, Color::White, limits).report
}

#[test]
fn a_proven_result_has_its_true_chances() {
    let pennies = "warbands=-/veil:2,3,4,5,6,7 burnt=2,3,4,5,6,7,8,9,11,12/1,3,4,5,6,7,8,10,11,12";
    let pennies = format!("8/8/8/3k4/4K3/8/8/8 w - - 99 1 {pennies} moves e4d5");
    for (variant, position, [win, draw, loss]) in [
        // Finished games.
        (Variant::Battle, "8/8/8/8/8/8/8/4K3 b - - 0 1", [1.0, 0.0, 0.0]),
        (Variant::Battle, "k7/8/8/8/8/8/8/4K3 w - - 100 1", [0.0, 1.0, 0.0]),
        (Variant::Chess, "k7/2Q5/8/8/8/8/8/4K3 b - - 0 1", [0.0, 1.0, 0.0]),
        (Variant::Chess, "k7/8/1K6/8/8/8/8/7R w - - 0 1", [1.0, 0.0, 0.0]),
        // Bishops on different colours never meet, and two rooks' fight is a coin flip.
        (Variant::Battle, "7b/8/8/8/8/8/8/1B6 w - - 0 1", [0.0, 1.0, 0.0]),
        (Variant::Battle, "r7/8/8/8/8/8/8/R7 w - - 0 1 moves a1a8", [0.5, 0.0, 0.5]),
        (Variant::Battle, "8/8/8/2k5/8/1K6/8/8 w - - 0 1 points=b3:3,c5:2", [0.6933, 0.0, 0.3067]),
        // The knight wins the game, or leaves bishops that never meet.
        (Variant::Battle, "7b/5N2/8/8/8/8/8/1B6 w - - 0 1 points=- moves f7h8", [0.5, 0.5, 0.0]),
        // Only White can win, so all that is no win is a draw.
        (Variant::Chance, "7k/8/8/8/8/8/8/K1R5 w - - 97 1", [0.125, 0.875, 0.0]),
        (Variant::Trickster, &pennies, [0.5, 0.5, 0.0]),
    ] {
        let game = game(variant, &format!("fen {position}"));
        let wdl = report(&game, &Limits::nodes(200_000).with_depth(8)).wdl.unwrap();
        let errors = [wdl.win - win, wdl.draw - draw, wdl.loss - loss];
        assert!(errors.iter().all(|error| error.abs() < 0.002), "{wdl:?} in {position}");
    }
}

#[test]
fn the_three_chances_agree_with_every_score_and_change_no_choice() {
    for &variant in Variant::ALL {
        random_game(&Rules::new(variant), &mut rng(3), |game| {
            if !game.events().len().is_multiple_of(7) {
                return;
            }
            let with = report(game, &Limits::nodes(300));
            let lines = with.lines.iter().map(|line| (line.score, line.wdl));
            for (score, wdl) in lines.chain([(with.score, with.wdl)]) {
                let Wdl { win, draw, loss } = wdl.unwrap();
                assert!(win >= 0.0 && draw >= 0.0 && loss >= 0.0, "{wdl:?}");
                assert!((win + draw + loss - 1.0).abs() < 1e-9);
                assert!((win + draw / 2.0 - score.expected().get()).abs() < 1e-9);
                assert_eq!(wdl.unwrap().thousandths().iter().sum::<u32>(), 1000);
            }
            let mut plain = searcher();
            plain.set_lines(3).unwrap();
            let without = go(&mut plain, game, Color::White, &Limits::nodes(300)).report;
            assert_eq!((without.wdl, without.score, without.nodes), (None, with.score, with.nodes));
        });
    }
}

#[test]
fn a_trickster_search_gives_its_chances_where_it_was_cut_off_among_tricks() {
    // The chances are then read along lines of tricks that the search itself never came to.
    let set_up = "warband:ember:1,3,5,7,9,12/iron:1,3,5,7,9,12 army:KQRR/KQRR \
        K@a1 K@a5 Q@b1 Q@b5 R@c1 R@c5 R@d1 R@d5";
    for seed in 1..=10 {
        let mut game = game(Variant::Trickster, &format!("startpos moves {set_up}"));
        let mut searcher = searcher();
        searcher.set_wdl(true);
        let mut players = playout::from_fn(|seen| {
            let limits = Limits::nodes(100 * seed);
            let decision = searcher.search(&seen.view(), &limits, &Control::new(), |_| {});
            let Wdl { win, draw, loss, .. } = decision.report.wdl.unwrap();
            assert!((win + draw + loss - 1.0).abs() < 1e-6 && draw >= 0.0);
            decision.best.unwrap()
        });
        playout::play_out(&mut game, &mut players, &mut playout::Dealer::new(seed)).unwrap();
    }
}
