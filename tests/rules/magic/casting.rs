//! Sections 13.1 to 13.4 and 13.7: who may cast what, when, and with which modifier.

use strum::VariantArray;

use super::fixtures::*;

#[test]
fn s13_1_casting_takes_the_action_and_discards_the_card() {
    let game = after(caster_with(Archer, DoubleStep), on_self(DoubleStep), []);
    assert_eq!((holds(&game, Red, DoubleStep), game[Red].cards), (false, 1));
    assert_eq!(game.discards(), [DoubleStep.into()]);
    assert!(!is_open(&game, Choice::Stance(Stance::Dodge)));
}

#[test]
fn s13_1_a_card_that_is_not_held_is_refused_and_nothing_changes() {
    let mut game = caster_with(Archer, DoubleStep).start();
    let before = game.0.clone();
    assert_eq!(game.apply(Red, on_self(SpellOfSpeed)), Err(Refusal::Illegal));
    assert_eq!(game.0, before);
}

#[test]
fn s13_1_a_party_casts_only_the_schools_that_it_knows() {
    assert!(is_open(&face_off(Archer, Splash, 1).start(), at(Splash, FOE)));
    assert!(!is_open(&face_off(Soldier, Splash, 1).start(), at(Splash, FOE)));
}

#[test]
fn s13_1_the_caster_is_a_piece_on_the_pathway_that_can_act() {
    for condition in [Unconscious, Hypnotized, Morphed] {
        let game = face_off(Wizard, Splash, 1).with(piece_has(CASTER, condition)).start();
        assert_eq!(aims(&game, Splash), []);
    }
    let all_in_the_yard = Layout::duel(Wizard, Archer).hand(Red, [DoubleStep]).start();
    assert_eq!(aims(&all_in_the_yard, DoubleStep), []);
}

#[test]
fn s13_2_every_class_knows_legendary_and_reaction_and_is_proficient_in_neither() {
    for class in Class::VARIANTS {
        for school in [School::Legendary, School::Reaction] {
            assert!(class.knows(school) && !class.is_proficient(school), "{class:?}");
        }
    }
}

#[test]
fn s13_2_each_school_has_its_four_spells_and_legendary_its_two() {
    let schools = [
        (School::Legendary, &[ExplosiveWarp, MagicMissile][..]),
        (School::Elemental, &[Fireball, Splash, VineWhip, WindCharge]),
        (School::Enchantment, &[DoubleStep, PreciseMovement, SpellOfSpeed, WingsOfIcarus]),
        (School::Healing, &[HealAilments, HealingRemarks, Parasite, SpecialBlessings]),
        (School::Hex, &[CurseOfTheInitiate, CurseOfTheStable, ForcedPolymorph, MassHex]),
        (School::Psychic, &[Hypnotize, MindBreak, MindReader, Terrify]),
        (School::Reaction, &[AvoidAmbush, Counterspell, Revenge, Shield]),
        (School::Summoning, &[AriseThePhantomKing, Bonfire, Fauna, SummoningSimulacrum]),
    ];
    for (school, spells) in schools {
        assert!(spells.iter().all(|spell| spell.school() == school), "{school:?}");
    }
}

#[test]
fn s13_2_a_reaction_spell_is_never_an_action() {
    for spell in [AvoidAmbush, Counterspell, Revenge, Shield] {
        assert_eq!(aims(&face_off(Wizard, spell, 1).start(), spell), []);
    }
}

#[test]
fn s13_3_magic_mind_puts_intelligence_in_place_of_magic_for_psychic_spells_only() {
    for (perk, spell, magic) in [
        (Perk::MagicMind, Terrify, 2),
        (Perk::MagicMind, Splash, -1),
        (Perk::Athletic, Terrify, -1),
    ] {
        let layout = face_off(Wizard, spell, 1).with(|position| position[Red].sheet.perk = perk);
        let game = layout.score(Red, Score::Magic, -1).score(Red, Score::Intelligence, 2).start();
        assert_eq!(game.position().magic_for(Red, cast(spell, A, Aim::At(FOE.into()))), magic);
    }
}

#[test]
fn s13_4_a_proficient_party_casts_as_its_action_or_its_bonus_action() {
    let splash = at(Splash, FOE);
    let mut wizard = face_off(Wizard, Splash, 1).start();
    assert!(is_open(&wizard, splash) && is_open(&wizard, as_bonus(splash)));
    assert!(!is_open(&face_off(Archer, Splash, 1).start(), as_bonus(splash)));

    wizard.play(Red, Choice::Stance(Stance::Dodge), []);
    assert!(!is_open(&wizard, splash));
    wizard.play(Red, as_bonus(splash), [LOW, HIGH]);
    assert!(wizard[FOE].has(Wet));
}

#[test]
fn s13_4_one_spell_a_turn() {
    let layout = face_off(Wizard, DoubleStep, 1).hand(Red, [Splash]);
    assert!(!is_open(&after(layout, on_self(DoubleStep), []), as_bonus(at(Splash, FOE))));
}

#[test]
fn s13_4_a_stun_leaves_the_bonus_action_and_a_taunt_leaves_no_spell() {
    for (condition, bonus) in [(Stunned, true), (Taunted, false)] {
        let game = face_off(Wizard, Splash, 1).with(party_has(Red, condition)).start();
        assert!(!is_open(&game, at(Splash, FOE)));
        assert_eq!(is_open(&game, as_bonus(at(Splash, FOE))), bonus);
    }
}

#[test]
fn s13_7_a_spells_contest_is_magic_against_dexterity_armour_dodge_and_tank() {
    let layout = face_off(Wizard, Splash, 1).score(Red, Score::Magic, 2);
    let layout = layout.score(Yellow, Score::Dexterity, -1).with(party_has(Yellow, Dodging));
    let mut game = layout.with(|position| position[Yellow].tank.post = Post::Shield).start();
    let roll = |face, modifier| Roll { face, dropped: None, modifier };
    let (dexterity, armour, dodge, tank) = (-1, 2, 3, 1);
    let against = Against::Roll(roll(HIGH, dexterity + armour + dodge + tank));
    let contest = Contest { offence: roll(LOW, 2), against };
    let (test, seat, target) = (Test::Spell(Splash), Some(Red), Some(FOE.into()));
    let events = game.play(Red, at(Splash, FOE), [LOW, HIGH]);
    assert!(events.contains(&Event::Contest { test, seat, target, contest }), "{events:#?}");
}

#[test]
fn spells_damage_the_annustar_by_their_school_and_meta_magic_by_1_more() {
    for (spell, choice, strain) in [
        (ExplosiveWarp, on_self(ExplosiveWarp), 4),
        (Bonfire, onto(Bonfire, 13), 2),
        (DoubleStep, on_self(DoubleStep), 1),
        (Bonfire, with_meta(onto(Bonfire, 13), IncreasedPower), 3),
    ] {
        let game = after(caster_with(Wizard, spell).hand(Red, [IncreasedPower]), choice, []);
        assert_eq!(game.position().annustar, strain, "{choice:?}");
    }
}
