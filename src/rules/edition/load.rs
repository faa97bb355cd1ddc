//! Reads an edition: the files of `assets/edition-1`, with any later changes laid over them.

use toml::{Table, Value};

use super::check::{BadContent, check};
use super::content::Content;

macro_rules! first_edition {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../assets/edition-1/", $name, ".toml")))),+]
    };
}

/// Each file's name, which is also its key in [`Content`] and in a list of changes, and its text.
const FIRST_EDITION: [(&str, &str); 8] = first_edition!(
    "book",
    "house",
    "spells",
    "meta-magic",
    "weapons",
    "classes",
    "structures",
    "creatures"
);

/// Why an edition was refused.
#[derive(Debug, thiserror::Error)]
pub(super) enum LoadError {
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error(transparent)]
    Content(#[from] BadContent),
}

/// The first edition with each of `changes` applied in turn. A change is TOML that gives only the
/// keys that differ, such as `house.base_hp = 14`.
pub(super) fn load(changes: &[&str]) -> Result<Content, LoadError> {
    let content = merged(changes)?.try_into()?;
    check(&content)?;
    Ok(content)
}

/// The same data as [`load`] reads, before it is typed or checked.
pub(super) fn merged(changes: &[&str]) -> Result<Table, toml::de::Error> {
    let mut files = Table::new();
    for (name, text) in FIRST_EDITION {
        files.insert(name.to_owned(), Value::Table(text.parse()?));
    }
    for change in changes {
        merge(&mut files, change.parse()?);
    }
    Ok(files)
}

/// Tables are merged key by key. Any other value, a list too, is replaced whole.
fn merge(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => merge(inner, change),
            (_, change) => {
                base.insert(key, change);
            }
        }
    }
}
