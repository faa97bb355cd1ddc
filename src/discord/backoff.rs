//! Retrying, for as long as it takes, what the bot cannot do without.

use std::time::Duration;

use super::rest::RestError;

const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_DELAY: Duration = Duration::from_secs(30);
/// The delay after an error that is unlikely to pass, such as a 400.
const DELAY_AFTER_REFUSAL: Duration = Duration::from_mins(5);
/// A longer `retry_after` is capped to this.
const LONGEST_RATE_LIMIT: Duration = Duration::from_hours(24);

/// How long to wait after `failures` earlier failures in a row. It doubles, with jitter.
pub(super) fn delay(failures: u32) -> Duration {
    let doubled = FIRST_DELAY.saturating_mul(2u32.saturating_pow(failures));
    doubled.min(LONGEST_DELAY).mul_f64(rand::random_range(0.75..1.0))
}

/// Logs a failed request, and sleeps until it may be retried. `purpose` completes "cannot …".
pub(super) async fn wait_after(error: &RestError, failures: u32, purpose: &str) {
    let wait = match error {
        RestError::RateLimited { retry_after, .. } => {
            delay(failures).max(*retry_after).min(LONGEST_RATE_LIMIT)
        }
        _ if error.suggests_outage() => delay(failures),
        _ => DELAY_AFTER_REFUSAL,
    };
    tracing::warn!(?wait, "cannot {purpose}, and will try again: {error}");
    tokio::time::sleep(wait).await;
}
