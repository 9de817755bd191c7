//! Why a request of the page was not met.

use super::backend::SearchFault;
use crate::text::Refusal;

/// A request that has changed nothing. It prints as a sentence for the player.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// There is no such route.
    #[error("The board has no such page.")]
    NoSuchRoute,
    /// The body is not what the route takes.
    #[error("The request cannot be read: {0}")]
    Malformed(#[from] serde_json::Error),
    /// It was made for an earlier state of the game.
    #[error("The game has moved on.")]
    Stale,
    /// The rules or the table do not allow it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// An engine gave no legal answer.
    #[error("{0}")]
    Engine(String),
    /// The backend has work to do first; see [`SearchFault::Deferred`].
    #[error("The answer is not ready.")]
    Deferred,
}

impl Failure {
    pub(super) fn of_engine(name: &str, fault: SearchFault) -> Self {
        match fault {
            SearchFault::Failed(how) | SearchFault::Misspoke(how) => {
                Self::Engine(format!("{name} {how}."))
            }
            SearchFault::Abandoned => Self::Stale,
            SearchFault::Deferred => Self::Deferred,
        }
    }

    /// The status that HTTP has for it.
    pub const fn status(&self) -> u16 {
        match self {
            Self::Refused(_) => 400,
            Self::NoSuchRoute => 404,
            Self::Stale => 409,
            Self::Malformed(_) => 422,
            Self::Engine(_) => 502,
            Self::Deferred => 503,
        }
    }
}
