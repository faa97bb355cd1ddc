//! The integration tests, in one binary.

mod bot;
mod cli;
mod faults;
mod rules;
mod simulate;
mod standin;
mod standin_checks;
