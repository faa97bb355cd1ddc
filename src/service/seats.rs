//! Leaving a seat to the computer, coming back to it, and finding the board again.

use super::draft::Draft;
use super::{
    Absence, Caller, GameId, Holder, Location, Player, Result, Service, ServiceError, ServiceEvent,
    Stage, StoredGame, UserId,
};
use crate::rules::{Orders, Seat};

impl Service {
    /// A person's open games on every server, those that wait for them first, soonest first.
    pub async fn games_of(&self, user: UserId) -> Result<Vec<StoredGame>> {
        let mut games = self.load_all(self.0.store.games_of(user, true).await?).await?;
        games.sort_by_key(|stored| {
            let deadline = stored.seat_of(user).and_then(|seat| stored.deadline(seat));
            (!stored.waits_for(user), deadline.unwrap_or(u64::MAX), stored.id)
        });
        Ok(games)
    }

    /// Leaves the caller's seat to the computer, or takes it back, in one game or in all of theirs.
    /// Gives the number of games in which that changed something.
    pub async fn set_away(
        &self,
        caller: &Caller,
        game: Option<GameId>,
        away: bool,
    ) -> Result<usize> {
        let (user, mut changed) = (caller.id(), 0);
        let mut change = |draft: &mut Draft| {
            changed += usize::from(draft.set_away(user, away)?);
            Ok(())
        };
        if let Some(game) = game {
            self.update(caller, game, change).await?;
            return Ok(changed);
        }
        // From anywhere, a person reaches their own seats just as they do from a DM.
        let caller = Caller { server: None, moderator: false, ..caller.clone() };
        for stored in self.games_of(user).await? {
            if stored.stage == Stage::Playing && !stored.is_practice() {
                match self.update(&caller, stored.id, &mut change).await {
                    Ok(_)
                    | Err(ServiceError::Over | ServiceError::NotSeated | ServiceError::Rules(_)) => {
                    }
                    Err(refusal) => return Err(refusal),
                }
            }
        }
        Ok(changed)
    }

    /// Gives the caller a seat whose player has dropped out. Whoever dropped out gets their own.
    pub async fn claim(&self, caller: &Caller, game: GameId, seat: Seat) -> Result<StoredGame> {
        self.check_person_limit(caller.id()).await?;
        let orders = self.preferences(caller.id()).await?.orders;
        self.update(caller, game, |draft| {
            let stored = &draft.stored;
            stored.check_playing()?;
            if let Ok(own) = stored.player_of(caller.id()) {
                let dropped_out = own.is_claimable() && draft.set_away(caller.id(), false)?;
                return if dropped_out { Ok(()) } else { Err(ServiceError::AlreadySeated) };
            }
            if !stored.people().any(|player| player.seat == seat && player.is_claimable()) {
                return Err(ServiceError::NothingToClaim);
            }
            draft.notes.push(ServiceEvent::Claimed(seat));
            draft.hand_over(seat, Holder::Person(caller.person.clone()), orders)
        })
        .await
    }

    /// Posts the board of the game in `location` anew, and brings that game back if it is parked.
    /// Where no game is open, a parked game of the caller's on the same server moves in.
    pub async fn show_board(&self, caller: &Caller, location: Location) -> Result<StoredGame> {
        let stored = match self.game_in(caller, location.channel).await {
            Ok(stored) if stored.is_open() => stored,
            here => {
                let mut own = self.games_of(caller.id()).await?.into_iter();
                let stranded = own.find(|own| own.parked && own.location.server == caller.server);
                stranded.map_or(here, Ok)?
            }
        };
        if stored.parked {
            self.admit_retry(caller.id())?;
        } else if !stored.is_open() {
            self.admit_replay(caller.id())?;
        }
        self.update(caller, stored.id, |draft| {
            let stored = &mut draft.stored;
            stored.bulletin.reposts += 1;
            if std::mem::take(&mut stored.parked) {
                tracing::info!(game = %stored.id, channel = %location.channel, "unparking the game");
                stored.location = Location { server: stored.location.server, ..location };
                stored.bulletin.call_anyway = true;
            }
            Ok(())
        })
        .await
    }

    /// Sends the caller's hand to their DM anew, even if that was closed before.
    pub async fn resend_hand(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.admit_retry(caller.id())?;
        self.update(caller, game, |draft| {
            draft.stored.check_playing()?;
            draft.player_of(caller.id())?.resends += 1;
            Ok(())
        })
        .await
    }
}

impl Draft {
    /// Says whether anything changed.
    fn set_away(&mut self, user: UserId, away: bool) -> Result<bool> {
        self.stored.check_playing()?;
        if self.stored.is_practice() {
            return Err(ServiceError::NoDeadline);
        }
        if !self.stored.is_playing(self.stored.player_of(user)?) {
            return Err(crate::rules::Refusal::NotPlaying.into());
        }
        let absence = away.then_some(Absence::Away);
        let player = self.player_of(user)?;
        if std::mem::replace(&mut player.absence, absence) == absence {
            return Ok(false);
        }
        player.missed = 0;
        let seat = player.seat;
        self.notes
            .push(absence.map_or(ServiceEvent::Back(seat), |why| ServiceEvent::Absent(seat, why)));
        Ok(true)
    }

    /// Gives a seat to another holder, with its party and its hand but their own standing orders.
    pub fn hand_over(&mut self, seat: Seat, holder: Holder, orders: Orders) -> Result<()> {
        *self.game()?.orders_mut(seat) = orders;
        let player = self.player(seat)?;
        *player = Player { seat, ..Player::new(holder, player.sheet, None) };
        self.stored.undo.clear();
        self.stored.bulletin.awaited.retain(|awaited| *awaited != seat);
        Ok(())
    }
}
