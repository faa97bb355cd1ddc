//! Thread pools for work that is too slow for the async threads: rendering pictures and ranking
//! choices.

use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::oneshot;

use crate::service::ServiceError;

/// A few fixed threads, and not tokio's blocking pool, because the allocator keeps a picture's
/// worth of memory for every thread that has ever rendered one.
pub(super) struct RenderPool {
    pages: ThreadPool,
    replays: ThreadPool,
    requested_replays: ThreadPool,
}

impl RenderPool {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { pages: pool(cores.clamp(2, 4))?, replays: pool(1)?, requested_replays: pool(1)? })
    }

    /// Runs a job that takes milliseconds. If it panics, the error is [`ServiceError::Internal`].
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        spawn_on(&self.pages, work).await
    }

    /// Runs a job that renders the replay in a game's last message. These are slow, so they have
    /// their own pool and never delay a board.
    pub async fn run_replay<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        spawn_on(&self.replays, work).await
    }

    /// Runs a job that renders a replay which someone asked for. No game waits behind these.
    pub async fn run_requested_replay<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        spawn_on(&self.requested_replays, work).await
    }
}

fn pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .thread_name(|_| "render".into())
        // Without a handler, a panic aborts the process. With one, the caller sees its channel
        // close.
        .panic_handler(drop)
        .build()
}

async fn spawn_on<T: Send + 'static>(
    pool: &ThreadPool,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, ServiceError> {
    let (sender, receiver) = oneshot::channel();
    let span = tracing::Span::current();
    pool.spawn(move || {
        if !sender.is_closed() {
            sender.send(span.in_scope(work)).ok();
        }
    });
    receiver.await.map_err(|_| ServiceError::Internal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_last_message_is_rendered_while_a_requested_replay_is_still_running() {
        let render_pool = RenderPool::new().unwrap();
        let (finish, finished) = std::sync::mpsc::channel();
        let timeout = std::time::Duration::from_secs(60);
        let requested = render_pool.run_requested_replay(move || finished.recv_timeout(timeout));
        let last_message = render_pool.run_replay(move || finish.send(()));
        assert_eq!(tokio::join!(requested, last_message), (Ok(Ok(())), Ok(Ok(()))));
    }

    #[tokio::test]
    async fn the_pool_still_works_after_a_job_panics() {
        let render_pool = RenderPool::new().unwrap();
        assert_eq!(
            render_pool.run_replay(|| -> u8 { panic!("on purpose") }).await,
            Err(ServiceError::Internal)
        );
        assert_eq!(render_pool.run_replay(|| 7).await, Ok(7));
    }
}
