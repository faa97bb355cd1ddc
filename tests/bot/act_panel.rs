//! The Act panel, where it has to do more than list choices.

use super::harness::{Harness, assert_contains};
use super::player::{click_and_read, pick_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;

#[tokio::test]
async fn roll_opens_the_panel_while_a_kept_spell_must_be_cast_first() {
    // Nobody is near, so the computer sees no use in a Bonfire.
    let kept = Saved { spell: Some(Spell::Bonfire), meta: None };
    let layout = Layout::duel(Class::Wizard, Class::Archer)
        .put(Red.piece(A), 5)
        .put(Red.piece(B), 15)
        .hand(Red, [Spell::Bonfire])
        .with(|position| position[Red].saved = kept);
    let (harness, turn) = game_from_position(&start_with_dice(layout, &[2])).await;
    let ada = &harness.people[0];

    let by_command = run_and_read(ada, harness.channel, "ludo roll", &[]).await;
    assert!(by_command.has_button("Bonfire") && !by_command.has_button("Roll"), "{by_command:?}");
    let panel = click_and_read(ada, &turn, "Roll").await;
    assert_contains(panel.text(), "You kept Bonfire when the deck ran out, so you must cast it");
    click_and_read(ada, &panel, "Bonfire").await;
    let after = harness.stored_game(harness.channel).await;
    assert_eq!(after.position()[Red].saved.spell, None);
}

#[tokio::test]
async fn in_practice_the_panel_tells_what_the_computer_did_and_offers_the_next_turn() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    run_and_read(ada, ada.dm(), "ludo practice", &[]).await;
    harness.turn_message_in(ada.dm(), |turn| turn.has_button("Roll")).await;
    // Each party has one piece out, and they are too far apart to meet in one round.
    let layout =
        Layout::duel(Class::Archer, Class::Soldier).put(Red.piece(A), 3).put(Yellow.piece(A), 30);
    let turn = harness.replace_game_in(ada.dm(), &start_with_dice(layout, &[1])).await;

    let panel = click_and_read(ada, &click_and_read(ada, &turn, "Act").await, "Roll").await;
    assert!(panel.has_button("Roll") && !panel.text().contains("Nothing more"), "{panel:?}");
    assert_contains(panel.text(), "**Yellow**:");
    assert_eq!(harness.stored_game(ada.dm()).await.position().round, 2);

    let before = harness.stored_game(ada.dm()).await;
    click_and_read(ada, &panel, "Roll").await;
    assert_ne!(harness.stored_game(ada.dm()).await, before);
}

#[tokio::test]
async fn the_build_page_says_what_each_structure_does_and_lists_none_that_cannot_help() {
    // A longsword needs no ammunition, which is all that a Work Bench gives.
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Soldier), &[])).await;
    let ada = &harness.people[0];
    let build = pick_and_read(ada, &click_and_read(ada, &turn, "Act").await, "Build").await;
    assert_contains(build.text_beside("Turret"), "shoot a rival");
    assert_contains(build.text_beside("Holy Idol"), "wake up");
    assert_contains(build.text_beside("Teleporter"), "jump to");
    assert!(!build.has_button("Work Bench") && build.option("Work Bench").is_some(), "{build:?}");
}

#[tokio::test]
async fn a_page_with_a_picture_and_a_plain_answer_can_each_replace_the_panel() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let ada = &harness.people[0];
    let panel = click_and_read(ada, &turn, "Act").await;
    assert!(panel.components_v2 && !turn.components_v2 && turn.embeds.is_empty());

    let hand = click_and_read(ada, &panel, "Hand").await;
    assert_eq!((hand.id, hand.attachments.len()), (panel.id, 1));
    let answer = click_and_read(ada, &hand, "Send to my DMs").await;
    assert_eq!((answer.id, answer.attachments.len()), (panel.id, 0));
    assert_contains(answer.text(), "on its way");
}
