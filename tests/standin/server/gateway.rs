//! The gateway: sessions, shards and resuming.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use serenity::all::{GatewayIntents, GuildId};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::wire;
use crate::standin::TOKEN;
use crate::standin::message::text;
use crate::standin::shared::Shared;
use crate::standin::world::{BOT, World};

type Line = UnboundedSender<Frame>;

#[derive(Default)]
pub struct Gateway {
    pub url: String,
    /// The fewest shards that a bot may bring.
    pub shards: u64,
    /// If the day's logins are used up, how long until there are more.
    pub logins_back_in: Option<Duration>,
    /// The latest session of each shard.
    sessions: BTreeMap<u64, Session>,
}

struct Session {
    id: String,
    shard_count: u64,
    line: Option<Line>,
    /// The sequence number of the latest event.
    sequence: usize,
    /// The events that a resuming bot can still be sent, the latest last.
    events: Vec<Frame>,
}

impl Gateway {
    pub fn is_online(&self) -> bool {
        let connected = |session: &&Session| session.line.as_ref().is_some_and(|l| !l.is_closed());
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

    pub fn disconnect(&mut self) {
        for line in self.sessions.values_mut().filter_map(|session| session.line.take()) {
            close(&line, 4000, "Unknown error");
        }
    }

    pub fn forget_events(&mut self) {
        self.sessions.values_mut().for_each(|session| session.events.clear());
    }

    pub fn forget_sessions(&mut self) {
        self.sessions.clear();
    }
}

impl Session {
    fn dispatch(&mut self, name: &str, data: &Value) {
        self.sequence += 1;
        let event = frame(&json!({ "op": 0, "t": name, "s": self.sequence, "d": data }));
        if let Some(line) = &self.line {
            send(line, event.clone());
        }
        self.events.push(event);
    }
}

pub async fn upgrade(State(shared): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(|socket| converse(socket, shared))
}

async fn converse(mut socket: WebSocket, shared: Shared) {
    let (line, mut outbox) = unbounded_channel();
    send(&line, frame(&json!({ "op": 10, "d": { "heartbeat_interval": 41_250 } })));
    loop {
        tokio::select! {
            Some(outgoing) = outbox.recv() => {
                if socket.send(outgoing).await.is_err() {
                    break;
                }
            }
            incoming = socket.recv() => match incoming {
                Some(Ok(Frame::Text(json))) => shared.change(|world| receive(world, &line, &json)),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
        }
    }
}

fn receive(world: &mut World, line: &Line, json: &str) {
    let payload: Value = serde_json::from_str(json).unwrap_or_default();
    let data = &payload["d"];
    let authorized = text(&data["token"]).trim_start_matches("Bot ") == TOKEN;
    match payload["op"].as_u64() {
        Some(1) => send(line, frame(&json!({ "op": 11 }))),
        Some(2 | 6) if !authorized => close(line, 4004, "Authentication failed"),
        Some(2) => identify(world, line, data),
        Some(3) => {} // A change of presence.
        Some(6) => resume(&mut world.gateway, line, data),
        _ => refuse(world, line, 4001, "Unknown opcode"),
    }
}

fn identify(world: &mut World, line: &Line, data: &Value) {
    let intents = GatewayIntents::from_bits_truncate(data["intents"].as_u64().unwrap_or_default());
    let shard = data["shard"][0].as_u64().unwrap_or(0);
    let shard_count = data["shard"][1].as_u64().unwrap_or(1);
    if intents.intersects(GatewayIntents::privileged()) {
        return refuse(world, line, 4014, "Disallowed intents");
    } else if shard >= shard_count {
        return refuse(world, line, 4010, "Invalid shard");
    } else if shard_count < world.gateway.shards {
        return refuse(world, line, 4011, "Sharding required");
    }

    let id = format!("session-{}", world.snowflake::<u64>());
    let servers: Vec<_> = (world.servers.keys())
        .filter(|&&id| world.member(id, BOT).is_some() && shard_of(Some(id), shard_count) == shard)
        .map(|id| json!({ "id": id, "unavailable": true }))
        .collect();
    let ready = json!({
        "v": 10, "user": wire::user(world, BOT), "guilds": servers, "shard": [shard, shard_count],
        "session_id": id, "resume_gateway_url": world.gateway.url,
        "application": { "id": BOT, "flags": 0 },
    });
    let mut session =
        Session { id, shard_count, line: Some(line.clone()), sequence: 0, events: Vec::new() };
    session.dispatch("READY", &ready);
    world.gateway.sessions.insert(shard, session);
}

fn resume(gateway: &mut Gateway, line: &Line, data: &Value) {
    let Some(session) = gateway.sessions.values_mut().find(|s| data["session_id"] == s.id) else {
        return send(line, frame(&json!({ "op": 9, "d": false })));
    };
    let seen = data["seq"].as_u64().unwrap_or_default() as usize;
    let forgotten = session.sequence - session.events.len();
    for missed in session.events.iter().skip(seen.saturating_sub(forgotten)) {
        send(line, missed.clone());
    }
    session.line = Some(line.clone());
    session.dispatch("RESUMED", &json!({}));
}

fn shard_of(server: Option<GuildId>, shard_count: u64) -> u64 {
    server.map_or(0, |server| (server.get() >> 22) % shard_count)
}

fn refuse(world: &mut World, line: &Line, code: u16, reason: &str) {
    world.violations.push(format!("gateway: {reason} ({code})"));
    close(line, code, reason);
}

fn close(line: &Line, code: u16, reason: &str) {
    send(line, Frame::Close(Some(CloseFrame { code, reason: reason.into() })));
}

/// What is sent to a connection that has ended is lost, as on a real one.
fn send(line: &Line, frame: Frame) {
    line.send(frame).ok();
}

fn frame(payload: &Value) -> Frame {
    Frame::Text(payload.to_string().into())
}
