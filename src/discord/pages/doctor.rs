//! The messages of `/ludo-mod doctor`.

use serenity::all::Permissions;

use crate::discord::custom_id::{CustomId, DoctorStep};
use crate::discord::page::{Control, Page};
use crate::service::MessageId;

const TELL_THE_OPERATOR: &str = "Games will not work properly. Show this to whoever runs the bot.";

/// A permission, whether a game needs it, and what it is for.
pub(in crate::discord) type PermissionUse = (Permissions, bool, &'static str);

/// The private report on the bot's permissions. `outcome` is that of posting the first test.
pub(in crate::discord) fn permissions(
    uses: &[PermissionUse],
    held: Permissions,
    outcome: Result<(), String>,
) -> Page {
    let mut lines = Vec::new();
    for &(permission, is_needed, purpose) in uses {
        let name = permission.get_permission_names().concat();
        lines.push(if held.contains(permission) || held.administrator() {
            format!("✅ {name}")
        } else {
            let mark = if is_needed { "❌" } else { "⚠️" };
            format!(
                "{mark} **{name}** is missing. Allow it in this channel, so that I can {purpose}."
            )
        });
    }
    lines.push(match outcome {
        Ok(()) => "\nTwo taps check the rest. Press **Test 1 of 2** on my new message.".to_owned(),
        Err(error) => format!("\n❌ I could not post a message here. {error}"),
    });
    Page::message(lines.join("\n"))
}

pub(in crate::discord) fn public_test() -> Page {
    Page::message("A moderator is checking that games work in this channel.")
        .buttons([Control::new("Test 1 of 2", CustomId::Doctor(DoctorStep::Public)).primary()])
}

/// What the public message is edited into.
pub(in crate::discord) fn public_test_passed() -> Page {
    Page::message("✅ Test 1 passed: a tap can edit this message after a private reply.")
}

pub(in crate::discord) fn private_test(public: MessageId) -> Page {
    let id = CustomId::Doctor(DoctorStep::Private(public));
    Page::message("One more tap checks that I can edit a private message, such as this one.")
        .buttons([Control::new("Test 2 of 2", id).primary()])
}

/// It has a title, so that it is laid out as the game's panels are.
pub(in crate::discord) fn private_test_passed() -> Page {
    Page::titled("✅ Test 2 passed").text("A tap can edit a private message into a panel.")
}

/// `problem` is a sentence.
pub(in crate::discord) fn test_failed(number: u8, problem: &str) -> Page {
    Page::message(format!("❌ Test {number} failed. {problem} {TELL_THE_OPERATOR}"))
}
