//! Tests of the engine crate, through its facade wherever that can show the thing.

mod beliefs;
mod card_odds;
mod chases;
mod dealer;
mod endgame;
mod events;
mod exact_play;
mod expectimax;
mod forecasts;
mod frozen;
mod hosts;
mod house_rules;
#[cfg(feature = "lab")]
mod lab;
mod learning;
mod luck;
mod movegen;
#[path = "../oracles/mod.rs"]
mod oracles;
mod playing_out;
mod positions;
mod released;
mod released_api;
mod rollouts;
mod searching;
mod set_up;
mod sheets;
mod solvers;
mod support;
mod tricks;
mod wdl;
