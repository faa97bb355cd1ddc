//! Section 13.8.

use super::fixtures::*;

/// Without the two far-off pieces D, which would be enemies to warp to.
fn warp(from: u8, foes: &[u8]) -> Layout {
    let layout = Layout::duel(Soldier, Archer).hand(Red, [ExplosiveWarp]).put(CASTER, from);
    Yellow.pieces().zip(foes).fold(layout, |layout, (foe, number)| layout.put(foe, *number))
}

fn warps_to(layout: Layout) -> Option<u8> {
    let mut game = layout.start();
    let landing = game.view(Red).landing(on_self(ExplosiveWarp));
    is_open(&game, on_self(ExplosiveWarp)).then(|| game.play(Red, on_self(ExplosiveWarp), []))?;
    assert_eq!(landing.map(|landing| landing.to), Some(game[CASTER].place));
    game.at(CASTER)
}

#[test]
fn s13_8_explosive_warp_lands_behind_the_nearest_enemy_ahead_on_a_tie() {
    assert_eq!(warps_to(warp(12, &[22, 40])), Some(21));
    assert_eq!(warps_to(warp(12, &[22, 9])), Some(8));
    assert_eq!(warps_to(warp(12, &[8, 16])), Some(15));
}

#[test]
fn s13_8_explosive_warp_takes_the_next_free_space_back() {
    assert_eq!(warps_to(warp(12, &[22]).put(FRIEND, 21).with(zombie_on(20))), Some(19));
}

#[test]
fn s13_8_explosive_warp_never_counts_across_the_gap_between_door_and_start() {
    assert_eq!(warps_to(warp(0, &[50, 20])), Some(19));
    assert_eq!(warps_to(warp(0, &[51])), None);
}

#[test]
fn s13_8_explosive_warp_needs_an_enemy_with_room_behind_it() {
    assert_eq!(warps_to(warp(12, &[])), None);
    assert_eq!(warps_to(warp(12, &[0])), None);
}

#[test]
fn s13_8_explosive_warp_costs_the_free_roll() {
    let mut game = after(warp(12, &[22]), on_self(ExplosiveWarp), []);
    game.play(Red, Choice::Roll, []);
    assert_eq!((game.at(CASTER), game.position().turn.seat), (Some(21), Yellow));
}

#[test]
fn s13_8_magic_missile_fires_three_darts_and_one_for_each_magic_left_after_its_band() {
    for (magic, distance, darts) in [(0, 3, 3), (2, 3, 5), (-2, 1, 1), (0, 4, 2), (2, 5, 3)] {
        let game =
            face_off(Soldier, MagicMissile, distance).score(Red, Score::Magic, magic).start();
        let volley = Aim::Several(std::iter::repeat_n(FOE.into(), darts).collect());
        assert_eq!(aims(&game, MagicMissile), [volley], "Magic {magic} at {distance}");
    }
}

#[test]
fn s13_8_magic_missile_needs_no_contest_and_each_dart_is_a_d4() {
    let volley = at_all(MagicMissile, [FOE; 3]);
    let game = after(face_off(Soldier, MagicMissile, 3), volley, [1, 2, 4, NO_STUN]);
    assert_eq!(game[Yellow].hp, 5);
}

#[test]
fn s13_8_magic_missile_is_shared_among_pieces_creatures_and_structures() {
    let (layout, bench) = facing_work_bench(Soldier, MagicMissile, 2);
    let volley = at_all(MagicMissile, [bench.into(), FOE.into(), Entity::from(ZOMBIE)]);
    let game = after(layout.put(FOE, 27).with(zombie_on(28)), volley, [4, 1, 3, NO_STUN]);
    assert_eq!(
        (structure_hp(&game, bench), game[Yellow].hp, creature(&game, ZOMBIE).hp),
        (8, 11, 1)
    );
}

#[test]
fn s13_8_magic_missile_is_one_sum_for_a_party_and_fells_only_the_nearest_piece() {
    let layout = face_off(Soldier, MagicMissile, 1).put(OTHER_FOE, 14).with(down_to(Yellow, 5));
    let game = after(layout, at_all(MagicMissile, [FOE, OTHER_FOE, OTHER_FOE]), [1, 4, 4]);
    assert!(game[FOE].has(Unconscious) && game[OTHER_FOE].is_up());
    assert_eq!((game[FOE].overkill, game[Yellow].hp), (4, 12));
}

#[test]
fn s13_8_magic_missile_causes_one_stun_roll_against_the_sum() {
    for (face, stunned) in [(6, false), (5, true)] {
        let layout = face_off(Soldier, MagicMissile, 1).put(OTHER_FOE, 14);
        let game = after(layout, at_all(MagicMissile, [FOE, FOE, OTHER_FOE]), [2, 2, 2, face]);
        assert_eq!(game[Yellow].has(Stunned), stunned);
    }
}

/// A piece on every space of the straight and rails on all four of its plots: six targets within
/// 3, two more at 4, and one piece behind.
#[test]
fn s13_8_magic_missile_lists_every_volley_of_the_fullest_straight_once() {
    let mut layout = caster_with(Soldier, MagicMissile).score(Red, Score::Magic, 2).put(CASTER, 32);
    layout = layout.put(Red.piece(D), 0).with(zombie_on(31));
    for (foe, number) in Yellow.pieces().zip(33..=36) {
        let rails = StructureId { kind: StructureKind::Rails, plot: plot(number - 1) };
        layout = layout.put(foe, number).with(with_structure(rails));
    }
    let volleys = aims(&layout.start(), MagicMissile);
    // Five darts among six; four among eight, less those among six; five among two, less one.
    assert_eq!(volleys.len(), 252 + (330 - 126) + (6 - 1));
    let sorted = volleys.iter().map(|aim| {
        let mut darts: Vec<_> = aim.targets().iter().collect();
        darts.sort_unstable();
        darts
    });
    assert_eq!(sorted.collect::<std::collections::HashSet<_>>().len(), volleys.len());
}
