//! The calendar, the weather and the wind.

use serde::{Deserialize, Serialize};

use super::{Compass, Rules};

/// What the calendar brings until the next night.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Weather {
    /// Nothing special.
    Clear,
    /// Fires go out, and none start.
    Rain,
    /// Ranges are capped, but for psychic spells.
    Fog,
    /// Rain, and an electronic interruption.
    Storm,
}

impl Weather {
    /// The weather on that day of the calendar.
    pub(crate) fn on(rules: Rules, day: u8) -> Self {
        let calendar = &rules.house().calendar;
        [(&calendar.rain, Self::Rain), (&calendar.fog, Self::Fog), (&calendar.storm, Self::Storm)]
            .into_iter()
            .find(|(days, _)| days.contains(&day))
            .map_or(Self::Clear, |(_, weather)| weather)
    }

    /// Whether it puts fires out.
    pub(crate) fn is_wet(self) -> bool {
        matches!(self, Self::Rain | Self::Storm)
    }
}

/// The wind, which blows toward the side that it names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wind {
    /// None.
    Calm,
    /// Worth 1 range.
    Light(Compass),
    /// Worth 2 range, and makes free kicks harder.
    Strong(Compass),
}

impl Wind {
    /// The wind that this face of a d20 sets.
    pub(crate) fn rolled(face: u8) -> Self {
        use Compass::{East, North, South, West};
        let toward = |pair: u8| [North, East, West, South][usize::from(pair / 2 % 4)];
        match face {
            ..=4 => Self::Calm,
            5..=12 => Self::Light(toward(face - 5)),
            _ => Self::Strong(toward(face - 13)),
        }
    }

    /// The range that a wind-dependent spell gains when it is cast toward `heading`.
    pub(crate) fn boost(self, heading: Compass) -> i8 {
        let (toward, strength) = match self {
            Self::Calm => return 0,
            Self::Light(toward) => (toward, 1),
            Self::Strong(toward) => (toward, 2),
        };
        strength * (i8::from(toward == heading) - i8::from(toward == heading.opposite()))
    }
}
