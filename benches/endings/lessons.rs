//! Solved endings as samples for the trainer. Self-play alone cannot tell a chase that fails from
//! one that the network does not yet know how to win.

use crate::random::{Rng, material, scatter};
use crate::solver::{CLOCK, Man, Solver};
use astragal_engine::internals::Samples;
use cozy_chess::Color;
use rand::{RngExt, SeedableRng};

const POSITIONS_PER_MATERIAL: usize = 3000;
/// What is left of a gain that takes one turn longer. Exact values are the same all through a won
/// chase, and would give the chaser nothing to steer by.
const PATIENCE: f32 = 0.985;

/// Positions from so many sets of three pieces, and of the first two of each.
pub fn solved(sets: u64) -> Samples {
    // Not the seed that the measured endings come from.
    let (mut rng, mut samples) = (Rng::seed_from_u64(2), Samples::default());
    for _ in 0..sets {
        let (mut men, mut solver) = (material(3, &mut rng), Solver::default());
        for position in 0..POSITIONS_PER_MATERIAL {
            let men = &mut men[..if position % 5 == 0 { 2 } else { 3 }];
            let clock =
                if rng.random() { rng.random_range(0..CLOCK) } else { rng.random_range(0..20) };
            let game = scatter(men, clock, &mut rng);
            let turn = Color::index(game.turn() as usize);
            samples.add_known(&game, impatient_value(&mut solver, men, turn, CLOCK - clock));
        }
    }
    samples
}

fn impatient_value(solver: &mut Solver, men: &[Man], turn: Color, turns_left: usize) -> f32 {
    let values: Vec<f32> = (0..=turns_left).map(|left| solver.value(men, turn, left)).collect();
    let gains =
        values.windows(2).zip(0..).map(|(pair, turns)| (pair[1] - pair[0]) * PATIENCE.powi(turns));
    values[0] + gains.sum::<f32>()
}
