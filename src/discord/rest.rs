//! A client for Discord's REST API, with timeouts, retries and rate limiting.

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

use super::DiscordConfig;
use super::rate_limiter::{self, Bucket, RateLimiter};

/// How long to wait for a response. serenity sets no timeout.
const TIMEOUT: Duration = Duration::from_secs(15);
/// The slowest upload that the timeout allows for, in bytes a second. At this speed a replay can
/// take a minute.
const MIN_UPLOAD_SPEED: usize = 128 << 10;
/// How often [`with_retries`] sends a request.
const MAX_ATTEMPTS: u32 = 3;
/// The delay before the first retry. It grows by as much with each attempt.
const RETRY_DELAY: Duration = Duration::from_millis(200);
/// The longest rate limit to sleep through. A longer one is returned as an error.
const MAX_WAIT: Duration = Duration::from_secs(5);

/// Why a request failed. It never holds the URL, which may contain an interaction token.
#[derive(Debug, thiserror::Error)]
pub(super) enum RestError {
    #[error("Discord answered {status}: {message}")]
    Status { status: StatusCode, code: i64, message: String },
    #[error("Discord asked for a pause of {retry_after:?}")]
    RateLimited { retry_after: Duration, code: i64, global: bool },
    #[error("no usable answer from Discord: {0}")]
    NoResponse(String),
}

impl RestError {
    /// Discord's JSON error code.
    pub fn code(&self) -> Option<i64> {
        match self {
            Self::Status { code, .. } | Self::RateLimited { code, .. } => Some(*code),
            Self::NoResponse(_) => None,
        }
    }

    /// Whether the route or its resource does not exist. A proxy or stand-in may lack a route, and
    /// answer 404, 405 or 501.
    pub fn is_not_found(&self) -> bool {
        matches!(
            self,
            Self::Status {
                status: StatusCode::NOT_FOUND
                    | StatusCode::METHOD_NOT_ALLOWED
                    | StatusCode::NOT_IMPLEMENTED,
                ..
            }
        )
    }

    /// Whether a retry may succeed.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Status { status, .. } => !status.is_client_error(),
            Self::RateLimited { .. } | Self::NoResponse(_) => true,
        }
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::NoResponse(format!("{:#}", anyhow::Error::new(error.without_url())))
    }
}

impl From<serenity::Error> for RestError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            error => Self::NoResponse(error.to_string()),
        }
    }
}

/// A request that has yet to be sent.
#[derive(Clone)]
pub(super) struct ApiRequest<'a> {
    inner: Request<'a>,
    timeout: Duration,
}

impl<'a> ApiRequest<'a> {
    pub fn without_body(method: LightMethod, route: Route<'a>) -> Self {
        Self { inner: Request::new(route, method), timeout: TIMEOUT }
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
        let upload_seconds = file.as_ref().map_or(0, |file| file.data.len() / MIN_UPLOAD_SPEED);
        let request = match file {
            None => request.body(Some(json.into_bytes())),
            Some(file) => request.multipart(Some(Multipart {
                upload: MultipartUpload::Attachments(vec![file]),
                fields: Vec::new(),
                payload_json: Some(json),
            })),
        };
        Self { inner: request, timeout: TIMEOUT + Duration::from_secs(upload_seconds as u64) }
    }
}

/// Sends requests to Discord, or to the configured proxy. Clones share one rate limiter.
#[derive(Clone)]
pub(super) struct RestClient {
    client: reqwest::Client,
    config: Arc<DiscordConfig>,
    limiter: Arc<RateLimiter>,
    /// The `Authorization` header.
    authorization: Arc<str>,
}

impl RestClient {
    pub fn new(config: DiscordConfig) -> Result<Self, RestError> {
        let client = reqwest::Client::builder().timeout(TIMEOUT);
        // Ignore `HTTP_PROXY`: the bot's token must go only to the URL that the operator
        // configured.
        let client = if config.api_url.is_some() { client.no_proxy() } else { client };
        Ok(Self {
            client: client.build()?,
            limiter: Arc::new(RateLimiter::new(config.requests_per_second)),
            authorization: format!("Bot {}", config.token).into(),
            config: Arc::new(config),
        })
    }

    /// A client for serenity and poise, with the same base URL and timeout. Once the bot is online
    /// they use it only for autocomplete, which like any interaction reply needs no rate limiter.
    pub fn for_serenity(&self) -> Http {
        let mut http = HttpBuilder::new(&self.config.token).client(self.client.clone());
        if let Some(url) = &self.config.api_url {
            http = http.proxy(url);
        }
        // serenity's rate limiter would ignore the proxy, and send to Discord.
        http.ratelimiter_disabled(true).build()
    }

    /// Sends a request once, within the rate limits, and parses the JSON response.
    pub async fn fetch<T: DeserializeOwned>(
        &self,
        request: ApiRequest<'_>,
    ) -> Result<T, RestError> {
        parse_json(self.execute_rate_limited(request).await?).await
    }

    /// Like [`Self::fetch`], but ignores the response's body.
    pub async fn send(&self, request: ApiRequest<'_>) -> Result<(), RestError> {
        drain(self.execute_rate_limited(request).await?).await;
        Ok(())
    }

    /// Like [`Self::send_reply_once`], but retries after a transient error.
    pub async fn send_reply(&self, request: ApiRequest<'_>) -> Result<(), RestError> {
        with_retries(|| self.send_reply_once(request.clone())).await
    }

    /// Sends a request that uses an interaction token. These are exempt from the global rate limit,
    /// so they bypass the rate limiter.
    pub async fn send_reply_once(&self, request: ApiRequest<'_>) -> Result<(), RestError> {
        drain(self.execute(request).await?).await;
        Ok(())
    }

    async fn execute_rate_limited(&self, request: ApiRequest<'_>) -> Result<Response, RestError> {
        let bucket = (*request.inner.method_ref(), request.inner.route_ref().ratelimiting_bucket());
        self.wait_for_rate_limits(bucket).await?;
        let result = self.execute(request).await;
        let now = Instant::now();
        match &result {
            Ok(response) => self.limiter.update_from_headers(bucket, response.headers(), now),
            Err(RestError::RateLimited { retry_after, global: true, .. }) => {
                self.limiter.block_all(*retry_after, now);
            }
            Err(_) => {}
        }
        result
    }

    /// Waits until a request in `bucket` may be sent. If it is blocked for longer than
    /// [`MAX_WAIT`], fails at once, so that the caller can schedule a retry.
    async fn wait_for_rate_limits(&self, bucket: Bucket) -> Result<(), RestError> {
        while let Some(retry_after) = self.limiter.blocked_for(bucket, Instant::now()) {
            if retry_after > MAX_WAIT {
                return Err(RestError::RateLimited { retry_after, code: 0, global: false });
            }
            tokio::time::sleep(retry_after).await;
        }
        let until_slot = self.limiter.reserve(Instant::now());
        if !until_slot.is_zero() {
            tokio::time::sleep(until_slot).await;
        }
        Ok(())
    }

    /// Sends the request now. Any status but 2xx is an error.
    async fn execute(&self, request: ApiRequest<'_>) -> Result<Response, RestError> {
        let base_url = self.config.api_url.as_deref();
        let builder = request.inner.build(&self.client, &self.authorization, base_url)?;
        let response = builder.timeout(request.timeout).send().await?;
        if response.status().is_success() { Ok(response) } else { Err(parse_error(response).await) }
    }
}

/// Calls `send` up to [`MAX_ATTEMPTS`] times, with a short delay after each transient error.
pub(super) async fn with_retries<T, F>(send: impl Fn() -> F) -> Result<T, RestError>
where
    F: Future<Output = Result<T, RestError>>,
{
    for attempt in 1..MAX_ATTEMPTS {
        let error = match send().await {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let delay = match error {
            RestError::RateLimited { retry_after, .. } => retry_after,
            _ => RETRY_DELAY * attempt,
        };
        if !error.is_transient() || delay > MAX_WAIT {
            return Err(error);
        }
        tokio::time::sleep(delay).await;
    }
    send().await
}

async fn parse_json<T: DeserializeOwned>(response: Response) -> Result<T, RestError> {
    let body = response.bytes().await?;
    serde_json::from_slice(&body).map_err(|error| RestError::NoResponse(error.to_string()))
}

/// Reads a response to its end, so that its connection can be reused. The request has succeeded
/// already, so a failure here does not matter.
async fn drain(response: Response) {
    response.bytes().await.ok();
}

/// The error that a response with a failure status describes.
async fn parse_error(response: Response) -> RestError {
    let status = response.status();
    let wait_in_header = rate_limiter::header_seconds(response.headers(), "retry-after");
    let body: Value = parse_json(response).await.unwrap_or_default();
    let code = body["code"].as_i64().unwrap_or_default();

    if status == StatusCode::TOO_MANY_REQUESTS {
        let seconds = body["retry_after"].as_f64();
        let wait_in_body = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let retry_after = wait_in_body.or(wait_in_header).unwrap_or(MAX_WAIT);
        // A 429 without Discord's fields is Cloudflare banning the bot's IP address: all must stop.
        let global = body["global"].as_bool().unwrap_or(true);
        return RestError::RateLimited { retry_after, code, global };
    }

    let mut message = body["message"].as_str().unwrap_or("no reason given").to_owned();
    if let Some(details) = body.get("errors") {
        message = format!("{message} {details}");
    }
    RestError::Status { status, code, message }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timeout_allows_for_uploading_the_largest_replay_slowly() {
        let file = CreateAttachment::bytes(vec![0; 8 << 20], "replay.gif");
        let request = ApiRequest::with_file(LightMethod::Post, Route::Gateway, &(), Some(file));
        assert_eq!(request.timeout, Duration::from_secs(15 + 64));
    }
}
