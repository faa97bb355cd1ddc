//! Reminders and announcements, in the order in which they arose.

use serde::{Deserialize, Serialize};

use super::{Delivery, Halt, Step};
use crate::table::{Absence, ChannelId, Nonce, Note, Notice, Notify, Player, Undelivered, UserId};

/// A notice, stored by the change that caused it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::table) struct Queued {
    pub number: u32,
    nonce: Nonce,
    notice: Notice,
}

impl Queued {
    pub fn new(number: u32, notice: Notice) -> Self {
        Self { number, nonce: Nonce::random(), notice }
    }
}

impl Delivery<'_> {
    pub(super) async fn notices(&mut self) -> Step {
        for queued in &self.sitting.notices {
            if queued.number < self.outbox.notices {
                continue;
            }
            self.save().await?;
            match queued.notice {
                Notice::Reminder { user, .. } => self.remind(user, queued).await?,
                Notice::SeatOpened { user, .. } => self.invite_back(user, queued).await?,
                Notice::Moderated { .. } => self.send(queued, self.sitting.venue.channel).await?,
            }
            self.outbox.notices = queued.number + 1;
            self.save().await?;
        }
        Ok(())
    }

    async fn send(&self, queued: &Queued, channel: ChannelId) -> Step {
        let call = self.courier.notify(self.sitting, &queued.notice, channel, queued.nonce);
        Ok(self.call(call).await?)
    }

    async fn remind(&mut self, user: UserId, queued: &Queued) -> Step {
        let server = self.sitting.venue.server.filter(|_| self.is_called(user));
        let Some(server) = server else { return Ok(()) };
        match self.call(self.courier.is_member(server, user)).await {
            Ok(false) => self.mark_gone(user).await,
            Err(why) if !why.is_final() => Err(why.into()),
            _ => self.tell(user, queued).await,
        }
    }

    /// Says nothing if by now the game is over, the seat is claimed or they are back.
    async fn invite_back(&mut self, user: UserId, queued: &Queued) -> Step {
        let sitting = self.sitting;
        if sitting.is_open() && sitting.player_of(user).is_ok_and(Player::is_claimable) {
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
                Err(Halt::Discord(Undelivered::RateLimited(pause))) => self.bar_dms(pause),
                // If it did arrive, its nonce keeps it from being doubled.
                Err(Halt::Discord(_)) => {}
                outcome => return outcome,
            },
        }
        self.send(queued, self.sitting.venue.channel).await
    }

    async fn send_privately(&self, user: UserId, queued: &Queued) -> Step {
        let dm = self.dm(user).await?;
        self.send(queued, dm).await?;
        self.table.0.store.count_dm(user, dm).await?;
        Ok(())
    }

    async fn mark_gone(&self, user: UserId) -> Step {
        self.change(|draft| {
            if let Some(seat) = draft.sitting.seat_of(user).filter(|_| draft.sitting.is_open()) {
                draft.player(seat)?.absence = Some(Absence::Gone);
                draft.notes.push(Note::Absent(seat, Absence::Gone));
            }
            Ok(())
        })
        .await
    }
}
