//! Trickster's Chess, as the hand-set model and the network see it.
//!
//! The network is told what a deck does rather than what it is called: its `features` are mostly the
//! `odds` of tricks, which are found by settling them. So it judges any sheet, and any ceilings.

pub mod features;
mod hand_set;
mod network;
mod odds;

pub use hand_set::{Worth, terms};
pub use network::{Network, OutlookId};
pub use odds::{Matchup, Outlook, Profile};
