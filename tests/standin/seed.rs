//! The seed of an end-to-end run.

/// The environment variable that seeds the bot. The tests read it too.
pub const SEED_VARIABLE: &str = "LUDO_TEST_SEED";
/// Part of the warning that the bot logs when it is seeded.
pub const SEED_WARNING: &str = "LUDO_TEST_SEED is set";

const DEFAULT_SEED: u64 = 1;

/// The seed for the bot and for the tests' own random choices. Set [`SEED_VARIABLE`] to repeat or
/// vary a run.
pub fn test_seed() -> u64 {
    match std::env::var(SEED_VARIABLE) {
        Ok(text) if !text.trim().is_empty() => {
            text.trim().parse().expect("LUDO_TEST_SEED must be a whole number")
        }
        _ => DEFAULT_SEED,
    }
}
