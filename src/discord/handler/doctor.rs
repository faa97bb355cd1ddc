//! `/ludo-mod doctor`: the bot's permissions in a channel, and what only a real click can show.

use serde::Deserialize;
use serenity::all::{LightMethod, MessageFlags, Permissions, Route};

use super::{Handler, HandlerError, HandlerResult};
use crate::discord::custom_id::DoctorStep;
use crate::discord::markup::escape;
use crate::discord::page::Page;
use crate::discord::pages::doctor::{self as pages, PermissionUse};
use crate::discord::rest::{ApiRequest, RestError};
use crate::service::{MessageId, Nonce, ServiceError};

/// The fields that are needed of a message that an interaction token made or edited.
#[derive(Deserialize)]
struct Reply {
    id: serenity::all::MessageId,
    flags: Option<MessageFlags>,
}

impl Handler<'_> {
    /// Reports on the bot's permissions, and posts the first test.
    pub async fn doctor(&self) -> HandlerResult {
        self.check_doctor_access()?;
        let channel = self.interaction.channel;
        let request = ApiRequest::create_message(
            channel,
            pages::public_test().into_request(),
            Nonce::random(),
        );
        let posted = self.bot.rest.send(request).await.map_err(|error| describe(&error));
        let uses = permission_uses(self.interaction.in_thread());
        Ok(pages::permissions(&uses, self.interaction.bot_permissions, posted))
    }

    pub async fn doctor_step(&self, step: DoctorStep, clicked: MessageId) -> HandlerResult {
        self.check_doctor_access()?;
        let (number, outcome) = match step {
            DoctorStep::Public => (1, self.test_public_edit(clicked).await),
            DoctorStep::Private(public) => (2, self.test_private_edit(clicked, public).await),
        };
        outcome.map_err(|problem| HandlerError::page(pages::test_failed(number, &problem)))
    }

    /// Does what **Act** does: a private follow-up, and then an edit of the public message.
    async fn test_public_edit(&self, clicked: MessageId) -> Result<Page, String> {
        let follow_up = self.send_page(pages::private_test(clicked), true).await?;
        if !follow_up.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)) {
            return Err("Discord showed everyone a private reply, so it would show hands.".into());
        }
        self.edit_clicked(clicked, pages::public_test_passed()).await?;
        Ok(Page::default())
    }

    async fn test_private_edit(
        &self,
        clicked: MessageId,
        public: MessageId,
    ) -> Result<Page, String> {
        // The id comes from a custom id, which could name any message, such as a game's.
        if self.is_test_message(public).await {
            let request = ApiRequest::without_body(LightMethod::Delete, self.message_route(public));
            self.bot.rest.send(request).await.ok();
        }
        self.edit_clicked(clicked, pages::private_test_passed()).await?;
        Ok(pages::private_test_passed())
    }

    /// Whether the channel's history shows `message` as a first test that has passed.
    async fn is_test_message(&self, message: MessageId) -> bool {
        let route = Route::ChannelMessages { channel_id: self.interaction.channel };
        let request = ApiRequest::without_body(LightMethod::Get, route);
        let history: Vec<serde_json::Value> =
            self.bot.rest.fetch(request).await.unwrap_or_default();
        let (passed, _) = pages::public_test_passed().into_request();
        let id = message.to_string();
        history.iter().any(|found| found["id"] == id && found["content"] == passed["content"])
    }

    fn message_route(&self, message: MessageId) -> Route<'static> {
        Route::ChannelMessage { channel_id: self.interaction.channel, message_id: message.0.into() }
    }

    async fn edit_clicked(&self, clicked: MessageId, page: Page) -> Result<(), String> {
        let edited = self.send_page(page, false).await?;
        if edited.id.get() == clicked.0 {
            Ok(())
        } else {
            Err("Discord edited another message than the one that you tapped.".into())
        }
    }

    async fn send_page(&self, page: Page, follow_up: bool) -> Result<Reply, String> {
        let request = self.interaction.reply_request(page, follow_up);
        self.bot.rest.fetch_reply(request).await.map_err(|error| describe(&error))
    }

    fn check_doctor_access(&self) -> Result<(), ServiceError> {
        if self.caller.moderator { Ok(()) } else { Err(ServiceError::NotModerator) }
    }
}

fn describe(error: &RestError) -> String {
    format!("({}.)", escape(&error.to_string()))
}

fn permission_uses(in_thread: bool) -> Vec<PermissionUse> {
    let mut uses = vec![
        (Permissions::VIEW_CHANNEL, true, "run a game here"),
        (Permissions::EMBED_LINKS, true, "start a game here"),
        (Permissions::ATTACH_FILES, true, "show the board"),
        (Permissions::READ_MESSAGE_HISTORY, false, "find my last message after a crash"),
        (Permissions::SEND_MESSAGES_IN_THREADS, in_thread, "run a game in a thread"),
    ];
    if !in_thread {
        uses.insert(1, (Permissions::SEND_MESSAGES, true, "post each turn"));
        uses.push((Permissions::CREATE_PUBLIC_THREADS, false, "give each game a thread"));
    }
    uses
}
