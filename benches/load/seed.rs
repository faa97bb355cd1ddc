//! Stored games by the thousand: a few are played through the bot, and copied under other ids.

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serenity::all::ChannelId;
use serenity::futures::future::try_join_all;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{Connection, SqliteConnection};

use crate::crowd::turn;
use crate::gauge::percentile;
use crate::player::Style;
use crate::scene::{Scene, is_end};
use crate::standin::PATIENCE;

/// How many games are really played.
const GAMES: usize = 8;
/// A game is copied as it stands after every so many turns.
const STRIDE: usize = 4;
/// One stored game in so many is still being played.
const OPEN_ONE_IN: usize = 5;

/// Quick games of four people, as the bot stored them.
pub struct Specimens {
    open: Vec<Specimen>,
    finished: Vec<Specimen>,
    /// How many turns each of the finished ones took.
    turns: Vec<usize>,
}

struct Specimen {
    row: Row,
    /// The row's state, expanded.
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

fn ids(scene: &Scene, channel: ChannelId, party: usize) -> Ids {
    let [a, b, c, d] = std::array::from_fn(|seat| scene.people[party * 4 + seat].id.get());
    [scene.server.get(), channel.get(), a, b, c, d]
}

/// Ids that the stand-in does not know: twenty games to a server, and four to a person.
fn strangers(game: usize) -> Ids {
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

impl Specimens {
    /// Plays the games, half of them in each style.
    pub async fn play() -> Result<Self> {
        let scene = Scene::new(&["ada", "bob", "cyd", "dee"]).await;
        scene.discord.drop_files();
        let styles = [Style::Plain, Style::Keen].into_iter().cycle().take(GAMES);
        let games = try_join_all(styles.map(|style| play_one(&scene, style))).await?;

        let mut all = Self { open: Vec::new(), finished: Vec::new(), turns: Vec::new() };
        for (mut stages, turns) in games {
            all.finished.extend(stages.pop());
            all.open.extend(stages);
            all.turns.push(turns);
        }
        Ok(all)
    }

    /// Adds copies until the database holds `total` games. The scene's people are seated in open
    /// ones, evenly spread among the copies, whose channels this gives.
    pub async fn multiply(
        &self,
        database: &Path,
        total: usize,
        scene: &Scene,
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
        let (games, parties) = (stored as usize..total, scene.people.len() / 4);
        let spacing = games.len() / OPEN_ONE_IN / parties * OPEN_ONE_IN;
        ensure!(spacing > 0, "{total} games are too few to add {parties} open ones");
        let mut channels = Vec::new();
        for (added, game) in games.enumerate() {
            let played = added % spacing == 0 && channels.len() < parties;
            let number = match added % OPEN_ONE_IN {
                0 => rand::random_range(..self.open.len()),
                _ => self.open.len() + rand::random_range(..self.finished.len()),
            };
            let mut under = strangers(game);
            if played {
                let channel = scene.discord.channel(scene.server);
                under = ids(scene, channel, channels.len());
                channels.push(channel);
            }
            let specimen = self.all().nth(number).context("no such specimen")?;
            specimen.copy(&mut batch, number, under, played).await?;
        }
        let people = "INSERT OR IGNORE INTO people (user) SELECT user FROM members";
        sqlx::query(people).execute(&mut *batch).await?;
        batch.commit().await?;
        connection.close().await?;
        Ok(channels)
    }

    fn all(&self) -> impl Iterator<Item = &Specimen> {
        self.open.iter().chain(&self.finished)
    }

    /// Puts every history where one statement can copy it.
    async fn stage_histories(&self, database: &mut SqliteConnection) -> Result<()> {
        let table = "CREATE TEMP TABLE pasts (specimen INTEGER, last, entries, frames,
                                              PRIMARY KEY (specimen, last))";
        sqlx::query(table).execute(&mut *database).await?;
        for (number, specimen) in (0..).zip(self.all()) {
            for (last, entries, frames) in &specimen.history {
                let insert = sqlx::query("INSERT INTO pasts VALUES (?, ?, ?, ?)").bind(number);
                insert.bind(last).bind(entries).bind(frames).execute(&mut *database).await?;
            }
        }
        Ok(())
    }
}

/// Plays a game to its end. Gives its stages, the finished one last, and its number of turns.
async fn play_one(scene: &Scene, style: Style) -> Result<(Vec<Specimen>, usize)> {
    let options = SqliteConnectOptions::new().filename(scene.bot.database());
    let mut database = SqliteConnection::connect_with(&options).await?;
    let channel = scene.discord.channel(scene.server);
    let ids = ids(scene, channel, 0);
    let mut board = scene.start_in(channel, &[("format", "quick")], 0).await;
    let (mut stages, mut turns) = (Vec::new(), 0);
    while !is_end(&board) {
        if turns % STRIDE == 0 {
            stages.push(Specimen::take(&mut database, ids).await?);
        }
        board = turn(scene, board, style).await;
        turns += 1;
    }
    // The history is packed once the last messages are out.
    let packed = async {
        loop {
            match Specimen::take(&mut database, ids).await? {
                specimen if specimen.history.len() == 1 => return anyhow::Ok(specimen),
                _ => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    };
    stages.push(tokio::time::timeout(PATIENCE, packed).await.context("a history is not packed")??);
    Ok((stages, turns))
}

impl Specimen {
    async fn take(database: &mut SqliteConnection, ids: Ids) -> Result<Self> {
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

    /// A copy that will be `played` has no outbox, as the stand-in has none of its messages.
    async fn copy(
        &self,
        database: &mut SqliteConnection,
        number: usize,
        ids: Ids,
        played: bool,
    ) -> Result<()> {
        let swap = |state: String, (old, new): (u64, u64)| {
            state.replace(&old.to_string(), &new.to_string())
        };
        let mut state = ZlibEncoder::new(Vec::new(), Compression::new(2));
        state.write_all(self.ids.into_iter().zip(ids).fold(self.state.clone(), swap).as_bytes())?;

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
            "INSERT INTO members VALUES (?1, ?3, ?2), (?1, ?4, ?2), (?1, ?5, ?2), (?1, ?6, ?2)",
        );
        let query = query.bind(game).bind(closed_at.is_none()).bind(a).bind(b).bind(c).bind(d);
        query.execute(&mut *database).await?;

        let query = sqlx::query(
            "INSERT INTO history SELECT ?, last, entries, frames FROM pasts WHERE specimen = ?",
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

impl fmt::Display for Specimens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = |mut values: Vec<usize>| {
            format!("median {}, most {}", percentile(&mut values, 50), percentile(&mut values, 100))
        };
        let kilobytes = |games: &[Specimen]| {
            spread(games.iter().map(|game| game.size().div_ceil(1000)).collect())
        };
        writeln!(f, "{GAMES} quick games of four people")?;
        writeln!(f, "  turns: {}", spread(self.turns.clone()))?;
        writeln!(f, "  KB stored once finished: {}", kilobytes(&self.finished))?;
        write!(f, "  KB stored while open: {}", kilobytes(&self.open))
    }
}
