//! Every reply follows the edition of the game that it is about. The expected numbers are those of
//! `made-up.toml` and of the first edition.

use std::net::TcpListener;
use std::sync::LazyLock;
use std::time::Duration;

use serenity::all::{GuildId, User};
use tempfile::TempDir;

use super::*;
use crate::discord::DiscordConfig;
use crate::discord::custom_id::{Fingerprint, LobbyAction, UserAction};
use crate::discord::encoded_sheet::EncodedSheet;
use crate::rules::{Class, Format, Rules, Score};
use crate::service::{Clock, Limits, Randomness, ServiceOptions};
use crate::store::Store;

static USER: LazyLock<User> = LazyLock::new(User::default);

/// A bot whose new games use the made-up edition. Nothing here sends a request.
struct Fixture {
    bot: Bot,
    _api: TcpListener,
    folder: TempDir,
}

impl Fixture {
    async fn new() -> Self {
        Self::open(TempDir::new().unwrap(), Rules::made_up()).await
    }

    /// Starts again on the same database, as a version whose newest rules are `rules` would.
    async fn restart(self, rules: Rules) -> Self {
        self.bot.service.close().await;
        drop(self.bot);
        Self::open(self.folder, rules).await
    }

    async fn open(folder: TempDir, rules: Rules) -> Self {
        let store = Store::open(&folder.path().join("ludo.db")).await.unwrap();
        let options = ServiceOptions {
            clock: Clock::default(),
            randomness: Randomness::Seeded(1),
            rules,
            limits: Limits::default(),
            retention: Duration::MAX,
        };
        let service = Service::new(store, options).await.unwrap();
        let api = TcpListener::bind("127.0.0.1:0").unwrap();
        let api_url = Some(format!("http://{}", api.local_addr().unwrap()));
        let config = DiscordConfig { token: "token".into(), api_url, requests_per_second: None };
        Self { bot: Bot::new(config, service).unwrap(), _api: api, folder }
    }

    /// The handler of a moderator's command in a channel of the server.
    fn in_channel(&self, channel: u64) -> Handler<'_> {
        let interaction = Interaction::fixture(&USER, Some(GuildId::new(1)), channel.into());
        let mut handler = Handler::new(&self.bot, interaction);
        handler.caller.moderator = true;
        handler
    }

    fn in_dm(&self) -> Handler<'_> {
        Handler::new(&self.bot, Interaction::fixture(&USER, None, 999.into()))
    }
}

/// Opens a quick game, which the user joins as an Archer.
async fn open_lobby(handler: &Handler<'_>) -> GameId {
    handler
        .open_lobby(Some(Format::Quick), None, None, crate::service::GameKind::Rated)
        .await
        .unwrap();
    let game = handler.game_in_channel().await.unwrap().id;
    handler.lobby_action(game, LobbyAction::Class(Class::Archer)).await.unwrap();
    game
}

async fn start_game(handler: &Handler<'_>) -> GameId {
    let game = open_lobby(handler).await;
    let person = Person { id: UserId(2), name: "Ben".into(), username: "ben".into() };
    let rival = Caller { person, ..handler.caller.clone() };
    handler.service.lobbies.join(&rival, game).await.unwrap();
    handler.lobby_action(game, LobbyAction::Start).await.unwrap();
    game
}

#[track_caller]
fn assert_shows(page: Page, expected: &str) {
    let json = page.into_request().0.to_string();
    assert!(json.contains(expected), "{expected:?} is not in {json}");
}

/// Checks the Dodge topic, both typed and clicked.
async fn assert_dodge_bonus(handler: &Handler<'_>, bonus: u8) {
    let expected = format!("+{bonus} Defence");
    assert_shows(handler.find_topic("Dodge").await, &expected);
    let button = UserAction::Topic(Fingerprint::of(&"Dodge"));
    assert_shows(handler.user_action(button).await.unwrap(), &expected);
}

#[tokio::test]
async fn topics_follow_a_channels_open_game_and_otherwise_the_newest_edition() {
    let fixture = Fixture::new().await;
    let handler = fixture.in_channel(1);
    let game = open_lobby(&handler).await;
    assert_dodge_bonus(&handler, 7).await;
    assert_eq!(fixture.in_channel(2).rules_here().await, Rules::newest());
    assert_dodge_bonus(&fixture.in_channel(2), 3).await;

    handler.lobby_action(game, LobbyAction::Cancel).await.unwrap();
    assert_eq!(handler.rules_here().await, Rules::newest());
}

#[tokio::test]
async fn topics_in_a_dm_follow_the_users_game_only_if_they_have_just_one() {
    let fixture = Fixture::new().await;
    let dm = fixture.in_dm();
    assert_eq!(dm.rules_here().await, Rules::newest());

    start_game(&fixture.in_channel(1)).await;
    assert_dodge_bonus(&dm, 7).await;
    open_lobby(&fixture.in_channel(2)).await;
    assert_eq!(dm.rules_here().await, Rules::made_up(), "a game in progress outranks a lobby");

    start_game(&fixture.in_channel(3)).await;
    assert_eq!(dm.rules_here().await, Rules::newest());
}

#[tokio::test]
async fn the_lobby_and_the_party_builder_follow_the_lobbys_edition() {
    let fixture = Fixture::new().await;
    let handler = fixture.in_channel(1);
    let game = open_lobby(&handler).await;
    let stored = handler.game(game).await.unwrap();
    let mut sheet = stored.players[0].sheet;
    assert_eq!((sheet.scores[Score::Attack], sheet.scores[Score::Magic]), (2, 1));
    assert_shows(pages::lobby(&stored), "(5 rounds)");
    assert_shows(pages::lobby(&stored), "Shoots from afar, and knows some healing.");

    let builder = handler.lobby_action(game, LobbyAction::Builder).await.unwrap();
    // The edition adds 1 Attack and 1 Magic to the first Archer, whose sums are +3 and +4.
    assert_shows(builder, "+5 of at most +5. Positive scores: +6 of at most +8.");

    // A sum of +5 is legal only in the made-up edition.
    sheet.scores[Score::Luck] = 2;
    sheet.scores[Score::Speed] = 0;
    assert!(Rules::first().check(&sheet).is_err());
    handler.lobby_action(game, LobbyAction::Save(EncodedSheet(sheet))).await.unwrap();
    assert_eq!(handler.game(game).await.unwrap().players[0].sheet, sheet);
}

#[tokio::test]
async fn a_saved_party_that_an_edition_does_not_allow_is_kept_and_its_player_is_told() {
    let fixture = Fixture::new().await;
    let handler = fixture.in_channel(1);
    let game = open_lobby(&handler).await;
    let mut own = Rules::made_up().ready_made(Class::Archer);
    (own.scores[Score::Luck], own.scores[Score::Speed]) = (2, 0);
    handler.lobby_action(game, LobbyAction::Save(EncodedSheet(own))).await.unwrap();

    let fixture = fixture.restart(Rules::newest()).await;
    let handler = fixture.in_channel(2);
    handler.open_lobby(None, None, None, crate::service::GameKind::Rated).await.unwrap();
    let game = handler.game_in_channel().await.unwrap().id;
    let reply = handler.lobby_action(game, LobbyAction::Join).await.unwrap();
    assert_shows(reply, "do not allow your saved party");
    let seated = handler.game(game).await.unwrap().players[0].sheet;
    assert_eq!(seated, Rules::newest().ready_made(Class::Archer));
    let saved = handler.service.people.preferences(handler.user()).await.unwrap().party;
    assert_eq!(saved, Some(own));
}

#[tokio::test]
async fn someone_who_only_picked_a_class_gets_the_new_editions_party_for_it() {
    let fixture = Fixture::open(TempDir::new().unwrap(), Rules::first()).await;
    open_lobby(&fixture.in_channel(1)).await;

    let fixture = fixture.restart(Rules::newest()).await;
    let handler = fixture.in_channel(2);
    handler.open_lobby(None, None, None, crate::service::GameKind::Rated).await.unwrap();
    let game = handler.game_in_channel().await.unwrap().id;
    handler.lobby_action(game, LobbyAction::Join).await.unwrap();
    let seated = handler.game(game).await.unwrap().players[0].sheet;
    assert_eq!(seated, Rules::newest().ready_made(Class::Archer));
    assert_ne!(seated, Rules::first().ready_made(Class::Archer));
}

#[test]
fn only_a_much_weaker_party_than_the_ready_made_one_gets_a_warning() {
    let rules = Rules::newest();
    let mut sheet = rules.ready_made(Class::Wizard);
    assert_eq!(crate::text::weak_party_warning(rules, &sheet), None);
    sheet.scores[Score::Constitution] -= 1;
    assert_eq!(crate::text::weak_party_warning(rules, &sheet), None);
    sheet.scores[Score::Constitution] = -2;
    let warning = crate::text::weak_party_warning(rules, &sheet).unwrap();
    assert!(warning.contains("More Constitution would help most"), "{warning}");
}

#[tokio::test]
async fn the_hand_the_party_page_and_the_act_panel_follow_the_games_edition() {
    let fixture = Fixture::new().await;
    let handler = fixture.in_channel(1);
    let game = start_game(&handler).await;
    assert_shows(handler.open_page_here(OpenPage::Hand).await.unwrap(), "You draw up to 6 cards");
    assert_shows(handler.open_page_here(OpenPage::Party(None)).await.unwrap(), "31 HP");

    let stored = handler.game(game).await.unwrap();
    let (seat, _) = stored.awaited().next().unwrap();
    let panel = pages::ActPanel::new(&stored, seat).unwrap();
    assert_shows(panel.branch(Fingerprint::of(&["Dodge, ready or sneak"])), "+7 Defence");
}
