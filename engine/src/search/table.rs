//! The transposition table, shared between threads without locks.
//!
//! A slot is two words, the second being the entry and the first its key XORed with it, so a slot
//! torn by two writers matches no key. The key's low bits give way to an epoch, which makes
//! emptying the table free.

use crate::board::Move;
use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub value: f32,
    pub bound: Bound,
    pub depth: u8,
    /// The best move, or the pass if none is known.
    pub best: Move,
}

impl Entry {
    fn pack(self, age: u8) -> u64 {
        u64::from(self.value.to_bits())
            | u64::from(self.best.bits()) << 32
            | u64::from(self.depth) << 48
            | (self.bound as u64) << 56
            | u64::from(age) << 58
    }

    fn unpack(data: u64) -> Self {
        Self {
            value: f32::from_bits(data as u32),
            best: Move::from_bits((data >> 32) as u16),
            depth: (data >> 48) as u8,
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::AtMost]
                [(data >> 56 & 3) as usize],
        }
    }
}

/// Four slots, in one cache line.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

#[derive(Debug)]
pub struct Table {
    buckets: Vec<Bucket>,
    /// Slots from another epoch are empty. It is never 0.
    epoch: u16,
    /// Counts searches, in six bits, so that old entries are replaced first.
    age: u8,
}

impl Table {
    const BUCKETS_PER_MIB: usize = (1 << 20) / size_of::<Bucket>();

    pub fn new(mebibytes: usize) -> Self {
        let mut table = Self {
            buckets: Vec::with_capacity(mebibytes * Self::BUCKETS_PER_MIB),
            epoch: 1,
            age: 0,
        };
        table.fill();
        table
    }

    /// Claims the memory without touching it. The table is of use only after [`fill`](Self::fill).
    pub fn reserve(mebibytes: usize) -> Result<Self, TryReserveError> {
        let mut table = Self::new(0);
        table.buckets.try_reserve_exact(mebibytes * Self::BUCKETS_PER_MIB).map(|()| table)
    }

    pub fn fill(&mut self) {
        self.buckets.resize_with(self.buckets.capacity(), Bucket::default);
    }

    pub fn clear(&mut self) {
        self.age = 0;
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.buckets.fill_with(Bucket::default);
            1
        });
    }

    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % 64;
    }

    /// A key's slots, and the tag that its slot would carry.
    fn locate(&self, key: u64) -> (&[[AtomicU64; 2]; 4], u64) {
        let index = (u64::from(key as u32) * self.buckets.len() as u64) >> 32;
        (&self.buckets[index as usize].0, key & !0xFFFF | u64::from(self.epoch))
    }

    pub fn probe(&self, key: u64) -> Option<Entry> {
        let (slots, tag) = self.locate(key);
        slots.iter().map(read).find(|&(found, _)| found == tag).map(|(_, data)| Entry::unpack(data))
    }

    pub fn store(&self, key: u64, mut entry: Entry) {
        let (slots, tag) = self.locate(key);
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let (found, data) = read(slot);
            let (old, searches_ago) =
                (Entry::unpack(data), self.age.wrapping_sub((data >> 58) as u8) % 64);
            if found == tag {
                if entry.depth + 2 < old.depth && entry.bound != Bound::Exact && searches_ago == 0 {
                    return;
                }
                entry.best = if entry.best == Move::PASS { old.best } else { entry.best };
                victim = slot;
                break;
            }
            let live = found as u16 == self.epoch;
            let worth =
                if live { i32::from(old.depth) - 2 * i32::from(searches_ago) } else { i32::MIN };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = entry.pack(self.age);
        victim[0].store(tag ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

fn read(slot: &[AtomicU64; 2]) -> (u64, u64) {
    let data = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ data, data)
}
