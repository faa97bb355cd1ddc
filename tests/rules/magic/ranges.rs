//! Section 13.5: targets, range bands, and what the board, the wind and the fog do to them.

use super::fixtures::*;

/// The Magic of the spell at 1 to 5 away, or `None` where it does not reach.
fn magic_by_distance(spell: Spell, adjust: impl Fn(Layout) -> Layout) -> Vec<Option<i8>> {
    let class = if spell.school() == School::Healing { Witch } else { Wizard };
    let magic_at = |distance: u8| {
        let target = if matches!(spell, HealAilments | HealingRemarks) { FRIEND } else { FOE };
        let (layout, aim) = match spell {
            AriseThePhantomKing | Bonfire | Fauna => {
                (caster_with(class, spell), Aim::Space(space(12 + distance)))
            }
            MassHex => {
                (face_off(class, spell, distance), Aim::Several([FOE.into()].into_iter().collect()))
            }
            _ => (caster_with(class, spell).put(target, 12 + distance), Aim::At(target.into())),
        };
        let game = adjust(layout).start();
        is_open(&game, aimed(spell, aim))
            .then(|| game.position().magic_for(Red, cast(spell, A, aim)))
    };
    (1..=5).map(magic_at).collect()
}

fn reach(spell: Spell, adjust: impl Fn(Layout) -> Layout) -> usize {
    magic_by_distance(spell, adjust).into_iter().flatten().count()
}

fn with_high_magic(layout: Layout) -> Layout {
    layout.score(Red, Score::Magic, 2).score(Red, Score::Intelligence, 2)
}

#[test]
fn s13_5_each_spell_has_the_books_ranges_and_each_after_the_first_costs_1_magic() {
    let ranges: [(Spell, &[u8]); 17] = [
        (Fireball, &[3, 4, 5, 6]),
        (Splash, &[1, 2]),
        (WindCharge, &[3, 4, 5, 6]),
        (HealAilments, &[2]),
        (HealingRemarks, &[3, 4, 5]),
        (Parasite, &[1]),
        (CurseOfTheInitiate, &[1, 2, 3, 4]),
        (CurseOfTheStable, &[2]),
        (ForcedPolymorph, &[1, 2, 3]),
        (MassHex, &[7]),
        (Hypnotize, &[2, 3, 4]),
        (MindBreak, &[1, 2, 3]),
        (MindReader, &[1, 2, 3, 4, 5]),
        (Terrify, &[2, 3, 4, 5]),
        (AriseThePhantomKing, &[3]),
        (Bonfire, &[1, 2, 3, 4, 5]),
        (Fauna, &[3, 4, 5, 6]),
    ];
    for (spell, bands) in ranges {
        let magic = |distance| Some(2 - bands.iter().position(|band| distance <= *band)? as i8);
        assert_eq!(
            magic_by_distance(spell, with_high_magic),
            [1, 2, 3, 4, 5].map(magic),
            "{spell:?}"
        );
    }
}

#[test]
fn s13_5_a_band_that_would_take_magic_below_minus_2_is_out_of_reach() {
    assert_eq!(reach(Bonfire, |layout| layout), 3);
    assert_eq!(reach(Bonfire, |layout| layout.score(Red, Score::Magic, -2)), 1);
}

#[test]
fn s13_5_a_spell_stops_at_the_first_piece_or_creature() {
    let layout = || face_off(Wizard, Terrify, 2);
    for blocked in
        [layout().put(FRIEND, 13), layout().put(OTHER_FOE, 13), layout().with(zombie_on(13))]
    {
        assert!(!is_open(&blocked.start(), at(Terrify, FOE)));
    }
}

#[test]
fn s13_5_a_spell_goes_neither_round_a_corner_nor_across_a_divide_even_at_home() {
    for (caster, target, reaches) in [(9, 10, true), (9, 11, false), (17, 18, false), (4, 5, false)]
    {
        let game = caster_with(Wizard, Terrify).put(CASTER, caster).put(FOE, target).start();
        assert_eq!(is_open(&game, at(Terrify, FOE)), reaches, "{caster} to {target}");
    }
}

#[test]
fn s13_5_a_caster_turns_to_its_target_only_in_the_turning_phase() {
    let behind = || caster_with(Wizard, Splash).put(FOE, 11);
    assert_eq!(after(behind(), at(Splash, FOE), [LOW, HIGH])[CASTER].facing, Direction::Backward);
    let game = after(behind(), Choice::Stance(Stance::Dodge), []);
    assert!(!is_open(&game, as_bonus(at(Splash, FOE))));
}

#[test]
fn s13_5_an_entity_is_no_friend_no_fallen_piece_and_no_structure_of_ones_own() {
    let own = StructureId { kind: StructureKind::WorkBench, plot: plot(8) };
    let layout =
        caster_with(Wizard, Fireball).put(CASTER, 8).with(with_structure(own)).put(FRIEND, 7);
    assert_eq!(aims(&layout.put(FOE, 9).with(piece_has(FOE, Unconscious)).start(), Fireball), []);
}

fn in_wind(wind: Wind) -> impl Fn(Layout) -> Layout {
    move |layout| layout.score(Red, Score::Magic, -2).with(|position| position.wind = wind)
}

/// The caster looks south.
#[test]
fn s13_6_wind_charge_gains_range_with_the_wind_and_loses_it_against() {
    use Compass::{East, North, South};
    for (wind, range) in [
        (Wind::Strong(North), 1),
        (Wind::Light(North), 2),
        (Wind::Calm, 3),
        (Wind::Strong(East), 3),
        (Wind::Light(South), 4),
        (Wind::Strong(South), 5),
    ] {
        assert_eq!(reach(WindCharge, in_wind(wind)), range, "{wind:?}");
        assert_eq!(reach(Fireball, in_wind(wind)), 3, "{wind:?}");
    }
}

#[test]
fn s13_6_vine_whip_gains_range_with_the_wind_and_loses_it_against_down_to_1() {
    let whip = |toward, distance| {
        face_off(Wizard, VineWhip, distance).with(|position| position.wind = Wind::Strong(toward))
    };
    let lash = |range| [range, HIGH, LOW, 1, 1, 1, NO_STUN];
    assert_eq!(after(whip(Compass::South, 3), WHIP, lash(1))[Yellow].hp, 9);
    assert_eq!(after(whip(Compass::North, 3), WHIP, [4])[Yellow].hp, 12);
    assert_eq!(after(whip(Compass::North, 1), WHIP, lash(1))[Yellow].hp, 9);
}

#[test]
fn s13_2_fog_caps_every_range_at_2_but_a_psychic_spells() {
    let foggy = |layout| with_high_magic(layout).with(|position| position.weather = Weather::Fog);
    for spell in [Fireball, MassHex, Fauna, HealingRemarks] {
        assert_eq!(reach(spell, foggy), 2, "{spell:?}");
    }
    assert_eq!(reach(Terrify, foggy), 5);

    let layout = foggy(face_off(Wizard, VineWhip, 2).put(OTHER_FOE, 15));
    assert_eq!(after(layout, WHIP, [6, HIGH, LOW, 1, 1, 1, NO_STUN])[Yellow].hp, 9);
}
