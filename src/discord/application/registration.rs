//! Registering the slash commands, if Discord does not have them already.

use serde_json::{Map, Value, json};
use serenity::all::{ApplicationId, LightMethod, Route};

use crate::discord::rest::{ApiRequest, RestClient, RestError};
use crate::discord::{command_ids, commands};

/// The type of a slash command, which is the default.
const SLASH_COMMAND: u64 = 1;
/// The type of the command that launches an Activity. Discord refuses an update that omits it.
const ENTRY_POINT: u64 = 4;

/// The fields that define a command, an option or a choice. Discord adds others, such as `version`.
const DEFINING_FIELDS: [&str; 17] = [
    "name",
    "description",
    "type",
    "options",
    "required",
    "choices",
    "value",
    "autocomplete",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "default_member_permissions",
    "contexts",
    "integration_types",
    "nsfw",
];

/// The commands that Discord has for the application.
pub(in crate::discord) struct RegisteredCommands(Vec<Value>);

impl RegisteredCommands {
    /// Returns `None` if the route is missing, as it may be on a proxy or stand-in.
    pub async fn fetch(
        rest: &RestClient,
        application_id: ApplicationId,
    ) -> Result<Option<Self>, RestError> {
        let request =
            ApiRequest::without_body(LightMethod::Get, Route::Commands { application_id });
        match rest.fetch(request).await {
            Err(error) if error.is_not_found() => Ok(None),
            result => Ok(Some(Self(result?))),
        }
    }

    /// Whether there are none, apart from an entry point.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(is_entry_point)
    }

    /// Whether they are this version's commands, apart from an entry point.
    pub fn are_current(&self) -> bool {
        definitions(&self.0) == definitions(&wanted())
    }
}

/// Makes Discord's commands match this version's, and records their ids.
pub(super) async fn register(
    rest: &RestClient,
    application_id: ApplicationId,
) -> Result<(), RestError> {
    let mut commands = wanted();
    if let Some(registered) = RegisteredCommands::fetch(rest, application_id).await? {
        command_ids::remember(&registered.0);
        if registered.are_current() {
            tracing::info!("the commands are up to date");
            return Ok(());
        }
        commands.extend(registered.0.into_iter().filter(is_entry_point));
    }
    let request = ApiRequest::new(LightMethod::Put, Route::Commands { application_id }, &commands);
    command_ids::remember(&rest.fetch::<Vec<Value>>(request).await?);
    tracing::info!("registered the commands");
    Ok(())
}

fn wanted() -> Vec<Value> {
    let commands = poise::builtins::create_application_commands(&commands::options().commands);
    commands.iter().map(|command| json!(command)).collect()
}

fn is_entry_point(command: &Value) -> bool {
    command["type"] == ENTRY_POINT
}

/// The commands in a form that is equal whenever they mean the same.
fn definitions(commands: &[Value]) -> Vec<Value> {
    let mut definitions = Vec::new();
    for command in commands.iter().filter(|command| !is_entry_point(command)) {
        let mut definition = normalize(command);
        if let Value::Object(fields) = &mut definition {
            fields.entry("type").or_insert(normalize(&json!(SLASH_COMMAND)));
        }
        definitions.push(definition);
    }
    definitions.sort_by_key(|definition| definition["name"].to_string());
    definitions
}

/// Keeps the defining fields that are not at their default, which Discord may omit or spell out.
fn normalize(value: &Value) -> Value {
    match value {
        Value::Object(fields) => {
            let mut kept = Map::new();
            for name in DEFINING_FIELDS {
                match fields.get(name) {
                    None | Some(Value::Null | Value::Bool(false)) => {}
                    Some(Value::Array(items)) if items.is_empty() => {}
                    Some(field) => drop(kept.insert(name.to_owned(), normalize(field))),
                }
            }
            Value::Object(kept)
        }
        Value::Array(items) => items.iter().map(normalize).collect(),
        // A bound that is sent as 1.0 comes back as 1.
        Value::Number(number) => json!(number.as_f64()),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent() -> Value {
        json!({
            "name": "ludo", "description": "Play", "nsfw": false, "name_localizations": {},
            "options": [{
                "type": 4, "name": "page", "description": "Which", "required": false,
                "min_value": 0.0, "max_value": null, "choices": [], "autocomplete": false,
            }],
        })
    }

    fn listed() -> Value {
        json!({
            "id": "1", "application_id": "2", "version": "3", "type": 1, "dm_permission": true,
            "default_member_permissions": null, "name": "ludo", "description": "Play",
            "options": [{ "type": 4, "name": "page", "description": "Which", "min_value": 0 }],
        })
    }

    #[test]
    fn a_command_as_discord_lists_it_equals_the_one_that_was_sent() {
        assert_eq!(definitions(&[listed()]), definitions(&[sent()]));
    }

    #[test]
    fn a_change_in_a_nested_option_is_a_difference() {
        for (field, value) in [("required", json!(true)), ("min_value", json!(1))] {
            let mut changed = listed();
            changed["options"][0][field] = value;
            assert_ne!(definitions(&[changed]), definitions(&[sent()]), "{field}");
        }
    }
}
