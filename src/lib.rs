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

#![warn(unnameable_types)]

#[doc(hidden)]
pub mod ai;
#[doc(hidden)]
pub mod cli;
mod discord;
#[doc(hidden)]
pub mod render;
pub mod rules;
mod store;
mod table;
mod text;
