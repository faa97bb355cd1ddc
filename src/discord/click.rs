//! What a button or a menu option means. All of it is in the custom id, so a click needs no
//! memory and outlives any restart. It is as untrusted as any other input.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::ai::Level;
use crate::rules::{Card, Class, Order, Policy, Seat};
use crate::service::{Decision, GameId, Notify};

/// A click. Its custom id is its JSON, so renaming a variant breaks the buttons that are out there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Click {
    Lobby(GameId, Lobby),
    Play(GameId, Play),
    Look(GameId, Look),
    Own(Own),
}

/// Setting up a game. A computer is named by its place in the lobby.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Lobby {
    Join,
    Leave,
    Class(Class),
    /// Open the party builder.
    Builder,
    /// Show the builder with this party in it.
    Build(Draft),
    /// The same as `Build`, for a button that may lead to the same party as another. No two
    /// controls of a message may share an id.
    Reset(Draft),
    Save(Draft),
    AddComputer,
    /// Open the settings of that computer, or else of the first.
    Computer(Option<u8>),
    ComputerLevel(u8, Level),
    ComputerClass(u8, Class),
    /// Remove that computer, if the lobby still has so many players.
    RemoveComputer(u8, u8),
    Start,
    Cancel,
    Rematch,
}

/// Changing a game that has begun.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Play {
    /// Make the legal choice that has this print.
    Choose(Decision, Print),
    /// The same, and then roll if the turn still waits for that.
    ChooseAndRoll(Decision, Print),
    Undo(Decision),
    /// Let the computer play this turn.
    Delegate(Decision),
    Order(Order, Policy),
    Away(bool),
    Claim(Seat),
    /// Send the hand to the DM anew.
    Resend,
    Resign,
    /// A moderator ends the game.
    End,
}

/// Opening a private page about a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Look {
    Act,
    /// The choices whose paths begin with what has this print.
    Branch(Print),
    /// The ways to play this card.
    Card(Card),
    Hint,
    Hand,
    More,
    Board,
    Party(Option<Seat>),
    Orders(Option<Order>),
    Recap,
    /// That page of the log, or else the last.
    Log(Option<u16>),
    Replay,
    /// Ask whether to resign.
    Resign,
}

/// What concerns a person, and no one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Own {
    Help,
    /// The rules topic whose name has this print.
    Topic(Print),
    Practice,
    Settings,
    Notify(Notify),
    Tips(bool),
    Forget,
    /// Leave things as they are.
    Dismiss,
}

impl Click {
    /// Whether the public message that it is on is about to change: at once, or for Act with each
    /// choice that is made in its panel.
    pub fn changes_source(self) -> bool {
        use Lobby::{AddComputer, Cancel, Class, Join, Leave, Start};
        matches!(
            self,
            Self::Lobby(_, Join | Leave | Class(_) | AddComputer | Start | Cancel)
                | Self::Play(_, Play::Choose(..))
                | Self::Look(_, Look::Act)
        )
    }
}

impl fmt::Display for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Click {
    type Err = serde_json::Error;

    fn from_str(id: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(id)
    }
}

/// A fingerprint: it names a value by its meaning, whatever its place in a list. Nothing is read
/// out of one. It is only compared with the prints of the values that are on offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Print(u64);

impl Print {
    /// FNV-1a over the value's JSON. Unlike the standard library's hash, it will never change.
    pub fn of(value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).unwrap_or_default();
        Self(json.iter().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
            (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01B3)
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use strum::VariantArray;

    use super::*;
    use crate::rules::Spell;

    /// The longest click of each shape.
    fn longest() -> Vec<Click> {
        let (game, print) = (GameId(u64::MAX), Print(u64::MAX));
        let drafts = Class::VARIANTS.iter().map(|class| Draft(class.ready_made()));
        let mut clicks: Vec<_> = drafts.map(|d| Click::Lobby(game, Lobby::Build(d))).collect();
        clicks.extend([
            Click::Lobby(game, Lobby::ComputerClass(u8::MAX, Class::Engineer)),
            Click::Play(game, Play::ChooseAndRoll(Decision(u32::MAX), print)),
            Click::Play(game, Play::Order(Order::OpportunityAttack, Policy::Sensible)),
            Click::Look(game, Look::Branch(print)),
            Click::Look(game, Look::Card(Spell::AriseThePhantomKing.into())),
            Click::Own(Own::Topic(print)),
        ]);
        clicks
    }

    #[test]
    fn every_click_fits_a_custom_id_and_comes_back_whole() {
        for click in longest() {
            let id = click.to_string();
            assert!(id.len() <= 100, "{id}");
            assert_eq!(id.parse::<Click>().unwrap(), click);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 4000, ..Default::default()
        })]

        #[test]
        fn a_damaged_id_is_refused_or_is_another_good_one(
            click in prop::sample::select(longest()),
            at in any::<prop::sample::Index>(),
            cut in 0..4usize,
            graft in "[0-9]{0,3}|.{0,3}",
        ) {
            let mut id = click.to_string();
            let start = at.index(id.len());
            id.replace_range(start..(start + cut).min(id.len()), &graft);
            if let Ok(read) = id.parse::<Click>() {
                prop_assert_eq!(read.to_string().parse::<Click>().ok(), Some(read));
            }
        }
    }
}
