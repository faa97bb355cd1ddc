use tempfile::TempDir;

use super::*;

async fn open(folder: &TempDir) -> Result<Store> {
    Store::open(&folder.path().join("ludo.db")).await
}

async fn add_game(store: &Store, channel: u64, state: &str) -> Result<GameId> {
    let listing =
        Listing { server: None, channel: ChannelId(channel), due_at: None, closed_at: None };
    let mut transaction = store.begin().await?;
    let game = transaction.insert_game(listing, &state, Moment(0)).await?;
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
    let large: String = (0..5000).map(|_| rand::random::<u32>().to_string()).collect();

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
    assert!(matches!(store.game::<String, ()>(game).await, Err(Error::Unreadable(_))));
}

#[tokio::test]
async fn what_is_forgotten_is_in_no_file() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await.unwrap();
    let is_on_disk = || {
        let mut files = std::fs::read_dir(folder.path()).unwrap();
        files.any(|file| {
            let bytes = std::fs::read(file.unwrap().path()).unwrap();
            bytes.windows(9).any(|bytes| bytes == b"Ada Byron")
        })
    };
    let query = sqlx::query("INSERT INTO standings VALUES (1, 7, 'Ada Byron', 1, 1, 1, 25, 8, 0)");
    query.execute(&store.writer).await.unwrap();
    assert!(is_on_disk());
    store.forget(UserId(7)).await.unwrap();
    assert!(!is_on_disk());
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
