//! A season's standing message, its champion's announcement, and each reader's own view of it.

use super::button;
use crate::discord::handler::ClubAction;
use crate::discord::markup::{self, escape};
use crate::discord::page::Page;
use crate::service::{LadderEntry, Season, SeasonState, SeasonView, Title, UserId};
use crate::text::count;

/// How many people a ladder names.
const LADDER_LENGTH: usize = 10;
/// How many past champions a page names.
const CHAMPIONS_SHOWN: usize = 10;

/// The standing message.
pub(in crate::discord) fn season(view: &SeasonView) -> Page {
    let page = ladder(view);
    match view.season.state {
        SeasonState::Cancelled => page,
        _ => page.buttons([button("My place", ClubAction::Season(view.season.number))]),
    }
}

/// A season for one reader, with their own place and the server's champions.
pub(in crate::discord) fn own_season(
    view: &SeasonView,
    reader: UserId,
    champions: &[Title],
) -> Page {
    let own = match (1..).zip(&view.ladder).find(|(_, entry)| entry.user == reader) {
        Some((place, entry)) => {
            format!("Place {place} of {}: {}", view.ladder.len(), record(entry))
        }
        None => "You are not on this ladder.".into(),
    };
    let champions = champions.iter().take(CHAMPIONS_SHOWN);
    let champions =
        champions.map(|title| format!("Season {}: {}", title.season, markup::name(&title.name)));
    let is_cancelled = view.season.state == SeasonState::Cancelled;
    ladder(view).section("You", (!is_cancelled).then_some(own)).section("Champions", champions)
}

/// The announcement of a season's titles. `is_revised` says that a game was annulled after them.
pub(in crate::discord) fn champion(view: &SeasonView, is_revised: bool) -> Page {
    let name = season_name(&view.season);
    let headline = match is_revised {
        true => format!("🛡️ A game of **{name}** was annulled, which changes its result."),
        false => format!("🏁 **{name}** is over."),
    };
    let champion = view.titles.iter().find(|title| title.class.is_none());
    let Some(champion) = champion else {
        return Page::message(format!("{headline} It has no champion, as nobody gained points."));
    };
    let entry = view.ladder.iter().find(|entry| entry.user == champion.user);
    Page::message(format!("{headline} 👑 <@{}> is its **champion**!", champion.user))
        .ping(vec![champion.user])
        .lines(entry.map(|entry| format!("{}: {}", markup::name(&entry.name), record(entry))))
        .section("Class holders", holders(view))
}

/// A title in a person's profile.
pub(in crate::discord) fn title_line(title: &Title) -> String {
    match title.class {
        None => format!("👑 Champion of season {}", title.season),
        Some(class) => format!("Best {} of season {}", class.name(), title.season),
    }
}

/// "Season 2" or "Season 2: Spring", in markdown.
pub(in crate::discord) fn season_name(season: &Season) -> String {
    match &season.name {
        Some(name) => format!("Season {}: {}", season.number, escape(name)),
        None => format!("Season {}", season.number),
    }
}

fn ladder(view: &SeasonView) -> Page {
    let Season { number, ends_at, state, .. } = view.season;
    // The first line stays as it is when the season is renamed.
    let page = Page::titled(format!("Season {number}"))
        .lines(view.season.name.iter().map(|name| format!("**{}**", escape(name))));
    let status = match (state, view.titles.iter().find(|title| title.class.is_none())) {
        (SeasonState::Cancelled, _) => return page.text("A moderator cancelled it."),
        (SeasonState::Running, _) => format!(
            "Every rated game on this server counts, outside tournaments, if it ends by \
             <t:{ends_at}:f> (<t:{ends_at}:R>)."
        ),
        (_, Some(champion)) => {
            format!(
                "It ended on <t:{ends_at}:D>. 👑 Champion: **{}**",
                markup::name(&champion.name)
            )
        }
        (_, None) => format!("It ended on <t:{ends_at}:D>."),
    };
    let places = (1..).zip(&view.ladder).take(LADDER_LENGTH).map(|(place, entry)| {
        format!("{place}. {} · {}", markup::name(&entry.name), record(entry))
    });
    let empty = view.ladder.is_empty().then(|| "No game has counted.".to_owned());
    page.text(status).section("Ladder", places.chain(empty)).section("Class holders", holders(view)).footer(
        "Everyone begins at 0, and points move as a rating does. Ties go to more wins, then fewer games.",
    )
}

fn holders(view: &SeasonView) -> impl Iterator<Item = String> {
    let holder =
        |title: &Title| Some(format!("{}: {}", title.class?.name(), markup::name(&title.name)));
    view.titles.iter().filter_map(holder)
}

fn record(entry: &LadderEntry) -> String {
    let (wins, games) = (count(entry.wins, "win"), count(entry.games, "game"));
    format!("**{:+}** · {wins} in {games}", entry.points.round() as i32)
}
