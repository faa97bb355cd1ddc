//! All that the table needs of Discord.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{ChannelId, HistoryEntry, MessageId, ServerId, ServiceEvent, StoredGame, UserId};
use crate::rules::{Position, Seat, View};

/// Lays messages out and carries them. Each call is one attempt: the table decides what is sent,
/// and when to try again.
#[async_trait]
pub trait Messenger: Send + Sync {
    /// Posts a lobby, turn or final message in the game's channel.
    async fn post_board(
        &self,
        board: &TurnMessage<'_>,
        nonce: Nonce,
    ) -> Result<MessageId, SendError>;

    /// The newest of a game's boards that its channel still shows, if the bot may read there.
    async fn find_board(&self, stored: &StoredGame) -> Result<Option<MessageId>, SendError>;

    async fn edit_board(
        &self,
        board: &TurnMessage<'_>,
        message: MessageId,
    ) -> Result<(), SendError>;

    /// Takes the buttons off a message that a later one has replaced.
    async fn retire(&self, spot: MessageRef) -> Result<(), SendError>;

    async fn open_dm(&self, user: UserId) -> Result<ChannelId, SendError>;

    async fn send_hand(
        &self,
        hand: &HandMessage<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId, SendError>;

    async fn edit_hand(&self, hand: &HandMessage<'_>, spot: MessageRef) -> Result<(), SendError>;

    /// Deletes a hand that a later one has replaced.
    async fn delete(&self, spot: MessageRef) -> Result<(), SendError>;

    /// Sends a notice to the game's channel or to a DM.
    async fn notify(
        &self,
        stored: &StoredGame,
        notice: &Notification,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<(), SendError>;

    async fn is_member(&self, server: ServerId, user: UserId) -> Result<bool, SendError>;
}

/// Why a call failed, by what can be done about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SendError {
    /// A server error or no answer. The call may or may not have taken effect.
    Retry,
    /// A 429, with the time that it asked for.
    RateLimited(Duration),
    /// The message is gone or can no longer be edited, but a new one may work.
    Deleted,
    /// The channel is gone, locked or forbidden, or will never take this message.
    Lost,
    /// The person takes no DMs from the bot.
    DmsClosed,
}

/// Where a message is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageRef {
    pub channel: ChannelId,
    pub message: MessageId,
}

/// Lets Discord recognise a second attempt at the same message. It displays in 16 characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Nonce(u64);

impl Nonce {
    pub(super) fn random() -> Self {
        Self(rand::random())
    }
}

impl fmt::Display for Nonce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A game's public message: its lobby, its turn or its end, as [`StoredGame::stage`] says.
pub struct TurnMessage<'a> {
    pub stored: &'a StoredGame,
    /// What a spectator may know of all that happened since the message before.
    pub recent: Vec<HistoryEntry>,
    /// The only people whom it may notify.
    pub ping: Vec<UserId>,
    /// Once the game is over, its whole public history, for the highlights.
    pub history: Vec<HistoryEntry>,
    /// Once the game is over, the positions for its replay.
    pub frames: Vec<Position>,
    /// For an edit: whether the message may show an earlier attempt, and not what was last sent.
    pub in_doubt: bool,
}

/// One person's cards, for their DM.
pub struct HandMessage<'a> {
    pub stored: &'a StoredGame,
    pub view: View<'a>,
    /// What that seat may know of all that happened since its last turn.
    pub recent: Vec<HistoryEntry>,
    /// For an edit: whether the message may show an earlier attempt, and not what was last sent.
    pub in_doubt: bool,
}

/// A short message that is sent once and never edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notification {
    /// The seat's deadline is near. This pings `user`.
    Reminder { user: UserId, seat: Seat },
    /// `user` has missed so many turns that anyone may claim their seat. This pings them.
    SeatOpened { user: UserId, seat: Seat },
    /// A moderator did something. This pings nobody.
    Moderated { by: UserId, act: ServiceEvent },
}
