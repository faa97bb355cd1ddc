//! The reviews of finished games.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{GameId, Result, Store, codec};

impl Store {
    pub async fn review<T: DeserializeOwned>(&self, game: GameId) -> Result<Option<T>> {
        let query = sqlx::query_scalar("SELECT document FROM reviews WHERE game = ?").bind(game);
        let document: Option<Vec<u8>> = query.fetch_optional(&self.readers).await?;
        document.map(|document| codec::unpack(&document)).transpose()
    }

    /// Stores nothing if the game has been deleted meanwhile.
    pub async fn save_review(&self, game: GameId, review: &impl Serialize) -> Result<()> {
        let query = sqlx::query(
            "INSERT OR REPLACE INTO reviews (game, document) SELECT id, ? FROM games WHERE id = ?",
        );
        query.bind(codec::pack(review)?).bind(game).execute(&self.writer).await?;
        Ok(())
    }
}
