//! Who holds a seat, and what they are being asked.

use serde::{Deserialize, Serialize};

use super::autopilot::Autopilot;
use crate::ai::Level;
use crate::calendar::QuietHours;
use crate::rules::{Orders, Position, Prompt, Seat, Sheet};
use crate::service::{Result, ServiceError};
use crate::store::{ChannelId, Moment, RoleId, ServerId, UserId};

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
    pub channel: ChannelId,
    /// Whether they have Manage Messages.
    pub moderator: bool,
    pub roles: Vec<RoleId>,
}

impl Caller {
    pub(in crate::service) fn id(&self) -> UserId {
        self.person.id
    }

    pub(in crate::service) fn in_server(&self) -> Result<ServerId> {
        self.server.ok_or(ServiceError::NotInServer)
    }

    /// The server that they are in, if they moderate it.
    pub(in crate::service) fn moderated_server(&self) -> Result<ServerId> {
        let server = self.in_server()?;
        self.moderator.then_some(server).ok_or(ServiceError::NotModerator)
    }
}

/// Who has a seat.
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

/// The id of a pending decision. It is random, because a counter would reveal private choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Decision(pub u32);

impl Decision {
    pub(in crate::service) fn random() -> Self {
        Self(rand::random())
    }
}

/// Identifies a turn by its round and seat. A night has no seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnId(u16, Option<Seat>);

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
pub struct Question {
    pub prompt: Prompt,
    pub turn: TurnId,
    /// The id in private panels' buttons. It changes at every choice.
    pub private: Decision,
    /// The id in the turn message's buttons. It lasts as long as the question.
    pub public: Decision,
    /// When an *ask me* window closes.
    pub closes: Option<Moment>,
    /// Whether the window closed, so that the default answers.
    pub lapsed: bool,
}

/// The time for a seat's own turn, however many choices it takes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TurnTimer {
    pub turn: TurnId,
    pub deadline: Moment,
    pub reminded: bool,
}

/// One seat, and whoever has it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Player {
    /// In the lobby this changes as others come and go.
    pub seat: Seat,
    pub holder: Holder,
    pub sheet: Sheet,
    pub absence: Option<Absence>,
    /// Whether a rival has moved the game to a channel in which this player has not yet played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left_behind: bool,
    /// Whether its person has offered the seat to anyone, while they go on playing it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub offered: bool,
    /// When they mean to be back from being away, in Unix milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::service) away_until: Option<i64>,
    /// The quiet hours under which their running time began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::service) quiet: Option<QuietHours>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(in crate::service) spare_used: bool,
    #[serde(default)]
    pub(in crate::service) autopilot: Autopilot,
    /// The standing orders to start with. From then on the game has them.
    pub(in crate::service) orders: Option<Orders>,
    /// When they joined the lobby.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::service) seated_at: Option<Moment>,
    /// Turns missed in a row.
    pub(in crate::service) missed: u8,
    /// A turn that the computer plays for them.
    #[serde(rename = "covered")]
    pub(in crate::service) computer_turn: Option<TurnId>,
    pub(in crate::service) question: Option<Question>,
    pub(in crate::service) timer: Option<TurnTimer>,
    /// The last turn of their own in which they chose, and the entry of its last choice.
    pub(in crate::service) last_turn: Option<(TurnId, u32)>,
    /// The entry of their last choice in the turn before that.
    pub(in crate::service) turn_before: u32,
    /// How often they have asked for the hand to be sent again.
    pub(in crate::service) resends: u32,
    /// The last turn in which they asked for a hint that the others were told of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::service) hinted: Option<TurnId>,
}

impl Player {
    pub(in crate::service) fn new(holder: Holder, sheet: Sheet, orders: Option<Orders>) -> Self {
        Self {
            seat: Seat::Red,
            holder,
            sheet,
            absence: None,
            left_behind: false,
            offered: false,
            away_until: None,
            quiet: None,
            spare_used: false,
            autopilot: Autopilot::default(),
            orders,
            seated_at: None,
            missed: 0,
            computer_turn: None,
            question: None,
            timer: None,
            last_turn: None,
            turn_before: 0,
            resends: 0,
            hinted: None,
        }
    }

    /// Drops what the seat knows of its person's life outside the game.
    pub(in crate::service) fn forget_schedule(&mut self) {
        self.quiet = None;
        self.away_until = None;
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
