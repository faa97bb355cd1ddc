//! `/ludo board`: posting a game's turn message again, or moving the game to this channel.

use super::{Handler, HandlerError, HandlerResult};
use crate::discord::custom_id::OpenPage;
use crate::discord::page::Page;
use crate::discord::pages;
use crate::service::{GameId, ServiceError, StoredGame};
use crate::text::list;

impl Handler<'_> {
    /// Posts the channel's turn message again. In a free channel, it first looks for a game to move
    /// there. In a DM, it shows the board of a server's game, unless a practice game is meant.
    pub async fn board(&self, named: Option<GameId>) -> HandlerResult {
        let here = self.game_in_channel().await.ok().filter(StoredGame::is_open);
        let here = here.map(|stored| stored.id);
        let named = named.filter(|game| Some(*game) != here);
        if self.caller.server.is_none() {
            return match (named, here) {
                (Some(game), _) => {
                    self.open_page_in_queue(self.game_for_member(game).await?, OpenPage::Board)
                        .await
                }
                (None, Some(_)) => self.repost().await,
                (None, None) => self.open_page_here(OpenPage::Board).await,
            };
        }
        self.check_permissions(false)?;
        match (here, named) {
            (Some(_), None) => self.repost().await,
            (Some(_), Some(_)) => Err(ServiceError::ChannelTaken.into()),
            (None, _) => self.board_in_free_channel(named).await,
        }
    }

    /// Someone who has asked too often gets the board privately.
    async fn repost(&self) -> HandlerResult {
        match self.service.resend.turn_message(&self.caller, self.interaction.location()).await {
            Ok(_) => Ok(Page::message("Here it comes, below.")),
            Err(error @ ServiceError::RepostedRecently) => {
                let stored = self.game_in_channel().await?;
                if stored.position().is_none() {
                    return Err(error.into());
                }
                let board = self.open_page_in_queue(stored, OpenPage::Board).await?;
                Ok(board.note("The board was posted a moment ago, so only you see this one."))
            }
            Err(error) => Err(error.into()),
        }
    }

    async fn board_in_free_channel(&self, named: Option<GameId>) -> HandlerResult {
        let candidates = self.service.moves.candidates(&self.caller, named).await?;
        for stored in &candidates {
            // The bot hears of a deleted channel only when it next posts there, so ask Discord now.
            let channel = stored.location.channel;
            let is_out_of_reach = stored.is_out_of_reach_of(self.user());
            let is_lost = !is_out_of_reach && self.is_channel_lost(channel).await;
            if is_out_of_reach || is_lost || named.is_some() {
                let (location, lost) = (self.interaction.location(), is_lost.then_some(channel));
                self.service.moves.move_game(&self.caller, stored.id, location, lost).await?;
                let game = stored.id;
                return Ok(Page::message(format!(
                    "Game {game} has moved to this channel. Here it comes, below."
                )));
            }
        }
        match self.repost().await {
            Err(HandlerError::Service(ServiceError::NoGameHere)) if !candidates.is_empty() => {
                let places = candidates.iter().map(|stored| {
                    format!("game {} in {}", stored.id, pages::channel_mention(stored))
                });
                Err(HandlerError::message(format!(
                    "There is no game in this channel. You may be looking for {}.\n\
                     -# If a game has lost its channel, give its number to `/ludo board` to move it here.",
                    list(places),
                )))
            }
            outcome => outcome,
        }
    }
}
