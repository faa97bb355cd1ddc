//! The one reminder of a turn.

use crate::discord::custom_id::{CustomId, Fingerprint, OpenPage, PlayAction};
use crate::discord::page::{Control, Page};
use crate::discord::pages::page_button;
use crate::discord::pages::turn::public_answers;
use crate::rules::{Choice, Prompt, Seat};
use crate::service::{StoredGame, UserId};

/// `at` says where the game is, if the reminder goes elsewhere.
pub(in crate::discord::pages) fn reminder(
    stored: &StoredGame,
    user: UserId,
    seat: Seat,
    at: &str,
) -> Page {
    let when = stored.deadline(seat).map_or("soon".into(), |at| format!("<t:{at}:R>"));
    let then = if stored.has_spare_pace(seat) {
        format!("It is due {when}. Once a game, a late turn gets as long again.")
    } else {
        format!("The computer plays it {when}.")
    };
    let page = Page::message(format!("⏰ <@{user}>, it is still your turn{at}. {then}"));

    let play = |label: &str, action| Control::new(label, CustomId::Play(stored.id, action));
    let prompt = stored.view(seat).and_then(|view| view.prompt());
    let (mut answers, mut main) = (Vec::new(), Vec::new());
    if let (Some(prompt), Some(decision)) = (prompt, stored.public_decision(seat)) {
        if prompt == Prompt::Turn {
            // The board is not on this message, so the roll is answered with the Act panel.
            let roll = PlayAction::ChooseAndRoll(decision, Fingerprint::of(&Choice::Roll));
            main.push(play("Roll", roll).emoji("🎲").primary());
        } else {
            answers = public_answers(stored, seat, prompt);
        }
        main.push(page_button("Act", stored.id, OpenPage::Act).emoji("⚔️"));
        main.push(page_button("Hand", stored.id, OpenPage::Hand).emoji("🃏"));
        main.push(play("Play it for me", PlayAction::Delegate(decision)));
    }
    page.ping(vec![user]).buttons(answers).buttons(main)
}
