//! What a network is made of: its inputs, its layers, and the order of its weights.

use crate::error::{Error, Result};
use crate::eval::battle_inputs::{self, Detail};
use crate::eval::{chance_inputs, trickster::features};
use crate::rules::{Rules, Variant};
use std::ops::Range;

/// The sets of output weights, one of which serves each number of pieces.
pub const BUCKETS: usize = 8;
/// How many kinds of [`Output`] there are.
pub const OUTPUTS: usize = 2;
/// The first layer is worked on in blocks of so many units, which fill AVX2's registers.
/// WebAssembly's vectors are half as wide, and its compilers spill any that do not fit.
pub const BLOCK: usize = if cfg!(target_family = "wasm") { 32 } else { 128 };

/// What a network tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The mover's lead.
    Lead,
    /// The log-odds of the *draw share*: the chance of a draw, out of the most that the value allows.
    Draw,
}

/// The bucket that serves a number of pieces.
#[inline(always)]
pub fn bucket_of(pieces: usize) -> usize {
    match pieces {
        0..=3 => 0,
        4..=5 => 1,
        pieces => (2 + (pieces - 6) / 4).min(BUCKETS - 1),
    }
}

/// A numbering of inputs. A released one never changes; a better one takes a new number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputSet {
    Battle(Detail),
    Chance(chance_inputs::Detail),
    /// With its version.
    Trickster(u8),
}

impl InputSet {
    pub const ALL: [Self; 7] = [
        Self::Battle(Detail::Basic),
        Self::Battle(Detail::Armies),
        Self::Battle(Detail::Kings),
        Self::Chance(chance_inputs::Detail::Basic),
        Self::Chance(chance_inputs::Detail::Options),
        Self::Trickster(1),
        Self::Trickster(features::WITH_ODDS),
    ];

    /// The set that a new network for some rules is given.
    pub fn for_rules(rules: &Rules) -> Result<Self> {
        match rules.variant() {
            Variant::Chess => {
                Err(Error::setting(Variant::Chess, "expected battle, chance or trickster"))
            }
            Variant::Battle if rules.king_is_goal() => Ok(Self::Battle(Detail::Kings)),
            Variant::Battle => Ok(Self::Battle(Detail::Armies)),
            Variant::Chance => Ok(Self::Chance(chance_inputs::Detail::Options)),
            Variant::Trickster => Ok(Self::Trickster(features::WITH_ODDS)),
        }
    }

    pub const fn variant(self) -> Variant {
        match self {
            Self::Battle(_) => Variant::Battle,
            Self::Chance(_) => Variant::Chance,
            Self::Trickster(_) => Variant::Trickster,
        }
    }

    /// The numbers by which a file names the variant, and the set's [`version`](Self::version).
    pub const fn code(self) -> [u8; 2] {
        match self {
            Self::Battle(detail) => [1, detail.version()],
            Self::Chance(detail) => [2, detail.version()],
            Self::Trickster(version) => [3, version],
        }
    }

    /// Which of its variant's sets this is, from 1. Each starts with all the inputs of the one before.
    #[inline(always)]
    pub const fn version(self) -> u8 {
        self.code()[1]
    }

    pub const fn count(self) -> usize {
        match self {
            Self::Battle(detail) => detail.input_count(),
            Self::Chance(detail) => detail.input_count(),
            Self::Trickster(version) => features::input_count(version),
        }
    }

    /// The inputs that tell of the house rules. Both sides have them, all through a game.
    pub fn rule_inputs(self, rules: &Rules) -> Vec<usize> {
        match self {
            Self::Battle(detail) => battle_inputs::rule_inputs(detail, rules),
            Self::Chance(_) | Self::Trickster(_) => Vec::new(),
        }
    }

    /// The coarser input that a finer one replaces. Training shares what it learns through that.
    pub fn coarser(self, input: usize) -> Option<usize> {
        match self {
            Self::Battle(_) => battle_inputs::coarser(input),
            Self::Chance(_) | Self::Trickster(_) => None,
        }
    }
}

/// The parts of a network's weights, in the order in which files and the trainer hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// A row for each input: its weights as its owner sees it, then as the opponent does.
    Inputs,
    /// A row for each bucket's each output: the weights of the mover's units, then of the other side's.
    Outputs,
    /// Such a row for each unit of the second layer.
    SecondLayer,
    /// A number for each unit of the first layer.
    FirstBiases,
    /// A number for each bucket's each output.
    OutputBiases,
    /// A number for each unit of the second layer.
    SecondBiases,
    /// For each bucket's each output, the weight of each unit of the second layer.
    SecondOutputs,
}

impl Section {
    pub const ALL: [Self; 7] = [
        Self::Inputs,
        Self::Outputs,
        Self::SecondLayer,
        Self::FirstBiases,
        Self::OutputBiases,
        Self::SecondBiases,
        Self::SecondOutputs,
    ];

    /// What 1.0 is in the section's whole numbers. A unit of the first layer times a weight that it
    /// feeds must fit 16 bits, so those weights are at most 1.
    pub const fn one(self) -> i16 {
        match self {
            Self::Inputs | Self::FirstBiases => 255,
            Self::Outputs | Self::SecondLayer => 128,
            Self::OutputBiases | Self::SecondBiases | Self::SecondOutputs => 4096,
        }
    }
}

/// A network's inputs and the sizes of its layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub inputs: InputSet,
    /// The first layer's units for each side: a multiple of 128.
    pub width: usize,
    /// The second layer's units; 0 for no such layer.
    pub second: usize,
}

impl Shape {
    pub const MOST_WIDTH: usize = 1024;
    pub const MOST_SECOND: usize = 64;

    pub fn is_sound(self) -> bool {
        self.width.is_multiple_of(BLOCK)
            && (BLOCK..=Self::MOST_WIDTH).contains(&self.width)
            && self.second <= Self::MOST_SECOND
    }

    /// The weights in a row.
    pub const fn row(self) -> usize {
        2 * self.width
    }

    const fn len_of(self, section: Section) -> usize {
        match section {
            Section::Inputs => self.inputs.count() * self.row(),
            Section::Outputs => BUCKETS * OUTPUTS * self.row(),
            Section::SecondLayer => self.second * self.row(),
            Section::FirstBiases => self.width,
            Section::OutputBiases => BUCKETS * OUTPUTS,
            Section::SecondBiases => self.second,
            Section::SecondOutputs => BUCKETS * OUTPUTS * self.second,
        }
    }

    /// Where a section lies among all the weights.
    pub fn range(self, section: Section) -> Range<usize> {
        let start =
            Section::ALL[..section as usize].iter().map(|&before| self.len_of(before)).sum();
        start..start + self.len_of(section)
    }

    pub fn weight_count(self) -> usize {
        Section::ALL.iter().map(|&section| self.len_of(section)).sum()
    }
}
