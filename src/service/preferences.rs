//! What a person has chosen, which carries over from game to game.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Result;
use crate::calendar::QuietHours;
use crate::rules::{Order, Orders, Policy, Sheet};
use crate::store::{Transaction, UserId};

/// How a person is told of their turn, reminded of it, and told that their seat has opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notify {
    /// A ping in the game's channel.
    #[default]
    Channel,
    /// A DM, or the ping while their DMs are closed.
    Dm,
    Neither,
}

/// What a person has chosen, on any server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub notify: Notify,
    /// Whether they get a line about each mechanic that they meet for the first time.
    pub tips: bool,
    /// Whether people may challenge them.
    pub challenges: bool,
    /// The party that they last chose.
    pub party: Option<Sheet>,
    pub orders: Orders,
    /// Whether autopilot is on. It is `None` until they have chosen, or been offered it.
    pub(super) autopilot: Option<bool>,
    pub quiet: Option<QuietHours>,
    /// Whether they have begun a practice game.
    pub(super) has_practised: bool,
    pub(super) tips_seen: BTreeSet<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            notify: Notify::default(),
            tips: true,
            challenges: true,
            party: None,
            orders: Orders::default(),
            autopilot: None,
            quiet: None,
            has_practised: false,
            tips_seen: BTreeSet::new(),
        }
    }
}

impl Preferences {
    pub fn wants_autopilot(&self) -> bool {
        self.autopilot == Some(true)
    }
}

/// A choice in one game that carries over to the next.
pub(super) enum PreferenceChange {
    Party(Sheet),
    Order(Order, Policy),
    Practised,
}

impl PreferenceChange {
    pub async fn save(self, transaction: &mut Transaction, user: UserId) -> Result<()> {
        let mut preferences: Preferences = transaction.preferences(user).await?;
        match self {
            Self::Party(sheet) => preferences.party = Some(sheet),
            Self::Order(order, policy) => preferences.orders.set(order, policy)?,
            Self::Practised => preferences.has_practised = true,
        }
        Ok(transaction.save_preferences(user, &preferences).await?)
    }
}
