//! The engine's end of the protocol: a line in, lines out.

pub mod bench;
mod bot;
mod commands;
mod help;
mod input;
mod job;
mod options;
mod output;
mod queries;
pub mod rules_json;
mod schedule;
mod storage;

pub use bot::{Bot, BotSession};
pub use commands::Session;
pub use input::{Request, Requests};
pub use job::Searcher;
pub use output::Output;
pub use schedule::Schedule;
pub use storage::{Storage, load_sheets, read_sheet};
