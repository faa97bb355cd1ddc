//! What cannot be done gets a private answer that says why, and changes nothing.

use serenity::all::Permissions;

use super::player::{is_shown, press};
use super::scene::{Scene, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;

#[tokio::test]
async fn a_command_where_there_is_no_game_says_so() {
    let scene = Scene::new(&["ada"]).await;
    let ada = &scene.people[0];
    let commands = "board hand roll move cast attack build act tank resign party orders recap log";
    for command in commands.split(' ') {
        for channel in [scene.channel, ada.dm()] {
            says(ask(ada, channel, &format!("ludo {command}"), &[]).await.text(), "no game");
        }
    }
    assert!(ada.autocomplete(scene.channel, "ludo cast", &[("spell", "f")]).await.is_empty());
    assert!(scene.discord.messages(scene.channel).is_empty());
}

#[tokio::test]
async fn a_new_game_needs_a_moderator_a_sound_pace_and_a_free_channel() {
    let scene = Scene::new(&["ada"]).await;
    let (ada, moderator, channel) = (&scene.people[0], &scene.moderator, scene.channel);
    says(ask(ada, channel, "ludo new", &[]).await.text(), "Manage Messages");
    says(ask(ada, ada.dm(), "ludo new", &[]).await.text(), "/ludo practice");
    for pace in ["soon", "9s", "15 days", "", "-1h"] {
        says(ask(moderator, channel, "ludo new", &[("pace", pace)]).await.text(), "`1d 12h`");
    }
    assert!(scene.discord.messages(channel).is_empty());

    scene.open_in(channel, &[]).await;
    says(ask(moderator, channel, "ludo new", &[]).await.text(), "already has a game");
    assert_eq!(scene.discord.messages(channel).len(), 1);
    scene.open_in(scene.discord.thread(channel), &[]).await;
}

#[tokio::test]
async fn a_new_game_names_the_permissions_that_the_bot_lacks() {
    let scene = Scene::new(&[]).await;
    let (moderator, channel) = (&scene.moderator, scene.channel);
    scene.discord.deny_bot(channel, Permissions::ATTACH_FILES | Permissions::EMBED_LINKS);
    let answer = ask(moderator, channel, "ludo new", &[]).await;
    says(answer.text(), "**Embed Links** and **Attach Files**");

    scene.discord.deny_bot(channel, Permissions::SEND_MESSAGES_IN_THREADS);
    let answer = ask(moderator, scene.discord.thread(channel), "ludo new", &[]).await;
    says(answer.text(), "Send Messages in Threads");
    scene.open_in(channel, &[]).await;
}

#[tokio::test]
async fn only_the_awaited_player_can_act() {
    let game = begin(facing(Class::Archer), &[]);
    let (scene, board) = duel(&game).await;
    let (bob, stranger) = (&scene.people[1], &scene.moderator);
    for button in ["Roll", "Act"] {
        says(press(bob, &board, button).await.text(), "not your turn");
        says(press(stranger, &board, button).await.text(), "no seat");
    }
    says(press(stranger, &board, "Hand").await.text(), "no seat");
    says(ask(bob, scene.channel, "ludo roll", &[]).await.text(), "waiting for Red");
    assert_eq!(scene.stored_game(scene.channel).await, game);
}

#[tokio::test]
async fn of_two_clicks_at_once_one_is_applied_and_the_other_is_told() {
    let (scene, board) = duel(&begin(facing(Class::Archer), &[2, 4])).await;
    let ada = &scene.people[0];
    let (first, second) = (ada.click(&board, "Roll"), ada.click(&board, "Roll"));
    tokio::join!(first.acknowledged(), second.acknowledged());
    ada.wait_for(scene.channel, |m| m.only_for.is_some() && m.text().contains("out of date")).await;
    says(scene.board_after(&board).await.content, "rolled 2");
    assert_eq!(scene.stored_game(scene.channel).await.dice().scripted(), 1);
}

#[tokio::test]
async fn a_stale_button_changes_nothing_even_when_its_choice_is_legal_again() {
    let (scene, board) = duel(&begin(facing(Class::Archer), &[6, 1])).await;
    let ada = &scene.people[0];
    ada.click(&board, "Roll").acknowledged().await;
    let six = scene.board_after(&board).await;
    ada.click(&six, "B to 21").acknowledged().await;
    assert!(scene.board_after(&six).await.has_button("B to 22"));

    let before = scene.stored_game(scene.channel).await;
    says(ada.click(&six, "B to 21").until(is_shown).await.text(), "out of date");
    assert_eq!(scene.stored_game(scene.channel).await, before);
}

#[tokio::test]
async fn resigning_asks_first() {
    let (scene, _) = duel(&begin(facing(Class::Archer), &[])).await;
    let bob = &scene.people[1];
    let question = ask(bob, scene.channel, "ludo resign", &[]).await;
    says(press(bob, &question, "Keep playing").await.text(), "nothing was changed");
    assert!(!scene.stored_game(scene.channel).await.is_over());

    press(bob, &question, "Yes, resign").await;
    says(scene.board_when(|board| board.has_button("Rematch")).await.content, "ada wins");
    says(ask(bob, scene.channel, "ludo roll", &[]).await.text(), "over");
}

#[tokio::test]
async fn each_limit_is_named_when_it_refuses() {
    let mut scene = Scene::new(&["ada"]).await;
    scene.bot.env("LUDO_GAMES_PER_SERVER", "2").env("LUDO_GAMES_PER_PERSON", "1").restart().await;
    let (ada, channel) = (scene.people[0].clone(), scene.channel);
    scene.start_in(channel, &[], 1).await;
    let lobby = scene.open_in(scene.discord.channel(scene.server), &[]).await;
    says(press(&ada, &lobby, "Join").await.text(), "at most 1 open");
    let third = ask(&scene.moderator, scene.discord.channel(scene.server), "ludo new", &[]).await;
    says(third.text(), "limit of 2 open games");

    scene.bot.env("LUDO_CLICKS_PER_MINUTE", "1").restart().await;
    // Of three, two fall within the same minute.
    let mut answers = String::new();
    for _ in 0..3 {
        answers += &ask(&ada, channel, "ludo help", &[]).await.text();
    }
    says(answers, "too many clicks");
}
