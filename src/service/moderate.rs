//! What moderators can do. Each change to a game is announced there and logged. None shows a hand.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::draft::Draft;
use super::{
    Caller, EndReason, GameId, Holder, Notification, Pace, Person, Result, RoleId, Service,
    ServiceError, ServiceEvent, Stage, StoredGame,
};
use crate::rules::{Format, Orders, Seat};

/// Raise this if what is inside a party, a position or an event changes its shape.
const EXPORT_VERSION: u32 = 1;

/// What a server's moderators have chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerSettings {
    pub starters: Starters,
    /// The format and the pace of a game that names neither.
    pub format: Format,
    pub pace: Pace,
    /// Whether each game gets a thread of its own.
    pub threads: bool,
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

impl Service {
    /// The settings of the caller's server, which anyone may read.
    pub async fn settings(&self, caller: &Caller) -> Result<ServerSettings> {
        Ok(self.0.store.settings(caller.in_server()?).await?)
    }

    /// Gives the new settings, unless they are as they were.
    pub async fn change_settings(
        &self,
        caller: &Caller,
        change: impl FnOnce(&mut ServerSettings),
    ) -> Result<Option<ServerSettings>> {
        let server = caller.moderates()?;
        let mut transaction = self.0.store.begin().await?;
        let before: ServerSettings = transaction.settings(server).await?;
        let mut settings = before;
        change(&mut settings);
        if settings == before {
            return Ok(None);
        }
        transaction.save_settings(server, &settings).await?;
        transaction.commit().await?;
        tracing::info!(%server, moderator = %caller.id(), ?settings, "a moderator changed settings");
        Ok(Some(settings))
    }

    /// The open games of the caller's server, oldest first.
    pub async fn list(&self, caller: &Caller) -> Result<Vec<StoredGame>> {
        self.load_all(self.0.store.games_on(caller.moderates()?).await?).await
    }

    /// Ends a lobby, or a game as it stands. It counts in nobody's stats.
    pub async fn end(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |draft| {
            draft
                .stored
                .is_open()
                .then_some(ServiceEvent::Closed(EndReason::Stopped))
                .ok_or(ServiceError::Over)
        })
        .await
    }

    /// Stops a game's choices and timers.
    pub async fn pause(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |draft| {
            draft.stored.check_playing()?;
            let already = std::mem::replace(&mut draft.stored.paused, true);
            if already { Err(ServiceError::Paused) } else { Ok(ServiceEvent::Paused) }
        })
        .await
    }

    /// Lets a paused game go on, with the time that was left.
    pub async fn resume(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |draft| {
            draft.stored.check_playing()?;
            draft.stored.bulletin.call_anyway = true;
            let paused = std::mem::take(&mut draft.stored.paused);
            if paused { Ok(ServiceEvent::Resumed) } else { Err(ServiceError::NotPaused) }
        })
        .await
    }

    /// Has the computer decide now for everyone who is awaited. It is not a missed turn.
    pub async fn skip(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |draft| {
            draft.stored.check_live()?;
            let awaited: Vec<_> = draft.stored.awaited().map(|(seat, _)| seat).collect();
            for &seat in &awaited {
                draft.cover(seat)?;
            }
            draft.stored.bulletin.call_anyway = true;
            awaited.first().map(|seat| ServiceEvent::Skipped(*seat)).ok_or(ServiceError::Stale)
        })
        .await
    }

    /// Gives a seat, with its hand, to a person or a computer.
    pub async fn replace(
        &self,
        caller: &Caller,
        game: GameId,
        seat: Seat,
        holder: Holder,
    ) -> Result<StoredGame> {
        caller.moderates()?;
        let orders = match &holder {
            Holder::Person(person) => {
                self.check_person_limit(person.id).await?;
                self.preferences(person.id).await?.orders
            }
            Holder::Computer(level) => level.orders(),
            Holder::Forgotten => Orders::default(),
        };
        self.moderate(caller, game, |draft| {
            let stored = &draft.stored;
            stored.check_playing()?;
            if !stored.player(seat).is_some_and(|player| stored.is_playing(player)) {
                return Err(ServiceError::EmptySeat);
            }
            if matches!(&holder, Holder::Person(person) if stored.seat_of(person.id).is_some()) {
                return Err(ServiceError::TheyAreSeated);
            }
            draft.hand_over(seat, holder, orders)?;
            Ok(ServiceEvent::Replaced(seat))
        })
        .await
    }

    /// A finished game as JSON: its players, its last position and its public history.
    pub async fn export(&self, caller: &Caller, game: GameId) -> Result<Vec<u8>> {
        caller.moderates()?;
        let stored = self.game(caller, game).await?;
        let Stage::Over(closure) = stored.stage else { return Err(ServiceError::NotOver) };
        let position = stored.position().ok_or(ServiceError::NotStarted)?;
        let players = stored.players.iter().map(|player| {
            // An id is text, as Discord gives it: many readers of JSON would round such a number.
            let person = player.person().map(|Person { id, name, username }| {
                json!({ "id": id.to_string(), "name": name, "username": username })
            });
            let computer = match player.holder {
                Holder::Computer(level) => Some(level),
                Holder::Person(_) | Holder::Forgotten => None,
            };
            json!({ "seat": player.seat, "person": person, "computer": computer, "party": player.sheet })
        });
        let export = json!({
            "version": EXPORT_VERSION,
            "game": game,
            "format": stored.format,
            "pace_seconds": stored.pace,
            "ended": closure,
            "players": players.collect::<Vec<_>>(),
            "ranking": position.ranking(),
            "position": position,
            "history": self.entries(&stored, 0, None).await?,
        });
        tracing::info!(%game, moderator = %caller.id(), "a moderator exported the game");
        Ok(export.to_string().into_bytes())
    }

    async fn moderate(
        &self,
        caller: &Caller,
        game: GameId,
        act: impl FnOnce(&mut Draft) -> Result<ServiceEvent>,
    ) -> Result<StoredGame> {
        caller.moderates()?;
        let mut done = None;
        let change = |draft: &mut Draft| {
            let act = *done.insert(act(draft)?);
            match act {
                ServiceEvent::Closed(why) => draft.close(why),
                _ => draft.notes.push(act),
            }
            draft.announce(Notification::Moderated { by: caller.id(), act });
            Ok(())
        };
        let stored = self.update(caller, game, change).await?;
        let act = done.map(tracing::field::debug);
        tracing::info!(%game, moderator = %caller.id(), act, "a moderator acted");
        Ok(stored)
    }
}
