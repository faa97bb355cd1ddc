//! **Find a game**: joining and leaving a club's queue, and starting the games that it is ready for.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::matching::{Fallback, QueueEntry, next_event, next_table};
use super::{Club, ClubError};
use crate::ai::Level;
use crate::service::admission::Admission;
use crate::service::clock::Clock;
use crate::service::delivery::Messenger;
use crate::service::game::Caller;
use crate::service::jobs::{self, Job, JobHandler};
use crate::service::launcher::{Entrant, Launcher, NewGame};
use crate::service::limits::Limiter;
use crate::service::posts::{self, Post};
use crate::service::settings::ServerSettings;
use crate::service::{Result, ServiceError};
use crate::store::{Moment, ServerId, Store, Transaction, UserId};

/// How many open games a newcomer may have from the queue. Each finished game adds one.
const GAMES_AT_FIRST: u32 = 2;
const MOST_GAMES: u32 = 10;
/// The least time between two pings of the club's role.
const ROLE_PING_INTERVAL: Duration = Duration::from_hours(6);
/// How long a ready table waits while its server has as many open games as it may.
const DELAY_IF_SERVER_IS_FULL: Duration = Duration::from_mins(5);

/// What a person in the queue is shown. Times are in Unix seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct QueueStatus {
    /// How many people are in the queue, with this one.
    pub waiting: usize,
    pub seats: usize,
    pub fallback: Fallback,
    pub long_wait_at: u64,
    pub expires_at: u64,
}

pub struct ClubQueue {
    store: Arc<Store>,
    clock: Arc<Clock>,
    admission: Arc<Admission>,
    limiter: Arc<Limiter>,
    launcher: Arc<Launcher>,
}

impl ClubQueue {
    pub(in crate::service) fn new(
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        admission: &Arc<Admission>,
        limiter: &Arc<Limiter>,
        launcher: &Arc<Launcher>,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: clock.clone(),
            admission: admission.clone(),
            limiter: limiter.clone(),
            launcher: launcher.clone(),
        })
    }

    /// Puts the caller in the queue. If they are in it, they keep their place for a full time more.
    pub async fn join(&self, caller: &Caller) -> Result<QueueStatus> {
        let (server, user, now) = (caller.in_server()?, caller.id(), self.clock.now());
        self.admission.check(Some(server), user).await?;
        self.limiter.check_server_games(server).await?;
        let standing = self.store.standing(server, user).await?;
        let finished = standing.map_or(0, |own| own.finished());
        let allowed = GAMES_AT_FIRST.saturating_add(finished).min(MOST_GAMES);

        let mut transaction = self.store.begin().await?;
        let mut club: Club = transaction.club(server).await?.ok_or(ClubError::NoClub)?;
        // The click shows that they see the channel in which the game's thread will be.
        if caller.channel != club.channel {
            return Err(ClubError::Elsewhere(club.channel).into());
        }
        if transaction.count_queue_games(server, user).await? >= allowed {
            return Err(ClubError::QueueLimit(allowed).into());
        }
        let pace = club.pace(&transaction.settings(server).await?);
        let mut entry = QueueEntry::new(caller.person.clone(), pace, now);
        let (own, others) = Self::entries(&mut transaction, server, user, now).await?;
        if let Some(own) = own {
            entry = QueueEntry { person: entry.person, expires_at: entry.expires_at, ..own };
        }

        let is_short = others + 1 < usize::from(club.seats);
        let may_ping = club.role_pinged_at.is_none_or(|at| now.since(at) >= ROLE_PING_INTERVAL);
        if club.role.is_some() && is_short && may_ping {
            club.role_pinged_at = Some(now);
            transaction.save_club(server, &club).await?;
            posts::announce(&mut transaction, server, club.channel, Post::QueuePing, now).await?;
        }
        posts::refresh(&mut transaction, server, Post::Club, now).await?;
        self.save(transaction, server, &club, &entry, others).await
    }

    /// Sets what the caller agrees to after a long wait.
    pub async fn agree_to(&self, caller: &Caller, fallback: Fallback) -> Result<QueueStatus> {
        let (server, now) = (caller.in_server()?, self.clock.now());
        let mut transaction = self.store.begin().await?;
        let club: Club = transaction.club(server).await?.ok_or(ClubError::NoClub)?;
        let (own, others) = Self::entries(&mut transaction, server, caller.id(), now).await?;
        let entry = QueueEntry { fallback, ..own.ok_or(ClubError::NotInQueue)? };
        self.save(transaction, server, &club, &entry, others).await
    }

    pub async fn leave(&self, caller: &Caller) -> Result<()> {
        let was_waiting = self.remove(caller.in_server()?, caller.id()).await?;
        if was_waiting { Ok(()) } else { Err(ClubError::NotInQueue.into()) }
    }

    /// The entry of `user`, and how many other people wait. Expired entries do not count.
    async fn entries(
        transaction: &mut Transaction,
        server: ServerId,
        user: UserId,
        now: Moment,
    ) -> Result<(Option<QueueEntry>, usize)> {
        let queue: Vec<QueueEntry> = transaction.queue(server).await?;
        let waiting = queue.into_iter().filter(|entry| entry.expires_at > now);
        let (mut own, others): (Vec<_>, Vec<_>) = waiting.partition(|e| e.person.id == user);
        Ok((own.pop(), others.len()))
    }

    async fn save(
        &self,
        mut transaction: Transaction,
        server: ServerId,
        club: &Club,
        entry: &QueueEntry,
        others: usize,
    ) -> Result<QueueStatus> {
        let now = self.clock.now();
        transaction.save_queue_entry(server, entry.person.id, entry).await?;
        transaction.record_use(Some(server), &[], now).await?;
        jobs::schedule(&mut transaction, server, Job::Queue, now).await?;
        transaction.commit().await?;
        let unix_seconds = |at: Moment| at.since(Moment(-self.clock.downtime())).as_secs();
        Ok(QueueStatus {
            waiting: others + 1,
            seats: club.seats.into(),
            fallback: entry.fallback,
            long_wait_at: unix_seconds(entry.long_wait_at),
            expires_at: unix_seconds(entry.expires_at),
        })
    }

    /// Takes `user` out of the queue. Returns whether they were in it.
    async fn remove(&self, server: ServerId, user: UserId) -> Result<bool> {
        let mut transaction = self.store.begin().await?;
        let was_waiting = transaction.delete_queue_entry(server, user).await?;
        if was_waiting {
            posts::refresh(&mut transaction, server, Post::Club, self.clock.now()).await?;
            transaction.commit().await?;
        }
        Ok(was_waiting)
    }

    /// The first of `users` who has left the server, or may no longer take a seat, since they
    /// joined the queue.
    async fn first_unable(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        users: &[UserId],
    ) -> Result<Option<UserId>> {
        for &user in users {
            if !self.admission.allows(server, user).await?
                || messenger.is_member(server, user).await == Ok(false)
            {
                return Ok(Some(user));
            }
        }
        Ok(None)
    }

    /// Takes `users` from the queue and makes their game, in one transaction. It does nothing if
    /// they are no longer the next table.
    async fn start_game(&self, server: ServerId, users: &[UserId]) -> Result<()> {
        let now = self.clock.now();
        let mut transaction = self.store.begin().await?;
        let Some(club) = transaction.club::<Club>(server).await? else { return Ok(()) };
        let queue = transaction.queue(server).await?;
        let table = next_table(&queue, club.seats.into(), now);
        if ids(&table) != users {
            return Ok(());
        }
        let mut entrants = Vec::new();
        for entry in table {
            transaction.delete_queue_entry(server, entry.person.id).await?;
            entrants.push(Entrant::Person(entry.person.clone(), None));
        }
        if entrants.len() == 1 {
            entrants.push(Entrant::Computer(Level::default()));
        }
        let settings: ServerSettings = transaction.settings(server).await?;
        let (format, pace) = (club.format(&settings), club.pace(&settings));
        let Club { channel, label, has_threads: in_thread, .. } = club;
        let new =
            NewGame { server, channel, in_thread, label, format, preset: None, pace, entrants };
        let game = self.launcher.start(&mut transaction, new).await?;
        transaction.add_queue_game(game).await?;
        posts::refresh(&mut transaction, server, Post::Club, now).await?;
        Ok(transaction.commit().await?)
    }

    /// Deletes the entries that had expired at `now`, and returns when the queue next needs a look.
    async fn expire(&self, server: ServerId, now: Moment) -> Result<Option<Moment>> {
        let mut transaction = self.store.begin().await?;
        let queue: Vec<QueueEntry> = transaction.queue(server).await?;
        for entry in queue.iter().filter(|entry| entry.expires_at <= now) {
            transaction.delete_queue_entry(server, entry.person.id).await?;
            posts::refresh(&mut transaction, server, Post::Club, now).await?;
        }
        transaction.commit().await?;
        Ok(next_event(&queue, now))
    }
}

fn ids(table: &[&QueueEntry]) -> Vec<UserId> {
    table.iter().map(|entry| entry.person.id).collect()
}

#[async_trait]
impl JobHandler for ClubQueue {
    async fn run(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        job: Job,
    ) -> Result<Option<Moment>> {
        if job != Job::Queue {
            return Ok(None);
        }
        while let Some(club) = self.store.club::<Club>(server).await? {
            let (queue, now) = (self.store.queue(server).await?, self.clock.now());
            let users = ids(&next_table(&queue, club.seats.into(), now));
            if users.is_empty() {
                return self.expire(server, now).await;
            }
            match self.limiter.check_server_games(server).await {
                Err(ServiceError::ServerLimit(_)) => {
                    self.expire(server, now).await?;
                    return Ok(Some(now + DELAY_IF_SERVER_IS_FULL));
                }
                outcome => outcome?,
            }
            match self.first_unable(messenger, server, &users).await? {
                Some(user) => self.remove(server, user).await.map(drop)?,
                None => self.start_game(server, &users).await?,
            }
        }
        Ok(None)
    }
}
