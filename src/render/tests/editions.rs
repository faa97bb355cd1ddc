//! Every picture follows the edition of its own game.

use super::{difference, pixels, sample};
use crate::render::hand;
use crate::rules::*;

fn opening(rules: Rules) -> Position {
    let parties = [Class::Archer, Class::Witch].map(|class| rules.ready_made(class));
    let (game, _) = Game::with_rules(rules, Format::Full, &parties, Dice::seeded(1)).unwrap();
    game.position().clone()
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
fn a_card_shows_the_dice_of_its_own_edition() {
    let hashes = |rules| -> Vec<_> {
        let drawing = hand::drawing(rules, &[(Spell::Fireball.into(), None)]);
        drawing.shapes.iter().map(|shape| shape.hash).collect()
    };
    assert_ne!(hashes(Rules::first()), hashes(Rules::made_up()));
}
