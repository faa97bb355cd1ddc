//! What people in a club's queue are told, and the ping that asks for more of them.

use super::button;
use crate::discord::handler::ClubAction;
use crate::discord::page::Page;
use crate::service::{ClubBoard, Fallback, QueueStatus};
use crate::text::count;

/// The private reply to **Find a game**.
pub(in crate::discord) fn queue_status(status: QueueStatus) -> Page {
    let QueueStatus { waiting, seats, fallback, long_wait_at, expires_at } = status;
    if waiting >= seats {
        return Page::message(
            "You fill the table, so your game is starting. I will tell you when it is your turn.",
        );
    }
    let mut choices = vec![(Fallback::KeepWaiting, "Keep waiting", "you keep waiting")];
    if seats > 2 {
        let effect = "you start with whoever else has agreed to fewer players";
        choices.push((Fallback::FewerPeople, "Start with fewer", effect));
    }
    let effect = match seats {
        2 => "you play a computer, unrated",
        _ => "you start with whoever has agreed to fewer players, or else play a computer, unrated",
    };
    choices.push((Fallback::Computer, "Play a computer if need be", effect));

    let chosen = choices.iter().find(|(choice, ..)| *choice == fallback).unwrap_or(&choices[0]).2;
    let buttons = choices.iter().map(|&(choice, label, _)| {
        let button = button(label, ClubAction::Agree(choice));
        if choice == fallback { button.success() } else { button }
    });
    Page::titled("You are in the queue")
        .text(format!(
            "You need do nothing more. Your game starts by itself with {}.",
            count(seats - waiting, "more player")
        ))
        .text(format!(
            "If the table is not full <t:{long_wait_at}:R>, {chosen}. You can change that below."
        ))
        .footer(format!("Your place expires <t:{expires_at}:R>. **Find a game** renews it."))
        .buttons(buttons)
        .buttons([button("Leave the queue", ClubAction::Leave)])
}

/// Tells the club's role that people are waiting, unless nobody is any more.
pub(in crate::discord) fn queue_ping(board: &ClubBoard) -> Option<Page> {
    let role = board.club.role?;
    let missing = usize::from(board.club.seats).saturating_sub(board.waiting);
    if board.waiting == 0 || missing == 0 {
        return None;
    }
    let content = format!(
        "🎲 <@&{role}> Who is in for a game of Ludicrous Ludo?\nThe next table needs {}.",
        count(missing, "more player")
    );
    Some(
        Page::message(content)
            .ping_role(role)
            .buttons([button("Count me in", ClubAction::Find).success()]),
    )
}
