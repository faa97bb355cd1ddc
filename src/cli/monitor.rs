//! The optional port for health checks and Prometheus.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use tokio::net::TcpListener;

use super::config::Config;
use crate::service::Service;

const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Serves in the background until the process ends.
pub async fn serve(address: SocketAddr, service: Service) -> Result<()> {
    let listener = TcpListener::bind(address).await;
    let listener =
        listener.with_context(|| format!("metrics_address: cannot listen on {address}"))?;
    tracing::info!("serving /health and /metrics on {}", listener.local_addr()?);
    let routes = Router::new().route("/health", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes.with_state(service)).into_future());
    Ok(())
}

/// The `health` subcommand, for an image that has no HTTP client.
pub fn ask_health(config: &Config) -> Result<()> {
    let mut address = config.metrics_address.context("metrics_address is not set")?;
    if address.ip().is_unspecified() {
        let is_v4 = address.is_ipv4();
        address.set_ip(if is_v4 { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let answer = runtime.block_on(async {
        let client = reqwest::Client::builder().no_proxy().timeout(HEALTH_TIMEOUT).build()?;
        let response = client.get(format!("http://{address}/health")).send().await?;
        reqwest::Result::Ok((response.status().is_success(), response.text().await?))
    });
    let (is_healthy, text) = answer.with_context(|| format!("no bot answers on {address}"))?;
    ensure!(is_healthy, "{text}");
    Ok(writeln!(io::stdout(), "{text}")?)
}

async fn health(State(service): State<Service>) -> impl IntoResponse {
    match service.health_problem() {
        None => (StatusCode::OK, "ok".to_owned()),
        Some(problem) => (StatusCode::SERVICE_UNAVAILABLE, problem),
    }
}

async fn metrics(State(service): State<Service>) -> Result<impl IntoResponse, StatusCode> {
    let mut text = String::new();
    encode(&mut text, &service.metrics()).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text))
}
