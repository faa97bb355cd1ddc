//! A real game for the tests, the benchmark and the manual's pictures.

use crate::ai::{self, Level};
use crate::render::{Name, Names};
use crate::rules::*;

/// The four parties.
pub const CLASSES: [Class; 4] = [Class::Archer, Class::Engineer, Class::Witch, Class::Druid];

/// Four players' names.
pub fn names() -> Names {
    Names::from_array(["Alice", "Bob", "Casie", "Daniel"].map(|name| Name::new(name, name)))
}

/// A seeded game of four computer players as each turn begins and at its end, each time with
/// what has happened since the last.
pub fn played(rules: Rules, format: Format, seed: u64) -> impl Iterator<Item = (Game, Vec<Event>)> {
    let start = Game::with_rules(
        rules,
        format,
        &CLASSES.map(|class| rules.ready_made(class)),
        Dice::seeded(seed),
    );
    let mut choices = seed;
    std::iter::successors(Some(start.expect("ready-made parties are legal")), move |(game, _)| {
        let (mut game, mut events) = (game.clone(), Vec::new());
        while !events.iter().any(|event| matches!(event, Event::TurnBegan { .. }))
            && let Some((seat, _)) = game.waiting().next()
        {
            choices += 1;
            let choice = ai::choose(game.view(seat), Level::Normal, choices);
            assert!(events.len() < 10_000, "a turn does not end: {seat:?} chooses {choice:?}");
            events.extend(game.apply(seat, choice.expect("it was asked")).expect("it is legal"));
        }
        (!events.is_empty()).then_some((game, events))
    })
}
