//! Each server's seasons, and the titles that they awarded. Times are Unix seconds.

use sqlx::{Row, SqliteExecutor};

use super::{ChannelId, Result, ServerId, Store, Transaction, UserId};
use crate::rules::Class;

/// One season of one server.
#[derive(Debug, Clone, PartialEq, Eq, sqlx::FromRow)]
pub struct Season {
    pub number: u32,
    /// Raw text.
    pub name: Option<String>,
    /// Where its message and its champion's announcement go.
    pub channel: ChannelId,
    pub starts_at: i64,
    pub ends_at: i64,
    pub state: SeasonState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum SeasonState {
    Running,
    Over,
    /// It is over, but one of its games has been annulled since its titles were awarded.
    Revising,
    Cancelled,
}

/// A season's champion, or the holder of a class.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Title {
    pub season: u32,
    /// `None` for the champion.
    pub class: Option<Class>,
    pub user: UserId,
    /// Their name when they last finished a game. It is raw text.
    pub name: String,
}

async fn seasons(executor: impl SqliteExecutor<'_>, server: ServerId) -> Result<Vec<Season>> {
    let query = sqlx::query_as("SELECT * FROM seasons WHERE server = ? ORDER BY number DESC");
    Ok(query.bind(server).fetch_all(executor).await?)
}

impl Transaction {
    /// A server's seasons, the latest first.
    pub async fn seasons(&mut self, server: ServerId) -> Result<Vec<Season>> {
        seasons(&mut *self.0, server).await
    }

    pub async fn save_season(&mut self, server: ServerId, season: &Season) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO seasons (server, number, name, channel, starts_at, ends_at, state)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT DO UPDATE SET name = ?3, channel = ?4, ends_at = ?6, state = ?7",
        );
        let query = query.bind(server).bind(season.number).bind(&season.name).bind(season.channel);
        let query = query.bind(season.starts_at).bind(season.ends_at).bind(season.state);
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// Replaces the titles of one season.
    pub async fn set_titles(
        &mut self,
        server: ServerId,
        season: u32,
        titles: &[Title],
    ) -> Result<()> {
        let delete = sqlx::query("DELETE FROM titles WHERE server = ? AND season = ?");
        delete.bind(server).bind(season).execute(&mut *self.0).await?;
        for title in titles {
            let insert =
                sqlx::query("INSERT INTO titles (server, season, class, user) VALUES (?, ?, ?, ?)");
            let class = super::results::variant_name(title.class);
            insert
                .bind(server)
                .bind(season)
                .bind(class)
                .bind(title.user)
                .execute(&mut *self.0)
                .await?;
        }
        Ok(())
    }

    /// The people who are barred on `server` at `now`, or are known to have left it.
    pub async fn ineligible_people(&mut self, server: ServerId, now: i64) -> Result<Vec<UserId>> {
        ineligible_people(&mut *self.0, server, now).await
    }
}

async fn ineligible_people(
    executor: impl SqliteExecutor<'_>,
    server: ServerId,
    now: i64,
) -> Result<Vec<UserId>> {
    let query = sqlx::query_scalar(
        "SELECT user FROM bars WHERE server = ?1 AND (until IS NULL OR until > ?2)
         UNION SELECT user FROM standings WHERE server = ?1 AND left_server",
    );
    Ok(query.bind(server).bind(now).fetch_all(executor).await?)
}

impl Store {
    /// A server's seasons, the latest first.
    pub async fn seasons(&self, server: ServerId) -> Result<Vec<Season>> {
        seasons(&self.readers, server).await
    }

    /// Like [`Transaction::ineligible_people`].
    pub async fn ineligible_people(&self, server: ServerId, now: i64) -> Result<Vec<UserId>> {
        ineligible_people(&self.readers, server, now).await
    }

    /// A server's titles, the latest season's first, and each season's champion first.
    pub async fn titles(&self, server: ServerId) -> Result<Vec<Title>> {
        let query = sqlx::query(
            "SELECT season, class, user, coalesce(name, '') AS name
             FROM titles LEFT JOIN standings USING (server, user)
             WHERE server = ? ORDER BY season DESC, titles.rowid",
        );
        let title = |row: sqlx::sqlite::SqliteRow| {
            Ok(Title {
                season: row.try_get("season")?,
                class: super::results::variant(&row, "class")?,
                user: row.try_get("user")?,
                name: row.try_get("name")?,
            })
        };
        Ok(query.bind(server).try_map(title).fetch_all(&self.readers).await?)
    }
}
