//! The deck (13.18), the hand, and the reset (13.19).

use strum::VariantArray;

use super::fixtures::*;

#[test]
fn s13_18_the_deck_is_104_cards_in_twos_threes_and_fours() {
    let copies = |card: Card| Card::deck().filter(|other| *other == card).count();
    assert_eq!(Card::deck().count(), 104);
    for &spell in Spell::VARIANTS {
        let expected = if matches!(spell, ExplosiveWarp | MagicMissile) { 2 } else { 3 };
        assert_eq!(copies(spell.into()), expected);
    }
    assert!(Meta::VARIANTS.iter().all(|meta| copies((*meta).into()) == 4));
}

#[test]
fn three_cards_are_dealt_and_a_turn_draws_one() {
    let sheets = [Archer.ready_made(), Witch.ready_made()];
    let (game, _) = Game::new(Format::Quick, &sheets, Dice::seeded(1)).expect("two parties");
    let mut hands = [Red, Yellow].map(|seat| game.view(seat).hand().len());
    hands.sort_unstable();
    assert_eq!((hands, game.deck().len()), ([3, 4], 97));
}

#[test]
fn a_hand_holds_5_and_intelligence() {
    for (intelligence, held, draws) in [(0, 4, true), (0, 5, false), (-2, 3, false), (1, 5, true)] {
        let rest = [Splash, Splash, Fireball, Fireball].into_iter().take(held - 1);
        let layout = caster_with(Archer, Splash).hand(Red, rest);
        let game = layout.score(Red, Score::Intelligence, intelligence).start();
        assert_eq!(holds(&game, Red, Parasite), draws, "{held} at {intelligence}");
    }
}

#[test]
fn a_full_hand_makes_room_with_its_oldest_spell_of_an_unknown_school() {
    let game = caster_with(Archer, Splash).hand(Red, [Shield, Terrify, Fireball, Bonfire]).start();
    assert_eq!(
        game.view(Red).hand(),
        [Splash, Shield, Fireball, Bonfire, Parasite].map(Card::from)
    );
}

#[test]
fn discarding_is_free_on_ones_own_turn() {
    let mut game = after(
        caster_with(Archer, Splash).hand(Yellow, [Shield]),
        Choice::Discard(Splash.into()),
        [],
    );
    assert!(!holds(&game, Red, Splash) && is_open(&game, Choice::Stance(Stance::Dodge)));
    assert_eq!(game.apply(Yellow, Choice::Discard(Shield.into())), Err(Refusal::NotAsked));
}

/// Red's turn begins on an empty deck.
pub fn with_empty_deck(mut layout: Layout) -> Layout {
    (layout.0.draws, layout.0.deck_ends) = (Vec::new(), true);
    layout
}

pub fn keep(spell: impl Into<Option<Spell>>, meta: impl Into<Option<Meta>>) -> Choice {
    Choice::Keep(Saved { spell: spell.into(), meta: meta.into() })
}

/// Red's turn, after a reset through which it kept those cards.
pub fn kept(layout: Layout, spell: Spell, meta: impl Into<Option<Meta>>) -> ScriptedGame {
    after(with_empty_deck(layout).order(Red, Order::DeckReset, Policy::Ask), keep(spell, meta), [])
}

#[test]
fn s13_19_a_draw_that_finds_the_deck_empty_discards_every_hand_and_is_then_made() {
    let game = with_empty_deck(caster_with(Archer, Splash).hand(Yellow, [Shield, Revenge])).start();
    assert_eq!((game[Red].cards, game[Yellow].cards), (1, 0));
    assert_eq!((game.deck().len(), game.discards().len()), (103, 0));
}

#[test]
fn s13_19_drawing_the_last_card_is_no_reset_yet() {
    let mut layout = with_empty_deck(caster_with(Archer, Splash));
    layout.0.draws = vec![Shield.into()];
    let mut game = layout.start();
    assert_eq!(game.view(Red).hand(), [Splash, Shield].map(Card::from));
    assert!(idle(&mut game, 1).contains(&Event::DeckReset));
}

#[test]
fn s13_19_up_to_one_spell_and_one_meta_magic_card_are_kept_and_shown() {
    let layout =
        caster_with(Archer, Splash).hand(Red, [Splash, Shield]).hand(Red, [IncreasedPower]);
    let mut game = with_empty_deck(layout).order(Red, Order::DeckReset, Policy::Ask).start();
    assert_eq!(game.view(Red).choices().len(), 3 * 2);
    let saved = Saved { spell: Some(Splash), meta: Some(IncreasedPower) };
    let shown = Event::Kept { seat: Red, saved };
    assert!(game.play(Red, Choice::Keep(saved), []).contains(&shown) && shown.is_seen_by(None));
    assert_eq!(game.view(Red).hand()[..2], [Splash.into(), Card::from(IncreasedPower)]);
    assert_eq!(game[Red].cards, 3);
}

#[test]
fn s13_19_everyone_is_asked_at_once_and_nothing_is_shown_until_all_have_answered() {
    let layout = with_empty_deck(caster_with(Archer, Splash).hand(Yellow, [Shield]));
    let layout = layout.order(Red, Order::DeckReset, Policy::Ask);
    let mut game = layout.order(Yellow, Order::DeckReset, Policy::Ask).start();
    assert_eq!(game.play(Yellow, keep(Shield, None), []), []);
    assert_eq!(game[Yellow].saved, Saved::default());
    game.play(Red, keep(None, None), []);
    assert_eq!(game[Yellow].saved.spell, Some(Shield));
}

#[test]
fn s13_19_the_cards_of_live_spells_stay_out() {
    let layout = caster_with(Archer, Splash).with(summoned(Yellow, Summoned::Fauna(space(20))));
    let curse = Curse { spell: CurseOfTheStable, piece: D, turns: None };
    let game = with_empty_deck(layout.with(|position| position[Yellow].curses.push(curse))).start();
    assert_eq!(game.discards(), [Fauna, CurseOfTheStable].map(Card::from));
}

#[test]
fn s13_19_a_kept_spell_must_be_cast_with_its_meta_magic() {
    let layout = caster_with(Archer, SpellOfSpeed).hand(Red, [IncreasedPower]);
    let (mut game, speed) = (kept(layout, SpellOfSpeed, IncreasedPower), on_self(SpellOfSpeed));
    let discard = Choice::Discard(SpellOfSpeed.into());
    for choice in [Choice::Roll, Choice::Stance(Stance::Dodge), speed, discard] {
        assert_eq!(game.apply(Red, choice), Err(Refusal::MustCast(SpellOfSpeed)));
    }
    game.play(Red, with_meta(speed, IncreasedPower), []);
    assert!(is_open(&game, Choice::Roll));
}

#[test]
fn s13_19_a_kept_spell_may_wait_for_the_bonus_action() {
    let mut game = kept(caster_with(Thief, DoubleStep), DoubleStep, None);
    game.play(Red, Choice::Stance(Stance::Dodge), []);
    assert!(!is_open(&game, Choice::Roll) && is_open(&game, as_bonus(on_self(DoubleStep))));
}

#[test]
fn s13_19_a_kept_meta_magic_card_that_does_not_apply_is_not_owed() {
    let layout = caster_with(Archer, ExplosiveWarp).hand(Red, [IncreasedPower]);
    let mut game = kept(layout, ExplosiveWarp, IncreasedPower);
    game.play(Red, on_self(ExplosiveWarp), []);
    assert!(uncast(&idle(&mut game, 1), Red, IncreasedPower));
}

pub fn uncast(events: &[Event], seat: Seat, card: impl Into<Card>) -> bool {
    events.contains(&Event::Discarded { seat, card: card.into(), why: Discard::Uncast })
}

#[test]
fn s13_19_a_kept_spell_with_no_legal_cast_is_discarded_as_the_turn_ends() {
    let taunted = face_off(Archer, Splash, 1).with(party_has(Red, Taunted));
    for layout in [caster_with(Archer, Splash), taunted] {
        assert!(uncast(&idle(&mut kept(layout, Splash, None), 1), Red, Splash));
    }
}

#[test]
fn s13_19_a_kept_spell_is_lost_with_a_turn_that_mind_break_skips() {
    let layout = with_empty_deck(caster_with(Archer, Splash).hand(Yellow, [DoubleStep]));
    let layout = layout.order(Yellow, Order::DeckReset, Policy::Sensible);
    let mut game = layout.with(|position| position[Yellow].mind_breaks.push(4)).start();
    assert!(uncast(&idle(&mut game, 1), Yellow, DoubleStep));
}

#[test]
fn s13_19_a_spell_kept_in_the_middle_of_a_turn_falls_due_in_the_next() {
    let mut layout =
        with_empty_deck(caster_with(Wizard, DoubleStep)).order(Red, Order::DeckReset, Policy::Ask);
    layout.0.draws = vec![Shield.into()];
    let mut game = after(layout, Choice::Pivotal(Pivotal::DeepStudy), []);
    game.play(Red, keep(DoubleStep, None), []);
    idle(&mut game, 2);
    assert_eq!(game.apply(Red, Choice::Roll), Err(Refusal::MustCast(DoubleStep)));
}
