//! Results, profiles and standings, and what moderators do about them.

use super::harness::{HOUR, Harness, assert_contains, is_final_message};
use super::player::{PlayStyle, click_and_read, run_and_read};
use crate::standin::{Message, Person};

impl Harness {
    /// Plays two rounds from `turn`, and then `loser` resigns. Returns the last message.
    async fn resign_after_two_rounds(&self, mut turn: Message, loser: &Person) -> Message {
        while self.stored_game(turn.channel).await.position().round < 3 {
            turn = self.answer_question(&turn, PlayStyle::RollOnly).await;
        }
        let question = run_and_read(loser, turn.channel, "ludo resign", &[]).await;
        click_and_read(loser, &question, "Yes").await;
        self.turn_message_in(turn.channel, is_final_message).await
    }

    /// Lists everyone who has a rating, as five rated games would.
    pub async fn establish_everyone(&self) {
        let query =
            sqlx::query("UPDATE standings SET established = TRUE, last_rated_at = unixepoch()");
        query.execute(&mut self.open_database().await).await.unwrap();
    }
}

#[tokio::test]
async fn a_rated_game_shows_its_hint_and_ratings_until_a_moderator_annuls_it() {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let ([ada, bob], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    let turn = harness.turn_message().await;
    let first = harness.awaited_person(&turn);
    let hint = click_and_read(first, &click_and_read(first, &turn, "Act").await, "Hint").await;
    assert_contains(hint.text(), "the others see");
    let turn = harness.turn_message_when(|turn| turn.text().contains("used a hint")).await;
    let end = harness.resign_after_two_rounds(turn, bob).await.text();
    for words in ["ada: rating 1006 (+6)", "bob: rating 994 (-6), resigned", "1 hint"] {
        assert_contains(&end, words);
    }

    let profile = run_and_read(ada, channel, "ludo-club profile", &[]).await;
    assert_contains(profile.text(), "Against bob: 1 ahead, 0 behind");
    assert_contains(profile.text(), "The standings list it after 4 more");
    let games = click_and_read(ada, &profile, "Recent games").await;
    assert_contains(games.text(), "1st ada");
    println!("{end}\n{}\n{}", profile.text(), games.text());

    let refused = run_and_read(ada, channel, "ludo-mod annul", &[("game", "1")]).await;
    assert_contains(refused.text(), "Manage Messages");
    let moderator = &harness.moderator;
    let unknown = run_and_read(moderator, channel, "ludo-mod annul", &[("game", "2")]).await;
    assert_contains(unknown.text(), "no result for game 2");
    let question = run_and_read(moderator, channel, "ludo-mod annul", &[("game", "1")]).await;
    click_and_read(moderator, &question, "Yes").await;
    harness.discord.wait_for(channel, |m| m.text().contains("annulled the result of game 1")).await;
    assert_contains(run_and_read(ada, channel, "ludo stats", &[]).await.text(), "has not finished");
    assert_contains(run_and_read(bob, channel, "ludo-club results", &[]).await.text(), "annulled");
}

#[tokio::test]
async fn posted_standings_leave_out_whoever_is_barred_or_has_left_the_server() {
    let harness = Harness::with_game(&["ada", "bob", "cyd"], 0).await;
    let ([ada, bob, cyd], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    for person in [ada, bob] {
        let question = run_and_read(person, channel, "ludo resign", &[]).await;
        click_and_read(person, &question, "Yes").await;
    }
    let end = harness.turn_message_when(is_final_message).await;
    assert_contains(end.text(), "counts for nobody");
    harness.establish_everyone().await;

    let (moderator, id) = (&harness.moderator, bob.id.to_string());
    let bar = async |option| {
        run_and_read(moderator, channel, "ludo-mod bar", &[("player", &id), option]).await.text()
    };
    assert!(!bar(("until", "soonish")).await.contains("is barred"));
    assert_contains(bar(("lift", "true")).await, "was not barred");
    assert_contains(bar(("until", "2 hours")).await, "is barred");
    ada.leave(harness.server);
    let standings = run_and_read(cyd, channel, "ludo-club standings", &[]).await;
    click_and_read(cyd, &standings, "Post for all to see").await;
    let posted = harness.discord.wait_for(channel, |m| m.text().contains("Posted by")).await;
    let names = |message: &Message| ["ada", "bob", "cyd"].map(|name| message.text().contains(name));
    assert_eq!((names(&posted), posted.pings.len()), ([false, false, true], 0));

    harness.advance_clock(HOUR * 3);
    assert_eq!(
        names(&run_and_read(cyd, channel, "ludo leaderboard", &[]).await),
        [false, true, true]
    );
}

#[tokio::test]
async fn a_game_opened_as_unrated_says_so_and_moves_no_rating() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let other = harness.discord.channel(harness.server);
    assert_contains(harness.open_lobby(other, &[("rated", "false")]).await.text(), "Unrated");
    let turn = harness.start_game(harness.channel, &[("rated", "false")], 0).await;
    harness.resign_after_two_rounds(turn, &harness.people[1]).await;
    let stats = run_and_read(&harness.people[0], harness.channel, "ludo stats", &[]).await.text();
    assert_contains(&stats, "1 win in 1 game");
    assert_contains(&stats, "No rating yet");
}
