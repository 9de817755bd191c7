//! What an engine says to a GUI.

use super::{Info, OptionSpec, Refusal, first_word, pair, sanitize, split_at_word};
use astragal_engine::Event;
use std::fmt;

/// What a search came to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answer {
    /// The event or choice, which nobody has checked against the rules; none for `(none)`.
    pub best: Option<Event>,
    /// The expected score of the best line, if the engine gave a score.
    pub expect: Option<f64>,
}

/// The line that ends a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BestMove {
    /// The event or sealed choice; none is `(none)`.
    pub best: Option<Event>,
    /// Chess: the reply expected.
    pub ponder: Option<Event>,
}

/// One line from the engine.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// `id name …`
    Name(String),
    /// `id author …`
    Author(String),
    /// `option name …`
    Option(OptionSpec),
    /// `uciok`
    UciOk,
    /// `readyok`
    ReadyOk,
    /// `info depth …`
    Info(Info),
    /// `info string error: …`
    Error(String),
    /// Any other `info string …`
    Remark(String),
    /// `bestmove …`
    BestMove(BestMove),
    /// A whole line of any other kind: a query's answer, or words for people.
    Other(String),
}

impl Reply {
    /// The error line for a refused command.
    pub fn refusal(command: &str, refusal: &Refusal) -> Self {
        Self::Error(format!("{}: {refusal}", sanitize(command, 40)))
    }

    /// Reads a line as a client must, passing over what it does not know.
    ///
    /// # Errors
    /// Only for a `bestmove` that names no event, since that cannot be passed over.
    pub fn read(line: &str) -> Result<Self, Refusal> {
        let (word, rest) = first_word(line.trim_start_matches('\u{feff}'));
        let other = || Self::Other(line.trim().into());
        Ok(match (word, first_word(rest)) {
            ("id", ("name", name)) => Self::Name(name.into()),
            ("id", ("author", author)) => Self::Author(author.into()),
            ("option", _) => OptionSpec::read(rest).map_or_else(other, Self::Option),
            ("uciok", _) => Self::UciOk,
            ("readyok", _) => Self::ReadyOk,
            ("info", ("string", text)) => match text.strip_prefix("error:") {
                Some(error) => Self::Error(error.trim_start().into()),
                None => Self::Remark(text.into()),
            },
            ("info", _) => Self::Info(Info::read(rest)),
            ("bestmove", ("(none)", _)) => Self::BestMove(BestMove::default()),
            ("bestmove", (best, more)) => {
                let ponder = split_at_word(more, "ponder").1;
                let ponder = ponder.and_then(|rest| first_word(rest).0.parse().ok());
                Self::BestMove(BestMove { best: Some(best.parse()?), ponder })
            }
            _ => other(),
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option(option) => option.fmt(f),
            Self::UciOk => f.write_str("uciok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::Error(error) => write!(f, "info string error: {error}"),
            Self::Remark(text) => write!(f, "info string {text}"),
            Self::BestMove(BestMove { best: None, .. }) => f.write_str("bestmove (none)"),
            Self::BestMove(BestMove { best: Some(best), ponder }) => {
                write!(f, "bestmove {best}")?;
                pair(f, "ponder", *ponder)
            }
            Self::Other(line) => f.write_str(line),
        }
    }
}
