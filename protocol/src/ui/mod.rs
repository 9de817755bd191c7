//! What people look at.

pub mod board;
mod story;
#[cfg(feature = "cli")]
pub mod web;
pub mod words;
