//! A server's club: setting it up, its queue, challenges and seasons.

use serde::{Deserialize, Serialize};
use serenity::all::{ChannelType, CommandDataResolved};

use super::{Handler, HandlerError, HandlerResult};
use crate::discord::page::Page;
use crate::discord::pages;
use crate::rules::Format;
use crate::service::{Challenge, ClubError, ClubOptions, Fallback, GameId, ServiceError};

/// A click that concerns the club of the server that it is on. It is part of a custom id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::discord) enum ClubAction {
    /// Join the queue.
    Find,
    Agree(Fallback),
    Leave,
    /// Set whether the user takes challenges.
    Challenges(bool),
    /// Show the season with this number.
    Season(u32),
}

impl Handler<'_> {
    pub async fn club_action(&self, action: ClubAction) -> HandlerResult {
        let (queue, caller) = (&self.service.club_queue, &self.caller);
        Ok(match action {
            ClubAction::Find => pages::club::queue_status(queue.join(caller).await?),
            ClubAction::Agree(to) => pages::club::queue_status(queue.agree_to(caller, to).await?),
            ClubAction::Leave => {
                queue.leave(caller).await?;
                Page::message("You have left the queue.")
            }
            ClubAction::Challenges(on) => {
                self.service.people.set_challenges(self.user(), on).await?;
                pages::club::challenge_setting(on)
            }
            ClubAction::Season(number) => self.season(Some(number)).await?,
        })
    }

    /// The season with that number, or else the latest.
    pub async fn season(&self, number: Option<u32>) -> HandlerResult {
        let server = self.caller.server.ok_or(ServiceError::NotInServer)?;
        let seasons = &self.service.seasons;
        let view = self.in_history_queue(seasons.view(server, number)).await?;
        let view = view.ok_or(ServiceError::from(ClubError::NoSeason))?;
        Ok(pages::club::own_season(&view, self.user(), &seasons.champions(server).await?))
    }

    /// Opens the club in this channel, or changes it and moves it here.
    pub async fn open_club(&self, options: ClubOptions) -> HandlerResult {
        self.check_permissions(false)?;
        let (clubs, location) = (&self.service.clubs, self.interaction.location());
        let server = self.caller.server.ok_or(ServiceError::NotInServer)?;
        clubs.open(&self.caller, location, self.is_text_channel(), options).await?;
        let board = clubs.board(server).await?.ok_or(ServiceError::from(ClubError::NoClub))?;
        let mut content = format!(
            "The club is open in this channel. {} Its message is worth pinning.",
            pages::club::terms(&board)
        );
        if !self.is_text_channel() {
            content += "\n⚠️ Only a text channel has threads, so here its games take turns, one at \
                a time.";
        } else if !self.can_open_threads() {
            content += "\n⚠️ Until I have **Create Public Threads** and **Send Messages in Threads** \
                here, it runs one game at a time, in this channel.";
        }
        Ok(Page::message(content))
    }

    /// Challenges the people whom a command's options name.
    pub async fn challenge(
        &self,
        resolved: &CommandDataResolved,
        named: &[serenity::all::UserId],
        format: Option<Format>,
        pace: Option<&str>,
    ) -> HandlerResult {
        let pace = pace.map(str::parse).transpose()?;
        let location = self.interaction.location();
        let mut people = Vec::new();
        for &id in named {
            people.push(self.person_for_seat(resolved, id, location.channel).await?.id);
        }
        let has_threads = self.can_open_threads();
        self.check_permissions(false)?;
        let challenge = Challenge { people, location, has_threads, format, pace };
        let (_, in_thread) = self.service.challenges.open(&self.caller, challenge).await?;
        let place = if in_thread { "in a new thread of this channel" } else { "below" };
        Ok(Page::message(format!("Your challenge is on its way, {place}. It stands for a day.")))
    }

    /// Declines a challenge, and offers to refuse all others.
    pub(super) async fn decline(&self, game: GameId) -> HandlerResult {
        let was_challenged = self.game(game).await?.challenged().contains(&self.user());
        match self.service.lobbies.leave(&self.caller, game).await {
            Err(ServiceError::NotSeated) => {
                Err(HandlerError::Service(ClubError::NotChallenged.into()))
            }
            Err(error) => Err(error.into()),
            Ok(_) if was_challenged => {
                Ok(Page::message("You have declined.")
                    .buttons([pages::club::challenge_switch(true)]))
            }
            Ok(_) => Ok(Page::message("You have given up your seat.")),
        }
    }

    /// If Discord does not say what kind of channel this is, it may be one.
    pub(super) fn is_text_channel(&self) -> bool {
        self.interaction.channel_kind().is_none_or(|kind| kind == ChannelType::Text)
    }

    fn can_open_threads(&self) -> bool {
        self.is_text_channel() && self.check_permissions(true).is_ok()
    }
}
