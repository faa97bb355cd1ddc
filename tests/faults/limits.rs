//! Discord's limits on a whole bot: requests a second, and servers a shard.

use crate::bot::scene::{HOUR, Scene, says};
use crate::standin::{Fault, Route};

#[tokio::test]
async fn a_global_rate_limit_stops_every_game_but_no_reply() {
    let scene = Scene::duel().await;
    let neighbour = scene.neighbour().await;
    scene.discord.fail(Route::CreateMessage, 1, Fault::GlobalLimit(HOUR));
    scene.skip(scene.channel).await;
    scene.bot.wait_for_log("delivery failed").await;
    let calls = scene.discord.global_calls();

    scene.skip(neighbour.channel).await;
    scene.bot.wait_for_log("worker{game=2}: delivery failed").await;
    assert_eq!(scene.discord.global_calls(), calls);
}

#[tokio::test]
async fn a_bot_that_has_outgrown_its_shards_exits_and_comes_back_with_more() {
    let mut scene = Scene::duel().await;
    let board = scene.board().await;
    scene.discord.require_shards(2);
    scene.discord.end_sessions();
    assert_eq!(scene.bot.exit().await.code(), Some(1));
    says(scene.bot.log(), "Discord now asks for 2 shards");
    // The bot cannot know until it has been turned away.
    assert!(scene.discord.take_violations().iter().all(|why| why.contains("Sharding required")));

    scene.bot.restart().await;
    scene.turn(&board).await;
}
