use StructureKind::*;

use super::*;

const FIRE: Choice = Choice::Fire(Entity::Piece(YELLOW_A));

fn aimed(kind: StructureKind, beside: u8, target: u8) -> Layout {
    Layout::runners(Class::Archer).built(site(kind, beside)).put(YELLOW_A, target)
}

#[test]
fn s21_10_the_cannon_has_accuracy_1_deals_2d4_and_has_stun_factor_2() {
    let mut game = aimed(Cannon, 0, 1).score(Red, Score::Attack, 2).start();
    let events = game.play(Red, FIRE, [10, 5, u8::MAX, 3, 15]);
    assert_eq!(totals(&events), [(11, 7), (15, 9)]);
    assert_eq!((game[Yellow].hp, game.position().annustar), (5, 0));
    assert!(game.choices().iter().all(|choice| choice.cost() != Cost::Action));
}

#[test]
fn s21_10_the_turret_has_accuracy_3_deals_1d6_and_has_stun_factor_0() {
    let mut game = aimed(Turret, 0, 1).start();
    let events = game.play(Red, FIRE, [10, 5, u8::MAX, 15]);
    assert_eq!(totals(&events), [(13, 7), (15, 6)]);
    assert_eq!((game[Yellow].hp, game.position().annustar), (6, 0));
}

#[test]
fn s21_10_the_cannon_reaches_5_and_the_turret_4() {
    // The space beside a structure is 1 from it.
    for (kind, target, reaches) in [(Cannon, 4, true), (Turret, 3, true), (Turret, 4, false)] {
        assert_eq!(aimed(kind, 0, target).start().offers(FIRE), reaches, "{kind:?} at {target}");
    }
}

#[test]
fn s21_10_increased_effectiveness_may_add_to_the_damage() {
    for (engineering, left) in [(2, 7), (-2, 9)] {
        let armed = |kind| aimed(kind, 0, 1).focus(Red, Focus::IncreasedEffectiveness, engineering);
        let events = armed(Cannon).start().play(Red, FIRE, [15, 5, 1, 2, NO_STUN]);
        assert_eq!(damage(&events)[0].1, left);
        let events = armed(Turret).start().play(Red, FIRE, [15, 5, 3, NO_STUN]);
        assert_eq!(damage(&events)[0].1, left);
    }
}

#[test]
fn s21_10_only_the_cannon_needs_a_piece() {
    for (kind, fires) in [(Cannon, false), (Turret, true)] {
        let layout = aimed(kind, 0, 1).with_condition(Red.piece(D), Condition::Unconscious, 2);
        let layout = [RED_A, RED_B, RED_C].into_iter().fold(layout, |l, p| l.send(p, Place::Home));
        assert_eq!(layout.start().offers(FIRE), fires);
    }
}

#[test]
fn s21_7_a_shot_goes_either_way_but_not_round_a_corner_or_a_divide() {
    for (beside, target, reaches) in
        [(3, 1, true), (3, 4, true), (3, 5, false), (6, 4, false), (9, 10, true), (9, 11, false)]
    {
        assert_eq!(aimed(Cannon, beside, target).start().offers(FIRE), reaches, "{target}");
    }
}

#[test]
fn s21_7_a_shot_stops_at_the_first_piece_and_never_hits_its_own() {
    let targets = |layout: Layout| -> Vec<_> {
        layout.start().choices().into_iter().filter(|c| matches!(c, Choice::Fire(_))).collect()
    };
    assert_eq!(targets(aimed(Cannon, 0, 1).put(YELLOW_B, 3)), [FIRE]);
    assert_eq!(targets(aimed(Cannon, 0, 3).put(RED_A, 1)), []);
    assert_eq!(targets(aimed(Cannon, 0, 3).creature(ZOMBIE, 1)), [Choice::Fire(ZOMBIE.into())]);
}

#[test]
fn s21_1_a_structure_ignores_its_partys_conditions() {
    let mut game = aimed(Turret, 0, 1).with(|position| position[Red].exhaustion = 2).start();
    assert_eq!(totals(&game.play(Red, FIRE, [2, 15])), [(5, 17)]);
}

#[test]
fn s21_5_a_structure_that_is_shut_down_takes_no_action_but_a_stunned_one_does() {
    assert!(!aimed(Turret, 0, 1).weather(Weather::Storm).start().offers(FIRE));
    assert!(!aimed(Turret, 0, 1).with(|position| position.interruption = 1).start().offers(FIRE));
    let stunned = aimed(Turret, 0, 1).with_condition(site(Turret, 0).id(), Condition::Stunned, 1);
    assert!(stunned.start().offers(FIRE));
}
