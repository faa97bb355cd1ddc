//! The checks that post nothing: the token, latency, the clock, the portal, the commands and the
//! gateway.

use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;
use serenity::all::{LightMethod, Route};

use super::finding::Verdict::{Fail, Pass, Skip, Warn};
use super::finding::{Finding, REPORT_IT};
use crate::discord::application::{Application, RegisteredCommands};
use crate::discord::gateway::{Connection, Disconnect, GatewayInfo, TOKEN_REJECTED, op};
use crate::discord::rest::{ApiRequest, RestClient};
use crate::service::{Clock, Problem, Shard};

/// A click travels to the bot and its answer back, all within Discord's three seconds.
const SLOW_LATENCY: Duration = Duration::from_secs(1);
const UNUSABLE_LATENCY: Duration = Duration::from_millis(2500);
/// The `Date` header has whole seconds, and takes a while to arrive.
const MAX_CLOCK_ERROR_SECONDS: u64 = 30;

const NOT_SERVED: &str = "the proxy does not serve the route that would show it";

/// Returns whether Discord can be reached with the token, without which nothing else is checked.
pub(super) async fn check(
    rest: &RestClient,
    clock: &Clock,
    bot_is_running: bool,
    report: &dyn Fn(Finding),
) -> bool {
    let found = tokio::try_join!(GatewayInfo::fetch(rest), Application::fetch(rest));
    let (gateway, application) = match found {
        Ok(found) => found,
        Err(error) => {
            report(Finding::refused("token", &error));
            return false;
        }
    };
    report(match &application {
        Some(Application { id, .. }) => {
            Finding::new(Pass, "token", format!("Discord accepts it, for application {id}"))
        }
        None => Finding::new(Skip, "token", NOT_SERVED),
    });

    let started = Instant::now();
    match rest.fetch_date(ApiRequest::without_body(LightMethod::Get, Route::Gateway)).await {
        Ok(date) => {
            report(latency(started.elapsed()));
            report(clock_error(clock, date));
        }
        Err(error) => report(Finding::refused("latency", &error)),
    }

    if let Some(application) = &application {
        report(portal(application));
        report(commands(rest, application, bot_is_running).await);
    } else {
        report(Finding::new(Skip, "portal", NOT_SERVED));
        report(Finding::new(Skip, "commands", NOT_SERVED));
    }
    report(gateway_connection(rest, &gateway, bot_is_running).await);
    true
}

fn latency(took: Duration) -> Finding {
    let measured = format!("a request took {} ms", took.as_millis());
    if took < SLOW_LATENCY {
        return Finding::new(Pass, "latency", measured);
    }
    let verdict = if took < UNUSABLE_LATENCY { Warn } else { Fail };
    let remedy = "a click must be answered in 3 seconds, so use a host with a faster connection";
    Finding::new(verdict, "latency", format!("{measured}; {remedy}"))
}

fn clock_error(clock: &Clock, discord: Option<SystemTime>) -> Finding {
    let Some(discord) = discord.and_then(|date| date.duration_since(SystemTime::UNIX_EPOCH).ok())
    else {
        return Finding::new(Skip, "clock", "the answer had no Date header");
    };
    let ahead = clock.unix_millis() / 1000 - discord.as_secs().cast_signed();
    let seconds = ahead.unsigned_abs();
    if seconds <= MAX_CLOCK_ERROR_SECONDS {
        return Finding::new(Pass, "clock", format!("{seconds} s from Discord's"));
    }
    let side = if ahead > 0 { "ahead of" } else { "behind" };
    let remedy = "messages will show wrong deadlines, so turn on time synchronisation (NTP)";
    Finding::new(Fail, "clock", format!("{seconds} s {side} Discord's; {remedy}"))
}

fn portal(application: &Application) -> Finding {
    if application.has_interactions_endpoint() {
        Finding::new(Fail, "portal", Problem::InteractionsEndpoint.to_string())
    } else if application.requires_code_grant() {
        let detail = "the invite link will not work; turn off Requires OAuth2 Code Grant on the Bot \
            page at https://discord.com/developers/applications";
        Finding::new(Fail, "portal", detail)
    } else {
        Finding::new(Pass, "portal", "no Interactions Endpoint URL, and no code grant")
    }
}

async fn commands(rest: &RestClient, application: &Application, bot_is_running: bool) -> Finding {
    let registered = match RegisteredCommands::fetch(rest, application.id).await {
        Ok(Some(registered)) => registered,
        Ok(None) => return Finding::new(Skip, "commands", NOT_SERVED),
        Err(error) => return Finding::refused("commands", &error),
    };
    if registered.are_current() {
        Finding::new(Pass, "commands", "Discord has this version's")
    } else if registered.is_empty() && !bot_is_running {
        Finding::new(Warn, "commands", "none yet; the bot registers them when it starts")
    } else {
        let detail = "Discord does not have this version's; restart the bot, and look in its log \
            for \"cannot register the commands\"";
        Finding::new(Fail, "commands", detail)
    }
}

async fn gateway_connection(
    rest: &RestClient,
    info: &GatewayInfo,
    bot_is_running: bool,
) -> Finding {
    let wait = info.time_until_logins();
    if let Some(wait) = wait
        && !bot_is_running
    {
        let minutes = wait.as_secs().div_ceil(60);
        let detail = format!(
            "today's logins are nearly used up, so the bot would wait {minutes} min to start; find \
             out what keeps restarting it"
        );
        return Finding::new(Fail, "gateway", detail);
    }
    match heartbeat(rest, info, !bot_is_running).await {
        Ok(took) => {
            let login = if bot_is_running { "no login, as the bot runs" } else { "logged in" };
            let detail = format!("{login}; a heartbeat was answered in {} ms", took.as_millis());
            Finding::new(Pass, "gateway", detail)
        }
        Err(why) => {
            let remedy = match why {
                _ if why.is_token_rejected() => TOKEN_REJECTED,
                Disconnect::Closed(4010..=4014) => REPORT_IT,
                _ => "check that no firewall or proxy blocks WebSockets, and try again",
            };
            Finding::new(Fail, "gateway", format!("{why}; {remedy}"))
        }
    }
}

/// Connects, and returns how long a heartbeat took.
async fn heartbeat(
    rest: &RestClient,
    info: &GatewayInfo,
    log_in: bool,
) -> Result<Duration, Disconnect> {
    let mut connection = Connection::open(&info.url).await?;
    let mut sequence = None;
    if log_in {
        connection.identify(rest.token(), Shard { index: 0, count: info.shards() }).await?;
        let ready = connection.wait_for("the login", |got| got.event.as_deref() == Some("READY"));
        sequence = ready.await?.sequence;
    }
    let sent = Instant::now();
    connection.send(op::HEARTBEAT, Value::from(sequence)).await?;
    connection.wait_for("a heartbeat", |got| got.op == op::HEARTBEAT_ACK).await?;
    let took = sent.elapsed();
    connection.close().await;
    Ok(took)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latency_warns_from_one_second_and_fails_near_discords_three() {
        let verdicts = [200, 1200, 2800].map(|ms| latency(Duration::from_millis(ms)).verdict);
        assert_eq!(verdicts, [Pass, Warn, Fail]);
    }
}
