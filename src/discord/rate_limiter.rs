//! Keeps requests within Discord's global and per-route rate limits.
//!
//! serenity's own rate limiter is not used. It does not pace the global limit, lets other requests
//! through after a global 429, retries a rate-limited request silently and for ever, and keeps an
//! entry for every channel that it has ever called. It also ignores a proxy URL.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use reqwest::header::HeaderMap;
use serenity::all::{LightMethod, RatelimitingBucket};

/// A second's requests are spread over a little more than a second, because Discord counts them on
/// arrival and the network can bunch them up.
const PACED_SECOND: Duration = Duration::from_millis(1100);
/// A longer wait from Discord is capped to this.
const MAX_BLOCK: Duration = Duration::from_secs(24 * 60 * 60);
/// Discord's global limit, for an operator who leaves the pacing to a proxy.
const USUAL_REQUESTS_PER_SECOND: u32 = 50;
/// The bot is busy once its recent requests would take this long at half the global limit.
const BUSY_BACKLOG: Duration = Duration::from_secs(4);

/// A rate limit bucket: one method and route, in one channel or server.
pub(super) type Bucket = (LightMethod, RatelimitingBucket);

pub(super) struct RateLimiter {
    /// The least time between any two requests.
    interval: Duration,
    /// The time between two requests at half the global limit.
    relaxed_interval: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The earliest time to send that no request has reserved.
    next_slot: Option<Instant>,
    /// When the requests so far would all have been sent, at half the global limit.
    relaxed_finish: Option<Instant>,
    /// After a global 429, the time until which nothing may be sent.
    all_blocked_until: Option<Instant>,
    /// The buckets with no requests remaining, and when each resets.
    exhausted: HashMap<Bucket, Instant>,
}

impl RateLimiter {
    /// If `per_second` is `None`, requests are not paced, and only Discord's responses limit them.
    pub fn new(per_second: Option<u32>) -> Self {
        let interval = per_second.and_then(|requests| PACED_SECOND.checked_div(requests));
        let limit = per_second.unwrap_or(USUAL_REQUESTS_PER_SECOND);
        let relaxed_interval = (PACED_SECOND * 2).checked_div(limit).unwrap_or_default();
        Self { interval: interval.unwrap_or_default(), relaxed_interval, state: Mutex::default() }
    }

    /// Whether requests have come faster than half the global limit for some seconds.
    pub fn is_busy(&self, now: Instant) -> bool {
        self.state.lock().relaxed_finish.is_some_and(|finish| finish > now + BUSY_BACKLOG)
    }

    /// How much longer a request in `bucket` must wait, or `None` if it is not blocked.
    pub fn blocked_for(&self, bucket: Bucket, now: Instant) -> Option<Duration> {
        let state = self.state.lock();
        let bucket_reset = state.exhausted.get(&bucket).copied();
        // The later of the two. `None` is less than any time.
        let until = state.all_blocked_until.max(bucket_reset)?;
        if until > now { Some(until - now) } else { None }
    }

    /// Whether a global 429 is still in force.
    pub fn is_all_blocked(&self, now: Instant) -> bool {
        self.state.lock().all_blocked_until.is_some_and(|until| until > now)
    }

    /// Reserves the next slot under the global limit, and returns how long to wait for it.
    pub fn reserve(&self, now: Instant) -> Duration {
        let mut state = self.state.lock();
        let start = state.next_slot.unwrap_or(now).max(now);
        state.next_slot = Some(start + self.interval);
        let finish = state.relaxed_finish.unwrap_or(now).max(now) + self.relaxed_interval;
        // The cap lets the bot stop being busy within seconds, however long the rush was.
        state.relaxed_finish = Some(finish.min(now + BUSY_BACKLOG * 2));
        start - now
    }

    /// Blocks `bucket` until it resets, if a response's headers say that it has no requests
    /// remaining.
    pub fn update_from_headers(&self, bucket: Bucket, headers: &HeaderMap, now: Instant) {
        if headers.get("x-ratelimit-remaining").is_some_and(|remaining| remaining == "0")
            && let Some(duration) = header_seconds(headers, "x-ratelimit-reset-after")
        {
            let mut state = self.state.lock();
            state.exhausted.retain(|_, until| *until > now);
            state.exhausted.insert(bucket, now + duration.min(MAX_BLOCK));
        }
    }

    /// Blocks every request for `duration`, after a global 429.
    pub fn block_all(&self, duration: Duration, now: Instant) {
        let mut state = self.state.lock();
        state.all_blocked_until = state.all_blocked_until.max(Some(now + duration.min(MAX_BLOCK)));
    }
}

/// Parses a header whose value is a number of seconds.
pub(super) fn header_seconds(headers: &HeaderMap, name: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(headers.get(name)?.to_str().ok()?.parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use serenity::all::Route;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn posts_in(channel: u64) -> Bucket {
        let route = Route::ChannelMessages { channel_id: channel.into() };
        (LightMethod::Post, route.ratelimiting_bucket())
    }

    fn rate_limit_headers(remaining: &str, reset_after: &str) -> HeaderMap {
        let mut headers = HeaderMap::new();
        headers.insert("x-ratelimit-remaining", remaining.parse().unwrap());
        headers.insert("x-ratelimit-reset-after", reset_after.parse().unwrap());
        headers
    }

    #[test]
    fn no_second_has_more_requests_than_the_global_limit() {
        let (limiter, now) = (RateLimiter::new(Some(50)), Instant::now());
        let waits: Vec<_> = (0..200).map(|_| limiter.reserve(now)).collect();
        assert!(waits[0].is_zero());
        assert!(waits.windows(51).all(|run| run[50] - run[0] > SECOND));

        // Idle time is not saved up for a burst.
        let later = now + SECOND * 60;
        assert!(limiter.reserve(later).is_zero() && !limiter.reserve(later).is_zero());
    }

    #[test]
    fn the_bot_is_busy_only_while_it_uses_more_than_half_the_global_limit() {
        let is_busy_after_a_minute_at = |per_second: u32, rest: Duration| {
            let (limiter, start) = (RateLimiter::new(Some(50)), Instant::now());
            for request in 0..60 * per_second {
                limiter.reserve(start + SECOND * request / per_second);
            }
            limiter.is_busy(start + SECOND * 60 + rest)
        };
        assert!(!is_busy_after_a_minute_at(20, Duration::ZERO));
        assert!(is_busy_after_a_minute_at(30, Duration::ZERO));
        assert!(!is_busy_after_a_minute_at(45, SECOND * 5));
    }

    #[test]
    fn an_exhausted_bucket_blocks_only_its_own_requests_until_it_resets() {
        let (limiter, now) = (RateLimiter::new(None), Instant::now());
        limiter.update_from_headers(posts_in(1), &rate_limit_headers("0", "2.5"), now);
        limiter.update_from_headers(posts_in(2), &rate_limit_headers("1", "2.5"), now);
        assert_eq!(
            limiter.blocked_for(posts_in(1), now + SECOND),
            Some(Duration::from_millis(1500))
        );
        assert_eq!(limiter.blocked_for(posts_in(2), now), None);
        assert_eq!(limiter.blocked_for(posts_in(1), now + SECOND * 3), None);

        limiter.update_from_headers(posts_in(3), &rate_limit_headers("0", "1"), now + SECOND * 3);
        assert_eq!(limiter.state.lock().exhausted.len(), 1, "the first is forgotten");
    }

    #[test]
    fn an_absurd_reset_header_is_ignored_or_capped() {
        let (limiter, now) = (RateLimiter::new(None), Instant::now());
        for reset in ["-1", "NaN", "soon", "1e300"] {
            limiter.update_from_headers(posts_in(1), &rate_limit_headers("0", reset), now);
            assert_eq!(limiter.blocked_for(posts_in(1), now), None, "{reset}");
        }
        limiter.update_from_headers(posts_in(1), &rate_limit_headers("0", "1e19"), now);
        assert_eq!(limiter.blocked_for(posts_in(1), now), Some(MAX_BLOCK));
    }
}
