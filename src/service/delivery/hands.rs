//! The DM that shows each player their cards. There is one for each player and game.

use super::context::{DeliveryError, DeliveryResult, Pass, hash};
use super::messenger::{HandMessage, SendError};
use crate::rules::View;
use crate::service::game::{MessageRef, Nonce, Player, SentHand, StoredGame};
use crate::service::preferences::Notify;
use crate::store::UserId;

/// After this many later DMs from the bot, a hand has scrolled out of sight, and is sent again
/// instead of edited. The person's own messages cannot be counted without the message intent.
const MESSAGES_UNTIL_OUT_OF_SIGHT: u32 = 3;

/// Brings each hand up to date, and deletes the messages that were replaced.
pub(super) async fn deliver(pass: &mut Pass<'_>) -> DeliveryResult {
    if pass.state.dms_blocked_until.is_some() {
        return Ok(());
    }
    drop_unseated_players(pass);
    let outcome = update_all(pass).await;
    delete_replaced(pass).await?;
    outcome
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
    let mut needs_retry = false;
    for player in &stored.players {
        let (Some(user), Some(view)) = (player.user(), stored.view(player.seat)) else {
            continue;
        };
        match update_one(pass, user, player, view).await {
            Ok(()) => {}
            Err(DeliveryError::Discord(SendError::Retry)) => needs_retry = true,
            Err(DeliveryError::Discord(SendError::RateLimited(pause))) => pass.block_dms(pause),
            Err(DeliveryError::Discord(_)) => pass.mark_dms_closed(user).await?,
            Err(error) => return Err(error),
        }
    }
    if needs_retry { Err(SendError::Retry.into()) } else { Ok(()) }
}

async fn update_one(
    pass: &mut Pass<'_>,
    user: UserId,
    player: &Player,
    view: View<'_>,
) -> DeliveryResult {
    let stored = pass.stored;
    let dm = *pass.state.dm(user);
    let in_play = stored.is_open() && stored.is_playing(player);
    let requested = in_play && dm.resends != player.resends;
    let unwanted = dm.closed || player.is_claimable() || (!in_play && dm.sent.is_none());
    if unwanted && !requested {
        return Ok(());
    }

    // An edit notifies nobody, so someone who hears of their turn by DM needs a new message.
    let needs_ping = dm.pings != stored.turn_message.pings
        && pass.must_act(user)
        && pass.notify_by(user).await == Notify::Dm;
    let needs_new_message = needs_ping || requested || dm.sending.is_some();
    let editable = if needs_new_message { None } else { dm.sent };
    let content_hash = content_hash(stored, player, view);
    if editable.is_some_and(|sent| sent.content_hash == Some(content_hash)) {
        return Ok(());
    }

    let recent = pass.entries(stored.recap_from(player), Some(player.seat)).await;
    let content_unknown = editable.is_some_and(|sent| sent.content_hash.is_none());
    let hand = HandMessage { stored, view, recent, content_unknown };
    if let Some(sent) = editable
        && try_edit(pass, user, &hand, sent, in_play).await?
    {
        pass.state.dm(user).sent = Some(SentHand { content_hash: Some(content_hash), ..sent });
        return Ok(());
    }
    pass.state.dm(user).resends = player.resends;
    send_new(pass, user, &hand, content_hash).await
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
    if in_play && later_messages >= MESSAGES_UNTIL_OUT_OF_SIGHT {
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
    hand: &HandMessage<'_>,
    content_hash: u64,
) -> DeliveryResult {
    let dm = pass.state.dm(user);
    dm.closed = false;
    let (nonce, first_hash) = *dm.sending.get_or_insert((Nonce::random(), content_hash));
    pass.save().await?;
    let channel = pass.dm_channel(user).await?;
    let message = pass.request(pass.messenger.send_hand(hand, channel, nonce)).await?;
    let number = pass.store.count_dm(user, channel).await?;

    let message = MessageRef { channel, message };
    let mut sent = SentHand { message, content_hash: Some(content_hash), number };
    if first_hash != content_hash {
        // The message may be the first attempt's, with other cards. The next pass edits it.
        sent.content_hash = None;
        pass.needs_another_pass = true;
    }
    let dm = pass.state.dm(user);
    dm.sending = None;
    dm.pings = pass.stored.turn_message.pings;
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

/// Changes with the cards and whether each can be cast, and as each of the player's turns begins.
fn content_hash(stored: &StoredGame, player: &Player, view: View<'_>) -> u64 {
    let cards: Vec<_> =
        view.hand().iter().map(|card| (card, view.hindrance(*card).is_none())).collect();
    let turn = player.timer.map(|timer| timer.turn);
    hash(&(
        cards,
        turn,
        stored.is_open(),
        stored.is_playing(player),
        stored.parked,
        stored.location.channel,
    ))
}
