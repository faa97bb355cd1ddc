//! The real binary, played through the stand-in for Discord as people would play it.

pub mod player;
pub mod scene;
pub mod setups;

mod bare;
mod coming_back;
mod connecting;
mod hands;
mod hostile;
mod learning;
mod lobby;
mod moderation;
mod panel;
mod refusals;
mod secrets;
mod time;
mod whole_games;
