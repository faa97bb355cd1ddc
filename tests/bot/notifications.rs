//! Who is notified, how, and what they can do from there.

use std::time::Duration;

use super::harness::{HOUR, Harness, assert_contains, is_final_message, waits_for};
use super::player::{PlayStyle, click_and_read, has_ephemeral_reply, run_and_read};
use super::positions::{game_from_position, red_about_to_win, start_with_dice};
use crate::rules::layout::*;
use crate::standin::{Fault, Message, Person, Route};

pub const BY_DM: &str = "Send me a DM";
pub const NOT_AT_ALL: &str = "Do not tell me";

impl Harness {
    /// Has a person press one of the ways of being notified, in their settings.
    pub async fn choose_way(&self, person: &Person, way: &str) {
        let games = run_and_read(person, self.channel, "ludo games", &[]).await;
        click_and_read(person, &click_and_read(person, &games, "Settings").await, way).await;
    }

    /// Waits for delivery, and returns what has notified each person since the last call.
    pub async fn take_notifications(&self) -> Vec<Vec<Message>> {
        self.wait_for_delivery(self.channel).await;
        self.people.iter().map(Person::take_notifications).collect()
    }

    async fn count_notifications(&self) -> Vec<usize> {
        self.take_notifications().await.iter().map(Vec::len).collect()
    }
}

/// Red has two pieces out and rolls a 3, so it must choose one. Yellow then has the turn.
fn red_must_choose_a_piece() -> Game {
    let layout = Layout::duel(Class::Archer, Class::Archer);
    start_with_dice(layout.put(Red.piece(A), 5).put(Red.piece(B), 15), &[3])
}

#[tokio::test]
async fn of_all_that_starts_a_game_only_the_first_turn_notifies_anyone() {
    let harness = Harness::with_game(&["ada", "bob", "cy"], 0).await;
    let turn = harness.turn_message().await;
    harness.moderator.run(harness.channel, "ludo board", &[]).await;
    harness.moderator.run(harness.channel, "ludo-mod pause", &[]).await;

    for (person, notified) in harness.people.iter().zip(harness.take_notifications().await) {
        assert_eq!(notified.len(), usize::from(waits_for(&turn, person)), "{notified:?}");
    }
    // A message that mentions nobody would still notify those who follow the whole channel.
    for message in harness.discord.messages(harness.channel) {
        assert_eq!(message.silent, message.id != turn.id, "{message:?}");
    }
}

#[tokio::test]
async fn an_edit_keeps_the_mention_of_whoever_must_act() {
    let (harness, turn) = game_from_position(&red_must_choose_a_piece()).await;
    let edited = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    assert_eq!((edited.id, &edited.mentions), (turn.id, &turn.pings));
    assert!(turn.pinged(harness.people[0].id));
}

#[tokio::test]
async fn a_whole_turn_is_played_from_the_dm_that_announced_it() {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    harness.choose_way(ada, BY_DM).await;
    harness.take_notifications().await;
    let public = harness.replace_game(&red_must_choose_a_piece()).await;

    let notified = harness.take_notifications().await;
    let [dm] = &notified[0][..] else { panic!("{notified:?}") };
    assert_eq!(dm.channel, ada.dm());
    assert_contains(&dm.content, &format!("<#{}>", harness.channel));
    assert!(dm.attachments[0].bytes == public.attachments[0].bytes, "it shows the board");

    let moves = harness.answer_question(dm, PlayStyle::RollOnly).await;
    assert_eq!(moves.id, dm.id);
    ada.click(&moves, moves.buttons()[0]).until(has_ephemeral_reply).await;
    harness.turn_message_when(|turn| waits_for(turn, bob)).await;
    assert_eq!(harness.count_notifications().await, [0, 1]);
    let [hand] = &harness.discord.messages(ada.dm())[..] else { panic!("one DM for a game") };
    assert!(hand.has_button("Board") && !hand.has_button("More"), "{hand:?}");
}

#[tokio::test]
async fn someone_whose_dm_fails_is_pinged_in_the_channel_on_a_message_that_they_can_play_from() {
    for fault in [None, Some(Fault::RateLimit(HOUR)), Some(Fault::ServerError)] {
        let (harness, turn) = game_from_position(&red_must_choose_a_piece()).await;
        let bob = &harness.people[1];
        harness.choose_way(bob, BY_DM).await;
        harness.take_notifications().await;
        match fault {
            None => bob.set_dms_closed(true),
            Some(fault) => harness.discord.fail_in(bob.dm(), Route::CreateMessage, 1000, fault),
        }
        harness.play_until(turn, bob).await;
        assert!(harness.turn_message_when(|turn| turn.pinged(bob.id)).await.has_button("Roll"));

        harness.discord.clear_faults();
        harness.advance_clock(HOUR + Duration::from_mins(1));
        assert_eq!(harness.count_notifications().await, [0, 1], "{fault:?}");
    }
}

#[tokio::test]
async fn someone_in_four_games_who_asked_for_quiet_gets_no_new_dm() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    harness.choose_way(ada, NOT_AT_ALL).await;
    let mut turns = vec![harness.start_game(harness.channel, &[], 0).await];
    for _ in 0..3 {
        let channel = harness.discord.channel(harness.server);
        turns.push(harness.start_game(channel, &[], 0).await);
        harness.wait_for_delivery(channel).await;
    }
    let ids = || harness.discord.messages(ada.dm()).iter().map(|dm| dm.id).collect::<Vec<_>>();
    let before = ids();
    for turn in turns {
        let turn = harness.play_until(harness.play_until(turn, bob).await, ada).await;
        harness.wait_for_delivery(turn.channel).await;
    }
    assert_eq!((ids(), before.len()), (before, 4));
    assert_eq!(ada.take_notifications().len(), 0);
}

#[tokio::test]
async fn a_turn_can_be_played_from_its_reminder() {
    let (harness, _) = game_from_position(&red_must_choose_a_piece()).await;
    harness.take_notifications().await;
    harness.advance_clock(HOUR * 20);
    let reminder =
        harness.discord.wait_for(harness.channel, |m| m.has_button("Play it for me")).await;
    assert!(click_and_read(&harness.people[0], &reminder, "Act").await.has_button("Roll"));
    assert_eq!(harness.count_notifications().await, [1, 0]);
}

#[tokio::test]
async fn next_game_is_offered_after_a_turn_only_while_another_game_waits() {
    let (harness, first) = game_from_position(&red_must_choose_a_piece()).await;
    let (ada, second) = (&harness.people[0], harness.discord.channel(harness.server));
    harness.start_game(second, &[], 0).await;
    harness.replace_game_in(second, &red_must_choose_a_piece()).await;
    let offers =
        |channel| ada.messages(channel).iter().filter(|m| m.has_button("Next game")).count();

    let moves = harness.answer_question(&first, PlayStyle::RollOnly).await;
    let offer = click_and_read(ada, &moves, moves.buttons()[0]).await;
    assert_eq!(offers(harness.channel), 1);
    let next = click_and_read(ada, &offer, "Next game").await;
    assert_contains(next.text(), &format!("<#{second}>"));
    assert_eq!(harness.stored_game(second).await, red_must_choose_a_piece());

    let panel = click_and_read(ada, &next, "Roll").await;
    let last = click_and_read(ada, &panel, panel.buttons()[0]).await;
    harness.turn_message_in(second, |turn| waits_for(turn, &harness.people[1])).await;
    assert!(!last.has_button("Next game"), "{last:?}");
}

#[tokio::test]
async fn the_list_of_games_names_the_opponents() {
    let harness = Harness::with_game(&["ada", "bob", "cy"], 0).await;
    let list = run_and_read(&harness.people[0], harness.channel, "ludo games", &[]).await;
    assert_contains(list.text(), "bob and cy");
}

#[tokio::test]
async fn the_end_notifies_each_player_once_as_they_chose_and_every_dm_shows_the_result() {
    let harness = Harness::with_game(&["ada", "bob", "cy"], 0).await;
    let [ada, bob, cy] = &harness.people[..] else { unreachable!() };
    harness.choose_way(bob, BY_DM).await;
    harness.choose_way(cy, NOT_AT_ALL).await;
    harness.take_notifications().await;
    harness.moderator.run(harness.channel, "ludo board", &[]).await;
    let question = run_and_read(&harness.moderator, harness.channel, "ludo-mod end", &[]).await;
    click_and_read(&harness.moderator, &question, "Yes").await;
    let end = harness.turn_message_when(is_final_message).await;

    let notified = harness.take_notifications().await;
    let places: Vec<Vec<_>> =
        notified.iter().map(|all| all.iter().map(|message| message.channel).collect()).collect();
    assert_eq!(places, [vec![harness.channel], vec![bob.dm()], vec![]]);
    let ranking = harness.stored_game(harness.channel).await.position().ranking();
    for (person, seat) in [(ada, Red), (bob, Green), (cy, Yellow)] {
        let place = ["1st", "2nd", "3rd"][ranking.iter().position(|s| *s == seat).unwrap()];
        assert_contains(&end.content, &format!("{place} <@{}>", person.id));
        let [dm] = &harness.discord.messages(person.dm())[..] else { panic!("one DM a game") };
        assert_contains(&dm.content, &format!("**{place}**"));
    }
}

#[tokio::test]
async fn a_rematch_says_that_it_is_one_and_invites_the_others_once() {
    for way in ["Ping me", BY_DM, NOT_AT_ALL] {
        let (harness, turn) = game_from_position(&red_about_to_win()).await;
        let [ada, bob] = &harness.people[..] else { unreachable!() };
        harness.choose_way(bob, way).await;
        let end = harness.answer_question(&turn, PlayStyle::RollOnly).await;
        harness.take_notifications().await;

        for _ in 0..2 {
            click_and_read(ada, &end, "Rematch").await;
            let lobby = harness.lobby_showing(harness.channel, "Rematch").await;
            harness.wait_for_delivery(harness.channel).await;
            ada.click(&lobby, "Close lobby").acknowledged().await;
            harness
                .discord
                .wait_for(lobby.channel, |m| m.id == lobby.id && m.rows.is_empty())
                .await;
        }
        let notified = harness.take_notifications().await;
        let places: Vec<_> = notified.concat().iter().map(|message| message.channel).collect();
        let expected = match way {
            NOT_AT_ALL => vec![],
            BY_DM => vec![bob.dm()],
            _ => vec![harness.channel],
        };
        assert_eq!((notified[0].len(), places), (0, expected), "{way}");
    }
}

#[tokio::test]
async fn practice_with_closed_dms_starts_no_game_and_offers_the_channel() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, moderator) = (&harness.people[0], &harness.moderator);
    ada.set_dms_closed(true);
    moderator.set_dms_closed(true);

    let refusal = run_and_read(ada, harness.channel, "ludo practice", &[]).await;
    assert_contains(refusal.text(), "no practice game");
    let offer = run_and_read(moderator, harness.channel, "ludo practice", &[]).await;
    click_and_read(moderator, &offer, "Play in this channel").await;
    harness.discord.wait_for(harness.channel, |lobby| lobby.has_button("Join")).await;

    ada.set_dms_closed(false);
    click_and_read(ada, &refusal, "Try again").await;
    harness.turn_message_in(ada.dm(), |_| true).await;
}
