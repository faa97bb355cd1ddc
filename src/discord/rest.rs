//! Requests to Discord, or to whatever stands in for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use reqwest::{Response, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serenity::all::{
    CreateAttachment, Http, HttpBuilder, HttpError, LightMethod, Multipart, MultipartUpload,
    Request, Route,
};

use super::Access;
use super::limiter::{self, Limiter};

/// How long a request may go unanswered. serenity would wait for ever.
const TIMEOUT: Duration = Duration::from_secs(15);
/// The slowest upload that is waited for, in bytes a second. A replay can take a minute at it.
const UPLINK: usize = 128 << 10;
/// How often a request that someone waits for is tried, and the longest pause that is sat out.
const TRIES: u32 = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// Why a request came to nothing. It holds no address, as a reply's address holds its token.
#[derive(Debug, thiserror::Error)]
pub(super) enum RestError {
    #[error("Discord answered {status}: {message}")]
    Refused { status: StatusCode, code: i64, message: String },
    #[error("Discord asked for a pause of {pause:?}")]
    Limited { pause: Duration, code: i64, global: bool },
    #[error("no usable answer from Discord: {0}")]
    Unanswered(String),
}

impl RestError {
    /// Discord's own code for a refusal.
    pub fn code(&self) -> Option<i64> {
        match self {
            Self::Refused { code, .. } | Self::Limited { code, .. } => Some(*code),
            Self::Unanswered(_) => None,
        }
    }

    /// Whether there is no such route, or nothing at its address.
    pub fn is_unserved(&self) -> bool {
        matches!(
            self,
            Self::Refused {
                status: StatusCode::NOT_FOUND
                    | StatusCode::METHOD_NOT_ALLOWED
                    | StatusCode::NOT_IMPLEMENTED,
                ..
            }
        )
    }

    /// Whether the same request may yet succeed.
    pub fn is_passing(&self) -> bool {
        !matches!(self, Self::Refused { status, .. } if status.is_client_error())
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(format!("{:#}", anyhow::Error::new(error.without_url())))
    }
}

impl From<serenity::Error> for RestError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            error => Self::Unanswered(error.to_string()),
        }
    }
}

/// A request that has yet to be sent.
#[derive(Clone)]
pub(super) struct Call<'a> {
    request: Request<'a>,
    timeout: Duration,
}

impl<'a> Call<'a> {
    pub fn bare(method: LightMethod, route: Route<'a>) -> Self {
        Self { request: Request::new(route, method), timeout: TIMEOUT }
    }

    pub fn new(method: LightMethod, route: Route<'a>, body: &impl Serialize) -> Self {
        Self::with_file(method, route, body, None)
    }

    pub fn with_file(
        method: LightMethod,
        route: Route<'a>,
        body: &impl Serialize,
        file: Option<CreateAttachment>,
    ) -> Self {
        let json = serde_json::to_string(body).expect("a request's body has only string keys");
        let request = Request::new(route, method);
        let upload = file.as_ref().map_or(0, |file| file.data.len() / UPLINK);
        let request = match file {
            None => request.body(Some(json.into_bytes())),
            Some(file) => request.multipart(Some(Multipart {
                upload: MultipartUpload::Attachments(vec![file]),
                fields: Vec::new(),
                payload_json: Some(json),
            })),
        };
        Self { request, timeout: TIMEOUT + Duration::from_secs(upload as u64) }
    }
}

/// The way to Discord's REST API.
#[derive(Clone)]
pub(super) struct Rest {
    client: reqwest::Client,
    access: Arc<Access>,
    limiter: Arc<Limiter>,
    /// The `Authorization` header.
    authority: Arc<str>,
}

impl Rest {
    pub fn new(access: Access) -> Result<Self, RestError> {
        let client = reqwest::Client::builder().timeout(TIMEOUT);
        // `HTTP_PROXY` must not divert the token from the address that the operator named.
        let client = if access.api_url.is_some() { client.no_proxy() } else { client };
        Ok(Self {
            client: client.build()?,
            limiter: Arc::new(Limiter::new(access.requests_per_second)),
            authority: format!("Bot {}", access.token).into(),
            access: Arc::new(access),
        })
    }

    /// A client for serenity and poise, with the same destination and time-out. Once it is online
    /// they use it only for autocomplete, which like any [reply](Self::reply) needs no limiter.
    pub fn for_serenity(&self) -> Http {
        let http = HttpBuilder::new(&self.access.token).client(self.client.clone());
        // Its rate limiter would ignore the proxy, and send to Discord.
        self.access.api_url.iter().fold(http, HttpBuilder::proxy).ratelimiter_disabled(true).build()
    }

    /// Makes a request as the bot, within its rate limits, and reads the answer.
    pub async fn call<T: DeserializeOwned>(&self, call: Call<'_>) -> Result<T, RestError> {
        read(self.as_bot(call).await?).await
    }

    /// Like [`Self::call`], where success is all there is to know.
    pub async fn send(&self, call: Call<'_>) -> Result<(), RestError> {
        drain(self.as_bot(call).await?).await
    }

    /// Answers an interaction, and tries again if Discord stumbles.
    pub async fn reply(&self, call: Call<'_>) -> Result<(), RestError> {
        patiently(|| self.reply_once(call.clone())).await
    }

    /// This passes the limiter by, as replies are exempt from the global limit.
    pub async fn reply_once(&self, call: Call<'_>) -> Result<(), RestError> {
        drain(self.directly(call).await?).await
    }

    async fn as_bot(&self, call: Call<'_>) -> Result<Response, RestError> {
        let bucket = (*call.request.method_ref(), call.request.route_ref().ratelimiting_bucket());
        while let Some(pause) = self.limiter.hold(bucket, Instant::now()) {
            if pause > LONGEST_PAUSE {
                return Err(RestError::Limited { pause, code: 0, global: false });
            }
            tokio::time::sleep(pause).await;
        }
        let wait = self.limiter.book(Instant::now());
        if !wait.is_zero() {
            tokio::time::sleep(wait).await;
        }
        let outcome = self.directly(call).await;
        match &outcome {
            Ok(response) => self.limiter.learn(bucket, response.headers(), Instant::now()),
            Err(RestError::Limited { pause, global: true, .. }) => {
                self.limiter.bar(*pause, Instant::now());
            }
            Err(_) => {}
        }
        outcome
    }

    async fn directly(&self, call: Call<'_>) -> Result<Response, RestError> {
        let request =
            call.request.build(&self.client, &self.authority, self.access.api_url.as_deref())?;
        accepted(request.timeout(call.timeout).send().await?).await
    }
}

async fn read<T: DeserializeOwned>(response: Response) -> Result<T, RestError> {
    let body = response.bytes().await?;
    serde_json::from_slice(&body).map_err(|error| RestError::Unanswered(error.to_string()))
}

/// Reads an answer to its end, without which its connection could not be used again.
async fn drain(response: Response) -> Result<(), RestError> {
    response.bytes().await.ok();
    Ok(())
}

/// Makes a request, and again after a short pause if it fails in a way that may pass.
pub(super) async fn patiently<T, F>(request: impl Fn() -> F) -> Result<T, RestError>
where
    F: Future<Output = Result<T, RestError>>,
{
    for tries in 1..TRIES {
        let pause = match request().await {
            Err(RestError::Limited { pause, .. }) if pause <= LONGEST_PAUSE => pause,
            Err(error @ RestError::Limited { .. }) => return Err(error),
            Err(error) if error.is_passing() => Duration::from_millis(200) * tries,
            settled => return settled,
        };
        tokio::time::sleep(pause).await;
    }
    request().await
}

async fn accepted(response: Response) -> Result<Response, RestError> {
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let header = limiter::seconds(response.headers(), "retry-after");
    let body: Value = read(response).await.unwrap_or_default();
    let code = body["code"].as_i64().unwrap_or_default();
    if status == StatusCode::TOO_MANY_REQUESTS {
        let asked = body["retry_after"].as_f64().and_then(|s| Duration::try_from_secs_f64(s).ok());
        // A ban of the bot's address comes from Cloudflare, without Discord's own fields.
        let global = body["global"].as_bool().unwrap_or(true);
        let pause = asked.or(header).unwrap_or(LONGEST_PAUSE);
        return Err(RestError::Limited { pause, code, global });
    }
    let mut message = body["message"].as_str().unwrap_or("no reason given").to_owned();
    message.extend(body.get("errors").map(|errors| format!(" {errors}")));
    Err(RestError::Refused { status, code, message })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_replay_has_time_to_climb_a_slow_line() {
        let file = CreateAttachment::bytes(vec![0; 8 << 20], "replay.gif");
        let call = Call::with_file(LightMethod::Post, Route::Gateway, &(), Some(file));
        assert_eq!(call.timeout, Duration::from_secs(15 + 64));
    }
}
