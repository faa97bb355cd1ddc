//! Plainer forms of a message, for when Discord rejects it as it is.
//!
//! A server's uploads may be limited, or Discord may refuse some part that it once took. The game
//! must go on all the same, so each form gives up a little more.

use serde_json::{Value, json};

use crate::discord::markup::truncate;

const MAX_CONTENT: usize = 2000;
const BUTTON: u8 = 2;
const NO_PICTURE: &str = "-# Discord refused the picture.";
const NO_BUTTONS: &str = "-# Discord refused my buttons. Play with `/ludo roll` and `/ludo act`.";

/// The bodies to try after `body` was rejected, the fullest first. None has a file.
pub(super) fn plainer_forms(body: &Value, has_file: bool) -> Vec<Value> {
    let mut forms = Vec::new();
    let mut body = body.clone();
    body["attachments"] = json!([]);
    if has_file {
        add_line(&mut body, NO_PICTURE);
        forms.push(body.clone());
    }

    // An embed holds only the lines that did not fit in the content.
    body["embeds"] = json!([]);
    let rows = bare_buttons(&body["components"]);
    let has_buttons = !rows.is_empty();
    body["components"] = rows.into();
    forms.push(body.clone());

    if has_buttons {
        body["components"] = json!([]);
        let content = truncate(text(&body["content"]), MAX_CONTENT - NO_BUTTONS.len() - 1);
        body["content"] = format!("{content}\n{NO_BUTTONS}").into();
        forms.push(body);
    }
    forms
}

fn add_line(body: &mut Value, line: &str) {
    let content = format!("{}\n{line}", text(&body["content"]));
    body["content"] = truncate(content.trim(), MAX_CONTENT).into();
}

/// The rows of buttons, without their emoji. Menus are left out.
fn bare_buttons(rows: &Value) -> Vec<Value> {
    let mut rows = items(rows).to_vec();
    rows.retain(|row| row["components"][0]["type"] == BUTTON);
    for row in rows.iter_mut().filter_map(|row| row["components"].as_array_mut()) {
        for button in row.iter_mut().filter_map(Value::as_object_mut) {
            button.remove("emoji");
        }
    }
    rows
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::discord::custom_id::{CustomId, UserAction};
    use crate::discord::markup::utf16_len;
    use crate::discord::page::{Control, Page};
    use crate::service::UserId;

    #[test]
    fn each_form_keeps_the_ping_and_fits_and_only_the_last_has_no_button() {
        let control = Control::new("Help", CustomId::User(UserAction::Help)).emoji("🎲");
        let page = Page::message("<@7>").ping(vec![UserId(7)]).text("word ".repeat(800));
        let (body, _) = page.buttons([control.clone()]).menu("Pick", [control]).into_request();

        let forms = plainer_forms(&body, true);
        let rows: Vec<_> = forms.iter().map(|form| items(&form["components"]).len()).collect();
        assert_eq!(rows, [2, 1, 0]);
        assert!(forms[1]["components"][0]["components"][0]["emoji"].is_null());
        assert_eq!(forms[1]["embeds"], json!([]));
        for form in &forms {
            let content = text(&form["content"]);
            assert!(content.starts_with("<@7>") && utf16_len(content) <= MAX_CONTENT);
            assert_eq!(form["allowed_mentions"], body["allowed_mentions"]);
        }
    }
}
