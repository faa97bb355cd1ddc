//! What is deleted is in none of the database's files.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::*;

const NAME: &str = "Zebedee";

fn zebedee() -> Caller {
    member(987_654_321, NAME)
}

impl Harness {
    /// Whether any file holds the name, as it is or in a zlib stream that starts at any byte.
    fn has_name_on_disk(&self) -> bool {
        let has_name =
            |bytes: &[u8]| bytes.windows(NAME.len()).any(|bytes| bytes == NAME.as_bytes());
        self.folder.path().read_dir().unwrap().any(|file| {
            let bytes = std::fs::read(file.unwrap().path()).unwrap();
            let mut streams = (0..bytes.len()).filter(|at| bytes[*at] == 0x78);
            has_name(&bytes)
                || streams.any(|at| {
                    let mut expanded = Vec::new();
                    // A stream that runs into another page fails, but leaves what it had read.
                    ZlibDecoder::new(&bytes[at..]).read_to_end(&mut expanded).ok();
                    has_name(&expanded)
                })
        })
    }

    /// A finished game that Zebedee won.
    async fn finished_game(&self) -> GameId {
        let game = self.game_in(CHANNEL, &[zebedee(), ben()], 0).await;
        self.service.turns.resign(&ben(), game).await.unwrap();
        self.run_pending_work().await;
        assert!(self.has_name_on_disk());
        game
    }

    async fn prune_after(&mut self, span: Duration) {
        self.advance(span);
        while self.service.timers.prune().await.unwrap() {}
    }
}

#[tokio::test]
async fn a_second_request_erases_the_game_that_was_open_at_the_first() {
    let harness = Harness::new().await;
    harness.finished_game().await;
    let lobby = harness.lobby(CHANNEL, &[zebedee()]).await;
    assert_eq!(harness.service.privacy.forget(zebedee().id()).await, Ok(1));
    assert!(harness.has_name_on_disk());

    harness.service.lobbies.cancel(&moderator(), lobby).await.unwrap();
    assert_eq!(harness.service.privacy.forget(zebedee().id()).await, Ok(0));
    assert!(!harness.has_name_on_disk());
}

#[tokio::test]
async fn someone_who_resigned_is_forgotten_while_the_others_play_on() {
    let harness = Harness::new().await;
    let game = harness.game_in(CHANNEL, &[ada(), ben(), zebedee()], 0).await;
    harness.service.turns.resign(&zebedee(), game).await.unwrap();
    assert_eq!(harness.service.privacy.forget(zebedee().id()).await, Ok(0));
    assert!(!harness.has_name_on_disk());
    harness.play_turn(&ada(), game).await;
}

#[tokio::test]
async fn the_operator_erases_a_person_from_open_games_which_go_on() {
    let harness = Harness::new().await;
    let (service, person) = (&harness.service, zebedee());
    harness.finished_game().await;
    let game = harness.game_in(CHANNEL, &[zebedee(), ben()], 0).await;
    let lobby = harness.lobby(ChannelId(101), &[zebedee(), ben()]).await;
    let host = Caller { moderator: true, ..zebedee() };
    let hosted =
        service.lobbies.open(&host, location(ChannelId(102)), None, None).await.unwrap().id;
    let practice =
        service.lobbies.practice(&person, dm(person.id()), Format::Quick, None, &[Level::Easy]);
    let practice = practice.await.unwrap().id;

    assert_eq!(service.privacy.erase_person(person.id()).await.unwrap().games, 4);
    assert!(!harness.has_name_on_disk());
    harness.run_pending_work().await;
    assert!(harness.get(game).await.waits_for(ben().id()));
    assert_eq!(harness.get(lobby).await.users(), [ben().id()]);
    assert_eq!(harness.get(hosted).await.host, None);
    assert_eq!(service.games.load(practice).await.err(), Some(ServiceError::NoSuchGame));
}

#[tokio::test]
async fn the_operator_erases_one_server_and_no_other() {
    let harness = Harness::new().await;
    let service = &harness.service;
    harness.finished_game().await;
    harness.lobby(CHANNEL, &[zebedee()]).await;
    service.settings.change(&moderator(), |settings| settings.threads = true).await.unwrap();
    let elsewhere = Caller { server: Some(ServerId(2)), ..moderator() };
    let other =
        service.lobbies.open(&elsewhere, location(ChannelId(200)), None, None).await.unwrap();

    assert_eq!(service.privacy.erase_server(SERVER).await, Ok(2));
    assert!(!harness.has_name_on_disk());
    assert_eq!(service.settings.get(&ada()).await, Ok(ServerSettings::default()));
    assert!(harness.get(other.id).await.is_open());
}

#[tokio::test]
async fn results_and_settings_expire_a_year_after_their_last_use() {
    let mut harness = Harness::new().await;
    harness
        .service
        .settings
        .change(&moderator(), |settings| settings.threads = true)
        .await
        .unwrap();
    harness.service.people.set_tips(zebedee().id(), false).await.unwrap();
    harness.advance(DAY * 300);
    harness.finished_game().await;
    harness.prune_after(DAY * 364).await;
    assert!(harness.has_name_on_disk());
    assert!(!harness.service.people.preferences(zebedee().id()).await.unwrap().tips);

    harness.prune_after(DAY * 2).await;
    assert!(!harness.has_name_on_disk());
    assert_eq!(harness.service.settings.get(&ada()).await, Ok(ServerSettings::default()));
    assert_eq!(
        harness.service.people.preferences(zebedee().id()).await,
        Ok(Preferences::default())
    );
}

#[tokio::test]
async fn nothing_expires_while_a_game_is_open() {
    let mut harness = Harness::new().await;
    harness.finished_game().await;
    harness.service.people.set_tips(ben().id(), false).await.unwrap();
    harness.duel().await;
    harness.prune_after(DAY * 400).await;
    assert_eq!(harness.service.results.of_game(GameId(1)).await.unwrap().len(), 2);
    assert!(!harness.service.people.preferences(ben().id()).await.unwrap().tips);
}

#[tokio::test]
async fn results_from_version_0_1_0_expire_a_year_after_the_upgrade() {
    let harness = Harness::new().await;
    harness.finished_game().await;
    harness.service.store.undo_second_migration().await;
    let mut harness = harness.restart_after(DAY * 400).await;
    harness.prune_after(DAY * 364).await;
    assert!(harness.has_name_on_disk());
    harness.prune_after(DAY * 2).await;
    assert!(!harness.has_name_on_disk());
}
