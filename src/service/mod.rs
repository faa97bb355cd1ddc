//! Runs games for people: seats, timers, computer turns and the messages that are owed.
//!
//! Every change takes one path, [`Service::update`]: lock the game, load its [`StoredGame`], change a
//! draft, and store the snapshot and its log entry in one transaction. A worker then plays any
//! computer turns, and brings Discord up to date through a [`Messenger`].

mod clock;
mod delivery;
mod draft;
mod history;
mod limits;
mod lobby;
mod messenger;
mod metrics;
mod moderate;
mod pace;
mod people;
mod play;
mod player;
mod random;
mod refusal;
mod seats;
#[cfg(test)]
mod staged;
mod stats;
mod stored_game;
#[cfg(test)]
mod tests;
mod timers;
mod worker;

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore};

pub use clock::Clock;
pub use history::{HistoryEntry, ServiceEvent};
pub use limits::Limits;
pub use messenger::{
    HandMessage, MessageRef, Messenger, Nonce, Notification, SendError, TurnMessage,
};
pub use moderate::{ServerSettings, Starters};
pub use pace::Pace;
pub use people::{Notify, Preferences};
pub use play::Applied;
pub use player::{Absence, Caller, Decision, Holder, Person, Player};
pub use random::Randomness;
pub use refusal::ServiceError;
pub use stored_game::{EndReason, Location, Stage, StoredGame};

pub use crate::store::{ChannelId, GameId, MessageId, RoleId, ServerId, Standing, UserId};

use crate::rules::Event;
use crate::store::{self, Store};
use draft::Draft;
use limits::Allowances;
use metrics::Metrics;
use worker::Workers;

type Result<T> = std::result::Result<T, ServiceError>;

/// Games share this many locks, so that memory does not grow with their number. A lock is held
/// only from a load to its commit, never across a call to Discord or a computer's search.
const LOCKS: usize = 256;
/// How many games are delivered at once. Each may hold a picture while it waits for Discord.
const DELIVERIES: usize = 64;

/// Every game of one bot. Clones are handles on the same table.
#[derive(Clone)]
pub struct Service(Arc<Shared>);

struct Shared {
    store: Store,
    clock: Clock,
    randomness: Randomness,
    limits: Limits,
    /// How long a finished game is kept.
    retention: Duration,
    locks: [Mutex<()>; LOCKS],
    thinkers: Semaphore,
    deliveries: Semaphore,
    allowances: Allowances,
    workers: Workers,
    metrics: Metrics,
}

impl Service {
    /// Takes up the stored games, without reading any. Nothing is delivered before [`Service::run`].
    pub async fn new(
        store: Store,
        clock: Clock,
        randomness: Randomness,
        limits: Limits,
        retention: Duration,
    ) -> std::result::Result<Self, store::Error> {
        clock.resume(&store).await?;
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self(Arc::new(Shared {
            store,
            clock,
            randomness,
            limits,
            retention,
            locks: std::array::from_fn(|_| Mutex::new(())),
            // One core is left for answering clicks.
            thinkers: Semaphore::new((cores - 1).max(1)),
            deliveries: Semaphore::new(DELIVERIES),
            allowances: Allowances::default(),
            workers: Workers::default(),
            metrics: Metrics::default(),
        })))
    }

    /// Closes the database. Nothing works afterwards.
    pub async fn close(&self) {
        self.0.store.close().await;
    }

    /// A game that `caller` may see: one of the server that they are in, or in a DM, their own.
    pub async fn game(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let stored = self.load(game).await?;
        stored.admit(caller)?;
        Ok(stored)
    }

    /// A channel's open game, or else its latest.
    pub async fn game_in(&self, caller: &Caller, channel: ChannelId) -> Result<StoredGame> {
        let game = self.0.store.game_in(channel).await?;
        self.game(caller, game.ok_or(ServiceError::NoGameHere)?).await
    }

    /// Runs a search off the async threads, in turn with the computer players of every game.
    pub async fn think<T: Send + 'static>(
        &self,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _permit = self.0.thinkers.acquire().await;
        tokio::task::spawn_blocking(search).await.map_err(|_| ServiceError::Fault)
    }

    async fn load(&self, game: GameId) -> Result<StoredGame> {
        match self.0.store.game::<StoredGame, _>(game).await {
            Ok(Some(loaded)) => Ok(StoredGame {
                id: game,
                version: loaded.version,
                outbox: loaded.outbox,
                downtime: self.0.clock.downtime(),
                ..loaded.state
            }),
            Ok(None) => Err(ServiceError::NoSuchGame),
            Err(error @ store::Error::Unreadable(_)) => {
                tracing::error!(%game, "setting the game aside: {error}");
                self.0.store.set_aside(game, self.0.clock.now()).await?;
                Err(ServiceError::SetAside(game))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Those of `games` that can be read.
    async fn load_all(&self, ids: Vec<GameId>) -> Result<Vec<StoredGame>> {
        let mut games = Vec::with_capacity(ids.len());
        for game in ids {
            match self.load(game).await {
                Ok(stored) => games.push(stored),
                Err(ServiceError::SetAside(_) | ServiceError::NoSuchGame) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(games)
    }

    /// Changes a game for `caller`, and has what follows from it played and delivered.
    async fn update(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<StoredGame> {
        let admitted = |draft: &mut Draft| draft.stored.admit(caller).and_then(|()| change(draft));
        let (stored, _) = Box::pin(self.commit(game, admitted)).await?;
        self.wake(game);
        Ok(stored)
    }

    /// Stores a change whole, or refuses it and stores nothing.
    async fn commit(
        &self,
        game: GameId,
        change: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<(StoredGame, Vec<Event>)> {
        let _lock = self.0.locks[game.0 as usize % LOCKS].lock().await;
        let before = self.load(game).await?;
        let (members, was_open) = (before.users(), before.is_open());
        let now = self.0.clock.now();
        let mut draft = Draft::new(before, now);
        let entry = catch_unwind(AssertUnwindSafe(|| change(&mut draft).map(|()| draft.settle())))
            .map_err(|_| ServiceError::Fault)
            .inspect_err(|_| tracing::error!(%game, "a change panicked, and was dropped"))??;
        let Draft { mut stored, habit, .. } = draft;

        let mut transaction = self.0.store.begin().await?;
        transaction.update_game(game, stored.version, stored.listing(), &stored, now).await?;
        if let Some(entry) = &entry {
            let frame = stored.position().filter(|_| entry.begins_a_frame());
            transaction.append(game, stored.entries - 1, entry, frame).await?;
        }
        if members != stored.users() {
            transaction.set_members(game, &stored.users(), stored.is_open()).await?;
        }
        if let Some((user, habit)) = habit {
            people::remember(&mut transaction, user, habit).await?;
        }
        let ended = was_open && !stored.is_open();
        if ended {
            stats::record(&mut transaction, &stored).await?;
        }
        transaction.commit().await?;

        stored.version += 1;
        self.0.metrics.changes.inc();
        if ended {
            self.0.metrics.games_ended.inc();
            tracing::info!(%game, stage = ?stored.stage, "the game ended");
        }
        Ok((stored, entry.map(|entry| entry.events).unwrap_or_default()))
    }
}
