//! What the steps of one delivery share.

use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use serde::Serialize;

use super::backoff::GlobalBackoff;
use super::messenger::{Messenger, SendError};
use crate::rules::Seat;
use crate::service::ServiceError;
use crate::service::clock::Clock;
use crate::service::game::{DeliveryState, GameUpdate, HistoryEntry, StoredGame};
use crate::service::games::Games;
use crate::service::history::History;
use crate::service::metrics::Metrics;
use crate::service::people::People;
use crate::service::preferences::Notify;
use crate::store::{self, ChannelId, Store, UserId};

/// The longest that one request may take, including drawing its picture.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(120);
/// The least wait after a 429 on a DM, so that a tiny `retry_after` cannot cause a run of them.
const SHORTEST_DM_BLOCK: Duration = Duration::from_secs(1);

/// Why a delivery stopped early.
pub(super) enum DeliveryError {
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

pub(super) type DeliveryResult<T = ()> = Result<T, DeliveryError>;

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
    pub needs_another_pass: bool,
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

    /// The history from entry `from` on. If it cannot be read, the message goes out without it.
    pub async fn entries(&self, from: u32, viewer: Option<Seat>) -> Vec<HistoryEntry> {
        self.history.entries(self.stored, from, viewer).await.unwrap_or_default()
    }

    /// Whether the game waits for `user`, and they have not said that they are away.
    pub fn must_act(&self, user: UserId) -> bool {
        let present = self.stored.player_of(user).is_ok_and(|player| player.absence.is_none());
        present && self.stored.waits_for(user)
    }

    /// How to notify `user`: as they chose, but in the channel if a DM is not possible.
    pub async fn notify_by(&self, user: UserId) -> Notify {
        let preferred = self.people.preferences(user).await.unwrap_or_default().notify;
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

    /// Stops this game's DMs to `user`, who is warned once, at their next interaction.
    pub async fn mark_dms_closed(&mut self, user: UserId) -> DeliveryResult {
        let dm = self.state.dm(user);
        dm.closed = true;
        dm.sending = None;
        self.store.set_dm_warning(user, true).await?;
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
