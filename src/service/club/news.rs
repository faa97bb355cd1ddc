//! Announcing results beside the club's message.

use std::sync::Arc;

use async_trait::async_trait;

use super::Club;
use crate::service::Result;
use crate::service::clock::Clock;
use crate::service::game::{GameKind, StoredGame};
use crate::service::games::GameEndListener;
use crate::service::posts::{self, Post};
use crate::store::Transaction;

/// It reads the ledger, so it must come after `Results` among the listeners.
pub(in crate::service) struct ResultNews {
    clock: Arc<Clock>,
}

impl ResultNews {
    pub fn new(clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { clock: clock.clone() })
    }
}

#[async_trait]
impl GameEndListener for ResultNews {
    async fn game_ended(&self, transaction: &mut Transaction, game: &StoredGame) -> Result<()> {
        let Some(server) = game.location.server else { return Ok(()) };
        // A club that cannot be read must not keep a game from ending.
        let Ok(Some(club)) = transaction.club::<Club>(server).await else { return Ok(()) };
        // A game in the club's own channel has its last message there already, and a tournament has
        // its standings.
        if club.channel == game.location.channel || game.kind == GameKind::Tournament {
            return Ok(());
        }
        if !transaction.results_of_game(game.id).await?.iter().any(|result| result.counted) {
            return Ok(());
        }
        let post = Post::Result(game.id, game.location.channel);
        posts::announce(transaction, server, club.channel, post, self.clock.now()).await
    }
}
