//! What keeps people from playing now, and when they could not play before.
//!
//! `/health` and the deadlines both read it, so they cannot disagree. No game is written when an
//! outage begins or ends: a game's deadlines are extended as it is loaded, by the outages on its
//! shard since its last change.

mod problem;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

pub use problem::Problem;

use super::clock::Clock;
use crate::store::{self, Moment, Outage, ServerId, Shard, Store};

/// A shorter outage, such as a routine reconnection, is not recorded.
const SHORTEST_OUTAGE: Duration = Duration::from_secs(1);
/// A start forgets older outages. Every open game changes or expires sooner.
const OUTAGES_KEPT_FOR: Duration = Duration::from_hours(24 * 180);

/// The bot's problems, present and past.
pub struct Health {
    pub clock: Arc<Clock>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each problem that lasts, and when it began.
    current: Vec<(Problem, Moment)>,
    /// In order of their end.
    past: Vec<Outage>,
    /// The past outages that have not been stored.
    unsaved: Vec<Outage>,
}

impl State {
    /// The outages that last, as if they ended at `now`.
    fn ongoing(&self, now: Moment) -> impl Iterator<Item = Outage> {
        self.current.iter().filter_map(move |&(problem, began)| {
            Some(Outage { shard: problem.stops_deadlines_on()?, began, ended: now })
        })
    }
}

impl Health {
    pub fn new(clock: Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { clock, state: Mutex::default() })
    }

    /// Records a problem that began just now. Returns `false` if it was known already.
    pub fn begin(&self, problem: Problem) -> bool {
        self.begin_at(problem, self.clock.now())
    }

    /// Like [`Self::begin`], for a problem that went unnoticed for a while. Of several reports, the
    /// earliest time counts.
    pub fn begin_at(&self, problem: Problem, began: Moment) -> bool {
        let mut state = self.state.lock();
        if let Some((_, known_since)) =
            state.current.iter_mut().find(|(known, _)| *known == problem)
        {
            *known_since = began.min(*known_since);
            return false;
        }
        state.current.push((problem, began));
        true
    }

    /// Records that a problem is over. Returns `false` if there was no such problem.
    pub fn end(&self, problem: Problem) -> bool {
        self.end_at(problem, self.clock.now())
    }

    /// Like [`Self::end`], for a problem that is now known to have been over at `ended`.
    pub fn end_at(&self, problem: Problem, ended: Moment) -> bool {
        let mut state = self.state.lock();
        let Some(index) = state.current.iter().position(|(known, _)| *known == problem) else {
            return false;
        };
        let (_, began) = state.current.remove(index);
        if let Some(shard) = problem.stops_deadlines_on()
            && ended.since(began) >= SHORTEST_OUTAGE
        {
            let outage = Outage { shard, began, ended };
            let place = state.past.partition_point(|other| other.ended <= ended);
            state.past.insert(place, outage);
            state.unsaved.push(outage);
            self.clock.add_unshown_delay(ended.since(began));
        }
        true
    }

    pub fn has(&self, problem: Problem) -> bool {
        self.state.lock().current.iter().any(|(known, _)| *known == problem)
    }

    /// The problems that last, the oldest first.
    pub(super) fn problems(&self) -> Vec<Problem> {
        self.state.lock().current.iter().map(|(problem, _)| *problem).collect()
    }

    /// The shards on which deadlines stand still.
    pub(super) fn stopped_shards(&self) -> Vec<Shard> {
        self.problems().into_iter().filter_map(Problem::stops_deadlines_on).collect()
    }

    /// Whether deadlines stand still on `server`.
    pub fn is_stopped(&self, server: Option<ServerId>) -> bool {
        self.stopped_shards().iter().any(|shard| shard.serves(server))
    }

    /// For how much of the time from `since` to `now` the people on `server` could not play.
    pub(super) fn time_lost(
        &self,
        server: Option<ServerId>,
        since: Moment,
        now: Moment,
    ) -> Duration {
        let mut outages: Vec<Outage> = {
            let state = self.state.lock();
            let first = state.past.partition_point(|outage| outage.ended <= since);
            let recent = state.past[first..].iter().copied().chain(state.ongoing(now));
            recent.filter(|outage| outage.shard.serves(server)).collect()
        };
        outages.sort_by_key(|outage| outage.began);

        // Outages can overlap, and the overlap counts once.
        let (mut lost, mut counted_until) = (Duration::ZERO, since);
        for outage in outages {
            let ended = outage.ended.min(now);
            lost += ended.since(outage.began.max(counted_until));
            counted_until = counted_until.max(ended);
        }
        lost
    }

    /// Reads the outages of earlier runs.
    pub(super) async fn load(&self, store: &Store) -> Result<(), store::Error> {
        let past = store.outages_since(self.clock.now().minus(OUTAGES_KEPT_FOR)).await?;
        self.state.lock().past = past;
        Ok(())
    }

    /// Stores the new outages, and those that last as far as they have got.
    pub(super) async fn save(&self, store: &Store) -> Result<(), store::Error> {
        let now = self.clock.now();
        let (ended, ongoing) = {
            let state = self.state.lock();
            (state.unsaved.clone(), state.ongoing(now).collect::<Vec<_>>())
        };
        for outage in ended.iter().chain(&ongoing) {
            if outage.ended.since(outage.began) >= SHORTEST_OUTAGE {
                store.save_outage(*outage).await?;
            }
        }
        self.state.lock().unsaved.retain(|outage| !ended.contains(outage));
        Ok(())
    }
}
