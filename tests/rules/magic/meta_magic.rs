//! Sections 13.16 and 13.17, and the miscast table.

use strum::VariantArray;

use super::fixtures::*;
use super::reaction::yellow_always_casts;

#[test]
fn s13_16_the_meta_magic_card_is_discarded_with_its_spell() {
    let layout = caster_with(Archer, DoubleStep).hand(Red, [IncreasedPower, MaintainingFocus]);
    let game = after(layout, with_meta(on_self(DoubleStep), IncreasedPower), []);
    assert_eq!(game.discards(), [DoubleStep.into(), Card::from(IncreasedPower)]);
}

#[test]
fn s13_16_none_goes_with_a_legendary_spell() {
    for &meta in Meta::VARIANTS {
        let game = caster_with(Archer, ExplosiveWarp).hand(Red, [meta]).start();
        let warp = with_meta(on_self(ExplosiveWarp), meta);
        assert!(!is_open(&game, warp) && !is_open(&game, as_bonus(warp)), "{meta:?}");
    }
}

#[test]
fn s13_16_none_goes_with_a_proficient_bonus_action() {
    for &meta in Meta::VARIANTS {
        let game = face_off(Wizard, Splash, 1).hand(Red, [meta]).start();
        assert!(!is_open(&game, as_bonus(with_meta(at(Splash, FOE), meta))), "{meta:?}");
    }
}

#[test]
fn s13_17_increased_power_adds_2_to_magic_up_to_2() {
    for (magic, bonus) in [(-2, 4), (0, 6), (1, 6), (2, 6)] {
        let layout = caster_with(Archer, SpellOfSpeed).score(Red, Score::Magic, magic);
        let speed = with_meta(on_self(SpellOfSpeed), IncreasedPower);
        let mut game = after(layout.hand(Red, [IncreasedPower]), speed, []);
        walk(&mut game, A, 1, []);
        assert_eq!(game.at(CASTER), Some(13 + bonus), "Magic {magic}");
    }
}

#[test]
fn s13_17_increased_power_comes_after_the_bands_cost_and_so_extends_reach() {
    let layout = || caster_with(Wizard, Bonfire).hand(Red, [IncreasedPower]);
    let (far, game) = (onto(Bonfire, 17), layout().start());
    assert!(!is_open(&game, far) && is_open(&game, with_meta(far, IncreasedPower)));

    let game = layout().score(Red, Score::Magic, 2).start();
    let at_3 = Cast { meta: Some(IncreasedPower), ..cast(Bonfire, A, Aim::Space(space(15))) };
    assert_eq!(game.position().magic_for(Red, at_3), 2);
}

#[test]
fn s13_17_maintaining_focus_keeps_the_spell_and_not_itself() {
    let layout = caster_with(Druid, Bonfire).hand(Red, [MaintainingFocus]);
    let game = after(layout, with_meta(onto(Bonfire, 13), MaintainingFocus), []);
    assert!(holds(&game, Red, Bonfire) && game[Red].summon.is_some());
    assert_eq!((game.discards(), game[Red].cards), (&[MaintainingFocus.into()][..], 2));
    assert!(!is_open(&game, as_bonus(onto(Bonfire, 14))), "it is still one spell a turn");
}

#[test]
fn s13_17_maintaining_focus_does_not_save_a_countered_spell() {
    let layout = yellow_always_casts(face_off(Wizard, Splash, 1), Counterspell)
        .hand(Red, [MaintainingFocus]);
    assert!(!holds(&after(layout, with_meta(at(Splash, FOE), MaintainingFocus), []), Red, Splash));
}

#[test]
fn s13_17_quickened_spell_makes_a_known_spell_the_bonus_action() {
    let quickened = with_meta(at(Splash, FOE), QuickenedSpell);
    let layout = |class| face_off(class, Splash, 1).hand(Red, [QuickenedSpell]);
    assert!(!is_open(&layout(Archer).start(), quickened));
    assert!(!is_open(&layout(Soldier).start(), as_bonus(quickened)));

    let mut game = after(layout(Archer), Choice::Stance(Stance::Dodge), []);
    game.play(Red, as_bonus(quickened), [LOW, HIGH]);
    assert!(game[FOE].has(Wet) && !holds(&game, Red, QuickenedSpell));
}

fn spark(class: Class) -> (Layout, Choice) {
    let layout = face_off(class, Splash, 1).hand(Red, [SparkOfIntelligence]);
    (layout, with_meta(at(Splash, FOE), SparkOfIntelligence))
}

/// A Soldier's Splash, which wets its target, and then the miscast's dice.
fn miscast(dice: &[u8]) -> ScriptedGame {
    let (layout, splash) = spark(Soldier);
    let game = after(layout, splash, [&[LOW, HIGH], dice].concat());
    assert!(game[FOE].has(Wet));
    game
}

#[test]
fn s13_17_spark_of_intelligence_risks_nothing_with_a_known_school() {
    let (layout, splash) = spark(Archer);
    assert!(after(layout, splash, [LOW, HIGH])[FOE].has(Wet));
}

#[test]
fn s13_17_spark_of_intelligence_risks_nothing_when_it_is_countered() {
    let (layout, splash) = spark(Soldier);
    assert!(!after(yellow_always_casts(layout, Counterspell), splash, [])[FOE].has(Wet));
}

#[test]
fn s13_17_miscast_1_to_2_makes_the_caster_a_frog_for_2_turns() {
    for face in 1..=2 {
        assert_eq!(miscast(&[face])[CASTER].conditions.turns(Morphed), Some(2));
    }
}

#[test]
fn s13_17_miscast_3_to_5_deals_the_caster_a_d4() {
    for face in 3..=5 {
        assert_eq!(miscast(&[face, 4, NO_STUN])[Red].hp, 8);
    }
}

#[test]
fn s13_17_miscast_6_to_8_drops_the_caster_prone() {
    for face in 6..=8 {
        assert!(miscast(&[face])[CASTER].has(Prone));
    }
}

#[test]
fn s13_17_miscast_9_to_11_discards_a_card() {
    for face in 9..=11 {
        assert_eq!(miscast(&[face]).view(Red).hand(), []);
    }
}

#[test]
fn s13_17_miscast_12_to_14_deals_the_annustar_3_more() {
    for face in 12..=14 {
        assert_eq!(miscast(&[face]).position().annustar, 2 + 3);
    }
}

#[test]
fn s13_17_miscast_15_to_20_does_nothing() {
    for face in 15..=20 {
        let game = miscast(&[face]);
        assert!(game[CASTER].conditions.is_empty());
        assert_eq!((game[Red].hp, game[Red].cards, game.position().annustar), (12, 1, 2));
    }
}

#[test]
fn s13_17_a_miscast_leaves_nothing_on_a_simulacrum_that_its_own_spell_replaced() {
    let simulacrum = Red.piece(Letter::S);
    let layout = caster_with(Soldier, Bonfire).hand(Red, [SparkOfIntelligence]).put(simulacrum, 18);
    let layout = layout.with(|position| {
        position[Red].summon = Some(Summon { what: Summoned::Simulacrum, turns: 5 });
    });
    let bonfire = cast(Bonfire, Letter::S, Aim::Space(space(19)));
    let mut game = layout.start();
    game.play(Red, Choice::Cast(Cast { meta: Some(SparkOfIntelligence), ..bonfire }), []);
    game.play(Red, Choice::Accept, [1]);
    assert_eq!(game[simulacrum], Piece::default());
}
