//! How long to wait after Discord fails: in one game, and in all of them.

use std::time::Duration;

use parking_lot::Mutex;

use super::messenger::SendError;
use crate::service::game::Backoff;
use crate::store::Moment;

const FIRST_DELAY: Duration = Duration::from_secs(1);
const LONGEST_DELAY: Duration = Duration::from_secs(300);
const MINUTE: Duration = Duration::from_secs(60);
/// Discord bans a bot for 10,000 responses of 401, 403 or 429 in ten minutes. This is half that rate.
const INVALID_REQUESTS_PER_MINUTE: u32 = 500;

/// Counts a failed delivery, and returns when to retry, with exponential back-off.
///
/// After a 5xx or a time-out, any change to the game retries at once. After a 429 we wait the
/// full time.
pub(in crate::service) fn record_failure(
    backoff: &mut Option<Backoff>,
    error: SendError,
    now: Moment,
) -> Moment {
    let first = Backoff { since: now, failures: 0, blocked_until: now };
    let backoff = backoff.get_or_insert(first);
    let doubled = FIRST_DELAY.saturating_mul(2u32.saturating_pow(backoff.failures));
    // Jitter, so that games which failed together do not all retry together.
    let mut wait = doubled.min(LONGEST_DELAY).mul_f64(rand::random_range(0.5..1.0));
    backoff.failures = backoff.failures.saturating_add(1);
    if let SendError::RateLimited(retry_after) = error {
        wait = wait.max(retry_after);
        backoff.blocked_until = now + wait;
    }
    tracing::warn!(why = ?error, failures = backoff.failures, ?wait, "delivery failed");
    now + wait
}

/// Stops all delivery for a minute when Discord has rejected too many requests.
#[derive(Default)]
pub struct GlobalBackoff(Mutex<Option<RejectedThisMinute>>);

#[derive(Clone, Copy)]
struct RejectedThisMinute {
    started_at: Moment,
    count: u32,
}

impl RejectedThisMinute {
    fn covers(self, now: Moment) -> bool {
        (self.started_at..self.started_at + MINUTE).contains(&now)
    }
}

impl GlobalBackoff {
    pub fn count_invalid_request(&self, now: Moment) {
        let mut current = self.0.lock();
        match &mut *current {
            Some(minute) if minute.covers(now) => minute.count = minute.count.saturating_add(1),
            _ => *current = Some(RejectedThisMinute { started_at: now, count: 1 }),
        }
    }

    pub(super) fn blocked_until(&self, now: Moment) -> Option<Moment> {
        let minute = (*self.0.lock())?;
        (minute.covers(now) && minute.count >= INVALID_REQUESTS_PER_MINUTE).then_some(now + MINUTE)
    }
}
