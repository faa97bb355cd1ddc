//! Lays a page out in Discord's Components V2, for which serenity has no builders.

use serde_json::{Value, json};

use super::Page;
use crate::discord::command_ids;
use crate::discord::markup::{link_commands, truncate, utf16_len};

/// The message flag. Once a message has it, no edit can take it off.
const IS_COMPONENTS_V2: u64 = 1 << 15;
/// The most characters in all of a message's text displays together.
const MAX_TEXT: usize = 4000;

/// Discord's component types.
const SECTION: u8 = 9;
const TEXT_DISPLAY: u8 = 10;
const MEDIA_GALLERY: u8 = 12;
const FILE: u8 = 13;
const CONTAINER: u8 = 17;

/// The colour of a page that belongs to no seat.
const NEUTRAL_COLOUR: u32 = 0x8E6BD8;

/// The content, then a container with the rest of the text and the file, and then the controls.
///
/// Discord allows 40 components at all depths together. An item takes three of them.
pub(super) fn lay_out(page: &Page) -> Value {
    let mut texts = vec![page.content.clone(), page.text_above_items(), page.text_below_items()];
    texts.extend(page.items.iter().map(|(paragraph, _)| paragraph.clone()));
    let texts = fit(texts);
    let (content, above, below, items) = (&texts[0], &texts[1], &texts[2], &texts[3..]);

    let mut card = Vec::from_iter(text_display(above));
    for (paragraph, (_, control)) in items.iter().zip(&page.items) {
        let text = text_display(paragraph);
        card.push(
            json!({ "type": SECTION, "components": text.as_slice(), "accessory": control.button() }),
        );
    }
    card.extend(text_display(below));

    let mut components = Vec::from_iter(text_display(content));
    if !card.is_empty() {
        let colour = page.colour.unwrap_or(NEUTRAL_COLOUR);
        components.push(json!({ "type": CONTAINER, "accent_color": colour, "components": card }));
    }
    // A picture is drawn larger outside the container.
    components.extend(attachment(page));
    components.extend(page.action_rows().map(|row| json!(row)));
    // An edit that sets the flag must clear the old content with `null`, and old embeds with `[]`.
    json!({ "flags": IS_COMPONENTS_V2, "content": null, "embeds": [], "components": components })
}

/// Makes the commands in `texts` tappable if there is room. If there is not even room for the
/// texts, it shortens the longest.
fn fit(mut texts: Vec<String>) -> Vec<String> {
    let length = |texts: &[String]| texts.iter().map(|text| utf16_len(text)).sum::<usize>();
    let linked: Vec<_> = texts.iter().map(|text| link_commands(text, command_ids::get)).collect();
    if length(&linked) <= MAX_TEXT {
        return linked;
    }
    while let excess @ 1.. = length(&texts).saturating_sub(MAX_TEXT)
        && let Some(longest) = texts.iter_mut().max_by_key(|text| utf16_len(text))
    {
        let old = utf16_len(longest);
        *longest = truncate(longest, old.saturating_sub(excess).max(old / 2));
    }
    texts
}

/// Discord refuses an empty one.
fn text_display(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| json!({ "type": TEXT_DISPLAY, "content": text }))
}

/// The component that shows the page's file, which Discord would otherwise hide.
fn attachment(page: &Page) -> Option<Value> {
    let name = &page.file.as_ref()?.filename;
    let media = json!({ "url": format!("attachment://{name}") });
    if !matches!(name.rsplit_once('.'), Some((_, "png" | "gif"))) {
        return Some(json!({ "type": FILE, "file": media }));
    }
    let alt_text = Some(&page.alt_text).filter(|alt_text| !alt_text.is_empty());
    Some(json!({ "type": MEDIA_GALLERY, "items": [{ "media": media, "description": alt_text }] }))
}
