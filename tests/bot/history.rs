//! Listing one's games, recaps, logs, and the statistics of finished games.

use serenity::all::Permissions;

use super::harness::{Harness, assert_contains};
use super::player::{PlayStyle, click_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, red_about_to_win, start_with_dice};
use crate::rules::layout::*;

#[tokio::test]
async fn a_players_games_are_listed_across_servers_with_their_turns_first() {
    let (harness, _) =
        game_from_position(&start_with_dice(Layout::duel(Class::Archer, Class::Archer), &[])).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let server = harness.discord.server();
    let channel = harness.discord.channel(server);
    for person in [ada, bob, &harness.moderator] {
        person.join(server);
    }
    harness.moderator.set_permissions(server, Permissions::MANAGE_MESSAGES);
    harness.start_game(channel, &[], 0).await;
    let yellow_first = Layout::new(&[(Yellow, Class::Archer), (Red, Class::Archer)]);
    harness.replace_game_in(channel, &start_with_dice(yellow_first, &[])).await;

    for (person, (server, channel)) in
        [(ada, (harness.server, harness.channel)), (bob, (server, channel))]
    {
        let games = run_and_read(person, person.dm(), "ludo games", &[]).await.text();
        let lines: Vec<_> = games.lines().skip(1).collect();
        assert_contains(lines[0], &format!("https://discord.com/channels/{server}/{channel}"));
        assert_contains(lines[0], "your turn");
        assert_contains(
            lines[1],
            if person.id == ada.id { "waiting for bob (Yellow)" } else { "waiting for ada (Red)" },
        );
    }
}

#[tokio::test]
async fn a_recap_lists_attacks_on_the_player_and_then_each_turn() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[15, 2, 1, 1])).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    run_and_read(ada, harness.channel, "ludo attack", &[("attack", "longbow")]).await;
    harness.play_until(turn, bob).await;
    let recap = run_and_read(bob, harness.channel, "ludo recap", &[]).await.text();
    let lines: Vec<_> = recap.lines().collect();
    assert_contains(lines[1], "💥 ada's A shot your A for ");
    assert_contains(lines[2], "**ada** (Red): Rolled 1.");
}

#[tokio::test]
async fn a_long_recap_is_shortened_and_the_log_pages_keep_everything() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let mut turn = harness.start_game(channel, &[("format", "full")], 3).await;
    for _ in 0..12 {
        click_and_read(ada, &click_and_read(ada, &turn, "More").await, "Play this turn for me")
            .await;
        turn = harness.turn_message_after(&turn).await;
    }
    let mut page = run_and_read(ada, channel, "ludo log", &[]).await;
    let mut log = page.text();
    assert!(page.has_button("Earlier"), "{page:?}");
    while page.has_button("Earlier") {
        let text = page.text();
        let first = text.lines().nth(1).expect("a line below the title");
        assert!(first.contains("**Round ") || first.contains("**Night "), "{page:?}");
        page = click_and_read(ada, &page, "Earlier").await;
        log = page.text() + &log;
    }
    assert_contains(page.text(), "The game begins");
    for round in 1..=11 {
        assert_contains(&log, &format!("**Night {round}**"));
    }

    // Ada has made no choice of her own yet, so her recap would be the whole game.
    let recap = run_and_read(ada, channel, "ludo recap", &[]).await;
    assert_contains(recap.text(), "earlier lines");
    assert_contains(recap.text(), "You asked the computer");
}

#[tokio::test]
async fn a_finished_game_counts_until_its_player_asks_to_be_forgotten() {
    let (harness, turn) = game_from_position(&red_about_to_win()).await;
    let ([ada, bob], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    assert_contains(
        run_and_read(ada, channel, "ludo leaderboard", &[]).await.text(),
        "Nobody is in the standings",
    );
    harness.answer_question(&turn, PlayStyle::RollOnly).await;

    assert_contains(run_and_read(bob, channel, "ludo stats", &[]).await.text(), "0 wins in 1 game");
    let id = ada.id.to_string();
    let for_ada = [("player", id.as_str())];
    assert_contains(
        run_and_read(bob, channel, "ludo stats", &for_ada).await.text(),
        "1 win in 1 game",
    );
    harness.establish_everyone().await;
    let leaders = run_and_read(bob, channel, "ludo leaderboard", &[]).await.text();
    assert!(leaders.find("ada").unwrap() < leaders.find("bob").unwrap(), "{leaders}");

    click_and_read(ada, &run_and_read(ada, channel, "ludo forget-me", &[]).await, "Yes, forget me")
        .await;
    assert_contains(
        run_and_read(bob, channel, "ludo stats", &for_ada).await.text(),
        "has not finished a game",
    );
    assert!(!run_and_read(bob, channel, "ludo leaderboard", &[]).await.text().contains("ada"));
    let export = run_and_read(&harness.moderator, channel, "ludo-mod export", &[]).await;
    let json = String::from_utf8(export.attachments[0].bytes.to_vec()).unwrap();
    assert!(json.contains("\"bob\"") && !json.contains("\"ada\"") && !json.contains(&id));
}

#[tokio::test]
async fn a_game_against_computers_alone_is_unrated() {
    let harness = Harness::with_game(&["ada"], 1).await;
    let turn = harness.replace_game(&red_about_to_win()).await;
    harness.answer_question(&turn, PlayStyle::RollOnly).await;
    let stats = run_and_read(&harness.people[0], harness.channel, "ludo stats", &[]).await;
    assert_contains(stats.text(), "1 win in 1 game");
    assert_contains(stats.text(), "No rating yet");
}

#[tokio::test]
async fn the_board_command_reposts_the_turn_message_without_a_ping() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let bob = &harness.people[1];
    harness.discord.delete_message(&turn);
    run_and_read(bob, harness.channel, "ludo board", &[]).await;
    let again = harness.turn_message_when(|again| again.id > turn.id).await;
    assert!(again.pings.is_empty() && again.has_button("Roll"));
    assert!(
        run_and_read(bob, bob.dm(), "ludo board", &[]).await.attachments[0]
            .bytes
            .starts_with(b"\x89PNG")
    );
}
