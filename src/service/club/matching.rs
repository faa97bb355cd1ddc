//! Which of the people in a queue play together, and when. There is no I/O here.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::service::game::{Pace, Person};
use crate::store::Moment;

/// An entry lasts six turns' time, within these bounds: whoever wants a fast game will not be there
/// tomorrow.
const SHORTEST_LIFETIME: Duration = Duration::from_mins(40);
const LONGEST_LIFETIME: Duration = Duration::from_hours(48);

/// What a person agrees to if their table has not filled after a long wait. Each includes the one
/// before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fallback {
    KeepWaiting,
    FewerPeople,
    Computer,
}

/// One person's place in a queue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct QueueEntry {
    pub person: Person,
    pub joined_at: Moment,
    /// When their wait counts as long.
    pub long_wait_at: Moment,
    pub expires_at: Moment,
    pub fallback: Fallback,
}

impl QueueEntry {
    pub fn new(person: Person, pace: Pace, now: Moment) -> Self {
        let lifetime = (pace.duration() * 6).clamp(SHORTEST_LIFETIME, LONGEST_LIFETIME);
        Self {
            person,
            joined_at: now,
            long_wait_at: now + lifetime / 4,
            expires_at: now + lifetime,
            fallback: Fallback::KeepWaiting,
        }
    }
}

/// The people who should start a game now, the longest waiting first. One alone plays a computer.
pub(super) fn next_table(queue: &[QueueEntry], seats: usize, now: Moment) -> Vec<&QueueEntry> {
    let mut queue: Vec<_> = queue.iter().collect();
    queue.sort_by_key(|entry| (entry.joined_at, entry.person.id));

    let waiting = queue.iter().copied().filter(|entry| entry.expires_at > now);
    let full: Vec<_> = waiting.take(seats).collect();
    if full.len() == seats {
        return full;
    }

    queue.retain(|entry| entry.fallback != Fallback::KeepWaiting);
    queue.truncate(seats);
    let has_waited_long = queue.iter().any(|entry| entry.long_wait_at <= now);
    let has_rival = queue.len() > 1 || queue.iter().any(|e| e.fallback == Fallback::Computer);
    if has_waited_long && has_rival { queue } else { Vec::new() }
}

/// The next time at which something happens to `queue` by itself.
pub(super) fn next_event(queue: &[QueueEntry], now: Moment) -> Option<Moment> {
    let times = queue.iter().flat_map(|entry| [entry.long_wait_at, entry.expires_at]);
    times.filter(|&time| time > now).min()
}
