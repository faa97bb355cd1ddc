//! Leaving a seat to the computer, coming back to it, and claiming an abandoned one.

use std::sync::Arc;

use super::admission::Admission;
use super::game::{Caller, GameUpdate, Holder, ServiceEvent, Stage, StoredGame};
use super::games::Games;
use super::limits::Limiter;
use super::{Result, ServiceError};
use crate::rules::Seat;
use crate::store::{GameFilter, GameId, ServerId, UserId};

pub struct Seats {
    games: Arc<Games>,
    admission: Arc<Admission>,
    limiter: Arc<Limiter>,
}

impl Seats {
    pub(super) fn new(
        games: &Arc<Games>,
        admission: &Arc<Admission>,
        limiter: &Arc<Limiter>,
    ) -> Arc<Self> {
        Arc::new(Self {
            games: games.clone(),
            admission: admission.clone(),
            limiter: limiter.clone(),
        })
    }

    /// Leaves the caller's seat to the computer, or takes it back, in one game or in all of theirs.
    /// Gives the number of games in which that changed something.
    pub async fn set_away(
        &self,
        caller: &Caller,
        game: Option<GameId>,
        away: bool,
    ) -> Result<usize> {
        self.change_absence(caller, game, away, None).await
    }

    /// Like [`Self::set_away`], but the caller comes back by themselves at `until`, in Unix
    /// milliseconds.
    pub async fn set_away_until(
        &self,
        caller: &Caller,
        game: Option<GameId>,
        until: i64,
    ) -> Result<usize> {
        self.change_absence(caller, game, true, Some(until)).await
    }

    /// Lets anyone claim the caller's seat, or takes that offer back.
    pub async fn offer(&self, caller: &Caller, game: GameId, offered: bool) -> Result<StoredGame> {
        self.limiter.check_absence_rate(caller.id())?;
        self.games.update(caller, game, |update| update.offer_seat(caller.id(), offered)).await
    }

    async fn change_absence(
        &self,
        caller: &Caller,
        game: Option<GameId>,
        away: bool,
        until: Option<i64>,
    ) -> Result<usize> {
        self.limiter.check_absence_rate(caller.id())?;
        let (user, mut changed) = (caller.id(), 0);
        let mut change = |update: &mut GameUpdate| {
            let has_left_or_returned = update.set_away(user, away)?;
            let has_new_return = update.set_return(user, until)? && away;
            changed += usize::from(has_left_or_returned || has_new_return);
            Ok(())
        };
        if let Some(game) = game {
            self.games.update(caller, game, change).await?;
            return Ok(changed);
        }
        // Act as if from a DM, which gives access to their own games on every server.
        let caller = Caller { server: None, moderator: false, ..caller.clone() };
        for stored in self.games.of_user(user).await? {
            if stored.stage == Stage::Playing && !stored.is_practice() {
                match self.games.update(&caller, stored.id, &mut change).await {
                    Ok(_)
                    | Err(
                        ServiceError::Over
                        | ServiceError::NotSeated
                        | ServiceError::LeftServer
                        | ServiceError::Rules(_),
                    ) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(changed)
    }

    /// Records in each of a person's games on `server` that they have left it.
    pub async fn mark_left_server(&self, server: ServerId, user: UserId) -> Result<()> {
        let filter = GameFilter::OnServer(server);
        for stored in self.games.first_of_user(user, filter, usize::MAX).await? {
            self.games.commit_and_wake(stored.id, |update| update.mark_left_server(user)).await?;
        }
        Ok(())
    }

    /// Gives the caller a seat whose player has dropped out, or has offered it. Whoever dropped out
    /// gets their own.
    pub async fn claim(&self, caller: &Caller, game: GameId, seat: Seat) -> Result<StoredGame> {
        let orders = self.admission.check(caller.server, caller.id()).await?.orders;
        self.games
            .update(caller, game, |update| {
                let stored = &update.stored;
                stored.check_playing()?;
                if let Ok(own) = stored.player_of(caller.id()) {
                    let dropped_out = own.is_claimable() && update.set_away(caller.id(), false)?;
                    return if dropped_out { Ok(()) } else { Err(ServiceError::AlreadySeated) };
                }
                if !stored.people().any(|player| player.seat == seat && player.is_open_to_claims())
                {
                    return Err(ServiceError::NothingToClaim);
                }
                update.service_events.push(ServiceEvent::Claimed(seat));
                update.hand_over(seat, Holder::Person(caller.person.clone()), orders)
            })
            .await
    }
}
