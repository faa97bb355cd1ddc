//! What is printed above the menu.

use super::progress::{Progress, YOU};
use super::wrap::{item, paragraphs, wrap};
use super::{board, story};
use crate::rules::{Event, Phase, Prompt};
use crate::text::{self, Named, count, list};

/// The board, the goal and the turns so far. With its menu it is meant to fit 24 lines, so cards,
/// momentum and tips wait until they are of use.
pub(super) fn first(progress: &Progress) -> String {
    let position = progress.game.position();
    let introduction = format!(
        "You are {}, the {}. Bring {} clockwise to HOME to win. Landing on a rival ambushes it, \
         and attacks cost it HP (health): either can knock it out.",
        YOU.name(),
        position[YOU].sheet.class.name(),
        count(position.goal(), "piece"),
    );
    let lines = [
        board::draw(position, false),
        paragraphs(&introduction),
        story::opening(progress),
        "Your turn. Type a number, or \"help\", or \"q\" to quit.".into(),
    ];
    lines.join("\n")
}

/// What has happened, at most one new tip, and the question. A turn begins with the board.
pub(super) fn later(progress: &mut Progress, with_board: bool) -> String {
    let tip = new_tip(progress);
    let view = progress.game.view(YOU);
    let position = view.position();
    let is_new_turn = view.prompt() == Some(Prompt::Turn)
        && position.turn.phase == Phase::Turning
        && progress.news().iter().any(|event| matches!(event, Event::TurnBegan { .. }));

    let mut lines = vec![String::new()];
    if is_new_turn || with_board {
        lines.push(board::draw(position, true));
    }
    if is_new_turn && progress.has_begun() {
        lines.push("Since your turn".into());
    }
    lines.extend(story::brief(progress).iter().map(|line| item(line)));
    lines.extend(tip.map(|tip| wrap("Tip: ", 2, &tip)));
    if is_new_turn || with_board {
        lines.push(wrap("To win: ", 2, &text::goal(position, &story::audience())));
        if !view.hand().is_empty() {
            let cards = list(view.hand().iter().map(|card| card.name()));
            lines.push(wrap("Your cards: ", 2, &format!("{cards} (\"hand\" explains them).")));
        }
    }
    lines.push(paragraphs(&text::question(view)));
    lines.extend(text::missing_moves(view).iter().map(|reason| item(reason)));
    lines.join("\n")
}

fn new_tip(progress: &mut Progress) -> Option<String> {
    let rules = progress.game.position().rules();
    let mut tips = text::tips(rules, progress.news(), YOU).into_iter();
    let tip = tips.find(|tip| !progress.tips_given.contains(tip.key))?;
    progress.tips_given.insert(tip.key.to_owned());
    Some(tip.text)
}
