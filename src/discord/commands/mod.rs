//! The slash commands. A function's doc comment is the description that Discord shows.

mod actions;
mod club;
mod finding_games;
mod games;
mod me;
mod moderation;
mod options;
mod people;
mod results_moderation;
mod seasons;
mod tournaments;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use poise::{FrameworkError, FrameworkOptions};
use serenity::all::{
    AutocompleteChoice, CommandInteraction, CreateAutocompleteResponse, FullEvent,
};

use super::Bot;
use super::handler::{self, Handler, HandlerError};
use super::interaction::Interaction;
use crate::text;

/// Autocomplete cannot be deferred, and Discord waits three seconds for it.
const AUTOCOMPLETE_TIMEOUT: Duration = Duration::from_secs(2);
/// How much of the remaining second may go on reading the server's settings.
const SETTINGS_TIMEOUT: Duration = Duration::from_millis(400);

/// A command never returns an error to poise: its [`Handler`] shows any error to the user.
type CommandResult = Result<(), Infallible>;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Infallible>;

/// An autocomplete response that offers `names`, in the words that the server has chosen.
async fn suggestions(handler: &Handler<'_>, names: Vec<String>) -> CreateAutocompleteResponse {
    if names.is_empty() {
        return CreateAutocompleteResponse::new();
    }
    let neutral = tokio::time::timeout(SETTINGS_TIMEOUT, handler.wants_neutral_words()).await;
    let reword = |name: String| if neutral == Ok(true) { text::neutral(&name) } else { name };
    let choices = names.into_iter().map(reword).map(AutocompleteChoice::from);
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}

pub(super) fn options() -> FrameworkOptions<Arc<Bot>, Infallible> {
    FrameworkOptions {
        commands: vec![ludo(), moderation::ludo_mod(), club::ludo_club(), me::ludo_me()],
        initialize_owners: false,
        on_error: |error| Box::pin(on_error(error)),
        event_handler: |framework, event| {
            Box::pin(async move {
                if let FullEvent::InteractionCreate {
                    interaction: serenity::all::Interaction::Component(click),
                } = event
                {
                    handler::handle_component(framework.user_data, click).await;
                }
                Ok(())
            })
        },
        ..FrameworkOptions::default()
    }
}

// Discord allows 25 subcommands, and these are 25. Anything else goes behind More.
/// Play Ludicrous Ludo
#[poise::command(
    slash_command,
    install_context = "Guild",
    interaction_context = "Guild | BotDm",
    subcommands(
        "games::new",
        "games::practice",
        "games::board",
        "games::hand",
        "games::party",
        "games::orders",
        "games::recap",
        "games::log",
        "games::replay",
        "actions::roll",
        "actions::move_piece",
        "actions::cast",
        "actions::attack",
        "actions::build",
        "actions::tank",
        "actions::act",
        "actions::resign",
        "people::help",
        "people::rules",
        "people::games",
        "people::away",
        "people::back",
        "people::stats",
        "people::leaderboard",
        "people::forget_me"
    )
)]
async fn ludo(_: Context<'_>) -> CommandResult {
    Ok(())
}

fn handler(context: Context<'_>) -> Handler<'_> {
    Handler::new(context.data(), Interaction::from_command(context.interaction))
}

/// Runs the work of an autocomplete request, unless the user sends too many or it takes too long.
async fn autocomplete<T>(handler: &Handler<'_>, work: impl Future<Output = T>) -> Option<T> {
    handler.service.limiter.check_typing_rate(handler.user()).ok()?;
    tokio::time::timeout(AUTOCOMPLETE_TIMEOUT, handler.in_page_queue(work)).await.ok()
}

/// Only a command that does not match its registration gets here, as after an upgrade.
async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    tracing::warn!("a command was not understood: {error}");
    let (bot, interaction): (&Bot, &CommandInteraction) = match (&error, error.ctx()) {
        (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => {
            (framework.user_data, interaction)
        }
        (_, Some(poise::Context::Application(context))) => (context.data(), context.interaction),
        _ => return,
    };
    if interaction.data.autocomplete().is_none() {
        let why = "I did not understand that command, so nothing was changed. Try typing it anew.";
        Handler::new(bot, Interaction::from_command(interaction))
            .respond(async { Err(HandlerError::message(why)) })
            .await;
    }
}
