//! Opening a game, and filling its seats.

use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::draft::Draft;
use super::people::Habit;
use super::{
    Caller, ChannelId, Closure, GameId, Holder, Pace, Player, Refusal, Result, ServerSettings,
    Sitting, Stage, Table, Venue,
};
use crate::ai::Level;
use crate::rules::{Class, Dice, Format, Game, Seat, Sheet};

/// The label of a practice game's venue.
const PRACTICE: &str = "Practice";

impl Table {
    /// The server's settings, if the caller may open a game there now.
    pub async fn may_open(&self, caller: &Caller) -> Result<ServerSettings> {
        let settings = self.settings(caller).await?;
        if !settings.starters.include(caller) {
            return Err(Refusal::MayNotStart);
        }
        self.check_server_limit(caller.in_server()?).await?;
        Ok(settings)
    }

    /// Opens an empty lobby. What is not given comes from the server's settings.
    pub async fn open(
        &self,
        caller: &Caller,
        venue: Venue,
        format: Option<Format>,
        pace: Option<Pace>,
    ) -> Result<Sitting> {
        let settings = self.may_open(caller).await?;
        let (format, pace) = (format.unwrap_or(settings.format), pace.unwrap_or(settings.pace));
        let mut draft = self.draft(Venue { server: caller.server, ..venue }, format, Some(pace));
        draft.sitting.host = Some(caller.id());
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
    ) -> Result<Sitting> {
        let venue = Venue { server: None, channel: dm, label: PRACTICE.into() };
        let mut draft = self.draft(venue, format, None);
        let mut player = self.newcomer(caller).await?;
        player.sheet = class.map_or(player.sheet, Class::ready_made);
        draft.seat(player)?;
        for &level in opponents {
            draft.seat_computer(level)?;
        }
        draft.start()?;
        self.create(draft).await.map_err(|refusal| match refusal {
            Refusal::ChannelTaken => Refusal::Practising,
            refusal => refusal,
        })
    }

    /// Opens a lobby like a finished game's, with its computers and the caller. Whoever asks for
    /// the same rematch next joins that lobby. `label` is the channel's, as in [`Venue::label`].
    pub async fn rematch(&self, caller: &Caller, game: GameId, label: &str) -> Result<Sitting> {
        let old = self.sitting(caller, game).await?;
        let Stage::Over(closure) = old.stage else { return Err(Refusal::NotOver) };
        if let Some(server) = old.venue.server {
            if let Some(lobby) = self.rematch_lobby(caller, &old).await {
                return self.join(caller, lobby).await;
            }
            // Its players need no leave to play again, unless a moderator stopped them.
            if closure == Closure::Stopped || old.seat_of(caller.id()).is_none() {
                self.may_open(caller).await?;
            }
            self.check_server_limit(server).await?;
        }
        let label = if old.is_practice() { PRACTICE } else { label }.to_owned();
        let mut draft = self.draft(Venue { label, ..old.venue }, old.format, old.pace);
        draft.sitting.host = Some(caller.id());
        draft.sitting.rematch_of = Some(game);
        draft.seat(self.newcomer(caller).await?)?;
        let computers = old.players.iter().filter(|p| matches!(p.holder, Holder::Computer(_)));
        for computer in computers.take(Seat::ALL.len() - 1) {
            draft.seat(Player::new(computer.holder.clone(), computer.sheet, None))?;
        }
        if old.is_practice() {
            draft.start()?;
        }
        match self.create(draft).await {
            Err(Refusal::ChannelTaken) => match self.rematch_lobby(caller, &old).await {
                Some(lobby) => self.join(caller, lobby).await,
                None => Err(Refusal::ChannelTaken),
            },
            outcome => outcome,
        }
    }

    /// Seats the caller, with the party and the standing orders that they last used.
    pub async fn join(&self, caller: &Caller, game: GameId) -> Result<Sitting> {
        let player = self.newcomer(caller).await?;
        self.in_lobby(caller, game, |draft| draft.seat(player)).await
    }

    pub async fn leave(&self, caller: &Caller, game: GameId) -> Result<Sitting> {
        self.in_lobby(caller, game, |draft| {
            let seat = draft.player_of(caller.id())?.seat;
            draft.unseat(seat);
            Ok(())
        })
        .await
    }

    /// Changes the caller's party, and remembers it for their next game.
    pub async fn set_party(&self, caller: &Caller, game: GameId, sheet: Sheet) -> Result<Sitting> {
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
    ) -> Result<Sitting> {
        self.as_host(caller, game, |draft| draft.seat_computer(level)).await
    }

    /// Changes the computer at `index` of [`Sitting::players`].
    pub async fn set_computer(
        &self,
        caller: &Caller,
        game: GameId,
        index: usize,
        level: Option<Level>,
        class: Option<Class>,
    ) -> Result<Sitting> {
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

    /// Removes the computer at `index` of [`Sitting::players`], if there still are `of` them.
    /// Otherwise a doubled click would remove the one that moved up too.
    pub async fn remove_computer(
        &self,
        caller: &Caller,
        game: GameId,
        index: usize,
        of: usize,
    ) -> Result<Sitting> {
        self.as_host(caller, game, |draft| {
            if draft.sitting.players.len() != of {
                return Err(Refusal::Stale);
            }
            let seat = draft.computer(index)?.seat;
            draft.unseat(seat);
            Ok(())
        })
        .await
    }

    pub async fn start(&self, caller: &Caller, game: GameId) -> Result<Sitting> {
        let sitting = self.as_host(caller, game, Draft::start).await?;
        tracing::info!(%game, players = sitting.players.len(), "the game started");
        Ok(sitting)
    }

    /// Closes a lobby.
    pub async fn cancel(&self, caller: &Caller, game: GameId) -> Result<Sitting> {
        self.in_lobby(caller, game, |draft| {
            if !caller.moderator && draft.sitting.host != Some(caller.id()) {
                return Err(Refusal::MayNotCancel);
            }
            draft.close(Closure::Stopped);
            Ok(())
        })
        .await
    }

    fn draft(&self, venue: Venue, format: Format, pace: Option<Pace>) -> Draft {
        let now = self.0.clock.now();
        Draft::new(Sitting::lobby(venue, format, pace, now), now)
    }

    async fn create(&self, mut draft: Draft) -> Result<Sitting> {
        let entry = draft.settle();
        let Draft { sitting, now, .. } = draft;
        let mut transaction = self.0.store.begin().await?;
        let game = transaction.insert_game(sitting.listing(), &sitting, now).await?;
        transaction.set_members(game, &sitting.users(), true).await?;
        if let Some(entry) = &entry {
            transaction.append(game, 0, entry, sitting.position()).await?;
        }
        transaction.commit().await?;
        self.0.metrics.games_opened.inc();
        tracing::info!(%game, channel = %sitting.venue.channel, "a game was opened");
        self.wake(game);
        Ok(Sitting { id: game, ..sitting })
    }

    async fn newcomer(&self, caller: &Caller) -> Result<Player> {
        self.check_person_limit(caller.id()).await?;
        let preferences = self.preferences(caller.id()).await?;
        // A party that was legal when it was saved may not be under later rules.
        let party = preferences.party.filter(|sheet| sheet.check().is_ok());
        let sheet = party.unwrap_or_else(|| Class::Archer.ready_made());
        Ok(Player::new(Holder::Person(caller.person.clone()), sheet, Some(preferences.orders)))
    }

    async fn rematch_lobby(&self, caller: &Caller, old: &Sitting) -> Option<GameId> {
        let latest = self.sitting_in(caller, old.venue.channel).await.ok()?;
        (latest.stage == Stage::Lobby && latest.rematch_of == Some(old.id)).then_some(latest.id)
    }

    async fn in_lobby(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<Sitting> {
        self.update(caller, game, |draft| {
            draft.sitting.check_lobby()?;
            if draft.sitting.parked { Err(Refusal::Parked) } else { change(draft) }
        })
        .await
    }

    /// Changes a lobby in a way that a passer-by may not.
    async fn as_host(
        &self,
        caller: &Caller,
        game: GameId,
        change: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<Sitting> {
        self.in_lobby(caller, game, |draft| {
            let (sitting, user) = (&draft.sitting, caller.id());
            if caller.moderator || sitting.host == Some(user) || sitting.seat_of(user).is_some() {
                change(draft)
            } else {
                Err(Refusal::NotHost)
            }
        })
        .await
    }
}

impl Draft {
    fn seat(&mut self, player: Player) -> Result<()> {
        if player.user().is_some_and(|user| self.sitting.seat_of(user).is_some()) {
            return Err(Refusal::AlreadySeated);
        }
        if self.sitting.players.len() == Seat::ALL.len() {
            return Err(Refusal::Full);
        }
        self.sitting.players.push(player);
        self.arrange();
        Ok(())
    }

    fn seat_computer(&mut self, level: Level) -> Result<()> {
        let taken = |class| self.sitting.players.iter().any(|player| player.sheet.class == class);
        let free: Vec<_> = Class::VARIANTS.iter().copied().filter(|class| !taken(*class)).collect();
        let class = free.choose(&mut rand::rng()).ok_or(Refusal::Full)?;
        self.seat(Player::new(Holder::Computer(level), class.ready_made(), None))
    }

    fn unseat(&mut self, seat: Seat) {
        self.sitting.players.retain(|player| player.seat != seat);
        self.arrange();
    }

    /// Gives everyone the seat that they would have if the game started now.
    fn arrange(&mut self) {
        let seats = Seat::for_players(self.sitting.players.len()).unwrap_or(&Seat::ALL);
        for (player, &seat) in self.sitting.players.iter_mut().zip(seats) {
            player.seat = seat;
        }
    }

    fn computer(&mut self, index: usize) -> Result<&mut Player> {
        let player = self.sitting.players.get_mut(index);
        player.filter(|player| player.person().is_none()).ok_or(Refusal::NotComputer)
    }

    fn start(&mut self) -> Result<()> {
        let sitting = &mut self.sitting;
        if sitting.users().is_empty() {
            return Err(Refusal::NoPerson);
        }
        let sheets: Vec<_> = sitting.players.iter().map(|player| player.sheet).collect();
        sheets.iter().try_for_each(Sheet::check)?;
        let (mut game, events) = Game::new(sitting.format, &sheets, Dice::unpredictable())
            .map_err(|_| Refusal::TooFew)?;
        for player in &mut sitting.players {
            *game.orders_mut(player.seat) = match player.holder {
                Holder::Computer(level) => level.orders(),
                _ => player.orders.take().unwrap_or_default(),
            };
        }
        sitting.game = Some(game);
        sitting.stage = Stage::Playing;
        sitting.host = None;
        self.events = events;
        Ok(())
    }
}
