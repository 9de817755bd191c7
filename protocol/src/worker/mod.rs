//! The program as a web worker runs it: calls in, replies out, one thread and no waiting.
//!
//! Every worker runs the same code, and its job follows from the calls that it gets. It may speak the
//! protocol, keep the page's table, or be an engine in one of that table's seats. `protocol/wasm/`
//! binds it to WebAssembly.

mod board;
mod seat;
mod speaker;

use astragal_engine::internals::{missing_net, supply_net};
use astragal_engine::{Host, Rules};
use board::{Board, Settings};
use seat::{Found, Order, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use speaker::Speaker;
use std::sync::Arc;

/// What a worker needs from the JavaScript around it, beyond what any host supplies.
pub trait Shell: Host {
    /// Sends on some whole lines of the protocol.
    fn say(&self, lines: &str);

    /// Tells that a search is under way, so that queries need wait no longer.
    fn begin_search(&self);
}

/// What a worker can be asked. Some calls come with bytes as well.
#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
enum Call {
    /// The bytes are the network that the last reply named.
    SupplyNet,
    /// Says what kind of command a line of the protocol is.
    Classify { line: String },
    /// Obeys a line of the protocol.
    Obey { line: String },
    /// The bytes are a file that an option may name.
    Store { path: String },
    /// Lays the page's table.
    Lay(Settings),
    /// The bytes are the body of one of the page's requests.
    Request { route: String, found: Vec<Found> },
    /// Searches for a seat at the table.
    Search { order: Order },
}

/// Why a call has no value to give.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Hitch {
    /// It changed nothing, and is to be made again once this network has been supplied.
    Net(&'static str),
    /// It cannot be met.
    Error(String),
}

impl<E: std::error::Error> From<E> for Hitch {
    fn from(error: E) -> Self {
        Self::Error(error.to_string())
    }
}

/// All that one worker remembers.
pub struct Worker {
    shell: Arc<dyn Shell>,
    /// The rules whose network was asked for last.
    lacking: Option<Rules>,
    speaker: Option<Speaker>,
    board: Option<Board>,
    seat: Seat,
}

/// What a job gives back in place of its result, while it lacks the network for these rules.
struct Lacks(Rules);

impl Lacks {
    fn check(rules: &Rules) -> Result<(), Self> {
        missing_net(rules).map_or(Ok(()), |_| Err(Self(rules.clone())))
    }
}

impl Worker {
    /// A worker that has no job yet.
    pub fn new(shell: Arc<dyn Shell>) -> Self {
        Self { shell, lacking: None, speaker: None, board: None, seat: Seat::default() }
    }

    /// Meets a call in JSON. The reply is `{"value": …}`, `{"net": NAME}` or `{"error": TEXT}`.
    pub fn call(&mut self, call: &[u8], bytes: &[u8]) -> String {
        let call = serde_json::from_slice(call).map_err(Hitch::from);
        match call.and_then(|call| self.meet(call, bytes)) {
            Ok(value) => serde_json::json!({ "value": value }),
            Err(hitch) => serde_json::json!(hitch),
        }
        .to_string()
    }

    fn meet(&mut self, call: Call, bytes: &[u8]) -> Result<Value, Hitch> {
        let met = match call {
            Call::SupplyNet => {
                self.lacking.take().map_or(Ok(()), |rules| supply_net(&rules, bytes))?;
                Ok(Value::Null)
            }
            Call::Classify { line } => Ok(json(speaker::classify(&line))),
            Call::Obey { line } => self.speaker().obey(&line).map(json),
            Call::Store { path } => {
                self.speaker().store(path.into(), bytes.into());
                Ok(Value::Null)
            }
            Call::Lay(settings) => {
                self.board = Some(Board::new(self.shell.clone(), &settings)?);
                Ok(Value::Null)
            }
            Call::Request { route, found } => {
                let board = self.board.as_ref().ok_or(Hitch::Error("no table is laid".into()))?;
                board.request(&route, bytes, found).map(json)
            }
            Call::Search { order } => {
                let game = order.game()?;
                self.seat.search(self.shell.clone(), &order, &game).map(json)
            }
        };
        met.map_err(|Lacks(rules)| {
            let name = missing_net(self.lacking.insert(rules));
            Hitch::Net(name.expect("it was missing a moment ago"))
        })
    }

    fn speaker(&mut self) -> &mut Speaker {
        self.speaker.get_or_insert_with(|| Speaker::new(self.shell.clone()))
    }
}

fn json(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("every key is a string")
}
