//! What the steps of one delivery share.

use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use serde::Serialize;

use super::backoff::GlobalBackoff;
use super::messenger::{Messenger, SendError};
use crate::rules::Seat;
use crate::service::clock::Clock;
use crate::service::game::{DeliveryState, GameUpdate, HistoryEntry, StoredGame};
use crate::service::games::Games;
use crate::service::history::History;
use crate::service::metrics::Metrics;
use crate::service::people::People;
use crate::service::preferences::Notify;
use crate::service::{ServiceError, StorageProblem};
use crate::store::{self, ChannelId, Moment, Store, UserId};

/// The longest that one request may take, including drawing its picture.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(120);
/// The least wait after a 429 on a DM, so that a tiny `retry_after` cannot cause a run of them.
const SHORTEST_DM_BLOCK: Duration = Duration::from_secs(1);
/// How long to leave closed DMs alone before trying them again.
const CLOSED_DM_DELAY: Duration = Duration::from_hours(24);
/// How often a message waits for history that cannot be read, before it goes out without. People
/// wait for a turn message, but the last one is never edited, so it is worth about an hour.
const READ_ATTEMPTS: u32 = 3;
const READ_ATTEMPTS_AT_THE_END: u32 = 20;

/// Why a delivery stopped early.
pub(in crate::service) enum DeliveryError {
    Discord(SendError),
    Service(ServiceError),
}

impl From<SendError> for DeliveryError {
    fn from(error: SendError) -> Self {
        Self::Discord(error)
    }
}

impl From<ServiceError> for DeliveryError {
    fn from(error: ServiceError) -> Self {
        Self::Service(error)
    }
}

impl From<store::Error> for DeliveryError {
    fn from(error: store::Error) -> Self {
        Self::Service(error.into())
    }
}

pub(in crate::service) type DeliveryResult<T = ()> = Result<T, DeliveryError>;

/// One pass of delivery, for one version of one game.
pub(super) struct Pass<'a> {
    pub store: &'a Store,
    pub clock: &'a Clock,
    pub games: &'a Games,
    pub history: &'a History,
    pub people: &'a People,
    pub metrics: &'a Metrics,
    pub global_backoff: &'a GlobalBackoff,
    pub messenger: &'a dyn Messenger,
    pub stored: &'a StoredGame,
    /// Starts as the game's stored delivery state, and is updated as messages go out.
    pub state: DeliveryState,
    /// Whether to make the next pass at once, whatever else happens in this one.
    pub needs_another_pass: bool,
    /// Whether a DM got a server error or no answer.
    pub dm_needs_retry: bool,
    /// When the first of the quiet hours end for which this pass has held something back.
    pub held_until: Option<Moment>,
}

impl Pass<'_> {
    /// Makes one request to Discord with a time-out, and counts it.
    pub async fn request<T>(
        &self,
        request: impl Future<Output = Result<T, SendError>>,
    ) -> Result<T, SendError> {
        self.metrics.requests.inc();
        let error = match tokio::time::timeout(REQUEST_TIMEOUT, request).await {
            Ok(Ok(response)) => return Ok(response),
            Ok(Err(error)) => error,
            Err(_timed_out) => SendError::Retry,
        };
        self.metrics.failed_requests.inc();
        if !matches!(error, SendError::Retry | SendError::Deleted) {
            self.global_backoff.count_invalid_request(self.clock.now());
        }
        Err(error)
    }

    /// Stores the delivery state. Call it before each new message: if the database cannot be
    /// written, the message could not be recorded, and so must not be sent.
    pub async fn save(&self) -> DeliveryResult {
        Ok(self.store.save_delivery_state(self.stored.id, &self.state).await?)
    }

    /// Changes the game itself. The next pass delivers that change.
    pub async fn update_game(
        &self,
        change: impl FnOnce(&mut GameUpdate) -> Result<(), ServiceError>,
    ) -> DeliveryResult {
        self.save().await?;
        self.games.commit_and_wake(self.stored.id, change).await?;
        Ok(())
    }

    /// What `viewer` may know of the history from entry `from` on.
    pub async fn entries(
        &self,
        from: u32,
        viewer: Option<Seat>,
    ) -> DeliveryResult<Vec<HistoryEntry>> {
        self.retry_failed_read(self.history.entries(self.stored, from, viewer).await)
    }

    /// Treats a failed read of the history like a failed request, so that it is retried with
    /// back-off and costs nobody their turn. Damage will not pass, so it gives an empty history.
    pub fn retry_failed_read<T: Default>(
        &self,
        read: Result<T, ServiceError>,
    ) -> DeliveryResult<T> {
        let failures = self.state.backoff.map_or(0, |backoff| backoff.failures);
        let attempts = if self.stored.is_open() { READ_ATTEMPTS } else { READ_ATTEMPTS_AT_THE_END };
        match read {
            Ok(items) => Ok(items),
            Err(ServiceError::Storage(StorageProblem::Damaged)) => Ok(T::default()),
            Err(_) if failures >= attempts => Ok(T::default()),
            Err(_) => Err(SendError::Retry.into()),
        }
    }

    /// Whether the game waits for `user`, and they have not said that they are away.
    pub fn must_act(&self, user: UserId) -> bool {
        let present = self.stored.player_of(user).is_ok_and(|player| player.absence.is_none());
        present && self.stored.waits_for(user)
    }

    /// How `user` has chosen to be notified.
    pub async fn preferred_way(&self, user: UserId) -> Notify {
        self.people.preferences(user).await.unwrap_or_default().notify
    }

    /// How to notify `user`: as they chose, but in the channel if a DM is not possible.
    pub async fn notify_by(&self, user: UserId) -> Notify {
        let preferred = self.preferred_way(user).await;
        let can_dm = !self.stored.is_practice() && self.state.can_dm(user);
        if preferred == Notify::Dm && !can_dm { Notify::Channel } else { preferred }
    }

    /// A person's DM channel, which is opened if its id is not stored.
    pub async fn dm_channel(&self, user: UserId) -> DeliveryResult<ChannelId> {
        match self.store.dm_record(user).await?.channel {
            Some(channel) => Ok(channel),
            None => Ok(self.request(self.messenger.open_dm(user)).await?),
        }
    }

    /// Notes why a DM to `user` failed, so that the pass can go on. Only the service's own errors
    /// are returned.
    pub async fn record_dm_failure(
        &mut self,
        user: UserId,
        error: DeliveryError,
    ) -> DeliveryResult {
        match error {
            DeliveryError::Discord(SendError::Retry) => {
                self.dm_needs_retry = true;
                let mut pings = self.state.pings.iter_mut();
                if let Some(ping) = pings.find(|ping| ping.user == user && ping.by_dm) {
                    // Someone is waiting to be told, so this does not wait for the back-off.
                    ping.failures = ping.failures.saturating_add(1);
                    self.needs_another_pass = true;
                }
            }
            DeliveryError::Discord(SendError::RateLimited(pause)) => self.block_dms(pause),
            DeliveryError::Discord(_) => self.mark_dms_closed(user).await?,
            DeliveryError::Service(_) => return Err(error),
        }
        Ok(())
    }

    /// Stops this game's DMs to `user` for a day. They are warned once, at their next interaction.
    pub async fn mark_dms_closed(&mut self, user: UserId) -> DeliveryResult {
        let retry_at = self.clock.now() + CLOSED_DM_DELAY;
        let dm = self.state.dm(user);
        let was_closed = std::mem::replace(&mut dm.closed, true);
        dm.retry_at = Some(retry_at);
        dm.sending = None;
        if !was_closed {
            self.store.set_dm_warning(user, true).await?;
        }
        self.save().await
    }

    /// Holds back all of this game's DMs after a 429.
    pub fn block_dms(&mut self, pause: Duration) {
        tracing::warn!(?pause, "DMs must wait");
        let until = self.clock.now() + pause.max(SHORTEST_DM_BLOCK);
        self.state.dms_blocked_until = self.state.dms_blocked_until.max(Some(until));
    }
}

/// A hash that shows whether a message's content has changed. Another build may hash differently,
/// which costs one needless edit.
pub(super) fn hash(content: &impl Serialize) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(&serde_json::to_vec(content).unwrap_or_default());
    hasher.finish()
}
