//! Each server's settings.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Result;
use super::clock::Clock;
use super::game::{Caller, Pace};
use super::posts::{self, Post};
use crate::rules::{Format, Preset};
use crate::store::{RoleId, ServerId, Store};

/// What a server's moderators have chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerSettings {
    pub starters: Starters,
    /// The format, the pace and the rules of a game that names none.
    pub format: Format,
    pub pace: Pace,
    pub preset: Preset,
    /// Whether each game gets a thread of its own.
    pub threads: bool,
    /// Whether players read neutral words in place of the book's "rizz", "catboy" and "catgirl".
    pub neutral_words: bool,
    /// Whether new games go without the spare pace.
    pub no_spare_pace: bool,
}

/// Who may start games. Moderators always may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Starters {
    #[default]
    Moderators,
    Role(RoleId),
    Everyone,
}

impl Starters {
    pub(super) fn include(self, caller: &Caller) -> bool {
        match self {
            Self::Moderators => caller.moderator,
            Self::Role(role) => caller.moderator || caller.roles.contains(&role),
            Self::Everyone => true,
        }
    }
}

pub struct Settings {
    store: Arc<Store>,
    clock: Arc<Clock>,
}

impl Settings {
    pub(super) fn new(store: &Arc<Store>, clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), clock: clock.clone() })
    }

    /// The settings of the caller's server, which anyone may read.
    pub async fn get(&self, caller: &Caller) -> Result<ServerSettings> {
        Ok(self.store.settings(caller.in_server()?).await?)
    }

    /// Whether `server` has asked for neutral words. A practice game has no server.
    pub async fn wants_neutral_words(&self, server: Option<ServerId>) -> bool {
        let Some(server) = server else { return false };
        self.store
            .settings::<ServerSettings>(server)
            .await
            .is_ok_and(|settings| settings.neutral_words)
    }

    /// Returns the new settings, or `None` if nothing changed.
    pub async fn change(
        &self,
        caller: &Caller,
        change: impl FnOnce(&mut ServerSettings),
    ) -> Result<Option<ServerSettings>> {
        let server = caller.moderated_server()?;
        let mut transaction = self.store.begin().await?;
        let before: ServerSettings = transaction.settings(server).await?;
        let mut settings = before;
        change(&mut settings);
        if settings == before {
            return Ok(None);
        }
        transaction.save_settings(server, &settings).await?;
        posts::refresh(&mut transaction, server, Post::Club, self.clock.now()).await?;
        transaction.record_use(Some(server), &[], self.clock.now()).await?;
        transaction.commit().await?;
        tracing::info!(%server, moderator = %caller.id(), ?settings, "a moderator changed settings");
        Ok(Some(settings))
    }
}
