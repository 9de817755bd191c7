//! An analysis of a position, put into words for a person or into JSON for a program.

mod json;
mod reasons;
mod text;

pub use json::to_json;
pub use text::{advice, to_plain_text, to_text};
