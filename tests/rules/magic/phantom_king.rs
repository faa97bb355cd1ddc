//! Arise, the Phantom King (13.15), and the creature that he is.

use super::fixtures::*;
use super::reaction::yellow_always_casts;

pub const KING: CreatureId =
    CreatureId { kind: CreatureKind::PhantomKing, owner: Some(Red), number: 1 };
const RIVAL_KING: CreatureId = CreatureId { owner: Some(Yellow), ..KING };

/// The King has just come to 14, and red is asked what he does.
fn king_summoned(layout: Layout) -> ScriptedGame {
    let layout = layout.order(Red, Order::Creatures, Policy::Ask);
    after(layout, as_bonus(onto(AriseThePhantomKing, 14)), [])
}

fn rival_king(layout: Layout) -> Layout {
    let king = Creature::new(RIVAL_KING, space(13));
    layout.with(summoned(Yellow, Summoned::PhantomKing)).with(|p| p.creatures.push(king))
}

fn command(to: u8, target: PieceId) -> Choice {
    Choice::Command { to: space(to), target: Some(target.into()) }
}

#[test]
fn s13_15_phantom_king_acts_in_three_turns_and_vanishes_in_the_fourth() {
    let layout =
        face_off(Druid, AriseThePhantomKing, 4).order(Red, Order::Creatures, Policy::Sensible);
    let mut game = after(layout, onto(AriseThePhantomKing, 14), []);
    for acts in [true, true, true, false] {
        assert!(game.position().creature(KING).is_some());
        let attacks =
            |event: &Event| matches!(event, Event::Attacked { by, .. } if *by == KING.into());
        assert_eq!(idle(&mut game, 2).iter().any(attacks), acts);
    }
    assert_eq!((game.position().creature(KING), game[Red].summon), (None, None));
}

#[test]
fn s13_15_phantom_king_moves_up_to_3_either_way_past_anything_to_a_free_space() {
    let game = king_summoned(face_off(Druid, AriseThePhantomKing, 3));
    let mut spaces: Vec<_> = (game.view(Red).choices().into_iter())
        .filter_map(|choice| match choice {
            Choice::Command { to, target: None } => Some(to.number()),
            _ => None,
        })
        .collect();
    spaces.sort_unstable();
    assert_eq!(spaces, [11, 13, 14, 16, 17]);
}

#[test]
fn s13_15_phantom_king_strikes_a_foe_within_2_either_way_for_a_d6() {
    let mut game = king_summoned(face_off(Druid, AriseThePhantomKing, 3));
    assert!(is_open(&game, command(13, FOE)) && !is_open(&game, command(13, CASTER)));
    game.play(Red, command(17, FOE), [HIGH, LOW, 6, NO_STUN]);
    assert_eq!((creature(&game, KING).space, game[Yellow].hp), (space(17), 6));
    assert!(!is_open(&king_summoned(face_off(Druid, AriseThePhantomKing, 5)), command(14, FOE)));
}

#[test]
fn s13_15_phantom_king_draws_revenge_but_no_shield() {
    let mut game = king_summoned(yellow_always_casts(
        yellow_always_casts(face_off(Druid, AriseThePhantomKing, 3), Revenge),
        Shield,
    ));
    game.play(Red, command(14, FOE), [HIGH, LOW, 1, 4]);
    assert_eq!((creature(&game, KING).hp, holds(&game, Yellow, Shield)), (6, true));
}

#[test]
fn s13_15_phantom_king_leaves_when_another_party_calls_him() {
    let game = king_summoned(rival_king(caster_with(Druid, AriseThePhantomKing)));
    assert_eq!((game.position().creature(RIVAL_KING), game[Yellow].summon), (None, None));
    assert_eq!(creature(&game, KING).hp, 10);
}

#[test]
fn s13_15_phantom_king_resists_with_13_and_is_gone_once_slain() {
    let layout = || rival_king(caster_with(Wizard, Splash));
    assert_eq!(creature(&after(layout(), at(Splash, RIVAL_KING), [12]), RIVAL_KING).hp, 10);
    assert_eq!(creature(&after(layout(), at(Splash, RIVAL_KING), [13, 4, 4]), RIVAL_KING).hp, 2);
    let game = after(layout(), at(Splash, RIVAL_KING), [20, 2, 3]);
    assert_eq!((game.position().creature(RIVAL_KING), game[Yellow].summon), (None, None));
}

#[test]
fn s13_15_phantom_king_burns_just_before_he_acts() {
    let layout = rival_king(caster_with(Wizard, Fireball)).put(CASTER, 15);
    let mut game = after(layout, at(Fireball, RIVAL_KING), [13, 1, 1]);
    idle(&mut game, 1);
    assert_eq!(creature(&game, RIVAL_KING).hp, 8);
    idle(&mut game, 1);
    assert_eq!(creature(&game, RIVAL_KING).hp, 7);
}

#[test]
fn s13_14_counterspell_guards_the_phantom_king() {
    let layout = yellow_always_casts(rival_king(caster_with(Wizard, Splash)), Counterspell);
    assert_eq!(creature(&after(layout, at(Splash, RIVAL_KING), []), RIVAL_KING).hp, 10);
}
