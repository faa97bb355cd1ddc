//! The gateway: sessions, shards and resuming.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use serenity::all::{GatewayIntents, GuildId};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::payload;
use crate::standin::TOKEN;
use crate::standin::message::text;
use crate::standin::shared::SharedState;
use crate::standin::state::{BOT, DiscordState};

/// The sending end of one WebSocket connection.
type Connection = UnboundedSender<Frame>;

/// Gateway opcodes.
mod op {
    pub const DISPATCH: u64 = 0;
    pub const HEARTBEAT: u64 = 1;
    pub const IDENTIFY: u64 = 2;
    pub const PRESENCE_UPDATE: u64 = 3;
    pub const RESUME: u64 = 6;
    pub const RECONNECT: u64 = 7;
    pub const INVALID_SESSION: u64 = 9;
    pub const HELLO: u64 = 10;
    pub const HEARTBEAT_ACK: u64 = 11;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GatewayFault {
    /// A new connection is accepted, and its HTTP upgrade is never answered.
    NoUpgrade,
    /// Connections stay open, new ones too, but nothing is sent on them or read from them.
    Silent,
    /// Heartbeats are not acknowledged.
    NoHeartbeatAck,
    /// This shard is disconnected, and again whenever it identifies or resumes.
    ShardDown(u64),
    /// A bot that identifies is disconnected with this close code.
    RefusesIdentify(u16),
}

#[derive(Default)]
pub struct Gateway {
    pub fault: Option<GatewayFault>,
    /// How many connections the bot has tried to open.
    pub connections: usize,
    pub url: String,
    /// The minimum shard count that a bot must declare.
    pub shards: u64,
    /// If the daily session start limit is used up, the time until it resets.
    pub session_starts_reset_in: Option<Duration>,
    /// The latest session of each shard.
    sessions: BTreeMap<u64, Session>,
}

struct Session {
    id: String,
    shard_count: u64,
    connection: Option<Connection>,
    /// The sequence number of the latest event.
    sequence: usize,
    /// Recent events, oldest first, kept for a bot that resumes.
    events: Vec<Frame>,
}

impl Gateway {
    pub fn is_online(&self) -> bool {
        let connected =
            |session: &&Session| session.connection.as_ref().is_some_and(|l| !l.is_closed());
        let count = self.sessions.values().filter(connected).count() as u64;
        self.sessions.get(&0).is_some_and(|first| count == first.shard_count)
    }

    /// Sends an event to its server's shard; DMs go to the first. With no session it is lost.
    pub fn dispatch(&mut self, server: Option<GuildId>, name: &str, data: &Value) {
        for (&shard, session) in &mut self.sessions {
            if shard == shard_of(server, session.shard_count) {
                session.dispatch(name, data);
            }
        }
    }

    pub fn disconnect(&mut self, code: Option<u16>) {
        for connection in self.take_connections() {
            let close = code.map(|code| CloseFrame { code, reason: "Closed by the test".into() });
            send(&connection, Frame::Close(close));
        }
    }

    pub fn request_reconnect(&mut self) {
        for connection in self.take_connections() {
            send(&connection, frame(&json!({ "op": op::RECONNECT, "d": null })));
        }
    }

    pub fn set_fault(&mut self, fault: GatewayFault) {
        self.fault = Some(fault);
        if let GatewayFault::ShardDown(shard) = fault
            && let Some(session) = self.sessions.get_mut(&shard)
            && let Some(connection) = session.connection.take()
        {
            close(&connection, 4000, "Unknown error");
        }
    }

    fn take_connections(&mut self) -> Vec<Connection> {
        self.sessions.values_mut().filter_map(|session| session.connection.take()).collect()
    }

    pub fn clear_events(&mut self) {
        self.sessions.values_mut().for_each(|session| session.events.clear());
    }

    pub fn clear_sessions(&mut self) {
        self.sessions.clear();
    }
}

impl Session {
    fn dispatch(&mut self, name: &str, data: &Value) {
        self.sequence += 1;
        let event = frame(&json!({ "op": op::DISPATCH, "t": name, "s": self.sequence, "d": data }));
        if let Some(connection) = &self.connection {
            send(connection, event.clone());
        }
        self.events.push(event);
    }
}

pub async fn upgrade(State(shared): State<SharedState>, upgrade: WebSocketUpgrade) -> Response {
    let fault = shared.change(|state| {
        state.gateway.connections += 1;
        state.gateway.fault
    });
    if fault == Some(GatewayFault::NoUpgrade) {
        return std::future::pending().await;
    }
    upgrade.on_upgrade(|socket| run_connection(socket, shared))
}

async fn run_connection(mut socket: WebSocket, shared: SharedState) {
    let (connection, mut outgoing_frames) = unbounded_channel();
    send(&connection, frame(&json!({ "op": op::HELLO, "d": { "heartbeat_interval": 41_250 } })));
    let is_silent = || shared.read(|state| state.gateway.fault == Some(GatewayFault::Silent));
    loop {
        tokio::select! {
            Some(outgoing) = outgoing_frames.recv() => {
                if !is_silent() && socket.send(outgoing).await.is_err() {
                    break;
                }
            }
            incoming = socket.recv() => match incoming {
                Some(Ok(Frame::Text(json))) if !is_silent() => {
                    shared.change(|state| receive(state, &connection, &json));
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
        }
    }
}

fn receive(state: &mut DiscordState, connection: &Connection, json: &str) {
    let payload: Value = serde_json::from_str(json).unwrap_or_default();
    let data = &payload["d"];
    let authorized = text(&data["token"]).trim_start_matches("Bot ") == TOKEN;
    match payload["op"].as_u64() {
        Some(op::HEARTBEAT) if state.gateway.fault == Some(GatewayFault::NoHeartbeatAck) => {}
        Some(op::HEARTBEAT) => send(connection, frame(&json!({ "op": op::HEARTBEAT_ACK }))),
        Some(op::IDENTIFY | op::RESUME) if !authorized => {
            close(connection, 4004, "Authentication failed");
        }
        Some(op::IDENTIFY) => identify(state, connection, data),
        Some(op::PRESENCE_UPDATE) => {}
        Some(op::RESUME) => resume(&mut state.gateway, connection, data),
        _ => reject(state, connection, 4001, "Unknown opcode"),
    }
}

fn identify(state: &mut DiscordState, connection: &Connection, data: &Value) {
    let intents = GatewayIntents::from_bits_truncate(data["intents"].as_u64().unwrap_or_default());
    let shard = data["shard"][0].as_u64().unwrap_or(0);
    let shard_count = data["shard"][1].as_u64().unwrap_or(1);
    if intents.intersects(GatewayIntents::privileged()) {
        return reject(state, connection, 4014, "Disallowed intents");
    } else if shard >= shard_count {
        return reject(state, connection, 4010, "Invalid shard");
    } else if shard_count < state.gateway.shards {
        return reject(state, connection, 4011, "Sharding required");
    } else if state.gateway.fault == Some(GatewayFault::ShardDown(shard)) {
        return close(connection, 4000, "Unknown error");
    } else if let Some(GatewayFault::RefusesIdentify(code)) = state.gateway.fault {
        return close(connection, code, "Refused by the test");
    }

    let id = format!("session-{}", state.snowflake::<u64>());
    let servers: Vec<_> = (state.servers.keys())
        .filter(|&&id| state.member(id, BOT).is_some() && shard_of(Some(id), shard_count) == shard)
        .map(|id| json!({ "id": id, "unavailable": true }))
        .collect();
    let ready = json!({
        "v": 10, "user": payload::user(state, BOT), "guilds": servers, "session_id": id,
        "shard": [shard, shard_count], "resume_gateway_url": state.gateway.url,
        "application": { "id": BOT, "flags": 0 },
    });
    let mut session = Session {
        id,
        shard_count,
        connection: Some(connection.clone()),
        sequence: 0,
        events: Vec::new(),
    };
    session.dispatch("READY", &ready);
    state.gateway.sessions.insert(shard, session);
}

fn resume(gateway: &mut Gateway, connection: &Connection, data: &Value) {
    let found = gateway.sessions.iter_mut().find(|(_, session)| data["session_id"] == session.id);
    let Some((&shard, session)) = found else {
        return send(connection, frame(&json!({ "op": op::INVALID_SESSION, "d": false })));
    };
    if gateway.fault == Some(GatewayFault::ShardDown(shard)) {
        return close(connection, 4000, "Unknown error");
    }
    let seen = data["seq"].as_u64().unwrap_or_default() as usize;
    let forgotten = session.sequence - session.events.len();
    for missed in session.events.iter().skip(seen.saturating_sub(forgotten)) {
        send(connection, missed.clone());
    }
    session.connection = Some(connection.clone());
    session.dispatch("RESUMED", &json!({}));
}

fn shard_of(server: Option<GuildId>, shard_count: u64) -> u64 {
    server.map_or(0, |server| (server.get() >> 22) % shard_count)
}

fn reject(state: &mut DiscordState, connection: &Connection, code: u16, reason: &str) {
    state.violations.push(format!("gateway: {reason} ({code})"));
    close(connection, code, reason);
}

fn close(connection: &Connection, code: u16, reason: &str) {
    send(connection, Frame::Close(Some(CloseFrame { code, reason: reason.into() })));
}

/// Sends a frame. It is silently lost if the connection has closed.
fn send(connection: &Connection, frame: Frame) {
    connection.send(frame).ok();
}

fn frame(payload: &Value) -> Frame {
    Frame::Text(payload.to_string().into())
}
