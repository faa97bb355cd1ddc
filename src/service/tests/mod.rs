//! The service on a real database, with a fake messenger and seeded dice. No worker runs by itself:
//! a test calls [`Harness::run_pending_work`], so nothing here depends on timing.

mod belonging;
mod club;
mod delivery;
mod fairness;
mod fake;
mod lobby;
mod moderation;
mod parked;
mod play;
mod privacy;
mod recovery;
mod released;
mod results;
mod reviews;
mod seeds;
mod storage;
mod time;
mod waiting;

use std::time::Duration;

use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::game::GameUpdate;
use super::*;
use crate::ai::Level;
use crate::rules::{
    Card, Choice, Class, Event, Format, Order, Policy, Position, Scenario, Seat, Spell,
};
use fake::{Content, FakeMessenger, Message, dm};

const SERVER: ServerId = ServerId(1);
const CHANNEL: ChannelId = ChannelId(100);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);
const FIREBALL: Card = Card::Spell(Spell::Fireball);

fn member(id: u64, name: &str) -> Caller {
    let person = Person { id: UserId(id), name: name.into(), username: name.to_lowercase() };
    Caller { person, server: Some(SERVER), channel: CHANNEL, moderator: false, roles: Vec::new() }
}

fn ada() -> Caller {
    member(11, "Ada")
}

fn ben() -> Caller {
    member(12, "Ben")
}

fn cy() -> Caller {
    member(13, "Cy")
}

fn moderator() -> Caller {
    Caller { moderator: true, ..member(10, "Mo") }
}

fn in_dm(caller: Caller) -> Caller {
    Caller { server: None, channel: dm(caller.id()), ..caller }
}

fn location(channel: ChannelId) -> Location {
    Location { server: Some(SERVER), channel, label: "ludo".into() }
}

/// A service with its database, its clock and a fake Discord.
struct Harness {
    service: Service,
    fake: FakeMessenger,
    folder: TempDir,
    ahead: Duration,
}

impl Harness {
    async fn new() -> Self {
        Self::with(Limits::default()).await
    }

    async fn with(limits: Limits) -> Self {
        let folder = TempDir::new().unwrap();
        let service = Self::open(&folder, limits).await;
        Self { service, fake: FakeMessenger::default(), folder, ahead: Duration::ZERO }
    }

    async fn open(folder: &TempDir, limits: Limits) -> Service {
        let store = Store::open(&folder.path().join("ludo.db")).await.unwrap();
        let clock = Clock::controlled_by(folder.path().join("clock"));
        let (randomness, rules) = (Randomness::Seeded(1), Rules::first());
        let options = ServiceOptions { clock, randomness, rules, limits, retention: DAY * 90 };
        Service::new(store, options).await.unwrap()
    }

    /// Starts again on the same file, with nothing kept in memory.
    async fn restart_after(mut self, outage: Duration) -> Self {
        self.service.clock.save_heartbeat(&self.service.store).await.unwrap();
        self.advance(outage);
        self.service.close().await;
        drop(self.service);
        Self { service: Self::open(&self.folder, Limits::default()).await, ..self }
    }

    fn advance(&mut self, span: Duration) {
        self.ahead += span;
        std::fs::write(self.folder.path().join("clock"), self.ahead.as_secs().to_string()).unwrap();
    }

    /// Does all the work that is due.
    async fn run_pending_work(&self) {
        for _ in 0..20 {
            let now = self.service.clock.now();
            let store = &self.service.store;
            let mut games = store.games_with_pending_work(now, 100).await.unwrap();
            games.extend(store.games_with_timer_due(now, 100, &[]).await.unwrap());
            let jobs = store.due_jobs(now, 100, &[]).await.unwrap();
            if games.is_empty() && jobs.is_empty() {
                return;
            }
            for job in jobs {
                self.service.jobs.process(&self.fake, &job).await.unwrap();
            }
            for game in games {
                match self
                    .service
                    .workers
                    .process(&self.fake, &CancellationToken::new(), game)
                    .await
                {
                    Ok(()) | Err(ServiceError::SetAside(_)) => {}
                    Err(error) => panic!("{error:?}"),
                }
            }
        }
        panic!("the work never ends");
    }

    async fn run_after(&mut self, span: Duration) {
        self.advance(span);
        self.run_pending_work().await;
    }

    async fn lobby(&self, channel: ChannelId, people: &[Caller]) -> GameId {
        let game = self
            .service
            .lobbies
            .open(&moderator(), location(channel), None, None)
            .await
            .unwrap()
            .id;
        for person in people {
            self.service.lobbies.join(person, game).await.unwrap();
        }
        game
    }

    /// A quick game at the default pace in which Red begins, with two Fireballs and as an Archer.
    async fn game_in(&self, channel: ChannelId, people: &[Caller], computers: usize) -> GameId {
        let game = self.lobby(channel, people).await;
        for _ in 0..computers {
            self.service.lobbies.add_computer(&moderator(), game, Level::Easy).await.unwrap();
        }
        self.service.lobbies.start(&moderator(), game).await.unwrap();
        self.replace_game(game, |scenario| scenario.hands[Seat::Red] = vec![FIREBALL; 2]).await;
        self.run_pending_work().await;
        game
    }

    /// Ada as Red against Ben as Yellow.
    async fn duel(&self) -> GameId {
        self.game_in(CHANNEL, &[ada(), ben()], 0).await
    }

    /// Puts a game back to a seeded opening among Archers, changed by `arrange`. It has no spare
    /// pace, so its first deadline counts.
    async fn replace_game(&self, game: GameId, arrange: impl FnOnce(&mut Scenario)) {
        let replaced = self.service.games.commit(game, |update| {
            let parties: Vec<_> = update
                .stored
                .players
                .iter()
                .map(|p| (p.seat, Class::Archer.ready_made()))
                .collect();
            let mut scenario = Scenario::new(Position::opening(Format::Quick, &parties));
            arrange(&mut scenario);
            update.stored.spare_pace = false;
            update.stored.game = Some(scenario.start().unwrap().0);
            for player in &mut update.stored.players {
                (player.question, player.timer) = (None, None);
                player.autopilot = Default::default();
            }
            Ok(())
        });
        replaced.await.unwrap();
    }

    async fn script(&self, game: GameId, faces: &[u8]) {
        let script =
            |update: &mut GameUpdate| update.game().map(|g| g.dice_mut().script(faces.to_vec()));
        self.service.games.commit(game, script).await.unwrap();
    }

    async fn get(&self, game: GameId) -> StoredGame {
        self.service.games.load(game).await.unwrap()
    }

    async fn choose(&self, caller: &Caller, game: GameId, choice: Choice) -> Result<Applied> {
        let stored = self.get(game).await;
        let decision = stored.seat_of(caller.id()).and_then(|seat| stored.decision(seat));
        self.service.turns.choose(caller, game, decision.unwrap_or(Decision(0)), choice).await
    }

    /// Rolls, and takes the first choice until the turn is over. Nothing is delivered.
    async fn play_turn(&self, caller: &Caller, game: GameId) {
        let mut stored = self.get(game).await;
        let (turn, seat) = (stored.turn(), stored.check_asked(caller.id()).unwrap());
        while stored.turn() == turn && stored.waits_for(caller.id()) {
            let choices = stored.view(seat).unwrap().choices();
            let choice = if choices.contains(&Choice::Roll) { Choice::Roll } else { choices[0] };
            stored = self.choose(caller, game, choice).await.unwrap().stored;
        }
    }

    /// Plays until the game is over, and returns the number of people's turns that took.
    async fn play_out(&self, game: GameId, people: &[Caller]) -> usize {
        for turns in 0.. {
            self.run_pending_work().await;
            let stored = self.get(game).await;
            match people.iter().find(|person| stored.waits_for(person.id())) {
                Some(person) => self.play_turn(person, game).await,
                None => return turns,
            }
        }
        unreachable!()
    }

    async fn service_events(&self, game: GameId) -> Vec<ServiceEvent> {
        let log = self.service.history.log(&moderator(), game).await.unwrap();
        log.into_iter().flat_map(|entry| entry.service_events).collect()
    }

    fn messages(&self, channel: ChannelId) -> Vec<Message> {
        let discord = self.fake.0.lock();
        discord.messages.iter().filter(|m| m.channel == channel && !m.deleted).cloned().collect()
    }

    fn turn_messages(&self, channel: ChannelId) -> Vec<Message> {
        let mut messages = self.messages(channel);
        messages.retain(|message| matches!(message.content, Content::TurnMessage { .. }));
        messages
    }

    fn notifications(&self, channel: ChannelId) -> Vec<Notification> {
        let notification = |message: Message| match message.content {
            Content::Notification(notification) => Some(notification),
            _ => None,
        };
        self.messages(channel).into_iter().filter_map(notification).collect()
    }

    /// Whom each of a channel's turn messages pinged.
    fn pings(&self, channel: ChannelId) -> Vec<Vec<UserId>> {
        self.turn_messages(channel).into_iter().map(|message| message.pinged).collect()
    }

    fn requests(&self) -> usize {
        self.fake.0.lock().requests
    }

    fn break_channel(&self, channel: ChannelId, why: SendError) {
        self.fake.0.lock().broken.insert(channel, why);
    }

    fn repair_channels(&self) {
        self.fake.0.lock().broken.clear();
    }

    /// Checks that the game's channel has one turn message with buttons, and that it is up to date.
    async fn assert_shown(&self, game: GameId) {
        let stored = self.get(game).await;
        let mut live = self.turn_messages(stored.location.channel);
        live.retain(|message| !message.buttons_removed);
        let [Message { content: Content::TurnMessage { position, stage, .. }, .. }] = &live[..]
        else {
            panic!("{} turn messages with buttons", live.len());
        };
        assert_eq!((position.as_deref(), *stage), (stored.position(), stored.stage));
    }
}
