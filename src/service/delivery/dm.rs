//! Sending one notification to a person's DMs.

use super::context::{DeliveryResult, Pass};
use crate::service::game::{Nonce, Notification};
use crate::store::UserId;

pub(super) async fn send_dm(
    pass: &Pass<'_>,
    user: UserId,
    notification: &Notification,
    nonce: Nonce,
) -> DeliveryResult {
    pass.save().await?;
    let channel = pass.dm_channel(user).await?;
    pass.request(pass.messenger.notify(pass.stored, notification, channel, nonce)).await?;
    pass.store.count_dm(user, channel).await?;
    Ok(())
}
