//! The rules, through the library's public API.

mod appendix_a;
mod magic;
mod random_play;
pub mod table;
