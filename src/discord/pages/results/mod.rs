//! Pages about results: standings, profiles, recent games, and moderators' acts on them.

mod games;
mod moderation;
mod profile;

pub(super) use games::game;
pub(in crate::discord) use games::{recent, what_it_counts_for};
pub(super) use moderation::error_message;
pub(in crate::discord) use moderation::{annulled, annulment, barred, confirm_annul};
pub(in crate::discord) use profile::{profile, stats};

use crate::discord::custom_id::CustomId;
use crate::discord::handler::ResultsAction;
use crate::discord::markup;
use crate::discord::page::{Control, Page};
use crate::service::{ACTIVE_DAYS, ESTABLISHED_AFTER, Standing};
use crate::text::count;

/// The standings, as everyone may see them.
pub(in crate::discord) fn standings(leaders: &[Standing]) -> Page {
    let rule = format!("{ESTABLISHED_AFTER} rated games, with one in the last {ACTIVE_DAYS} days");
    if leaders.is_empty() {
        return Page::message(format!("Nobody is in the standings yet. That takes {rule}."));
    }
    let lines = (1..).zip(leaders).map(|(rank, standing)| {
        let name = markup::name(&standing.name);
        format!("{rank}. **{:.0}** · {name} · {}", standing.rating, record(standing))
    });
    Page::titled("Standings")
        .lines(lines)
        .footer(format!("Everyone starts at 1000. Being listed takes {rule}."))
}

/// The standings for one reader, whose own standing is `own`.
pub(in crate::discord) fn own_standings(leaders: &[Standing], own: Option<&Standing>) -> Page {
    let unlisted = own.filter(|own| leaders.iter().all(|leader| leader.user != own.user));
    let post = (!leaders.is_empty()).then(|| button("Post for all to see", ResultsAction::Post));
    let recent = button("Recent games", ResultsAction::List(None, 0));
    standings(leaders)
        .section("You", unlisted.map(rating))
        .buttons(post.into_iter().chain([recent]))
}

fn record(standing: &Standing) -> String {
    format!("{} in {}", count(standing.wins, "win"), count(standing.games, "game"))
}

/// A sentence or two about a person's rating.
fn rating(standing: &Standing) -> String {
    if standing.rated_games == 0 {
        return "No rating yet. That takes a rated game against another person. Unrated games, \
                and games against computers alone, give none."
            .into();
    }
    let rating =
        format!("Rating **{:.0}**, from {}.", standing.rating, count(standing.rated_games, "game"));
    if standing.established {
        return rating;
    }
    let missing = ESTABLISHED_AFTER.saturating_sub(standing.rated_games);
    format!("{rating} The standings list it after {missing} more.")
}

fn button(label: &str, action: ResultsAction) -> Control {
    Control::new(label, CustomId::Results(action))
}
