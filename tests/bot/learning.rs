//! Help, rules, practice, hints and tips.

use std::collections::HashSet;

use super::player::{Style, pick, press};
use super::scene::{Scene, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;

#[tokio::test]
async fn help_fits_one_screen_and_leads_to_the_legend() {
    let scene = Scene::new(&["ada"]).await;
    let ada = &scene.people[0];
    let help = ask(ada, ada.dm(), "ludo help", &[]).await;
    assert!(help.text().chars().count() < 800 && help.text().lines().count() < 16, "{help:?}");
    says(press(ada, &help, "Legend").await.text(), "Legend");
}

#[tokio::test]
async fn rules_forgive_spelling_and_say_whose_rule_it_is() {
    let scene = Scene::new(&["ada"]).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    let suggested = ada.autocomplete(channel, "ludo rules", &[("topic", "firebal")]).await;
    assert_eq!(suggested[0].name, "Fireball");
    says(ask(ada, channel, "ludo rules", &[("topic", "fyreball")]).await.text(), "book (13.");
    says(ask(ada, channel, "ludo rules", &[("topic", "Dodge")]).await.text(), "ouse rule");
    says(ask(ada, channel, "ludo rules", &[("topic", "zzzzqq")]).await.text(), "no rule");
}

#[tokio::test]
async fn every_card_can_be_reached_by_browsing_the_rules() {
    let scene = Scene::new(&["ada"]).await;
    let ada = &scene.people[0];
    let index = ask(ada, scene.channel, "ludo rules", &[("topic", "zzzzqq")]).await;
    let mut reached = HashSet::new();
    for chapter in index.options() {
        let page = pick(ada, &index, chapter).await;
        reached.extend(page.options().into_iter().map(str::to_owned));
        reached.extend(page.text().lines().next().map(str::to_owned));
    }
    for card in Card::all() {
        assert!(reached.contains(card.name()), "{} is out of reach", card.name());
    }
}

#[tokio::test]
async fn anyone_can_practise_in_their_dms_with_no_deadline() {
    let scene = Scene::new(&["ada"]).await;
    let ada = &scene.people[0];
    says(ask(ada, ada.dm(), "ludo roll", &[]).await.text(), "`/ludo practice` starts one");
    says(ask(ada, scene.channel, "ludo practice", &[("class", "druid")]).await.text(), "your DMs");
    says(ask(ada, ada.dm(), "ludo practice", &[]).await.text(), "already have a practice game");
    let board = scene.board_in(ada.dm(), |_| true).await;
    assert!(board.text().contains("Druid") && !board.content.contains("<t:"), "{board:?}");

    let (end, _) = scene.play_from(board, Style::Plain).await;
    says(&end.content, "wins");
    assert!(scene.discord.messages(scene.channel).is_empty());
    says(press(ada, &end, "Rematch").await.text(), "has begun");
}

#[tokio::test]
async fn a_hint_gives_a_reason_and_can_be_followed() {
    let game = begin(facing(Class::Archer), &[]);
    let (scene, board) = duel(&game).await;
    let ada = &scene.people[0];
    let hint = press(ada, &press(ada, &board, "Act").await, "Hint").await;
    says(hint.text(), "💡");
    assert_eq!(scene.stored_game(scene.channel).await, game);
    press(ada, &hint, hint.buttons()[0]).await;
    assert_ne!(scene.stored_game(scene.channel).await, game);
}

#[tokio::test]
async fn a_tip_comes_once_in_private_and_can_be_switched_off() {
    let six = begin(facing(Class::Archer), &[6]);
    let (scene, board) = duel(&six).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    let settings = press(ada, &press(ada, &board, "More").await, "Settings").await;
    let settings = press(ada, &settings, "Turn tips off").await;
    assert!(!ask(ada, channel, "ludo roll", &[]).await.text().contains("💡"));

    press(ada, &settings, "Turn tips on").await;
    for new in [true, false] {
        scene.board_when(|board| !board.has_button("Roll")).await;
        scene.rig(&six).await;
        let result = ask(ada, channel, "ludo roll", &[]).await;
        assert_eq!(result.text().contains("A 6 earns another roll"), new, "{result:?}");
    }
}

#[tokio::test]
async fn a_replay_shows_the_game_so_far() {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let replay = ask(&scene.moderator, scene.channel, "ludo replay", &[]).await;
    assert!(replay.attachments[0].bytes.starts_with(b"GIF89a"));
}
