//! The game's actions as commands. With nothing typed, each shows the choices that it covers.

use serenity::all::CreateAutocompleteResponse;

use super::{CommandResult, Context, autocomplete, games, handler, suggestions};
use crate::discord::custom_id::OpenPage;
use crate::discord::handler::ActionCommand;

/// Roll the die to move, passing the rest of your turn
#[poise::command(slash_command)]
pub(super) async fn roll(context: Context<'_>) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.roll()).await;
    Ok(())
}

/// Pick the piece that moves, or the kind of ambush
#[poise::command(slash_command, rename = "move")]
pub(super) async fn move_piece(
    context: Context<'_>,
    #[description = "The piece's letter"]
    #[autocomplete = "suggest"]
    piece: Option<String>,
) -> CommandResult {
    run_action(context, piece).await
}

/// Cast a spell from your hand
#[poise::command(slash_command)]
pub(super) async fn cast(
    context: Context<'_>,
    #[description = "The spell, and its target"]
    #[autocomplete = "suggest"]
    spell: Option<String>,
) -> CommandResult {
    run_action(context, spell).await
}

/// Shoot, strike, punch, shove or grapple
#[poise::command(slash_command)]
pub(super) async fn attack(
    context: Context<'_>,
    #[description = "The attack, and its target"]
    #[autocomplete = "suggest"]
    attack: Option<String>,
) -> CommandResult {
    run_action(context, attack).await
}

/// Begin a structure, or go on with one
#[poise::command(slash_command)]
pub(super) async fn build(
    context: Context<'_>,
    #[description = "The structure, and the space beside it"]
    #[autocomplete = "suggest"]
    structure: Option<String>,
) -> CommandResult {
    run_action(context, structure).await
}

/// Move your tank, or fire it
#[poise::command(slash_command)]
pub(super) async fn tank(
    context: Context<'_>,
    #[description = "What the tank does"]
    #[autocomplete = "suggest"]
    choice: Option<String>,
) -> CommandResult {
    run_action(context, choice).await
}

/// Do anything that you may do now, or see your best choices
#[poise::command(slash_command)]
pub(super) async fn act(
    context: Context<'_>,
    #[description = "What to do"]
    #[autocomplete = "suggest"]
    choice: Option<String>,
) -> CommandResult {
    run_action(context, choice).await
}

/// Leave the game for good, once you have confirmed it
#[poise::command(slash_command)]
pub(super) async fn resign(context: Context<'_>) -> CommandResult {
    games::open_page(context, OpenPage::Resign).await
}

/// The command that is being run or autocompleted.
fn invoked_command(context: Context<'_>) -> ActionCommand {
    context.command().name.parse().unwrap_or(ActionCommand::Act)
}

async fn run_action(context: Context<'_>, typed: Option<String>) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.action_command(invoked_command(context), typed)).await;
    Ok(())
}

async fn suggest(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let handler = handler(context);
    let titles = handler.suggest(invoked_command(context), typed.to_owned());
    let titles = autocomplete(&handler, titles).await.and_then(Result::ok);
    suggestions(&handler, titles.unwrap_or_default()).await
}
