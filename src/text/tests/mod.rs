//! What must hold of every sentence, over seeded random games, and the exact words of some.

mod brief;
mod momentum;
mod newcomers;
mod properties;
mod wording;
