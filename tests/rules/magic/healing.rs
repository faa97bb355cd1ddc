//! Section 13.11.

use super::fixtures::*;

fn cursed(position: &mut Position) {
    position[Red].curses.push(Curse { spell: CurseOfTheStable, piece: A, turns: None });
}

#[test]
fn s13_11_heal_ailments_clears_its_target_of_good_and_bad_and_no_other_piece() {
    let layout = caster_with(Soldier, HealAilments).put(FRIEND, 14).with(piece_has(CASTER, Prone));
    let layout = layout.with(piece_has(FRIEND, OnFire)).with(piece_has(FRIEND, Airborne));
    let game = after(layout, at(HealAilments, FRIEND), []);
    assert!(game[FRIEND].conditions.is_empty() && game[CASTER].has(Prone));
}

#[test]
fn s13_11_heal_ailments_clears_the_party_but_leaves_exhaustion() {
    let layout = caster_with(Soldier, HealAilments).with(cursed).with(|p| p[Red].exhaustion = 2);
    let game = after(layout, on_self(HealAilments), []);
    assert_eq!((game[Red].has(Cursed), game[Red].exhaustion), (false, 2));
    let layout = caster_with(Soldier, HealAilments).with(party_has(Red, Blessed));
    assert!(!after(layout, on_self(HealAilments), [])[Red].has(Blessed));
}

#[test]
fn s13_11_heal_ailments_wakes_a_teammate_within_2() {
    let fallen = |number| {
        caster_with(Soldier, HealAilments).put(FRIEND, number).with(piece_has(FRIEND, Unconscious))
    };
    assert!(after(fallen(14), at(HealAilments, FRIEND), [])[FRIEND].is_up());
    assert_eq!(aims(&fallen(15).start(), HealAilments), [Aim::Own]);
}

#[test]
fn s13_11_healing_remarks_heals_2d6_and_magic_up_to_the_maximum() {
    for (magic, friend, dice, hp) in
        [(2, 15, [1, 2], 8), (2, 17, [2, 2], 7), (0, 15, [6, 6], 12), (-2, 15, [1, 1], 3)]
    {
        let layout = caster_with(Soldier, HealingRemarks).score(Red, Score::Magic, magic);
        let mut game = layout.put(FRIEND, friend).with(down_to(Red, 3)).start();
        let events = game.play(Red, at(HealingRemarks, FRIEND), dice);
        let healed = events.iter().find_map(|event| match event {
            Event::Healed { cause: Cure::Spell(_), hp, .. } => Some(*hp),
            _ => None,
        });
        assert_eq!(healed, Some(hp), "Magic {magic} and {dice:?}");
    }
}

#[test]
fn s13_11_healing_remarks_needs_another_conscious_piece_of_the_party() {
    assert_eq!(aims(&face_off(Soldier, HealingRemarks, 1).start(), HealingRemarks), []);
    let fallen =
        caster_with(Soldier, HealingRemarks).put(FRIEND, 13).with(piece_has(FRIEND, Unconscious));
    assert_eq!(aims(&fallen.start(), HealingRemarks), []);
}

#[test]
fn s13_11_parasite_heals_what_its_d4_deals_up_to_the_maximum() {
    for (before, healed) in [(7, 10), (11, 12)] {
        let layout = face_off(Soldier, Parasite, 1).with(down_to(Red, before));
        let game = after(layout, at(Parasite, FOE), [3, NO_STUN]);
        assert_eq!((game[Red].hp, game[Yellow].hp), (healed, 9));
    }
}

#[test]
fn s13_11_parasite_feeds_on_a_creature_or_a_structure() {
    let layout = caster_with(Soldier, Parasite).with(zombie_on(13)).with(down_to(Red, 7));
    let game = after(layout, at(Parasite, ZOMBIE), [4]);
    assert_eq!((game[Red].hp, game.position().creature(ZOMBIE)), (11, None));

    let (layout, bench) = facing_work_bench(Soldier, Parasite, 2);
    let game = after(layout.put(CASTER, 26).with(down_to(Red, 7)), at(Parasite, bench), [1]);
    assert_eq!((game[Red].hp, structure_hp(&game, bench)), (8, 11));
}

#[test]
fn s13_11_special_blessings_heal_1_on_each_of_the_next_3_and_magic_turns() {
    for (magic, hp) in [(-2, 8), (0, 10), (1, 11)] {
        let layout = caster_with(Soldier, SpecialBlessings).score(Red, Score::Magic, magic);
        let mut game = after(layout.with(down_to(Red, 7)), on_self(SpecialBlessings), []);
        assert_eq!(game[Red].hp, 7);
        idle(&mut game, 11);
        assert_eq!((game[Red].hp, game[Red].has(Blessed)), (hp, false));
    }
}

#[test]
fn s13_11_special_blessings_end_a_curse() {
    let game =
        after(caster_with(Soldier, SpecialBlessings).with(cursed), on_self(SpecialBlessings), []);
    assert_eq!((game[Red].has(Cursed), game[Red].hp), (false, 12));
}

#[test]
fn s13_11_special_blessings_are_ended_by_a_curse() {
    let layout = face_off(Witch, CurseOfTheStable, 1).with(party_has(Yellow, Blessed));
    assert!(!after(layout, at(CurseOfTheStable, FOE), [])[Yellow].has(Blessed));
}
