//! Wins and ratings, kept for each server.

mod rating;

use std::sync::Arc;

use async_trait::async_trait;

use super::Result;
use super::game::{Caller, EndReason, Stage, StoredGame};
use super::games::GameEndListener;
use crate::store::{Standing, Store, Transaction, UserId};

pub struct Results {
    store: Arc<Store>,
}

impl Results {
    pub(super) fn new(store: &Arc<Store>) -> Arc<Self> {
        Arc::new(Self { store: store.clone() })
    }

    /// A person's results on the caller's server, if they have finished a game there.
    pub async fn stats(&self, caller: &Caller, user: UserId) -> Result<Option<Standing>> {
        Ok(self.store.standing(caller.in_server()?, user).await?)
    }

    /// The `most` best rated people of the caller's server, best first.
    pub async fn leaderboard(&self, caller: &Caller, most: u32) -> Result<Vec<Standing>> {
        Ok(self.store.leaders(caller.in_server()?, most).await?)
    }
}

#[async_trait]
impl GameEndListener for Results {
    /// Counts a game that has just ended. People are rated by their order among themselves.
    async fn game_ended(&self, transaction: &mut Transaction, stored: &StoredGame) -> Result<()> {
        let (Some(server), Some(position)) = (stored.location.server, stored.position()) else {
            return Ok(());
        };
        if matches!(stored.stage, Stage::Over(EndReason::Stopped | EndReason::Expired)) {
            return Ok(());
        }
        let mut standings = Vec::new();
        for (place, seat) in position.ranking().into_iter().enumerate() {
            let Some(person) = stored.player(seat).and_then(|player| player.person()) else {
                continue;
            };
            let known = transaction.standing(server, person.id).await?;
            let mut standing = known.unwrap_or_else(|| rating::unrated(person.id));
            standing.name.clone_from(&person.name);
            standing.games += 1;
            standing.wins += u32::from(place == 0);
            standings.push(standing);
        }
        if standings.len() > 1 {
            rating::rate(&mut standings);
        }
        for standing in &standings {
            transaction.save_standing(server, standing).await?;
        }
        Ok(())
    }
}
