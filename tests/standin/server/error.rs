//! Discord's error responses. Those that a correct bot never gets are violations.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use serde_json::json;

pub type Result<T = ()> = std::result::Result<T, ApiError>;

pub struct ApiError {
    status: u16,
    code: u32,
    message: Cow<'static, str>,
    violation: bool,
    retry_after: Option<Duration>,
    global: bool,
    /// Whether it is a page from Cloudflare, and not Discord's JSON.
    html: bool,
}

impl ApiError {
    pub const SERVER_ERROR: Self = Self::ordinary(500, 0, "500: Internal Server Error");
    pub const UNAVAILABLE: Self = Self::ordinary(503, 0, "503: Service Unavailable");
    pub const UPLOADS_LIMITED: Self =
        Self::ordinary(403, 400001, "Access to file uploads has been limited for this guild");
    pub const REFUSED_BODY: Self = Self::ordinary(400, 50035, "Invalid Form Body");
    pub const UNAUTHORIZED: Self = Self::ordinary(401, 0, "401: Unauthorized");
    pub const TRUNCATED_BODY: Self = Self::ordinary(400, 0, "400: Bad Request");
    pub const NOT_SERVED: Self = Self::ordinary(404, 0, "404: Not Found");
    pub const UNKNOWN_CHANNEL: Self = Self::ordinary(404, 10003, "Unknown Channel");
    pub const UNKNOWN_GUILD: Self = Self::ordinary(404, 10004, "Unknown Guild");
    pub const UNKNOWN_MEMBER: Self = Self::ordinary(404, 10007, "Unknown Member");
    pub const UNKNOWN_MESSAGE: Self = Self::ordinary(404, 10008, "Unknown Message");
    pub const UNKNOWN_USER: Self = Self::ordinary(404, 10013, "Unknown User");
    pub const NO_ACCESS: Self = Self::ordinary(403, 50001, "Missing Access");
    pub const DMS_CLOSED: Self = Self::ordinary(403, 50007, "Cannot send messages to this user");
    pub const NO_PERMISSION: Self = Self::ordinary(403, 50013, "Missing Permissions");
    pub const ARCHIVED: Self = Self::ordinary(400, 50083, "Thread is archived");
    pub const NO_MUTUAL_SERVER: Self =
        Self::ordinary(403, 50278, "No mutual guilds with this user");
    pub const LOCKED: Self = Self::ordinary(403, 160005, "Thread is locked");

    pub const UNKNOWN_ROUTE: Self = Self::violation(404, 0, "The stand-in has no such route");
    pub const UNKNOWN_WEBHOOK: Self = Self::violation(404, 10015, "Unknown Webhook");
    pub const UNKNOWN_INTERACTION: Self = Self::violation(404, 10062, "Unknown interaction");
    pub const TOO_LARGE: Self = Self::violation(413, 40005, "Request entity too large");
    pub const ACKNOWLEDGED: Self = Self::violation(400, 40060, "Interaction already acknowledged");
    pub const EMPTY: Self = Self::violation(400, 50006, "Cannot send an empty message");
    pub const WRONG_CHANNEL_TYPE: Self = Self::violation(400, 50024, "Wrong type of channel");
    pub const EXPIRED_TOKEN: Self = Self::violation(401, 50027, "Invalid Webhook Token");
    pub const REMOVES_ENTRY_POINT: Self =
        Self::violation(400, 50240, "A bulk update cannot remove the Entry Point command");

    pub fn html(status: u16, retry_after: Option<Duration>) -> Self {
        Self { html: true, retry_after, ..Self::ordinary(status, 0, "Cloudflare") }
    }

    pub fn invalid(why: impl fmt::Display) -> Self {
        let message = format!("Invalid Form Body: {why}").into();
        Self { message, ..Self::violation(400, 50035, "") }
    }

    pub fn rate_limit(code: u32, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..Self::ordinary(429, code, "You are being rate limited.") }
    }

    pub fn global_limit(wait: Duration) -> Self {
        Self { global: true, ..Self::rate_limit(0, wait) }
    }

    pub fn is_violation(&self) -> bool {
        self.violation
    }

    pub fn counts_toward_ban(&self) -> bool {
        matches!(self.status, 401 | 403 | 429)
    }

    /// An error that a correct bot can get too, so it does not fail the test.
    const fn ordinary(status: u16, code: u32, message: &'static str) -> Self {
        let message = Cow::Borrowed(message);
        Self {
            status,
            code,
            message,
            violation: false,
            retry_after: None,
            global: false,
            html: false,
        }
    }

    /// An error that only a mistake in the bot can cause. It fails the test.
    const fn violation(status: u16, code: u32, message: &'static str) -> Self {
        let mut error = Self::ordinary(status, code, message);
        error.violation = true;
        error
    }
}

/// Returns an "Invalid Form Body" error unless `holds` is true.
pub fn require(holds: bool, why: impl fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(ApiError::invalid(why)) }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.message, self.code)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("a valid status");
        let mut body = json!({ "code": self.code, "message": self.message });
        let mut headers = HeaderMap::new();
        if let Some(wait) = self.retry_after {
            body["retry_after"] = json!(wait.as_secs_f64());
            body["global"] = json!(self.global);
            headers.insert("retry-after", (wait.as_secs_f64().ceil() as u64).into());
        }
        if self.html {
            (status, headers, Html("<html><body>Cloudflare</body></html>")).into_response()
        } else {
            (status, headers, Json(body)).into_response()
        }
    }
}
