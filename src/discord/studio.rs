//! Work that is too slow for the async threads: drawing, and appraising choices.

use std::num::NonZero;

use tokio::sync::Semaphore;

use crate::table::Refusal;

/// Bounds how much of it runs at once, and with that the memory that pictures take.
pub(super) struct Studio {
    pages: Semaphore,
    replays: Semaphore,
}

impl Studio {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { pages: Semaphore::new(cores.clamp(2, 4)), replays: Semaphore::new(1) }
    }

    /// Makes something that takes milliseconds.
    pub async fn make<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        run(&self.pages, work).await
    }

    /// Makes a replay. These queue apart, so that no board waits behind one.
    pub async fn film<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        run(&self.replays, work).await
    }
}

async fn run<T: Send + 'static>(
    queue: &Semaphore,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let _permit = queue.acquire().await;
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::Fault)
}
