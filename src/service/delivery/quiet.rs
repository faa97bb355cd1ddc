//! Holding back whatever would notify someone in their quiet hours.
//!
//! The turn message is still posted, but silently. Its ping waits in the delivery state, and the
//! game is delivered again when those hours end.

use std::mem::take;

use super::context::Pass;
use crate::service::game::{Notification, PendingPing, QueuedNotification, Stage};
use crate::store::UserId;

impl Pass<'_> {
    /// Whether `user` must not be notified now. If so, another pass is made when they may be.
    pub async fn must_hold_for(&mut self, user: UserId) -> bool {
        let end = match self.stored.player_of(user) {
            // Whoever took a seat at a fast pace agreed to it. Someone who is only invited did not.
            Ok(_) if !self.stored.pace.is_some_and(|pace| pace.is_slow()) => None,
            // Their deadline follows the hours that they had as their time started, so its pings do.
            Ok(player) if player.question.is_some() && player.quiet.is_some() => {
                player.clock(self.clock.downtime()).quiet_until(self.clock.now())
            }
            _ => self.people.quiet_until(user).await,
        };
        let Some(end) = end else { return false };
        self.held_until = Some(self.held_until.map_or(end, |other| other.min(end)));
        true
    }
}

/// Takes the pings of those who are in their quiet hours out of the pending ones.
pub(super) async fn hold_pings(pass: &mut Pass<'_>) {
    for ping in take(&mut pass.state.pings) {
        if !pass.must_hold_for(ping.user).await {
            pass.state.pings.push(ping);
        } else if let Some(notification) = in_place_of(pass, ping) {
            let queued = QueuedNotification { number: 0, nonce: ping.nonce, notification };
            pass.state.held_notifications.push(queued);
        } else {
            pass.state.held_pings.push(ping);
        }
    }
}

/// A late ping takes a new turn message. For a lobby or a result, a short message does instead,
/// except in a parked game, which can send only hands.
fn in_place_of(pass: &Pass<'_>, PendingPing { user, .. }: PendingPing) -> Option<Notification> {
    match pass.stored.stage {
        _ if pass.stored.parked => None,
        Stage::Playing => None,
        Stage::Lobby => Some(Notification::Invited { user }),
        Stage::Over(_) => Some(Notification::GameOver { user }),
    }
}
