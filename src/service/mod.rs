//! Runs games for people: lobbies, turns, timers, computer players and message delivery.
//!
//! [`Service`] only wires the parts together. Each part is its own type, and holds just the parts
//! that it uses. From the bottom up:
//!
//! - [`game`] is one game as a value, and the changes that can be made to it. It does no I/O.
//! - [`games`] loads games and commits changes. Every change goes through it.
//! - [`lobbies`], [`turns`], [`seats`], [`moderation`], [`history`], [`resend`], [`moves`],
//!   [`people`], [`privacy`], [`settings`] and [`results`] serve requests.
//! - [`timers`], [`workers`] and [`delivery`] do the work that no request waits for.
//! - [`club`], [`seasons`] and [`tournaments`] build on [`jobs`], [`posts`] and [`launcher`], which
//!   give a feature timed work, messages and games of its own.

mod admission;
mod clock;
mod club;
mod computer;
mod delivery;
mod error;
mod estimates;
mod game;
mod games;
mod health;
mod history;
mod jobs;
mod launcher;
mod limits;
mod lobbies;
mod metrics;
mod moderation;
mod moves;
mod people;
mod posts;
mod preferences;
mod privacy;
mod queue;
mod recovery;
mod resend;
mod results;
mod reviews;
mod seasons;
mod seats;
mod settings;
mod slots;
#[cfg(test)]
mod tests;
mod thread_members;
mod timers;
mod tournaments;
mod turns;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::registry::Registry;
use tokio_util::sync::CancellationToken;

pub use clock::Clock;
pub use club::{Challenge, ClubBoard, ClubError, ClubOptions, Fallback, QueueStatus};
pub use delivery::{HandMessage, Messenger, SendError, TurnMessage};
pub use error::{ServiceError, StorageProblem};
pub use game::{
    Absence, Caller, Decision, EndReason, GameKind, HistoryEntry, Holder, LONGEST_HOLIDAY,
    Location, MessageRef, Nonce, Notification, Pace, Person, Player, Randomness, ServiceEvent,
    Stage, StoredGame,
};
pub use health::{Health, Problem};
pub use history::CatchUp;
pub use limits::Limits;
pub use moderation::GameList;
pub use posts::{Post, PostMessenger};
pub use preferences::{Notify, Preferences};
pub use recovery::SetAsideGame;
pub use results::{ACTIVE_DAYS, ESTABLISHED_AFTER, Feat, Profile, RecentResults, ResultsError};
pub use seasons::{LONGEST_SEASON, LadderEntry, SeasonView};
pub use settings::{ServerSettings, Starters};
pub use tournaments::{
    ENTRANTS, EntryStatus, POINTS, QUALIFYING_GAMES, Score, Terms, TournamentError,
    TournamentOptions, TournamentStage, TournamentView, qualifying_points,
};
pub use turns::Applied;

pub use crate::store::{
    Bar, ChannelId, Departure, GameFilter, GameId, GameResult, ListedGame, MessageId, Moment,
    RoleId, Season, SeasonState, ServerId, Shard, Standing, Title, UserId,
};

use crate::rules::Rules;
use crate::store::{self, Store};
use admission::Admission;
use club::{Challenges, ClubQueue, Clubs, ResultNews};
use computer::Computer;
use delivery::Delivery;
use estimates::LengthRecorder;
use games::{GameEndListener, Games};
use history::History;
use jobs::{JobHandler, Jobs};
use launcher::Launcher;
use limits::Limiter;
use lobbies::Lobbies;
pub use lobbies::LobbyOptions;
use metrics::Metrics;
use moderation::Moderation;
use moves::Moves;
use people::People;
use posts::PostDelivery;
use privacy::Privacy;
use queue::WorkQueue;
use recovery::Recovery;
use resend::Resend;
use results::Results;
use reviews::Reviews;
use seasons::Seasons;
use seats::Seats;
use settings::Settings;
use thread_members::ThreadMembers;
use timers::Timers;
use tournaments::{Stages, Tournaments};
use turns::Turns;
use workers::Workers;

type Result<T> = std::result::Result<T, ServiceError>;

/// What a [`Service`] is started with.
pub struct ServiceOptions {
    pub clock: Clock,
    pub randomness: Randomness,
    /// The rules that new games are played under.
    pub rules: Rules,
    pub limits: Limits,
    /// How long a finished game is kept.
    pub retention: Duration,
}

/// All the games of one bot. Clones share the same state.
#[derive(Clone)]
pub struct Service {
    pub games: Arc<Games>,
    pub lobbies: Arc<Lobbies>,
    pub turns: Arc<Turns>,
    pub seats: Arc<Seats>,
    pub moderation: Arc<Moderation>,
    pub history: Arc<History>,
    pub resend: Arc<Resend>,
    pub moves: Arc<Moves>,
    pub people: Arc<People>,
    pub privacy: Arc<Privacy>,
    pub settings: Arc<Settings>,
    pub results: Arc<Results>,
    pub reviews: Arc<Reviews>,
    pub clubs: Arc<Clubs>,
    pub club_queue: Arc<ClubQueue>,
    pub challenges: Arc<Challenges>,
    pub seasons: Arc<Seasons>,
    pub tournaments: Arc<Tournaments>,
    pub computer: Arc<Computer>,
    pub limiter: Arc<Limiter>,
    pub recovery: Arc<Recovery>,
    pub health: Arc<Health>,
    store: Arc<Store>,
    #[cfg(test)]
    clock: Arc<Clock>,
    metrics: Arc<Metrics>,
    timers: Arc<Timers>,
    workers: Arc<Workers>,
    jobs: Arc<Jobs>,
}

impl Service {
    /// Builds the service without reading any game. Nothing is delivered before [`Service::run`].
    pub async fn new(
        store: Store,
        options: ServiceOptions,
    ) -> std::result::Result<Self, store::Error> {
        let ServiceOptions { clock, randomness, rules, limits, retention } = options;
        clock.resume(&store).await?;
        let (store, clock) = (Arc::new(store), Arc::new(clock));
        let health = Health::new(clock.clone());
        health.load(&store).await?;
        let metrics = Arc::new(Metrics::default());
        let queue = Arc::new(WorkQueue::new());
        let limiter = Limiter::new(limits, &store, &clock, &metrics);
        let settings = Settings::new(&store, &clock);

        let results = Results::new(&store, &clock);
        let seasons = Seasons::new(&store, &clock);
        let launcher = Launcher::new(&clock, &metrics, randomness, rules);
        let people = People::new(&store, &clock);
        let admission = Admission::new(&results, &limiter, &people);
        let tournaments = Tournaments::new(&store, &clock, &admission, &limiter, randomness);
        let end_listeners: Vec<Arc<dyn GameEndListener>> = vec![
            Arc::new(LengthRecorder),
            results.clone(),
            ResultNews::new(&clock),
            seasons.clone(),
            tournaments.clone(),
        ];
        let games = Games::new(&store, &health, &queue, &metrics, end_listeners);

        let privacy = Privacy::new(&store, &clock, &games, &limiter, retention);
        let history = History::new(&store, &games, &limiter);
        let computer = Computer::new(&games, randomness);
        let recovery = Recovery::new(&store, &games);
        let delivery = Delivery::new(&store, &clock, &games, &history, &people, &metrics);

        let club_queue = ClubQueue::new(&store, &clock, &admission, &limiter, &launcher);
        let job_handlers: Vec<Arc<dyn JobHandler>> = vec![
            PostDelivery::new(&store, &clock),
            ThreadMembers::new(&clock, &games, &people),
            club_queue.clone(),
            seasons.clone(),
            Stages::new(&store, &clock, &games, &admission, &launcher, randomness),
        ];
        let service = Self {
            jobs: Jobs::new(&store, &health, job_handlers).await?,
            reviews: Reviews::new(&store, &games),
            clubs: Clubs::new(&store, &clock),
            challenges: Challenges::new(&store, &admission, &limiter, &launcher),
            club_queue,
            seasons,
            tournaments,
            lobbies: Lobbies::new(&games, &admission, &settings, &limiter, randomness, rules),
            turns: Turns::new(&games),
            seats: Seats::new(&games, &admission, &limiter),
            moderation: Moderation::new(&games, &history, &admission),
            resend: Resend::new(&games, &limiter),
            moves: Moves::new(&games, &limiter),
            timers: Timers::new(&store, &health, &queue, &recovery, &limiter, &privacy),
            workers: Workers::new(&health, &queue, &games, &computer, delivery, &metrics),
            games,
            history,
            people,
            privacy,
            settings,
            results,
            computer,
            limiter,
            recovery,
            health,
            store,
            #[cfg(test)]
            clock,
            metrics,
        };
        service.timers.show_moved_deadlines().await;
        Ok(service)
    }

    /// Runs timers, computer players and delivery until `stop`, then finishes what is in flight.
    pub async fn run(&self, messenger: Arc<dyn Messenger>, stop: CancellationToken) {
        tokio::join!(
            self.timers.run(&stop),
            self.jobs.run(messenger.clone(), &stop),
            self.workers.run(messenger, &stop),
            stop.run_until_cancelled(self.timers.watch_for_damage()),
            stop.run_until_cancelled(self.results.carry_over()),
        );
        self.timers.save_heartbeat().await;
    }

    /// What keeps people from playing, if anything does, in words for the operator.
    pub fn health_problem(&self) -> Option<String> {
        let mut problems = self.health.problems();
        if problems.is_empty() && !self.workers.has_started() {
            problems.push(Problem::NotConnected);
        }
        let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
        if lines.is_empty() { None } else { Some(lines.join("\n")) }
    }

    /// Counts a gateway event that could not be parsed.
    pub fn count_unreadable_interaction(&self) {
        self.metrics.unreadable_interactions.inc();
    }

    /// The live counters, for Prometheus.
    pub fn metrics(&self) -> Registry {
        self.metrics.registry()
    }

    /// Closes the database. Nothing works afterwards.
    pub async fn close(&self) {
        self.store.close().await;
    }
}
