//! What a lobby says about time: its pace, its likely length, and the live pace.

use std::time::Duration;

use super::{WaitingAction, button};
use crate::discord::page::Control;
use crate::discord::pages::pace::pace;
use crate::rules::Format;
use crate::service::{Pace, Player, StoredGame};
use crate::text::count;

/// From this pace up, people take a turn or two a day.
const BY_THE_DAY: Duration = Duration::from_hours(6);

/// The lobby's lines on the pace and the length.
pub(in crate::discord::pages) fn pace_and_length(stored: &StoredGame) -> Vec<String> {
    let Some(time) = stored.pace else { return Vec::new() };
    let addition = match (time.is_slow(), stored.spare_pace) {
        (true, true) => {
            " Each player has one spare pace: once a game, a late turn gets as long again."
        }
        (true, false) => " There is no spare pace.",
        (false, _) => " This is live play: stay online until the end.",
    };
    vec![
        format!("**Pace.** Up to {} for each turn.{addition}", pace(time)),
        format!("**Expected length.** {}", expected_length(stored, time)),
    ]
}

/// Switches a lobby with a slow pace to the live one, and back.
pub(in crate::discord::pages) fn live_pace_button(stored: &StoredGame) -> Option<Control> {
    let (label, live) = match stored.slow_pace {
        Some(_) => ("Back to the slow pace".to_owned(), false),
        None if stored.offers_live_pace() => {
            (format!("Play live: {} a turn", pace(Pace::LIVE)), true)
        }
        None => return None,
    };
    Some(button(label, WaitingAction::LivePace(stored.id, live)))
}

fn expected_length(stored: &StoredGame, pace: Pace) -> String {
    let rounds = stored.format.info(stored.rules).typical_rounds;
    let seated = stored.players.iter().filter_map(Player::person).count();
    if seated == 1 && stored.players.len() > 1 {
        return format!("About {rounds} rounds. Against computers alone, you wait for nobody.");
    }
    let people = seated.max(2);
    let length = rough_duration(stored.likely_length(people).unwrap_or_default());
    let basis = match stored.server_wait {
        Some(wait) => format!(", going by {} on this server", count(wait.games, "game")),
        None if pace.duration() >= BY_THE_DAY => " who look in three times a day".to_owned(),
        None => String::new(),
    };
    let estimate = format!("About {length} ({rounds} rounds) for {people} people{basis}.");
    if stored.format == Format::Full && pace.duration() >= BY_THE_DAY {
        return format!(
            "{estimate} ⚠️ Full does not suit play by the day: Standard is under half as long."
        );
    }
    estimate
}

/// A duration, rounded, in the largest unit that gives at least 2: "30 hours", "3 days".
fn rough_duration(span: Duration) -> String {
    let rounded = |unit: u64| (span.as_secs() + unit / 2) / unit;
    let mut units = [(86_400, "day"), (3600, "hour")].into_iter();
    let (unit, name) = units.find(|(unit, _)| rounded(*unit) >= 2).unwrap_or((60, "minute"));
    count(rounded(unit).max(1), name)
}
