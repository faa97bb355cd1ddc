//! The REST routes that the stand-in serves.

use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub enum Route {
    Gateway,
    GatewayBot,
    CurrentUser,
    Application,
    GetCommands,
    SetCommands,
    OpenDm,
    GetMember,
    CreateThread,
    ActiveThreads,
    AddThreadMember,
    GetChannel,
    GetServer,
    GetMessages,
    CreateMessage,
    EditMessage,
    DeleteMessage,
    Callback,
    FollowUp,
    /// Serves both `@original` and follow-ups.
    EditReply,
}

impl Route {
    /// The method and the path, spelt as in Discord's API description.
    pub(super) fn template(self) -> (&'static str, &'static str) {
        const MESSAGES: &str = "/channels/{channel_id}/messages";
        const MESSAGE: &str = "/channels/{channel_id}/messages/{message_id}";
        match self {
            Self::Gateway => ("get", "/gateway"),
            Self::GatewayBot => ("get", "/gateway/bot"),
            Self::CurrentUser => ("get", "/users/@me"),
            Self::Application => ("get", "/oauth2/applications/@me"),
            Self::GetCommands => ("get", "/applications/{application_id}/commands"),
            Self::SetCommands => ("put", "/applications/{application_id}/commands"),
            Self::OpenDm => ("post", "/users/@me/channels"),
            Self::GetMember => ("get", "/guilds/{guild_id}/members/{user_id}"),
            Self::CreateThread => ("post", "/channels/{channel_id}/threads"),
            Self::ActiveThreads => ("get", "/guilds/{guild_id}/threads/active"),
            Self::AddThreadMember => ("put", "/channels/{channel_id}/thread-members/{user_id}"),
            Self::GetChannel => ("get", "/channels/{channel_id}"),
            Self::GetServer => ("get", "/guilds/{guild_id}"),
            Self::GetMessages => ("get", MESSAGES),
            Self::CreateMessage => ("post", MESSAGES),
            Self::EditMessage => ("patch", MESSAGE),
            Self::DeleteMessage => ("delete", MESSAGE),
            Self::Callback => {
                ("post", "/interactions/{interaction_id}/{interaction_token}/callback")
            }
            Self::FollowUp => ("post", "/webhooks/{webhook_id}/{webhook_token}"),
            Self::EditReply => {
                ("patch", "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
            }
        }
    }

    /// The route of a request, and its path's parameters in order.
    pub(super) fn find(method: &str, path: &str) -> Option<(Self, Vec<String>)> {
        let path = path.strip_prefix("/api/v10")?;
        Self::iter().find_map(|route| {
            let (verb, template) = route.template();
            let same_length = template.split('/').count() == path.split('/').count();
            if !verb.eq_ignore_ascii_case(method) || !same_length {
                return None;
            }
            let mut parameters = Vec::new();
            for (expected, found) in template.split('/').zip(path.split('/')) {
                if expected.starts_with('{') {
                    parameters.push(found.to_owned());
                } else if expected != found {
                    return None;
                }
            }
            Some((route, parameters))
        })
    }

    /// Whether the minimal API serves this route. The bot cannot run a game without these.
    pub(super) fn is_essential(self) -> bool {
        matches!(
            self,
            Self::Gateway
                | Self::SetCommands
                | Self::OpenDm
                | Self::CreateMessage
                | Self::EditMessage
                | Self::Callback
                | Self::FollowUp
                | Self::EditReply
        )
    }

    /// Whether the route uses an interaction's token. These need no bot token, and are exempt from
    /// the global rate limit.
    pub(super) fn is_interaction(self) -> bool {
        matches!(self, Self::Callback | Self::FollowUp | Self::EditReply)
    }
}
