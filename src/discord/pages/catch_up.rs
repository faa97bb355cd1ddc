//! The brief story, laid out for the turn message, the recap and the last message.

use super::service_events::{Moderation, folded_service_events};
use super::{audience, events, page_button, secrets};
use crate::discord::custom_id::OpenPage;
use crate::discord::markup::{seat_emoji, utf16_len};
use crate::discord::page::Page;
use crate::rules::{Event, Position, Seat};
use crate::service::{Absence, CatchUp, HistoryEntry, ServiceEvent, StoredGame};
use crate::text::{self, Audience, BriefLine, LineTopic, Named, Scope, count};

/// The most characters of public story in a recap.
const MAX_STORY_LENGTH: usize = 2000;
/// The most where other text must fit too: in the last message of a game, and above the Act panel.
const MAX_EXCERPT_LENGTH: usize = 1000;
/// The room that is kept for the line that says what was left out.
const OMISSION_LENGTH: usize = 60;

/// The story of a turn message with its heading, in at most `limit` characters.
pub(super) fn since_your_turn(
    stored: &StoredGame,
    position: &Position,
    catch_up: &CatchUp,
    limit: usize,
) -> Vec<String> {
    let audience = audience(stored, catch_up.reader);
    let began_this_turn = catch_up.reader.is_some_and(|seat| stored.autopilot_began_turn(seat));
    let scope = if autopilot_turns(catch_up) > usize::from(began_this_turn) {
        Scope::WithAutopilot
    } else if catch_up.own_turn_was_shown {
        Scope::AfterOwnTurn
    } else {
        Scope::SinceOwnTurn
    };
    let lines = text::brief(position, &events(&catch_up.entries), &audience, scope);
    let heading = match catch_up.reader {
        _ if position.round == 1 => "**So far**",
        Some(_) => "**Since your turn**",
        None => "**Just now**",
    };
    // The entries reach further back for someone whose last turns the computer played.
    let begins_last_turn = |event: &Event| matches!(*event, Event::TurnBegan { seat, round } if audience.is_reader(seat) && round < position.round);
    let first =
        catch_up.entries.iter().rposition(|entry| entry.events.iter().any(begins_last_turn));
    let notes =
        folded_service_events(&catch_up.entries[first.unwrap_or(0)..], &audience, Moderation::Omit);

    let stopped = began_this_turn.then_some("-# Autopilot began this turn, and stopped for you.");
    let reserved = heading.len() + stopped.map_or(0, str::len) + 2;
    let mut story = lay_out(stored, &audience, &lines, &notes, limit.saturating_sub(reserved));
    let only_this_turn =
        notes.is_empty() && lines.iter().all(|line| line.topic == LineTopic::ThisTurn);
    if !only_this_turn {
        story.insert(0, heading.into());
    }
    story.extend(stopped.map(str::to_owned));
    story
}

/// How many turns autopilot has begun for the reader, unless the computer played one for another
/// reason. An earlier message has then told them.
fn autopilot_turns(catch_up: &CatchUp) -> usize {
    use ServiceEvent::{Absent, Autopilot, Claimed, Delegated, Replaced, Skipped, TimedOut};
    let mut turns = 0;
    for event in catch_up.entries.iter().flat_map(|entry| &entry.service_events) {
        match *event {
            Autopilot(seat) if catch_up.reader == Some(seat) => turns += 1,
            TimedOut(seat)
            | Delegated(seat)
            | Skipped(seat)
            | Absent(seat, _)
            | Claimed(seat)
            | Replaced(seat)
                if catch_up.reader == Some(seat) =>
            {
                return 0;
            }
            _ => {}
        }
    }
    turns
}

/// The last moves of a game, for everyone.
pub(super) fn last_moves(
    stored: &StoredGame,
    position: &Position,
    entries: &[HistoryEntry],
) -> Vec<String> {
    whole_story(stored, position, None, entries, Moderation::Omit, MAX_EXCERPT_LENGTH)
}

/// The last choice of `seat` and the computers' turns after it, to go above its Act panel.
pub(in crate::discord) fn meanwhile(
    stored: &StoredGame,
    seat: Seat,
    entries: &[HistoryEntry],
) -> String {
    let Some(position) = stored.position() else { return String::new() };
    let mut lines =
        whole_story(stored, position, Some(seat), entries, Moderation::Omit, MAX_EXCERPT_LENGTH);
    lines.extend(secrets(stored.rules, &events(entries), seat));
    lines.join("\n")
}

/// All that `viewer` has missed, with what harmed them first and their private news last.
pub(in crate::discord) fn recap(
    stored: &StoredGame,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[HistoryEntry],
) -> Page {
    let mut lines =
        whole_story(stored, position, viewer, entries, Moderation::Tell, MAX_STORY_LENGTH);
    if let Some(seat) = viewer {
        lines.extend(secrets(stored.rules, &events(entries), seat));
    }
    if lines.is_empty() {
        lines.push("Nothing has happened yet.".into());
    }
    let title = if viewer.is_some() { "Since your turn" } else { "The last turns" };
    Page::titled(title).lines(lines).buttons([
        page_button("Details", stored.id, OpenPage::Details(None)),
        page_button("Whole log", stored.id, OpenPage::Log(None)),
    ])
}

fn whole_story(
    stored: &StoredGame,
    position: &Position,
    reader: Option<Seat>,
    entries: &[HistoryEntry],
    moderation: Moderation,
    limit: usize,
) -> Vec<String> {
    let audience = audience(stored, reader);
    let lines = text::brief(position, &events(entries), &audience, Scope::All);
    let notes = folded_service_events(entries, &audience, moderation);
    lay_out(stored, &audience, &lines, &notes, limit)
}

/// Labels `lines`, and adds `notes` in small print. To fit `limit`, it leaves out the oldest turns
/// first, and harm to the reader last.
fn lay_out(
    stored: &StoredGame,
    audience: &Audience,
    lines: &[BriefLine],
    notes: &[String],
    limit: usize,
) -> Vec<String> {
    let mut labelled: Vec<_> =
        lines.iter().map(|line| (Some(line.topic), labelled(stored, audience, line))).collect();
    // The turn in progress stays next to the buttons.
    let before_this_turn = lines.iter().filter(|line| line.topic != LineTopic::ThisTurn).count();
    labelled.splice(
        before_this_turn..before_this_turn,
        notes.iter().map(|note| (None, format!("-# {note}"))),
    );

    let length = |lines: &[(Option<LineTopic>, String)]| -> usize {
        lines.iter().map(|(_, line)| utf16_len(line) + 1).sum()
    };
    let mut omitted = 0_usize;
    while !labelled.is_empty() && length(&labelled) + OMISSION_LENGTH > limit {
        let importance = |index: &usize| match labelled[*index].0 {
            Some(LineTopic::Turn(_) | LineTopic::Night | LineTopic::Other) => 0,
            None | Some(LineTopic::Orders | LineTopic::Autopilot) => 1,
            Some(LineTopic::Harm | LineTopic::ThisTurn) => 2,
        };
        let least_important = (0..labelled.len()).min_by_key(importance).unwrap_or(0);
        labelled.remove(least_important);
        omitted += 1;
    }
    let mut story: Vec<_> = labelled.into_iter().map(|(_, line)| line).collect();
    if omitted > 0 {
        story.push(format!("-# The log has {}.", count(omitted, "earlier line")));
    }
    story
}

fn labelled(stored: &StoredGame, audience: &Audience, line: &BriefLine) -> String {
    let label = match line.topic {
        LineTopic::Harm => "💥".into(),
        LineTopic::Orders => "**Standing orders:**".into(),
        LineTopic::Autopilot => "**Your autopilot:**".into(),
        LineTopic::Night => "🌙".into(),
        LineTopic::ThisTurn => "**This turn:**".into(),
        LineTopic::Other => "▫️".into(),
        LineTopic::Turn(seat) => {
            format!("{} {}:", seat_emoji(seat), player_label(stored, audience, seat))
        }
    };
    format!("{label} {}", line.text)
}

/// "**You**", "**Ada** (Red)", "**Ada** (Red, away)", or "**Red**" for a computer.
fn player_label(stored: &StoredGame, audience: &Audience, seat: Seat) -> String {
    if audience.is_reader(seat) {
        return "**You**".into();
    }
    let Some(name) = &audience.names[seat] else { return format!("**{}**", seat.name()) };
    let absence = match stored.player(seat).and_then(|player| player.absence) {
        None => "",
        Some(Absence::Away | Absence::Missing | Absence::Gone) => ", away",
    };
    format!("**{name}** ({}{absence})", seat.name())
}
