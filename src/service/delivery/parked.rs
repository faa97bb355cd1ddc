//! A game whose channel refuses the bot's posts is *parked*: its timers stop, its players are told
//! why, and the channel is tried again, ever more rarely, until it works.

use std::mem::take;
use std::time::Duration;

use super::context::{DeliveryError, DeliveryResult, Pass};
use super::dm::send_dm;
use super::messenger::SendError;
use super::{pings, send_to_channel};
use crate::service::game::{GameUpdate, Nonce, Notification, ParkedState, Stage, StoredGame};
use crate::service::preferences::Notify;
use crate::store::UserId;

/// The wait before the first retry. It doubles with each failure.
const FIRST_DELAY: Duration = Duration::from_mins(1);
/// A channel that is gone for good costs four requests a day, until its game expires.
const LONGEST_DELAY: Duration = Duration::from_hours(6);
/// How often to try the last message of a game that is over. That takes about two days.
const ATTEMPTS_AFTER_THE_END: u32 = 16;

/// Parks a game whose channel has just refused a post.
pub(super) async fn park(pass: &mut Pass<'_>) -> DeliveryResult {
    let stored = pass.stored;
    tracing::warn!(channel = %stored.location.channel, "the channel is lost; parking the game");
    pass.metrics.games_parked.inc();
    schedule_retry(pass);
    pass.update_game(|update| {
        // If someone asked for a repost during this pass, try the channel once more instead.
        let asked_again = update.stored.turn_message.reposts != stored.turn_message.reposts;
        update.stored.parked = !asked_again;
        Ok(())
    })
    .await
}

/// Tries the channel if that is due. Returns whether it worked, and so the game has resumed.
pub(super) async fn try_to_resume(pass: &mut Pass<'_>) -> DeliveryResult<bool> {
    let now = pass.clock.now();
    let is_due = match &pass.state.parked {
        Some(parked) => parked.retry_at.is_some_and(|at| at <= now),
        None => true,
    };
    if !is_due {
        return Ok(false);
    }

    // The test is the very message that the resumed game needs, as a channel may take text and
    // refuse a picture. The stored game changes only if it arrives.
    let mut resumed = GameUpdate::new(pass.stored.clone(), now);
    resumed.unpark();
    resumed.finalize();
    let state = take(&mut pass.state);
    let mut attempt = Pass { stored: &resumed.stored, state, ..*pass };
    let outcome = send_to_channel(&mut attempt).await;
    pass.state = attempt.state;

    match outcome {
        Ok(()) => {
            tracing::info!("the channel works again; resuming the game");
            pass.state.parked = None;
            pass.state.backoff = None;
            let resume = pass.update_game(|update| {
                if update.stored.parked {
                    update.unpark();
                }
                Ok(())
            });
            resume.await.map(|()| true)
        }
        Err(DeliveryError::Discord(error)) if error.is_permanent() => {
            schedule_retry(pass);
            Ok(false)
        }
        Err(error) => Err(error),
    }
}

/// Tells the players of a parked game why it has stopped or, if it is over, that it is.
pub(super) async fn tell_players(pass: &mut Pass<'_>) -> DeliveryResult {
    if !pass.stored.is_open() {
        pings::plan(pass).await;
        return Ok(());
    }
    // Nobody can act now. Resuming raises the counter, and so pings whoever must.
    pass.state.pings.clear();
    pass.state.held_pings.clear();
    pass.state.pings_planned = pass.stored.turn_message.pings;

    let marked = mark_turn_message(pass).await;
    send_notices(pass).await?;
    marked
}

pub(super) fn schedule_retry(pass: &mut Pass<'_>) {
    let (stored, now) = (pass.stored, pass.clock.now());
    pass.state.backoff = None;
    let parked = pass.state.parked.get_or_insert_with(|| ParkedState {
        untold: people_waiting(stored).into_iter().map(|user| (user, Nonce::random())).collect(),
        ..ParkedState::default()
    });
    let wait = FIRST_DELAY.saturating_mul(2u32.saturating_pow(parked.failures)).min(LONGEST_DELAY);
    parked.failures = parked.failures.saturating_add(1);
    let gives_up = !stored.is_open() && parked.failures >= ATTEMPTS_AFTER_THE_END;
    parked.retry_at = if gives_up { None } else { Some(now + wait) };
}

/// The people who are waiting for the game to go on. In practice, the lost channel is their DM.
fn people_waiting(stored: &StoredGame) -> Vec<UserId> {
    match stored.stage {
        _ if stored.is_practice() => Vec::new(),
        Stage::Lobby => {
            let host = stored.host.filter(|&host| stored.seat_of(host).is_none());
            stored.users().into_iter().chain(host).collect()
        }
        Stage::Playing => {
            let present = stored.people().filter(|player| player.absence.is_none());
            present.filter_map(|player| player.user()).collect()
        }
        Stage::Over(_) => Vec::new(),
    }
}

/// Replaces the deadline on the turn message. A channel that refuses posts may still take an edit.
async fn mark_turn_message(pass: &mut Pass<'_>) -> DeliveryResult {
    let is_marked = pass.state.parked.as_ref().is_none_or(|parked| parked.message_marked);
    let Some((message, posted)) = pass.state.posted.as_mut().filter(|_| !is_marked) else {
        return Ok(());
    };
    posted.content_hash = None;
    let message = *message;
    if let Err(error) = pass.request(pass.messenger.mark_parked(pass.stored, message)).await
        && !error.is_permanent()
    {
        return Err(error.into());
    }
    if let Some(parked) = &mut pass.state.parked {
        parked.message_marked = true;
    }
    Ok(())
}

/// Sends each DM that has not gone out yet, even if another fails.
async fn send_notices(pass: &mut Pass<'_>) -> DeliveryResult {
    let untold = pass.state.parked.as_ref().map(|parked| parked.untold.clone());
    let mut outcome = Ok(());
    for (user, nonce) in untold.unwrap_or_default() {
        if pass.state.dms_blocked_until.is_some() {
            break;
        }
        if pass.must_hold_for(user).await {
            continue;
        }
        if pass.state.can_dm(user) && pass.preferred_way(user).await != Notify::Neither {
            match send_dm(pass, user, &Notification::Parked { user }, nonce).await {
                Err(DeliveryError::Discord(SendError::RateLimited(pause))) => {
                    pass.block_dms(pause);
                    break;
                }
                Err(DeliveryError::Discord(error)) if error.is_permanent() => {}
                Err(error) => {
                    outcome = Err(error);
                    continue;
                }
                Ok(()) => {}
            }
        }
        if let Some(parked) = &mut pass.state.parked {
            parked.untold.retain(|(untold, _)| *untold != user);
        }
        pass.save().await?;
    }
    outcome
}
