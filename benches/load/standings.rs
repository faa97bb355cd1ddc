//! How fast standings and results answer as one server's ledger grows.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use crate::harness::Harness;
use crate::player::{click_and_read, run_and_read};
use crate::process_stats::percentile;

/// The rows of the ledger. Each game has four.
const SIZES: [u32; 2] = [1_000, 100_000];
/// Each person has this many rows, so the server's people grow with its ledger.
const GAMES_EACH: u32 = 50;
/// The best rated people are members in the stand-in, as the bot asks whether they are.
const MEMBERS: usize = 20;
const RUNS: usize = 200;

/// Measures each size on a database of its own in `folder`, and prints the results.
pub async fn measure(folder: &Path) -> Result<()> {
    let names: Vec<_> = (0..MEMBERS).map(|number| format!("player{number}")).collect();
    for size in SIZES {
        let mut harness =
            Harness::offline(&names.iter().map(String::as_str).collect::<Vec<_>>()).await;
        let database = folder.join(format!("results-{size}.db"));
        harness.bot.env("LUDO_DATABASE", &database.to_string_lossy());
        // The first start creates the schema.
        harness.bot.restart().await;
        harness.bot.terminate().await;
        fill(&database, &harness, size).await?;
        harness.bot.restart().await;

        println!("\n{size} results of {} people", size / GAMES_EACH);
        let channel = harness.channel;
        for (command, expected) in
            [("standings", "15. "), ("results", "**Game "), ("profile", "Head to head")]
        {
            let mut times = Vec::new();
            for person in harness.people.iter().cycle().take(RUNS) {
                let began = Instant::now();
                let reply =
                    run_and_read(person, channel, &format!("ludo-club {command}"), &[]).await;
                times.push(began.elapsed());
                ensure!(reply.text().contains(expected), "{reply:?}");
            }
            let (median, p99) = (percentile(&mut times, 50), percentile(&mut times, 99));
            println!("  /ludo-club {command}: median {median:.1?}, p99 {p99:.1?}");
        }
        let moderator = &harness.moderator;
        let question = run_and_read(moderator, channel, "ludo-mod annul", &[("game", "1")]).await;
        let began = Instant::now();
        let reply = click_and_read(moderator, &question, "Yes").await;
        ensure!(reply.text().contains("is annulled"), "{reply:?}");
        println!("  annulling the oldest game: {:.0?}", began.elapsed());
    }
    Ok(())
}

/// Writes `size` rated rows, with a game a minute up to now, and a standing for each person.
async fn fill(database: &Path, harness: &Harness, size: u32) -> Result<()> {
    let options = SqliteConnectOptions::new().filename(database);
    let mut connection = SqliteConnection::connect_with(&options).await?;
    let members: serde_json::Value = harness.people.iter().map(|person| person.id.get()).collect();
    // `?3` is the number of people. Each game takes four in a row, from a start that moves on.
    let results = "
        WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?2),
             rows AS (SELECT n / 4 + 1 AS game, n % 4 AS seat, (n / 4 * 7 + n % 4) % ?3 AS person
                      FROM numbers)
        INSERT INTO results (
            server, game, user, ended_at, edition, format, tournament, seats, seat, class, place,
            substitute, turns_played, turns_missed, computer_turns, hints, own_play, counted, won,
            feats, rated, rating_before, rating_change, repeats, carried_over, annulled)
        SELECT ?1, game, coalesce(?4 ->> person, person), unixepoch() - (?2 / 4 - game) * 60, 2,
               'quick', FALSE, 4, '[\"red\",\"green\",\"yellow\",\"blue\"]' ->> seat, 'archer',
               seat + 1, FALSE, 6, 0, 0, 0, TRUE, TRUE, seat = 0, 0, TRUE, 1000, 12 - 8 * seat,
               zeroblob(4), FALSE, FALSE
        FROM rows";
    let server = harness.server.get().cast_signed();
    let query = sqlx::query(results).bind(server).bind(size).bind(size / GAMES_EACH);
    query.bind(members.to_string()).execute(&mut connection).await?;
    // A member's id is larger than any made-up one.
    let standings = "
        INSERT INTO standings
            (server, user, name, games, wins, rated_games, rating, established, last_rated_at)
        SELECT server, user, 'player' || user % 10000, count(*), sum(won), count(*),
               iif(user > 1000000, 1100, 900) + user % 100, TRUE, max(ended_at)
        FROM results GROUP BY user";
    sqlx::query(standings).execute(&mut connection).await?;
    Ok(connection.close().await?)
}
