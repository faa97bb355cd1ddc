//! Chapter 20, other forms of attacking. Each test is named after its section.

mod grappling;
mod punching;
mod running_punch;
mod shoving;
mod stones;
