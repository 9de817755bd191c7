//! The browser board: the page's service behind a server on loopback.
//!
//! The opponent, the hints and the evaluation bar are engine processes, asked through the protocol.

mod assets;
mod guard;
mod processes;
mod routes;
mod run;

pub use processes::Processes;

use crate::table::page::Service;
use std::{io, net::TcpListener};

/// Serves the board until the process ends.
pub fn serve(listener: TcpListener, service: Service) -> io::Result<()> {
    let router = routes::router(service, listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
