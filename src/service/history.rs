//! Reading a game's history, without what the reader may not know.

use std::sync::Arc;

use super::Result;
use super::game::{Caller, HistoryEntry, StoredGame};
use super::games::Games;
use super::limits::Limiter;
use crate::rules::{Position, Seat};
use crate::store::{GameId, Store};

/// The most entries that a recap reads, which is more than its page can show.
const MAX_RECAP_ENTRIES: u32 = 256;

pub struct History {
    store: Arc<Store>,
    games: Arc<Games>,
    limiter: Arc<Limiter>,
}

impl History {
    pub(super) fn new(store: &Arc<Store>, games: &Arc<Games>, limiter: &Arc<Limiter>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), games: games.clone(), limiter: limiter.clone() })
    }

    /// What the caller may know of everything since their last turn. A spectator gets what the
    /// turn message shows.
    pub async fn recap(&self, caller: &Caller, game: GameId) -> Result<Vec<HistoryEntry>> {
        let stored = self.games.get(caller, game).await?;
        let player = stored.player_of(caller.id()).ok();
        let from = player.map_or(stored.turn_message.from, |player| stored.last_choice_of(player));
        let from = from.max(stored.entries.saturating_sub(MAX_RECAP_ENTRIES));
        self.entries(&stored, from, player.map(|player| player.seat)).await
    }

    /// What the caller may know of the whole game.
    pub async fn log(&self, caller: &Caller, game: GameId) -> Result<Vec<HistoryEntry>> {
        let stored = self.games.get(caller, game).await?;
        self.entries(&stored, 0, stored.seat_of(caller.id())).await
    }

    /// The position as each turn began, and at the end.
    pub async fn frames(&self, caller: &Caller, game: GameId) -> Result<Vec<Position>> {
        self.games.get(caller, game).await?;
        self.limiter.check_replay_rate(caller.id())?;
        Ok(self.store.frames(game).await?)
    }

    /// What `viewer` may know of the entries from number `from` up to the state of `stored`.
    pub(super) async fn entries(
        &self,
        stored: &StoredGame,
        from: u32,
        viewer: Option<Seat>,
    ) -> Result<Vec<HistoryEntry>> {
        let entries: Vec<HistoryEntry> =
            self.store.entries(stored.id, from..stored.entries).await?;
        let visible = entries.into_iter().map(|entry| entry.seen_by(viewer));
        Ok(visible.filter(|entry| !entry.is_empty()).collect())
    }
}
