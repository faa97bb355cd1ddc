//! Bringing a game's Discord messages up to date.
//!
//! Only notifications are queued. For the turn message and the hands, the game's `DeliveryState`
//! records what was last sent, and delivery sends whatever differs from the latest state. A new
//! message's nonce is stored before it is sent, so a retry after a crash or a time-out does not
//! post it twice.

mod backoff;
mod context;
mod dm;
mod hands;
mod messenger;
mod notifications;
mod parked;
mod pings;
mod placement;
mod quiet;
mod restored;
mod turn_message;

use std::sync::Arc;

pub(super) use backoff::record_failure;
pub(super) use context::{DeliveryError, DeliveryResult};
pub use messenger::{HandMessage, Messenger, SendError, TurnMessage};
pub(super) use turn_message::NONCE_LIFETIME_MS;

use super::Result;
use super::clock::Clock;
use super::game::StoredGame;
use super::games::Games;
use super::history::History;
use super::metrics::Metrics;
use super::people::People;
use super::slots::Slots;
use crate::store::{self, Moment, Store};
use backoff::GlobalBackoff;
use context::Pass;

/// How many games are delivered at once. Each may hold a picture while it waits for Discord.
const CONCURRENT_DELIVERIES: usize = 64;

pub(super) struct Delivery {
    store: Arc<Store>,
    clock: Arc<Clock>,
    games: Arc<Games>,
    history: Arc<History>,
    people: Arc<People>,
    metrics: Arc<Metrics>,
    permits: Slots,
    pub global_backoff: GlobalBackoff,
}

impl Delivery {
    pub fn new(
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        games: &Arc<Games>,
        history: &Arc<History>,
        people: &Arc<People>,
        metrics: &Arc<Metrics>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            games: games.clone(),
            history: history.clone(),
            people: people.clone(),
            metrics: metrics.clone(),
            permits: Slots::new(CONCURRENT_DELIVERIES),
            global_backoff: GlobalBackoff::default(),
        }
    }

    /// Sends whatever `stored` still needs. If Discord fails, this stores when to retry.
    pub async fn deliver(&self, messenger: &dyn Messenger, stored: StoredGame) -> Result<()> {
        let _permit = self.permits.acquire().await;
        let mut pass = Pass {
            store: &self.store,
            clock: &self.clock,
            games: &self.games,
            history: &self.history,
            people: &self.people,
            metrics: &self.metrics,
            global_backoff: &self.global_backoff,
            messenger,
            stored: &stored,
            state: stored.delivered.clone(),
            needs_another_pass: false,
            dm_needs_retry: false,
            held_until: None,
        };
        let retry_at = run(&mut pass).await?;
        Ok(self.store.mark_delivered(stored.id, stored.version, &pass.state, retry_at).await?)
    }
}

/// Makes one pass, unless the game must still wait. Returns when the next is needed, if one is.
async fn run(pass: &mut Pass<'_>) -> Result<Option<Moment>> {
    let now = pass.clock.now();
    if let Some(backoff) = pass.state.backoff
        && backoff.blocked_until > now
    {
        return Ok(Some(backoff.blocked_until));
    }
    if let Some(placement) = pass.stored.placement
        && placement.not_before > now
    {
        return Ok(Some(placement.not_before));
    }
    if let Some(until) = pass.global_backoff.blocked_until(now) {
        return Ok(Some(until));
    }
    if pass.state.dms_blocked_until.is_some_and(|until| until <= now) {
        pass.state.dms_blocked_until = None;
    }
    let retry_at = match send_all(pass).await {
        Ok(()) => {
            let channel_retry = pass.state.parked.as_ref().and_then(|parked| parked.retry_at);
            [pass.state.dms_blocked_until, channel_retry, pass.held_until]
                .into_iter()
                .flatten()
                .min()
        }
        Err(DeliveryError::Discord(error)) => {
            Some(record_failure(&mut pass.state.backoff, error, pass.clock.now()))
        }
        Err(DeliveryError::Service(error)) => return Err(error),
    };
    Ok(if pass.needs_another_pass { Some(pass.clock.now()) } else { retry_at })
}

/// Where a step changes the game itself, this returns early, and the next pass does the rest.
async fn send_all(pass: &mut Pass<'_>) -> DeliveryResult {
    if let Some(placement) = pass.stored.placement {
        if pass.stored.is_open() {
            return Box::pin(placement::place(pass, placement)).await;
        }
        // It ended before anyone saw it.
        pass.state.parked = None;
    } else if pass.stored.parked {
        if Box::pin(parked::try_to_resume(pass)).await? {
            return Ok(());
        }
        let told = parked::tell_players(pass).await;
        send_dms(pass).await?;
        told?;
    } else {
        if restored::reconcile(pass).await? {
            return Ok(());
        }
        match send_to_channel(pass).await {
            Ok(()) => pass.state.parked = None,
            Err(DeliveryError::Discord(error)) if error.is_permanent() => {
                return parked::park(pass).await;
            }
            Err(error) => return Err(error),
        }
        // A DM's error is returned only afterwards, so that it cannot keep old buttons alive.
        let dms_outcome = send_dms(pass).await;
        turn_message::remove_old_buttons(pass).await?;
        dms_outcome?;
    }

    pass.state.backoff = None;
    let has_more_to_send = pass.state.dms_blocked_until.is_some()
        || pass.needs_another_pass
        || !pass.state.held_pings.is_empty();
    if !pass.stored.is_open() && !has_more_to_send {
        archive(pass).await?;
    }
    Ok(())
}

async fn send_to_channel(pass: &mut Pass<'_>) -> DeliveryResult {
    pings::plan(pass).await;
    notifications::deliver(pass).await?;
    turn_message::deliver(pass).await
}

async fn send_dms(pass: &mut Pass<'_>) -> DeliveryResult {
    pings::invite_by_dm(pass).await?;
    let outcome = hands::deliver(pass).await;
    if pings::move_failed_dms_to_channel(pass) {
        pass.needs_another_pass = true;
    }
    outcome?;
    if pass.dm_needs_retry { Err(SendError::Retry.into()) } else { Ok(()) }
}

/// Compacts a finished game. It also drops the names of people with no seat, whom `forget-me`
/// could not find later: a moderator in a notification, or the host in a thread's name.
async fn archive(pass: &mut Pass<'_>) -> DeliveryResult {
    let stored = pass.stored;
    pass.state.dms.clear();
    if let Some(parked) = &mut pass.state.parked {
        parked.untold.clear();
    }
    if !stored.notifications.is_empty() || !stored.location.label.is_empty() {
        // This change causes another pass, which packs the history.
        let change = pass.update_game(|update| {
            update.stored.notifications.clear();
            update.stored.location.label.clear();
            Ok(())
        });
        return change.await;
    }
    match pass.store.pack_history(stored.id).await {
        Ok(()) => {}
        Err(error @ store::Error::Damaged(_)) => tracing::warn!("not packing: {error}"),
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
