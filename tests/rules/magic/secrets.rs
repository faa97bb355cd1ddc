//! A hand shows in nothing public, and a question about it survives being stored.

use super::deck::{keep, with_empty_deck};
use super::fixtures::*;
use super::reaction::{SHOT, order_for};

/// All that a spectator learns from one choice.
type Seen = (Vec<Event>, Position, Vec<(Seat, Prompt)>);

fn public(game: &Game, mut events: Vec<Event>) -> Seen {
    events.retain(|event| event.is_seen_by(None));
    (events, game.position().clone(), game.waiting().collect())
}

/// For each reaction spell, a position and the choices of red's that call for it.
fn reaction_triggers() -> [(Spell, Layout, Vec<Choice>); 4] {
    let ambush = vec![aimed(PreciseMovement, Aim::Steps(3)), Choice::Roll];
    [
        (AvoidAmbush, face_off(Archer, PreciseMovement, 3), ambush),
        (Counterspell, face_off(Wizard, VineWhip, 2), vec![WHIP]),
        (Shield, face_off(Archer, Splash, 2), vec![SHOT]),
        (Revenge, face_off(Soldier, Parasite, 1), vec![at(Parasite, FOE)]),
    ]
}

/// Plays `choices` with every die on 4, against a yellow that has `hand` and `policy` for `spell`.
fn play_against_hand(
    (spell, layout, choices): &(Spell, Layout, Vec<Choice>),
    hand: Option<Spell>,
    policy: Policy,
) -> (ScriptedGame, Vec<Seen>) {
    let layout = Layout(layout.0.clone()).hand(Yellow, hand);
    let mut game = layout.order(Yellow, order_for(*spell), policy).start();
    game.dice_mut().script([4; 20]);
    let mut seen = Vec::new();
    for choice in choices {
        let events = game.apply(Red, *choice).expect("it is legal");
        seen.push(public(&game, events));
    }
    (game, seen)
}

#[test]
fn a_prompt_opens_and_closes_alike_whether_or_not_the_card_is_held() {
    for moment @ (spell, ..) in &reaction_triggers() {
        let [held, bluffed] = [*spell, Bonfire].map(|card| {
            let (mut game, mut seen) = play_against_hand(moment, Some(card), Policy::Ask);
            assert_eq!(game.view(Yellow).prompt().and_then(Prompt::spell), Some(*spell));
            assert_eq!(game.view(Yellow).choices().contains(&Choice::Accept), card == *spell);
            let events = game.apply(Yellow, Choice::Decline).expect("an open prompt");
            seen.push(public(&game, events));
            seen
        });
        assert_eq!(held, bluffed, "{spell:?}");
    }
}

#[test]
fn an_order_that_holds_back_looks_like_one_with_no_card() {
    for moment @ (spell, ..) in &reaction_triggers() {
        let (_, holding_back) = play_against_hand(moment, Some(*spell), Policy::Never);
        assert_eq!(
            holding_back,
            play_against_hand(moment, Some(Bonfire), Policy::Always).1,
            "{spell:?}"
        );
    }
}

#[test]
fn no_prompt_opens_for_an_empty_hand_or_a_spent_reaction() {
    for (spell, layout, choices) in reaction_triggers() {
        let spent = Layout(layout.0.clone()).with(|position| position[Yellow].reactions = 0);
        for (layout, hand) in [(layout, None), (spent, Some(spell))] {
            let (game, _) = play_against_hand(&(spell, layout, choices.clone()), hand, Policy::Ask);
            assert_eq!(game.view(Yellow).prompt().and_then(Prompt::spell), None, "{spell:?}");
        }
    }
}

#[test]
fn an_empty_deck_is_reset_whatever_a_full_hand_holds() {
    let [known, unknown] = [Fireball, Bonfire].map(|card| {
        let layout =
            with_empty_deck(caster_with(Archer, card).hand(Red, [Splash, Splash, Shield, Shield]));
        let (game, events) = layout.0.start().expect("a legal position");
        public(&game, events)
    });
    assert!(known.0.contains(&Event::DeckReset));
    assert_eq!(known, unknown);
}

fn mind_read(hand: [Spell; 4], policy: Policy) -> Layout {
    face_off(Witch, MindReader, 1).hand(Yellow, hand).order(Yellow, Order::MindReader, policy)
}

#[test]
fn s13_13_mind_readers_cards_reach_only_its_caster() {
    let [one, other] = [[Fireball, Splash, Shield, Fauna], [Bonfire, Bonfire, Revenge, Terrify]]
        .map(|hand| {
            let mut game = mind_read(hand, Policy::Sensible).start();
            let events = game.play(Red, at(MindReader, FOE), [NO_NOSEBLEED, 1]);
            let shown = events.iter().find(|event| matches!(event, Event::Shown { .. }));
            let sees = |viewer| shown.expect("the cards are shown").is_seen_by(viewer);
            assert_eq!([Some(Red), Some(Yellow), None].map(sees), [true, false, false]);
            public(&game, events)
        });
    assert_eq!(one, other);
}

/// Every answer must play out in a stored copy just as it does in the game itself.
fn assert_survives_storage(game: &Game, seat: Seat) {
    let stored = serde_json::to_string(game).expect("a game can be stored");
    let choices = game.view(seat).choices();
    assert!(choices.len() > 1);
    for choice in choices {
        let mut loaded: Game = serde_json::from_str(&stored).expect("a game can be loaded");
        let mut live = game.clone();
        assert_eq!(loaded.apply(seat, choice), live.apply(seat, choice));
        assert_eq!(loaded, live);
    }
}

#[test]
fn every_magic_question_survives_being_stored() {
    for moment @ (spell, ..) in &reaction_triggers() {
        assert_survives_storage(&play_against_hand(moment, Some(*spell), Policy::Ask).0, Yellow);
    }
    let read = mind_read([Fireball, Splash, Shield, Fauna], Policy::Ask);
    assert_survives_storage(&after(read, at(MindReader, FOE), [NO_NOSEBLEED, 1]), Yellow);

    let king = face_off(Druid, AriseThePhantomKing, 4).order(Red, Order::Creatures, Policy::Ask);
    assert_survives_storage(&after(king, as_bonus(onto(AriseThePhantomKing, 14)), []), Red);

    let reset = with_empty_deck(caster_with(Archer, Splash).hand(Yellow, [Shield]));
    let reset = reset.order(Red, Order::DeckReset, Policy::Ask);
    let reset = reset.order(Yellow, Order::DeckReset, Policy::Ask);
    assert_survives_storage(&after(reset, keep(Splash, None), []), Yellow);
}
