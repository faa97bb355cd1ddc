//! Seasons: a ladder over a server's ordinary rated games between two dates, and its titles.
//!
//! The ladder is derived from the ledger whenever it is read. Only the titles are stored.

mod awards;
mod ladder;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

pub(super) use awards::result_annulled;
pub use ladder::LadderEntry;

use super::Result;
use super::clock::Clock;
use super::club::ClubError;
use super::game::{Caller, StoredGame};
use super::games::GameEndListener;
use super::jobs::{self, Job};
use super::posts::{self, Post};
use crate::store::{Moment, Season, SeasonState, ServerId, Store, Title, Transaction, UserId};

/// How far off a season's end may be.
pub const LONGEST_SEASON: Duration = Duration::from_hours(366 * 24);
/// The length of a season for which no end is given, in seconds.
const USUAL_LENGTH: i64 = 90 * 24 * 60 * 60;

/// A season as it stands, or as it ended.
pub struct SeasonView {
    pub season: Season,
    pub ladder: Vec<LadderEntry>,
    /// The champion first. While it runs, these are the titles that it would award now.
    pub titles: Vec<Title>,
}

pub struct Seasons {
    store: Arc<Store>,
    clock: Arc<Clock>,
}

impl Seasons {
    pub(super) fn new(store: &Arc<Store>, clock: &Arc<Clock>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), clock: clock.clone() })
    }

    /// Starts a season in the caller's channel. If one is running, this gives it the name and the
    /// end that are given, and moves its message there. Also returns whether it is new.
    pub async fn start(
        &self,
        caller: &Caller,
        name: Option<String>,
        ends_at: Option<i64>,
    ) -> Result<(Season, bool)> {
        let (server, channel, now) = (caller.moderated_server()?, caller.channel, self.now());
        let mut transaction = self.store.begin().await?;
        let latest = transaction.seasons(server).await?.into_iter().next();
        let (before, is_new) = match latest {
            Some(season) if self.is_open(&season) => (season, false),
            latest => {
                // The second in which the last one was ended belongs to that one.
                let over = latest.as_ref().filter(|last| last.state != SeasonState::Cancelled);
                let starts_at = over.map_or(now, |last| last.ends_at.max(now));
                let number = latest.map_or(1, |last| last.number + 1);
                let (ends_at, state) = (now + USUAL_LENGTH, SeasonState::Running);
                (Season { number, name: None, channel, starts_at, ends_at, state }, true)
            }
        };
        let ends_at = ends_at.unwrap_or(before.ends_at);
        let season = Season { name: name.or(before.name.clone()), channel, ends_at, ..before };
        self.save(transaction, caller, &season).await?;
        Ok((season, is_new))
    }

    /// Ends the running season now, with its titles or, if `cancel` is set, with none.
    pub async fn stop(&self, caller: &Caller, cancel: bool) -> Result<Season> {
        let server = caller.moderated_server()?;
        let mut transaction = self.store.begin().await?;
        let latest = transaction.seasons(server).await?.into_iter().next();
        let mut season = latest.filter(|season| self.is_open(season)).ok_or(ClubError::NoSeason)?;
        // A game that ended in this very second still counts.
        season.ends_at = self.now() + 1;
        if cancel {
            season.state = SeasonState::Cancelled;
        }
        self.save(transaction, caller, &season).await?;
        Ok(season)
    }

    /// The season with that number, or else the latest that was not cancelled.
    pub async fn view(&self, server: ServerId, number: Option<u32>) -> Result<Option<SeasonView>> {
        let is_wanted = |season: &Season| match number {
            Some(number) => season.number == number,
            None => season.state != SeasonState::Cancelled,
        };
        let seasons = self.store.seasons(server).await?;
        let Some(season) = seasons.into_iter().find(is_wanted) else { return Ok(None) };
        let is_running = season.state == SeasonState::Running;
        let mut titles = self.store.titles(server).await?;
        titles.retain(|title| title.season == season.number);

        let mut left_out = self.store.ineligible_people(server, self.now()).await?;
        // A title is kept, even by someone who has left since.
        left_out.retain(|&user| titles.iter().all(|title| title.user != user));
        let results = self.store.results_between(server, season.starts_at..season.ends_at).await?;
        let ladder = ladder::ladder(results, &left_out);
        if is_running {
            titles = ladder::titles(season.number, &ladder);
        }
        Ok(Some(SeasonView { season, ladder, titles }))
    }

    /// Every season's champion, the latest first.
    pub async fn champions(&self, server: ServerId) -> Result<Vec<Title>> {
        let mut titles = self.store.titles(server).await?;
        titles.retain(|title| title.class.is_none());
        Ok(titles)
    }

    /// A person's titles on `server`, the latest first.
    pub async fn titles_of(&self, server: ServerId, user: UserId) -> Result<Vec<Title>> {
        let mut titles = self.store.titles(server).await?;
        titles.retain(|title| title.user == user);
        Ok(titles)
    }

    async fn save(&self, mut transaction: Transaction, by: &Caller, season: &Season) -> Result<()> {
        let (server, now) = (by.in_server()?, self.clock.now());
        let post = Post::Season(season.number);
        transaction.save_season(server, season).await?;
        transaction.record_use(Some(server), &[], now).await?;
        if season.state == SeasonState::Cancelled {
            posts::finish(&mut transaction, server, post, now).await?;
        } else {
            posts::show(&mut transaction, server, season.channel, post, now).await?;
            jobs::schedule(&mut transaction, server, Job::Season(season.number), now).await?;
        }
        transaction.commit().await?;
        let Season { number, ends_at, state, .. } = season;
        tracing::info!(%server, moderator = %by.id(), number, ends_at, ?state, "a moderator set a season");
        Ok(())
    }

    /// Whether games can still count for it. After its end it is `Running` until its job has run.
    fn is_open(&self, season: &Season) -> bool {
        season.state == SeasonState::Running && self.now() + 1 < season.ends_at
    }

    /// In Unix seconds.
    fn now(&self) -> i64 {
        self.clock.unix_millis() / 1000
    }
}

/// Has the message of a server's running season edited, if it has one.
pub(super) async fn ladder_changed(
    transaction: &mut Transaction,
    server: ServerId,
    now: Moment,
) -> Result<()> {
    let Some(latest) = transaction.seasons(server).await?.into_iter().next() else { return Ok(()) };
    posts::refresh(transaction, server, Post::Season(latest.number), now).await
}

#[async_trait]
impl GameEndListener for Seasons {
    async fn game_ended(&self, transaction: &mut Transaction, game: &StoredGame) -> Result<()> {
        match game.location.server {
            Some(server) if game.position().is_some() && game.is_rated() => {
                ladder_changed(transaction, server, self.clock.now()).await
            }
            _ => Ok(()),
        }
    }
}
