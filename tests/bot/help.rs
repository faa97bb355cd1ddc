//! Help, rules, practice, hints and tips.

use std::collections::HashSet;

use super::harness::{Harness, assert_contains, waits_for};
use super::player::{PlayStyle, click_and_read, pick_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;

#[tokio::test]
async fn help_fits_one_screen_and_leads_to_the_legend() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let help = run_and_read(ada, ada.dm(), "ludo help", &[]).await;
    // A command's id is not shown.
    let shown = help.text().chars().filter(|c| !c.is_ascii_digit()).count();
    assert!(shown < 1000 && help.text().lines().count() < 16, "{help:?}");
    let text = help.text();
    let opening: Vec<_> = text.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    assert!(opening.len() <= 8 && opening[0].starts_with("To win"), "{opening:?}");
    for surprise in
        ["What differs from Ludo", "not send it to its yard", "not safe", "not how you lose"]
    {
        assert_contains(opening.join("\n"), surprise);
    }
    assert_contains(click_and_read(ada, &help, "Legend").await.text(), "Legend");
}

#[tokio::test]
async fn rules_search_accepts_typos_and_marks_book_and_house_rules() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let suggested = ada.autocomplete(channel, "ludo rules", &[("topic", "firebal")]).await;
    assert_eq!(suggested[0].name, "Fireball");
    assert_contains(
        run_and_read(ada, channel, "ludo rules", &[("topic", "fyreball")]).await.text(),
        "book (13.",
    );
    assert_contains(
        run_and_read(ada, channel, "ludo rules", &[("topic", "Dodge")]).await.text(),
        "ouse rule",
    );
    assert_contains(
        run_and_read(ada, channel, "ludo rules", &[("topic", "zzzzqq")]).await.text(),
        "no rule",
    );
}

#[tokio::test]
async fn every_card_can_be_reached_by_browsing_the_rules() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let index = run_and_read(ada, harness.channel, "ludo rules", &[("topic", "zzzzqq")]).await;
    let mut reached = HashSet::new();
    for chapter in index.options() {
        let page = pick_and_read(ada, &index, chapter).await;
        reached.extend(page.options().into_iter().map(str::to_owned));
        reached.extend(page.text().lines().next().map(|title| title.replace("### ", "")));
    }
    for card in Card::all() {
        assert!(reached.contains(card.name()), "{} is out of reach", card.name());
    }
}

#[tokio::test]
async fn anyone_can_practise_in_their_dms_with_no_deadline() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    assert_contains(run_and_read(ada, ada.dm(), "ludo roll", &[]).await.text(), "</ludo practice:");
    assert_contains(
        run_and_read(ada, harness.channel, "ludo practice", &[("class", "druid")]).await.text(),
        "your DMs",
    );
    assert_contains(
        run_and_read(ada, ada.dm(), "ludo practice", &[]).await.text(),
        "already have a practice game",
    );
    let turn = harness.turn_message_in(ada.dm(), |_| true).await;
    assert!(turn.alt_text().contains("Druid") && !turn.content.contains("<t:"), "{turn:?}");

    let (end, _) = harness.play_to_end_from(turn, PlayStyle::RollOnly).await;
    assert_contains(&end.content, "wins");
    assert!(harness.discord.messages(harness.channel).is_empty());
    assert_contains(click_and_read(ada, &end, "Rematch").await.text(), "has begun");
}

#[tokio::test]
async fn a_hint_gives_a_reason_and_can_be_followed() {
    let game = start_with_dice(face_to_face(Class::Archer), &[]);
    let (harness, turn) = game_from_position(&game).await;
    let ada = &harness.people[0];
    let hint = click_and_read(ada, &click_and_read(ada, &turn, "Act").await, "Hint").await;
    assert_contains(hint.text(), "💡");
    assert_eq!(harness.stored_game(harness.channel).await, game);
    click_and_read(ada, &hint, hint.buttons()[0]).await;
    assert_ne!(harness.stored_game(harness.channel).await, game);
}

#[tokio::test]
async fn a_tip_comes_once_in_private_and_can_be_switched_off() {
    let six = start_with_dice(face_to_face(Class::Archer), &[6]);
    let (harness, turn) = game_from_position(&six).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let settings = click_and_read(ada, &click_and_read(ada, &turn, "More").await, "Settings").await;
    let settings = click_and_read(ada, &settings, "Turn tips off").await;
    assert!(!run_and_read(ada, channel, "ludo roll", &[]).await.text().contains("💡"));

    click_and_read(ada, &settings, "Turn tips on").await;
    for new in [true, false] {
        harness.turn_message_when(|message| !message.has_button("Roll")).await;
        harness.replace_game(&six).await;
        let result = run_and_read(ada, channel, "ludo roll", &[]).await;
        assert_eq!(result.text().contains("A 6 earns another roll"), new, "{result:?}");
    }
}

#[tokio::test]
async fn a_player_who_only_rolls_gets_the_tip_about_hp_in_the_turn_after_the_first_hit() {
    // Red hits for 3, Yellow is not stunned, and then each rolls a 1.
    let layout = Layout::duel(Class::Archer, Class::Wizard).put(Red.piece(A), 5);
    let game = start_with_dice(layout.put(Yellow.piece(A), 8), &[18, 2, 2, 20, 1, 1]);
    let (harness, _) = game_from_position(&game).await;
    let ([ada, bob], channel) = (&harness.people[..], harness.channel) else { unreachable!() };
    let panel = run_and_read(ada, channel, "ludo attack", &[("attack", "longbow")]).await;
    assert!(!panel.text().contains("HP is not"), "{panel:?}");
    run_and_read(ada, channel, "ludo roll", &[]).await;

    let turn = harness.turn_message_when(|turn| waits_for(turn, bob)).await;
    let tip = click_and_read(bob, &turn, "Roll").await.text();
    assert_contains(&tip, "HP is not how you lose");
    assert_eq!(tip.matches('💡').count(), 1);
}

#[tokio::test]
async fn a_replay_shows_the_game_so_far() {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let replay = run_and_read(&harness.moderator, harness.channel, "ludo replay", &[]).await;
    assert!(replay.attachments[0].bytes.starts_with(b"GIF89a"));
}
