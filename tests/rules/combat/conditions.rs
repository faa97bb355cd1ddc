use Condition::*;

use super::*;

fn piece_has(piece: PieceId, condition: Condition, turns: impl Into<Option<u8>>) -> Layout {
    Layout::face_off(Class::Archer, 1).with_condition(piece, condition, turns)
}

fn acts(game: &ScriptedGame) -> bool {
    game.choices().iter().any(|choice| matches!(choice, Choice::Attack { .. }))
}

#[test]
fn prone_halves_a_move_wet_takes_1_off_and_a_frog_goes_2_in_that_order() {
    let cases: [(&[Condition], u8, u8); 7] = [
        (&[Prone], 5, 3),
        (&[Prone], 1, 1),
        (&[Wet], 5, 4),
        (&[Wet], 1, 1),
        (&[Morphed], 5, 2),
        (&[Prone, Wet], 4, 1),
        (&[Wet, Morphed], 3, 2),
    ];
    for (conditions, face, steps) in cases {
        let layout = Layout::runners(Class::Archer).put(RED_A, 12);
        let mut game =
            conditions.iter().fold(layout, |l, c| l.with_condition(RED_A, *c, 2)).start();
        game.go(A, [face]);
        assert_eq!(game.at(RED_A), Some(12 + steps), "{conditions:?}");
        assert!(!game[RED_A].has(Prone), "moving stands it up");
    }
}

#[test]
fn an_unconscious_hypnotized_or_morphed_piece_neither_acts_nor_reacts() {
    for condition in [Unconscious, Hypnotized, Morphed] {
        assert!(!acts(&piece_has(RED_A, condition, 2).start()));
        let layout = piece_has(YELLOW_A, condition, 2).asking(Yellow, Order::OpportunityAttack);
        let mut game = layout.asking(Yellow, Order::Tackle).start();
        game.go(A, [3]);
        assert_eq!(game.at(RED_A), Some(15));
    }
}

#[test]
fn an_unconscious_piece_cannot_be_targeted() {
    let game = piece_has(YELLOW_A, Unconscious, 2).start();
    assert!(!acts(&game) && !game.offers(Choice::Taunt { by: A, target: YELLOW_A }));
}

#[test]
fn a_restrained_piece_acts_but_does_not_move() {
    let mut game = piece_has(RED_A, Restrained, 2).start();
    assert!(acts(&game));
    assert!(game.go(A, [3]).contains(&Event::ForcedMove { seat: Red }));
    assert_eq!(game.at(RED_A), Some(12));
}

#[test]
fn fire_deals_1_a_turn_and_stays_until_its_last_turn_ends() {
    let mut game = piece_has(RED_A, OnFire, 2).start();
    game.pass(2);
    game.play(Red, Choice::Stance(Stance::Dodge), []);
    assert_eq!((game[Red].hp, game[RED_A].conditions.turns(OnFire)), (10, Some(0)));
    game.pass(3);
    assert_eq!((game[Red].hp, game[RED_A].has(OnFire)), (10, false));
}

#[test]
fn an_airborne_piece_is_out_of_melee_and_passes_tacklers() {
    let game = piece_has(YELLOW_A, Airborne, 2).start();
    for with in [Attack::Punch, Attack::Shove, Attack::Grapple] {
        assert!(!game.offers(attack(A, with, YELLOW_A)));
    }
    assert!(game.offers(STRIKE));
    let sword = Layout::face_off(Class::Soldier, 1).with_condition(YELLOW_A, Airborne, 2);
    assert!(!sword.start().offers(STRIKE));

    let mut game = piece_has(RED_A, Airborne, 2).asking(Yellow, Order::Tackle).start();
    game.go(A, [3]);
    assert_eq!(game.at(RED_A), Some(15));
}

#[test]
fn the_free_roll_pushes_every_hypnotized_piece_back_and_a_6_earns_nothing() {
    let layout = piece_has(RED_A, Hypnotized, None).put(RED_B, 0);
    let mut game = layout.with_condition(RED_B, Hypnotized, None).start();
    game.play(Red, Choice::Roll, [6]);
    assert_eq!((game.at(RED_A), game.at(RED_B), game.asked().0), (Some(6), Some(0), Yellow));
    assert!(!game[RED_A].has(Hypnotized) && !game[RED_B].has(Hypnotized));
}

#[test]
fn a_stun_is_constitution_against_the_damage_and_costs_the_reaction_and_one_action() {
    let layout = Layout::face_off(Class::Archer, 1).score(Yellow, Score::Constitution, 1);
    let layout = layout.companion(Yellow, 8).asking(Yellow, Order::OpportunityAttack);
    let mut game = layout.start();
    let mut steady = game.clone();
    steady.play(Red, STRIKE, [19, 2, 5, 4]);
    assert!(!steady[Yellow].has(Stunned));

    game.play(Red, STRIKE, [19, 2, 5, 3]);
    game.go(A, [2]);
    assert_eq!(game.asked(), (Yellow, Prompt::Turn));
    assert!(game.choices().iter().all(|choice| choice.cost() != Cost::Action));
    assert!(game.offers(Choice::Rizz));
    game.pass(1);
    assert!(!game[Yellow].has(Stunned));
}

#[test]
fn a_condition_does_not_count_down_in_the_turn_in_which_it_began() {
    let mut game = Layout::face_off(Class::Archer, 1).start();
    game.play(Red, Choice::Taunt { by: A, target: YELLOW_A }, MISS);
    game.pass(2);
    assert!(game[Red].has(Taunted));
    game.pass(1);
    assert!(!game[Red].has(Taunted));
}

#[test]
fn a_taunted_party_casts_nothing_and_its_action_only_attacks_the_taunter() {
    let layout = Layout::face_off(Class::Thief, 2).join(Green).put(GREEN_A, 11);
    let layout = layout.hand(Red, [Spell::SpellOfSpeed]).with_condition(Red, Taunted, 1);
    let game = layout.with(|position| position[Red].taunted_by = Some(Yellow)).start();
    let actions: Vec<_> = (game.choices().into_iter())
        .filter(|choice| !matches!(choice.cost(), Cost::Free | Cost::Tank | Cost::Rest))
        .collect();
    let stones = [Attack::AimedStone, Attack::SnatchedStone].map(|with| attack(A, with, YELLOW_A));
    assert_eq!(actions, [STRIKE, stones[0], stones[1], Choice::RunningPunch]);
}

#[test]
fn curses_together_deal_1_a_turn_and_stop_at_1_hp_with_nobody_to_fall() {
    let cursed = |piece, hp| {
        let curse = Curse { spell: Spell::MassHex, piece, turns: Some(2) };
        let layout = Layout::face_off(Class::Archer, 3).hp(Red, hp);
        let mut game = layout.with(|position| position[Red].curses = vec![curse; 2]).start();
        (damage(&game.go(D, [1])), game[RED_A].is_up())
    };
    assert_eq!(cursed(A, 12), (vec![(1, 11)], true));
    assert_eq!(cursed(A, 1), (vec![(1, 0)], false));
    assert_eq!(cursed(B, 1), (vec![(1, 1)], true));
}

#[test]
fn a_blessing_heals_1_a_turn() {
    let mut game =
        Layout::runners(Class::Archer).hp(Red, 8).with_condition(Red, Blessed, 2).start();
    game.pass(5);
    assert_eq!((game[Red].hp, game[Red].has(Blessed)), (10, false));
}

#[test]
fn each_level_of_exhaustion_takes_1_off_contests_but_not_saves() {
    let tired = || {
        let layout = Layout::face_off(Class::Archer, 2);
        layout.with(|position| (position[Red].exhaustion, position[Yellow].exhaustion) = (2, 1))
    };
    assert_eq!(totals(&tired().start().play(Red, STRIKE, MISS)), [(3, 20)]);
    assert_eq!(totals(&tired().put(RED_A, 50).start().go(A, [1, 12])), [(10, 11)]);
    assert_eq!(saves(&tired().put(RED_A, 27).start().go(A, [1, 4]))[0].modifier, 0);
}

#[test]
fn a_condition_gained_again_keeps_the_longer_duration() {
    let mut conditions = Conditions::default();
    for (turns, left) in [(2, 2), (1, 2), (3, 3)] {
        conditions.add(Wet, Some(turns));
        assert_eq!(conditions.turns(Wet), Some(left));
    }
}
