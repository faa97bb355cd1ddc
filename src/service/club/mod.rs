//! A server's club: one standing message, from which people find a game without a moderator.

mod challenges;
mod error;
mod matching;
mod news;
mod queue;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use challenges::{Challenge, Challenges};
pub use error::ClubError;
pub use matching::Fallback;
pub(super) use news::ResultNews;
pub use queue::{ClubQueue, QueueStatus};

use super::Result;
use super::clock::Clock;
use super::game::{Caller, Location, Pace};
use super::jobs::{self, Job};
use super::posts::{self, Post};
use super::settings::ServerSettings;
use crate::rules::{Format, Seat};
use crate::store::{ChannelId, ListedGame, Moment, RoleId, ServerId, Store};
use matching::QueueEntry;

/// Where a server's club is, and the games that its queue starts.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Club {
    pub channel: ChannelId,
    /// The channel's, as in [`Location::label`].
    label: String,
    /// Whether the channel is of a kind that has threads.
    has_threads: bool,
    /// How many people make a full table.
    pub seats: u8,
    /// If not set, the server's settings decide.
    format: Option<Format>,
    pace: Option<Pace>,
    /// Who is told that people are waiting, and when they last were.
    pub role: Option<RoleId>,
    role_pinged_at: Option<Moment>,
}

impl Club {
    pub fn format(&self, settings: &ServerSettings) -> Format {
        self.format.unwrap_or(settings.format)
    }

    pub fn pace(&self, settings: &ServerSettings) -> Pace {
        self.pace.unwrap_or(settings.pace)
    }
}

/// What a moderator has asked for. What they did not name stays as it was.
#[derive(Debug, Clone, Copy, Default)]
pub struct ClubOptions {
    pub seats: Option<u8>,
    pub format: Option<Format>,
    pub pace: Option<Pace>,
    /// `Some(None)` removes the role.
    pub role: Option<Option<RoleId>>,
}

/// All that the club's message shows.
pub struct ClubBoard {
    pub club: Club,
    pub settings: ServerSettings,
    /// How many people are in the queue.
    pub waiting: usize,
    /// The server's open games, the newest first.
    pub games: Vec<ListedGame>,
}

pub struct Clubs {
    store: Arc<Store>,
    clock: Arc<Clock>,
}

impl Clubs {
    pub(super) fn new(store: &Arc<Store>, clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), clock: clock.clone() })
    }

    pub async fn get(&self, server: ServerId) -> Result<Option<Club>> {
        Ok(self.store.club(server).await?)
    }

    /// Opens the server's club in `location`, or changes it and moves it there.
    pub async fn open(
        &self,
        caller: &Caller,
        location: Location,
        has_threads: bool,
        options: ClubOptions,
    ) -> Result<Club> {
        let (server, now) = (caller.moderated_server()?, self.clock.now());
        let mut transaction = self.store.begin().await?;
        let before: Option<Club> = transaction.club(server).await?;
        let (before, most) = (before.as_ref(), Seat::ALL.len() as u8);
        let club = Club {
            channel: location.channel,
            label: location.label,
            has_threads,
            seats: options.seats.or(before.map(|club| club.seats)).unwrap_or(most).clamp(2, most),
            format: options.format.or(before.and_then(|club| club.format)),
            pace: options.pace.or(before.and_then(|club| club.pace)),
            role: options.role.unwrap_or(before.and_then(|club| club.role)),
            role_pinged_at: before.and_then(|club| club.role_pinged_at),
        };
        if before.is_some_and(|before| before.channel != club.channel) {
            // Those who wait may not be able to see the new channel.
            transaction.delete_club(server).await?;
        }
        transaction.save_club(server, &club).await?;
        transaction.record_use(Some(server), &[], now).await?;
        posts::show(&mut transaction, server, club.channel, Post::Club, now).await?;
        // With fewer seats, a table may now be full.
        jobs::schedule(&mut transaction, server, Job::Queue, now).await?;
        transaction.commit().await?;
        tracing::info!(%server, moderator = %caller.id(), ?options, "a moderator set up the club");
        Ok(club)
    }

    /// Closes the club and empties its queue. Its games go on.
    pub async fn close(&self, caller: &Caller) -> Result<()> {
        let server = caller.moderated_server()?;
        let mut transaction = self.store.begin().await?;
        if !transaction.delete_club(server).await? {
            return Err(ClubError::NoClub.into());
        }
        posts::finish(&mut transaction, server, Post::Club, self.clock.now()).await?;
        transaction.commit().await?;
        tracing::info!(%server, moderator = %caller.id(), "a moderator closed the club");
        Ok(())
    }

    /// What the club's message should show, if the server has a club.
    pub async fn board(&self, server: ServerId) -> Result<Option<ClubBoard>> {
        let Some(club) = self.get(server).await? else { return Ok(None) };
        let settings = self.store.settings(server).await?;
        let waiting = self.store.queue::<QueueEntry>(server).await?.len();
        let games = self.store.listed_games(server).await?;
        Ok(Some(ClubBoard { club, settings, waiting, games }))
    }
}
