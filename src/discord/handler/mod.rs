//! Answering one person's command or click. Both take the same path from here on.

mod lobby;
mod look;
mod own;
mod play;

use std::panic::AssertUnwindSafe;

use serenity::all::{CommandDataResolved, ComponentInteraction, ComponentInteractionDataKind};
use serenity::futures::FutureExt;
use tracing::Instrument;

pub(super) use play::Verb;

use super::click::{Click, Look};
use super::interaction::{Answer, Visit};
use super::page::Page;
use super::{Bot, pages};
use crate::rules::Seat;
use crate::service::{
    Caller, GameId, MessageId, Messenger, Person, Service, ServiceError, Stage, StoredGame, UserId,
};

const DMS_CLOSED: &str = "📭 I cannot send you DMs, which is fine: **Hand** or `/ludo hand` shows \
    your cards right here, to you alone.";

/// Why a request stopped short, having changed nothing.
#[derive(Debug)]
pub(super) enum Halt {
    Refused(ServiceError),
    /// This page says why, or asks what is needed to go on.
    Page(Box<Page>),
}

impl Halt {
    pub fn because(words: impl Into<String>) -> Self {
        Self::Page(Box::new(Page::say(words)))
    }
}

impl From<ServiceError> for Halt {
    fn from(refusal: ServiceError) -> Self {
        Self::Refused(refusal)
    }
}

/// The private answer. An empty page is none: the public message's change is answer enough.
pub(super) type Reply = Result<Page, Halt>;

/// Someone who is waiting for an answer.
pub(super) struct Handler<'a> {
    bot: &'a Bot,
    visit: Visit<'a>,
    pub service: &'a Service,
    pub caller: Caller,
}

/// Answers a button or a menu.
pub(super) async fn click(bot: &Bot, interaction: &ComponentInteraction) {
    let id = match &interaction.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first(),
        _ => Some(&interaction.data.custom_id),
    };
    let click = id.and_then(|id| id.parse::<Click>().ok());
    let handler =
        Handler::new(bot, Visit::click(interaction, click.is_some_and(Click::changes_source)));
    let work = async {
        if handler.visit.answer == Answer::Aside {
            bot.tickets.keep(MessageId(interaction.message.id.get()), handler.visit.ticket());
        }
        // Unboxed, these futures together would overflow the stack of an unoptimised build.
        match click {
            Some(Click::Lobby(game, click)) => handler.lobby(game, click).boxed().await,
            Some(Click::Play(game, click)) => handler.play(game, click).boxed().await,
            Some(Click::Look(game, click)) => {
                handler.look(handler.game(game).await?, click).boxed().await
            }
            Some(Click::Own(click)) => handler.own(click).boxed().await,
            None => Err(Halt::because(
                "I do not know that button, so nothing was changed. `/ludo board` shows fresh ones.",
            )),
        }
    };
    handler.serve(work).await;
}

impl<'a> Handler<'a> {
    pub fn new(bot: &'a Bot, visit: Visit<'a>) -> Self {
        Self { bot, service: &bot.service, caller: visit.caller(), visit }
    }

    /// Acknowledges the visit, only then does the `work`, and shows what came of it.
    pub async fn serve(&self, work: impl Future<Output = Reply>) {
        // While the bot stops, Discord's "failed" is truer than a promise that nobody will keep.
        if self.bot.visits.is_closed() {
            return;
        }
        let rest = &self.bot.rest;
        let visit = async {
            // Discord has told them that it failed, so it must not take effect.
            self.visit.acknowledge(rest).await?;
            let admitted = self.service.limiter.check_click_rate(self.user());
            let reply = match admitted.clone() {
                Ok(()) => AssertUnwindSafe(Box::pin(work)).catch_unwind().await,
                Err(refusal) => Ok(Err(refusal.into())),
            };
            let (mut page, halted) = match reply.unwrap_or(Err(ServiceError::Internal.into())) {
                Ok(page) => (page, false),
                Err(Halt::Page(page)) => (*page, true),
                Err(Halt::Refused(refusal)) => (Page::say(pages::error_message(&refusal)), true),
            };
            if admitted.is_ok()
                && self.service.people.take_dm_warning(self.user()).await == Ok(true)
            {
                page = page.note(DMS_CLOSED);
            }
            match (page.is_empty(), self.visit.answer) {
                (true, Answer::Aside) => Ok(()),
                (true, _) => self.visit.show(rest, Page::say("Done."), false).await,
                (false, _) => self.visit.show(rest, page, halted).await,
            }
        };
        let span = tracing::error_span!(parent: None, "visit", channel = %self.visit.channel);
        if let Err(error) = self.bot.visits.track_future(visit).instrument(span).await {
            tracing::warn!("an interaction went unanswered: {error}");
        }
    }

    pub fn user(&self) -> UserId {
        self.caller.person.id
    }

    pub async fn game(&self, game: GameId) -> Result<StoredGame, ServiceError> {
        self.service.games.get(&self.caller, game).await
    }

    /// The game of this channel, even if it is over.
    pub async fn game_in_channel(&self) -> Result<StoredGame, ServiceError> {
        self.service.games.in_channel(&self.caller, self.visit.location().channel).await
    }

    /// The game that a command is about. In a DM that is the person's only game, and if they have
    /// several they are asked which, and go on to `then`.
    pub async fn game_here(&self, then: Look) -> Result<StoredGame, Halt> {
        if self.caller.server.is_none() {
            let mut games = self.service.games.of_user(self.user()).await?;
            games.retain(|stored| stored.stage == Stage::Playing);
            if games.len() > 1 {
                return Err(Halt::Page(Box::new(pages::which_game(&games, self.user(), then))));
            } else if let Some(only) = games.pop() {
                return Ok(only);
            }
        }
        self.game_in_channel().await.map_err(|refusal| match refusal {
            ServiceError::NoGameHere if self.caller.server.is_none() => Halt::because(
                "You are in no game just now. `/ludo practice` starts one against the computer.",
            ),
            _ => refusal.into(),
        })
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
        let belongs = member.is_some()
            || self.bot.is_member(self.caller.server?, person.id).await == Ok(true);
        belongs.then_some(person)
    }

    /// This person's seat, in a game that has begun and not ended.
    fn seat(&self, stored: &StoredGame) -> Result<Seat, ServiceError> {
        match stored.stage {
            Stage::Lobby => Err(ServiceError::NotStarted),
            Stage::Over(_) => Err(ServiceError::Over),
            Stage::Playing => stored.seat_of(self.user()).ok_or(ServiceError::NotSeated),
        }
    }
}
