//! Help, and the rules by topic.

use super::{legend, own};
use crate::discord::click::{Own, Print};
use crate::discord::page::{Control, OPTIONS, Page};
use crate::rules::Rules;
use crate::text::{self, Topic};

/// All that a newcomer needs, on one screen.
pub(in crate::discord) fn help() -> Page {
    let commands = [
        "`/ludo new` opens a game here · `/ludo practice` plays the computer in your DMs",
        "`/ludo games` lists yours · `/ludo recap` tells what you missed",
        "`/ludo rules` explains any card or rule · `/ludo away` covers a break",
    ];
    Page::titled("How to play Ludicrous Ludo")
        .text("Race your pieces once round the board and home, while everyone fights dirty.")
        .text(
            "🎲 **Roll** moves a piece, and a 6 may bring a new one out. Land on a rival to ambush it.\n\
             ⚔️ **Act**, before you roll, to attack, cast or build. Your best choices come first, \
             with their odds, and **Hint** says what the computer would do.\n\
             🃏 **Hand** shows your spell cards, which are also in your DMs.",
        )
        .text("I ping you when it is your turn. In between, standing orders defend you.")
        .lines(commands.map(String::from))
        .menu("Read about the basics", text::topics(Rules::newest()).iter().filter(is_basic).map(option))
        .buttons([
            own("Practice game", Own::Practice).success(),
            legend("Legend"),
            own("Settings", Own::Settings),
        ])
}

/// One topic. Its menu offers `others`, or else the rest of its chapter.
pub(in crate::discord) fn topic(topic: &Topic, others: &[&Topic]) -> Page {
    let page = Page::titled(&topic.name)
        .text(&topic.text)
        .footer(format!("{} · {}", topic.chapter, topic.source));
    let page = match others {
        [] => {
            let chapter =
                text::topics(Rules::newest()).iter().filter(|other| other.chapter == topic.chapter);
            let chapter = chapter.filter(|other| other.name != topic.name);
            let options: Vec<_> = chapter.map(option).collect();
            options.chunks(OPTIONS).enumerate().fold(page, |page, (index, options)| {
                let more = if index == 0 { "More" } else { "Yet more" };
                page.menu(&format!("{more} on: {}", topic.chapter), options.to_vec())
            })
        }
        _ => page.menu("Or did you mean…", others.iter().copied().map(option)),
    };
    page.menu("Go to a chapter", chapters())
}

pub(in crate::discord) fn unknown_topic() -> Page {
    Page::say("I know no rule by that name. Pick from the suggestions as you type, or browse.")
        .menu("Go to a chapter", chapters())
}

/// A way into each chapter, by its first topic.
fn chapters() -> Vec<Control> {
    let mut firsts: Vec<&Topic> = Vec::new();
    for topic in text::topics(Rules::newest()) {
        if firsts.iter().all(|first| first.chapter != topic.chapter) {
            firsts.push(topic);
        }
    }
    let open = |first: &Topic| own(&first.chapter.to_string(), Own::Topic(Print::of(&first.name)));
    firsts.into_iter().map(open).collect()
}

fn is_basic(topic: &&Topic) -> bool {
    topic.chapter == text::legend(Rules::newest()).chapter
}

fn option(topic: &Topic) -> Control {
    own(&topic.name, Own::Topic(Print::of(&topic.name))).detail(topic.text.replace('\n', " "))
}
