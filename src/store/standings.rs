//! Each person's totals and rating on each server, kept up to date with the ledger so that reading
//! them never reads it. Times are Unix seconds.

use sqlx::SqliteExecutor;

use super::{Result, ServerId, Store, Transaction, UserId};

/// One person's totals on one server.
#[derive(Debug, Clone, PartialEq, sqlx::FromRow)]
pub struct Standing {
    pub user: UserId,
    /// Their name when they last finished a game.
    pub name: String,
    pub games: u32,
    pub wins: u32,
    /// The games that they left before the end.
    pub games_left: u32,
    pub rated_games: u32,
    pub rating: f64,
    /// Whether they were on the leaderboard before there was a ledger.
    pub listed_before: bool,
    /// Whether they have played enough to be listed.
    pub established: bool,
    pub last_rated_at: i64,
    pub left_server: bool,
    /// When Discord was last asked whether they are on the server.
    pub checked_at: i64,
}

impl Standing {
    /// The games that they saw through to the end.
    pub fn finished(&self) -> u32 {
        self.games.saturating_sub(self.games_left)
    }
}

/// Reads the index from its top, so its cost does not grow with the server's results.
const LEADERS: &str = "
    SELECT * FROM standings
    WHERE server = ?1 AND established AND NOT left_server AND last_rated_at > ?2
      AND NOT EXISTS (SELECT 1 FROM bars WHERE server = ?1 AND user = standings.user
                                           AND (until IS NULL OR until > ?3))
    ORDER BY rating DESC, wins DESC LIMIT ?4";

async fn find(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    user: UserId,
) -> Result<Option<Standing>> {
    let query = sqlx::query_as("SELECT * FROM standings WHERE server = ? AND user = ?");
    Ok(query.bind(server).bind(user).fetch_optional(executor).await?)
}

impl Transaction {
    pub async fn standing(&mut self, server: ServerId, user: UserId) -> Result<Option<Standing>> {
        find(&mut *self.0, server, user).await
    }

    pub async fn save_standing(&mut self, server: ServerId, standing: &Standing) -> Result<()> {
        sqlx::query(
            "INSERT OR REPLACE INTO standings
                 (server, user, name, games, wins, games_left, rated_games, rating, listed_before,
                  established, last_rated_at, left_server, checked_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(server)
        .bind(standing.user)
        .bind(&standing.name)
        .bind(standing.games)
        .bind(standing.wins)
        .bind(standing.games_left)
        .bind(standing.rated_games)
        .bind(standing.rating)
        .bind(standing.listed_before)
        .bind(standing.established)
        .bind(standing.last_rated_at)
        .bind(standing.left_server)
        .bind(standing.checked_at)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}

impl Store {
    pub async fn standing(&self, server: ServerId, user: UserId) -> Result<Option<Standing>> {
        find(&self.readers, server, user).await
    }

    /// The `most` best rated people of a server, best first, of those who are established, were
    /// rated after `active_since`, have not left the server and are not barred at `now`.
    pub async fn leaders(
        &self,
        server: ServerId,
        active_since: i64,
        now: i64,
        most: u32,
    ) -> Result<Vec<Standing>> {
        let query = sqlx::query_as(LEADERS).bind(server).bind(active_since).bind(now);
        Ok(query.bind(most).fetch_all(&self.readers).await?)
    }

    /// Records whether each of `people` is on the server at `now`.
    pub async fn record_membership(
        &self,
        server: ServerId,
        people: &[(UserId, bool)],
        now: i64,
    ) -> Result<()> {
        let mut transaction = self.begin().await?;
        for (user, is_member) in people {
            let query = sqlx::query(
                "UPDATE standings SET left_server = NOT ?, checked_at = ?
                 WHERE server = ? AND user = ?",
            );
            let query = query.bind(is_member).bind(now).bind(server).bind(user);
            query.execute(&mut *transaction.0).await?;
        }
        transaction.commit().await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_leaders_are_read_from_an_index_with_no_sort_and_no_result() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("ludo.db")).await.unwrap();
        let query = sqlx::query_as(sqlx::AssertSqlSafe(format!("EXPLAIN QUERY PLAN {LEADERS}")));
        let query = query.bind(1).bind(0).bind(0).bind(15);
        let steps: Vec<(i64, i64, i64, String)> = query.fetch_all(&store.readers).await.unwrap();
        let plan = format!("{steps:?}");
        assert!(plan.contains("standings_by_rating"), "{plan}");
        assert!(["SCAN", "B-TREE", "results"].iter().all(|word| !plan.contains(word)), "{plan}");
    }
}
