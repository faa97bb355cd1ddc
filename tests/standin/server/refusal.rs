//! Discord's errors, and which of them a correct bot never gets.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

pub type Result<T = ()> = std::result::Result<T, Refusal>;

pub struct Refusal {
    status: u16,
    code: u32,
    message: Cow<'static, str>,
    violation: bool,
    retry_after: Option<Duration>,
    global: bool,
}

impl Refusal {
    pub const SERVER_ERROR: Self = Self::mishap(500, 0, "500: Internal Server Error");
    pub const UNAUTHORIZED: Self = Self::mishap(401, 0, "401: Unauthorized");
    pub const CUT_SHORT: Self = Self::mishap(400, 0, "400: Bad Request");
    pub const NOT_SERVED: Self = Self::mishap(404, 0, "404: Not Found");
    pub const UNKNOWN_CHANNEL: Self = Self::mishap(404, 10003, "Unknown Channel");
    pub const UNKNOWN_GUILD: Self = Self::mishap(404, 10004, "Unknown Guild");
    pub const UNKNOWN_MEMBER: Self = Self::mishap(404, 10007, "Unknown Member");
    pub const UNKNOWN_MESSAGE: Self = Self::mishap(404, 10008, "Unknown Message");
    pub const UNKNOWN_USER: Self = Self::mishap(404, 10013, "Unknown User");
    pub const NO_ACCESS: Self = Self::mishap(403, 50001, "Missing Access");
    pub const DMS_CLOSED: Self = Self::mishap(403, 50007, "Cannot send messages to this user");
    pub const NO_PERMISSION: Self = Self::mishap(403, 50013, "Missing Permissions");
    pub const ARCHIVED: Self = Self::mishap(400, 50083, "Thread is archived");
    pub const NO_MUTUAL_SERVER: Self = Self::mishap(403, 50278, "No mutual guilds with this user");
    pub const LOCKED: Self = Self::mishap(403, 160005, "Thread is locked");

    pub const UNKNOWN_ROUTE: Self = Self::violation(404, 0, "The stand-in has no such route");
    pub const UNKNOWN_WEBHOOK: Self = Self::violation(404, 10015, "Unknown Webhook");
    pub const UNKNOWN_INTERACTION: Self = Self::violation(404, 10062, "Unknown interaction");
    pub const TOO_LARGE: Self = Self::violation(413, 40005, "Request entity too large");
    pub const ACKNOWLEDGED: Self = Self::violation(400, 40060, "Interaction already acknowledged");
    pub const EMPTY: Self = Self::violation(400, 50006, "Cannot send an empty message");
    pub const WRONG_CHANNEL_TYPE: Self = Self::violation(400, 50024, "Wrong type of channel");
    pub const EXPIRED_TOKEN: Self = Self::violation(401, 50027, "Invalid Webhook Token");

    pub fn invalid(why: impl fmt::Display) -> Self {
        let message = format!("Invalid Form Body: {why}").into();
        Self { message, ..Self::violation(400, 50035, "") }
    }

    pub fn rate_limit(code: u32, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..Self::mishap(429, code, "You are being rate limited.") }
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

    /// Something that can happen to any bot.
    const fn mishap(status: u16, code: u32, message: &'static str) -> Self {
        let message = Cow::Borrowed(message);
        Self { status, code, message, violation: false, retry_after: None, global: false }
    }

    /// The bot's own fault.
    const fn violation(status: u16, code: u32, message: &'static str) -> Self {
        let mut refusal = Self::mishap(status, code, message);
        refusal.violation = true;
        refusal
    }
}

/// Refuses a body as invalid unless `holds`.
pub fn require(holds: bool, why: impl fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(Refusal::invalid(why)) }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.message, self.code)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("a valid status");
        let mut body = json!({ "code": self.code, "message": self.message });
        let Some(wait) = self.retry_after else {
            return (status, Json(body)).into_response();
        };
        body["retry_after"] = json!(wait.as_secs_f64());
        body["global"] = json!(self.global);
        let header = [("retry-after", wait.as_secs_f64().ceil().to_string())];
        (status, header, Json(body)).into_response()
    }
}
