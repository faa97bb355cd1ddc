//! Where the gateway is, and how often the bot may log in to it.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serenity::all::{LightMethod, Route};
use tokio::sync::Mutex;

use crate::discord::rest::{ApiRequest, RestClient, RestError};

/// The session starts that are held in reserve.
const SPARE_SESSION_STARTS: u32 = 10;
const DAY: Duration = Duration::from_hours(24);
/// Discord allows one login in five seconds. The rest allows for the time to connect.
const LOGIN_INTERVAL: Duration = Duration::from_millis(5500);
/// How long a login waits for a fresh count of session starts.
const REFRESH_TIMEOUT: Duration = Duration::from_secs(3);

/// Where to connect, and with how many shards.
#[derive(Deserialize)]
pub(in crate::discord) struct GatewayInfo {
    pub url: String,
    shards: Option<u32>,
    session_start_limit: Option<SessionStartLimit>,
}

/// How many more times the bot may identify today. Discord resets the token of a bot that exceeds
/// this.
#[derive(Deserialize)]
struct SessionStartLimit {
    remaining: u32,
    /// In milliseconds.
    reset_after: u64,
}

impl GatewayInfo {
    /// A proxy or stand-in may lack the route that gives the shards and the limit.
    pub async fn fetch(rest: &RestClient) -> Result<Self, RestError> {
        match rest.fetch(ApiRequest::without_body(LightMethod::Get, Route::GatewayBot)).await {
            Err(error) if error.is_not_found() => {
                rest.fetch(ApiRequest::without_body(LightMethod::Get, Route::Gateway)).await
            }
            result => result,
        }
    }

    pub fn shards(&self) -> u32 {
        self.shards.unwrap_or(1).max(1)
    }

    /// If the day's logins are nearly used up, the time until Discord allows more.
    pub fn time_until_logins(&self) -> Option<Duration> {
        let limit = self.session_start_limit.as_ref()?;
        let is_low = limit.remaining < self.shards().saturating_add(SPARE_SESSION_STARTS);
        is_low.then(|| Duration::from_millis(limit.reset_after).min(DAY))
    }

    /// Sleeps until the limit resets, if it is nearly used up.
    pub(super) async fn wait_for_session_starts(&self) {
        if let Some(wait) = self.time_until_logins() {
            tracing::warn!(?wait, "waiting for Discord to allow more logins");
            tokio::time::sleep(wait).await;
        }
    }
}

/// Keeps the logins of all shards within Discord's limits.
pub(super) struct Logins(Mutex<LoginState>);

struct LoginState {
    info: GatewayInfo,
    /// How many of the shards' first logins are still to come. The start has allowed for those.
    first_logins: u32,
    last_login: Option<Instant>,
}

impl Logins {
    pub fn new(info: GatewayInfo) -> Self {
        Self(Mutex::new(LoginState { first_logins: info.shards(), info, last_login: None }))
    }

    /// Waits until a shard may identify.
    pub async fn wait_for_turn(&self, rest: &RestClient) {
        let mut state = self.0.lock().await;
        if let Some(last) = state.last_login {
            tokio::time::sleep(LOGIN_INTERVAL.saturating_sub(last.elapsed())).await;
        }
        if state.first_logins > 0 {
            state.first_logins -= 1;
        } else {
            // While the REST API is down, the count that is kept below has to do.
            if let Ok(Ok(info)) =
                tokio::time::timeout(REFRESH_TIMEOUT, GatewayInfo::fetch(rest)).await
            {
                state.info = info;
            }
            state.info.wait_for_session_starts().await;
        }
        if let Some(limit) = &mut state.info.session_start_limit {
            limit.remaining = limit.remaining.saturating_sub(1);
        }
        state.last_login = Some(Instant::now());
    }
}
