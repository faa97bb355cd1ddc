//! The turn message, and the short notices that come between two of them.
//!
//! Everything here is public, so nothing here may depend on a hand.

use super::service_events::service_event;
use super::story::Story;
use super::{address, depict, events, legend, look, names, place, seated};
use crate::discord::click::{Click, Look, Play, Print};
use crate::discord::gallery::Picture;
use crate::discord::markup::badge;
use crate::discord::page::{Control, Page};
use crate::render::Sketch;
use crate::rules::{Choice, Position, Prompt, Seat};
use crate::service::{Absence, ChannelId, HistoryEntry, Notification, StoredGame};
use crate::text::{self, Label, Named};

/// The room for what has happened. More would push the board off a phone's screen.
pub(super) const STORY: usize = 2000;

/// Three rows of moves leave room for the other buttons. Act has any more.
const ANSWERS: usize = 15;

/// The board, what led to it, who must act, and the buttons.
pub(in crate::discord) fn turn(
    stored: &StoredGame,
    recent: &[HistoryEntry],
    shown: Option<Picture>,
) -> Page {
    let Some(position) = stored.position() else { return super::lobby(stored) };
    let story = Story::for_channel(recent, position).latest(STORY);
    let page = picture(stored, position, recent, shown).lines(story).note(call(stored, position));

    let game = stored.id;
    let asked = stored.awaited().next().filter(|_| !stored.paused);
    let mut main = vec![look("Hand", game, Look::Hand).emoji("🃏"), look("More", game, Look::More)];
    let mut answers = Vec::new();
    if let Some((seat, prompt)) = asked {
        answers = public_answers(stored, seat, prompt);
        let act = look("Act", game, Look::Act).emoji("⚔️");
        main.insert(0, if answers.is_empty() { act.primary() } else { act });
        if prompt == Prompt::Turn {
            main.splice(..0, answers.drain(..));
        }
    }
    let claims = stored.players.iter().filter(|p| p.is_claimable() && stored.is_playing(p));
    let claims = claims.map(|player| {
        let click = Click::Play(game, Play::Claim(player.seat));
        Control::new(format!("Claim {}'s seat", player.seat.name()), click).success()
    });
    page.buttons(answers).buttons(main).buttons(claims)
}

/// The board as it stands, for one reader.
pub(in crate::discord) fn board(stored: &StoredGame, position: &Position) -> Page {
    picture(stored, position, &[], None)
        .note(call(stored, position))
        .buttons([legend("What am I looking at?")])
        .link("Go to the game", address(stored))
}

/// The private page of a player who has nothing to decide.
pub(in crate::discord) fn resting(stored: &StoredGame, seat: Seat) -> Page {
    let game = stored.id;
    let Some(position) = stored.position().filter(|_| stored.is_open()) else {
        return Page::titled("The game is over").colour(seat);
    };
    let is_person = |seat| {
        stored.player(seat).and_then(|p| p.user()).is_some_and(|user| stored.waits_for(user))
    };
    let waits = stored.awaited().map(|(seat, prompt)| match is_person(seat) {
        true => text::waiting_for(position, seat, prompt),
        // It would be out of date before it was read.
        false => "The board shows what happens next.".to_owned(),
    });
    Page::titled("Nothing more to do for now")
        .colour(seat)
        .lines(waits)
        .footer("When it is your turn again, Act works from here too.")
        .buttons([look("Act", game, Look::Act).emoji("⚔️"), look("Hand", game, Look::Hand)])
}

/// A notice as it reads in `channel`, which is the game's own or a DM.
pub(in crate::discord) fn notice(
    stored: &StoredGame,
    notice: Notification,
    channel: ChannelId,
) -> Page {
    let elsewhere = (channel != stored.location.channel).then(|| place(stored));
    let at = elsewhere.map_or_else(String::new, |place| format!(" in {place}"));
    match notice {
        Notification::Moderated { by, act } => {
            Page::say(format!("🛡️ {} (<@{by}>)", service_event(act)))
        }
        Notification::Reminder { user, seat } => {
            let when = stored.deadline(seat).map_or("soon".into(), |at| format!("<t:{at}:R>"));
            let words =
                format!("⏰ <@{user}>, it is still your turn{at}. The computer plays it {when}.");
            Page::say(words).ping(vec![user])
        }
        Notification::SeatOpened { user, seat } => Page::say(format!(
            "🪑 <@{user}>, you missed three turns in a row{at}, so the computer now plays {}. \
             `/ludo back` returns the seat to you, unless someone claims it first.",
            seat.name(),
        ))
        .ping(vec![user]),
    }
}

/// The picture, with all that it shows in words too.
fn picture(
    stored: &StoredGame,
    position: &Position,
    recent: &[HistoryEntry],
    shown: Option<Picture>,
) -> Page {
    let sketch = Sketch::board(position, &names(stored), &events(recent));
    let parties = text::summary(position).into_iter().map(|(seat, state)| {
        let absence = match stored.player(seat).and_then(|player| player.absence) {
            None => "",
            Some(Absence::Away) => " (away)",
            Some(Absence::Missing | Absence::Gone) => " (seat open)",
        };
        format!("{}{absence} · {state}", seated(stored, seat))
    });
    depict(Page::default(), "board.png", &sketch, &text::alt(position), shown)
        .colour(stored.awaited().next().map_or(position.turn.seat, |(seat, _)| seat))
        .section("Parties", parties)
        .footer(text::sky(position))
}

/// Who must act, by when, and what they might do.
fn call(stored: &StoredGame, position: &Position) -> String {
    if stored.paused {
        return "⏸️ **Paused.** A moderator can go on with `/ludo-mod resume`.".into();
    }
    let mut lines = Vec::new();
    for (seat, prompt) in stored.awaited() {
        let user = stored.player(seat).and_then(|player| player.user());
        let who = user.map_or_else(String::new, |user| format!(" <@{user}>"));
        let task = text::waiting_for(position, seat, prompt);
        let due = stored.deadline(seat).map_or_else(String::new, |at| format!(" Due <t:{at}:R>."));
        lines.push(format!("{}{who} **{task}**{due}", badge(seat)));
        lines.extend(advice(stored, seat, prompt));
    }
    if stored.awaited().any(|(_, prompt)| prompt != Prompt::Turn && !is_public(prompt)) {
        lines.push("-# **Act** shows your options, to you alone.".into());
    }
    lines.join("\n")
}

fn advice(stored: &StoredGame, seat: Seat, prompt: Prompt) -> Vec<String> {
    let Some(view) = stored.view(seat) else { return Vec::new() };
    match prompt {
        Prompt::Turn => match text::chances(view).join(" ") {
            none if none.is_empty() && view.position().round == 1 => {
                vec!["-# **Roll** to move, or first **Act** to attack, cast or build.".into()]
            }
            none if none.is_empty() => Vec::new(),
            chances => vec![format!("⚔️ Before you roll: {chances}")],
        },
        Prompt::Ambush { .. } if is_public(prompt) => {
            let labels = view.choices().into_iter().map(|choice| text::label(view, choice));
            labels.map(|Label { title, detail }| format!("-# **{title}.** {detail}")).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the answers to `prompt` follow from the position alone, and so can be buttons for all.
fn is_public(prompt: Prompt) -> bool {
    matches!(prompt, Prompt::Move(_) | Prompt::Ambush { .. })
}

fn public_answers(stored: &StoredGame, seat: Seat, prompt: Prompt) -> Vec<Control> {
    let (Some(view), Some(decision)) = (stored.view(seat), stored.public_decision(seat)) else {
        return Vec::new();
    };
    let button = |label: String, choice: Choice| {
        let click = Click::Play(stored.id, Play::Choose(decision, Print::of(&choice)));
        Control::new(label, click).primary()
    };
    match prompt {
        Prompt::Turn => vec![button("Roll".into(), Choice::Roll).emoji("🎲")],
        _ if is_public(prompt) => (view.choices().into_iter().take(ANSWERS))
            .map(|choice| button(text::label(view, choice).title, choice))
            .collect(),
        _ => Vec::new(),
    }
}
