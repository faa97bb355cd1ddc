//! A tournament's standing message, each reader's own view of it, and its champion's announcement.

mod replies;

pub(super) use replies::error_message;
pub(in crate::discord) use replies::{confirm_cancel, confirm_withdraw, entered, opened};

use super::channel_mention;
use super::pace::{pace, span};
use crate::discord::custom_id::CustomId;
use crate::discord::handler::TournamentAction;
use crate::discord::markup::{self, escape, truncate};
use crate::discord::page::{Control, Page};
use crate::service::{
    ENTRANTS, EntryStatus, POINTS, QUALIFYING_GAMES, Score, StoredGame, Terms, TournamentStage,
    TournamentView, UserId,
};
use crate::text::{self, Named, count, list};

/// How many people the standing message names, and the length that their names are cut to, so that
/// it fits in one message.
const PEOPLE_SHOWN: usize = 16;
const NAME_LENGTH: usize = 16;

/// The sign-up, and then the standings.
pub(in crate::discord) fn standing_message(view: &TournamentView) -> Page {
    let button = |label, action| button(label, view.tournament.number, action);
    let page = summary(view, PEOPLE_SHOWN);
    match view.tournament.stage {
        TournamentStage::SignUp => page.buttons([
            button("Enter", TournamentAction::Enter).success(),
            button("Withdraw", TournamentAction::AskWithdraw),
            button("Begin", TournamentAction::Begin).primary(),
            button("Cancel", TournamentAction::AskCancel),
        ]),
        TournamentStage::Qualifying(_) | TournamentStage::Final(_) => page.buttons([
            button("My games", TournamentAction::Show).primary(),
            button("Withdraw", TournamentAction::AskWithdraw),
            button("Cancel", TournamentAction::AskCancel),
        ]),
        TournamentStage::Over => page.buttons([button("All standings", TournamentAction::Show)]),
        TournamentStage::Cancelled => page,
    }
}

/// The whole standings for one reader, whose open games in the tournament are `games`.
pub(in crate::discord) fn own_view(
    view: &TournamentView,
    reader: UserId,
    games: &[StoredGame],
    is_moderator: bool,
) -> Page {
    let number = view.tournament.number;
    let own = (1..).zip(&view.scores).find(|(_, score)| score.user() == reader);
    let place = match (view.tournament.stage, own) {
        (TournamentStage::Cancelled, _) => return summary(view, 0),
        (_, None) => "You are not in this tournament.".into(),
        (TournamentStage::SignUp, Some(_)) => "You have entered.".into(),
        (_, Some((place, score))) => {
            format!("You are in place {place} of {}: {}", view.scores.len(), record(score))
        }
    };
    let game_line = |stored: &StoredGame| match stored.waits_for(reader) {
        true => format!("{} · **your turn**", channel_mention(stored)),
        false if stored.parked => format!("Game {} is waiting for its thread", stored.id),
        false => channel_mention(stored),
    };
    let lines: Vec<_> = [place].into_iter().chain(games.iter().map(game_line)).collect();
    // The standing message may be in a channel that is gone.
    let may_cancel = is_moderator && view.tournament.stage != TournamentStage::Over;
    summary(view, usize::MAX)
        .note(lines.join("\n"))
        .buttons(may_cancel.then(|| button("Cancel", number, TournamentAction::AskCancel)))
}

/// The announcement of the final, unless it is over already. Each finalist is pinged by their turn.
pub(in crate::discord) fn finalists(view: &TournamentView) -> Option<Page> {
    let TournamentStage::Final(_) = view.tournament.stage else { return None };
    let finalists = with_status(view, EntryStatus::Finalist).map(|it| format!("<@{}>", it.user()));
    Some(Page::message(format!(
        "🏆 Qualifying for tournament {} is over.\n{} play the final, in a new thread here. Its \
         winner is the champion.",
        view.tournament.number,
        list(finalists),
    )))
}

/// The announcement of the end.
pub(in crate::discord) fn champion(view: &TournamentView) -> Page {
    let headline = format!("🏁 Tournament {} is over.", view.tournament.number);
    let name = escape(&view.tournament.name);
    let Some(champion) = with_status(view, EntryStatus::Champion).next() else {
        return Page::message(format!(
            "{headline}\n**{name}** has no champion, as nobody played on."
        ));
    };
    Page::message(format!(
        "{headline}\n👑 <@{}> is the **champion** of **{name}**!",
        champion.user()
    ))
    .ping(vec![champion.user()])
}

/// A tournament's title in a person's profile.
pub(in crate::discord) fn title_line(number: u32) -> String {
    format!("🏆 Champion of tournament {number}")
}

/// All that anyone may read, naming at most `most` people.
fn summary(view: &TournamentView, most: usize) -> Page {
    let tournament = &view.tournament;
    // The first line stays as it is, as the message is found by it after a crash.
    let page = Page::titled(format!("Tournament {}", tournament.number))
        .text(format!("🏆 **{}**", escape(&tournament.name)));
    let left_out = view.scores.len().saturating_sub(most);
    let more = (left_out > 0).then(|| format!("{left_out} more"));
    let ends_at = view.stage_ends_at.unwrap_or_default();
    let ends = format!("is ranked as it stands on <t:{ends_at}:f> (<t:{ends_at}:R>)");
    let status = match tournament.stage {
        TournamentStage::Cancelled => {
            return page.text("A moderator cancelled it, so it has no champion.");
        }
        TournamentStage::SignUp => {
            let names: Vec<_> = view.scores.iter().take(most).map(name).chain(more).collect();
            return sign_up(page, tournament.terms, view.scores.len(), names);
        }
        TournamentStage::Qualifying(_) => format!(
            "**Qualifying:** {} to go. Any that is unfinished {ends}. Then the best four play the \
             final.",
            count(view.qualifiers_left, "game"),
        ),
        TournamentStage::Final(_) => {
            let thread = view.open_games.iter().find_map(|(_, channel)| *channel);
            let place = thread.map_or_else(String::new, |thread| format!(" in <#{thread}>"));
            let finalists = list(with_status(view, EntryStatus::Finalist).map(name));
            format!("**The final**{place}: {finalists}. If it is unfinished, it {ends}.")
        }
        TournamentStage::Over => match with_status(view, EntryStatus::Champion).next() {
            Some(champion) => format!("👑 Champion, after the final: **{}**", name(champion)),
            None => "It ended with no champion.".into(),
        },
    };
    let places = (1..).zip(&view.scores).take(most);
    let places =
        places.map(|(place, score)| format!("{place}. {} · {}", name(score), record(score)));
    page.text(status)
        .section("Qualifying standings", places.chain(more.map(|more| format!("and {more}"))))
        .footer(scoring())
}

fn sign_up(page: Page, terms: Terms, entered: usize, names: Vec<String>) -> Page {
    let (fewest, most) = ENTRANTS.into_inner();
    let spare = if terms.spare_pace && terms.pace.is_slow() {
        ", and as long again once a game"
    } else {
        ""
    };
    let who = if names.is_empty() { "Nobody yet.".into() } else { list(names) };
    page.text(format!(
        "Press **Enter** to play {QUALIFYING_GAMES} games at the same time, each in a thread here. \
         Then the best four play one final. A moderator presses **Begin** once {fewest} to {most} \
         people have entered."
    ))
    .text(format!(
        "{} games under the {}, with up to {} for each turn{spare}. They are rated, with ready-made \
         parties and no hints. Each of the two stages lasts up to {}.",
        terms.format.name(),
        text::preset(terms.preset).title.to_lowercase(),
        pace(terms.pace),
        span(terms.stage_length()),
    ))
    .section(&format!("Entered: {entered}"), [who])
    .footer(format!("{} I send players their cards by DM.", scoring()))
}

fn scoring() -> String {
    format!(
        "A game gives {} points by place. If you leave, or the computer plays over a third of your \
         turns, you get none and the others move up. Ties go to more wins, then fewer missed turns, then the draw.",
        list(POINTS.map(|points| points.to_string()))
    )
}

fn with_status(view: &TournamentView, status: EntryStatus) -> impl Iterator<Item = &Score> {
    view.scores.iter().filter(move |score| score.entry.status == status)
}

fn name(score: &Score) -> String {
    markup::name(&truncate(&score.entry.person.name, NAME_LENGTH))
}

fn record(score: &Score) -> String {
    if score.has_withdrawn() {
        return "withdrawn".into();
    }
    format!("**{}** · {} in {}", score.points, count(score.wins, "win"), count(score.games, "game"))
}

fn button(label: &str, number: u32, action: TournamentAction) -> Control {
    Control::new(label, CustomId::Tournament(number, action))
}
