//! Lays a page out as plain content and action rows.

use serde_json::{Value, json};
use serenity::all::{CreateActionRow, CreateEmbed};

use super::{MAX_BUTTONS_IN_ROW, MAX_CONTENT, Page};
use crate::discord::command_ids;
use crate::discord::markup::{link_commands, pack_lines, truncate, utf16_len};

/// The limit of an embed's description.
const MAX_DESCRIPTION: usize = 4096;

/// Whether all the page's text fits in a message's content.
pub(super) fn fits(page: &Page) -> bool {
    utf16_len(&text(page)) <= MAX_CONTENT
}

/// Lines that do not fit in the content go on in an embed, which is better than losing them. So a
/// long page should begin with what its reader needs.
pub(super) fn lay_out(page: &Page) -> Value {
    let text = text(page);
    let linked = link_commands(&text, command_ids::get);
    // A tappable command is longer, so it gives way if the content has no room for it.
    let text = if utf16_len(&linked) <= MAX_CONTENT { linked } else { text };

    let mut parts = pack_lines(text.lines().map(String::from), MAX_CONTENT).into_iter();
    let content = parts.next().unwrap_or_default();
    let rest = parts.collect::<Vec<_>>().join("\n");
    let embed = (!rest.is_empty())
        .then(|| CreateEmbed::new().description(truncate(&rest, MAX_DESCRIPTION)));

    let buttons: Vec<_> = page.items.iter().map(|(_, control)| control.button()).collect();
    let item_rows =
        buttons.chunks(MAX_BUTTONS_IN_ROW).map(|row| CreateActionRow::Buttons(row.to_vec()));
    let rows: Vec<_> = item_rows.chain(page.action_rows()).collect();
    json!({ "content": content, "embeds": embed.as_slice(), "components": rows })
}

fn text(page: &Page) -> String {
    let mut paragraphs = vec![page.text_above_items()];
    paragraphs.extend(page.items.iter().map(|(paragraph, _)| paragraph.clone()));
    paragraphs.push(page.text_below_items());
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    format!("{}\n{}", page.content, paragraphs.join("\n\n")).trim().to_owned()
}
