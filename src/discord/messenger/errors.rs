//! What Discord's errors mean for delivery.

use std::time::Duration;

use reqwest::StatusCode;

use crate::discord::rest::RestError;
use crate::service::SendError;

/// Discord's JSON error codes that get special handling.
pub(super) const UNKNOWN_MEMBER: i64 = 10007;
pub(super) const UNKNOWN_MESSAGE: i64 = 10008;
pub(super) const UNKNOWN_USER: i64 = 10013;
const CANNOT_DM: [i64; 2] = [50007, 50278];
pub(super) const THREAD_ARCHIVED: i64 = 50083;
pub(super) const TOO_OLD_TO_EDIT: i64 = 30046;
const THREAD_LOCKED: i64 = 160_005;
const UPLOADS_LIMITED: i64 = 400_001;
/// DMs are being opened too fast, sending or a feature is off for now, or Cloudflare is in the way.
const TEMPORARY_ERRORS: [i64; 4] = [40003, 40004, 40006, 40333];

/// How long to back off after a temporary error that gives no `retry_after`.
const DEFAULT_BACKOFF: Duration = Duration::from_secs(60);
/// The same for a 403 that has no code of Discord's, which comes from Cloudflare or a proxy.
const BLOCKED_BACKOFF: Duration = Duration::from_secs(5);

impl From<RestError> for SendError {
    fn from(error: RestError) -> Self {
        let send_error = classify(&error);
        // People delete messages and close their DMs every day, which is not worth a warning.
        if !matches!(send_error, Self::Deleted | Self::DmsClosed) {
            tracing::warn!("a message was not delivered: {error}");
        }
        send_error
    }
}

/// What the service should do about a failed request.
fn classify(error: &RestError) -> SendError {
    match *error {
        RestError::RateLimited { retry_after, .. } => SendError::RateLimited(retry_after),
        RestError::NoResponse(_) => SendError::Retry,
        RestError::Status { status, code, .. } => {
            if code == UNKNOWN_MESSAGE {
                SendError::Deleted
            } else if CANNOT_DM.contains(&code) {
                SendError::DmsClosed
            } else if status == StatusCode::UNAUTHORIZED || TEMPORARY_ERRORS.contains(&code) {
                // A 401 means that the bot's token was reset. Treating that as a lost channel would
                // park every game, and retrying soon would count toward a ban, as a 429 does.
                SendError::RateLimited(DEFAULT_BACKOFF)
            } else if status == StatusCode::FORBIDDEN && code == 0 {
                SendError::RateLimited(BLOCKED_BACKOFF)
            } else if error.is_transient() || status == StatusCode::REQUEST_TIMEOUT {
                SendError::Retry
            } else {
                SendError::Lost
            }
        }
    }
}

/// Whether Discord objects to what the message holds, so that a plainer one may pass.
pub(super) fn is_rejected_message(error: &RestError) -> bool {
    let RestError::Status { status, code, .. } = *error else { return false };
    let is_bad_request = matches!(status, StatusCode::BAD_REQUEST | StatusCode::PAYLOAD_TOO_LARGE);
    let is_about_the_place = matches!(code, THREAD_ARCHIVED | THREAD_LOCKED | TOO_OLD_TO_EDIT)
        || classify(error) != SendError::Lost;
    code == UPLOADS_LIMITED || (is_bad_request && !is_about_the_place)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send_error(status: StatusCode, code: i64) -> SendError {
        RestError::Status { status, code, message: String::new() }.into()
    }

    #[test]
    fn a_temporary_4xx_backs_off_and_a_missing_permission_loses_the_channel() {
        let backs_off = SendError::RateLimited(Duration::from_secs(60));
        assert_eq!(send_error(StatusCode::BAD_REQUEST, 40003), backs_off);
        assert_eq!(send_error(StatusCode::FORBIDDEN, 40333), backs_off);
        assert_eq!(send_error(StatusCode::UNAUTHORIZED, 0), backs_off);
        assert_eq!(send_error(StatusCode::FORBIDDEN, 50013), SendError::Lost);
    }

    #[test]
    fn only_an_error_about_the_message_itself_calls_for_a_plainer_one() {
        for (status, code, expected) in [
            (StatusCode::FORBIDDEN, 400_001, true),
            (StatusCode::BAD_REQUEST, 50035, true),
            (StatusCode::PAYLOAD_TOO_LARGE, 40005, true),
            (StatusCode::BAD_REQUEST, 50083, false),
            (StatusCode::BAD_REQUEST, 50007, false),
            (StatusCode::BAD_REQUEST, 40003, false),
            (StatusCode::FORBIDDEN, 50013, false),
        ] {
            let error = RestError::Status { status, code, message: String::new() };
            assert_eq!(is_rejected_message(&error), expected, "{code}");
        }
    }
}
