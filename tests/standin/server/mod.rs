//! The HTTP and WebSocket server that the bot connects to.

mod compose;
mod error;
mod gateway;
mod interaction;
mod limits;
mod openapi;
pub mod payload;
mod request;
mod rest;
mod route;
mod traffic;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::Value;
use tokio::net::TcpListener;

pub use gateway::{Gateway, GatewayFault};
pub use interaction::{Interaction, InteractionKind};
pub use route::Route;
pub use traffic::{Fault, Traffic};

use super::Quirk;
use super::shared::SharedState;
use super::state::DiscordState;
use error::{ApiError, Result};
use request::Request;

pub async fn serve(listener: TcpListener, shared: SharedState) {
    let app = Router::new()
        .route("/ws", get(gateway::upgrade))
        .fallback(handle)
        .layer(DefaultBodyLimit::disable())
        .with_state(shared);
    // Nagle's algorithm would add tens of milliseconds to every acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, app).await.expect("the stand-in serves");
}

async fn handle(State(shared): State<SharedState>, http: axum::extract::Request) -> Response {
    let line = format!("{} {}", http.method(), http.uri().path());
    let outcome = match Request::read(http).await {
        Ok(request) => answer(&shared, &request).await,
        Err(error) => Err(error),
    };
    let mut response = match outcome {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => Json(body).into_response(),
        Err(error) => {
            shared.change(|state| record_error(state, &line, &error));
            error.into_response()
        }
    };
    if shared.read(|state| state.has(Quirk::OtherDate)) {
        let date = HeaderValue::from_static("Wed, 01 Jan 2020 00:00:00 GMT");
        response.headers_mut().insert(header::DATE, date);
    }
    response
}

async fn answer(shared: &SharedState, request: &Request) -> Result<Value> {
    let schema_check = openapi::check(request.route, &request.body);
    // Trigger the fault and apply the request under one lock, so that a test that has waited for
    // the fault also sees the request's effect.
    let outcome = shared.change(|state| {
        let apply =
            |state: &mut DiscordState| schema_check.and_then(|()| rest::answer(state, request));
        match state.traffic.record_request(request, state.enforces_time_limits) {
            None => Some(apply(state)),
            Some(Fault::RateLimit(wait)) => Some(Err(ApiError::rate_limit(0, wait))),
            Some(Fault::GlobalLimit(wait)) => Some(Err(ApiError::global_limit(wait))),
            Some(Fault::OldEditLimit(wait)) => Some(Err(ApiError::rate_limit(30046, wait))),
            Some(Fault::Unauthorized) => Some(Err(ApiError::UNAUTHORIZED)),
            Some(Fault::ServerError) => Some(Err(ApiError::SERVER_ERROR)),
            Some(Fault::BadGateway) => Some(Err(ApiError::html(502, None))),
            Some(Fault::Unavailable) => Some(Err(ApiError::UNAVAILABLE)),
            Some(Fault::HtmlRateLimit(wait)) => Some(Err(ApiError::html(429, Some(wait)))),
            Some(Fault::HtmlForbidden) => Some(Err(ApiError::html(403, None))),
            Some(Fault::UploadsLimited) => Some(Err(ApiError::UPLOADS_LIMITED)),
            Some(Fault::InvalidBody) => Some(Err(ApiError::REFUSED_BODY)),
            Some(Fault::Hang) => None,
            Some(Fault::ApplyThenHang) => {
                if let Err(error) = apply(state) {
                    record_error(state, &format!("{:?}", request.route), &error);
                }
                None
            }
        }
    });
    match outcome {
        Some(outcome) => outcome,
        None => std::future::pending().await,
    }
}

/// Counts an error response, and records it as a violation if it is the bot's fault.
fn record_error(state: &mut DiscordState, request: &str, error: &ApiError) {
    if error.counts_toward_ban() {
        state.traffic.invalid_calls += 1;
    }
    if error.is_violation() {
        state.violations.push(format!("{request}: {error}"));
    }
}
