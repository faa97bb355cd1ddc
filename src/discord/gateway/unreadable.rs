//! Interactions that serenity cannot parse.
//!
//! It refuses a whole interaction for one field that it does not expect, such as a null `sku_id` in
//! someone's avatar decoration. The bot needs few fields, so it tries again with only those.

use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{Interaction, InteractionId, LightMethod, MessageFlags, Route};

use crate::discord::Bot;
use crate::discord::pages;
use crate::discord::rest::ApiRequest;

const AUTOCOMPLETE: u64 = 4;
/// Discord's callback type for an immediate reply.
const REPLY: u8 = 4;

/// Parses the data of an `INTERACTION_CREATE` event. It may strip `event` to do so.
pub(super) fn parse(event: &mut Value) -> serde_json::Result<Interaction> {
    if let Ok(interaction) = Interaction::deserialize(&*event) {
        return Ok(interaction);
    }
    strip_event(event);
    Interaction::deserialize(&*event)
}

/// Logs and counts an event that could not be parsed.
pub(super) fn report(bot: &Bot, error: &serde_json::Error) {
    bot.service.count_unreadable_interaction();
    tracing::error!("cannot parse an interaction or other gateway event: {error}");
}

/// Tells the sender of an unreadable interaction that nothing happened, if it can be answered.
pub(super) async fn apologize(bot: &Bot, event: &Value) {
    let (Ok(interaction_id), Some(token)) =
        (InteractionId::deserialize(&event["id"]), event["token"].as_str())
    else {
        return;
    };
    if event["type"] == AUTOCOMPLETE {
        return;
    }
    let (mut data, _) = pages::unreadable_interaction().into_request();
    data["flags"] = MessageFlags::EPHEMERAL.bits().into();
    let route = Route::InteractionResponse { interaction_id, token };
    let request =
        ApiRequest::new(LightMethod::Post, route, &json!({ "type": REPLY, "data": data }));
    if let Err(error) = bot.rest.send_reply(request).await {
        tracing::warn!("an interaction went unanswered: {error}");
    }
}

/// Leaves the fields that the bot reads, and those that serenity requires.
fn strip_event(event: &mut Value) {
    let fields = "id application_id type data token version guild_id channel_id channel member user \
                  message app_permissions";
    let constants = json!({ "locale": "en-US", "entitlements": [], "attachment_size_limit": 0 });
    keep(event, fields, constants);
    strip_at(event, "/user", strip_user);
    strip_at(event, "/member", strip_member);
    strip_at(event, "/message", strip_message);
    strip_at(event, "/channel", strip_channel);
    strip_each(event, "/data/resolved/users", strip_user);
    strip_each(event, "/data/resolved/members", strip_member);
    strip_each(event, "/data/resolved/channels", strip_channel);
    strip_each(event, "/data/resolved/roles", strip_role);
}

fn strip_user(user: &mut Value) {
    keep(user, "id username global_name bot", json!({}));
}

fn strip_member(member: &mut Value) {
    keep(
        member,
        "user nick roles permissions",
        json!({ "deaf": false, "mute": false, "flags": 0 }),
    );
    strip_at(member, "/user", strip_user);
}

fn strip_channel(channel: &mut Value) {
    keep(channel, "id name type parent_id", json!({}));
}

fn strip_role(role: &mut Value) {
    let constants = json!({
        "permissions": "0", "position": 0, "color": 0, "colors": { "primary_color": 0 },
        "hoist": false, "managed": false,
    });
    keep(role, "id name", constants);
}

fn strip_message(message: &mut Value) {
    let constants = json!({
        "content": "", "timestamp": "2015-01-01T00:00:00Z", "tts": false, "pinned": false, "type": 0,
        "mention_everyone": false, "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
    });
    keep(message, "id channel_id author flags", constants);
    strip_at(message, "/author", strip_user);
}

/// Keeps only the fields of `object` that `names` lists, and adds those of `constants`.
fn keep(object: &mut Value, names: &str, constants: Value) {
    if let (Value::Object(fields), Value::Object(constants)) = (object, constants) {
        fields.retain(|name, _| names.split(' ').any(|kept| kept == name));
        fields.extend(constants);
    }
}

fn strip_at(parent: &mut Value, pointer: &str, strip: fn(&mut Value)) {
    if let Some(child) = parent.pointer_mut(pointer) {
        strip(child);
    }
}

fn strip_each(parent: &mut Value, pointer: &str, strip: fn(&mut Value)) {
    if let Some(Value::Object(by_id)) = parent.pointer_mut(pointer) {
        by_id.values_mut().for_each(strip);
    }
}
