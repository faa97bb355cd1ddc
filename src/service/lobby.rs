//! Opening a game, and filling its seats.

use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::draft::Draft;
use super::people::Habit;
use super::{
    Caller, ChannelId, EndReason, GameId, Holder, Location, Pace, Player, Randomness, Result,
    ServerSettings, Service, ServiceError, Stage, StoredGame,
};
use crate::ai::Level;
use crate::rules::{Class, Format, Game, Seat, Sheet};

/// The label of a practice game's venue.
const PRACTICE: &str = "Practice";

impl Service {
    /// The server's settings, if the caller may open a game there now.
    pub async fn may_open(&self, caller: &Caller) -> Result<ServerSettings> {
        let settings = self.settings(caller).await?;
        if !settings.starters.include(caller) {
            return Err(ServiceError::MayNotStart);
        }
        self.check_server_limit(caller.in_server()?).await?;
        Ok(settings)
    }

    /// Opens an empty lobby. What is not given comes from the server's settings.
    pub async fn open(
        &self,
        caller: &Caller,
        location: Location,
        format: Option<Format>,
        pace: Option<Pace>,
    ) -> Result<StoredGame> {
        let settings = self.may_open(caller).await?;
        let (format, pace) = (format.unwrap_or(settings.format), pace.unwrap_or(settings.pace));
        let mut draft =
            self.draft(Location { server: caller.server, ..location }, format, Some(pace));
        draft.stored.host = Some(caller.id());
        self.create(draft).await
    }

    /// Starts a game against one to three computers in `dm`, the caller's DM with the bot.
    pub async fn practice(
        &self,
        caller: &Caller,
        dm: ChannelId,
        format: Format,
        class: Option<Class>,
        opponents: &[Level],
    ) -> Result<StoredGame> {
        let location = Location { server: None, channel: dm, label: PRACTICE.into() };
        let mut draft = self.draft(location, format, None);
        let mut player = self.newcomer(caller).await?;
        player.sheet = class.map_or(player.sheet, Class::ready_made);
        draft.seat(player)?;
        for &level in opponents {
            draft.seat_computer(level, self.0.randomness)?;
        }
        draft.start(self.0.randomness)?;
        self.create(draft).await.map_err(|refusal| match refusal {
            ServiceError::ChannelTaken => ServiceError::Practising,
            refusal => refusal,
        })
    }

    /// Opens a lobby like a finished game's, with its computers and the caller. Whoever asks for
    /// the same rematch next joins that lobby. `label` is the channel's, as in [`Location::label`].
    pub async fn rematch(&self, caller: &Caller, game: GameId, label: &str) -> Result<StoredGame> {
        let old = self.game(caller, game).await?;
        let Stage::Over(closure) = old.stage else { return Err(ServiceError::NotOver) };
        if let Some(server) = old.location.server {
            if let Some(lobby) = self.rematch_lobby(caller, &old).await {
                return self.join(caller, lobby).await;
            }
            // Its players need no leave to play again, unless a moderator stopped them.
            if closure == EndReason::Stopped || old.seat_of(caller.id()).is_none() {
                self.may_open(caller).await?;
            }
            self.check_server_limit(server).await?;
        }
        let label = if old.is_practice() { PRACTICE } else { label }.to_owned();
        let mut draft = self.draft(Location { label, ..old.location }, old.format, old.pace);
        draft.stored.host = Some(caller.id());
        draft.stored.rematch_of = Some(game);
        draft.seat(self.newcomer(caller).await?)?;
        let computers = old.players.iter().filter(|p| matches!(p.holder, Holder::Computer(_)));
        for computer in computers.take(Seat::ALL.len() - 1) {
            draft.seat(Player::new(computer.holder.clone(), computer.sheet, None))?;
        }
        if old.is_practice() {
            draft.start(self.0.randomness)?;
        }
        match self.create(draft).await {
            Err(ServiceError::ChannelTaken) => match self.rematch_lobby(caller, &old).await {
                Some(lobby) => self.join(caller, lobby).await,
                None => Err(ServiceError::ChannelTaken),
            },
            outcome => outcome,
        }
    }

    /// Seats the caller, with the party and the standing orders that they last used.
    pub async fn join(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let player = self.newcomer(caller).await?;
        self.in_lobby(caller, game, |draft| draft.seat(player)).await
    }

    pub async fn leave(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.in_lobby(caller, game, |draft| {
            let seat = draft.player_of(caller.id())?.seat;
            draft.unseat(seat);
            Ok(())
        })
        .await
    }

    /// Changes the caller's party, and remembers it for their next game.
    pub async fn set_party(
        &self,
        caller: &Caller,
        game: GameId,
        sheet: Sheet,
    ) -> Result<StoredGame> {
        sheet.check()?;
        self.in_lobby(caller, game, |draft| {
            draft.player_of(caller.id())?.sheet = sheet;
            draft.habit = Some((caller.id(), Habit::Party(sheet)));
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
        self.as_host(caller, game, |draft| draft.seat_computer(level, self.0.randomness)).await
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
        self.as_host(caller, game, |draft| {
            let computer = draft.computer(index)?;
            if let Some(level) = level {
                computer.holder = Holder::Computer(level);
            }
            computer.sheet = class.map_or(computer.sheet, Class::ready_made);
            Ok(())
        })
        .await
    }

    /// Removes the computer at `index` of [`StoredGame::players`], if there still are `of` them.
    /// Otherwise a doubled click would remove the one that moved up too.
    pub async fn remove_computer(
        &self,
        caller: &Caller,
        game: GameId,
        index: usize,
        of: usize,
    ) -> Result<StoredGame> {
        self.as_host(caller, game, |draft| {
            if draft.stored.players.len() != of {
                return Err(ServiceError::Stale);
            }
            let seat = draft.computer(index)?.seat;
            draft.unseat(seat);
            Ok(())
        })
        .await
    }

    pub async fn start(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        let stored = self.as_host(caller, game, |draft| draft.start(self.0.randomness)).await?;
        tracing::info!(%game, players = stored.players.len(), "the game started");
        Ok(stored)
    }

    /// Closes a lobby.
    pub async fn cancel(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.in_lobby(caller, game, |draft| {
            if !caller.moderator && draft.stored.host != Some(caller.id()) {
                return Err(ServiceError::MayNotCancel);
            }
            draft.close(EndReason::Stopped);
            Ok(())
        })
        .await
    }

    fn draft(&self, location: Location, format: Format, pace: Option<Pace>) -> Draft {
        let now = self.0.clock.now();
        Draft::new(StoredGame::lobby(location, format, pace, now), now)
    }

    async fn create(&self, mut draft: Draft) -> Result<StoredGame> {
        let entry = draft.settle();
        let Draft { stored, now, .. } = draft;
        let mut transaction = self.0.store.begin().await?;
        let game = transaction.insert_game(stored.listing(), &stored, now).await?;
        transaction.set_members(game, &stored.users(), true).await?;
        if let Some(entry) = &entry {
            transaction.append(game, 0, entry, stored.position()).await?;
        }
        transaction.commit().await?;
        self.0.metrics.games_opened.inc();
        tracing::info!(%game, channel = %stored.location.channel, "a game was opened");
        self.wake(game);
        Ok(StoredGame { id: game, ..stored })
    }

    async fn newcomer(&self, caller: &Caller) -> Result<Player> {
        self.check_person_limit(caller.id()).await?;
        let preferences = self.preferences(caller.id()).await?;
        // A party that was legal when it was saved may not be under later rules.
        let party = preferences.party.filter(|sheet| sheet.check().is_ok());
        let sheet = party.unwrap_or_else(|| Class::Archer.ready_made());
        Ok(Player::new(Holder::Person(caller.person.clone()), sheet, Some(preferences.orders)))
    }

    async fn rematch_lobby(&self, caller: &Caller, old: &StoredGame) -> Option<GameId> {
        let latest = self.game_in(caller, old.location.channel).await.ok()?;
        (latest.stage == Stage::Lobby && latest.rematch_of == Some(old.id)).then_some(latest.id)
    }

    async fn in_lobby(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<StoredGame> {
        self.update(caller, game, |draft| {
            draft.stored.check_lobby()?;
            if draft.stored.parked { Err(ServiceError::Parked) } else { change(draft) }
        })
        .await
    }

    /// Changes a lobby in a way that a passer-by may not.
    async fn as_host(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<StoredGame> {
        self.in_lobby(caller, game, |draft| {
            let (stored, user) = (&draft.stored, caller.id());
            if caller.moderator || stored.host == Some(user) || stored.seat_of(user).is_some() {
                change(draft)
            } else {
                Err(ServiceError::NotHost)
            }
        })
        .await
    }
}

impl Draft {
    fn seat(&mut self, player: Player) -> Result<()> {
        if player.user().is_some_and(|user| self.stored.seat_of(user).is_some()) {
            return Err(ServiceError::AlreadySeated);
        }
        if self.stored.players.len() == Seat::ALL.len() {
            return Err(ServiceError::Full);
        }
        self.stored.players.push(player);
        self.arrange();
        Ok(())
    }

    fn seat_computer(&mut self, level: Level, randomness: Randomness) -> Result<()> {
        let taken = |class| self.stored.players.iter().any(|player| player.sheet.class == class);
        let free: Vec<_> = Class::VARIANTS.iter().copied().filter(|class| !taken(*class)).collect();
        let class =
            free.choose(&mut randomness.class_rng(&self.stored)).ok_or(ServiceError::Full)?;
        self.seat(Player::new(Holder::Computer(level), class.ready_made(), None))
    }

    fn unseat(&mut self, seat: Seat) {
        self.stored.players.retain(|player| player.seat != seat);
        self.arrange();
    }

    /// Gives everyone the seat that they would have if the game started now.
    fn arrange(&mut self) {
        let seats = Seat::for_players(self.stored.players.len()).unwrap_or(&Seat::ALL);
        for (player, &seat) in self.stored.players.iter_mut().zip(seats) {
            player.seat = seat;
        }
    }

    fn computer(&mut self, index: usize) -> Result<&mut Player> {
        let player = self.stored.players.get_mut(index);
        player.filter(|player| player.person().is_none()).ok_or(ServiceError::NotComputer)
    }

    fn start(&mut self, randomness: Randomness) -> Result<()> {
        let stored = &mut self.stored;
        if stored.users().is_empty() {
            return Err(ServiceError::NoPerson);
        }
        let sheets: Vec<_> = stored.players.iter().map(|player| player.sheet).collect();
        sheets.iter().try_for_each(Sheet::check)?;
        let (mut game, events) = Game::new(stored.format, &sheets, randomness.dice(stored))
            .map_err(|_| ServiceError::TooFew)?;
        for player in &mut stored.players {
            *game.orders_mut(player.seat) = match player.holder {
                Holder::Computer(level) => level.orders(),
                _ => player.orders.take().unwrap_or_default(),
            };
        }
        stored.game = Some(game);
        stored.stage = Stage::Playing;
        stored.host = None;
        self.events = events;
        Ok(())
    }
}
