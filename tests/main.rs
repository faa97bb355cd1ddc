//! The integration tests, in one binary.

mod cli;
mod rules;
mod simulate;
mod standin;
