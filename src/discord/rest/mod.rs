//! A client for Discord's REST API, with timeouts, retries and rate limiting.

mod error;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use reqwest::Response;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serenity::all::{
    ChannelId, CreateAttachment, Http, HttpBuilder, LightMethod, Multipart, MultipartUpload,
    Request, Route,
};

pub(super) use error::RestError;

use super::DiscordConfig;
use super::api_health::ApiHealth;
use super::rate_limiter::{Bucket, RateLimiter};
use crate::service::{Health, Nonce};
use error::parse_error;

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
/// A reply without a file that is not answered in this time counts as failing, until it is.
const SLOW_REPLY: Duration = Duration::from_secs(5);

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

    /// Posts a message. Discord answers a repeated `nonce` with the original, so a retry is safe.
    pub fn create_message(
        channel_id: ChannelId,
        (mut body, file): (Value, Option<CreateAttachment>),
        nonce: Nonce,
    ) -> Self {
        body["nonce"] = nonce.to_string().into();
        body["enforce_nonce"] = true.into();
        Self::with_file(LightMethod::Post, Route::ChannelMessages { channel_id }, &body, file)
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
    pub api_health: Arc<ApiHealth>,
    health: Arc<Health>,
    /// The `Authorization` header.
    authorization: Arc<str>,
}

impl RestClient {
    pub fn new(config: DiscordConfig, health: &Arc<Health>) -> Result<Self, RestError> {
        let client = reqwest::Client::builder().timeout(TIMEOUT);
        // Ignore `HTTP_PROXY`: the bot's token must go only to the URL that the operator
        // configured.
        let client = if config.api_url.is_some() { client.no_proxy() } else { client };
        Ok(Self {
            client: client.build()?,
            limiter: Arc::new(RateLimiter::new(config.requests_per_second)),
            api_health: Arc::new(ApiHealth::new(health)),
            health: health.clone(),
            authorization: format!("Bot {}", config.token).into(),
            config: Arc::new(config),
        })
    }

    pub fn token(&self) -> &str {
        &self.config.token
    }

    /// Whether so many requests are being sent that those which can wait should.
    pub fn is_busy(&self) -> bool {
        self.limiter.is_busy(self.health.clock.instant())
    }

    /// A client for poise, with the same base URL and timeout. It is used only for autocomplete,
    /// which like any interaction reply needs no rate limiter.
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

    /// Like [`Self::send`], and returns the time on the response's `Date` header.
    pub async fn fetch_date(
        &self,
        request: ApiRequest<'_>,
    ) -> Result<Option<SystemTime>, RestError> {
        let response = self.execute_rate_limited(request).await?;
        let date = response.headers().get("date").and_then(|date| date.to_str().ok());
        let date = date.and_then(|date| httpdate::parse_http_date(date).ok());
        drain(response).await;
        Ok(date)
    }

    /// Like [`Self::send_reply_once`], but retries after a transient error. Someone is waiting for
    /// this reply, so if it fails or hangs, deadlines stop.
    pub async fn send_reply(&self, request: ApiRequest<'_>) -> Result<(), RestError> {
        let sent_at = self.health.clock.now();
        let upload_time = request.timeout.saturating_sub(TIMEOUT);
        let mut sending = Box::pin(with_retries(|| self.send_reply_once(request.clone())));
        let result = match tokio::time::timeout(SLOW_REPLY + upload_time, &mut sending).await {
            Ok(result) => result,
            Err(_slow) => {
                self.api_health.record_failed_reply(sent_at);
                sending.await
            }
        };
        match &result {
            Err(error) if error.suggests_outage() => self.api_health.record_failed_reply(sent_at),
            _ => self.api_health.record_answered_reply(sent_at),
        }
        result
    }

    /// Sends a request that uses an interaction token. These are exempt from the global rate limit,
    /// so they bypass the rate limiter.
    pub async fn send_reply_once(&self, request: ApiRequest<'_>) -> Result<(), RestError> {
        drain(self.execute(request).await?).await;
        Ok(())
    }

    /// Like [`Self::send_reply_once`], and parses the JSON response.
    pub async fn fetch_reply<T: DeserializeOwned>(
        &self,
        request: ApiRequest<'_>,
    ) -> Result<T, RestError> {
        parse_json(self.execute(request).await?).await
    }

    async fn execute_rate_limited(&self, request: ApiRequest<'_>) -> Result<Response, RestError> {
        let clock = &self.health.clock;
        let bucket = (*request.inner.method_ref(), request.inner.route_ref().ratelimiting_bucket());
        self.wait_for_rate_limits(bucket).await?;
        let sent_at = clock.now();
        let result = self.execute(request).await;
        if let Ok(response) = &result {
            self.limiter.update_from_headers(bucket, response.headers(), clock.instant());
        }
        self.api_health.record_request(bucket, sent_at, result.as_ref().err());
        result
    }

    /// Waits until a request in `bucket` may be sent. If it is blocked for longer than
    /// [`MAX_WAIT`], fails at once, so that the caller can schedule a retry.
    async fn wait_for_rate_limits(&self, bucket: Bucket) -> Result<(), RestError> {
        let clock = &self.health.clock;
        loop {
            while let Some(retry_after) = self.limiter.blocked_for(bucket, clock.instant()) {
                if retry_after > MAX_WAIT {
                    let global = self.limiter.is_all_blocked(clock.instant());
                    return Err(RestError::RateLimited { retry_after, code: 0, global });
                }
                tokio::time::sleep(retry_after).await;
            }
            let until_slot = self.limiter.reserve(clock.instant());
            if !until_slot.is_zero() {
                tokio::time::sleep(until_slot).await;
            }
            // A request ahead in the queue may have met a limit meanwhile.
            if self.limiter.blocked_for(bucket, clock.instant()).is_none() {
                return Ok(());
            }
        }
    }

    /// Sends the request now. Any status but 2xx is an error.
    async fn execute(&self, request: ApiRequest<'_>) -> Result<Response, RestError> {
        let base_url = self.config.api_url.as_deref();
        let builder = request.inner.build(&self.client, &self.authorization, base_url)?;
        let response = builder.timeout(request.timeout).send().await?;
        if response.status().is_success() {
            return Ok(response);
        }
        let error = parse_error(response).await;
        if let RestError::RateLimited { retry_after, global: true, .. } = error {
            self.limiter.block_all(retry_after, self.health.clock.instant());
            self.api_health.record_outage(self.health.clock.now(), &error);
        }
        Err(error)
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
