//! What has happened, grouped by turn: for the turn message, the recap and the log.

use super::look;
use crate::discord::click::Look;
use crate::discord::markup::{badge, count, length, pack};
use crate::discord::page::Page;
use crate::rules::{Event, Position, Presence, Seat};
use crate::table::{Entry, GameId};
use crate::text::{self, Line, Passage, Scene};

/// The room for the story in a recap, and on one page of the log.
const PAGE: usize = 3500;
/// The room for a few lines beside something else.
const ASIDE: usize = 900;

/// Passages, with the table's notes among their lines.
pub(super) struct Story(Vec<Passage>);

impl Story {
    /// What `viewer` may know of `entries`, which end at `position`.
    pub fn new(entries: &[Entry], viewer: Option<Seat>, position: &Position) -> Self {
        let mut story = Self(vec![Passage { scene: Scene::Continued, lines: Vec::new() }]);
        // Events are told in the longest runs that the notes allow, as a roll and its move merge.
        for run in entries.chunk_by(|_, next| next.notes.is_empty()) {
            let notes = run[0].notes.iter().map(|note| Line {
                text: format!("*{note}*"),
                private: false,
                minor: false,
                hurt: Vec::new(),
            });
            story.add(Passage { scene: Scene::Continued, lines: notes.collect() });
            for passage in text::narrate(&super::events(run), viewer) {
                story.add(passage);
            }
        }
        story.0[0].scene = scene_before(story.0.get(1).map(|next| next.scene), position);
        story
    }

    fn add(&mut self, passage: Passage) {
        match self.0.last_mut() {
            Some(last) if passage.scene == Scene::Continued => last.lines.extend(passage.lines),
            _ => self.0.push(passage),
        }
    }

    /// The latest lines that matter and fit in `room`, under their headings.
    pub fn latest(&self, room: usize) -> Vec<String> {
        tail(self.lines(|line| !line.minor), room)
    }

    fn lines(&self, wanted: impl Fn(&Line) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        for passage in &self.0 {
            let told: Vec<_> = passage.lines.iter().filter(|l| wanted(l)).map(mark).collect();
            if !told.is_empty() {
                lines.extend(heading(passage.scene));
                lines.extend(told);
            }
        }
        lines
    }

    /// The lines that are `wanted`, with no headings.
    fn picked(&self, wanted: impl Fn(&Line) -> bool) -> Vec<String> {
        let lines = self.0.iter().flat_map(|passage| &passage.lines);
        tail(lines.filter(|line| wanted(line)).map(mark).collect(), ASIDE)
    }
}

/// The scene that was under way before `next` began, or that still is. A story begins in mid-turn.
fn scene_before(next: Option<Scene>, position: &Position) -> Scene {
    if position.parties.values().any(|party| matches!(party.presence, Presence::Resigned(_))) {
        return Scene::Continued;
    }
    let turn_before = |seat, round| {
        let before = position.seats_from(seat).last();
        before.map_or(Scene::Continued, |seat| Scene::Turn { seat, round })
    };
    match next {
        None if position.night => Scene::Night { round: position.round },
        None => Scene::Turn { seat: position.turn.seat, round: position.round },
        Some(Scene::Night { round }) => turn_before(position.first, round),
        Some(Scene::Turn { seat, round }) if seat != position.first => turn_before(seat, round),
        Some(Scene::Turn { round: round @ 2.., .. }) => Scene::Night { round: round - 1 },
        Some(_) => Scene::Continued,
    }
}

fn heading(scene: Scene) -> Option<String> {
    let icon = match scene {
        Scene::Continued => return None,
        Scene::Opening => "🏁",
        Scene::Turn { seat, .. } => badge(seat),
        Scene::Night { .. } => "🌙",
    };
    Some(format!("{icon} **{scene}**"))
}

fn mark(line: &Line) -> String {
    if line.private { format!("🔒 {}", line.text) } else { line.text.clone() }
}

/// The last of `lines` that fit in `room`, after a line that says where to find any others.
fn tail(mut lines: Vec<String>, room: usize) -> Vec<String> {
    let mut used = 0;
    let fitting = lines.iter().rev().take_while(|line| {
        used += length(line) + 1;
        used <= room
    });
    let dropped = lines.len() - fitting.count();
    if dropped > 0 {
        lines.splice(
            ..dropped,
            [format!("-# …`/ludo log` has {}.", count(dropped, "earlier line"))],
        );
    }
    lines
}

/// What came of a seat's own choice, in a few lines.
pub(in crate::discord) fn outcome(events: &[Event], seat: Seat) -> String {
    let story = Story(text::narrate(events, Some(seat)));
    let major = story.picked(|line| !line.minor);
    // Whoever turns a piece or moves their tank must still hear that it was done.
    if major.is_empty() { story.picked(|_| true) } else { major }.join("\n")
}

/// The lines of `events` that matter, and that only `seat` may read.
pub(in crate::discord) fn secrets(events: &[Event], seat: Seat) -> Vec<String> {
    Story(text::narrate(events, Some(seat))).picked(|line| line.private && !line.minor)
}

/// What someone has missed, with what hit them first.
pub(in crate::discord) fn recap(
    game: GameId,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[Entry],
) -> Page {
    let story = Story::new(entries, viewer, position);
    let mut page = match viewer {
        Some(seat) => Page::titled("Since your last turn").colour(seat),
        None => Page::titled("Of late"),
    };
    let hits = story.picked(|line| viewer.is_some_and(|seat| line.hurt.contains(&seat)));
    if !hits.is_empty() {
        page = page.text(format!("💥 **What hit you**\n{}", hits.join("\n")));
    }
    let lines = story.latest(PAGE - ASIDE / 2);
    page =
        if lines.is_empty() { page.text("Nothing has happened yet.") } else { page.lines(lines) };
    page.buttons([look("Whole log", game, Look::Log(None))])
}

/// One page of the whole game, or else its last.
pub(in crate::discord) fn log(
    game: GameId,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[Entry],
    wanted: Option<u16>,
) -> Page {
    let pages = pack(Story::new(entries, viewer, position).lines(|_| true), PAGE);
    let last = u16::try_from(pages.len().saturating_sub(1)).unwrap_or(u16::MAX);
    let at = wanted.unwrap_or(last).min(last);
    let steps = [
        (at > 1).then_some(("First", Some(0))),
        at.checked_sub(1).map(|earlier| ("Earlier", Some(earlier))),
        (at < last).then(|| ("Later", Some(at + 1))),
        (last - at > 1).then_some(("Last", None)),
    ];
    let private = if viewer.is_some() { " Only you see the lines with a lock." } else { "" };
    Page::titled("The whole game")
        .text(pages.get(usize::from(at)).map_or("Nothing has happened yet.", String::as_str))
        .footer(format!("Page {} of {}.{private}", u32::from(at) + 1, pages.len().max(1)))
        .buttons(steps.into_iter().flatten().map(|(label, to)| look(label, game, Look::Log(to))))
}
