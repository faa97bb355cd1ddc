//! Leaving a seat to the computer, coming back to it, and finding the board again.

use super::draft::Draft;
use super::{
    Absence, Caller, GameId, Holder, Note, Player, Refusal, Result, Sitting, Stage, Table, UserId,
    Venue,
};
use crate::rules::{Orders, Seat};

impl Table {
    /// A person's open games on every server, those that wait for them first, soonest first.
    pub async fn games_of(&self, user: UserId) -> Result<Vec<Sitting>> {
        let mut sittings = self.load_all(self.0.store.games_of(user, true).await?).await?;
        sittings.sort_by_key(|sitting| {
            let deadline = sitting.seat_of(user).and_then(|seat| sitting.deadline(seat));
            (!sitting.waits_for(user), deadline.unwrap_or(u64::MAX), sitting.id)
        });
        Ok(sittings)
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
        for sitting in self.games_of(user).await? {
            if sitting.stage == Stage::Playing && !sitting.is_practice() {
                match self.update(&caller, sitting.id, &mut change).await {
                    Ok(_) | Err(Refusal::Over | Refusal::NotSeated | Refusal::Rules(_)) => {}
                    Err(refusal) => return Err(refusal),
                }
            }
        }
        Ok(changed)
    }

    /// Gives the caller a seat whose player has dropped out. Whoever dropped out gets their own.
    pub async fn claim(&self, caller: &Caller, game: GameId, seat: Seat) -> Result<Sitting> {
        self.check_person_limit(caller.id()).await?;
        let orders = self.preferences(caller.id()).await?.orders;
        self.update(caller, game, |draft| {
            let sitting = &draft.sitting;
            sitting.check_playing()?;
            if let Ok(own) = sitting.player_of(caller.id()) {
                let dropped_out = own.is_claimable() && draft.set_away(caller.id(), false)?;
                return if dropped_out { Ok(()) } else { Err(Refusal::AlreadySeated) };
            }
            if !sitting.people().any(|player| player.seat == seat && player.is_claimable()) {
                return Err(Refusal::NothingToClaim);
            }
            draft.notes.push(Note::Claimed(seat));
            draft.hand_over(seat, Holder::Person(caller.person.clone()), orders)
        })
        .await
    }

    /// Posts the board of the game in `venue` anew, and brings that game back if it is parked.
    /// Where no game is open, a parked game of the caller's on the same server moves in.
    pub async fn show_board(&self, caller: &Caller, venue: Venue) -> Result<Sitting> {
        let sitting = match self.sitting_in(caller, venue.channel).await {
            Ok(sitting) if sitting.is_open() => sitting,
            here => {
                let mut own = self.games_of(caller.id()).await?.into_iter();
                let stranded = own.find(|own| own.parked && own.venue.server == caller.server);
                stranded.map_or(here, Ok)?
            }
        };
        if sitting.parked {
            self.admit_retry(caller.id())?;
        } else if !sitting.is_open() {
            self.admit_replay(caller.id())?;
        }
        self.update(caller, sitting.id, |draft| {
            let sitting = &mut draft.sitting;
            sitting.bulletin.reposts += 1;
            if std::mem::take(&mut sitting.parked) {
                tracing::info!(game = %sitting.id, channel = %venue.channel, "unparking the game");
                sitting.venue = Venue { server: sitting.venue.server, ..venue };
                sitting.bulletin.call_anyway = true;
            }
            Ok(())
        })
        .await
    }

    /// Sends the caller's hand to their DM anew, even if that was closed before.
    pub async fn resend_hand(&self, caller: &Caller, game: GameId) -> Result<Sitting> {
        self.admit_retry(caller.id())?;
        self.update(caller, game, |draft| {
            draft.sitting.check_playing()?;
            draft.player_of(caller.id())?.resends += 1;
            Ok(())
        })
        .await
    }
}

impl Draft {
    /// Says whether anything changed.
    fn set_away(&mut self, user: UserId, away: bool) -> Result<bool> {
        self.sitting.check_playing()?;
        if self.sitting.is_practice() {
            return Err(Refusal::NoDeadline);
        }
        if !self.sitting.is_playing(self.sitting.player_of(user)?) {
            return Err(crate::rules::Refusal::NotPlaying.into());
        }
        let absence = away.then_some(Absence::Away);
        let player = self.player_of(user)?;
        if std::mem::replace(&mut player.absence, absence) == absence {
            return Ok(false);
        }
        player.missed = 0;
        let seat = player.seat;
        self.notes.push(absence.map_or(Note::Back(seat), |why| Note::Absent(seat, why)));
        Ok(true)
    }

    /// Gives a seat to another holder, with its party and its hand but their own standing orders.
    pub fn hand_over(&mut self, seat: Seat, holder: Holder, orders: Orders) -> Result<()> {
        *self.game()?.orders_mut(seat) = orders;
        let player = self.player(seat)?;
        *player = Player { seat, ..Player::new(holder, player.sheet, None) };
        self.sitting.undo.clear();
        self.sitting.bulletin.awaited.retain(|awaited| *awaited != seat);
        Ok(())
    }
}
