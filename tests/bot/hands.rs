//! The hand, in a DM and in private.

use super::player::{Style, pick, press};
use super::scene::{Scene, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;
use crate::standin::Message;

fn holding(spell: Spell) -> Game {
    begin(facing(Class::Wizard).hand(Red, [spell, Spell::Splash, Spell::HealAilments]), &[])
}

/// Matches the DM of a hand from [`holding`], and not of the one that was dealt before it.
fn shows(name: &'static str) -> impl Fn(&Message) -> bool {
    let cards = [name, "**Splash**", "**Heal Ailments**", "**Avoid Ambush**"];
    move |hand| hand.only_for.is_none() && cards.iter().all(|card| hand.text().contains(card))
}

#[tokio::test]
async fn the_dm_tells_each_card_and_a_spell_can_be_cast_from_it() {
    let (scene, _) = duel(&holding(Spell::DoubleStep)).await;
    let ada = &scene.people[0];
    let hand = ada.wait_for(ada.dm(), shows("**Double Step**")).await;
    assert_eq!(hand.options(), ["Double Step"]);
    says(hand.text(), &format!("<#{}>", scene.channel));
    says(hand.text(), "Enchantment");
    says(hand.text(), "No opposing piece, creature or structure within 2");
    assert!(hand.attachments[0].bytes.starts_with(b"\x89PNG"));
    let link = format!("https://discord.com/channels/{}/{}", scene.server, scene.channel);
    says(format!("{}", hand.rows[1]), &link);

    let question = pick(ada, &hand, "Double Step").await;
    press(ada, &question, "Confirm").await;
    scene.board_when(|board| board.text().contains("casts Double Step")).await;
    ada.wait_for(ada.dm(), |m| m.id == hand.id && !m.text().contains("**Double Step**")).await;
    assert_eq!(scene.discord.messages(ada.dm()).len(), 1);
}

#[tokio::test]
async fn one_person_in_several_games_never_crosses_them() {
    let (scene, _) = duel(&holding(Spell::DoubleStep)).await;
    let (ada, second) = (&scene.people[0], scene.discord.channel(scene.server));
    scene.start_in(second, &[], 0).await;
    scene.rig_in(second, &holding(Spell::SpellOfSpeed)).await;

    let which = ask(ada, ada.dm(), "ludo roll", &[]).await;
    assert_eq!(which.options().len(), 2, "{which:?}");
    let which = ask(ada, ada.dm(), "ludo hand", &[]).await;
    says(pick(ada, &which, "Game 2").await.text(), "Spell of Speed");

    let hand = ada.wait_for(ada.dm(), shows("**Spell of Speed**")).await;
    press(ada, &pick(ada, &hand, "Spell of Speed").await, "Confirm").await;
    assert_eq!(scene.stored_game(scene.channel).await, holding(Spell::DoubleStep));
    assert_eq!(scene.stored_game(second).await.view(Red).hand().len(), 3);
}

#[tokio::test]
async fn a_command_in_a_dm_goes_to_the_game_that_waits_and_otherwise_keeps_its_words() {
    let (scene, first) = duel(&holding(Spell::DoubleStep)).await;
    let ([ada, bob], channel) = (&scene.people[..], scene.channel) else { unreachable!() };
    let second = scene.discord.channel(scene.server);
    scene.start_in(second, &[], 0).await;
    scene.rig_in(second, &holding(Spell::SpellOfSpeed)).await;
    says(ask(bob, bob.dm(), "ludo roll", &[]).await.text(), "None of your games is waiting");

    let suggested = ada.autocomplete(ada.dm(), "ludo cast", &[("spell", "")]).await;
    for spell in ["Double Step", "Spell of Speed"] {
        assert!(suggested.iter().any(|choice| choice.name.contains(spell)), "{suggested:?}");
    }
    let which = ask(ada, ada.dm(), "ludo cast", &[("spell", "spell of speed")]).await;
    assert_eq!(scene.stored_game(second).await, holding(Spell::SpellOfSpeed));
    says(press(ada, &pick(ada, &which, "Game 2").await, "Confirm").await.text(), "Spell of Speed");

    scene.play_until(first, bob).await;
    let (before, dodge) = (scene.stored_game(second).await, [("choice", "dodge")]);
    assert!(!bob.autocomplete(bob.dm(), "ludo act", &dodge).await.is_empty());
    let waiting = scene.stored_game(channel).await;
    says(ask(bob, bob.dm(), "ludo act", &dodge).await.text(), &format!("In <#{channel}>"));
    assert_ne!(scene.stored_game(channel).await, waiting);
    assert_eq!(scene.stored_game(second).await, before);
}

#[tokio::test]
async fn closed_dms_stop_nothing_and_are_mentioned_once() {
    let scene = Scene::new(&["ada", "bob"]).await;
    let ada = &scene.people[0];
    ada.set_dms_closed(true);
    let mut board = scene.start_in(scene.channel, &[], 0).await;
    // Hands go out in the order of the seats, so by now Ada's has been refused.
    let bob = &scene.people[1];
    bob.wait_for(bob.dm(), |hand| hand.text().contains("Your hand")).await;

    let hand = press(ada, &board, "Hand").await;
    says(hand.text(), "cannot send you DMs");
    says(hand.text(), "Your hand");
    for _ in 0..6 {
        board = scene.step(&board, Style::Plain).await;
    }
    ask(ada, scene.channel, "ludo hand", &[]).await;
    assert_eq!(scene.discord.transcript(scene.channel).matches("cannot send you DMs").count(), 1);

    ada.set_dms_closed(false);
    press(ada, &hand, "Send to my DMs").await;
    ada.wait_for(ada.dm(), |hand| hand.text().contains("Your hand")).await;
}

#[tokio::test]
async fn the_wordiest_hand_loses_no_card() {
    let mut cards: Vec<_> = Card::all().filter(|card| *card != Spell::AvoidAmbush.into()).collect();
    cards.sort_by_key(|card| std::cmp::Reverse(card.text().len()));
    // Seven is the most that a party draws up to, and Deep Study adds two.
    cards.truncate(9);
    let (scene, board) = duel(&begin(facing(Class::Wizard).hand(Red, cards.clone()), &[])).await;
    let hand = press(&scene.people[0], &board, "Hand").await;
    let held = scene.stored_game(scene.channel).await.view(Red).hand().to_vec();
    assert!(held.len() >= cards.len());
    for card in held {
        says(hand.text(), card.text());
    }
}

#[tokio::test]
async fn a_hand_that_has_sunk_out_of_sight_comes_back_when_it_changes() {
    let (scene, _) = duel(&holding(Spell::DoubleStep)).await;
    let ada = &scene.people[0];
    let old = ada.wait_for(ada.dm(), shows("**Double Step**")).await;
    for _ in 0..3 {
        let channel = scene.discord.channel(scene.server);
        scene.start_in(channel, &[], 0).await;
        ada.wait_for(ada.dm(), |hand| hand.text().contains(&format!("<#{channel}>"))).await;
    }
    // Bob's hand goes out after Ada's has been recorded.
    let four = |hands: &[&Message]| (hands.len() == 4).then_some(());
    scene.discord.wait_until(scene.people[1].dm(), "four hands", four).await;

    ask(ada, scene.channel, "ludo cast", &[("spell", "double step")]).await;
    let place = format!("<#{}>", scene.channel);
    let moved = |hands: &[&Message]| {
        (hands.iter().all(|hand| hand.id != old.id) && hands[3].text().contains(&place))
            .then_some(())
    };
    scene.discord.wait_until(ada.dm(), "the hand to move down", moved).await;
}
