//! Keeps one shard connected: logging in, heartbeats, resuming, and telling the service.

use std::convert::Infallible;
use std::sync::Arc;

use anyhow::anyhow;
use serde::Deserialize;
use serde_json::json;
use serenity::all::ApplicationId;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep_until};

use super::connection::{Connection, Disconnect, Payload, op};
use super::dispatch::Dispatcher;
use super::{Gateway, GatewayInfo, TOKEN_REJECTED, unreadable};
use crate::discord::api_health::ANSWER_VALID_FOR;
use crate::discord::{Bot, backoff};
use crate::service::{Moment, Problem, Shard};

/// After this many failures in a row, the shard gives up its session and the address for resuming.
const MAX_RESUME_ATTEMPTS: u32 = 3;
/// The close codes after which a session cannot be resumed.
const SESSION_LOST: [u16; 3] = [4003, 4007, 4009];
const SHARDING_REQUIRED: u16 = 4011;
/// An invalid shard, API version or intent. Connecting again would only be refused again.
const REFUSED: [u16; 4] = [4010, 4012, 4013, 4014];

/// What other tasks may know of a shard, and ask of it.
pub(super) struct ShardStatus {
    pub shard: Shard,
    /// When Discord last sent anything, or the shard last found itself disconnected.
    checked_at: watch::Sender<Moment>,
    wants_heartbeat: Notify,
}

impl ShardStatus {
    pub fn new(shard: Shard, now: Moment) -> Self {
        Self { shard, checked_at: watch::Sender::new(now), wants_heartbeat: Notify::new() }
    }

    /// Waits for news of the connection from about `now` or later, and sends a heartbeat to get it.
    pub async fn check(&self, now: Moment) {
        let is_recent = |checked_at: &Moment| now.since(*checked_at) <= ANSWER_VALID_FOR;
        let mut checked_at = self.checked_at.subscribe();
        if !is_recent(&checked_at.borrow()) {
            self.wants_heartbeat.notify_one();
            tokio::time::timeout(Connection::TIMEOUT * 2, checked_at.wait_for(is_recent))
                .await
                .ok();
        }
    }
}

/// What resuming needs.
struct Session {
    id: String,
    url: String,
}

/// The task that runs one shard.
pub(super) struct ShardTask<'a> {
    bot: &'a Bot,
    gateway: &'a Gateway,
    status: &'a ShardStatus,
    dispatcher: &'a Arc<Dispatcher>,
    session: Option<Session>,
    /// The number of the latest event.
    sequence: Option<u64>,
    /// The attempts that have failed since the shard was last logged in.
    failures: u32,
    /// While a login is unanswered: when it was sent, and when to give up.
    login: Option<(Moment, Instant)>,
    /// While a heartbeat is unanswered: when to give up.
    ack_deadline: Option<Instant>,
}

impl<'a> ShardTask<'a> {
    pub fn new(
        bot: &'a Bot,
        gateway: &'a Gateway,
        status: &'a ShardStatus,
        dispatcher: &'a Arc<Dispatcher>,
    ) -> Self {
        let (session, sequence, login, ack_deadline) = (None, None, None, None);
        Self {
            bot,
            gateway,
            status,
            dispatcher,
            session,
            sequence,
            failures: 0,
            login,
            ack_deadline,
        }
    }

    /// Connects again and again. Returns only on an error that no retry can mend.
    pub async fn run(mut self) -> anyhow::Error {
        loop {
            let Err(why) = self.connect_and_listen().await;
            self.record_disconnect();
            if let Some(error) = self.fatal_error(&why).await {
                return error;
            }
            let is_session_lost = match why {
                Disconnect::Closed(code) => SESSION_LOST.contains(&code),
                Disconnect::InvalidSession { can_resume } => !can_resume,
                _ => false,
            };
            if is_session_lost || self.failures >= MAX_RESUME_ATTEMPTS {
                self.session = None;
            }

            let (shard, wait) = (self.status.shard.index, backoff::delay(self.failures));
            if self.failures == 0 {
                tracing::info!(shard, "reconnecting to the gateway, as {why}");
            } else {
                tracing::warn!(shard, ?wait, "still reconnecting to the gateway, as {why}");
            }
            self.failures = self.failures.saturating_add(1);
            tokio::time::sleep(wait).await;
        }
    }

    async fn connect_and_listen(&mut self) -> Result<Infallible, Disconnect> {
        let mut connection = self.log_in().await?;
        let interval = connection.heartbeat_interval;
        // Discord asks for this jitter, so that bots which reconnect together spread out.
        let mut next_heartbeat = Instant::now() + interval.mul_f64(rand::random());
        loop {
            let login_deadline = self.login.map(|(_, deadline)| deadline);
            tokio::select! {
                // What has arrived comes first, or a stalled process would see a false time-out.
                biased;
                received = connection.receive() => match received? {
                    Ok(payload) => self.handle(&mut connection, payload).await?,
                    Err(error) => unreadable::report(self.bot, &error),
                },
                () = wait_until(login_deadline) => return Err(Disconnect::TimedOut("the login")),
                () = wait_until(self.ack_deadline) => return Err(Disconnect::TimedOut("a heartbeat")),
                () = sleep_until(next_heartbeat) => {
                    next_heartbeat = Instant::now() + interval;
                    self.send_heartbeat(&mut connection).await?;
                }
                () = self.status.wants_heartbeat.notified() => {
                    if self.ack_deadline.is_none() {
                        self.send_heartbeat(&mut connection).await?;
                    }
                }
            }
        }
    }

    /// Opens a connection, and asks to resume the session or to start one.
    async fn log_in(&mut self) -> Result<Connection, Disconnect> {
        let rest = &self.bot.rest;
        let url = match &self.session {
            Some(session) => &session.url,
            None => {
                self.gateway.logins.wait_for_turn(rest).await;
                &self.gateway.url
            }
        };
        let mut connection = Connection::open(url).await?;
        self.login = Some((self.now(), Instant::now() + Connection::TIMEOUT));
        if let Some(session) = &self.session {
            let data =
                json!({ "token": rest.token(), "session_id": session.id, "seq": self.sequence });
            connection.send(op::RESUME, data).await?;
        } else {
            self.sequence = None;
            connection.identify(rest.token(), self.status.shard).await?;
        }
        Ok(connection)
    }

    async fn send_heartbeat(&mut self, connection: &mut Connection) -> Result<(), Disconnect> {
        self.ack_deadline.get_or_insert(Instant::now() + Connection::TIMEOUT);
        connection.send(op::HEARTBEAT, json!(self.sequence)).await
    }

    async fn handle(
        &mut self,
        connection: &mut Connection,
        payload: Payload,
    ) -> Result<(), Disconnect> {
        self.sequence = payload.sequence.or(self.sequence);
        match (payload.op, payload.event.as_deref()) {
            (op::HEARTBEAT, _) => self.send_heartbeat(connection).await?,
            (op::HEARTBEAT_ACK, _) => self.ack_deadline = None,
            (op::DISPATCH, Some("INTERACTION_CREATE")) => self.dispatcher.spawn(payload.data),
            (op::DISPATCH, Some("RESUMED")) => self.record_login(),
            (op::DISPATCH, Some("READY")) => {
                let ready = &payload.data;
                let url = ready["resume_gateway_url"].as_str().unwrap_or(&self.gateway.url);
                let id = ready["session_id"].as_str();
                self.session = id.map(|id| Session { id: id.to_owned(), url: url.to_owned() });
                if let Ok(id) = ApplicationId::deserialize(&ready["application"]["id"]) {
                    self.bot.application_id.send_replace(Some(id));
                }
                self.record_login();
                let name = ready["user"]["username"].as_str().unwrap_or("the bot");
                tracing::info!("online as {name}");
            }
            _ => {}
        }
        self.status.checked_at.send_replace(self.now());
        Ok(())
    }

    fn record_login(&mut self) {
        let Some((sent_at, _)) = self.login.take() else { return };
        let shard = self.status.shard;
        self.failures = 0;
        // Discord delivers every event from the moment that it got the login.
        self.bot.service.health.end_at(Problem::ShardDown(shard), sent_at);
        tracing::info!(shard = shard.index, shards = shard.count, "connected to the gateway");
    }

    fn record_disconnect(&mut self) {
        // With a heartbeat unanswered, the connection may have been dead since the last payload.
        let since = match self.ack_deadline.take() {
            Some(_) => *self.status.checked_at.borrow(),
            None => self.now(),
        };
        self.login = None;
        self.bot.service.health.begin_at(Problem::ShardDown(self.status.shard), since);
        self.status.checked_at.send_replace(self.now());
    }

    async fn fatal_error(&self, why: &Disconnect) -> Option<anyhow::Error> {
        match why {
            _ if why.is_token_rejected() => Some(anyhow!(TOKEN_REJECTED)),
            Disconnect::Closed(SHARDING_REQUIRED) => {
                let info = GatewayInfo::fetch(&self.bot.rest).await;
                let wanted = info.map_or("more".to_owned(), |info| info.shards().to_string());
                Some(anyhow!("Discord now asks for {wanted} shards; start the bot again"))
            }
            Disconnect::Closed(code) if REFUSED.contains(code) => {
                Some(anyhow!("Discord's gateway turned the bot away: {why}"))
            }
            _ => None,
        }
    }

    fn now(&self) -> Moment {
        self.bot.service.health.clock.now()
    }
}

/// Sleeps until `deadline`, or for ever if there is none.
async fn wait_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline).await,
        None => std::future::pending().await,
    }
}
