//! Who must be notified, and by which way. Every other message is sent silently.
//!
//! Each time the game's ping counter goes up, one [`PendingPing`] is stored for each person who has
//! earned a notification. It stays until a message has notified them, so a DM that fails becomes a
//! ping in the channel.

use super::context::{DeliveryResult, Pass};
use super::dm::send_dm;
use super::quiet;
use crate::service::game::{Absence, Nonce, Notification, PendingPing, Stage};
use crate::service::preferences::Notify;
use crate::store::UserId;

/// How often to try a DM that gets a server error or no answer, before using the channel.
const DM_ATTEMPTS: u8 = 3;

/// Brings the pending pings up to date with the game.
pub(super) async fn plan(pass: &mut Pass<'_>) {
    let counter = pass.stored.turn_message.pings;
    let people = people_to_notify(pass);
    pass.state.pings.append(&mut pass.state.held_pings);
    // Version 0.1.0 recorded only the counter of the message that it had posted.
    let already_posted = pass.state.posted.is_some_and(|(_, posted)| posted.pings == counter);
    if pass.state.pings_planned != counter && !already_posted {
        pass.state.pings.clear();
        for &user in &people {
            let by_dm = match pass.notify_by(user).await {
                Notify::Neither => continue,
                Notify::Channel => false,
                Notify::Dm => true,
            };
            pass.state.pings.push(PendingPing { user, by_dm, nonce: Nonce::random(), failures: 0 });
        }
    }
    pass.state.pings_planned = counter;
    pass.state.pings.retain(|ping| people.contains(&ping.user));
    quiet::hold_pings(pass).await;
    move_failed_dms_to_channel(pass);
}

/// Whom the game's current message is for: those invited to a rematch, those who must act, or at
/// the end every player who is still on the server.
pub(super) fn people_to_notify(pass: &Pass<'_>) -> Vec<UserId> {
    let stored = pass.stored;
    match stored.stage {
        Stage::Lobby => stored.still_invited().collect(),
        Stage::Playing => stored.users().into_iter().filter(|&user| pass.must_act(user)).collect(),
        Stage::Over(_) if stored.position().is_none() => Vec::new(),
        Stage::Over(_) => {
            let present = stored.players.iter().filter(|p| p.absence != Some(Absence::Gone));
            present.filter_map(|player| player.user()).collect()
        }
    }
}

/// Gives up on each DM that cannot be sent now. Returns whether there was one. Its person is pinged
/// in the channel instead. A parked game has no channel, so there a DM is the only way.
pub(super) fn move_failed_dms_to_channel(pass: &mut Pass<'_>) -> bool {
    let mut pings = std::mem::take(&mut pass.state.pings);
    let mut moved = false;
    for ping in &mut pings {
        ping.by_dm |= pass.stored.parked;
        if ping.by_dm && (ping.failures >= DM_ATTEMPTS || !pass.state.can_dm(ping.user)) {
            ping.by_dm = false;
            moved = true;
        }
    }
    if pass.stored.parked {
        pings.retain(|ping| ping.by_dm);
    }
    pass.state.pings = pings;
    moved
}

/// Sends the invitations to a rematch that go by DM. In a game, the player's own DM notifies them.
pub(super) async fn invite_by_dm(pass: &mut Pass<'_>) -> DeliveryResult {
    if pass.stored.stage != Stage::Lobby {
        return Ok(());
    }
    for PendingPing { user, by_dm, nonce, .. } in pass.state.pings.clone() {
        if !by_dm {
            continue;
        }
        match send_dm(pass, user, &Notification::Invited { user }, nonce).await {
            Ok(()) => pass.state.pings.retain(|ping| ping.user != user),
            Err(error) => pass.record_dm_failure(user, error).await?,
        }
        pass.save().await?;
    }
    Ok(())
}
