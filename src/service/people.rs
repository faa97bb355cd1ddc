//! Reading and changing what is remembered about a person, and forgetting it.

use std::sync::Arc;

use super::game::Holder;
use super::games::Games;
use super::preferences::{Notify, Preferences};
use super::{Result, ServiceError};
use crate::store::{Store, UserId};

pub struct People {
    store: Arc<Store>,
    games: Arc<Games>,
}

impl People {
    pub(super) fn new(store: &Arc<Store>, games: &Arc<Games>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), games: games.clone() })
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

    /// Removes a person's stats and preferences, and their name and id from finished games.
    /// Returns the number of their unfinished games, which still need both.
    pub async fn forget(&self, user: UserId) -> Result<usize> {
        let mut still_needed = self.store.open_games_of(user).await?.len();
        for game in self.store.closed_games_of(user).await? {
            let anonymize = self.games.commit(game, |update| {
                if update.stored.is_open() {
                    return Err(ServiceError::NotOver);
                }
                let player = update.player_of(user)?;
                player.holder = Holder::Forgotten;
                player.absence = None;
                Ok(())
            });
            match anonymize.await {
                // A practice game holds the id of their DM, which identifies them.
                Ok(committed) if committed.stored.is_practice() => {
                    self.store.delete_game(game).await?;
                }
                Ok(_) | Err(ServiceError::NoSuchGame | ServiceError::NotSeated) => {}
                Err(ServiceError::SetAside(_)) => {
                    tracing::warn!(%game, "deleting a damaged game, as a player asked to be forgotten");
                    self.store.delete_game(game).await?;
                }
                // It is intact, and may yet be played on.
                Err(ServiceError::NotOver | ServiceError::NeedsNewerVersion(_)) => {
                    still_needed += 1;
                }
                Err(error) => return Err(error),
            }
        }
        self.store.forget(user).await?;
        Ok(still_needed)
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
        transaction.commit().await?;
        Ok(outcome)
    }
}
