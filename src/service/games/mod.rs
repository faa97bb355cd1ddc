//! Loading games, and committing changes to them.
//!
//! Every change takes one path: lock the game, load it, change a [`GameUpdate`], and store the new
//! snapshot with its history entry in one transaction.

mod listener;
mod prepare;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::Mutex;

pub use listener::GameEndListener;

use super::clock::Clock;
use super::game::{Caller, GameUpdate, Location, Pace, StoredGame};
use super::health::Health;
use super::metrics::Metrics;
use super::posts::{self, Post};
use super::queue::WorkQueue;
use super::{Result, ServiceError};
use crate::rules::{Event, Format, Rules};
use crate::store::{self, ChannelId, GameFilter, GameId, ServerId, Store, UserId};

/// Games share this many locks, so that memory does not grow with their number. A lock is held
/// only from a load to its commit, never across a request to Discord or a computer's search.
const LOCKS: usize = 256;

/// The only reader and writer of games' snapshots.
pub struct Games {
    store: Arc<Store>,
    clock: Arc<Clock>,
    health: Arc<Health>,
    queue: Arc<WorkQueue>,
    metrics: Arc<Metrics>,
    end_listeners: Vec<Arc<dyn GameEndListener>>,
    locks: [Mutex<()>; LOCKS],
}

/// A change that has been stored.
pub(super) struct Committed {
    pub stored: StoredGame,
    /// All its events, secret ones included.
    pub events: Vec<Event>,
}

impl Games {
    pub(super) fn new(
        store: &Arc<Store>,
        health: &Arc<Health>,
        queue: &Arc<WorkQueue>,
        metrics: &Arc<Metrics>,
        end_listeners: Vec<Arc<dyn GameEndListener>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: health.clock.clone(),
            health: health.clone(),
            queue: queue.clone(),
            metrics: metrics.clone(),
            end_listeners,
            locks: std::array::from_fn(|_| Mutex::new(())),
        })
    }

    /// A game that `caller` may see: one on the server that they are in, or from a DM, their own.
    pub async fn get(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let stored = self.load(game).await?;
        stored.check_access(caller)?;
        Ok(stored)
    }

    /// A channel's open game, or else its latest.
    pub async fn in_channel(&self, caller: &Caller, channel: ChannelId) -> Result<StoredGame> {
        let game = self.store.game_in(channel).await?;
        self.get(caller, game.ok_or(ServiceError::NoGameHere)?).await
    }

    /// A person's open games on every server. Those that wait for them come first, by deadline.
    pub async fn of_user(&self, user: UserId) -> Result<Vec<StoredGame>> {
        self.most_urgent_of_user(user, usize::MAX).await
    }

    /// The servers on which `user` has an open game. It decodes no game.
    pub async fn servers_of_user(&self, user: UserId) -> Result<Vec<ServerId>> {
        Ok(self.store.servers_of(user).await?)
    }

    pub async fn count_of_user(&self, user: UserId) -> Result<usize> {
        Ok(self.store.count_open_games_of(user).await? as usize)
    }

    /// Like [`Games::of_user`], but it decodes and returns no more than `most`.
    pub async fn most_urgent_of_user(&self, user: UserId, most: usize) -> Result<Vec<StoredGame>> {
        let mut games = self.first_of_user(user, GameFilter::All, most).await?;
        games.sort_by_key(|stored| {
            let deadline = stored.seat_of(user).and_then(|seat| stored.deadline(seat));
            (!stored.waits_for(user), deadline.unwrap_or(u64::MAX), stored.id)
        });
        Ok(games)
    }

    /// Up to `most` of a person's open games, with those that wait for them first. It decodes no
    /// others, so its cost does not grow with their number.
    pub async fn first_of_user(
        &self,
        user: UserId,
        filter: GameFilter,
        most: usize,
    ) -> Result<Vec<StoredGame>> {
        let mut games = Vec::new();
        for game in self.store.open_games_of(user, filter).await? {
            if games.len() == most {
                break;
            }
            let Some(stored) = self.load_if_readable(game).await? else { continue };
            let passes = match filter {
                GameFilter::Started => stored.position().is_some(),
                GameFilter::Waiting => stored.waits_for(user),
                GameFilter::All | GameFilter::OnServer(_) | GameFilter::Practice => true,
            };
            if !stored.includes(user) {
                // Version 0.1.0 went on listing a game for someone who had resigned.
                self.store.close_member(game, stored.version, user).await?;
            } else if passes {
                games.push(stored);
            }
        }
        Ok(games)
    }

    /// Up to `most` of a server's open games, oldest first, after the first `skip`.
    pub(super) async fn on_server(
        &self,
        server: ServerId,
        skip: u32,
        most: u32,
    ) -> Result<Vec<StoredGame>> {
        let mut games = Vec::new();
        for game in self.store.games_on(server, skip, most).await? {
            games.extend(self.load_if_readable(game).await?);
        }
        Ok(games)
    }

    pub(super) async fn count_on_server(&self, server: ServerId) -> Result<u32> {
        Ok(self.store.count_games_on(server).await?)
    }

    /// Loads a game with no access check. A damaged one is set aside. One that another version
    /// wrote in a form that this one cannot read is left exactly as it is.
    pub(super) async fn load(&self, game: GameId) -> Result<StoredGame> {
        self.metrics.games_read.inc();
        match self.store.game::<StoredGame, _>(game).await {
            Ok(Some(row)) => Ok(self.extend_for_outages(StoredGame {
                id: game,
                version: row.version,
                set_aside: row.state.is_open() && !row.open,
                delivered: row.delivered,
                downtime: self.clock.downtime(),
                ..row.state
            })),
            Ok(None) => Err(ServiceError::NoSuchGame),
            Err(error @ store::Error::Damaged(_)) => {
                tracing::error!(%game, "setting the game aside: {error}");
                self.store.set_aside(game, self.clock.now()).await?;
                Err(ServiceError::SetAside(game))
            }
            Err(error @ store::Error::NewerDocument(_)) => {
                tracing::error!(%game, "leaving the game as it is: {error}");
                Err(ServiceError::NeedsNewerVersion(game))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Loads a game with no access check, unless it is damaged, too new or gone.
    pub(super) async fn load_if_readable(&self, game: GameId) -> Result<Option<StoredGame>> {
        match self.load(game).await {
            Ok(stored) => Ok(Some(stored)),
            Err(
                ServiceError::SetAside(_)
                | ServiceError::NeedsNewerVersion(_)
                | ServiceError::NoSuchGame,
            ) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Gives a game back the time since its last change in which its players could not play. The
    /// next commit stores that.
    fn extend_for_outages(&self, mut stored: StoredGame) -> StoredGame {
        let server = stored.location.server;
        stored.extend_timers(self.health.time_lost(server, stored.changed_at, self.clock.now()));
        stored
    }

    /// Tells the sweeps where an outage has moved a game's next timer.
    pub(super) async fn save_extended_timer(&self, stored: &StoredGame) -> Result<()> {
        if stored.is_extended {
            self.store.move_timer(stored.id, stored.version, stored.due_at()).await?;
        }
        Ok(())
    }

    /// An empty lobby, to fill in and pass to [`Games::create`].
    pub(super) fn new_lobby(
        &self,
        location: Location,
        rules: Rules,
        format: Format,
        pace: Option<Pace>,
    ) -> GameUpdate {
        let now = self.clock.now();
        GameUpdate::new(StoredGame::lobby(location, rules, format, pace, now), now)
    }

    /// Stores a new game, and wakes its worker.
    pub(super) async fn create(&self, mut update: GameUpdate) -> Result<StoredGame> {
        self.prepare_new(&mut update).await?;
        let entry = update.finalize();
        let GameUpdate { stored, preference_change, now, .. } = update;
        let mut transaction = self.store.begin().await?;
        let game = transaction.insert_game(stored.index(), &stored, now).await?;
        transaction.set_members(game, &stored.members()).await?;
        transaction.record_use(stored.location.server, &stored.users(), now).await?;
        if let Some((user, change)) = preference_change {
            change.save(&mut transaction, user).await?;
        }
        if let Some(entry) = &entry {
            transaction.append(game, 0, entry, stored.position()).await?;
        }
        if let Some(server) = stored.location.server {
            posts::refresh(&mut transaction, server, Post::Club, now).await?;
        }
        transaction.commit().await?;
        self.metrics.games_opened.inc();
        tracing::info!(%game, channel = %stored.location.channel, "a game was opened");
        self.queue.wake(game);
        Ok(StoredGame { id: game, ..stored })
    }

    /// Checks that `caller` may see the game, commits `change`, and wakes the game's worker.
    pub(super) async fn update(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<StoredGame> {
        let checked = |update: &mut GameUpdate| {
            update.stored.check_access(caller)?;
            change(update)
        };
        Ok(self.commit_and_wake(game, checked).await?.stored)
    }

    /// Commits `change` with no access check, and wakes the game's worker.
    pub(super) async fn commit_and_wake(
        &self,
        game: GameId,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<Committed> {
        // Boxed, so that this large future is not copied into every caller's.
        let committed = Box::pin(self.commit(game, change)).await?;
        self.queue.wake(game);
        Ok(committed)
    }

    /// Stores all of a change, or on an error none of it.
    pub(super) async fn commit(
        &self,
        game: GameId,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<Committed> {
        let _lock = self.locks[game.0 as usize % LOCKS].lock().await;
        let before = self.load(game).await?;
        let (members_before, was_open) = (before.members(), before.is_open());
        let was_set_aside = before.set_aside;
        let listing_before = before.listing();
        let mut update = GameUpdate::new(before, self.clock.now());
        catch_panic(game, || change(&mut update))??;
        self.prepare(&mut update).await?;
        let entry = catch_panic(game, || update.finalize())?;
        let GameUpdate { mut stored, preference_change, now, .. } = update;
        let ended = was_open && !stored.is_open();

        let mut transaction = self.store.begin().await?;
        transaction.update_game(game, stored.version, stored.index(), &stored, now).await?;
        if let Some(entry) = &entry {
            let frame = stored.position().filter(|_| entry.begins_a_frame());
            transaction.append(game, stored.entries - 1, entry, frame).await?;
        }
        if was_set_aside {
            transaction.clear_set_aside(game).await?;
        }
        if was_set_aside || members_before != stored.members() {
            transaction.set_members(game, &stored.members()).await?;
            transaction.record_use(stored.location.server, &stored.users(), now).await?;
        }
        if let Some((user, change)) = preference_change {
            change.save(&mut transaction, user).await?;
        }
        if let Some(server) = stored.location.server
            && listing_before != stored.listing()
        {
            posts::refresh(&mut transaction, server, Post::Club, now).await?;
        }
        if ended {
            for listener in &self.end_listeners {
                listener.game_ended(&mut transaction, &stored).await?;
            }
        }
        transaction.commit().await?;

        stored.version += 1;
        self.metrics.changes.inc();
        if was_set_aside {
            tracing::info!(%game, "the game is no longer set aside");
        }
        if ended {
            self.metrics.games_ended.inc();
            tracing::info!(%game, stage = ?stored.stage, "the game ended");
        }
        Ok(Committed { stored, events: entry.map(|entry| entry.events).unwrap_or_default() })
    }
}

fn catch_panic<T>(game: GameId, step: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(step)).map_err(|_| {
        tracing::error!(%game, "a change panicked, and was dropped");
        ServiceError::Internal
    })
}
