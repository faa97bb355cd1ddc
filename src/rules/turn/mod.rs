//! Turn.
mod state;
pub use state::{Phase, Turn};
