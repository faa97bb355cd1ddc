//! Each person's one live DM per game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Delivery, Halt, Outbox, Step, digest, unless_final};
use crate::rules::View;
use crate::service::{
    ChannelId, HandMessage, MessageRef, Nonce, Notify, Player, SendError, StoredGame, UserId,
};

/// How many later messages of ours push a hand out of sight. Without the message intent, what the
/// person writes there cannot be counted.
const SUNK: u32 = 3;
/// So that refusals cannot pile up, however short a pause Discord asks for.
const SHORTEST_BAR: Duration = Duration::from_secs(1);

/// The state of one person's DM.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Slot {
    user: UserId,
    sent: Option<Sent>,
    /// A message that was begun, with what it showed. It may or may not have arrived.
    sending: Option<(Nonce, u64)>,
    /// The last call to act that they had by DM.
    calls: u32,
    resends: u32,
    closed: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Sent {
    spot: MessageRef,
    /// `None` if it is not known.
    look: Option<u64>,
    /// Its place among all our messages in that DM.
    number: u32,
}

impl Outbox {
    pub(super) fn can_dm(&self, user: UserId) -> bool {
        self.dms_barred_until.is_none()
            && !self.hands.iter().any(|slot| slot.user == user && slot.closed)
    }
}

/// Changes with the cards and whether each can be cast, and once as each own turn begins.
fn look(stored: &StoredGame, player: &Player, view: View<'_>) -> u64 {
    let cards: Vec<_> =
        view.hand().iter().map(|card| (card, view.hindrance(*card).is_none())).collect();
    let turn = player.timer.map(|timer| timer.turn);
    digest(&(cards, turn, stored.is_open(), stored.parked, stored.location.channel))
}

impl Delivery<'_> {
    /// Brings each hand up to date, and deletes those that were replaced.
    pub(super) async fn dms(&mut self) -> Step {
        if self.outbox.dms_barred_until.is_some() {
            return Ok(());
        }
        let hands = self.hands().await;
        while let Some(&spot) = self.outbox.to_delete.last() {
            match self.call(self.messenger.delete(spot)).await {
                Err(SendError::RateLimited(pause)) => {
                    self.bar_dms(pause);
                    break;
                }
                outcome => unless_final(outcome)?,
            }
            self.outbox.to_delete.pop();
        }
        hands
    }

    pub(super) fn bar_dms(&mut self, pause: Duration) {
        tracing::warn!(?pause, "DMs must wait");
        let until = Some(self.service.0.clock.now() + pause.max(SHORTEST_BAR));
        self.outbox.dms_barred_until = self.outbox.dms_barred_until.max(until);
    }

    /// One person's failing DM does not keep the others' hands from them.
    async fn hands(&mut self) -> Step {
        let stored = self.stored;
        let Outbox { hands, to_delete, .. } = &mut self.outbox;
        let unseated = hands.extract_if(.., |slot| stored.seat_of(slot.user).is_none());
        to_delete.extend(unseated.filter_map(|slot| Some(slot.sent?.spot)));

        let mut outcome = Ok(());
        for player in &stored.players {
            let (Some(user), Some(view)) = (player.user(), stored.view(player.seat)) else {
                continue;
            };
            let index = self.slot(user);
            match self.hand(index, player, view).await {
                Err(Halt::Discord(why)) if why.is_final() => self.close_dms(user).await?,
                Err(Halt::Discord(SendError::Retry)) => outcome = Err(SendError::Retry.into()),
                Err(Halt::Discord(SendError::RateLimited(pause))) => self.bar_dms(pause),
                other => other?,
            }
        }
        outcome
    }

    /// Stops trying a person's DM in this game, and has them told once.
    pub(super) async fn close_dms(&mut self, user: UserId) -> Step {
        let index = self.slot(user);
        let slot = &mut self.outbox.hands[index];
        (slot.closed, slot.sending) = (true, None);
        self.service.0.store.set_dm_warning(user, true).await?;
        self.save().await
    }

    pub(super) async fn dm(&self, user: UserId) -> Step<ChannelId> {
        match self.service.0.store.inbox(user).await?.channel {
            Some(channel) => Ok(channel),
            None => Ok(self.call(self.messenger.open_dm(user)).await?),
        }
    }

    fn slot(&mut self, user: UserId) -> usize {
        let hands = &mut self.outbox.hands;
        hands.iter().position(|slot| slot.user == user).unwrap_or_else(|| {
            hands.push(Slot {
                user,
                sent: None,
                sending: None,
                calls: 0,
                resends: 0,
                closed: false,
            });
            hands.len() - 1
        })
    }

    async fn hand(&mut self, index: usize, player: &Player, view: View<'_>) -> Step {
        let (stored, slot) = (self.stored, self.outbox.hands[index]);
        let live = stored.is_open() && stored.is_playing(player);
        let asked_for = live && slot.resends != player.resends;
        let unwanted = slot.closed || player.is_claimable() || (!live && slot.sent.is_none());
        if unwanted && !asked_for {
            return Ok(());
        }
        // A new message is what notifies those who chose to hear of their turn by DM.
        let called = slot.calls != stored.bulletin.calls
            && self.is_called(slot.user)
            && self.route(slot.user).await == Notify::Dm;
        let look = look(stored, player, view);
        let kept = slot.sent.filter(|_| !called && !asked_for && slot.sending.is_none());
        if kept.is_some_and(|sent| sent.look == Some(look)) {
            return Ok(());
        }

        let recent = self.entries(stored.recap_from(player), Some(player.seat)).await;
        let in_doubt = kept.is_some_and(|sent| sent.look.is_none());
        let hand = HandMessage { stored, view, recent, in_doubt };
        if let Some(sent) = kept {
            let later =
                self.service.0.store.inbox(slot.user).await?.sent.saturating_sub(sent.number);
            if later < SUNK || !live {
                match self.call(self.messenger.edit_hand(&hand, sent.spot)).await {
                    Err(SendError::Deleted) if live => {}
                    Ok(()) | Err(SendError::Deleted) => {
                        self.outbox.hands[index].sent = Some(Sent { look: Some(look), ..sent });
                        return Ok(());
                    }
                    Err(why) => return Err(why.into()),
                }
            }
        }
        self.outbox.hands[index].resends = player.resends;
        self.send_hand(index, &hand, look).await
    }

    async fn send_hand(&mut self, index: usize, hand: &HandMessage<'_>, look: u64) -> Step {
        let slot = &mut self.outbox.hands[index];
        slot.closed = false;
        let (nonce, first_look) = *slot.sending.get_or_insert((Nonce::random(), look));
        let user = slot.user;
        self.save().await?;
        let channel = self.dm(user).await?;
        let message = self.call(self.messenger.send_hand(hand, channel, nonce)).await?;
        let number = self.service.0.store.count_dm(user, channel).await?;

        let spot = MessageRef { channel, message };
        let slot = &mut self.outbox.hands[index];
        let replaced = slot.sent.replace(Sent { spot, look: Some(look), number });
        (slot.sending, slot.calls) = (None, self.stored.bulletin.calls);
        self.outbox.to_delete.extend(replaced.map(|sent| sent.spot));
        if first_look != look {
            // The message may be the first attempt's, and so show other cards.
            slot.sent = Some(Sent { spot, look: None, number });
            self.again = true;
        }
        self.save().await
    }
}
