//! Getting a channel for a game that `Launcher` made: a new thread, or else the channel itself.

use std::time::Duration;

use super::context::{DeliveryError, DeliveryResult, Pass};
use super::parked;
use crate::service::ServiceError;
use crate::service::game::Placement;
use crate::service::jobs::{self, Job};
use crate::store::ChannelId;

/// The longest wait between two tries, while no thread is allowed and the channel has a game.
const LONGEST_DELAY: Duration = Duration::from_mins(10);

/// Places the game, which the next pass delivers. If it cannot, it tells the players, and sets a
/// time to try again.
pub(super) async fn place(pass: &mut Pass<'_>, placement: Placement) -> DeliveryResult {
    let retry_at = pass.state.parked.as_ref().and_then(|parked| parked.retry_at);
    if retry_at.is_none_or(|at| at <= pass.clock.now()) {
        let thread = if placement.in_thread { open_thread(pass).await? } else { None };
        let channel = thread.unwrap_or(pass.stored.location.channel);
        pass.state.backoff = None;
        let change = pass.update_game(|update| {
            update.place_in(channel);
            Ok(())
        });
        match change.await {
            Ok(()) => {
                pass.state.parked = None;
                pass.state.thread_requested = false;
                return Ok(());
            }
            Err(DeliveryError::Service(ServiceError::ChannelTaken)) => {}
            Err(error) => return Err(error),
        }
        tracing::warn!(%channel, "the game can have no thread, and waits for the channel");
        parked::schedule_retry(pass);
        let latest = Some(pass.clock.now() + LONGEST_DELAY);
        if let Some(parked) = &mut pass.state.parked {
            parked.retry_at = parked.retry_at.min(latest);
        }
    }
    parked::tell_players(pass).await
}

/// The game's thread, or `None` if Discord does not allow one.
async fn open_thread(pass: &mut Pass<'_>) -> DeliveryResult<Option<ChannelId>> {
    // A thread has no nonce, so after an attempt that may have worked we look for it first.
    let mut thread = None;
    if pass.state.thread_requested {
        thread = match pass.request(pass.messenger.find_thread(pass.stored)).await {
            Err(error) if error.is_permanent() => None,
            outcome => outcome?,
        };
    }
    if thread.is_none() {
        pass.state.thread_requested = true;
        pass.save().await?;
        match pass.request(pass.messenger.create_thread(pass.stored)).await {
            Ok(created) => thread = Some(created),
            Err(error) if error.is_permanent() => pass.state.thread_requested = false,
            Err(error) => return Err(error.into()),
        }
    }

    if let (Some(thread), Some(server)) = (thread, pass.stored.location.server) {
        let mut transaction = pass.store.begin().await?;
        let job = Job::AddToThread(pass.stored.id, thread);
        jobs::schedule(&mut transaction, server, job, pass.clock.now()).await?;
        transaction.commit().await?;
    }
    Ok(thread)
}
