//! Everything that speaks the Astragal protocol: the engine's end, the GUI's end, and the
//! `astragal` program built on them.
//!
//! The program and its protocol are the interface. To use the rules and the search from Rust, depend
//! on [`astragal_engine`].

// Without the program, nothing calls the parts of these modules that only it needs.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
mod native;
mod record;
mod session;
mod table;
mod text;
mod words;
mod worker;

/// What the binary, the tests, the benchmarks and the fuzzers need. None of it is promised.
#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "cli")]
    pub use crate::native::cli::{Usage, main, main_as};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::native::client::{Engine, Fault, Launch};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::native::files::{load_sheets, read_bytes, read_text};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::native::record_file::SavedGame;
    #[cfg(feature = "cli")]
    pub use crate::native::tournament::{Basis, Estimate, Model, Points, Sprt, Tally, Verdict};
    pub use crate::record::pasted::{
        Entries, Pasted, event as read_event, play_all, read as read_pasted,
    };
    pub use crate::record::{Decision, Ending, Record, Records};
    pub use crate::session::rules_json::of as rules_json;
    pub use crate::session::{Bot, BotSession, Output, Request, Requests, Session, Storage};
    pub use crate::table::page;
    pub use crate::text::*;
    pub use crate::words::analysis::to_plain_text as analysis_text;
    pub use crate::words::diagram::Diagram;
    pub use crate::words::{picture::picture, waiting};
    pub use crate::worker::{Shell, Worker};
}
