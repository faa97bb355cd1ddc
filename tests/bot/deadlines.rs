//! Deadlines, reminders and absence, on a clock that the test controls.

use std::time::Duration;

use super::harness::{HOUR, Harness, assert_contains, is_final_message, waits_for};
use super::player::{PlayStyle, click_and_read, run_and_read};
use super::positions::{
    face_to_face, game_from_position, game_without_spare_pace, start_with_dice,
};
use crate::rules::layout::*;
use crate::standin::Message;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn no_enemy_in_play() -> Game {
    start_with_dice(
        Layout::duel(Class::Archer, Class::Archer).put(Red.piece(A), 5).put(Red.piece(B), 15),
        &[],
    )
}

fn deadline(message: &Message) -> u64 {
    let text = message.text();
    let stamp = text.split("<t:").nth(1).and_then(|rest| rest.split_once(':'));
    stamp.expect("a timestamp").0.parse().expect("seconds")
}

fn is_reminder(message: &Message) -> bool {
    message.content.contains("still your turn")
}

#[tokio::test]
async fn one_reminder_comes_and_then_the_computer_plays_the_turn() {
    let (harness, turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    harness.advance_clock(HOUR * 20);
    assert!(harness.discord.wait_for(harness.channel, is_reminder).await.pinged(ada.id));
    harness.advance_clock(HOUR * 2);
    assert_contains(
        run_and_read(ada, harness.channel, "ludo games", &[]).await.text(),
        "your turn",
    );
    harness.advance_clock(HOUR * 2);

    let next = harness.turn_message_after(&turn).await;
    assert_contains(next.text(), "ada ran out of time, so the computer played the turn");
    assert!(next.pinged(bob.id));
    assert_eq!(
        harness.discord.messages(harness.channel).into_iter().filter(is_reminder).count(),
        1
    );
}

#[tokio::test]
async fn nobody_loses_a_turn_to_downtime() {
    let (mut harness, turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    harness.bot.kill().await;
    harness.advance_clock(DAY * 30);
    harness.bot.restart().await;
    let ada = &harness.people[0];
    let listed = run_and_read(ada, harness.channel, "ludo games", &[]).await;
    assert!(deadline(&listed) >= deadline(&turn) + (DAY * 30).as_secs(), "{listed:?}");
    assert!(
        !harness
            .answer_question(&turn, PlayStyle::RollOnly)
            .await
            .text()
            .contains("ran out of time")
    );
}

#[tokio::test]
async fn a_click_that_races_the_deadline_gives_one_turn() {
    let (harness, turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    harness.advance_clock(DAY);
    ada.click(&turn, "Roll").acknowledged().await;
    harness.turn_message_when(|message| waits_for(message, bob)).await;
    let log = run_and_read(bob, harness.channel, "ludo log", &[]).await.text();
    let free_rolls = log.matches("Red rolls ").count() - log.matches("Red rolls again").count();
    assert_eq!(free_rolls, 1, "{log}");
}

#[tokio::test]
async fn an_unanswered_reaction_window_gets_the_default_answer() {
    let layout = face_to_face(Class::Archer).hand(Yellow, [Spell::Splash]);
    let (harness, _) =
        game_from_position(&start_with_dice(layout.order(Yellow, Order::Shield, Policy::Ask), &[]))
            .await;
    run_and_read(&harness.people[0], harness.channel, "ludo attack", &[("attack", "longbow")])
        .await;
    let window = harness.turn_message_when(|message| waits_for(message, &harness.people[1])).await;
    harness.advance_clock(HOUR * 2);
    let next = harness.turn_message_after(&window).await;
    assert_contains(next.text(), "did not answer in time");
    assert!(next.has_button("Roll") && next.pinged(harness.people[0].id));
}

#[tokio::test]
async fn three_missed_turns_open_a_seat_to_anyone() {
    let (harness, mut turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    let (ada, cy) = (&harness.people[0], harness.discord.member(harness.server, "cy"));
    for missed in 0..3 {
        turn = harness.play_until(turn, ada).await;
        assert!(!turn.has_button("Claim"), "after {missed} missed turns");
        harness.advance_clock(DAY);
        turn = harness.turn_message_after(&turn).await;
    }
    assert_contains(turn.text(), "missed three turns");
    let hand = click_and_read(&cy, &turn, "Claim Red's seat").await;
    let held = harness.stored_game(harness.channel).await.view(Red).hand().to_vec();
    assert!(held.iter().all(|card| hand.text().contains(card.name())), "{hand:?}");
    harness.turn_message_when(|message| message.text().contains("took over Red's seat")).await;
    assert_contains(run_and_read(ada, harness.channel, "ludo hand", &[]).await.text(), "no seat");
}

#[tokio::test]
async fn a_player_who_loses_their_seat_is_told_once_as_their_notification_setting_says() {
    for (way, counts) in [("Ping me", [1, 0]), ("Send me a DM", [0, 1]), ("Do not tell me", [0, 0])]
    {
        let (harness, mut turn) = game_without_spare_pace(&no_enemy_in_play()).await;
        let ada = &harness.people[0];
        click_and_read(
            ada,
            &click_and_read(ada, &click_and_read(ada, &turn, "More").await, "Settings").await,
            way,
        )
        .await;
        for _ in 0..3 {
            turn = harness.play_until(turn, ada).await;
            harness.advance_clock(DAY);
            turn = harness.turn_message_after(&turn).await;
        }
        for _ in 0..3 {
            turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
        }

        let places = [harness.channel, ada.dm()];
        let told = places.map(|place| {
            let mut messages = harness.discord.messages(place);
            messages.retain(|message| message.content.contains("</ludo back:"));
            assert!(messages.iter().all(|message| message.pinged(ada.id)));
            messages.len()
        });
        assert_eq!(told, counts, "{way}");
        assert_contains(
            run_and_read(ada, places[counts[1]], "ludo back", &[]).await.text(),
            "You are back",
        );
        assert!(!harness.play_until(turn, ada).await.has_button("Claim"));
    }
}

#[tokio::test]
async fn someone_who_left_the_server_is_noticed_at_their_reminder() {
    let (harness, turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    harness.people[0].leave(harness.server);
    harness.advance_clock(HOUR * 20);
    let next = harness.turn_message_after(&turn).await;
    assert_contains(next.text(), "ada left the server");
    assert!(next.has_button("Claim Red's seat"));
}

#[tokio::test]
async fn a_game_ends_though_three_of_four_people_vanish() {
    let harness = Harness::without_spare_pace(&["ada", "bob", "cy", "di"]).await;
    harness.start_game(harness.channel, &[], 0).await;
    let mut turn = harness.turn_message().await;
    let mut timeouts = 0;
    // Each person stops answering after this many questions. Ada never does.
    let leaves_after = [usize::MAX, 2, 9, 16];
    for asked in 0.. {
        if is_final_message(&turn) {
            break;
        }
        let mut people = harness.people.iter().zip(leaves_after);
        let waits_for_absentee =
            people.any(|(person, left)| asked >= left && waits_for(&turn, person));
        if waits_for_absentee {
            harness.advance_clock(DAY);
            timeouts += 1;
            turn = harness.turn_message_after(&turn).await;
        } else {
            turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
        }
    }
    assert_contains(&turn.content, "wins");
    assert!((3..=9).contains(&timeouts), "nobody is waited for more than three times: {timeouts}");
}

#[tokio::test]
async fn a_game_that_everyone_deserts_ends_and_an_idle_lobby_expires() {
    let harness = Harness::without_spare_pace(&["ada"]).await;
    harness.start_game(harness.channel, &[], 1).await;
    let elsewhere = harness.discord.channel(harness.server);
    harness.open_lobby(elsewhere, &[]).await;
    let mut turn = harness.turn_message().await;
    for _ in 0..3 {
        harness.advance_clock(DAY);
        turn = harness.turn_message_after(&turn).await;
    }
    assert_contains(turn.text(), "No person is left");
    assert!(
        is_final_message(&turn)
            && !harness.discord.transcript(harness.channel).contains("/ludo back")
    );
    harness.discord.wait_for(elsewhere, |lobby| lobby.text().contains("lay idle")).await;
}

#[tokio::test]
async fn the_computer_covers_a_turn_on_request_and_every_turn_while_away() {
    let (harness, turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    click_and_read(ada, &click_and_read(ada, &turn, "More").await, "Play this turn for me").await;
    let turn = harness.turn_message_after(&turn).await;
    assert_contains(turn.text(), "ada asked the computer");

    assert_contains(run_and_read(ada, ada.dm(), "ludo away", &[]).await.text(), "in your game");
    let mut turn =
        harness.turn_message_when(|message| message.text().contains("ada went away")).await;
    for _ in 0..4 {
        turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
        assert!(waits_for(&turn, bob), "{turn:?}");
    }
    assert_contains(
        run_and_read(ada, harness.channel, "ludo back", &[]).await.text(),
        "You are back in this game",
    );
    assert!(harness.play_until(turn, ada).await.pinged(ada.id));
}

#[tokio::test]
async fn each_person_chooses_how_to_be_notified_of_their_turn() {
    let (harness, turn) = game_without_spare_pace(&no_enemy_in_play()).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    for (person, way) in [(ada, "Do not tell me"), (bob, "Send me a DM")] {
        let games = run_and_read(person, harness.channel, "ludo games", &[]).await;
        click_and_read(person, &click_and_read(person, &games, "Settings").await, way).await;
    }
    let turn = harness.play_until(turn, bob).await;
    assert!(turn.pings.is_empty());
    let since = turn.id;
    bob.wait_for(bob.dm(), |hand| hand.id > since && hand.content.contains("Your turn")).await;
    assert!(harness.play_until(turn, ada).await.pings.is_empty());
}

#[tokio::test]
async fn the_round_cap_ends_a_game_by_ranking() {
    let layout = Layout::duel(Class::Archer, Class::Archer).put(Red.piece(A), 30);
    let (harness, turn) =
        game_from_position(&start_with_dice(layout.with(|position| position.round = 2000), &[]))
            .await;
    assert!(is_final_message(&turn), "{turn:?}");
    assert_contains(turn.text(), "round cap");
    assert_contains(&turn.content, "ada wins");
    assert_contains(
        run_and_read(&harness.people[0], harness.channel, "ludo stats", &[]).await.text(),
        "1 win",
    );
}

#[tokio::test]
async fn the_shortest_pace_has_a_deadline_and_no_reminder() {
    let harness = Harness::new(&["ada", "bob"]).await;
    harness.start_game(harness.channel, &[("pace", "10s")], 0).await;
    harness.advance_clock(Duration::from_secs(10));
    harness.discord.wait_for(harness.channel, |m| m.text().contains("ran out of time")).await;
    assert!(!harness.discord.messages(harness.channel).iter().any(is_reminder));
}
