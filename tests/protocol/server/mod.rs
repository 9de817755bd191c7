//! The engine's end of the protocol, and the command line's frame.

mod command_line;
mod faults;
mod files;
mod games;
mod layout;
mod limits;
mod options;
mod order;
mod process;
mod queries;
mod random_lines;
mod searching;
mod text;
mod transcripts;
