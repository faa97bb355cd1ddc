//! One Discord interaction: who sent it, from where, and how to reply.

use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, CommandInteraction, ComponentInteraction, GuildId,
    InteractionId, LightMethod, Member, MessageFlags, PartialChannel, Permissions, Route, User,
};

use super::page::Page;
use super::rest::{ApiRequest, RestClient, RestError};
use super::token_cache::InteractionToken;
use crate::service::{self, Caller, Location, Person, RoleId, ServerId};

/// Discord's callback types for a deferred reply and a deferred edit of the clicked message.
const DEFERRED_MESSAGE: u8 = 5;
const DEFERRED_UPDATE: u8 = 6;
/// Discord's error code for an interaction that was acknowledged twice.
const ALREADY_ACKNOWLEDGED: i64 = 40060;

/// Where the reply to an interaction goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ReplyMode {
    /// A new ephemeral message, which shows "thinking…" until the reply is ready.
    NewEphemeral,
    /// An edit of the ephemeral message that was clicked.
    EditEphemeral,
    /// An ephemeral follow-up, or no reply at all. The original response is then the public message
    /// that was clicked, so the interaction token can edit that.
    FollowUp,
}

/// A slash command, or a click on a component.
pub(super) struct Interaction<'a> {
    user: &'a User,
    /// Absent in a DM.
    member: Option<&'a Member>,
    server: Option<GuildId>,
    pub channel: ChannelId,
    /// What the bot may do in the channel.
    pub bot_permissions: Permissions,
    pub reply_mode: ReplyMode,
    partial_channel: Option<&'a PartialChannel>,
    id: InteractionId,
    application: ApplicationId,
    token: &'a str,
}

impl<'a> Interaction<'a> {
    pub fn from_command(command: &'a CommandInteraction) -> Self {
        Self {
            user: &command.user,
            member: command.member.as_deref(),
            server: command.guild_id,
            channel: command.channel_id,
            bot_permissions: command.app_permissions.unwrap_or(Permissions::all()),
            reply_mode: ReplyMode::NewEphemeral,
            partial_channel: command.channel.as_ref(),
            id: command.id,
            application: command.application_id,
            token: &command.token,
        }
    }

    /// A click. `edits_clicked_message` matters only on a public message: it says whether the click
    /// will lead to an edit of that message.
    pub fn from_component(click: &'a ComponentInteraction, edits_clicked_message: bool) -> Self {
        let is_ephemeral = click.message.flags.is_some_and(|f| f.contains(MessageFlags::EPHEMERAL));
        Self {
            user: &click.user,
            member: click.member.as_ref(),
            server: click.guild_id,
            channel: click.channel_id,
            bot_permissions: click.app_permissions.unwrap_or(Permissions::all()),
            reply_mode: match (is_ephemeral, edits_clicked_message) {
                (true, _) => ReplyMode::EditEphemeral,
                (false, true) => ReplyMode::FollowUp,
                (false, false) => ReplyMode::NewEphemeral,
            },
            partial_channel: click.channel.as_ref(),
            id: click.id,
            application: click.application_id,
            token: &click.token,
        }
    }

    /// A slash command from `user`, for tests that call a handler and never reply.
    #[cfg(test)]
    pub fn fixture(user: &'a User, server: Option<GuildId>, channel: ChannelId) -> Self {
        Self {
            user,
            member: None,
            server,
            channel,
            bot_permissions: Permissions::all(),
            reply_mode: ReplyMode::NewEphemeral,
            partial_channel: None,
            id: InteractionId::default(),
            application: ApplicationId::default(),
            token: "",
        }
    }

    /// The user, with their roles and permissions in this channel.
    pub fn caller(&self) -> Caller {
        let permissions = self.member.and_then(|member| member.permissions).unwrap_or_default();
        let roles = self.member.iter().flat_map(|member| &member.roles);
        Caller {
            person: person(self.user, self.member.and_then(|member| member.nick.as_deref())),
            server: self.server.map(|server| ServerId(server.get())),
            channel: service::ChannelId(self.channel.get()),
            moderator: permissions.manage_messages() || permissions.administrator(),
            roles: roles.map(|role| RoleId(role.get())).collect(),
        }
    }

    /// This channel, as the location of a game.
    pub fn location(&self) -> Location {
        let name = self.partial_channel.and_then(|partial_channel| partial_channel.name.as_deref());
        Location {
            server: self.server.map(|server| ServerId(server.get())),
            channel: service::ChannelId(self.channel.get()),
            label: name.map_or_else(|| "A channel".to_owned(), |name| format!("#{name}")),
        }
    }

    pub fn channel_kind(&self) -> Option<ChannelType> {
        self.partial_channel.map(|partial_channel| partial_channel.kind)
    }

    pub fn in_thread(&self) -> bool {
        use ChannelType::{NewsThread, PrivateThread, PublicThread};
        matches!(self.channel_kind(), Some(NewsThread | PrivateThread | PublicThread))
    }

    /// Defers the reply. Discord allows three seconds for this, so it comes before any work.
    pub async fn acknowledge(&self, rest: &RestClient) -> Result<(), RestError> {
        let body = match self.reply_mode {
            ReplyMode::NewEphemeral => {
                json!({ "type": DEFERRED_MESSAGE, "data": { "flags": MessageFlags::EPHEMERAL } })
            }
            ReplyMode::EditEphemeral | ReplyMode::FollowUp => json!({ "type": DEFERRED_UPDATE }),
        };
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token };
        match rest.send_reply(ApiRequest::new(LightMethod::Post, route, &body)).await {
            // An earlier attempt arrived, and only its response was lost.
            Err(error) if error.code() == Some(ALREADY_ACKNOWLEDGED) => Ok(()),
            sent => sent,
        }
    }

    /// The interaction token, for editing the clicked message later.
    pub fn token(&self) -> InteractionToken {
        InteractionToken::new(self.application, self.token)
    }

    /// Sends `page` as the ephemeral reply. An error goes in a follow-up rather than replacing the
    /// page that was clicked.
    pub async fn reply(
        &self,
        rest: &RestClient,
        page: Page,
        is_error: bool,
    ) -> Result<(), RestError> {
        let follow_up = match self.reply_mode {
            ReplyMode::NewEphemeral => false,
            ReplyMode::EditEphemeral => is_error,
            ReplyMode::FollowUp => true,
        };
        rest.send_reply(self.reply_request(page, follow_up)).await
    }

    /// The request that sends `page` as an ephemeral follow-up, or else edits the original response
    /// into it.
    pub fn reply_request(&self, page: Page, follow_up: bool) -> ApiRequest<'_> {
        let (application_id, token) = (self.application, self.token);
        let replaces_page = self.reply_mode == ReplyMode::EditEphemeral && !follow_up;
        let (mut body, file) = page.into_reply(replaces_page);
        let (method, route) = if follow_up {
            let flags = body["flags"].as_u64().unwrap_or_default();
            body["flags"] = Value::from(flags | MessageFlags::EPHEMERAL.bits());
            (LightMethod::Post, Route::WebhookFollowupMessages { application_id, token })
        } else {
            let route = Route::WebhookOriginalInteractionResponse { application_id, token };
            (LightMethod::Patch, route)
        };
        ApiRequest::with_file(method, route, &body, file)
    }
}

/// `user`, named by their server nickname if they have one.
pub(super) fn person(user: &User, nickname: Option<&str>) -> Person {
    Person {
        id: service::UserId(user.id.get()),
        name: nickname.unwrap_or_else(|| user.display_name()).to_owned(),
        username: user.name.clone(),
    }
}
