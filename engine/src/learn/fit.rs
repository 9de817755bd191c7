//! Fitting a network to samples: backpropagation, and Adam.

use super::samples::{Sample, Samples};
use super::weights::Weights;
use crate::eval::Lead;
use crate::eval::net::{BUCKETS, OUTPUTS, Output, Section, Shape, logistic};
use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const BATCH: usize = 2048;
/// The learning rate rises over this share of a pass, but for no more than so many batches.
const WARM_UP_SHARE: f32 = 0.05;
const MOST_WARM_UP_BATCHES: f32 = 40.0;
/// Pulls weights that few samples hold in place back towards 0.
const WEIGHT_DECAY: f32 = 0.02;
/// What Adam keeps of its running means of the gradient and of its square, at each step.
const FIRST_MOMENT_KEPT: f32 = 0.9;
const SECOND_MOMENT_KEPT: f32 = 0.999;
/// Keeps a weight whose gradient is mere noise from taking full steps.
const EPSILON: f32 = 0.01;
/// Added to every gradient, it keeps the moments of idle weights from becoming slow subnormals.
const TRACE: f32 = 1e-12;
/// The weights that a file holds with 4096 to the unit must stay below 8, and all others below 1.
const LARGEST_BIAS: f32 = 7.0;
/// The draw output has only the last layer to learn with, so it has a rate of its own.
const DRAW_RATE: f32 = 0.004;
/// Sums are taken in so many lanes. That fixes the order of additions, so the compiler may vectorise.
const LANES: usize = 16;
/// So many units of the first layer fit in registers at once.
const UNITS: usize = 64;
/// A mean lead is taken over so many samples at most.
const SAMPLES_FOR_MEANS: usize = 50_000;

impl Weights {
    /// Makes one pass over the samples in random order, and returns the root mean square of the
    /// errors in expected score. The learning rate rises quickly to `rate`, and falls evenly to nothing.
    /// `progress` is told of each batch's size.
    pub fn fit(&mut self, sets: &[Samples], rate: f32, seed: u64, progress: &dyn Fn(usize)) -> f64 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut samples: Vec<Sample> = sets.iter().flat_map(Samples::iter).collect();
        samples.shuffle(&mut rng);
        let (mut pass, mut adam) = (Pass::new(self.shape), Adam::new(self.shape));
        let (batches, level, mut squared_error) =
            (samples.len().div_ceil(BATCH), Level::new(), 0.0);
        let warm_up = (batches as f32 * WARM_UP_SHARE).min(MOST_WARM_UP_BATCHES);
        for (number, batch) in samples.chunks(BATCH).enumerate() {
            // Gathering a batch first lets its cache misses overlap.
            std::hint::black_box(
                batch.iter().map(|sample| sample.prefetch()).fold(0, u16::wrapping_add),
            );
            let schedule =
                (1.0 - number as f32 / batches as f32) * ((number + 1) as f32 / warm_up).min(1.0);
            let mirrors: u64 = rng.random();
            dispatch!(level, _ => {
                for (i, &sample) in batch.iter().enumerate() {
                    let is_mirrored = mirrors >> (i % 64) & 1 == 1;
                    let error = pass.learn(&self.values, sample, is_mirrored, &mut adam.gradient);
                    squared_error += f64::from(error * error);
                }
                adam.step(&mut self.values, [rate, DRAW_RATE].map(|rate| rate * schedule));
            });
            progress(batch.len());
        }
        (squared_error / samples.len().max(1) as f64).sqrt() / 2.0
    }

    /// Each bucket's mean lead over an even share of the samples; 0 for a bucket that has none.
    pub(super) fn mean_leads(&self, sets: &[Samples]) -> [f32; BUCKETS] {
        let stride = sets.iter().map(Samples::count).sum::<usize>() / SAMPLES_FOR_MEANS + 1;
        let (mut pass, mut sums) = (Pass::new(self.shape), [(0.0, 0u32); BUCKETS]);
        for sample in sets.iter().flat_map(Samples::iter).step_by(stride) {
            pass.forward(&self.values, sample, false);
            let lead = pass.output(&self.values, sample.bucket() * OUTPUTS + Output::Lead as usize);
            let (sum, count) = &mut sums[sample.bucket()];
            (*sum, *count) = (*sum + f64::from(lead), *count + 1);
        }
        sums.map(|(sum, count)| (sum / f64::from(count.max(1))) as f32)
    }
}

/// One sample's way through the network and back.
struct Pass {
    shape: Shape,
    /// Where each section starts.
    starts: [usize; Section::ALL.len()],
    /// For each input, the coarser one that it shares weights through.
    coarser: Vec<Option<usize>>,
    /// The half-rows that feed the mover's units. The other side's are the other halves. Each
    /// comes with its input's amount.
    half_rows: Vec<(usize, f32)>,
    /// The first layer's units, clipped, and then squared; and the gradient of the squares.
    clipped: Vec<f32>,
    squared: Vec<f32>,
    slopes: Vec<f32>,
    second: Vec<f32>,
}

impl Pass {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            starts: Section::ALL.map(|section| shape.range(section).start),
            coarser: (0..shape.inputs.count()).map(|input| shape.inputs.coarser(input)).collect(),
            half_rows: Vec::new(),
            clipped: vec![0.0; shape.row()],
            squared: vec![0.0; shape.row()],
            slopes: vec![0.0; shape.row()],
            second: vec![0.0; shape.second],
        }
    }

    /// Where one of a section's runs of so many weights lies.
    #[inline(always)]
    fn run(&self, section: Section, number: usize, len: usize) -> std::ops::Range<usize> {
        let start = self.starts[section as usize] + number * len;
        start..start + len
    }

    /// Adds a sample's gradient of the cross-entropy, and returns its error in value.
    #[inline(always)]
    fn learn(
        &mut self,
        weights: &[f32],
        sample: Sample,
        is_mirrored: bool,
        gradient: &mut [f32],
    ) -> f32 {
        self.forward(weights, sample, is_mirrored);
        let [lead, draw] =
            [Output::Lead, Output::Draw].map(|output| sample.bucket() * OUTPUTS + output as usize);
        let value = Lead(self.output(weights, lead)).to_value();
        let error = (value - sample.target()).0;
        self.learn_output(lead, error, gradient);
        self.backward(weights, lead, error, gradient);

        // The draw output learns from the hidden layers as they are, and never bends them to its own use.
        let (share, most) = (logistic(self.output(weights, draw)), 1.0 - value.0.abs());
        let slope = match sample.was_drawn() {
            true => share - 1.0,
            false => most * share * (1.0 - share) / (1.0 - most * share),
        };
        self.learn_output(draw, slope, gradient);
        error
    }

    #[inline(always)]
    fn forward(&mut self, weights: &[f32], sample: Sample, is_mirrored: bool) {
        let (width, row) = (self.shape.width, self.shape.row());
        self.half_rows.clear();
        for (input, is_theirs, amount) in sample.inputs(is_mirrored) {
            let half_row = |input| (2 * input + usize::from(is_theirs), amount.number());
            self.half_rows.push(half_row(input));
            self.half_rows.extend(self.coarser[input].map(half_row));
        }
        let biases = &weights[self.run(Section::FirstBiases, 0, width)];
        for (viewer, units) in self.clipped.chunks_mut(width).enumerate() {
            // A block of sums stays in registers while all the inputs are added to it.
            for (block, units) in units.as_chunks_mut::<UNITS>().0.iter_mut().enumerate() {
                let mut sums = biases.as_chunks::<UNITS>().0[block];
                for &(half_row, amount) in &self.half_rows {
                    add_scaled(
                        &mut sums,
                        &weights[(half_row ^ viewer) * width + block * UNITS..][..UNITS],
                        amount,
                    );
                }
                *units = sums;
            }
        }
        for (clipped, squared) in self.clipped.iter_mut().zip(&mut self.squared) {
            *clipped = clipped.clamp(0.0, 1.0);
            *squared = *clipped * *clipped;
        }
        for unit in 0..self.shape.second {
            let sum = dot(&self.squared, &weights[self.run(Section::SecondLayer, unit, row)]);
            self.second[unit] =
                (sum + weights[self.run(Section::SecondBiases, unit, 1).start]).clamp(0.0, 1.0);
        }
    }

    /// The output with this index among all the buckets'.
    #[inline(always)]
    fn output(&self, weights: &[f32], index: usize) -> f32 {
        let from_second = self
            .second
            .iter()
            .zip(&weights[self.run(Section::SecondOutputs, index, self.shape.second)]);
        dot(&self.squared, &weights[self.run(Section::Outputs, index, self.shape.row())])
            + from_second.map(|(unit, weight)| unit * weight).sum::<f32>()
            + weights[self.run(Section::OutputBiases, index, 1).start]
    }

    /// Adds the gradient of an output's own weights, given the slope of the loss by that output.
    #[inline(always)]
    fn learn_output(&self, index: usize, slope: f32, gradient: &mut [f32]) {
        add_scaled(
            &mut gradient[self.run(Section::Outputs, index, self.shape.row())],
            &self.squared,
            slope,
        );
        add_scaled(
            &mut gradient[self.run(Section::SecondOutputs, index, self.shape.second)],
            &self.second,
            slope,
        );
        gradient[self.run(Section::OutputBiases, index, 1).start] += slope;
    }

    /// Adds the gradient of the hidden layers.
    #[inline(always)]
    fn backward(&mut self, weights: &[f32], index: usize, slope: f32, gradient: &mut [f32]) {
        let Shape { width, second, .. } = self.shape;
        let direct = &weights[self.run(Section::Outputs, index, 2 * width)];
        self.slopes.iter_mut().zip(direct).for_each(|(unit, weight)| *unit = slope * weight);
        for unit in (0..second).filter(|&unit| 0.0 < self.second[unit] && self.second[unit] < 1.0) {
            let slope =
                slope * weights[self.run(Section::SecondOutputs, index, second).start + unit];
            let row = self.run(Section::SecondLayer, unit, 2 * width);
            add_scaled(&mut self.slopes, &weights[row.clone()], slope);
            add_scaled(&mut gradient[row], &self.squared, slope);
            gradient[self.run(Section::SecondBiases, unit, 1).start] += slope;
        }
        for (slope, &clipped) in self.slopes.iter_mut().zip(&self.clipped) {
            *slope = if clipped < 1.0 { 2.0 * clipped * *slope } else { 0.0 };
        }
        for (viewer, slopes) in self.slopes.chunks(width).enumerate() {
            add_scaled(&mut gradient[self.run(Section::FirstBiases, 0, width)], slopes, 1.0);
            for (block, &slopes) in slopes.as_chunks::<UNITS>().0.iter().enumerate() {
                for &(half_row, amount) in &self.half_rows {
                    add_scaled(
                        &mut gradient[(half_row ^ viewer) * width + block * UNITS..][..UNITS],
                        &slopes,
                        amount,
                    );
                }
            }
        }
    }
}

/// The optimiser's state, with a number for each weight.
struct Adam {
    shape: Shape,
    gradient: Vec<f32>,
    first_moments: Vec<f32>,
    second_moments: Vec<f32>,
    steps: i32,
}

impl Adam {
    fn new(shape: Shape) -> Self {
        let zeros = vec![0.0; shape.weight_count()];
        Self {
            shape,
            gradient: zeros.clone(),
            first_moments: zeros.clone(),
            second_moments: zeros,
            steps: 0,
        }
    }

    /// Moves the weights against the gradient, and clears it.
    #[inline(always)]
    fn step(&mut self, weights: &mut [f32], [rate, draw_rate]: [f32; 2]) {
        self.steps += 1;
        let unbias = (1.0 - SECOND_MOMENT_KEPT.powi(self.steps)).recip();
        for section in Section::ALL {
            let range = self.shape.range(section);
            let (largest, run) = match section {
                Section::Inputs | Section::FirstBiases | Section::SecondLayer => (1.0, range.len()),
                Section::SecondBiases => (LARGEST_BIAS, range.len()),
                Section::Outputs => (1.0, self.shape.row()),
                Section::OutputBiases => (LARGEST_BIAS, 1),
                Section::SecondOutputs => (LARGEST_BIAS, self.shape.second),
            };
            for (number, start) in range.step_by(run.max(1)).enumerate() {
                let is_draw = number % OUTPUTS == Output::Draw as usize;
                let rate = if is_draw { draw_rate } else { rate };
                let at = start..start + run;
                let moments = self.first_moments[at.clone()]
                    .iter_mut()
                    .zip(&mut self.second_moments[at.clone()]);
                let weights = weights[at.clone()].iter_mut().zip(&mut self.gradient[at]);
                for ((weight, gradient), (first, second)) in weights.zip(moments) {
                    let slope = std::mem::take(gradient) + TRACE;
                    *first = FIRST_MOMENT_KEPT * *first + (1.0 - FIRST_MOMENT_KEPT) * slope;
                    *second =
                        SECOND_MOMENT_KEPT * *second + (1.0 - SECOND_MOMENT_KEPT) * slope * slope;
                    let step = rate * *first / ((*second * unbias).sqrt() + EPSILON);
                    *weight =
                        (*weight * (1.0 - rate * WEIGHT_DECAY) - step).clamp(-largest, largest);
                }
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], parts: &[f32], factor: f32) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += factor * part);
}

#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        (0..LANES).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    lanes.iter().sum()
}
