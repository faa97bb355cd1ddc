//! Moving a game to another channel of its server.
//!
//! A moderator may move any game. A player may move their own only while it is out of their reach.

use std::sync::Arc;

use super::game::{Caller, Location, StoredGame};
use super::games::Games;
use super::limits::Limiter;
use super::{Result, ServiceError};
use crate::store::{ChannelId, GameFilter, GameId};

/// How many games are read to find one that needs a channel. Any other must be named.
const MAX_GAMES_READ: usize = 25;
/// How many of those are offered. Each may cost a request to Discord.
const MAX_CANDIDATES: usize = 5;

pub struct Moves {
    games: Arc<Games>,
    limiter: Arc<Limiter>,
}

impl Moves {
    pub(super) fn new(games: &Arc<Games>, limiter: &Arc<Limiter>) -> Arc<Self> {
        Arc::new(Self { games: games.clone(), limiter: limiter.clone() })
    }

    /// The open games that the caller may be looking for: the one that they `named`, or else a few
    /// of their own on this server, and for a moderator others too. Those out of reach come first.
    pub async fn candidates(
        &self,
        caller: &Caller,
        named: Option<GameId>,
    ) -> Result<Vec<StoredGame>> {
        let mut games = match named {
            Some(game) => vec![self.games.get(caller, game).await?],
            None => self.likely_games(caller).await?,
        };
        if !games.is_empty() {
            self.limiter.check_retry_rate(caller.id())?;
        }
        games.sort_by_key(|stored| !stored.is_out_of_reach_of(caller.id()));
        games.truncate(MAX_CANDIDATES);
        Ok(games)
    }

    /// Moves a game to `location`. `lost` is a channel that Discord has just said the bot cannot use.
    pub async fn move_game(
        &self,
        caller: &Caller,
        game: GameId,
        location: Location,
        lost: Option<ChannelId>,
    ) -> Result<StoredGame> {
        caller.in_server()?;
        let user = caller.id();
        let change = self.games.update(caller, game, |update| {
            let stored = &update.stored;
            if !stored.is_open() {
                return Err(ServiceError::Over);
            }
            let belongs = stored.includes(user) || stored.host == Some(user);
            let needs_channel =
                stored.is_out_of_reach_of(user) || lost == Some(stored.location.channel);
            let may_move = caller.moderator || (belongs && needs_channel);
            if !may_move {
                return Err(ServiceError::MayNotMove);
            }
            update.move_to(location, caller);
            Ok(())
        });
        let stored = change.await?;
        tracing::info!(%game, %user, channel = %stored.location.channel, "the game was moved");
        Ok(stored)
    }

    async fn likely_games(&self, caller: &Caller) -> Result<Vec<StoredGame>> {
        let server = caller.in_server()?;
        let filter = GameFilter::OnServer(server);
        let mut games = self.games.first_of_user(caller.id(), filter, MAX_GAMES_READ).await?;
        if caller.moderator {
            let mut others = self.games.on_server(server, 0, MAX_GAMES_READ as u32).await?;
            others.retain(|other| games.iter().all(|own| own.id != other.id));
            games.append(&mut others);
        }
        Ok(games)
    }
}
