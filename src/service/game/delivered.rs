//! The stored record of what has been sent to Discord for one game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::notification::QueuedNotification;
use super::player::TurnId;
use crate::store::{ChannelId, MessageId, Moment, UserId};

/// Where a message is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageRef {
    pub channel: ChannelId,
    pub message: MessageId,
}

/// An idempotency key: Discord answers a second post with the same nonce with the first message.
/// It displays as 16 characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Nonce(u64);

impl Nonce {
    pub fn random() -> Self {
        Self(rand::random())
    }
}

impl fmt::Display for Nonce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// What has been delivered for one game. It is stored beside the snapshot, and only the game's
/// worker writes it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DeliveryState {
    /// The current turn message.
    pub posted: Option<(MessageRef, PostedVersion)>,
    /// A post that was started, and may or may not have arrived.
    pub posting: Option<PostAttempt>,
    /// Old turn messages that still have their buttons.
    #[serde(rename = "to_retire")]
    pub with_old_buttons: Vec<MessageRef>,
    #[serde(rename = "hands")]
    pub dms: Vec<DmState>,
    /// Old hand messages that have not been deleted yet.
    pub to_delete: Vec<MessageRef>,
    /// When a 429 on a DM ends. Messages to the channel do not wait for it.
    #[serde(rename = "dms_barred_until")]
    pub dms_blocked_until: Option<Moment>,
    /// How many notifications have been sent or skipped.
    #[serde(rename = "notices")]
    pub notifications_done: u32,
    #[serde(rename = "trouble")]
    pub backoff: Option<Backoff>,
    /// The people who have yet to be notified of the current turn message.
    pub pings: Vec<PendingPing>,
    /// The value of the game's ping counter for which `pings` was filled.
    pub pings_planned: u32,
    /// The pings and notifications that wait for the end of someone's quiet hours.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub held_pings: Vec<PendingPing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub held_notifications: Vec<QueuedNotification>,
    /// Set from when the channel refuses a post until it takes one again.
    pub parked: Option<ParkedState>,
    /// Whether a request for the game's thread may have reached Discord.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub thread_requested: bool,
    /// Whether the game came from a backup, so that Discord may show later turns. The store sets it.
    pub restored: bool,
}

/// A notification that one person has earned, and not yet had.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PendingPing {
    pub user: UserId,
    /// Whether it goes by DM. Otherwise the next turn message mentions them.
    pub by_dm: bool,
    /// The nonce of that DM, and how often sending it has failed.
    pub nonce: Nonce,
    pub failures: u8,
}

/// What has been done about a channel that refuses posts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ParkedState {
    pub failures: u32,
    /// When to try the channel again. `None` once a finished game has given up.
    pub retry_at: Option<Moment>,
    /// Whether the edit that says so on the turn message has been tried.
    pub message_marked: bool,
    /// Who has yet to be told by DM, with the nonce for that.
    pub untold: Vec<(UserId, Nonce)>,
}

/// The retry state after one or more failed deliveries in a row.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Backoff {
    /// When the first of them failed.
    pub since: Moment,
    pub failures: u32,
    /// When the wait after a 429 ends. No request is made before then.
    #[serde(rename = "barred_until")]
    pub blocked_until: Moment,
}

/// What a turn message showed. The counters are copies of those in `TurnMessageState`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PostedVersion {
    #[serde(rename = "calls")]
    pub pings: u32,
    pub reposts: u32,
    /// `None` if it is not known which of several attempts arrived.
    #[serde(rename = "look")]
    pub content_hash: Option<u64>,
    /// The first history entry that it showed, and the first that the next message must.
    pub from: u32,
    pub next_from: u32,
}

/// A turn message that is being posted. It is stored first, so a retry can use the same nonce.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PostAttempt {
    pub nonce: Nonce,
    /// In Unix milliseconds, because a nonce keeps ageing while the bot is down.
    #[serde(rename = "begun")]
    pub started_at: i64,
    pub channel: ChannelId,
    #[serde(rename = "edition")]
    pub version: PostedVersion,
}

/// What has been sent to one player's DM.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct DmState {
    pub user: UserId,
    pub sent: Option<SentHand>,
    /// The nonce and content hash of a message that may or may not have arrived.
    pub sending: Option<(Nonce, u64)>,
    /// How many of their requests for a new message have been served.
    pub resends: u32,
    /// Whether Discord refused the last DM to them.
    pub closed: bool,
    /// If so, when to try again.
    pub retry_at: Option<Moment>,
    /// The last turn of theirs at whose start the message was brought up to date.
    pub turn_checked: Option<TurnId>,
}

/// A player's current hand message.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SentHand {
    #[serde(rename = "spot")]
    pub message: MessageRef,
    /// `None` if it is not known which of several attempts arrived.
    #[serde(rename = "look")]
    pub content_hash: Option<u64>,
    /// The hash of what is updated only as the player's turn begins.
    #[serde(default)]
    pub details_hash: u64,
    /// Its position among all the bot's messages in that DM.
    pub number: u32,
}

impl DeliveryState {
    /// Whether delivery is failing, and ping number `pings` has not gone out.
    pub fn is_failing_to_ping(&self, pings: u32) -> bool {
        let is_posted = self.posted.is_some_and(|(_, posted)| posted.pings == pings);
        self.backoff.is_some() && (!is_posted || !self.pings.is_empty())
    }

    /// Whom the next turn message must ping.
    pub fn pings_in_channel(&self) -> Vec<UserId> {
        self.pings.iter().filter(|ping| !ping.by_dm).map(|ping| ping.user).collect()
    }

    /// The nonce of the DM that must notify `user`, if one must.
    pub fn ping_by_dm(&self, user: UserId) -> Option<Nonce> {
        self.pings.iter().find(|ping| ping.user == user && ping.by_dm).map(|ping| ping.nonce)
    }

    pub fn can_dm(&self, user: UserId) -> bool {
        self.dms_blocked_until.is_none() && !self.dms.iter().any(|dm| dm.user == user && dm.closed)
    }

    /// The state of a person's DM, which is added if there is none yet.
    pub fn dm(&mut self, user: UserId) -> &mut DmState {
        let index = self.dms.iter().position(|dm| dm.user == user).unwrap_or(self.dms.len());
        if index == self.dms.len() {
            self.dms.push(DmState {
                user,
                sent: None,
                sending: None,
                resends: 0,
                closed: false,
                retry_at: None,
                turn_checked: None,
            });
        }
        &mut self.dms[index]
    }
}
