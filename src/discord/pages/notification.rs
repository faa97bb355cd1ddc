//! The short messages that are sent between two turn messages. Each has the button that answers it.

use super::end::place_of;
use super::service_events::service_event;
use super::waiting::reminder;
use super::{channel_mention, channel_url};
use crate::discord::custom_id::{CustomId, PlayAction};
use crate::discord::page::{Control, Page};
use crate::service::{ChannelId, Notification, StoredGame, UserId};
use crate::text::{Named, list};

/// A notification, worded for `channel`: the game's own, or a DM.
pub(in crate::discord) fn notification(
    stored: &StoredGame,
    notification: Notification,
    channel: ChannelId,
) -> Page {
    let is_elsewhere = channel != stored.location.channel;
    let at = if is_elsewhere { format!(" in {}", channel_mention(stored)) } else { String::new() };
    let page = match notification {
        Notification::Moderated { by, act } => {
            Page::message(format!("🛡️ {} (<@{by}>)", service_event(act)))
        }
        Notification::Replaced { by, seat, leaving, arriving } => {
            let player = |user: Option<UserId>| {
                user.map_or("the computer".into(), |user| format!("<@{user}>"))
            };
            Page::message(format!(
                "🛡️ <@{by}> replaced {}'s player: {} takes over from {}.",
                seat.name(),
                player(arriving),
                player(leaving)
            ))
        }
        Notification::Reminder { user, seat } => reminder(stored, user, seat, &at),
        Notification::GameOver { user } => Page::message(format!(
            "🏁 <@{user}>, your game{at} is over. {}",
            own_place(stored, user)
        ))
        .ping(vec![user]),
        Notification::SeatOpened { user, seat } => {
            let back = CustomId::Play(stored.id, PlayAction::Away(false));
            Page::message(format!(
                "🪑 <@{user}>, you missed three turns in a row{at}, so the computer now plays {}. \
                 `/ludo back` returns the seat to you, unless someone claims it first.",
                seat.name(),
            ))
            .ping(vec![user])
            .buttons([Control::new("Take my seat back", back).primary()])
        }
        Notification::Invited { user } if stored.is_challenge() => {
            Page::message(format!("⚔️ <@{user}>, you are challenged to a game{at}."))
                .ping(vec![user])
        }
        Notification::Invited { user } => {
            Page::message(format!("🔁 <@{user}>, you are invited to a rematch{at}."))
                .ping(vec![user])
        }
        Notification::Parked { user } => {
            Page::message(format!("<@{user}> {}", parked_notice(stored))).ping(vec![user])
        }
    };
    if is_elsewhere { page.link("Go to the game", channel_url(stored)) } else { page }
}

/// "You came **2nd** of 4."
fn own_place(stored: &StoredGame, user: UserId) -> String {
    let (Some(position), Some(seat)) = (stored.position(), stored.seat_of(user)) else {
        return String::new();
    };
    format!("You came **{}** of {}.", place_of(position, seat), position.ranking().len())
}

/// Why a parked game has stopped, and what happens next.
pub(super) fn parked_notice(stored: &StoredGame) -> String {
    format!(
        "⏸️ I cannot post in {}, so your game there is parked, and no deadline runs. I keep trying, \
         and it goes on by itself once I can. If that channel is gone, run `/ludo board` in \
         another channel of its server.",
        channel_mention(stored)
    )
}

/// What a parked game's turn message says in place of its deadline.
pub(in crate::discord) fn parked_headline(stored: &StoredGame) -> String {
    let mut headline = "⏸️ **This game is parked**, as I cannot post here. No deadline runs. A \
        moderator can check my permissions; I keep trying, and `/ludo board` tries at once."
        .to_owned();
    let awaited = stored.awaited().filter_map(|(seat, _)| stored.player(seat)?.user());
    let mentions: Vec<_> = awaited.map(|user| format!("<@{user}>")).collect();
    if !mentions.is_empty() {
        headline += &format!(" Next to play: {}.", list(mentions));
    }
    headline
}
