//! Every picture follows the edition of its own game. `made-up.toml` has the expected numbers.

use super::{difference, layout, pixels, sample, texts_in};
use crate::render::board::grid;
use crate::render::hand::summary;
use crate::rules::*;

/// A quick game between two parties whose scores are all 0.
fn opening(rules: Rules) -> Position {
    let parties = [Class::Archer, Class::Witch].map(|class| rules.ready_made(class));
    let (game, _) = Game::with_rules(rules, Format::Quick, &parties, Dice::seeded(1)).unwrap();
    let mut position = game.position().clone();
    for party in position.parties.values_mut() {
        party.sheet.scores = Default::default();
    }
    position
}

#[test]
fn the_same_position_looks_different_under_another_edition_whichever_is_drawn_first() {
    let first = opening(Rules::first());
    let made_up = Position { rules: Rules::made_up(), ..first.clone() };
    let draw = |position| pixels(position, &sample::names(), &[]);
    let (before, other, after) = (draw(&first), draw(&made_up), draw(&first));
    assert!(difference(&before, &other).is_some());
    assert_eq!(difference(&before, &after), None, "a tile of the other edition was reused");
}

#[test]
fn a_board_shows_the_hp_goal_work_and_annustar_limit_of_its_own_edition() {
    let mut position = opening(Rules::made_up());
    (position.annustar, position[Seat::Red].hp) = (13, 9);
    let plot = Seat::Red.plots().next().unwrap();
    let site = Site { kind: StructureKind::Turret, plot, exit: None };
    let turret = Structure { site, built: false, points: 2, conditions: Conditions::default() };
    position[Seat::Red].structures.push(turret);

    let drawing = layout(&position, &sample::names(), &[]);
    let panel = texts_in(&drawing, grid::yard(Seat::Red));
    assert_eq!(panel[2..4], ["9/31", "0/2"]);
    // The tank has its full 4 HP, so the site has the last badge.
    assert_eq!(panel.last(), Some(&"2/7"));
    let middle = grid::cell(Cell { column: 7, row: 7 }).grown(100.);
    assert!(texts_in(&drawing, middle).contains(&"Disaster tonight"));
}

#[test]
fn a_card_shows_the_numbers_of_its_own_edition() {
    let position = opening(Rules::made_up());
    let lines = |spell: Spell| summary::lines(&position, Seat::Red, spell.into());
    assert_eq!(lines(Spell::Fireball), ["3d6 in a blast", "May set on fire", "Range 4, max 5"]);
    assert_eq!(lines(Spell::Shield)[0], "+9 Defence");
    assert_eq!(lines(Spell::AriseThePhantomKing)[1], "for 4 turns");
}

#[test]
fn a_starter_board_has_no_tank_badge_weather_artillery_or_hoop() {
    let rules = Rules::starter();
    for board in super::boards_of_game(rules, Format::Quick, 3) {
        let drawing = board.drawing();
        let key = texts_in(&drawing, grid::yard(Seat::Blue));
        assert_eq!(key.iter().step_by(2).collect::<Vec<_>>(), [&"Star", &"Trap"]);
        if board.position.ending.is_none() {
            let middle = grid::cell(Cell { column: 7, row: 7 }).grown(100.);
            assert_eq!(texts_in(&drawing, middle), [format!("Round {}", board.position.round)]);
        }
    }
    // Under rules with tanks, one with 0 HP would have a wreck's badge, and a whole one none.
    let mut position = opening(rules);
    let before = pixels(&position, &sample::names(), &[]);
    position[Seat::Red].tank.hp = rules.house().tank_hp;
    assert_eq!(difference(&before, &pixels(&position, &sample::names(), &[])), None);
}
