//! Classes, their pivotal moments, and the actions that any party has.

use Class::*;
use strum::VariantArray;

use super::*;

fn pivotal(layout: Layout, moment: Pivotal, dice: &[u8]) -> ScriptedGame {
    let mut game = layout.start();
    game.play(Red, Choice::Pivotal(moment), dice.iter().copied());
    game
}

#[test]
fn offence_and_defence_add_dexterity_to_the_classs_numbers() {
    for (class, accuracy, armour) in [
        (Archer, 3, 2),
        (Soldier, 3, 4),
        (Thief, 2, 2),
        (Wizard, 0, 1),
        (Druid, 1, 3),
        (Witch, 1, 1),
        (Engineer, 1, 3),
    ] {
        let mut game = Layout::face_off(class, 1).score(Red, Score::Dexterity, 1).start();
        assert_eq!(totals(&game.play(Red, STRIKE, MISS)), [(3 + accuracy, 21)], "{class:?}");
        game.pass(1);
        let events = game.play(Yellow, attack(A, Attack::Weapon, RED_A), MISS);
        assert_eq!(totals(&events), [(5, 20 + armour)], "{class:?}");
    }
}

#[test]
fn every_ready_made_party_is_legal() {
    for class in Class::VARIANTS {
        assert_eq!(class.ready_made().check(), Ok(()), "{class:?}");
    }
}

#[test]
fn constitution_sets_hp_and_intelligence_the_hand() {
    for (score, hp, cards) in [(-2, 8, 3), (0, 12, 5), (2, 16, 7)] {
        let layout = Layout::runners(Archer).score(Red, Score::Constitution, score);
        let game = layout.score(Red, Score::Intelligence, score).start();
        assert_eq!((game[Red].hp, game[Red].sheet.hand_limit()), (hp, cards));
    }
}

#[test]
fn a_pivotal_moment_costs_nothing_and_returns_after_five_nights() {
    let mut game = pivotal(Layout::runners(Archer), Pivotal::TrueAim, &[]);
    assert!(game.offers(Choice::Stance(Stance::Dodge)));
    for _ in 0..5 {
        assert!(!game.offers(Choice::Pivotal(Pivotal::TrueAim)));
        game.pass(2);
    }
    assert!(game.offers(Choice::Pivotal(Pivotal::TrueAim)));
}

#[test]
fn the_archer_has_advantage_for_that_turn() {
    let mut game = pivotal(Layout::face_off(Archer, 2), Pivotal::TrueAim, &[]);
    assert_eq!(totals(&game.play(Red, STRIKE, [2, 9, 19])), [(12, 21)]);
    game.play(Red, attack(A, Attack::DoubleShot, YELLOW_A), MISS);
    game.pass(2);
    game.play(Red, STRIKE, MISS);
}

#[test]
fn the_soldier_heals_1d6_plus_2_up_to_its_maximum() {
    let healed = |hp| pivotal(Layout::runners(Soldier).hp(Red, hp), Pivotal::SecondWind, &[6]);
    assert_eq!((healed(2)[Red].hp, healed(9)[Red].hp), (10, 12));
}

#[test]
fn the_thief_takes_a_stance_or_struggles_for_free() {
    for stance in [Stance::Dodge, Stance::Ready, Stance::Sneak] {
        let game = pivotal(Layout::face_off(Thief, 1), Pivotal::CunningStance(stance), &[]);
        assert!(game[Red].has(stance.condition()) && game.offers(STRIKE));
    }
    let trapped = Layout::face_off(Thief, 1).with_condition(RED_A, Condition::Restrained, 2);
    let game = pivotal(trapped, Pivotal::CunningStruggle(A), &[]);
    assert!(!game[RED_A].is_restrained() && game.offers(STRIKE));
}

#[test]
fn the_wizard_draws_two_cards() {
    assert_eq!(pivotal(Layout::runners(Wizard), Pivotal::DeepStudy, &[])[Red].cards, 1 + 2);
}

#[test]
fn the_druid_ends_one_condition() {
    let ailing = || {
        let layout = Layout::face_off(Druid, 1).with_condition(Red, Condition::Stunned, 1);
        layout.with_condition(RED_A, Condition::OnFire, 2)
    };
    let game =
        pivotal(ailing(), Pivotal::Cleansing { piece: None, condition: Condition::Stunned }, &[]);
    assert!(game.offers(STRIKE) && game[RED_A].has(Condition::OnFire));
    let fire = Pivotal::Cleansing { piece: Some(A), condition: Condition::OnFire };
    assert!(pivotal(ailing(), fire, &[])[RED_A].conditions.is_empty());
}

#[test]
fn the_witch_adds_2_to_the_goal_of_a_save_that_she_forces() {
    let layout = Layout::runners(Witch).put(RED_A, 18).put(YELLOW_A, 21);
    let events = pivotal(layout, Pivotal::IllOmen, &[]).go(A, [3, 5]);
    assert_eq!(saves(&events), [Save { face: 5, modifier: 0, goal: 6 }]);
}

#[test]
fn the_engineer_adds_4_work_points() {
    let turret = site(StructureKind::Turret, 0);
    let game = pivotal(Layout::runners(Engineer), Pivotal::Breakthrough(turret), &[]);
    assert_eq!(game.points(turret), Some(4));
}

#[test]
fn a_dodge_adds_3_defence_and_readying_a_reaction_until_the_next_turn() {
    for (stance, defence, reactions) in [(Stance::Dodge, 5, 1), (Stance::Ready, 2, 2)] {
        let mut game = Layout::face_off(Archer, 1).start();
        game.play(Red, Choice::Stance(stance), []);
        game.pass(1);
        let events = game.play(Yellow, attack(A, Attack::Weapon, RED_A), MISS);
        assert_eq!((totals(&events)[0].1, game[Red].reactions), (19 + defence, reactions));
        game.pass(1);
        assert_eq!((game[Red].defence(), game[Red].reactions), (2, 1));
    }
}

#[test]
fn a_taunt_sets_intelligence_against_neuroticism_at_range_3_and_taunts_the_loser() {
    let taunt = Choice::Taunt { by: A, target: YELLOW_A };
    assert!(!Layout::face_off(Archer, 4).start().offers(taunt));
    for (face, loser, winner) in [(9, Yellow, Red), (8, Red, Yellow)] {
        let layout = Layout::face_off(Archer, 3).score(Red, Score::Intelligence, 2);
        let mut game = layout.score(Yellow, Score::Neuroticism, 1).start();
        game.play(Red, taunt, [face, 10]);
        assert!(game[loser].has(Condition::Taunted) && !game[winner].has(Condition::Taunted));
        assert_eq!(game[loser].taunted_by, Some(winner));
    }
}
