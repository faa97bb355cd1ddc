//! Standing orders: the answers that a player gives in advance.

mod policies;

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Refusal;

/// A kind of question that a standing order answers. As a `&str` it is in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Order {
    /// Sensibly: tackle a piece that is ahead of your best, or that would get home or ambush you.
    Tackle,
    /// Sensibly: strike with the weapon, but not with a stone.
    OpportunityAttack,
    /// Sensibly: strike back with the weapon, but not with a stone.
    Retaliation,
    /// Sensibly: punch whoever tackled your running punch.
    CounterPunch,
    /// Sensibly: get up from a grazing shove, and slip a grazing grapple.
    Recover,
    /// Sensibly: take the free attack as a punch.
    FollowUp,
    /// Sensibly: retake every missed free kick.
    Athletic,
    /// Sensibly: cast it if any face of the die would get the piece away.
    AvoidAmbush,
    /// Sensibly: counter any spell but Mind Reader and Mass Hex.
    Counterspell,
    /// Sensibly: cast it if the hit could fell the piece, but never against pure damage.
    Shield,
    /// Sensibly: cast it at a piece or a creature, but not at a structure.
    Revenge,
    /// Sensibly: shoot a piece if there is one to shoot, and otherwise shield the party.
    Tank,
    /// Sensibly: use it unless that would break the Annustar.
    HolyIdol,
    /// Sensibly: attack the leading rival in reach, or close in on one.
    Creatures,
    /// Sensibly: show the cards that you have least use for.
    MindReader,
    /// Sensibly: keep a spell that you can cast, best of all one that needs no target.
    DeckReset,
    /// Sensibly: sleep when exhausted, else seek a companion, else ambush if a rival is near.
    Night,
}

/// How an order is answered. As a `&str` it is in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[derive(Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Policy {
    /// As each [`Order`] describes.
    #[default]
    Sensible,
    /// Whenever it is legal.
    Always,
    /// Do as little as possible: no reaction, the tank and creatures stay put, no card is kept, and sleep.
    Never,
    /// Wait for the player. This is the one policy that others can see, because the game pauses.
    Ask,
    /// The tank always shields.
    Guard,
    /// The tank shoots a piece, or else a tank, and shields only with nothing to shoot.
    Hunt,
    /// Mind Reader sees the cards held longest.
    Oldest,
    /// At night, seek a companion while there is none, and otherwise sleep.
    Rizz,
    /// At night, ambush whenever a rival is in reach of the die, and otherwise sleep.
    Ambush,
}

impl Order {
    /// The policies that it can be set to, the default first.
    pub fn policies(self) -> &'static [Policy] {
        use Policy::{Always, Ambush, Ask, Guard, Hunt, Never, Oldest, Rizz, Sensible};
        match self {
            Self::CounterPunch
            | Self::Recover
            | Self::FollowUp
            | Self::Athletic
            | Self::Creatures
            | Self::DeckReset => &[Sensible, Never, Ask],
            Self::Tank => &[Sensible, Guard, Hunt, Never, Ask],
            Self::MindReader => &[Sensible, Oldest, Ask],
            Self::Night => &[Sensible, Rizz, Ambush, Never, Ask],
            _ => &[Sensible, Always, Never, Ask],
        }
    }
}

/// One seat's policy for every order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(from = "StoredOrders", into = "StoredOrders")]
pub struct Orders(EnumMap<Order, Policy>);

/// Only what differs from the default is stored, so that a new order leaves old games readable.
#[derive(Serialize, Deserialize)]
struct StoredOrders(Vec<(Order, Policy)>);

impl From<Orders> for StoredOrders {
    fn from(orders: Orders) -> Self {
        Self(orders.0.into_iter().filter(|(_, policy)| *policy != Policy::default()).collect())
    }
}

impl From<StoredOrders> for Orders {
    fn from(changed: StoredOrders) -> Self {
        let mut orders = Self::default();
        orders.0.extend(changed.0);
        orders
    }
}

impl Orders {
    /// `policy` for every order that has it, and the default for the rest.
    pub fn all(policy: Policy) -> Self {
        Self(EnumMap::from_fn(|order: Order| {
            if order.policies().contains(&policy) { policy } else { Policy::default() }
        }))
    }

    /// The policy for `order`.
    pub fn get(&self, order: Order) -> Policy {
        self.0[order]
    }

    /// Changes one policy.
    pub fn set(&mut self, order: Order, policy: Policy) -> Result<(), Refusal> {
        if !order.policies().contains(&policy) {
            return Err(Refusal::NoSuchPolicy);
        }
        self.0[order] = policy;
        Ok(())
    }
}
