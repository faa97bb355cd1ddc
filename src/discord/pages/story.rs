//! What has happened, grouped by turn: for the turn message, the recap and the log.

use super::page_button;
use super::service_events::service_event;
use crate::discord::custom_id::OpenPage;
use crate::discord::markup::{seat_emoji, utf16_len};
use crate::discord::page::Page;
use crate::rules::{Event, Position, Presence, Rules, Seat};
use crate::service::{GameId, HistoryEntry};
use crate::text::{self, Period, Section, StoryLine, count};

/// The most characters of narration in a recap, or on one page of the log.
const MAX_PAGE_LENGTH: usize = 3500;
/// The most characters of narration that are shown beside other content.
const MAX_EXCERPT_LENGTH: usize = 900;

/// A formatted line, with the scene whose heading it belongs under.
type FormattedLine = (Period, String);

/// Narrated game events, interleaved with the service's own events, such as a missed turn.
pub(super) struct Story(Vec<Section>);

impl Story {
    /// The public story of `entries`, which end at `position`. It omits moderators' actions, as
    /// each was announced in the channel already.
    pub fn for_channel(entries: &[HistoryEntry], position: &Position) -> Self {
        let mut entries = entries.to_vec();
        for entry in &mut entries {
            entry.service_events.retain(|event| !event.is_moderation());
        }
        Self::new(&entries, None, position)
    }

    /// What `viewer` may know of `entries`, which end at `position`.
    fn new(entries: &[HistoryEntry], viewer: Option<Seat>, position: &Position) -> Self {
        let mut story = Self(vec![Section { period: Period::Continued, lines: Vec::new() }]);
        // Narrate as many entries together as possible, because a roll and its move merge into one
        // line. Only a service event starts a new run.
        for run in entries.chunk_by(|_, next| next.service_events.is_empty()) {
            let service_lines = run[0].service_events.iter().map(|event| StoryLine {
                text: format!("*{}*", service_event(*event)),
                private: false,
                minor: false,
                harmed: Vec::new(),
            });
            story.add(Section { period: Period::Continued, lines: service_lines.collect() });
            for section in text::narrate(position.rules(), &super::events(run), viewer) {
                story.add(section);
            }
        }
        story.0[0].period = period_before(story.0.get(1).map(|next| next.period), position);
        story
    }

    fn add(&mut self, section: Section) {
        match self.0.last_mut() {
            Some(last) if section.period == Period::Continued => last.lines.extend(section.lines),
            _ => self.0.push(section),
        }
    }

    /// The latest major lines that fit in `limit` characters, with their headings.
    pub fn latest(&self, limit: usize) -> Vec<String> {
        let lines = self.lines().filter(|(_, line)| !line.minor);
        last_lines(
            &lines.map(|(period, line)| (period, line_text(line))).collect::<Vec<_>>(),
            limit,
        )
    }

    /// The lines that are `wanted`, with no headings.
    fn excerpt(&self, wanted: impl Fn(&StoryLine) -> bool) -> Vec<String> {
        let lines = self.lines().filter(|(_, line)| wanted(line));
        last_lines(
            &lines.map(|(_, line)| (Period::Continued, line_text(line))).collect::<Vec<_>>(),
            MAX_EXCERPT_LENGTH,
        )
    }

    /// Every line, in pages of at most `limit` characters. Each page begins with a heading.
    fn pages(&self, limit: usize) -> Vec<String> {
        let lines: Vec<_> = self.lines().map(|(period, line)| (period, line_text(line))).collect();
        let (mut pages, mut rest) = (Vec::new(), &lines[..]);
        while !rest.is_empty() {
            let (page, later) = rest.split_at(count_fitting(rest.iter(), limit).max(1));
            pages.push(with_headings(page).collect::<Vec<_>>().join("\n"));
            rest = later;
        }
        pages
    }

    fn lines(&self) -> impl Iterator<Item = (Period, &StoryLine)> {
        self.0.iter().flat_map(|section| section.lines.iter().map(|line| (section.period, line)))
    }
}

/// The scene of a story's first lines, as a story usually begins in mid-turn. It is the one before
/// `next`, the first scene that the story names, or the current one if it names none.
fn period_before(next: Option<Period>, position: &Position) -> Period {
    if position.parties.values().any(|party| matches!(party.presence, Presence::Resigned(_))) {
        return Period::Continued;
    }
    let turn_before = |seat, round| {
        let before = position.seats_from(seat).last();
        before.map_or(Period::Continued, |seat| Period::Turn { seat, round })
    };
    match next {
        None if position.night => Period::Night { round: position.round },
        None => Period::Turn { seat: position.turn.seat, round: position.round },
        Some(Period::Night { round }) => turn_before(position.first, round),
        Some(Period::Turn { seat, round }) if seat != position.first => turn_before(seat, round),
        Some(Period::Turn { round: round @ 2.., .. }) => Period::Night { round: round - 1 },
        Some(_) => Period::Continued,
    }
}

fn heading(period: Period) -> Option<String> {
    let icon = match period {
        Period::Continued => return None,
        Period::Opening => "🏁",
        Period::Turn { seat, .. } => seat_emoji(seat),
        Period::Night { .. } => "🌙",
    };
    Some(format!("{icon} **{period}**"))
}

fn line_text(line: &StoryLine) -> String {
    if line.private { format!("🔒 {}", line.text) } else { line.text.clone() }
}

/// `lines`, with a heading before the first and at each change of scene.
fn with_headings(lines: &[FormattedLine]) -> impl Iterator<Item = String> {
    lines.chunk_by(|(period, _), (next, _)| period == next).flat_map(|run| {
        heading(run[0].0).into_iter().chain(run.iter().map(|(_, line)| line.clone()))
    })
}

/// How many of `lines` fit in `limit`, with their headings.
fn count_fitting<'a>(lines: impl Iterator<Item = &'a FormattedLine>, limit: usize) -> usize {
    let (mut used, mut last) = (0, None);
    let fits = |(period, line): &&FormattedLine| {
        let new = (last.replace(*period) != Some(*period)).then(|| heading(*period)).flatten();
        used += new.iter().chain([line]).map(|text| utf16_len(text) + 1).sum::<usize>();
        used <= limit
    };
    lines.take_while(fits).count()
}

/// The last of `lines` that fit in `limit`, after a line that says where to find any others.
fn last_lines(lines: &[FormattedLine], limit: usize) -> Vec<String> {
    let dropped = lines.len() - count_fitting(lines.iter().rev(), limit);
    let earlier =
        (dropped > 0).then(|| format!("-# …`/ludo log` has {}.", count(dropped, "earlier line")));
    earlier.into_iter().chain(with_headings(&lines[dropped..])).collect()
}

/// The result of a seat's own choice, in a few lines.
pub(in crate::discord) fn outcome(rules: Rules, events: &[Event], seat: Seat) -> String {
    let story = Story(text::narrate(rules, events, Some(seat)));
    let major = story.excerpt(|line| !line.minor);
    // Fall back to minor lines, so that turning a piece or moving a tank is still confirmed.
    if major.is_empty() { story.excerpt(|_| true) } else { major }.join("\n")
}

/// The major lines of `events` that only `seat` may read.
pub(in crate::discord) fn secrets(rules: Rules, events: &[Event], seat: Seat) -> Vec<String> {
    Story(text::narrate(rules, events, Some(seat))).excerpt(|line| line.private && !line.minor)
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
    let hits = story.excerpt(|line| viewer.is_some_and(|seat| line.harmed.contains(&seat)));
    if !hits.is_empty() {
        page = page.text(format!("💥 **What hit you**\n{}", hits.join("\n")));
    }
    let lines = story.latest(MAX_PAGE_LENGTH - MAX_EXCERPT_LENGTH / 2);
    page =
        if lines.is_empty() { page.text("Nothing has happened yet.") } else { page.lines(lines) };
    page.buttons([page_button("Whole log", game, OpenPage::Log(None))])
}

/// Page `wanted` of the log, counted from 0, or else its last page.
pub(in crate::discord) fn log(
    game: GameId,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[HistoryEntry],
    wanted: Option<u16>,
) -> Page {
    let pages = Story::new(entries, viewer, position).pages(MAX_PAGE_LENGTH);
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
        .buttons(
            steps
                .into_iter()
                .flatten()
                .map(|(label, to)| page_button(label, game, OpenPage::Log(to))),
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two nights of three lines each. A heading takes 15 characters, and a line 10.
    fn story() -> Story {
        let night = |round| {
            let line = |number| StoryLine {
                text: format!("line {round}.{number}."),
                private: false,
                minor: false,
                harmed: Vec::new(),
            };
            Section { period: Period::Night { round }, lines: (1..=3).map(line).collect() }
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
