//! A worker that keeps the page's table.
//!
//! It never waits for a search. A request that needs one is put aside, and the page's transport makes
//! it again with what a seat has found.

use super::Lacks;
use super::seat::{Found, Order};
use crate::table::names;
use crate::table::page::{Backend, Engines, Failure, SearchFault, SearchOrder, Service, Setup};
use crate::text::{Answer, Info, Refusal};
use astragal_engine::{ByColor, Color, Control, Host, Rules, Searcher, Variant};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the flags of the same names are to `astragal gui`.
#[derive(Deserialize)]
pub struct Settings {
    seed: Option<u64>,
    nodes: Option<u64>,
    movetime: Option<u32>,
}

/// What comes of a request.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// The reply, as HTTP would give it, and the version that the game then has.
    Met { status: u16, body: String, version: u64 },
    /// The search that it waits for.
    Waits { order: Order, version: u64 },
}

pub struct Board {
    service: Service,
    backend: Arc<Deferring>,
}

impl Board {
    pub fn new(host: Arc<dyn Host>, settings: &Settings) -> Result<Self, Refusal> {
        let rules = Rules::new(Variant::Battle);
        let setup =
            Setup::new(&rules, Some(Color::White), ByColor::new(0, 0), Searcher::FULL_SKILL);
        let (seeds, engine_seed) = Engines::seeds(settings.seed, &*host);
        let backend = Arc::new(Deferring { host, work: Mutex::default() });
        let limits = Engines::limits(settings.movetime, settings.nodes);
        let engines =
            Engines::new(vec![names::ENGINE.into()], backend.clone(), limits, engine_seed);
        Ok(Self { service: Service::new(rules, engines, setup, seeds, true)?, backend })
    }

    /// `found` are the searches that this request has waited for so far.
    pub(super) fn request(
        &self,
        route: &str,
        body: &[u8],
        found: Vec<Found>,
    ) -> Result<Outcome, Lacks> {
        *self.backend.work() = Work { found: found.into(), wanted: None };
        // These two pass all the cards, so they are no routes of the service that a server would meet.
        let reply = match route {
            "pack" => Ok(self.service.pack()),
            "unpack" => self.service.unpack(body).map(|()| String::new()),
            _ => self.service.respond(route, body, &Control::new()),
        };
        let version = self.service.version();
        match (reply, self.backend.work().wanted.take()) {
            (Err(Failure::Deferred), Some(wanted)) => {
                wanted.map(|order| Outcome::Waits { order, version })
            }
            (Err(failure), _) => {
                Ok(Outcome::Met { status: failure.status(), body: failure.to_string(), version })
            }
            (Ok(body), _) => Ok(Outcome::Met { status: 200, body, version }),
        }
    }
}

/// A backend that gives the answers that it has been handed, and notes the first thing that it lacks.
struct Deferring {
    host: Arc<dyn Host>,
    work: Mutex<Work>,
}

#[derive(Default)]
struct Work {
    found: VecDeque<Found>,
    wanted: Option<Result<Order, Lacks>>,
}

impl Deferring {
    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn defer(&self, wanted: Result<Order, Lacks>) -> SearchFault {
        self.work().wanted.get_or_insert(wanted);
        SearchFault::Deferred
    }
}

impl Backend for Deferring {
    fn host(&self) -> Arc<dyn Host> {
        self.host.clone()
    }

    fn prepare(&self, rules: &Rules) -> Result<(), SearchFault> {
        Lacks::check(rules).map_err(|lacks| self.defer(Err(lacks)))
    }

    fn search(
        &self,
        order: &SearchOrder,
        _: &dyn Fn() -> bool,
        on_info: &mut dyn FnMut(&Info),
    ) -> Result<Answer, SearchFault> {
        let found = self.work().found.pop_front();
        found.map(|found| found.tell(on_info)).ok_or_else(|| self.defer(Ok(Order::new(order))))
    }
}
