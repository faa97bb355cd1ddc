//! Games that were set aside: finding them, bringing them back, and deleting them.
//!
//! A game is set aside when its snapshot is damaged. It then has no timers and no channel, and is
//! never pruned.

use std::path::Path;
use std::sync::Arc;

use super::ServiceError;
use super::game::{Stage, StoredGame};
use super::games::Games;
use crate::store::{self, ChannelId, GameId, ServerId, Store};

const CHECK_BATCH: u32 = 50;

/// A game that was set aside.
#[derive(Debug, PartialEq, Eq)]
pub struct SetAsideGame {
    pub id: GameId,
    /// `None` for a practice game.
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// Its stage, or why it cannot be read.
    pub state: Result<Stage, String>,
    /// The open game that has its channel now.
    pub channel_taken_by: Option<GameId>,
}

/// Why a game was not restored or deleted, in words for the operator.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("it is not set aside")]
    NotSetAside,
    #[error("{0}; name a backup that holds the game with --from")]
    Unreadable(String),
    #[error(
        "game {0} is open in that channel; end it, or name a free channel of the same server with --channel"
    )]
    ChannelTaken(GameId),
    #[error("a practice game cannot leave its DM")]
    PracticeCannotMove,
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("the change was not stored ({0:?})")]
    NotStored(ServiceError),
}

pub struct Recovery {
    store: Arc<Store>,
    games: Arc<Games>,
}

impl Recovery {
    pub(super) fn new(store: &Arc<Store>, games: &Arc<Games>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), games: games.clone() })
    }

    /// How many games are known to be set aside. It reads none of them.
    pub async fn count(&self) -> Result<usize, store::Error> {
        Ok(self.store.set_aside_games().await?.len())
    }

    /// Every game that is set aside, oldest first.
    pub async fn list(&self) -> Result<Vec<SetAsideGame>, store::Error> {
        while self.check_old_games().await? {}
        let mut games = Vec::new();
        for (id, server, channel) in self.store.set_aside_games().await? {
            let state = self.read_stage(id).await?;
            let channel_taken_by = self.store.open_game_in(channel).await?;
            games.push(SetAsideGame { id, server, channel, state, channel_taken_by });
        }
        Ok(games)
    }

    /// Puts a game back in play: in `channel` if there is one, and as `backup` holds it if there
    /// is one. Whoever must act gets their full time, and a new turn message pings them.
    pub async fn restore(
        &self,
        game: GameId,
        channel: Option<ChannelId>,
        backup: Option<&Path>,
    ) -> Result<(), RestoreError> {
        let found = self.find(game).await?;
        let channel = channel.unwrap_or(found.channel);
        if found.server.is_none() && channel != found.channel {
            return Err(RestoreError::PracticeCannotMove);
        }
        if let Some(other) = self.store.open_game_in(channel).await? {
            return Err(RestoreError::ChannelTaken(other));
        }
        if let Some(backup) = backup {
            self.store.copy_game_from::<StoredGame>(backup, game).await?;
        } else if let Err(reason) = found.state {
            return Err(RestoreError::Unreadable(reason));
        }
        // Committing any change is what reopens the game.
        let commit = self.games.commit_and_wake(game, |update| {
            update.stored.location.channel = channel;
            update.stored.parked = false;
            Ok(())
        });
        commit.await.map_err(RestoreError::NotStored)?;
        Ok(())
    }

    /// Deletes a game that is set aside, for good.
    pub async fn delete(&self, game: GameId) -> Result<(), RestoreError> {
        self.find(game).await?;
        self.store.delete_game(game).await?;
        self.store.empty_log().await?;
        Ok(())
    }

    /// Version 0.1.0 marked a game that it set aside just as it marked a finished one, so each game
    /// that it closed must be read once before it may be pruned. This reads a batch of them, and
    /// returns whether there may be more.
    pub(super) async fn check_old_games(&self) -> Result<bool, store::Error> {
        let games = self.store.unchecked_games(CHECK_BATCH).await?;
        let (mut finished, mut set_aside) = (Vec::new(), Vec::new());
        for &game in &games {
            if let Ok(Stage::Over(_)) = self.read_stage(game).await? {
                finished.push(game);
            } else {
                tracing::warn!(%game, "this game is set aside; see `ludicrous-ludo set-aside`");
                set_aside.push(game);
            }
        }
        if !games.is_empty() {
            self.store.record_checked(&finished, &set_aside).await?;
        }
        Ok(games.len() == CHECK_BATCH as usize)
    }

    async fn find(&self, game: GameId) -> Result<SetAsideGame, RestoreError> {
        let games = self.list().await?;
        games.into_iter().find(|found| found.id == game).ok_or(RestoreError::NotSetAside)
    }

    /// A game's stage, or why it cannot be read. The outer error is the database's own failure.
    async fn read_stage(&self, game: GameId) -> Result<Result<Stage, String>, store::Error> {
        match self.store.game::<StoredGame, ()>(game).await {
            Ok(Some(row)) => Ok(Ok(row.state.stage)),
            Ok(None) => Ok(Err("it has been deleted".into())),
            Err(error @ (store::Error::Damaged(_) | store::Error::NewerDocument(_))) => {
                Ok(Err(error.to_string()))
            }
            Err(error) => Err(error),
        }
    }
}
