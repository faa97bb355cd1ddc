//! The commands that open a tournament, and show it.

use super::moderation::check_moderator;
use super::options::OneOf;
use super::{CommandResult, Context, handler};
use crate::calendar::parse_duration;
use crate::discord::handler::HandlerError;
use crate::rules::{Format, Preset};
use crate::service::TournamentOptions;

/// Post the sign-up for a tournament of 4 to 64 people
#[poise::command(slash_command, rename = "tournament")]
pub(super) async fn open_tournament(
    context: Context<'_>,
    #[description = "Its name. Give an open tournament's to change it, or to move it here"]
    #[max_length = 50]
    name: String,
    #[description = "The format of its games"] format: Option<OneOf<Format>>,
    #[description = "The time for each turn, such as 24h"] pace: Option<String>,
    #[description = "The rules of its games"] rules: Option<OneOf<Preset>>,
    #[description = "How long each of its two stages may last, such as 10 days"] stage: Option<
        String,
    >,
    #[description = "Whether each player gets one spare pace a game"] spare: Option<bool>,
) -> CommandResult {
    let handler = handler(context);
    let not_a_length = || {
        HandlerError::message(
            "`stage` takes a length with its unit, such as `10 days` or `90 min`. Nothing was changed.",
        )
    };
    let work = async {
        check_moderator(&handler)?;
        let stage_length = stage.as_deref().map(|it| parse_duration(it).ok_or_else(not_a_length));
        let options = TournamentOptions {
            format: format.map(|format| format.0),
            preset: rules.map(|rules| rules.0),
            pace: pace.as_deref().map(str::parse).transpose()?,
            spare_pace: spare,
            stage_length: stage_length.transpose()?,
        };
        handler.open_tournament(&name, options).await
    };
    handler.respond(work).await;
    Ok(())
}

/// See a tournament's standings, and your games in it
#[poise::command(slash_command, rename = "tournament")]
pub(super) async fn show_tournament(
    context: Context<'_>,
    #[description = "Which tournament (the latest unless you say)"] number: Option<u16>,
) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.tournament(number.map(u32::from))).await;
    Ok(())
}
