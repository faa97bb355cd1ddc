//! A stand-in (a fake server) for Discord's REST API and gateway on loopback, with helpers that use
//! it as people would.
//!
//! ```text
//! let discord = Discord::start().await;
//! let server = discord.server();
//! let channel = discord.channel(server);
//! let ada = discord.moderator(server, "ada");
//! let mut bot = Bot::start(&discord).await;
//!
//! ada.run(channel, "ludo new", &[("format", "quick")]).await;
//! let lobby = ada.wait_for(channel, |message| message.has_button("Join")).await;
//! let reply = ada.click(&lobby, "Join").await;
//!
//! bot.kill().await;
//! bot.restart().await;
//! println!("{}", discord.transcript(channel));
//! ```
//!
//! A *violation* is a request that Discord would reject because the bot made a mistake. It fails
//! the test at the next wait, or when the [`Discord`] is dropped.

mod bot;
mod discord;
mod faults;
mod message;
mod person;
mod reply;
mod seed;
mod server;
mod shared;
mod slash;
mod snapshot;
mod state;
mod transcript;

pub use bot::Bot;
pub use discord::Discord;
pub use faults::Quirk;
pub use message::{Message, Ping};
pub use person::Person;
pub use reply::{Reply, ResponseType};
pub use seed::{SEED_VARIABLE, SEED_WARNING, test_seed};
pub use server::{Fault, GatewayFault, Route};
pub use shared::WAIT_TIMEOUT;
pub use snapshot::Snapshot;

/// The only token that the stand-in accepts.
pub const TOKEN: &str = "MTAwMA.standin.not-a-real-token";
