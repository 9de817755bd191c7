//! Tests through the real binary.

mod gui;
mod people;
mod server;
mod tournament;
mod training;
