//! Running the bot: its log, its database, and graceful shutdown.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::runtime;
use tokio_util::sync::CancellationToken;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::config::{Config, LogFormat};
use super::monitor;
use crate::discord::{self, DiscordConfig};
use crate::rules::Rules;
use crate::service::{Clock, Randomness, Service, ServiceOptions};
use crate::store::Store;

/// How long work in flight may take once the bot is told to stop. The rest resumes at the next start.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(3500);
/// Unoptimised, answering a click comes near the default of 2 MiB. Unused stack takes no memory.
const STACK_BYTES: usize = 8 << 20;
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
/// For tests: a file that holds the seconds by which the bot's clock runs ahead.
const CLOCK_FILE: &str = "LUDO_CLOCK_FILE";
/// For tests: a number that makes the dice and the computer players repeatable.
const TEST_SEED: &str = "LUDO_TEST_SEED";

pub fn run(config: &Config) -> Result<()> {
    start_logging(config);
    for warning in &config.warnings {
        tracing::warn!("{warning}");
    }
    let discord_config = discord_config(config)?;
    let runtime =
        runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
    let outcome = runtime.block_on(serve(config, discord_config));
    // A search or a drawing that is still running has stored nothing, and is not waited for.
    runtime.shutdown_background();
    outcome
}

async fn serve(config: &Config, discord_config: DiscordConfig) -> Result<()> {
    let signal = stop_signal().context("cannot listen for signals")?;
    let database = std::path::absolute(&config.database)?;
    let (new, database) = (!database.exists(), database.display());
    let seed = std::env::var_os(TEST_SEED).unwrap_or_default();
    let randomness = randomness(&seed.to_string_lossy(), config.discord_api_url.is_some())?;
    let service = open_service(config, randomness).await?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %database, "starting");
    if new {
        tracing::info!("there was no such database, so this is a new one");
    }
    if let Ok(games @ 1..) = service.recovery.count().await {
        tracing::warn!(games, "some games are set aside; see `ludicrous-ludo set-aside`");
    }
    if let Some(address) = config.metrics_address {
        monitor::serve(address, service.clone()).await?;
    }

    let stop = CancellationToken::new();
    let bot = discord::run(discord_config, service.clone(), stop.clone());
    let overdue = async {
        signal.await;
        tracing::info!("stopping");
        stop.cancel();
        tokio::time::sleep(SHUTDOWN_TIMEOUT).await;
        tracing::warn!("some work did not finish, and will resume at the next start");
    };
    let outcome = tokio::select! {
        outcome = bot => outcome,
        () = overdue => Ok(()),
    };
    // If this is cut short, SQLite recovers from its write-ahead log at the next start.
    tokio::time::timeout(CLOSE_TIMEOUT, service.close()).await.ok();
    outcome.inspect(|()| tracing::info!("stopped"))
}

/// Runs `work` on a database that exists already, and that no bot is using.
pub(super) fn with_stopped_service<T>(
    config: &Config,
    work: impl AsyncFnOnce(&Service) -> Result<T>,
) -> Result<T> {
    ensure!(
        config.database.is_file(),
        "there is no database {}. Set LUDO_DATABASE to the file that the bot uses",
        config.database.display()
    );
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let service = open_service(config, Randomness::System).await?;
        let outcome = work(&service).await;
        service.close().await;
        outcome
    })
}

/// Fails if there is no token.
pub(super) fn discord_config(config: &Config) -> Result<DiscordConfig> {
    Ok(DiscordConfig {
        token: config.token()?,
        api_url: config.discord_api_url.clone(),
        requests_per_second: config.requests_per_second(),
    })
}

pub(super) fn clock() -> Clock {
    match std::env::var_os(CLOCK_FILE) {
        Some(file) => Clock::controlled_by(file.into()),
        None => Clock::default(),
    }
}

/// Opens the configured database, and builds the service on it.
pub(super) async fn open_service(config: &Config, randomness: Randomness) -> Result<Service> {
    let clock = clock();
    let (rules, limits, retention) = (Rules::newest(), config.limits, config.retention());
    let options = ServiceOptions { clock, randomness, rules, limits, retention };
    let database = std::path::absolute(&config.database)?;
    let service = async { Service::new(Store::open(&database).await?, options).await };
    service.await.with_context(|| format!("cannot use the database {}", database.display()))
}

/// Whoever knows the seed can predict every die and card, so it needs a custom API URL too.
fn randomness(value: &str, has_api_url: bool) -> Result<Randomness> {
    if value.trim().is_empty() {
        return Ok(Randomness::System);
    }
    if !has_api_url {
        tracing::warn!("{TEST_SEED} is ignored, as LUDO_DISCORD_API_URL is not set");
        return Ok(Randomness::System);
    }
    let seed = value.trim().parse().ok();
    let seed = seed.with_context(|| format!("{TEST_SEED}: expected a whole number, such as 7"))?;
    tracing::warn!("{TEST_SEED} is set, so dice and cards are predictable; use it only in tests");
    Ok(Randomness::Seeded(seed))
}

/// Libraries log only their warnings: their debug lines hold tokens and whole messages.
fn start_logging(config: &Config) {
    let filter = Targets::new()
        .with_default(config.log_level.min(Level::WARN))
        .with_target(env!("CARGO_CRATE_NAME"), config.log_level);
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = match config.log_format {
        LogFormat::Text => lines.with_ansi(colour).with_target(false).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
}

/// Listens from now on, so that a signal during start-up is not fatal.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_seed_is_ignored_without_a_custom_api_url() {
        assert!(matches!(randomness("7", true), Ok(Randomness::Seeded(7))));
        assert!(matches!(randomness("7", false), Ok(Randomness::System)));
        assert!(matches!(randomness("not a number", false), Ok(Randomness::System)));
    }
}
