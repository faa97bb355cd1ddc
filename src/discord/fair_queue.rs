//! Queues for the work that users ask for, in which nobody can keep the others waiting.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use tokio::sync::{Mutex, Semaphore};

use crate::service::UserId;

/// One queue for each kind of work. A job loads its data only once it runs, so waiting takes almost
/// no memory.
pub(super) struct Queues {
    /// Pages whose cost is small and fixed.
    pub pages: FairQueue,
    /// Jobs that read a game's whole history.
    pub histories: FairQueue,
    pub replays: FairQueue,
    /// The first request for a review waits while it is made.
    pub reviews: FairQueue,
}

impl Queues {
    pub fn new() -> Self {
        Self {
            pages: FairQueue::new(Semaphore::MAX_PERMITS),
            histories: FairQueue::new(1),
            replays: FairQueue::new(1),
            reviews: FairQueue::new(Semaphore::MAX_PERMITS),
        }
    }
}

/// Runs jobs in order, but holds only one of each user's. Their next goes to the back afterwards.
pub(super) struct FairQueue {
    users: parking_lot::Mutex<HashMap<UserId, Weak<Mutex<()>>>>,
    permits: Semaphore,
}

impl FairQueue {
    fn new(jobs_at_once: usize) -> Self {
        Self { users: parking_lot::Mutex::default(), permits: Semaphore::new(jobs_at_once) }
    }

    /// Waits for its turn, and runs `job`. The job must not use the same queue.
    pub async fn run<T>(&self, user: UserId, job: impl Future<Output = T>) -> T {
        let lock = self.lock_of(user);
        let _only_job = lock.lock().await;
        let _permit = self.permits.acquire().await;
        job.await
    }

    fn lock_of(&self, user: UserId) -> Arc<Mutex<()>> {
        let mut users = self.users.lock();
        if let Some(lock) = users.get(&user).and_then(Weak::upgrade) {
            return lock;
        }
        users.retain(|_, lock| lock.strong_count() > 0);
        let lock = Arc::default();
        users.insert(user, Arc::downgrade(&lock));
        lock
    }
}

#[cfg(test)]
mod tests {
    use serenity::futures::future::join_all;

    use super::*;

    #[tokio::test]
    async fn a_job_waits_for_only_one_of_another_users_twenty() {
        let (queue, order) = (FairQueue::new(1), parking_lot::Mutex::new(Vec::new()));
        let users = std::iter::repeat_n(UserId(1), 20).chain([UserId(2)]);
        let order = &order;
        let jobs = users.map(|user| {
            queue.run(user, async move {
                tokio::task::yield_now().await;
                order.lock().push(user);
            })
        });
        join_all(jobs).await;
        assert_eq!(order.lock().len(), 21);
        assert_eq!(order.lock()[1], UserId(2));
    }
}
