//! Section 13.19: cards kept at a deck reset must be cast, and cannot be put to another use.

use super::deck::{keep, kept, uncast, with_empty_deck};
use super::fixtures::*;

const DODGE: Choice = Choice::Stance(Stance::Dodge);

/// Red's turn, with `saved` kept at an earlier reset and `drawn` as the turn's card.
fn with_kept(layout: Layout, saved: Saved, drawn: impl Into<Card>) -> ScriptedGame {
    let mut layout = layout.with(|position| position[Red].saved = saved);
    layout.0.draws = vec![drawn.into(), Parasite.into()];
    layout.start()
}

fn saved(spell: Spell, meta: impl Into<Option<Meta>>) -> Saved {
    Saved { spell: Some(spell), meta: meta.into() }
}

#[test]
fn s13_2_a_kept_summon_need_not_end_the_phantom_king() {
    let king = CreatureId { kind: CreatureKind::PhantomKing, owner: Some(Red), number: 1 };
    let layout = caster_with(Druid, Fauna).with(summoned(Red, Summoned::PhantomKing));
    let mut game = kept(layout.creature(king, 20), Fauna, None);
    assert_eq!(game.apply(Red, Choice::Roll), Err(Refusal::MustCast(Fauna)));
    game.play(Red, onto(Fauna, 14), []);
    game.play(Red, Choice::Decline, []);
    assert!(game.position().creature(king).is_some() && game.offers(Choice::Roll));
    assert_eq!(game.position().obstacle(space(14)), None);
}

#[test]
fn s13_19_meta_magic_is_lost_with_a_kept_spell_that_has_no_target() {
    let layout = caster_with(Wizard, Fireball).hand(Red, [MaintainingFocus]);
    let mut game = with_kept(layout, saved(Fireball, MaintainingFocus), SpellOfSpeed);
    assert!(game.offers(on_self(SpellOfSpeed)));
    assert!(!game.offers(with_meta(on_self(SpellOfSpeed), MaintainingFocus)));
    let events = idle(&mut game, 1);
    assert!(uncast(&events, Red, Fireball) && uncast(&events, Red, MaintainingFocus));
}

#[test]
fn s13_19_a_kept_spark_does_not_open_another_school() {
    let layout = caster_with(Archer, Fireball).hand(Red, [SparkOfIntelligence]);
    let game = with_kept(layout, saved(Fireball, SparkOfIntelligence), SpecialBlessings);
    let hindrance = game.view(Red).hindrance(SpecialBlessings.into());
    assert_eq!(hindrance, Some(Hindrance::UnknownSchool(School::Healing)));
}

#[test]
fn s13_19_a_second_copy_of_kept_meta_magic_is_free_and_the_kept_one_is_still_lost() {
    let layout = caster_with(Wizard, Fireball).hand(Red, [IncreasedPower; 2]);
    let start = with_kept(layout, saved(Fireball, IncreasedPower), SpellOfSpeed);
    let cast = with_meta(on_self(SpellOfSpeed), IncreasedPower);
    for choice in [cast, Choice::Discard(IncreasedPower.into())] {
        let mut game = start.clone();
        game.play(Red, choice, []);
        assert!(!game.offers(Choice::Discard(IncreasedPower.into())));
        assert!(uncast(&idle(&mut game, 1), Red, IncreasedPower));
    }
}

#[test]
fn s13_19_meta_magic_is_lost_when_its_kept_spell_is_cast_early_without_it() {
    let layout = with_empty_deck(caster_with(Wizard, DoubleStep).hand(Red, [IncreasedPower]));
    let mut layout = layout.asking(Red, Order::DeckReset);
    layout.0.draws = vec![Shield.into()];
    let mut game = after(layout, Choice::Pivotal(Pivotal::DeepStudy), []);
    game.play(Red, keep(DoubleStep, IncreasedPower), []);
    assert!(uncast(&game.play(Red, on_self(DoubleStep), []), Red, IncreasedPower));
}

#[test]
fn s13_19_a_kept_spell_with_its_target_behind_must_be_cast_after_a_dodge() {
    let mut game = kept(caster_with(Wizard, Fireball).put(FOE, 11), Fireball, None);
    game.play(Red, DODGE, []);
    assert_eq!(game[CASTER].facing, Direction::Backward, "13.5: it must face its target");
    assert_eq!(game.apply(Red, Choice::Roll), Err(Refusal::MustCast(Fireball)));
    assert!(game.offers(as_bonus(at(Fireball, FOE))));
}

#[test]
fn s13_19_no_caster_is_turned_if_one_already_faces_a_target() {
    let layout = caster_with(Wizard, Fireball).put(FOE, 11).put(OTHER_FOE, 14);
    let mut game = kept(layout, Fireball, None);
    game.play(Red, DODGE, []);
    assert_eq!(game[CASTER].facing, Direction::Forward);
}

#[test]
fn s13_19_an_action_may_not_face_the_only_caster_away_from_its_target() {
    // Splash reaches 2, so only the piece behind is a target. A stone reaches the one ahead.
    let layout = caster_with(Wizard, Splash).put(FOE, 11).put(OTHER_FOE, 15);
    let game = kept(layout, Splash, None);
    assert!(game.offers(attack(A, Attack::SnatchedStone, FOE)));
    assert!(!game.offers(attack(A, Attack::SnatchedStone, OTHER_FOE)));
}

#[test]
fn s13_19_an_action_may_not_teleport_the_only_caster_away_from_its_target() {
    let pads = Site { kind: StructureKind::Teleporter, plot: plot(0), exit: Some(plot(9)) };
    let layout = || caster_with(Wizard, Splash).put(CASTER, 0).put(FOE, 1).built(pads);
    assert!(layout().start().offers(Choice::Teleport(A)));
    assert!(!kept(layout(), Splash, None).offers(Choice::Teleport(A)));
}

#[test]
fn s13_19_a_hacked_teleporter_may_not_take_the_only_caster_away_from_its_target() {
    let pads = Site { kind: StructureKind::Teleporter, plot: plot(26), exit: Some(plot(29)) };
    // The Teleporter itself is no target for this spell.
    let layout = || caster_with(Witch, Hypnotize).put(CASTER, 26).put(FOE, 27).built(pads);
    for (mut game, may_teleport) in
        [(layout().start(), true), (kept(layout(), Hypnotize, None), false)]
    {
        game.play(Red, Choice::Hack { by: A, target: pads.id() }, [19, 2]);
        assert_eq!(game.offers(Choice::Teleport(A)), may_teleport);
    }
}

#[test]
fn s13_19_the_card_that_a_kept_spell_needs_cannot_be_discarded() {
    let discard = Choice::Discard(QuickenedSpell.into());
    let layout = caster_with(Archer, DoubleStep);
    let mut game = with_kept(layout, saved(DoubleStep, None), QuickenedSpell);
    assert!(game.offers(discard), "the spell can still be the action");
    game.play(Red, DODGE, []);
    assert_eq!(game.apply(Red, discard), Err(Refusal::MustCast(DoubleStep)));
}
