//! Reading and changing what is remembered about a person.

use std::sync::Arc;
use std::time::Duration;

use super::Result;
use super::clock::Clock;
use super::preferences::{Notify, Preferences};
use crate::calendar::{QuietHours, TimeError, Zone, parse_end};
use crate::store::{Moment, Store, UserId};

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

    pub async fn set_challenges(&self, user: UserId, on: bool) -> Result<()> {
        self.change_preferences(user, |preferences| preferences.challenges = on).await
    }

    /// Whether an announcement may notify `user` now.
    pub async fn may_notify(&self, user: UserId) -> bool {
        let wants_none =
            self.preferences(user).await.is_ok_and(|own| own.notify == Notify::Neither);
        !wants_none && self.quiet_until(user).await.is_none()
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

    pub async fn set_autopilot(&self, user: UserId, on: bool) -> Result<()> {
        self.change_preferences(user, |preferences| preferences.autopilot = Some(on)).await
    }

    /// True once for someone who has never turned autopilot on or off.
    pub async fn take_autopilot_offer(&self, user: UserId) -> Result<bool> {
        if self.preferences(user).await?.autopilot.is_some() {
            return Ok(false);
        }
        self.change_preferences(user, |preferences| {
            let is_first = preferences.autopilot.is_none();
            preferences.autopilot.get_or_insert(false);
            is_first
        })
        .await
    }

    /// Sets quiet hours from typed text. A part that is not given stays as it was.
    pub async fn set_quiet_hours(
        &self,
        user: UserId,
        from: Option<&str>,
        until: Option<&str>,
        zone: Option<&str>,
    ) -> Result<QuietHours> {
        let from = from.map(str::parse).transpose()?;
        let until = until.map(str::parse).transpose()?;
        let zone = zone.map(str::parse).transpose()?;
        let old = self.preferences(user).await?.quiet;
        let hours = QuietHours::new(
            from.or(old.map(|old| old.from)).ok_or(TimeError::QuietMissing("from"))?,
            until.or(old.map(|old| old.until)).ok_or(TimeError::QuietMissing("until"))?,
            zone.or(old.map(|old| old.zone)).ok_or(TimeError::QuietMissing("zone"))?,
        )?;
        self.change_preferences(user, |preferences| preferences.quiet = Some(hours)).await?;
        Ok(hours)
    }

    pub async fn clear_quiet_hours(&self, user: UserId) -> Result<()> {
        self.change_preferences(user, |preferences| preferences.quiet = None).await
    }

    /// When the quiet hours of `user` end, if they are in them now.
    pub(super) async fn quiet_until(&self, user: UserId) -> Option<Moment> {
        let end = self.preferences(user).await.ok()?.quiet?.ends_after(self.unix_millis())?;
        Some(Moment(end - self.clock.downtime()))
    }

    /// The end that `user` typed, in Unix milliseconds. A date is read in the zone of their quiet
    /// hours, or else in UTC.
    pub async fn parse_end(&self, user: UserId, typed: &str, longest: Duration) -> Result<i64> {
        let zone = self.preferences(user).await?.quiet.map_or(Zone::UTC, |quiet| quiet.zone);
        Ok(parse_end(typed, self.unix_millis(), zone, longest)?)
    }

    /// The time now.
    pub fn unix_millis(&self) -> i64 {
        self.clock.unix_millis()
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
