use crate::rules::shorthand::*;

fn adjacent() -> Layout {
    Layout::face_off(Class::Archer, 1).asking(Yellow, Order::Recover)
}

fn shoved(layout: Layout, dice: &[u8]) -> ScriptedGame {
    let mut game = layout.start();
    game.play(Red, attack(A, Attack::Shove, YELLOW_A), dice.iter().copied());
    game
}

/// Whether the offender and the defender are prone, and the defender's HP.
fn outcome(dice: &[u8]) -> (bool, bool, u8) {
    let game = shoved(adjacent(), dice);
    assert_eq!(game.asked(), (Red, Prompt::Turn));
    (game[RED_A].has(Condition::Prone), game[YELLOW_A].has(Condition::Prone), game[Yellow].hp)
}

#[test]
fn s20_3_and_20_4_need_range_1_and_turn_the_piece_to_face() {
    for with in [Attack::Shove, Attack::Grapple] {
        assert!(!Layout::face_off(Class::Archer, 2).start().offers(attack(A, with, YELLOW_A)));
        let mut game = adjacent().turned(RED_A).start();
        game.play(Red, attack(A, with, YELLOW_A), [5, 10]);
        assert_eq!(game[RED_A].facing, Direction::Forward);
    }
}

#[test]
fn s20_3_and_20_4_reach_at_most_one_size_larger() {
    let king = CreatureId { kind: CreatureKind::PhantomKing, owner: Some(Yellow), number: 1 };
    for (creature, small_enough) in [(ZOMBIE, true), (king, true), (OPHANIM, false)] {
        let game = Layout::runners(Class::Archer).put(RED_A, 12).creature(creature, 13).start();
        for with in [Attack::Shove, Attack::Grapple] {
            assert_eq!(game.offers(attack(A, with, creature)), small_enough, "{creature:?}");
        }
    }
}

#[test]
fn s20_3_and_20_4_set_attack_against_dexterity_less_2_for_a_hampered_side() {
    for with in [Attack::Shove, Attack::Grapple] {
        let rolled = |layout: Layout| {
            let layout = layout.score(Red, Score::Attack, 2).score(Yellow, Score::Dexterity, 1);
            totals(&layout.start().play(Red, attack(A, with, YELLOW_A), [5, 15]))
        };
        assert_eq!(rolled(adjacent()), [(7, 16)]);
        for condition in [Condition::Prone, Condition::Restrained] {
            assert_eq!(rolled(adjacent().with_condition(RED_A, condition, None)), [(5, 16)]);
            assert_eq!(rolled(adjacent().with_condition(YELLOW_A, condition, None)), [(7, 14)]);
        }
    }
}

#[test]
fn s20_3_a_win_leaves_the_defender_prone_and_a_loss_does_nothing() {
    assert_eq!(outcome(&[11, 10]), (false, true, 12));
    assert_eq!(outcome(&[10, 11]), (false, false, 12));
}

#[test]
fn s20_3_the_offenders_20_or_the_defenders_1_adds_one_d4() {
    assert_eq!(outcome(&[20, 10, 3, NO_STUN]), (false, true, 9));
    assert_eq!(outcome(&[10, 1, 3, NO_STUN]), (false, true, 9));
    assert_eq!(outcome(&[20, 1, 3, NO_STUN]), (false, true, 9));
}

#[test]
fn s20_3_the_offenders_1_or_the_defenders_20_leaves_the_offender_prone() {
    assert_eq!(outcome(&[1, 10]), (true, false, 12));
    assert_eq!(outcome(&[10, 20]), (true, false, 12));
}

#[test]
fn s20_3_after_a_graze_the_defender_may_spend_a_reaction_to_get_up() {
    let game = shoved(adjacent(), &[10, 10]);
    assert_eq!(game.asked(), (Yellow, Prompt::Recover { piece: YELLOW_A, from: Condition::Prone }));
    for (choice, prone, reactions) in [(Choice::Accept, false, 0), (Choice::Decline, true, 1)] {
        let mut game = game.clone();
        game.play(Yellow, choice, []);
        assert_eq!(game[YELLOW_A].has(Condition::Prone), prone);
        assert_eq!(game[Yellow].reactions, reactions);
    }
}

#[test]
fn s20_3_without_a_reaction_a_grazed_piece_stays_down() {
    let game = shoved(adjacent().with(|position| position[Yellow].reactions = 0), &[10, 10]);
    assert!(game[YELLOW_A].has(Condition::Prone));
    assert_eq!(game.asked(), (Red, Prompt::Turn));
}
