//! What people look at.

pub mod board;
mod story;
pub mod words;
