//! The side of the stand-in that the bot talks to.

mod compose;
mod gateway;
mod interaction;
mod limits;
mod openapi;
mod refusal;
mod request;
mod rest;
mod route;
mod traffic;
pub mod wire;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::Value;
use tokio::net::TcpListener;

pub use gateway::Gateway;
pub use interaction::{Interaction, Kind};
pub use route::Route;
pub use traffic::{Fault, Traffic};

use super::shared::Shared;
use super::world::World;
use refusal::{Refusal, Result};
use request::Request;

pub async fn serve(listener: TcpListener, shared: Shared) {
    let app = Router::new()
        .route("/ws", get(gateway::upgrade))
        .fallback(handle)
        .layer(DefaultBodyLimit::disable())
        .with_state(shared);
    // Nagle's algorithm would add tens of milliseconds to every acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, app).await.expect("the stand-in serves");
}

async fn handle(State(shared): State<Shared>, http: axum::extract::Request) -> Response {
    let line = format!("{} {}", http.method(), http.uri().path());
    let outcome = match Request::read(http).await {
        Ok(request) => answer(&shared, &request).await,
        Err(refusal) => Err(refusal),
    };
    match outcome {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => Json(body).into_response(),
        Err(refusal) => {
            shared.change(|world| note(world, &line, &refusal));
            refusal.into_response()
        }
    }
}

async fn answer(shared: &Shared, request: &Request) -> Result<Value> {
    let described = openapi::check(request.route, &request.body);
    // Under one lock, so that a test that sees a fault strike also sees what it applied.
    let outcome = shared.change(|world| {
        let apply = |world: &mut World| described.and_then(|()| rest::answer(world, request));
        match world.traffic.admit(request, world.keeps_time) {
            None => Some(apply(world)),
            Some(Fault::RateLimit(wait)) => Some(Err(Refusal::rate_limit(0, wait))),
            Some(Fault::GlobalLimit(wait)) => Some(Err(Refusal::global_limit(wait))),
            Some(Fault::OldEditLimit(wait)) => Some(Err(Refusal::rate_limit(30046, wait))),
            Some(Fault::Unauthorized) => Some(Err(Refusal::UNAUTHORIZED)),
            Some(Fault::ServerError) => Some(Err(Refusal::SERVER_ERROR)),
            Some(Fault::Hang) => None,
            Some(Fault::ApplyThenHang) => {
                if let Err(refusal) = apply(world) {
                    note(world, &format!("{:?}", request.route), &refusal);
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

fn note(world: &mut World, request: &str, refusal: &Refusal) {
    if refusal.counts_toward_ban() {
        world.traffic.invalid_calls += 1;
    }
    if refusal.is_violation() {
        world.violations.push(format!("{request}: {refusal}"));
    }
}
