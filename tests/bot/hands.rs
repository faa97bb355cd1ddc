//! A player's hand, shown in a DM or an ephemeral message.

use super::harness::{Harness, assert_contains};
use super::player::{PlayStyle, click_and_read, pick_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;
use crate::standin::Message;

fn red_holding(spell: Spell) -> Game {
    start_with_dice(
        face_to_face(Class::Wizard).hand(Red, [spell, Spell::Splash, Spell::HealAilments]),
        &[],
    )
}

/// Matches the DM of a hand from [`red_holding`], and not of the one that was dealt before it.
fn is_hand_with(name: &'static str) -> impl Fn(&Message) -> bool {
    let cards = [name, "**Splash**", "**Heal Ailments**", "**Avoid Ambush**"];
    move |hand| hand.only_for.is_none() && cards.iter().all(|card| hand.text().contains(card))
}

#[tokio::test]
async fn the_hand_dm_describes_each_card_and_a_spell_can_be_cast_from_it() {
    let (harness, _) = game_from_position(&red_holding(Spell::DoubleStep)).await;
    let ada = &harness.people[0];
    let hand = ada.wait_for(ada.dm(), is_hand_with("**Double Step**")).await;
    assert_eq!(hand.options(), ["Double Step"]);
    assert_contains(hand.text(), &format!("<#{}>", harness.channel));
    assert_contains(hand.text(), "Enchantment");
    assert_contains(hand.text(), "No opposing piece, creature or structure within 2");
    assert!(hand.attachments[0].bytes.starts_with(b"\x89PNG"));
    let link = format!("https://discord.com/channels/{}/{}", harness.server, harness.channel);
    assert_contains(format!("{}", hand.rows[1]), &link);

    let question = pick_and_read(ada, &hand, "Double Step").await;
    click_and_read(ada, &question, "Confirm").await;
    harness.turn_message_when(|message| message.text().contains("cast Double Step")).await;
    ada.wait_for(ada.dm(), |m| m.id == hand.id && !m.text().contains("**Double Step**")).await;
    assert_eq!(harness.discord.messages(ada.dm()).len(), 1);
}

#[tokio::test]
async fn a_choice_in_a_dm_changes_only_the_game_that_it_belongs_to() {
    let (harness, _) = game_from_position(&red_holding(Spell::DoubleStep)).await;
    let (ada, second) = (&harness.people[0], harness.discord.channel(harness.server));
    harness.start_game(second, &[], 0).await;
    harness.replace_game_in(second, &red_holding(Spell::SpellOfSpeed)).await;

    let which = run_and_read(ada, ada.dm(), "ludo roll", &[]).await;
    assert_eq!(which.options().len(), 2, "{which:?}");
    let which = run_and_read(ada, ada.dm(), "ludo hand", &[]).await;
    assert_contains(pick_and_read(ada, &which, "Game 2").await.text(), "Spell of Speed");

    let hand = ada.wait_for(ada.dm(), is_hand_with("**Spell of Speed**")).await;
    click_and_read(ada, &pick_and_read(ada, &hand, "Spell of Speed").await, "Confirm").await;
    assert_eq!(harness.stored_game(harness.channel).await, red_holding(Spell::DoubleStep));
    assert_eq!(harness.stored_game(second).await.view(Red).hand().len(), 3);
}

#[tokio::test]
async fn a_command_in_a_dm_goes_to_the_waiting_game_or_asks_which_and_keeps_its_options() {
    let (harness, first) = game_from_position(&red_holding(Spell::DoubleStep)).await;
    let ([ada, bob], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    let second = harness.discord.channel(harness.server);
    harness.start_game(second, &[], 0).await;
    harness.replace_game_in(second, &red_holding(Spell::SpellOfSpeed)).await;
    assert_contains(
        run_and_read(bob, bob.dm(), "ludo roll", &[]).await.text(),
        "None of your games is waiting",
    );

    let suggested = ada.autocomplete(ada.dm(), "ludo cast", &[("spell", "")]).await;
    for spell in ["Double Step", "Spell of Speed"] {
        assert!(suggested.iter().any(|choice| choice.name.contains(spell)), "{suggested:?}");
    }
    let which = run_and_read(ada, ada.dm(), "ludo cast", &[("spell", "spell of speed")]).await;
    assert_eq!(harness.stored_game(second).await, red_holding(Spell::SpellOfSpeed));
    assert_contains(
        click_and_read(ada, &pick_and_read(ada, &which, "Game 2").await, "Confirm").await.text(),
        "Spell of Speed",
    );

    harness.play_until(first, bob).await;
    let (before, dodge) = (harness.stored_game(second).await, [("choice", "dodge")]);
    assert!(!bob.autocomplete(bob.dm(), "ludo act", &dodge).await.is_empty());
    let waiting = harness.stored_game(channel).await;
    assert_contains(
        run_and_read(bob, bob.dm(), "ludo act", &dodge).await.text(),
        &format!("In <#{channel}>"),
    );
    assert_ne!(harness.stored_game(channel).await, waiting);
    assert_eq!(harness.stored_game(second).await, before);
}

#[tokio::test]
async fn closed_dms_do_not_stop_the_game_and_the_player_is_told_once() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let ada = &harness.people[0];
    ada.set_dms_closed(true);
    let mut turn = harness.start_game(harness.channel, &[], 0).await;
    // Hands go out in the order of the seats, so by now Ada's has been refused.
    let bob = &harness.people[1];
    bob.wait_for(bob.dm(), |hand| hand.text().contains("Your hand")).await;

    let hand = click_and_read(ada, &turn, "Hand").await;
    assert_contains(hand.text(), "cannot send you DMs");
    assert_contains(hand.text(), "Your hand");
    for _ in 0..6 {
        turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    }
    run_and_read(ada, harness.channel, "ludo hand", &[]).await;
    assert_eq!(
        harness.discord.transcript(harness.channel).matches("cannot send you DMs").count(),
        1
    );

    ada.set_dms_closed(false);
    click_and_read(ada, &hand, "Send to my DMs").await;
    ada.wait_for(ada.dm(), |hand| hand.text().contains("Your hand")).await;
}

#[tokio::test]
async fn the_hand_with_the_longest_texts_shows_every_card() {
    let mut cards: Vec<_> = Card::all().filter(|card| *card != Spell::AvoidAmbush.into()).collect();
    cards.sort_by_key(|card| std::cmp::Reverse(card.text().len()));
    // Seven is the most that a party draws up to, and Deep Study adds two.
    cards.truncate(9);
    let (harness, turn) = game_from_position(&start_with_dice(
        face_to_face(Class::Wizard).hand(Red, cards.clone()),
        &[],
    ))
    .await;
    let hand = click_and_read(&harness.people[0], &turn, "Hand").await;
    let held = harness.stored_game(harness.channel).await.view(Red).hand().to_vec();
    assert!(held.len() >= cards.len());
    for card in held {
        // The hand works out a card's numbers, and keeps its words.
        assert_contains(hand.text(), card.name());
        assert_contains(
            hand.text(),
            card.text()
                .rsplit(|c: char| c.is_ascii_digit())
                .next()
                .unwrap()
                .trim_start_matches(" + Magic"),
        );
    }
}

#[tokio::test]
async fn a_hand_far_up_in_the_dm_is_reposted_when_it_changes() {
    let (harness, _) = game_from_position(&red_holding(Spell::DoubleStep)).await;
    let ada = &harness.people[0];
    let old = ada.wait_for(ada.dm(), is_hand_with("**Double Step**")).await;
    for _ in 0..3 {
        let channel = harness.discord.channel(harness.server);
        harness.start_game(channel, &[], 0).await;
        ada.wait_for(ada.dm(), |hand| hand.text().contains(&format!("<#{channel}>"))).await;
    }
    // Bob's hand goes out after Ada's has been recorded.
    let four = |hands: &[&Message]| (hands.len() == 4).then_some(());
    harness.discord.wait_until(harness.people[1].dm(), "four hands", four).await;

    run_and_read(ada, harness.channel, "ludo cast", &[("spell", "double step")]).await;
    let place = format!("<#{}>", harness.channel);
    let moved = |hands: &[&Message]| {
        let old_is_deleted = hands.iter().all(|hand| hand.id != old.id);
        (old_is_deleted && hands[3].text().contains(&place)).then_some(())
    };
    harness.discord.wait_until(ada.dm(), "the hand to move down", moved).await;
}
