//! Requests to send a game's messages again. They only change the game; delivery does the sending.

use std::sync::Arc;

use super::Result;
use super::game::{Caller, Location, StoredGame};
use super::games::Games;
use super::limits::Limiter;
use crate::store::GameId;

pub struct Resend {
    games: Arc<Games>,
    limiter: Arc<Limiter>,
}

impl Resend {
    pub(super) fn new(games: &Arc<Games>, limiter: &Arc<Limiter>) -> Arc<Self> {
        Arc::new(Self { games: games.clone(), limiter: limiter.clone() })
    }

    /// Posts the turn message of the game in `location` again, and unparks the game if need be.
    pub async fn turn_message(&self, caller: &Caller, location: Location) -> Result<StoredGame> {
        let stored = self.games.in_channel(caller, location.channel).await?;
        if stored.parked {
            self.limiter.check_retry_rate(caller.id())?;
        } else {
            self.limiter.check_repost_rate(caller, stored.seat_of(caller.id()).is_some())?;
        }
        if !stored.is_open() {
            self.limiter.check_replay_rate(caller.id())?;
        }
        let change = self.games.update(caller, stored.id, |update| {
            let stored = &mut update.stored;
            if stored.parked {
                tracing::info!(game = %stored.id, channel = %location.channel, "unparking the game");
                update.unpark();
            } else {
                stored.turn_message.reposts += 1;
            }
            Ok(())
        });
        change.await
    }

    /// Sends the caller's hand to their DM again, even if their DMs were closed before.
    pub async fn hand(&self, caller: &Caller, game: GameId) -> Result<StoredGame> {
        self.limiter.check_retry_rate(caller.id())?;
        let change = self.games.update(caller, game, |update| {
            update.stored.check_playing()?;
            update.player_of(caller.id())?.resends += 1;
            Ok(())
        });
        change.await
    }
}
