//! *Ludicrous Ludo*, which is Ludo with spells, combat and structures, as a library and a Discord
//! bot.
//!
//! The stable API is [`rules`]. With it you can build any position, script the dice, list and apply
//! choices, and read the events.
//!
//! Two things are public but not stable, and may change in any release:
//!
//! - Whatever this documentation hides, such as the modules `ai`, `cli` and `render`. They are
//!   there for this package's own binary, benchmarks and examples.
//! - The implementations of `strum`'s and `enum_map`'s traits, which follow those crates' versions.
//!
//! # Features
//!
//! `bot` is on by default. With `default-features = false` the crate is [`rules`] alone, and builds
//! without serenity, sqlx or tokio.

#![warn(unnameable_types)]
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
#![cfg_attr(
    not(feature = "bot"),
    expect(dead_code, unused_imports, reason = "parts of `rules` serve only the other modules")
)]

pub mod rules;

#[cfg(feature = "bot")]
#[doc(hidden)]
pub mod ai;
#[cfg(feature = "bot")]
mod calendar;
#[cfg(feature = "bot")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "bot")]
mod discord;
#[cfg(feature = "bot")]
mod lessons;
#[cfg(feature = "bot")]
#[doc(hidden)]
pub mod render;
#[cfg(feature = "bot")]
#[doc(hidden)]
pub mod review;
#[cfg(feature = "bot")]
mod service;
#[cfg(feature = "bot")]
mod store;
#[cfg(feature = "bot")]
mod text;
