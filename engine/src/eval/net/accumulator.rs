//! Running a network, with vector instructions chosen at run time.

use super::material::MaterialCache;
use super::row::Row;
use super::shape::{BLOCK, OUTPUTS, Output, Section, bucket_of};
use super::weights::{Block, Net, half_row};
use crate::board::{Bitboard, Board, Color, Role};
use crate::eval::inputs::{self, Inputs, MOST_DYNAMIC_FEATURES};
use crate::eval::{Amount, Lead};
use crate::rules::Rules;
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, i16x32, i32x16, prelude::*};
use std::sync::Arc;

/// The units in one vector.
const LANES: usize = 32;
/// A piece has two inputs at most that are updated incrementally.
const MOST_SWITCHED: usize = 2 * 64;

/// One block of the first layer in registers: as White sees the position, and as Black does.
struct Registers<S: Simd>([[i16x32<S>; BLOCK / LANES]; 2]);

impl<S: Simd> Registers<S> {
    #[inline(always)]
    fn load(simd: S, [white, black]: [&Block; 2]) -> Self {
        Self([load(simd, white), load(simd, black)])
    }

    #[inline(always)]
    fn store(&self, view: usize, block: &mut Block) {
        for (vector, lanes) in self.0[view].iter().zip(block.0.chunks_exact_mut(LANES)) {
            vector.store_slice(lanes);
        }
    }

    /// Switches an input on or off.
    #[inline(always)]
    fn switch<const ON: bool>(&mut self, simd: S, weights: [&Block; 2]) {
        let weights = Self::load(simd, weights);
        for (sum, &weight) in self.0.as_flattened_mut().iter_mut().zip(weights.0.as_flattened()) {
            *sum = if ON { *sum + weight } else { *sum - weight };
        }
    }
}

/// The first layer's sums for the position evaluated last.
///
/// It updates the sums for the pieces by the difference to the next board, wherever in the tree that is. Neighbours
/// in a search differ by a move or two, so no stack of sums is needed, and making a move knows
/// nothing of the network. Sums wrap, so switching an input off undoes switching it on exactly.
#[derive(Clone, Debug)]
pub struct Accumulator {
    net: Arc<Net>,
    level: Level,
    /// The sums for the pieces, as White sees them and then as Black does.
    sums: Vec<Block>,
    /// The same with the material features and the dynamic ones.
    units: Vec<Block>,
    board: Board,
    material: MaterialCache,
    bucket: usize,
}

impl Accumulator {
    pub fn new(net: Arc<Net>, rules: &Rules) -> Self {
        Self::at_level(net, rules, Level::new())
    }

    pub fn at_level(net: Arc<Net>, rules: &Rules, level: Level) -> Self {
        let (sums, rule_inputs) = (net.first_biases.repeat(2), net.shape.inputs.rule_inputs(rules));
        let mut accumulator = Self {
            net,
            level,
            units: sums.clone(),
            sums,
            board: Board::EMPTY,
            material: MaterialCache::new(),
            bucket: 0,
        };
        if !rule_inputs.is_empty() {
            let row = Row::new(&accumulator.net, |_, add| {
                rule_inputs.iter().for_each(|&input| add(input, Amount::ONE));
            });
            accumulator.add_row(&row, 1);
        }
        accumulator
    }

    /// Adds a row to the sums so many times, until it is taken out again.
    pub fn add_row(&mut self, row: &Row, times: i16) {
        dispatch!(self.level, _ => {
            for (sums, weights) in self.sums.iter_mut().zip(&row.0) {
                for (sum, weight) in sums.0.iter_mut().zip(&weights.0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(times));
                }
            }
        });
    }

    /// The mover's lead.
    pub fn lead(&mut self, position: &impl Inputs, turns_left: u32) -> Lead {
        dispatch!(self.level, simd => {
            self.update(simd, position, turns_left);
            Lead(self.output(simd, Output::Lead))
        })
    }

    /// In the position evaluated last, the chance of a draw out of the most that its value allows;
    /// none if the network has not learnt that.
    pub fn draw_share(&self) -> Option<f32> {
        let log_odds = dispatch!(self.level, simd => self.output(simd, Output::Draw));
        self.net.knows_draws.then(|| logistic(log_odds))
    }

    #[inline(always)]
    fn update<S: Simd, P: Inputs>(&mut self, simd: S, position: &P, turns_left: u32) {
        // Step 1. List the inputs. The sums fill AVX2's registers, so all else is worked out before
        // they are loaded.
        let (net, board) = (&*self.net, position.board());
        let (version, blocks) = (net.shape.inputs.version(), net.shape.width / BLOCK);
        let (mut gone, mut come) = (ArrayVec::new(), ArrayVec::new());
        let (changed, siege) = (board.differences(&self.board), P::siege_start(version));
        let moved_kings = Color::ALL
            .map(|color| board.pieces(color, Role::King) != self.board.pieces(color, Role::King));
        list_piece_inputs(&self.board, changed, siege, moved_kings, &mut gone);
        list_piece_inputs(board, changed, siege, moved_kings, &mut come);
        let material = self.material.sums(net, position);
        let mut dynamic = ArrayVec::<u32, MOST_DYNAMIC_FEATURES>::new();
        let mut graded = ArrayVec::<(u32, Amount), { 2 * MOST_DYNAMIC_FEATURES }>::new();
        dynamic.push(half_row(inputs::clock(turns_left), board.turn()) as u32);
        for owner in Color::ALL {
            position.dynamic_features(
                version,
                owner,
                #[inline(always)]
                |input| {
                    dynamic.push(half_row(input, owner) as u32);
                    position.graded_twins(version, owner, input, |twin, amount| {
                        if amount != Amount::ZERO {
                            graded.push((half_row(twin, owner) as u32, amount));
                        }
                    });
                },
            );
        }

        for block in 0..blocks {
            // Step 2. Bring the sums from the last board to this one, and keep them.
            let mut sums = Registers::load(simd, [&self.sums[block], &self.sums[blocks + block]]);
            for &half_row in &gone {
                sums.switch::<false>(simd, net.input_blocks(half_row as usize, block));
            }
            for &half_row in &come {
                sums.switch::<true>(simd, net.input_blocks(half_row as usize, block));
            }
            sums.store(0, &mut self.sums[block]);
            sums.store(1, &mut self.sums[blocks + block]);

            // Step 3. Add the other features. Finding out which dynamic ones have changed takes longer.
            if let Some(material) = material {
                sums.switch::<true>(simd, [&material[block], &material[blocks + block]]);
            }
            for &half_row in &dynamic {
                sums.switch::<true>(simd, net.input_blocks(half_row as usize, block));
            }
            sums.store(0, &mut self.units[block]);
            sums.store(1, &mut self.units[blocks + block]);
            for &(half_row, amount) in &graded {
                let [white, black] = net.input_blocks(half_row as usize, block);
                add_graded(&mut self.units[block], white, amount);
                add_graded(&mut self.units[blocks + block], black, amount);
            }
        }
        (self.board, self.bucket) = (*board, bucket_of(position.piece_count()));
    }

    /// One of the outputs, for the position evaluated last.
    #[inline(always)]
    fn output<S: Simd>(&self, simd: S, output: Output) -> f32 {
        let (net, row) = (&*self.net, self.sums.len());
        let index = self.bucket * OUTPUTS + output as usize;
        let real = |number: i16| f32::from(number) / f32::from(Section::OutputBiases.one());
        let mut total = self.weighted_sum(simd, &net.outputs[index * row..][..row])
            + real(net.output_biases[index]);
        for unit in 0..net.shape.second {
            let sum = self.weighted_sum(simd, &net.second_layer[unit * row..][..row])
                + real(net.second_biases[unit]);
            total +=
                sum.clamp(0.0, 1.0) * real(net.second_outputs[index * net.shape.second + unit]);
        }
        total
    }

    /// The first layer's units, clipped and squared, times a row of weights.
    #[inline(always)]
    fn weighted_sum<S: Simd>(&self, simd: S, row: &[Block]) -> f32 {
        const UNIT_ONE: i16 = Section::Inputs.one();
        const ONE: f32 = UNIT_ONE as f32 * UNIT_ONE as f32 * Section::Outputs.one() as f32;
        let (white, black) = self.units.split_at(self.units.len() / 2);
        let (ours, theirs) =
            if self.board.turn() == Color::White { (white, black) } else { (black, white) };
        let (for_ours, for_theirs) = row.split_at(ours.len());
        let mut total = i32x16::splat(simd, 0);
        for (sums, weights) in [(ours, for_ours), (theirs, for_theirs)] {
            for (sums, weights) in sums.iter().zip(weights) {
                for (sum, weight) in load(simd, sums).into_iter().zip(load(simd, weights)) {
                    let clipped =
                        sum.max(i16x32::splat(simd, 0)).min(i16x32::splat(simd, UNIT_ONE));
                    total += simd.pairwise_dot_product_i16x32(clipped * weight, clipped);
                }
            }
        }
        simd.reduce_sum_i32x16(total) as f32 * ONE.recip()
    }
}

/// Lists the half-rows of the pieces on the `changed` squares. Where the inputs have a `siege`, a king
/// that has moved changes the standing of all the enemy's pieces.
#[inline(always)]
fn list_piece_inputs(
    board: &Board,
    changed: Bitboard,
    siege: Option<usize>,
    moved_kings: [bool; 2],
    list: &mut ArrayVec<u32, MOST_SWITCHED>,
) {
    for square in changed & board.occupied() {
        let owner = Color::ALL[usize::from(board.side(Color::Black).has(square))];
        list.push(half_row(inputs::placement(owner, board.role_on(square), square), owner) as u32);
    }
    let Some(start) = siege else { return };
    for owner in Color::ALL {
        inputs::besiegers(
            board,
            owner,
            if moved_kings[!owner as usize] { Bitboard::ALL } else { changed },
            #[inline(always)]
            |input| list.push(half_row(start + input, owner) as u32),
        );
    }
}

/// Adds a graded input's weights, each rounded to the nearest whole number.
#[inline(always)]
fn add_graded(sums: &mut Block, weights: &Block, amount: Amount) {
    for (sum, weight) in sums.0.iter_mut().zip(&weights.0) {
        let product = weight.wrapping_mul(amount.0).wrapping_add(Amount::ONE.0 / 2);
        *sum = sum.wrapping_add(product >> Amount::FRACTION_BITS);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> [i16x32<S>; BLOCK / LANES] {
    let mut vectors = [i16x32::splat(simd, 0); BLOCK / LANES];
    for (vector, lanes) in vectors.iter_mut().zip(block.0.chunks_exact(LANES)) {
        *vector = i16x32::from_slice(simd, lanes);
    }
    vectors
}

/// The probability that has these log-odds. It gives the same bits on every platform.
pub fn logistic(log_odds: f32) -> f32 {
    0.5 + 0.5 * Lead(log_odds / 2.0).to_value().0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::net::{InputSet, Shape};
    use crate::game::{Dice, Game};
    use crate::playout::{from_fn, next_event};
    use crate::rules::{State, Variant};
    use rand::{RngExt, SeedableRng, seq::IndexedRandom};

    /// The network's definition, one number at a time and from scratch.
    fn scalar(net: &Net, weights: &[i16], position: &impl Inputs, output: Output) -> f32 {
        let (shape, board) = (net.shape, position.board());
        let at = |section: Section, i: usize| {
            f64::from(weights[shape.range(section).start + i]) / f64::from(section.one())
        };
        let mut active = vec![(board.turn(), inputs::clock(50))];
        for color in Color::ALL {
            position
                .all_features(shape.inputs.version(), color, |input| active.push((color, input)));
        }
        let unit = |i: usize| {
            let (viewer, unit) = ([board.turn(), !board.turn()][i / shape.width], i % shape.width);
            let weight = |&(owner, input): &(Color, usize)| {
                at(
                    Section::Inputs,
                    input * shape.row() + usize::from(owner != viewer) * shape.width + unit,
                )
            };
            (at(Section::FirstBiases, unit) + active.iter().map(weight).sum::<f64>())
                .clamp(0.0, 1.0)
                .powi(2)
        };
        let units: Vec<f64> = (0..shape.row()).map(unit).collect();
        let sum = |section, row: usize| -> f64 {
            units
                .iter()
                .enumerate()
                .map(|(i, unit)| unit * at(section, row * shape.row() + i))
                .sum()
        };
        let index = bucket_of(board.occupied().len()) * OUTPUTS + output as usize;
        let second = |unit| {
            (sum(Section::SecondLayer, unit) + at(Section::SecondBiases, unit)).clamp(0.0, 1.0)
                * at(Section::SecondOutputs, index * shape.second + unit)
        };
        (sum(Section::Outputs, index)
            + at(Section::OutputBiases, index)
            + (0..shape.second).map(second).sum::<f64>()) as f32
    }

    fn levels_available() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![best, Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
        );
        levels
    }

    fn check(paths: &mut [Accumulator], weights: &[i16], position: &impl Inputs) {
        let outputs = |path: &mut Accumulator| (path.lead(position, 50).0, path.draw_share());
        let (found, board) = (paths.iter_mut().map(outputs).collect::<Vec<_>>(), position.board());
        assert!(found.iter().all(|&outputs| outputs == found[0]), "{found:?} on {board}");
        let [lead, draw] = [Output::Lead, Output::Draw]
            .map(|output| scalar(&paths[0].net, weights, position, output));
        assert!((found[0].0 - lead).abs() < 1e-4, "{board}");
        assert!((found[0].1.unwrap() - logistic(draw)).abs() < 1e-4, "{board}");
    }

    #[test]
    fn every_vector_path_updates_to_the_same_bits_and_to_the_scalar_value() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let layers = [(128, 0), (256, 5)];
        for (inputs, (width, second)) in
            InputSet::ALL.into_iter().flat_map(|set| layers.map(|it| (set, it)))
        {
            let shape = Shape { inputs, width, second };
            let mut weights: Vec<i16> =
                (0..shape.weight_count()).map(|_| rng.random_range(-25..=25)).collect();
            weights[shape.range(Section::SecondOutputs)]
                .iter_mut()
                .for_each(|weight| *weight *= 100);
            let (net, variant) = (Arc::new(Net::new(shape, &weights)), inputs.variant());
            // A bare board stands for Trickster's Chess, and the boards of Battle Chess will do for it.
            let rules =
                Rules::new(if variant == Variant::Trickster { Variant::Battle } else { variant });
            let at_level = |level| Accumulator::at_level(net.clone(), &rules, level);
            let mut paths: Vec<_> = levels_available().into_iter().map(at_level).collect();
            let (mut game, mut dice) = (Game::new(&rules), Dice::new(1));
            for _ in 0..600 {
                let mut players = from_fn(|seen| *seen.legal().choose(&mut rng).unwrap());
                match next_event(&game, &mut players, &mut dice).unwrap() {
                    Some(event) => game.play(event).unwrap(),
                    None => game = Game::new(&rules),
                }
                match (game.state(), variant) {
                    (State::Battle(state), Variant::Battle) => {
                        check(&mut paths, &weights, &state.position)
                    }
                    (State::Chance(state), _) => check(&mut paths, &weights, state),
                    _ => check(&mut paths, &weights, game.board()),
                }
            }
        }
    }
}
