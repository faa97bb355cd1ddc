//! Work that belongs to no game and is due at a time, such as a post or the end of a season.
//!
//! A feature calls [`schedule`] inside the transaction that makes the work necessary, and does the
//! work in its [`JobHandler`]. Jobs run in their own tasks, so no game waits for one.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::time::MissedTickBehavior;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::delivery::Messenger;
use super::health::{Health, Problem};
use super::posts::Post;
use super::{Result, ServiceError};
use crate::store::{ChannelId, DueJob, GameId, Moment, ServerId, Store, Transaction};

/// How many jobs run at once.
const CONCURRENT_JOBS: usize = 32;
/// How long a job waits after it failed.
const RETRY_DELAY: Duration = Duration::from_secs(10);

/// Something to do for one server. It is stored as its JSON, so a variant keeps its name for good.
/// It names rows and never people, so there is nothing in it to forget.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Job {
    /// Bring a post's message up to date.
    Post(Post),
    /// Add a game's people to its new thread.
    AddToThread(GameId, ChannelId),
    /// Start the games that the club's queue is ready for, and drop its expired entries.
    Queue,
    /// Award the titles of the season with this number, once it has ended.
    Season(u32),
    /// Take the tournament with this number as far as it can go.
    Tournament(u32),
}

impl Job {
    /// Whether it waits for a date, and not for a span of the service's time.
    fn is_dated(self) -> bool {
        matches!(self, Self::AddToThread(..) | Self::Season(_))
    }
}

/// A feature that has jobs. `Service::new` lists them.
#[async_trait]
pub(super) trait JobHandler: Send + Sync {
    /// Does whatever is due, and returns when to run again, if ever. It returns `Ok(None)` for
    /// another feature's job.
    ///
    /// A job may run early, or twice, so this must decide from what is stored. It never runs twice
    /// at once. After an error it is run again.
    async fn run(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        job: Job,
    ) -> Result<Option<Moment>>;
}

/// Makes `job` due at `at`, unless it is due sooner, if and when `transaction` commits.
pub(super) async fn schedule(
    transaction: &mut Transaction,
    server: ServerId,
    job: Job,
    at: Moment,
) -> Result<()> {
    Ok(transaction.schedule(server, &job, at, job.is_dated()).await?)
}

/// Finds the jobs that are due, and runs them.
pub(super) struct Jobs {
    store: Arc<Store>,
    health: Arc<Health>,
    handlers: Vec<Arc<dyn JobHandler>>,
    /// The jobs that have a task.
    running: Mutex<HashSet<(ServerId, String)>>,
}

impl Jobs {
    pub async fn new(
        store: &Arc<Store>,
        health: &Arc<Health>,
        handlers: Vec<Arc<dyn JobHandler>>,
    ) -> std::result::Result<Arc<Self>, crate::store::Error> {
        store.wake_dated_jobs(health.clock.now()).await?;
        let (store, health) = (store.clone(), health.clone());
        Ok(Arc::new(Self { store, health, handlers, running: Mutex::default() }))
    }

    /// Runs jobs until `stop`, then waits for those that have begun.
    pub async fn run(self: &Arc<Self>, messenger: Arc<dyn Messenger>, stop: &CancellationToken) {
        let mut ticks = tokio::time::interval(self.health.clock.tick_length());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let tasks = TaskTracker::new();
        while stop.run_until_cancelled(ticks.tick()).await.is_some() {
            for due in self.take_due().await {
                // An ERROR-level span, so that the job is attached at every log level.
                let span = tracing::error_span!(parent: None, "job", server = %due.server, due.job);
                let work = self.clone().work(messenger.clone(), stop.clone(), due);
                tasks.spawn(work.instrument(span));
            }
        }
        tasks.close();
        tasks.wait().await;
    }

    /// The due jobs that there is room for, which now count as running.
    async fn take_due(&self) -> Vec<DueJob> {
        if self.health.has(Problem::DatabaseUnwritable) {
            return Vec::new();
        }
        let (now, stopped) = (self.health.clock.now(), self.health.stopped_shards());
        // The timers report a database that cannot be read.
        let found = self.store.due_jobs(now, 2 * CONCURRENT_JOBS as u32, &stopped).await;
        let mut due = found.unwrap_or_default();
        let mut running = self.running.lock();
        due.retain(|due| {
            running.len() < CONCURRENT_JOBS && running.insert((due.server, due.job.clone()))
        });
        due
    }

    async fn work(
        self: Arc<Self>,
        messenger: Arc<dyn Messenger>,
        stop: CancellationToken,
        due: DueJob,
    ) {
        // The run is its own task, so that a panic counts as a failure.
        let (jobs, job) = (self.clone(), due.clone());
        let run = async move { jobs.process(messenger.as_ref(), &job).await };
        let outcome = tokio::spawn(run.in_current_span()).await;
        if let Err(error) = outcome.unwrap_or(Err(ServiceError::Internal)) {
            tracing::warn!(?error, "a job failed, and will be tried again");
            let retry_at = self.health.clock.now() + RETRY_DELAY;
            if self.store.finish_job(&due, Some(retry_at)).await.is_err() {
                stop.run_until_cancelled(tokio::time::sleep(RETRY_DELAY)).await;
            }
        }
        self.running.lock().remove(&(due.server, due.job));
    }

    /// Runs one job, and stores when it is next due.
    pub async fn process(&self, messenger: &dyn Messenger, due: &DueJob) -> Result<()> {
        let mut times = Vec::new();
        match serde_json::from_str::<Job>(&due.job) {
            Ok(job) => {
                for handler in &self.handlers {
                    times.extend(handler.run(messenger, due.server, job).await?);
                }
            }
            Err(_) => tracing::error!("dropping a job that cannot be read"),
        }
        Ok(self.store.finish_job(due, times.into_iter().min()).await?)
    }
}
