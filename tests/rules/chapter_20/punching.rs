use strum::VariantArray;

use crate::rules::shorthand::*;

fn punch() -> Choice {
    attack(A, Attack::Punch, YELLOW_A)
}

fn dealt(modifier: i8, dice: &[u8]) -> u8 {
    let mut game = Layout::face_off(Class::Archer, 1).score(Red, Score::Attack, modifier).start();
    game.play(Red, punch(), dice.iter().copied());
    12 - game[Yellow].hp
}

#[test]
fn s20_1_every_party_can_punch_at_range_1() {
    for &class in Class::VARIANTS {
        assert!(Layout::face_off(class, 1).start().offers(punch()));
        assert!(!Layout::face_off(class, 2).start().offers(punch()));
    }
}

#[test]
fn s20_1_a_1_misses() {
    assert_eq!(dealt(2, &[1]), 0);
}

#[test]
fn s20_1_any_other_face_deals_1_plus_attack_and_at_least_1() {
    for face in 2..=5 {
        assert_eq!(dealt(0, &[face]), 1);
        assert_eq!(dealt(2, &[face, NO_STUN]), 3);
        assert_eq!(dealt(-2, &[face]), 1);
    }
}

#[test]
fn s20_1_a_6_doubles_the_usual_damage() {
    assert_eq!(dealt(2, &[6, NO_STUN]), 6);
    assert_eq!(dealt(-2, &[6, NO_STUN]), 2);
}

#[test]
fn s20_1_a_punch_is_not_a_weapon_attack() {
    let mut game = Layout::face_off(Class::Archer, 1).asking(Yellow, Order::Retaliation).start();
    game.play(Red, punch(), [1]);
    assert_eq!(game.asked(), (Red, Prompt::Turn), "no retaliation");
    assert_eq!(game[Red].ammunition, 5);
    assert!(!game.offers(attack(A, Attack::DoubleShot, YELLOW_A)));
}

#[test]
fn s20_1_there_is_no_friendly_fire() {
    let game = Layout::runners(Class::Archer).put(RED_A, 12).put(RED_B, 13).start();
    assert!(!game.choices().iter().any(|choice| matches!(choice, Choice::Attack { .. })));
}
