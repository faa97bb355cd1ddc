//! Faults that pass with no person's help.

use std::fs;
use std::time::Duration;

use serenity::all::Permissions;

use crate::bot::harness::{HOUR, Harness, assert_contains, is_final_message, waits_for};
use crate::bot::positions::{game_from_position, red_about_to_win};
use crate::standin::{Fault, Route};

const MINUTE: Duration = Duration::from_mins(1);

#[tokio::test]
async fn one_403_from_cloudflare_parks_no_game() {
    let harness = Harness::two_player_game().await;
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, Fault::HtmlForbidden);
    harness.skip_turn(harness.channel).await;
    harness.bot.wait_for_log("delivery failed").await;
    harness.advance_clock(MINUTE);
    harness.delivered_turn_message(harness.channel).await;
    assert_eq!(harness.pings(harness.channel).len(), 2);
    assert!(!harness.bot.log().contains("parking"));
}

#[tokio::test]
async fn a_parked_game_tells_its_players_once_and_resumes_by_itself() {
    // Without Attach Files, the channel still takes a message that has no picture.
    for denied in [Permissions::SEND_MESSAGES, Permissions::ATTACH_FILES] {
        let harness = Harness::two_player_game().await;
        let old = harness.turn_message().await;
        harness.take_notifications().await;
        harness.discord.deny_bot(harness.channel, denied);
        harness.skip_turn(harness.channel).await;
        harness.bot.wait_for_log("parking the game").await;

        for (person, notified) in harness.people.iter().zip(harness.take_notifications().await) {
            let [notice] = &notified[..] else { panic!("{notified:?}") };
            assert_eq!(notice.channel, person.dm());
            assert_contains(&notice.content, "parked");
        }
        let marked = harness.turn_message().await;
        assert!(marked.id == old.id && !marked.text().contains("<t:"), "{marked:?}");

        let (parked, refused) =
            (harness.stored_game(harness.channel).await, harness.discord.invalid_calls());
        harness.advance_clock(HOUR * 72);
        harness.wait_for_invalid_calls(refused + 1).await;
        assert!(harness.take_notifications().await.concat().is_empty());

        harness.discord.deny_bot(harness.channel, Permissions::empty());
        harness.advance_clock(MINUTE * 2);
        harness.turn_message_when(|turn| turn.id > old.id).await;
        // Until the resumed game is stored it still looks parked, and so has nothing pending.
        harness
            .discord
            .wait_for(harness.channel, |m| m.id == old.id && !m.has_button("Roll"))
            .await;
        let turn = harness.delivered_turn_message(harness.channel).await;
        for (person, notified) in harness.people.iter().zip(harness.take_notifications().await) {
            assert_eq!(notified.len(), usize::from(waits_for(&turn, person)), "{notified:?}");
        }
        assert_eq!(harness.stored_game(harness.channel).await, parked);
        harness.play_turn(&turn).await;
    }
}

#[tokio::test]
async fn a_game_goes_on_without_pictures_while_uploads_are_limited() {
    let harness = Harness::two_player_game().await;
    harness.discord.fail_uploads(Fault::UploadsLimited);
    let mut turn = harness.turn_message().await;
    for _ in 0..2 {
        turn = harness.play_turn(&turn).await;
        assert!(turn.attachments.is_empty() && turn.pinged(harness.awaited_person(&turn).id));
    }
    harness.wait_for_delivery(harness.channel).await;
    harness.discord.clear_faults();
    assert!(!harness.play_turn(&turn).await.attachments.is_empty());
}

#[tokio::test]
async fn a_turn_message_that_is_rejected_twice_arrives_as_plain_text_with_buttons() {
    let harness = Harness::two_player_game().await;
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 2, Fault::InvalidBody);
    let plain = harness.play_turn(&harness.turn_message().await).await;
    assert!(plain.embeds.is_empty() && plain.attachments.is_empty(), "{plain:?}");
    assert!(plain.pinged(harness.awaited_person(&plain).id));
    harness.play_turn(&plain).await;
    harness.delivered_turn_message(harness.channel).await;
}

#[tokio::test]
async fn the_last_message_waits_for_a_history_that_cannot_be_read_just_now() {
    let (harness, turn) = game_from_position(&red_about_to_win()).await;
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, Fault::RateLimit(HOUR));
    harness.people[0].click(&turn, "Roll").acknowledged().await;
    harness.bot.wait_for_log("delivery failed").await;

    let mut database = harness.open_database().await;
    sqlx::query("ALTER TABLE history RENAME TO hidden").execute(&mut database).await.unwrap();
    harness.advance_clock(HOUR + MINUTE);
    harness.bot.wait_for_log("failures=2 ").await;
    assert!(!is_final_message(&harness.turn_message().await));

    sqlx::query("ALTER TABLE hidden RENAME TO history").execute(&mut database).await.unwrap();
    harness.advance_clock(MINUTE);
    assert!(super::is_replay(&harness.turn_message_when(is_final_message).await));
}

#[tokio::test]
async fn after_a_restore_the_newest_turn_message_pings_the_player_whom_the_backup_awaits() {
    for is_plain_copy in [false, true] {
        let mut harness = Harness::two_player_game().await;
        let (saved, copy) = (harness.turn_message().await, harness.bot.folder().join("copy.db"));
        if is_plain_copy {
            harness.bot.terminate().await;
            fs::copy(harness.bot.database(), &copy).unwrap();
            harness.bot.restart().await;
        } else {
            let backup = harness.bot.command().arg("backup").arg(&copy).output().await.unwrap();
            assert!(backup.status.success());
        }
        let lost = harness.play_turn(&saved).await;
        harness.take_notifications().await;

        harness.restore_database(&copy).await;
        if is_plain_copy {
            // Nothing marks such a copy, so it is noticed when the reminder is due.
            harness.advance_clock(HOUR * 20);
        }
        harness.turn_message_when(|turn| turn.id > lost.id).await;
        let turn = harness.delivered_turn_message(harness.channel).await;
        for (person, notified) in harness.people.iter().zip(harness.take_notifications().await) {
            assert_eq!(notified.len(), usize::from(waits_for(&saved, person)), "{notified:?}");
        }

        harness.bot.restart().await;
        assert_eq!(harness.delivered_turn_message(harness.channel).await.id, turn.id);
        harness.play_turn(&turn).await;
    }
}

impl Harness {
    /// Kills the bot, and starts it on a copy of `file`.
    pub(super) async fn restore_database(&mut self, file: &std::path::Path) {
        self.bot.kill().await;
        for name in ["ludo.db", "ludo.db-wal", "ludo.db-shm"] {
            fs::remove_file(self.bot.folder().join(name)).ok();
        }
        fs::copy(file, self.bot.database()).unwrap();
        self.bot.restart().await;
    }

    async fn wait_for_invalid_calls(&self, count: usize) {
        let poll = async {
            while self.discord.invalid_calls() < count {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(crate::standin::WAIT_TIMEOUT, poll).await.expect("another attempt");
    }
}
