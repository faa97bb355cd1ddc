//! The ids that Discord gave the registered commands, which make a command tappable in a message.
//!
//! They are global because a process runs one bot, and any page may name a command.

use std::collections::BTreeMap;

use parking_lot::RwLock;

static IDS: RwLock<BTreeMap<String, u64>> = RwLock::new(BTreeMap::new());

/// The id of a top-level command, such as `ludo`. It is unknown until Discord has listed the
/// commands, so the caller needs a plain form to fall back on.
pub(super) fn get(name: &str) -> Option<u64> {
    IDS.read().get(name).copied()
}

/// Records the ids in Discord's list of commands.
pub(super) fn remember(commands: &[serde_json::Value]) {
    for command in commands {
        let id = command["id"].as_str().and_then(|id| id.parse::<u64>().ok());
        if let (Some(name), Some(id)) = (command["name"].as_str(), id) {
            IDS.write().insert(name.to_owned(), id);
        }
    }
}
