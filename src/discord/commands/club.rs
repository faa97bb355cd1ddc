//! `/ludo-club`: the life of a server, beyond any one game.

use serenity::all::UserId;

use super::{CommandResult, Context, handler};
use crate::discord::handler::ResultsAction;
use crate::service;

/// This server's players, results and standings in Ludicrous Ludo
#[poise::command(
    slash_command,
    rename = "ludo-club",
    install_context = "Guild",
    interaction_context = "Guild",
    subcommands(
        "profile",
        "results",
        "standings",
        "super::finding_games::challenge",
        "super::seasons::show_season",
        "super::tournaments::show_tournament"
    )
)]
pub(super) async fn ludo_club(_: Context<'_>) -> CommandResult {
    Ok(())
}

/// See someone's record here: by class, head to head, and their feats
#[poise::command(slash_command)]
async fn profile(
    context: Context<'_>,
    #[description = "Whose (your own unless you say)"] player: Option<UserId>,
) -> CommandResult {
    let user = service::UserId(player.unwrap_or(context.interaction.user.id).get());
    run(context, ResultsAction::Profile(user)).await
}

/// List this server's recent games
#[poise::command(slash_command)]
async fn results(
    context: Context<'_>,
    #[description = "Only this person's games"] player: Option<UserId>,
) -> CommandResult {
    run(context, ResultsAction::List(player.map(|user| service::UserId(user.get())), 0)).await
}

/// See this server's best rated players, or post them for all to see
#[poise::command(slash_command)]
async fn standings(
    context: Context<'_>,
    #[description = "Post them in this channel, for all to see"] post: Option<bool>,
) -> CommandResult {
    run(context, if post == Some(true) { ResultsAction::Post } else { ResultsAction::Standings })
        .await
}

pub(super) async fn run(context: Context<'_>, action: ResultsAction) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.results_action(action)).await;
    Ok(())
}
