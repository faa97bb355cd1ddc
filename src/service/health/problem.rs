//! The reasons why people may be unable to play.

use crate::store::Shard;

/// Something that keeps people from playing. It displays as `/health` reports it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// The bot is starting or stopping.
    #[error("not connected to Discord")]
    NotConnected,
    #[error("not connected to Discord on shard {} of {}", .0.index, .0.count)]
    ShardDown(Shard),
    #[error("Discord's REST API is failing, or refuses the bot")]
    ApiDown,
    #[error("Discord takes no answers to clicks and commands")]
    RepliesFail,
    #[error("Discord takes no messages")]
    MessagesFail,
    #[error(
        "the application has an Interactions Endpoint URL, so no click or command reaches the bot; \
         clear it under General Information at https://discord.com/developers/applications"
    )]
    InteractionsEndpoint,
    #[error("the database cannot be written")]
    DatabaseUnwritable,
    #[error("the database cannot be read")]
    DatabaseUnreadable,
    #[error("the database is damaged; restore a backup")]
    DatabaseDamaged,
}

impl Problem {
    /// The servers whose deadlines stand still while it lasts.
    pub(super) fn stops_deadlines_on(self) -> Option<Shard> {
        match self {
            Self::ShardDown(shard) => Some(shard),
            // Whoever was told of their turn can play it, and delivery protects those who were not.
            Self::MessagesFail => None,
            _ => Some(Shard::ALL),
        }
    }
}
