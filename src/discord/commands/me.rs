//! `/ludo-me`: a person's own settings, which hold in all their games.

use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse};

use super::{CommandResult, Context, autocomplete, handler};
use crate::calendar::Zone;
use crate::discord::lesson_id::LessonId;
use crate::discord::page::MAX_OPTIONS;

/// Your own settings for Ludicrous Ludo
#[poise::command(
    slash_command,
    rename = "ludo-me",
    install_context = "Guild",
    interaction_context = "Guild | BotDm",
    subcommands("learn", "autopilot", "quiet", "super::finding_games::challenges")
)]
pub(super) async fn ludo_me(_: Context<'_>) -> CommandResult {
    Ok(())
}

/// Learn the game by playing, in short private lessons
#[poise::command(slash_command)]
async fn learn(context: Context<'_>) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.learn(LessonId::first())).await;
    Ok(())
}

/// Have the bot play those of your turns that hold no decision
#[poise::command(slash_command)]
async fn autopilot(
    context: Context<'_>,
    #[description = "Whether it plays them (leave this out to read about it)"] on: Option<bool>,
) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.autopilot(on)).await;
    Ok(())
}

/// Set the hours in which nothing notifies you and your clock stands still
#[poise::command(slash_command)]
async fn quiet(
    context: Context<'_>,
    #[description = "When they begin, such as 23:00 or 11pm, or off"]
    #[max_length = 100]
    from: Option<String>,
    #[description = "When they end, such as 7am, at most ten hours later"]
    #[max_length = 100]
    until: Option<String>,
    #[description = "A large city in your time zone, such as Berlin"]
    #[autocomplete = "suggest_zones"]
    #[max_length = 100]
    zone: Option<String>,
) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.quiet_hours(from.as_deref(), until.as_deref(), zone.as_deref())).await;
    Ok(())
}

async fn suggest_zones(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let zones = autocomplete(&handler(context), async { Zone::suggest(typed) }).await;
    let names = zones.into_iter().flatten().take(MAX_OPTIONS).map(|zone| zone.to_string());
    let choices = names.map(|name| AutocompleteChoice::new(name.replace('_', " "), name));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
