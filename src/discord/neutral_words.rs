//! Applies a server's choice of neutral words to a finished message.

use serde_json::Value;

use crate::text;

/// Rewords all that people read in the JSON `body` of a message, and none of its ids.
pub(super) fn reword(body: &mut Value) {
    match body {
        Value::String(words) => *words = text::neutral(words),
        Value::Array(items) => items.iter_mut().for_each(reword),
        Value::Object(fields) => {
            // A menu option's value is a custom id, but an embed field's value is text.
            let is_option = fields.contains_key("label");
            for (key, value) in fields {
                let is_id = key == "custom_id" || key == "url" || (is_option && key == "value");
                if !is_id {
                    reword(value);
                }
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_is_reworded_and_ids_are_not() {
        let message = |word: &str| {
            json!({
                "content": word,
                "embeds": [{ "fields": [{ "name": word, "value": word }] }],
                "components": [{ "custom_id": "rizz", "options": [{ "label": word, "value": "rizz" }] }],
            })
        };
        let mut body = message("catboy");
        reword(&mut body);
        assert_eq!(body, message("helper"));
    }
}
