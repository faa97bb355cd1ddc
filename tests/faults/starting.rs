//! Discord fails while the bot starts, or its application is not as the bot left it.

use std::time::Duration;

use serde_json::json;

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::bot::player::run_and_read;
use crate::standin::{Bot, Discord, Fault, Quirk, Route};

#[tokio::test]
async fn the_start_outlasts_errors_and_long_rate_limits_on_every_route() {
    let discord = Discord::start().await;
    for route in [Route::GatewayBot, Route::Application, Route::GetCommands, Route::SetCommands] {
        discord.fail(route, 3, Fault::BadGateway);
    }
    discord.fail(Route::GatewayBot, 1, Fault::HtmlForbidden);
    discord.fail(Route::GatewayBot, 1, Fault::RateLimit(Duration::from_secs(6)));
    let _bot = Bot::start(&discord).await;
    discord.wait_for_faults().await;
}

#[tokio::test]
async fn the_bot_serves_clicks_while_its_commands_cannot_be_registered() {
    let mut harness = Harness::two_player_game().await;
    harness.discord.edit_commands(|commands| commands[0]["description"] = json!("An older one"));
    harness.discord.fail(Route::Application, 1, Fault::RateLimit(HOUR));
    harness.discord.fail(Route::SetCommands, 1, Fault::RateLimit(HOUR));
    harness.bot.restart().await;
    harness.bot.wait_for_log("cannot register the commands").await;
    harness.play_turn(&harness.turn_message().await).await;
}

#[tokio::test]
async fn commands_are_registered_only_when_they_differ_and_an_entry_point_is_kept() {
    let discord = Discord::start().await;
    let mut bot = Bot::start(&discord).await;
    let launch =
        json!({ "id": "7", "type": 4, "handler": 2, "name": "launch", "description": "Go" });
    discord.edit_commands(|commands| commands.push(launch));
    bot.restart().await;
    bot.wait_for_log("the commands are up to date").await;
    assert_eq!(discord.calls(Route::SetCommands), 1);

    bot.kill().await;
    discord.edit_commands(|commands| commands.retain(|command| command["name"] == "launch"));
    bot.restart().await;
    let names: Vec<_> = discord.commands().iter().map(|command| command["name"].clone()).collect();
    assert!(names.contains(&json!("ludo")) && names.contains(&json!("launch")), "{names:?}");
}

#[tokio::test]
async fn an_interactions_endpoint_url_fails_health_until_it_is_cleared() {
    let mut harness = Harness::monitored(|_| {}).await;
    harness.discord.set_quirk(Quirk::InteractionsEndpoint, true);
    harness.bot.restart().await;
    harness.bot.wait_for_log("Interactions Endpoint URL").await;
    assert_contains(harness.bot.wait_for_health(503).await, "Interactions Endpoint URL");

    harness.discord.set_quirk(Quirk::InteractionsEndpoint, false);
    harness.bot.wait_for_health(200).await;
    run_and_read(&harness.moderator, harness.channel, "ludo help", &[]).await;
}
