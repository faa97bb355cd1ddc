//! Discord's limits on messages and commands.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::error::{ApiError, Result, require};
use crate::standin::message::{Message, embed_texts, kind, list, text};

pub const FILE_BYTES: usize = 10 * 1024 * 1024;

pub fn message(message: &Message) -> Result {
    let Message { content, embeds, rows, attachments, .. } = message;
    if content.trim().is_empty() && embeds.is_empty() && rows.is_empty() && attachments.is_empty() {
        return Err(ApiError::EMPTY);
    }
    within("characters of content", content.chars().count(), 0..=2000)?;
    within("files", attachments.len(), 0..=10)?;
    for file in attachments {
        let alt_text = file.alt_text.as_deref().unwrap_or_default();
        within("characters of alt text", alt_text.chars().count(), 0..=1024)?;
        if file.bytes.len() > FILE_BYTES {
            return Err(ApiError::TOO_LARGE);
        }
    }
    within("embeds", embeds.len(), 0..=10)?;
    embeds.iter().try_for_each(embed)?;
    let characters = embeds.iter().flat_map(embed_texts).flat_map(str::chars);
    within("characters in embeds", characters.count(), 0..=6000)?;
    if message.components_v2 {
        require(content.is_empty() && embeds.is_empty(), "content or embeds with Components V2")?;
        within("components", message.components().count(), 1..=40)?;
        let characters = message.displayed_texts().flat_map(str::chars);
        within("characters in text displays", characters.count(), 0..=4000)?;
        rows.iter().try_for_each(layout_component)?;
    } else {
        within("rows", rows.len(), 0..=5)?;
        rows.iter().try_for_each(row)?;
    }
    unique("custom_id", message.components())
}

/// Checks the choices of a command option, or the suggestions of an autocomplete response.
pub fn choices(owner: &Value) -> Result {
    for choice in count(owner, "choices", 0..=25)? {
        length(choice, "name", 1..=100)?;
        length(choice, "value", 0..=100)?;
    }
    Ok(())
}

pub fn commands(commands: &[Value]) -> Result {
    within("commands", commands.len(), 0..=100)?;
    unique("name", commands)?;
    for command in commands {
        command_or_option(command)?;
        within("characters in a command", command_size(command), 0..=8000)?;
    }
    Ok(())
}

/// Checks the number of characters in a field. An absent or blank field counts as 0.
pub fn length(owner: &Value, field: &str, allowed: RangeInclusive<usize>) -> Result {
    let words = text(&owner[field]);
    let found = if words.trim().is_empty() { 0 } else { words.chars().count() };
    within(&format!("characters in the {field} {words:?}"), found, allowed)
}

fn within(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Result {
    require(allowed.contains(&found), format_args!("{found} {what}, outside {allowed:?}"))
}

fn embed(embed: &Value) -> Result {
    length(embed, "title", 0..=256)?;
    length(embed, "description", 0..=4096)?;
    length(&embed["author"], "name", 0..=256)?;
    length(&embed["footer"], "text", 0..=2048)?;
    for field in count(embed, "fields", 0..=25)? {
        length(field, "name", 0..=256)?;
        length(field, "value", 0..=1024)?;
    }
    let has_picture = embed["image"].is_object() || embed["thumbnail"].is_object();
    require(has_picture || embed_texts(embed).any(|t| !t.is_empty()), "an embed is empty")
}

/// Checks a component of Components V2 that is at the top level, or in a container.
fn layout_component(component: &Value) -> Result {
    match component["type"].as_u64().unwrap_or_default() {
        kind::ACTION_ROW => row(component),
        kind::TEXT_DISPLAY => text_display(component),
        kind::SECTION => {
            count(component, "components", 1..=3)?.iter().try_for_each(text_display)?;
            button(&component["accessory"])
        }
        kind::MEDIA_GALLERY => {
            for item in count(component, "items", 1..=10)? {
                length(&item["media"], "url", 1..=2048)?;
                length(item, "description", 0..=1024)?;
            }
            Ok(())
        }
        kind::FILE => {
            let is_attached = text(&component["file"]["url"]).starts_with("attachment://");
            require(is_attached, "a file component names no attachment")
        }
        kind::SEPARATOR => Ok(()),
        kind::CONTAINER => {
            for inner in count(component, "components", 1..=40)? {
                require(inner["type"] != kind::CONTAINER, "a container holds another")?;
                layout_component(inner)?;
            }
            Ok(())
        }
        other => Err(ApiError::invalid(format!("a component of type {other} stands alone"))),
    }
}

fn text_display(display: &Value) -> Result {
    require(display["type"] == kind::TEXT_DISPLAY, "a section holds more than text")?;
    length(display, "content", 1..=4000)
}

fn row(row: &Value) -> Result {
    require(row["type"] == 1, "a top-level component is not an action row")?;
    match count(row, "components", 1..=5)? {
        [menu] if menu["type"] != 2 => select(menu),
        buttons => buttons.iter().try_for_each(button),
    }
}

fn button(button: &Value) -> Result {
    require(button["type"] == 2, "a select shares its row")?;
    let shortest_label = if button["emoji"].is_null() { 1 } else { 0 };
    length(button, "label", shortest_label..=80)?;
    emoji(&button["emoji"])?;
    if button["style"] == 5 {
        length(button, "url", 1..=512)?;
        length(button, "custom_id", 0..=0)
    } else {
        length(button, "custom_id", 1..=100)
    }
}

fn select(menu: &Value) -> Result {
    require(matches!(number(menu, "type", 0), 3 | 5..=8), "a row holds buttons or a select")?;
    length(menu, "custom_id", 1..=100)?;
    length(menu, "placeholder", 0..=150)?;
    if menu["type"] != 3 {
        return Ok(());
    }
    let options = count(menu, "options", 1..=25)?;
    for option in options {
        length(option, "label", 1..=100)?;
        length(option, "value", 1..=100)?;
        length(option, "description", 0..=100)?;
        emoji(&option["emoji"])?;
    }
    let most = number(menu, "max_values", 1);
    within("max_values", most, 1..=options.len())?;
    within("min_values", number(menu, "min_values", 1), 0..=most)?;
    let defaults = options.iter().filter(|option| option["default"] == true);
    within("default options", defaults.count(), 0..=most)?;
    unique("value", options)
}

/// The stand-in's servers have no custom emoji, so only Unicode's are valid.
fn emoji(emoji: &Value) -> Result {
    let valid = emoji.is_null() || emojis::get(text(&emoji["name"])).is_some();
    require(valid, format_args!("invalid emoji {emoji}"))
}

fn command_or_option(item: &Value) -> Result {
    length(item, "name", 1..=32)?;
    let name = text(&item["name"]);
    let allowed = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || c == '-' || c == '_';
    require(name.chars().all(allowed), format_args!("invalid name {name:?}"))?;
    length(item, "description", 1..=100)?;
    choices(item)?;
    let both = item["autocomplete"] == true && !list(&item["choices"]).is_empty();
    require(!both, format_args!("{name} has both choices and autocomplete"))?;

    let options = count(item, "options", 0..=25)?;
    let in_order = options.is_sorted_by_key(|option| option["required"] != true);
    require(in_order, format_args!("{name} has a required option after an optional one"))?;
    let subcommands = options.iter().filter(|o| number(o, "type", 0) <= 2).count();
    let unmixed = subcommands == 0 || subcommands == options.len();
    require(unmixed, format_args!("{name} mixes subcommands and options"))?;
    unique("name", options)?;
    options.iter().try_for_each(command_or_option)
}

fn command_size(item: &Value) -> usize {
    let own = ["name", "description", "value"].map(|field| text(&item[field]).chars().count());
    let parts = list(&item["options"]).iter().chain(list(&item["choices"]));
    own.into_iter().chain(parts.map(command_size)).sum()
}

fn count<'a>(owner: &'a Value, field: &str, allowed: RangeInclusive<usize>) -> Result<&'a [Value]> {
    let items = list(&owner[field]);
    within(field, items.len(), allowed)?;
    Ok(items)
}

fn number(owner: &Value, field: &str, default: usize) -> usize {
    owner[field].as_u64().map_or(default, |number| number as usize)
}

fn unique<'a>(field: &str, items: impl IntoIterator<Item = &'a Value>) -> Result {
    let mut seen = HashSet::new();
    for value in items.into_iter().filter_map(|item| item[field].as_str()) {
        require(seen.insert(value), format_args!("duplicate {field} {value:?}"))?;
    }
    Ok(())
}
