//! Tests through the real binary.

mod server;
mod tournament;
