//! Profiles, results and standings, and what moderators do about them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Handler, HandlerError, HandlerResult};
use crate::calendar::{self, Zone};
use crate::discord::page::Page;
use crate::discord::pages::club::title_line;
use crate::discord::pages::{results as pages, tournament};
use crate::service::{Bar, GameFilter, GameId, ServiceError, Stage, UserId};

/// How many titles a profile names from seasons, and how many from tournaments.
const MAX_TITLES: usize = 8;

/// How many people the standings name.
const STANDINGS_SIZE: u32 = 15;
/// A longer bar is one for good.
const LONGEST_BAR: Duration = Duration::from_hours(5 * 365 * 24);

/// A command or a button about results. It is part of a custom id, so its names never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::discord) enum ResultsAction {
    Profile(UserId),
    /// That page, from 0, of the server's games or of one person's.
    List(Option<UserId>, u16),
    Standings,
    /// Post the standings in this channel.
    Post,
    Annul(GameId),
}

impl Handler<'_> {
    pub async fn results_action(&self, action: ResultsAction) -> HandlerResult {
        let (results, caller) = (&self.service.results, &self.caller);
        Ok(match action {
            ResultsAction::Profile(user) => {
                let profile = self.in_page_queue(results.profile(caller, user)).await?;
                let server = caller.server.ok_or(crate::service::ServiceError::NotInServer)?;
                let titles = self.service.seasons.titles_of(server, user).await?;
                let won = self.service.tournaments.won_by(server, user).await?;
                let won = won.into_iter().take(MAX_TITLES).map(tournament::title_line);
                let titles = titles.iter().take(MAX_TITLES).map(title_line).chain(won);
                pages::profile(user, profile.as_ref(), self.user()).section("Titles", titles)
            }
            ResultsAction::List(user, page) => {
                let recent = self.in_page_queue(results.recent(caller, user, page)).await?;
                pages::recent(&recent, user, page)
            }
            ResultsAction::Standings => {
                let leaders = results.standings(caller, STANDINGS_SIZE, self.bot).await?;
                let own = results.stats(caller, self.user()).await?;
                pages::own_standings(&leaders, own.as_ref())
            }
            ResultsAction::Post => self.post_standings().await?,
            ResultsAction::Annul(game) => {
                let is_carried_over =
                    results.to_annul(caller, game).await?.iter().any(|row| row.carried_over);
                results.annul(caller, game).await?;
                let is_announced = self.announce(pages::annulment(game, self.user())).await;
                pages::annulled(game, is_carried_over, is_announced)
            }
        })
    }

    async fn post_standings(&self) -> HandlerResult {
        let leaders =
            self.service.results.standings(&self.caller, STANDINGS_SIZE, self.bot).await?;
        if leaders.is_empty() {
            return Ok(pages::standings(&leaders));
        }
        if self.service.limiter.check_repost_rate(&self.caller, false).is_err() {
            return Err(HandlerError::message(
                "Something was posted here on request a moment ago. Try again in a minute.",
            ));
        }
        let page = pages::standings(&leaders).note(format!("-# Posted by <@{}>", self.user()));
        Ok(match self.announce(page).await {
            true => Page::message("The standings are posted."),
            false => pages::standings(&leaders).note("I could not post them in this channel."),
        })
    }

    /// Bars a person until the typed time, or else for good, and frees their seats in lobbies.
    pub async fn bar(&self, user: UserId, until: Option<&str>) -> HandlerResult {
        let (service, caller) = (self.service, &self.caller);
        let server = caller.server.ok_or(ServiceError::NotInServer)?;
        let until = until.map(|typed| self.end_of_bar(typed)).transpose()?;
        service.results.set_bar(caller, user, Some(Bar { until })).await?;
        let mut running = Vec::new();
        for stored in
            service.games.first_of_user(user, GameFilter::OnServer(server), usize::MAX).await?
        {
            let is_freed = stored.stage == Stage::Lobby
                && service.lobbies.unseat(caller, stored.id, user).await.is_ok();
            if !is_freed {
                running.push(stored.id);
            }
        }
        Ok(pages::barred(user, until, &running))
    }

    pub async fn lift_bar(&self, user: UserId) -> HandlerResult {
        Ok(Page::message(match self.service.results.set_bar(&self.caller, user, None).await? {
            Some(_) => format!("<@{user}> may play here again, and is back in the standings."),
            None => format!("<@{user}> was not barred, so nothing was changed."),
        }))
    }

    fn end_of_bar(&self, typed: &str) -> Result<i64, ServiceError> {
        let now = self.service.results.now() * 1000;
        Ok(calendar::parse_end(typed, now, Zone::UTC, LONGEST_BAR)? / 1000)
    }
}
