//! The real binary, played through the stand-in for Discord as people would play it.

pub mod harness;
pub mod notifications;
pub mod player;
pub mod positions;

mod act_panel;
mod belonging;
mod club;
mod connecting;
mod cost;
mod deadlines;
mod hands;
mod help;
mod hidden_information;
mod history;
mod learn;
mod lobby;
mod minimal_api;
mod moderation;
mod privacy;
mod refusals;
mod released;
mod results;
mod review;
mod seeding;
mod starter;
mod turn_message;
mod turns;
mod untrusted_input;
mod waiting;
mod whole_games;
