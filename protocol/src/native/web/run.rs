//! Tells a page that has outlived its server. Versions start again with each run, so a move for the
//! old game could otherwise be taken for one in the new.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// Each reply names its run in this header, and the page names the run that it knows in the same.
const HEADER: &str = "astragal-run";

/// Refuses what is meant for another run.
pub async fn same_run(State(run): State<u64>, request: Request, next: Next) -> Response {
    let run = HeaderValue::from(run);
    let mut response = match request.headers().get(HEADER) {
        Some(known) if known != run => {
            (StatusCode::GONE, "astragal gui was restarted, and this game is gone.").into_response()
        }
        _ => next.run(request).await,
    };
    response.headers_mut().insert(HEADER, run);
    response
}
