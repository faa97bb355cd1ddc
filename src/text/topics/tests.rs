//! Checks the topics, and writes the manual from them.

use std::fmt::Write;
use std::{env, fs};

use strum::VariantArray;

use super::*;
use crate::rules::{
    Card, Class, Condition, CreatureKind, Focus, Order, Perk, StructureKind, Weapon,
};
use crate::text::find::Query;
use crate::text::{Named, order};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
const REGENERATE: &str = "UPDATE_DOCS=1 cargo test --lib manual";

fn best(typed: &str) -> Option<&'static str> {
    find_topics(Rules::newest(), typed).first().map(|topic| topic.name.as_str())
}

fn manual() -> Result<String, std::fmt::Error> {
    let chapters = || {
        let all = topics(Rules::newest()).chunk_by(|a, b| a.chapter == b.chapter);
        all.filter(|topics| topics[0].chapter != Chapter::Discord)
    };
    let mut page = format!(
        "# The rules as played\n\n\
         *Ludicrous Ludo* is by Project Annustaria. These are its rules as this bot plays them, in \
         our own words. Each topic says whether it is the book's or a house rule, and `/ludo rules` \
         shows the same topics in Discord. This is edition 2, which new games use; \
         [edition 1](#how-edition-1-differs) differs a little.\n\n\
         This page is made from `assets/topics.toml` and the engine's data. To change it, edit those \
         and run `{REGENERATE}`.\n\n| Chapter | Topics |\n|---|---|\n"
    );
    for topics in chapters() {
        let names: Vec<_> = topics.iter().map(|topic| topic.name.as_str()).collect();
        let chapter = topics[0].chapter.to_string();
        writeln!(page, "| [{chapter}](#{}) | {} |", chapter.to_lowercase(), names.join(" · "))?;
    }
    for topics in chapters() {
        writeln!(page, "\n## {}", topics[0].chapter)?;
        for topic in topics {
            let text = topic.text.replace(Topic::HOUSE, &format!("**{}**", Topic::HOUSE));
            writeln!(
                page,
                "\n### {}\n\n*{}*\n\n{}",
                topic.name,
                topic.source,
                text.replace('\n', "\n\n")
            )?;
        }
    }
    writeln!(page, "\n## How edition 1 differs\n\n{}", first_edition())?;
    Ok(page)
}

fn first_edition() -> String {
    let (first, newest) = (Rules::first(), Rules::newest());
    let weapons = Weapon::VARIANTS.iter().filter_map(|weapon| {
        let (old, new) = (weapon.info(first), weapon.info(newest));
        (old.damage != new.damage).then(|| format!("{} {}", old.name, old.damage))
    });
    let classes = Class::VARIANTS.iter().filter_map(|class| {
        let (old, new) = (class.info(first), class.info(newest));
        ((old.accuracy, old.armour) != (new.accuracy, new.armour))
            .then(|| format!("{} {:+} and {}", old.name, old.accuracy, old.armour))
    });
    format!(
        "A game keeps the edition that it began with, and `/ludo rules` in its channel shows that \
         edition's rules. Only house rules differ.\n\n\
         | Topic | In edition 1 |\n|---|---|\n\
         | Momentum | There is none |\n\
         | Unconscious | A piece that fails to wake is eliminated. The Druid's Cleansing can wake one |\n\
         | Your hand | Every card is drawn, whether or not you can cast it, and Explosive Warp from the first round |\n\
         | Companion | It leaves when the relationship reaches 0 |\n\
         | HP | Each point of Constitution is {} HP |\n\
         | Weapons | {}. A Wand gains 2 a supply |\n\
         | Accuracy and armour | {} |\n\
         | Schools | The Druid, Witch and Engineer lack Enchantment, and the Witch knows Summoning |\n\
         | Ready-made parties | Each has other scores |",
        first.house().hp_per_constitution,
        weapons.collect::<Vec<_>>().join(", "),
        classes.collect::<Vec<_>>().join(", "),
    )
}

#[test]
fn the_manual_matches_the_data() {
    let manual = manual().unwrap();
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(MANUAL, &manual).unwrap();
    }
    let written = fs::read_to_string(MANUAL).unwrap();
    assert!(written.lines().eq(manual.lines()), "docs/rules.md is stale: run `{REGENERATE}`");
}

#[test]
fn every_topic_is_whole_and_fits_a_message() {
    for Topic { name, source, text, .. } in Rules::all().chain([Rules::starter()]).flat_map(topics)
    {
        assert!((1..=1500).contains(&text.chars().count()), "{name}");
        assert!(!text.contains(['{', '}', '<', '>', '|']), "{name} has an unknown key: {text}");
        assert!(!source.contains("()"), "{name} cites no section");
    }
    assert_eq!(legend(Rules::newest()).chapter, Chapter::Basics);
}

#[test]
fn each_edition_is_told_its_own_rules_and_the_new_ones_are_marked_as_ours() {
    let topic = |rules, name: &str| topics(rules).iter().find(|topic| topic.name == name);
    let second = Rules::of_edition(2).unwrap();
    assert_eq!(topic(Rules::first(), "Momentum"), None);
    assert_eq!(topic(second, "Momentum").unwrap().source, "House rule");
    for (name, in_first, in_second) in [
        ("Unconscious", "failure it is eliminated", "carried back 20 spaces"),
        ("Companion", "the companion leaves", "stays for good"),
    ] {
        let ours = |rules| topic(rules, name).unwrap().text.split_once(Topic::HOUSE).unwrap().1;
        let says = |rules| [in_first, in_second].map(|words| ours(rules).contains(words));
        assert_eq!([says(Rules::first()), says(second)], [[true, false], [false, true]], "{name}");
    }
}

#[test]
fn every_topic_is_found_first_by_its_name() {
    for topic in topics(Rules::newest()) {
        assert_eq!(find_topics(Rules::newest(), &topic.name)[0], topic);
    }
    assert!(find_topics(Rules::newest(), "").into_iter().eq(topics(Rules::newest())));
}

#[test]
fn everything_in_the_game_has_a_topic() {
    let names = (Card::all().map(Card::name))
        .chain(
            Class::VARIANTS.iter().flat_map(|c| [c.name(), &*c.info(Rules::newest()).pivotal.name]),
        )
        .chain(Weapon::VARIANTS.iter().map(|weapon| weapon.name()))
        .chain(CreatureKind::VARIANTS.iter().map(|kind| kind.name()))
        .chain(StructureKind::VARIANTS.iter().map(|kind| kind.name()))
        .chain(Perk::VARIANTS.iter().map(|perk| perk.name()))
        .chain(Focus::VARIANTS.iter().map(|focus| focus.name()))
        .chain(
            Condition::VARIANTS.iter().map(|condition| condition.name().trim_start_matches("a ")),
        )
        .map(str::to_owned)
        .chain(Order::VARIANTS.iter().map(|one| order(*one).title));
    for name in names {
        let query = Query::new(&name);
        let has =
            |topic: &Topic| query.is(&topic.name) || topic.also.iter().any(|word| query.is(word));
        assert!(topics(Rules::newest()).iter().any(has), "{name}");
    }
}

#[test]
fn misspellings_are_forgiven() {
    for (typed, meant) in [
        ("firebal", "Fireball"),
        ("fierball", "Fireball"),
        ("MAGIC-MISSLE", "Magic Missile"),
        ("mindbreak", "Mind-break"),
        ("work bnech", "Work Bench"),
        ("anustar", "Annustar"),
        ("telep", "Teleporter"),
        ("catgirl", "Companion"),
        ("fog", "Weather"),
    ] {
        assert_eq!(best(typed), Some(meant), "{typed}");
    }
    assert_eq!(best("xylophone"), None);
}

#[test]
fn a_question_finds_the_topic_that_it_names() {
    for (typed, meant) in [
        ("how do I get out of the yard?", "Movement"),
        ("why does everybody have tanks", "Tank"),
        ("please explain magic missile", "Magic Missile"),
        ("shots", "Weapon attack"),
    ] {
        assert_eq!(best(typed), Some(meant), "{typed}");
    }
}

/// The questions of that set in `questions.toml` that do not open a topic that answers them, and the
/// size of the set.
fn missed_questions(set: &str) -> (Vec<String>, usize) {
    let sets: BTreeMap<String, BTreeMap<String, Vec<String>>> =
        toml::from_str(include_str!("questions.toml")).unwrap();
    let mut missed = Vec::new();
    for (question, answers) in &sets[set] {
        assert!(answers.iter().all(|name| best(name) == Some(name)), "{answers:?}");
        let found = best(question);
        if !answers.iter().any(|name| found == Some(name)) {
            missed.push(format!("{question:?} opens {found:?}"));
        }
    }
    println!("{set}: {} of {}\n{missed:#?}", sets[set].len() - missed.len(), sets[set].len());
    (missed, sets[set].len())
}

#[test]
fn questions_as_people_type_them_open_a_topic_that_answers() {
    assert_eq!(missed_questions("tuned"), (Vec::new(), 60));
}

#[test]
fn three_in_four_questions_that_it_was_not_tuned_on_do_too() {
    let (missed, all) = missed_questions("held-out");
    assert!(4 * missed.len() <= all, "{missed:?}");
}

#[test]
fn a_topic_says_whose_rule_it_is() {
    let source = |typed| find_topics(Rules::newest(), typed)[0].source.as_str();
    assert_eq!(source("punch"), "From the book (20.1)");
    assert_eq!(source("splash"), "From the book (13.9), with a house rule");
    assert_eq!(source("dodge"), "House rule");
}

#[test]
fn a_structure_shows_the_numbers_of_section_21_10() {
    assert!(find_topics(Rules::newest(), "cannon")[0].text.starts_with(
        "15 work points, 15 HP, armour class 12, 2d4 damage, accuracy +1, range 5, stun factor +2."
    ));
}

/// A topic's text from the book, and its house rules.
fn book_and_house(name: &str) -> (&'static str, &'static str) {
    let topic = find_topics(Rules::first(), name)[0];
    assert_eq!(topic.name, name);
    match topic.text.split_once(Topic::HOUSE) {
        Some(parts) => parts,
        None if topic.source == "House rule" => ("", &topic.text),
        None => (&topic.text, ""),
    }
}

#[test]
fn a_house_rule_is_stated_and_is_not_passed_off_as_the_books() {
    for (name, rule) in [
        ("Summoning Simulacrum", "cannot win for you"),
        ("Curse of the Initiate", "whole party must be idle"),
        ("Hypnotize", "cannot act"),
        ("Forced Polymorph", "no actions"),
        ("Wings of Icarus", "tackles"),
        ("Special Blessings", "heals 1"),
        ("Increased Power", "extend your reach"),
        ("Heal Ailments", "wake"),
        ("Spell of Speed", "free roll"),
        ("Shield", "Wand"),
        ("Schools", "knows Reaction"),
        ("Attacking structures", "no effect at all"),
        ("Turret", "no piece"),
        ("Holy Idol", "wake"),
        ("Bonus actions", "double shot"),
        ("Maintaining Focus", "search is dropped"),
        ("Fortify", "Only your own pieces"),
        ("Night", "at the same time"),
    ] {
        let (book, house) = book_and_house(name);
        assert!(house.contains(rule) && !book.contains(rule), "{name}: {rule}");
    }
}

#[test]
fn a_rule_of_the_book_is_marked_as_the_books() {
    for (name, rule) in [
        ("Curse of the Initiate", "that piece takes neither"),
        ("Attacking structures", "Shut down, it cannot slide"),
        ("Summons", "old summon ends or the new spell fails"),
        ("Deck reset", "you lose both"),
        ("Hacking", "slide"),
        ("Fortify", "companion"),
        ("Tank", "Anti-tank"),
        ("Double shot", "stone"),
    ] {
        assert!(book_and_house(name).0.contains(rule), "{name}: {rule}");
    }
}

#[test]
fn the_facts_of_a_card_or_structure_leave_out_its_short_text() {
    let rules = Rules::first();
    let cards = Card::all().map(|card| (card.name(), rules.card_text(card)));
    let structures =
        StructureKind::VARIANTS.iter().map(|kind| (kind.name(), &*kind.info(rules).text));
    for (name, text) in cards.chain(structures) {
        assert!(!facts::fill(rules, "{facts}", name).contains(text), "{name}");
    }
}
