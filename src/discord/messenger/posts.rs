//! The service's [`PostMessenger`]: lays out the messages that belong to no game, and opens threads.

use std::time::Duration;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::json;
use serenity::all::{AutoArchiveDuration, ChannelType, GenericId, LightMethod, Route};

use super::errors::{THREAD_ARCHIVED, TOO_OLD_TO_EDIT};
use super::{Alert, IdOnly, Result};
use crate::discord::page::Page;
use crate::discord::rest::{ApiRequest, RestError};
use crate::discord::{Bot, pages};
use crate::service::{
    ChannelId, MessageId, MessageRef, Nonce, Post, PostMessenger, SendError, ServerId,
    ServiceError, StoredGame, UserId,
};

/// The wait when Discord rations the edits of an old message, and does not say for how long.
const OLD_MESSAGE_DELAY: Duration = Duration::from_secs(10);

/// The fields that are needed of a message in a channel's history.
#[derive(Deserialize)]
struct PastMessage {
    id: GenericId,
    content: String,
    author: Author,
}

#[derive(Deserialize)]
struct Author {
    #[serde(default)]
    bot: bool,
}

#[derive(Deserialize)]
struct ActiveThreads {
    threads: Vec<Thread>,
}

#[derive(Deserialize)]
struct Thread {
    id: GenericId,
    parent_id: Option<GenericId>,
    owner_id: Option<GenericId>,
    name: String,
}

impl Bot {
    /// What `post` shows now, if it still has something to say.
    ///
    /// After a crash a post is recognised by its first line. So that line must never change, and
    /// must tell it from the other posts in its channel.
    async fn post_page(
        &self,
        server: ServerId,
        post: Post,
    ) -> std::result::Result<Option<Page>, ServiceError> {
        let service = &self.service;
        let page = match post {
            Post::Club => Some(pages::club::board(service.clubs.board(server).await?.as_ref())),
            Post::QueuePing => {
                service.clubs.board(server).await?.as_ref().and_then(pages::club::queue_ping)
            }
            Post::Result(game, channel) => {
                pages::club::result(&service.results.of_game(game).await?, channel)
            }
            Post::Season(number) => {
                service.seasons.view(server, Some(number)).await?.as_ref().map(pages::club::season)
            }
            Post::Champion(number, is_revised) => {
                let view = service.seasons.view(server, Some(number)).await?;
                view.map(|view| pages::club::champion(&view, is_revised))
            }
            Post::Tournament(number) => Some(pages::tournament::standing_message(
                &service.tournaments.view(server, Some(number)).await?,
            )),
            Post::TournamentFinal(number) => {
                pages::tournament::finalists(&service.tournaments.view(server, Some(number)).await?)
            }
            Post::TournamentChampion(number) => Some(pages::tournament::champion(
                &service.tournaments.view(server, Some(number)).await?,
            )),
        };
        Ok(page)
    }

    /// [`Self::post_page`], in the server's words, and pinging only those who may be notified now.
    async fn ready_post(&self, server: ServerId, post: Post) -> Result<Option<Page>> {
        let page = self.post_page(server, post).await.map_err(|_| SendError::Retry)?;
        let Some(page) = page else { return Ok(None) };
        let mut pings = Vec::new();
        for &user in page.pinged_people() {
            if self.service.people.may_notify(user).await {
                pings.push(user);
            }
        }
        let neutral = self.service.settings.wants_neutral_words(Some(server)).await;
        Ok(Some(page.ping(pings).neutral_words(neutral)))
    }

    /// Opens a public thread in `channel`.
    pub(in crate::discord) async fn open_thread(
        &self,
        channel: ChannelId,
        name: &str,
    ) -> std::result::Result<ChannelId, RestError> {
        let body = json!({
            "name": name,
            "type": ChannelType::PublicThread,
            "auto_archive_duration": AutoArchiveDuration::OneWeek,
        });
        let route = Route::ChannelThreads { channel_id: channel.0.into() };
        let thread: IdOnly =
            self.rest.fetch(ApiRequest::new(LightMethod::Post, route, &body)).await?;
        Ok(ChannelId(thread.id.get()))
    }
}

/// A proxy or stand-in may lack a route, which no retry will change.
fn optional_route_error(error: RestError) -> SendError {
    if error.is_not_found() { SendError::Lost } else { error.into() }
}

#[async_trait]
impl PostMessenger for Bot {
    async fn send_post(
        &self,
        server: ServerId,
        post: Post,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<Option<MessageId>> {
        let Some(page) = self.ready_post(server, post).await? else { return Ok(None) };
        let alert = Alert::when(page.pings_anyone());
        self.post(channel, page, nonce, alert).await.map(Some)
    }

    async fn edit_post(&self, server: ServerId, post: Post, message: MessageRef) -> Result<()> {
        let Some(page) = self.ready_post(server, post).await? else { return Ok(()) };
        let (body, file) = page.into_request();
        self.edit(message, body, file).await.map_err(|error| match error {
            // A new message wakes the thread.
            RestError::Status { code: THREAD_ARCHIVED, .. } => SendError::Deleted,
            // Unlike a turn message, a standing one may be pinned, and so is worth waiting for.
            RestError::Status { code: TOO_OLD_TO_EDIT, .. } => {
                SendError::RateLimited(OLD_MESSAGE_DELAY)
            }
            error => error.into(),
        })
    }

    async fn find_post(
        &self,
        server: ServerId,
        post: Post,
        channel: ChannelId,
    ) -> Result<Option<MessageId>> {
        let Some(page) = self.ready_post(server, post).await? else { return Ok(None) };
        let (body, _) = page.into_request();
        let first_line = body["content"].as_str().and_then(|content| content.lines().next());
        let route = Route::ChannelMessages { channel_id: channel.0.into() };
        let history = self.rest.fetch(ApiRequest::without_body(LightMethod::Get, route)).await;
        let newest_first: Vec<PastMessage> = history.map_err(optional_route_error)?;
        let is_it =
            |past: &&PastMessage| past.author.bot && past.content.lines().next() == first_line;
        Ok(newest_first.iter().find(is_it).map(|past| MessageId(past.id.get())))
    }

    async fn create_thread(&self, stored: &StoredGame) -> Result<ChannelId> {
        let name = pages::club::thread_name(stored);
        self.open_thread(stored.location.channel, &name).await.map_err(optional_route_error)
    }

    async fn find_thread(&self, stored: &StoredGame) -> Result<Option<ChannelId>> {
        let Some(server) = stored.location.server else { return Ok(None) };
        let route = Route::GuildThreadsActive { guild_id: server.0.into() };
        let active = self.rest.fetch(ApiRequest::without_body(LightMethod::Get, route)).await;
        let ActiveThreads { threads } = active.map_err(optional_route_error)?;
        let bot = self.application_id.borrow().map(|id| id.get());
        let ending = pages::club::thread_name_ending(stored.id);
        let found = threads.iter().find(|thread| {
            let is_ours = thread.owner_id.zip(bot).is_none_or(|(owner, bot)| owner.get() == bot);
            let parent = thread.parent_id.map(|id| ChannelId(id.get()));
            is_ours && parent == Some(stored.location.channel) && thread.name.ends_with(&ending)
        });
        Ok(found.map(|thread| ChannelId(thread.id.get())))
    }

    async fn add_to_thread(&self, thread: ChannelId, user: UserId) -> Result<()> {
        let route =
            Route::ChannelThreadMember { channel_id: thread.0.into(), user_id: user.0.into() };
        let request = ApiRequest::without_body(LightMethod::Put, route);
        self.rest.send(request).await.map_err(optional_route_error)
    }
}
