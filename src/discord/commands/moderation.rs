//! `/ludo-mod`. Discord hides it from members without Manage Messages, but a server can override
//! that, so the service checks the permission again.

use serenity::all::{RoleId, UserId};
use strum::VariantArray;

use super::options::OneOf;
use super::{CommandResult, Context, handler, results_moderation};
use crate::ai::Level;
use crate::discord::handler::{Handler, HandlerError};
use crate::discord::page::Page;
use crate::discord::pages;
use crate::rules::{Format, Preset, Seat};
use crate::service::{
    self, GameId, Holder, Pace, ServerSettings, ServiceError, Starters, StoredGame,
};
use crate::text::Named;

#[derive(Debug, Clone, Copy, VariantArray)]
enum StartersOption {
    Moderators,
    Role,
    Everyone,
}

/// Moderate this server's games of Ludicrous Ludo
#[poise::command(
    slash_command,
    rename = "ludo-mod",
    install_context = "Guild",
    interaction_context = "Guild",
    default_member_permissions = "MANAGE_MESSAGES",
    subcommands(
        "end",
        "pause",
        "resume",
        "skip",
        "replace",
        "list",
        "export",
        "settings",
        "doctor",
        "results_moderation::annul",
        "results_moderation::bar",
        "super::finding_games::club",
        "super::seasons::run_season",
        "super::tournaments::open_tournament"
    )
)]
pub(super) async fn ludo_mod(_: Context<'_>) -> CommandResult {
    Ok(())
}

/// End a game as it stands, once you have confirmed it
#[poise::command(slash_command)]
async fn end(
    context: Context<'_>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let stored = target_game(&handler, game).await?;
        if stored.is_open() {
            Ok(pages::confirm_end(&stored))
        } else {
            Err(ServiceError::Over.into())
        }
    };
    handler.respond(work).await;
    Ok(())
}

/// Stop a game's turns and deadlines for a while
#[poise::command(slash_command)]
async fn pause(
    context: Context<'_>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let game = target_game(&handler, game).await?.id;
        handler.service.moderation.pause(&handler.caller, game).await?;
        Ok(Page::message("Paused. `/ludo-mod resume` lets it go on, with the time that was left."))
    };
    handler.respond(work).await;
    Ok(())
}

/// Let a paused game go on
#[poise::command(slash_command)]
async fn resume(
    context: Context<'_>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let game = target_game(&handler, game).await?.id;
        handler.service.moderation.resume(&handler.caller, game).await?;
        Ok(Page::message("The game goes on."))
    };
    handler.respond(work).await;
    Ok(())
}

/// Have the computer play now for whoever is awaited
#[poise::command(slash_command)]
async fn skip(
    context: Context<'_>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let game = target_game(&handler, game).await?.id;
        handler.service.moderation.skip(&handler.caller, game).await?;
        Ok(Page::message("The computer is playing it. This does not count as a missed turn."))
    };
    handler.respond(work).await;
    Ok(())
}

/// Give a seat, with its hand, to another person or to a computer
#[poise::command(slash_command)]
async fn replace(
    context: Context<'_>,
    #[description = "The seat to give away"] seat: OneOf<Seat>,
    #[description = "Who takes it (a computer unless you say)"] player: Option<UserId>,
    #[description = "How well that computer plays"] level: Option<OneOf<Level>>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let stored = target_game(&handler, game).await?;
        let (game, resolved) = (stored.id, &context.interaction.data.resolved);
        let holder = match player {
            None => Holder::Computer(level.map(|level| level.0).unwrap_or_default()),
            Some(id) => Holder::Person(
                handler.person_for_seat(resolved, id, stored.location.channel).await?,
            ),
        };
        let new_player = player.map_or_else(|| "A computer".to_owned(), |id| format!("<@{id}>"));
        handler.service.moderation.replace(&handler.caller, game, seat.0, holder).await?;
        Ok(Page::message(format!("{new_player} now has {}'s seat and hand.", seat.0.name())))
    };
    handler.respond(work).await;
    Ok(())
}

/// List this server's open games
#[poise::command(slash_command)]
async fn list(
    context: Context<'_>,
    #[description = "Which page of a long list"] page: Option<u16>,
) -> CommandResult {
    let handler = handler(context);
    let listed = handler.service.moderation.list(&handler.caller, page.unwrap_or(1).into());
    handler.respond(handler.in_page_queue(async { Ok(pages::open_games(&listed.await?)) })).await;
    Ok(())
}

/// Download a finished game as JSON
#[poise::command(slash_command)]
async fn export(
    context: Context<'_>,
    #[description = "The game's number, if it is not this channel's"] game: Option<u64>,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        let game = target_game(&handler, game).await?.id;
        let json = handler.service.moderation.export(&handler.caller, game).await?;
        let about = format!("Game {game}: its players, its last position and its public history.");
        Ok(Page::message(&about).file(&format!("ludo-{game}.json"), json, &about))
    };
    handler.respond(handler.in_history_queue(work)).await;
    Ok(())
}

/// See or change who may start games, and how they begin
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn settings(
    context: Context<'_>,
    #[description = "Who may start games"] starters: Option<OneOf<StartersOption>>,
    #[description = "The role that may start games, beside moderators"] role: Option<RoleId>,
    #[description = "The format of a game that names none"] format: Option<OneOf<Format>>,
    #[description = "The pace of a game that names none, such as 24h"] pace: Option<String>,
    #[description = "The rules of a game that names none"] rules: Option<OneOf<Preset>>,
    #[description = "Whether each player gets one spare pace a game"] spare: Option<bool>,
    #[description = "Whether each game gets a thread of its own"] threads: Option<bool>,
    #[description = "Whether to use neutral words in place of the book's slang"] neutral: Option<
        bool,
    >,
) -> CommandResult {
    let handler = handler(context);
    let work = async {
        check_moderator(&handler)?;
        let pace = pace.as_deref().map(str::parse::<Pace>).transpose()?;
        let starters = match (starters.map(|who| who.0), role.map(RoleId::get)) {
            (None, None) => None,
            (Some(StartersOption::Moderators), None) => Some(Starters::Moderators),
            (Some(StartersOption::Everyone), None) => Some(Starters::Everyone),
            // @everyone has its server's id, and is in nobody's list of roles.
            (_, Some(role)) if handler.caller.server == Some(service::ServerId(role)) => {
                Some(Starters::Everyone)
            }
            (None | Some(StartersOption::Role), Some(role)) => {
                Some(Starters::Role(service::RoleId(role)))
            }
            _ => {
                return Err(HandlerError::message(
                    "`starters: role` and the `role` option go together.",
                ));
            }
        };
        let change = |settings: &mut ServerSettings| {
            settings.starters = starters.unwrap_or(settings.starters);
            settings.format = format.map_or(settings.format, |format| format.0);
            settings.pace = pace.unwrap_or(settings.pace);
            settings.preset = rules.map_or(settings.preset, |rules| rules.0);
            settings.no_spare_pace = spare.map_or(settings.no_spare_pace, |spare| !spare);
            settings.threads = threads.unwrap_or(settings.threads);
            settings.neutral_words = neutral.unwrap_or(settings.neutral_words);
        };
        handler.change_settings(change).await
    };
    handler.respond(work).await;
    Ok(())
}

/// Check that games can work in this channel
#[poise::command(slash_command)]
async fn doctor(context: Context<'_>) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.doctor()).await;
    Ok(())
}

pub(super) fn check_moderator(handler: &Handler<'_>) -> Result<(), ServiceError> {
    if handler.caller.moderator { Ok(()) } else { Err(ServiceError::NotModerator) }
}

/// The game with this number, or else this channel's.
async fn target_game(
    handler: &Handler<'_>,
    number: Option<u64>,
) -> Result<StoredGame, ServiceError> {
    check_moderator(handler)?;
    match number {
        Some(number) => handler.game(GameId(number)).await,
        None => handler.game_in_channel().await,
    }
}
