//! Where self-play starts.
//!
//! A network knows only where its games went, and self-play from `startpos` goes to few places. People
//! play worse and stranger, so most games start elsewhere: from random endings and lopsided fights,
//! or from wherever a weak player or an older network has taken a game. From there on both sides play
//! their best, so the targets are still those of best play.

use super::arena::next_event;
use super::drafts;
use super::positions::{ending, lopsided, odds};
use crate::board::{Board, ByColor, Color};
use crate::game::{Dice, Game};
use crate::host::Control;
use crate::playout::{Observation, Player, SimplePlayer, Strategy, from_fn};
use crate::rules::{Event, FailedAttack, Phase, Rules, Variant, Wagers};
use crate::search::{Limits, Searcher};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use std::convert::Infallible;

/// How often a game of Battle Chess takes each house rule that its network has an input for.
const WITH_RETREATS: f64 = 0.12;
const WITH_STAKES_ALOUD: f64 = 0.05;
/// How often a position of Trickster's Chess is played with plain decks.
const WITH_PLAIN_DECKS: f64 = 0.35;
/// How often the weak player is the engine at a low level, rather than one without a search.
const AGAINST_A_LOW_LEVEL: f64 = 0.3;
const HIGHEST_LOW_LEVEL: u32 = 10;
/// The nodes for each decision against a weak player: enough for one ply.
const SPARRING_NODES: u64 = 1;
/// A game against a weak player is cut off after so many events, if it has lasted.
const MOST_SPARRING_EVENTS: usize = 400;

#[derive(Clone, Copy)]
enum Start {
    Startpos,
    /// Trickster: random warbands have been picked.
    Warbands,
    /// Trickster: random armies have been bought too.
    Armies,
    /// Trickster: the armies of chess.
    UsualArray,
    /// Trickster: random armies, scattered.
    Deployment,
    /// Battle: the usual array, short of some pieces and points.
    Odds,
    Ending,
    Lopsided,
    AgainstAWeakPlayer,
    AgainstAnOlderNetwork,
}

/// Each kind of start, with its share of the games in hundredths.
fn starts(rules: &Rules) -> &'static [(Start, u32)] {
    use Start::*;
    match rules.variant() {
        Variant::Chess => &[(Startpos, 100)],
        Variant::Battle if rules.king_is_goal() => &[
            (Startpos, 37),
            (Odds, 25),
            (Ending, 15),
            (Lopsided, 5),
            (AgainstAWeakPlayer, 15),
            (AgainstAnOlderNetwork, 3),
        ],
        Variant::Battle => &[
            (Startpos, 18),
            (Odds, 25),
            (Ending, 32),
            (Lopsided, 15),
            (AgainstAWeakPlayer, 8),
            (AgainstAnOlderNetwork, 2),
        ],
        Variant::Chance => &[
            (Startpos, 72),
            (Ending, 7),
            (Lopsided, 3),
            (AgainstAWeakPlayer, 15),
            (AgainstAnOlderNetwork, 3),
        ],
        Variant::Trickster => &[
            (Startpos, 12),
            (Warbands, 22),
            (Armies, 26),
            (UsualArray, 20),
            (Deployment, 6),
            (Ending, 4),
            (Lopsided, 2),
            (AgainstAWeakPlayer, 6),
            (AgainstAnOlderNetwork, 2),
        ],
    }
}

/// A game to learn from. `searcher` meets the weak players and the `older` one, and is left at full strength.
pub fn for_self_play(
    rules: &Rules,
    searcher: &mut Searcher,
    older: &mut Searcher,
    rng: &mut impl Rng,
) -> Game {
    let rules = &with_house_rules(rules, rng);
    let start = starts(rules)
        .choose_weighted(rng, |&(_, share)| share)
        .map_or(Start::Startpos, |&(start, _)| start);
    let mut position = match start {
        Start::Startpos => return Game::new(rules),
        Start::AgainstAWeakPlayer => return against_a_weak_player(rules, searcher, rng),
        Start::AgainstAnOlderNetwork => return between([searcher, older], rules, rng),
        Start::Warbands => return drafts::with_warbands(rules, rng),
        Start::Armies => return drafts::with_armies(rules, rng),
        Start::UsualArray => Board::USUAL_ARRAY.into(),
        Start::Deployment => drafts::deployment(rules, rng),
        Start::Odds => odds(rng),
        Start::Ending => ending(rules, rng),
        Start::Lopsided => lopsided(rules, rng),
    };
    if rules.variant() == Variant::Trickster && !rng.random_bool(WITH_PLAIN_DECKS) {
        position = format!("{position} warbands={}", drafts::warbands(rules, rng));
    }
    // The rules refuse some random positions, such as those with kings side by side.
    Game::parse(rules, &format!("fen {position}")).unwrap_or_else(|_| Game::new(rules))
}

/// The run's rules, and now and then a further one.
fn with_house_rules(rules: &Rules, rng: &mut impl Rng) -> Rules {
    let mut rules = rules.clone();
    if rules.variant() == Variant::Battle {
        if rng.random_bool(WITH_RETREATS) {
            rules.set_failed_attack(FailedAttack::Retreats);
        }
        if rng.random_bool(WITH_STAKES_ALOUD) {
            rules.set_wagers(Wagers::AttackerFirst);
        }
    } else if rules.variant() == Variant::Trickster {
        drafts::vary_rules(&mut rules, rng);
    }
    rules
}

/// A game between the searcher and a weak player, up to a random one of its moves.
pub fn against_a_weak_player(rules: &Rules, searcher: &mut Searcher, rng: &mut impl Rng) -> Game {
    let strategy = *Strategy::ALL.choose(rng).unwrap_or(&Strategy::Random);
    let mut simple = SimplePlayer::new(strategy, rng.random());
    let low_level =
        rng.random_bool(AGAINST_A_LOW_LEVEL).then(|| rng.random_range(0..=HIGHEST_LOW_LEVEL));
    let levels =
        ByColor::facing(Color::ALL[rng.random_range(0..2)], Some(Searcher::FULL_SKILL), low_level);
    let mut players = from_fn(|seen| {
        let Some(level) = levels[seen.side()] else {
            let Ok(event) = simple.choose(seen);
            return event;
        };
        searcher.set_skill(level).expect("it is a level");
        let event = glance(searcher, seen);
        searcher.set_skill(Searcher::FULL_SKILL).expect("it is a level");
        event
    });
    up_to_a_random_move(&mut players, rules, rng)
}

/// The same between two searchers.
fn between(mut searchers: [&mut Searcher; 2], rules: &Rules, rng: &mut impl Rng) -> Game {
    searchers.shuffle(rng);
    let mut players = from_fn(|seen| glance(searchers[seen.side() as usize], seen));
    up_to_a_random_move(&mut players, rules, rng)
}

fn glance(searcher: &mut Searcher, seen: &Observation<'_>) -> Event {
    let (view, limits) = (seen.view(), Limits::nodes(SPARRING_NODES));
    searcher.search(&view, &limits, &Control::new(), |_| {}).best.expect("the side was to act")
}

fn up_to_a_random_move(
    players: &mut impl Player<Error = Infallible>,
    rules: &Rules,
    rng: &mut impl Rng,
) -> Game {
    let (mut game, mut dice, mut moves) = (Game::new(rules), Dice::new(rng.random()), Vec::new());
    while game.events().len() < MOST_SPARRING_EVENTS
        && let Some(event) = next_event(&game, players, &mut dice)
    {
        moves.extend((game.status().phase == Phase::Move).then_some(game.events().len()));
        game.play(event).expect("the event is legal");
    }
    game.truncated(moves.choose(rng).copied().unwrap_or(0))
}
