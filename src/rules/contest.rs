//! Contests and saving throws: how they are rolled, and their exact odds.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Dice;

/// One side's d20.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    /// The face that counts.
    pub face: u8,
    /// The other die, under advantage or disadvantage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u8>,
    /// Added to the face.
    pub modifier: i8,
}

impl Roll {
    pub(super) fn plain(face: u8, modifier: i8) -> Self {
        Self { face, dropped: None, modifier }
    }

    /// Face and modifier together.
    pub fn total(self) -> i16 {
        i16::from(self.face) + i16::from(self.modifier)
    }
}

/// What the offender's roll was held against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    /// The defender's own d20.
    Roll(Roll),
    /// A fixed number, to meet or beat.
    Number(i8),
}

/// How a contest ended for the offender.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The offender won.
    Win,
    /// A grazing hit. Where no rule says otherwise, the offender wins.
    Tie,
    /// The offender lost.
    Loss,
}

/// A contest as it was rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    /// The offender's die.
    pub offence: Roll,
    /// What opposed it.
    pub against: Against,
}

impl Contest {
    /// Naturals decide first, and then totals.
    pub fn verdict(self) -> Verdict {
        let naturals = (self.offender_natural(), self.defender_natural());
        let order = match (naturals, self.against) {
            ((Some(20), _) | (_, Some(1)), _) => Ordering::Greater,
            ((Some(1), _) | (_, Some(20)), _) => Ordering::Less,
            (_, Against::Roll(defence)) => self.offence.total().cmp(&defence.total()),
            (_, Against::Number(goal)) => {
                (self.offence.total().cmp(&goal.into())).then(Ordering::Greater)
            }
        };
        match order {
            Ordering::Greater => Verdict::Win,
            Ordering::Equal => Verdict::Tie,
            Ordering::Less => Verdict::Loss,
        }
    }

    /// Whether the offender won or tied.
    pub fn succeeded(self) -> bool {
        self.verdict() != Verdict::Loss
    }

    /// The offender's natural 1 or 20, unless the defender rolled the same.
    pub(crate) fn offender_natural(self) -> Option<u8> {
        natural(Some(self.offence.face), self.defender_face())
    }

    /// The defender's natural 1 or 20, unless the offender rolled the same.
    pub(crate) fn defender_natural(self) -> Option<u8> {
        natural(self.defender_face(), Some(self.offence.face))
    }

    /// What an attack that rolled `damage` deals: double on a natural 20, and half on a graze.
    /// A 20 is no critical hit when the defender rolls one too (Appendix A).
    pub(super) fn scale(self, damage: u8) -> u8 {
        match self.verdict() {
            Verdict::Win if self.offender_natural() == Some(20) => damage * 2,
            Verdict::Win => damage,
            Verdict::Tie => damage / 2,
            Verdict::Loss => 0,
        }
    }

    fn defender_face(self) -> Option<u8> {
        match self.against {
            Against::Roll(roll) => Some(roll.face),
            Against::Number(_) => None,
        }
    }
}

fn natural(own: Option<u8>, other: Option<u8>) -> Option<u8> {
    own.filter(|face| matches!(face, 1 | 20) && own != other)
}

/// Reasons to roll two d20. They do not stack, and they cancel.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RollMode {
    pub advantage: bool,
    pub disadvantage: bool,
}

/// What a defender brings to a contest.
#[derive(Debug, Clone, Copy)]
pub(super) enum Resistance {
    Rolls(i8),
    Fixed(i8),
}

impl Resistance {
    pub fn roll(self, dice: &mut Dice) -> Against {
        match self {
            Self::Rolls(modifier) => Against::Roll(Roll::plain(dice.roll(20), modifier)),
            Self::Fixed(number) => Against::Number(number),
        }
    }

    /// The same defender, harder to beat by `bonus`.
    pub fn plus(self, bonus: i8) -> Self {
        match self {
            Self::Rolls(modifier) => Self::Rolls(modifier + bonus),
            Self::Fixed(number) => Self::Fixed(number + bonus),
        }
    }
}

/// A contest before its dice. The roll and the odds that players see both come from it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Matchup {
    pub modifier: i8,
    pub mode: RollMode,
    pub resistance: Resistance,
}

impl Matchup {
    pub fn new(modifier: i8, resistance: Resistance) -> Self {
        Self { modifier, mode: RollMode::default(), resistance }
    }

    /// Rolls the offender's dice, and then the defender's.
    pub fn roll(self, dice: &mut Dice) -> Contest {
        let mut offence = Roll::plain(dice.roll(20), self.modifier);
        if self.mode.advantage != self.mode.disadvantage {
            let mut other = dice.roll(20);
            if (other > offence.face) == self.mode.advantage {
                std::mem::swap(&mut other, &mut offence.face);
            }
            offence.dropped = Some(other);
        }
        Contest { offence, against: self.resistance.roll(dice) }
    }

    pub fn odds(self) -> Odds {
        let (mut wins, mut ties) = (0, 0);
        for face in 1..=20 {
            // Of the 400 ways in which two d20 fall, how many leave this face counting.
            let ways = match (self.mode.advantage, self.mode.disadvantage) {
                (true, false) => 2 * face - 1,
                (false, true) => 41 - 2 * face,
                _ => 20,
            };
            let (won, tied) = self.faces_beaten(face);
            wins += ways * won;
            ties += ways * tied;
        }
        Odds { win: wins as f32 / 8000.0, tie: ties as f32 / 8000.0 }
    }

    /// How many of the defender's 20 faces lose to `face`, and how many tie with it.
    fn faces_beaten(self, face: i32) -> (i32, i32) {
        let (Resistance::Rolls(theirs) | Resistance::Fixed(theirs)) = self.resistance;
        let lead = i32::from(self.modifier) - i32::from(theirs);
        let (ahead, level) = (i32::from(lead > 0), i32::from(lead == 0));
        match (self.resistance, face) {
            (Resistance::Fixed(_), 1) => (0, 0),
            (Resistance::Fixed(_), 20) => (20, 0),
            (Resistance::Fixed(_), _) => (20 * i32::from(face + lead >= 0), 0),
            (Resistance::Rolls(_), 1) => (ahead, level),
            (Resistance::Rolls(_), 20) => (19 + ahead, level),
            (Resistance::Rolls(_), _) => {
                let tying = face + lead;
                ((tying - 1).clamp(1, 19), i32::from((2..=19).contains(&tying)))
            }
        }
    }
}

/// The exact chances of a roll, as fractions of 1, if nobody reacts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Odds {
    /// Of the full effect.
    pub win: f32,
    /// Of a tie: a graze for an attack, and a win for anything else.
    pub tie: f32,
}

impl Odds {
    pub(super) const CERTAIN: Self = Self::of(1.0);

    pub(super) const fn of(win: f32) -> Self {
        Self { win, tie: 0.0 }
    }

    /// The chance that a save with this modifier falls short of `goal`.
    pub(super) fn of_failed_save(modifier: i8, goal: i8) -> Self {
        Self::of(f32::from((goal - modifier - 1).clamp(0, 6)) / 6.0)
    }

    /// The chance of a win or a tie.
    pub(crate) fn success(self) -> f32 {
        self.win + self.tie
    }
}

/// A saving throw as it was rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The d6.
    pub face: u8,
    /// Added to the face.
    pub modifier: i8,
    /// The number to meet or beat.
    pub goal: i8,
}

impl Save {
    /// Whether it met its goal.
    pub fn succeeded(self) -> bool {
        i16::from(self.face) + i16::from(self.modifier) >= i16::from(self.goal)
    }
}
