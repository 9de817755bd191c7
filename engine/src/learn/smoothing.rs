//! Smoothing: each input's weights are pulled towards those of the inputs most like it.
//!
//! The network is told nothing of e4 lying next to e5, or of 7 points lying between 6 and 8. Each such
//! input picks up noise of its own from the few games that it was in, and that noise is as large as the
//! differences between quiet moves or between stakes. The search then chooses by the noise.
//!
//! Only Battle Chess is smoothed. Its games are long, and so are few; and it has no checks, which make
//! one square quite unlike the next.

use super::samples::MIRROR_FILES;
use super::weights::Weights;
use crate::board::{Role, Square, attacks};
use crate::eval::battle_inputs::grids;
use crate::eval::inputs::{Grid, PLACEMENTS};
use crate::rules::Variant;

impl Weights {
    /// In a network for Battle Chess, moves each input's weights by a `share` of the way to the mean of
    /// its neighbours'.
    pub fn smooth(&mut self, share: f32) {
        if self.shape.inputs.variant() != Variant::Battle {
            return;
        }
        let (row, old) = (self.shape.row(), self.values.clone());
        let in_grids =
            grids().flat_map(|grid| grid.inputs().map(move |input| (input, between(grid, input))));
        let placements = (0..PLACEMENTS).map(|input| (input, placements_like(input)));
        for (input, neighbours) in placements.chain(in_grids).filter(|(_, all)| !all.is_empty()) {
            for (unit, weight) in self.values[input * row..][..row].iter_mut().enumerate() {
                let sum: f32 = neighbours.iter().map(|other| old[other * row + unit]).sum();
                *weight += share * (sum / neighbours.len() as f32 - *weight);
            }
        }
    }
}

/// The same piece on the mirrored square, and an officer on the squares next to its own. A bishop keeps
/// to its shade.
fn placements_like(input: usize) -> Vec<usize> {
    let (role, square) = (Role::ALL[input / 64], Square::at(input as u8));
    let mirrored = Square::at((input ^ MIRROR_FILES) as u8);
    let nearby = match role {
        Role::Pawn => return vec![mirrored.index()],
        Role::Bishop => attacks::king(square) & attacks::diagonals(square),
        _ => attacks::king(square),
    };
    nearby.into_iter().chain([mirrored]).map(|other| role as usize * 64 + other.index()).collect()
}

/// An input's neighbours along each axis on which it has both. A steady slope is thus left as it is.
fn between(grid: Grid, input: usize) -> Vec<usize> {
    let place = input - grid.start;
    let axes =
        [(grid.rows, place / grid.stride, grid.stride), (grid.columns, place % grid.stride, 1)];
    let inner = axes.into_iter().filter(|&(len, at, _)| 0 < at && at + 1 < len);
    inner.flat_map(|(_, _, step)| [input - step, input + step]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::battle_inputs::Detail;
    use crate::learn::Layers;
    use crate::rules::Rules;

    #[test]
    fn no_input_is_in_two_grids_or_outside_the_set() {
        let mut inputs: Vec<_> = grids().flat_map(Grid::inputs).collect();
        inputs.sort_unstable();
        assert!(inputs.is_sorted_by(|a, b| a < b));
        assert!(
            inputs.iter().all(|input| (PLACEMENTS..Detail::Armies.input_count()).contains(input))
        );
    }

    #[test]
    fn a_slope_stays_and_a_bump_on_it_shrinks() {
        let mut weights = Weights::new(&Rules::new(Variant::Battle), Layers::USUAL, 1).unwrap();
        let row = weights.shape.row();
        let scale = grids().find(|grid| (grid.rows, grid.columns) == (1, 8)).unwrap();
        for (input, value) in scale.inputs().zip([0.0, 1.0, 2.0, 3.0, 8.0, 5.0, 6.0, 7.0]) {
            weights.values[input * row] = value;
        }
        weights.smooth(0.5);
        let smoothed: Vec<f32> = scale.inputs().map(|input| weights.values[input * row]).collect();
        assert_eq!(smoothed, [0.0, 1.0, 2.0, 4.0, 6.0, 6.0, 6.0, 7.0]);
    }
}
