//! One game of a rollout, from the deal of the hidden hands to its score.

use super::endings::Endings;
use super::luck;
use super::seats::Seats;
use super::settings::Settings;
use crate::board::{ByColor, Color};
use crate::game::{Eyes, Game};
use crate::host::{Control, Host};
use crate::playout::{Dealer, Digest, next_event};
use crate::rules::trickster::{Card, CardChoice, Cards, Stage};
use crate::rules::{Actor, Event, Phase, State, Variant};
use crate::search::trickster::belief::Belief;
use crate::search::{Expect, Searcher, Wdl};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::sync::Arc;

/// A game is truncated after so many moves in any case. Only one without the draw clock comes near.
const MOST_MOVES: u32 = 2000;
/// The searches are tiny, and a small table stays in the processor's cache.
const HASH_MEBIBYTES: usize = 1;
/// A rollout that starts within so many turns of the draw by the clock has such short games that its
/// players can afford so many times the nodes, which mostly take them to the end.
const LAST_TURNS: u32 = 6;
const LAST_TURNS_NODE_FACTOR: u64 = 25;
/// Plain chess has no dice, so only a level that chooses among close moves makes its games differ.
const LEVEL_IN_CHESS: u32 = Searcher::FULL_SKILL - 1;

/// How one game came out, for the side that asked.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// Its score, less its luck.
    pub score: f64,
    /// 1 for a draw and 0 for a decided game; for one that was cut short, the chance of a draw.
    pub draw: f64,
    /// Whether nothing in it was left to chance.
    pub is_certain: bool,
}

/// What all the games of a rollout have in common.
#[derive(Debug)]
pub struct Start {
    pub settings: Settings,
    pub host: Arc<dyn Host>,
    pub threads: usize,
    /// With a `?` for each card that `side` may not see.
    game: Game,
    side: Color,
    /// What each hand that is not fully known may be.
    beliefs: ByColor<Option<Belief>>,
    seed: Digest,
    endings: Endings,
    /// What the players' searchers are copied from.
    pattern: Searcher,
}

impl Start {
    pub fn new(searcher: &Searcher, game: &Game, side: Color, settings: &Settings) -> Self {
        let (game, host) = (game.seen_by(Eyes::Side(side)), searcher.host());
        Self {
            settings: settings.clone(),
            threads: searcher.threads(),
            side,
            beliefs: ByColor::from_fn(|holder| belief(&game, holder)),
            seed: Digest::new(if settings.seed == 0 { host.entropy() } else { settings.seed }),
            endings: Endings::new(&game.view(side)),
            pattern: searcher.twin(),
            game,
            host,
        }
    }

    /// A searcher for one thread's games. It leaves endings to the solver that all threads share.
    pub fn new_searcher(&self) -> Searcher {
        let mut searcher = self.pattern.twin();
        searcher.set_hash(HASH_MEBIBYTES).expect("so little memory is to be had");
        searcher.set_params(|params| params.solves_endings = false);
        if self.game.rules().variant() == Variant::Chess {
            searcher.set_skill(LEVEL_IN_CHESS).expect("it is a level");
        }
        searcher
    }

    /// Plays a round's game for a choice. There is none if `control` stops it.
    pub fn play(
        &self,
        searcher: &mut Searcher,
        round: u32,
        choice: Option<Event>,
        control: &Control,
    ) -> Option<Trial> {
        // Step 1. Seed all that is random by the round alone, so that every choice has the same.
        let seed = |purpose| self.seed.number(round.into()).text(purpose).value();
        let stream = |purpose| Xoshiro256PlusPlus::seed_from_u64(seed(purpose));
        let (mut game, mut dealer) = (self.deal(&mut stream("hands")), Dealer::new(seed("dice")));
        // A searcher would take a seed of 0 for a wish to be seeded at random.
        searcher.set_seed(seed("search") | 1);
        let mut seats = Seats {
            searcher,
            endings: &self.endings,
            control,
            nodes: self.nodes(),
            opening: choice.map(|choice| (self.side, choice)),
            streams: ByColor::from_fn(|side| stream(ByColor::new("white", "black")[side])),
            mixes: ByColor::default(),
        };

        // Step 2. Play, and add up the luck. Only Battle and Chance Chess have no other source of
        // variety than their dice and mixes.
        let mut is_certain = matches!(game.rules().variant(), Variant::Battle | Variant::Chance);
        let (mut whites_luck, mut moves) = (0.0, 0);
        let end = loop {
            let is_opening = seats.opening.is_some();
            if !is_opening && let Some(end) = self.end(&game, moves, seats.searcher, control) {
                break end;
            }
            seats.mixes = ByColor::default();
            let event = next_event(&game, &mut seats, &mut dealer)
                .expect("a search keeps to the rules")
                .expect("the game is neither over nor too long");
            if control.is_stopped() {
                return None;
            }
            let status = game.status();
            whites_luck += luck::of_event(seats.searcher, &game, event, &seats.mixes);
            is_certain &= status.actor != Actor::Chance && !luck::is_mixed(&seats.mixes);
            moves += u32::from(status.phase == Phase::Move && !is_opening);
            game.play(event).expect("`next_event` has checked it");
        };
        let score = end.expected_score() - whites_luck * f64::from(self.side.sign());
        (!control.is_stopped()).then_some(Trial { score, draw: end.draw, is_certain })
    }

    /// The nodes for each decision.
    fn nodes(&self) -> u64 {
        let is_near_the_end = self.game.rules().turns_left(self.game.clock()) <= LAST_TURNS;
        self.settings.nodes.saturating_mul(if is_near_the_end { LAST_TURNS_NODE_FACTOR } else { 1 })
    }

    /// The game with a hand from the belief in place of each that is not known.
    fn deal(&self, rng: &mut impl Rng) -> Game {
        self.game.branch(ByColor::from_fn(|holder| {
            let hands = self.beliefs[holder].as_ref()?.hands();
            let (hand, _) = hands.choose_weighted(rng, |&(_, weight)| weight).ok()?;
            Some(hand.iter().map(|&card| Card::at(card)).collect())
        }))
    }

    /// The side's result, if the game is to end here.
    fn end(
        &self,
        game: &Game,
        moves: u32,
        searcher: &mut Searcher,
        control: &Control,
    ) -> Option<Wdl> {
        if let Some(outcome) = game.status().outcome {
            return Some(Wdl::of(outcome, self.side));
        }
        let view = game.view_with(self.side, Eyes::Public);
        let solved = || {
            self.endings.consult(&view, control, |perfect, state| {
                let result = perfect.result(&view, state, &[])?;
                let value = result.value.negated_if(result.side != self.side);
                Some(Wdl::new(Expect::from_value(value).get(), perfect.draws(state, None)?.into()))
            })
        };
        let most_moves = self.settings.truncation.unwrap_or(MOST_MOVES).clamp(1, MOST_MOVES);
        let is_cut_off = moves >= most_moves && !game.in_mid_turn();
        let solved = self.settings.stops_when_solved.then(solved).flatten();
        solved.or_else(|| is_cut_off.then(|| searcher.static_wdl(&view)))
    }
}

/// What a hand may be, given the public events and what the game shows of it. None if it is known.
fn belief(game: &Game, holder: Color) -> Option<Belief> {
    let State::Trickster(state) = game.state() else { return None };
    let hand = state.decks[holder].hand().filter(|hand| hand.unknown() > 0)?;
    // A card that has been chosen stays in its hand until the draw.
    let shown = match state.stage {
        Stage::Draw(_, choices) if let CardChoice::Held(card) = choices[holder] => Cards::of(card),
        _ => Cards::default(),
    };
    Some(game.public_round()?.beliefs[holder].given(hand.known() | shown))
}
