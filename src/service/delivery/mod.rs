//! Bringing Discord up to date with a game.
//!
//! Nothing is queued but notices: the [`Outbox`] records what Discord was last shown, and the
//! difference from the latest state is what is owed. A new message's nonce is stored before it is
//! sent, so an attempt whose outcome was lost can be repeated without doubling the message.

mod board;
mod hands;
mod notices;

use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(super) use notices::Queued;

use super::draft::Draft;
use super::{
    HistoryEntry, MessageRef, Messenger, Result, SendError, Service, ServiceError, StoredGame,
};
use crate::rules::Seat;
use crate::store::{self, Moment};

/// The longest that one call may take, drawing included.
const CALL_TIMEOUT: Duration = Duration::from_secs(120);
const FIRST_BACKOFF: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_secs(300);

/// What Discord has been shown of one game. Only the game's worker writes it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Outbox {
    posted: Option<(MessageRef, board::PostedVersion)>,
    /// A post that was begun, and may or may not have arrived.
    posting: Option<board::Attempt>,
    /// Messages that have yet to lose their buttons.
    to_retire: Vec<MessageRef>,
    hands: Vec<hands::Slot>,
    /// Hands that have yet to be deleted.
    to_delete: Vec<MessageRef>,
    /// Before this, Discord has asked for no call to a DM. The channel does not wait with them.
    dms_barred_until: Option<Moment>,
    /// How many notices have been dealt with.
    pub notices: u32,
    trouble: Option<Trouble>,
}

/// A run of deliveries that failed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Trouble {
    since: Moment,
    failures: u32,
    /// Before this, Discord has asked not to be called.
    barred_until: Moment,
}

impl Outbox {
    pub fn board(&self) -> Option<MessageRef> {
        Some(self.posted?.0)
    }

    /// Whether those who must act have not been told, because Discord is failing.
    pub fn is_failing_to_call(&self, stored: &StoredGame) -> bool {
        self.trouble.is_some()
            && self.posted.is_none_or(|(_, edition)| edition.calls != stored.bulletin.calls)
    }
}

/// Why a delivery stopped short.
enum Halt {
    Discord(SendError),
    Service(ServiceError),
}

impl From<SendError> for Halt {
    fn from(why: SendError) -> Self {
        Self::Discord(why)
    }
}

impl From<ServiceError> for Halt {
    fn from(refusal: ServiceError) -> Self {
        Self::Service(refusal)
    }
}

impl From<store::Error> for Halt {
    fn from(error: store::Error) -> Self {
        Self::Service(error.into())
    }
}

type Step<T = ()> = std::result::Result<T, Halt>;

/// One pass over all that one state of a game owes.
struct Delivery<'a> {
    service: &'a Service,
    messenger: &'a dyn Messenger,
    stored: &'a StoredGame,
    outbox: Outbox,
    /// Whether this pass has left something for another.
    again: bool,
}

impl Service {
    pub(super) async fn deliver(
        &self,
        messenger: &dyn Messenger,
        stored: StoredGame,
    ) -> Result<()> {
        let _permit = self.0.deliveries.acquire().await;
        let outbox = stored.outbox.clone();
        let mut delivery =
            Delivery { service: self, messenger, stored: &stored, outbox, again: false };
        let retry_at = match delivery.barred_until() {
            Some(until) => Some(until),
            None => match delivery.run().await {
                Ok(()) if delivery.again => Some(self.0.clock.now()),
                Ok(()) => delivery.outbox.dms_barred_until,
                Err(Halt::Discord(why)) => Some(delivery.back_off(why)),
                Err(Halt::Service(refusal)) => return Err(refusal),
            },
        };
        Ok(self.0.store.settle(stored.id, stored.version, &delivery.outbox, retry_at).await?)
    }
}

impl Delivery<'_> {
    async fn run(&mut self) -> Step {
        self.outbox.dms_barred_until.take_if(|until| *until <= self.service.0.clock.now());
        if !self.stored.parked {
            let channel = async {
                self.notices().await?;
                self.board().await
            };
            match channel.await {
                Err(Halt::Discord(why)) if why.is_final() => return self.park().await,
                outcome => outcome?,
            }
        }
        // A failing DM must not keep old buttons alive.
        let dms = self.dms().await;
        self.retire().await?;
        dms?;
        self.outbox.trouble = None;
        if !self.stored.is_open() && self.outbox.dms_barred_until.is_none() {
            self.archive().await?;
        }
        Ok(())
    }

    /// Makes one call, and counts it.
    async fn call<T>(
        &self,
        call: impl Future<Output = std::result::Result<T, SendError>>,
    ) -> std::result::Result<T, SendError> {
        let metrics = &self.service.0.metrics;
        metrics.calls.inc();
        let outcome = tokio::time::timeout(CALL_TIMEOUT, call).await;
        outcome.unwrap_or(Err(SendError::Retry)).inspect_err(|why| {
            metrics.failed_calls.inc();
            if !matches!(why, SendError::Retry | SendError::Deleted) {
                self.service.count_invalid_request();
            }
        })
    }

    /// Comes before every new message, so that none is sent while it could not be recorded.
    async fn save(&self) -> Step {
        Ok(self.service.0.store.save_outbox(self.stored.id, &self.outbox).await?)
    }

    /// Changes the game itself, which another pass will then deliver.
    async fn change(&self, change: impl FnOnce(&mut Draft) -> Result<()>) -> Step {
        self.save().await?;
        self.service.commit(self.stored.id, change).await?;
        self.service.wake(self.stored.id);
        Ok(())
    }

    /// A damaged history costs a message its story, and nothing more.
    async fn entries(&self, from: u32, viewer: Option<Seat>) -> Vec<HistoryEntry> {
        self.service.entries(self.stored, from, viewer).await.unwrap_or_default()
    }

    fn barred_until(&self) -> Option<Moment> {
        let now = self.service.0.clock.now();
        let own = self.outbox.trouble.map(|trouble| trouble.barred_until);
        own.filter(|until| *until > now).or_else(|| Some(now + self.service.embargo()?))
    }

    /// Gives the time of the next attempt. After an error that Discord does not hold against us,
    /// a change to the game brings that attempt forward.
    fn back_off(&mut self, why: SendError) -> Moment {
        let now = self.service.0.clock.now();
        let fresh = Trouble { since: now, failures: 0, barred_until: now };
        let trouble = self.outbox.trouble.get_or_insert(fresh);
        let doubled = FIRST_BACKOFF.saturating_mul(2u32.saturating_pow(trouble.failures));
        // Games that failed together must not all come back together.
        let mut wait = doubled.min(LONGEST_BACKOFF).mul_f64(rand::random_range(0.5..1.0));
        trouble.failures = trouble.failures.saturating_add(1);
        if let SendError::RateLimited(asked) = why {
            wait = wait.max(asked);
            trouble.barred_until = now + wait;
        }
        tracing::warn!(?why, failures = trouble.failures, ?wait, "delivery failed");
        now + wait
    }

    async fn park(&mut self) -> Step {
        tracing::warn!(channel = %self.stored.location.channel, "the channel is lost; parking the game");
        self.service.0.metrics.games_parked.inc();
        self.outbox.trouble = None;
        self.change(|draft| {
            // Whoever has asked for the board meanwhile gets another attempt.
            draft.stored.parked = draft.stored.bulletin.reposts == self.stored.bulletin.reposts;
            Ok(())
        })
        .await
    }

    /// Takes the buttons off replaced boards. One that is out of reach is left as it is.
    async fn retire(&mut self) -> Step {
        while let Some(&spot) = self.outbox.to_retire.last().filter(|_| !self.stored.parked) {
            unless_final(self.call(self.messenger.retire(spot)).await)?;
            self.outbox.to_retire.pop();
        }
        Ok(())
    }

    /// Shrinks a finished game, and drops what names people who could not later ask to be
    /// forgotten: a moderator in a notice, or the host in a thread's name.
    async fn archive(&mut self) -> Step {
        self.outbox.hands.clear();
        if !self.stored.notices.is_empty() || !self.stored.location.label.is_empty() {
            let tidy = |draft: &mut Draft| {
                draft.stored.notices.clear();
                draft.stored.location.label.clear();
                Ok(())
            };
            return self.change(tidy).await;
        }
        match self.service.0.store.pack_history(self.stored.id).await {
            Err(error @ store::Error::Unreadable(_)) => tracing::warn!("not packing: {error}"),
            outcome => outcome?,
        }
        Ok(())
    }
}

impl SendError {
    /// Whether the same call would only fail again.
    fn is_final(self) -> bool {
        !matches!(self, Self::Retry | Self::RateLimited(_))
    }
}

/// Gives up on a call that can never work.
fn unless_final(outcome: std::result::Result<(), SendError>) -> Step {
    match outcome {
        Err(why) if !why.is_final() => Err(why.into()),
        _ => Ok(()),
    }
}

/// Tells whether what a message shows has changed. Another build may disagree, at the cost of an edit.
fn digest(shown: &impl Serialize) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(&serde_json::to_vec(shown).unwrap_or_default());
    hasher.finish()
}
