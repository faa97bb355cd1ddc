//! The commands that bring people to a game: the club, and challenges.

use serenity::all::{Role, UserId};

use super::moderation::check_moderator;
use super::options::OneOf;
use super::{CommandResult, Context, handler};
use crate::discord::handler::ClubAction;
use crate::discord::page::Page;
use crate::discord::pages;
use crate::rules::Format;
use crate::service::{ClubOptions, RoleId};

/// Keep a message in this channel from which anyone can find a game
#[poise::command(slash_command)]
pub(super) async fn club(
    context: Context<'_>,
    #[description = "How many people make a full table (four unless you say)"]
    #[min = 2]
    #[max = 4]
    seats: Option<u8>,
    #[description = "The format of its games"] format: Option<OneOf<Format>>,
    #[description = "The time for each turn, such as 24h"] pace: Option<String>,
    #[description = "An opt-in role to ping when people wait (@everyone for none)"] role: Option<
        Role,
    >,
    #[description = "Close the club; its games go on"] close: Option<bool>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        check_moderator(&handler)?;
        if close == Some(true) {
            handler.service.clubs.close(&handler.caller).await?;
            return Ok(Page::message("The club is closed. Its games go on."));
        }
        // @everyone has its server's id.
        let is_opt_in =
            |role: &&Role| handler.caller.server.is_some_and(|id| id.0 != role.id.get());
        let pinged = role.as_ref().filter(is_opt_in);
        let options = ClubOptions {
            seats,
            format: format.map(|format| format.0),
            pace: pace.as_deref().map(str::parse).transpose()?,
            role: role.is_some().then_some(pinged.map(|role| RoleId(role.id.get()))),
        };
        let page = handler.open_club(options).await?;
        Ok(match pinged.filter(|role| !role.mentionable) {
            Some(role) => page.text(format!(
                "⚠️ My pings reach <@&{}> only if its settings allow anyone to mention it.",
                role.id
            )),
            None => page,
        })
    };
    handler.respond(work).await;
    Ok(())
}

/// Invite one to three people to a game
#[poise::command(slash_command)]
pub(super) async fn challenge(
    context: Context<'_>,
    #[description = "Whom you challenge"] player: UserId,
    #[description = "A second person"] second: Option<UserId>,
    #[description = "A third person"] third: Option<UserId>,
    #[description = "quick: one piece home wins. standard: two. full: all four"] format: Option<
        OneOf<Format>,
    >,
    #[description = "The time for each turn, such as 24h or 90 min"] pace: Option<String>,
) -> CommandResult {
    let handler = handler(context);
    let named: Vec<_> = [Some(player), second, third].into_iter().flatten().collect();
    let (resolved, format) = (&context.interaction.data.resolved, format.map(|format| format.0));
    handler.respond(handler.challenge(resolved, &named, format, pace.as_deref())).await;
    Ok(())
}

/// Choose whether people can challenge you to a game
#[poise::command(slash_command)]
pub(super) async fn challenges(
    context: Context<'_>,
    #[description = "Whether they can"] on: Option<bool>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        if let Some(on) = on {
            return handler.club_action(ClubAction::Challenges(on)).await;
        }
        let preferences = handler.service.people.preferences(handler.user()).await?;
        Ok(pages::club::challenge_setting(preferences.challenges))
    };
    handler.respond(work).await;
    Ok(())
}
