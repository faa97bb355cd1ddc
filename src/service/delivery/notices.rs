//! Reminders and announcements, in the order in which they arose.

use serde::{Deserialize, Serialize};

use super::{Delivery, Halt, Step};
use crate::service::{
    Absence, ChannelId, Nonce, Notification, Notify, Player, SendError, ServiceEvent, UserId,
};

/// A notice, stored by the change that caused it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::service) struct Queued {
    pub number: u32,
    nonce: Nonce,
    notice: Notification,
}

impl Queued {
    pub fn new(number: u32, notice: Notification) -> Self {
        Self { number, nonce: Nonce::random(), notice }
    }
}

impl Delivery<'_> {
    pub(super) async fn notices(&mut self) -> Step {
        for queued in &self.stored.notices {
            if queued.number < self.outbox.notices {
                continue;
            }
            self.save().await?;
            match queued.notice {
                Notification::Reminder { user, .. } => self.remind(user, queued).await?,
                Notification::SeatOpened { user, .. } => self.invite_back(user, queued).await?,
                Notification::Moderated { .. } => {
                    self.send(queued, self.stored.location.channel).await?;
                }
            }
            self.outbox.notices = queued.number + 1;
            self.save().await?;
        }
        Ok(())
    }

    async fn send(&self, queued: &Queued, channel: ChannelId) -> Step {
        let call = self.messenger.notify(self.stored, &queued.notice, channel, queued.nonce);
        Ok(self.call(call).await?)
    }

    async fn remind(&mut self, user: UserId, queued: &Queued) -> Step {
        let server = self.stored.location.server.filter(|_| self.is_called(user));
        let Some(server) = server else { return Ok(()) };
        match self.call(self.messenger.is_member(server, user)).await {
            Ok(false) => self.mark_gone(user).await,
            Err(why) if !why.is_final() => Err(why.into()),
            _ => self.tell(user, queued).await,
        }
    }

    /// Says nothing if by now the game is over, the seat is claimed or they are back.
    async fn invite_back(&mut self, user: UserId, queued: &Queued) -> Step {
        let stored = self.stored;
        if stored.is_open() && stored.player_of(user).is_ok_and(Player::is_claimable) {
            self.tell(user, queued).await?;
        }
        Ok(())
    }

    /// Sends a notice to one person, in the way that they chose, or in the channel if a DM fails.
    async fn tell(&mut self, user: UserId, queued: &Queued) -> Step {
        match self.route(user).await {
            Notify::Neither => return Ok(()),
            Notify::Channel => {}
            Notify::Dm => match self.send_privately(user, queued).await {
                Err(Halt::Discord(why)) if why.is_final() => self.close_dms(user).await?,
                Err(Halt::Discord(SendError::RateLimited(pause))) => self.bar_dms(pause),
                // If it did arrive, its nonce keeps it from being doubled.
                Err(Halt::Discord(_)) => {}
                outcome => return outcome,
            },
        }
        self.send(queued, self.stored.location.channel).await
    }

    async fn send_privately(&self, user: UserId, queued: &Queued) -> Step {
        let dm = self.dm(user).await?;
        self.send(queued, dm).await?;
        self.service.0.store.count_dm(user, dm).await?;
        Ok(())
    }

    async fn mark_gone(&self, user: UserId) -> Step {
        self.change(|draft| {
            if let Some(seat) = draft.stored.seat_of(user).filter(|_| draft.stored.is_open()) {
                draft.player(seat)?.absence = Some(Absence::Gone);
                draft.notes.push(ServiceEvent::Absent(seat, Absence::Gone));
            }
            Ok(())
        })
        .await
    }
}
