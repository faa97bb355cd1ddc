//! Section 13.14. Red acts, and yellow holds the card.

use super::fixtures::*;

pub const SHOT: Choice = Choice::Attack { by: A, with: Attack::Weapon, target: Entity::Piece(FOE) };

/// Yellow holds `spell`, and casts it whenever it can.
pub fn yellow_always_casts(layout: Layout, spell: Spell) -> Layout {
    layout.hand(Yellow, [spell]).order(Yellow, order_for(spell), Policy::Always)
}

pub fn order_for(spell: Spell) -> Order {
    match spell {
        AvoidAmbush => Order::AvoidAmbush,
        Counterspell => Order::Counterspell,
        Revenge => Order::Revenge,
        _ => Order::Shield,
    }
}

/// Red A is 3 behind yellow A.
fn holding_avoid_ambush() -> Layout {
    yellow_always_casts(face_off(Archer, Splash, 3), AvoidAmbush)
}

/// Whether red's roll of 3 ends in the choice of an ambush.
#[track_caller]
fn is_ambushed(layout: Layout, dice: impl IntoIterator<Item = u8>) -> bool {
    let mut game = layout.start();
    walk(&mut game, A, 3, dice);
    matches!(game.view(Red).prompt(), Some(Prompt::Ambush { .. }))
}

#[test]
fn s13_14_avoid_ambush_runs_a_d6_and_magic_and_the_ambusher_takes_its_space() {
    let mut game = holding_avoid_ambush().score(Yellow, Score::Magic, 2).start();
    walk(&mut game, A, 3, [3]);
    assert_eq!((game.at(CASTER), game.at(FOE), game[FOE].is_up()), (Some(15), Some(20), true));
    assert!(!holds(&game, Yellow, AvoidAmbush));
}

#[test]
fn s13_14_avoid_ambush_fails_without_a_legal_move() {
    assert!(
        is_ambushed(holding_avoid_ambush().score(Yellow, Score::Magic, -2), [2]),
        "a total below 1"
    );
    assert!(
        is_ambushed(holding_avoid_ambush().with(piece_has(FOE, Restrained)), [2]),
        "it cannot move"
    );
    assert!(is_ambushed(holding_avoid_ambush().put(FRIEND, 17), [2]), "an opponent's space");
    assert!(is_ambushed(holding_avoid_ambush().put(OTHER_FOE, 17), [2]), "a teammate's space");
    assert!(is_ambushed(holding_avoid_ambush().put(CASTER, 20).put(FOE, 23), [2]), "past the door");
    assert!(
        !is_ambushed(holding_avoid_ambush().put(CASTER, 20).put(FOE, 23), [1]),
        "onto the door"
    );
}

#[test]
fn s13_14_avoid_ambush_is_spent_even_when_it_fails() {
    let mut game = holding_avoid_ambush().put(FRIEND, 17).start();
    let events = walk(&mut game, A, 3, [2]);
    assert!(events.contains(&Event::Fizzled { seat: Yellow, spell: AvoidAmbush }));
    assert_eq!((game[Yellow].cards, game[Yellow].reactions), (0, 0));
}

#[test]
fn s13_14_avoid_ambush_comes_before_the_stars_save() {
    let on_star = || holding_avoid_ambush().put(CASTER, 18).put(FOE, 21).put(FRIEND, 23);
    assert!(!is_ambushed(on_star(), [1]));
    assert!(is_ambushed(on_star(), [2, 3]));
}

#[test]
fn s13_14_avoid_ambush_draws_no_reaction() {
    let layout =
        holding_avoid_ambush().put(FRIEND, 16).with(|p| p[FRIEND].facing = Direction::Backward);
    let layout = layout.order(Red, Order::Tackle, Policy::Always);
    let mut game = layout.order(Red, Order::OpportunityAttack, Policy::Always).start();
    walk(&mut game, A, 3, [2]);
    assert_eq!(game.at(FOE), Some(17));
}

#[test]
fn s13_14_avoid_ambush_needs_a_target_that_can_act() {
    for condition in [Morphed, Hypnotized] {
        assert!(is_ambushed(holding_avoid_ambush().with(piece_has(FOE, condition)), []));
    }
}

#[test]
fn s13_14_counterspell_cancels_the_spell_and_its_strain_before_any_die() {
    let layout = yellow_always_casts(face_off(Soldier, MagicMissile, 3), Counterspell);
    let game = after(layout, at_all(MagicMissile, [FOE; 3]), []);
    assert_eq!((game[Yellow].hp, game.position().annustar), (12, 1));
    assert_eq!(game.discards(), [MagicMissile, Counterspell].map(Card::from));
    assert_eq!((game[Yellow].reactions, game.position().turn.cast), (0, true));
}

#[test]
fn s13_14_counterspell_comes_before_a_nosebleed_but_after_a_vine_whips_range() {
    let against = |spell| yellow_always_casts(face_off(Wizard, spell, 2), Counterspell);
    assert!(!holds(&after(against(Terrify), at(Terrify, FOE), []), Yellow, Counterspell));
    assert!(!holds(&after(against(VineWhip), WHIP, [2]), Yellow, Counterspell));
    assert!(holds(&after(against(VineWhip), WHIP, [1]), Yellow, Counterspell));
}

#[test]
fn s13_14_counterspell_guards_a_covered_piece_and_spares_every_other_target() {
    let layout =
        yellow_always_casts(face_off(Wizard, Fireball, 3).with(zombie_on(14)), Counterspell);
    let game = after(layout, at(Fireball, ZOMBIE), []);
    assert_eq!((game[Yellow].hp, creature(&game, ZOMBIE).hp), (12, 4));
}

#[test]
fn s13_14_counterspell_guards_a_structure() {
    let (layout, bench) = facing_work_bench(Wizard, Splash, 2);
    assert_eq!(
        structure_hp(
            &after(yellow_always_casts(layout, Counterspell), at(Splash, bench), []),
            bench
        ),
        12
    );
}

#[test]
fn s13_14_counterspell_does_not_answer_a_spell_against_nobody() {
    for (spell, choice) in [(DoubleStep, on_self(DoubleStep)), (Bonfire, onto(Bonfire, 14))] {
        let game = after(yellow_always_casts(face_off(Wizard, spell, 1), Counterspell), choice, []);
        assert!(holds(&game, Yellow, Counterspell));
    }
}

#[test]
fn s13_14_counterspell_cannot_be_countered() {
    let layout =
        yellow_always_casts(face_off(Wizard, Splash, 1), Counterspell).hand(Red, [Counterspell]);
    let game = after(layout.order(Red, Order::Counterspell, Policy::Ask), at(Splash, FOE), []);
    assert_eq!((game.view(Red).prompt(), game[FOE].has(Wet)), (Some(Prompt::Turn), false));
}

#[test]
fn s13_14_counterspell_is_offered_clockwise_from_the_caster() {
    let mut layout = Layout::new(&Seat::ALL.map(|seat| (seat, Witch))).hand(Red, [MassHex]);
    for seat in [Green, Blue] {
        layout = layout.hand(seat, [Counterspell]).order(seat, Order::Counterspell, Policy::Ask);
    }
    let layout = layout.put(CASTER, 12).put(Blue.piece(A), 13).put(Green.piece(A), 14);
    let mut game = after(layout, at_all(MassHex, [Blue.piece(A), Green.piece(A)]), []);
    game.play(Green, Choice::Decline, []);
    game.play(Blue, Choice::Accept, []);
    assert_eq!((game[Green].hp, game[Blue].hp), (12, 12));
}

/// Red's Archer is about to shoot yellow A, which faces away.
fn holding_revenge(distance: u8) -> Layout {
    yellow_always_casts(face_off(Archer, Splash, distance), Revenge)
}

#[test]
fn s13_14_revenge_deals_a_d4_and_magic_at_least_1_with_no_contest_faced_or_not() {
    for (magic, distance, dice, hp) in [
        (2, 2, vec![3, NO_STUN], 7),
        (2, 4, vec![3, NO_STUN], 9),
        (-2, 2, vec![1], 11),
        (2, 5, vec![], 12),
        (-2, 3, vec![], 12),
    ] {
        let layout = holding_revenge(distance).score(Yellow, Score::Magic, magic);
        let game = after(layout, SHOT, [HIGH, LOW, 1].into_iter().chain(dice));
        assert_eq!(game[Red].hp, hp, "Magic {magic} at {distance}");
    }
}

#[test]
fn s13_14_revenge_needs_damage_and_a_piece_still_conscious_and_unstunned() {
    assert_eq!(after(holding_revenge(2), SHOT, [HIGH, LOW, 4, NO_STUN, 1])[Red].hp, 11);
    for (hp, dice) in [(12, vec![LOW, HIGH]), (12, vec![HIGH, LOW, 4, 1]), (4, vec![HIGH, LOW, 4])]
    {
        assert!(holds(
            &after(holding_revenge(2).with(down_to(Yellow, hp)), SHOT, dice),
            Yellow,
            Revenge
        ));
    }
}

#[test]
fn s13_14_revenge_answers_a_spell_and_can_be_countered() {
    let layout =
        || yellow_always_casts(face_off(Soldier, Parasite, 1), Revenge).hand(Red, [Counterspell]);
    assert_eq!(after(layout(), at(Parasite, FOE), [1, 1])[Red].hp, 11);
    let game =
        after(layout().order(Red, Order::Counterspell, Policy::Always), at(Parasite, FOE), [1]);
    assert_eq!((game[Red].hp, holds(&game, Yellow, Revenge)), (12, false));
}

/// Red's Turret is 2 from yellow A.
pub fn near_red_turret() -> (Layout, StructureId) {
    let turret = StructureId { kind: StructureKind::Turret, plot: plot(8) };
    (
        yellow_always_casts(caster_with(Archer, Splash), Revenge)
            .put(FOE, 9)
            .with(with_structure(turret)),
        turret,
    )
}

#[test]
fn s13_14_revenge_strikes_a_structure() {
    let (layout, turret) = near_red_turret();
    let game = after(layout, Choice::Fire(FOE.into()), [HIGH, LOW, 1, 4, NO_STUN]);
    assert_eq!(structure_hp(&game, turret), 11);
}

#[test]
fn s13_14_revenge_answers_no_tank_trap_bonfire_or_condition() {
    let shelled = holding_revenge(1).put(CASTER, 7).put(FOE, 6);
    let shell = Choice::Tank(TankMove::Attack(Some(FOE)));
    assert!(holds(&after(shelled, shell, [HIGH, LOW, 1, 1, NO_STUN]), Yellow, Revenge));

    let layout =
        caster_with(Archer, Revenge).order(Red, Order::Revenge, Policy::Always).put(CASTER, 26);
    let layout = layout.put(FOE, 29).with(summoned(Yellow, Summoned::Bonfire(space(27))));
    let mut game = layout.with(|p| p[CASTER].conditions.add(OnFire, Some(2))).start();
    walk(&mut game, A, 2, [NO_STUN, 6]);
    assert_eq!((game[Red].hp, holds(&game, Red, Revenge)), (12 - 1 - 2 - 1, true));
}

fn defence_against(layout: Layout, choice: Choice) -> i8 {
    let mut game = yellow_always_casts(layout, Shield).start();
    let plain = game[Yellow].defence();
    let defence = game.play(Red, choice, [LOW, HIGH]).into_iter().find_map(|event| match event {
        Event::Contest { contest: Contest { against: Against::Roll(roll), .. }, .. } => Some(roll),
        _ => None,
    });
    assert_eq!(game[Yellow].defence(), plain, "the bonus is for one roll");
    defence.expect("a contest").modifier - plain
}

#[test]
fn s13_14_shield_adds_4_against_a_weapon_or_a_stone() {
    assert_eq!(defence_against(face_off(Archer, Splash, 2), SHOT), 4);
    assert_eq!(defence_against(face_off(Archer, Splash, 2), attack(A, Attack::AimedStone, FOE)), 4);
}

#[test]
fn s13_14_shield_fails_against_pure_damage_and_is_spent() {
    assert_eq!(defence_against(face_off(Wizard, Splash, 2), SHOT), 0);
    let game = after(yellow_always_casts(face_off(Wizard, Splash, 2), Shield), SHOT, [LOW, HIGH]);
    assert!(!holds(&game, Yellow, Shield));
}

#[test]
fn s13_14_shield_does_not_answer_a_spell_or_a_turret() {
    assert_eq!(defence_against(face_off(Wizard, Splash, 1), at(Splash, FOE)), 0);
    assert_eq!(defence_against(near_red_turret().0, Choice::Fire(FOE.into())), 0);
}

#[test]
fn s13_2_a_reaction_spell_takes_the_one_reaction() {
    let both = || yellow_always_casts(holding_revenge(2), Shield);
    assert_eq!(after(both(), SHOT, [HIGH, LOW, 1])[Red].hp, 12);
    assert_eq!(
        after(both().with(|p| p[Yellow].reactions = 2), SHOT, [HIGH, LOW, 1, 1])[Red].hp,
        11
    );
}

#[test]
fn s13_2_a_stunned_or_taunted_party_casts_no_reaction_spell() {
    for condition in [Stunned, Taunted] {
        assert_eq!(
            defence_against(face_off(Archer, Splash, 2).with(party_has(Yellow, condition)), SHOT),
            0
        );
    }
}

#[test]
fn s13_1_a_reaction_spell_is_not_the_turns_one_spell() {
    let layout = holding_revenge(1).hand(Red, [Counterspell]).order(
        Red,
        Order::Counterspell,
        Policy::Always,
    );
    let game = after(layout, SHOT, [HIGH, LOW, 1]);
    assert_eq!((holds(&game, Red, Counterspell), game.position().turn.cast), (false, false));
}

#[test]
fn a_spell_goes_on_without_a_party_that_resigns_in_answer_to_counterspell() {
    let mut layout = Layout::new(&[Red, Green, Yellow].map(|seat| (seat, Witch)));
    layout = layout.hand(Red, [MassHex]).hand(Green, [Counterspell]);
    layout = layout.order(Green, Order::Counterspell, Policy::Ask);
    let layout = layout.put(CASTER, 12).put(Green.piece(A), 13).put(FOE, 14);
    let mut game = after(layout, at_all(MassHex, [Green.piece(A), FOE]), []);
    let events = game.resign(Green).expect("green is playing");
    assert_eq!(damage_by_target(&events), [(FOE.into(), 1)]);
    assert_eq!(game.view(Red).prompt(), Some(Prompt::Turn));
}
