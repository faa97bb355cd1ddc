//! The review that follows a finished game.

use std::path::Path;

use super::picture;
use super::progress::{Progress, YOU};
use super::wrap::{item, paragraphs};
use crate::render::Names;
use crate::review::{Review, words};
use crate::rules::Seat;
use crate::text::{self, Audience, Named, Scope};

/// Writes the graph beside the `board` picture, and returns the rest.
pub(super) fn review(progress: &Progress, board: &Path) -> String {
    let Some(replay) = progress.replay() else { return paragraphs(words::NO_RECORD) };
    let (review, position) = (Review::of(&replay), progress.game.position());
    let name = |seat: Seat| seat.name().to_owned();

    let mut lines =
        Vec::from_iter((!review.swings.is_empty()).then(|| "Where it swung".to_owned()));
    for &turn in &review.swings {
        let events = review.events_of(turn, &progress.history);
        let story = text::brief(position, events, &Audience::default(), Scope::All);
        let story: Vec<_> = story.into_iter().map(|line| line.text).collect();
        lines.push(item(&format!("{} {}", words::swing(&review, turn, name), story.join(" "))));
    }
    lines.push(format!("\n{}", paragraphs(words::LUCK)));
    for seat in position.ranking() {
        let (luck, dice) = (words::luck(review.luck[seat]), words::dice(review.dice[seat]));
        lines.push(item(&format!("{}: {luck}. {dice}", seat.name())));
    }
    if position.winner().is_some() {
        lines.push(paragraphs(&words::verdict(&review, YOU)));
    }
    lines.push("\nYour choices".into());
    lines.extend(words::choices(&review.choices[YOU]).iter().map(|line| item(line)));
    lines.push(format!("\n{}", paragraphs(words::CAUTION)));

    let path = board.with_extension("review.png");
    let graph = review.graph(&Names::default()).map_err(anyhow::Error::from);
    lines.push(match graph.and_then(|png| picture::save(&png, &path)) {
        Ok(()) => format!("The graph of everyone's chance is in {}.", path.display()),
        Err(error) => format!("Warning: {error:#}"),
    });
    lines.join("\n")
}
