//! How other features learn that a game has ended.

use async_trait::async_trait;

use crate::service::Result;
use crate::service::game::StoredGame;
use crate::store::Transaction;

/// A feature that records something when a game ends. `Service::new` lists them.
#[async_trait]
pub trait GameEndListener: Send + Sync {
    /// Called once for each game or lobby that ends, inside the transaction that stores its end.
    /// An error rolls back the whole change.
    ///
    /// The game's lock and the only write connection are held meanwhile. So write only through
    /// `transaction`, and do not call `Games` or Discord.
    async fn game_ended(&self, transaction: &mut Transaction, game: &StoredGame) -> Result<()>;
}
