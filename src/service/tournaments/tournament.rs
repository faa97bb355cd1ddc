//! What is stored of a tournament, and of each person in it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rules::{Format, Preset, Rules, Seat};
use crate::service::game::{Pace, Person};
use crate::store::{ChannelId, GameId, Moment};

/// At a slow pace people seldom use all their time, so a stage allows half of it, but no less than
/// this for a turn.
const LEAST_SLOW_TURN: Duration = Duration::from_hours(12);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tournament {
    pub number: u32,
    /// Raw text.
    pub name: String,
    /// Where its message is, and where its games get their threads.
    pub channel: ChannelId,
    /// The channel's, as in `Location::label`.
    pub(super) label: String,
    pub terms: Terms,
    pub stage: TournamentStage,
    /// How many people were in the draw, which is also the number of qualifying tables.
    pub(super) drawn: usize,
    /// How many of those tables have been dealt with.
    pub(super) tables_seated: usize,
    pub(super) qualifiers: Vec<GameId>,
    pub(super) final_game: Option<GameId>,
    /// The games that have lost their thread and been given another, which happens once.
    pub(super) moved: Vec<GameId>,
}

impl Tournament {
    pub(super) fn is_open(&self) -> bool {
        !matches!(self.stage, TournamentStage::Over | TournamentStage::Cancelled)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = GameId> {
        self.qualifiers.iter().copied().chain(self.final_game)
    }
}

/// How its games are played. They are fixed once it begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub format: Format,
    pub preset: Preset,
    pub pace: Pace,
    pub spare_pace: bool,
    /// The length of each stage, if a moderator has set one.
    pub(super) stage_length: Option<Duration>,
}

impl Terms {
    /// The time after which a stage's games are ranked as they stand.
    pub fn stage_length(&self) -> Duration {
        let pace = self.pace.duration();
        let turn = (pace / 2).max(LEAST_SLOW_TURN).min(pace);
        let rounds = self.format.info(Rules::newest().with_preset(self.preset)).typical_rounds;
        let typical = turn * u32::from(rounds) * Seat::ALL.len() as u32;
        self.stage_length.unwrap_or(typical.min(super::LONGEST_STAGE))
    }
}

/// A stage that is being played has the time at which it ends. Like a deadline, that time moves back
/// by as long as the bot is down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TournamentStage {
    SignUp,
    Qualifying(Moment),
    Final(Moment),
    Over,
    Cancelled,
}

/// One person's place in a tournament.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    pub person: Person,
    /// Their number in the draw, from 0. It decides their tables, and breaks the last tie.
    pub(super) draw: usize,
    pub status: EntryStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EntryStatus {
    Entered,
    /// They withdrew, or could not be seated because they were barred or had left the server.
    Withdrawn,
    Finalist,
    Champion,
}
