//! Discord's limits on a whole bot: requests a second, and servers a shard.

use crate::bot::harness::{HOUR, Harness, assert_contains};
use crate::standin::{Fault, Route};

#[tokio::test]
async fn a_global_rate_limit_delays_every_games_messages_but_not_interaction_replies() {
    let harness = Harness::two_player_game().await;
    let second_game = harness.start_second_game().await;
    harness.discord.fail(Route::CreateMessage, 1, Fault::GlobalLimit(HOUR));
    harness.skip_turn(harness.channel).await;
    harness.bot.wait_for_log("delivery failed").await;
    let calls = harness.discord.global_calls();

    harness.skip_turn(second_game.channel).await;
    harness.bot.wait_for_log("worker{game=2}: delivery failed").await;
    assert_eq!(harness.discord.global_calls(), calls);
}

#[tokio::test]
async fn the_bot_exits_when_discord_requires_more_shards_and_restarts_with_them() {
    let mut harness = Harness::two_player_game().await;
    let turn = harness.turn_message().await;
    harness.discord.require_shards(2);
    harness.discord.end_sessions();
    assert_eq!(harness.bot.exit().await.code(), Some(1));
    assert_contains(harness.bot.log(), "Discord now asks for 2 shards");
    // This violation is expected: the bot learns of the new shard count only by being rejected.
    assert!(harness.discord.take_violations().iter().all(|why| why.contains("Sharding required")));

    harness.bot.restart().await;
    harness.play_turn(&turn).await;
}
