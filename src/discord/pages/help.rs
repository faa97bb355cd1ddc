//! Help, and the rules by topic.

use super::learn::learn_button;
use super::{legend_button, user_button};
use crate::discord::custom_id::{Fingerprint, UserAction};
use crate::discord::page::{Control, MAX_OPTIONS, Page};
use crate::rules::Rules;
use crate::text::{self, Topic};

/// All that a newcomer needs, on one screen.
pub(in crate::discord) fn help(rules: Rules) -> Page {
    let differences = text::differences_from_ludo(rules);
    let mut lines = differences.text.lines();
    let opening = [lines.next().unwrap_or_default().into(), format!("**{}**", differences.name)];
    let commands = [
        "`/ludo new` opens a game here · `/ludo practice` plays the computer in your DMs",
        "`/ludo games` lists yours · `/ludo rules` answers any question",
    ];
    let basics = text::topics(rules).iter().filter(|topic| topic.chapter == differences.chapter);
    Page::titled("How to play Ludicrous Ludo")
        .lines(opening.into_iter().chain(lines.map(|line| format!("- {line}"))))
        .text(
            "I ping you when it is your turn: **Roll** moves, **Act** lists what else you can do, \
             and **Hand** shows your cards. Standing orders play the rest for you. New here? \
             **Learn** takes a few minutes.",
        )
        .lines(commands.map(String::from))
        .menu("Read about the basics", basics.map(option))
        .buttons([
            learn_button().success(),
            user_button("Practice game", UserAction::Practice),
            legend_button("Legend"),
        ])
        .buttons([
            user_button("Settings", UserAction::Settings),
            user_button("Privacy", UserAction::Privacy),
        ])
}

/// One topic. Its menu offers `others`, or else the rest of its chapter.
pub(in crate::discord) fn topic(rules: Rules, topic: &Topic, others: &[&Topic]) -> Page {
    let mut page = Page::titled(&topic.name)
        .text(&topic.text)
        .footer(format!("{} · {}", topic.chapter, topic.source));
    if others.is_empty() {
        let is_sibling =
            |other: &&Topic| other.chapter == topic.chapter && other.name != topic.name;
        let siblings: Vec<_> = text::topics(rules).iter().filter(is_sibling).map(option).collect();
        for (index, options) in siblings.chunks(MAX_OPTIONS).enumerate() {
            let more = if index == 0 { "More" } else { "Yet more" };
            page = page.menu(&format!("{more} on: {}", topic.chapter), options.to_vec());
        }
    } else {
        page = page.menu("Or did you mean…", others.iter().copied().map(option));
    }
    page.menu("Go to a chapter", chapters(rules))
}

pub(in crate::discord) fn unknown_topic(rules: Rules) -> Page {
    Page::message("I found no rule about that. Try other words, or browse.")
        .menu("Go to a chapter", chapters(rules))
}

/// A menu option for each chapter, which opens its first topic.
fn chapters(rules: Rules) -> Vec<Control> {
    let mut firsts: Vec<&Topic> = Vec::new();
    for topic in text::topics(rules) {
        if firsts.iter().all(|first| first.chapter != topic.chapter) {
            firsts.push(topic);
        }
    }
    let open = |first: &Topic| {
        user_button(&first.chapter.to_string(), UserAction::Topic(Fingerprint::of(&first.name)))
    };
    firsts.into_iter().map(open).collect()
}

fn option(topic: &Topic) -> Control {
    user_button(&topic.name, UserAction::Topic(Fingerprint::of(&topic.name)))
        .detail(topic.text.replace('\n', " "))
}
