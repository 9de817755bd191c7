//! A table as the browser's page is shown it, be that over HTTP or from a worker.

mod advice;
mod backend;
mod chronicle;
mod engines;
mod failure;
mod keeping;
mod opponent;
mod prompt;
mod report;
mod requests;
mod room;
mod scene;
mod service;
mod setup;
mod shop;
mod snapshot;
mod study;

pub use backend::{Backend, Briefing, SearchFault, SearchOrder};
pub use engines::{Engines, Seeds};
pub use failure::Failure;
pub use opponent::Chosen;
pub use room::Room;
pub use service::Service;
pub use setup::{Catalog, Setup};
pub use snapshot::Snapshot;
