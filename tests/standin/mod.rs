//! A stand-in for Discord on loopback, and a driver that uses it as people would.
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
//! A request that Discord would refuse through the bot's own fault is a *violation*. It fails the
//! test at the next wait, or when the [`Discord`] is dropped.

mod bot;
mod discord;
mod message;
mod person;
mod reply;
mod server;
mod shared;
mod slash;
mod transcript;
mod world;

pub use bot::Bot;
pub use discord::Discord;
pub use message::{Message, Ping};
pub use person::Person;
pub use reply::{First, Reply};
pub use server::{Fault, Route};
pub use shared::PATIENCE;

/// The only token that the stand-in accepts.
pub const TOKEN: &str = "MTAwMA.standin.not-a-real-token";
