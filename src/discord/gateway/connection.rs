//! One WebSocket connection to the gateway. Opening it and sending on it have time-outs.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use serenity::futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::service::Shard;

/// The bounds on the heartbeat interval that Discord asks for, in milliseconds.
const HEARTBEAT_INTERVAL_MS: (u64, u64) = (100, 600_000);

/// The gateway's opcodes.
pub(in crate::discord) mod op {
    pub const DISPATCH: u64 = 0;
    pub const HEARTBEAT: u64 = 1;
    pub const IDENTIFY: u64 = 2;
    pub const RESUME: u64 = 6;
    pub const RECONNECT: u64 = 7;
    pub const INVALID_SESSION: u64 = 9;
    pub const HELLO: u64 = 10;
    pub const HEARTBEAT_ACK: u64 = 11;
}

/// Why a connection ended, or never began.
#[derive(Debug, thiserror::Error)]
pub(in crate::discord) enum Disconnect {
    #[error("Discord closed the connection with code {0}")]
    Closed(u16),
    #[error("the connection was closed with no code")]
    Dropped,
    #[error("Discord did not answer {0}")]
    TimedOut(&'static str),
    #[error("Discord asked for a new connection")]
    Requested,
    #[error("Discord ended the session")]
    InvalidSession { can_resume: bool },
    #[error("the connection failed: {0}")]
    Failed(String),
}

impl Disconnect {
    pub fn is_token_rejected(&self) -> bool {
        matches!(self, Self::Closed(4004))
    }
}

impl From<tungstenite::Error> for Disconnect {
    fn from(error: tungstenite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// One message from the gateway.
#[derive(Deserialize)]
pub(in crate::discord) struct Payload {
    pub op: u64,
    #[serde(rename = "d", default)]
    pub data: Value,
    #[serde(rename = "s")]
    pub sequence: Option<u64>,
    #[serde(rename = "t")]
    pub event: Option<String>,
}

/// An open connection. Dropping it leaves its session resumable.
pub(in crate::discord) struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub heartbeat_interval: Duration,
}

impl Connection {
    /// How long Discord may take over each step: connecting, logging in, or a heartbeat.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// Connects, and waits for Discord's greeting.
    pub async fn open(url: &str) -> Result<Self, Disconnect> {
        let mut url = reqwest::Url::parse(url)
            .map_err(|error| Disconnect::Failed(format!("the gateway's address: {error}")))?;
        url.set_query(Some("v=10&encoding=json"));
        let open = async {
            let (socket, _) = tokio_tungstenite::connect_async(url.as_str()).await?;
            let mut connection = Self { socket, heartbeat_interval: Duration::ZERO };
            let hello =
                connection.wait_for("a new connection", |payload| payload.op == op::HELLO).await?;
            let (shortest, longest) = HEARTBEAT_INTERVAL_MS;
            let interval = hello.data["heartbeat_interval"].as_f64().unwrap_or(41_250.0) as u64;
            connection.heartbeat_interval =
                Duration::from_millis(interval.clamp(shortest, longest));
            Ok(connection)
        };
        timeout(Self::TIMEOUT, open).await.unwrap_or(Err(Disconnect::TimedOut("a new connection")))
    }

    /// Starts a new session. The bot needs no intent, as interactions always arrive.
    pub async fn identify(&mut self, token: &str, shard: Shard) -> Result<(), Disconnect> {
        let name = env!("CARGO_PKG_NAME");
        let data = json!({
            "token": token, "intents": 0, "shard": [shard.index, shard.count],
            "properties": { "os": std::env::consts::OS, "browser": name, "device": name },
        });
        self.send(op::IDENTIFY, data).await
    }

    pub async fn send(&mut self, op: u64, data: Value) -> Result<(), Disconnect> {
        let message = Message::Text(json!({ "op": op, "d": data }).to_string());
        match timeout(Self::TIMEOUT, self.socket.send(message)).await {
            Ok(sent) => Ok(sent?),
            Err(_) => Err(Disconnect::TimedOut("a write")),
        }
    }

    /// Waits for the next payload. The inner error is a message that is not one, after which the
    /// connection still works. Cancelling this loses nothing.
    pub async fn receive(&mut self) -> Result<serde_json::Result<Payload>, Disconnect> {
        let payload = loop {
            match self.socket.next().await.transpose()? {
                Some(Message::Text(text)) => break serde_json::from_str::<Payload>(&text),
                Some(Message::Close(Some(frame))) => {
                    return Err(Disconnect::Closed(frame.code.into()));
                }
                Some(Message::Close(None)) | None => return Err(Disconnect::Dropped),
                Some(_) => {}
            }
        };
        match payload {
            Ok(Payload { op: op::RECONNECT, .. }) => Err(Disconnect::Requested),
            Ok(Payload { op: op::INVALID_SESSION, data, .. }) => {
                Err(Disconnect::InvalidSession { can_resume: data == true })
            }
            other => Ok(other),
        }
    }

    /// Skips payloads until one matches, for at most [`Self::TIMEOUT`]. `what` names the request
    /// that it answers.
    pub async fn wait_for(
        &mut self,
        what: &'static str,
        matches: fn(&Payload) -> bool,
    ) -> Result<Payload, Disconnect> {
        let wait = async {
            loop {
                if let Ok(payload) = self.receive().await?
                    && matches(&payload)
                {
                    return Ok(payload);
                }
            }
        };
        timeout(Self::TIMEOUT, wait).await.unwrap_or(Err(Disconnect::TimedOut(what)))
    }

    /// Closes the connection and ends its session.
    pub async fn close(mut self) {
        let frame = CloseFrame { code: CloseCode::Normal, reason: "".into() };
        timeout(Self::TIMEOUT, self.socket.close(Some(frame))).await.ok();
    }
}
