//! Games, advice and verdicts in plain words, for whichever front end shows them.

pub mod analysis;
pub mod diagram;
pub mod paint;
mod phrases;
pub mod picture;
pub mod review;
pub mod rollout;
mod story;

pub use phrases::*;
pub use story::{event, settled_contest};

/// The rules of every variant, in Markdown.
pub const RULES: &str = include_str!("../../page/rules.md");
