//! The protocol's lines as types, read and printed in one place for both of its ends.
//!
//! Whatever is printed with `Display` reads back as itself.

mod command;
mod go;
mod info;
mod lines;
mod option;
mod refusal;
mod reply;

pub use command::{Command, Query};
pub use go::Go;
pub use info::{Info, InfoScore};
pub(crate) use lines::within;
pub use lines::{Encoding, FileError, Lines};
pub use option::{OptionKind, OptionSpec};
pub use refusal::{Refusal, sanitize};
pub use reply::{Answer, BestMove, Reply};

use std::fmt;

/// The version that the `rules` query reports.
pub const PROTOCOL_VERSION: u32 = 1;

/// The most bytes that a line may have, its ending aside.
pub const LONGEST_LINE: usize = 1 << 20;

/// Splits off the first word. Neither part keeps the space around it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Splits a text at the first word that is `keyword`, in any letter case.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let mut rest = text.trim_end();
    let whole = rest;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (whole[..whole.len() - rest.len()].trim(), Some(after));
        }
        rest = after;
    }
    (whole.trim(), None)
}

/// Prints ` KEY VALUE`, if there is a value.
fn pair(f: &mut fmt::Formatter<'_>, key: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {key} {value}"))
}

/// Prints ` KEY ITEM ITEM…`, if there are any items.
fn list(f: &mut fmt::Formatter<'_>, key: &str, items: &[impl fmt::Display]) -> fmt::Result {
    if !items.is_empty() {
        write!(f, " {key}")?;
    }
    items.iter().try_for_each(|item| write!(f, " {item}"))
}
