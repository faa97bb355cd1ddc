//! Bringing one post's message up to date.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::Post;
use crate::service::Result;
use crate::service::clock::Clock;
use crate::service::delivery::{
    DeliveryError, DeliveryResult, Messenger, NONCE_LIFETIME_MS, SendError, record_failure,
};
use crate::service::game::{Backoff, MessageRef, Nonce};
use crate::service::jobs::{Job, JobHandler};
use crate::store::{ChannelId, Moment, PostRow, ServerId, Store};

/// The least time between two requests for one post. Changes in between share an edit.
const SHORTEST_GAP: Duration = Duration::from_secs(1);
/// How often a standing message is edited although nothing has changed. The bot gets no events, so
/// this is how it learns that the message was deleted.
const CHECK_INTERVAL: Duration = Duration::from_hours(1);
/// The first and the longest wait before trying a channel that refuses the bot.
const FIRST_DELAY_IF_LOST: Duration = Duration::from_secs(30);
const LONGEST_DELAY_IF_LOST: Duration = Duration::from_hours(6);
/// How long a finished post is tried before it is dropped.
const GIVE_UP_AFTER: Duration = Duration::from_hours(48);

/// What has been delivered of one post.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct PostState {
    message: Option<MessageRef>,
    /// A send that was started, and may or may not have arrived.
    sending: Option<SendAttempt>,
    /// Earlier messages that have not been deleted yet.
    to_delete: Vec<MessageRef>,
    backoff: Option<Backoff>,
    /// No request is made before this.
    not_before: Option<Moment>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct SendAttempt {
    nonce: Nonce,
    /// In Unix milliseconds, because a nonce keeps ageing while the bot is down.
    started_at: i64,
    channel: ChannelId,
    /// The post's version at that time.
    version: i64,
}

pub(in crate::service) struct PostDelivery {
    store: Arc<Store>,
    clock: Arc<Clock>,
}

impl PostDelivery {
    pub fn new(store: &Arc<Store>, clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), clock: clock.clone() })
    }
}

#[async_trait]
impl JobHandler for PostDelivery {
    async fn run(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        job: Job,
    ) -> Result<Option<Moment>> {
        let Job::Post(post) = job else { return Ok(None) };
        let Some(row) = self.store.post::<PostState>(server, &post).await? else { return Ok(None) };
        if let Some(time) = row.delivered.not_before
            && time > self.clock.now()
        {
            return Ok(Some(time));
        }

        let mut pass = PostPass { delivery: self, messenger, server, post, row };
        let outcome = pass.deliver().await;
        let (now, state) = (self.clock.now(), &mut pass.row.delivered);
        state.not_before = Some(now + SHORTEST_GAP);
        let (next, is_done) = match outcome {
            Ok(()) => {
                state.backoff = None;
                (now + CHECK_INTERVAL, true)
            }
            Err(DeliveryError::Discord(error)) => {
                let retry_at = state.record_failure(error, now);
                let since = state.backoff.map_or(now, |backoff| backoff.since);
                (retry_at, now.since(since) > GIVE_UP_AFTER)
            }
            Err(DeliveryError::Service(error)) => return Err(error),
        };
        pass.save().await?;
        if pass.row.finished && is_done {
            self.store.delete_post(server, &post, pass.row.version).await?;
            return Ok(None);
        }
        Ok(Some(next))
    }
}

impl PostState {
    /// Counts a failed delivery, and returns when to retry.
    fn record_failure(&mut self, error: SendError, now: Moment) -> Moment {
        let failures = self.backoff.map_or(0, |backoff| backoff.failures);
        let retry_at = record_failure(&mut self.backoff, error, now);
        self.not_before = self.not_before.max(self.backoff.map(|backoff| backoff.blocked_until));
        if !error.is_permanent() {
            return retry_at;
        }
        // A refusal counts toward a ban, so not even a change to the post retries at once.
        self.not_before = Some(now + FIRST_DELAY_IF_LOST);
        let doubled = FIRST_DELAY_IF_LOST.saturating_mul(2u32.saturating_pow(failures));
        now + doubled.min(LONGEST_DELAY_IF_LOST)
    }
}

/// One pass of delivery, for one version of one post.
struct PostPass<'a> {
    delivery: &'a PostDelivery,
    messenger: &'a dyn Messenger,
    server: ServerId,
    post: Post,
    row: PostRow<PostState>,
}

impl PostPass<'_> {
    async fn deliver(&mut self) -> DeliveryResult {
        // First finish any send whose outcome is unknown.
        let mut is_current = false;
        if let Some(attempt) = self.row.delivered.sending {
            self.send(attempt).await?;
            is_current = attempt.version == self.row.version;
        }
        if !is_current && !self.edit().await? {
            let (channel, version) = (self.row.channel, self.row.version);
            let started_at = self.delivery.clock.unix_millis();
            self.send(SendAttempt { nonce: Nonce::random(), started_at, channel, version }).await?;
        }

        while let Some(&message) = self.row.delivered.to_delete.last() {
            if let Err(error) = self.messenger.delete(message).await
                && !error.is_permanent()
            {
                return Err(error.into());
            }
            self.row.delivered.to_delete.pop();
        }
        Ok(())
    }

    /// Returns `false` if the post's channel has no message that can be edited.
    async fn edit(&mut self) -> DeliveryResult<bool> {
        let Some(message) = self.row.delivered.message else { return Ok(false) };
        if message.channel == self.row.channel {
            match self.messenger.edit_post(self.server, self.post, message).await {
                Ok(()) => return Ok(true),
                Err(SendError::Deleted) => {}
                Err(error) => return Err(error.into()),
            }
        }
        self.row.delivered.message = None;
        self.row.delivered.to_delete.push(message);
        Ok(false)
    }

    /// Makes or retries a send, and records the message.
    async fn send(&mut self, attempt: SendAttempt) -> DeliveryResult {
        let SendAttempt { nonce, channel, .. } = attempt;
        self.row.delivered.sending = Some(attempt);
        self.save().await?;
        let outcome = match self.find_earlier(attempt).await? {
            Some(found) => Ok(Some(found.message)),
            None => self.messenger.send_post(self.server, self.post, channel, nonce).await,
        };
        match outcome {
            Ok(message) => {
                self.row.delivered.message = message.map(|message| MessageRef { channel, message });
                self.row.delivered.sending = None;
                Ok(())
            }
            Err(error) => {
                if error.is_permanent() {
                    // It certainly did not arrive, so there is nothing to retry.
                    self.row.delivered.sending = None;
                }
                Err(error.into())
            }
        }
    }

    /// Searches the channel for the message of an attempt whose nonce Discord may have forgotten.
    async fn find_earlier(&self, attempt: SendAttempt) -> DeliveryResult<Option<MessageRef>> {
        if self.delivery.clock.unix_millis() - attempt.started_at < NONCE_LIFETIME_MS {
            return Ok(None);
        }
        let channel = attempt.channel;
        let found = match self.messenger.find_post(self.server, self.post, channel).await {
            Err(error) if error.is_permanent() => None,
            outcome => outcome?,
        };
        let found = found.map(|message| MessageRef { channel, message });
        Ok(found.filter(|found| !self.row.delivered.to_delete.contains(found)))
    }

    async fn save(&self) -> Result<()> {
        let store = &self.delivery.store;
        Ok(store.save_post_delivery(self.server, &self.post, &self.row.delivered).await?)
    }
}
