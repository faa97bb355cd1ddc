//! The settings, from the environment and the configuration file.

mod database;
mod path;
mod secret;
mod source;

use std::fmt;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tracing::Level;

use crate::service::Limits;
pub use secret::redact;
use secret::{show_token_file, show_url};
use source::{Source, env_var, read_text};

const NO_TOKEN: &str = "\
no Discord token is set.

To get one, open https://discord.com/developers/applications, choose New Application, then Bot,
then Reset Token. Set it as DISCORD_TOKEN, or as `token` in config.toml.

`ludicrous-ludo play` needs no token: it is the same game, in this terminal.";

/// Discord's global rate limit in requests a second, unless its support has raised it for a bot.
const GLOBAL_LIMIT: u32 = 50;

/// The form of the log's lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum LogFormat {
    Text,
    Json,
}

/// Every setting, as `config.example.toml` explains them. It displays without the token.
pub struct Config {
    file: Option<PathBuf>,
    token: Option<Token>,
    pub database: PathBuf,
    keep_finished_days: u32,
    pub limits: Limits,
    pub log_level: Level,
    pub log_format: LogFormat,
    pub metrics_address: Option<SocketAddr>,
    pub discord_api_url: Option<String>,
    requests_per_second: Option<u32>,
    /// What may be a mistake, but does not stop the bot.
    pub warnings: Vec<String>,
}

/// The bot's token. A token file is read only when the token is needed, so that `backup` can run
/// without permission to read it.
enum Token {
    Given(String),
    InFile(PathBuf),
}

impl Config {
    /// Reads `file`, or `config.toml` if there is one, and lets the environment override it.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let file = file.or(Some(Path::new("config.toml")).filter(|file| file.exists()));
        let mut source = Source::read(file)?;
        let limits = Limits::default();
        let mut count = |key, default| anyhow::Ok(source.get(key, count)?.unwrap_or(default));
        let config = Self {
            file: file.map(Path::to_owned),
            keep_finished_days: count("keep_finished_days", 90)?,
            limits: Limits {
                games_per_server: count("games_per_server", limits.games_per_server)?,
                games_per_person: count("games_per_person", limits.games_per_person)?,
                clicks_per_minute: count("clicks_per_minute", limits.clicks_per_minute)?,
            },
            token: token(&mut source)?,
            database: database::choose(&mut source)?,
            log_level: source.get("log_level", level)?.unwrap_or(Level::INFO),
            log_format: source.get("log_format", format)?.unwrap_or(LogFormat::Text),
            metrics_address: source.get("metrics_address", address)?.or(default_metrics_address()?),
            discord_api_url: source.get("discord_api_url", url)?,
            requests_per_second: source.get("requests_per_second", self::count)?,
            warnings: Vec::new(),
        };
        Ok(Self { warnings: source.finish()?, ..config })
    }

    /// The token, or how to get one.
    pub fn token(&self) -> Result<String> {
        match &self.token {
            None => bail!(NO_TOKEN),
            Some(Token::Given(token)) => Ok(token.clone()),
            Some(Token::InFile(path)) => (read_text(path))
                .and_then(|text| clean_token(&text).map_err(anyhow::Error::msg))
                .with_context(|| format!("the token file {}", show_token_file(path))),
        }
    }

    /// The rate limit for requests. By default it is Discord's global limit, or none behind a
    /// proxy, which is expected to do its own rate limiting.
    pub fn requests_per_second(&self) -> Option<u32> {
        self.requests_per_second.or(self.discord_api_url.is_none().then_some(GLOBAL_LIMIT))
    }

    /// How long a finished game is kept.
    pub fn retention(&self) -> Duration {
        Duration::from_hours(24) * self.keep_finished_days
    }
}

impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn or(value: Option<impl fmt::Display>, otherwise: &str) -> String {
            value.map_or(otherwise.to_owned(), |value| value.to_string())
        }
        let token = self.token.as_ref().map(|token| match token {
            Token::Given(_) => "set, not shown".to_owned(),
            Token::InFile(path) => format!("in {}", show_token_file(path)),
        });
        let settings: [(&str, &dyn fmt::Display); _] = [
            ("file", &or(self.file.as_deref().map(Path::display), "none")),
            ("token", &or(token, "not set")),
            ("database", &self.database.display()),
            ("keep_finished_days", &self.keep_finished_days),
            ("games_per_server", &self.limits.games_per_server),
            ("games_per_person", &self.limits.games_per_person),
            ("clicks_per_minute", &self.limits.clicks_per_minute),
            ("log_level", &self.log_level.as_str().to_lowercase()),
            ("log_format", &self.log_format),
            ("metrics_address", &or(self.metrics_address, "off")),
            (
                "discord_api_url",
                &or(self.discord_api_url.as_deref().map(show_url), "Discord's own"),
            ),
            ("requests_per_second", &or(self.requests_per_second(), "left to the proxy")),
        ];
        settings.iter().try_for_each(|(key, value)| writeln!(f, "{key:<20}{value}"))
    }
}

/// Reads `token` and `token_file`. If the environment sets either, both keys of the file are
/// ignored.
fn token(source: &mut Source) -> Result<Option<Token>> {
    source.override_together(["token", "token_file"]);
    match (source.get("token", clean_token)?, source.path("token_file")?) {
        (Some(_), Some(_)) => bail!("both a token and a token file are set; keep one"),
        (token, file) => Ok(token.map(Token::Given).or(file.map(Token::InFile))),
    }
}

/// The Docker image sets this for its health check. Unlike other variables, it yields to the file.
fn default_metrics_address() -> Result<Option<SocketAddr>> {
    let parsed = env_var("default_metrics_address")?.as_deref().map(address).transpose();
    parsed.map_err(|why| anyhow!("LUDO_DEFAULT_METRICS_ADDRESS: {why}"))
}

/// Strips the whitespace, quotes and prefixes that may be pasted with a token. The error never
/// quotes the token.
fn clean_token(pasted: &str) -> Result<String, String> {
    let padding = |c: char| c.is_whitespace() || "\"'`“”‘’\u{feff}\u{200b}".contains(c);
    let pasted = pasted.trim_matches(padding).trim_start_matches("DISCORD_TOKEN=");
    let token = match pasted.trim_matches(padding).split_once(char::is_whitespace) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("bot") => rest,
        _ => pasted,
    }
    .trim_matches(padding);
    if token.is_empty() || !token.chars().all(|c| c.is_ascii_graphic()) {
        return Err(
            "that is not a token, which is one word; copy it again from the Bot page".into()
        );
    }
    Ok(token.to_owned())
}

fn count(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| *count > 0);
    count.ok_or_else(|| expected("a whole number from 1 to 4294967295", text))
}

fn level(text: &str) -> Result<Level, String> {
    let levels = [Level::ERROR, Level::WARN, Level::INFO, Level::DEBUG];
    let level = levels.into_iter().find(|level| level.as_str().eq_ignore_ascii_case(text));
    level.ok_or_else(|| expected("error, warn, info or debug", text))
}

fn format(text: &str) -> Result<LogFormat, String> {
    text.parse().map_err(|_| expected("text or json", text))
}

fn address(text: &str) -> Result<SocketAddr, String> {
    text.parse().map_err(|_| expected("an IP address and a port, such as 127.0.0.1:9184", text))
}

fn url(text: &str) -> Result<String, String> {
    let url = reqwest::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    // The value is not quoted, as it may hold a password.
    let url = url.filter(|_| !text.contains(char::is_whitespace));
    let url = url.ok_or("expected a URL such as http://127.0.0.1:3000, and nothing after it")?;
    Ok(url.as_str().trim_end_matches('/').to_owned())
}

/// A long value is not quoted, as it may be a token under the wrong key.
fn expected(what: &str, found: &str) -> String {
    match found.len() {
        ..=30 => format!("expected {what}, found {found:?}"),
        _ => format!("expected {what}"),
    }
}

#[cfg(test)]
mod tests {
    use super::clean_token;

    #[test]
    fn a_pasted_token_loses_its_padding() {
        for pasted in [
            "a.b-c",
            "  a.b-c\r\n",
            "\"a.b-c\"",
            "'a.b-c'",
            "“a.b-c”",
            "Bot a.b-c",
            "DISCORD_TOKEN=\"a.b-c\"\n",
            " \"bot  a.b-c\" ",
            "Bot \"a.b-c\"",
            "\u{feff}a.b-c\u{a0}",
        ] {
            assert_eq!(clean_token(pasted).as_deref(), Ok("a.b-c"), "{pasted:?}");
        }
    }

    #[test]
    fn anything_but_one_word_is_no_token() {
        for pasted in ["", "\"\"", "paste it here", "a.b\nc.d", "a.b…"] {
            assert!(clean_token(pasted).is_err(), "{pasted:?}");
        }
    }
}
