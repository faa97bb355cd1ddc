//! What is remembered of a person from game to game, and forgetting it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Holder, Result, Service, ServiceError, UserId};
use crate::rules::{Order, Orders, Policy, Sheet};
use crate::store::Transaction;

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
    /// The party that they last chose.
    pub party: Option<Sheet>,
    pub orders: Orders,
    tips_seen: BTreeSet<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            notify: Notify::default(),
            tips: true,
            party: None,
            orders: Orders::default(),
            tips_seen: BTreeSet::new(),
        }
    }
}

/// A choice in one game that carries over to the next.
pub(super) enum Habit {
    Party(Sheet),
    Order(Order, Policy),
}

pub(super) async fn remember(
    transaction: &mut Transaction,
    user: UserId,
    habit: Habit,
) -> Result<()> {
    let mut preferences: Preferences = transaction.preferences(user).await?;
    match habit {
        Habit::Party(sheet) => preferences.party = Some(sheet),
        Habit::Order(order, policy) => preferences.orders.set(order, policy)?,
    }
    Ok(transaction.save_preferences(user, &preferences).await?)
}

impl Service {
    pub async fn preferences(&self, user: UserId) -> Result<Preferences> {
        Ok(self.0.store.preferences(user).await?)
    }

    pub async fn set_notify(&self, user: UserId, notify: Notify) -> Result<()> {
        self.prefer(user, |preferences| preferences.notify = notify).await
    }

    pub async fn set_tips(&self, user: UserId, tips: bool) -> Result<()> {
        self.prefer(user, |preferences| preferences.tips = tips).await
    }

    /// The index of the first of `keys` that names a tip which `user` wants and has not had.
    /// From now on they have had it.
    pub async fn new_tip(&self, user: UserId, keys: &[&str]) -> Result<Option<usize>> {
        let preferences = self.preferences(user).await?;
        let is_new = |key: &&str| preferences.tips && !preferences.tips_seen.contains(*key);
        let Some(index) = keys.iter().position(is_new) else { return Ok(None) };
        let key = keys[index].to_owned();
        Ok(self
            .prefer(user, |preferences| preferences.tips_seen.insert(key))
            .await?
            .then_some(index))
    }

    /// True once after a game has found a person's DMs closed.
    pub async fn owes_dm_warning(&self, user: UserId) -> Result<bool> {
        let store = &self.0.store;
        Ok(store.inbox(user).await?.warn && store.set_dm_warning(user, false).await?)
    }

    /// Removes a person's stats and preferences, and their name and id from finished games.
    /// Gives the number of open games, which still need both.
    pub async fn forget(&self, user: UserId) -> Result<usize> {
        for game in self.0.store.games_of(user, false).await? {
            let anonymous = self.commit(game, |draft| {
                let player = draft.player_of(user)?;
                (player.holder, player.absence) = (Holder::Forgotten, None);
                Ok(())
            });
            match anonymous.await {
                // A DM's id names its person, and a damaged game cannot be edited.
                Ok((stored, _)) if stored.is_practice() => self.0.store.delete_game(game).await?,
                Err(ServiceError::SetAside(_)) => self.0.store.delete_game(game).await?,
                Ok(_) | Err(ServiceError::NoSuchGame | ServiceError::NotSeated) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        self.0.store.forget(user).await?;
        Ok(self.0.store.games_of(user, true).await?.len())
    }

    async fn prefer<T>(
        &self,
        user: UserId,
        change: impl FnOnce(&mut Preferences) -> T,
    ) -> Result<T> {
        let mut transaction = self.0.store.begin().await?;
        let mut preferences = transaction.preferences(user).await?;
        let outcome = change(&mut preferences);
        transaction.save_preferences(user, &preferences).await?;
        transaction.commit().await?;
        Ok(outcome)
    }
}
