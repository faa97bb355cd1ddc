//! The one message with buttons in a game's channel: its lobby, its current turn or its result.

use std::time::Duration;

use super::context::{DeliveryResult, Pass, hash};
use super::messenger::{SendError, TurnMessage};
use crate::service::game::{MessageRef, Nonce, PostAttempt, PostedVersion, StoredGame};
use crate::service::preferences::Notify;
use crate::store::{MessageId, UserId};

/// If failures delay a ping by more than this, the people pinged get their full time again.
const LATE_PING: Duration = Duration::from_secs(60);
/// Discord remembers a nonce for "a few minutes". After this long, we do not rely on it.
const NONCE_LIFETIME_MS: i64 = 60_000;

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
    {
        if posted.content_hash == wanted.content_hash {
            return Ok(());
        }
        let mut content = compose(pass, wanted, Vec::new()).await;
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
    let already_pinged = previous.is_some_and(|(_, posted)| posted.pings == wanted.pings);
    // If the game has moved on, we resend only to learn the message id. Don't ping: the next post
    // will.
    let is_current = attempt.version.pings == wanted.pings;
    let should_ping = is_current && !already_pinged;

    pass.state.posting = Some(attempt);
    pass.save().await?;
    let message = match find_earlier_post(pass, attempt).await? {
        Some(message) => message,
        None => send(pass, attempt, wanted, should_ping).await?,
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
    version: PostedVersion,
    should_ping: bool,
) -> Result<MessageId, SendError> {
    let ping = if should_ping { users_to_ping(pass).await } else { Vec::new() };
    let content = compose(pass, version, ping).await;
    let outcome = pass.request(pass.messenger.post_turn_message(&content, attempt.nonce)).await;
    if outcome.is_err_and(SendError::is_permanent) {
        // It certainly did not arrive, so there is nothing to retry.
        pass.state.posting = None;
    }
    outcome
}

/// Searches the channel for the message of an attempt whose nonce Discord may have forgotten.
async fn find_earlier_post(
    pass: &Pass<'_>,
    attempt: PostAttempt,
) -> Result<Option<MessageId>, SendError> {
    if pass.clock.unix_millis() - attempt.started_at < NONCE_LIFETIME_MS {
        return Ok(None);
    }
    match pass.request(pass.messenger.find_turn_message(pass.stored)).await {
        // Ids grow with time, so only one above the last recorded can be the attempt's.
        Ok(found) if found > pass.stored.message() => Ok(found),
        Ok(_) => Ok(None),
        Err(error) if error.is_permanent() => Ok(None),
        Err(error) => Err(error),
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
fn content_hash(stored: &StoredGame) -> u64 {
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
    hash(&(stored.paused, stored.position(), players, stored.turn_message.public_entries))
}

async fn compose<'a>(
    pass: &Pass<'a>,
    version: PostedVersion,
    ping: Vec<UserId>,
) -> TurnMessage<'a> {
    let stored = pass.stored;
    let recent = pass.entries(version.from, None).await;
    let (mut history, mut frames) = (Vec::new(), Vec::new());
    if !stored.is_open() {
        history = pass.entries(0, None).await;
        frames = pass.store.frames(stored.id).await.unwrap_or_default();
    }
    TurnMessage { stored, recent, ping, history, frames, content_unknown: false }
}

async fn users_to_ping(pass: &Pass<'_>) -> Vec<UserId> {
    let mut users = Vec::new();
    for user in pass.stored.users() {
        if pass.must_act(user) && pass.notify_by(user).await == Notify::Channel {
            users.push(user);
        }
    }
    users
}
