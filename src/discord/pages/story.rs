//! What has happened, grouped by turn: for the turn message, the recap and the log.

use super::look;
use super::service_events::service_event;
use crate::discord::click::Look;
use crate::discord::markup::{badge, count, length};
use crate::discord::page::Page;
use crate::rules::{Event, Position, Presence, Rules, Seat};
use crate::service::{GameId, HistoryEntry};
use crate::text::{self, Line, Passage, Scene};

/// The room for the story in a recap, and on one page of the log.
const PAGE: usize = 3500;
/// The room for a few lines beside something else.
const ASIDE: usize = 900;

/// A line as it is shown, with the scene under whose heading it stands.
type Told = (Scene, String);

/// Passages, with the table's notes among their lines.
pub(super) struct Story(Vec<Passage>);

impl Story {
    /// What a game's channel has yet to hear of `entries`, which end at `position`.
    pub fn for_channel(entries: &[HistoryEntry], position: &Position) -> Self {
        let mut entries = entries.to_vec();
        for entry in &mut entries {
            entry.service_events.retain(|note| !note.is_moderation());
        }
        Self::new(&entries, None, position)
    }

    /// What `viewer` may know of `entries`, which end at `position`.
    fn new(entries: &[HistoryEntry], viewer: Option<Seat>, position: &Position) -> Self {
        let mut story = Self(vec![Passage { scene: Scene::Continued, lines: Vec::new() }]);
        // Events are told in the longest runs that the notes allow, as a roll and its move merge.
        for run in entries.chunk_by(|_, next| next.service_events.is_empty()) {
            let notes = run[0].service_events.iter().map(|note| Line {
                text: format!("*{}*", service_event(*note)),
                private: false,
                minor: false,
                hurt: Vec::new(),
            });
            story.add(Passage { scene: Scene::Continued, lines: notes.collect() });
            for passage in text::narrate(position.rules(), &super::events(run), viewer) {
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
        let lines = self.lines().filter(|(_, line)| !line.minor);
        tail(&lines.map(|(scene, line)| (scene, mark(line))).collect::<Vec<_>>(), room)
    }

    /// The lines that are `wanted`, with no headings.
    fn picked(&self, wanted: impl Fn(&Line) -> bool) -> Vec<String> {
        let lines = self.lines().filter(|(_, line)| wanted(line));
        tail(&lines.map(|(_, line)| (Scene::Continued, mark(line))).collect::<Vec<_>>(), ASIDE)
    }

    /// Every line, in pages that fit in `room`. Each page begins with a heading.
    fn pages(&self, room: usize) -> Vec<String> {
        let lines: Vec<_> = self.lines().map(|(scene, line)| (scene, mark(line))).collect();
        let (mut pages, mut rest) = (Vec::new(), &lines[..]);
        while !rest.is_empty() {
            let (page, later) = rest.split_at(fitting(rest.iter(), room).max(1));
            pages.push(headed(page).collect::<Vec<_>>().join("\n"));
            rest = later;
        }
        pages
    }

    fn lines(&self) -> impl Iterator<Item = (Scene, &Line)> {
        self.0.iter().flat_map(|passage| passage.lines.iter().map(|line| (passage.scene, line)))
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

/// `lines`, with a heading before the first and at each change of scene.
fn headed(lines: &[Told]) -> impl Iterator<Item = String> {
    lines.chunk_by(|(scene, _), (next, _)| scene == next).flat_map(|run| {
        heading(run[0].0).into_iter().chain(run.iter().map(|(_, line)| line.clone()))
    })
}

/// How many of `lines` fit in `room`, with their headings.
fn fitting<'a>(lines: impl Iterator<Item = &'a Told>, room: usize) -> usize {
    let (mut used, mut last) = (0, None);
    let fits = |(scene, line): &&Told| {
        let new = (last.replace(*scene) != Some(*scene)).then(|| heading(*scene)).flatten();
        used += new.iter().chain([line]).map(|text| length(text) + 1).sum::<usize>();
        used <= room
    };
    lines.take_while(fits).count()
}

/// The last of `lines` that fit in `room`, after a line that says where to find any others.
fn tail(lines: &[Told], room: usize) -> Vec<String> {
    let dropped = lines.len() - fitting(lines.iter().rev(), room);
    let earlier =
        (dropped > 0).then(|| format!("-# …`/ludo log` has {}.", count(dropped, "earlier line")));
    earlier.into_iter().chain(headed(&lines[dropped..])).collect()
}

/// What came of a seat's own choice, in a few lines.
pub(in crate::discord) fn outcome(rules: Rules, events: &[Event], seat: Seat) -> String {
    let story = Story(text::narrate(rules, events, Some(seat)));
    let major = story.picked(|line| !line.minor);
    // Whoever turns a piece or moves their tank must still hear that it was done.
    if major.is_empty() { story.picked(|_| true) } else { major }.join("\n")
}

/// The lines of `events` that matter, and that only `seat` may read.
pub(in crate::discord) fn secrets(rules: Rules, events: &[Event], seat: Seat) -> Vec<String> {
    Story(text::narrate(rules, events, Some(seat))).picked(|line| line.private && !line.minor)
}

/// What someone has missed, with what hit them first.
pub(in crate::discord) fn recap(
    game: GameId,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[HistoryEntry],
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
    entries: &[HistoryEntry],
    wanted: Option<u16>,
) -> Page {
    let pages = Story::new(entries, viewer, position).pages(PAGE);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Two nights of three lines each. A heading takes 15 of the room, and a line 10.
    fn story() -> Story {
        let night = |round| {
            let line = |number| Line {
                text: format!("line {round}.{number}."),
                private: false,
                minor: false,
                hurt: Vec::new(),
            };
            Passage { scene: Scene::Night { round }, lines: (1..=3).map(line).collect() }
        };
        Story(vec![night(1), night(2)])
    }

    #[test]
    fn a_page_begins_with_a_heading_and_never_ends_with_one() {
        let first = "🌙 **Night 1**\nline 1.1.\nline 1.2.\nline 1.3.";
        assert_eq!(story().pages(69)[0], first);
        assert_eq!(
            story().pages(70),
            [
                &format!("{first}\n🌙 **Night 2**\nline 2.1."),
                "🌙 **Night 2**\nline 2.2.\nline 2.3."
            ]
        );
    }

    #[test]
    fn a_story_that_is_cut_short_keeps_its_heading() {
        assert_eq!(
            story().latest(35),
            ["-# …`/ludo log` has 4 earlier lines.", "🌙 **Night 2**", "line 2.2.", "line 2.3."]
        );
    }
}
