//! Tournaments: a sign-up, qualifying games that are all played at the same time, and one final.
//!
//! This file serves people's requests. After **Begin**, the job in [`stages`] does everything else.

mod error;
mod scores;
mod stages;
mod tables;
mod tournament;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use rand::seq::SliceRandom;

pub use error::TournamentError;
pub use scores::{POINTS, Score, qualifying_points};
pub(super) use stages::Stages;
pub use tables::QUALIFYING_GAMES;
pub use tournament::{EntryStatus, Terms, Tournament, TournamentStage};

use super::Result;
use super::admission::Admission;
use super::clock::Clock;
use super::game::{Caller, GameKind, Location, Pace, Randomness, StoredGame};
use super::games::GameEndListener;
use super::jobs::{self, Job};
use super::limits::Limiter;
use super::posts::{self, Post};
use super::settings::ServerSettings;
use crate::rules::{Format, Preset, Seat};
use crate::store::{ChannelId, GameId, Moment, ServerId, Store, Transaction, UserId};
use tournament::Entry;

/// How many people a tournament takes.
pub const ENTRANTS: RangeInclusive<usize> = 4..=64;
const LONGEST_STAGE: Duration = Duration::from_hours(90 * 24);

/// What a moderator has asked for. What they did not name stays as it was or, in a new tournament,
/// comes from the server's settings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TournamentOptions {
    pub format: Option<Format>,
    pub preset: Option<Preset>,
    pub pace: Option<Pace>,
    pub spare_pace: Option<bool>,
    pub stage_length: Option<Duration>,
}

impl TournamentOptions {
    fn apply_to(self, terms: Terms) -> Result<Terms> {
        let terms = Terms {
            format: self.format.unwrap_or(terms.format),
            preset: self.preset.unwrap_or(terms.preset),
            pace: self.pace.unwrap_or(terms.pace),
            spare_pace: self.spare_pace.unwrap_or(terms.spare_pace),
            stage_length: self.stage_length.or(terms.stage_length),
        };
        let one_round = terms.pace.duration() * Seat::ALL.len() as u32;
        match terms.stage_length {
            Some(length) if !(one_round..=LONGEST_STAGE).contains(&length) => {
                Err(TournamentError::StageLength(one_round, LONGEST_STAGE).into())
            }
            _ => Ok(terms),
        }
    }
}

/// A tournament as it stands.
pub struct TournamentView {
    pub tournament: Tournament,
    /// Best first.
    pub scores: Vec<Score>,
    /// When the present stage ends, in Unix seconds.
    pub stage_ends_at: Option<i64>,
    /// Its games that are still being played, each with its channel once it has one.
    pub open_games: Vec<(GameId, Option<ChannelId>)>,
    /// How many qualifying games have yet to end.
    pub qualifiers_left: usize,
}

pub struct Tournaments {
    store: Arc<Store>,
    clock: Arc<Clock>,
    admission: Arc<Admission>,
    limiter: Arc<Limiter>,
    randomness: Randomness,
}

impl Tournaments {
    pub(super) fn new(
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        admission: &Arc<Admission>,
        limiter: &Arc<Limiter>,
        randomness: Randomness,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: clock.clone(),
            admission: admission.clone(),
            limiter: limiter.clone(),
            randomness,
        })
    }

    /// Opens a sign-up in `location`. If a tournament with that name is open, this moves its message
    /// there. Before it begins, this also changes its terms, and after a move people enter again.
    pub async fn open(
        &self,
        caller: &Caller,
        location: Location,
        name: String,
        options: TournamentOptions,
    ) -> Result<Tournament> {
        let server = caller.moderated_server()?;
        let Location { channel, label, .. } = location;
        let mut transaction = self.store.begin().await?;
        let mut tournament = match transaction.tournament::<Tournament>(server, None).await? {
            Some(open) if open.is_open() => {
                if open.name.to_lowercase() != name.to_lowercase() {
                    return Err(TournamentError::AnotherIsOpen(open.name, open.channel).into());
                }
                if open.channel == channel {
                    Tournament { label, ..open }
                } else {
                    if open.stage == TournamentStage::SignUp {
                        // Their click showed only that they see the old channel.
                        let number = open.number;
                        for Entry { person, .. } in
                            transaction.tournament_entries(server, number).await?
                        {
                            transaction.delete_tournament_entry(server, number, person.id).await?;
                        }
                    }
                    Tournament { channel, label, moved: Vec::new(), ..open }
                }
            }
            latest => {
                let ServerSettings { format, preset, pace, no_spare_pace, .. } =
                    transaction.settings(server).await?;
                let spare_pace = !no_spare_pace;
                Tournament {
                    number: latest.map_or(1, |latest| latest.number + 1),
                    name,
                    channel,
                    label,
                    terms: Terms { format, preset, pace, spare_pace, stage_length: None },
                    stage: TournamentStage::SignUp,
                    drawn: 0,
                    tables_seated: 0,
                    qualifiers: Vec::new(),
                    final_game: None,
                    moved: Vec::new(),
                }
            }
        };
        if options != TournamentOptions::default() {
            check_signing_up(&tournament)?;
            tournament.terms = options.apply_to(tournament.terms)?;
        }
        let (number, now) = (tournament.number, self.clock.now());
        posts::show(&mut transaction, server, channel, Post::Tournament(number), now).await?;
        self.commit(transaction, server, &tournament).await?;
        tracing::info!(%server, moderator = %caller.id(), number, ?options, "a moderator set up a tournament");
        Ok(tournament)
    }

    /// Enters the caller. Doing so twice does no harm.
    pub async fn enter(&self, caller: &Caller, number: u32) -> Result<()> {
        let (server, user) = (caller.in_server()?, caller.id());
        self.admission.check(Some(server), user).await?;
        let (mut transaction, tournament) = self.begin_change(server, number).await?;
        check_signing_up(&tournament)?;
        // The click shows that they see the channel in which the games' threads will be.
        if caller.channel != tournament.channel {
            return Err(TournamentError::Elsewhere(tournament.channel).into());
        }
        let entries: Vec<Entry> = transaction.tournament_entries(server, number).await?;
        if entries.iter().filter(|entry| entry.person.id != user).count() >= *ENTRANTS.end() {
            return Err(TournamentError::Full.into());
        }
        let entry = Entry { person: caller.person.clone(), draw: 0, status: EntryStatus::Entered };
        transaction.save_tournament_entry(server, number, user, &entry).await?;
        self.commit(transaction, server, &tournament).await
    }

    /// Takes the caller out. Once it has begun this is for good, and the job resigns their games.
    pub async fn withdraw(&self, caller: &Caller, number: u32) -> Result<()> {
        let (server, user) = (caller.in_server()?, caller.id());
        let (mut transaction, tournament) = self.begin_change(server, number).await?;
        let entries: Vec<Entry> = transaction.tournament_entries(server, number).await?;
        let is_own =
            |entry: &Entry| entry.person.id == user && entry.status != EntryStatus::Withdrawn;
        let own = entries.into_iter().find(is_own).ok_or(TournamentError::NotEntered)?;
        if tournament.stage == TournamentStage::SignUp {
            transaction.delete_tournament_entry(server, number, user).await?;
        } else {
            let entry = Entry { status: EntryStatus::Withdrawn, ..own };
            transaction.save_tournament_entry(server, number, user, &entry).await?;
        }
        self.commit(transaction, server, &tournament).await
    }

    /// Closes the sign-up and makes the draw, without those who have been barred since they entered.
    pub async fn begin(&self, caller: &Caller, number: u32) -> Result<()> {
        let server = caller.moderated_server()?;
        let (mut transaction, mut tournament) = self.begin_change(server, number).await?;
        check_signing_up(&tournament)?;
        let now = self.clock.unix_millis() / 1000;
        let mut entries = Vec::new();
        for entry in transaction.tournament_entries::<Entry>(server, number).await? {
            if transaction.bar(server, entry.person.id, now).await?.is_some() {
                transaction.delete_tournament_entry(server, number, entry.person.id).await?;
            } else {
                entries.push(entry);
            }
        }
        if entries.len() < *ENTRANTS.start() {
            return Err(TournamentError::TooFew(entries.len()).into());
        }
        self.limiter.check_room_for_games(server, entries.len() as u32).await?;

        entries.sort_by_key(|entry| entry.person.id);
        entries.shuffle(&mut self.randomness.draw_rng(number));
        tournament.drawn = entries.len();
        for (draw, entry) in entries.into_iter().enumerate() {
            let entry = Entry { draw, ..entry };
            transaction.save_tournament_entry(server, number, entry.person.id, &entry).await?;
        }
        let ends_at = self.clock.now() + tournament.terms.stage_length();
        tournament.stage = TournamentStage::Qualifying(ends_at);
        self.commit(transaction, server, &tournament).await?;
        tracing::info!(%server, moderator = %caller.id(), number, "a moderator began a tournament");
        Ok(())
    }

    /// Ends it with no champion. The job ends its open games, which then count for nobody.
    pub async fn cancel(&self, caller: &Caller, number: u32) -> Result<()> {
        let server = caller.moderated_server()?;
        let (mut transaction, mut tournament) = self.begin_change(server, number).await?;
        tournament.stage = TournamentStage::Cancelled;
        posts::finish(&mut transaction, server, Post::Tournament(number), self.clock.now()).await?;
        self.commit(transaction, server, &tournament).await?;
        tracing::info!(%server, moderator = %caller.id(), number, "a moderator cancelled a tournament");
        Ok(())
    }

    /// The tournament with that number, or else the server's latest.
    pub async fn view(&self, server: ServerId, number: Option<u32>) -> Result<TournamentView> {
        let tournament: Option<Tournament> = self.store.tournament(server, number).await?;
        let tournament = tournament.ok_or(TournamentError::NoTournament)?;
        let scores = read_scores(&self.store, server, &tournament).await?;
        let channels = self.store.channels_of_open_games(tournament.games()).await?;
        let open_qualifiers =
            channels.iter().filter(|(game, _)| tournament.qualifiers.contains(game));
        let qualifiers_left = open_qualifiers.count() + tournament.drawn - tournament.tables_seated;
        let stage_ends_at = match tournament.stage {
            TournamentStage::Qualifying(at) | TournamentStage::Final(at) => {
                Some((at.0 + self.clock.downtime()) / 1000)
            }
            _ => None,
        };
        Ok(TournamentView {
            tournament,
            scores,
            stage_ends_at,
            open_games: channels,
            qualifiers_left,
        })
    }

    /// Whether `game` is the final of the server's latest tournament.
    pub async fn is_final(&self, server: ServerId, game: GameId) -> Result<bool> {
        let latest: Option<Tournament> = self.store.tournament(server, None).await?;
        Ok(latest.is_some_and(|latest| latest.final_game == Some(game)))
    }

    /// The numbers of the tournaments that `user` has won on `server`, the latest first.
    pub async fn won_by(&self, server: ServerId, user: UserId) -> Result<Vec<u32>> {
        let entries = self.store.tournament_entries_of::<Entry>(server, user).await?;
        let won = entries.into_iter().filter(|(_, entry)| entry.status == EntryStatus::Champion);
        Ok(won.map(|(number, _)| number).collect())
    }

    /// Begins a transaction, and reads in it a tournament that has not ended.
    async fn begin_change(
        &self,
        server: ServerId,
        number: u32,
    ) -> Result<(Transaction, Tournament)> {
        let mut transaction = self.store.begin().await?;
        match transaction.tournament::<Tournament>(server, Some(number)).await? {
            Some(tournament) if tournament.is_open() => Ok((transaction, tournament)),
            Some(_) => Err(TournamentError::HasEnded.into()),
            None => Err(TournamentError::NoTournament.into()),
        }
    }

    async fn commit(
        &self,
        mut transaction: Transaction,
        server: ServerId,
        tournament: &Tournament,
    ) -> Result<()> {
        let now = self.clock.now();
        transaction.save_tournament(server, tournament.number, tournament).await?;
        transaction.record_use(Some(server), &[], now).await?;
        changed(&mut transaction, server, now).await?;
        Ok(transaction.commit().await?)
    }
}

fn check_signing_up(tournament: &Tournament) -> Result<()> {
    match tournament.stage {
        TournamentStage::SignUp => Ok(()),
        _ => Err(TournamentError::HasBegun.into()),
    }
}

async fn read_scores(
    store: &Store,
    server: ServerId,
    tournament: &Tournament,
) -> Result<Vec<Score>> {
    let mut games = Vec::new();
    for &game in &tournament.qualifiers {
        games.push(store.results_of_game(game).await?);
    }
    Ok(scores::scores(store.tournament_entries(server, tournament.number).await?, &games))
}

/// Has the message of a server's latest tournament edited, and its job run.
pub(super) async fn changed(
    transaction: &mut Transaction,
    server: ServerId,
    now: Moment,
) -> Result<()> {
    let Some(number) = transaction.latest_tournament(server).await? else { return Ok(()) };
    posts::refresh(transaction, server, Post::Tournament(number), now).await?;
    jobs::schedule(transaction, server, Job::Tournament(number), now).await
}

#[async_trait]
impl GameEndListener for Tournaments {
    async fn game_ended(&self, transaction: &mut Transaction, game: &StoredGame) -> Result<()> {
        match game.location.server {
            Some(server) if game.kind == GameKind::Tournament => {
                changed(transaction, server, self.clock.now()).await
            }
            _ => Ok(()),
        }
    }
}
