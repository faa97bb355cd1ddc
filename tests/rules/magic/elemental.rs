//! Section 13.9. The dice come as the caster's d20, each defender's, the damage, and stun rolls.

use super::fixtures::*;

#[test]
fn s13_9_fireball_deals_2d4_win_lose_or_tie_and_ignites_unless_it_loses() {
    let tie = tying(&face_off(Wizard, Fireball, 3).start());
    for (offence, defence, ignites) in [(HIGH, LOW, true), (tie, 10, true), (LOW, HIGH, false)] {
        let dice = [offence, defence, 2, 3, NO_STUN];
        let game = after(face_off(Wizard, Fireball, 3), at(Fireball, FOE), dice);
        assert_eq!((game[Yellow].hp, game[FOE].has(OnFire)), (7, ignites));
    }
}

#[test]
fn s13_9_fireball_burns_for_two_turns() {
    let dice = [HIGH, LOW, 1, 1, NO_STUN];
    let mut game = after(face_off(Wizard, Fireball, 3), at(Fireball, FOE), dice);
    assert_eq!(damage_by_target(&idle(&mut game, 6)), [(FOE.into(), 1); 2]);
    assert!(!game[FOE].has(OnFire));
}

#[test]
fn s13_9_fireball_hits_both_neighbours_nearest_first_the_caster_too() {
    let layout = face_off(Wizard, Fireball, 1).put(FRIEND, 14).put(OTHER_FOE, 15);
    let mut game = layout.start();
    let events = game.play(Red, at(Fireball, FOE), [10, HIGH, LOW, LOW, 1, 2, NO_STUN, NO_STUN]);
    assert_eq!(damage_by_target(&events), [CASTER, FOE, FRIEND].map(|piece| (piece.into(), 3)));
    let burning = [CASTER, FOE, FRIEND, OTHER_FOE].map(|piece| game[piece].has(OnFire));
    assert_eq!(burning, [false, true, true, false]);
}

#[test]
fn s13_9_fireball_goes_neither_round_a_corner_nor_across_a_divide() {
    for (caster, target) in [(8, 10), (15, 17)] {
        let layout = caster_with(Wizard, Fireball).put(CASTER, caster).put(FOE, target);
        let dice = [HIGH, LOW, 1, 1, NO_STUN];
        assert_eq!(
            after(layout.put(OTHER_FOE, target + 1), at(Fireball, FOE), dice)[Yellow].hp,
            10
        );
    }
}

#[test]
fn s13_9_fireball_skips_the_unconscious() {
    let layout = face_off(Wizard, Fireball, 2).put(OTHER_FOE, 15);
    let layout = layout.with(piece_has(OTHER_FOE, Unconscious));
    assert_eq!(after(layout, at(Fireball, FOE), [HIGH, LOW, 1, 1, NO_STUN])[Yellow].hp, 10);
}

#[test]
fn s13_9_fireball_causes_one_stun_roll_a_party_and_none_if_a_piece_fell() {
    let pair = || face_off(Wizard, Fireball, 2).put(OTHER_FOE, 15);
    for (face, stunned) in [(4, false), (3, true)] {
        let game = after(pair(), at(Fireball, FOE), [LOW, HIGH, HIGH, 1, 1, face]);
        assert_eq!(game[Yellow].has(Stunned), stunned);
    }
    let game = after(pair().with(down_to(Yellow, 2)), at(Fireball, FOE), [LOW, HIGH, HIGH, 1, 1]);
    assert!(game[FOE].has(Unconscious) && game[OTHER_FOE].is_up());
    assert_eq!(game[Yellow].hp, 10);
}

#[test]
fn s13_9_fireball_ignites_nothing_wet_and_nothing_in_the_rain() {
    let wet = face_off(Wizard, Fireball, 3).with(piece_has(FOE, Wet));
    let rain = face_off(Wizard, Fireball, 3).with(|position| position.weather = Weather::Rain);
    for layout in [wet, rain] {
        let game = after(layout, at(Fireball, FOE), [HIGH, LOW, 1, 1, NO_STUN]);
        assert_eq!((game[Yellow].hp, game[FOE].has(OnFire)), (10, false));
    }
}

#[test]
fn s13_9_fireball_meets_a_creatures_armour_class() {
    for (face, ignites) in [(8, true), (7, false)] {
        let layout = caster_with(Wizard, Fireball).with(zombie_on(15));
        let zombie = creature(&after(layout, at(Fireball, ZOMBIE), [face, 1, 2]), ZOMBIE);
        assert_eq!((zombie.hp, zombie.conditions.has(OnFire)), (1, ignites));
    }
}

#[test]
fn s13_9_fireball_damages_a_structure_which_does_not_burn() {
    let (layout, bench) = facing_work_bench(Wizard, Fireball, 3);
    let game = after(layout, at(Fireball, bench), [HIGH, 2, 3, NO_STUN]);
    assert_eq!((structure_hp(&game, bench), game.position().has(bench, OnFire)), (7, false));
}

#[test]
fn s13_9_a_natural_20_doubles_the_damage_only_to_those_that_it_beats() {
    let layout = face_off(Wizard, Fireball, 2).put(OTHER_FOE, 15);
    let events = layout.start().play(Red, at(Fireball, FOE), [20, HIGH, 20, 1, 2, NO_STUN]);
    assert_eq!(damage_by_target(&events), [(FOE.into(), 6), (OTHER_FOE.into(), 3)]);
}

#[test]
fn appendix_a_a_natural_20_that_meets_another_is_no_critical_hit() {
    let layout = face_off(Wizard, Splash, 1).score(Red, Score::Magic, 2);
    let layout = layout.score(Yellow, Score::Dexterity, -2);
    assert_eq!(after(layout, at(Splash, FOE), [20, 20, 1, 2, NO_STUN])[Yellow].hp, 9);
}

#[test]
fn s13_9_splash_always_wets_and_deals_2d4_on_a_win_or_half_on_a_tie() {
    let tie = tying(&face_off(Wizard, Splash, 1).start());
    for (dice, hp) in [
        (vec![HIGH, LOW, 2, 3, NO_STUN], 7),
        (vec![tie, 10, 2, 3, NO_STUN], 10),
        (vec![LOW, HIGH], 12),
    ] {
        let game = after(face_off(Wizard, Splash, 1), at(Splash, FOE), dice);
        assert_eq!((game[Yellow].hp, game[FOE].conditions.turns(Wet)), (hp, Some(2)));
    }
}

#[test]
fn s13_9_splash_puts_a_fire_out() {
    let layout = face_off(Wizard, Splash, 1).with(piece_has(FOE, OnFire));
    assert!(!after(layout, at(Splash, FOE), [LOW, HIGH])[FOE].has(OnFire));
}

#[test]
fn s13_9_splash_must_meet_a_structures_armour_class() {
    for (dice, hp) in [(vec![15, 2, 3, NO_STUN], 7), (vec![14], 12)] {
        let (layout, bench) = facing_work_bench(Wizard, Splash, 2);
        assert_eq!(structure_hp(&after(layout, at(Splash, bench), dice), bench), hp);
    }
}

#[test]
fn s13_9_vine_whip_deals_3d4_or_half_on_a_loss_or_a_tie() {
    let tie = tying(&face_off(Wizard, VineWhip, 3).start());
    for (offence, defence, hp) in [(HIGH, LOW, 5), (tie, 10, 9), (LOW, HIGH, 9)] {
        let game =
            after(face_off(Wizard, VineWhip, 3), WHIP, [3, offence, defence, 1, 2, 4, NO_STUN]);
        assert_eq!(game[Yellow].hp, hp);
    }
}

#[test]
fn s13_9_vine_whip_reaches_a_d6_and_magic_but_at_least_1() {
    let whip =
        |magic, distance| face_off(Wizard, VineWhip, distance).score(Red, Score::Magic, magic);
    assert_eq!(after(whip(2, 4), WHIP, [2, HIGH, LOW, 1, 1, 1, NO_STUN])[Yellow].hp, 9);
    assert_eq!(after(whip(2, 4), WHIP, [1])[Yellow].hp, 12);
    assert_eq!(after(whip(-2, 1), WHIP, [1, HIGH, LOW, 1, 1, 1, NO_STUN])[Yellow].hp, 9);
}

#[test]
fn s13_9_vine_whip_lashes_friend_and_foe_round_a_corner_against_one_roll() {
    let layout = caster_with(Wizard, VineWhip).put(CASTER, 9).put(FRIEND, 11).put(FOE, 14);
    let events = layout.start().play(Red, WHIP, [5, 10, HIGH, LOW, 2, 2, 2, NO_STUN, NO_STUN]);
    assert_eq!(damage_by_target(&events), [(FRIEND.into(), 3), (FOE.into(), 6)]);
}

#[test]
fn s13_9_vine_whip_stops_at_a_great_divide() {
    let layout = caster_with(Wizard, VineWhip).put(CASTER, 16).put(FOE, 17).put(OTHER_FOE, 18);
    assert_eq!(after(layout, WHIP, [6, HIGH, LOW, 1, 1, 1, NO_STUN])[Yellow].hp, 9);
}

#[test]
fn s13_9_vine_whip_lashes_structures_and_creatures() {
    let (layout, bench) = facing_work_bench(Wizard, VineWhip, 2);
    let game = after(layout.with(zombie_on(28)), WHIP, [3, 10, 1, 1, 1]);
    assert_eq!((structure_hp(&game, bench), creature(&game, ZOMBIE).hp), (11, 1));
}

#[test]
fn s13_9_wind_charge_always_pushes_a_d4_and_deals_a_d4_on_a_win_or_half_on_a_tie() {
    let tie = tying(&face_off(Wizard, WindCharge, 3).start());
    for (dice, hp) in
        [(vec![HIGH, LOW, 4, 3, NO_STUN], 9), (vec![tie, 10, 4, 3], 11), (vec![LOW, HIGH, 4], 12)]
    {
        let game = after(face_off(Wizard, WindCharge, 3), at(WindCharge, FOE), dice);
        assert_eq!((game[Yellow].hp, game.at(FOE)), (hp, Some(19)));
    }
}

#[test]
fn s13_9_wind_charge_pushes_the_way_that_its_caster_faces() {
    let game =
        after(caster_with(Wizard, WindCharge).put(FOE, 11), at(WindCharge, FOE), [LOW, HIGH, 2]);
    assert_eq!((game.at(FOE), game[FOE].facing), (Some(9), Direction::Forward));
}

#[test]
fn s13_9_wind_charge_pushes_a_teammate_with_no_contest_and_no_damage() {
    let game = after(caster_with(Wizard, WindCharge).put(FRIEND, 14), at(WindCharge, FRIEND), [3]);
    assert_eq!((game.at(FRIEND), game[Red].hp), (Some(17), 12));
}

#[test]
fn s13_9_wind_charge_stops_at_the_targets_own_door_and_start() {
    for (caster, target, end) in [(20, 22, 24), (29, 27, 26)] {
        let layout = caster_with(Wizard, WindCharge).put(CASTER, caster).put(FOE, target);
        assert_eq!(after(layout, at(WindCharge, FOE), [LOW, HIGH, 4]).at(FOE), Some(end));
    }
}

#[test]
fn s13_9_wind_charge_pushes_past_a_taken_space_and_ambushes_nobody() {
    let layout = face_off(Wizard, WindCharge, 1).put(FRIEND, 15);
    let game = after(layout, at(WindCharge, FOE), [LOW, HIGH, 2]);
    assert_eq!((game.at(FOE), game.at(FRIEND)), (Some(16), Some(15)));
}

#[test]
fn s13_9_wind_charge_moves_a_creature_but_only_damages_a_structure() {
    let game = after(
        caster_with(Wizard, WindCharge).with(zombie_on(14)),
        at(WindCharge, ZOMBIE),
        [8, 3, 1],
    );
    assert_eq!((creature(&game, ZOMBIE).space, creature(&game, ZOMBIE).hp), (space(17), 3));
    let (layout, bench) = facing_work_bench(Wizard, WindCharge, 3);
    assert_eq!(structure_hp(&after(layout, at(WindCharge, bench), [14, 1]), bench), 11);
}

#[test]
fn s13_9_an_area_hits_a_teleporter_once_however_many_pads_it_covers() {
    let pad = StructureId { kind: StructureKind::Teleporter, plot: plot(27) };
    for (spell, choice, dice) in [
        (Fireball, at(Fireball, pad), vec![HIGH, 1, 2, NO_STUN]),
        (VineWhip, WHIP, vec![6, HIGH, 1, 1, 1, NO_STUN]),
    ] {
        let layout = caster_with(Wizard, spell).put(CASTER, 25).with(with_structure(pad));
        let layout = layout.with(|p| p[Yellow].structures[0].site.exit = Some(plot(28)));
        assert_eq!(structure_hp(&after(layout, choice, dice), pad), 17);
    }
}
