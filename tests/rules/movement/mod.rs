//! Moving, and what a piece meets on its way.

mod ambush;
mod hazards;
mod rolls;
