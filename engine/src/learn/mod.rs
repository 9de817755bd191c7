//! Learning a network from self-play: games that give samples, a fit, a match that gates it, and
//! the loop of generations that repeats the three.
//!
//! Every step is a function of its seed, whatever the number of threads. Files are the caller's
//! business, so each thing that must outlive a run converts to and from bytes.

mod arena;
pub mod drafts;
mod fit;
mod gate;
mod lessons;
mod openings;
mod positions;
mod rounding;
mod samples;
mod self_play;
mod smoothing;
mod training;
mod viewpoint;
mod weights;

pub use arena::Arena;
pub use gate::Tally;
pub use openings::against_a_weak_player;
pub use positions::Material;
pub use samples::{Samples, seal};
pub use training::{Generation, Progress, Recipe, RunFile, RunStore, Stage, Training, Watcher};
pub use weights::{Layers, Weights};
