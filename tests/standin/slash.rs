//! Turns a typed command into interaction data, checking it as Discord's client does.

use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId, RoleId, UserId};

use super::message::{list, text};
use super::server::payload;
use super::state::DiscordState;

/// Builds the `data` of a command interaction. If `typing` is set it is an autocomplete request:
/// the last option is focused, and required options may be missing.
pub fn data(
    state: &DiscordState,
    channel: ChannelId,
    command: &str,
    given: &[(&str, &str)],
    typing: bool,
) -> Value {
    let mut path = Vec::new();
    let mut offered = state.commands.as_slice();
    for word in command.split_whitespace() {
        let found = named(offered, word, command);
        offered = list(&found["options"]);
        path.push(found);
    }
    let (root, subcommands) = path.split_first().expect("a command has a name");
    let server = state.channels[&channel].server();
    assert!(is_offered(root, server), "/{command} is not offered in this kind of channel");
    for option in offered {
        let name = text(&option["name"]);
        assert!(option["type"].as_u64() > Some(2), "/{command} needs a subcommand, like {name}");
        let missing = option["required"] == true && given.iter().all(|given| given.0 != name);
        assert!(typing || !missing, "/{command} needs its option {name}");
    }

    let mut resolved = json!({});
    let mut options = Vec::new();
    for (index, &(name, typed)) in given.iter().enumerate() {
        let option = named(offered, name, command);
        let mut sent = json!({ "name": name, "type": option["type"], "value": typed });
        if typing && index + 1 == given.len() {
            assert!(option["autocomplete"] == true, "{name} has no autocomplete");
            sent["focused"] = json!(true);
        } else {
            sent["value"] = value(option, typed);
            resolve(state, channel, option, typed, &mut resolved);
        }
        options.push(sent);
    }
    for step in subcommands.iter().rev() {
        options = vec![json!({ "name": step["name"], "type": step["type"], "options": options })];
    }
    json!({ "id": root["id"], "name": root["name"], "type": 1, "options": options, "resolved": resolved })
}

fn named<'a>(offered: &'a [Value], name: &str, command: &str) -> &'a Value {
    offered.iter().find(|item| item["name"] == name).unwrap_or_else(|| {
        let names: Vec<_> = offered.iter().map(|item| text(&item["name"])).collect();
        panic!("/{command}: {name:?} is not registered; there are {names:?}")
    })
}

/// Whether the command is available in this server or DM. Default member permissions are ignored: a
/// server can override them, so a bot cannot rely on them.
fn is_offered(command: &Value, server: Option<GuildId>) -> bool {
    match command["contexts"].as_array() {
        Some(contexts) => contexts.contains(&json!(payload::context(server))),
        None => server.is_some() || command["dm_permission"] != false,
    }
}

fn value(option: &Value, typed: &str) -> Value {
    let name = text(&option["name"]);
    if let choices @ [_, ..] = list(&option["choices"]) {
        let chosen = choices.iter().find(|c| c["name"] == typed || c["value"] == typed);
        let chosen = chosen.unwrap_or_else(|| panic!("{typed:?} is not a choice of {name}"));
        return chosen["value"].clone();
    }
    let check = |size: f64, min: &str, max: &str| {
        let fits = option[min].as_f64().is_none_or(|min| size >= min)
            && option[max].as_f64().is_none_or(|max| size <= max);
        assert!(fits, "{typed:?} is outside the bounds of {name}");
    };
    let value = match option["type"].as_u64() {
        Some(4) => json!(typed.parse::<i64>().expect("an integer option")),
        Some(5) => json!(typed.parse::<bool>().expect("a boolean option")),
        _ => json!(typed),
    };
    match value.as_f64() {
        Some(number) => check(number, "min_value", "max_value"),
        None => check(typed.chars().count() as f64, "min_length", "max_length"),
    }
    value
}

/// Adds the user or role that an option refers to, to the interaction's `resolved` data.
fn resolve(
    state: &DiscordState,
    channel: ChannelId,
    option: &Value,
    id: &str,
    resolved: &mut Value,
) {
    let channel = &state.channels[&channel];
    let server = channel.server();
    match option["type"].as_u64() {
        Some(6) => {
            let user: UserId = id.parse().expect("a user's id");
            resolved["users"][id] = payload::user(state, user);
            if let Some(member) = server.and_then(|server| payload::member(state, server, user)) {
                resolved["members"][id] = member;
                if channel.hidden_from.contains(&user) {
                    resolved["members"][id]["permissions"] = json!("0");
                }
            }
        }
        Some(8) => {
            let role: RoleId = id.parse().expect("a role's id");
            resolved["roles"][id] = payload::role(state, role);
        }
        _ => {}
    }
}
