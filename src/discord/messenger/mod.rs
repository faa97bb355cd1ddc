//! The service's [`Messenger`]: lays out lobbies, turn messages, hands and notifications, and sends
//! them through the REST API.

mod errors;
mod plainer;
mod posts;
mod send;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{LightMethod, Route};

pub(super) use send::Alert;

use super::Bot;
use super::attachment_cache::PictureHash;
use super::custom_id::{CustomId, LobbyAction, OpenPage};
use super::page::Page;
use super::pages;
use super::rest::ApiRequest;
use crate::service::{
    ChannelId, GameId, HandMessage, MessageId, MessageRef, Messenger, Nonce, Notification,
    SendError, ServerId, Stage, StoredGame, TurnMessage, UserId,
};
use errors::{UNKNOWN_MEMBER, UNKNOWN_MESSAGE, UNKNOWN_USER};
use send::message_route;

type Result<T> = std::result::Result<T, SendError>;

/// The id of a message or channel. The rest of the response is ignored.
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
            CustomId::Lobby(game, LobbyAction::Accept),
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
        let alert = Alert::when(!turn.ping.is_empty());
        self.post(turn.stored.location.channel, page, nonce, alert).await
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
        let page = self.turn_page(turn, shown).await?.ping(turn.ping.clone());
        self.replace(MessageRef { channel: turn.stored.location.channel, message }, page).await
    }

    /// Removes the buttons and the text, as the next turn message asks its own question and tells
    /// the story. A lobby has no picture, and Discord refuses an empty message, so one line stays.
    async fn remove_buttons(&self, target: MessageRef) -> Result<()> {
        let body = json!({ "content": "-# The game goes on below.", "components": [] });
        let result = self.patch(target, body).await;
        self.tokens.invalidate(&target.message);
        self.attachments.remove(target.message);
        result
    }

    async fn mark_parked(&self, stored: &StoredGame, target: MessageRef) -> Result<()> {
        let content = pages::parked_headline(stored);
        self.patch(target, json!({ "content": content, "allowed_mentions": { "parse": [] } })).await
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
        self.post(dm, self.hand_page(hand, None).await?, nonce, Alert::when(hand.notifies)).await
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
                self.patch(target, body).await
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
        let page = pages::notification(stored, *notification, channel);
        let alert = Alert::when(!matches!(
            notification,
            Notification::Moderated { .. } | Notification::Replaced { .. }
        ));
        self.post(channel, page, nonce, alert).await.map(drop)
    }

    fn is_busy(&self) -> bool {
        self.rest.is_busy()
    }

    async fn check_connection(&self, server: Option<ServerId>) {
        self.check_reachable(server).await;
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
                let results = self.service.results.of_game(stored.id).await;
                let results = results.map_err(|_| SendError::Retry)?;
                let is_final = match stored.location.server {
                    Some(server) => self.service.tournaments.is_final(server, stored.id).await,
                    None => Ok(false),
                };
                let counts = pages::results::what_it_counts_for(&results, is_final == Ok(true));
                let end = move || pages::end(&stored, &recent, &history, &frames);
                self.render_pool.run_replay(end).await.map(|page| page.section("Results", counts))
            }
            _ => {
                let catch_up = turn.catch_up.clone();
                self.render_pool.run(move || pages::turn(&stored, &recent, &catch_up, shown)).await
            }
        };
        Ok(self.worded_for(turn.stored, page.map_err(|_| SendError::Retry)?).await)
    }

    /// `page`, in the words that the game's server has chosen.
    async fn worded_for(&self, stored: &StoredGame, page: Page) -> Page {
        page.neutral_words(self.service.settings.wants_neutral_words(stored.location.server).await)
    }

    async fn hand_page(&self, hand: &HandMessage<'_>, shown: Option<PictureHash>) -> Result<Page> {
        if let Some(turn) = &hand.turn {
            let page = self.turn_page(turn, shown).await?;
            return Ok(pages::turn_in_dm(page, hand.stored, hand.view.seat(), &hand.recent));
        }
        let (stored, seat, recent) = (hand.stored.clone(), hand.view.seat(), hand.recent.clone());
        let page = self.render_pool.run(move || pages::hand_in_dm(&stored, seat, &recent, shown));
        Ok(self.worded_for(hand.stored, page.await.map_err(|_| SendError::Retry)?).await)
    }
}
