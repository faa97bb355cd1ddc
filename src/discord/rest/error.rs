//! Why a request to Discord failed.

use std::time::Duration;

use reqwest::{Response, StatusCode};
use serde_json::Value;
use serenity::all::HttpError;

use super::{MAX_WAIT, parse_json};
use crate::discord::rate_limiter;

/// Why a request failed. It never holds the URL, which may contain an interaction token.
#[derive(Debug, thiserror::Error)]
pub(in crate::discord) enum RestError {
    #[error("Discord answered {status}, with code {code}: {message}")]
    Status { status: StatusCode, code: i64, message: String },
    #[error("Discord asked for a pause of {retry_after:?}")]
    RateLimited { retry_after: Duration, code: i64, global: bool },
    #[error("no usable answer from Discord: {0}")]
    NoResponse(String),
}

impl RestError {
    /// Discord's JSON error code.
    pub fn code(&self) -> Option<i64> {
        match self {
            Self::Status { code, .. } | Self::RateLimited { code, .. } => Some(*code),
            Self::NoResponse(_) => None,
        }
    }

    /// Whether the route or its resource does not exist. A proxy or stand-in may lack a route, and
    /// answer 404, 405 or 501.
    pub fn is_not_found(&self) -> bool {
        matches!(
            self,
            Self::Status {
                status: StatusCode::NOT_FOUND
                    | StatusCode::METHOD_NOT_ALLOWED
                    | StatusCode::NOT_IMPLEMENTED,
                ..
            }
        )
    }

    pub fn is_unauthorized(&self) -> bool {
        matches!(self, Self::Status { status: StatusCode::UNAUTHORIZED, .. })
    }

    /// Whether it may be Discord as a whole that fails or refuses the bot, and not just this request.
    pub fn suggests_outage(&self) -> bool {
        match *self {
            // Without a code, a 401 means a reset token, and a 403 comes from Cloudflare.
            Self::Status {
                status: StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, code, ..
            } => code == 0,
            Self::Status { status, .. } => status.is_server_error() && !self.is_not_found(),
            Self::RateLimited { global, .. } => global,
            Self::NoResponse(_) => true,
        }
    }

    /// Whether a retry may succeed.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Status { status, .. } => !status.is_client_error(),
            Self::RateLimited { .. } | Self::NoResponse(_) => true,
        }
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::NoResponse(format!("{:#}", anyhow::Error::new(error.without_url())))
    }
}

impl From<serenity::Error> for RestError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            error => Self::NoResponse(error.to_string()),
        }
    }
}

/// The error that a response with a failure status describes.
pub(super) async fn parse_error(response: Response) -> RestError {
    let status = response.status();
    let wait_in_header = rate_limiter::header_seconds(response.headers(), "retry-after");
    let body: Value = parse_json(response).await.unwrap_or_default();
    let code = body["code"].as_i64().unwrap_or_default();

    if status == StatusCode::TOO_MANY_REQUESTS {
        let seconds = body["retry_after"].as_f64();
        let wait_in_body = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let retry_after = wait_in_body.or(wait_in_header).unwrap_or(MAX_WAIT);
        // A 429 without Discord's fields is Cloudflare banning the bot's IP address: all must stop.
        let global = body["global"].as_bool().unwrap_or(true);
        return RestError::RateLimited { retry_after, code, global };
    }

    let mut message = body["message"].as_str().unwrap_or("no reason given").to_owned();
    if let Some(details) = body.get("errors") {
        message = format!("{message} {details}");
    }
    RestError::Status { status, code, message }
}
