//! Who may know of an event, and whether it can be undone.
//!
//! These matches have no catch-all arm, so a new event does not compile until both are decided.

use super::Event;
use crate::rules::{Order, Seat};

impl Event {
    /// Whether `viewer`, or a spectator if that is `None`, may learn of it.
    pub fn is_seen_by(&self, viewer: Option<Seat>) -> bool {
        match *self {
            Self::OrderFired { seat, .. }
            | Self::Lapsed { seat, .. }
            | Self::Drew { seat, .. }
            | Self::HandFull { seat }
            | Self::Discarded { seat, .. }
            | Self::Shown { to: seat, .. } => viewer == Some(seat),
            Self::Initiative { .. }
            | Self::TurnBegan { .. }
            | Self::TurnSkipped { .. }
            | Self::Turned { .. }
            | Self::PivotalMoment { .. }
            | Self::Reacted { .. }
            | Self::Resigned { .. }
            | Self::GameOver { .. }
            | Self::DeckReset
            | Self::Kept { .. }
            | Self::Contest { .. }
            | Self::Save { .. }
            | Self::Rolled { .. }
            | Self::MovementRoll { .. }
            | Self::NoMove { .. }
            | Self::ForcedMove { .. }
            | Self::Moved { .. }
            | Self::Threatened { .. }
            | Self::Ambushed { .. }
            | Self::Attacked { .. }
            | Self::WoundUp { .. }
            | Self::Tried { .. }
            | Self::Damaged { .. }
            | Self::Healed { .. }
            | Self::Gained { .. }
            | Self::Lost { .. }
            | Self::TankMoved { .. }
            | Self::TankIdle { .. }
            | Self::TankFired { .. }
            | Self::TankDuelled { .. }
            | Self::TankDamaged { .. }
            | Self::Cast { .. }
            | Self::Countered { .. }
            | Self::Fizzled { .. }
            | Self::Miscast { .. }
            | Self::Summoned { .. }
            | Self::Vanished { .. }
            | Self::CreatureCame { .. }
            | Self::CreatureMoved { .. }
            | Self::CreatureLeft { .. }
            | Self::Fortified { .. }
            | Self::Built { .. }
            | Self::Destroyed { .. }
            | Self::Slid { .. }
            | Self::IdolInvoked { .. }
            | Self::Annustar { .. }
            | Self::NightFell { .. }
            | Self::Relationship { .. }
            | Self::Basketball { .. }
            | Self::DayBroke { .. }
            | Self::Supplied { .. }
            | Self::WindSet { .. }
            | Self::Breaker(_)
            | Self::SpentNight { .. }
            | Self::Exhaustion { .. }
            | Self::GainedMomentum { .. }
            | Self::Dashed { .. } => true,
        }
    }

    /// Whether a public story that is addressed to `reader` may be written from it. That is true of
    /// public events, and of the reader's standing orders whose actions are public: everyone can see
    /// that the game did not stop to ask.
    pub(crate) fn may_inform_public_story(&self, reader: Seat) -> bool {
        match *self {
            Self::OrderFired { order: Order::MindReader | Order::DeckReset, .. } => false,
            Self::OrderFired { seat, .. } => seat == reader,
            _ => self.is_seen_by(None),
        }
    }

    /// Whether it shows someone something that was hidden, so that its choice cannot be undone.
    ///
    /// A cast, an attack or a move shows that no reaction met it. Rolling a die also rules an undo
    /// out, but a caller sees that from the [dice](crate::rules::Game::dice).
    pub(crate) fn reveals_something(&self) -> bool {
        match self {
            Self::Drew { .. }
            | Self::Shown { .. }
            | Self::DeckReset
            | Self::Cast { .. }
            | Self::Attacked { .. }
            | Self::Moved { .. }
            | Self::Threatened { .. }
            | Self::Reacted { .. } => true,
            Self::Initiative { .. }
            | Self::TurnBegan { .. }
            | Self::TurnSkipped { .. }
            | Self::Turned { .. }
            | Self::PivotalMoment { .. }
            | Self::OrderFired { .. }
            | Self::Lapsed { .. }
            | Self::Resigned { .. }
            | Self::GameOver { .. }
            | Self::HandFull { .. }
            | Self::Discarded { .. }
            | Self::Kept { .. }
            | Self::Contest { .. }
            | Self::Save { .. }
            | Self::Rolled { .. }
            | Self::MovementRoll { .. }
            | Self::NoMove { .. }
            | Self::ForcedMove { .. }
            | Self::Ambushed { .. }
            | Self::WoundUp { .. }
            | Self::Tried { .. }
            | Self::Damaged { .. }
            | Self::Healed { .. }
            | Self::Gained { .. }
            | Self::Lost { .. }
            | Self::TankMoved { .. }
            | Self::TankIdle { .. }
            | Self::TankFired { .. }
            | Self::TankDuelled { .. }
            | Self::TankDamaged { .. }
            | Self::Countered { .. }
            | Self::Fizzled { .. }
            | Self::Miscast { .. }
            | Self::Summoned { .. }
            | Self::Vanished { .. }
            | Self::CreatureCame { .. }
            | Self::CreatureMoved { .. }
            | Self::CreatureLeft { .. }
            | Self::Fortified { .. }
            | Self::Built { .. }
            | Self::Destroyed { .. }
            | Self::Slid { .. }
            | Self::IdolInvoked { .. }
            | Self::Annustar { .. }
            | Self::NightFell { .. }
            | Self::Relationship { .. }
            | Self::Basketball { .. }
            | Self::DayBroke { .. }
            | Self::Supplied { .. }
            | Self::WindSet { .. }
            | Self::Breaker(_)
            | Self::SpentNight { .. }
            | Self::Exhaustion { .. }
            | Self::GainedMomentum { .. }
            | Self::Dashed { .. } => false,
        }
    }
}
