//! A game between seats: who owes what, sealed halves, undo, saving, and what may be shown.
//!
//! A table never waits and asks nothing of the system. A front end reads [`Table::owed`], fetches
//! each half from its keyboard, page, engine or dice, and gives it to the table.

pub mod draws;
mod game;
pub mod names;
#[allow(missing_docs, reason = "only `internals` exports it")]
pub mod page;
mod seating;

pub use game::Table;
pub use seating::{Seat, Seating, Source};
