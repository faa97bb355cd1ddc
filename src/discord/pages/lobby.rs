//! The lobby message, and the ephemeral page that sets up a computer player.

use strum::VariantArray;

use super::waiting::{live_pace_button, pace_and_length};
use super::{club, seat_and_player};
use crate::ai::Level;
use crate::discord::custom_id::{CustomId, LobbyAction, UserAction};
use crate::discord::markup::single_line;
use crate::discord::page::{Control, Page};
use crate::rules::{Class, Rules, Seat};
use crate::service::{EndReason, GameKind, Holder, Player, Stage, StoredGame};
use crate::text::{self, Label, Named, capital, count};

/// The public message through which people join a game.
pub(in crate::discord) fn lobby(stored: &StoredGame) -> Page {
    if let Stage::Over(why) = stored.stage {
        if stored.is_challenge() {
            return club::challenge_closed(why);
        }
        let why = if why == EndReason::Expired { "lay idle, and has closed" } else { "was closed" };
        return Page::titled("Ludicrous Ludo")
            .text(format!("This lobby {why}. `/ludo new` opens another."));
    }
    let control = |label: &str, action| Control::new(label, CustomId::Lobby(stored.id, action));
    let Label { title: format, detail: goal } = text::format(stored.rules, stored.format);
    let Label { title: rules, detail: parts } = text::preset(stored.rules.preset());
    let mut settings = vec![format!("**{format} game.** {goal}"), format!("**{rules}.** {parts}")];
    settings.push(match stored.kind {
        GameKind::Unrated => "**Unrated.**".into(),
        _ => "**Rated** between people, who see when a rival uses **Hint**.".into(),
    });
    settings.extend(pace_and_length(stored));

    let seats = stored.players.iter().map(|Player { seat, sheet, .. }| {
        let own = if *sheet == stored.rules.ready_made(sheet.class) { "" } else { ", own build" };
        format!("{} · {}{own}", seat_and_player(stored, *seat), sheet.class.name())
    });
    let free = if stored.is_challenge() { 0 } else { Seat::ALL.len() - stored.players.len() };
    let seats = seats.chain((free > 0).then(|| format!("⚪ {}", count(free, "free seat"))));
    let reserved = stored.challenged().iter().filter(|&&user| stored.seat_of(user).is_none());
    let seats = seats.chain(reserved.map(|user| format!("⚪ Kept for <@{user}>")));
    let next = match stored.players.len() {
        0 => "Press **Join** to take a seat.",
        1 => "One more is needed: press **Join**, or **Add computer**.",
        _ => "Press **Start** once everyone is in.",
    };
    let dms = "-# If you join, I send you your cards by DM. `/ludo help` has the privacy notice.";
    let has_computer = stored.players.iter().any(|player| player.person().is_none());
    let has_person = stored.players.iter().any(|player| player.person().is_some());
    let extras = [
        Some(control("Build my party", LobbyAction::Builder)),
        has_computer.then(|| control("Set up computers", LobbyAction::Computer(None))),
        Some(super::learn::learn_button()),
        Some(super::user_button("How to play", UserAction::Help)),
        has_person.then(|| control("Free a seat", LobbyAction::AskUnseat)),
        live_pace_button(stored),
        Some(control("Close lobby", LobbyAction::Cancel)),
    ];
    let (headline, buttons) = if stored.is_challenge() {
        (club::challenge_headline(stored), club::challenge_buttons(stored))
    } else {
        let buttons = [
            control("Join", LobbyAction::Join).success(),
            control("Add computer", LobbyAction::AddComputer),
            control("Start", LobbyAction::Start).primary(),
            control("Leave", LobbyAction::Leave),
        ];
        (format!("{} {next}", invitation(stored)), buttons)
    };
    Page::message(format!("{headline}\n{dms}"))
        .title("Ludicrous Ludo")
        .text("Ludo with spells and combat. Nobody needs to know the rules.")
        .lines(settings)
        .section("Players", seats)
        .buttons(buttons)
        .menu(
            "Pick your class",
            class_options(stored.rules, |class| {
                CustomId::Lobby(stored.id, LobbyAction::Class(class))
            }),
        )
        .buttons(extras.into_iter().flatten())
}

/// Asks whose seat in a lobby to free.
pub(in crate::discord) fn ask_unseat(stored: &StoredGame) -> Page {
    let people = stored.players.iter().filter_map(|player| {
        let person = player.person()?;
        let id = CustomId::Lobby(stored.id, LobbyAction::Unseat(person.id));
        Some(Control::new(format!("{}: {}", player.seat.name(), single_line(&person.name)), id))
    });
    Page::message("A moderator, or whoever opened the lobby, can take someone out of it.")
        .menu("Pick the seat to free", people)
}

/// The lobby's first words. For a rematch, their mentions invite the players of the game before.
fn invitation(stored: &StoredGame) -> String {
    if !stored.is_rematch() {
        return "🎲 **Who is in for a game?**".into();
    }
    let invited: Vec<_> = stored.still_invited().map(|user| format!("<@{user}>")).collect();
    if invited.is_empty() {
        "🔁 **Rematch!**".into()
    } else {
        format!("🔁 **Rematch!** {}: are you in?", text::list(invited))
    }
}

/// The settings of the computer player at index `wanted`, or else of the first one.
pub(in crate::discord) fn computer(stored: &StoredGame, wanted: Option<u8>) -> Page {
    let id = |action| CustomId::Lobby(stored.id, action);
    let computers: Vec<_> = (0..)
        .zip(&stored.players)
        .filter_map(|(index, player)| match player.holder {
            Holder::Computer(level) => Some((index, player, level)),
            _ => None,
        })
        .collect();
    let shown = computers.iter().find(|(index, ..)| Some(*index) == wanted).or(computers.first());
    let Some(&(index, player, level)) = shown else {
        return Page::message("There is no computer player in this lobby now.");
    };
    let levels = Level::VARIANTS.iter().map(|&other| {
        let button =
            Control::new(capital(other.into()), id(LobbyAction::ComputerLevel(index, other)));
        if other == level { button.success() } else { button }
    });
    let others =
        computers.iter().filter(|(other, ..)| *other != index).map(|(other, player, _)| {
            Control::new(
                format!("Set up {}", player.seat.name()),
                id(LobbyAction::Computer(Some(*other))),
            )
        });
    let remove = LobbyAction::RemoveComputer(index, stored.players.len() as u8);
    let remove = Control::new("Remove", id(remove)).danger();
    Page::titled(format!("{}'s computer player", player.seat.name()))
        .colour(player.seat)
        .text(format!("**{}.** {}", capital(level.into()), level_description(level)))
        .text(format!(
            "**{}.** {}",
            player.sheet.class.name(),
            player.sheet.class.info(stored.rules).text
        ))
        .footer("A computer sees only what a person in its seat would.")
        .buttons(levels)
        .menu(
            "Change its class",
            class_options(stored.rules, |class| id(LobbyAction::ComputerClass(index, class))),
        )
        .buttons(others.chain([remove]))
}

fn class_options(rules: Rules, id: impl Fn(Class) -> CustomId) -> impl Iterator<Item = Control> {
    Class::VARIANTS.iter().map(move |&class| {
        let emoji = match class {
            Class::Archer => "🏹",
            Class::Soldier => "🛡️",
            Class::Thief => "🗡️",
            Class::Wizard => "🧙",
            Class::Druid => "🌿",
            Class::Witch => "🐸",
            Class::Engineer => "🔧",
        };
        Control::new(class.name(), id(class)).detail(&class.info(rules).text).emoji(emoji)
    })
}

fn level_description(level: Level) -> &'static str {
    match level {
        Level::Random => "Does anything that is legal.",
        Level::Easy => "Often just rolls, and keeps to the simpler choices.",
        Level::Normal => "Takes what looks best at a glance.",
        Level::Hard => "Thinks ahead before it acts.",
    }
}
