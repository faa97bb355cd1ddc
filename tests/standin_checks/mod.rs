//! Checks the stand-in itself, against serenity's own client.

mod gateway;
mod interactions;
mod rest;

use serenity::all::{ChannelId, Error, GuildId, Http, HttpBuilder, HttpError};

use crate::standin::{Discord, Person, TOKEN};

/// One server with one channel and one member.
struct Harness {
    discord: Discord,
    http: Http,
    server: GuildId,
    channel: ChannelId,
    ada: Person,
}

impl Harness {
    async fn new() -> Self {
        let discord = Discord::start().await;
        let server = discord.server();
        Self {
            http: http(&discord, TOKEN),
            server,
            channel: discord.channel(server),
            ada: discord.member(server, "ada"),
            discord,
        }
    }

    /// Asserts that a request failed with this error code, and was recorded as a violation.
    #[track_caller]
    fn assert_violation<T>(&self, result: serenity::Result<T>, expected: isize) {
        let violations = self.discord.take_violations();
        assert_eq!((code(result), violations.len()), (expected, 1), "{violations:?}");
    }
}

/// An HTTP client for the stand-in. The rate limiter must be off, or serenity ignores the proxy and
/// calls the real Discord.
fn http(discord: &Discord, token: &str) -> Http {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let builder = HttpBuilder::new(token).client(client);
    builder.proxy(discord.url()).ratelimiter_disabled(true).build()
}

/// Discord's error code, or the HTTP status where there is none.
#[track_caller]
fn code<T>(result: serenity::Result<T>) -> isize {
    match result {
        Err(Error::Http(HttpError::UnsuccessfulRequest(response))) => match response.error.code {
            0 => response.status_code.as_u16() as isize,
            code => code,
        },
        Err(other) => panic!("not a refusal: {other:?}"),
        Ok(_) => panic!("the request was accepted"),
    }
}
