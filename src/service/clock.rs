//! The service's clock. It is Unix time minus downtime, so it stands still while the process does,
//! and it does not jump when the machine's clock is set.
//!
//! It runs on while Discord is down, as back-offs and limits must. [`super::health`] gives that
//! time back to the deadlines.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;

use crate::store::{self, Moment, Store};

/// How often to record that the bot is up. After a crash, downtime is overcounted by up to this.
const HEARTBEAT_MS: i64 = 5_000;
/// If a running bot does not read its clock for this long, the process was suspended.
const LONGEST_GAP_MS: i64 = 5_000;
/// If the machine's clock and the monotonic one part by more than this between two readings, the
/// machine's was set, or the machine slept.
const LONGEST_DRIFT_MS: i64 = 1_000;

/// The service's source of time.
pub struct Clock {
    /// In tests, a file that holds the seconds to run ahead by.
    control: Option<PathBuf>,
    started: Instant,
    state: Mutex<ClockState>,
}

/// All in milliseconds.
#[derive(Default)]
struct ClockState {
    /// How far the control file last put the clock ahead.
    ahead: i64,
    /// Negative if the machine's clock has been set back by more than the bot was ever down.
    downtime: i64,
    heartbeat: i64,
    /// How far downtime and outages have moved deadlines since the turn messages were last updated.
    unshown: i64,
    /// The machine's time and the monotonic time at the last reading.
    last_reading: Option<(i64, i64)>,
    /// Whether the timers have begun to read the clock several times a second.
    is_ticking: bool,
}

impl ClockState {
    /// Adds to the downtime whatever part of the machine's time since the last reading the bot did
    /// not run for.
    fn record_reading(&mut self, system: i64, monotonic: i64) {
        let Some(last) = self.last_reading.replace((system, monotonic)) else { return };
        let (shown, passed) = (system - last.0, monotonic - last.1);
        if self.is_ticking && passed > LONGEST_GAP_MS {
            self.add_downtime(shown);
        } else if (shown - passed).abs() > LONGEST_DRIFT_MS {
            self.add_downtime(shown - passed);
        }
    }

    fn add_downtime(&mut self, downtime: i64) {
        self.downtime += downtime;
        self.unshown += downtime.abs();
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { control: None, started: Instant::now(), state: Mutex::default() }
    }
}

impl Clock {
    /// A clock for tests. It runs ahead of the system's by the whole seconds that `file` holds.
    pub fn controlled_by(file: PathBuf) -> Self {
        Self { control: Some(file), ..Self::default() }
    }

    pub fn now(&self) -> Moment {
        let (unix, downtime) = self.read();
        Moment(unix - downtime)
    }

    /// The machine's time, which may be wrong.
    pub fn unix_millis(&self) -> i64 {
        self.read().0
    }

    /// Like [`Instant::now`], but tests can move it.
    pub fn instant(&self) -> Instant {
        self.started + self.uptime()
    }

    /// The milliseconds to add to a [`Moment`] to get Unix time.
    pub(super) fn downtime(&self) -> i64 {
        self.read().1
    }

    /// How often to look for timers that have ended.
    pub(super) fn tick_length(&self) -> Duration {
        Duration::from_millis(if self.control.is_some() { 50 } else { 250 })
    }

    /// Goes on from the last heartbeat, whatever the machine's clock says now.
    pub(super) async fn resume(&self, store: &Store) -> Result<(), store::Error> {
        let now = self.unix_millis();
        let (heartbeat, downtime) = store.heartbeat().await?.unwrap_or((now, 0));
        if heartbeat - now > HEARTBEAT_MS {
            tracing::warn!(
                seconds = (heartbeat - now) / 1000,
                "the machine's clock went back since the last run; turns keep their length, but \
                 while the clock is wrong, so are the times that messages show"
            );
        }
        self.state.lock().downtime = downtime;
        self.state.lock().add_downtime(now - heartbeat);
        self.save_heartbeat(store).await
    }

    /// Records that an outage has moved deadlines by `delay`.
    pub(super) fn add_unshown_delay(&self, delay: Duration) {
        self.state.lock().unshown += millis(delay);
    }

    /// How far deadlines have moved since this last returned `Some`, if that is at least `least`.
    pub(super) fn take_unshown_delay(&self, least: Duration) -> Option<Duration> {
        let mut state = self.state.lock();
        if state.unshown < millis(least) {
            return None;
        }
        Some(Duration::from_millis(std::mem::take(&mut state.unshown).unsigned_abs()))
    }

    /// Returns whether a heartbeat is due. Call it at least once in each [`Self::tick_length`].
    pub(super) fn tick(&self) -> bool {
        let unix = self.unix_millis();
        let mut state = self.state.lock();
        state.is_ticking = true;
        (unix - state.heartbeat).abs() >= HEARTBEAT_MS
    }

    /// Records that the bot is up.
    pub(super) async fn save_heartbeat(&self, store: &Store) -> Result<(), store::Error> {
        let (unix, downtime) = self.read();
        self.state.lock().heartbeat = unix;
        store.save_heartbeat(unix, downtime).await
    }

    /// The time since the start. It never goes back, even if the system's clock is set.
    pub(super) fn uptime(&self) -> Duration {
        self.started.elapsed() + Duration::from_millis(self.millis_ahead().unsigned_abs())
    }

    /// Unix time and the downtime, in milliseconds.
    fn read(&self) -> (i64, i64) {
        let ahead = self.millis_ahead();
        let mut state = self.state.lock();
        let system = millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        state.record_reading(system, millis(self.started.elapsed()));
        (system + ahead, state.downtime)
    }

    fn millis_ahead(&self) -> i64 {
        let seconds = (self.control.as_ref())
            .and_then(|file| std::fs::read_to_string(file).ok()?.trim().parse::<u32>().ok());
        let mut state = self.state.lock();
        // A file that is caught half written must not turn the clock back.
        state.ahead = state.ahead.max(i64::from(seconds.unwrap_or(0)) * 1000);
        state.ahead
    }
}

fn millis(span: Duration) -> i64 {
    (Moment(0) + span).0
}

#[cfg(test)]
mod tests {
    use super::*;

    const YEAR: i64 = 365 * 24 * 60 * 60 * 1000;

    /// How far the service's clock moves while the machine's moves by `shown` in `passed`.
    fn movement(shown: i64, passed: i64) -> i64 {
        let mut state = ClockState { is_ticking: true, ..ClockState::default() };
        state.record_reading(50 * YEAR, 0);
        state.record_reading(50 * YEAR + shown, passed);
        shown - state.downtime
    }

    #[test]
    fn setting_the_machines_clock_either_way_does_not_move_the_services() {
        for jump in [0, YEAR, -YEAR, 30_000, -30_000] {
            assert_eq!(movement(250 + jump, 250), 250, "{jump}");
        }
    }

    #[test]
    fn the_clock_stands_still_while_the_process_is_suspended() {
        assert_eq!(movement(20_000, 20_000), 0);
    }
}
