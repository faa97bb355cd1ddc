//! Awarding a season's titles at its end, and again if one of its games is annulled afterwards.

use async_trait::async_trait;

use super::{Seasons, ladder, ladder_changed};
use crate::service::Result;
use crate::service::delivery::Messenger;
use crate::service::jobs::{self, Job, JobHandler};
use crate::service::posts::{self, Post};
use crate::store::{GameResult, Moment, Season, SeasonState, ServerId, Title, Transaction};

/// Brings the seasons into line with the ledger, from which `struck` has just been taken.
pub(in crate::service) async fn result_annulled(
    transaction: &mut Transaction,
    server: ServerId,
    struck: &[GameResult],
    now: Moment,
) -> Result<()> {
    let Some(result) = struck.iter().find(|row| row.rated && !row.tournament) else {
        return Ok(());
    };
    for season in transaction.seasons(server).await? {
        let has_game = (season.starts_at..season.ends_at).contains(&result.ended_at);
        if has_game && season.state == SeasonState::Over {
            jobs::schedule(transaction, server, Job::Season(season.number), now).await?;
            transaction
                .save_season(server, &Season { state: SeasonState::Revising, ..season })
                .await?;
        }
    }
    ladder_changed(transaction, server, now).await
}

#[async_trait]
impl JobHandler for Seasons {
    async fn run(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        job: Job,
    ) -> Result<Option<Moment>> {
        let Job::Season(number) = job else { return Ok(None) };
        let seasons = self.store.seasons(server).await?;
        let Some(season) = seasons.into_iter().find(|season| season.number == number) else {
            return Ok(None);
        };
        match season.state {
            SeasonState::Over | SeasonState::Cancelled => {}
            SeasonState::Running if self.now() < season.ends_at => {
                return Ok(Some(Moment(season.ends_at * 1000 - self.clock.downtime())));
            }
            SeasonState::Running | SeasonState::Revising => {
                self.check_holders(messenger, server, &season).await?;
                self.award(server, season).await?;
            }
        }
        Ok(None)
    }
}

impl Seasons {
    /// Asks Discord about everyone who would get a title, until all of those are on the server.
    async fn check_holders(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        season: &Season,
    ) -> Result<()> {
        let results = self.store.results_between(server, season.starts_at..season.ends_at).await?;
        let left_out = self.store.ineligible_people(server, self.now()).await?;
        let mut ladder = ladder::ladder(results, &left_out);
        let mut answers = Vec::new();
        loop {
            let titles = ladder::titles(season.number, &ladder);
            let mut holders = titles.iter().map(|title| title.user);
            let Some(user) = holders.find(|user| !answers.contains(&(*user, true))) else { break };
            let is_member = messenger.is_member(server, user).await != Ok(false);
            answers.push((user, is_member));
            ladder.retain(|entry| is_member || entry.user != user);
        }
        Ok(self.store.record_membership(server, &answers, self.now()).await?)
    }

    /// Stores the titles. It announces them, unless they are revised and the champion is the same.
    async fn award(&self, server: ServerId, season: Season) -> Result<()> {
        let (number, now) = (season.number, self.clock.now());
        let champion = |titles: &[Title]| {
            titles.iter().find(|t| t.season == number && t.class.is_none()).map(|title| title.user)
        };
        let before = self.store.titles(server).await?;

        let mut transaction = self.store.begin().await?;
        let results = transaction.results_between(server, season.starts_at..season.ends_at).await?;
        let mut left_out = transaction.ineligible_people(server, self.now()).await?;
        left_out.retain(|&user| !before.iter().any(|t| t.season == number && t.user == user));
        let titles = ladder::titles(number, &ladder::ladder(results, &left_out));
        transaction.set_titles(server, number, &titles).await?;
        posts::finish(&mut transaction, server, Post::Season(number), now).await?;
        if season.state == SeasonState::Running || champion(&before) != champion(&titles) {
            let post = Post::Champion(number, season.state == SeasonState::Revising);
            posts::announce(&mut transaction, server, season.channel, post, now).await?;
        }
        transaction.save_season(server, &Season { state: SeasonState::Over, ..season }).await?;
        transaction.record_use(Some(server), &[], now).await?;
        Ok(transaction.commit().await?)
    }
}
