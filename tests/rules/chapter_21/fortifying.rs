use StructureKind::*;

use super::*;

fn builder() -> Layout {
    Layout::runners(Class::Archer)
}

fn sites(game: &ScriptedGame) -> Vec<Site> {
    let site = |choice| match choice {
        Choice::Fortify { site, .. } => Some(site),
        _ => None,
    };
    game.choices().into_iter().filter_map(site).collect()
}

#[test]
fn s21_2_one_builds_on_the_structure_spaces_of_ones_own_yard() {
    let turrets = sites(&builder().start()).into_iter().filter(|site| site.kind == Turret);
    let beside: Vec<_> = turrets.map(|site| site.plot.beside().number()).collect();
    assert_eq!(beside, [0, 1, 2, 3, 6, 7, 8, 9]);
}

#[test]
fn s21_2_each_piece_in_the_yard_or_beside_the_site_adds_a_point() {
    let turret = site(Turret, 1);
    let points = |layout: Layout, dice: &[u8]| {
        let mut game = layout.start();
        game.play(Red, fortify(turret), dice.iter().copied());
        game.points(turret)
    };
    assert_eq!(points(builder(), &[]), Some(3));
    assert_eq!(points(builder().put(RED_A, 1), &[]), Some(3));
    assert_eq!(points(builder().put(RED_A, 2), &[]), Some(2));
    assert_eq!(points(builder().put(YELLOW_A, 1), &[]), Some(3));
    assert_eq!(points(builder().send(RED_A, Place::Prison(Yellow)), &[2, 19]), Some(2));
    assert_eq!(points(builder().companion(Red, 8), &[]), Some(4));
}

#[test]
fn s21_2_work_worth_nothing_is_not_offered() {
    let game = builder().put(RED_A, 3).put(RED_B, 12).put(RED_C, 13).start();
    assert!(game.offers(fortify(site(Turret, 3))));
    assert!(sites(&game).iter().all(|site| site.takes(plot(3))));
}

#[test]
fn s21_2_a_party_has_one_structure_finished_or_not_besides_rails() {
    let others = |layout: Layout| -> Vec<_> {
        sites(&layout.start()).into_iter().filter(|site| site.kind != Rails).collect()
    };
    assert_eq!(others(builder().built(site(Turret, 1))), []);
    assert_eq!(others(builder().begun(site(Turret, 1), 3)), [site(Turret, 1)]);
    assert!(others(builder().built(site(Rails, 1))).contains(&site(Cannon, 2)));
}

#[test]
fn s21_2_a_teleporters_two_pads_share_their_work() {
    let mut game = builder().put(RED_A, 0).put(RED_B, 9).start();
    assert_eq!(sites(&game).iter().filter(|site| site.kind == Teleporter).count(), 8 * 7 / 2);
    game.play(Red, fortify(teleporter(0, 9)), []);
    assert_eq!((game[Red].structures.len(), game.points(teleporter(0, 9))), (1, Some(3)));
}

#[test]
fn s21_2_an_action_or_a_bonus_action_destroys_ones_own() {
    let turret = site(Turret, 1);
    for bonus in [false, true] {
        let mut game = builder().built(turret).start();
        game.play(Red, Choice::Demolish { target: turret.id(), bonus }, []);
        assert_eq!((game.points(turret), game.position().turn.bonus_spent), (None, bonus));
        game.pass(2);
        assert!(game.offers(fortify(site(Cannon, 1))));
    }
}

#[test]
fn s21_2_destroying_needs_a_piece_in_the_yard_or_beside_it() {
    let turret = site(Turret, 1);
    for (at, able) in [(1, true), (2, false)] {
        let game = builder().built(turret).put(RED_A, at).put(RED_B, 12).put(RED_C, 13).start();
        assert_eq!(game.offers(Choice::Demolish { target: turret.id(), bonus: false }), able);
    }
}

#[test]
fn s21_3_a_site_does_nothing_until_it_is_finished() {
    let turret = site(Turret, 1);
    let mut game = builder().begun(turret, 10).put(YELLOW_A, 0).start();
    assert!(!game.offers(Choice::Fire(YELLOW_A.into())));
    game.play(Red, fortify(turret), []);
    game.pass(1);
    game.go(D, [1, 1, 1, 1, 1]);
    assert!(game.offers(Choice::Fire(YELLOW_A.into())));
}

#[test]
fn s21_10_and_21_12_each_structure_has_the_books_work_points_and_hp() {
    let book = [
        (site(Cannon, 0), 15, 15),
        (site(HolyIdol, 0), 10, 15),
        (teleporter(0, 1), 20, 20),
        (site(Turret, 0), 12, 15),
        (site(WorkBench, 0), 15, 12),
        (site(Rails, 0), 5, 10),
    ];
    for (site, work, hp) in book {
        // Three pieces are in the yard.
        for (before, after) in [(work - 4, (false, work - 1)), (work - 3, (true, hp))] {
            let mut game = builder().begun(site, before).start();
            game.play(Red, fortify(site), []);
            let structure = game[Red].structures[0];
            assert_eq!((structure.built, structure.points), after, "{site:?}");
        }
    }
}

#[test]
fn s21_8_increased_fortitude_adds_engineering_to_hp() {
    let turret = site(Turret, 0);
    for (focus, engineering, hp) in [
        (Focus::IncreasedFortitude, 2, 17),
        (Focus::IncreasedFortitude, -1, 14),
        (Focus::IncreasedArmor, 2, 15),
    ] {
        let mut game = builder().focus(Red, focus, engineering).begun(turret, 11).start();
        game.play(Red, fortify(turret), []);
        assert_eq!(game.points(turret), Some(hp));
    }
}

#[test]
fn overtime_spends_the_bonus_action_on_one_more_point() {
    let turret = site(Turret, 0);
    let overtime = Choice::Fortify { site: turret, overtime: true };
    assert!(!builder().start().offers(overtime));
    let mut game = builder().perk(Red, Perk::Overtime).companion(Red, 8).start();
    game.play(Red, overtime, []);
    assert_eq!(game.points(turret), Some(5));
    assert!(!game.offers(Choice::Rizz));
}
