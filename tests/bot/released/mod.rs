//! Buttons that a released version posted still work after an upgrade.
//!
//! Each folder in `recordings` holds the database and the messages of one release. The tests start
//! today's binary on a copy, and click the recorded custom ids. `docs/contributing.md` says how to
//! add a recording, and `recording.rs` describes the games in one.

mod recording;

use std::path::{Path, PathBuf};

use super::harness::{Harness, assert_contains};
use super::player::{PlayStyle, click_and_read, pick_and_read};
use crate::rules::layout::*;
use recording::{record, restore};

/// Set this to a new folder to keep the recording that the first test makes.
const RECORD_TO: &str = "LUDO_RECORD_TO";
/// Set this to record another build of the bot than the one under test.
const RECORD_BINARY: &str = "LUDO_RECORD_BINARY";

fn recordings() -> Vec<PathBuf> {
    let parent = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bot/released/recordings");
    let entries = parent.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty(), "no recording in {}", parent.display());
    folders
}

#[tokio::test]
async fn a_new_recording_can_be_restored_and_clicked() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = std::env::var_os(RECORD_TO).map_or(temporary.path().to_owned(), PathBuf::from);
    let mut harness = Harness::offline(&["ada", "bob"]).await;
    if let Some(binary) = std::env::var_os(RECORD_BINARY) {
        harness.bot.use_binary(std::path::absolute(binary).unwrap());
    }
    harness.bot.env("LUDO_CLICKS_PER_MINUTE", "1000000").restart().await;
    record(&harness, &folder).await;
    assert_turn_message_works(&folder).await;
}

async fn assert_turn_message_works(folder: &Path) {
    let (harness, recording) = restore(folder).await;
    let (ada, turn) = (&harness.people[0], recording.message("turn"));
    assert!(click_and_read(ada, &turn, "Act").await.has_button("Roll"));
    assert_contains(click_and_read(ada, &turn, "Hand").await.text(), "Double Step");
    assert!(click_and_read(ada, &turn, "More").await.has_button("Standing orders"));

    ada.click(&turn, "Roll").acknowledged().await;
    let moves = harness.turn_message_in(turn.channel, |m| m.has_button("B to 18")).await;
    assert_eq!(moves.id, turn.id, "the recorded message is edited, not replaced");
}

#[tokio::test]
async fn a_released_turn_message_opens_its_pages_and_rolls() {
    for folder in recordings() {
        assert_turn_message_works(&folder).await;
    }
}

#[tokio::test]
async fn a_released_move_button_moves_its_piece() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let moves = recording.message("moves");
        harness.people[0].click(&moves, "B to 18").acknowledged().await;
        harness.turn_message_in(moves.channel, |message| message.id > moves.id).await;
        let game = harness.stored_game(moves.channel).await;
        assert_eq!(game.position()[Red.piece(B)].place, Place::Pathway(space(18)));
    }
}

#[tokio::test]
async fn a_released_act_panel_attacks_and_rolls() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let panel = recording.message("Act panel");
        let result = click_and_read(&harness.people[0], &panel, "Longsword").await;
        assert!(result.has_button("A to 7") && result.has_button("B to 17"), "{result:?}");
        assert_eq!(harness.stored_game(panel.channel).await.position()[Yellow].hp, 12 - 1);
    }
}

#[tokio::test]
async fn every_menu_option_of_a_released_act_panel_opens_its_submenu_or_makes_its_choice() {
    for folder in recordings() {
        let panel = restore(&folder).await.1.message("Act panel");
        assert!(!panel.options().is_empty(), "{panel:?}");
        for label in panel.options() {
            let (harness, _) = restore(&folder).await;
            let before = harness.stored_game(panel.channel).await;
            let page = pick_and_read(&harness.people[0], &panel, label).await;
            let changed = harness.stored_game(panel.channel).await != before;
            let (_, value) = panel.option(label).unwrap();
            if value.contains("branch") {
                assert!(!changed && page.has_button("Back"), "{label} opened:\n{page:?}");
            } else {
                assert!(changed, "{label} did nothing:\n{page:?}");
            }
        }
    }
}

#[tokio::test]
async fn a_released_hand_dm_and_its_confirmation_cast_the_spell() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let (ada, channel) = (&harness.people[0], recording.message("turn").channel);
        let question = pick_and_read(ada, &recording.message("hand"), "Double Step").await;
        assert!(question.has_button("Confirm"), "{question:?}");

        click_and_read(ada, &recording.message("spell confirmation"), "Confirm").await;
        harness.turn_message_in(channel, |m| m.text().contains("cast Double Step")).await;
        let game = harness.stored_game(channel).await;
        assert!(!game.view(Red).hand().contains(&Spell::DoubleStep.into()));
    }
}

#[tokio::test]
async fn a_released_reaction_panel_casts_shield() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let panel = recording.message("reaction panel");
        assert_eq!(harness.stored_game(panel.channel).await.view(Yellow).hand().len(), 1);
        let result = click_and_read(&harness.people[1], &panel, "Cast Shield").await;
        assert_contains(result.text(), "Shield");
        assert!(harness.stored_game(panel.channel).await.view(Yellow).hand().is_empty());
    }
}

#[tokio::test]
async fn a_released_lobby_seats_players_saves_a_party_and_starts() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let [ada, bob] = &harness.people[..] else { unreachable!() };
        let lobby = recording.message("lobby");
        for (button, result) in
            [("Join", "1 free seat"), ("Leave", "2 free seats"), ("Join", "1 free seat")]
        {
            bob.click(&lobby, button).acknowledged().await;
            harness.lobby_showing(lobby.channel, result).await;
        }
        bob.pick(&lobby, &["Witch"]).acknowledged().await;
        harness.lobby_showing(lobby.channel, "bob · Witch").await;
        ada.click(&lobby, "Add computer").acknowledged().await;
        harness.lobby_showing(lobby.channel, "**Blue**").await;
        click_and_read(ada, &recording.message("party builder"), "Save").await;

        ada.click(&lobby, "Start").acknowledged().await;
        harness.turn_message_in(lobby.channel, |_| true).await;
        let game = harness.stored_game(lobby.channel).await;
        assert_eq!(game.position().seats().count(), 4);
        assert_eq!(game.position()[Red].sheet.language, Language::Runic);
    }
}

#[tokio::test]
async fn a_released_final_message_shows_the_log_and_opens_a_rematch() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let (ada, end) = (&harness.people[0], recording.message("final message"));
        assert_contains(click_and_read(ada, &end, "Whole log").await.text(), "Red wins");
        click_and_read(ada, &end, "Rematch").await;
        harness.lobby_showing(end.channel, "ada · ").await;
    }
}

#[tokio::test]
async fn a_released_game_with_a_computer_is_played_to_its_end() {
    for folder in recordings() {
        let (harness, recording) = restore(&folder).await;
        let turn = recording.message("game with a computer");
        let (end, _) = harness.play_to_end_from(turn, PlayStyle::RollOnly).await;
        assert_contains(&end.content, " wins");
        let review = click_and_read(&harness.people[0], &end, "Review").await;
        let has_record = !folder.ends_with("4535c69");
        assert_contains(
            review.text(),
            if has_record { "Where it swung" } else { "earlier version" },
        );
    }
}
