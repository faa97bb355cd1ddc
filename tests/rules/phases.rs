//! The order of a turn.

use super::shorthand::*;

fn costs(game: &ScriptedGame) -> Vec<Cost> {
    let offered = |cost: &Cost| game.choices().iter().any(|choice| choice.cost() == *cost);
    [Cost::Action, Cost::Bonus, Cost::Tank, Cost::Rest].into_iter().filter(offered).collect()
}

#[test]
fn each_phase_closes_those_before_it() {
    use Cost::*;
    let mut game = Layout::face_off(Class::Soldier, 3).companion(Red, 8).start();
    game.play(Red, Choice::Turn(A), []);
    game.play(Red, Choice::DropProne(A), []);
    assert_eq!(costs(&game), [Action, Bonus, Tank, Rest]);
    game.play(Red, Choice::Stance(Stance::Dodge), []);
    assert_eq!(costs(&game), [Bonus, Tank, Rest]);
    assert!(!game.offers(Choice::Turn(A)) && !game.offers(Choice::DropProne(D)));
    game.play(Red, Choice::Rizz, []);
    assert_eq!(costs(&game), [Tank, Rest]);
    game.play(Red, Choice::Tank(TankMove::Shield), []);
    assert_eq!(costs(&game), [Rest]);
    assert!(game.offers(Choice::Pivotal(Pivotal::SecondWind)));
}

#[test]
fn the_first_special_rules_run_once_whichever_phases_are_passed() {
    let all = [Choice::Stance(Stance::Dodge), Choice::Rizz, Choice::Tank(TankMove::Shield)];
    for taken in 0..8 {
        let mut game = Layout::runners(Class::Archer).companion(Red, 8).hp(Red, 2).start();
        for (_, choice) in all.iter().enumerate().filter(|(index, _)| taken >> index & 1 == 1) {
            game.play(Red, *choice, []);
            assert_eq!(game[Red].hp, 3);
        }
        game.pass(1);
        assert_eq!(game[Red].hp, 3);
    }
}

#[test]
fn the_first_special_rules_are_fright_conditions_healing_and_prison() {
    let mut game = Layout::face_off(Class::Archer, 1)
        .put(YELLOW_B, 11)
        .hp(Yellow, 1)
        .hp(Red, 7)
        .with_condition(RED_A, Condition::OnFire, 2)
        .send(RED_B, Place::Prison(Yellow))
        .start();
    let events = game.play(Red, attack(A, Attack::Punch, YELLOW_A), [2, 6, 2, 19]);
    let kind = |event: &Event| match event {
        Event::Save { peril: Peril::Fright, .. } => Some("fright"),
        Event::Damaged { cause: Cause::Fire, .. } => Some("fire"),
        Event::Healed { cause: Cure::Wounded, .. } => Some("healing"),
        Event::Contest { test: Test::Prison, .. } => Some("prison"),
        _ => None,
    };
    let order: Vec<_> = events.iter().filter_map(kind).collect();
    assert_eq!(order, ["fright", "fire", "healing", "prison"]);
}

#[test]
fn a_party_at_or_below_half_its_hp_heals_1() {
    for (before, after) in [(7, 8), (8, 8)] {
        let layout = Layout::runners(Class::Archer).score(Red, Score::Constitution, 1);
        let mut game = layout.hp(Red, before).start();
        game.pass(1);
        assert_eq!(game[Red].hp, after);
    }
}

#[test]
fn a_turn_begins_with_the_reaction_and_a_card() {
    let mut game = Layout::runners(Class::Archer).with(|p| p[Yellow].reactions = 0).start();
    assert_eq!((game[Yellow].reactions, game[Yellow].cards), (0, 0));
    game.pass(1);
    assert_eq!((game[Yellow].reactions, game[Yellow].cards), (1, 1));
}

#[test]
fn only_the_party_asked_may_choose() {
    let mut game = Layout::runners(Class::Archer).start();
    assert_eq!(game.apply(Yellow, Choice::Roll), Err(Refusal::NotAsked));
    assert_eq!(game.apply(Green, Choice::Roll), Err(Refusal::NotPlaying));
    assert_eq!(game.apply(Red, Choice::Move(D)), Err(Refusal::Illegal));
}

#[test]
fn each_piece_is_turned_by_choice_once_a_turn() {
    let mut game = Layout::face_off(Class::Soldier, 3).put(Red.piece(B), 20).start();
    game.play(Red, Choice::Turn(A), []);
    assert!(!game.offers(Choice::Turn(A)) && game.offers(Choice::Turn(B)));
}
