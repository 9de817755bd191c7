//! The typed view of a game's events: outcomes, halves, check, and deals that fit a view.

use crate::support::{contested_variants, game, random_game, random_rules, rng};
use astragal_engine::*;
use std::collections::HashMap;

const ROOKS: &str = "fen 4k3/8/8/3r4/8/8/8/3RK3 w - - 0 1";

/// Shows `visit` every moment of a few random games of each variant, under random house rules.
fn each_moment(mut visit: impl FnMut(&Game)) {
    for (seed, variant) in (0..9).zip(contested_variants().cycle()) {
        let mut rng = rng(seed);
        random_game(&random_rules(variant, &mut rng), &mut rng, &mut visit);
    }
}

fn after(game: &Game, event: Event) -> Game {
    let mut game = game.clone();
    game.play(event).unwrap();
    game
}

/// Every way that so many dice can fall.
fn every_throw(dice: u8) -> Vec<Faces> {
    let faces = |n: u32| (0..dice.into()).map(move |die| (n / 6u32.pow(die) % 6) as u8 + 1);
    let throw = |n| Faces::new(&faces(n).collect::<Vec<_>>()).unwrap();
    (0..6u32.pow(dice.into())).map(throw).collect()
}

#[test]
fn a_throws_outcomes_lead_where_all_its_throws_do_and_as_often() {
    let chance = "fen 4k3/P7/8/8/8/8/8/4K3 w - - 0 1";
    for (variant, text, results) in [
        (Variant::Battle, "fen 4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1 moves e4d5 wager:0/2", 3),
        // A stake of 6 wins whatever falls.
        (Variant::Battle, "fen 4k3/8/8/3p4/4Q3/8/8/4K3 w - - 0 1 moves e4d5 wager:6/0", 1),
        (Variant::Chance, "startpos", 3),
        (Variant::Chance, chance, 3),
        (Variant::Chance, &format!("{chance} moves dice:1 a7a8q"), 2),
        (Variant::Chance, "fen 4k3/4r3/8/8/8/8/8/4K3 w - - 0 1", 2),
    ] {
        let game = game(variant, text);
        let throws: Vec<Event> = match game.status().dice.unwrap() {
            Owed::One(dice) => every_throw(dice).into_iter().map(Event::Dice).collect(),
            Owed::Each(dice) => {
                let black = every_throw(dice[Color::Black]);
                let beside = |w| black.iter().map(move |&b| Event::DiceEach(ByColor::new(w, b)));
                every_throw(dice[Color::White]).into_iter().flat_map(beside).collect()
            }
        };
        let place = |throw| {
            let next = after(&game, throw);
            (next.position(Eyes::All), next.status().phase, next.legal(next.turn()))
        };
        let outcomes = game.outcomes();
        assert_eq!(outcomes.len(), results, "{text}");
        for ChanceOutcome { event, result, probability, .. } in outcomes {
            let alike: Vec<_> = throws.iter().filter(|&&it| place(it) == place(event)).collect();
            let (ways, all) = (alike.len() as u64, throws.len() as u64);
            assert_eq!(ways * probability.denominator, all * probability.numerator, "{text}");
            assert!(alike.iter().all(|&&throw| game.throw_result(throw) == result), "{text}");
            assert_eq!(game.odds().unwrap().of(result.unwrap()), probability);
        }
    }
}

#[test]
fn every_deal_and_every_draw_is_an_outcome() {
    // Two of twelve cards can be held in 66 ways. Under a known hand lie ten cards; under an
    // unknown one, from which the 4 was played, any of eleven.
    for (rest, count) in [
        ("", 66 * 66),
        ("hands=3,9/4,7 moves d1d5 card:top/4", 10 * 10),
        ("hands=3,9/? moves d1d5 card:top/4", 10 * 11),
    ] {
        let game = game(Variant::Trickster, &format!("{ROOKS} {rest}"));
        let outcomes = game.outcomes();
        let games = outcomes.iter().map(|it| after(&game, it.event).text(Eyes::All));
        assert_eq!(games.collect::<std::collections::HashSet<_>>().len(), count);
        assert!(outcomes.iter().all(|it| it.probability.to_string() == format!("1/{count}")));
    }
}

#[test]
fn only_chance_has_outcomes_and_they_add_up_to_one() {
    each_moment(|game| {
        let total: f64 = game.outcomes().iter().map(|it| it.probability.to_f64()).sum();
        assert!((total - f64::from(game.status().actor == Actor::Chance)).abs() < 1e-9);
    });
}

#[test]
fn every_event_is_made_of_its_parties_halves_each_of_which_is_allowed() {
    let mut last: Option<Game> = None;
    each_moment(|game| {
        if let (Some(before), Some(&event)) = (last.replace(game.clone()), game.events().last()) {
            for side in Color::ALL {
                let checked = before.check_half(side, event.half(side));
                assert_eq!(checked.is_ok(), before.parties().contains(&side), "{event}");
            }
            let whole = match *before.parties() {
                [side] => event.half(side).alone(),
                _ => Half::join(event.half(Color::White), event.half(Color::Black)),
            };
            assert_eq!(whole, Some(event));
        }
    });
}

#[test]
fn a_half_that_the_rules_forbid_is_refused_with_its_cause() {
    let drawing = game(Variant::Trickster, &format!("{ROOKS} hands=3,9/4,7 moves d1d5 card:top/4"));
    let duel = game(Variant::Chance, &format!("{ROOKS} moves dice:2 d1d5"));
    for (game, half, cause) in [
        (&drawing, Half::Draw(Card::new(9)), "expected a card from white's pile"),
        (&drawing, Half::Draw(None), "white chose top"),
        (&drawing, Half::Hand(Hand::HIDDEN), "the phase is draw"),
        (&duel, Half::Total(19), "expected totals from 3 to 18"),
        (&duel, Half::Dice(Faces::new(&[1, 2]).unwrap()), "the phase is duel"),
    ] {
        let error = game.check_half(Color::White, half).unwrap_err();
        assert!(error.explanation().starts_with(cause), "{error}");
    }
}

#[test]
fn a_choice_is_forced_when_it_is_the_only_legal_one() {
    each_moment(|game| {
        for side in Color::ALL {
            let legal = game.legal(side);
            assert_eq!(game.forced(side), (legal.len() == 1).then(|| legal[0]));
        }
    });
}

#[test]
fn only_chess_and_chance_chess_have_check() {
    let attacked = "fen 4k3/4r3/8/8/8/8/8/4K3 w - - 0 1";
    for &variant in Variant::ALL {
        let has_check = matches!(variant, Variant::Chess | Variant::Chance);
        assert_eq!(game(variant, attacked).in_check(), has_check, "{variant}");
        assert!(!game(variant, ROOKS).in_check());
    }
}

#[test]
fn a_turn_is_under_way_when_its_position_string_needs_events() {
    each_moment(|game| assert_eq!(game.in_mid_turn(), game.fen(Eyes::All).contains(" moves ")));
}

#[test]
fn constructors_refuse_what_no_event_could_hold() {
    assert_eq!(Faces::new(&[2, 6]), "26".parse().ok());
    assert!([&[][..], &[0], &[7], &[1; 11]].iter().all(|faces| Faces::new(faces).is_none()));
    assert_eq!(Hand::new(Cards::from_iter(Card::new(3))), "3,?".parse().ok());
    assert_eq!(Hand::new(Cards::ALL), None);
    assert_eq!(Army::new([Role::Pawn, Role::King]), "KP".parse().ok());
    assert_eq!(Army::new([Role::Pawn; 25]), None);
}

#[test]
fn each_further_copy_of_a_piece_is_taxed_three_more_than_the_last() {
    let tax = |army: &str| army.parse::<Army>().unwrap().tax();
    assert_eq!(["KP", "KQRRBBNNPPPPPPPP", "KQQ", "KQQQ", "KQQRRRR"].map(tax), [0, 0, 3, 9, 12]);
}

#[test]
fn a_game_dealt_afresh_looks_the_same_to_its_viewer_and_has_no_unknown_card() {
    let mut dice = Dice::new(1);
    let crowded = "fen rnbqkbnr/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPPP/RNBQKBNR w - - 0 1";
    let mut game = game(Variant::Trickster, &format!("{crowded} hands=3,9/1,12"));
    let mut players = playout::SimplePlayer::new(playout::Strategy::Greedy, 1);
    let mut deals = 0;
    while let Some(event) = playout::next_event(&game, &mut players, &mut dice).unwrap() {
        game.play(event).unwrap();
        deals += usize::from(matches!(event, Event::Deal(_)));
        for eyes in [Eyes::Side(Color::White), Eyes::Public] {
            let seen = game.seen_by(eyes);
            assert_eq!(seen.text(Eyes::All), game.text(eyes));
            let dealt = seen.deal_unknown(&mut dice);
            assert!(!dealt.text(Eyes::All).contains('?'));
            assert_eq!(dealt.text(eyes), game.text(eyes));
        }
    }
    assert!(deals > 0, "the game never reached a second round");
}

#[test]
fn an_unknown_hand_is_any_two_cards_that_are_not_burnt_and_each_as_often() {
    let text = format!("{ROOKS} burnt=1,2/1,2 moves d1d5 card:5/5 draw:?/?");
    let (game, mut dice) = (game(Variant::Trickster, &text), Dice::new(1));
    let mut counts = HashMap::<Hand, u32>::new();
    for _ in 0..7200 {
        let deck = game.deal_unknown(&mut dice).deck(Color::Black, Eyes::All).unwrap();
        *counts.entry(deck.hand().unwrap()).or_default() += 1;
    }
    // Nine cards make 36 hands, each due 200 times with a standard deviation of 14.
    assert_eq!(counts.len(), 9 * 8 / 2);
    assert!(counts.values().all(|count| (140..260).contains(count)), "{counts:?}");
}
