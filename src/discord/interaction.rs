//! One interaction: who came, from where, and the way to answer them.

use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, CommandInteraction, ComponentInteraction, GuildId,
    InteractionId, LightMethod, Member, MessageFlags, PartialChannel, Permissions, Route, User,
};

use super::page::Page;
use super::rest::{Call, Rest, RestError};
use super::tickets::Ticket;
use crate::service::{self, Caller, Location, Person, RoleId, ServerId};

/// Discord's codes for the two first responses that promise more.
const THINKING: u8 = 5;
const SILENT: u8 = 6;
/// Discord's code for a second first response.
const ALREADY_ACKNOWLEDGED: i64 = 40060;

/// Where the answer to an interaction goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    /// Into a new private message, which shows "thinking…" until then.
    Anew,
    /// Over the private message that was clicked.
    InPlace,
    /// Into a new private message, if there is any. The public message that was clicked is about to
    /// change, and this way the click's token can edit it.
    Aside,
}

/// A command or a click.
pub(super) struct Visit<'a> {
    user: &'a User,
    /// Absent in a DM.
    member: Option<&'a Member>,
    server: Option<GuildId>,
    pub channel: ChannelId,
    /// What the bot may do in the channel.
    pub bot_permissions: Permissions,
    pub answer: Answer,
    place: Option<&'a PartialChannel>,
    id: InteractionId,
    application: ApplicationId,
    token: &'a str,
}

impl<'a> Visit<'a> {
    pub fn command(command: &'a CommandInteraction) -> Self {
        Self {
            user: &command.user,
            member: command.member.as_deref(),
            server: command.guild_id,
            channel: command.channel_id,
            bot_permissions: command.app_permissions.unwrap_or(Permissions::all()),
            answer: Answer::Anew,
            place: command.channel.as_ref(),
            id: command.id,
            application: command.application_id,
            token: &command.token,
        }
    }

    /// `changes_source` says whether the click, if it is on a public message, will change that.
    pub fn click(click: &'a ComponentInteraction, changes_source: bool) -> Self {
        let private = click.message.flags.is_some_and(|f| f.contains(MessageFlags::EPHEMERAL));
        Self {
            user: &click.user,
            member: click.member.as_ref(),
            server: click.guild_id,
            channel: click.channel_id,
            bot_permissions: click.app_permissions.unwrap_or(Permissions::all()),
            answer: match (private, changes_source) {
                (true, _) => Answer::InPlace,
                (false, true) => Answer::Aside,
                (false, false) => Answer::Anew,
            },
            place: click.channel.as_ref(),
            id: click.id,
            application: click.application_id,
            token: &click.token,
        }
    }

    /// Who this is, and what they may do here and now.
    pub fn caller(&self) -> Caller {
        let held = self.member.and_then(|member| member.permissions).unwrap_or_default();
        let roles = self.member.iter().flat_map(|member| &member.roles);
        Caller {
            person: person(self.user, self.member.and_then(|member| member.nick.as_deref())),
            server: self.server.map(|server| ServerId(server.get())),
            moderator: held.manage_messages() || held.administrator(),
            roles: roles.map(|role| RoleId(role.get())).collect(),
        }
    }

    /// This channel, as a place for a game.
    pub fn location(&self) -> Location {
        let name = self.place.and_then(|place| place.name.as_deref());
        Location {
            server: self.server.map(|server| ServerId(server.get())),
            channel: service::ChannelId(self.channel.get()),
            label: name.map_or_else(|| "A channel".to_owned(), |name| format!("#{name}")),
        }
    }

    pub fn channel_kind(&self) -> Option<ChannelType> {
        self.place.map(|place| place.kind)
    }

    pub fn in_thread(&self) -> bool {
        use ChannelType::{NewsThread, PrivateThread, PublicThread};
        matches!(self.channel_kind(), Some(NewsThread | PrivateThread | PublicThread))
    }

    /// The first response. It must come within three seconds, so it comes before any work.
    pub async fn acknowledge(&self, rest: &Rest) -> Result<(), RestError> {
        let body = match self.answer {
            Answer::Anew => {
                json!({ "type": THINKING, "data": { "flags": MessageFlags::EPHEMERAL } })
            }
            Answer::InPlace | Answer::Aside => json!({ "type": SILENT }),
        };
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token };
        match rest.reply(Call::new(LightMethod::Post, route, &body)).await {
            // An earlier try arrived, and only its answer was lost.
            Err(error) if error.code() == Some(ALREADY_ACKNOWLEDGED) => Ok(()),
            sent => sent,
        }
    }

    /// What lets the bot edit the message that was clicked, for a quarter of an hour.
    pub fn ticket(&self) -> Ticket {
        Ticket::new(self.application, self.token)
    }

    /// Shows `page` to this person alone. With `keep_source`, it never takes another's place.
    pub async fn show(&self, rest: &Rest, page: Page, keep_source: bool) -> Result<(), RestError> {
        let (application_id, token) = (self.application, self.token);
        let apart = self.answer == Answer::Aside || (keep_source && self.answer == Answer::InPlace);
        let (mut body, file) = page.into_request();
        let (method, route) = if apart {
            body["flags"] = Value::from(MessageFlags::EPHEMERAL.bits());
            (LightMethod::Post, Route::WebhookFollowupMessages { application_id, token })
        } else {
            let route = Route::WebhookOriginalInteractionResponse { application_id, token };
            (LightMethod::Patch, route)
        };
        rest.reply(Call::with_file(method, route, &body, file)).await
    }
}

/// `user`, under the name that they go by where they have this nickname.
pub(super) fn person(user: &User, nickname: Option<&str>) -> Person {
    Person {
        id: service::UserId(user.id.get()),
        name: nickname.unwrap_or_else(|| user.display_name()).to_owned(),
        username: user.name.clone(),
    }
}
