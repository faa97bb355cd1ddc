//! Reading a game's history, without what the reader may not know.

use std::sync::Arc;

use super::Result;
use super::game::{Caller, HistoryEntry, StoredGame, remove_undone};
use super::games::Games;
use super::limits::Limiter;
use crate::rules::{Position, Seat};
use crate::store::{GameId, Store};

/// The most entries that a recap reads, which is more than its page can show.
const MAX_RECAP_ENTRIES: u32 = 256;

/// The history that a turn message tells.
#[derive(Debug, Clone, Default)]
pub struct CatchUp {
    /// The seat that the message speaks to. There is none if several people are awaited.
    pub reader: Option<Seat>,
    /// All since the reader's last choice in their last turn, or else since the last message. The
    /// events are public, except those that say that a standing order of the reader's took a
    /// public action.
    pub entries: Vec<HistoryEntry>,
    /// Whether an earlier message has told the reader's last turn.
    pub own_turn_was_shown: bool,
}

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
    /// turn message covers.
    pub async fn recap(&self, caller: &Caller, game: GameId) -> Result<Vec<HistoryEntry>> {
        let stored = self.games.get(caller, game).await?;
        let Ok(player) = stored.player_of(caller.id()) else {
            return self.details(caller, game).await;
        };
        let from =
            stored.last_choice_of(player).max(stored.entries.saturating_sub(MAX_RECAP_ENTRIES));
        self.entries(&stored, from, Some(player.seat)).await
    }

    /// What the caller may know of all that the turn message covers, and of their own last round.
    pub async fn details(&self, caller: &Caller, game: GameId) -> Result<Vec<HistoryEntry>> {
        let stored = self.games.get(caller, game).await?;
        let viewer = stored.seat_of(caller.id());
        let players =
            [stored.addressee(), viewer].into_iter().filter_map(|seat| stored.player(seat?));
        let from = players
            .map(|player| stored.recap_from(player))
            .fold(stored.turn_message.from, u32::min);
        self.entries(&stored, from, viewer).await
    }

    /// What the current turn message tells.
    pub async fn catch_up(&self, stored: &StoredGame) -> Result<CatchUp> {
        self.catch_up_from(stored, stored.turn_message.from).await
    }

    /// What a turn message tells, if earlier ones have shown the entries before `first_unshown`.
    pub(super) async fn catch_up_from(
        &self,
        stored: &StoredGame,
        first_unshown: u32,
    ) -> Result<CatchUp> {
        let Some(player) = stored.addressee().and_then(|seat| stored.player(seat)) else {
            let entries = self.entries(stored, first_unshown, None).await?;
            return Ok(CatchUp { reader: None, entries, own_turn_was_shown: false });
        };
        let last_choice = stored.recap_from(player);
        let mut entries = self.entries(stored, last_choice, Some(player.seat)).await?;
        for entry in &mut entries {
            entry.events.retain(|event| event.may_inform_public_story(player.seat));
        }
        Ok(CatchUp {
            reader: Some(player.seat),
            entries,
            own_turn_was_shown: last_choice < first_unshown,
        })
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

    /// What `seat`, which has made a choice in this turn, may know of all since its turn before.
    pub async fn since_turn_before(
        &self,
        stored: &StoredGame,
        seat: Seat,
    ) -> Result<Vec<HistoryEntry>> {
        let from = stored.player(seat).map_or(stored.entries, |player| player.turn_before);
        let from = from.max(stored.entries.saturating_sub(MAX_RECAP_ENTRIES));
        self.entries(stored, from, Some(seat)).await
    }

    /// What `seat` may know of the change that led to `before`, and of all since then up to `after`.
    pub async fn since_last_change(
        &self,
        before: &StoredGame,
        after: &StoredGame,
        seat: Seat,
    ) -> Result<Vec<HistoryEntry>> {
        self.entries(after, before.entries.saturating_sub(1), Some(seat)).await
    }

    /// What `viewer` may know of the entries from number `from` up to the state of `stored`,
    /// without the choices that were taken back.
    pub(super) async fn entries(
        &self,
        stored: &StoredGame,
        from: u32,
        viewer: Option<Seat>,
    ) -> Result<Vec<HistoryEntry>> {
        let mut entries = self.store.entries(stored.id, from..stored.entries).await?;
        remove_undone(&mut entries, from);
        Ok(seen_by(entries, viewer))
    }

    /// The whole public history as it was stored, with each undo and what it took back.
    pub(super) async fn for_export(&self, stored: &StoredGame) -> Result<Vec<HistoryEntry>> {
        let mut entries: Vec<HistoryEntry> =
            self.store.entries(stored.id, 0..stored.entries).await?;
        for entry in &mut entries {
            // This index counts private entries and events too, so it would point astray.
            entry.undoes = None;
        }
        Ok(seen_by(entries, None))
    }
}

fn seen_by(entries: Vec<HistoryEntry>, viewer: Option<Seat>) -> Vec<HistoryEntry> {
    let visible = entries.into_iter().map(|entry| entry.seen_by(viewer));
    visible.filter(|entry| !entry.is_empty()).collect()
}
