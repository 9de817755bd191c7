//! Some inputs' weights, summed ahead of time.

use super::shape::BLOCK;
use super::weights::{Block, Net, half_row};
use crate::board::Color;
use crate::eval::Amount;
use fearless_simd::{Level, dispatch};

/// Few rows have more inputs than this.
const USUAL_INPUTS: usize = 128;

/// What some inputs add to the first layer: as White sees them, and then as Black does.
#[derive(Clone, Debug)]
pub struct Row(pub(super) Vec<Block>);

impl Row {
    /// `list` is asked for each side's inputs, with their amounts.
    pub fn new(net: &Net, mut list: impl FnMut(Color, &mut dyn FnMut(usize, Amount))) -> Self {
        let mut inputs = Vec::with_capacity(USUAL_INPUTS);
        for owner in Color::ALL {
            list(owner, &mut |input, amount| {
                inputs.extend((amount != Amount::ZERO).then(|| (half_row(input, owner), amount)));
            });
        }
        let blocks = net.shape.width / BLOCK;
        let mut row = vec![Block::ZERO; 2 * blocks];
        dispatch!(Level::new(), _ => {
            for (number, sums) in row.iter_mut().enumerate() {
                // Starting from a half makes the shift at the end round to the nearest.
                let mut totals = [i32::from(Amount::ONE.0) / 2; BLOCK];
                for &(half_row, amount) in &inputs {
                    let weights = net.input_blocks(half_row, number % blocks)[number / blocks];
                    for (total, &weight) in totals.iter_mut().zip(&weights.0) {
                        *total += i32::from(weight) * i32::from(amount.0);
                    }
                }
                for (sum, total) in sums.0.iter_mut().zip(totals) {
                    *sum = (total >> Amount::FRACTION_BITS) as i16;
                }
            }
        });
        Self(row)
    }

    /// The row that leads from this one to another if it is added so many times, but for rounding.
    pub fn step_to(&self, goal: &Self, steps: usize) -> Self {
        let step = |(from, to): (&Block, &Block)| {
            Block(std::array::from_fn(|unit| {
                ((f32::from(to.0[unit]) - f32::from(from.0[unit])) / steps as f32).round() as i16
            }))
        };
        Self(self.0.iter().zip(&goal.0).map(step).collect())
    }
}
