//! The game's actions as commands. With nothing typed, each shows the choices that it covers.

use std::time::Duration;

use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse};

use super::{Context, Done, games, handler};
use crate::discord::click::Look;
use crate::discord::handler::Verb;

/// Suggestions cannot be deferred, and Discord waits three seconds for them.
const SUGGEST_WITHIN: Duration = Duration::from_secs(2);

/// Roll the die to move, passing the rest of your turn
#[poise::command(slash_command)]
pub(super) async fn roll(context: Context<'_>) -> Done {
    let handler = handler(context);
    handler.serve(handler.roll()).await;
    Ok(())
}

/// Pick the piece that moves, or the kind of ambush
#[poise::command(slash_command, rename = "move")]
pub(super) async fn move_piece(
    context: Context<'_>,
    #[description = "The piece's letter"]
    #[autocomplete = "suggest"]
    piece: Option<String>,
) -> Done {
    typed(context, piece).await
}

/// Cast a spell from your hand
#[poise::command(slash_command)]
pub(super) async fn cast(
    context: Context<'_>,
    #[description = "The spell, and its target"]
    #[autocomplete = "suggest"]
    spell: Option<String>,
) -> Done {
    typed(context, spell).await
}

/// Shoot, strike, punch, shove or grapple
#[poise::command(slash_command)]
pub(super) async fn attack(
    context: Context<'_>,
    #[description = "The attack, and its target"]
    #[autocomplete = "suggest"]
    attack: Option<String>,
) -> Done {
    typed(context, attack).await
}

/// Begin a structure, or go on with one
#[poise::command(slash_command)]
pub(super) async fn build(
    context: Context<'_>,
    #[description = "The structure, and the space beside it"]
    #[autocomplete = "suggest"]
    structure: Option<String>,
) -> Done {
    typed(context, structure).await
}

/// Move your tank, or fire it
#[poise::command(slash_command)]
pub(super) async fn tank(
    context: Context<'_>,
    #[description = "What the tank does"]
    #[autocomplete = "suggest"]
    choice: Option<String>,
) -> Done {
    typed(context, choice).await
}

/// Do anything that you may do now, or see your best choices
#[poise::command(slash_command)]
pub(super) async fn act(
    context: Context<'_>,
    #[description = "What to do"]
    #[autocomplete = "suggest"]
    choice: Option<String>,
) -> Done {
    typed(context, choice).await
}

/// Leave the game for good, once you have confirmed it
#[poise::command(slash_command)]
pub(super) async fn resign(context: Context<'_>) -> Done {
    games::look(context, Look::Resign).await
}

/// The verb of the command that is being run or typed.
fn verb(context: Context<'_>) -> Verb {
    context.command().name.parse().unwrap_or(Verb::Act)
}

async fn typed(context: Context<'_>, words: Option<String>) -> Done {
    let handler = handler(context);
    handler.serve(handler.typed(verb(context), words)).await;
    Ok(())
}

async fn suggest(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let handler = handler(context);
    let titles = handler.suggest(verb(context), typed.to_owned());
    let titles = tokio::time::timeout(SUGGEST_WITHIN, titles).await.ok().and_then(Result::ok);
    let choices = titles.into_iter().flatten().map(AutocompleteChoice::from);
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
