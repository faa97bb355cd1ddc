//! `LUDO_TEST_SEED`.
//!
//! That it is ignored without `LUDO_DISCORD_API_URL` is a unit test in `src/cli/bot.rs`, because a
//! bot started without that setting would connect to the real Discord.

use ludicrous_ludo::rules::Position;

use super::harness::{Harness, assert_contains, is_final_message};
use super::player::PlayStyle;
use crate::standin::{Bot, Discord, SEED_VARIABLE, SEED_WARNING, test_seed};

/// Plays a whole game of one person against two computers, in a new bot with this seed. Returns
/// the public position at each of the person's decisions, and at the end.
async fn play_with_seed(seed: u64) -> Vec<Position> {
    let mut harness = Harness::new(&["ada"]).await;
    harness.bot.env(SEED_VARIABLE, &seed.to_string()).restart().await;
    let mut turn = harness.start_game(harness.channel, &[], 2).await;
    let mut positions = Vec::new();
    loop {
        positions.push(harness.stored_game(harness.channel).await.position().clone());
        if is_final_message(&turn) {
            return positions;
        }
        turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    }
}

#[tokio::test]
async fn the_same_seed_gives_the_same_game_and_another_seed_another_game() {
    let seed = test_seed();
    let first = play_with_seed(seed).await;
    assert!(play_with_seed(seed).await == first, "the same seed gave another game");
    assert!(play_with_seed(seed.wrapping_add(1)).await != first, "the seed made no difference");
}

#[tokio::test]
async fn the_bot_logs_a_warning_only_when_it_is_seeded() {
    let discord = Discord::start().await;
    let mut bot = Bot::new(&discord);
    bot.env(SEED_VARIABLE, "").restart().await;
    bot.terminate().await;
    assert!(!bot.log().contains(SEED_VARIABLE), "{}", bot.log());

    bot.env(SEED_VARIABLE, "7").restart().await;
    bot.wait_for_log(SEED_WARNING).await;
    let log = bot.log();
    assert_contains(log.lines().find(|line| line.contains(SEED_WARNING)).unwrap(), "WARN");
}

#[tokio::test]
async fn a_seed_that_is_not_a_number_stops_the_bot_with_a_clear_error() {
    let discord = Discord::start().await;
    let output = Bot::new(&discord).env(SEED_VARIABLE, "lucky").command().output().await.unwrap();
    assert!(!output.status.success());
    assert_contains(String::from_utf8(output.stderr).unwrap(), "expected a whole number");
}
