//! Commands that are not about one game: help and rules, being away, and results.

use serenity::all::{CreateAutocompleteResponse, UserId};

use super::{CommandResult, Context, autocomplete, handler, suggestions};
use crate::discord::handler::ResultsAction;
use crate::discord::page::MAX_OPTIONS;
use crate::discord::pages;
use crate::service::{self, Stage};
use crate::text;

/// Learn to play, on one screen
#[poise::command(slash_command)]
pub(super) async fn help(context: Context<'_>) -> CommandResult {
    let handler = handler(context);
    handler.respond(async { Ok(handler.help().await) }).await;
    Ok(())
}

/// Look up any card, action, condition, structure, class or part of the board
#[poise::command(slash_command)]
pub(super) async fn rules(
    context: Context<'_>,
    #[description = "What to look up"]
    #[autocomplete = "suggest_topics"]
    #[max_length = 100]
    topic: Option<String>,
) -> CommandResult {
    let (handler, typed) = (handler(context), topic.unwrap_or_default());
    handler.respond(async { Ok(handler.find_topic(&typed).await) }).await;
    Ok(())
}

/// List your games on every server, with those that wait for you first
#[poise::command(slash_command)]
pub(super) async fn games(context: Context<'_>) -> CommandResult {
    let handler = handler(context);
    let user = handler.user();
    let list = async {
        let games = handler.service.games.most_urgent_of_user(user, MAX_OPTIONS).await?;
        let total = handler.service.games.count_of_user(user).await?;
        Ok(pages::games(&games, total, user, handler.caller.server))
    };
    handler.respond(handler.in_page_queue(list)).await;
    Ok(())
}

/// Let the computer play for you until you are back
#[poise::command(slash_command)]
pub(super) async fn away(
    context: Context<'_>,
    #[description = "In all your games, and not only this channel's"] everywhere: Option<bool>,
    #[description = "When you come back by yourself, such as 10 days, friday or 3 April"]
    #[max_length = 100]
    until: Option<String>,
) -> CommandResult {
    set_away(context, everywhere, true, until.as_deref()).await
}

/// Take your seat back from the computer
#[poise::command(slash_command)]
pub(super) async fn back(
    context: Context<'_>,
    #[description = "In all your games, and not only this channel's"] everywhere: Option<bool>,
) -> CommandResult {
    set_away(context, everywhere, false, None).await
}

/// See someone's wins and rating on this server
#[poise::command(slash_command)]
pub(super) async fn stats(
    context: Context<'_>,
    #[description = "Whose (your own unless you say)"] player: Option<UserId>,
) -> CommandResult {
    let handler = handler(context);
    let user = player.map_or(handler.user(), |user| service::UserId(user.get()));
    let stats = handler.service.results.stats(&handler.caller, user);
    handler.respond(async { Ok(pages::results::stats(user, stats.await?.as_ref())) }).await;
    Ok(())
}

/// See the best players of this server
#[poise::command(slash_command)]
pub(super) async fn leaderboard(context: Context<'_>) -> CommandResult {
    super::club::run(context, ResultsAction::Standings).await
}

/// Remove your results and settings, and your name from finished games
#[poise::command(slash_command, rename = "forget-me")]
pub(super) async fn forget_me(context: Context<'_>) -> CommandResult {
    handler(context).respond(async { Ok(pages::confirm_forget()) }).await;
    Ok(())
}

/// Without `everywhere`, this applies to the channel's game if the user plays in it, and otherwise
/// to all their games.
async fn set_away(
    context: Context<'_>,
    everywhere: Option<bool>,
    away: bool,
    until: Option<&str>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let game = match everywhere {
            Some(true) => None,
            Some(false) => Some(handler.game_in_channel().await?),
            None => handler.game_in_channel().await.ok().filter(|here| {
                let seated = here.seat_of(handler.user()).is_some();
                seated && here.stage == Stage::Playing && !here.is_practice()
            }),
        };
        if game.is_none() {
            handler.drop_servers_left().await?;
        }
        let game = game.map(|stored| stored.id);
        match until {
            Some(typed) => handler.set_away_until(game, typed).await,
            None => handler.set_away(game, away).await,
        }
    };
    handler.respond(handler.in_page_queue(work)).await;
    Ok(())
}

async fn suggest_topics(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let handler = handler(context);
    let find = async { text::find_topics(handler.rules_here().await, typed) };
    let found = autocomplete(&handler, find).await.into_iter().flatten().take(MAX_OPTIONS);
    let names = found.map(|topic| topic.name.clone()).collect();
    suggestions(&handler, names).await
}
