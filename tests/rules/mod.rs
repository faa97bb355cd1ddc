//! The rules, through the library's public API.

mod appendix_a;
mod board;
mod chapter_20;
mod chapter_21;
mod combat;
mod contests;
mod ending;
mod forecast;
pub mod layout;
mod magic;
mod movement;
mod night;
mod orders;
mod phases;
pub mod prompts;
mod random_play;
mod second_edition;
mod setup;
mod shorthand;
mod starter;
mod stored;
