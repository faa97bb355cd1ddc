//! Counts requests, and decides which of them get an injected fault.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use serenity::all::ChannelId;

use super::Route;
use super::request::Request;

const GLOBAL_LIMIT: usize = 50;
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// 429, with the time to wait.
    RateLimit(Duration),
    /// 429 for all of the bot's requests, and not only this route's.
    GlobalLimit(Duration),
    /// 429 with the code 30046: too many edits of messages over an hour old.
    OldEditLimit(Duration),
    /// 401, as after the token has been reset.
    Unauthorized,
    /// 500.
    ServerError,
    /// 502, as an HTML page.
    BadGateway,
    /// 503.
    Unavailable,
    /// Cloudflare's 429: an HTML page, with the time to wait in a header.
    HtmlRateLimit(Duration),
    /// Cloudflare's 403: an HTML page, with no Discord code.
    HtmlForbidden,
    /// 403 with the code 400001: the server's uploads are limited.
    UploadsLimited,
    /// 400 with the code 50035, although the body is valid. It is not a violation.
    InvalidBody,
    /// The request has no effect, and is never answered.
    Hang,
    /// The request takes effect, and is never answered.
    ApplyThenHang,
}

#[derive(Default)]
pub struct Traffic {
    pub global_calls: usize,
    pub invalid_calls: usize,
    /// The bytes of all uploaded files.
    pub uploaded: usize,
    /// How long each interaction waited for its first response.
    pub acknowledgements: Vec<Duration>,
    pub planned: Vec<PlannedFault>,
    /// The fault that every request gets.
    pub outage: Option<Fault>,
    /// The fault that every request with a file gets.
    pub upload_fault: Option<Fault>,
    calls: HashMap<Route, usize>,
    last_second: VecDeque<Instant>,
}

pub struct PlannedFault {
    route: Route,
    channel: Option<ChannelId>,
    times: usize,
    fault: Fault,
}

impl Traffic {
    pub fn calls(&self, route: Route) -> usize {
        self.calls.get(&route).copied().unwrap_or_default()
    }

    pub fn plan(&mut self, route: Route, channel: Option<ChannelId>, times: usize, fault: Fault) {
        if times > 0 {
            self.planned.push(PlannedFault { route, channel, times, fault });
        }
    }

    /// Counts a request, and returns the fault to inject into it, if any.
    pub(super) fn record_request(&mut self, request: &Request, limit_rate: bool) -> Option<Fault> {
        *self.calls.entry(request.route).or_default() += 1;
        self.uploaded += request.uploads.iter().map(|upload| upload.bytes.len()).sum::<usize>();
        if !request.route.is_interaction() {
            self.global_calls += 1;
            if limit_rate && let Some(wait) = self.global_retry_after(request.arrived) {
                return Some(Fault::GlobalLimit(wait));
            }
        }
        if self.outage.is_some() {
            return self.outage;
        } else if self.upload_fault.is_some() && !request.uploads.is_empty() {
            return self.upload_fault;
        }
        let index = self.planned.iter().position(|planned| {
            planned.route == request.route
                && planned.channel.is_none_or(|id| request.parameters.contains(&id.to_string()))
        })?;
        let planned = &mut self.planned[index];
        let fault = planned.fault;
        planned.times -= 1;
        self.planned.retain(|planned| planned.times > 0);
        Some(fault)
    }

    /// Applies the global rate limit: returns how long to wait if the last second is already full.
    fn global_retry_after(&mut self, now: Instant) -> Option<Duration> {
        self.last_second.retain(|&then| now < then + SECOND);
        if self.last_second.len() >= GLOBAL_LIMIT {
            return Some(self.last_second[0] + SECOND - now);
        }
        self.last_second.push_back(now);
        None
    }
}
