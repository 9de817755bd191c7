//! Self-play: games of a network against itself, and the samples that they give.
//!
//! A sample's target is a TD(λ) return: a blend of the search values that followed it, and of the
//! result. The luck of each throw on the way is taken out, which leaves the mean as it is and
//! removes most of the noise, so a few million samples go a long way.

use super::arena::{Arena, SearchPlayer, next_event};
use super::samples::{Samples, Unlabelled};
use super::viewpoint::Viewpoints;
use super::{lessons, openings};
use crate::board::{ByColor, Color, Role, scramble};
use crate::error::Result;
use crate::eval::Value;
use crate::eval::net::InputSet;
use crate::game::{Dice, Game};
use crate::rules::{Actor, Phase, State, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// How often self-play makes a random move, so that it also learns what bad moves lead to.
const EXPLORATION: f64 = 0.03;
/// It makes none once this many turns have passed without progress. A random move would end every
/// long chase with a blunder, and the network would never learn which chases fail.
const CHASE_TURNS: u32 = 6;
/// λ in a chase, where each search only repeats the hopes of the last.
const LAMBDA_IN_CHASE: f32 = 0.97;
/// The positions of a chase are much alike, so only this share of them is kept.
const KEPT_IN_CHASE: f64 = 0.35;
/// λ in a deployment, which has no luck to add noise.
const LAMBDA_IN_DEPLOYMENT: f32 = 0.95;
/// A set-up costs little beside the game that follows, and is learnt well from a search of its last
/// position. So this share of the games that start with one are not played on.
const ENDS_AFTER_SET_UP: f64 = 0.5;
/// What a trick brings beyond a player's expectation is mostly the luck of the hidden hand, and
/// this share of it is taken out. The rest stays, to correct an expectation that is biased.
const SURPRISE_AS_LUCK: f32 = 0.6;

/// A dead draw is played on for so many moves, with this share of them random. That shows the
/// network both sides of the line between a draw and a loss, with exact values.
const DEAD_DRAW_MOVES: usize = 12;
const EXPLORATION_IN_DEAD_DRAW: f64 = 0.3;
/// Endings with at most so many pieces and pawns are solved, which takes some 20 ms the first time.
const MOST_SOLVED_PIECES: usize = 3;
const MOST_SOLVED_PAWNS: usize = 1;

/// λ: how much of a target comes from beyond the next search.
fn lambda(variant: Variant) -> f32 {
    match variant {
        Variant::Battle => 0.85,
        // Its games are short, so news of the result soon reaches every position.
        Variant::Chance => 0.75,
        Variant::Chess => 0.9,
        // A player learns only from its own searches, which are every other one.
        Variant::Trickster => 0.87,
    }
}

/// One event of a game. Values are White's.
pub(super) struct Step {
    /// The position before it, if that is one to learn, and the side that sees it so.
    pub sample: Option<(Unlabelled, Color)>,
    pub origin: Origin,
}

/// How an event came about.
pub(super) enum Origin {
    /// By dice or cards, with this much luck.
    Chance(Value),
    /// By the players. A side has a value if a search has found one for what that side sees.
    Choice(ByColor<Option<Value>>, ChoiceKind),
}

pub(super) enum ChoiceKind {
    Ordinary,
    InChase,
    Placement,
    /// What followed says nothing of this position: a random move, or no move at all.
    Explored,
    Card,
    /// In a solved ending, whose value needs no correction.
    Solved {
        is_dead_draw: bool,
    },
}

impl Arena {
    /// Plays games of a network against itself. `progress` is called after each.
    pub fn self_play(
        &self,
        net: Option<&[u8]>,
        games: usize,
        seed: u64,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Samples> {
        let inputs = InputSet::for_rules(&self.rules)?;
        let seat = || Ok([self.player(net)?, self.perfect_player()?, self.older_player()?]);
        let play = |players: &mut [SearchPlayer; 3], number: u64| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ number);
            let samples = match lessons::is_due(&self.rules, &mut rng) {
                true => lessons::lesson(inputs, &self.rules, &mut rng),
                false => self.learn_from_game(inputs, players, &mut rng),
            };
            progress();
            samples
        };
        let mut all = Samples::default();
        for samples in self.each_game(games, seat, play)? {
            all.append(&samples);
        }
        Ok(all)
    }

    /// Whether the perfect player takes over. It keeps its tables from game to game, so it plays only
    /// under the run's own rules.
    fn is_solved(&self, game: &Game) -> bool {
        let (board, rules) = (game.board(), game.rules());
        rules.variant() == Variant::Battle
            && board.occupied().len() <= MOST_SOLVED_PIECES
            && board.role(Role::Pawn).len() <= MOST_SOLVED_PAWNS
            && !board.has_castling_rights()
            && !rules.retreats()
            && *rules == self.rules
    }

    fn learn_from_game(
        &self,
        inputs: InputSet,
        [player, perfect, older]: &mut [SearchPlayer; 3],
        rng: &mut impl Rng,
    ) -> Samples {
        player.begin(rng.random());
        perfect.searcher.set_seed(rng.random::<u64>() | 1);
        older.begin(rng.random());
        let mut game =
            openings::for_self_play(&self.rules, &mut player.searcher, &mut older.searcher, rng);
        let (mut dice, mut dead_draw_moves) = (Dice::new(rng.random()), 0);

        let (mut samples, mut steps) = (Samples::default(), Vec::new());
        let mut viewpoints = Viewpoints::default();
        let ends_after_set_up = matches!(game.status().phase, Phase::Army | Phase::Deploy)
            && rng.random_bool(ENDS_AFTER_SET_UP);
        let mut score = None;
        while dead_draw_moves < DEAD_DRAW_MOVES {
            if ends_after_set_up && game.status().phase == Phase::Deal {
                let (value, draws) = player.foresee(&game);
                let origin =
                    Origin::Choice(ByColor::from_fn(|_| Some(value)), ChoiceKind::Explored);
                steps.push(Step { sample: None, origin });
                // The value stands in for the result, which only has to say whether it was a draw.
                score = Some(if rng.random_bool(draws) { 0.5 } else { 1.0 });
                break;
            }
            let is_solved = self.is_solved(&game);
            let mover = if is_solved { &mut *perfect } else { &mut *player };
            let Some(mut event) = next_event(&game, mover, &mut dice) else { break };
            let status = game.status();
            let origin = if status.actor == Actor::Chance {
                // Luck is a difference of scores, and values have twice their range.
                Origin::Chance(Value(2.0 * player.searcher.luck(&game, event) as f32))
            } else {
                let (found, is_dead_draw) =
                    (std::mem::take(&mut mover.whites_values), mover.sees_dead_draw);
                let kind = match status.phase {
                    _ if is_solved => ChoiceKind::Solved { is_dead_draw },
                    Phase::Card => ChoiceKind::Card,
                    Phase::Move if game.clock() >= CHASE_TURNS => ChoiceKind::InChase,
                    Phase::Move | Phase::Deploy if rng.random_bool(EXPLORATION) => {
                        ChoiceKind::Explored
                    }
                    Phase::Deploy => ChoiceKind::Placement,
                    _ => ChoiceKind::Ordinary,
                };
                dead_draw_moves += usize::from(is_dead_draw);
                if matches!(kind, ChoiceKind::Explored)
                    || is_dead_draw && rng.random_bool(EXPLORATION_IN_DEAD_DRAW)
                {
                    event = *game.legal(game.turn()).choose(rng).unwrap_or(&event);
                }
                // Where no hand is hidden, or nothing better is to be had, one search speaks for both.
                let is_private = self.rules.variant() == Variant::Trickster
                    && !matches!(kind, ChoiceKind::Placement | ChoiceKind::Explored);
                let shared = found[game.turn()].or(found[!game.turn()]);
                Origin::Choice(if is_private { found } else { ByColor::new(shared, shared) }, kind)
            };
            let is_kept = !matches!(origin, Origin::Choice(_, ChoiceKind::InChase))
                || rng.random_bool(KEPT_IN_CHASE);
            let sample = match game.state() {
                _ if !is_kept => None,
                State::Trickster(state) => {
                    viewpoints.add(&mut samples, inputs, game.rules(), state, rng)
                }
                state => samples.add(inputs, game.rules(), state).map(|it| (it, Color::White)),
            };
            steps.push(Step { sample, origin });
            game.play(event).expect("the event is legal");
        }

        let score = game.status().outcome.map(|it| it.score(Color::White)).or(score).unwrap_or(0.5);
        for viewer in Color::ALL {
            let (result, lambda) = (Value::from_expected(score), lambda(self.rules.variant()));
            label(&mut samples, &steps, viewer, result, lambda);
        }
        samples
    }
}

/// Gives each of a viewer's samples its target, working backwards from White's result.
pub(super) fn label(
    samples: &mut Samples,
    steps: &[Step],
    viewer: Color,
    result: Value,
    lambda: f32,
) {
    // The target so far, and the value that the next search found, both less the luck since.
    let (mut target, mut next_value) = (result, result);
    let mut is_drawn = result == Value::DRAW;
    for step in steps.iter().rev() {
        match step.origin {
            Origin::Chance(luck) => (target, next_value) = (target - luck, next_value - luck),
            Origin::Choice(values, ref kind) if let Some(value) = values[viewer] => {
                let blend = |lambda: f32| target * lambda + value * (1.0 - lambda);
                target = match kind {
                    ChoiceKind::Ordinary => blend(lambda),
                    ChoiceKind::InChase => blend(LAMBDA_IN_CHASE),
                    ChoiceKind::Placement => blend(LAMBDA_IN_DEPLOYMENT),
                    ChoiceKind::Explored | ChoiceKind::Solved { .. } => value,
                    ChoiceKind::Card => target - (next_value - value) * SURPRISE_AS_LUCK,
                };
                next_value = value;
                is_drawn |= matches!(kind, ChoiceKind::Solved { is_dead_draw: true });
            }
            Origin::Choice(..) => {}
        }
        if let Some((sample, _)) = step.sample.as_ref().filter(|(_, side)| *side == viewer) {
            samples.label(sample, target, is_drawn);
        }
    }
}
