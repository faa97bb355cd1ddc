//! Tells the service whether Discord's REST API works.
//!
//! One failed request proves little, so it only prompts a probe: a request for the gateway's
//! address, which every proxy serves. The API is down from a failed probe until one succeeds.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serenity::all::LightMethod;
use tokio::sync::Notify;

use super::gateway::GatewayInfo;
use super::rate_limiter::Bucket;
use super::rest::{RestClient, RestError};
use crate::service::{Health, Moment, Problem};

/// An answer from Discord shows for this long that it can be reached.
pub(super) const ANSWER_VALID_FOR: Duration = Duration::from_secs(2);
/// How long a bot may go without an answer before it sends a probe.
const IDLE_PROBE_INTERVAL: Duration = Duration::from_secs(60);
/// The time between two probes. Discord allows about two in five seconds.
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);
/// No probe can show that replies or messages work again. If none has succeeded or failed for this
/// long, they are assumed to.
const FAILURE_REMEMBERED_FOR: Duration = Duration::from_secs(30);
/// Messages count as failing once this many buckets have answered 5xx with no success in between.
const FAILING_BUCKETS: usize = 3;

/// What the responses so far say about the API.
pub(super) struct ApiHealth {
    health: Arc<Health>,
    state: Mutex<State>,
    wants_probe: Notify,
    /// Held during a probe, so that many callers share one.
    probing: tokio::sync::Mutex<()>,
}

struct State {
    /// When the latest request that Discord answered properly was sent.
    answered_at: Moment,
    failing_buckets: HashSet<Bucket>,
    /// When a reply last failed.
    reply_failed_at: Instant,
    /// When a message last failed.
    message_failed_at: Instant,
}

impl ApiHealth {
    pub fn new(health: &Arc<Health>) -> Self {
        let state = State {
            answered_at: health.clock.now(),
            failing_buckets: HashSet::new(),
            reply_failed_at: Instant::now(),
            message_failed_at: Instant::now(),
        };
        let (wants_probe, probing) = Default::default();
        Self { health: health.clone(), state: state.into(), wants_probe, probing }
    }

    /// Records the outcome of a request that was made with the bot's token.
    pub fn record_request(&self, bucket: Bucket, sent_at: Moment, error: Option<&RestError>) {
        let is_message = bucket.0 != LightMethod::Get;
        let mut state = self.state.lock();
        match error {
            Some(error) if error.suggests_outage() => {
                self.wants_probe.notify_one();
                if is_message && matches!(error, RestError::Status { .. }) && error.is_transient() {
                    state.failing_buckets.insert(bucket);
                    state.message_failed_at = Instant::now();
                }
            }
            _ => {
                state.answered_at = state.answered_at.max(sent_at);
                if is_message {
                    state.failing_buckets.clear();
                    self.health.end(Problem::MessagesFail);
                }
            }
        }
        if error.is_some() && state.failing_buckets.len() >= FAILING_BUCKETS {
            self.health.begin(Problem::MessagesFail);
        }
    }

    /// Records that someone clicked at `sent_at`, and the bot could not answer them.
    pub fn record_failed_reply(&self, sent_at: Moment) {
        self.state.lock().reply_failed_at = Instant::now();
        if self.health.begin_at(Problem::RepliesFail, sent_at) {
            tracing::warn!("deadlines stand still, as {}", Problem::RepliesFail);
        }
        self.wants_probe.notify_one();
    }

    pub fn record_answered_reply(&self, sent_at: Moment) {
        if self.health.end_at(Problem::RepliesFail, sent_at) {
            tracing::info!("clicks and commands can be answered again");
        }
    }

    /// Records that the whole API has been unusable from `since`.
    pub fn record_outage(&self, since: Moment, error: &RestError) {
        if self.health.begin_at(Problem::ApiDown, since) {
            tracing::warn!("deadlines stand still, as {}: {error}", Problem::ApiDown);
        }
        self.wants_probe.notify_one();
    }

    /// Sends a probe, unless Discord has just answered. If it fails, the outage is dated from the
    /// last answer, as it may have begun at any time since.
    pub async fn check(&self, rest: &RestClient) {
        let asked_at = self.health.clock.now();
        let _probing = self.probing.lock().await;
        let answered_at = self.state.lock().answered_at;
        if asked_at.since(answered_at) > ANSWER_VALID_FOR && !self.health.has(Problem::ApiDown) {
            self.probe(rest, answered_at).await;
        }
    }

    /// Sends a probe after a failure, during an outage, and when the bot is idle. It never returns.
    pub async fn watch(&self, rest: &RestClient) {
        let mut probed_at = Instant::now();
        loop {
            let wanted = tokio::time::timeout(PROBE_INTERVAL, self.wants_probe.notified()).await;
            self.forget_old_failures();
            let now = self.health.clock.now();
            let is_idle = probed_at.elapsed() > IDLE_PROBE_INTERVAL
                && now.since(self.state.lock().answered_at) > IDLE_PROBE_INTERVAL;
            if wanted.is_ok() || is_idle || self.health.has(Problem::ApiDown) {
                self.probe(rest, now).await;
                probed_at = Instant::now();
                tokio::time::sleep(PROBE_INTERVAL).await;
            }
        }
    }

    /// If the probe fails, the outage is dated from `failing_since`.
    async fn probe(&self, rest: &RestClient, failing_since: Moment) {
        let sent_at = self.health.clock.now();
        let outcome = tokio::time::timeout(PROBE_TIMEOUT, GatewayInfo::fetch(rest)).await;
        match outcome.unwrap_or_else(|_| Err(RestError::NoResponse("timed out".into()))) {
            Err(error) if error.suggests_outage() => self.record_outage(failing_since, &error),
            _ => {
                // The rate limiter may have held the probe back.
                let sent_at = sent_at.max(self.state.lock().answered_at);
                if self.health.end_at(Problem::ApiDown, sent_at) {
                    tracing::info!("Discord's REST API works again");
                    self.health.end_at(Problem::RepliesFail, sent_at);
                    self.state.lock().failing_buckets.clear();
                    self.health.end(Problem::MessagesFail);
                }
            }
        }
    }

    fn forget_old_failures(&self) {
        let mut state = self.state.lock();
        if state.reply_failed_at.elapsed() > FAILURE_REMEMBERED_FOR {
            self.health.end(Problem::RepliesFail);
        }
        if state.message_failed_at.elapsed() > FAILURE_REMEMBERED_FOR {
            state.failing_buckets.clear();
            self.health.end(Problem::MessagesFail);
        }
    }
}
