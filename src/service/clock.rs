//! The clock for deadlines. It is Unix time minus downtime, so it stands still while the bot is
//! down or cut off from Discord.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;

use crate::store::{self, Moment, Store};

/// How often to record that the bot is up. After a crash, downtime is overcounted by up to this.
const HEARTBEAT_MS: i64 = 5_000;
/// A longer gap between two ticks means that the machine slept, or that its clock was set.
const LONGEST_TICK_MS: i64 = 60_000;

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
    downtime: i64,
    heartbeat: i64,
    /// The system's time at the last tick.
    ticked: i64,
    offline: bool,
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

    pub(super) fn now(&self) -> Moment {
        let unix = self.unix_millis();
        Moment(unix - self.state.lock().downtime)
    }

    /// How far [`Clock::now`] is behind Unix time.
    pub(super) fn downtime(&self) -> Duration {
        Moment(self.state.lock().downtime).since(Moment(0))
    }

    /// How often to look for timers that have ended.
    pub(super) fn tick_length(&self) -> Duration {
        Duration::from_millis(if self.control.is_some() { 50 } else { 250 })
    }

    pub(super) fn is_online(&self) -> bool {
        !self.state.lock().offline
    }

    pub(super) fn set_online(&self, online: bool) {
        self.state.lock().offline = !online;
    }

    /// Counts the time since the last heartbeat as downtime.
    pub(super) async fn resume(&self, store: &Store) -> Result<(), store::Error> {
        let now = self.unix_millis();
        let (heartbeat, downtime) = store.heartbeat().await?.unwrap_or((now, 0));
        {
            let mut state = self.state.lock();
            state.downtime = downtime + (now - heartbeat).max(0);
            state.ticked = system_millis();
        }
        self.save_heartbeat(store).await
    }

    /// Counts the time since the last tick as downtime if nobody could play in it, and returns
    /// whether a heartbeat is due.
    pub(super) fn tick(&self, unwritable: bool) -> bool {
        let (unix, system) = (self.unix_millis(), system_millis());
        let mut state = self.state.lock();
        let gap = system - std::mem::replace(&mut state.ticked, system);
        if unwritable || state.offline || gap > LONGEST_TICK_MS {
            state.downtime += gap.max(0);
        }
        (unix - state.heartbeat).abs() >= HEARTBEAT_MS
    }

    /// Records that the bot is up.
    pub(super) async fn save_heartbeat(&self, store: &Store) -> Result<(), store::Error> {
        let now = self.unix_millis();
        let downtime = {
            let mut state = self.state.lock();
            state.heartbeat = now;
            state.downtime
        };
        store.save_heartbeat(now, downtime).await
    }

    pub(super) fn unix_millis(&self) -> i64 {
        system_millis() + self.millis_ahead()
    }

    /// The time since the start. It never goes back, even if the system's clock is set.
    pub(super) fn uptime(&self) -> Duration {
        self.started.elapsed() + Duration::from_millis(self.millis_ahead().unsigned_abs())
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

fn system_millis() -> i64 {
    (Moment(0) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()).0
}
