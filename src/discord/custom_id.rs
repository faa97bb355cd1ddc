//! The custom ids of buttons and menu options.
//!
//! An id holds all that a click means, so the bot keeps no state for it and it works after a
//! restart. A user can send any id, so it is checked like any other input.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::encoded_sheet::EncodedSheet;
use super::handler::{ClubAction, ResultsAction, TournamentAction};
use super::lesson_id::LessonId;
use super::pages::waiting::WaitingAction;
use crate::ai::Level;
use crate::rules::{Card, Class, Order, Policy, Seat};
use crate::service::{Decision, GameId, MessageId, Notify, UserId};

/// A parsed custom id. The id is this value's JSON, and posted messages keep theirs for ever: a
/// renamed variant needs `#[serde(rename)]`. The tests in `released_ids.rs` check that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CustomId {
    Lobby(GameId, LobbyAction),
    Play(GameId, PlayAction),
    #[serde(rename = "look")]
    Open(GameId, OpenPage),
    #[serde(rename = "own")]
    User(UserAction),
    Doctor(DoctorStep),
    Club(ClubAction),
    Results(ResultsAction),
    /// With the tournament's number on its server.
    Tournament(u32, TournamentAction),
    Waiting(WaitingAction),
    Learn(LessonId),
}

/// A tap of `/ludo-mod doctor`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum DoctorStep {
    /// On the public message.
    Public,
    /// On the private reply. It holds the public message, to delete that.
    Private(MessageId),
}

/// Sets up a game. A `u8` is the index of a computer player among the lobby's players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum LobbyAction {
    Join,
    Leave,
    /// Answer a challenge.
    Accept,
    Decline,
    Class(Class),
    /// Open the party builder.
    Builder,
    /// Show the builder with this party in it.
    Build(EncodedSheet),
    /// The same as `Build`, for a button that may lead to the same party as another. No two
    /// controls of a message may share an id.
    Reset(EncodedSheet),
    Save(EncodedSheet),
    AddComputer,
    /// Open the settings of that computer, or else of the first.
    Computer(Option<u8>),
    ComputerLevel(u8, Level),
    ComputerClass(u8, Class),
    /// Remove the computer at the first index. The second is how many players the lobby had, so
    /// that a stale button cannot remove the wrong one.
    RemoveComputer(u8, u8),
    /// Ask whose seat to free.
    AskUnseat,
    Unseat(UserId),
    Start,
    Cancel,
    Rematch,
    /// A rematch of a starter game, under the complete rules.
    RematchComplete,
}

/// Changes a game that has begun.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PlayAction {
    /// Make the legal choice that has this fingerprint.
    Choose(Decision, Fingerprint),
    /// The same, and then roll if the turn still waits for that.
    ChooseAndRoll(Decision, Fingerprint),
    Undo(Decision),
    /// Let the computer play this turn.
    Delegate(Decision),
    Order(Order, Policy),
    Away(bool),
    Claim(Seat),
    /// Send the hand by DM again.
    Resend,
    Resign,
    /// A moderator ends the game.
    End,
}

/// Opens an ephemeral page about a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum OpenPage {
    Act,
    /// The branch of the Act panel's choice tree whose path has this fingerprint.
    Branch(Fingerprint),
    /// The ways to play this card.
    Card(Card),
    Hint,
    Hand,
    More,
    Board,
    Party(Option<Seat>),
    Orders(Option<Order>),
    Recap,
    /// That page of the turn message's story with all its dice, or else the last.
    Details(Option<u16>),
    /// The board in words, with what lies ahead of that seat's pieces, or else of the user's own.
    InWords(Option<Seat>),
    /// That page of the log, or else the last.
    Log(Option<u16>),
    Replay,
    /// What the board's symbols mean under this game's rules.
    Legend,
    Review,
    /// The board and story of the turn with this index in the review.
    ReviewTurn(u16),
    /// Ask whether to resign.
    Resign,
}

/// Concerns the user, and no particular game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum UserAction {
    Help,
    /// The rules topic whose name has this fingerprint.
    Topic(Fingerprint),
    Practice,
    Settings,
    Notify(Notify),
    Tips(bool),
    Privacy,
    Forget,
    /// Show the turn that is due soonest, in any game but this one.
    NextGame(GameId),
    /// Open a lobby in this channel, as `/ludo new` does.
    OpenLobby,
    /// Cancel a confirmation.
    Dismiss,
}

impl CustomId {
    /// The game in which a click may give the user a seat.
    pub fn seats_in(self) -> Option<GameId> {
        use LobbyAction::{Accept, Class, Join, Rematch, RematchComplete, Save};
        match self {
            Self::Lobby(game, Join | Accept | Class(_) | Save(_) | Rematch | RematchComplete)
            | Self::Play(game, PlayAction::Claim(_)) => Some(game),
            _ => None,
        }
    }

    /// Whether a click will lead to an edit of the public message that it is on. For Act, the edits
    /// come later, with each choice made in the panel.
    pub fn edits_clicked_message(self) -> bool {
        use LobbyAction::{Accept, AddComputer, Cancel, Class, Join, Leave, Start};
        matches!(
            self,
            Self::Lobby(_, Join | Accept | Leave | Class(_) | AddComputer | Start | Cancel)
                | Self::Play(_, PlayAction::Choose(..))
                | Self::Doctor(DoctorStep::Public)
                | Self::Waiting(WaitingAction::LivePace(..))
                | Self::Open(_, OpenPage::Act)
        )
    }
}

impl fmt::Display for CustomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for CustomId {
    type Err = serde_json::Error;

    fn from_str(id: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(id)
    }
}

/// A stable 64-bit hash, which names a value in a custom id. Unlike an index, it still means the
/// same when the list of values changes. To resolve one, compare it with the hashes of the values
/// on offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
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
    use crate::discord::lesson_id::LessonAction;
    use crate::rules::Spell;

    /// The longest id of each shape.
    fn longest() -> Vec<CustomId> {
        let (game, fingerprint) = (GameId(u64::MAX), Fingerprint(u64::MAX));
        let parties = Class::VARIANTS.iter().map(|class| EncodedSheet(class.ready_made()));
        let mut ids: Vec<_> =
            parties.map(|party| CustomId::Lobby(game, LobbyAction::Build(party))).collect();
        ids.extend([
            CustomId::Lobby(game, LobbyAction::Unseat(UserId(u64::MAX))),
            CustomId::Lobby(game, LobbyAction::ComputerClass(u8::MAX, Class::Engineer)),
            CustomId::Play(game, PlayAction::ChooseAndRoll(Decision(u32::MAX), fingerprint)),
            CustomId::Play(game, PlayAction::Order(Order::OpportunityAttack, Policy::Sensible)),
            CustomId::Open(game, OpenPage::Branch(fingerprint)),
            CustomId::Open(game, OpenPage::Card(Spell::AriseThePhantomKing.into())),
            CustomId::User(UserAction::Topic(fingerprint)),
            CustomId::Results(ResultsAction::List(Some(UserId(u64::MAX)), u16::MAX)),
            LessonId(fingerprint, u8::MAX, LessonAction::ChooseAndRoll(fingerprint)).into(),
        ]);
        ids
    }

    #[test]
    fn every_custom_id_fits_100_characters_and_round_trips() {
        for custom_id in longest() {
            let id = custom_id.to_string();
            assert!(id.len() <= 100, "{id}");
            assert_eq!(id.parse::<CustomId>().unwrap(), custom_id);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 4000, ..Default::default()
        })]

        #[test]
        fn a_damaged_custom_id_fails_to_parse_or_round_trips(
            custom_id in prop::sample::select(longest()),
            at in any::<prop::sample::Index>(),
            cut in 0..4usize,
            inserted in "[0-9]{0,3}|.{0,3}",
        ) {
            let mut id = custom_id.to_string();
            let start = at.index(id.len());
            id.replace_range(start..(start + cut).min(id.len()), &inserted);
            if let Ok(parsed) = id.parse::<CustomId>() {
                prop_assert_eq!(parsed.to_string().parse::<CustomId>().ok(), Some(parsed));
            }
        }
    }
}
