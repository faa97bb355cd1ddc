//! The doctor, against a stand-in that breaks each of the bot's assumptions in turn.

use std::time::Duration;

use serde_json::json;
use serenity::all::Permissions;

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::bot::player::run_and_read;
use crate::standin::{Fault, GatewayFault, Message, Quirk, Route, TOKEN};

/// Runs `doctor --channel`, and returns its output. Asserts that exactly these checks fail, that
/// the exit code agrees, and that no message is left behind.
async fn run_doctor(harness: &Harness, failing: &[&str]) -> String {
    let arguments = ["doctor", "--channel", &harness.channel.to_string()];
    let output = harness.bot.command().args(arguments).output().await.unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let failed: Vec<_> = text.lines().filter(|line| line.starts_with("FAIL")).collect();
    let names: Vec<_> = failed.iter().map(|line| line[6..20].trim()).collect();
    assert_eq!(names, failing, "{text}{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.status.code(), Some(i32::from(!failing.is_empty())), "{text}");
    assert!(!text.contains(TOKEN));
    assert!(harness.discord.messages(harness.channel).iter().all(|left| left.rows.is_empty()));
    text
}

#[tokio::test]
async fn the_doctor_passes_every_check_beside_a_running_bot_and_does_not_disturb_it() {
    let harness = Harness::new(&[]).await;
    let text = run_doctor(&harness, &[]).await;
    println!("{text}");
    assert_eq!(text.lines().count(), 15, "{text}");
    // A loaded machine may be warned of its latency.
    assert!(text.lines().all(|line| line.starts_with("ok") || line.contains("latency")), "{text}");
    assert!(harness.discord.messages(harness.channel).is_empty());
    run_and_read(&harness.moderator, harness.channel, "ludo help", &[]).await;
}

#[tokio::test]
async fn the_doctor_passes_before_the_first_start_and_creates_nothing() {
    let harness = Harness::offline(&[]).await;
    assert_contains(run_doctor(&harness, &[]).await, "logged in");
    assert!(harness.discord.commands().is_empty() && !harness.bot.database().exists());

    harness.discord.serve_minimal_api();
    assert_contains(run_doctor(&harness, &[]).await, "skip  portal");
}

#[tokio::test]
async fn the_doctor_names_the_one_assumption_that_does_not_hold() {
    let harness = Harness::offline(&[]).await;
    for (quirk, check, words) in [
        (Quirk::InteractionsEndpoint, "portal", "Interactions Endpoint URL"),
        (Quirk::RequiresCodeGrant, "portal", "Code Grant"),
        (Quirk::OtherDate, "clock", "ahead of Discord's"),
        (Quirk::IgnoresNonces, "nonce", "second message"),
        (Quirk::EditsDropFiles, "edit text", "lost it"),
        (Quirk::EditsKeepOldFiles, "edit picture", "did not replace"),
        (Quirk::RefusesEmoji("🔴"), "emoji", "50035"),
    ] {
        harness.discord.set_quirk(quirk, true);
        assert_contains(run_doctor(&harness, &[check]).await, words);
        harness.discord.set_quirk(quirk, false);
    }
}

#[tokio::test]
async fn the_doctor_gives_discords_code_and_a_remedy_for_each_refusal() {
    let harness = Harness::offline(&[]).await;
    for (fault, words) in [
        (Fault::Unauthorized, "reset it on the Bot page"),
        (Fault::HtmlForbidden, "Cloudflare"),
        (Fault::HtmlRateLimit(HOUR), "wait that long"),
        (Fault::Unavailable, "503"),
    ] {
        harness.discord.fail_everything(fault);
        assert_contains(run_doctor(&harness, &["token"]).await, words);
    }
    harness.discord.clear_faults();
    for (denied, check, code) in [
        (Permissions::VIEW_CHANNEL, "lobby", "50001"),
        (Permissions::SEND_MESSAGES, "lobby", "50013"),
        (Permissions::ATTACH_FILES, "turn message", "50013"),
    ] {
        harness.discord.deny_bot(harness.channel, denied);
        assert_contains(run_doctor(&harness, &[check]).await, code);
    }
    harness.discord.deny_bot(harness.channel, Permissions::READ_MESSAGE_HISTORY);
    assert_contains(run_doctor(&harness, &[]).await, "warn  history");
    harness.discord.fail_uploads(Fault::UploadsLimited);
    assert_contains(run_doctor(&harness, &["turn message"]).await, "400001");
    harness.discord.clear_faults();
    harness.discord.fail(Route::DeleteMessage, 1, Fault::ServerError);
    assert_contains(run_doctor(&harness, &["clean-up"]).await, "by hand");
}

#[tokio::test]
async fn the_doctor_fails_a_gateway_that_refuses_hangs_or_has_no_logins_left() {
    let harness = Harness::offline(&[]).await;
    for (fault, words) in [
        (GatewayFault::RefusesIdentify(4004), "rejected the token"),
        (GatewayFault::RefusesIdentify(4014), "4014"),
        (GatewayFault::NoHeartbeatAck, "did not answer a heartbeat"),
    ] {
        harness.discord.fail_gateway(fault);
        assert_contains(run_doctor(&harness, &["gateway"]).await, words);
    }
    harness.discord.clear_faults();
    harness.discord.exhaust_session_starts(Duration::from_secs(600));
    assert_contains(run_doctor(&harness, &["gateway"]).await, "10 min");
}

#[tokio::test]
async fn the_doctor_fails_outdated_commands_a_garbage_database_and_a_missing_token() {
    let mut harness = Harness::new(&[]).await;
    harness.bot.terminate().await;
    harness.discord.edit_commands(|commands| commands[0]["description"] = json!("An older one"));
    run_doctor(&harness, &["commands"]).await;

    std::fs::write(harness.bot.database(), "not a database, but somebody's notes").unwrap();
    harness.bot.env("DISCORD_TOKEN", "");
    assert_contains(run_doctor(&harness, &["database", "token"]).await, "DISCORD_TOKEN");
}

/// Runs `/ludo-mod doctor`, and taps the first test. Returns the harness and the private report.
async fn tap_first_test(quirk: Option<Quirk>) -> (Harness, Message) {
    let harness = Harness::new(&["ada"]).await;
    let (moderator, channel) = (&harness.moderator, harness.channel);
    let report = run_and_read(moderator, channel, "ludo-mod doctor", &[]).await;
    let public = harness.discord.wait_for(channel, |message| message.has_button("Test 1")).await;
    let refusal = harness.people[0].click(&public, "Test 1").await;
    assert!(refusal.is_private() && !refusal.message().has_button("Test 2"));
    if let Some(quirk) = quirk {
        harness.discord.set_quirk(quirk, true);
    }
    moderator.click(&public, "Test 1").acknowledged().await;
    (harness, report)
}

async fn wait_for_words(harness: &Harness, words: &str) -> Message {
    harness.moderator.wait_for(harness.channel, |message| message.text().contains(words)).await
}

async fn tap_second_test(harness: &Harness) {
    wait_for_words(harness, "Test 1 passed").await;
    let private = wait_for_words(harness, "One more tap").await;
    assert_eq!(private.only_for, Some(harness.moderator.id));
    harness.moderator.click(&private, "Test 2").acknowledged().await;
}

#[tokio::test]
async fn a_moderators_two_taps_pass_and_leave_nothing_in_the_channel() {
    let (harness, report) = tap_first_test(None).await;
    println!("{}", report.text());
    assert!(!report.text().contains("missing"), "{report:?}");
    tap_second_test(&harness).await;
    wait_for_words(&harness, "Test 2 passed").await;
    assert!(harness.discord.messages(harness.channel).is_empty());
}

#[tokio::test]
async fn a_moderators_taps_show_a_token_that_cannot_do_what_the_bot_assumes() {
    for quirk in [Quirk::FollowUpBecomesOriginal, Quirk::PublicFollowUps] {
        let (harness, _) = tap_first_test(Some(quirk)).await;
        wait_for_words(&harness, "Test 1 failed").await;
    }
    let (harness, _) = tap_first_test(Some(Quirk::NoEphemeralEdits)).await;
    tap_second_test(&harness).await;
    assert_contains(wait_for_words(&harness, "Test 2 failed").await.text(), "10008");
}

#[tokio::test]
async fn the_moderators_doctor_names_each_missing_permission() {
    let harness = Harness::new(&[]).await;
    harness
        .discord
        .deny_bot(harness.channel, Permissions::SEND_MESSAGES | Permissions::ATTACH_FILES);
    let report = run_and_read(&harness.moderator, harness.channel, "ludo-mod doctor", &[]).await;
    for words in ["**Send Messages** is missing", "**Attach Files** is missing", "50013"] {
        assert_contains(report.text(), words);
    }
}
