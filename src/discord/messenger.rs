//! Carries what the table sends: lobbies, turn messages, hands and notices.

use std::time::Duration;

use async_trait::async_trait;
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{CreateAttachment, LightMethod, Route};

use super::Bot;
use super::click::{Click, Lobby, Look};
use super::gallery::Picture;
use super::page::Page;
use super::pages;
use super::rest::{Call, RestError};
use crate::service::{
    ChannelId, GameId, HandMessage, MessageId, MessageRef, Messenger, Nonce, Notification,
    SendError, ServerId, Stage, StoredGame, TurnMessage, UserId,
};

/// Discord's codes for the refusals that call for something other than giving up.
const UNKNOWN_MEMBER: i64 = 10007;
const UNKNOWN_MESSAGE: i64 = 10008;
const UNKNOWN_USER: i64 = 10013;
const CANNOT_DM: [i64; 2] = [50007, 50278];
const ARCHIVED: i64 = 50083;
const TOO_OLD_TO_EDIT: i64 = 30046;
/// DMs are being opened too fast, sending or a feature is off for now, or Cloudflare is in the way.
const NOT_NOW: [i64; 4] = [40003, 40004, 40006, 40333];

/// How long to wait after a refusal that will pass, but does not say when.
const A_WHILE: Duration = Duration::from_secs(60);

type Result<T> = std::result::Result<T, SendError>;

/// All that is read of a new message or channel.
#[derive(Deserialize)]
pub(super) struct Created {
    pub id: serenity::all::GenericId,
}

/// All that is read of a message in a channel's history.
#[derive(Deserialize)]
struct Seen {
    id: serenity::all::MessageId,
    #[serde(default)]
    components: Vec<Value>,
}

impl Seen {
    /// Only a game's lobby, turn message and last message have one of these buttons.
    fn is_board_of(&self, game: GameId) -> bool {
        let marks = [
            Click::Lobby(game, Lobby::Join),
            Click::Look(game, Look::More),
            Click::Lobby(game, Lobby::Rematch),
        ];
        (self.components.iter().filter_map(|row| row["components"].as_array()).flatten())
            .filter_map(|control| control["custom_id"].as_str()?.parse().ok())
            .any(|click| marks.contains(&click))
    }
}

#[async_trait]
impl Messenger for Bot {
    async fn post_turn_message(&self, board: &TurnMessage<'_>, nonce: Nonce) -> Result<MessageId> {
        let page = self.board_page(board, None).await?.ping(board.ping.clone());
        self.post(board.stored.location.channel, page, nonce).await
    }

    async fn find_turn_message(&self, stored: &StoredGame) -> Result<Option<MessageId>> {
        let route = Route::ChannelMessages { channel_id: stored.location.channel.0.into() };
        let newest_first: Vec<Seen> =
            match self.rest.call(Call::bare(LightMethod::Get, route)).await {
                Err(error) if error.is_unserved() => Vec::new(),
                answer => answer?,
            };
        let board = newest_first.iter().find(|message| message.is_board_of(stored.id));
        Ok(board.map(|message| MessageId(message.id.get())))
    }

    async fn edit_turn_message(&self, board: &TurnMessage<'_>, message: MessageId) -> Result<()> {
        let shown = self.gallery.take(message).filter(|_| !board.content_unknown);
        let page = self.board_page(board, shown).await?;
        self.replace(MessageRef { channel: board.stored.location.channel, message }, page).await
    }

    /// A message's content is its call to act, which goes with its buttons. Its story stays.
    async fn remove_buttons(&self, spot: MessageRef) -> Result<()> {
        let outcome = self.edit(spot, &json!({ "content": "", "components": [] }), None).await;
        self.tickets.forget(spot.message);
        self.gallery.take(spot.message);
        outcome
    }

    async fn open_dm(&self, user: UserId) -> Result<ChannelId> {
        let body = json!({ "recipient_id": user.to_string() });
        let call = Call::new(LightMethod::Post, Route::UserMeDmChannels, &body);
        Ok(ChannelId(self.rest.call::<Created>(call).await?.id.get()))
    }

    async fn send_hand(
        &self,
        hand: &HandMessage<'_>,
        dm: ChannelId,
        nonce: Nonce,
    ) -> Result<MessageId> {
        let call = pages::call_by_dm(hand.stored, hand.view.seat());
        self.post(dm, self.hand_page(hand, None).await?.note(call), nonce).await
    }

    async fn edit_hand(&self, hand: &HandMessage<'_>, spot: MessageRef) -> Result<()> {
        let shown = self.gallery.take(spot.message).filter(|_| !hand.content_unknown);
        self.replace(spot, self.hand_page(hand, shown).await?).await
    }

    async fn delete(&self, spot: MessageRef) -> Result<()> {
        match self.rest.send(Call::bare(LightMethod::Delete, message_route(spot))).await {
            // A hand that cannot be deleted must at least not pass for the live one.
            Err(error) if error.is_unserved() && error.code() != Some(UNKNOWN_MESSAGE) => {
                self.edit(spot, &Page::say("This hand is out of date.").into_request().0, None)
                    .await
            }
            outcome => Ok(outcome?),
        }
    }

    async fn notify(
        &self,
        stored: &StoredGame,
        notice: &Notification,
        channel: ChannelId,
        nonce: Nonce,
    ) -> Result<()> {
        self.post(channel, pages::notice(stored, *notice, channel), nonce).await.map(drop)
    }

    async fn is_member(&self, server: ServerId, user: UserId) -> Result<bool> {
        let route = Route::GuildMember { guild_id: server.0.into(), user_id: user.0.into() };
        match self.rest.send(Call::bare(LightMethod::Get, route)).await {
            Ok(()) => Ok(true),
            Err(error) if matches!(error.code(), Some(UNKNOWN_MEMBER | UNKNOWN_USER)) => Ok(false),
            Err(error) if error.is_unserved() => Ok(true),
            Err(error) => Err(error.into()),
        }
    }
}

impl Bot {
    async fn board_page(&self, board: &TurnMessage<'_>, shown: Option<Picture>) -> Result<Page> {
        let (stored, recent) = (board.stored.clone(), board.recent.clone());
        let page = match stored.stage {
            _ if stored.position().is_none() => Ok(pages::lobby(&stored)),
            Stage::Over(_) => {
                let (history, frames) = (board.history.clone(), board.frames.clone());
                self.studio.film(move || pages::end(&stored, &recent, &history, &frames)).await
            }
            _ => self.studio.make(move || pages::turn(&stored, &recent, shown)).await,
        };
        page.map_err(|_| SendError::Retry)
    }

    async fn hand_page(&self, hand: &HandMessage<'_>, shown: Option<Picture>) -> Result<Page> {
        let (stored, seat, recent) = (hand.stored.clone(), hand.view.seat(), hand.recent.clone());
        let page = self.studio.make(move || pages::hand_in_dm(&stored, seat, &recent, shown));
        page.await.map_err(|_| SendError::Retry)
    }

    async fn post(&self, channel: ChannelId, page: Page, nonce: Nonce) -> Result<MessageId> {
        let picture = page.picture;
        let (mut body, file) = page.into_request();
        body["nonce"] = nonce.to_string().into();
        body["enforce_nonce"] = true.into();
        let route = Route::ChannelMessages { channel_id: channel.0.into() };
        let call = Call::with_file(LightMethod::Post, route, &body, file);
        let message = MessageId(self.rest.call::<Created>(call).await?.id.get());
        self.gallery.hang(message, picture);
        Ok(message)
    }

    async fn replace(&self, spot: MessageRef, page: Page) -> Result<()> {
        let picture = page.picture;
        let (body, file) = page.into_request();
        self.edit(spot, &body, file).await?;
        self.gallery.hang(spot.message, picture);
        Ok(())
    }

    async fn edit(
        &self,
        spot: MessageRef,
        body: &Value,
        file: Option<CreateAttachment>,
    ) -> Result<()> {
        if let Some(ticket) = self.tickets.get(spot.message) {
            let call = Call::with_file(LightMethod::Patch, ticket.route(), body, file.clone());
            if self.rest.reply_once(call).await.is_ok() {
                return Ok(());
            }
            self.tickets.forget(spot.message);
        }
        let call = Call::with_file(LightMethod::Patch, message_route(spot), body, file);
        self.rest.send(call).await.map_err(|error| match error.code() {
            // A new message wakes the thread, and is young enough to edit.
            Some(ARCHIVED | TOO_OLD_TO_EDIT) => SendError::Deleted,
            _ => error.into(),
        })
    }
}

fn message_route(MessageRef { channel, message }: MessageRef) -> Route<'static> {
    Route::ChannelMessage { channel_id: channel.0.into(), message_id: message.0.into() }
}

impl From<RestError> for SendError {
    fn from(error: RestError) -> Self {
        let why = match error {
            RestError::Limited { pause, .. } => Self::RateLimited(pause),
            RestError::Refused { code: UNKNOWN_MESSAGE, .. } => return Self::Deleted,
            RestError::Refused { code, .. } if CANNOT_DM.contains(&code) => return Self::DmsClosed,
            // A token that was reset is no fault of the channel's, so it must not park every game.
            // Like a 429, it counts toward a ban.
            RestError::Refused { status: StatusCode::UNAUTHORIZED, .. } => {
                Self::RateLimited(A_WHILE)
            }
            RestError::Refused { code, .. } if NOT_NOW.contains(&code) => {
                Self::RateLimited(A_WHILE)
            }
            _ if error.is_passing() => Self::Retry,
            _ => Self::Lost,
        };
        tracing::warn!("a message was not delivered: {error}");
        why
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(status: StatusCode, code: i64) -> SendError {
        RestError::Refused { status, code, message: String::new() }.into()
    }

    #[test]
    fn a_refusal_that_will_pass_neither_parks_a_game_nor_closes_a_dm() {
        let waits = SendError::RateLimited(Duration::from_secs(60));
        assert_eq!(refused(StatusCode::BAD_REQUEST, 40003), waits);
        assert_eq!(refused(StatusCode::FORBIDDEN, 40333), waits);
        assert_eq!(refused(StatusCode::UNAUTHORIZED, 0), waits);
        assert_eq!(refused(StatusCode::FORBIDDEN, 50013), SendError::Lost);
    }
}
