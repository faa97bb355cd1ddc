//! The players that `--seats` can name.

use std::fmt;
use std::str::FromStr;

use rand_chacha::ChaCha8Rng;
use strum::{EnumString, IntoStaticStr};

use crate::ai::Level;
use crate::rules::{Choice, Pivotal, Prompt, StructureKind, TankMove, View};

/// One entry of `--seats`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    Computer(Level),
    /// A `normal` player that leaves part of the game alone, to show what that part is worth.
    Limited(Limit),
    /// A `normal` player that leaves to autopilot the turns that hold no decision.
    Autopilot,
}

/// What a limited player does without, in its own turn. Its standing orders are the default ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(super) enum Limit {
    /// It opens every turn with Roll.
    RollOnly,
    /// It still casts. It builds no gun, which would be wasted work.
    NoAttacks,
    NoBuilding,
}

impl Limit {
    fn allows(self, choice: Choice) -> bool {
        use StructureKind::{Cannon, Turret};
        let built = match choice {
            Choice::Fortify { site, .. } | Choice::Pivotal(Pivotal::Breakthrough(site)) => {
                Some(site.kind)
            }
            _ => None,
        };
        let attacks = matches!(
            choice,
            Choice::Attack { .. }
                | Choice::RunningPunch
                | Choice::Fire(_)
                | Choice::Hack { .. }
                | Choice::Taunt { .. }
                | Choice::Tank(TankMove::Attack(_) | TankMove::AntiTank(_))
        );
        match self {
            Self::RollOnly => choice == Choice::Roll,
            Self::NoAttacks => !attacks && !matches!(built, Some(Cannon | Turret)),
            Self::NoBuilding => built.is_none(),
        }
    }
}

impl Player {
    pub fn level(self) -> Level {
        match self {
            Self::Computer(level) => level,
            Self::Limited(_) | Self::Autopilot => Level::Normal,
        }
    }

    /// Its pick among `choices`, which are the view's and not empty.
    pub fn pick(self, view: View<'_>, choices: &[Choice], rng: &mut ChaCha8Rng) -> Choice {
        if let Self::Limited(limit) = self
            && view.prompt() == Some(Prompt::Turn)
        {
            let allowed: Vec<_> = choices.iter().copied().filter(|it| limit.allows(*it)).collect();
            // A spell kept at a deck reset must be cast, even by a player that only rolls.
            if !allowed.is_empty() {
                return allowed[Level::Normal.pick(view, &allowed, rng)];
            }
        }
        choices[self.level().pick(view, choices, rng)]
    }
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim();
        if name.eq_ignore_ascii_case("autopilot") {
            return Ok(Self::Autopilot);
        }
        let player = name.parse().map(Self::Computer).or_else(|_| name.parse().map(Self::Limited));
        player.map_err(
            |_| "the players are random, easy, normal, hard, roll-only, no-attacks, no-building and autopilot",
        )
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Computer(level) => level.into(),
            Self::Limited(limit) => limit.into(),
            Self::Autopilot => "autopilot",
        })
    }
}
