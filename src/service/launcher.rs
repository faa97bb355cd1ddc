//! Making a game for given people, inside another feature's transaction.
//!
//! The game is stored at once, parked and without a channel. Delivery then opens its thread
//! (`delivery/placement.rs`), and only then do its deadlines run.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::Result;
use super::clock::Clock;
use super::game::{GameUpdate, Location, Pace, Person, Placement, Randomness, StoredGame};
use super::metrics::Metrics;
use super::preferences::Preferences;
use super::settings::ServerSettings;
use crate::ai::Level;
use crate::rules::{Class, Format, Preset, Rules};
use crate::store::{ChannelId, GameId, Moment, ServerId, Transaction};

/// The time between two new games of one server. A game of four begins with about 14 requests, so
/// any number of them together leave most of Discord's 50 a second to other games.
const GAP_BETWEEN_GAMES: Duration = Duration::from_secs(1);

/// Who takes a seat in a [`NewGame`].
#[derive(Debug, Clone)]
pub(super) enum Entrant {
    /// With the ready-made party of that class, or else as **Join** would seat them.
    Person(Person, Option<Class>),
    Computer(Level),
}

/// A game to be made, under the newest edition.
pub(super) struct NewGame {
    pub server: ServerId,
    pub channel: ChannelId,
    /// Whether to try for a thread in `channel`. Without one, the game is played in the channel
    /// itself as soon as that is free.
    pub in_thread: bool,
    /// The channel's, as in [`Location::label`].
    pub label: String,
    pub format: Format,
    /// If not set, the server's settings decide.
    pub preset: Option<Preset>,
    pub pace: Pace,
    /// In the order of their seats. The dice decide who begins.
    pub entrants: Vec<Entrant>,
}

/// It needs no [`super::games::Games`], so a `GameEndListener` may hold it.
pub(super) struct Launcher {
    clock: Arc<Clock>,
    metrics: Arc<Metrics>,
    randomness: Randomness,
    rules: Rules,
    /// When each server that has just had a new game may have its next.
    next_start: Mutex<HashMap<ServerId, Moment>>,
}

impl Launcher {
    pub fn new(
        clock: &Arc<Clock>,
        metrics: &Arc<Metrics>,
        randomness: Randomness,
        rules: Rules,
    ) -> Arc<Self> {
        let (clock, metrics) = (clock.clone(), metrics.clone());
        Arc::new(Self { clock, metrics, randomness, rules, next_start: Mutex::default() })
    }

    /// Stores a game that has begun. The caller has checked that its people may play.
    pub async fn start(&self, transaction: &mut Transaction, new: NewGame) -> Result<GameId> {
        self.open(transaction, new, |update| update.start(self.randomness)).await
    }

    /// Stores a lobby with the entrants in it, as `change` leaves it.
    pub async fn open(
        &self,
        transaction: &mut Transaction,
        new: NewGame,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<GameId> {
        let NewGame { server, channel, in_thread, label, format, preset, pace, entrants } = new;
        let (now, not_before) = (self.clock.now(), self.reserve_start(server));
        let location = Location { server: Some(server), channel, label };
        let settings: ServerSettings = transaction.settings(server).await?;
        let rules = self.rules.with_preset(preset.unwrap_or(settings.preset));
        let mut lobby = StoredGame::lobby(location, rules, format, Some(pace), now);
        lobby.downtime = self.clock.downtime();
        lobby.spare_pace = !settings.no_spare_pace;
        lobby.parked = true;
        lobby.placement = Some(Placement { in_thread, not_before });
        // The id comes first, as seeded dice are derived from it.
        let game = transaction.insert_game(lobby.index(), &lobby, not_before).await?;
        lobby.id = game;

        let mut update = Box::new(GameUpdate::new(lobby, now));
        for entrant in entrants {
            match entrant {
                Entrant::Computer(level) => update.seat_computer(level, self.randomness)?,
                Entrant::Person(person, class) => {
                    let mut preferences: Preferences = transaction.preferences(person.id).await?;
                    if let Some(class) = class {
                        preferences.party = Some(rules.ready_made(class));
                    }
                    update.seat_person(&person, &preferences, self.randomness)?;
                    update.preferences.insert(person.id, preferences);
                }
            }
        }
        change(&mut update)?;
        let entry = update.finalize();

        let stored = &update.stored;
        transaction.update_game(game, 0, stored.index(), stored, not_before).await?;
        transaction.set_members(game, &stored.members()).await?;
        transaction.record_use(Some(server), &stored.users(), now).await?;
        if let Some(entry) = &entry {
            transaction.append(game, 0, entry, stored.position()).await?;
        }
        self.metrics.games_opened.inc();
        tracing::info!(%game, %channel, "a game was opened");
        Ok(game)
    }

    /// When delivery may begin for the next new game of `server`.
    fn reserve_start(&self, server: ServerId) -> Moment {
        let now = self.clock.now();
        let mut next_start = self.next_start.lock();
        next_start.retain(|_, at| *at > now);
        let start = next_start.get(&server).copied().unwrap_or(now);
        next_start.insert(server, start + GAP_BETWEEN_GAMES);
        start
    }
}
