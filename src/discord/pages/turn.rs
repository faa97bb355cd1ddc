//! The turn message.
//!
//! Everything here is public, so nothing here may depend on a hand.

use super::catch_up::since_your_turn;
use super::in_words::alt_text;
use super::waiting::{EVERYONE_IS_AWAY, back_button};
use super::{attach_layout, audience, channel_url, events, page_button, picture_names};
use crate::discord::attachment_cache::PictureHash;
use crate::discord::custom_id::{CustomId, Fingerprint, OpenPage, PlayAction};
use crate::discord::markup::{seat_emoji, utf16_len};
use crate::discord::page::{Control, MAX_BUTTON_LABEL, MAX_CONTENT, Page};
use crate::render::{Landings, PictureLayout};
use crate::rules::{Choice, Part, Position, Prompt, Seat};
use crate::service::{CatchUp, HistoryEntry, StoredGame};
use crate::text::{self, Label, Named};

/// Three rows of answers leave space for the other buttons. The Act panel offers the rest.
const MAX_ANSWER_BUTTONS: usize = 15;

/// The words, the board with the trails of `recent`, and the buttons. It has no embed, as some
/// people turn those off.
pub(in crate::discord) fn turn(
    stored: &StoredGame,
    recent: &[HistoryEntry],
    catch_up: &CatchUp,
    shown: Option<PictureHash>,
) -> Page {
    let Some(position) = stored.position() else { return super::lobby(stored) };
    let page =
        board_page(stored, position, recent, shown).note(turn_text(stored, position, catch_up));

    let game = stored.id;
    let asked = stored.awaited().next().filter(|_| !stored.paused && !stored.everyone_is_away);
    let mut main = vec![
        page_button("Hand", game, OpenPage::Hand).emoji("🃏"),
        page_button("More", game, OpenPage::More),
    ];
    if stored.everyone_is_away {
        main.insert(0, back_button(game));
    }
    let mut answers = Vec::new();
    if let Some((seat, prompt)) = asked {
        answers = public_answers(stored, seat, prompt);
        let act = page_button("Act", game, OpenPage::Act).emoji("⚔️");
        main.insert(0, if answers.is_empty() { act.primary() } else { act });
        if prompt == Prompt::Turn {
            main.splice(..0, answers.drain(..));
        }
    }
    let claims = stored.players.iter().filter(|p| p.is_open_to_claims() && stored.is_playing(p));
    let claims = claims.map(|player| {
        let id = CustomId::Play(game, PlayAction::Claim(player.seat));
        Control::new(format!("Claim {}'s seat", player.seat.name()), id).success()
    });
    let details = [
        page_button("Details", game, OpenPage::Details(None)),
        in_words_button(stored),
        page_button("Legend", game, OpenPage::Legend),
    ];
    page.buttons(answers).buttons(main).buttons(details.into_iter().chain(claims))
}

/// All the words of a turn message: who must act, the story, the race, and advice.
pub(super) fn turn_text(stored: &StoredGame, position: &Position, catch_up: &CatchUp) -> String {
    let headline = headline(stored, position);
    let mut footer =
        vec![format!("**To win:** {}", text::goal(position, &audience(stored, catch_up.reader)))];
    if !stored.paused && !stored.everyone_is_away {
        footer.extend(stored.awaited().flat_map(|(seat, prompt)| advice(stored, seat, prompt)));
    }
    let footer = footer.join("\n");
    let room = MAX_CONTENT.saturating_sub(utf16_len(&headline) + utf16_len(&footer) + 2);
    [vec![headline], since_your_turn(stored, position, catch_up, room), vec![footer]]
        .concat()
        .join("\n")
}

fn in_words_button(stored: &StoredGame) -> Control {
    page_button("Board in words", stored.id, OpenPage::InWords(None))
}

/// The current board, as an ephemeral reply.
pub(in crate::discord) fn board(stored: &StoredGame, position: &Position) -> Page {
    board_page(stored, position, &[], None)
        .note(turn_text(stored, position, &CatchUp::default()))
        .buttons([
            page_button("What am I looking at?", stored.id, OpenPage::Legend),
            in_words_button(stored),
        ])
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
        true => {
            // The sentence begins with the colour.
            let waiting = text::waiting_for(position, seat, prompt);
            waiting.replacen(seat.name(), &super::person_and_colour(stored, seat), 1)
        }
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

fn board_page(
    stored: &StoredGame,
    position: &Position,
    recent: &[HistoryEntry],
    shown: Option<PictureHash>,
) -> Page {
    let landings = stored.view(position.turn.seat).map(Landings::of).unwrap_or_default();
    let layout = PictureLayout::board(position, &picture_names(stored), &events(recent), &landings);
    attach_layout(Page::default(), "board.png", &layout, &alt_text(stored, position), shown)
}

/// Who must act, and by when. A push notification shows this first.
fn headline(stored: &StoredGame, position: &Position) -> String {
    if stored.paused {
        return "⏸️ **Paused.** A moderator can go on with `/ludo-mod resume`.".into();
    }
    if stored.everyone_is_away {
        return EVERYONE_IS_AWAY.into();
    }
    let mut lines = Vec::new();
    for (seat, prompt) in stored.awaited() {
        let (emoji, colour) = (seat_emoji(seat), seat.name());
        let user = stored.player(seat).and_then(|player| player.user());
        let task = match (user, prompt) {
            (Some(_), Prompt::Turn) => format!("**Your turn**, {colour}."),
            (Some(_), Prompt::Move(roll)) => {
                format!("**You rolled {}**, {colour}: pick a move.", roll.total())
            }
            (Some(_), _) => {
                format!("**Your choice**, {colour}. {}", text::situation(position, seat, prompt))
            }
            (None, _) => format!("**{}**", text::waiting_for(position, seat, prompt)),
        };
        let who = user.map_or_else(String::new, |user| format!(" <@{user}>"));
        let due = stored.deadline(seat).map_or_else(String::new, |at| format!(" Due <t:{at}:R>."));
        lines.push(format!("{emoji}{who} {task}{due}"));
    }
    if stored.awaited().any(|(_, prompt)| prompt != Prompt::Turn && !has_public_answers(prompt)) {
        lines.push("-# **Act** shows your options, to you alone.".into());
    }
    lines.join("\n")
}

/// What the awaited seat might do, and why it cannot do something that it would expect.
fn advice(stored: &StoredGame, seat: Seat, prompt: Prompt) -> Vec<String> {
    let Some(view) = stored.view(seat) else { return Vec::new() };
    match prompt {
        Prompt::Turn => {
            if let Some(spell) = view.party().saved.spell.filter(|_| !view.position().turn.cast) {
                vec![format!(
                    "**Act:** You kept {}, so cast it before you roll if you can.",
                    spell.name()
                )]
            } else if let Some(opportunity) = text::best_opportunity(view) {
                vec![format!("**Act:** {opportunity}")]
            } else if view.position().round == 1 {
                let builds = view.rules().has(Part::Structures);
                let actions = if builds { "attack, cast or build" } else { "attack or cast" };
                vec![format!("-# **Roll** to move, or first **Act** to {actions}.")]
            } else {
                Vec::new()
            }
        }
        Prompt::Move(_) => {
            let notes = text::dash_offer(view).into_iter().chain(text::missing_moves(view));
            notes.map(|note| format!("-# {note}")).collect()
        }
        Prompt::Ambush { .. } => {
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

pub(super) fn public_answers(stored: &StoredGame, seat: Seat, prompt: Prompt) -> Vec<Control> {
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
