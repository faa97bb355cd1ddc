//! Checks requests against Discord's own API description, when `DISCORD_OPENAPI` names it.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use jsonschema::Validator;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use super::Route;
use super::error::{ApiError, Result, require};

struct Description {
    document: Value,
    /// Compiled on a route's first use. `None` for a route that takes no body.
    validators: HashMap<Route, OnceLock<Option<Validator>>>,
}

static DESCRIPTION: LazyLock<Option<Description>> = LazyLock::new(|| {
    let file = std::fs::read(std::env::var_os("DISCORD_OPENAPI")?);
    let file = file.expect("DISCORD_OPENAPI names a readable file");
    Some(Description {
        document: serde_json::from_slice(&file).expect("DISCORD_OPENAPI names a JSON file"),
        validators: Route::iter().map(|route| (route, OnceLock::new())).collect(),
    })
});

pub fn check(route: Route, body: &Value) -> Result {
    let Some(Description { document, validators }) = &*DESCRIPTION else {
        return Ok(());
    };
    let (method, path) = route.template();
    let operation = &document["paths"][path][method];
    require(operation.is_object(), "the API description has no such route")?;
    let Some(validator) = validators[&route].get_or_init(|| compile(document, operation)) else {
        return Ok(());
    };
    let mut body = body.clone();
    normalize(&mut body);
    validator.validate(&body).map_err(|error| {
        ApiError::invalid(format!(
            "by the API description, at '{}': {error}",
            error.instance_path()
        ))
    })
}

fn compile(document: &Value, operation: &Value) -> Option<Validator> {
    let mut schema = operation.pointer("/requestBody/content/application~1json/schema")?.clone();
    let mut used = Map::new();
    collect_schemas(document, &schema, &mut used);
    schema["components"] = json!({ "schemas": used });
    Some(jsonschema::validator_for(&schema).expect("the API description holds valid schemas"))
}

/// Collects the schemas that `value` refers to, so that the rest of the document is not compiled.
fn collect_schemas(document: &Value, value: &Value, used: &mut Map<String, Value>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_schemas(document, item, used)),
        Value::Object(fields) => {
            fields.values().for_each(|field| collect_schemas(document, field, used));
        }
        Value::String(reference) => {
            if let Some(name) = reference.strip_prefix("#/components/schemas/")
                && !used.contains_key(name)
            {
                let schema = &document["components"]["schemas"][name];
                used.insert(name.to_owned(), schema.clone());
                collect_schemas(document, schema, used);
            }
        }
        _ => {}
    }
}

/// Rewrites two fields to the type that the API description lists, because Discord accepts both
/// types: an upload's id may be a number, and a permission set may be a string.
fn normalize(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(normalize),
        Value::Object(fields) => {
            for (name, field) in fields {
                match (name.as_str(), field) {
                    ("attachments", Value::Array(files)) => {
                        for file in files.iter_mut().filter(|file| file["id"].is_u64()) {
                            file["id"] = json!(file["id"].to_string());
                        }
                    }
                    ("default_member_permissions", field) => {
                        if let Some(bits) = field.as_str().and_then(|s| s.parse::<u64>().ok()) {
                            *field = json!(bits);
                        }
                    }
                    (_, field) => normalize(field),
                }
            }
        }
        _ => {}
    }
}
