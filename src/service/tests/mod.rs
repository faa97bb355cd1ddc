//! The table on a real database, with a fake courier. No worker runs by itself: a test does the
//! owed work with [`Club::settle`], so nothing here depends on timing.

mod delivery;
mod fake;
mod lobby;
mod moderation;
mod play;
mod released;
mod storage;
mod time;

use std::time::Duration;

use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::*;
use crate::ai::Level;
use crate::rules::{Card, Choice, Class, Format, Order, Policy, Position, Scenario, Seat, Spell};
use fake::{Content, Fake, Message, dm};

const SERVER: ServerId = ServerId(1);
const CHANNEL: ChannelId = ChannelId(100);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);
const FIREBALL: Card = Card::Spell(Spell::Fireball);

fn member(id: u64, name: &str) -> Caller {
    let person = Person { id: UserId(id), name: name.into(), username: name.to_lowercase() };
    Caller { person, server: Some(SERVER), moderator: false, roles: Vec::new() }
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
    Caller { server: None, ..caller }
}

fn location(channel: ChannelId) -> Location {
    Location { server: Some(SERVER), channel, label: "ludo".into() }
}

/// A table, with all that surrounds it.
struct Club {
    service: Service,
    fake: Fake,
    folder: TempDir,
    ahead: Duration,
}

impl Club {
    async fn new() -> Self {
        Self::with(Limits::default()).await
    }

    async fn with(limits: Limits) -> Self {
        let folder = TempDir::new().unwrap();
        let service = Self::open(&folder, limits).await;
        Self { service, fake: Fake::default(), folder, ahead: Duration::ZERO }
    }

    async fn open(folder: &TempDir, limits: Limits) -> Service {
        let store = Store::open(&folder.path().join("ludo.db")).await.unwrap();
        let clock = Clock::controlled_by(folder.path().join("clock"));
        Service::new(store, clock, Randomness::Seeded(1), limits, DAY * 90).await.unwrap()
    }

    /// Starts again on the same file, with nothing kept in memory.
    async fn restart_after(mut self, outage: Duration) -> Self {
        self.service.0.clock.beat(&self.service.0.store).await.unwrap();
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
    async fn settle(&self) {
        for _ in 0..20 {
            let now = self.service.0.clock.now();
            let games = self.service.0.store.needing_attention(now, 100).await.unwrap();
            if games.is_empty() {
                return;
            }
            for game in games {
                match self.service.attend(&self.fake, &CancellationToken::new(), game).await {
                    Ok(()) | Err(ServiceError::SetAside(_)) => {}
                    Err(refusal) => panic!("{refusal:?}"),
                }
            }
        }
        panic!("the work never ends");
    }

    async fn pass(&mut self, span: Duration) {
        self.advance(span);
        self.settle().await;
    }

    async fn lobby(&self, channel: ChannelId, people: &[Caller]) -> GameId {
        let game = self.service.open(&moderator(), location(channel), None, None).await.unwrap().id;
        for person in people {
            self.service.join(person, game).await.unwrap();
        }
        game
    }

    /// A quick game at the default pace in which Red begins, with two Fireballs and as an Archer.
    async fn game_in(&self, channel: ChannelId, people: &[Caller], computers: usize) -> GameId {
        let game = self.lobby(channel, people).await;
        for _ in 0..computers {
            self.service.add_computer(&moderator(), game, Level::Easy).await.unwrap();
        }
        self.service.start(&moderator(), game).await.unwrap();
        self.rig(game, |scenario| scenario.hands[Seat::Red] = vec![FIREBALL; 2]).await;
        self.settle().await;
        game
    }

    /// Ada as Red against Ben as Yellow.
    async fn duel(&self) -> GameId {
        self.game_in(CHANNEL, &[ada(), ben()], 0).await
    }

    /// Puts a game back to a seeded opening, changed by `arrange`.
    async fn rig(&self, game: GameId, arrange: impl FnOnce(&mut Scenario)) {
        let rigged = self.service.commit(game, |draft| {
            let parties: Vec<_> = draft.stored.players.iter().map(|p| (p.seat, p.sheet)).collect();
            let mut scenario = Scenario::new(Position::opening(Format::Quick, &parties));
            arrange(&mut scenario);
            draft.stored.game = Some(scenario.start().unwrap().0);
            for player in &mut draft.stored.players {
                (player.question, player.timer) = (None, None);
            }
            Ok(())
        });
        rigged.await.unwrap();
    }

    async fn script(&self, game: GameId, faces: &[u8]) {
        let script = |draft: &mut Draft| draft.game().map(|g| g.dice_mut().script(faces.to_vec()));
        self.service.commit(game, script).await.unwrap();
    }

    async fn get(&self, game: GameId) -> StoredGame {
        self.service.load(game).await.unwrap()
    }

    async fn choose(&self, caller: &Caller, game: GameId, choice: Choice) -> Result<Applied> {
        let stored = self.get(game).await;
        let decision = stored.seat_of(caller.id()).and_then(|seat| stored.decision(seat));
        self.service.choose(caller, game, decision.unwrap_or(Decision(0)), choice).await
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

    /// Plays until the game is over, and gives the number of people's turns that took.
    async fn play_out(&self, game: GameId, people: &[Caller]) -> usize {
        for turns in 0.. {
            self.settle().await;
            let stored = self.get(game).await;
            match people.iter().find(|person| stored.waits_for(person.id())) {
                Some(person) => self.play_turn(person, game).await,
                None => return turns,
            }
        }
        unreachable!()
    }

    async fn notes(&self, game: GameId) -> Vec<ServiceEvent> {
        let log = self.service.log(&moderator(), game).await.unwrap();
        log.into_iter().flat_map(|entry| entry.notes).collect()
    }

    fn messages(&self, channel: ChannelId) -> Vec<Message> {
        let world = self.fake.0.lock();
        world.messages.iter().filter(|m| m.channel == channel && !m.deleted).cloned().collect()
    }

    fn boards(&self, channel: ChannelId) -> Vec<Message> {
        let mut messages = self.messages(channel);
        messages.retain(|message| matches!(message.content, Content::TurnMessage { .. }));
        messages
    }

    fn notices(&self, channel: ChannelId) -> Vec<Notification> {
        let notice = |message: Message| match message.content {
            Content::Notification(notice) => Some(notice),
            _ => None,
        };
        self.messages(channel).into_iter().filter_map(notice).collect()
    }

    /// Whom each of a channel's boards pinged.
    fn pings(&self, channel: ChannelId) -> Vec<Vec<UserId>> {
        self.boards(channel).into_iter().map(|message| message.pinged).collect()
    }

    fn calls(&self) -> usize {
        self.fake.0.lock().calls
    }

    fn break_channel(&self, channel: ChannelId, why: SendError) {
        self.fake.0.lock().broken.insert(channel, why);
    }

    fn mend(&self) {
        self.fake.0.lock().broken.clear();
    }

    /// Checks that the game's channel has one live board, and that it is up to date.
    async fn assert_shown(&self, game: GameId) {
        let stored = self.get(game).await;
        let mut live = self.boards(stored.location.channel);
        live.retain(|message| !message.retired);
        let [Message { content: Content::TurnMessage { position, stage, .. }, .. }] = &live[..]
        else {
            panic!("{} live boards", live.len());
        };
        assert_eq!((position.as_deref(), *stage), (stored.position(), stored.stage));
    }
}
