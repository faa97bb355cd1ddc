//! After a restore from a backup, Discord may show turns that the database no longer has.

use super::context::{DeliveryResult, Pass};
use super::turn_message::newest_in_channel;
use crate::service::game::MessageRef;

/// Makes the messages of a restored game show its stored state again. Returns whether that took a
/// change to the game, which the next pass delivers.
pub(super) async fn reconcile(pass: &mut Pass<'_>) -> DeliveryResult<bool> {
    if !pass.state.restored {
        return Ok(false);
    }
    let newest = newest_in_channel(pass).await?;
    for sent in pass.state.dms.iter_mut().filter_map(|dm| dm.sent.as_mut()) {
        sent.content_hash = None;
    }
    if let Some((_, posted)) = &mut pass.state.posted {
        posted.content_hash = None;
    }

    // If the known message is still the newest, whoever must act has been told, and an edit will do.
    let must_post = newest.is_none() || newest != pass.stored.message();
    if must_post {
        pass.state.posting = None;
        let change = pass.update_game(|update| {
            update.announce_again();
            Ok(())
        });
        change.await?;
        if let Some(message) = newest {
            // It becomes the current message, or a retry of the coming post would take it for its
            // own earlier attempt.
            let newest = MessageRef { channel: pass.stored.location.channel, message };
            let outdated = match &mut pass.state.posted {
                Some((known, _)) => std::mem::replace(known, newest),
                None => newest,
            };
            pass.state.with_old_buttons.push(outdated);
        }
    }
    pass.state.restored = false;
    Ok(must_post)
}

/// Whether the channel has a turn message that the database does not know. That reveals a restore
/// from a plain copy of the file, which the store cannot notice.
pub(super) async fn channel_is_ahead(pass: &Pass<'_>) -> DeliveryResult<bool> {
    if pass.state.posting.is_some() {
        return Ok(false);
    }
    Ok(newest_in_channel(pass).await? > pass.stored.message())
}
