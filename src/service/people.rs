//! Reading and changing what is remembered about a person.

use std::sync::Arc;

use super::Result;
use super::clock::Clock;
use super::preferences::{Notify, Preferences};
use crate::store::{Store, UserId};

pub struct People {
    store: Arc<Store>,
    clock: Arc<Clock>,
}

impl People {
    pub(super) fn new(store: &Arc<Store>, clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), clock: clock.clone() })
    }

    pub async fn preferences(&self, user: UserId) -> Result<Preferences> {
        Ok(self.store.preferences(user).await?)
    }

    pub async fn set_notify(&self, user: UserId, notify: Notify) -> Result<()> {
        self.change_preferences(user, |preferences| preferences.notify = notify).await
    }

    pub async fn set_tips(&self, user: UserId, tips: bool) -> Result<()> {
        self.change_preferences(user, |preferences| preferences.tips = tips).await
    }

    /// The index of the first tip in `keys` that `user` has not seen, which is now marked as seen.
    /// There is none if they have switched tips off.
    pub async fn new_tip(&self, user: UserId, keys: &[&str]) -> Result<Option<usize>> {
        let preferences = self.preferences(user).await?;
        let is_new = |key: &&str| preferences.tips && !preferences.tips_seen.contains(*key);
        let Some(index) = keys.iter().position(is_new) else { return Ok(None) };
        let key = keys[index].to_owned();
        let inserted =
            self.change_preferences(user, |preferences| preferences.tips_seen.insert(key)).await?;
        Ok(inserted.then_some(index))
    }

    /// True once after a game has found a person's DMs closed.
    pub async fn take_dm_warning(&self, user: UserId) -> Result<bool> {
        let store = &self.store;
        Ok(store.dm_record(user).await?.warn && store.set_dm_warning(user, false).await?)
    }

    async fn change_preferences<T>(
        &self,
        user: UserId,
        change: impl FnOnce(&mut Preferences) -> T,
    ) -> Result<T> {
        let mut transaction = self.store.begin().await?;
        let mut preferences = transaction.preferences(user).await?;
        let outcome = change(&mut preferences);
        transaction.save_preferences(user, &preferences).await?;
        transaction.record_use(None, &[user], self.clock.now()).await?;
        transaction.commit().await?;
        Ok(outcome)
    }
}
