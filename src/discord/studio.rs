//! Work that is too slow for the async threads: drawing, and appraising choices.

use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::oneshot;

use crate::service::ServiceError;

/// A few threads, and always the same ones: the allocator keeps a picture's worth of memory for
/// every thread that has ever drawn.
pub(super) struct Studio {
    pages: ThreadPool,
    replays: ThreadPool,
}

impl Studio {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { pages: pool(cores.clamp(2, 4))?, replays: pool(1)? })
    }

    /// Makes something that takes milliseconds.
    pub async fn make<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        run(&self.pages, work).await
    }

    /// Makes a replay. These queue apart, so that no board waits behind one.
    pub async fn film<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        run(&self.replays, work).await
    }
}

fn pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .thread_name(|_| "studio".into())
        // Without a handler a panic would abort the process. Its caller learns of it by the channel.
        .panic_handler(drop)
        .build()
}

async fn run<T: Send + 'static>(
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
    async fn a_panic_costs_only_its_own_work() {
        let studio = Studio::new().unwrap();
        assert_eq!(
            studio.film(|| -> u8 { panic!("on purpose") }).await,
            Err(ServiceError::Internal)
        );
        assert_eq!(studio.film(|| 7).await, Ok(7));
    }
}
