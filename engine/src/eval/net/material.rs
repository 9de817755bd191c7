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
    /// By a key's high bits: the key, and where its row starts.
    slots: Vec<Option<(u64, usize)>>,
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
        let start = match self.slots.get(slot) {
            Some(&Some((held, start))) if held == key => start,
            _ => self.fill(slot, key, net, position),
        };
        Some(&self.rows[start..][..len])
    }

    /// Works out a slot's row, and returns where that starts.
    #[cold]
    fn fill(&mut self, slot: usize, key: u64, net: &Net, position: &impl Inputs) -> usize {
        let (blocks, len) = (net.shape.width / BLOCK, net.shape.row() / BLOCK);
        self.slots.resize(SLOTS, None);
        let start = self.slots[slot].map_or(self.rows.len(), |(_, start)| start);
        self.slots[slot] = Some((key, start));
        self.rows.resize(self.rows.len().max(start + len), Block::ZERO);

        let sums = &mut self.rows[start..][..len];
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
        start
    }
}
