//! The job that takes a tournament from **Begin** to its champion.
//!
//! Each step reads what is stored and commits by itself, so after a crash the job goes on where it
//! was, and no transaction is long enough to hold up another game's click.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use rand::seq::SliceRandom;
use strum::VariantArray;

use super::tournament::{Entry, EntryStatus, Tournament, TournamentStage};
use super::{Score, changed, read_scores, scores, tables};
use crate::rules::{Class, Seat};
use crate::service::admission::Admission;
use crate::service::clock::Clock;
use crate::service::delivery::Messenger;
use crate::service::game::{EndReason, GameKind, GameUpdate, Randomness, StoredGame};
use crate::service::games::Games;
use crate::service::jobs::{Job, JobHandler};
use crate::service::launcher::{Entrant, Launcher, NewGame};
use crate::service::posts::{self, Post};
use crate::service::{Result, ServiceError};
use crate::store::{GameId, Moment, ServerId, Store, Transaction, UserId};

/// How often a stage's games are checked for a lost thread.
const CHECK_INTERVAL: Duration = Duration::from_mins(10);
/// How long a game stays parked before it gets another thread. A shorter trouble passes by itself.
const THREAD_LOST_AFTER: Duration = Duration::from_mins(10);

pub(in crate::service) struct Stages {
    store: Arc<Store>,
    clock: Arc<Clock>,
    games: Arc<Games>,
    admission: Arc<Admission>,
    launcher: Arc<Launcher>,
    randomness: Randomness,
}

#[async_trait]
impl JobHandler for Stages {
    async fn run(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        job: Job,
    ) -> Result<Option<Moment>> {
        let Job::Tournament(number) = job else { return Ok(None) };
        self.check_entrants(messenger, server, number).await?;
        while self.seat_next_table(server, number).await? {}
        let tournament: Option<Tournament> = self.store.tournament(server, Some(number)).await?;
        let Some(tournament) = tournament else { return Ok(None) };
        let open_games = self.attend_to_games(server, &tournament).await?;
        match tournament.stage {
            TournamentStage::Qualifying(ends_at) | TournamentStage::Final(ends_at)
                if open_games > 0 =>
            {
                return Ok(Some(ends_at.min(self.clock.now() + CHECK_INTERVAL)));
            }
            TournamentStage::Qualifying(_) => {
                self.start_final(messenger, server, &tournament).await?;
            }
            TournamentStage::Final(_) => self.name_champion(messenger, server, &tournament).await?,
            TournamentStage::SignUp | TournamentStage::Over | TournamentStage::Cancelled => {}
        }
        Ok(None)
    }
}

impl Stages {
    pub fn new(
        store: &Arc<Store>,
        clock: &Arc<Clock>,
        games: &Arc<Games>,
        admission: &Arc<Admission>,
        launcher: &Arc<Launcher>,
        randomness: Randomness,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            clock: clock.clone(),
            games: games.clone(),
            admission: admission.clone(),
            launcher: launcher.clone(),
            randomness,
        })
    }

    /// Before the first table is seated, withdraws those who have left the server or may not play.
    async fn check_entrants(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        number: u32,
    ) -> Result<()> {
        let tournament: Option<Tournament> = self.store.tournament(server, Some(number)).await?;
        if !tournament.is_some_and(|it| it.is_open() && it.drawn > 0 && it.tables_seated == 0) {
            return Ok(());
        }
        let mut unable = Vec::new();
        for Entry { person, .. } in self.store.tournament_entries(server, number).await? {
            if !self.may_play(messenger, server, person.id).await? {
                unable.push(person.id);
            }
        }
        let mut transaction = self.store.begin().await?;
        set_status(&mut transaction, server, number, &unable, EntryStatus::Withdrawn).await?;
        Ok(transaction.commit().await?)
    }

    /// Makes the next qualifying game. Returns `false` if none is left to make.
    async fn seat_next_table(&self, server: ServerId, number: u32) -> Result<bool> {
        let mut transaction = self.store.begin().await?;
        let tournament = transaction.tournament(server, Some(number)).await?;
        let Some(mut tournament) = tournament.filter(|tournament: &Tournament| {
            tournament.is_open() && tournament.tables_seated < tournament.drawn
        }) else {
            return Ok(false);
        };
        let mut entries: Vec<Entry> = transaction.tournament_entries(server, number).await?;
        entries.retain(|entry| entry.status != EntryStatus::Withdrawn);
        let draws = tables::table(tournament.drawn, tournament.tables_seated);
        let table: Vec<_> =
            draws.iter().filter_map(|draw| entries.iter().find(|it| it.draw == *draw)).collect();
        if table.len() > 1 {
            let game = self.launch(&mut transaction, server, &tournament, &table).await?;
            tournament.qualifiers.push(game);
        }
        tournament.tables_seated += 1;
        transaction.save_tournament(server, number, &tournament).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Makes a game in which `table` plays in that order, with ready-made parties of random classes.
    async fn launch(
        &self,
        transaction: &mut Transaction,
        server: ServerId,
        tournament: &Tournament,
        table: &[&Entry],
    ) -> Result<GameId> {
        let mut classes = Class::VARIANTS.to_vec();
        classes
            .shuffle(&mut self.randomness.table_rng(tournament.number, tournament.tables_seated));
        let seated = table.iter().zip(classes);
        let new = NewGame {
            server,
            channel: tournament.channel,
            in_thread: true,
            label: tournament.label.clone(),
            format: tournament.terms.format,
            preset: Some(tournament.terms.preset),
            pace: tournament.terms.pace,
            entrants: seated
                .map(|(it, class)| Entrant::Person(it.person.clone(), Some(class)))
                .collect(),
        };
        let start = |update: &mut GameUpdate| {
            update.stored.kind = GameKind::Tournament;
            update.stored.spare_pace = tournament.terms.spare_pace;
            update.start_in_order(self.randomness)
        };
        self.launcher.open(transaction, new, start).await
    }

    /// Ends the games whose time is up, resigns those who have withdrawn, and replaces lost threads.
    /// Returns how many games are still open.
    async fn attend_to_games(&self, server: ServerId, tournament: &Tournament) -> Result<usize> {
        let now = self.clock.now();
        let reason_to_end = match tournament.stage {
            TournamentStage::Qualifying(ends_at) | TournamentStage::Final(ends_at) => {
                (ends_at <= now).then_some(EndReason::StageEnded)
            }
            TournamentStage::Cancelled => Some(EndReason::Stopped),
            TournamentStage::SignUp | TournamentStage::Over => return Ok(0),
        };
        let mut withdrawn: Vec<Entry> =
            self.store.tournament_entries(server, tournament.number).await?;
        withdrawn.retain(|entry| entry.status == EntryStatus::Withdrawn);

        let mut still_open = 0;
        for (game, _) in self.store.channels_of_open_games(tournament.games()).await? {
            let Some(mut stored) = self.games.load_if_readable(game).await? else { continue };
            for user in withdrawn.iter().map(|entry| entry.person.id) {
                if stored.includes(user) && tournament.stage != TournamentStage::Cancelled {
                    stored = self.change_game(stored, |update| update.resign(user)).await?;
                }
            }
            if let Some(reason) = reason_to_end {
                let close = |update: &mut GameUpdate| {
                    update.close(reason);
                    Ok(())
                };
                stored = self.change_game(stored, close).await?;
            } else if stored.awaits_thread_outside(tournament.channel)
                || stored.parked_for(now) >= THREAD_LOST_AFTER && !tournament.moved.contains(&game)
            {
                self.replace_thread(server, tournament, stored.clone()).await?;
            }
            still_open += usize::from(stored.is_open());
        }
        Ok(still_open)
    }

    /// Commits `change`, unless the game has ended meanwhile. Returns its latest state.
    async fn change_game(
        &self,
        stored: StoredGame,
        change: impl FnOnce(&mut GameUpdate) -> Result<()>,
    ) -> Result<StoredGame> {
        let checked = |update: &mut GameUpdate| {
            update.stored.check_playing()?;
            change(update)
        };
        match self.games.commit_and_wake(stored.id, checked).await {
            Ok(committed) => Ok(committed.stored),
            Err(ServiceError::Over) => self.games.load(stored.id).await,
            Err(error) => Err(error),
        }
    }

    async fn replace_thread(
        &self,
        server: ServerId,
        tournament: &Tournament,
        stored: StoredGame,
    ) -> Result<()> {
        let game = stored.id;
        let ask = |update: &mut GameUpdate| {
            update.ask_for_thread(tournament.channel, tournament.label.clone());
            Ok(())
        };
        self.change_game(stored, ask).await?;
        let mut transaction = self.store.begin().await?;
        if let Some(mut latest) = read_if_unchanged(&mut transaction, server, tournament).await? {
            latest.moved.push(game);
            transaction.save_tournament(server, latest.number, &latest).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Seats the best four who played and still may. With one or none, there is no final to play.
    async fn start_final(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        before: &Tournament,
    ) -> Result<()> {
        let (mut finalists, mut unable) = (Vec::new(), Vec::new());
        for score in read_scores(&self.store, server, before).await? {
            if finalists.len() == Seat::ALL.len()
                || score.has_withdrawn()
                || score.games_played == 0
            {
                continue;
            }
            match self.may_play(messenger, server, score.user()).await? {
                true => finalists.push(score.user()),
                false => unable.push(score.user()),
            }
        }

        let mut transaction = self.store.begin().await?;
        let Some(mut tournament) = read_if_unchanged(&mut transaction, server, before).await?
        else {
            return Ok(());
        };
        let (number, now) = (tournament.number, self.clock.now());
        set_status(&mut transaction, server, number, &unable, EntryStatus::Withdrawn).await?;
        let table =
            set_status(&mut transaction, server, number, &finalists, EntryStatus::Finalist).await?;
        if table.len() < finalists.len() {
            // One of them has just withdrawn, which runs this job again.
            return Ok(());
        }
        if table.len() > 1 {
            let table: Vec<_> = table.iter().collect();
            let game = self.launch(&mut transaction, server, &tournament, &table).await?;
            tournament.final_game = Some(game);
            let post = Post::TournamentFinal(number);
            posts::announce(&mut transaction, server, tournament.channel, post, now).await?;
        }
        tournament.stage = TournamentStage::Final(now + tournament.terms.stage_length());
        transaction.save_tournament(server, number, &tournament).await?;
        changed(&mut transaction, server, now).await?;
        Ok(transaction.commit().await?)
    }

    /// The champion is the best in the final. If it has no result, the best finalist in the
    /// standings is.
    async fn name_champion(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        before: &Tournament,
    ) -> Result<()> {
        let mut finalists = read_scores(&self.store, server, before).await?;
        finalists.retain(|score| score.entry.status == EntryStatus::Finalist);
        if let Some(game) = before.final_game {
            let results = self.store.results_of_game(game).await?;
            let place = |score: &Score| {
                scores::scorers(&results).position(|row| row.user == Some(score.user()))
            };
            finalists.sort_by_key(|score| place(score).unwrap_or(usize::MAX));
        }
        let mut champion = None;
        for user in finalists.iter().map(Score::user) {
            if champion.is_none() && self.may_play(messenger, server, user).await? {
                champion = Some(user);
            }
        }

        let mut transaction = self.store.begin().await?;
        let Some(mut tournament) = read_if_unchanged(&mut transaction, server, before).await?
        else {
            return Ok(());
        };
        let (number, now, champion) = (tournament.number, self.clock.now(), champion.as_slice());
        let named =
            set_status(&mut transaction, server, number, champion, EntryStatus::Champion).await?;
        if named.len() < champion.len() {
            // They have just withdrawn, which runs this job again.
            return Ok(());
        }
        tournament.stage = TournamentStage::Over;
        transaction.save_tournament(server, number, &tournament).await?;
        posts::finish(&mut transaction, server, Post::Tournament(number), now).await?;
        let post = Post::TournamentChampion(number);
        posts::announce(&mut transaction, server, tournament.channel, post, now).await?;
        Ok(transaction.commit().await?)
    }

    /// Whether `user` is neither barred nor known to have left the server.
    async fn may_play(
        &self,
        messenger: &dyn Messenger,
        server: ServerId,
        user: UserId,
    ) -> Result<bool> {
        Ok(self.admission.allows(server, user).await?
            && messenger.is_member(server, user).await != Ok(false))
    }
}

/// The tournament as it is stored now, unless it has left the stage that `before` was in.
async fn read_if_unchanged(
    transaction: &mut Transaction,
    server: ServerId,
    before: &Tournament,
) -> Result<Option<Tournament>> {
    let latest: Option<Tournament> = transaction.tournament(server, Some(before.number)).await?;
    Ok(latest.filter(|latest| latest.stage == before.stage))
}

/// Gives `status` to those of `users` who are still in the tournament, and returns their entries in
/// the same order.
async fn set_status(
    transaction: &mut Transaction,
    server: ServerId,
    number: u32,
    users: &[UserId],
    status: EntryStatus,
) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = transaction.tournament_entries(server, number).await?;
    entries.retain(|entry| entry.status != EntryStatus::Withdrawn);
    let mut changed = Vec::new();
    for &user in users {
        if let Some(entry) = entries.iter().find(|entry| entry.person.id == user) {
            let entry = Entry { status, ..entry.clone() };
            transaction.save_tournament_entry(server, number, user, &entry).await?;
            changed.push(entry);
        }
    }
    Ok(changed)
}
