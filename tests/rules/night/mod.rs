//! The night, the Annustar and the wild creatures.

mod actions;
mod breakers;
mod creatures;
mod sky;

use super::shorthand::*;

/// The last turn of a round.
fn last_turn() -> Layout {
    Layout::runners(Class::Archer).turn_of(Yellow)
}

/// Ends that turn, and plays the night with `dice`.
#[track_caller]
fn night(layout: Layout, dice: &[u8]) -> (ScriptedGame, Vec<Event>) {
    let mut game = layout.start();
    let events = game.go(D, [&[1], dice].concat());
    (game, events)
}

#[test]
fn the_night_keeps_its_order() {
    let layout = last_turn().creature(ZOMBIE, 20).put(RED_A, 14).companion(Red, 8);
    let layout = layout.order(Yellow, Order::Creatures, Policy::Sensible);
    let (game, events) = night(layout.with(|p| (p.day, p.annustar) = (6, 5)), &QUIET_NIGHT);
    let step = |event: &Event| match event {
        Event::NightFell { .. } => Some(1),
        Event::CreatureMoved { .. } => Some(2),
        Event::Relationship { .. } => Some(3),
        Event::Basketball { .. } => Some(4),
        Event::DayBroke { .. } | Event::Supplied { .. } => Some(5),
        Event::WindSet { .. } => Some(6),
        Event::Annustar { .. } => Some(7),
        Event::SpentNight { .. } => Some(8),
        _ => None,
    };
    let steps: Vec<_> = events.iter().filter_map(step).collect();
    assert_eq!(steps, [1, 2, 3, 4, 5, 5, 5, 6, 7, 8, 8]);
    assert_eq!((game.position().round, game.asked()), (2, (Red, Prompt::Turn)));
}

#[test]
fn the_god_token_passes_to_the_next_seat_that_plays() {
    let mut game = last_turn().start();
    for god in [Yellow, Red, Yellow] {
        game.pass(2);
        assert_eq!(game.position().god, god);
    }
}
