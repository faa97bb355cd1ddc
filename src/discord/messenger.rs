//! The service's [`Messenger`]: lays out lobbies, turn messages, hands and notifications, and sends
//! them through the REST API.

use std::time::Duration;

use async_trait::async_trait;
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{CreateAttachment, LightMethod, Route};

use super::Bot;
use super::attachment_cache::PictureHash;
use super::custom_id::{CustomId, LobbyAction, OpenPage};
use super::page::Page;
use super::pages;
use super::rest::{ApiRequest, RestError};
use crate::service::{
    ChannelId, GameId, HandMessage, MessageId, MessageRef, Messenger, Nonce, Notification,
    SendError, ServerId, Stage, StoredGame, TurnMessage, UserId,
};

/// Discord's JSON error codes that get special handling.
const UNKNOWN_MEMBER: i64 = 10007;
const UNKNOWN_MESSAGE: i64 = 10008;
const UNKNOWN_USER: i64 = 10013;
const CANNOT_DM: [i64; 2] = [50007, 50278];
const THREAD_ARCHIVED: i64 = 50083;
const TOO_OLD_TO_EDIT: i64 = 30046;
/// DMs are being opened too fast, sending or a feature is off for now, or Cloudflare is in the way.
const TEMPORARY_ERRORS: [i64; 4] = [40003, 40004, 40006, 40333];

/// How long to back off after a temporary error that gives no `retry_after`.
const DEFAULT_BACKOFF: Duration = Duration::from_secs(60);

type Result<T> = std::result::Result<T, SendError>;

/// The id of a message, channel or application. The rest of the response is ignored.
#[derive(Deserialize)]
pub(super) struct IdOnly {
    pub id: serenity::all::GenericId,
}

/// The fields that are needed of a message in a channel's history.
#[derive(Deserialize)]
struct ChannelMessage {
    id: serenity::all::MessageId,
    #[serde(default)]
    components: Vec<Value>,
}

impl ChannelMessage {
    /// Whether this is the lobby, a turn message or the last message of `game`. Each of those has a
    /// button that no other public message has.
    fn is_main_message_of(&self, game: GameId) -> bool {
        let identifying_buttons = [
            CustomId::Lobby(game, LobbyAction::Join),
            CustomId::Open(game, OpenPage::More),
            CustomId::Lobby(game, LobbyAction::Rematch),
        ];
        self.custom_ids().any(|id| identifying_buttons.contains(&id))
    }

    fn custom_ids(&self) -> impl Iterator<Item = CustomId> {
        let rows = self.components.iter().filter_map(|row| row["components"].as_array());
        rows.flatten().filter_map(|component| component["custom_id"].as_str()?.parse().ok())
    }
}

#[async_trait]
impl Messenger for Bot {
    async fn post_turn_message(&self, turn: &TurnMessage<'_>, nonce: Nonce) -> Result<MessageId> {
        let page = self.turn_page(turn, None).await?.ping(turn.ping.clone());
        self.post(turn.stored.location.channel, page, nonce).await
    }

    async fn find_turn_message(&self, stored: &StoredGame) -> Result<Option<MessageId>> {
        let route = Route::ChannelMessages { channel_id: stored.location.channel.0.into() };
        let newest_first: Vec<ChannelMessage> =
            match self.rest.fetch(ApiRequest::without_body(LightMethod::Get, route)).await {
                Err(error) if error.is_not_found() => Vec::new(),
                result => result?,
            };
        let turn = newest_first.iter().find(|message| message.is_main_message_of(stored.id));
        Ok(turn.map(|message| MessageId(message.id.get())))
    }

    async fn edit_turn_message(&self, turn: &TurnMessage<'_>, message: MessageId) -> Result<()> {
        let shown = self.take_shown_picture(message, turn.content_unknown);
        let page = self.turn_page(turn, shown).await?;
        self.replace(MessageRef { channel: turn.stored.location.channel, message }, page).await
    }

    /// Removes the buttons, and the text that asks someone to act. A lobby has no picture, and
    /// Discord refuses an empty message, so one line stays.
    async fn remove_buttons(&self, target: MessageRef) -> Result<()> {
        let body = json!({ "content": "-# The game goes on below.", "components": [] });
        let result = self.edit(target, &body, None).await;
        self.tokens.invalidate(&target.message);
        self.attachments.remove(target.message);
        result
    }

    async fn open_dm(&self, user: UserId) -> Result<ChannelId> {
        let body = json!({ "recipient_id": user.to_string() });
        let request = ApiRequest::new(LightMethod::Post, Route::UserMeDmChannels, &body);
        Ok(ChannelId(self.rest.fetch::<IdOnly>(request).await?.id.get()))
    }

    async fn send_hand(
        &self,
        hand: &HandMessage<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId> {
        let your_turn = pages::your_turn_line(hand.stored, hand.view.seat());
        self.post(dm, self.hand_page(hand, None).await?.note(your_turn), nonce).await
    }

    async fn edit_hand(&self, hand: &HandMessage<'_>, target: MessageRef) -> Result<()> {
        let shown = self.take_shown_picture(target.message, hand.content_unknown);
        self.replace(target, self.hand_page(hand, shown).await?).await
    }

    async fn delete(&self, target: MessageRef) -> Result<()> {
        match self
            .rest
            .send(ApiRequest::without_body(LightMethod::Delete, message_route(target)))
            .await
        {
            // If the route is missing, at least mark the old hand as stale.
            Err(error) if error.is_not_found() && error.code() != Some(UNKNOWN_MESSAGE) => {
                let (body, _) = Page::message("This hand is out of date.").into_request();
                self.edit(target, &body, None).await
            }
            result => Ok(result?),
        }
    }

    async fn notify(
        &self,
        stored: &StoredGame,
        notification: &Notification,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<()> {
        self.post(channel, pages::notification(stored, *notification, channel), nonce)
            .await
            .map(drop)
    }

    async fn is_member(&self, server: ServerId, user: UserId) -> Result<bool> {
        let route = Route::GuildMember { guild_id: server.0.into(), user_id: user.0.into() };
        match self.rest.send(ApiRequest::without_body(LightMethod::Get, route)).await {
            Ok(()) => Ok(true),
            Err(error) if matches!(error.code(), Some(UNKNOWN_MEMBER | UNKNOWN_USER)) => Ok(false),
            Err(error) if error.is_not_found() => Ok(true),
            Err(error) => Err(error.into()),
        }
    }
}

impl Bot {
    /// The picture that `message` is known to have. It is unknown if an earlier edit timed out.
    fn take_shown_picture(&self, message: MessageId, content_unknown: bool) -> Option<PictureHash> {
        let cached = self.attachments.remove(message);
        if content_unknown { None } else { cached }
    }

    async fn turn_page(&self, turn: &TurnMessage<'_>, shown: Option<PictureHash>) -> Result<Page> {
        let (stored, recent) = (turn.stored.clone(), turn.recent.clone());
        let page = match stored.stage {
            _ if stored.position().is_none() => Ok(pages::lobby(&stored)),
            Stage::Over(_) => {
                let (history, frames) = (turn.history.clone(), turn.frames.clone());
                self.render_pool
                    .run_replay(move || pages::end(&stored, &recent, &history, &frames))
                    .await
            }
            _ => self.render_pool.run(move || pages::turn(&stored, &recent, shown)).await,
        };
        page.map_err(|_| SendError::Retry)
    }

    async fn hand_page(&self, hand: &HandMessage<'_>, shown: Option<PictureHash>) -> Result<Page> {
        let (stored, seat, recent) = (hand.stored.clone(), hand.view.seat(), hand.recent.clone());
        let page = self.render_pool.run(move || pages::hand_in_dm(&stored, seat, &recent, shown));
        page.await.map_err(|_| SendError::Retry)
    }

    /// Posts a message. Discord answers a repeated `nonce` with the original, so a retry is safe.
    async fn post(&self, channel: ChannelId, page: Page, nonce: Nonce) -> Result<MessageId> {
        let picture = page.picture;
        let (mut body, file) = page.into_request();
        body["nonce"] = nonce.to_string().into();
        body["enforce_nonce"] = true.into();
        let route = Route::ChannelMessages { channel_id: channel.0.into() };
        let request = ApiRequest::with_file(LightMethod::Post, route, &body, file);
        let message = MessageId(self.rest.fetch::<IdOnly>(request).await?.id.get());
        self.attachments.insert(message, picture);
        Ok(message)
    }

    async fn replace(&self, target: MessageRef, page: Page) -> Result<()> {
        let picture = page.picture;
        let (body, file) = page.into_request();
        self.edit(target, &body, file).await?;
        self.attachments.insert(target.message, picture);
        Ok(())
    }

    /// Edits with a cached interaction token if one works, and otherwise with the bot's token.
    async fn edit(
        &self,
        target: MessageRef,
        body: &Value,
        file: Option<CreateAttachment>,
    ) -> Result<()> {
        if let Some(token) = self.tokens.get(&target.message) {
            let request =
                ApiRequest::with_file(LightMethod::Patch, token.edit_route(), body, file.clone());
            if self.rest.send_reply_once(request).await.is_ok() {
                return Ok(());
            }
            self.tokens.invalidate(&target.message);
        }
        let request = ApiRequest::with_file(LightMethod::Patch, message_route(target), body, file);
        self.rest.send(request).await.map_err(|error| match error.code() {
            // Make the service post a new message, which unarchives the thread and can be edited.
            Some(THREAD_ARCHIVED | TOO_OLD_TO_EDIT) => SendError::Deleted,
            _ => error.into(),
        })
    }
}

fn message_route(MessageRef { channel, message }: MessageRef) -> Route<'static> {
    Route::ChannelMessage { channel_id: channel.0.into(), message_id: message.0.into() }
}

impl From<RestError> for SendError {
    fn from(error: RestError) -> Self {
        let send_error = classify(&error);
        // People delete messages and close their DMs every day, which is not worth a warning.
        if !matches!(send_error, Self::Deleted | Self::DmsClosed) {
            tracing::warn!("a message was not delivered: {error}");
        }
        send_error
    }
}

/// What the service should do about a failed request.
fn classify(error: &RestError) -> SendError {
    match *error {
        RestError::RateLimited { retry_after, .. } => SendError::RateLimited(retry_after),
        RestError::NoResponse(_) => SendError::Retry,
        RestError::Status { status, code, .. } => {
            if code == UNKNOWN_MESSAGE {
                SendError::Deleted
            } else if CANNOT_DM.contains(&code) {
                SendError::DmsClosed
            } else if status == StatusCode::UNAUTHORIZED || TEMPORARY_ERRORS.contains(&code) {
                // A 401 means that the bot's token was reset. Treating that as a lost channel would
                // park every game, and retrying soon would count toward a ban, as a 429 does.
                SendError::RateLimited(DEFAULT_BACKOFF)
            } else if error.is_transient() {
                SendError::Retry
            } else {
                SendError::Lost
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send_error(status: StatusCode, code: i64) -> SendError {
        RestError::Status { status, code, message: String::new() }.into()
    }

    #[test]
    fn a_temporary_4xx_backs_off_and_a_missing_permission_loses_the_channel() {
        let backs_off = SendError::RateLimited(Duration::from_secs(60));
        assert_eq!(send_error(StatusCode::BAD_REQUEST, 40003), backs_off);
        assert_eq!(send_error(StatusCode::FORBIDDEN, 40333), backs_off);
        assert_eq!(send_error(StatusCode::UNAUTHORIZED, 0), backs_off);
        assert_eq!(send_error(StatusCode::FORBIDDEN, 50013), SendError::Lost);
    }
}
