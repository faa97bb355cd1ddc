//! Connecting to Discord, and registering the commands.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::Permissions;

use super::harness::assert_contains;
use super::player::run_and_read;
use crate::standin::{Bot, Discord, Fault, Route, TOKEN};

#[tokio::test]
async fn a_rejected_token_is_explained_in_one_line() {
    let discord = Discord::start().await;
    let mut bot = Bot::new(&discord);
    let output = bot.env("DISCORD_TOKEN", "MTAwMA.wrong.token").command().output().await.unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && !log.contains("wrong.token"), "{log}");
    assert_contains(log.lines().last().unwrap(), "error: Discord rejected the token");
    assert_eq!(discord.invalid_calls(), 1);
}

#[tokio::test]
async fn the_log_has_an_invite_link_with_few_permissions_and_never_the_token() {
    let discord = Discord::start().await;
    let mut bot = Bot::new(&discord);
    bot.env("LUDO_LOG_LEVEL", "debug").restart().await;
    bot.wait_for_log("https://discord.com/oauth2/authorize?client_id=1000&").await;
    let log = bot.log();
    let asked = log.split("permissions=").nth(1).and_then(|rest| rest.lines().next()).unwrap();
    let asked = Permissions::from_bits_truncate(asked.parse().unwrap());
    assert!(asked.attach_files() && !asked.administrator() && !asked.manage_messages());
    assert!(!log.contains(TOKEN));
}

#[tokio::test]
async fn the_bot_comes_online_after_a_transient_error() {
    let discord = Discord::start().await;
    discord.fail(Route::GatewayBot, 1, Fault::RateLimit(Duration::from_millis(10)));
    let _bot = Bot::start(&discord).await;
    discord.wait_for_faults().await;
}

#[tokio::test]
async fn the_bot_starts_as_many_shards_as_discord_asks_for() {
    let discord = Discord::start().await;
    discord.require_shards(2);
    let servers = [discord.server(), discord.server()];
    let _bot = Bot::start(&discord).await;
    for server in servers {
        let ada = discord.member(server, "ada");
        assert_contains(
            run_and_read(&ada, discord.channel(server), "ludo help", &[]).await.text(),
            "How to play",
        );
    }
}

#[tokio::test]
async fn the_bot_waits_when_the_session_start_limit_is_used_up() {
    let discord = Discord::start().await;
    discord.exhaust_session_starts(Duration::from_secs(3600));
    let mut bot = Bot::new(&discord);
    bot.spawn();
    bot.wait_for_log("waiting for Discord to allow more logins").await;
    assert!(bot.terminate().await.success());
    assert_eq!(discord.calls(Route::SetCommands), 0);

    discord.exhaust_session_starts(Duration::from_millis(50));
    bot.restart().await;
    assert_eq!(discord.calls(Route::SetCommands), 1);
}

/// People rely on these names, so commands and options may be added but never renamed.
#[tokio::test]
async fn commands_and_their_options_keep_their_names() {
    let discord = Discord::start().await;
    let _bot = Bot::start(&discord).await;
    // Returns the options of the entry with this name, and panics if there is no such entry.
    let named = |list: &Value, name: &str| {
        let found = list.as_array().into_iter().flatten().find(|item| item["name"] == name);
        found.unwrap_or_else(|| panic!("no {name} in {list}"))["options"].clone()
    };
    let ludo = "new format pace, practice class level opponents, board game, hand, party seat, orders, \
        recap, log, replay, roll, move piece, cast spell, attack attack, build structure, \
        tank choice, act choice, resign, help, rules topic, games, away everywhere, \
        back everywhere, stats player, leaderboard, forget-me";
    let ludo_mod = "end game, pause game, resume game, skip game, replace seat player level game, \
        list page, export game, settings starters role format pace threads";
    let ludo_me = "autopilot on, quiet from until zone";
    for (command, subcommands) in [("ludo", ludo), ("ludo-mod", ludo_mod), ("ludo-me", ludo_me)] {
        let registered = named(&discord.commands().into(), command);
        for mut words in subcommands.split(", ").map(str::split_whitespace) {
            let options = named(&registered, words.next().unwrap());
            for option in words {
                named(&options, option);
            }
        }
    }
}

/// By default a user could also install the commands on their own account, and run them in a server
/// without the bot.
#[tokio::test]
async fn commands_can_be_installed_only_in_a_server() {
    let discord = Discord::start().await;
    let _bot = Bot::start(&discord).await;
    for command in discord.commands() {
        assert_eq!(command["integration_types"], json!([0]));
    }
}

#[tokio::test]
async fn moderators_commands_are_hidden_from_others_and_from_dms() {
    let discord = Discord::start().await;
    let _bot = Bot::start(&discord).await;
    let commands = discord.commands();
    let [ludo, ludo_mod, ..] = &commands[..] else { panic!("{commands:?}") };
    assert!(ludo["name"] == "ludo" && ludo["default_member_permissions"].is_null());
    assert_eq!(
        ludo_mod["default_member_permissions"],
        Permissions::MANAGE_MESSAGES.bits().to_string()
    );
    assert_eq!(ludo_mod["contexts"], json!([0]));
}

#[tokio::test]
async fn http_proxy_is_ignored_when_the_api_url_is_set() {
    let (discord, proxy) = (Discord::start().await, Discord::start().await);
    Bot::new(&discord).env("HTTP_PROXY", proxy.url()).restart().await;
    assert_eq!(proxy.global_calls(), 0);
}
