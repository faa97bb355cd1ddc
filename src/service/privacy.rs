//! Deleting data: because someone asked, or because it has been kept for long enough.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Clock;
use super::games::Games;
use super::limits::Limiter;
use super::{Result, ServiceError};
use crate::store::{GameId, ServerId, Store, UserId};

const PRUNE_BATCH: u32 = 50;
/// How long an unused server's or person's data is kept, unless finished games are kept for longer.
const KEEP_UNUSED: Duration = Duration::from_hours(365 * 24);

/// What forgetting someone does about the games that they are still playing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OpenGames {
    Keep,
    Leave,
}

/// What forgetting a person did to their games.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Forgotten {
    /// How many no longer name them.
    pub games: usize,
    /// How many they are still playing.
    pub games_open: usize,
    /// How many need a newer version, and so were left as they are.
    pub games_unreadable: usize,
}

pub struct Privacy {
    store: Arc<Store>,
    clock: Arc<Clock>,
    games: Arc<Games>,
    limiter: Arc<Limiter>,
    /// How long a finished game is kept.
    retention: Duration,
    /// Whether the write-ahead log may hold something that was deleted. After a crash it may.
    log_needs_emptying: AtomicBool,
}

impl Privacy {
    pub(super) fn new(
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        games: &Arc<Games>,
        limiter: &Arc<Limiter>,
        retention: Duration,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: clock.clone(),
            games: games.clone(),
            limiter: limiter.clone(),
            retention,
            log_needs_emptying: AtomicBool::new(true),
        })
    }

    /// How long a finished game is kept.
    pub fn retention(&self) -> Duration {
        self.retention
    }

    /// Removes a person's results and preferences, and their name and id from the games that they
    /// have finished or resigned from. Returns the number of their other games, which need both.
    pub async fn forget(&self, user: UserId) -> Result<usize> {
        self.limiter.check_retry_rate(user)?;
        let forgotten = self.forget_person(user, OpenGames::Keep).await?;
        self.empty_log().await?;
        Ok(forgotten.games_open + forgotten.games_unreadable)
    }

    /// For the operator: forgets a person in their open games too, and rebuilds the file.
    pub async fn erase_person(&self, user: UserId) -> Result<Forgotten> {
        let forgotten = self.forget_person(user, OpenGames::Leave).await?;
        self.store.delete_bars_of(user).await?;
        // No index finds a host or a moderator who has no seat.
        for game in self.store.open_games().await? {
            if self.games.load_if_readable(game).await?.is_some_and(|stored| stored.mentions(user))
            {
                self.games.commit(game, |update| update.forget(user)).await?;
            }
        }
        self.rebuild().await?;
        Ok(forgotten)
    }

    /// For the operator: deletes all of a server's games, results and settings, and rebuilds the
    /// file. Returns the number of games.
    pub async fn erase_server(&self, server: ServerId) -> Result<u64> {
        let games = self.store.forget_server(server).await?;
        self.rebuild().await?;
        Ok(games)
    }

    /// Deletes a batch of old finished games and of unused data. Returns whether there may be more.
    pub(super) async fn prune(&self) -> Result<bool> {
        let now = self.clock.now();
        let games = self.store.prune(now.minus(self.retention), PRUNE_BATCH).await?;
        let cutoff = now.minus(KEEP_UNUSED.max(self.retention));
        let expired = self.store.expire_unused(cutoff, PRUNE_BATCH).await?;
        let bars = self.store.delete_ended_bars(self.clock.unix_millis() / 1000).await?;
        if games + expired + bars > 0 {
            self.log_needs_emptying.store(true, Ordering::Relaxed);
        }
        if games > 0 {
            tracing::info!(games, "pruned finished games");
        }
        if expired > 0 {
            tracing::info!(expired, "deleted the data of long unused servers and people");
        }
        let has_more = games.max(expired) == u64::from(PRUNE_BATCH);
        if !has_more && self.log_needs_emptying.load(Ordering::Relaxed) {
            self.empty_log().await?;
        }
        Ok(has_more)
    }

    async fn forget_person(&self, user: UserId, open_games: OpenGames) -> Result<Forgotten> {
        // First, or a change to one of their games could copy their quiet hours into it.
        self.store.forget(user).await?;
        let mut forgotten = Forgotten::default();
        for game in self.store.all_games_of(user).await? {
            match self.forget_in_game(user, game, open_games).await {
                Ok(()) | Err(ServiceError::NoSuchGame) => forgotten.games += 1,
                Err(ServiceError::NotOver) => forgotten.games_open += 1,
                Err(ServiceError::NeedsNewerVersion(_)) => forgotten.games_unreadable += 1,
                Err(ServiceError::SetAside(_)) => {
                    tracing::warn!(%game, "deleting a game that is set aside, to forget a player");
                    self.store.delete_game(game).await?;
                    forgotten.games += 1;
                }
                Err(error) => return Err(error),
            }
        }
        // Again, for the result of a game that has ended meanwhile.
        self.store.forget(user).await?;
        Ok(forgotten)
    }

    async fn forget_in_game(
        &self,
        user: UserId,
        game: GameId,
        open_games: OpenGames,
    ) -> Result<()> {
        let stored = self.games.load(game).await?;
        if open_games == OpenGames::Keep && (stored.includes(user) || stored.set_aside) {
            let has_quiet_hours = stored.player_of(user).is_ok_and(|player| player.quiet.is_some());
            if has_quiet_hours && !stored.set_aside {
                self.games.commit(game, |update| update.forget_quiet_hours(user)).await?;
            }
            return Err(ServiceError::NotOver);
        }
        // A commit would put it back in play.
        if stored.set_aside {
            return Err(ServiceError::SetAside(game));
        }
        // A practice game holds the id of their DM, which identifies them.
        if stored.is_practice() {
            return Ok(self.store.delete_game(game).await?);
        }
        self.games.commit(game, |update| update.forget(user)).await?;
        Ok(())
    }

    async fn rebuild(&self) -> Result<()> {
        self.store.rebuild().await?;
        self.empty_log().await
    }

    /// If a backup is in the way, a later [`Privacy::prune`] tries again.
    async fn empty_log(&self) -> Result<()> {
        self.log_needs_emptying.store(false, Ordering::Relaxed);
        let emptied = self.store.empty_log().await;
        if !matches!(emptied, Ok(true)) {
            self.log_needs_emptying.store(true, Ordering::Relaxed);
        }
        emptied?;
        Ok(())
    }
}
