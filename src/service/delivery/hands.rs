//! The DM that each player has for each game. It shows their cards, and at the end the result. For
//! someone who is notified by DM, it also shows their turn.

use super::context::{DeliveryResult, Pass, hash};
use super::messenger::{HandMessage, SendError};
use super::turn_message;
use crate::rules::{Prompt, View};
use crate::service::game::{HistoryEntry, MessageRef, Nonce, Player, SentHand, StoredGame};
use crate::service::preferences::Notify;
use crate::store::UserId;
use crate::text;

/// After this many later DMs from the bot, a hand has scrolled out of sight, and is sent again
/// instead of edited. The person's own messages cannot be counted without the message intent.
const MESSAGES_UNTIL_OUT_OF_SIGHT: u32 = 3;

/// Brings each hand up to date, and deletes the messages that were replaced.
pub(super) async fn deliver(pass: &mut Pass<'_>) -> DeliveryResult {
    if pass.state.dms_blocked_until.is_some() {
        return Ok(());
    }
    drop_unseated_players(pass);
    update_all(pass).await?;
    delete_replaced(pass).await
}

fn drop_unseated_players(pass: &mut Pass<'_>) {
    let stored = pass.stored;
    for dm in pass.state.dms.extract_if(.., |dm| stored.seat_of(dm.user).is_none()) {
        if let Some(sent) = dm.sent {
            pass.state.to_delete.push(sent.message);
        }
    }
}

/// Tries every player, even if one player's DM fails.
async fn update_all(pass: &mut Pass<'_>) -> DeliveryResult {
    let stored = pass.stored;
    for player in &stored.players {
        let (Some(user), Some(view)) = (player.user(), stored.view(player.seat)) else {
            continue;
        };
        if let Err(error) = update_one(pass, user, player, view).await {
            pass.record_dm_failure(user, error).await?;
        }
    }
    Ok(())
}

async fn update_one<'a>(
    pass: &mut Pass<'a>,
    user: UserId,
    player: &Player,
    view: View<'a>,
) -> DeliveryResult {
    let (stored, now) = (pass.stored, pass.clock.now());
    let dm = *pass.state.dm(user);
    let in_play = stored.is_open() && stored.is_playing(player) && !player.is_claimable();
    let mut requested = in_play && dm.resends != player.resends;
    // The news that a rival has moved the game notifies them.
    if requested && player.left_behind && pass.must_hold_for(user).await {
        requested = false;
    }
    let may_have_opened = in_play && dm.retry_at.is_none_or(|at| at <= now);
    if dm.closed && !requested && !may_have_opened {
        return Ok(());
    }
    // An edit notifies nobody, so a ping needs a new message.
    let ping = pass.state.ping_by_dm(user);
    let needs_new_message = ping.is_some() || requested || dm.closed || dm.sending.is_some();
    if !in_play && !needs_new_message && dm.sent.is_none() {
        return Ok(());
    }
    let editable = if needs_new_message { None } else { dm.sent };

    let shows_turn = pass.must_act(user)
        && !stored.is_practice()
        && (ping.is_some() || pass.preferred_way(user).await == Notify::Dm);
    let content_hash = content_hash(stored, view, in_play, shows_turn);
    let same_content = editable.is_some_and(|sent| sent.content_hash == Some(content_hash));
    let turn_has_begun =
        in_play && view.prompt() == Some(Prompt::Turn) && dm.turn_checked != stored.turn();
    if same_content && !turn_has_begun {
        return Ok(());
    }
    // Near the rate limit, a hand is edited once a round, as its player's turn begins. The DM of
    // someone who plays from there holds their buttons, so it never waits.
    let can_wait = in_play && editable.is_some() && !turn_has_begun && !stored.parked;
    if can_wait && pass.messenger.is_busy() && pass.preferred_way(user).await != Notify::Dm {
        return Ok(());
    }

    let recent = pass.entries(stored.recap_from(player), Some(player.seat)).await?;
    let hashes = Hashes { content: content_hash, details: details_hash(view, &recent) };
    if !same_content || editable.is_some_and(|sent| sent.details_hash != hashes.details) {
        let turn =
            if shows_turn { Some(turn_message::compose(pass, Vec::new()).await?) } else { None };
        let content_unknown = editable.is_some_and(|sent| sent.content_hash.is_none());
        // A rival has moved the game, perhaps to a channel in which no ping can reach this player.
        let notifies =
            requested && player.left_behind && pass.preferred_way(user).await != Notify::Neither;
        let hand = HandMessage { stored, view, recent, turn, notifies, content_unknown };
        if let Some(sent) = editable
            && try_edit(pass, user, &hand, sent, in_play).await?
        {
            let (content_hash, details_hash) = (Some(hashes.content), hashes.details);
            pass.state.dm(user).sent = Some(SentHand { content_hash, details_hash, ..sent });
        } else {
            let dm = pass.state.dm(user);
            if requested {
                dm.resends = player.resends;
            }
            // Someone who asks for the DM is warned again if it is still closed.
            dm.closed &= !requested;
            send_new(pass, user, hand, hashes).await?;
        }
    }
    if turn_has_begun {
        pass.state.dm(user).turn_checked = stored.turn();
    }
    Ok(())
}

/// The results of [`content_hash`] and [`details_hash`].
#[derive(Clone, Copy)]
struct Hashes {
    content: u64,
    details: u64,
}

/// Edits the current message. Returns `false` if a new one must be sent instead, which is never so
/// for a player who is no longer `in_play`.
async fn try_edit(
    pass: &Pass<'_>,
    user: UserId,
    hand: &HandMessage<'_>,
    sent: SentHand,
    in_play: bool,
) -> DeliveryResult<bool> {
    let later_messages = pass.store.dm_record(user).await?.sent.saturating_sub(sent.number);
    // Even a silent message marks the DM as unread, so it is not for those who asked for quiet.
    if in_play
        && later_messages >= MESSAGES_UNTIL_OUT_OF_SIGHT
        && pass.preferred_way(user).await != Notify::Neither
    {
        return Ok(false);
    }
    match pass.request(pass.messenger.edit_hand(hand, sent.message)).await {
        Ok(()) => Ok(true),
        Err(SendError::Deleted) => Ok(!in_play),
        Err(error) => Err(error.into()),
    }
}

async fn send_new(
    pass: &mut Pass<'_>,
    user: UserId,
    mut hand: HandMessage<'_>,
    hashes: Hashes,
) -> DeliveryResult {
    let ping = pass.state.ping_by_dm(user);
    let first_attempt = (ping.unwrap_or_else(Nonce::random), hashes.content);
    let (nonce, first_hash) = *pass.state.dm(user).sending.get_or_insert(first_attempt);
    // An unfinished attempt from before the ping may have arrived silently. The ping then takes
    // another message.
    let is_the_ping = ping == Some(nonce);
    hand.notifies |= is_the_ping;
    pass.save().await?;
    let channel = pass.dm_channel(user).await?;
    let message = pass.request(pass.messenger.send_hand(&hand, channel, nonce)).await?;
    let number = pass.store.count_dm(user, channel).await?;

    if is_the_ping {
        pass.state.pings.retain(|ping| ping.user != user);
    } else if ping.is_some() {
        pass.needs_another_pass = true;
    }
    let mut sent = SentHand {
        message: MessageRef { channel, message },
        content_hash: Some(hashes.content),
        details_hash: hashes.details,
        number,
    };
    if first_hash != hashes.content {
        // The message may be the first attempt's, with other cards. The next pass edits it.
        sent.content_hash = None;
        pass.needs_another_pass = true;
    }
    let dm = pass.state.dm(user);
    dm.sending = None;
    dm.closed = false;
    if let Some(replaced) = dm.sent.replace(sent) {
        pass.state.to_delete.push(replaced.message);
    }
    pass.save().await
}

/// A message that can never be deleted is skipped.
async fn delete_replaced(pass: &mut Pass<'_>) -> DeliveryResult {
    while let Some(&message) = pass.state.to_delete.last() {
        match pass.request(pass.messenger.delete(message)).await {
            Err(SendError::RateLimited(pause)) => {
                pass.block_dms(pause);
                break;
            }
            Err(SendError::Retry) => return Err(SendError::Retry.into()),
            Ok(()) | Err(_) => {}
        }
        pass.state.to_delete.pop();
    }
    Ok(())
}

/// Hashes what the DM must show as soon as it changes.
fn content_hash(stored: &StoredGame, view: View<'_>, in_play: bool, shows_turn: bool) -> u64 {
    if !in_play {
        return hash(&(stored.stage, view.party().is_playing()));
    }
    let turn = shows_turn.then(|| turn_message::content_hash(stored));
    hash(&(view.hand(), turn, stored.parked, stored.location.channel))
}

/// Hashes what is brought up to date only as the player's turn begins: whether each card can be
/// cast, and their secrets. Following every change would cost a request on most turns of the game.
fn details_hash(view: View<'_>, recent: &[HistoryEntry]) -> u64 {
    let statuses: Vec<_> = text::hand(view).into_iter().map(|line| line.status).collect();
    let events: Vec<_> = recent.iter().flat_map(|entry| &entry.events).copied().collect();
    let sections = text::narrate(view.rules(), &events, Some(view.seat()));
    let lines = sections.into_iter().flat_map(|section| section.lines);
    let secrets: Vec<_> =
        lines.filter(|line| line.private && !line.minor).map(|line| line.text).collect();
    hash(&(statuses, secrets))
}
