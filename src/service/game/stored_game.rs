//! The snapshot that is stored for each game, and the questions that it answers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::delivered::DeliveryState;
use super::history::EventIndex;
use super::kind::{FormerPlayer, GameKind};
use super::length::ServerWait;
use super::notification::QueuedNotification;
use super::pace::Pace;
use super::placement::Placement;
use super::player::{Absence, Decision, Player, TurnId};
use super::stage::Stage;
use super::turn_message_state::TurnMessageState;
use crate::rules::{Format, Game, Orders, Position, Prompt, Rules, Seat, View};
use crate::service::{Result, ServiceError};
use crate::store::{ChannelId, GameId, GameIndex, MessageId, Moment, ServerId, UserId};

/// Where a game is played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// `None` for a practice game, whose channel is a DM.
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// A name for the place, where a link to it cannot be shown. It is raw text, and is
    /// dropped once the game is over.
    pub label: String,
}

/// One game with its players, as it was when it was loaded.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StoredGame {
    #[serde(skip, default = "unsaved")]
    pub id: GameId,
    #[serde(rename = "venue")]
    pub location: Location,
    /// What it is played under, from the lobby on.
    #[serde(default = "Rules::first", skip_serializing_if = "Rules::is_first")]
    pub rules: Rules,
    pub format: Format,
    #[serde(default)]
    pub kind: GameKind,
    /// `None` for a practice game, which has no deadlines.
    pub pace: Option<Pace>,
    pub stage: Stage,
    /// Who opened the lobby, while it lasts.
    pub host: Option<UserId>,
    /// In the order of their seats.
    pub players: Vec<Player>,
    /// Whether a moderator has paused it.
    pub paused: bool,
    /// Whether it is suspended because the bot cannot post in its channel.
    pub parked: bool,
    /// Whether each person gets one more pace before a turn first counts as missed. It has no
    /// effect at a pace under an hour.
    #[serde(default)]
    pub spare_pace: bool,
    /// The pace that its lobby had before the live one was chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slow_pace: Option<Pace>,
    /// What the server's finished games say of its length, if there are enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server_wait: Option<ServerWait>,
    /// Whether it waits, with no deadline, for one of its people to come back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub everyone_is_away: bool,

    pub(in crate::service) game: Option<Game>,
    /// The game before each choice that can still be taken back, the latest last.
    pub(in crate::service) undo: Vec<Game>,
    /// Where the events of each of those choices begin. The two lists line up from their ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::service) undo_starts: Vec<EventIndex>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::service) former_players: Vec<FormerPlayer>,
    pub(in crate::service) rematch_of: Option<GameId>,
    /// Set until it has a channel of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::service) placement: Option<Placement>,
    /// For a challenge, when its lobby expires.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::service) challenge_ends: Option<Moment>,
    /// Whether its host is taken to want a seat even before they have one. A moderator is not, as
    /// they open lobbies for others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(in crate::service) host_plays: bool,
    pub(in crate::service) changed_at: Moment,
    /// The service's downtime at that change.
    #[serde(default)]
    pub(in crate::service) downtime_at_change: Option<i64>,
    #[serde(default)]
    pub(in crate::service) started_at: Option<Moment>,
    /// Since when it has been paused or parked.
    #[serde(rename = "held_at")]
    pub(in crate::service) suspended_at: Option<Moment>,
    pub(in crate::service) closed_at: Option<Moment>,
    /// The seats whose standing orders have changed since the last recorded step.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(in crate::service) new_orders: BTreeSet<Seat>,
    /// How many entries its history has.
    pub(in crate::service) entries: u32,
    #[serde(rename = "bulletin")]
    pub(in crate::service) turn_message: TurnMessageState,
    #[serde(rename = "notices")]
    pub(in crate::service) notifications: Vec<QueuedNotification>,

    /// The row's version, which each commit checks and raises.
    #[serde(skip)]
    pub(in crate::service) version: u32,
    #[serde(skip)]
    pub(in crate::service) delivered: DeliveryState,
    /// Whether it was set aside, although it can be read now.
    #[serde(skip)]
    pub(in crate::service) set_aside: bool,
    /// The milliseconds to add to a [`Moment`] to get Unix time.
    #[serde(skip)]
    pub(in crate::service) downtime: i64,
    /// Whether outages have moved its timers from the stored ones.
    #[serde(skip)]
    pub(in crate::service) is_extended: bool,
}

fn unsaved() -> GameId {
    GameId(0)
}

impl StoredGame {
    pub(in crate::service) fn lobby(
        location: Location,
        rules: Rules,
        format: Format,
        pace: Option<Pace>,
        now: Moment,
    ) -> Self {
        Self {
            id: unsaved(),
            location,
            rules,
            format,
            pace,
            stage: Stage::Lobby,
            host: None,
            players: Vec::new(),
            paused: false,
            parked: false,
            spare_pace: true,
            slow_pace: None,
            server_wait: None,
            everyone_is_away: false,
            game: None,
            undo: Vec::new(),
            undo_starts: Vec::new(),
            kind: GameKind::default(),
            former_players: Vec::new(),
            rematch_of: None,
            placement: None,
            challenge_ends: None,
            host_plays: false,
            changed_at: now,
            downtime_at_change: None,
            started_at: None,
            suspended_at: None,
            closed_at: None,
            new_orders: BTreeSet::new(),
            entries: 0,
            turn_message: TurnMessageState::default(),
            notifications: Vec::new(),
            version: 0,
            set_aside: false,
            delivered: DeliveryState::default(),
            downtime: 0,
            is_extended: false,
        }
    }

    /// The public facts, once it has started.
    pub fn position(&self) -> Option<&Position> {
        Some(self.game.as_ref()?.position())
    }

    /// What `seat` may know, once it has started.
    pub fn view(&self, seat: Seat) -> Option<View<'_>> {
        Some(self.game.as_ref()?.view(seat))
    }

    /// A seat's standing orders, in the lobby as in the game.
    pub fn orders(&self, seat: Seat) -> Option<Orders> {
        self.view(seat).map(|view| *view.orders()).or(self.player(seat)?.orders)
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }

    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        Some(self.player_of(user).ok()?.seat)
    }

    /// Whether it is a lobby, or being played.
    pub fn is_open(&self) -> bool {
        !matches!(self.stage, Stage::Over(_))
    }

    pub fn is_practice(&self) -> bool {
        self.location.server.is_none()
    }

    /// The seats that must decide, each with its question. Computers are among them only briefly.
    pub fn awaited(&self) -> impl Iterator<Item = (Seat, Prompt)> {
        self.players.iter().filter_map(|player| Some((player.seat, player.question?.prompt)))
    }

    /// Whether it can go on only once `user` has decided.
    pub fn waits_for(&self, user: UserId) -> bool {
        let asked = |player: &&Player| player.question.is_some() && !self.is_automatic(player);
        !self.is_suspended() && self.players.iter().filter(asked).any(|p| p.user() == Some(user))
    }

    /// The id for a private panel's choices. It changes at each of them, so none applies twice.
    pub fn decision(&self, seat: Seat) -> Option<Decision> {
        Some(self.player(seat)?.question?.private)
    }

    /// The id for the turn message's buttons. During [`Prompt::Turn`] it is valid only for Roll,
    /// and stays valid through the choices that come before the roll.
    pub fn public_decision(&self, seat: Seat) -> Option<Decision> {
        Some(self.player(seat)?.question?.public)
    }

    /// When the time of `seat` runs out, in Unix seconds.
    pub fn deadline(&self, seat: Seat) -> Option<u64> {
        if self.is_suspended() || self.everyone_is_away {
            return None;
        }
        let deadline = self.player(seat)?.deadline()?;
        Some(deadline.since(Moment(-self.downtime)).as_secs())
    }

    pub fn can_undo(&self, seat: Seat) -> bool {
        let turn = self.player(seat).and_then(|player| Some(player.question?.turn));
        !self.undo.is_empty() && turn.is_some_and(|turn| turn.belongs_to(seat))
    }

    /// Its latest lobby, turn or final message.
    pub fn message(&self) -> Option<MessageId> {
        let (posted, _) = self.delivered.posted?;
        (posted.channel == self.location.channel).then_some(posted.message)
    }

    /// Checks that it has neither begun nor closed.
    pub fn check_lobby(&self) -> Result<()> {
        match self.stage {
            Stage::Lobby => Ok(()),
            Stage::Playing => Err(ServiceError::Started),
            Stage::Over(_) => Err(ServiceError::Over),
        }
    }

    /// Checks that choices can be made in it.
    pub(in crate::service) fn check_running(&self) -> Result<()> {
        self.check_playing()?;
        match (self.paused, self.parked) {
            (true, _) => Err(ServiceError::Paused),
            (_, true) => Err(ServiceError::Parked),
            _ => Ok(()),
        }
    }

    /// The seat of `user`, if a choice of theirs would be taken now, or else why not.
    pub fn check_asked(&self, user: UserId) -> Result<Seat> {
        self.check_running()?;
        let player = self.player_of(user)?;
        if !self.is_playing(player) {
            return Err(crate::rules::Refusal::NotPlaying.into());
        }
        match (player.question, self.is_automatic(player)) {
            (_, true) if player.absence.is_some() => Err(ServiceError::Absent),
            (Some(_), true) => Err(ServiceError::ComputerIsPlaying),
            (Some(_), false) => Ok(player.seat),
            (None, _) => match self.awaited().next() {
                Some((seat, _)) => {
                    Err(ServiceError::NotYourTurn(seat, self.player(seat).and_then(Player::user)))
                }
                None => Err(ServiceError::Stale),
            },
        }
    }

    pub(in crate::service) fn check_playing(&self) -> Result<()> {
        match self.stage {
            Stage::Lobby => Err(ServiceError::NotStarted),
            Stage::Playing => Ok(()),
            Stage::Over(_) => Err(ServiceError::Over),
        }
    }

    pub fn player_of(&self, user: UserId) -> Result<&Player> {
        self.players
            .iter()
            .find(|player| player.user() == Some(user))
            .ok_or(ServiceError::NotSeated)
    }

    pub(in crate::service) fn users(&self) -> Vec<UserId> {
        self.players.iter().filter_map(Player::user).collect()
    }

    /// Whether it is paused or parked, so that no timer runs and no choice is taken.
    pub(in crate::service) fn is_suspended(&self) -> bool {
        self.paused || self.parked
    }

    pub(in crate::service) fn turn(&self) -> Option<TurnId> {
        self.position().map(TurnId::of)
    }

    /// Whether that party is on the board.
    pub fn is_playing(&self, player: &Player) -> bool {
        self.position().is_some_and(|position| position[player.seat].is_playing())
    }

    /// The people whose parties are still on the board.
    pub(in crate::service) fn people(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.person().is_some() && self.is_playing(player))
    }

    /// Whether the computer decides for `player` now, without waiting.
    ///
    /// While everyone is away, their turns wait for them, or the game would be over at once.
    pub(in crate::service) fn is_automatic(&self, player: &Player) -> bool {
        let absent = match player.absence {
            Some(Absence::Away) => self.people().any(|other| other.absence.is_none()),
            absence => absence.is_some(),
        };
        absent
            || player.person().is_none()
            || player.autopilot.choice.is_some()
            || player.computer_turn.is_some_and(|turn| Some(turn) == self.turn())
            || player.question.is_some_and(|question| question.lapsed)
    }

    /// Whether the computer is about to make a choice.
    pub fn waits_for_computer(&self) -> bool {
        self.next_automatic().is_some()
    }

    /// A seat for which the computer must decide now.
    pub(in crate::service) fn next_automatic(&self) -> Option<&Player> {
        if self.is_suspended() {
            return None;
        }
        self.players.iter().find(|player| player.question.is_some() && self.is_automatic(player))
    }

    /// The columns by which the database finds it.
    pub(in crate::service) fn index(&self) -> GameIndex {
        GameIndex {
            server: self.location.server,
            channel: self.held_channel(),
            open_seats: self.open_seats(),
            due_at: self.due_at(),
            closed_at: self.closed_at,
            started: self.game.is_some(),
            awaited: self.users().into_iter().filter(|user| self.waits_for(*user)).collect(),
        }
    }
}
