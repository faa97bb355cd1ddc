//! `ludicrous-ludo doctor`: checks, against Discord itself, what the bot assumes of it.
//!
//! It uses the bot's own REST client, gateway connection and pages, so what passes here works there.

mod channel;
mod connection;
mod finding;
mod samples;

use std::sync::Arc;

pub(crate) use finding::{Finding, Verdict};

use super::DiscordConfig;
use super::rest::RestClient;
use crate::service::{ChannelId, Clock, Health};

/// What to check.
pub(crate) struct DoctorOptions {
    pub config: DiscordConfig,
    pub clock: Clock,
    /// Whether a bot runs on the configured database. The doctor then does not log in beside it.
    pub bot_is_running: bool,
    /// Where to post sample messages, if anywhere.
    pub channel: Option<ChannelId>,
}

/// Runs the checks, and passes each finding to `report` as soon as it is known.
pub(crate) async fn run(options: DoctorOptions, report: &dyn Fn(Finding)) -> anyhow::Result<()> {
    let clock = Arc::new(options.clock);
    let rest = RestClient::new(options.config, &Health::new(clock.clone()))?;
    let is_reachable = connection::check(&rest, &clock, options.bot_is_running, report).await;
    if is_reachable && let Some(channel) = options.channel {
        channel::check(&rest, channel, report).await?;
    }
    Ok(())
}
