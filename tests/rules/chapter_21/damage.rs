use StructureKind::*;

use super::*;

fn shoot(site: Site) -> Choice {
    attack(A, Attack::Weapon, site.id())
}

#[test]
fn s21_3_damage_comes_off_a_sites_work_points_and_destroys_it_at_0() {
    let turret = site(Turret, 27);
    let layout = || Layout::runners(Class::Archer).put(RED_A, 27).begun(turret, 4).start();
    let mut game = layout();
    game.play(Red, shoot(turret), [11, 3, NO_STUN]);
    assert_eq!(game.points(turret), Some(1));
    let mut game = layout();
    game.play(Red, shoot(turret), [11, 4]);
    assert_eq!(game.points(turret), None);
}

#[test]
fn s21_4_an_attack_must_tie_or_beat_the_armour_class() {
    let book = [
        (site(Cannon, 27), 12),
        (site(HolyIdol, 27), 10),
        (teleporter(27, 35), 12),
        (site(Turret, 27), 14),
        (site(WorkBench, 27), 14),
        (site(Rails, 27), 12),
    ];
    for (site, armour_class) in book {
        let game = near_enemy_structure(Class::Archer, 27, site).start();
        let missed = game.clone().play(Red, shoot(site), [armour_class - 4]);
        assert_eq!(damage(&missed), []);
        let tied = game.clone().play(Red, shoot(site), [armour_class - 3, 1]);
        assert_eq!(damage(&tied)[0].0, 1, "a tie is a full hit on {site:?}");
    }
}

#[test]
fn s21_8_increased_armor_adds_engineering_to_the_armour_class() {
    let cannon = site(Cannon, 27);
    let mut game = near_enemy_structure(Class::Archer, 27, cannon)
        .focus(Yellow, Focus::IncreasedArmor, 2)
        .start();
    assert_eq!(totals(&game.play(Red, shoot(cannon), [10])), [(13, 14)]);
}

#[test]
fn s21_4_a_structure_can_be_punched_but_not_shoved_or_grappled() {
    let cannon = site(Cannon, 27);
    let mut game = near_enemy_structure(Class::Archer, 27, cannon).turned(RED_A).start();
    assert!(!game.offers(attack(A, Attack::Shove, cannon.id())));
    assert!(!game.offers(attack(A, Attack::Grapple, cannon.id())));
    game.play(Red, attack(A, Attack::Punch, cannon.id()), [2]);
    assert_eq!((game.points(cannon), game[Yellow].hp), (Some(14), 12));
}

#[test]
fn s21_4_a_structure_is_one_further_than_the_space_beside_it() {
    let cannon = site(Cannon, 29);
    assert!(near_enemy_structure(Class::Wizard, 27, cannon).start().offers(shoot(cannon)));
    assert!(!near_enemy_structure(Class::Wizard, 26, cannon).start().offers(shoot(cannon)));
    assert!(
        !near_enemy_structure(Class::Wizard, 27, cannon)
            .put(YELLOW_A, 29)
            .start()
            .offers(shoot(cannon))
    );
}

#[test]
fn s21_4_more_than_1_damage_risks_a_stun_that_spares_the_party() {
    let bench = site(WorkBench, 27);
    for (face, stunned) in [(3, true), (4, false)] {
        let mut game = near_enemy_structure(Class::Archer, 27, bench)
            .score(Yellow, Score::Constitution, 2)
            .start();
        game.play(Red, shoot(bench), [15, 4, face]);
        assert_eq!(game.position().has(bench.id(), Condition::Stunned), stunned);
        assert!(!game[Yellow].has(Condition::Stunned));
        game.pass(2);
        assert!(!game.position().has(bench.id(), Condition::Stunned));
    }
}

#[test]
fn s21_4_at_0_hp_the_space_is_free_again() {
    let bench = site(WorkBench, 27);
    let mut game = near_enemy_structure(Class::Archer, 27, bench).start();
    game.play(Red, shoot(bench), [20, 6]);
    assert_eq!(game.points(bench), None);
    game.pass(1);
    assert!(game.offers(fortify(site(Cannon, 27))));
}

#[test]
fn s21_5_a_cursed_structure_takes_1_in_each_of_its_owners_turns() {
    let turret = site(Turret, 0);
    let layout = Layout::runners(Class::Archer).built(turret);
    let mut game = layout.with_condition(turret.id(), Condition::Cursed, 2).start();
    for left in [14, 13, 13] {
        game.pass(2);
        assert_eq!((game.points(turret), game[Red].hp), (Some(left), 12));
    }
}

#[test]
fn s21_10_a_teleporters_pads_share_their_hp_and_fall_together() {
    let pads = teleporter(26, 29);
    let exit = StructureId { kind: Teleporter, plot: plot(29) };
    let layout = near_enemy_structure(Class::Archer, 28, pads);
    let mut game = layout.with(|position| position[Yellow].structures[0].points = 2).start();
    game.play(Red, attack(A, Attack::Weapon, exit), [15, 1]);
    assert_eq!(game.points(pads), Some(1));
    game.play(Red, attack(A, Attack::DoubleShot, exit), [15, 15, 1]);
    assert_eq!(game[Yellow].structures, []);
}
