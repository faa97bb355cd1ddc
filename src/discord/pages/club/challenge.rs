//! The parts of a lobby that differ in a challenge, and the setting that refuses challenges.

use super::button;
use crate::discord::custom_id::{CustomId, LobbyAction};
use crate::discord::handler::ClubAction;
use crate::discord::page::{Control, Page};
use crate::service::{EndReason, StoredGame};
use crate::text::list;

/// The lobby's first words. Their mentions invite the people who were challenged.
pub(in crate::discord::pages) fn challenge_headline(stored: &StoredGame) -> String {
    let expiry = stored.challenge_expiry().unwrap_or_default();
    let challenged: Vec<_> = stored.challenged().iter().map(|user| format!("<@{user}>")).collect();
    if challenged.is_empty() {
        return format!(
            "⚔️ **Everyone has answered.** Press **Start**, or this expires <t:{expiry}:R>."
        );
    }
    let host = stored.host.map_or("Someone".into(), |host| format!("<@{host}>"));
    format!(
        "⚔️ {}: **{host} challenges you!** The game starts once everyone has pressed **Accept**. \
         This expires <t:{expiry}:R>.",
        list(challenged),
    )
}

/// The lobby's first row.
pub(in crate::discord::pages) fn challenge_buttons(stored: &StoredGame) -> [Control; 4] {
    let control = |label: &str, action| Control::new(label, CustomId::Lobby(stored.id, action));
    [
        control("Accept", LobbyAction::Accept).success(),
        control("Decline", LobbyAction::Decline),
        control("Add computer", LobbyAction::AddComputer),
        control("Start", LobbyAction::Start).primary(),
    ]
}

pub(in crate::discord::pages) fn challenge_closed(reason: EndReason) -> Page {
    let why = match reason {
        EndReason::Expired => "has expired",
        EndReason::Deserted => "was declined",
        _ => "was withdrawn",
    };
    Page::message(format!("⚔️ This challenge {why}. `/ludo-club challenge` makes another."))
}

/// Whether a person takes challenges, with the button that changes it.
pub(in crate::discord) fn challenge_setting(takes_them: bool) -> Page {
    Page::message(match takes_them {
        true => "People can challenge you to a game.",
        false => "Nobody can challenge you, on any server. You can still challenge others.",
    })
    .buttons([challenge_switch(takes_them)])
}

pub(in crate::discord) fn challenge_switch(takes_them: bool) -> Control {
    let label = if takes_them { "Refuse all challenges" } else { "Allow challenges" };
    button(label, ClubAction::Challenges(!takes_them))
}
