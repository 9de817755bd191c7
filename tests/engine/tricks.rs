//! The mixes of all of a side's possible hands form one strategy that cannot be exploited.

use crate::support::{cards, game, go, hands, rng, searcher, warband};
use astragal_engine::*;
use rand::seq::{IndexedRandom, IteratorRandom};

/// For each hand, each choice with its probability.
type Strategy = Vec<(Cards, Vec<(CardChoice, f64)>)>;

/// A game in which every bundled sheet is in play, and `marsh` too.
fn with_all_sheets(position: &str) -> Game {
    let mut rules = Rules::new(Variant::Trickster);
    rules.add_sheet(Sheet::from_toml(include_str!("../sheets/marsh.toml")).unwrap()).unwrap();
    rules.set(HouseRule::Warbands, "all").unwrap();
    Game::parse(&rules, position).unwrap()
}

/// Asks a fresh engine for its mix with every hand. `position` has `HANDS` in place of that field.
fn strategy(position: &str, side: Color, new_searcher: fn() -> Searcher) -> Strategy {
    let with =
        |hands: String| with_all_sheets(&position.replace("HANDS", &format!("hands={hands}")));
    let left = !with("?/?".into()).deck(side, Eyes::All).unwrap().burnt();
    let mix = |hand: Cards| {
        let mut searcher = new_searcher();
        let game = with(
            ByColor::from_fn(|color| if color == side { hand.to_string() } else { "?".into() })
                .to_string(),
        );
        let choice = |line: &Line| match line.pv[..] {
            [Event::Choice(Choice::Card(choice))] => (choice, line.mix.unwrap()),
            _ => panic!("expected a card, not {line:?}"),
        };
        (
            hand,
            go(&mut searcher, &game, side, &Limits::depth(3))
                .report
                .lines
                .iter()
                .map(choice)
                .collect(),
        )
    };
    hands(left).into_iter().map(mix).collect()
}

/// What the two best replies gain together, with every pair of cards played out by the rules.
fn exploitability(position: &str, new_searcher: fn() -> Searcher) -> f64 {
    let blind = with_all_sheets(&position.replace("HANDS", "hands=?/?"));
    let left = ByColor::from_fn(|side| !blind.deck(side, Eyes::All).unwrap().burnt());
    let score = |side: Color, ours: Card, theirs: Card| {
        let mut game = blind.clone();
        let cards = ByColor::from_fn(|color| if color == side { ours } else { theirs });
        game.play(format!("card:{cards}").parse().unwrap()).unwrap();
        if game.status().phase == Phase::Draw {
            game.play("draw:?/?".parse().unwrap()).unwrap();
        }
        game.status().outcome.expect("the trick ends the game").score(side)
    };
    let best_reply = |side: Color| {
        let (theirs, mut played) = (strategy(position, !side, new_searcher), [0.0; 13]);
        for (hand, mix) in &theirs {
            for &(choice, chance) in mix {
                let cards = if let CardChoice::Held(card) = choice {
                    Cards::from_iter([card])
                } else {
                    left[!side] & !*hand
                };
                cards.iter().for_each(|card| {
                    played[usize::from(card.number())] +=
                        chance / (cards.len() * theirs.len()) as f64
                });
            }
        }
        let worth = |ours| {
            left[!side]
                .iter()
                .map(|card| played[usize::from(card.number())] * score(side, ours, card))
                .sum::<f64>()
        };
        let best = |hand: &Cards| {
            let pile = left[side] & !*hand;
            hand.iter()
                .map(worth)
                .fold(pile.iter().map(worth).sum::<f64>() / pile.len().max(1) as f64, f64::max)
        };
        hands(left[side]).iter().map(best).sum::<f64>() / theirs.len() as f64
    };
    best_reply(Color::White) + best_reply(Color::Black) - 1.0
}

const KINGS: &str = "fen 8/8/8/3k4/4K3/8/8/8 w - - 99 1";

/// A trick in which it matters not to give one's hand away.
fn bluffing_trick() -> String {
    let cards =
        "warbands=veil:1,2,3,9,10,12/veil:1,2,4,6,7,8 HANDS burnt=1,4,5,6,7,11,12/2,5,6,8,9,11,12";
    format!("{KINGS} {cards} moves e4d5")
}

#[test]
fn the_solved_trick_gives_nothing_away() {
    assert!(exploitability(&bluffing_trick(), searcher) <= 0.005);
}

#[test]
#[cfg(feature = "lab")]
fn averaging_over_deals_can_be_exploited_in_the_same_trick() {
    let averaging = || {
        let mut lab = internals::LabSearcher::from(searcher());
        lab.tune("rival=averaged-deals").unwrap();
        std::mem::take(&mut *lab)
    };
    let averaged = exploitability(&bluffing_trick(), averaging);
    assert!(averaged > 0.03, "{averaged}");
}

#[test]
fn generated_tricks_that_end_the_game_cannot_be_exploited() {
    let mut rng = rng(4);
    for burnt in (0..=10).chain(4..=9).chain(5..=8) {
        let (white, black) = (warband(&mut rng), warband(&mut rng));
        let burnt = ByColor::new(cards(burnt, &mut rng), cards(burnt, &mut rng));
        let position = format!("{KINGS} warbands={white}/{black} HANDS burnt={burnt} moves e4d5");
        let gain = exploitability(&position, searcher);
        assert!(gain <= 0.005, "{gain} in {position}");
    }
}

#[test]
fn tricks_with_standing_modifiers_cannot_be_exploited_either() {
    let (mut rng, rules) = (rng(5), with_all_sheets("startpos").rules().clone());
    let sheets: Vec<_> = rules.sheets().iter().filter(|sheet| sheet.format() == 2).collect();
    let mut with_modifiers = 0;
    for burnt in (2..=9).chain(5..=8) {
        let warbands = ByColor::from_fn(|_| {
            let sheet = sheets.choose(&mut rng).unwrap();
            let picks = sheet.offers().iter().map(|offer| offer.pick).sample(&mut rng, 6);
            Warband::from_picks(sheet, picks).unwrap()
        });
        let burnt = ByColor::new(cards(burnt, &mut rng), cards(burnt, &mut rng));
        let position = format!("{KINGS} warbands={warbands} HANDS burnt={burnt} moves e4d5");
        let gain = exploitability(&position, searcher);
        assert!(gain <= 0.005, "{gain} in {position}");

        let mut game = with_all_sheets(&position.replace("HANDS", "hands=?/?"));
        game.play("card:top/top".parse().unwrap()).unwrap();
        let tops = burnt.map(|burnt| (!burnt).iter().next().unwrap());
        game.play(format!("draw:{tops}").parse().unwrap()).unwrap();
        with_modifiers += usize::from(game.contest().unwrap().modifiers != ByColor::default());
    }
    assert!(with_modifiers >= 4, "{with_modifiers}");
}

#[test]
fn sampled_deals_owe_nothing_to_the_hidden_cards_or_to_the_seed() {
    // Black holds 1 and 2 or 11 and 12 when White has to move, and many attacks are to be had.
    let report = |hand: &str, drawn: u8, seed: u64, sampled_tricks: u8| {
        let board = "r3k2r/2q2p2/3p4/2B1n3/3PP3/2Q5/5P2/R3K2R b - - 0 1";
        let cards = format!("warbands=marsh:8,a,b,c,d,f/wild-hunt:1,3,12,a,c,f hands=5,9/3,{hand}");
        let trick = format!("d6c5 card:5/3 draw:10/{drawn}");
        let game = with_all_sheets(&format!("fen {board} {cards} moves {trick}"));
        let mut searcher = searcher();
        searcher.set_seed(seed);
        searcher.set_lines(3).unwrap();
        internals::set_params(&mut searcher, |it| it.hand_memory.sampled_tricks = sampled_tricks);
        let report = go(&mut searcher, &game, Color::White, &Limits::depth(4)).report;
        (report.nodes, report.lines)
    };
    assert_eq!(report("1", 2, 1, 2), report("11", 12, 2, 2));
    assert_ne!(report("1", 2, 1, 2), report("1", 2, 1, 0), "the samples count");
}

#[test]
fn the_hand_counts_for_more_where_a_king_can_be_attacked() {
    let gain = |board: &str| {
        let expect = |hand| {
            let game = game(Variant::Trickster, &format!("fen {board} w - - 0 1 hands={hand}/?"));
            go(&mut searcher(), &game, Color::White, &Limits::depth(1))
                .report
                .score
                .expected()
                .get()
        };
        expect("11,12") - expect("4,5")
    };
    let (walled, open) =
        (gain("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"), gain("q1q4k/8/8/8/8/8/8/1K1Q1Q2"));
    assert!(0.0 < walled && 2.0 * walled < open, "{walled} {open}");
}

#[test]
fn what_a_side_learnt_with_its_own_hand_does_not_colour_the_trick() {
    let start = "fen 4k3/2p5/8/3r4/4B3/8/5P2/4K3 w - - 7 9 hands=2,11/?";
    let attack = game(Variant::Trickster, &format!("{start} moves e4d5"));
    let mut used = searcher();
    go(&mut used, &game(Variant::Trickster, start), Color::White, &Limits::depth(3));
    let lines = |searcher: &mut Searcher| {
        go(searcher, &attack, Color::White, &Limits::depth(3)).report.lines
    };
    assert_eq!(lines(&mut used), lines(&mut searcher()));
}

#[test]
fn without_its_own_hand_the_engine_values_a_trick_but_chooses_no_card() {
    // Plain decks with only 1, 2 and 3 left against 10, 11 and 12: the attack fails, and it is a draw.
    let burnt = "burnt=4,5,6,7,8,9,10,11,12/1,2,3,4,5,6,7,8,9";
    let game = game(Variant::Trickster, &format!("{KINGS} {burnt} moves e4d5"));
    let decision = go(&mut searcher(), &game, Color::White, &Limits::depth(2));
    assert_eq!(decision.best, None);
    assert!((decision.report.score.expected().get() - 0.5).abs() < 1e-4);
}

#[test]
fn a_card_that_takes_the_king_for_certain_is_always_played() {
    // The queen's 12 beats anything under the king's ceiling of 11.
    let burnt = "burnt=3,4,5,6,7,8,9,10,11/3,4,5,6,7,8,9,10,11";
    let text =
        format!("fen 4k3/pppp4/8/8/8/8/PPPPQ3/4K3 w - - 0 1 hands=1,12/? {burnt} moves e2e8");
    let report =
        go(&mut searcher(), &game(Variant::Trickster, &text), Color::White, &Limits::depth(2))
            .report;
    assert!(report.score.expected().get() > 0.999, "{report:?}");
}

#[test]
fn the_last_cards_of_a_round_count_for_nothing_once_they_are_played() {
    // White's last card, the 12, is sure to take the pawn. Then both decks are whole again.
    let burnt = "burnt=1,2,3,4,5,6,7,8,9,10,11/2,3,4,5,6,7,8,9,10,11,12";
    let start = format!("fen 2q1k3/5ppp/8/p7/8/8/5PPP/R2QK3 w - - 0 1 hands=12/1 {burnt}");
    let next_round = game(Variant::Trickster, "fen 2q1k3/5ppp/8/R7/8/8/5PPP/3QK3 b - - 0 1");
    let for_white = searcher().evaluate(&next_round).network.unwrap().expected().get();

    let mut limits = Limits::depth(1);
    limits.search_moves = vec!["a1a5".parse().unwrap()];
    let decision = go(&mut searcher(), &game(Variant::Trickster, &start), Color::White, &limits);
    let searched = decision.report.score.expected().get();
    assert!((searched - for_white).abs() < 0.002, "{searched} against {for_white}");
}
