//! Opening a lobby, filling its seats and starting its game.

use std::sync::Arc;
use std::time::Duration;

use super::admission::Admission;
use super::game::{
    Caller, EndReason, GameKind, GameUpdate, Holder, Location, Pace, Player, Randomness, Stage,
    StoredGame,
};
use super::games::Games;
use super::limits::Limiter;
use super::preferences::{PreferenceChange, Preferences};
use super::settings::{ServerSettings, Settings};
use super::{Result, ServiceError};
use crate::ai::Level;
use crate::rules::{Class, Format, Preset, Rules, Seat, Sheet};
use crate::store::{ChannelId, GameFilter, GameId, UserId};

/// What is stored as a practice game's [`Location::label`].
const PRACTICE: &str = "Practice";
/// For how long after joining a lobby someone is taken to be online.
const TAKEN_AS_ONLINE: Duration = Duration::from_mins(30);

/// What is asked of a new lobby. What is not given comes from the server's settings.
#[derive(Debug, Clone, Copy, Default)]
pub struct LobbyOptions {
    pub format: Option<Format>,
    pub pace: Option<Pace>,
    pub preset: Option<Preset>,
    pub kind: GameKind,
}

pub struct Lobbies {
    games: Arc<Games>,
    admission: Arc<Admission>,
    settings: Arc<Settings>,
    limiter: Arc<Limiter>,
    randomness: Randomness,
    /// The rules of new lobbies. A lobby that is already open keeps its own.
    rules: Rules,
}

impl Lobbies {
    pub(super) fn new(
        games: &Arc<Games>,
        admission: &Arc<Admission>,
        settings: &Arc<Settings>,
        limiter: &Arc<Limiter>,
        randomness: Randomness,
        rules: Rules,
    ) -> Arc<Self> {
        Arc::new(Self {
            games: games.clone(),
            admission: admission.clone(),
            settings: settings.clone(),
            limiter: limiter.clone(),
            randomness,
            rules,
        })
    }

    /// The server's settings, if the caller may open a game there now.
    pub async fn may_open(&self, caller: &Caller) -> Result<ServerSettings> {
        let settings = self.settings.get(caller).await?;
        if !settings.starters.include(caller) {
            return Err(ServiceError::MayNotStart);
        }
        self.limiter.check_server_games(caller.in_server()?).await?;
        Ok(settings)
    }

    /// Counts a lobby that the caller is about to open. Call it before a thread is made for it.
    pub fn count_lobby(&self, caller: &Caller) -> Result<()> {
        // A moderator sets up many games at a time, and can clear the channel anyway.
        if caller.moderator { Ok(()) } else { self.limiter.check_lobby_rate(caller) }
    }

    /// Opens an empty lobby.
    pub async fn open_with(
        &self,
        caller: &Caller,
        location: Location,
        options: LobbyOptions,
    ) -> Result<StoredGame> {
        let LobbyOptions { format, pace, preset, kind } = options;
        let settings = self.may_open(caller).await?;
        let (format, pace) = (format.unwrap_or(settings.format), pace.unwrap_or(settings.pace));
        let mut update = self.games.new_lobby(
            Location { server: caller.server, ..location },
            self.rules.with_preset(preset.unwrap_or(settings.preset)),
            format,
            Some(pace),
        );
        update.stored.host = Some(caller.id());
        update.stored.kind = kind;
        update.stored.host_plays = !caller.moderator;
        self.games.create(update).await
    }

    /// Checks that the caller may start a practice game, and counts the attempt. Call it before
    /// anything is sent to their DM.
    pub async fn may_practise(&self, caller: &Caller) -> Result<()> {
        if !self.games.first_of_user(caller.id(), GameFilter::Practice, 1).await?.is_empty() {
            return Err(ServiceError::Practising);
        }
        self.limiter.check_person_games(caller.id()).await?;
        self.limiter.check_replay_rate(caller.id())
    }

    /// Starts a game against one to three computers in `dm`, the caller's DM with the bot. With no
    /// `preset`, their first has the starter rules and later ones the complete rules.
    pub async fn practice_with(
        &self,
        caller: &Caller,
        dm: ChannelId,
        format: Format,
        class: Option<Class>,
        opponents: &[Level],
        preset: Option<Preset>,
    ) -> Result<StoredGame> {
        let location = Location { server: None, channel: dm, label: PRACTICE.into() };
        let mut preferences = self.admission.check(None, caller.id()).await?;
        let usual = if preferences.has_practised { Preset::Complete } else { Preset::Starter };
        let rules = self.rules.with_preset(preset.unwrap_or(usual));
        let mut update = self.games.new_lobby(location, rules, format, None);
        update.preference_change = Some((caller.id(), PreferenceChange::Practised));
        if let Some(class) = class {
            preferences.party = Some(rules.ready_made(class));
        }
        update.seat_person(&caller.person, &preferences, self.randomness)?;
        for &level in opponents {
            update.seat_computer(level, self.randomness)?;
        }
        update.start(self.randomness)?;
        self.games.create(update).await.map_err(|error| match error {
            ServiceError::ChannelTaken => ServiceError::Practising,
            error => error,
        })
    }

    /// Opens a lobby like a finished game's, with its computers and the caller, and invites its
    /// other players. Whoever asks for the same rematch next joins that lobby.
    /// `label` is the channel's, as in [`Location::label`].
    pub async fn rematch(&self, caller: &Caller, game: GameId, label: &str) -> Result<StoredGame> {
        self.rematch_with(caller, game, label, None).await
    }

    /// Like [`Self::rematch`]. A lobby that it opens has `preset`, if one is given.
    pub async fn rematch_with(
        &self,
        caller: &Caller,
        game: GameId,
        label: &str,
        preset: Option<Preset>,
    ) -> Result<StoredGame> {
        let old = self.games.get(caller, game).await?;
        let rules = self.rules.with_preset(preset.unwrap_or(old.rules.preset()));
        let Stage::Over(reason) = old.stage else { return Err(ServiceError::NotOver) };
        if let Some(server) = old.location.server {
            caller.in_server()?;
            if let Some(lobby) = self.rematch_lobby(caller, &old).await {
                return self.join(caller, lobby).await;
            }
            // Its players need no permission to play again, unless a moderator ended the game.
            if reason == EndReason::Stopped || old.seat_of(caller.id()).is_none() {
                self.may_open(caller).await?;
            }
            self.limiter.check_server_games(server).await?;
        }
        self.limiter.check_lobby_rate(caller)?;
        let label = if old.is_practice() { PRACTICE } else { label }.to_owned();
        let mut update = self.games.new_lobby(
            Location { label, ..old.location.clone() },
            rules,
            old.format,
            old.pace,
        );
        update.stored.host = Some(caller.id());
        update.stored.rematch_of = Some(game);
        update.stored.kind = old.kind.for_rematch();
        let mut preferences = self.preferences_for_seat(caller).await?;
        // A practice game's class is not saved among their preferences.
        if let Ok(Player { sheet, .. }) = old.player_of(caller.id())
            && old.is_practice()
            && preferences.party.is_none_or(|saved| saved.class != sheet.class)
        {
            preferences.party = Some(rules.ready_made(sheet.class));
        }
        update.seat_person(&caller.person, &preferences, self.randomness)?;
        let computers = old.players.iter().filter(|p| matches!(p.holder, Holder::Computer(_)));
        for computer in computers.take(Seat::ALL.len() - 1) {
            // The old game may have been played under another edition.
            let sheet = rules.ready_made(computer.sheet.class);
            update.seat(Player::new(computer.holder.clone(), sheet, None))?;
        }
        let is_old = |latest: StoredGame| latest.id == old.id;
        if old.is_practice() {
            update.start(self.randomness)?;
        } else if self.games.in_channel(caller, old.location.channel).await.is_ok_and(is_old) {
            // Only the first rematch invites, or closing and reopening it could ping for ever.
            let players = old.players.iter().filter(|player| !player.is_claimable());
            let others = players.filter_map(Player::user).filter(|&user| user != caller.id());
            update.invite(others.collect());
        }
        match self.games.create(update).await {
            Err(ServiceError::ChannelTaken) => match self.rematch_lobby(caller, &old).await {
                Some(lobby) => self.join(caller, lobby).await,
                None => Err(ServiceError::ChannelTaken),
            },
            outcome => outcome,
        }
    }

    /// Seats the caller, with the party and the standing orders that they last used.
    pub async fn join(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let preferences = self.preferences_for_seat(caller).await?;
        self.in_lobby(caller, game, |update| {
            update.seat_person(&caller.person, &preferences, self.randomness)
        })
        .await
    }

    /// Takes the seat that a challenge has reserved for the caller. The last to do so starts the
    /// game.
    pub async fn accept(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let preferences = self.preferences_for_seat(caller).await?;
        self.in_lobby(caller, game, |update| {
            let user = caller.id();
            if update.stored.challenged().contains(&user) && update.stored.seat_of(user).is_none() {
                update.seat_person(&caller.person, &preferences, self.randomness)?;
            }
            update.answer_challenge(user)?;
            if update.stored.challenged().is_empty() && update.stored.players.len() > 1 {
                update.start(self.randomness)?;
            }
            Ok(())
        })
        .await
    }

    /// Gives up the caller's seat, or declines the one that is reserved for them.
    pub async fn leave(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.in_lobby(caller, game, |update| {
            if update.free_seat_of(caller.id()) { Ok(()) } else { Err(ServiceError::NotSeated) }
        })
        .await
    }

    /// Frees someone's seat, as only the host and moderators may.
    pub async fn unseat(&self, caller: &Caller, game: GameId, user: UserId) -> Result<StoredGame> {
        self.in_lobby(caller, game, |update| {
            if !caller.moderator && update.stored.host != Some(caller.id()) {
                return Err(ServiceError::MayNotCancel);
            }
            if update.free_seat_of(user) { Ok(()) } else { Err(ServiceError::Stale) }
        })
        .await
    }

    /// Changes the caller's party, and remembers it for their next game. If they have no seat, the
    /// same change gives them one, so the game cannot start in between.
    pub async fn set_party(
        &self,
        caller: &Caller,
        game: GameId,
        sheet: Sheet,
    ) -> Result<StoredGame> {
        let preferences = self.preferences_for_seat(caller).await;
        self.in_lobby(caller, game, |update| {
            update.stored.rules.check(&sheet)?;
            if update.stored.seat_of(caller.id()).is_none() {
                update.seat_person(&caller.person, &preferences?, self.randomness)?;
            }
            update.player_of(caller.id())?.sheet = sheet;
            update.preference_change = Some((caller.id(), PreferenceChange::Party(sheet)));
            Ok(())
        })
        .await
    }

    /// Seats a computer player, with a class that nobody has yet.
    pub async fn add_computer(
        &self,
        caller: &Caller,
        game: GameId,
        level: Level,
    ) -> Result<StoredGame> {
        self.as_host(caller, game, |update| update.seat_computer(level, self.randomness)).await
    }

    /// Changes the computer at `index` of [`StoredGame::players`].
    pub async fn set_computer(
        &self,
        caller: &Caller,
        game: GameId,
        index: usize,
        level: Option<Level>,
        class: Option<Class>,
    ) -> Result<StoredGame> {
        self.as_host(caller, game, |update| {
            let rules = update.stored.rules;
            let computer = update.computer(index)?;
            if let Some(level) = level {
                computer.holder = Holder::Computer(level);
            }
            if let Some(class) = class {
                computer.sheet = rules.ready_made(class);
            }
            Ok(())
        })
        .await
    }

    /// Removes the computer at `index` of [`StoredGame::players`], if the lobby still has
    /// `player_count` players. Otherwise a double click would also remove the next computer.
    pub async fn remove_computer(
        &self,
        caller: &Caller,
        game: GameId,
        index: usize,
        player_count: usize,
    ) -> Result<StoredGame> {
        self.as_host(caller, game, |update| {
            if update.stored.players.len() != player_count {
                return Err(ServiceError::Stale);
            }
            let seat = update.computer(index)?.seat;
            update.unseat(seat);
            Ok(())
        })
        .await
    }

    pub async fn start(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let start = |update: &mut GameUpdate| {
            update.stored.check_may_start(caller, update.now)?;
            update.start(self.randomness)
        };
        let stored = self.as_host(caller, game, start).await?;
        tracing::info!(%game, players = stored.players.len(), "the game started");
        Ok(stored)
    }

    /// Gives a lobby the live pace, or its slow pace back. Someone who joined for slow play would
    /// miss turns, so a player may do this only while no other person has joined, and the host only
    /// if the others have just joined.
    pub async fn set_live_pace(
        &self,
        caller: &Caller,
        game: GameId,
        live: bool,
    ) -> Result<StoredGame> {
        self.in_lobby(caller, game, |update| {
            let (stored, user) = (&update.stored, caller.id());
            if !caller.moderator && stored.host != Some(user) && stored.users() != [user] {
                return Err(ServiceError::MayNotSetPace);
            }
            let may_be_offline = |player: &&Player| {
                player.seated_at.is_none_or(|at| update.now.since(at) > TAKEN_AS_ONLINE)
            };
            let mut absent = stored.players.iter().filter(may_be_offline).filter_map(Player::user);
            if live && let Some(other) = absent.find(|&other| other != user) {
                return Err(ServiceError::MayBeOffline(other));
            }
            update.set_live_pace(live);
            Ok(())
        })
        .await
    }

    /// Closes a lobby.
    pub async fn cancel(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.in_lobby(caller, game, |update| {
            if !caller.moderator && update.stored.host != Some(caller.id()) {
                return Err(ServiceError::MayNotCancel);
            }
            update.close(EndReason::Stopped);
            Ok(())
        })
        .await
    }

    /// The caller's preferences, if they may take a seat in one more game.
    async fn preferences_for_seat(&self, caller: &Caller) -> Result<Preferences> {
        self.admission.check(caller.server, caller.id()).await
    }

    /// The lobby that is already open as a rematch of `old`, if there is one.
    async fn rematch_lobby(&self, caller: &Caller, old: &StoredGame) -> Option<GameId> {
        let latest = self.games.in_channel(caller, old.location.channel).await.ok()?;
        (latest.stage == Stage::Lobby && latest.rematch_of == Some(old.id)).then_some(latest.id)
    }

    async fn in_lobby(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<StoredGame> {
        caller.in_server()?;
        self.games
            .update(caller, game, |update| {
                update.stored.check_lobby()?;
                if update.stored.parked { Err(ServiceError::Parked) } else { change(update) }
            })
            .await
    }

    /// Changes a lobby in a way that only its host, its players and moderators may.
    async fn as_host(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<StoredGame> {
        self.in_lobby(caller, game, |update| {
            let (stored, user) = (&update.stored, caller.id());
            if caller.moderator || stored.host == Some(user) || stored.seat_of(user).is_some() {
                change(update)
            } else {
                Err(ServiceError::NotHost)
            }
        })
        .await
    }
}

/// Shorter forms for tests that do not care about the preset.
#[cfg(test)]
impl Lobbies {
    pub async fn open(
        &self,
        caller: &Caller,
        location: Location,
        format: Option<Format>,
        pace: Option<Pace>,
    ) -> Result<StoredGame> {
        self.open_with(caller, location, LobbyOptions { format, pace, ..Default::default() }).await
    }

    pub async fn practice(
        &self,
        caller: &Caller,
        dm: ChannelId,
        format: Format,
        class: Option<Class>,
        opponents: &[Level],
    ) -> Result<StoredGame> {
        self.practice_with(caller, dm, format, class, opponents, Some(Preset::Complete)).await
    }
}
