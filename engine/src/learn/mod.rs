//! Learning a network from self-play: games that give samples, a fit, and a match that gates it.
//!
//! Every step is a function of its seed, whatever the number of threads. Files are the caller's
//! business, so each thing that must outlive a run converts to and from bytes.

mod fit;
mod games;
mod openings;
mod samples;

pub use fit::Weights;
pub use games::{Arena, Tally};
pub use samples::{Samples, seal};
