//! The requests that post and edit the bot's own messages.

use serde_json::Value;
use serenity::all::{CreateAttachment, LightMethod, MessageFlags, Route};

use super::errors::{THREAD_ARCHIVED, TOO_OLD_TO_EDIT, is_rejected_message};
use super::plainer::plainer_forms;
use super::{IdOnly, Result};
use crate::discord::Bot;
use crate::discord::page::Page;
use crate::discord::rest::{ApiRequest, RestError};
use crate::service::{ChannelId, MessageId, MessageRef, Nonce, SendError};

/// Whether a new message makes anyone's device notify them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::discord) enum Alert {
    Notify,
    Silent,
}

impl Alert {
    pub(super) fn when(notifies: bool) -> Self {
        if notifies { Self::Notify } else { Self::Silent }
    }
}

impl Bot {
    /// Posts a message. Discord answers a repeated `nonce` with the original, so a retry is safe.
    pub(in crate::discord) async fn post(
        &self,
        channel: ChannelId,
        page: Page,
        nonce: Nonce,
        alert: Alert,
    ) -> Result<MessageId> {
        let picture = page.picture;
        let (mut body, file) = page.into_request();
        if alert == Alert::Silent {
            let flags = body["flags"].as_u64().unwrap_or_default();
            body["flags"] = (flags | MessageFlags::SUPPRESS_NOTIFICATIONS.bits()).into();
        }
        let send = |body: Value, file| {
            self.rest.fetch::<IdOnly>(ApiRequest::create_message(
                channel.0.into(),
                (body, file),
                nonce,
            ))
        };
        let sent = send_or_simplify(body, file, send).await?;
        let message = MessageId(sent.response.id.get());
        self.attachments.insert(message, picture.filter(|_| sent.is_whole));
        Ok(message)
    }

    /// Edits a message into `page`.
    pub(super) async fn replace(&self, target: MessageRef, page: Page) -> Result<()> {
        let picture = page.picture;
        let (body, file) = page.into_request();
        let sent = send_or_simplify(body, file, |body, file| self.edit(target, body, file)).await;
        let is_whole = sent.map_err(edit_error)?.is_whole;
        self.attachments.insert(target.message, picture.filter(|_| is_whole));
        Ok(())
    }

    /// Changes only the fields that are in `body`.
    pub(super) async fn patch(&self, target: MessageRef, body: Value) -> Result<()> {
        self.edit(target, body, None).await.map_err(edit_error)
    }

    /// Edits with a cached interaction token if one works, and otherwise with the bot's token.
    pub(super) async fn edit(
        &self,
        target: MessageRef,
        body: Value,
        file: Option<CreateAttachment>,
    ) -> std::result::Result<(), RestError> {
        if let Some(token) = self.tokens.get(&target.message) {
            let request =
                ApiRequest::with_file(LightMethod::Patch, token.edit_route(), &body, file.clone());
            if self.rest.send_reply_once(request).await.is_ok() {
                return Ok(());
            }
            self.tokens.invalidate(&target.message);
        }
        let route = message_route(target);
        self.rest.send(ApiRequest::with_file(LightMethod::Patch, route, &body, file)).await
    }
}

struct Sent<T> {
    response: T,
    /// Whether the message went out as it was, and not in a plainer form.
    is_whole: bool,
}

/// Sends a message. While Discord rejects the message itself, tries plainer forms of it.
async fn send_or_simplify<T, F>(
    body: Value,
    file: Option<CreateAttachment>,
    send: impl Fn(Value, Option<CreateAttachment>) -> F,
) -> std::result::Result<Sent<T>, RestError>
where
    F: Future<Output = std::result::Result<T, RestError>>,
{
    let has_file = file.is_some();
    let mut error = match send(body.clone(), file).await {
        Ok(response) => return Ok(Sent { response, is_whole: true }),
        Err(error) => error,
    };
    for form in plainer_forms(&body, has_file) {
        if !is_rejected_message(&error) {
            break;
        }
        tracing::warn!("sending a plainer message, as {error}");
        match send(form, None).await {
            Ok(response) => return Ok(Sent { response, is_whole: false }),
            Err(next) => error = next,
        }
    }
    Err(error)
}

fn edit_error(error: RestError) -> SendError {
    match error.code() {
        // Make the service post a new message, which unarchives the thread and can be edited.
        Some(THREAD_ARCHIVED | TOO_OLD_TO_EDIT) => SendError::Deleted,
        _ => error.into(),
    }
}

pub(super) fn message_route(MessageRef { channel, message }: MessageRef) -> Route<'static> {
    Route::ChannelMessage { channel_id: channel.0.into(), message_id: message.0.into() }
}
