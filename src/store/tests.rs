use tempfile::TempDir;

use super::*;

/// For the service's tests, which have no SQL of their own.
impl Store {
    /// Cuts a game's snapshot short.
    pub async fn damage(&self, game: GameId) {
        let query = sqlx::query("UPDATE games SET state = substr(state, 1, 100) WHERE id = ?");
        query.bind(game).execute(&self.writer).await.unwrap();
    }

    /// Leaves the schema of version 0.1.0, so that the next start migrates it again.
    pub async fn undo_second_migration(&self) {
        let query = sqlx::query(
            "DROP TABLE set_aside; DROP TABLE compatibility; DROP TABLE last_use;
             ALTER TABLE games DROP COLUMN started; ALTER TABLE games DROP COLUMN awaited;
             UPDATE members SET open = (SELECT open FROM games WHERE id = game);
             DELETE FROM _sqlx_migrations WHERE version = 2",
        );
        query.execute(&self.writer).await.unwrap();
    }
}

async fn open(folder: &TempDir) -> Result<Store> {
    Store::open(&folder.path().join("ludo.db")).await
}

async fn add_game(store: &Store, channel: u64, state: &str) -> Result<GameId> {
    let index = GameIndex {
        open_seats: 0,
        server: None,
        channel: ChannelId(channel),
        due_at: None,
        closed_at: None,
        started: true,
        awaited: Vec::new(),
    };
    let mut transaction = store.begin().await?;
    let game = transaction.insert_game(index, &state, Moment(0)).await?;
    transaction.commit().await?;
    Ok(game)
}

#[tokio::test]
async fn commits_are_durable() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let query = sqlx::query_as("SELECT * FROM pragma_journal_mode, pragma_synchronous");
    let settings: (String, u8) = query.fetch_one(&store.writer).await.unwrap();
    assert_eq!(settings, ("wal".into(), 2));
}

#[tokio::test]
async fn the_largest_id_survives() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let game = add_game(&store, u64::MAX, "state").await.unwrap();
    assert_eq!(store.game_in(ChannelId(u64::MAX)).await.unwrap(), Some(game));
    assert!(store.game::<String, ()>(GameId(u64::MAX)).await.unwrap().is_none());
}

#[tokio::test]
async fn a_full_or_read_only_database_says_so_and_recovers() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let pragma =
        async |pragma: &'static str| sqlx::query(pragma).execute(&store.writer).await.unwrap();
    // Scrambled numbers, so that it does not compress to one page.
    let large: String = (0..5000u32).map(|n| n.wrapping_mul(2_654_435_761).to_string()).collect();

    pragma("PRAGMA max_page_count = 1").await;
    assert!(matches!(add_game(&store, 1, &large).await, Err(Error::Full)));
    pragma("PRAGMA max_page_count = 1000000").await;
    pragma("PRAGMA query_only = on").await;
    assert!(matches!(add_game(&store, 1, &large).await, Err(Error::ReadOnly)));
    pragma("PRAGMA query_only = off").await;

    let game = add_game(&store, 1, &large).await.unwrap();
    assert_eq!(store.game::<String, ()>(game).await.unwrap().unwrap().state, large);
}

#[tokio::test]
async fn an_empty_state_is_unreadable() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let game = add_game(&store, 1, "state").await.unwrap();
    sqlx::query("UPDATE games SET state = x''").execute(&store.writer).await.unwrap();
    assert!(matches!(store.game::<String, ()>(game).await, Err(Error::Damaged(_))));
}

#[tokio::test]
async fn a_forgotten_name_is_in_no_file_however_often_its_row_was_moved() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let names_on_disk = || {
        let files = std::fs::read_dir(folder.path()).unwrap();
        let bytes: Vec<u8> =
            files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
        bytes.windows(9).filter(|bytes| bytes == b"Ada Byron").count()
    };
    // Scrambled keys split many pages. Every third row is hers.
    let query = sqlx::query(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 9000)
         INSERT INTO standings
             (server, user, name, games, wins, rated_games, rating)
         SELECT n * 2654435761 % 4294967296, n % 3, iif(n % 3 = 0, 'Ada Byron', 'Ben'),
                1, 1, 1, 1000
         FROM numbers",
    );
    query.execute(&store.writer).await.unwrap();
    assert!(names_on_disk() >= 3000);
    store.forget(UserId(0)).await.unwrap();
    assert!(store.empty_log().await.unwrap());
    assert_eq!(names_on_disk(), 0);
    let others = sqlx::query_scalar::<_, u32>("SELECT count(*) FROM standings");
    assert_eq!(others.fetch_one(&store.writer).await.unwrap(), 6000);
}

#[tokio::test]
async fn a_restore_gives_no_game_the_number_of_one_that_it_lost() {
    for earlier in [0, 2] {
        let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let store = open(&folder).await.unwrap();
        for channel in 0..earlier {
            add_game(&store, channel, "kept").await.unwrap();
        }
        backup(&folder.path().join("ludo.db"), &elsewhere.path().join("ludo.db")).await.unwrap();
        let lost = add_game(&store, 7, "lost").await.unwrap();
        let next = add_game(&open(&elsewhere).await.unwrap(), 7, "next").await.unwrap();
        assert!(next.0 > lost.0, "{next} after {lost}");
    }
}

#[tokio::test]
async fn opening_records_the_newest_format_and_edition_that_the_code_has() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let older = sqlx::query("UPDATE compatibility SET format = 0, edition = 0");
    older.execute(&store.writer).await.unwrap();
    store.close().await;
    drop(store);

    let store = open(&folder).await.unwrap();
    let query = sqlx::query_as("SELECT format, edition FROM compatibility");
    let recorded: (u32, u16) = query.fetch_one(&store.readers).await.unwrap();
    assert_eq!(recorded, (codec::FORMAT, crate::rules::Rules::newest().edition()));
}

#[tokio::test]
async fn a_newer_database_is_refused_untouched_whether_it_crashed_or_is_a_backup() {
    for (change, expected) in [
        ("UPDATE compatibility SET format = format + 1", "document format"),
        ("UPDATE compatibility SET edition = edition + 1", "rules edition"),
        ("UPDATE _sqlx_migrations SET version = 999 WHERE version = 2", "migration 999"),
    ] {
        let [live, crashed, copied] = [(); 3].map(|()| TempDir::new().unwrap());
        let store = open(&live).await.unwrap();
        add_game(&store, 1, "state").await.unwrap();
        sqlx::query(change).execute(&store.writer).await.unwrap();
        backup(&live.path().join("ludo.db"), &copied.path().join("ludo.db")).await.unwrap();
        let files = ["ludo.db", "ludo.db-wal"];
        for file in files {
            std::fs::copy(live.path().join(file), crashed.path().join(file)).unwrap();
        }

        for folder in [crashed, copied] {
            let contents = || files.map(|file| std::fs::read(folder.path().join(file)).ok());
            let before = contents();
            let error = open(&folder).await.err().unwrap().to_string();
            assert!(error.contains("newer version") && error.contains(expected), "{error}");
            assert!(contents() == before, "{change}");
        }
    }
}
