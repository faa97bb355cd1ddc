//! Messages that belong to no game: standing messages that are kept up to date, and announcements.
//!
//! A feature calls one of the functions here inside the transaction of its change. That stores only
//! which [`Post`] is owed. Its text is written when it is sent, from the state at that time.

mod delivery;
mod messenger;

use serde::{Deserialize, Serialize};

pub(super) use delivery::PostDelivery;
pub use messenger::PostMessenger;

use super::Result;
use super::jobs::{self, Job};
use crate::store::{ChannelId, GameId, Moment, ServerId, Transaction};

/// What a message shows. It is stored as its JSON, so a variant keeps its name for good. It names
/// rows and never people, so there is nothing in it to forget.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Post {
    /// The club's standing message.
    Club,
    /// Tells the club's role that people are waiting.
    QueuePing,
    /// Tells the club how a game in that channel ended.
    Result(GameId, ChannelId),
    /// The standing message of the season with this number.
    Season(u32),
    /// Announces that season's titles, and whether they replace earlier ones.
    Champion(u32, bool),
    /// The sign-up, and then the standings, of the tournament with this number.
    Tournament(u32),
    /// Announces who plays its final.
    TournamentFinal(u32),
    TournamentChampion(u32),
}

/// Keeps `post` in `channel` until [`finish`]. If it was in another channel, it moves.
pub(super) async fn show(
    transaction: &mut Transaction,
    server: ServerId,
    channel: ChannelId,
    post: Post,
    now: Moment,
) -> Result<()> {
    transaction.put_post(server, &post, channel, false).await?;
    jobs::schedule(transaction, server, Job::Post(post), now).await
}

/// Sends `post` to `channel` once.
pub(super) async fn announce(
    transaction: &mut Transaction,
    server: ServerId,
    channel: ChannelId,
    post: Post,
    now: Moment,
) -> Result<()> {
    transaction.put_post(server, &post, channel, true).await?;
    jobs::schedule(transaction, server, Job::Post(post), now).await
}

/// Has a standing message edited. It does nothing if the server has no such message.
pub(super) async fn refresh(
    transaction: &mut Transaction,
    server: ServerId,
    post: Post,
    now: Moment,
) -> Result<()> {
    if transaction.touch_post(server, &post, false).await? {
        jobs::schedule(transaction, server, Job::Post(post), now).await?;
    }
    Ok(())
}

/// Has a standing message edited for the last time.
pub(super) async fn finish(
    transaction: &mut Transaction,
    server: ServerId,
    post: Post,
    now: Moment,
) -> Result<()> {
    if transaction.touch_post(server, &post, true).await? {
        jobs::schedule(transaction, server, Job::Post(post), now).await?;
    }
    Ok(())
}
