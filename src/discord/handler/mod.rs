//! Handles one interaction. Slash commands and clicks share this code.

mod access;
mod action_command;
mod board;
mod club;
mod computer_turns;
mod doctor;
#[cfg(test)]
mod edition_tests;
mod help;
mod learn;
mod lobby;
mod next_game;
mod open_page;
mod play;
mod practice;
mod results;
mod sight;
mod tips;
mod tournament;
mod user;
mod waiting;

use std::panic::AssertUnwindSafe;

use serenity::all::{CommandDataResolved, ComponentInteraction, ComponentInteractionDataKind};
use serenity::futures::FutureExt;
use tracing::Instrument;

pub(super) use action_command::ActionCommand;
pub(super) use club::ClubAction;
pub(super) use results::ResultsAction;
pub(super) use tournament::TournamentAction;

use super::custom_id::{CustomId, OpenPage};
use super::interaction::{Interaction, ReplyMode};
use super::page::{MAX_OPTIONS, Page};
use super::rest::RestError;
use super::{Bot, pages};
use crate::rules::{Refusal, Seat};
use crate::service::{
    Caller, GameFilter, GameId, MessageId, Messenger, Person, Service, ServiceError, Stage,
    StoredGame, UserId,
};

const DMS_CLOSED: &str = "📭 I cannot send you DMs, which is fine: **Hand** or `/ludo hand` shows \
    your cards right here, to you alone.";

/// Why a handler stopped early. Nothing was changed.
#[derive(Debug)]
pub(super) enum HandlerError {
    Service(ServiceError),
    /// A page that explains the problem, or asks for what is missing.
    Page(Box<Page>),
}

impl HandlerError {
    pub fn message(content: impl Into<String>) -> Self {
        Self::page(Page::message(content))
    }

    fn page(page: Page) -> Self {
        Self::Page(Box::new(page))
    }

    fn into_page(self) -> Page {
        match self {
            Self::Service(error) => Page::message(pages::error_message(&error)),
            Self::Page(page) => *page,
        }
    }
}

impl From<ServiceError> for HandlerError {
    fn from(error: ServiceError) -> Self {
        Self::Service(error)
    }
}

/// The ephemeral reply. An empty page means that none is needed, as the public message shows the
/// result.
pub(super) type HandlerResult = Result<Page, HandlerError>;

/// The handler of one interaction.
pub(super) struct Handler<'a> {
    bot: &'a Bot,
    interaction: Interaction<'a>,
    pub service: &'a Service,
    pub caller: Caller,
}

/// Handles a click on a button or a menu option.
pub(super) async fn handle_component(bot: &Bot, component: &ComponentInteraction) {
    // A menu's own custom id means nothing: the value of the picked option is the id to act on.
    let raw_id = match &component.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first(),
        _ => Some(&component.data.custom_id),
    };
    let id = raw_id.and_then(|id| id.parse::<CustomId>().ok());
    let edits_clicked_message = id.is_some_and(CustomId::edits_clicked_message);
    let handler = Handler::new(bot, Interaction::from_component(component, edits_clicked_message));
    let work = async {
        if handler.interaction.reply_mode == ReplyMode::FollowUp {
            bot.tokens.insert(MessageId(component.message.id.get()), handler.interaction.token());
        }
        if let Some(game) = id.and_then(CustomId::seats_in) {
            handler.check_sees_game(game).boxed().await?;
        }
        // Unboxed, these futures together would overflow the stack of an unoptimised build.
        match id {
            Some(CustomId::Lobby(game, action)) => handler.lobby_action(game, action).boxed().await,
            Some(CustomId::Play(game, action)) => {
                if handler.caller.server.is_none() {
                    handler.game_for_member(game).boxed().await?;
                }
                handler.play_action(game, action).boxed().await
            }
            Some(CustomId::Open(game, page)) => {
                let stored = handler.game_for_member(game).boxed().await?;
                handler.open_page_in_queue(stored, page).boxed().await
            }
            Some(CustomId::User(action)) => handler.user_action(action).boxed().await,
            Some(CustomId::Learn(id)) => handler.learn(id).boxed().await,
            Some(CustomId::Waiting(action)) => handler.waiting_action(action).boxed().await,
            Some(CustomId::Results(action)) => handler.results_action(action).boxed().await,
            Some(CustomId::Club(action)) => handler.club_action(action).boxed().await,
            Some(CustomId::Tournament(number, action)) => {
                handler.tournament_action(number, action).boxed().await
            }
            Some(CustomId::Doctor(step)) => {
                handler.doctor_step(step, MessageId(component.message.id.get())).boxed().await
            }
            None => Err(HandlerError::message(
                "I do not know that button, so nothing was changed. `/ludo board` shows fresh ones.",
            )),
        }
    };
    handler.respond(work).await;
}

impl<'a> Handler<'a> {
    pub fn new(bot: &'a Bot, interaction: Interaction<'a>) -> Self {
        Self { bot, service: &bot.service, caller: interaction.caller(), interaction }
    }

    /// Acknowledges the interaction, then runs `work`, then replies with its result.
    pub async fn respond(&self, work: impl Future<Output = HandlerResult>) {
        // During shutdown, don't acknowledge: the user sees "interaction failed", not an endless
        // spinner.
        if self.bot.in_flight.is_closed() {
            return;
        }
        // An ERROR-level span, so that `channel` is attached at every log level.
        let channel = self.interaction.channel;
        let span = tracing::error_span!(parent: None, "interaction", %channel);
        let response = self.bot.in_flight.track_future(self.try_respond(Box::pin(work)));
        if let Err(error) = response.instrument(span).await {
            tracing::warn!("an interaction went unanswered: {error}");
        }
    }

    async fn try_respond(
        &self,
        work: impl Future<Output = HandlerResult>,
    ) -> Result<(), RestError> {
        let rest = &self.bot.rest;
        // If this fails, the user sees "interaction failed", so `work` must not run.
        self.interaction.acknowledge(rest).await?;
        if let Err(error) = self.service.limiter.check_click_rate(self.user()) {
            return self.interaction.reply(rest, HandlerError::from(error).into_page(), true).await;
        }

        let result = match AssertUnwindSafe(work).catch_unwind().await {
            Ok(result) => result,
            Err(_panic) => Err(ServiceError::Internal.into()),
        };
        let is_error = result.is_err();
        let mut page = result.unwrap_or_else(HandlerError::into_page);
        if self.service.people.take_dm_warning(self.user()).await == Ok(true) {
            page = page.note(DMS_CLOSED);
        }

        if !page.is_empty() {
            let page = page.neutral_words(self.wants_neutral_words().await);
            self.interaction.reply(rest, page, is_error).await
        } else if self.interaction.reply_mode == ReplyMode::FollowUp {
            Ok(())
        } else {
            self.interaction.reply(rest, Page::message("Done."), false).await
        }
    }

    pub fn user(&self) -> UserId {
        self.caller.person.id
    }

    /// Whether this server has asked for neutral words or, in a DM, the server of any of the user's
    /// open games has.
    pub async fn wants_neutral_words(&self) -> bool {
        let settings = &self.service.settings;
        if self.caller.server.is_some() {
            return settings.wants_neutral_words(self.caller.server).await;
        }
        for server in self.service.games.servers_of_user(self.user()).await.unwrap_or_default() {
            if settings.wants_neutral_words(Some(server)).await {
                return true;
            }
        }
        false
    }

    pub async fn game(&self, game: GameId) -> Result<StoredGame, ServiceError> {
        self.service.games.get(&self.caller, game).await
    }

    /// The game of this channel, even if it is over.
    pub async fn game_in_channel(&self) -> Result<StoredGame, ServiceError> {
        self.service.games.in_channel(&self.caller, self.interaction.location().channel).await
    }

    /// In a DM, up to `most` of the user's games that pass `filter`. On a server, none.
    async fn games_in_dm(
        &self,
        filter: GameFilter,
        most: usize,
    ) -> Result<Vec<StoredGame>, ServiceError> {
        if self.caller.server.is_some() {
            return Ok(Vec::new());
        }
        self.service.games.first_of_user(self.user(), filter, most).await
    }

    /// Opens a page in the queue for its cost, so that one user's pages cannot hold up another's.
    async fn open_page_in_queue(&self, stored: StoredGame, page: OpenPage) -> HandlerResult {
        let queue = match page {
            OpenPage::Replay => &self.bot.queues.replays,
            OpenPage::Review => &self.bot.queues.reviews,
            OpenPage::Log(_) | OpenPage::ReviewTurn(_) => &self.bot.queues.histories,
            _ => &self.bot.queues.pages,
        };
        queue.run(self.user(), self.open_page(stored, page).boxed()).await
    }

    /// Runs `job` once the user's earlier pages are done.
    pub async fn in_page_queue<T>(&self, job: impl Future<Output = T>) -> T {
        self.bot.queues.pages.run(self.user(), Box::pin(job)).await
    }

    /// Runs a `job` that reads a game's whole history. Only one of those runs at a time.
    pub async fn in_history_queue<T>(&self, job: impl Future<Output = T>) -> T {
        self.bot.queues.histories.run(self.user(), Box::pin(job)).await
    }

    /// The game that a command is about: the channel's, or in a DM the user's only game. If they
    /// have several, the error is a menu of them, which opens the page `then`.
    pub async fn game_here(&self, then: OpenPage) -> Result<StoredGame, HandlerError> {
        let mut games = self.games_in_dm(GameFilter::Started, MAX_OPTIONS).await?;
        if games.len() > 1 {
            return Err(HandlerError::page(pages::which_game(&games, self.user(), then)));
        }
        if let Some(only) = games.pop() {
            self.check_membership(&only).await?;
            return Ok(only);
        }
        match self.game_in_channel().await {
            Err(ServiceError::NoGameHere) if self.caller.server.is_none() => {
                Err(HandlerError::message(
                    "You are in no game just now. `/ludo practice` starts one against the computer.",
                ))
            }
            result => Ok(result?),
        }
    }

    /// The person whom a command's option names, unless that is a bot or no member of this server.
    pub async fn member(
        &self,
        resolved: &CommandDataResolved,
        id: serenity::all::UserId,
    ) -> Option<Person> {
        let user = resolved.users.get(&id).filter(|user| !user.bot)?;
        let member = resolved.members.get(&id);
        let person =
            super::interaction::person(user, member.and_then(|member| member.nick.as_deref()));
        // Discord may resolve the user without the member, so ask before refusing.
        let belongs = member.is_some()
            || self.bot.is_member(self.caller.server?, person.id).await == Ok(true);
        belongs.then_some(person)
    }

    /// The user's seat. Fails unless the game is in progress, and they have not resigned.
    fn seat(&self, stored: &StoredGame) -> Result<Seat, ServiceError> {
        match stored.stage {
            Stage::Lobby => Err(ServiceError::NotStarted),
            Stage::Over(_) => Err(ServiceError::Over),
            Stage::Playing => match stored.player_of(self.user())? {
                player if stored.is_playing(player) => Ok(player.seat),
                _ => Err(Refusal::NotPlaying.into()),
            },
        }
    }
}
