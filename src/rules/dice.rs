//! The dice, which are the only source of randomness.

use std::collections::VecDeque;
use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Few;

/// A game's dice: a script of faces, if there is one, and then a generator.
///
/// Sampling and shuffling are written out here, so that a seed gives the same game under every
/// version of `rand`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Dice {
    generator: ChaCha8Rng,
    script: VecDeque<u8>,
    first_unscripted: Option<u8>,
}

impl Dice {
    /// Dice that nobody can predict, seeded by the operating system.
    pub(crate) fn unpredictable() -> Self {
        Self::from_seed(rand::random())
    }

    /// Dice that give the same game for the same seed.
    pub fn seeded(seed: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_seed(bytes)
    }

    fn from_seed(seed: [u8; 32]) -> Self {
        Self {
            generator: ChaCha8Rng::from_seed(seed),
            script: VecDeque::new(),
            first_unscripted: None,
        }
    }

    /// Makes the next dice show these faces, in place of any earlier script.
    ///
    /// A face that its die lacks counts as the nearest that it has. Shuffles take no faces.
    pub fn script(&mut self, faces: impl IntoIterator<Item = u8>) {
        self.script = faces.into_iter().collect();
        self.first_unscripted = None;
    }

    /// How many scripted faces have yet to be rolled.
    pub fn scripted(&self) -> usize {
        self.script.len()
    }

    /// The sides of the first die that was rolled after the script ran out.
    pub fn first_unscripted(&self) -> Option<u8> {
        self.first_unscripted
    }

    pub(super) fn roll(&mut self, sides: u8) -> u8 {
        if let Some(face) = self.script.pop_front() {
            return face.clamp(1, sides);
        }
        self.first_unscripted.get_or_insert(sides);
        self.below(sides.into()) as u8 + 1
    }

    pub(super) fn throw(&mut self, dice: DiceSpec) -> Throw {
        Throw {
            faces: (0..dice.count).map(|_| self.roll(dice.sides)).collect(),
            modifier: dice.modifier,
        }
    }

    /// A uniform index below `bound`, which must not be 0.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.generator.next_u32();
            if word < fair {
                return (word % bound) as usize;
            }
        }
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    seed: [u8; 32],
    words_used: u64,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    script: VecDeque<u8>,
    #[serde(default)]
    first_unscripted: Option<u8>,
}

impl From<Dice> for Stored {
    fn from(dice: Dice) -> Self {
        Self {
            seed: dice.generator.get_seed(),
            words_used: dice.generator.get_word_pos() as u64,
            script: dice.script,
            first_unscripted: dice.first_unscripted,
        }
    }
}

impl From<Stored> for Dice {
    fn from(stored: Stored) -> Self {
        let mut generator = ChaCha8Rng::from_seed(stored.seed);
        generator.set_word_pos(stored.words_used.into());
        Self { generator, script: stored.script, first_unscripted: stored.first_unscripted }
    }
}

/// Dice to throw, such as `2d4+1`. With no dice it is a fixed amount.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct DiceSpec {
    /// How many dice.
    pub count: u8,
    /// The sides of each.
    pub sides: u8,
    /// Added to their sum.
    pub modifier: i8,
}

impl DiceSpec {
    /// `count` dice of so many `sides`.
    pub(crate) const fn new(count: u8, sides: u8) -> Self {
        Self { count, sides, modifier: 0 }
    }

    /// A fixed amount.
    pub(crate) const fn flat(amount: i8) -> Self {
        Self::new(0, 0).plus(amount)
    }

    /// The same dice with more added.
    #[must_use]
    pub(crate) const fn plus(mut self, modifier: i8) -> Self {
        self.modifier = self.modifier.saturating_add(modifier);
        self
    }

    /// The most that they can deal as damage, which is never less than 1.
    pub(crate) fn most(self) -> u8 {
        self.count.saturating_mul(self.sides).saturating_add_signed(self.modifier).max(1)
    }

    /// The average total.
    pub fn mean(self) -> f32 {
        f32::from(self.count) * (f32::from(self.sides) + 1.0) / 2.0 + f32::from(self.modifier)
    }
}

impl fmt::Display for DiceSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.modifier) {
            (0, amount) => write!(f, "{}", amount.max(1)),
            (count, 0) => write!(f, "{count}d{}", self.sides),
            (count, modifier) => write!(f, "{count}d{}{modifier:+}", self.sides),
        }
    }
}

impl<'de> Deserialize<'de> for DiceSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let parse = || {
            let Some((count, rest)) = text.split_once('d') else {
                return text.parse().ok().map(Self::flat);
            };
            let (sides, modifier) = rest.split_once('+').unwrap_or((rest, "0"));
            let sides = sides.parse().ok().filter(|sides| *sides > 0)?;
            Some(Self::new(count.parse().ok()?, sides).plus(modifier.parse().ok()?))
        };
        parse().ok_or_else(|| {
            de::Error::invalid_value(de::Unexpected::Str(&text), &"dice such as 2d4")
        })
    }
}

/// Dice as they fell, for damage or healing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Throw {
    /// Each die's face. There are none for a fixed amount.
    pub faces: Few<u8>,
    /// Added to their sum.
    pub modifier: i8,
}

impl Throw {
    pub(super) fn flat(amount: i8) -> Self {
        Self { faces: Few::default(), modifier: amount }
    }

    /// The faces and the modifier together, which is what it heals.
    pub(crate) fn sum(self) -> u8 {
        self.faces.iter().fold(0, u8::saturating_add).saturating_add_signed(self.modifier)
    }

    /// What it deals as damage, which is never less than 1.
    pub fn total(self) -> u8 {
        self.sum().max(1)
    }
}
