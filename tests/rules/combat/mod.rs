//! Parties and fighting, except chapter 20.

mod classes;
mod conditions;
mod falling;
mod reactions;
mod tanks;
mod weapons;

use super::shorthand::*;

/// Red's A attacks yellow's with its weapon.
const STRIKE: Choice =
    Choice::Attack { by: A, with: Attack::Weapon, target: Entity::Piece(YELLOW_A) };
/// The dice of a plain attack that misses.
const MISS: [u8; 2] = [2, 19];
