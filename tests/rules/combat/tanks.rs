use super::*;

const SHELL: Choice = Choice::Tank(TankMove::Attack(Some(YELLOW_A)));
const DUEL: Choice = Choice::Tank(TankMove::AntiTank(Some(Yellow)));

fn tanks() -> Layout {
    Layout::runners(Class::Archer)
}

fn has_tank_phase(game: &ScriptedGame) -> bool {
    game.choices().iter().any(|choice| choice.cost() == Cost::Tank)
}

#[test]
fn the_shield_adds_1_defence_and_hides_the_tank() {
    let mut game = Layout::face_off(Class::Archer, 2).turn_of(Yellow).start();
    game.play(Yellow, Choice::Tank(TankMove::Shield), []);
    game.pass(1);
    assert!(!game.offers(DUEL));
    assert_eq!(totals(&game.play(Red, STRIKE, MISS)), [(5, 22)]);
}

#[test]
fn the_attack_is_a_plain_d20_for_2d6_at_ones_own_artillery_spaces() {
    for (at, reaches) in [(4, false), (5, true), (6, true), (7, false), (31, false)] {
        assert_eq!(tanks().put(YELLOW_A, at).start().offers(SHELL), reaches, "{at}");
    }
    let mut game = tanks().put(YELLOW_A, 5).score(Red, Score::Attack, 2).start();
    let events = game.play(Red, SHELL, [13, 10, u8::MAX, 1, 15]);
    assert_eq!((totals(&events), game[Yellow].hp), (vec![(13, 12), (15, 7)], 5));
}

#[test]
fn the_anti_tank_deals_1_and_a_tank_that_takes_damage_is_shut_down() {
    for (dice, hp) in [([11, 10], 9), ([20, 10], 8), ([10, 10], 10), ([9, 10], 10)] {
        let mut game = tanks().start();
        game.play(Red, DUEL, dice);
        assert_eq!((game[Yellow].tank.hp, game[Yellow].tank.shut_down), (hp, hp < 10));
    }
}

#[test]
fn a_tank_that_is_shut_down_skips_one_phase() {
    let mut game = tanks().start();
    game.play(Red, DUEL, [11, 10]);
    game.pass(1);
    assert!(!has_tank_phase(&game));
    game.pass(1);
    game.play(Red, Choice::Tank(TankMove::Shield), []);
    game.pass(1);
    assert!(has_tank_phase(&game));
}

#[test]
fn at_0_hp_a_tank_does_nothing_for_the_rest_of_the_game() {
    let mut game = tanks().with(|position| position[Yellow].tank.hp = 1).start();
    game.play(Red, DUEL, [20, 10]);
    game.pass(3);
    assert!(!has_tank_phase(&game));
    game.pass(1);
    assert!(!game.offers(DUEL));
}
