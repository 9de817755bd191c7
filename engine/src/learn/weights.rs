//! A network in floating point, as the trainer holds it: made at random or from a file, grown to a
//! larger shape, and written back.

use super::samples::{seal, unseal};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::inputs::PLACEMENTS;
use crate::eval::net::{BUCKETS, InputSet, MOST_BYTES, Net, OUTPUTS, Output, Section, Shape};
use crate::rules::Rules;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The sizes of a new network's random weights: for a role on any square, for any other input, for the
/// lead, and into the second layer.
const ROLE_SPREAD: f32 = 0.04;
const INPUT_SPREAD: f32 = 0.01;
const LEAD_SPREAD: f32 = 0.15;
const SECOND_SPREAD: f32 = 0.15;
/// Units start inside their range, where they can learn.
const FIRST_BIAS: f32 = 0.3;
const SECOND_BIAS: f32 = 0.5;

/// The sizes of a network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    /// The first layer's units for each side: a multiple of 128.
    pub width: usize,
    /// The second layer's units; 0 for no such layer.
    pub second: usize,
}

impl Layers {
    /// What a new network has unless the user says otherwise.
    pub const USUAL: Self = Self { width: 128, second: 0 };

    fn shape(self, inputs: InputSet) -> Result<Shape> {
        let shape = Shape { inputs, width: self.width, second: self.second };
        let sizes = format!("{} and {} units", self.width, self.second);
        if !shape.is_sound() {
            let cause = format!(
                "expected a multiple of 128 up to {}, and at most {}",
                Shape::MOST_WIDTH,
                Shape::MOST_SECOND
            );
            return Err(Error::setting(sizes, cause));
        }
        match shape.file_bytes() <= MOST_BYTES {
            true => Ok(shape),
            false => Err(Error::setting(sizes, "such a network would be larger than 3 MiB")),
        }
    }
}

/// All of a network's weights, in the order in which its file has them.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub(super) shape: Shape,
    pub(super) values: Vec<f32>,
}

impl Weights {
    /// A random start. Each role starts alike on all squares, so that material is learnt first.
    ///
    /// # Errors
    /// For chess, which has no network, and for layers that no file can hold.
    pub fn new(rules: &Rules, layers: Layers, seed: u64) -> Result<Self> {
        let shape = layers.shape(InputSet::for_rules(rules)?)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut random = |count: usize, spread: f32| -> Vec<f32> {
            (0..count).map(|_| spread * rng.random_range(-1.0..1.0)).collect()
        };
        let mut weights = Self { shape, values: vec![0.0; shape.weight_count()] };
        let roles = random(PLACEMENTS / 64 * shape.row(), ROLE_SPREAD);
        for (input, row) in weights.section_mut(Section::Inputs).chunks_mut(shape.row()).enumerate()
        {
            match roles.chunks(shape.row()).nth(input / 64) {
                Some(role) => row.copy_from_slice(role),
                None => row.copy_from_slice(&random(shape.row(), INPUT_SPREAD)),
            }
        }
        let ours = random(shape.width, LEAD_SPREAD);
        let lead: Vec<f32> =
            ours.iter().copied().chain(ours.iter().map(|weight| -weight)).collect();
        for bucket in weights.section_mut(Section::Outputs).chunks_mut(OUTPUTS * shape.row()) {
            bucket[..shape.row()].copy_from_slice(&lead);
        }
        let second_layer = random(shape.second * shape.row(), SECOND_SPREAD);
        weights.section_mut(Section::SecondLayer).copy_from_slice(&second_layer);
        weights.section_mut(Section::FirstBiases).fill(FIRST_BIAS);
        weights.section_mut(Section::SecondBiases).fill(SECOND_BIAS);
        Ok(weights)
    }

    /// The weights in a network's file, with the inputs that a new network for `rules` has, and with at
    /// least the given layers. What is added has no effect until it is trained.
    ///
    /// # Errors
    /// If the file is damaged or for another game, or the layers are more than a file can hold.
    pub fn from_net(rules: &Rules, bytes: &[u8], least: Layers, seed: u64) -> Result<Self> {
        let (net, inputs) = (Net::from_bytes(bytes)?, InputSet::for_rules(rules)?);
        let refuse = |cause: String| Err(Error::new(ErrorKind::Net, "network", cause));
        if net.variant() != rules.variant() {
            return refuse(format!("made for {}, not for {}", net.variant(), rules.variant()));
        } else if net.shape.inputs.count() > inputs.count() {
            return refuse("made for another goal of the game".into());
        }
        let layers = Layers {
            width: least.width.max(net.shape.width),
            second: least.second.max(net.shape.second),
        };
        let mut grown = Self::new(rules, layers, seed)?;
        grown.take_over(&Self::of_net(&net));
        Ok(grown)
    }

    pub(super) fn of_net(net: &Net) -> Self {
        let values = net.weights().into_iter().map(f32::from).collect();
        let mut weights = Self { shape: net.shape, values };
        for section in Section::ALL {
            let one = f32::from(section.one());
            weights.section_mut(section).iter_mut().for_each(|weight| *weight /= one);
        }
        weights
    }

    /// Copies a smaller network in. The further units stay as they are, but feed nothing.
    fn take_over(&mut self, old: &Self) {
        let (new_shape, old_shape) = (self.shape, old.shape);
        for half_row in self.section_mut(Section::Inputs).chunks_mut(new_shape.width) {
            half_row[..old_shape.width].fill(0.0);
        }
        self.section_mut(Section::Outputs).fill(0.0);
        self.section_mut(Section::SecondLayer)[..old_shape.second * new_shape.row()].fill(0.0);
        for section in Section::ALL {
            // Each section is a list of runs, and each old run is the start of a new one.
            let run = |shape: Shape| match section {
                Section::Inputs
                | Section::Outputs
                | Section::SecondLayer
                | Section::FirstBiases => shape.width,
                Section::SecondBiases | Section::SecondOutputs => shape.second.max(1),
                Section::OutputBiases => BUCKETS * OUTPUTS,
            };
            let old_runs = old.values[old_shape.range(section)].chunks(run(old_shape));
            for (new, old) in self.section_mut(section).chunks_mut(run(new_shape)).zip(old_runs) {
                new[..old.len()].copy_from_slice(old);
            }
        }
    }

    pub(super) fn section_mut(&mut self, section: Section) -> &mut [f32] {
        &mut self.values[self.shape.range(section)]
    }

    /// Multiplies every lead by a factor of at most 1.
    pub fn temper(&mut self, factor: f32) {
        for section in [Section::Outputs, Section::OutputBiases, Section::SecondOutputs] {
            let weights = self.section_mut(section);
            let run = (weights.len() / (BUCKETS * OUTPUTS)).max(1);
            let leads = weights.chunks_mut(run).skip(Output::Lead as usize).step_by(OUTPUTS);
            leads.flatten().for_each(|weight| *weight *= factor);
        }
    }

    /// Adds to the log-odds of every draw share.
    pub fn shift_draws(&mut self, log_odds: f32) {
        let biases = self.section_mut(Section::OutputBiases).iter_mut();
        biases.skip(Output::Draw as usize).step_by(OUTPUTS).for_each(|bias| *bias += log_odds);
    }

    /// The network's file. A fine input takes in the weights that it shared through a coarser one.
    pub fn to_net(&self) -> Vec<u8> {
        let (shape, mut values) = (self.shape, self.values.clone());
        for input in 0..shape.inputs.count() {
            let Some(coarser) = shape.inputs.coarser(input) else { continue };
            let shared = &self.values[coarser * shape.row()..][..shape.row()];
            values[input * shape.row()..]
                .iter_mut()
                .zip(shared)
                .for_each(|(own, shared)| *own += shared);
            values[coarser * shape.row()..][..shape.row()].fill(0.0);
        }
        let whole = |section: Section| {
            values[shape.range(section)]
                .iter()
                .map(move |weight| (weight * f32::from(section.one())).round() as i16)
        };
        Net::new(shape, &Section::ALL.into_iter().flat_map(whole).collect::<Vec<_>>()).to_bytes()
    }

    /// The sizes of the layers and every weight in full precision, little-endian, and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sizes = [self.shape.width as f32, self.shape.second as f32];
        seal(sizes.iter().chain(&self.values).flat_map(|number| number.to_le_bytes()).collect())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote under the same rules.
    pub fn from_bytes(rules: &Rules, bytes: &[u8]) -> Result<Self> {
        let body = unseal(bytes, "weights")?;
        let numbers: Vec<f32> =
            body.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let inputs = InputSet::for_rules(rules)?;
        let read = || {
            let (&[width, second], values) = numbers.split_first_chunk()?;
            let shape =
                Layers { width: width as usize, second: second as usize }.shape(inputs).ok()?;
            (values.len() == shape.weight_count()).then(|| Self { shape, values: values.to_vec() })
        };
        read().ok_or_else(|| {
            Error::new(ErrorKind::Net, "weights", "made for other rules, or by another version")
        })
    }
}
