//! The privacy notice, and the operator's `forget`.

use super::harness::{Harness, assert_contains};
use super::player::{click_and_read, run_and_read};

/// Runs `forget`, and returns whether it succeeded and all that it printed.
async fn forget(harness: &Harness, args: &[&str]) -> (bool, String) {
    let output = harness.bot.command().arg("forget").args(args).output().await.unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[tokio::test]
async fn the_lobby_warns_of_dms_and_help_leads_to_the_notice() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    assert_contains(harness.open_lobby(harness.channel, &[]).await.content, "DM");
    let help = run_and_read(ada, harness.channel, "ludo help", &[]).await;
    assert_contains(click_and_read(ada, &help, "Privacy").await.text(), "/ludo forget-me");
}

#[tokio::test]
async fn the_operator_forgets_a_person_and_then_a_server() {
    let mut harness = Harness::with_game(&["zebedee", "bob"], 0).await;
    let user = format!("<@{}>", harness.people[0].id);
    let (succeeded, printed) = forget(&harness, &["--user", &user]).await;
    assert!(!succeeded && printed.contains("stop that one first"), "{printed}");

    harness.bot.kill().await;
    assert!(!forget(&harness, &[]).await.0);
    assert!(!forget(&harness, &["--user", "1", "--server", "1"]).await.0);
    let (succeeded, printed) = forget(&harness, &["--user", &user]).await;
    assert!(succeeded && printed.contains("1 game"), "{printed}");
    harness.bot.restart().await;
    harness.turn_message_when(|turn| !turn.text().contains("zebedee")).await;

    harness.bot.kill().await;
    let (succeeded, printed) = forget(&harness, &["--server", &harness.server.to_string()]).await;
    assert!(succeeded && printed.contains("1 game"), "{printed}");
    harness.bot.restart().await;
    harness.open_lobby(harness.channel, &[]).await;
}
