//! What people look at.

pub mod analysis;
pub mod board;
mod facts;
pub mod paint;
pub mod review;
pub mod saving;
mod story;
#[cfg(feature = "cli")]
pub mod terminal;
#[cfg(feature = "cli")]
pub mod web;
pub mod words;
