//! The bot as Discord sees it: commands, components and the layout of messages.
//!
//! A command or a click becomes a [`guest::Guest`], who asks the [`Table`] and is shown a private
//! [`page::Page`]. Public messages and DMs are the table's to send, through the [`courier`].

mod click;
mod commands;
mod connect;
mod courier;
mod draft;
mod guest;
mod markup;
mod page;
mod pages;
mod rest;
mod studio;
mod tickets;
mod tree;
mod visit;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::table::Table;
use connect::Connection;
use rest::Rest;
use studio::Studio;
use tickets::Tickets;

/// What every interaction and delivery shares.
struct Bot {
    table: Table,
    rest: Rest,
    studio: Studio,
    tickets: Tickets,
    /// The interactions that are being answered.
    visits: TaskTracker,
}

/// Runs the bot until `shutdown`, and then finishes what is in flight.
///
/// With `api_url`, every request goes there in place of Discord.
pub(crate) async fn run(
    token: &str,
    api_url: Option<&str>,
    table: Table,
    shutdown: CancellationToken,
) -> anyhow::Result<()> {
    let bot = Arc::new(Bot {
        table,
        rest: Rest::new(token, api_url)?,
        studio: Studio::new(),
        tickets: Tickets::default(),
        visits: TaskTracker::new(),
    });
    bot.table.set_online(false);
    let Some(connection) = shutdown.run_until_cancelled(Connection::prepare(bot.clone())).await
    else {
        return Ok(());
    };
    let mut connection = connection?;

    // The table outlasts the clicks in flight, so that what they change is still delivered.
    let closed = CancellationToken::new();
    let listen = async {
        let failure = shutdown.run_until_cancelled(connection.listen(&bot.table)).await;
        bot.visits.close();
        bot.visits.wait().await;
        closed.cancel();
        failure
    };
    let (failure, ()) = tokio::join!(listen, bot.table.run(bot.clone(), closed.clone()));
    failure.map_or(Ok(()), Err)
}
