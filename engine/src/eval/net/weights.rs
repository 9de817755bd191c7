//! A network in whole numbers, laid out for vector instructions.

use super::shape::{BLOCK, Section, Shape};
use crate::board::Color;
use crate::rules::Variant;

/// So many weights or sums, on cache lines of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; BLOCK]);

impl Block {
    pub const ZERO: Self = Self([0; BLOCK]);

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, &part)| *sum = sum.wrapping_add(part));
    }
}

/// The number of the half-row that holds an input's weights as White sees it. Those as Black sees it
/// are in the other half of the same row.
#[inline(always)]
pub fn half_row(input: usize, owner: Color) -> usize {
    2 * input + owner as usize
}

/// The weights for one variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    pub shape: Shape,
    /// Whether the draw output was ever trained. A file of format 1 has none.
    pub knows_draws: bool,
    pub(super) inputs: Vec<Block>,
    pub(super) outputs: Vec<Block>,
    pub(super) second_layer: Vec<Block>,
    pub(super) first_biases: Vec<Block>,
    pub(super) output_biases: Vec<i16>,
    pub(super) second_biases: Vec<i16>,
    pub(super) second_outputs: Vec<i16>,
}

impl Net {
    /// From all the weights, in the order of their [`Section`]s.
    pub fn new(shape: Shape, weights: &[i16]) -> Self {
        let numbers = |section| weights[shape.range(section)].to_vec();
        let blocks = |section| {
            weights[shape.range(section)].as_chunks().0.iter().map(|&units| Block(units)).collect()
        };
        Self {
            shape,
            knows_draws: true,
            inputs: blocks(Section::Inputs),
            outputs: blocks(Section::Outputs),
            second_layer: blocks(Section::SecondLayer),
            first_biases: blocks(Section::FirstBiases),
            output_biases: numbers(Section::OutputBiases),
            second_biases: numbers(Section::SecondBiases),
            second_outputs: numbers(Section::SecondOutputs),
        }
    }

    /// What [`new`](Self::new) was given.
    pub fn weights(&self) -> Vec<i16> {
        let blocks = [&self.inputs, &self.outputs, &self.second_layer, &self.first_biases];
        let numbers = [&self.output_biases, &self.second_biases, &self.second_outputs];
        let units = blocks.into_iter().flatten().flat_map(|block| &block.0);
        units.chain(numbers.into_iter().flatten()).copied().collect()
    }

    /// One block of a [`half_row`]'s weights, as White sees it and as Black does.
    #[inline(always)]
    pub(super) fn input_blocks(&self, half_row: usize, block: usize) -> [&Block; 2] {
        let blocks = self.shape.width / BLOCK;
        [&self.inputs[half_row * blocks + block], &self.inputs[(half_row ^ 1) * blocks + block]]
    }

    pub fn variant(&self) -> Variant {
        self.shape.inputs.variant()
    }
}
