//! Keeping within Discord's rate limits.
//!
//! serenity's own limiter would not do. It does not pace the global limit, lets other requests go
//! on after a global 429, repeats a refused request unseen and without end, and keeps an entry for
//! every channel that it has ever called. It also cannot be pointed at a stand-in.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use reqwest::header::HeaderMap;
use serenity::all::{LightMethod, RatelimitingBucket};

/// Discord counts requests as they arrive, and the way there can bunch them.
const PACED_SECOND: Duration = Duration::from_millis(1100);
/// No pause is believed to be longer.
const LONGEST_HOLD: Duration = Duration::from_secs(24 * 60 * 60);

/// The requests that share a limit: one kind of call, in one channel or server.
pub(super) type Bucket = (LightMethod, RatelimitingBucket);

pub(super) struct Limiter {
    /// The time between any two requests.
    gap: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The earliest start that no request has booked.
    free: Option<Instant>,
    /// Until when nothing at all may be sent.
    barred: Option<Instant>,
    /// The buckets that are used up, and until when.
    spent: HashMap<Bucket, Instant>,
}

impl Limiter {
    /// Without a number of requests `per_second`, it only obeys what Discord answers.
    pub fn new(per_second: Option<u32>) -> Self {
        let gap = per_second.and_then(|requests| PACED_SECOND.checked_div(requests));
        Self { gap: gap.unwrap_or_default(), state: Mutex::default() }
    }

    /// How much longer Discord has asked that such a request be held back.
    pub fn hold(&self, bucket: Bucket, now: Instant) -> Option<Duration> {
        let state = self.state.lock();
        let until = state.barred.max(state.spent.get(&bucket).copied());
        until.filter(|until| *until > now).map(|until| until - now)
    }

    /// Takes a place in the queue of all requests, and gives the wait for it.
    pub fn book(&self, now: Instant) -> Duration {
        let mut state = self.state.lock();
        let start = state.free.map_or(now, |free| free.max(now));
        state.free = Some(start + self.gap);
        start - now
    }

    /// Notes from an answer's headers whether its request was the last that `bucket` had room for.
    pub fn learn(&self, bucket: Bucket, headers: &HeaderMap, now: Instant) {
        if headers.get("x-ratelimit-remaining").is_some_and(|remaining| remaining == "0")
            && let Some(pause) = seconds(headers, "x-ratelimit-reset-after")
        {
            let mut state = self.state.lock();
            state.spent.retain(|_, until| *until > now);
            state.spent.insert(bucket, now + pause.min(LONGEST_HOLD));
        }
    }

    /// Holds back every request.
    pub fn bar(&self, pause: Duration, now: Instant) {
        let mut state = self.state.lock();
        state.barred = state.barred.max(Some(now + pause.min(LONGEST_HOLD)));
    }
}

/// A header that holds a number of seconds.
pub(super) fn seconds(headers: &HeaderMap, name: &str) -> Option<Duration> {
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

    fn answer(remaining: &str, reset_after: &str) -> HeaderMap {
        let mut headers = HeaderMap::new();
        headers.insert("x-ratelimit-remaining", remaining.parse().unwrap());
        headers.insert("x-ratelimit-reset-after", reset_after.parse().unwrap());
        headers
    }

    #[test]
    fn no_second_holds_more_requests_than_allowed() {
        let (limiter, now) = (Limiter::new(Some(50)), Instant::now());
        let waits: Vec<_> = (0..200).map(|_| limiter.book(now)).collect();
        assert!(waits[0].is_zero());
        assert!(waits.windows(51).all(|run| run[50] - run[0] > SECOND));

        // A quiet spell is not saved up for a burst.
        let later = now + SECOND * 60;
        assert!(limiter.book(later).is_zero() && !limiter.book(later).is_zero());
    }

    #[test]
    fn a_spent_bucket_holds_back_its_own_requests_until_its_reset() {
        let (limiter, now) = (Limiter::new(None), Instant::now());
        limiter.learn(posts_in(1), &answer("0", "2.5"), now);
        limiter.learn(posts_in(2), &answer("1", "2.5"), now);
        assert_eq!(limiter.hold(posts_in(1), now + SECOND), Some(Duration::from_millis(1500)));
        assert_eq!(limiter.hold(posts_in(2), now), None);
        assert_eq!(limiter.hold(posts_in(1), now + SECOND * 3), None);

        limiter.learn(posts_in(3), &answer("0", "1"), now + SECOND * 3);
        assert_eq!(limiter.state.lock().spent.len(), 1, "the first is forgotten");
    }

    #[test]
    fn an_absurd_reset_is_ignored_or_cut_short() {
        let (limiter, now) = (Limiter::new(None), Instant::now());
        for reset in ["-1", "NaN", "soon", "1e300"] {
            limiter.learn(posts_in(1), &answer("0", reset), now);
            assert_eq!(limiter.hold(posts_in(1), now), None, "{reset}");
        }
        limiter.learn(posts_in(1), &answer("0", "1e19"), now);
        assert_eq!(limiter.hold(posts_in(1), now), Some(LONGEST_HOLD));
    }
}
