//! Why a card in the hand cannot be played.

use super::deck::{kept, with_empty_deck};
use super::fixtures::*;
use super::reaction::SHOT;

fn hindrance(game: &ScriptedGame, card: impl Into<Card>) -> Option<Hindrance> {
    game.view(Red).hindrance(card.into())
}

#[test]
fn a_card_that_can_be_played_has_no_hindrance() {
    let game = face_off(Soldier, Splash, 1).hand(Red, [SparkOfIntelligence]).start();
    assert_eq!((hindrance(&game, Splash), hindrance(&game, SparkOfIntelligence)), (None, None));
}

#[test]
fn an_unknown_school_hinders() {
    let game = face_off(Soldier, Splash, 1).start();
    assert_eq!(hindrance(&game, Splash), Some(Hindrance::UnknownSchool(School::Elemental)));
}

#[test]
fn a_reaction_spell_is_hindered_until_its_moment() {
    let layout = face_off(Archer, Splash, 2).hand(Yellow, [Shield, Revenge]);
    let game = after(layout.order(Yellow, Order::Shield, Policy::Ask), SHOT, []);
    assert_eq!(game.view(Yellow).hindrance(Shield.into()), None);
    assert_eq!(game.view(Yellow).hindrance(Revenge.into()), Some(Hindrance::Reaction));
}

#[test]
fn the_course_of_a_turn_hinders() {
    let layout = || caster_with(Archer, DoubleStep).hand(Red, [WingsOfIcarus]);
    let cast = after(layout(), on_self(WingsOfIcarus), []);
    assert_eq!(hindrance(&cast, DoubleStep), Some(Hindrance::AlreadyCast));

    let mut game = after(layout(), Choice::Stance(Stance::Dodge), []);
    assert_eq!(hindrance(&game, DoubleStep), Some(Hindrance::TooLate));
    game.play(Red, Choice::Roll, [1]);
    assert_eq!(hindrance(&game, DoubleStep), Some(Hindrance::TooLate));
    game.play(Red, Choice::Move(D), []);
    assert_eq!(hindrance(&game, DoubleStep), Some(Hindrance::NotYourTurn));
}

#[test]
fn an_open_question_hinders_only_until_it_is_answered() {
    let reset = with_empty_deck(caster_with(Archer, DoubleStep))
        .order(Red, Order::DeckReset, Policy::Ask)
        .start();
    assert_eq!(hindrance(&reset, DoubleStep), Some(Hindrance::Interrupted));

    let layout = face_off(Thief, DoubleStep, 2).hand(Yellow, [Shield]);
    let mut game = after(layout.order(Yellow, Order::Shield, Policy::Ask), SHOT, []);
    assert_eq!(hindrance(&game, DoubleStep), Some(Hindrance::Interrupted));
    game.play(Yellow, Choice::Decline, [LOW, HIGH]);
    assert_eq!(hindrance(&game, DoubleStep), None);
}

#[test]
fn a_stun_or_a_taunt_hinders() {
    for condition in [Stunned, Taunted] {
        let game = caster_with(Archer, DoubleStep).with(party_has(Red, condition)).start();
        assert_eq!(hindrance(&game, DoubleStep), Some(Hindrance::Party(condition)));
    }
}

#[test]
fn having_no_caster_hinders() {
    let game = Layout::duel(Archer, Archer).hand(Red, [DoubleStep]).start();
    assert_eq!(hindrance(&game, DoubleStep), Some(Hindrance::NoCaster));
}

#[test]
fn a_kept_spell_hinders_the_others() {
    let game = kept(caster_with(Wizard, DoubleStep), DoubleStep, None);
    assert_eq!(hindrance(&game, WingsOfIcarus), Some(Hindrance::MustCast(DoubleStep)));
}

#[test]
fn rain_hinders_a_bonfire() {
    let game =
        caster_with(Druid, Bonfire).with(|position| position.weather = Weather::Rain).start();
    assert_eq!(hindrance(&game, Bonfire), Some(Hindrance::Rain));
}

#[test]
fn having_no_move_hinders() {
    for spell in [PreciseMovement, ExplosiveWarp] {
        let layout = caster_with(Archer, spell).with(piece_has(CASTER, Restrained));
        let game = layout.with(piece_has(Red.piece(D), Restrained)).start();
        assert_eq!(hindrance(&game, spell), Some(Hindrance::NoMove));
    }
}

#[test]
fn having_no_target_hinders_and_names_the_reach_of_this_party_in_this_weather() {
    for (spell, weather, targets, range) in [
        (Fireball, Weather::Clear, Targets::Entity, 5),
        (Fireball, Weather::Fog, Targets::Entity, 2),
        (MindReader, Weather::Fog, Targets::Opponent, 3),
        (VineWhip, Weather::Clear, Targets::Line, 6),
    ] {
        let layout = caster_with(Wizard, spell).put(Yellow.piece(D), 44);
        let game = layout.with(|position| position.weather = weather).start();
        assert_eq!(hindrance(&game, spell), Some(Hindrance::NoTarget(targets, range)));
    }
}

#[test]
fn having_no_spell_hinders_meta_magic() {
    let game = caster_with(Archer, ExplosiveWarp).hand(Red, [IncreasedPower]).start();
    assert_eq!(hindrance(&game, IncreasedPower), Some(Hindrance::NoSpell));
}
