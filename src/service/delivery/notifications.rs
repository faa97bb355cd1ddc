//! Sending reminders and announcements, in the order in which they were queued.

use super::context::{DeliveryError, DeliveryResult, Pass};
use super::dm::send_dm;
use super::messenger::SendError;
use super::restored;
use crate::service::game::{Notification, Player, QueuedNotification};
use crate::service::preferences::Notify;
use crate::store::UserId;

pub(super) async fn deliver(pass: &mut Pass<'_>) -> DeliveryResult {
    for held in pass.state.held_notifications.clone() {
        if !must_wait(pass, &held).await {
            if is_still_news(pass, held.notification) {
                send(pass, &held).await?;
            }
            pass.state.held_notifications.retain(|other| other.nonce != held.nonce);
            pass.save().await?;
        }
    }
    let stored = pass.stored;
    for queued in &stored.notifications {
        if queued.number < pass.state.notifications_done {
            continue;
        }
        if must_wait(pass, queued).await {
            pass.state.held_notifications.push(*queued);
        } else {
            send(pass, queued).await?;
        }
        pass.state.notifications_done = queued.number + 1;
        pass.save().await?;
    }
    Ok(())
}

/// Whether it would notify someone in their quiet hours.
async fn must_wait(pass: &mut Pass<'_>, queued: &QueuedNotification) -> bool {
    match queued.notification.recipient() {
        Some(user) => pass.must_hold_for(user).await,
        None => false,
    }
}

/// Whether a notification that was held is still true. [`send`] checks the other kinds.
fn is_still_news(pass: &Pass<'_>, notification: Notification) -> bool {
    match notification {
        Notification::Invited { user } => {
            pass.stored.is_open() && pass.stored.still_invited().any(|other| other == user)
        }
        Notification::GameOver { user } => pass.stored.seat_of(user).is_some(),
        _ => true,
    }
}

async fn send(pass: &mut Pass<'_>, queued: &QueuedNotification) -> DeliveryResult {
    let stored = pass.stored;
    pass.save().await?;
    match queued.notification {
        Notification::Reminder { user, .. } => remind(pass, user, queued).await,
        Notification::SeatOpened { user, .. } => {
            // Skip it if the game has ended, the seat was claimed, or they are back.
            if stored.is_open() && stored.player_of(user).is_ok_and(Player::is_claimable) {
                send_to_person(pass, user, queued).await?;
            }
            Ok(())
        }
        Notification::Invited { user }
        | Notification::Parked { user }
        | Notification::GameOver { user } => send_to_person(pass, user, queued).await,
        Notification::Moderated { .. } | Notification::Replaced { .. } => {
            send_to_channel(pass, queued).await
        }
    }
}

/// Reminds someone who must still act. This is also when we notice that they left the server.
async fn remind(pass: &mut Pass<'_>, user: UserId, queued: &QueuedNotification) -> DeliveryResult {
    let Some(server) = pass.stored.location.server else { return Ok(()) };
    // A reminder that was held up may be overtaken by a new deadline, or by the ping itself.
    let timer = pass.stored.player_of(user).ok().and_then(|player| player.timer);
    let is_current = timer.is_some_and(|timer| timer.reminded);
    let will_be_pinged = pass.state.pings.iter().any(|ping| ping.user == user);
    if !pass.must_act(user) || !is_current || will_be_pinged {
        return Ok(());
    }
    if restored::channel_is_ahead(pass).await? {
        pass.state.restored = true;
        pass.needs_another_pass = true;
        return Ok(());
    }
    match pass.request(pass.messenger.is_member(server, user)).await {
        Ok(false) => pass.update_game(|update| update.mark_left_server(user)).await,
        Err(error) if !error.is_permanent() => Err(error.into()),
        Ok(true) | Err(_) => send_to_person(pass, user, queued).await,
    }
}

/// Notifies one person in the way that they chose. If a DM fails, it uses the channel.
async fn send_to_person(
    pass: &mut Pass<'_>,
    user: UserId,
    queued: &QueuedNotification,
) -> DeliveryResult {
    match pass.notify_by(user).await {
        Notify::Neither => return Ok(()),
        Notify::Channel => {}
        Notify::Dm => match send_dm(pass, user, &queued.notification, queued.nonce).await {
            Ok(()) => return Ok(()),
            Err(DeliveryError::Discord(SendError::RateLimited(pause))) => pass.block_dms(pause),
            // If the DM did arrive, the shared nonce keeps the channel from getting a copy.
            Err(DeliveryError::Discord(SendError::Retry)) => {}
            Err(DeliveryError::Discord(_)) => pass.mark_dms_closed(user).await?,
            Err(error) => return Err(error),
        },
    }
    send_to_channel(pass, queued).await
}

async fn send_to_channel(pass: &Pass<'_>, queued: &QueuedNotification) -> DeliveryResult {
    let channel = pass.stored.location.channel;
    let request = pass.messenger.notify(pass.stored, &queued.notification, channel, queued.nonce);
    Ok(pass.request(request).await?)
}
