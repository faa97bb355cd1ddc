//! Everything that the service needs from Discord.

use std::time::Duration;

use async_trait::async_trait;

use crate::rules::{Position, View};
use crate::service::game::{HistoryEntry, MessageRef, Nonce, Notification, StoredGame};
use crate::service::history::CatchUp;
use crate::service::posts::PostMessenger;
use crate::store::{ChannelId, MessageId, ServerId, UserId};

/// Formats messages and sends them. Each method makes one attempt: the service decides what to
/// send, and when to retry.
#[async_trait]
pub trait Messenger: PostMessenger {
    /// Posts a lobby, turn or final message in the game's channel.
    async fn post_turn_message(
        &self,
        content: &TurnMessage<'_>,
        nonce: Nonce,
    ) -> Result<MessageId, SendError>;

    /// The newest of a game's turn messages that its channel still shows, if the bot may read there.
    async fn find_turn_message(&self, stored: &StoredGame) -> Result<Option<MessageId>, SendError>;

    async fn edit_turn_message(
        &self,
        content: &TurnMessage<'_>,
        message: MessageId,
    ) -> Result<(), SendError>;

    /// Takes the buttons off a message that a later one has replaced.
    async fn remove_buttons(&self, message: MessageRef) -> Result<(), SendError>;

    /// Makes a turn message say that its game is parked, in place of its deadline.
    async fn mark_parked(&self, stored: &StoredGame, message: MessageRef) -> Result<(), SendError>;

    async fn open_dm(&self, user: UserId) -> Result<ChannelId, SendError>;

    async fn send_hand(
        &self,
        hand: &HandMessage<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId, SendError>;

    async fn edit_hand(&self, hand: &HandMessage<'_>, message: MessageRef)
    -> Result<(), SendError>;

    /// Deletes a hand that a later one has replaced.
    async fn delete(&self, message: MessageRef) -> Result<(), SendError>;

    /// Sends a notification to the game's channel or to a DM.
    async fn notify(
        &self,
        stored: &StoredGame,
        notification: &Notification,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<(), SendError>;

    /// Whether the bot is near Discord's global rate limit, so that requests which can wait should.
    fn is_busy(&self) -> bool {
        false
    }

    /// Makes sure that the service's health knows whether the people on `server` can play now.
    async fn check_connection(&self, _server: Option<ServerId>) {}

    async fn is_member(&self, server: ServerId, user: UserId) -> Result<bool, SendError>;
}

/// Why a request failed, by what can be done about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SendError {
    /// A server error or no answer. The request may or may not have taken effect.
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

impl SendError {
    /// Whether the same request would only fail again.
    pub(in crate::service) fn is_permanent(self) -> bool {
        !matches!(self, Self::Retry | Self::RateLimited(_))
    }
}

/// A game's public message: its lobby, its turn or its end, as [`StoredGame::stage`] says.
pub struct TurnMessage<'a> {
    pub stored: &'a StoredGame,
    /// What a spectator may know of all that happened since the message before.
    pub recent: Vec<HistoryEntry>,
    /// What its story tells, which reaches back to the awaited person's last turn.
    pub catch_up: CatchUp,
    /// The only people whom it may mention. A new message that mentions nobody is sent silently.
    pub ping: Vec<UserId>,
    /// Once the game is over, its whole public history, for the highlights.
    pub history: Vec<HistoryEntry>,
    /// Once the game is over, the positions for its replay.
    pub frames: Vec<Position>,
    /// For an edit: whether the message may show an earlier attempt, and not what was last sent.
    pub content_unknown: bool,
}

/// What one player's DM shows: their cards, their turn, or how the game ended for them.
pub struct HandMessage<'a> {
    pub stored: &'a StoredGame,
    pub view: View<'a>,
    /// What that seat may know of all that happened since its last turn.
    pub recent: Vec<HistoryEntry>,
    /// The turn message, while the game waits for someone who plays from their DMs.
    pub turn: Option<TurnMessage<'a>>,
    /// For a new message: whether it notifies them.
    pub notifies: bool,
    /// For an edit: whether the message may show an earlier attempt, and not what was last sent.
    pub content_unknown: bool,
}
