//! What tips and topics tell a newcomer, and what they keep from one who plays the starter rules.

use std::collections::HashSet;

use crate::ai::{self, Level};
use crate::rules::{Class, Dice, Event, Format, Game, Rules, Seat};
use crate::text::find::words;
use crate::text::{find_topics, tips, topics};

/// The beginnings of the words for what the starter rules leave out.
const LEFT_OUT: &str = "structure turret cannon idol teleporter rails fortif hack engineering \
    overtime language tank artillery night companion rizz exhaust weather rain fog hoop annustar \
    breaker zombie ophanim wild ammunition supply supplies pivotal meta quickened spark miscast";

fn assert_only_starter_words(text: &str) {
    for word in words(text) {
        assert!(!LEFT_OUT.split(' ').any(|gone| word.starts_with(gone)), "{word:?} in {text:?}");
    }
}

/// The events of a game between computers, split at each turn of Red's.
fn rounds(rules: Rules, seed: u64) -> Vec<Vec<Event>> {
    let classes = [Class::Archer, Class::Wizard, Class::Soldier, Class::Witch];
    let sheets = classes.map(|class| rules.ready_made(class));
    let (mut game, mut events) =
        Game::with_rules(rules, Format::Quick, &sheets, Dice::seeded(seed)).unwrap();
    while let Some((seat, _)) = game.waiting().next() {
        let choice = ai::choose(game.view(seat), Level::Normal, seed).unwrap();
        events.extend(game.apply(seat, choice).unwrap());
    }
    let ends_round = |event: &Event| matches!(event, Event::TurnBegan { seat: Seat::Red, .. });
    events.split_inclusive(ends_round).map(<[Event]>::to_vec).collect()
}

#[test]
fn with_one_tip_a_turn_the_tip_about_hp_comes_with_the_first_damage() {
    let hurts_red = |event: &Event| match event {
        Event::Damaged { target, .. } => target.piece().is_some_and(|p| p.seat == Seat::Red),
        _ => false,
    };
    let mut games_with_damage = 0;
    for seed in 0..8 {
        let (rounds, mut seen) = (rounds(Rules::newest(), seed), HashSet::new());
        let told = rounds.iter().position(|events| {
            let mut due = tips(Rules::newest(), events, Seat::Red).into_iter();
            due.find(|tip| seen.insert(tip.key)).is_some_and(|tip| tip.key == "hp")
        });
        assert_eq!(told, rounds.iter().position(|events| events.iter().any(hurts_red)), "{seed}");
        games_with_damage += usize::from(told.is_some());
    }
    assert!(games_with_damage >= 4);
}

#[test]
fn a_rivals_spell_brings_no_tip_about_the_annustar() {
    assert_eq!(tips(Rules::newest(), &[Event::Annustar { change: 1, total: 1 }], Seat::Red), []);
}

#[test]
fn the_tips_of_a_starter_game_name_nothing_that_it_leaves_out() {
    let events = (0..4).flat_map(|seed| rounds(Rules::starter(), seed)).flatten();
    let tips = tips(Rules::starter(), &events.collect::<Vec<_>>(), Seat::Red);
    assert!(tips.iter().any(|tip| tip.key == "momentum"));
    tips.iter().for_each(|tip| assert_only_starter_words(&tip.text));
}

#[test]
fn only_one_topic_of_the_starter_rules_names_what_they_leave_out() {
    for topic in topics(Rules::starter()).iter().filter(|topic| topic.name != "Starter rules") {
        assert_only_starter_words(&format!("{}: {}", topic.name, topic.text));
        for flaw in ["  ", " .", " ,", ",,", ",.", "..", "\n\n"] {
            assert!(!topic.text.contains(flaw), "{flaw:?} in {}", topic.text);
        }
    }
    for typed in ["tank", "how do I build a turret", "night", "what is the annustar", "ammo"] {
        let found = find_topics(Rules::starter(), typed)[0];
        assert!(found.name == "Starter rules" || found.text.contains("never run out"), "{typed}");
    }
}
