//! Finding a game: the club, challenges and seasons.

use serenity::all::{ChannelId, Permissions};

use super::harness::{HOUR, Harness, assert_contains, is_final_message};
use super::player::{PlayStyle, click_and_read, run_and_read};
use crate::standin::{Fault, Message, Ping, Route};

impl Harness {
    async fn open_club(&self, options: &[(&str, &str)]) -> Message {
        let reply = run_and_read(&self.moderator, self.channel, "ludo-mod club", options).await;
        assert_contains(reply.text(), "The club is open");
        self.message_with("Find a game").await
    }

    async fn message_with(&self, words: &str) -> Message {
        self.discord.wait_for(self.channel, |message| message.text().contains(words)).await
    }

    /// Waits until the club lists a game to watch, and returns that game's thread.
    async fn watched_thread(&self) -> ChannelId {
        let board = self.message_with("Games to watch").await;
        let [thread] = self.discord.threads(self.channel)[..] else { panic!("{board:?}") };
        assert_contains(board.text(), &format!("<#{thread}>"));
        thread
    }
}

#[tokio::test]
async fn an_empty_server_gets_a_running_game_in_one_tap_each_and_then_a_champion() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let ([ada, bob], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    bob.set_nickname(harness.server, "@everyone **b**");
    let role = harness.discord.role("ludo");
    let board = harness.open_club(&[("seats", "2"), ("role", &role.to_string())]).await;
    assert!(board.pings.is_empty() && board.silent);
    let season = [("ends", "2 weeks"), ("name", "<@&1> _Spring_")];
    run_and_read(&harness.moderator, channel, "ludo-mod season", &season).await;

    assert_contains(click_and_read(ada, &board, "Find a game").await.text(), "1 more player");
    harness.message_with("Waiting now: 1 of 2").await;
    assert_eq!(harness.message_with("Who is in").await.pings, [Ping::Role(role)]);
    assert_contains(click_and_read(bob, &board, "Find a game").await.text(), "is starting");

    let thread = harness.watched_thread().await;
    assert_eq!(harness.discord.channel_name(thread), "ada and @everyone **b** · game 1");
    harness.discord.wait_for_thread_members(thread, &[ada.id, bob.id]).await;
    let mut turn = harness.turn_message_in(thread, |_| true).await;
    assert!(turn.pinged(harness.awaited_person(&turn).id));

    while harness.stored_game(thread).await.position().round < 3 {
        turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    }
    let confirm = run_and_read(ada, thread, "ludo resign", &[]).await;
    ada.click(&confirm, "Yes").acknowledged().await;
    harness.turn_message_in(thread, is_final_message).await;
    let result = harness.message_with("Game 1 has ended").await;
    assert_contains(result.text(), "@\u{200B}everyone \\*\\*b\\*\\*");
    let ladder = harness.message_with("1 win in 1 game").await;
    assert_contains(ladder.text(), "\\<@\u{200B}&1\\> \\_Spring\\_");
    assert_contains(click_and_read(ada, &ladder, "My place").await.text(), "Place 2 of 2");

    harness.advance_clock(HOUR * 24 * 15);
    assert_eq!(harness.message_with("is its **champion**").await.pings, [Ping::User(bob.id)]);
    let profile = run_and_read(bob, channel, "ludo-club profile", &[]).await;
    assert_contains(profile.text(), "Champion of season 1");
    assert_contains(run_and_read(ada, channel, "ludo-club season", &[]).await.text(), "Champions");
}

#[tokio::test]
async fn a_kill_while_the_message_or_the_thread_is_being_made_leaves_one_of_each() {
    let mut harness = Harness::new(&["ada", "bob"]).await;
    harness.discord.fail(Route::CreateMessage, 1, Fault::ApplyThenHang);
    let board = harness.open_club(&[("seats", "2")]).await;
    harness.bot.kill().await;
    // Discord forgets the nonce meanwhile.
    harness.advance_clock(HOUR);
    harness.discord.advance_clock(HOUR);
    harness.bot.restart().await;

    harness.discord.fail(Route::CreateThread, 1, Fault::ApplyThenHang);
    for person in &harness.people {
        click_and_read(person, &board, "Find a game").await;
    }
    harness.discord.wait_for_faults().await;
    harness.bot.kill().await;
    harness.bot.restart().await;
    harness.turn_message_in(harness.watched_thread().await, |_| true).await;
    assert_eq!(harness.discord.messages(harness.channel).len(), 1);
}

#[tokio::test]
async fn without_the_permission_for_threads_a_club_game_is_played_in_the_channel() {
    let harness = Harness::new(&["ada", "bob"]).await;
    harness.discord.deny_bot(harness.channel, Permissions::CREATE_PUBLIC_THREADS);
    let reply = harness.moderator.run(harness.channel, "ludo-mod club", &[("seats", "2")]).await;
    assert_contains(reply.text(), "Create Public Threads");
    let board = harness.message_with("Find a game").await;
    for person in &harness.people {
        click_and_read(person, &board, "Find a game").await;
    }
    assert!(harness.turn_message().await.has_button("Roll"));
}

#[tokio::test]
async fn a_challenge_pings_its_rival_who_can_decline_refuse_all_or_accept_in_one_tap() {
    let harness = Harness::new(&["ada", "bob", "cy"]).await;
    let ([ada, bob, cy], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    harness.open_club(&[]).await;
    let challenge = async |rival: &crate::standin::Person| {
        let options = [("player", &*rival.id.to_string())];
        run_and_read(ada, channel, "ludo-club challenge", &options).await.text()
    };

    challenge(bob).await;
    let thread = harness.discord.wait_for_thread(channel, 0).await;
    let lobby = harness.discord.wait_for(thread, |m| m.has_button("Accept")).await;
    assert_eq!(lobby.pings, [Ping::User(bob.id)]);
    assert_contains(click_and_read(cy, &lobby, "Accept").await.text(), "for other people");
    let declined = click_and_read(bob, &lobby, "Decline").await;
    click_and_read(bob, &declined, "Refuse all challenges").await;
    harness.discord.wait_for(thread, |m| m.text().contains("was declined")).await;
    assert_contains(challenge(bob).await, "takes no challenges");

    challenge(cy).await;
    let thread = harness.discord.wait_for_thread(channel, 1).await;
    let lobby = harness.discord.wait_for(thread, |m| m.has_button("Accept")).await;
    cy.click(&lobby, "Accept").acknowledged().await;
    harness.turn_message_in(thread, |_| true).await;
}

#[tokio::test]
async fn nobody_gets_a_seat_in_a_channel_that_they_cannot_see() {
    let harness = Harness::new(&["ada"]).await;
    let (moderator, outsider) = (&harness.moderator, harness.discord.member(harness.server, "eve"));
    let private = harness.discord.channel(harness.server);
    harness.discord.hide_channel(private, outsider.id);
    let id = outsider.id.to_string();
    let reply = run_and_read(moderator, private, "ludo-club challenge", &[("player", &id)]).await;
    assert_contains(reply.text(), "cannot see");

    let board = harness.open_club(&[]).await;
    harness.start_game(private, &[], 1).await;
    let claim = outsider.send_custom_id(&board, r#"{"play":[1,{"claim":"red"}]}"#, &[]).await;
    assert_contains(claim.text(), "To take a seat in that game");
    let join = outsider.send_custom_id(&board, r#"{"lobby":[1,"join"]}"#, &[]);
    join.until(|reply| reply.text().contains("To take a seat in that game")).await;

    let options = [("seat", "yellow"), ("player", &id), ("game", "1")];
    for channel in [private, harness.channel] {
        let reply = run_and_read(moderator, channel, "ludo-mod replace", &options).await;
        assert_contains(reply.text(), "cannot see");
    }
}
