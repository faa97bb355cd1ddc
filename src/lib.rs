//! *Ludicrous Ludo*, which is Ludo with spells, combat and structures, as a library and a Discord
//! bot. The game is in [`rules`].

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
