//! Tests through the real binary.

mod gui;
mod server;
mod tournament;
