//! What only the trainer, the tests and the benchmarks need. Nothing here is promised to stay.

pub use crate::learn::{Arena, Samples, Tally, Weights};
