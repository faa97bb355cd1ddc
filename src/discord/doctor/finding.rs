//! The result of one check, and the remedies for Discord's errors.

use std::fmt;

use reqwest::StatusCode;

use crate::discord::gateway::TOKEN_REJECTED;
use crate::discord::markup::single_line;
use crate::discord::rest::RestError;

/// The remedy for anything that only a change to the bot can mend.
pub(super) const REPORT_IT: &str = "send this output to the bot's developers";

/// How a check went. Only a failure makes the doctor exit with 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub(crate) enum Verdict {
    #[strum(to_string = "ok")]
    Pass,
    /// It could not be checked.
    #[strum(to_string = "skip")]
    Skip,
    /// The bot works, but less well than it could.
    #[strum(to_string = "warn")]
    Warn,
    #[strum(to_string = "FAIL")]
    Fail,
}

/// One line of the doctor's output.
pub(crate) struct Finding {
    pub verdict: Verdict,
    check: &'static str,
    detail: String,
}

impl Finding {
    pub fn new(verdict: Verdict, check: &'static str, detail: impl Into<String>) -> Self {
        Self { verdict, check, detail: detail.into() }
    }

    /// A failure that gives Discord's answer, and what to do about it.
    pub(super) fn refused(check: &'static str, error: &RestError) -> Self {
        Self::new(Verdict::Fail, check, format!("{error}; {}", remedy(error)))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<6}{:<14}{}", self.verdict.to_string(), self.check, single_line(&self.detail))
    }
}

fn remedy(error: &RestError) -> &'static str {
    let (status, code) = match *error {
        RestError::Status { status, code, .. } => (status, code),
        RestError::RateLimited { .. } => {
            return "wait that long, and stop any other program that uses this token or IP address";
        }
        RestError::NoResponse(_) => {
            return "check this machine's network, DNS and clock, and discord_api_url if it is set";
        }
    };
    match (status, code) {
        (StatusCode::UNAUTHORIZED, _) => TOKEN_REJECTED,
        (_, 10003) => "turn on Developer Mode in Discord, and copy the channel's id from its menu",
        (_, 50001) => "invite the bot to that server, and let it view the channel",
        (_, 50013) => "allow the bot Send Messages, Embed Links and Attach Files in the channel",
        (_, 50083 | 160005) => "unlock the thread, or name another channel",
        (_, 400001) => "Discord has limited that server's uploads; ask its support, or wait",
        (StatusCode::FORBIDDEN, 0 | 40333) => {
            "Cloudflare blocks this IP address; wait, or move the bot to another host"
        }
        (StatusCode::NOT_FOUND, 0) => "check discord_api_url",
        _ if status.is_server_error() => "see https://discordstatus.com, and try again later",
        _ => REPORT_IT,
    }
}
