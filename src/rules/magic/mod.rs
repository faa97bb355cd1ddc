//! Magic.
mod hindrance;
pub use hindrance::Hindrance;
