//! The integration tests, in one binary.

mod rules;
mod standin;
