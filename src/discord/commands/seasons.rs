//! The commands that run a season, and show it.

use strum::VariantArray;

use super::moderation::check_moderator;
use super::options::OneOf;
use super::{CommandResult, Context, handler};
use crate::discord::handler::HandlerError;
use crate::discord::markup::single_line;
use crate::discord::page::Page;
use crate::discord::pages::club::season_name;
use crate::service::LONGEST_SEASON;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
enum Stop {
    Finish,
    Cancel,
}

/// Start a season, whose ladder is kept in this channel, or change the one that is running
#[poise::command(slash_command, rename = "season")]
pub(super) async fn run_season(
    context: Context<'_>,
    #[description = "When it ends, such as 1 June or 8 weeks (90 days unless you say)"]
    #[max_length = 100]
    ends: Option<String>,
    #[description = "A name for it"]
    #[max_length = 50]
    name: Option<String>,
    #[description = "finish: end it now, with a champion. cancel: with none"] stop: Option<
        OneOf<Stop>,
    >,
) -> CommandResult {
    let handler = handler(context);
    let (service, caller) = (handler.service, &handler.caller);
    let work = async {
        check_moderator(&handler)?;
        if let Some(OneOf(stop)) = stop {
            if ends.is_some() || name.is_some() {
                return Err(HandlerError::message(
                    "`stop` takes no other option. Nothing was changed.",
                ));
            }
            let name = season_name(&service.seasons.stop(caller, stop == Stop::Cancel).await?);
            return Ok(Page::message(match stop {
                Stop::Finish => format!("**{name}** is over. I am announcing its result."),
                Stop::Cancel => format!("**{name}** is cancelled. Its games stay in the ratings."),
            }));
        }
        handler.check_permissions(false)?;
        let ends_at = match &ends {
            Some(typed) => {
                Some(service.people.parse_end(handler.user(), typed, LONGEST_SEASON).await? / 1000)
            }
            None => None,
        };
        let name = name.as_deref().map(single_line).filter(|name| !name.is_empty());
        let (season, is_new) = service.seasons.start(caller, name, ends_at).await?;
        Ok(Page::message(format!(
            "**{}** {}, and ends <t:{}:f>. I keep its ladder in this channel.",
            season_name(&season),
            if is_new { "has begun" } else { "is running" },
            season.ends_at,
        )))
    };
    handler.respond(work).await;
    Ok(())
}

/// See the season's ladder, your place on it, and past champions
#[poise::command(slash_command, rename = "season")]
pub(super) async fn show_season(
    context: Context<'_>,
    #[description = "Which season (the latest unless you say)"] number: Option<u16>,
) -> CommandResult {
    let handler = handler(context);
    handler.respond(handler.season(number.map(u32::from))).await;
    Ok(())
}
