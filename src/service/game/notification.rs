//! Reminders and announcements, which are stored with the change that causes them.

use serde::{Deserialize, Serialize};

use super::delivered::Nonce;
use super::history::ServiceEvent;
use crate::rules::Seat;
use crate::store::UserId;

/// A short message that is sent once and never edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notification {
    /// The seat's deadline is near. This pings `user`.
    Reminder { user: UserId, seat: Seat },
    /// `user` has missed so many turns that anyone may claim their seat. This pings them.
    SeatOpened { user: UserId, seat: Seat },
    /// A rematch of a game that `user` played is open.
    Invited { user: UserId },
    /// A game that `user` waits for has been parked.
    Parked { user: UserId },
    /// A game ended in the quiet hours of `user`, which are now over.
    GameOver { user: UserId },
    /// A moderator did something. This pings nobody.
    Moderated { by: UserId, act: ServiceEvent },
    /// A moderator gave a seat to someone else. `None` stands for a computer. This pings nobody.
    Replaced { by: UserId, seat: Seat, leaving: Option<UserId>, arriving: Option<UserId> },
}

impl Notification {
    /// Whom it notifies, if anyone.
    pub(in crate::service) fn recipient(self) -> Option<UserId> {
        match self {
            Self::Reminder { user, .. }
            | Self::SeatOpened { user, .. }
            | Self::Invited { user }
            | Self::Parked { user }
            | Self::GameOver { user } => Some(user),
            Self::Moderated { .. } | Self::Replaced { .. } => None,
        }
    }

    /// Whether it holds the id of `person`.
    pub(in crate::service) fn names(self, person: UserId) -> bool {
        self.recipient() == Some(person)
            || matches!(self, Self::Moderated { by, .. } if by == person)
    }
}

/// A notification that may not have been sent yet.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct QueuedNotification {
    /// Its position among all the game's notifications, from 0.
    pub number: u32,
    pub nonce: Nonce,
    #[serde(rename = "notice")]
    pub notification: Notification,
}
