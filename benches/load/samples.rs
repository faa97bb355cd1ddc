//! Fills the database: a few sample games are played through the bot, then copied under other ids.

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serenity::all::ChannelId;
use serenity::futures::future::try_join_all;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{Connection, SqliteConnection};

use crate::generator::play_turn;
use crate::harness::{Harness, is_final_message};
use crate::player::PlayStyle;
use crate::process_stats::percentile;
use crate::standin::{WAIT_TIMEOUT, test_seed};

/// How many games are really played.
const GAMES: usize = 8;
/// A sample of a game in progress is taken every this many turns.
const SAMPLE_EVERY: usize = 4;
/// One in this many stored games is still in progress.
const OPEN_ONE_IN: usize = 5;

/// Quick games of four people, as the bot stored them.
pub struct SampleGames {
    open: Vec<SampleGame>,
    finished: Vec<SampleGame>,
    /// How many turns each of the finished ones took.
    turns: Vec<usize>,
}

struct SampleGame {
    row: Row,
    /// The row's `state` column, decompressed.
    state: String,
    history: Vec<(i64, Vec<u8>, Option<Vec<u8>>)>,
    ids: Ids,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: i64,
    version: i64,
    due_at: Option<i64>,
    closed_at: Option<i64>,
    outbox: Option<String>,
    state: Vec<u8>,
}

/// A game's server, channel and four people.
type Ids = [u64; 6];

fn ids(harness: &Harness, channel: ChannelId, group: usize) -> Ids {
    let [a, b, c, d] = std::array::from_fn(|seat| harness.people[group * 4 + seat].id.get());
    [harness.server.get(), channel.get(), a, b, c, d]
}

/// Ids for a game that nobody will play, so the stand-in need not know them. Each server gets
/// twenty games, and each person four.
fn unused_ids(game: usize) -> Ids {
    let id = |kind: u64, number: usize| (kind << 56) + number as u64;
    [
        id(1, game / 20),
        id(2, game),
        id(3, game / 4),
        id(4, game / 4),
        id(5, game / 4),
        id(6, game / 4),
    ]
}

impl SampleGames {
    /// Plays the games, half of them in each style, through `binary`.
    pub async fn play(binary: &Path) -> Result<Self> {
        let mut harness = Harness::offline(&["ada", "bob", "cyd", "dee"]).await;
        harness.bot.use_binary(binary.to_owned());
        harness.bot.env("LUDO_CLICKS_PER_MINUTE", "1000000").restart().await;
        harness.discord.discard_file_contents();
        let styles = [PlayStyle::RollOnly, PlayStyle::ActPanel].into_iter().cycle().take(GAMES);
        let games = try_join_all(styles.map(|style| play_one(&harness, style))).await?;

        let mut all = Self { open: Vec::new(), finished: Vec::new(), turns: Vec::new() };
        for (mut snapshots, turns) in games {
            all.finished.extend(snapshots.pop());
            all.open.extend(snapshots);
            all.turns.push(turns);
        }
        Ok(all)
    }

    /// Adds copies until the database holds `total` games. The harness's people are seated in open
    /// games spread evenly among the copies. Returns the channels of those games.
    pub async fn fill_database(
        &self,
        database: &Path,
        total: usize,
        harness: &Harness,
    ) -> Result<Vec<ChannelId>> {
        // The bot switches the write-ahead log back on.
        let options = SqliteConnectOptions::new()
            .filename(database)
            .journal_mode(SqliteJournalMode::Off)
            .synchronous(SqliteSynchronous::Full);
        let mut connection = SqliteConnection::connect_with(&options).await?;
        let mut batch = connection.begin().await?;
        self.stage_histories(&mut batch).await?;

        let stored: u32 =
            sqlx::query_scalar("SELECT count(*) FROM games").fetch_one(&mut *batch).await?;
        let (games, groups) = (stored as usize..total, harness.people.len() / 4);
        let spacing = games.len() / OPEN_ONE_IN / groups * OPEN_ONE_IN;
        ensure!(spacing > 0, "{total} games are too few to add {groups} open ones");
        let mut rng = ChaCha8Rng::seed_from_u64(test_seed());
        let mut channels = Vec::new();
        for (added, game) in games.enumerate() {
            let played = added % spacing == 0 && channels.len() < groups;
            let number = match added % OPEN_ONE_IN {
                0 => rng.random_range(..self.open.len()),
                _ => self.open.len() + rng.random_range(..self.finished.len()),
            };
            let mut copy_ids = unused_ids(game);
            if played {
                let channel = harness.discord.channel(harness.server);
                copy_ids = ids(harness, channel, channels.len());
                channels.push(channel);
            }
            let sample = self.all().nth(number).context("no such sample")?;
            sample.copy(&mut batch, number, copy_ids, played).await?;
        }
        let people = "INSERT OR IGNORE INTO people (user) SELECT user FROM members";
        sqlx::query(people).execute(&mut *batch).await?;
        batch.commit().await?;
        connection.close().await?;
        Ok(channels)
    }

    fn all(&self) -> impl Iterator<Item = &SampleGame> {
        self.open.iter().chain(&self.finished)
    }

    /// Puts the samples' histories in a temporary table, so that one statement can copy each.
    async fn stage_histories(&self, database: &mut SqliteConnection) -> Result<()> {
        let table = "CREATE TEMP TABLE histories (sample INTEGER, last, entries, frames,
                                                  PRIMARY KEY (sample, last))";
        sqlx::query(table).execute(&mut *database).await?;
        for (number, sample) in (0..).zip(self.all()) {
            for (last, entries, frames) in &sample.history {
                sqlx::query(
                    "INSERT INTO histories (sample, last, entries, frames) VALUES (?, ?, ?, ?)",
                )
                .bind(number)
                .bind(last)
                .bind(entries)
                .bind(frames)
                .execute(&mut *database)
                .await?;
            }
        }
        Ok(())
    }
}

/// Plays a game to its end. Returns its samples, the finished game last, and its number of turns.
async fn play_one(harness: &Harness, style: PlayStyle) -> Result<(Vec<SampleGame>, usize)> {
    let options = SqliteConnectOptions::new().filename(harness.bot.database());
    let mut database = SqliteConnection::connect_with(&options).await?;
    let channel = harness.discord.channel(harness.server);
    let ids = ids(harness, channel, 0);
    let mut turn = harness.start_game(channel, &[("format", "quick")], 0).await;
    let (mut snapshots, mut turns) = (Vec::new(), 0);
    while !is_final_message(&turn) {
        if turns % SAMPLE_EVERY == 0 {
            snapshots.push(SampleGame::read(&mut database, ids).await?);
        }
        turn = play_turn(harness, turn, style).await;
        turns += 1;
    }
    // The bot packs the history into one row after it has delivered the last messages.
    let packed = async {
        loop {
            match SampleGame::read(&mut database, ids).await? {
                sample if sample.history.len() == 1 => return anyhow::Ok(sample),
                _ => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    };
    snapshots.push(
        tokio::time::timeout(WAIT_TIMEOUT, packed).await.context("a history is not packed")??,
    );
    Ok((snapshots, turns))
}

impl SampleGame {
    async fn read(database: &mut SqliteConnection, ids: Ids) -> Result<Self> {
        let mut snapshot = database.begin().await?;
        let query = sqlx::query_as("SELECT * FROM games WHERE channel = ?");
        let row: Row = query.bind(ids[1].cast_signed()).fetch_one(&mut *snapshot).await?;
        let query = sqlx::query_as("SELECT last, entries, frames FROM history WHERE game = ?");
        let history = query.bind(row.id).fetch_all(&mut *snapshot).await?;
        snapshot.commit().await?;
        let mut state = String::new();
        ZlibDecoder::new(&row.state[..]).read_to_string(&mut state)?;
        Ok(Self { row, state, history, ids })
    }

    /// Inserts a copy under other ids. A copy that will be `played` gets an empty `outbox` column,
    /// because the stand-in has none of its messages.
    async fn copy(
        &self,
        database: &mut SqliteConnection,
        number: usize,
        ids: Ids,
        played: bool,
    ) -> Result<()> {
        let mut json = self.state.clone();
        for (old, new) in self.ids.into_iter().zip(ids) {
            json = json.replace(&old.to_string(), &new.to_string());
        }
        let mut state = ZlibEncoder::new(Vec::new(), Compression::new(2));
        state.write_all(json.as_bytes())?;

        let Row { version, due_at, closed_at, ref outbox, .. } = self.row;
        let [server, channel, a, b, c, d] = ids.map(u64::cast_signed);
        let query = sqlx::query(
            "INSERT INTO games (server, channel, version, open, due_at, closed_at, outbox, state)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        );
        let query = query.bind(server).bind(channel).bind(version).bind(closed_at.is_none());
        let query = query.bind(due_at).bind(closed_at).bind(outbox.as_ref().filter(|_| !played));
        let game = query.bind(state.finish()?).execute(&mut *database).await?.last_insert_rowid();

        let query = sqlx::query(
            "INSERT INTO members (game, user, open)
             VALUES (?1, ?3, ?2), (?1, ?4, ?2), (?1, ?5, ?2), (?1, ?6, ?2)",
        );
        let query = query.bind(game).bind(closed_at.is_none()).bind(a).bind(b).bind(c).bind(d);
        query.execute(&mut *database).await?;

        let query = sqlx::query(
            "INSERT INTO history (game, last, entries, frames)
             SELECT ?, last, entries, frames FROM histories WHERE sample = ?",
        );
        let copied = query.bind(game).bind(number as i64).execute(database).await?.rows_affected();
        ensure!(copied == self.history.len() as u64, "a history was not copied whole");
        Ok(())
    }

    /// The bytes of its snapshot, outbox and history.
    fn size(&self) -> usize {
        let rows = self.history.iter();
        let history =
            rows.map(|(_, entries, frames)| entries.len() + frames.as_ref().map_or(0, Vec::len));
        self.row.state.len()
            + self.row.outbox.as_ref().map_or(0, String::len)
            + history.sum::<usize>()
    }
}

impl fmt::Display for SampleGames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = |mut values: Vec<usize>| {
            format!("median {}, most {}", percentile(&mut values, 50), percentile(&mut values, 100))
        };
        let kilobytes = |games: &[SampleGame]| {
            spread(games.iter().map(|game| game.size().div_ceil(1000)).collect())
        };
        writeln!(f, "{GAMES} quick games of four people")?;
        writeln!(f, "  turns: {}", spread(self.turns.clone()))?;
        writeln!(f, "  KB stored once finished: {}", kilobytes(&self.finished))?;
        write!(f, "  KB stored while open: {}", kilobytes(&self.open))
    }
}
