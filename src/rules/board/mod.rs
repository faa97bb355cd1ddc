//! The board's geometry, shared by the rules and the picture.

use std::fmt;

use enum_map::Enum;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Part, Rules};

const QUARTER: u8 = Seat::QUARTER;
/// The last space before a great divide, counted from a start.
const DIVIDE: u8 = 4;
const CORNERS: [u8; 2] = [10, 12];

/// A square of the 15×15 grid, counted from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Cell {
    /// Cells along one side of the board.
    pub const SIDE: u8 = 15;

    /// Takes a cell of red's quarter to the matching one of `seat`'s.
    pub fn of(seat: Seat, column: u8, row: u8) -> Self {
        (0..seat as u8).fold(Self { column, row }, |cell, _| Self {
            column: (Self::SIDE - 1).saturating_sub(cell.row),
            row: cell.column,
        })
    }
}

/// One of the four places on the board, clockwise from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Seat {
    Red,
    Green,
    Yellow,
    Blue,
}

impl Seat {
    /// Every seat, clockwise.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Yellow, Self::Blue];

    /// The progress of a piece on its door: one step further is home.
    pub const DOOR: u8 = 50;

    /// The spaces from one seat's start to the next seat's.
    pub(super) const QUARTER: u8 = 13;

    /// The seats that so many players take. Two sit opposite each other.
    pub(crate) fn for_players(count: usize) -> Option<&'static [Self]> {
        match count {
            2 => Some(&[Self::Red, Self::Yellow]),
            3 | 4 => Some(&Self::ALL[..count]),
            _ => None,
        }
    }

    /// All four seats clockwise, beginning with this one.
    pub fn clockwise(self) -> impl Iterator<Item = Self> + Clone {
        (0..4).map(move |step| Self::ALL[(self as usize + step) % 4])
    }

    /// The space so many steps from this seat's start.
    pub fn space(self, progress: u8) -> Space {
        Space((self as u8 * QUARTER + progress % Space::COUNT) % Space::COUNT)
    }

    /// How many steps `space` is from this seat's start.
    pub fn progress(self, space: Space) -> u8 {
        (space.0 + Space::COUNT - self as u8 * QUARTER) % Space::COUNT
    }

    /// Whether `space` runs beside this seat's yard.
    pub(crate) fn homefield(self, space: Space) -> bool {
        self.progress(space.step(Direction::Forward)) <= CORNERS[0] + 1
    }

    /// The eight structure spaces of this seat's yard, nearest the start first.
    pub fn plots(self) -> impl Iterator<Item = Plot> + Clone {
        [0, 1, 2, 3, 6, 7, 8, 9].into_iter().map(move |progress| Plot(self.space(progress)))
    }
}

/// A way along the pathway.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    /// Clockwise, toward home.
    #[default]
    Forward,
    /// Anticlockwise.
    Backward,
}

impl Direction {
    /// Both directions.
    pub(crate) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    /// The other way.
    #[must_use]
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// A side of the board. North is the top.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side across the board.
    #[must_use]
    pub(crate) fn opposite(self) -> Self {
        self.turned(2)
    }

    fn turned(self, quarters: usize) -> Self {
        Self::CLOCKWISE[(self as usize + quarters) % 4]
    }
}

/// What makes a space special. Each belongs to the seat in whose quarter it lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// Where the seat's pieces enter.
    Start,
    /// Hurts and may hold an opposing piece that lands on it.
    Trap,
    /// Within reach of the seat's tank.
    Artillery,
    /// Gives a save against an ambush.
    Star,
    /// Where a basketball may fall at night.
    Hoop,
}

/// One of the 52 spaces of the pathway. Red starts on 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Space(u8);

impl Space {
    /// The length of the pathway.
    pub(crate) const COUNT: u8 = 52;

    /// The space with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (number < Self::COUNT).then_some(Self(number))
    }

    /// Every space, in order.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self)
    }

    /// The number printed on it.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The seat whose start is the nearest at or behind this space.
    pub(crate) fn quarter(self) -> Seat {
        Seat::ALL[usize::from(self.0 / QUARTER)]
    }

    /// What is special about it when all four seats are taken.
    pub(crate) fn feature(self, rules: Rules) -> Option<Feature> {
        let board = &rules.house().board;
        match self.0 % QUARTER {
            0 => Some(Feature::Start),
            offset if board.traps.contains(&offset) => Some(Feature::Trap),
            offset if board.artillery.contains(&offset) && rules.has(Part::Tanks) => {
                Some(Feature::Artillery)
            }
            offset if board.stars.contains(&offset) => Some(Feature::Star),
            offset if board.hoop == offset && rules.has(Part::Night) => Some(Feature::Hoop),
            _ => None,
        }
    }

    /// Where it lies on the grid.
    pub(crate) fn cell(self) -> Cell {
        let (column, row) = match self.0 % QUARTER {
            along @ 0..=4 => (along + 1, 6),
            up @ 5..=10 => (6, 10 - up),
            across => (across - 4, 0),
        };
        Cell::of(self.quarter(), column, row)
    }

    /// The neighbouring space.
    #[must_use]
    pub(crate) fn step(self, direction: Direction) -> Self {
        self.steps(direction, 1)
    }

    /// The space `count` away.
    #[must_use]
    pub(crate) fn steps(self, direction: Direction, count: u8) -> Self {
        let count = count % Self::COUNT;
        let ahead = match direction {
            Direction::Forward => count,
            Direction::Backward => Self::COUNT - count,
        };
        Self((self.0 + ahead) % Self::COUNT)
    }

    /// How many steps forward `other` is.
    pub(crate) fn steps_to(self, other: Self) -> u8 {
        (other.0 + Self::COUNT - self.0) % Self::COUNT
    }

    /// How many steps away `other` is, whichever way is shorter.
    pub(crate) fn apart(self, other: Self) -> u8 {
        self.steps_to(other).min(other.steps_to(self))
    }

    /// Whether the next step that way crosses a great divide.
    pub(crate) fn faces_divide(self, direction: Direction) -> bool {
        self.0 % QUARTER == DIVIDE + u8::from(direction == Direction::Backward)
    }

    /// Whether two straights meet here.
    pub(crate) fn is_corner(self) -> bool {
        CORNERS.contains(&(self.0 % QUARTER))
    }

    /// The side of the board that a piece here looks at when it faces `direction`.
    pub(crate) fn heading(self, direction: Direction) -> Compass {
        let forward = match (self.0 % QUARTER, direction) {
            (5..=9, _) | (10, Direction::Backward) => Compass::North,
            (12, Direction::Forward) => Compass::South,
            _ => Compass::East,
        }
        .turned(self.quarter() as usize);
        match direction {
            Direction::Forward => forward,
            Direction::Backward => forward.opposite(),
        }
    }

    /// The rest of the straight that way, nearest first. It ends at a corner or a great divide.
    pub(crate) fn straight(self, direction: Direction) -> impl Iterator<Item = Self> + Clone {
        let along = self.0 % QUARTER;
        let length = match (direction, along) {
            (Direction::Forward, 0..=4) => DIVIDE - along,
            (Direction::Forward, 5..=9) => CORNERS[0] - along,
            (Direction::Forward, 10..=11) => CORNERS[1] - along,
            (Direction::Forward, _) => DIVIDE + 1,
            (Direction::Backward, 0..=4) => along + 1,
            (Direction::Backward, 5..=10) => along - DIVIDE - 1,
            (Direction::Backward, _) => along - CORNERS[0],
        };
        (1..length + 1).map(move |count| self.steps(direction, count))
    }

    /// The structure space beside it, if it has one.
    pub fn plot(self) -> Option<Plot> {
        matches!(self.0 % QUARTER, 0..=3 | 6..=9).then_some(Plot(self))
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Space {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(deserializer)?;
        Self::new(number).ok_or_else(|| de::Error::custom(format!("there is no space {number}")))
    }
}

/// A space in a yard where a structure can be built.
///
/// It is identified by the pathway space beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Plot(Space);

impl Plot {
    /// The pathway space beside it.
    pub fn beside(self) -> Space {
        self.0
    }

    /// Whose yard it is in.
    pub fn owner(self) -> Seat {
        self.0.quarter()
    }

    /// Where it lies on the grid.
    pub(crate) fn cell(self) -> Cell {
        let (column, row) = match self.0.0 % QUARTER {
            along @ 0..=4 => (along + 1, 5),
            up => (5, 10 - up),
        };
        Cell::of(self.owner(), column, row)
    }

    /// The next structure space on the same side of the great divide.
    pub(crate) fn neighbour(self, direction: Direction) -> Option<Self> {
        self.0.step(direction).plot()
    }
}

impl<'de> Deserialize<'de> for Plot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let space = Space::deserialize(deserializer)?;
        space.plot().ok_or_else(|| de::Error::custom(format!("there is no plot by {space}")))
    }
}

#[cfg(test)]
mod tests;
