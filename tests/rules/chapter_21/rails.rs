use StructureKind::*;

use super::*;

fn with_rails(plots: &[u8]) -> Layout {
    let layout = Layout::runners(Class::Archer);
    plots.iter().fold(layout, |layout, beside| layout.built(site(Rails, *beside)))
}

/// The spaces beside which red's structure could end a slide.
fn slides(layout: Layout) -> Vec<u8> {
    let end = |choice| match choice {
        Choice::Slide { to, .. } => Some(to.beside().number()),
        _ => None,
    };
    let mut ends: Vec<_> = layout.start().choices().into_iter().filter_map(end).collect();
    ends.sort_unstable();
    ends
}

#[test]
fn s21_12_rails_are_built_in_any_number_beside_a_structure_but_not_under_it() {
    let game = with_rails(&[0, 1]).built(site(Turret, 3)).start();
    assert!(game.offers(fortify(site(Rails, 2))));
    assert!(!game.offers(fortify(site(Rails, 1))) && !game.offers(fortify(site(Rails, 3))));
}

#[test]
fn s21_12_a_structure_is_built_on_finished_rails() {
    let game = with_rails(&[0]).begun(site(Rails, 1), 2).start();
    assert!(game.offers(fortify(site(Turret, 0))));
    assert!(!game.offers(fortify(site(Turret, 1))));
    assert!(!game.offers(fortify(site(Rails, 2))), "one site of rails at a time");
}

#[test]
fn s21_12_a_bonus_action_moves_the_structure() {
    let mut game = with_rails(&[0, 1, 2]).built(site(Turret, 0)).start();
    game.play(Red, Choice::Slide { from: plot(0), to: plot(2) }, []);
    assert_eq!((game.points(site(Turret, 0)), game.points(site(Turret, 2))), (None, Some(15)));
    assert!(game.position().turn.bonus_spent);
}

#[test]
fn s21_12_the_line_must_be_unbroken_and_stops_at_the_great_divide() {
    assert_eq!(slides(with_rails(&[0, 1, 2, 3, 6, 7]).built(site(Turret, 1))), [0, 2, 3]);
    assert_eq!(slides(with_rails(&[0, 1, 3]).built(site(Turret, 0))), [1]);
    assert!(slides(with_rails(&[1, 2]).built(site(Turret, 0))).is_empty());
    assert!(slides(with_rails(&[0]).begun(site(Rails, 1), 4).built(site(Turret, 0))).is_empty());
}

#[test]
fn s21_5_a_structure_that_is_shut_down_does_not_move() {
    assert!(slides(with_rails(&[0, 1]).built(site(Turret, 0)).weather(Weather::Storm)).is_empty());
}

#[test]
fn s21_12_rails_are_never_stunned_and_are_destroyed_at_0() {
    let rails = site(Rails, 27);
    let mut game = near_enemy_structure(Class::Archer, 27, rails).start();
    game.play(Red, attack(A, Attack::Weapon, rails.id()), [15, 6]);
    assert_eq!(game.points(rails), Some(4));
    game.play(Red, attack(A, Attack::DoubleShot, rails.id()), [15, 15, 4]);
    assert_eq!(game.points(rails), None);
}

#[test]
fn s21_12_only_the_structure_on_top_can_be_attacked() {
    let (rails, turret) = (site(Rails, 27), site(Turret, 27));
    let game = near_enemy_structure(Class::Archer, 27, rails).built(turret).start();
    assert!(game.offers(attack(A, Attack::Weapon, turret.id())));
    assert!(!game.offers(attack(A, Attack::Weapon, rails.id())));
}
