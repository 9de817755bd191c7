//! Trickster's set-up responds to what it is faced with.

use crate::support::{game, go, searcher};
use astragal_engine::*;
use std::collections::HashSet;

/// White's choices under twenty seeds.
fn choices(game: &Game) -> Vec<Choice> {
    let mut searcher = searcher();
    let choose = |seed| {
        searcher.set_seed(seed);
        match go(&mut searcher, game, Color::White, &Limits::nodes(3000)).best {
            Some(Event::Choice(choice)) => choice,
            other => panic!("expected a choice, not {other:?}"),
        }
    };
    (1..=20).map(choose).collect()
}

#[test]
fn warbands_and_armies_vary_from_game_to_game() {
    for position in ["startpos", "startpos moves warband:-/iron:1,2,3,4,5,6"] {
        assert!(
            HashSet::<Choice>::from_iter(choices(&game(Variant::Trickster, position))).len() > 1,
            "{position}"
        );
    }
}

#[test]
fn a_users_sheet_is_chosen_when_it_is_plainly_best() {
    let card = |n| {
        format!(
            "[[card]]\nnumber={n}\nname='x'\neffect='power'\namount=12\nwhen='always'\nreset=true\n"
        )
    };
    let text = format!("name='giants'\ntitle='Giants'\n{}", (1..=12).map(card).collect::<String>());
    let mut rules = Rules::new(Variant::Trickster);
    rules.add_sheet(Sheet::from_toml(&text).unwrap()).unwrap();
    // The reversals of `veil` are a real answer to giants, and score about half against them.
    rules.set(HouseRule::Warbands, "giants,ember,iron").unwrap();
    let is_giants =
        |choice: &Choice| matches!(choice, Choice::Warband(band) if band.sheet() == Some("giants"));
    assert!(choices(&Game::new(&rules)).iter().all(is_giants));
}

#[test]
fn the_army_follows_the_ceilings() {
    let knights = |ceilings| -> u8 {
        let mut rules = Rules::new(Variant::Trickster);
        rules.set(HouseRule::Ceilings, ceilings).unwrap();
        let armies = choices(&Game::parse(&rules, "startpos moves warband:-/-").unwrap());
        armies
            .iter()
            .map(
                |choice| if let Choice::Army(army) = choice { army.count(Role::Knight) } else { 0 },
            )
            .sum()
    };
    // A knight that outranks everything, against one that loses to everything for nearly the same price.
    assert!(knights("3,5,3,3,3,3") > knights("7,5,7,7,7,7"));
}

const ARMIES: &str = "army:KQRRBBNNPPPPPPPP/KQRRBBNNPPPPPPPP";

fn expect(game: &Game, side: Color) -> f64 {
    go(&mut searcher(), game, side, &Limits::nodes(2000)).report.score.expected().get()
}

#[test]
fn an_uneven_pair_of_warbands_shows_in_every_later_phase() {
    // What White scored from here in matches of 300 games, give or take 0.03.
    for (armies, scored) in [("", 0.05), (ARMIES, 0.06)] {
        let game = game(
            Variant::Trickster,
            &format!("startpos moves warband:-/veil:1,2,3,5,6,12 {armies}"),
        );
        let [white, black] = Color::ALL.map(|side| expect(&game, side));
        assert!(
            (white - scored).abs() < 0.08 && (white + black - 1.0).abs() < 0.05,
            "{white} {black}"
        );
    }
}

#[test]
fn standing_modifiers_count_in_the_set_up_and_in_play() {
    let mut rules = Rules::new(Variant::Trickster);
    rules.add_sheet(Sheet::from_toml(include_str!("../sheets/marsh.toml")).unwrap()).unwrap();
    let array = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1 hands=?/?";
    for start in ["startpos moves warband:".into(), format!("fen {array} warbands=")] {
        let game = Game::parse(&rules, &format!("{start}marsh:8,a,b,c,d,f/-")).unwrap();
        assert!(expect(&game, Color::White) > 0.7, "{start}");
    }
}

#[test]
fn a_sealed_set_up_choice_reports_its_mix_and_keeps_to_searchmoves() {
    for (position, named) in [("startpos", "warband:-"), ("startpos moves warband:-/-", "army:KP")]
    {
        let (game, mut limits) = (game(Variant::Trickster, position), Limits::nodes(2000));
        let Decision { best, report, .. } = go(&mut searcher(), &game, Color::White, &limits);
        let played: Vec<_> = report.lines.iter().filter(|line| line.mix.unwrap() > 0.0).collect();
        assert!((played.iter().map(|line| line.mix.unwrap()).sum::<f64>() - 1.0).abs() < 1e-4);
        assert!(played.iter().any(|line| Some(line.pv[0]) == best));

        limits.search_moves = vec![named.parse().unwrap()];
        let poor = go(&mut searcher(), &game, Color::White, &limits);
        assert_eq!(poor.best, Some(limits.search_moves[0]));
        assert!(poor.report.score.expected().get() < 0.3, "{named}");
    }
}

#[test]
fn multi_pv_gives_different_legal_choices_in_every_set_up_phase() {
    let (deploy, last) = (
        format!("startpos moves warband:-/- {ARMIES}"),
        "fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 reserve=Q",
    );
    for position in ["startpos", "startpos moves warband:-/-", &deploy, last] {
        let (game, mut searcher) = (game(Variant::Trickster, position), searcher());
        searcher.set_lines(12).unwrap();
        let lines = go(&mut searcher, &game, Color::White, &Limits::nodes(3000)).report.lines;
        let choices: HashSet<Event> = lines.iter().map(|line| line.pv[0]).collect();
        assert_eq!((lines.len(), choices.len()), (12, 12), "{position}");
        assert!(choices.into_iter().all(|choice| game.allows(Color::White, choice)));
    }
}

#[test]
#[cfg(feature = "lab")]
fn deployment_leaves_the_king_out_of_reach_of_a_fourth_rank_rush() {
    let engine = |seed| {
        let mut searcher = searcher();
        searcher.set_seed(seed);
        playout::from_fn(move |seen| {
            let limits = Limits::nodes(4000);
            searcher.search(&seen.view(), &limits, &Control::new(), |_| {}).best.unwrap()
        })
    };
    for seed in 1..=24 {
        let mut players = (internals::Rival::Rush.before(engine(1)), engine(seed));
        let (mut game, mut dice) = (game(Variant::Trickster, "startpos"), Dice::new(seed));
        while game.status().phase != Phase::Move {
            let event = playout::next_event(&game, &mut players, &mut dice).unwrap();
            game.play(event.unwrap()).unwrap();
        }
        let fourth_rank = |file| game.piece_on(Square::new(file, 3).unwrap());
        assert_eq!((0..8).filter_map(fourth_rank).count(), 7, "the rival has rushed");
        let king = Some(Piece { color: Color::Black, role: Role::King });
        let strikes =
            |event: &Event| matches!(event, Event::Move(mv) if game.piece_on(mv.to()) == king);
        assert!(!game.legal(Color::White).iter().any(strikes), "{}", game.fen(Eyes::All));
    }
}
