//! What has happened since the person's last choice: in brief, with every die, or as the end.

use super::progress::{Progress, YOU};
use super::wrap::{item, paragraphs, wrap};
use crate::text::{self, Audience, BriefLine, LineTopic, Named, Period, Scope};

pub(super) fn audience() -> Audience {
    Audience { reader: Some(YOU), ..Audience::default() }
}

/// The story that a turn message tells in Discord, and then what only the person may know.
pub(super) fn brief(progress: &Progress) -> Vec<String> {
    let (position, news) = (progress.game.position(), progress.news());
    let mut lines = public(progress);
    let sections = text::narrate(position.rules(), news, Some(YOU));
    let secrets = sections.into_iter().flat_map(|section| section.lines);
    lines.extend(secrets.filter(|line| line.private && !line.minor).map(|line| line.text));
    lines
}

/// The turns before the person's first, as one paragraph.
pub(super) fn opening(progress: &Progress) -> String {
    wrap("", 0, &public(progress).join(" "))
}

/// What touched the person comes after the turns, as a terminal's last lines are read first.
fn public(progress: &Progress) -> Vec<String> {
    let (position, news) = (progress.game.position(), progress.news());
    // With one rival there is room for all of its turn.
    let is_duel = position.seats().count() == 2 && progress.has_begun();
    let scope = if is_duel { Scope::All } else { Scope::SinceOwnTurn };
    let mut lines = text::brief(position, news, &audience(), scope);
    lines.sort_by_key(|line| match line.topic {
        LineTopic::Turn(_) | LineTopic::Autopilot | LineTopic::Night | LineTopic::Other => 0,
        LineTopic::Harm | LineTopic::Orders => 1,
        LineTopic::ThisTurn => 2,
    });
    lines.iter().map(labelled).collect()
}

fn labelled(line: &BriefLine) -> String {
    let label = match line.topic {
        LineTopic::Harm => "Ouch",
        LineTopic::Orders => "Your standing orders",
        LineTopic::Night => "Night",
        LineTopic::Turn(YOU) | LineTopic::Autopilot => "You",
        LineTopic::Turn(seat) => seat.name(),
        LineTopic::ThisTurn | LineTopic::Other => return line.text.clone(),
    };
    format!("{label}: {}", line.text)
}

/// The same events as [`brief`], with every die.
pub(super) fn details(progress: &Progress) -> String {
    let mut lines = Vec::new();
    for section in text::narrate(progress.game.position().rules(), progress.news(), Some(YOU)) {
        if section.period != Period::Continued {
            lines.push(section.period.to_string());
        }
        lines.extend(section.lines.iter().map(|line| item(&line.text)));
    }
    if lines.is_empty() {
        "No die was rolled since your last choice.".into()
    } else {
        lines.join("\n")
    }
}

/// The winner, everyone's place and the highlights, or `None` while the game goes on.
pub(super) fn ending(progress: &Progress) -> Option<String> {
    let position = progress.game.position();
    let winner = position.winner()?;
    let you = if winner == YOU { " That is you." } else { "" };
    let mut lines = vec![format!("{} wins!{you}\n\nFinal standings", winner.name())];
    let summary = text::summary(position);
    for (place, seat) in (1..).zip(position.ranking()) {
        for (_, line) in summary.iter().filter(|(own, _)| *own == seat) {
            lines.push(item(&format!("{place}. {}: {line}", seat.name())));
        }
    }
    lines.push(format!("\n{}", paragraphs(&text::highlights(&progress.history).join("\n"))));
    if position.rules().is_starter() {
        let offer = format!("{} To try it, leave out `--rules starter`.", text::COMPLETE_GAME_ADDS);
        lines.push(format!("\n{}", paragraphs(&offer)));
    }
    Some(lines.join("\n"))
}
