//! Reading what [`GameUpdate::finalize`] needs from outside the game.

use super::Games;
use crate::service::Result;
use crate::service::estimates::server_wait;
use crate::service::game::{GameUpdate, Stage};
use crate::service::settings::ServerSettings;
use crate::store;

impl Games {
    /// Applies the server's settings to a new game, however it came to be opened.
    pub(super) async fn prepare_new(&self, update: &mut GameUpdate) -> Result<()> {
        update.stored.downtime = self.clock.downtime();
        if let Some(server) = update.stored.location.server {
            let settings: ServerSettings = self.store.settings(server).await?;
            update.stored.spare_pace &= !settings.no_spare_pace;
        }
        self.prepare(update).await
    }

    /// Reads a lobby's estimate, or the preferences of the people whose time is about to start.
    pub(super) async fn prepare(&self, update: &mut GameUpdate) -> Result<()> {
        let stored = &mut update.stored;
        let (Some(server), Some(pace)) = (stored.location.server, stored.pace) else {
            return Ok(());
        };
        if stored.stage == Stage::Lobby {
            stored.server_wait = server_wait(&self.store, server, pace).await?;
        }
        for user in stored.newly_asked() {
            let preferences = match self.store.preferences(user).await {
                // One person's damaged settings must not stop a game.
                Err(store::Error::Damaged(_)) => Default::default(),
                read => read?,
            };
            update.preferences.insert(user, preferences);
        }
        Ok(())
    }
}
