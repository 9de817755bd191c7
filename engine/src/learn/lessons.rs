//! Lessons: samples with exact values, from Battle Chess endings of four officers.
//!
//! It can take twenty moves to force a fight in such an ending, which the short searches of self-play
//! do not see. Solving one takes as long as some fifty games, but then any placement of its pieces is
//! a sample for nothing.

use super::positions::{Material, random_clock};
use super::samples::Samples;
use crate::board::Role;
use crate::endgame::Solver;
use crate::eval::Value;
use crate::eval::net::InputSet;
use crate::game::Game;
use crate::rules::{Rules, State, Variant};
use crate::search::battle::PerfectPlay;
use rand::{Rng, RngExt};

/// The share of the games that a lesson takes the place of.
const SHARE_OF_GAMES: f64 = 0.005;
const PIECES: usize = 4;
const PLACEMENTS: usize = 600;

/// Whether a lesson is to be had next, rather than a game.
pub fn is_due(rules: &Rules, rng: &mut impl Rng) -> bool {
    // With retreats the tables are too large, and few games for the king come down to so few pieces.
    rules.variant() == Variant::Battle
        && !rules.retreats()
        && !rules.king_is_goal()
        && rng.random_bool(SHARE_OF_GAMES)
}

/// The samples of a random set of material; none if it is set apart, or the rules refuse it.
pub fn lesson(inputs: InputSet, rules: &Rules, rng: &mut impl Rng) -> Samples {
    let [_pawn, officers @ ..] = Role::ALL;
    let material = Material::random(PIECES, &officers, rng);
    match material.is_set_apart() {
        true => Samples::default(),
        false => solved_samples(&material, inputs, rules, rng).unwrap_or_default(),
    }
}

fn solved_samples(
    material: &Material,
    inputs: InputSet,
    rules: &Rules,
    rng: &mut impl Rng,
) -> Option<Samples> {
    let (mut samples, mut solver) = (Samples::default(), Solver::default());
    for _ in 0..PLACEMENTS {
        let fen = material.scattered(rules, random_clock(rng), rng);
        let game = Game::from_fen(rules, &fen).ok()?;
        let State::Battle(state) = game.state() else { return None };
        solver.solve(&state.position, rules, |_| false);
        let (tablebase, position) = (solver.tablebase(), state.position);
        let value = Value(tablebase.probe(&position, rules)?.value) * game.turn().sign();
        let draws = PerfectPlay { tablebase, rules }.draws_in(position, 1.0)?;
        // A game that the clock has drawn already is no sample.
        if let Some(sample) = samples.add(inputs, rules, game.state()) {
            samples.label(&sample, value, rng.random::<f32>() < draws);
        }
    }
    Some(samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::HouseRule;
    use rand::SeedableRng;

    #[test]
    fn a_short_draw_clock_costs_a_lesson_only_the_placements_that_it_has_drawn() {
        let mut rules = Rules::new(Variant::Battle);
        rules.set(HouseRule::DrawClock, "4").unwrap();
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let material = Material::random(2, &[Role::Rook], &mut rng);
        let inputs = InputSet::for_rules(&rules).unwrap();
        // Half of the placements have a fresh clock, and nearly all the others a clock that has run out.
        let kept = solved_samples(&material, inputs, &rules, &mut rng).unwrap().count();
        assert!((PLACEMENTS * 2 / 5..PLACEMENTS * 2 / 3).contains(&kept), "{kept}");
    }
}
