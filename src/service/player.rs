//! Who holds a seat, and what they are being asked.

use serde::{Deserialize, Serialize};

use super::{Result, RoleId, ServerId, ServiceError, UserId};
use crate::ai::Level;
use crate::rules::{Orders, Position, Prompt, Seat, Sheet};
use crate::store::Moment;

/// A Discord user. Their names are raw text, to be escaped wherever they are shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    /// The name that the server shows.
    pub name: String,
    pub username: String,
}

/// Who makes a request, as Discord described them in that very interaction.
#[derive(Debug, Clone)]
pub struct Caller {
    pub person: Person,
    /// `None` in a DM.
    pub server: Option<ServerId>,
    /// Whether they have Manage Messages.
    pub moderator: bool,
    pub roles: Vec<RoleId>,
}

impl Caller {
    pub(super) fn id(&self) -> UserId {
        self.person.id
    }

    pub(super) fn in_server(&self) -> Result<ServerId> {
        self.server.ok_or(ServiceError::NotInServer)
    }

    /// The server that they moderate.
    pub(super) fn moderates(&self) -> Result<ServerId> {
        let server = self.in_server()?;
        self.moderator.then_some(server).ok_or(ServiceError::NotModerator)
    }
}

/// Whose a seat is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    Person(Person),
    Computer(Level),
    /// A person who has since asked to be forgotten.
    Forgotten,
}

/// Why the computer plays a person's seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Absence {
    /// They said that they would be away.
    Away,
    /// They missed three turns in a row. Anyone may claim the seat.
    Missing,
    /// They left the server. Anyone may claim the seat.
    Gone,
}

/// Names one pending decision of one seat. It is random, as a counter would betray private acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Decision(pub u32);

impl Decision {
    pub(super) fn random() -> Self {
        Self(rand::random())
    }
}

/// Tells one turn or night from every other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TurnId(u16, Option<Seat>);

impl TurnId {
    pub fn of(position: &Position) -> Self {
        Self(position.round, (!position.night).then_some(position.turn.seat))
    }

    pub fn belongs_to(self, seat: Seat) -> bool {
        self.1 == Some(seat)
    }
}

/// The question that a seat has yet to answer.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Question {
    pub prompt: Prompt,
    pub turn: TurnId,
    /// Changes at every choice.
    pub private: Decision,
    /// Lasts as long as the question, through the choices that leave it open.
    pub public: Decision,
    /// When an *ask me* window closes.
    pub closes: Option<Moment>,
    /// Whether the window closed, so that the default answers.
    pub lapsed: bool,
}

/// The time for a seat's own turn, however many choices it takes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct TurnTimer {
    pub turn: TurnId,
    pub deadline: Moment,
    pub reminded: bool,
}

/// One seat at the table.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Player {
    /// In the lobby this changes as others come and go.
    pub seat: Seat,
    pub holder: Holder,
    pub sheet: Sheet,
    pub absence: Option<Absence>,
    /// The standing orders to start with. From then on the game has them.
    pub(super) orders: Option<Orders>,
    /// Turns missed in a row.
    pub(super) missed: u8,
    /// A turn that the computer plays for them.
    pub(super) covered: Option<TurnId>,
    pub(super) question: Option<Question>,
    pub(super) timer: Option<TurnTimer>,
    /// The last turn of their own in which they chose, and the entry of its last choice.
    pub(super) last_turn: Option<(TurnId, u32)>,
    /// The entry of their last choice in the turn before that.
    pub(super) turn_before: u32,
    /// How often they have asked for the hand to be sent anew.
    pub(super) resends: u32,
}

impl Player {
    pub(super) fn new(holder: Holder, sheet: Sheet, orders: Option<Orders>) -> Self {
        Self {
            seat: Seat::Red,
            holder,
            sheet,
            absence: None,
            orders,
            missed: 0,
            covered: None,
            question: None,
            timer: None,
            last_turn: None,
            turn_before: 0,
            resends: 0,
        }
    }

    pub fn person(&self) -> Option<&Person> {
        match &self.holder {
            Holder::Person(person) => Some(person),
            Holder::Computer(_) | Holder::Forgotten => None,
        }
    }

    pub fn user(&self) -> Option<UserId> {
        Some(self.person()?.id)
    }

    /// Whether its person has dropped out, so that anyone may take it.
    pub fn is_claimable(&self) -> bool {
        matches!(self.absence, Some(Absence::Missing | Absence::Gone))
    }
}
