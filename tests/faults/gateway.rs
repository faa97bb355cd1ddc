//! The gateway closes, hangs, loses one shard, or sends what serenity cannot parse.

use std::time::Duration;

use serde_json::{Value, json};

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::bot::player::run_and_read;
use crate::standin::{Fault, GatewayFault, Route};

const DAY: Duration = Duration::from_hours(24);

#[tokio::test]
async fn a_reconnection_that_is_never_answered_is_retried_and_costs_no_time() {
    let (harness, turn) = Harness::monitored_game().await;
    harness.discord.fail_gateway(GatewayFault::NoUpgrade);
    harness.discord.request_reconnect();
    assert_contains(harness.bot.wait_for_health(503).await, "not connected");
    harness.advance_clock(DAY * 3);
    harness.bot.wait_for_log("did not answer a new connection").await;
    harness.discord.clear_faults();
    harness.assert_turn_kept_its_time(&turn).await;
}

#[tokio::test]
async fn a_connection_that_went_silent_is_noticed_before_a_turn_times_out() {
    let (harness, turn) = Harness::monitored_game().await;
    harness.discord.fail_gateway(GatewayFault::Silent);
    harness.advance_clock(DAY * 3);
    harness.bot.wait_for_log("did not answer a heartbeat").await;
    harness.discord.clear_faults();
    harness.assert_turn_kept_its_time(&turn).await;
}

#[tokio::test]
async fn the_bot_connects_again_once_after_any_close_code_that_allows_it() {
    let harness = Harness::monitored(|_| {}).await;
    for (before, code) in (1..).zip([None, Some(1001), Some(4003), Some(4008), Some(4009)]) {
        harness.discord.close_gateway(code);
        harness.discord.wait_online().await;
        run_and_read(&harness.moderator, harness.channel, "ludo help", &[]).await;
        assert_eq!(harness.discord.gateway_connections(), before + 1, "{code:?}");
    }
}

#[tokio::test]
async fn a_close_code_that_no_retry_can_mend_stops_the_bot() {
    for (code, words) in [(4004, "rejected the token"), (4014, "4014")] {
        let mut harness = Harness::monitored(|_| {}).await;
        harness.discord.close_gateway(Some(code));
        assert_eq!(harness.bot.exit().await.code(), Some(1));
        assert_contains(harness.bot.log().lines().last().unwrap(), words);
    }
}

#[tokio::test]
async fn one_shards_outage_stops_only_its_own_deadlines_and_no_retry() {
    let harness = Harness::monitored(|harness| harness.discord.require_shards(2)).await;
    let second_server = harness.discord.server();
    for person in harness.people.iter().chain([&harness.moderator]) {
        person.join(second_server);
    }
    harness.moderator.set_permissions(second_server, serenity::all::Permissions::all());
    let no_spare_pace = [("spare", "false")];
    let elsewhere = harness.discord.channel(second_server);
    harness.moderator.run(elsewhere, "ludo-mod settings", &no_spare_pace).await;
    let cut_off = harness.discord.channel(second_server);
    harness.start_game(cut_off, &[], 0).await;
    let waiting = harness.delivered_turn_message(cut_off).await;
    let running = harness.start_game(harness.channel, &[], 0).await;
    harness.wait_for_delivery(harness.channel).await;

    harness.discord.fail_gateway(GatewayFault::ShardDown(1));
    assert_contains(harness.bot.wait_for_health(503).await, "shard 1 of 2");
    harness.discord.fail_in(harness.channel, Route::CreateMessage, 1, Fault::ServerError);
    harness.advance_clock(DAY + HOUR);
    harness.turn_message_when(|next| next.id > running.id).await;

    harness.discord.clear_faults();
    harness.assert_turn_kept_its_time(&waiting).await;
}

/// Adds fields that Discord's API description allows, and serenity refuses.
fn add_unexpected_fields(event: &mut Value) {
    let user = &mut event["member"]["user"];
    user["avatar_decoration_data"] =
        json!({ "asset": "a_0123456789abcdef0123456789abcdef", "sku_id": null });
    user["collectibles"] =
        json!({ "nameplate": { "sku_id": null, "asset": "a", "label": "", "palette": "sky" } });
    user["flags"] = json!(1u64 << 50);
    let user = user.clone();
    if let Some(message) = event.get_mut("message") {
        message["mentions"] = json!([user]);
    }
    if let Some(Value::Object(users)) = event.pointer_mut("/data/resolved/users") {
        users.values_mut().for_each(|named| named["flags"] = json!(1u64 << 50));
    }
}

#[tokio::test]
async fn people_whose_profiles_serenity_cannot_parse_can_play_and_moderate() {
    let harness = Harness::monitored(|_| {}).await;
    harness.discord.rewrite_interactions(add_unexpected_fields);
    harness.play_turn(&harness.start_game(harness.channel, &[], 0).await).await;

    let (cy, role) =
        (harness.discord.member(harness.server, "cy"), harness.discord.role("Players"));
    let (moderator, channel) = (&harness.moderator, harness.channel);
    let options = [("seat", "red"), ("player", &cy.id.to_string())];
    run_and_read(moderator, channel, "ludo-mod replace", &options).await;
    cy.wait_for(cy.dm(), |_| true).await;
    let role = role.to_string();
    let settings = run_and_read(moderator, channel, "ludo-mod settings", &[("role", &role)]).await;
    assert_contains(settings.text(), &role);
    assert_contains(harness.bot.get("/metrics").await.1, "unreadable_interactions_total 0\n");
}

#[tokio::test]
async fn an_interaction_that_cannot_be_parsed_is_answered_logged_and_counted() {
    let harness = Harness::monitored(|_| {}).await;
    harness.discord.rewrite_interactions(|event| event["data"] = json!("something new"));
    let reply = harness.moderator.run(harness.channel, "ludo help", &[]).await;
    assert!(reply.is_private());
    assert_contains(reply.text(), "could not read");
    harness.bot.wait_for_log("cannot parse an interaction").await;
    assert!(!harness.bot.log().contains("interaction-token"));
    assert_contains(harness.bot.get("/metrics").await.1, "unreadable_interactions_total 1\n");
}
