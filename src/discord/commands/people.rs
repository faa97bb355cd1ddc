//! Commands about a person and not one game: learning, coming and going, and results.

use crate::rules::Rules;
use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse, UserId};

use super::{Context, Done, handler};
use crate::discord::page::{OPTIONS, Page};
use crate::discord::pages;
use crate::service::{self, Stage};
use crate::text;

/// How many people the leaderboard names.
const LEADERS: u32 = 15;

/// Learn to play, on one screen
#[poise::command(slash_command)]
pub(super) async fn help(context: Context<'_>) -> Done {
    show(context, pages::help).await
}

/// Look up any card, action, condition, structure, class or part of the board
#[poise::command(slash_command)]
pub(super) async fn rules(
    context: Context<'_>,
    #[description = "What to look up"]
    #[autocomplete = "topics"]
    #[max_length = 100]
    topic: Option<String>,
) -> Done {
    let typed = topic.unwrap_or_default();
    show(context, move || match text::find_topics(Rules::newest(), &typed).split_first() {
        None => pages::unknown_topic(),
        Some((best, _)) if typed.is_empty() || best.name == typed => pages::topic(best, &[]),
        Some((best, others)) => pages::topic(best, others),
    })
    .await
}

/// List your games on every server, with those that wait for you first
#[poise::command(slash_command)]
pub(super) async fn games(context: Context<'_>) -> Done {
    let handler = handler(context);
    let user = handler.user();
    handler
        .serve(async { Ok(pages::games(&handler.service.games.of_user(user).await?, user)) })
        .await;
    Ok(())
}

/// Let the computer play for you until you are back
#[poise::command(slash_command)]
pub(super) async fn away(
    context: Context<'_>,
    #[description = "In all your games, and not only this channel's"] everywhere: Option<bool>,
) -> Done {
    set_away(context, everywhere, true).await
}

/// Take your seat back from the computer
#[poise::command(slash_command)]
pub(super) async fn back(
    context: Context<'_>,
    #[description = "In all your games, and not only this channel's"] everywhere: Option<bool>,
) -> Done {
    set_away(context, everywhere, false).await
}

/// See someone's wins and rating on this server
#[poise::command(slash_command)]
pub(super) async fn stats(
    context: Context<'_>,
    #[description = "Whose (your own unless you say)"] player: Option<UserId>,
) -> Done {
    let handler = handler(context);
    let user = player.map_or(handler.user(), |user| service::UserId(user.get()));
    let stats = handler.service.results.stats(&handler.caller, user);
    handler.serve(async { Ok(pages::stats(user, stats.await?.as_ref())) }).await;
    Ok(())
}

/// See the best players of this server
#[poise::command(slash_command)]
pub(super) async fn leaderboard(context: Context<'_>) -> Done {
    let handler = handler(context);
    let leaders = handler.service.results.leaderboard(&handler.caller, LEADERS);
    handler.serve(async { Ok(pages::leaderboard(&leaders.await?)) }).await;
    Ok(())
}

/// Remove your results and settings, and your name from finished games
#[poise::command(slash_command, rename = "forget-me")]
pub(super) async fn forget_me(context: Context<'_>) -> Done {
    show(context, pages::confirm_forget).await
}

async fn show(context: Context<'_>, page: impl FnOnce() -> Page) -> Done {
    handler(context).serve(async { Ok(page()) }).await;
    Ok(())
}

/// Unless told, this means the channel's game if the person plays in it, and otherwise all.
async fn set_away(context: Context<'_>, everywhere: Option<bool>, away: bool) -> Done {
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
        handler.set_away(game.map(|stored| stored.id), away).await
    };
    handler.serve(work).await;
    Ok(())
}

async fn topics(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let found = text::find_topics(Rules::newest(), typed).into_iter().take(OPTIONS);
    let choices = found.map(|topic| AutocompleteChoice::from(topic.name.as_str()));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
