use Class::*;

use super::*;

fn second_shot() -> Choice {
    attack(A, Attack::DoubleShot, YELLOW_A)
}

#[test]
fn each_weapon_has_its_range_die_and_stun_factor() {
    for (class, range, sides, stun) in [
        (Archer, 5, 6, 0),
        (Engineer, 4, 8, 1),
        (Soldier, 1, 10, 2),
        (Druid, 3, 8, 1),
        (Thief, 3, 6, 0),
        (Wizard, 3, 4, 0),
        (Witch, 3, 4, 0),
    ] {
        assert!(!Layout::face_off(class, range + 1).start().offers(STRIKE), "{class:?}");
        let mut game = Layout::face_off(class, range).start();
        let events = game.play(Red, STRIKE, [19, 2, u8::MAX, 19]);
        assert_eq!(game[Yellow].hp, 12 - sides, "{class:?}");
        assert_eq!(totals(&events)[1], (19, i16::from(sides) + stun), "{class:?}");
    }
}

#[test]
fn each_weapon_has_its_ammunition() {
    for (class, start, most, supply) in [
        (Archer, 5, 10, 3),
        (Engineer, 3, 6, 2),
        (Druid, 1, 2, 1),
        (Thief, 3, 4, 2),
        (Witch, 3, 6, 2),
    ] {
        assert_eq!(Layout::runners(class).start()[Red].ammunition, start);
        for (before, after) in [(0, supply), (most, most)] {
            let layout = Layout::runners(class).with(|p| (p.day, p[Red].ammunition) = (6, before));
            let mut game = layout.start();
            game.pass(2);
            assert_eq!(game[Red].ammunition, after, "{class:?}");
        }
    }
}

#[test]
fn damage_is_at_least_1() {
    let mut game = Layout::face_off(Archer, 2).score(Red, Score::Attack, -2).start();
    assert_eq!(damage(&game.play(Red, STRIKE, [19, 2, 1])), [(1, 11)]);
}

#[test]
fn a_shot_spends_ammunition_hit_or_miss_but_melee_needs_none() {
    for (class, distance, spent) in [(Archer, 1, 1), (Thief, 2, 1), (Thief, 1, 0), (Soldier, 1, 0)]
    {
        let with = |n| Layout::face_off(class, distance).with(|p| p[Red].ammunition = n).start();
        assert_eq!(with(0).offers(STRIKE), spent == 0, "{class:?} at {distance}");
        let mut game = with(spent);
        game.play(Red, STRIKE, MISS);
        assert_eq!(game[Red].ammunition, 0);
    }
}

#[test]
fn a_double_shot_follows_a_ranged_attack_at_disadvantage() {
    let mut game = Layout::face_off(Archer, 2).start();
    assert!(!game.offers(second_shot()));
    game.play(Red, STRIKE, MISS);
    assert_eq!(totals(&game.play(Red, second_shot(), [18, 4, 10])), [(7, 12)]);
    assert_eq!(game[Red].ammunition, 3);
    assert!(!game.offers(second_shot()));
}

#[test]
fn no_double_shot_follows_a_slow_weapon_melee_or_the_last_shot() {
    for (class, distance) in [(Engineer, 2), (Thief, 1), (Soldier, 1), (Druid, 2)] {
        let mut game = Layout::face_off(class, distance).start();
        game.play(Red, STRIKE, MISS);
        assert!(!game.offers(second_shot()), "{class:?}");
    }
}

#[test]
fn range_stops_at_a_corner_and_at_the_first_piece_or_creature() {
    let reaches = |from, to| {
        Layout::runners(Archer).put(RED_A, from).put(YELLOW_A, to).start().offers(STRIKE)
    };
    assert!(reaches(8, 10) && reaches(10, 12) && reaches(10, 8));
    assert!(!reaches(9, 11) && !reaches(11, 13));
    assert!(!Layout::face_off(Archer, 3).put(RED_B, 13).start().offers(STRIKE));
    assert!(!Layout::face_off(Archer, 3).creature(ZOMBIE, 13).start().offers(STRIKE));
}

#[test]
fn only_in_its_homefield_a_piece_shoots_across_the_divide_with_intelligence() {
    let across = |from, to| {
        let layout = Layout::runners(Archer).put(RED_A, from).put(YELLOW_A, to);
        layout.score(Red, Score::Intelligence, -1).score(Red, Score::Dexterity, 2).start()
    };
    assert_eq!(totals(&across(3, 7).play(Red, STRIKE, MISS)), [(4, 21)]);
    assert_eq!(totals(&across(7, 3).play(Red, STRIKE, MISS)), [(4, 21)]);
    assert_eq!(totals(&across(1, 3).play(Red, STRIKE, MISS)), [(7, 21)]);
    assert!(!across(16, 19).offers(STRIKE));
    assert!(!across(4, 5).offers(attack(A, Attack::Punch, YELLOW_A)));
}

#[test]
fn an_action_turns_the_piece_but_a_double_shot_cannot() {
    let layout = Layout::runners(Archer).put(YELLOW_A, 12).put(RED_A, 14).put(YELLOW_B, 16);
    let mut game = layout.start();
    game.play(Red, STRIKE, MISS);
    assert_eq!(game[RED_A].facing, Direction::Backward);
    assert!(game.offers(second_shot()) && !game.offers(attack(A, Attack::DoubleShot, YELLOW_B)));
}

#[test]
fn fog_caps_a_range_at_2() {
    let reaches = |far| Layout::face_off(Archer, far).weather(Weather::Fog).start().offers(STRIKE);
    assert!(reaches(2) && !reaches(3));
}
