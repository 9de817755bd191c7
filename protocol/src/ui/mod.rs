//! What people look at.

pub mod board;
