//! The turn message.
//!
//! Everything here is public, so nothing here may depend on a hand.

use super::story::Story;
use super::{
    attach_layout, channel_url, events, legend_button, page_button, picture_names, seat_and_player,
};
use crate::discord::attachment_cache::PictureHash;
use crate::discord::custom_id::{CustomId, Fingerprint, OpenPage, PlayAction};
use crate::discord::markup::seat_emoji;
use crate::discord::page::{Control, MAX_BUTTON_LABEL, Page};
use crate::render::{Landings, PictureLayout};
use crate::rules::{Choice, Position, Prompt, Seat};
use crate::service::{Absence, HistoryEntry, StoredGame};
use crate::text::{self, Label, Named};

/// The most characters of narration. More would push the board off a phone's screen.
pub(super) const MAX_STORY_LENGTH: usize = 2000;

/// Three rows of answers leave space for the other buttons. The Act panel offers the rest.
const MAX_ANSWER_BUTTONS: usize = 15;

/// The board, what led to it, who must act, and the buttons.
pub(in crate::discord) fn turn(
    stored: &StoredGame,
    recent: &[HistoryEntry],
    shown: Option<PictureHash>,
) -> Page {
    let Some(position) = stored.position() else { return super::lobby(stored) };
    let story = Story::for_channel(recent, position).latest(MAX_STORY_LENGTH);
    let page =
        board_page(stored, position, recent, shown).lines(story).note(headline(stored, position));

    let game = stored.id;
    let asked = stored.awaited().next().filter(|_| !stored.paused);
    let mut main = vec![
        page_button("Hand", game, OpenPage::Hand).emoji("🃏"),
        page_button("More", game, OpenPage::More),
    ];
    let mut answers = Vec::new();
    if let Some((seat, prompt)) = asked {
        answers = public_answers(stored, seat, prompt);
        let act = page_button("Act", game, OpenPage::Act).emoji("⚔️");
        main.insert(0, if answers.is_empty() { act.primary() } else { act });
        if prompt == Prompt::Turn {
            main.splice(..0, answers.drain(..));
        }
    }
    let claims = stored.players.iter().filter(|p| p.is_claimable() && stored.is_playing(p));
    let claims = claims.map(|player| {
        let id = CustomId::Play(game, PlayAction::Claim(player.seat));
        Control::new(format!("Claim {}'s seat", player.seat.name()), id).success()
    });
    page.buttons(answers).buttons(main).buttons(claims)
}

/// The current board, as an ephemeral reply.
pub(in crate::discord) fn board(stored: &StoredGame, position: &Position) -> Page {
    board_page(stored, position, &[], None)
        .note(headline(stored, position))
        .buttons([legend_button("What am I looking at?")])
        .link("Go to the game", channel_url(stored))
}

/// The ephemeral page for a player who has nothing to decide.
pub(in crate::discord) fn nothing_to_decide(stored: &StoredGame, seat: Seat) -> Page {
    let game = stored.id;
    let Some(position) = stored.position().filter(|_| stored.is_open()) else {
        return Page::titled("The game is over").colour(seat);
    };
    let is_person = |seat| {
        stored.player(seat).and_then(|p| p.user()).is_some_and(|user| stored.waits_for(user))
    };
    let waits = stored.awaited().map(|(seat, prompt)| match is_person(seat) {
        true => text::waiting_for(position, seat, prompt),
        // A computer moves at once, so "waiting for" it would be stale before it was read.
        false => "The board shows what happens next.".to_owned(),
    });
    Page::titled("Nothing more to do for now")
        .colour(seat)
        .lines(waits)
        .footer("When it is your turn again, Act works from here too.")
        .buttons([
            page_button("Act", game, OpenPage::Act).emoji("⚔️"),
            page_button("Hand", game, OpenPage::Hand),
        ])
}

/// The board's picture, with each party's state in words too.
fn board_page(
    stored: &StoredGame,
    position: &Position,
    recent: &[HistoryEntry],
    shown: Option<PictureHash>,
) -> Page {
    let landings = stored.view(position.turn.seat).map(Landings::of).unwrap_or_default();
    let layout = PictureLayout::board(position, &picture_names(stored), &events(recent), &landings);
    let parties = text::summary(position).into_iter().map(|(seat, state)| {
        let absence = match stored.player(seat).and_then(|player| player.absence) {
            None => "",
            Some(Absence::Away) => " (away)",
            Some(Absence::Missing | Absence::Gone) => " (seat open)",
        };
        format!("{}{absence} · {state}", seat_and_player(stored, seat))
    });
    attach_layout(Page::default(), "board.png", &layout, &text::alt(position), shown)
        .colour(stored.awaited().next().map_or(position.turn.seat, |(seat, _)| seat))
        .section("Parties", parties)
        .footer(text::round_status(position))
}

/// Who must act, by when, and what they might do.
fn headline(stored: &StoredGame, position: &Position) -> String {
    if stored.paused {
        return "⏸️ **Paused.** A moderator can go on with `/ludo-mod resume`.".into();
    }
    let mut lines = Vec::new();
    for (seat, prompt) in stored.awaited() {
        let user = stored.player(seat).and_then(|player| player.user());
        let who = user.map_or_else(String::new, |user| format!(" <@{user}>"));
        let task = text::waiting_for(position, seat, prompt);
        let due = stored.deadline(seat).map_or_else(String::new, |at| format!(" Due <t:{at}:R>."));
        lines.push(format!("{}{who} **{task}**{due}", seat_emoji(seat)));
        lines.extend(advice(stored, seat, prompt));
    }
    if stored.awaited().any(|(_, prompt)| prompt != Prompt::Turn && !has_public_answers(prompt)) {
        lines.push("-# **Act** shows your options, to you alone.".into());
    }
    lines.join("\n")
}

fn advice(stored: &StoredGame, seat: Seat, prompt: Prompt) -> Vec<String> {
    let Some(view) = stored.view(seat) else { return Vec::new() };
    match prompt {
        Prompt::Turn => match text::opportunities(view).join(" ") {
            none if none.is_empty() && view.position().round == 1 => {
                vec!["-# **Roll** to move, or first **Act** to attack, cast or build.".into()]
            }
            none if none.is_empty() => Vec::new(),
            chances => vec![format!("⚔️ Before you roll: {chances}")],
        },
        Prompt::Ambush { .. } if has_public_answers(prompt) => {
            let labels = view.choices().into_iter().map(|choice| text::label(view, choice));
            labels.map(|Label { title, detail }| format!("-# **{title}.** {detail}")).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the answers to `prompt` follow from the position alone, and so can be buttons for all.
fn has_public_answers(prompt: Prompt) -> bool {
    matches!(prompt, Prompt::Move(_) | Prompt::Ambush { .. })
}

fn public_answers(stored: &StoredGame, seat: Seat, prompt: Prompt) -> Vec<Control> {
    let (Some(view), Some(decision)) = (stored.view(seat), stored.public_decision(seat)) else {
        return Vec::new();
    };
    let button = |label: String, choice: Choice| {
        let id = CustomId::Play(stored.id, PlayAction::Choose(decision, Fingerprint::of(&choice)));
        Control::new(label, id).primary()
    };
    match prompt {
        Prompt::Turn => vec![button("Roll".into(), Choice::Roll).emoji("🎲")],
        _ if has_public_answers(prompt) => (view.choices().into_iter().take(MAX_ANSWER_BUTTONS))
            .map(|choice| button(text::caption(view, choice, MAX_BUTTON_LABEL), choice))
            .collect(),
        _ => Vec::new(),
    }
}
