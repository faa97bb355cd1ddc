//! The rules, through the library's public API.

mod appendix_a;
mod random_play;
mod table;
