use super::*;

/// A creature on 14 waits for the orders of yellow, who has just been handed the god token.
fn awaiting_command(id: CreatureId, change: impl FnOnce(Layout) -> Layout) -> ScriptedGame {
    let (game, _) =
        night(change(last_turn().creature(id, 14)).asking(Yellow, Order::Creatures), &[]);
    assert_eq!(game.asked(), (Yellow, Prompt::Command(id)));
    game
}

fn walks(game: &ScriptedGame) -> Vec<u8> {
    let end = |choice| match choice {
        Choice::Command { to, target: None } => Some(to.number()),
        _ => None,
    };
    let mut ends: Vec<_> = game.choices().into_iter().filter_map(end).collect();
    ends.sort_unstable();
    ends
}

fn move_and_attack_red(from: u8) -> Choice {
    Choice::Command { to: space(from), target: Some(RED_A.into()) }
}

#[test]
fn a_creature_moves_either_way_past_anything_to_a_free_space() {
    assert_eq!(walks(&awaiting_command(ZOMBIE, |layout| layout.put(RED_A, 15))), [12, 13, 14, 16]);
    assert_eq!(walks(&awaiting_command(OPHANIM, |layout| layout)), Vec::from_iter(10..=18));
}

#[test]
fn a_prone_creature_goes_half_as_far_and_a_restrained_one_stays() {
    let hampered =
        |condition| walks(&awaiting_command(ZOMBIE, |l| l.with_condition(ZOMBIE, condition, None)));
    assert_eq!(hampered(Condition::Prone), [13, 14, 15]);
    assert_eq!(hampered(Condition::Grappled), [14]);
}

#[test]
fn a_zombie_bites_for_1d4_at_range_1_and_the_ophanim_for_2d4_at_range_3() {
    let mut game = awaiting_command(ZOMBIE, |layout| layout.put(RED_A, 15));
    assert!(game.offers(move_and_attack_red(14)) && !game.offers(move_and_attack_red(13)));
    let events = game.play(Yellow, move_and_attack_red(16), [15, 5, u8::MAX, NO_STUN, 1, 1, 1, 1]);
    assert_eq!((totals(&events)[0], game[Red].hp), ((15, 7), 8));

    let mut game = awaiting_command(OPHANIM, |layout| layout.put(RED_A, 17));
    assert!(!game.offers(move_and_attack_red(13)));
    let events =
        game.play(Yellow, move_and_attack_red(14), [15, 5, u8::MAX, 3, NO_STUN, 1, 1, 1, 1]);
    assert_eq!((totals(&events)[0], game[Red].hp), ((19, 7), 5));
}

#[test]
fn a_creature_draws_no_reaction() {
    let mut game = awaiting_command(ZOMBIE, |layout| {
        let layout = layout.put(RED_A, 13).asking(Red, Order::Retaliation);
        layout.asking(Red, Order::OpportunityAttack).asking(Red, Order::Tackle)
    });
    let mut passing = game.clone();
    passing.play(Yellow, Choice::Command { to: space(12), target: None }, QUIET_NIGHT);
    game.play(Yellow, move_and_attack_red(14), [2, 19, 1, 1, 1, 1]);
    assert_eq!([passing.asked(), game.asked()], [(Red, Prompt::Turn); 2]);
}

#[test]
fn a_creature_resists_with_its_armour_class_and_is_never_stunned() {
    for (id, armour_class, hp) in [(ZOMBIE, 8, 4), (OPHANIM, 15, 20)] {
        let mut game = Layout::runners(Class::Archer).put(RED_A, 12).creature(id, 13).start();
        let events = game.play(Red, attack(A, Attack::Weapon, id), [15, 3]);
        assert_eq!(
            (totals(&events), damage(&events)),
            (vec![(18, armour_class)], vec![(3, hp - 3)])
        );
    }
    let mut game = Layout::runners(Class::Archer).put(RED_A, 12).creature(ZOMBIE, 13).start();
    assert_eq!(totals(&game.clone().play(Red, attack(A, Attack::Shove, ZOMBIE), [7])), [(7, 8)]);
    game.play(Red, attack(A, Attack::Weapon, ZOMBIE), [15, 4]);
    assert_eq!(game.position().creatures, []);
}

#[test]
fn fire_burns_a_creature_just_before_it_acts() {
    let game =
        awaiting_command(ZOMBIE, |layout| layout.with_condition(ZOMBIE, Condition::OnFire, 2));
    assert_eq!(game.position().creatures[0].hp, 3);
}

#[test]
fn a_zombie_stays_5_nights_and_the_ophanim_3() {
    for (id, nights) in [(ZOMBIE, 5), (OPHANIM, 3)] {
        let mut game = Layout::runners(Class::Archer).creature(id, 14).start();
        game.pass(2 * nights - 1);
        assert!(game.position().creature(id).is_some());
        game.pass(1);
        assert_eq!(game.position().creatures, []);
    }
}
