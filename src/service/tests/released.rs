//! A database of each released format, in `formats/`, still holds all that was put in it.
//!
//! `NEW_FORMAT=format-3.db` adds the current format's. A file that is there is never rewritten.

use std::path::{Path, PathBuf};

use super::*;
use crate::rules::Prompt;

/// The games, in the order in which [`Harness::populate`] opens them.
const FINISHED: GameId = GameId(1);
const NIGHT: GameId = GameId(2);
const PAUSED: GameId = GameId(3);
const LOBBY: GameId = GameId(4);
const PRACTICE: GameId = GameId(5);

pub(super) fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/service/tests/formats")
}

fn four() -> [Caller; 4] {
    [ada(), ben(), cy(), member(14, "Di")]
}

impl Harness {
    /// Stores something of every kind.
    async fn populate(&self) {
        let service = &self.service;
        self.play_out(self.game_in(CHANNEL, &four(), 0).await, &four()).await;

        self.game_in(ChannelId(102), &[ada(), ben()], 2).await;
        service.turns.set_order(&ben(), NIGHT, Order::Night, Policy::Ask).await.unwrap();
        loop {
            match self.get(NIGHT).await.awaited().next().unwrap() {
                (_, Prompt::Night) => break,
                (Seat::Red, _) => self.play_turn(&ada(), NIGHT).await,
                (seat, _) => {
                    let choices = self.get(NIGHT).await.view(seat).unwrap().choices();
                    let choice = choices.iter().find(|choice| **choice == Choice::Roll);
                    self.choose(&ben(), NIGHT, *choice.unwrap_or(&choices[0])).await.unwrap();
                }
            }
            self.run_pending_work().await;
        }

        self.game_in(ChannelId(103), &[ada(), cy()], 0).await;
        service.moderation.pause(&moderator(), PAUSED).await.unwrap();
        self.lobby(ChannelId(104), &[cy()]).await;
        let (class, levels) = (Some(Class::Witch), [Level::Normal]);
        service
            .lobbies
            .practice(&in_dm(cy()), dm(cy().id()), Format::Quick, class, &levels)
            .await
            .unwrap();

        service.people.set_notify(ada().id(), Notify::Dm).await.unwrap();
        let settings = |settings: &mut ServerSettings| {
            (settings.starters, settings.format) = (Starters::Role(RoleId(5)), Format::Full);
        };
        service.settings.change(&moderator(), settings).await.unwrap();
        self.run_pending_work().await;
    }

    /// Starts on a copy of `file`. The messages that it knows of have been deleted since.
    pub(super) async fn restored(file: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("ludo.db"), std::fs::read(file).unwrap()).unwrap();
        let service = Self::open(&folder, Limits::default()).await;
        Self {
            service,
            fake: FakeMessenger::after_deleted_messages(10_000),
            folder,
            ahead: Duration::ZERO,
        }
    }

    async fn assert_populated(&self) {
        let service = &self.service;
        for game in [FINISHED, NIGHT, PAUSED, LOBBY, PRACTICE] {
            assert!(
                self.get(game).await.message().is_some(),
                "game {game} has lost its delivery state"
            );
        }

        assert_eq!(service.recovery.list().await.unwrap(), []);
        assert_eq!(self.get(LOBBY).await.rules, Rules::first());

        let finished = self.get(FINISHED).await;
        assert_eq!(finished.stage, Stage::Over(EndReason::Played));
        assert_eq!(
            service.history.log(&ada(), FINISHED).await.unwrap().len() as u32,
            finished.entries
        );
        assert_eq!(
            service.history.frames(&ada(), FINISHED).await.unwrap().last(),
            finished.position()
        );
        let mut totals = (0, 0);
        for person in four() {
            let standing = service.results.stats(&person, person.id()).await.unwrap().unwrap();
            totals = (totals.0 + standing.rated_games, totals.1 + standing.wins);
        }
        assert_eq!(totals, (4, 1));

        let night = self.get(NIGHT).await;
        let seat = night.seat_of(ben().id()).unwrap();
        assert_eq!(Vec::from_iter(night.awaited()), [(seat, Prompt::Night)]);
        assert_eq!(night.view(seat).unwrap().orders().get(Order::Night), Policy::Ask);

        let paused = self.get(PAUSED).await;
        let hand = paused.view(Seat::Red).unwrap().hand();
        assert!(paused.paused && hand.starts_with(&[FIREBALL; 2]), "{hand:?}");
        assert_eq!(self.get(LOBBY).await.users(), [cy().id()]);
        let practice = self.get(PRACTICE).await;
        assert_eq!(practice.player_of(cy().id()).unwrap().sheet.class, Class::Witch);

        assert_eq!(service.people.preferences(ada().id()).await.unwrap().notify, Notify::Dm);
        let orders = service.people.preferences(ben().id()).await.unwrap().orders;
        assert_eq!(orders.get(Order::Night), Policy::Ask);
        let settings = service.settings.get(&ada()).await.unwrap();
        assert_eq!((settings.starters, settings.format), (Starters::Role(RoleId(5)), Format::Full));

        self.play_out(NIGHT, &four()).await;
        assert!(!self.get(NIGHT).await.is_open());
        self.assert_shown(NIGHT).await;
    }
}

#[tokio::test]
async fn a_database_of_each_released_format_opens_whole_and_plays_on() {
    let files = Vec::from_iter(formats().read_dir().unwrap().map(|file| file.unwrap().path()));
    assert!(!files.is_empty());
    for file in files {
        println!("{}", file.display());
        let harness = Harness::restored(&file).await;
        if !file.ends_with("format-1.db") {
            harness.assert_club_populated().await;
        }
        harness.assert_populated().await;
    }
}

#[test]
fn every_format_has_a_fixture() {
    for format in 1..=store::FORMAT {
        let name = format!("format-{format}.db");
        assert!(formats().join(&name).exists(), "run the tests with NEW_FORMAT={name}");
    }
}

#[tokio::test]
async fn a_database_of_the_current_format_opens_whole_and_plays_on() {
    let harness = Harness::new().await;
    harness.populate().await;
    harness.populate_club().await;
    let kept = std::env::var_os("NEW_FORMAT").map(|name| formats().join(name));
    let file = kept.unwrap_or_else(|| harness.folder.path().join("copy.db"));
    store::backup(&harness.folder.path().join("ludo.db"), &file).await.unwrap();
    let restored = Harness::restored(&file).await;
    restored.assert_club_populated().await;
    restored.assert_populated().await;
}
