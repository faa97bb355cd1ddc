//! Contests, naturals, grazes and saving throws.

use Verdict::{Loss, Tie, Win};

use super::shorthand::*;

fn roll(face: u8, modifier: i8) -> Roll {
    Roll { face, dropped: None, modifier }
}

fn shot(layout: Layout, with: Attack, dice: &[u8]) -> Vec<Event> {
    layout.start().play(Red, attack(A, with, YELLOW_A), dice.iter().copied())
}

#[test]
fn naturals_decide_unless_both_sides_roll_the_same() {
    for (offence, defence, verdict) in [
        (roll(10, 3), roll(12, 0), Win),
        (roll(10, 2), roll(12, 0), Tie),
        (roll(10, 1), roll(12, 0), Loss),
        (roll(20, -2), roll(19, 6), Win),
        (roll(19, 6), roll(20, -2), Loss),
        (roll(1, 6), roll(2, 0), Loss),
        (roll(2, 0), roll(1, 6), Win),
        (roll(20, 0), roll(20, 1), Loss),
        (roll(20, 1), roll(20, 1), Tie),
        (roll(1, 1), roll(1, 0), Win),
    ] {
        let contest = Contest { offence, against: Against::Roll(defence) };
        assert_eq!(contest.verdict(), verdict, "{contest:?}");
    }
}

#[test]
fn a_fixed_number_is_met_or_beaten_and_naturals_apply() {
    for (offence, number, verdict) in [
        (roll(10, 2), 12, Win),
        (roll(10, 1), 12, Loss),
        (roll(20, 0), 30, Win),
        (roll(1, 5), 2, Loss),
    ] {
        assert_eq!(Contest { offence, against: Against::Number(number) }.verdict(), verdict);
    }
}

#[test]
fn a_save_meets_its_goal_and_knows_no_naturals() {
    assert!(Save { face: 1, modifier: 2, goal: 3 }.succeeded());
    assert!(!Save { face: 6, modifier: -2, goal: 5 }.succeeded());
}

#[test]
fn a_natural_20_doubles_the_damage_and_a_graze_halves_it() {
    let dealt = |dice: &[u8]| {
        let layout = Layout::face_off(Class::Archer, 2).score(Red, Score::Attack, 1);
        damage(&shot(layout, Attack::Weapon, dice))[0].0
    };
    assert_eq!(dealt(&[15, 5, 4, NO_STUN]), 5);
    assert_eq!(dealt(&[20, 5, 4, NO_STUN]), 10);
    assert_eq!(dealt(&[20, 20, 4, NO_STUN]), 5);
    assert_eq!(dealt(&[5, 1, 4, NO_STUN]), 5);
    assert_eq!(dealt(&[9, 10, 4, NO_STUN]), 2);
}

#[test]
fn advantage_and_disadvantage_neither_stack_nor_add_a_die_together() {
    let prone = |distance| {
        Layout::face_off(Class::Archer, distance).with_condition(YELLOW_A, Condition::Prone, None)
    };
    assert_eq!(totals(&shot(prone(1), Attack::Weapon, &[3, 7, 19])), [(10, 21)]);
    assert_eq!(totals(&shot(prone(2), Attack::Weapon, &[7, 3, 19])), [(6, 21)]);
    assert_eq!(totals(&shot(prone(2), Attack::SnatchedStone, &[3, 7, 19])), [(6, 21)]);
    assert_eq!(totals(&shot(prone(1), Attack::SnatchedStone, &[7, 19])), [(10, 21)]);
}
