//! Deadlines, reminders and absence, on a clock that the test controls.

use std::time::Duration;

use super::player::{Style, press};
use super::scene::{HOUR, Scene, awaits, is_end, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;
use crate::standin::Message;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn quiet() -> Game {
    begin(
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
    let (scene, board) = duel(&quiet()).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    scene.advance(HOUR * 20);
    assert!(scene.discord.wait_for(scene.channel, is_reminder).await.pinged(ada.id));
    scene.advance(HOUR * 2);
    says(ask(ada, scene.channel, "ludo games", &[]).await.text(), "your turn");
    scene.advance(HOUR * 2);

    let next = scene.board_after(&board).await;
    says(next.text(), "Red ran out of time, so the computer played the turn");
    assert!(next.pinged(bob.id));
    assert_eq!(scene.discord.messages(scene.channel).into_iter().filter(is_reminder).count(), 1);
}

#[tokio::test]
async fn nobody_loses_a_turn_to_downtime() {
    let (mut scene, board) = duel(&quiet()).await;
    scene.bot.kill().await;
    scene.advance(DAY * 30);
    scene.bot.restart().await;
    let ada = &scene.people[0];
    let listed = ask(ada, scene.channel, "ludo games", &[]).await;
    assert!(deadline(&listed) >= deadline(&board) + (DAY * 30).as_secs(), "{listed:?}");
    assert!(!scene.step(&board, Style::Plain).await.text().contains("ran out of time"));
}

#[tokio::test]
async fn a_click_that_races_the_deadline_gives_one_turn() {
    let (scene, board) = duel(&quiet()).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    scene.advance(DAY);
    ada.click(&board, "Roll").acknowledged().await;
    scene.board_when(|board| awaits(board, bob)).await;
    let log = ask(bob, scene.channel, "ludo log", &[]).await.text();
    let free_rolls = log.matches("Red rolls ").count() - log.matches("Red rolls again").count();
    assert_eq!(free_rolls, 1, "{log}");
}

#[tokio::test]
async fn an_unanswered_window_falls_back_to_the_default() {
    let layout = facing(Class::Archer).hand(Yellow, [Spell::Splash]);
    let (scene, _) = duel(&begin(layout.order(Yellow, Order::Shield, Policy::Ask), &[])).await;
    ask(&scene.people[0], scene.channel, "ludo attack", &[("attack", "longbow")]).await;
    let window = scene.board_when(|board| awaits(board, &scene.people[1])).await;
    scene.advance(HOUR * 2);
    let next = scene.board_after(&window).await;
    says(next.text(), "Yellow did not answer in time");
    assert!(next.has_button("Roll") && next.pinged(scene.people[0].id));
}

#[tokio::test]
async fn three_missed_turns_open_a_seat_to_anyone() {
    let (scene, mut board) = duel(&quiet()).await;
    let (ada, cy) = (&scene.people[0], scene.discord.member(scene.server, "cy"));
    for missed in 0..3 {
        board = scene.play_until(board, ada).await;
        assert!(!board.has_button("Claim"), "after {missed} missed turns");
        scene.advance(DAY);
        board = scene.board_after(&board).await;
    }
    says(board.text(), "missed three turns");
    let hand = press(&cy, &board, "Claim Red's seat").await;
    let held = scene.stored_game(scene.channel).await.view(Red).hand().to_vec();
    assert!(held.iter().all(|card| hand.text().contains(card.name())), "{hand:?}");
    scene.board_when(|board| board.text().contains("**Red** · cy")).await;
    says(ask(ada, scene.channel, "ludo hand", &[]).await.text(), "no seat");
}

#[tokio::test]
async fn whoever_loses_their_seat_is_told_once_in_their_own_way_how_to_come_back() {
    for (way, counts) in [("Ping me", [1, 0]), ("Send me a DM", [0, 1]), ("Do not tell me", [0, 0])]
    {
        let (scene, mut board) = duel(&quiet()).await;
        let ada = &scene.people[0];
        press(ada, &press(ada, &press(ada, &board, "More").await, "Settings").await, way).await;
        for _ in 0..3 {
            board = scene.play_until(board, ada).await;
            scene.advance(DAY);
            board = scene.board_after(&board).await;
        }
        for _ in 0..3 {
            board = scene.step(&board, Style::Plain).await;
        }

        let places = [scene.channel, ada.dm()];
        let told = places.map(|place| {
            let mut messages = scene.discord.messages(place);
            messages.retain(|message| message.content.contains("`/ludo back`"));
            assert!(messages.iter().all(|message| message.pinged(ada.id)));
            messages.len()
        });
        assert_eq!(told, counts, "{way}");
        says(ask(ada, places[counts[1]], "ludo back", &[]).await.text(), "You are back");
        assert!(!scene.play_until(board, ada).await.has_button("Claim"));
    }
}

#[tokio::test]
async fn someone_who_left_the_server_is_noticed_at_their_reminder() {
    let (scene, board) = duel(&quiet()).await;
    scene.people[0].leave(scene.server);
    scene.advance(HOUR * 20);
    let next = scene.board_after(&board).await;
    says(next.text(), "Red left the server");
    assert!(next.has_button("Claim Red's seat"));
}

#[tokio::test]
async fn a_game_ends_though_three_of_four_people_vanish() {
    let scene = Scene::playing(&["ada", "bob", "cy", "di"], 0).await;
    let mut board = scene.board().await;
    let mut timeouts = 0;
    for asked in 0.. {
        if is_end(&board) {
            break;
        }
        let gone_from = [usize::MAX, 2, 9, 16];
        let mut people = scene.people.iter().zip(gone_from);
        if people.any(|(person, gone)| asked >= gone && awaits(&board, person)) {
            scene.advance(DAY);
            timeouts += 1;
            board = scene.board_after(&board).await;
        } else {
            board = scene.step(&board, Style::Plain).await;
        }
    }
    says(&board.content, "wins");
    assert!((3..=9).contains(&timeouts), "nobody is waited for more than three times: {timeouts}");
}

#[tokio::test]
async fn a_game_that_everyone_deserts_ends_and_an_idle_lobby_expires() {
    let scene = Scene::playing(&["ada"], 1).await;
    let elsewhere = scene.discord.channel(scene.server);
    scene.open_in(elsewhere, &[]).await;
    let mut board = scene.board().await;
    for _ in 0..3 {
        scene.advance(DAY);
        board = scene.board_after(&board).await;
    }
    says(board.text(), "No person is left");
    assert!(is_end(&board) && !scene.discord.transcript(scene.channel).contains("/ludo back"));
    scene.discord.wait_for(elsewhere, |lobby| lobby.text().contains("lay idle")).await;
}

#[tokio::test]
async fn the_computer_covers_a_turn_on_request_and_every_turn_while_away() {
    let (scene, board) = duel(&quiet()).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    press(ada, &press(ada, &board, "More").await, "Play this turn for me").await;
    let board = scene.board_after(&board).await;
    says(board.text(), "Red asked the computer");

    says(ask(ada, ada.dm(), "ludo away", &[]).await.text(), "in your game");
    let mut board = scene.board_when(|board| board.text().contains("(away)")).await;
    for _ in 0..4 {
        board = scene.step(&board, Style::Plain).await;
        assert!(awaits(&board, bob), "{board:?}");
    }
    says(ask(ada, scene.channel, "ludo back", &[]).await.text(), "You are back in this game");
    assert!(scene.play_until(board, ada).await.pinged(ada.id));
}

#[tokio::test]
async fn each_person_chooses_how_to_hear_of_their_turn() {
    let (scene, board) = duel(&quiet()).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    for (person, way) in [(ada, "Do not tell me"), (bob, "Send me a DM")] {
        let games = ask(person, scene.channel, "ludo games", &[]).await;
        press(person, &press(person, &games, "Settings").await, way).await;
    }
    let board = scene.play_until(board, bob).await;
    assert!(board.pings.is_empty());
    let since = board.id;
    bob.wait_for(bob.dm(), |hand| hand.id > since && hand.content.contains("Your turn")).await;
    assert!(scene.play_until(board, ada).await.pings.is_empty());
}

#[tokio::test]
async fn the_round_cap_ends_a_game_by_ranking() {
    let layout = Layout::duel(Class::Archer, Class::Archer).put(Red.piece(A), 30);
    let (scene, board) = duel(&begin(layout.with(|position| position.round = 2000), &[])).await;
    assert!(is_end(&board), "{board:?}");
    says(board.text(), "round cap");
    says(&board.content, "ada wins");
    says(ask(&scene.people[0], scene.channel, "ludo stats", &[]).await.text(), "1 win");
}

#[tokio::test]
async fn the_shortest_pace_has_a_deadline_and_no_reminder() {
    let scene = Scene::new(&["ada", "bob"]).await;
    scene.start_in(scene.channel, &[("pace", "10s")], 0).await;
    scene.advance(Duration::from_secs(10));
    scene.discord.wait_for(scene.channel, |m| m.text().contains("ran out of time")).await;
    assert!(!scene.discord.messages(scene.channel).iter().any(is_reminder));
}
