//! A cache of what the material features add to the first layer.
//!
//! A search meets only a few dozen sets of material at a time, and each has up to sixteen features.
//! Their sum is worked out once, and then costs as much as a single input.

use super::shape::BLOCK;
use super::weights::{Block, Net, half_row};
use crate::board::Color;
use crate::eval::inputs::Inputs;

const SLOTS: usize = 256;

#[derive(Clone, Debug)]
pub struct MaterialCache {
    /// By a key's high bits: the key, and one more than the number of its row, or 0 for none yet.
    slots: Vec<(u64, usize)>,
    /// A slot is given its row when it is first used, since most caches live for one short search.
    rows: Vec<Block>,
}

impl MaterialCache {
    pub fn new() -> Self {
        Self { slots: Vec::new(), rows: Vec::new() }
    }

    /// The sums of a position's material features, as White sees them and then as Black does; none if
    /// its variant has no such features.
    #[inline(always)]
    pub fn sums(&mut self, net: &Net, position: &impl Inputs) -> Option<&[Block]> {
        let (key, len) = (position.material_key()?, net.shape.row() / BLOCK);
        let slot = (key >> (u64::BITS - SLOTS.ilog2())) as usize;
        let row = match self.slots.get(slot) {
            Some(&(held, row)) if held == key && row > 0 => row,
            _ => self.fill(slot, key, net, position),
        };
        Some(&self.rows[(row - 1) * len..][..len])
    }

    #[cold]
    fn fill(&mut self, slot: usize, key: u64, net: &Net, position: &impl Inputs) -> usize {
        let (blocks, len) = (net.shape.width / BLOCK, net.shape.row() / BLOCK);
        self.slots.resize(SLOTS, (0, 0));
        let mut row = self.slots[slot].1;
        if row == 0 {
            row = self.rows.len() / len + 1;
            self.rows.resize(row * len, Block::ZERO);
        }
        self.slots[slot] = (key, row);

        let sums = &mut self.rows[(row - 1) * len..][..len];
        sums.fill(Block::ZERO);
        for owner in Color::ALL {
            position.material_features(net.shape.inputs.version(), owner, |input| {
                for block in 0..blocks {
                    let [white, black] = net.input_blocks(half_row(input, owner), block);
                    sums[block].add(white);
                    sums[blocks + block].add(black);
                }
            });
        }
        row
    }
}
