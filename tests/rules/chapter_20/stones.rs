use strum::VariantArray;

use crate::rules::shorthand::*;

fn throw(with: Attack) -> Choice {
    attack(A, with, YELLOW_A)
}

#[test]
fn s20_5_anyone_can_throw_a_stone_3_spaces_without_ammunition() {
    for &class in Class::VARIANTS {
        for (distance, reaches) in [(1, true), (3, true), (4, false)] {
            let layout = Layout::face_off(class, distance);
            let game = layout.with(|position| position[Red].ammunition = 0).start();
            assert_eq!(game.offers(throw(Attack::AimedStone)), reaches);
            assert_eq!(game.offers(throw(Attack::SnatchedStone)), reaches);
        }
    }
}

#[test]
fn s20_5_a_stone_is_an_attack_roll_for_1d4_plus_attack_with_stun_factor_2() {
    let mut game = Layout::face_off(Class::Archer, 3).score(Red, Score::Attack, 1).start();
    let events = game.play(Red, throw(Attack::AimedStone), [10, 5, u8::MAX, 10]);
    assert_eq!(totals(&events), [(13, 7), (10, 7)]);
    assert_eq!((game[Yellow].hp, game[Red].ammunition), (7, 5));
}

#[test]
fn s20_5_aiming_takes_the_bonus_action_before_the_special_rules() {
    let mut game = Layout::face_off(Class::Archer, 3).companion(Red, 8).hp(Red, 3).start();
    game.play(Red, throw(Attack::AimedStone), [2, 15]);
    assert_eq!((game[Red].hp, game.position().turn.phase), (4, Phase::Tank));
    assert!(!game.offers(Choice::Rizz));
}

#[test]
fn s20_5_snatching_is_at_disadvantage_and_allows_no_double_shot() {
    let mut game = Layout::face_off(Class::Archer, 3).companion(Red, 8).start();
    let events = game.play(Red, throw(Attack::SnatchedStone), [18, 4, 10]);
    assert_eq!(totals(&events), [(7, 12)]);
    assert!(game.offers(Choice::Rizz));
    assert!(!game.offers(throw(Attack::DoubleShot)));
}

#[test]
fn s20_5_as_a_reaction_a_stone_is_always_snatched() {
    let layout = || {
        let layout = Layout::face_off(Class::Archer, 1).with(|p| p[Yellow].ammunition = 0);
        layout.asking(Yellow, Order::Retaliation).asking(Yellow, Order::OpportunityAttack).start()
    };
    let (mut retaliating, mut opportune) = (layout(), layout());
    retaliating.play(Red, throw(Attack::Weapon), [2, 15]);
    opportune.go(A, [2]);
    for mut game in [retaliating, opportune] {
        let stone = attack(A, Attack::SnatchedStone, RED_A);
        assert_eq!(game.choices(), [stone, Choice::Decline]);
        assert_eq!(totals(&game.play(Yellow, stone, [18, 4, 10])), [(7, 12)]);
    }
}

#[test]
fn s20_5_a_supply_brings_no_stones() {
    let mut game = Layout::runners(Class::Soldier).with(|position| position.day = 6).start();
    game.pass(2);
    assert_eq!((game[Red].ammunition, game[Yellow].ammunition), (0, 8));
}

#[test]
fn s20_5_no_double_shot_follows_a_stone_that_both_sides_retaliate_to() {
    let layout = Layout::face_off(Class::Archer, 2);
    let layout = layout.asking(Yellow, Order::Retaliation).asking(Red, Order::Retaliation);
    let mut game = layout.start();
    game.play(Red, throw(Attack::SnatchedStone), [2, 2, 15]);
    game.play(Yellow, attack(A, Attack::Weapon, RED_A), [2, 15]);
    game.play(Red, throw(Attack::Weapon), [2, 15]);
    assert_eq!(
        (game.asked(), game.position().turn.phase),
        ((Red, Prompt::Turn), Phase::BonusAction)
    );
    assert!(!game.offers(throw(Attack::DoubleShot)));
}
