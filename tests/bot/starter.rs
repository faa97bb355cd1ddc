//! Choosing the starter rules, and moving on from them.

use ludicrous_ludo::rules::{Class, Rules, Seat};

use super::harness::{Harness, assert_contains, is_final_message};
use super::player::{click_and_read, run_and_read};
use crate::standin::{Message, Person};

/// Resigns the practice game that is in progress, and returns its last message.
async fn resign_practice(harness: &Harness, person: &Person) -> Message {
    harness.turn_message_in(person.dm(), |turn| turn.has_button("Roll")).await;
    let question = run_and_read(person, person.dm(), "ludo resign", &[]).await;
    click_and_read(person, &question, "Yes, resign").await;
    harness.turn_message_in(person.dm(), is_final_message).await
}

#[tokio::test]
async fn a_first_practice_game_has_the_starter_rules_and_its_end_offers_the_complete_game() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let rules = async || harness.stored_game(ada.dm()).await.position().rules();
    let begun = run_and_read(ada, ada.dm(), "ludo practice", &[("class", "wizard")]).await;
    assert_contains(begun.text(), "starter rules");
    assert_eq!(rules().await, Rules::starter());
    harness.turn_message_in(ada.dm(), |turn| turn.has_button("Roll")).await;
    let refusal = run_and_read(ada, ada.dm(), "ludo build", &[]).await;
    assert_contains(refusal.text(), "The starter rules have no building.");

    let end = resign_practice(&harness, ada).await;
    assert_contains(end.text(), "The complete game adds");
    click_and_read(ada, &end, "Play the complete game").await;
    assert_eq!(rules().await, Rules::newest());
    assert_eq!(
        harness.stored_game(ada.dm()).await.position()[Seat::Red].sheet.class,
        Class::Wizard
    );
    assert!(!resign_practice(&harness, ada).await.has_button("Play the complete game"));

    run_and_read(ada, ada.dm(), "ludo practice", &[]).await;
    assert_eq!(rules().await, Rules::newest());
    resign_practice(&harness, ada).await;
    run_and_read(ada, ada.dm(), "ludo practice", &[("rules", "starter")]).await;
    assert_eq!(rules().await, Rules::starter());
}

#[tokio::test]
async fn a_lobby_has_its_servers_rules_unless_it_names_others_and_a_rematch_keeps_them() {
    let harness = Harness::new(&["ada"]).await;
    let (ada, moderator, channel) = (&harness.people[0], &harness.moderator, harness.channel);
    let change = [("rules", "starter")];
    let settings = run_and_read(moderator, channel, "ludo-mod settings", &change).await;
    assert_contains(settings.text(), "**Default rules:** starter");
    let elsewhere = harness.discord.channel(harness.server);
    let lobby = harness.open_lobby(elsewhere, &[("rules", "complete")]).await;
    assert_contains(lobby.text(), "Complete rules");

    harness.start_game(channel, &[], 1).await;
    assert_eq!(harness.stored_game(channel).await.position().rules(), Rules::starter());
    let question = run_and_read(ada, channel, "ludo resign", &[]).await;
    click_and_read(ada, &question, "Yes, resign").await;
    let end = harness.turn_message_when(is_final_message).await;
    run_and_read(moderator, channel, "ludo-mod settings", &[("rules", "complete")]).await;
    click_and_read(ada, &end, "Rematch").await;
    assert_contains(harness.lobby_showing(channel, "Rematch!").await.text(), "Starter rules");
}
