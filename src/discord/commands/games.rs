//! Commands that start a game, or show one.

use super::options::OneOf;
use super::{CommandResult, Context, handler};
use crate::ai::Level;
use crate::discord::custom_id::OpenPage;
use crate::rules::{Class, Format, Preset, Seat};
use crate::service::{GameId, GameKind};

/// Open a lobby for a game in this channel
#[poise::command(slash_command)]
pub(super) async fn new(
    context: Context<'_>,
    #[description = "quick: one piece home wins. standard: two. full: all four"] format: Option<
        OneOf<Format>,
    >,
    #[description = "The time for each turn, such as 24h, 90 min or 1d 12h"] pace: Option<String>,
    #[description = "starter: no structures, tanks or nights. complete: the whole game"]
    rules: Option<OneOf<Preset>>,
    #[description = "Whether the result moves its players' ratings (true unless you say)"]
    rated: Option<bool>,
) -> CommandResult {
    let handler = handler(context);
    let (format, preset) = (format.map(|format| format.0), rules.map(|rules| rules.0));
    let kind = if rated == Some(false) { GameKind::Unrated } else { GameKind::Rated };
    handler.respond(handler.open_lobby(format, pace.as_deref(), preset, kind)).await;
    Ok(())
}

/// Play against the computer in your DMs, with no deadline
#[poise::command(slash_command)]
pub(super) async fn practice(
    context: Context<'_>,
    #[description = "Your class"] class: Option<OneOf<Class>>,
    #[description = "How well the computer plays (easy unless you say)"] level: Option<
        OneOf<Level>,
    >,
    #[description = "How many computers you face"]
    #[min = 1]
    #[max = 3]
    opponents: Option<u8>,
    #[description = "starter for your first game and complete after it, unless you say"]
    rules: Option<OneOf<Preset>>,
) -> CommandResult {
    let (handler, level) = (handler(context), level.map_or(Level::Easy, |level| level.0));
    let opponents = opponents.unwrap_or(1).into();
    let (class, preset) = (class.map(|class| class.0), rules.map(|rules| rules.0));
    handler.respond(handler.start_practice(class, level, opponents, preset)).await;
    Ok(())
}

/// Show the board again, with its buttons
#[poise::command(slash_command)]
pub(super) async fn board(
    context: Context<'_>,
    #[description = "The number of a game to move to this channel, if its own is lost"]
    game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.board(game.map(GameId))).await;
    Ok(())
}

/// See your cards, privately
#[poise::command(slash_command)]
pub(super) async fn hand(context: Context<'_>) -> CommandResult {
    open_page(context, OpenPage::Hand).await
}

/// See a party's scores and state
#[poise::command(slash_command)]
pub(super) async fn party(
    context: Context<'_>,
    #[description = "Whose party (your own unless you say)"] seat: Option<OneOf<Seat>>,
) -> CommandResult {
    open_page(context, OpenPage::Party(seat.map(|seat| seat.0))).await
}

/// Decide in advance how you react when it is not your move
#[poise::command(slash_command)]
pub(super) async fn orders(context: Context<'_>) -> CommandResult {
    open_page(context, OpenPage::Orders(None)).await
}

/// Read what happened since your last turn
#[poise::command(slash_command)]
pub(super) async fn recap(context: Context<'_>) -> CommandResult {
    open_page(context, OpenPage::Recap).await
}

/// Page through the whole game
#[poise::command(slash_command)]
pub(super) async fn log(context: Context<'_>) -> CommandResult {
    open_page(context, OpenPage::Log(None)).await
}

/// Watch the game so far as a GIF
#[poise::command(slash_command)]
pub(super) async fn replay(context: Context<'_>) -> CommandResult {
    open_page(context, OpenPage::Replay).await
}

pub(super) async fn open_page(context: Context<'_>, page: OpenPage) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.open_page_here(page)).await;
    Ok(())
}
