//! Section 13.12.

use super::fixtures::*;

/// A round in which yellow takes an action.
fn busy_round(game: &mut ScriptedGame) {
    idle(game, 1);
    game.play(Yellow, Choice::Stance(Stance::Dodge), []);
    idle(game, 1);
}

#[test]
fn s13_12_curse_of_the_initiate_deals_1_on_each_of_3_and_magic_turns() {
    for (magic, distance, turns) in [(0, 1, 3), (1, 1, 4), (0, 3, 1)] {
        let layout = face_off(Witch, CurseOfTheInitiate, distance).score(Red, Score::Magic, magic);
        let mut game = after(layout, at(CurseOfTheInitiate, FOE), []);
        (0..5).for_each(|_| busy_round(&mut game));
        assert_eq!((game[Yellow].hp, game[Yellow].has(Cursed)), (12 - turns, false));
    }
}

#[test]
fn s13_12_curse_of_the_initiate_ends_after_a_turn_with_no_action_or_bonus_action() {
    let mut game = after(face_off(Witch, CurseOfTheInitiate, 1), at(CurseOfTheInitiate, FOE), []);
    idle(&mut game, 2);
    assert_eq!((game[Yellow].hp, game[Yellow].has(Cursed)), (11, false));
}

#[test]
fn s13_12_curse_of_the_initiate_outlasts_a_turn_with_only_a_bonus_action() {
    let companion = Some(Companion { kind: CompanionKind::Catboy, relationship: 8 });
    let layout = face_off(Witch, CurseOfTheInitiate, 1).with(|p| p[Yellow].companion = companion);
    let mut game = after(layout, at(CurseOfTheInitiate, FOE), []);
    idle(&mut game, 1);
    game.play(Yellow, Choice::Rizz, []);
    idle(&mut game, 1);
    assert!(game[Yellow].has(Cursed));
}

fn cursed_by_stable(layout: Layout) -> ScriptedGame {
    let mut game = after(layout, at(CurseOfTheStable, FOE), []);
    idle(&mut game, 1);
    game
}

#[test]
fn s13_12_curse_of_the_stable_lasts_while_its_piece_stays_put() {
    let mut game = cursed_by_stable(face_off(Witch, CurseOfTheStable, 2));
    idle(&mut game, 9);
    assert_eq!((game[Yellow].hp, game[Yellow].has(Cursed)), (7, true));
}

#[test]
fn s13_12_curse_of_the_stable_ends_when_its_piece_moves() {
    let mut game = cursed_by_stable(face_off(Witch, CurseOfTheStable, 2));
    game.play(Yellow, Choice::Roll, [1]);
    game.play(Yellow, Choice::Move(A), [1; 4]);
    assert_eq!((game[Yellow].hp, game[Yellow].has(Cursed)), (11, false));
}

#[test]
fn s13_12_curse_of_the_stable_ends_when_its_piece_is_pushed() {
    let mut game = cursed_by_stable(face_off(Wizard, CurseOfTheStable, 2).hand(Red, [WindCharge]));
    idle(&mut game, 1);
    game.play(Red, at(WindCharge, FOE), [LOW, HIGH, 1]);
    assert!(!game[Yellow].has(Cursed));
}

#[test]
fn s13_12_curse_of_the_stable_can_fell_its_piece_and_ends_with_it() {
    let mut game = cursed_by_stable(face_off(Witch, CurseOfTheStable, 2).with(down_to(Yellow, 1)));
    idle(&mut game, 1);
    assert!(game[FOE].has(Unconscious) && !game[Yellow].has(Cursed));
}

#[test]
fn s13_12_two_curses_deal_1_together_and_each_keeps_its_own_ending() {
    let layout = face_off(Witch, CurseOfTheInitiate, 1)
        .with(|p| p[Yellow].curses.push(Curse { spell: CurseOfTheStable, piece: A, turns: None }));
    let mut game = after(layout, at(CurseOfTheInitiate, FOE), []);
    idle(&mut game, 2);
    let left: Vec<_> = game[Yellow].curses.iter().map(|curse| curse.spell).collect();
    assert_eq!((game[Yellow].hp, left), (11, vec![CurseOfTheStable]));
}

#[test]
fn s13_12_forced_polymorph_is_saved_by_a_d6_and_constitution_meeting_4_and_magic() {
    for (face, frog) in [(3, false), (2, true)] {
        let layout = face_off(Witch, ForcedPolymorph, 1).score(Red, Score::Magic, 1);
        let layout = layout.score(Yellow, Score::Constitution, 2);
        assert_eq!(after(layout, at(ForcedPolymorph, FOE), [face])[FOE].has(Morphed), frog);
    }
}

#[test]
fn s13_12_forced_polymorph_lasts_three_of_its_victims_turns() {
    let mut game = after(face_off(Witch, ForcedPolymorph, 1), at(ForcedPolymorph, FOE), [1]);
    idle(&mut game, 5);
    assert!(game[FOE].has(Morphed));
    idle(&mut game, 1);
    assert!(!game[FOE].has(Morphed));
}

#[test]
fn s13_12_a_frog_cannot_attack_and_hops_at_most_2() {
    let mut game = after(face_off(Witch, ForcedPolymorph, 1), at(ForcedPolymorph, FOE), [1]);
    idle(&mut game, 1);
    assert!(!game.view(Yellow).choices().contains(&attack(A, Attack::Punch, CASTER)));
    game.play(Yellow, Choice::Roll, [5]);
    game.play(Yellow, Choice::Move(A), [1; 4]);
    assert_eq!(game.at(FOE), Some(15));
}

#[test]
fn s13_12_a_spell_for_an_opponent_reaches_no_creature_or_structure() {
    for spell in
        [CurseOfTheInitiate, CurseOfTheStable, ForcedPolymorph, Hypnotize, MindBreak, MindReader]
    {
        let (layout, _) = facing_work_bench(Witch, spell, 2);
        assert_eq!(aims(&layout.with(zombie_on(27)).start(), spell), [], "{spell:?}");
    }
}

fn four_parties() -> Layout {
    Layout::new(&Seat::ALL.map(|seat| (seat, Witch))).hand(Red, [MassHex])
}

#[test]
fn s13_12_mass_hex_deals_1_at_once_to_each_of_three_parties_and_curses_them() {
    let victims = [Green, Yellow, Blue].map(|seat| seat.piece(A));
    let layout = four_parties().put(CASTER, 12).put(victims[0], 13).put(victims[1], 14);
    let game = after(layout.put(victims[2], 17), at_all(MassHex, victims), []);
    for victim in victims {
        assert_eq!((game[victim.seat].hp, game[victim.seat].has(Cursed)), (11, true));
    }
}

#[test]
fn s13_12_mass_hex_curses_for_one_turn() {
    let mut game = after(face_off(Witch, MassHex, 5), at_all(MassHex, [FOE]), []);
    idle(&mut game, 4);
    assert_eq!((game[Yellow].hp, game[Yellow].has(Cursed)), (10, false));
}

#[test]
fn s13_12_mass_hex_takes_one_target_from_a_team() {
    let game = face_off(Witch, MassHex, 1).put(OTHER_FOE, 14).start();
    assert!(is_open(&game, at_all(MassHex, [OTHER_FOE])));
    assert!(!is_open(&game, at_all(MassHex, [FOE, OTHER_FOE])));
}

#[test]
fn s13_12_mass_hex_curses_only_the_structure_and_only_hurts_a_creature() {
    let (layout, bench) = facing_work_bench(Witch, MassHex, 2);
    let hex = at_all(MassHex, [bench.into(), Entity::from(ZOMBIE)]);
    let mut game = after(layout.with(zombie_on(30)), hex, []);
    assert!(game.position().has(bench, Cursed) && !game[Yellow].has(Cursed));
    assert_eq!((creature(&game, ZOMBIE).hp, game.position().has(ZOMBIE, Cursed)), (3, false));
    idle(&mut game, 2);
    assert_eq!((structure_hp(&game, bench), game.position().has(bench, Cursed)), (10, false));
}

/// Teams of four green rails, two yellow pieces, two blue pieces and a zombie.
#[test]
fn s13_12_mass_hex_lists_every_set_of_the_fullest_straight() {
    let mut layout = four_parties().put(CASTER, 18).with(zombie_on(23));
    for (piece, number) in [FOE, Blue.piece(A), OTHER_FOE, Blue.piece(B)].into_iter().zip(19..) {
        let rails = StructureId { kind: StructureKind::Rails, plot: plot(number) };
        layout = layout.put(piece, number).with(with_structure(rails));
    }
    let sets = aims(&layout.start(), MassHex);
    let of = |size| sets.iter().filter(|set| set.targets().len() == size).count();
    assert_eq!([1, 2, 3, 4].map(of), [9, 8 + 8 + 4 + 4 + 2 + 2, 16 + 8 + 8 + 4, 0]);
}
