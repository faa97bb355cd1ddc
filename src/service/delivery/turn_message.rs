//! The one message with buttons in a game's channel: its lobby, its current turn or its result.

use std::time::Duration;

use super::context::{DeliveryResult, Pass, hash};
use super::messenger::{SendError, TurnMessage};
use super::pings;
use crate::service::game::{MessageRef, Nonce, PostAttempt, PostedVersion, StoredGame};
use crate::service::preferences::Notify;
use crate::store::{MessageId, UserId};

/// If failures delay a ping by more than this, the people pinged get their full time again.
const LATE_PING: Duration = Duration::from_secs(60);
/// The most history that one message reads. A player could add any amount by choosing and undoing.
const MAX_ENTRIES_READ: u32 = 256;
/// Discord remembers a nonce for "a few minutes". After this long, we do not rely on it.
pub(in crate::service) const NONCE_LIFETIME_MS: i64 = 60_000;

/// Posts a new turn message, edits the current one, or does nothing if that is up to date.
pub(super) async fn deliver(pass: &mut Pass<'_>) -> DeliveryResult {
    let channel = pass.stored.location.channel;
    // First finish any post whose outcome is unknown, unless the game has left that channel.
    if let Some(attempt) = pass.state.posting {
        if attempt.channel == channel {
            post(pass, attempt).await?;
        }
        pass.state.posting = None;
    }

    let wanted = wanted_version(pass);
    if let Some((current, posted)) = pass.state.posted
        && posted.pings == wanted.pings
        && posted.reposts == wanted.reposts
        // An edit notifies nobody, so someone whose DM failed needs a new message.
        && pass.state.pings_in_channel().is_empty()
    {
        if posted.content_hash == wanted.content_hash {
            return Ok(());
        }
        let mut content = compose(pass, mentions_to_keep(pass).await).await?;
        content.content_unknown = posted.content_hash.is_none();
        match pass.request(pass.messenger.edit_turn_message(&content, current.message)).await {
            Ok(()) => {
                pass.state.posted = Some((current, wanted));
                return Ok(());
            }
            // It is gone, so post a new one.
            Err(SendError::Deleted) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let started_at = pass.clock.unix_millis();
    post(pass, PostAttempt { nonce: Nonce::random(), started_at, channel, version: wanted }).await
}

/// Removes the buttons from earlier turn messages. One that can never be edited is skipped.
pub(super) async fn remove_old_buttons(pass: &mut Pass<'_>) -> DeliveryResult {
    while let Some(&message) = pass.state.with_old_buttons.last() {
        if let Err(error) = pass.request(pass.messenger.remove_buttons(message)).await
            && !error.is_permanent()
        {
            return Err(error.into());
        }
        pass.state.with_old_buttons.pop();
    }
    Ok(())
}

/// Makes or retries a post, and records the message.
async fn post(pass: &mut Pass<'_>, attempt: PostAttempt) -> DeliveryResult {
    let previous = pass.state.posted;
    let wanted = wanted_version(pass);
    // If the game has moved on, we resend only to learn the message id. Don't ping: the next post
    // will.
    let is_current = attempt.version.pings == wanted.pings;
    let ping = if is_current { pass.state.pings_in_channel() } else { Vec::new() };
    let starts_a_wait = previous.is_none_or(|(_, posted)| posted.pings != wanted.pings);
    let should_ping = is_current && (starts_a_wait || !ping.is_empty());

    pass.state.posting = Some(attempt);
    pass.save().await?;
    let message = match find_earlier_post(pass, attempt).await? {
        Some(message) => message,
        None => send(pass, attempt, ping).await?,
    };
    pass.state.posting = None;

    let mut version = attempt.version;
    if version.content_hash != wanted.content_hash {
        // The message shows either the first attempt's content or this one's.
        version.content_hash = None;
    }
    if is_current {
        // This post also serves any request for a repost that came meanwhile.
        version.reposts = wanted.reposts;
        pass.state.pings.retain(|ping| ping.by_dm);
    }
    pass.state.posted = Some((MessageRef { channel: attempt.channel, message }, version));
    if let Some((replaced, _)) = previous {
        pass.state.with_old_buttons.push(replaced);
    }

    let now = pass.clock.now();
    let is_late = pass.state.backoff.is_some_and(|backoff| now.since(backoff.since) > LATE_PING);
    if should_ping && is_late {
        pass.state.backoff = None;
        let change = pass.update_game(|update| {
            update.restart_timers();
            Ok(())
        });
        return change.await;
    }
    pass.save().await
}

/// Sends the post. If an earlier try with its nonce arrived, Discord returns that message.
async fn send(
    pass: &mut Pass<'_>,
    attempt: PostAttempt,
    ping: Vec<UserId>,
) -> DeliveryResult<MessageId> {
    let content = compose(pass, ping).await?;
    let outcome = pass.request(pass.messenger.post_turn_message(&content, attempt.nonce)).await;
    if outcome.is_err_and(SendError::is_permanent) {
        // It certainly did not arrive, so there is nothing to retry.
        pass.state.posting = None;
    }
    Ok(outcome?)
}

/// Searches the channel for the message of an attempt whose nonce Discord may have forgotten.
async fn find_earlier_post(
    pass: &Pass<'_>,
    attempt: PostAttempt,
) -> Result<Option<MessageId>, SendError> {
    if pass.clock.unix_millis() - attempt.started_at < NONCE_LIFETIME_MS {
        return Ok(None);
    }
    // Ids grow with time, so only one above the last recorded can be the attempt's.
    let newest = newest_in_channel(pass).await?;
    Ok(if newest > pass.stored.message() { newest } else { None })
}

/// The game's newest turn message in its channel. There is none if the bot may not read there.
pub(super) async fn newest_in_channel(pass: &Pass<'_>) -> Result<Option<MessageId>, SendError> {
    match pass.request(pass.messenger.find_turn_message(pass.stored)).await {
        Err(error) if error.is_permanent() => Ok(None),
        outcome => outcome,
    }
}

/// What the turn message should show now.
fn wanted_version(pass: &Pass<'_>) -> PostedVersion {
    let planned = &pass.stored.turn_message;
    // If a planned message was never posted, this one shows its history too.
    let first_unshown = match pass.state.posted {
        None => 0,
        Some((_, posted)) if posted.next_from == planned.next_from => posted.from,
        Some((_, posted)) => posted.next_from,
    };
    PostedVersion {
        pings: planned.pings,
        reposts: planned.reposts,
        content_hash: Some(content_hash(pass.stored)),
        from: planned.from.min(first_unshown),
        next_from: planned.next_from,
    }
}

/// Hashes all that is public and nothing else, so that an edit never reveals a private choice.
pub(super) fn content_hash(stored: &StoredGame) -> u64 {
    // A finished game's message is not edited, even when one of its players is forgotten.
    if !stored.is_open() {
        return hash(&stored.stage);
    }
    let mut players = Vec::new();
    for player in &stored.players {
        let question = player.question.map(|question| (question.prompt, question.public));
        let deadline = stored.deadline(player.seat);
        players.push((&player.holder, player.sheet, player.absence, question, deadline));
    }
    if stored.is_challenge() {
        return hash(&(players, stored.challenged()));
    }
    if stored.position().is_none() {
        return hash(&(players, stored.pace, stored.server_wait));
    }
    hash(&(stored.paused, stored.position(), players, stored.turn_message.public_entries))
}

/// The content of the turn message as it should be now.
pub(super) async fn compose<'a>(
    pass: &Pass<'a>,
    ping: Vec<UserId>,
) -> DeliveryResult<TurnMessage<'a>> {
    let stored = pass.stored;
    let from = wanted_version(pass).from.max(stored.entries.saturating_sub(MAX_ENTRIES_READ));
    let recent = pass.entries(from, None).await?;
    let catch_up = pass.retry_failed_read(pass.history.catch_up_from(stored, from).await)?;
    let (mut history, mut frames) = (Vec::new(), Vec::new());
    if !stored.is_open() {
        history = pass.entries(0, None).await?;
        frames = pass.retry_failed_read(pass.store.frames(stored.id).await.map_err(Into::into))?;
    }
    Ok(TurnMessage { stored, recent, catch_up, ping, history, frames, content_unknown: false })
}

/// Whom an edit must go on mentioning. Otherwise Discord takes away their highlight and their badge.
async fn mentions_to_keep(pass: &Pass<'_>) -> Vec<UserId> {
    let mut users = Vec::new();
    for user in pings::people_to_notify(pass) {
        let is_held = pass.state.held_pings.iter().any(|ping| ping.user == user);
        if !is_held && pass.notify_by(user).await == Notify::Channel {
            users.push(user);
        }
    }
    users
}
