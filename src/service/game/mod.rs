//! One game with its players, as a value: what is stored, and how each change alters it.
//!
//! Nothing here does I/O. [`StoredGame`] answers questions, and [`GameUpdate`] makes changes.

mod autopilot;
mod choices;
mod deadlines;
mod delivered;
mod fixture;
mod history;
mod holidays;
mod invitation;
mod kind;
mod length;
mod membership;
mod notification;
mod pace;
mod placement;
mod player;
mod player_clock;
mod random;
mod recap;
mod seating;
mod stage;
mod stored_game;
mod turn_message;
mod turn_message_state;
mod update;

pub(super) use history::remove_undone;
pub use history::{HistoryEntry, ServiceEvent};
pub use holidays::LONGEST_HOLIDAY;
pub use kind::GameKind;
pub use length::ServerWait;
pub use notification::Notification;
pub use pace::Pace;
pub use player::{Absence, Caller, Decision, Holder, Person, Player};
pub use random::Randomness;
pub use stage::{EndReason, Stage};
pub use stored_game::{Location, StoredGame};

pub(super) use delivered::{
    Backoff, DeliveryState, ParkedState, PendingPing, PostAttempt, PostedVersion, SentHand,
};
pub use delivered::{MessageRef, Nonce};
pub(super) use notification::QueuedNotification;
pub(super) use placement::Placement;
pub(super) use update::GameUpdate;
