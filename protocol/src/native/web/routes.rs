//! The page's files and its requests, over HTTP.

use super::{assets, guard::guard, run::same_run};
use crate::record::Record;
use crate::table::page::{Failure, Service};
use astragal_engine::{Control, Host, SystemHost};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::value::RawValue;
use std::sync::Arc;

type Shared = State<Arc<Service>>;

pub fn router(service: Service, port: u16) -> Router {
    let mut router = Router::new()
        .route("/", get(Html(assets::index())))
        .route("/rules", get(Html(assets::rules())))
        .route("/rules.html", get(Html(assets::rules())))
        .route("/{file}", get(file))
        .route("/api/{command}", post(command));
    for &route in Service::READING_ROUTES {
        let read = move |service| answer(service, route.into(), Bytes::new());
        router = router.route(&format!("/api/{route}"), get(read));
    }
    for &route in Service::FILE_ROUTES {
        let take = post(move |service, file| answer(service, route.into(), file));
        router = router.route(&format!("/api/{route}"), take);
    }
    router
        .layer(DefaultBodyLimit::max(Record::MOST_BYTES))
        .layer(middleware::from_fn_with_state(SystemHost.entropy(), same_run))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(Arc::new(service))
}

async fn file(Path(name): Path<String>) -> Response {
    match assets::file(&name) {
        Some((media, text)) => ([(header::CONTENT_TYPE, media)], text).into_response(),
        None => Failure::NoSuchRoute.into_response(),
    }
}

async fn command(
    service: Shared,
    Path(route): Path<String>,
    body: Json<Box<RawValue>>,
) -> Response {
    answer(service, route, body.get().to_owned().into()).await
}

/// Works on another thread, since an engine may think for long and the page must stay alive.
async fn answer(State(service): Shared, route: String, body: Bytes) -> Response {
    let waiting = Waiting(Control::new());
    let control = waiting.0.clone();
    match tokio::task::spawn_blocking(move || service.respond(&route, &body, &control)).await {
        Ok(Ok(json)) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Ok(Err(failure)) => failure.into_response(),
        Err(panic) => (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response(),
    }
}

/// Stops its request's work when it is dropped, as it is when the page hangs up.
struct Waiting(Control);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status()).expect("it is a status of HTTP");
        (status, self.to_string()).into_response()
    }
}
