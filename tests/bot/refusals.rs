//! What cannot be done gets a private answer that says why, and changes nothing.

use serenity::all::Permissions;

use super::harness::{Harness, assert_contains};
use super::player::{click_and_read, has_ephemeral_reply, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;

#[tokio::test]
async fn a_command_where_there_is_no_game_says_so() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let commands = "board hand roll move cast attack build act tank resign party orders recap log";
    for command in commands.split(' ') {
        for channel in [harness.channel, ada.dm()] {
            assert_contains(
                run_and_read(ada, channel, &format!("ludo {command}"), &[]).await.text(),
                "no game",
            );
        }
    }
    assert!(ada.autocomplete(harness.channel, "ludo cast", &[("spell", "f")]).await.is_empty());
    assert!(harness.discord.messages(harness.channel).is_empty());
}

#[tokio::test]
async fn a_new_game_needs_a_moderator_a_valid_pace_and_a_free_channel() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, moderator, channel) = (&harness.people[0], &harness.moderator, harness.channel);
    assert_contains(run_and_read(ada, channel, "ludo new", &[]).await.text(), "Manage Messages");
    assert_contains(run_and_read(ada, ada.dm(), "ludo new", &[]).await.text(), "/ludo practice");
    for pace in ["soon", "9s", "15 days", "", "-1h"] {
        assert_contains(
            run_and_read(moderator, channel, "ludo new", &[("pace", pace)]).await.text(),
            "`1d 12h`",
        );
    }
    assert!(harness.discord.messages(channel).is_empty());

    harness.open_lobby(channel, &[]).await;
    assert_contains(
        run_and_read(moderator, channel, "ludo new", &[]).await.text(),
        "already has a game",
    );
    assert_eq!(harness.discord.messages(channel).len(), 1);
    harness.open_lobby(harness.discord.thread(channel), &[]).await;
}

#[tokio::test]
async fn a_new_game_names_the_permissions_that_the_bot_lacks() {
    let harness = Harness::new(&[]).await;
    let (moderator, channel) = (&harness.moderator, harness.channel);
    harness.discord.deny_bot(channel, Permissions::ATTACH_FILES | Permissions::EMBED_LINKS);
    let answer = run_and_read(moderator, channel, "ludo new", &[]).await;
    assert_contains(answer.text(), "**Embed Links** and **Attach Files**");

    harness.discord.deny_bot(channel, Permissions::SEND_MESSAGES_IN_THREADS);
    let answer = run_and_read(moderator, harness.discord.thread(channel), "ludo new", &[]).await;
    assert_contains(answer.text(), "Send Messages in Threads");
    harness.open_lobby(channel, &[]).await;
}

#[tokio::test]
async fn only_the_awaited_player_can_act() {
    let game = start_with_dice(face_to_face(Class::Archer), &[]);
    let (harness, turn) = game_from_position(&game).await;
    let (bob, stranger) = (&harness.people[1], &harness.moderator);
    for button in ["Roll", "Act"] {
        assert_contains(click_and_read(bob, &turn, button).await.text(), "not your turn");
        assert_contains(click_and_read(stranger, &turn, button).await.text(), "no seat");
    }
    assert_contains(click_and_read(stranger, &turn, "Hand").await.text(), "no seat");
    assert_contains(
        run_and_read(bob, harness.channel, "ludo roll", &[]).await.text(),
        &format!("waiting for <@{}> (Red)", harness.people[0].id),
    );
    assert_eq!(harness.stored_game(harness.channel).await, game);
}

#[tokio::test]
async fn of_two_clicks_at_once_one_is_applied_and_the_other_is_told() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[2, 4])).await;
    let ada = &harness.people[0];
    let (first, second) = (ada.click(&turn, "Roll"), ada.click(&turn, "Roll"));
    tokio::join!(first.acknowledged(), second.acknowledged());
    ada.wait_for(harness.channel, |m| m.only_for.is_some() && m.text().contains("out of date"))
        .await;
    assert_contains(harness.turn_message_after(&turn).await.content, "rolled 2");
    assert_eq!(harness.stored_game(harness.channel).await.dice().scripted(), 1);
}

#[tokio::test]
async fn a_stale_button_changes_nothing_even_when_its_choice_is_legal_again() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[6, 1])).await;
    let ada = &harness.people[0];
    ada.click(&turn, "Roll").acknowledged().await;
    let six = harness.turn_message_after(&turn).await;
    ada.click(&six, "B to 21").acknowledged().await;
    assert!(harness.turn_message_after(&six).await.has_button("B to 22"));

    let before = harness.stored_game(harness.channel).await;
    assert_contains(
        ada.click(&six, "B to 21").until(has_ephemeral_reply).await.text(),
        "out of date",
    );
    assert_eq!(harness.stored_game(harness.channel).await, before);
}

#[tokio::test]
async fn resigning_needs_confirmation() {
    let (harness, _) = game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let bob = &harness.people[1];
    let question = run_and_read(bob, harness.channel, "ludo resign", &[]).await;
    assert_contains(
        click_and_read(bob, &question, "Keep playing").await.text(),
        "nothing was changed",
    );
    assert!(!harness.stored_game(harness.channel).await.is_over());

    click_and_read(bob, &question, "Yes, resign").await;
    assert_contains(
        harness.turn_message_when(|message| message.has_button("Rematch")).await.content,
        "ada wins",
    );
    assert_contains(run_and_read(bob, harness.channel, "ludo roll", &[]).await.text(), "over");
}

#[tokio::test]
async fn a_refusal_names_the_game_or_click_limit_that_was_reached() {
    let mut harness = Harness::new(&["ada"]).await;
    harness.bot.env("LUDO_GAMES_PER_SERVER", "2").env("LUDO_GAMES_PER_PERSON", "1").restart().await;
    let (ada, channel) = (harness.people[0].clone(), harness.channel);
    harness.start_game(channel, &[], 1).await;
    let lobby = harness.open_lobby(harness.discord.channel(harness.server), &[]).await;
    assert_contains(click_and_read(&ada, &lobby, "Join").await.text(), "at most 1 open");
    let third =
        run_and_read(&harness.moderator, harness.discord.channel(harness.server), "ludo new", &[])
            .await;
    assert_contains(third.text(), "limit of 2 open games");

    harness.bot.env("LUDO_CLICKS_PER_MINUTE", "1").restart().await;
    // Of three, two fall within the same minute.
    let mut answers = String::new();
    for _ in 0..3 {
        answers += &run_and_read(&ada, channel, "ludo help", &[]).await.text();
    }
    assert_contains(answers, "too many clicks");
}
