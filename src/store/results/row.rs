//! One row of the ledger.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};

use crate::rules::{Class, Format, Seat};
use crate::store::{GameId, UserId};

/// How a person left a game before its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Departure {
    Resigned,
    /// They missed so many turns that their seat was opened.
    Deserted,
    LeftServer,
    /// Their seat went to someone else, by their own offer or a moderator's act.
    Replaced,
}

/// What one finished game was for one person.
#[derive(Debug, Clone, PartialEq)]
pub struct GameResult {
    pub game: GameId,
    /// `None` once they have asked to be forgotten.
    pub user: Option<UserId>,
    /// Their name when they last finished a game. It is raw text, and empty if they are forgotten.
    pub name: String,
    /// In Unix seconds.
    pub ended_at: i64,
    pub edition: u16,
    pub format: Format,
    pub tournament: bool,
    /// How many parties played, computers' included.
    pub seats: u8,
    pub seat: Seat,
    pub class: Class,
    /// From 1. Everyone who left shares the last place.
    pub place: u8,
    pub departure: Option<Departure>,
    /// Whether they took the seat over during the game.
    pub substitute: bool,
    pub turns_played: u32,
    pub turns_missed: u32,
    /// The turns that the computer played for them, missed ones included.
    pub computer_turns: u32,
    /// The turns in which they asked for a hint.
    pub hints: u32,
    /// Whether they stayed, and played the game themselves. Otherwise it earns them nothing.
    pub own_play: bool,
    /// Whether it is one of the games in their record.
    pub counted: bool,
    /// Whether it is one of their wins.
    pub won: bool,
    /// A bit for each feat.
    pub feats: u32,
    /// Whether they were rated against someone.
    pub rated: bool,
    pub rating_before: f64,
    pub rating_change: f64,
    /// For each seat, the recent rated games between this person and that seat's.
    pub repeats: [u8; 4],
    /// Whether the standings had counted the game before there was a ledger.
    pub carried_over: bool,
    pub annulled: bool,
}

/// The serialized name of an enum's variant.
pub(in crate::store) fn variant_name(variant: impl Serialize) -> Option<String> {
    serde_json::to_value(variant).ok()?.as_str().map(str::to_owned)
}

/// Reads a column that holds a [`variant_name`], or NULL for `None`.
pub(in crate::store) fn variant<T: DeserializeOwned>(
    row: &SqliteRow,
    column: &str,
) -> sqlx::Result<T> {
    let name: Option<String> = row.try_get(column)?;
    serde_json::from_value(name.into()).map_err(|error| sqlx::Error::Decode(error.into()))
}

impl FromRow<'_, SqliteRow> for GameResult {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            game: row.try_get("game")?,
            user: row.try_get("user")?,
            name: row.try_get::<Option<String>, _>("name")?.unwrap_or_default(),
            ended_at: row.try_get("ended_at")?,
            edition: row.try_get("edition")?,
            format: variant(row, "format")?,
            tournament: row.try_get("tournament")?,
            seats: row.try_get("seats")?,
            seat: variant(row, "seat")?,
            class: variant(row, "class")?,
            place: row.try_get("place")?,
            departure: variant(row, "departure")?,
            substitute: row.try_get("substitute")?,
            turns_played: row.try_get("turns_played")?,
            turns_missed: row.try_get("turns_missed")?,
            computer_turns: row.try_get("computer_turns")?,
            hints: row.try_get("hints")?,
            own_play: row.try_get("own_play")?,
            counted: row.try_get("counted")?,
            won: row.try_get("won")?,
            feats: row.try_get("feats")?,
            rated: row.try_get("rated")?,
            rating_before: row.try_get("rating_before")?,
            rating_change: row.try_get("rating_change")?,
            repeats: row.try_get::<&[u8], _>("repeats")?.try_into().unwrap_or_default(),
            carried_over: row.try_get("carried_over")?,
            annulled: row.try_get("annulled")?,
        })
    }
}
