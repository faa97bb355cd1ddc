//! The checks that post, edit and delete real messages in a channel.

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{ChannelId, LightMethod, MessageId, Route};

use super::finding::Verdict::{Fail, Pass, Skip, Warn};
use super::finding::{Finding, REPORT_IT};
use super::samples::{self, SampleGame};
use crate::discord::page::Page;
use crate::discord::rest::{ApiRequest, RestClient, RestError};
use crate::service::{self, Nonce};

/// The fields that are needed of a message.
#[derive(Deserialize)]
struct Message {
    id: MessageId,
    #[serde(default)]
    attachments: Vec<Value>,
}

impl Message {
    fn file_ids(&self) -> Vec<&Value> {
        self.attachments.iter().map(|file| &file["id"]).collect()
    }
}

/// The channel under test, and what has been posted there.
struct TestChannel<'a> {
    rest: &'a RestClient,
    channel_id: ChannelId,
    posted: Vec<MessageId>,
}

/// Whatever fails, it removes the messages that it posted.
pub(super) async fn check(
    rest: &RestClient,
    channel: service::ChannelId,
    report: &dyn Fn(Finding),
) -> anyhow::Result<()> {
    let game = SampleGame::play()?;
    let mut channel = TestChannel { rest, channel_id: channel.0.into(), posted: Vec::new() };
    let nonce = Nonce::random();
    let lobby = match channel.post(game.lobby(), nonce).await {
        Ok(lobby) => lobby,
        Err(error) => {
            report(Finding::refused("lobby", &error));
            return Ok(());
        }
    };
    report(Finding::new(Pass, "lobby", "posted"));
    report(channel.repeat_nonce(game.lobby(), nonce, &lobby).await);
    report(channel.read_history(&lobby).await);

    let page = game.turn(None);
    let picture = page.picture;
    match channel.post(page, Nonce::random()).await {
        Ok(turn) => {
            report(Finding::new(Pass, "turn message", "posted, with its picture"));
            report(channel.edit_text(&turn, game.turn(picture)).await);
            report(channel.edit_picture(&turn, game.turn(None)).await);
        }
        Err(error) => report(Finding::refused("turn message", &error)),
    }
    report(match channel.post(samples::every_emoji(), Nonce::random()).await {
        Ok(_) => Finding::new(Pass, "emoji", "Discord takes all that buttons and menus use"),
        Err(error) => Finding::refused("emoji", &error),
    });
    report(channel.clean_up().await);
    Ok(())
}

impl TestChannel<'_> {
    async fn repeat_nonce(&mut self, page: Page, nonce: Nonce, first: &Message) -> Finding {
        match self.post(page, nonce).await {
            Ok(second) if second.id == first.id => {
                Finding::new(Pass, "nonce", "a repeated post returned the first message")
            }
            Ok(_) => {
                let found = "a repeated post made a second message, so a retry may double one";
                Finding::new(Fail, "nonce", format!("{found}; {REPORT_IT}"))
            }
            Err(error) => Finding::refused("nonce", &error),
        }
    }

    async fn read_history(&self, posted: &Message) -> Finding {
        let route = Route::ChannelMessages { channel_id: self.channel_id };
        let request = ApiRequest::without_body(LightMethod::Get, route);
        match self.rest.fetch::<Vec<Message>>(request).await {
            Ok(messages) if messages.iter().any(|message| message.id == posted.id) => {
                Finding::new(Pass, "history", "the bot finds its own message")
            }
            Err(error) if error.is_not_found() => {
                Finding::new(Skip, "history", "the proxy does not serve it")
            }
            Err(error) if error.is_transient() => Finding::refused("history", &error),
            _ => {
                let detail = "the bot cannot find its own message, so a crash may double one; \
                    allow it Read Message History";
                Finding::new(Warn, "history", detail)
            }
        }
    }

    /// An edit that leaves out the picture must keep the one that the message has.
    async fn edit_text(&self, message: &Message, page: Page) -> Finding {
        match self.edit(message.id, page).await {
            Ok(edited)
                if !edited.attachments.is_empty() && edited.file_ids() == message.file_ids() =>
            {
                Finding::new(Pass, "edit text", "an edit without the picture kept it")
            }
            Ok(_) => {
                let detail = format!("an edit without the picture lost it; {REPORT_IT}");
                Finding::new(Fail, "edit text", detail)
            }
            Err(error) => Finding::refused("edit text", &error),
        }
    }

    /// An edit with a picture must leave that one alone on the message.
    async fn edit_picture(&self, message: &Message, page: Page) -> Finding {
        match self.edit(message.id, page).await {
            Ok(edited)
                if edited.attachments.len() == 1 && edited.file_ids() != message.file_ids() =>
            {
                Finding::new(Pass, "edit picture", "an edit with a picture replaced the old one")
            }
            Ok(_) => {
                let detail =
                    format!("an edit with a picture did not replace the old one; {REPORT_IT}");
                Finding::new(Fail, "edit picture", detail)
            }
            Err(error) => Finding::refused("edit picture", &error),
        }
    }

    async fn clean_up(&self) -> Finding {
        let mut finding = Finding::new(Pass, "clean-up", "the messages are deleted");
        for &message in &self.posted {
            let request = ApiRequest::without_body(LightMethod::Delete, self.route(message));
            if let Err(error) = self.rest.send(request).await {
                // At least take away its buttons.
                self.edit(message, Page::message("The doctor's test is over.")).await.ok();
                let verdict = if error.is_not_found() { Warn } else { Fail };
                let detail = format!("{error}; delete the doctor's messages by hand");
                finding = Finding::new(verdict, "clean-up", detail);
            }
        }
        finding
    }

    async fn post(&mut self, page: Page, nonce: Nonce) -> Result<Message, RestError> {
        let request = ApiRequest::create_message(self.channel_id, page.into_request(), nonce);
        let message: Message = self.rest.fetch(request).await?;
        if !self.posted.contains(&message.id) {
            self.posted.push(message.id);
        }
        Ok(message)
    }

    async fn edit(&self, message: MessageId, page: Page) -> Result<Message, RestError> {
        let (body, file) = page.into_request();
        let request = ApiRequest::with_file(LightMethod::Patch, self.route(message), &body, file);
        self.rest.fetch(request).await
    }

    fn route(&self, message_id: MessageId) -> Route<'static> {
        Route::ChannelMessage { channel_id: self.channel_id, message_id }
    }
}
