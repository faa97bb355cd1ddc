//! The subcommands of `/ludo-mod` that concern results.

use serenity::all::UserId;

use super::{CommandResult, Context, handler};
use crate::discord::pages;
use crate::service::{self, GameId};

/// Strike a finished game from the results and ratings, once you have confirmed it
#[poise::command(slash_command)]
pub(super) async fn annul(
    context: Context<'_>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let game = match game {
            Some(number) => GameId(number),
            None => handler.game_in_channel().await?.id,
        };
        let results = handler.service.results.to_annul(&handler.caller, game).await?;
        Ok(pages::results::confirm_annul(game, &results))
    };
    handler.respond(work).await;
    Ok(())
}

/// Keep a person out of this server's games and standings, or let them back in
#[poise::command(slash_command)]
pub(super) async fn bar(
    context: Context<'_>,
    #[description = "Whom to bar"] player: UserId,
    #[description = "A time such as 2 weeks, or a date such as 1 March (for good unless you say)"]
    #[max_length = 100]
    until: Option<String>,
    #[description = "Lift their bar instead"] lift: Option<bool>,
) -> CommandResult {
    let (handler, user) = (handler(context), service::UserId(player.get()));
    match lift {
        Some(true) => handler.respond(handler.lift_bar(user)).await,
        _ => handler.respond(handler.bar(user, until.as_deref())).await,
    }
    Ok(())
}
