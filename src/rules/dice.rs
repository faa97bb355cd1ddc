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
    /// A face that its die lacks counts as the nearest that it has. Shuffles take no faces, and
    /// nor does a miscast's random discard. When the script runs out, the generator takes over.
    ///
    /// # The order of the dice
    ///
    /// A die is rolled only when it is needed. One call of [`Game::apply`](super::Game::apply) rolls
    /// everything up to the next decision, including the reactions that standing orders make.
    ///
    /// | What | Its dice, in order |
    /// |---|---|
    /// | A new game | A d20 for each party, from Red clockwise, and again for those who tie for first |
    /// | A contest | The offender's d20, a second for advantage or disadvantage, and the defender's d20 unless it has a fixed number |
    /// | A saving throw | A d6 |
    /// | An attack | The contest (a punch: one d6), the damage dice if it hits, and the stun roll |
    /// | The stun roll | A d20 for each party or structure (rails aside) that took more than 1 damage, unless a piece of it fell or it was destroyed |
    /// | A spell | Vine Whip's range or a psychic spell's nosebleed (d6), the save or the caster's d20 and each target's from the nearest, Wind Charge's push (d4), damage or healing, stun rolls, and a miscast (d20) |
    /// | A turn | Mind-break's save, the action, fright (each save, and a d6 if it fails), prison contests, the bonus action, the Phantom King, the tank, each move, and saves for later fright and to wake |
    /// | A move | The d6, the save for a run of 6s, opportunity attacks, tackles and Bonfires as they are met, Avoid Ambush (d6), a star's save, a complex ambush, a trap's save, and a running punch's stun roll or the free kick (d20) |
    /// | A night | Wild creatures' attacks, the basketball (2d20, and a d4 on two 20s), the calendar (d4), the wind (d20), a Breaker (d6), and each party's night action (a d20 to rizz, a d6 to ambush) |
    ///
    /// # Examples
    ///
    /// [`Dice::scripted`] and [`Dice::first_unscripted`] show that a script was neither too long nor
    /// too short.
    ///
    /// ```
    /// use ludicrous_ludo::rules::Letter::A;
    /// use ludicrous_ludo::rules::Seat::{Red, Yellow};
    /// use ludicrous_ludo::rules::{Attack, Choice, Class, Format, Place, Position, Scenario};
    ///
    /// let parties = [(Red, Class::Archer.ready_made()), (Yellow, Class::Witch.ready_made())];
    /// let mut position = Position::opening(Format::Full, &parties);
    /// position[Red.piece(A)].place = Place::Pathway(Red.space(13));
    /// position[Yellow.piece(A)].place = Place::Pathway(Red.space(15));
    /// let (mut game, _) = Scenario::new(position).start()?;
    /// let hp = game.position()[Yellow].hp;
    ///
    /// // Red's d20, Yellow's d20, the longbow's d6, and Yellow's d20 against a stun.
    /// game.dice_mut().script([15, 5, 4, 12]);
    /// let target = Yellow.piece(A).into();
    /// game.apply(Red, Choice::Attack { by: A, with: Attack::Weapon, target })?;
    ///
    /// assert_eq!(game.position()[Yellow].hp, hp - 5); // The 4, and the Archer's Attack of 1.
    /// assert_eq!((game.dice().scripted(), game.dice().first_unscripted()), (0, None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
