//! What the service needs from Discord for posts, and for the threads that it opens by itself.

use async_trait::async_trait;

use super::Post;
use crate::service::delivery::SendError;
use crate::service::game::{MessageRef, Nonce, StoredGame};
use crate::store::{ChannelId, MessageId, ServerId, UserId};

/// Each method makes one attempt. A post is laid out from the service's state at that time.
#[async_trait]
pub trait PostMessenger: Send + Sync {
    /// Returns `None`, and sends nothing, if the post no longer has anything to say.
    async fn send_post(
        &self,
        server: ServerId,
        post: Post,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<Option<MessageId>, SendError>;

    async fn edit_post(
        &self,
        server: ServerId,
        post: Post,
        message: MessageRef,
    ) -> Result<(), SendError>;

    /// The newest message in `channel` that shows `post`, if the bot may read there.
    async fn find_post(
        &self,
        server: ServerId,
        post: Post,
        channel: ChannelId,
    ) -> Result<Option<MessageId>, SendError>;

    /// Opens a public thread in the game's channel, named for its players.
    async fn create_thread(&self, stored: &StoredGame) -> Result<ChannelId, SendError>;

    /// The thread that an earlier [`Self::create_thread`] opened for this game, if one did.
    async fn find_thread(&self, stored: &StoredGame) -> Result<Option<ChannelId>, SendError>;

    /// Does nothing if `user` is in the thread already.
    async fn add_to_thread(&self, thread: ChannelId, user: UserId) -> Result<(), SendError>;
}
