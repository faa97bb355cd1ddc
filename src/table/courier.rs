//! All that the table needs of Discord.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{ChannelId, Entry, MessageId, Note, ServerId, Sitting, UserId};
use crate::rules::{Position, Seat, View};

/// Lays messages out and carries them. Each call is one attempt: the table decides what is sent,
/// and when to try again.
#[async_trait]
pub trait Courier: Send + Sync {
    /// Posts a lobby, turn or final message in the game's channel.
    async fn post_board(&self, board: &Board<'_>, nonce: Nonce) -> Result<MessageId, Undelivered>;

    /// The newest of a game's boards that its channel still shows, if the bot may read there.
    async fn find_board(&self, sitting: &Sitting) -> Result<Option<MessageId>, Undelivered>;

    async fn edit_board(&self, board: &Board<'_>, message: MessageId) -> Result<(), Undelivered>;

    /// Takes the buttons off a message that a later one has replaced.
    async fn retire(&self, spot: Spot) -> Result<(), Undelivered>;

    async fn open_dm(&self, user: UserId) -> Result<ChannelId, Undelivered>;

    async fn send_hand(
        &self,
        hand: &Hand<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId, Undelivered>;

    async fn edit_hand(&self, hand: &Hand<'_>, spot: Spot) -> Result<(), Undelivered>;

    /// Deletes a hand that a later one has replaced.
    async fn delete(&self, spot: Spot) -> Result<(), Undelivered>;

    /// Sends a notice to the game's channel or to a DM.
    async fn notify(
        &self,
        sitting: &Sitting,
        notice: &Notice,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<(), Undelivered>;

    async fn is_member(&self, server: ServerId, user: UserId) -> Result<bool, Undelivered>;
}

/// Why a call failed, by what can be done about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Undelivered {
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
pub struct Spot {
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

/// A game's public message: its lobby, its turn or its end, as [`Sitting::stage`] says.
pub struct Board<'a> {
    pub sitting: &'a Sitting,
    /// What a spectator may know of all that happened since the message before.
    pub recent: Vec<Entry>,
    /// The only people whom it may notify.
    pub ping: Vec<UserId>,
    /// Once the game is over, its whole public history, for the highlights.
    pub history: Vec<Entry>,
    /// Once the game is over, the positions for its replay.
    pub frames: Vec<Position>,
    /// For an edit: whether the message may show an earlier attempt, and not what was last sent.
    pub in_doubt: bool,
}

/// One person's cards, for their DM.
pub struct Hand<'a> {
    pub sitting: &'a Sitting,
    pub view: View<'a>,
    /// What that seat may know of all that happened since its last turn.
    pub recent: Vec<Entry>,
    /// For an edit: whether the message may show an earlier attempt, and not what was last sent.
    pub in_doubt: bool,
}

/// A short message that is sent once and never edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    /// The seat's deadline is near. This pings `user`.
    Reminder { user: UserId, seat: Seat },
    /// `user` has missed so many turns that anyone may claim their seat. This pings them.
    SeatOpened { user: UserId, seat: Seat },
    /// A moderator did something. This pings nobody.
    Moderated { by: UserId, act: Note },
}
