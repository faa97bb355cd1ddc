//! What the bot must ask Discord, as it gets no events: whether a person is still on a server, and
//! whether a channel is still there.

use std::collections::BTreeSet;
use std::time::Duration;

use serenity::all::{LightMethod, Route};
use tokio::time::timeout;

use super::Handler;
use crate::discord::rest::ApiRequest;
use crate::service::{ChannelId, GameId, Messenger, ServerId, ServiceError, StoredGame};

/// How long a user waits for such an answer. Without one, all is taken to be as it was.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
/// For how many servers one command checks a user's membership, as each takes a request.
const MAX_SERVERS_CHECKED: usize = 5;
/// In how many of the user's games it looks for those servers.
const MAX_GAMES_READ: usize = 25;
/// Discord's error codes for a channel that was deleted, and for one that the bot cannot see.
const LOST_CHANNEL: [i64; 2] = [10003, 50001];

impl Handler<'_> {
    /// Like [`Handler::game`], but also makes [`Handler::check_membership`].
    pub(super) async fn game_for_member(&self, game: GameId) -> Result<StoredGame, ServiceError> {
        let stored = self.game(game).await?;
        self.check_membership(&stored).await?;
        Ok(stored)
    }

    /// From a DM, checks that the user is still on the server of an open game. An interaction from
    /// that server proves it by itself.
    pub(super) async fn check_membership(&self, stored: &StoredGame) -> Result<(), ServiceError> {
        if let (None, Some(server)) = (self.caller.server, stored.location.server)
            && stored.is_open()
            && self.has_left(server).await
        {
            self.service.seats.mark_left_server(server, self.user()).await?;
            return Err(ServiceError::LeftServer);
        }
        Ok(())
    }

    /// Before a change to all the user's games, takes them out of those whose server they have left.
    pub async fn drop_servers_left(&self) -> Result<(), ServiceError> {
        let games = self.service.games.most_urgent_of_user(self.user(), MAX_GAMES_READ).await?;
        let servers: BTreeSet<_> =
            games.iter().filter_map(|stored| stored.location.server).collect();
        for server in servers.into_iter().take(MAX_SERVERS_CHECKED) {
            if Some(server) != self.caller.server && self.has_left(server).await {
                self.service.seats.mark_left_server(server, self.user()).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn is_channel_lost(&self, channel: ChannelId) -> bool {
        let route = Route::ChannelMessages { channel_id: channel.0.into() };
        let request = self.bot.rest.send(ApiRequest::without_body(LightMethod::Get, route));
        match timeout(ANSWER_TIMEOUT, request).await {
            Ok(Err(error)) => error.code().is_some_and(|code| LOST_CHANNEL.contains(&code)),
            Ok(Ok(())) | Err(_) => false,
        }
    }

    /// Someone who clicks very fast is not asked about each time, as the request counts against the
    /// rate limit that all games share.
    async fn has_left(&self, server: ServerId) -> bool {
        if !self.service.limiter.may_check_member(server, self.user()) {
            return false;
        }
        let answer = timeout(ANSWER_TIMEOUT, self.bot.is_member(server, self.user())).await;
        matches!(answer, Ok(Ok(false)))
    }
}
