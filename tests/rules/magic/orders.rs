//! The standing orders that concern magic.

use super::deck::{keep, with_empty_deck};
use super::fixtures::*;
use super::phantom_king::KING;
use super::psychic::shown;
use super::reaction::{SHOT, near_red_turret, order_for};

/// Whether yellow casts `spell` in answer to red's choices, under the policies *sensible*,
/// *always* and *never*. The d20s show 10, and every smaller die its highest face.
fn answers(layout: &Layout, spell: Spell, choices: &[Choice]) -> [bool; 3] {
    [Policy::Sensible, Policy::Always, Policy::Never].map(|policy| {
        let layout = Layout(layout.0.clone()).hand(Yellow, [spell]);
        let mut game = layout.order(Yellow, order_for(spell), policy).start();
        game.dice_mut().script([10; 20]);
        let events =
            choices.iter().flat_map(|choice| game.apply(Red, *choice).expect("it is legal"));
        events
            .collect::<Vec<_>>()
            .contains(&Event::Reacted { seat: Yellow, order: order_for(spell) })
    })
}

const WORTH_IT: [bool; 3] = [true, true, false];
const NOT_WORTH_IT: [bool; 3] = [false, true, false];

#[test]
fn avoid_ambush_is_sensible_if_any_face_gets_away() {
    let ambush = [aimed(PreciseMovement, Aim::Steps(3)), Choice::Roll];
    let layout = face_off(Archer, PreciseMovement, 3);
    assert_eq!(answers(&layout, AvoidAmbush, &ambush), WORTH_IT);
    assert_eq!(
        answers(&layout.with(piece_has(FOE, Restrained)), AvoidAmbush, &ambush),
        NOT_WORTH_IT
    );
}

#[test]
fn counterspell_is_sensible_against_all_but_mind_reader_and_mass_hex() {
    for (spell, choice, expected) in [
        (Fireball, at(Fireball, FOE), WORTH_IT),
        (MindBreak, at(MindBreak, FOE), WORTH_IT),
        (MindReader, at(MindReader, FOE), NOT_WORTH_IT),
        (MassHex, at_all(MassHex, [FOE]), NOT_WORTH_IT),
    ] {
        assert_eq!(answers(&face_off(Wizard, spell, 2), Counterspell, &[choice]), expected);
    }
}

#[test]
fn shield_is_sensible_if_the_hit_could_fell_but_not_against_pure_damage() {
    for (class, hp, expected) in
        [(Archer, 6, WORTH_IT), (Archer, 7, NOT_WORTH_IT), (Wizard, 1, NOT_WORTH_IT)]
    {
        let layout = face_off(class, Splash, 2).with(down_to(Yellow, hp));
        assert_eq!(answers(&layout, Shield, &[SHOT]), expected, "{class:?} at {hp}");
    }
}

#[test]
fn revenge_is_sensible_against_a_piece_but_not_a_structure() {
    assert_eq!(answers(&face_off(Soldier, Parasite, 1), Revenge, &[at(Parasite, FOE)]), WORTH_IT);
    let layout = near_red_turret().0.score(Yellow, Score::Dexterity, -2);
    assert_eq!(answers(&layout, Revenge, &[Choice::Fire(FOE.into())]), NOT_WORTH_IT);
}

#[test]
fn mind_reader_is_shown_the_least_useful_cards_or_the_oldest() {
    for (policy, seen) in [
        (Policy::Sensible, [Fireball.into(), Terrify.into(), Card::from(IncreasedPower)]),
        (Policy::Oldest, [MagicMissile, Fireball, Shield].map(Card::from)),
    ] {
        let layout =
            face_off(Witch, MindReader, 1).hand(Yellow, [Shield, MagicMissile, Fireball, Terrify]);
        let mut game =
            layout.hand(Yellow, [IncreasedPower]).order(Yellow, Order::MindReader, policy).start();
        assert_eq!(
            shown(&game.play(Red, at(MindReader, FOE), [NO_NOSEBLEED, 1])),
            Some(seen.to_vec())
        );
    }
}

#[test]
fn a_reset_sensibly_keeps_a_known_spell_that_needs_no_target() {
    let layout =
        || with_empty_deck(caster_with(Archer, Bonfire).hand(Red, [Shield, Splash, DoubleStep]));
    for (policy, spell) in [(Policy::Sensible, Some(DoubleStep)), (Policy::Never, None)] {
        assert_eq!(layout().order(Red, Order::DeckReset, policy).start()[Red].saved.spell, spell);
    }
    let asked = layout().order(Red, Order::DeckReset, Policy::Ask).start();
    assert_eq!(asked.view(Red).default_choice(), Some(keep(DoubleStep, None)));
}

#[test]
fn the_phantom_king_sensibly_attacks_or_closes_in_and_under_never_stays_put() {
    for (policy, foe, dice, end) in [
        (Policy::Sensible, 17, vec![LOW, HIGH], 16),
        (Policy::Sensible, 21, vec![], 16),
        (Policy::Never, 14, vec![], 13),
    ] {
        let layout = caster_with(Druid, AriseThePhantomKing).put(FOE, foe).order(
            Red,
            Order::Creatures,
            policy,
        );
        let game = after(layout, as_bonus(onto(AriseThePhantomKing, 13)), dice);
        assert_eq!(creature(&game, KING).space, space(end));
    }
}
