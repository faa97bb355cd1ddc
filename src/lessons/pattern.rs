//! Names a kind of choice or event in a lesson's data.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Part of a value's serialized form, which no release changes. Fields that it leaves out may be
/// anything, and a variant's name alone matches that variant: `"move"` matches `{"move": "A"}`.
#[derive(Debug, Deserialize)]
pub(super) struct Pattern(Value);

impl Pattern {
    pub fn matches(&self, value: &impl Serialize) -> bool {
        serde_json::to_value(value).is_ok_and(|value| contains(&value, &self.0))
    }
}

fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::String(variant)) => whole.contains_key(variant),
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| contains(whole, part)))
        }
        _ => whole == part,
    }
}
