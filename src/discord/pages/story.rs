//! The full story with every die, grouped by turn: for Details, the log and the Act panel.

use super::page_button;
use super::service_events::service_event;
use crate::discord::custom_id::OpenPage;
use crate::discord::markup::{seat_emoji, utf16_len};
use crate::discord::page::{Control, Page};
use crate::rules::{Event, Position, Rules, Seat};
use crate::service::{GameId, HistoryEntry};
use crate::text::{self, Period, Section, StoryLine, count};

/// The most characters of narration on one page.
const MAX_PAGE_LENGTH: usize = 3600;
/// The most characters of narration that are shown beside other content.
const MAX_EXCERPT_LENGTH: usize = 900;

/// A formatted line, with the period whose heading it belongs under.
type FormattedLine = (Period, String);

/// Narrated game events, interleaved with the service's own events, such as a missed turn.
struct Story(Vec<Section>);

impl Story {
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
            });
            story.add(Section { period: Period::Continued, lines: service_lines.collect() });
            for section in text::narrate(position.rules(), &super::events(run), viewer) {
                story.add(section);
            }
        }
        story.0[0].period = Period::before(story.0.get(1).map(|next| next.period), position);
        story
    }

    fn add(&mut self, section: Section) {
        match self.0.last_mut() {
            Some(last) if section.period == Period::Continued => last.lines.extend(section.lines),
            _ => self.0.push(section),
        }
    }

    /// The latest lines that are `wanted` and fit in an excerpt, with no headings.
    fn excerpt(&self, wanted: impl Fn(&StoryLine) -> bool) -> Vec<String> {
        let wanted = self.lines().filter(|(_, line)| wanted(line));
        let lines: Vec<_> = wanted.map(|(_, line)| (Period::Continued, line_text(line))).collect();
        let dropped = lines.len() - count_fitting(lines.iter().rev(), MAX_EXCERPT_LENGTH);
        let earlier =
            (dropped > 0).then(|| format!("-# The log has {}.", count(dropped, "earlier line")));
        earlier.into_iter().chain(with_headings(&lines[dropped..])).collect()
    }

    /// Every line, in pages of at most `limit` characters. Each page begins with a heading, and a
    /// line that is repeated is shown once.
    fn pages(&self, limit: usize) -> Vec<String> {
        let all: Vec<_> = self.lines().map(|(period, line)| (period, line_text(line))).collect();
        let fold = |same: &[FormattedLine]| match same.len() {
            1 => same[0].clone(),
            times => (same[0].0, format!("{} (×{times})", same[0].1)),
        };
        let lines: Vec<_> = all.chunk_by(|a, b| a == b).map(fold).collect();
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

/// `lines`, with a heading before the first and at each change of period.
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

/// What the turn message tells, with every die and modifier: page `wanted`, or else the last.
pub(in crate::discord) fn details(
    game: GameId,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[HistoryEntry],
    wanted: Option<u16>,
) -> Page {
    const KEY: &str =
        "In \"14 + 4 against 9 + 3\", each side rolled a 20-sided die and added its bonus.";
    let pages = Pages::new(&Story::new(entries, viewer, position), wanted);
    Page::titled("Details")
        .text(pages.text())
        .footer(KEY)
        .buttons(pages.buttons(game, OpenPage::Details))
}

/// Page `wanted` of the log, counted from 0, or else its last page.
pub(in crate::discord) fn log(
    game: GameId,
    position: &Position,
    viewer: Option<Seat>,
    entries: &[HistoryEntry],
    wanted: Option<u16>,
) -> Page {
    let pages = Pages::new(&Story::new(entries, viewer, position), wanted);
    let private = if viewer.is_some() { " Only you see the lines with a lock." } else { "" };
    Page::titled("The whole game")
        .text(pages.text())
        .footer(format!(
            "Page {} of {}.{private}",
            u32::from(pages.open) + 1,
            u32::from(pages.last) + 1
        ))
        .buttons(pages.buttons(game, OpenPage::Log))
}

/// A story in pages, one of which is open.
struct Pages {
    texts: Vec<String>,
    open: u16,
    last: u16,
}

impl Pages {
    fn new(story: &Story, wanted: Option<u16>) -> Self {
        let texts = story.pages(MAX_PAGE_LENGTH);
        let last = u16::try_from(texts.len().saturating_sub(1)).unwrap_or(u16::MAX);
        Self { texts, open: wanted.unwrap_or(last).min(last), last }
    }

    fn text(&self) -> &str {
        self.texts.get(usize::from(self.open)).map_or("Nothing has happened yet.", String::as_str)
    }

    fn buttons(&self, game: GameId, page: fn(Option<u16>) -> OpenPage) -> Vec<Control> {
        let Self { open, last, .. } = *self;
        let steps = [
            (open > 1).then_some(("First", Some(0))),
            open.checked_sub(1).map(|earlier| ("Earlier", Some(earlier))),
            (open < last).then(|| ("Later", Some(open + 1))),
            (last - open > 1).then_some(("Last", None)),
        ];
        steps.into_iter().flatten().map(|(label, to)| page_button(label, game, page(to))).collect()
    }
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
}
