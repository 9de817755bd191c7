//! Positions as a network sees them, each with the value that it should learn.

use crate::board::Color;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::inputs::{self, Inputs};
use crate::eval::net::{BUCKETS, InputSet, bucket_of, checksum};
use crate::eval::{Amount, Value};
use crate::rules::{Phase, Rules, State};

/// The target of a sure win, in a sample's 16 bits. Taking luck out can carry a target past it.
const WIN: f32 = 8192.0;
// A sample's words are its length, its bucket, its target, whether it was drawn, and its inputs.
const BUCKET_WORD: usize = 1;
const TARGET_WORD: usize = 2;
const DRAWN_WORD: usize = 3;
const HEAD: usize = 4;
const WORDS_PER_CACHE_LINE: usize = 32;
/// A square's number XORed with this is its mirror image, from the a-file to the h-file.
pub(super) const MIRROR_FILES: usize = 7;

/// This bit of an input's word says that the next word is its amount.
const GRADED: u16 = 1 << 15;

/// Samples, packed end to end. An input is stored doubled, plus 1 if it is not the mover's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    words: Vec<u16>,
    count: usize,
}

#[derive(Clone, Copy)]
pub struct Sample<'a>(&'a [u16]);

impl Sample<'_> {
    pub fn bucket(self) -> usize {
        self.0[BUCKET_WORD].into()
    }

    /// Reads a word from each cache line that the sample lies in.
    pub fn prefetch(self) -> u16 {
        self.0
            .iter()
            .step_by(WORDS_PER_CACHE_LINE)
            .chain(self.0.last())
            .fold(0, |all, word| all ^ word)
    }

    /// The value for the mover.
    pub fn target(self) -> Value {
        Value(f32::from(self.0[TARGET_WORD].cast_signed()) / WIN)
    }

    /// Whether the game ended in a draw.
    pub fn was_drawn(self) -> bool {
        self.0[DRAWN_WORD] != 0
    }

    /// Each input, whether it is the other side's, and its amount. The games are the same in a mirror.
    pub fn inputs(self, mirrored: bool) -> impl Iterator<Item = (usize, bool, Amount)> {
        let mut words = self.0[HEAD..].iter().copied();
        std::iter::from_fn(move || {
            let word = words.next()?;
            let amount =
                if word < GRADED { Amount::ONE } else { Amount(words.next()?.cast_signed()) };
            let input = usize::from(word % GRADED / 2);
            let is_mirrored = mirrored && input < inputs::PLACEMENTS;
            Some((if is_mirrored { input ^ MIRROR_FILES } else { input }, word % 2 == 1, amount))
        })
    }
}

/// Where a sample's target is to be written, once the game has shown what it is.
pub struct Unlabelled {
    start: usize,
    mover: Color,
}

impl Samples {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.words.extend(&other.words);
        self.count += other.count;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        let mut rest = self.words.as_slice();
        std::iter::from_fn(move || rest.split_off(..usize::from(*rest.first()?)).map(Sample))
    }

    /// Adds a state of Battle Chess or Chance Chess, if it is one that the search evaluates.
    pub(super) fn add(
        &mut self,
        set: InputSet,
        rules: &Rules,
        state: &State,
    ) -> Option<Unlabelled> {
        let phase = state.ruleset().status(rules).phase;
        if !matches!(phase, Phase::Move | Phase::Roll | Phase::Escape | Phase::Mate | Phase::Remove)
        {
            return None;
        }
        match state {
            State::Battle(state) => Some(self.add_position(set, rules, &state.position, |_, _| {})),
            State::Chance(state) => Some(self.add_position(set, rules, state, |_, _| {})),
            State::Trickster(_) | State::Chess(_) => None,
        }
    }

    /// Adds a position. `further` is asked for each side's inputs that the position does not name.
    pub(super) fn add_position(
        &mut self,
        set: InputSet,
        rules: &Rules,
        position: &impl Inputs,
        further: impl Fn(Color, &mut dyn FnMut(usize, Amount)),
    ) -> Unlabelled {
        let (start, board) = (self.words.len(), position.board());
        self.words.extend([0, bucket_of(position.piece_count()) as u16, 0, 0]);
        for color in Color::ALL {
            let mut add = |input: usize, amount: Amount| {
                let word = 2 * input as u16 + u16::from(color != board.turn());
                match amount {
                    Amount::ZERO => {}
                    Amount::ONE => self.words.push(word),
                    _ => self.words.extend([word | GRADED, amount.0.cast_unsigned()]),
                }
            };
            if color == board.turn() {
                add(inputs::clock(rules.turns_left(board.clock())), Amount::ONE);
            }
            set.rule_inputs(rules).into_iter().for_each(|input| add(input, Amount::ONE));
            further(color, &mut add);
            position.all_features(set.version(), color, |input| {
                add(input, Amount::ONE);
                position.graded_twins(set.version(), color, input, &mut add);
            });
        }
        self.words[start] = (self.words.len() - start) as u16;
        self.count += 1;
        Unlabelled { start, mover: board.turn() }
    }

    pub(super) fn label(&mut self, sample: &Unlabelled, for_white: Value, was_drawn: bool) {
        self.words[sample.start + DRAWN_WORD] = was_drawn.into();
        self.words[sample.start + TARGET_WORD] =
            ((for_white.0 * sample.mover.sign() * WIN) as i16).cast_unsigned();
    }

    /// The code of the inputs that they were made with, the words, little-endian, and a checksum.
    pub fn to_bytes(&self, rules: &Rules) -> Result<Vec<u8>> {
        let words = self.words.iter().flat_map(|word| word.to_le_bytes());
        Ok(seal(InputSet::for_rules(rules)?.code().into_iter().chain(words).collect()))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote under rules with the same inputs.
    pub fn from_bytes(rules: &Rules, bytes: &[u8]) -> Result<Self> {
        let refusal =
            || Error::new(ErrorKind::Net, "samples", "made for other rules, or by another version");
        let set = InputSet::for_rules(rules)?;
        let body = unseal(bytes, "samples")?.strip_prefix(&set.code()).ok_or_else(refusal)?;
        let words = body.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        let (mut samples, mut words_read, inputs) = (Self { words, count: 0 }, 0, set.count());
        let sound = |sample: &Sample| {
            sample.0.len() > HEAD
                && sample.bucket() < BUCKETS
                && sample.inputs(false).all(|(input, ..)| input < inputs)
        };
        samples.count =
            samples.iter().take_while(sound).inspect(|sample| words_read += sample.0.len()).count();
        match words_read == samples.words.len() {
            true => Ok(samples),
            false => Err(refusal()),
        }
    }
}

/// Appends the checksum that every file of the trainer and every network ends with.
pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

pub(super) fn unseal<'a>(bytes: &'a [u8], what: &str) -> Result<&'a [u8]> {
    let sound =
        bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == u64::from_le_bytes(**sum));
    sound
        .map(|(body, _)| body)
        .ok_or_else(|| Error::new(ErrorKind::Net, what, "damaged: the checksum is wrong"))
}
