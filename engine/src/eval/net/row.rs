//! Some inputs' weights, summed ahead of time.

use super::shape::BLOCK;
use super::weights::{Block, Net, half_row};
use crate::board::Color;
use crate::eval::Amount;

/// What some inputs add to the first layer: as White sees them, and then as Black does.
#[derive(Clone, Debug)]
pub struct Row(pub(super) Vec<Block>);

impl Row {
    /// `list` is asked for each side's inputs, with their amounts.
    pub fn new(net: &Net, mut list: impl FnMut(Color, &mut dyn FnMut(usize, Amount))) -> Self {
        let blocks = net.shape.width / BLOCK;
        let mut totals = vec![[0i32; BLOCK]; 2 * blocks];
        for owner in Color::ALL {
            list(owner, &mut |input, amount| {
                for block in (0..blocks).filter(|_| amount != Amount::ZERO) {
                    let views = net.input_blocks(half_row(input, owner), block);
                    for (viewer, weights) in views.into_iter().enumerate() {
                        for (total, weight) in
                            totals[viewer * blocks + block].iter_mut().zip(weights.0)
                        {
                            *total += i32::from(weight) * i32::from(amount.0);
                        }
                    }
                }
            });
        }
        let half = i32::from(Amount::ONE.0) / 2;
        let rounded = |total: i32| ((total + half) >> Amount::FRACTION_BITS) as i16;
        Self(totals.into_iter().map(|totals| Block(totals.map(rounded))).collect())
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
