//! What moderators can do. Each change is announced in the game and logged. None shows a hand.

use std::sync::Arc;

use serde_json::json;

use super::admission::Admission;
use super::game::{
    Caller, EndReason, GameUpdate, Holder, Notification, Person, Player, ServiceEvent, Stage,
    StoredGame,
};
use super::games::Games;
use super::history::History;
use super::{Result, ServiceError};
use crate::rules::{Orders, Seat};
use crate::store::GameId;

/// Raise this if what is inside a party, a position or an event changes its shape.
const EXPORT_VERSION: u32 = 1;

const GAMES_PER_PAGE: u32 = 12;

/// One page of a server's open games.
pub struct GameList {
    pub games: Vec<StoredGame>,
    /// This page's number, from 1.
    pub page: u32,
    pub pages: u32,
    /// How many games there are on all pages.
    pub total: u32,
}

pub struct Moderation {
    games: Arc<Games>,
    history: Arc<History>,
    admission: Arc<Admission>,
}

impl Moderation {
    pub(super) fn new(
        games: &Arc<Games>,
        history: &Arc<History>,
        admission: &Arc<Admission>,
    ) -> Arc<Self> {
        Arc::new(Self {
            games: games.clone(),
            history: history.clone(),
            admission: admission.clone(),
        })
    }

    /// The page nearest to number `page` of the open games of the caller's server, oldest first.
    /// Only that page's games are decoded.
    pub async fn list(&self, caller: &Caller, page: u32) -> Result<GameList> {
        let server = caller.moderated_server()?;
        let total = self.games.count_on_server(server).await?;
        let pages = total.div_ceil(GAMES_PER_PAGE);
        let page = page.clamp(1, pages.max(1));
        let games =
            self.games.on_server(server, (page - 1) * GAMES_PER_PAGE, GAMES_PER_PAGE).await?;
        Ok(GameList { games, page, pages, total })
    }

    /// Ends a lobby, or a game as it stands. It counts in nobody's stats.
    pub async fn end(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |update| {
            if !update.stored.is_open() {
                return Err(ServiceError::Over);
            }
            Ok(ServiceEvent::Closed(EndReason::Stopped))
        })
        .await
    }

    /// Stops a game's choices and timers.
    pub async fn pause(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |update| {
            update.stored.check_playing()?;
            if update.stored.paused {
                return Err(ServiceError::Paused);
            }
            update.stored.paused = true;
            Ok(ServiceEvent::Paused)
        })
        .await
    }

    /// Lets a paused game go on, with the time that was left.
    pub async fn resume(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |update| {
            update.stored.check_playing()?;
            if !update.stored.paused {
                return Err(ServiceError::NotPaused);
            }
            update.stored.paused = false;
            update.stored.turn_message.force_ping = true;
            Ok(ServiceEvent::Resumed)
        })
        .await
    }

    /// Has the computer decide now for everyone who is awaited. It is not a missed turn.
    pub async fn skip(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.moderate(caller, game, |update| {
            update.stored.check_running()?;
            let awaited: Vec<_> = update.stored.awaited().map(|(seat, _)| seat).collect();
            for &seat in &awaited {
                update.hand_to_computer(seat)?;
            }
            update.stored.turn_message.force_ping = true;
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
        caller.moderated_server()?;
        let orders = match &holder {
            Holder::Person(person) => self.admission.check(caller.server, person.id).await?.orders,
            Holder::Computer(level) => level.orders(),
            Holder::Forgotten => Orders::default(),
        };
        self.moderate(caller, game, |update| {
            let stored = &update.stored;
            stored.check_playing()?;
            if !stored.player(seat).is_some_and(|player| stored.is_playing(player)) {
                return Err(ServiceError::EmptySeat);
            }
            if matches!(&holder, Holder::Person(person) if stored.seat_of(person.id).is_some()) {
                return Err(ServiceError::TheyAreSeated);
            }
            update.hand_over(seat, holder, orders)?;
            Ok(ServiceEvent::Replaced(seat))
        })
        .await
    }

    /// A finished game as JSON: its players, its last position and its public history.
    pub async fn export(&self, caller: &Caller, game: GameId) -> Result<Vec<u8>> {
        caller.moderated_server()?;
        let stored = self.games.get(caller, game).await?;
        let Stage::Over(reason) = stored.stage else { return Err(ServiceError::NotOver) };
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
            "edition": stored.rules.edition(),
            "rules": stored.rules.preset(),
            "format": stored.format,
            "pace_seconds": stored.pace,
            "ended": reason,
            "players": players.collect::<Vec<_>>(),
            "ranking": position.ranking(),
            "position": position,
            "history": self.history.for_export(&stored).await?,
        });
        tracing::info!(%game, moderator = %caller.id(), "a moderator exported the game");
        Ok(export.to_string().into_bytes())
    }

    /// Commits a moderator's action, with its history event and its announcement.
    async fn moderate(
        &self,
        caller: &Caller,
        game: GameId,
        act: impl FnOnce(&mut GameUpdate) -> Result<ServiceEvent>,
    ) -> Result<StoredGame> {
        caller.moderated_server()?;
        let mut done = None;
        let change = |update: &mut GameUpdate| {
            let before = update.stored.players.clone();
            let act = act(update)?;
            done = Some(act);
            match act {
                ServiceEvent::Closed(why) => update.close(why),
                _ => update.service_events.push(act),
            }
            let by = caller.id();
            let notification = match act {
                ServiceEvent::Replaced(seat) => {
                    let leaving =
                        before.iter().find(|player| player.seat == seat).and_then(Player::user);
                    let arriving = update.player(seat)?.user();
                    Notification::Replaced { by, seat, leaving, arriving }
                }
                _ => Notification::Moderated { by, act },
            };
            update.notify(notification);
            Ok(())
        };
        let stored = self.games.update(caller, game, change).await?;
        let act = done.map(tracing::field::debug);
        tracing::info!(%game, moderator = %caller.id(), act, "a moderator acted");
        Ok(stored)
    }
}
