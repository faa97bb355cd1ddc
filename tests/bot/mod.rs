//! The real binary, played through the stand-in for Discord as people would play it.

pub mod player;
pub mod scene;

mod whole_games;
