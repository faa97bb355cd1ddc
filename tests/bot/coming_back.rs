//! Finding one's games, catching up, and what is kept of a finished one.

use serenity::all::Permissions;

use super::player::{Style, press};
use super::scene::{Scene, says};
use super::setups::{ask, begin, duel, facing, last_step};
use crate::rules::layout::*;

#[tokio::test]
async fn my_games_are_listed_across_servers_with_those_that_wait_for_me_first() {
    let (scene, _) = duel(&begin(Layout::duel(Class::Archer, Class::Archer), &[])).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    let server = scene.discord.server();
    let channel = scene.discord.channel(server);
    for person in [ada, bob, &scene.moderator] {
        person.join(server);
    }
    scene.moderator.set_permissions(server, Permissions::MANAGE_MESSAGES);
    scene.start_in(channel, &[], 0).await;
    let yellow_first = Layout::new(&[(Yellow, Class::Archer), (Red, Class::Archer)]);
    scene.rig_in(channel, &begin(yellow_first, &[])).await;

    for (person, (server, channel)) in
        [(ada, (scene.server, scene.channel)), (bob, (server, channel))]
    {
        let games = ask(person, person.dm(), "ludo games", &[]).await.text();
        let lines: Vec<_> = games.lines().skip(1).collect();
        says(lines[0], &format!("https://discord.com/channels/{server}/{channel}"));
        says(lines[0], "your turn");
        says(lines[1], "waiting for");
    }
}

#[tokio::test]
async fn a_recap_begins_with_what_hit_me_and_goes_on_turn_by_turn() {
    let (scene, board) = duel(&begin(facing(Class::Archer), &[15, 2, 1, 1])).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    ask(ada, scene.channel, "ludo attack", &[("attack", "longbow")]).await;
    scene.play_until(board, bob).await;
    let recap = ask(bob, scene.channel, "ludo recap", &[]).await.text();
    let (hits, turns) = recap.split_once("**Round 1: Red's turn**").expect("a heading");
    says(hits, "What hit you");
    says(hits, "15 + 3 against 2 + 1");
    says(turns, "Red rolls 1");
}

#[tokio::test]
async fn the_longest_story_fits_its_message_and_the_log_keeps_all_of_it() {
    let scene = Scene::new(&["ada"]).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    let mut board = scene.start_in(channel, &[("format", "full")], 3).await;
    for _ in 0..12 {
        press(ada, &press(ada, &board, "More").await, "Play this turn for me").await;
        board = scene.board_after(&board).await;
    }
    let mut page = ask(ada, channel, "ludo log", &[]).await;
    let mut log = page.text();
    assert!(page.has_button("Earlier"), "{page:?}");
    while page.has_button("Earlier") {
        let text = page.text();
        let first = text.lines().nth(1).expect("a line below the title");
        assert!(first.contains("**Round ") || first.contains("**Night "), "{page:?}");
        page = press(ada, &page, "Earlier").await;
        log = page.text() + &log;
    }
    says(page.text(), "The game begins");
    for round in 1..=11 {
        says(&log, &format!("**Night {round}**"));
    }

    // Ada has made no choice of her own yet, so her recap would be the whole game.
    let recap = ask(ada, channel, "ludo recap", &[]).await;
    says(recap.text(), "earlier lines");
    // She may have lost turns, so the round is not known beforehand.
    let round = scene.stored_game(channel).await.position().round;
    says(recap.text(), &format!("**Round {round}: "));
}

#[tokio::test]
async fn a_finished_game_counts_until_its_player_asks_to_be_forgotten() {
    let (scene, board) = duel(&last_step()).await;
    let ([ada, bob], channel) = (&scene.people[..], scene.channel) else { unreachable!() };
    says(ask(ada, channel, "ludo leaderboard", &[]).await.text(), "Nobody is rated");
    scene.step(&board, Style::Plain).await;

    says(ask(bob, channel, "ludo stats", &[]).await.text(), "0 wins in 1 game");
    let id = ada.id.to_string();
    let hers = [("player", id.as_str())];
    says(ask(bob, channel, "ludo stats", &hers).await.text(), "1 win in 1 game");
    let leaders = ask(bob, channel, "ludo leaderboard", &[]).await.text();
    assert!(leaders.find("ada").unwrap() < leaders.find("bob").unwrap(), "{leaders}");

    press(ada, &ask(ada, channel, "ludo forget-me", &[]).await, "Yes, forget me").await;
    says(ask(bob, channel, "ludo stats", &hers).await.text(), "has not finished a game");
    assert!(!ask(bob, channel, "ludo leaderboard", &[]).await.text().contains("ada"));
    let export = ask(&scene.moderator, channel, "ludo-mod export", &[]).await;
    let json = String::from_utf8(export.attachments[0].bytes.to_vec()).unwrap();
    assert!(json.contains("\"bob\"") && !json.contains("\"ada\"") && !json.contains(&id));
}

#[tokio::test]
async fn a_game_against_computers_alone_is_unrated() {
    let scene = Scene::playing(&["ada"], 1).await;
    let board = scene.rig(&last_step()).await;
    scene.step(&board, Style::Plain).await;
    let stats = ask(&scene.people[0], scene.channel, "ludo stats", &[]).await;
    says(stats.text(), "1 win in 1 game");
    says(stats.text(), "unrated");
}

#[tokio::test]
async fn the_board_comes_back_on_request_without_a_second_ping() {
    let (scene, board) = duel(&begin(facing(Class::Archer), &[])).await;
    let bob = &scene.people[1];
    scene.discord.delete_message(&board);
    ask(bob, scene.channel, "ludo board", &[]).await;
    let again = scene.board_when(|again| again.id > board.id).await;
    assert!(again.pings.is_empty() && again.has_button("Roll"));
    assert!(
        ask(bob, bob.dm(), "ludo board", &[]).await.attachments[0].bytes.starts_with(b"\x89PNG")
    );
}
