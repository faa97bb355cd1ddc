//! A limit on how many deliveries run at once, which slow ones cannot use up.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;

use super::queue::SLOW_AFTER;

/// How many slow deliveries may wait for Discord beside the ordinary ones.
const SLOW_SLOTS: usize = 192;

/// A semaphore whose holders move to a second one once they have been slow.
pub(super) struct Slots {
    ordinary: Arc<Semaphore>,
    slow: Arc<Semaphore>,
    slow_after: Duration,
}

impl Slots {
    pub fn new(ordinary: usize) -> Self {
        let (ordinary, slow) = (Semaphore::new(ordinary).into(), Semaphore::new(SLOW_SLOTS).into());
        Self { ordinary, slow, slow_after: SLOW_AFTER }
    }

    /// Waits for a slot, which is held until the result is dropped.
    pub async fn acquire(&self) -> AbortOnDropHandle<()> {
        let ordinary = self.ordinary.clone().acquire_owned().await;
        let (slow, slow_after) = (self.slow.clone(), self.slow_after);
        AbortOnDropHandle::new(tokio::spawn(async move {
            tokio::time::sleep(slow_after).await;
            let _slow = slow.acquire().await;
            drop(ordinary);
            std::future::pending::<()>().await;
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_slow_holder_frees_its_ordinary_slot() {
        let slots = Slots { slow_after: Duration::from_millis(1), ..Slots::new(1) };
        let _slow = slots.acquire().await;
        assert!(tokio::time::timeout(Duration::from_secs(60), slots.acquire()).await.is_ok());
    }
}
