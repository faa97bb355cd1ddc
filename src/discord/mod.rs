//! The bot as Discord sees it: commands, components and the layout of messages.
//!
//! A command or a click becomes a [`handler::Handler`], who asks the [`Service`] and is shown a private
//! [`page::Page`]. Public messages and DMs are the table's to send, through the [`messenger`].

mod click;
mod commands;
mod connect;
mod draft;
mod gallery;
mod handler;
mod interaction;
mod limiter;
mod markup;
mod messenger;
mod page;
mod pages;
#[cfg(test)]
mod released_ids;
mod rest;
mod studio;
mod tickets;
mod tree;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::service::Service;
use connect::Connection;
use gallery::Gallery;
use rest::Rest;
use studio::Studio;
use tickets::Tickets;

/// The log target whose one warning quotes an event that it cannot read, tokens and all. The shard
/// reports the error too, so it can be silenced.
pub(crate) const INDISCREET_LOG: &str = "serenity::gateway::ws";

/// How to reach Discord.
pub(crate) struct Access {
    pub token: String,
    /// If there is one, every request goes there and none to Discord.
    pub api_url: Option<String>,
    /// The most requests that count against the global limit. With none, they are not paced.
    pub requests_per_second: Option<u32>,
}

/// What every interaction and delivery shares.
struct Bot {
    service: Service,
    rest: Rest,
    studio: Studio,
    gallery: Gallery,
    tickets: Tickets,
    /// The interactions that are being answered.
    visits: TaskTracker,
}

/// Runs the bot until `shutdown`, and then finishes what is in flight.
pub(crate) async fn run(
    access: Access,
    service: Service,
    shutdown: CancellationToken,
) -> anyhow::Result<()> {
    let bot = Arc::new(Bot {
        service,
        rest: Rest::new(access)?,
        studio: Studio::new()?,
        gallery: Gallery::new(),
        tickets: Tickets::default(),
        visits: TaskTracker::new(),
    });
    bot.service.set_online(false);
    let Some(connection) = shutdown.run_until_cancelled(Connection::prepare(bot.clone())).await
    else {
        return Ok(());
    };
    let mut connection = connection?;

    // The table outlasts the clicks in flight, so that what they change is still delivered.
    let closed = CancellationToken::new();
    let listen = async {
        let failure = shutdown.run_until_cancelled(connection.listen(&bot.service)).await;
        bot.visits.close();
        if failure.is_none() {
            tracing::info!("taking no more clicks");
        }
        bot.visits.wait().await;
        closed.cancel();
        failure
    };
    let (failure, ()) = tokio::join!(listen, bot.service.run(bot.clone(), closed.clone()));
    failure.map_or(Ok(()), Err)
}
