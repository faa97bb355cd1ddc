//! What must hold of the pages of any game, checked over games played at random.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use strum::VariantArray;

use super::*;
use crate::ai::{self, Level};
use crate::discord::choice_tree::ChoiceTree;
use crate::discord::markup::utf16_len;
use crate::rules::{Class, Dice, Format, Game, Orders, Policy, Prompt};
use crate::service::CatchUp;

/// Set this environment variable to play more games.
const GAMES_VARIABLE: &str = "LUDO_GAMES";
const DECISIONS: usize = 1200;
/// Rendering is slow, so each kind of prompt is checked once, and after that only every 100th
/// decision.
const SAMPLE_EVERY: usize = 100;
/// The name that grows the most when it is escaped.
const NAME: &str = "********************************";

/// Calls `check` on a sample of the decisions of random games in which every standing order is "ask
/// me".
pub(super) fn each_decision(mut check: impl FnMut(&Game, Seat, &[HistoryEntry])) {
    for seed in
        0..std::env::var(GAMES_VARIABLE).map_or(2, |games| games.parse().expect(GAMES_VARIABLE))
    {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let classes = Class::VARIANTS.sample(&mut rng, 4);
        let rules = if seed % 2 == 0 { Rules::newest() } else { Rules::made_up() };
        let sheets: Vec<_> = classes.map(|class| rules.ready_made(*class)).collect();
        let (mut game, events) =
            Game::with_rules(rules, Format::Standard, &sheets, Dice::seeded(seed)).unwrap();
        for seat in Seat::ALL {
            *game.orders_mut(seat) = Orders::all(Policy::Ask);
        }
        let mut history = vec![HistoryEntry::from(events)];
        let mut seen_prompts = HashSet::new();
        for number in 0..DECISIONS {
            let Some((seat, prompt)) = game.waiting().next() else { break };
            if seen_prompts.insert(std::mem::discriminant::<Prompt>(&prompt))
                || number % SAMPLE_EVERY == 0
            {
                check(&game, seat, &history[history.len().saturating_sub(60)..]);
            }
            let level = if rng.random() { Level::Random } else { Level::Normal };
            let choice = ai::choose(game.view(seat), level, rng.random()).unwrap();
            history.push(game.apply(seat, choice).unwrap().into());
        }
    }
}

fn array(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Every component in the `body` of a message, at any depth.
pub(super) fn components(body: &Value) -> Vec<&Value> {
    let inner = array(&body["components"]).iter().chain(body.get("accessory"));
    inner.flat_map(|component| [vec![component], components(component)].concat()).collect()
}

/// Checks that Discord would take `page` as an ephemeral reply, and that nothing had to be cut from
/// its text or its buttons.
#[track_caller]
fn assert_fits(page: Page) {
    assert!(!page.is_empty());
    let (body, _) = page.into_reply(true);
    let components = components(&body);
    assert!(components.len() <= 40, "{body}");
    let texts = components.iter().map(|component| string(&component["content"]));
    assert!(texts.clone().map(utf16_len).sum::<usize>() <= 4000, "{body}");
    assert!(texts.clone().all(|text| !text.ends_with('…')), "{body}");
    for button in &components {
        let (label, limit) =
            (string(&button["label"]), if button["emoji"].is_null() { 38 } else { 34 });
        assert!(utf16_len(label) <= limit && !label.ends_with('…'), "{label}");
    }

    let assert_ids = |ids: Vec<&str>| {
        assert!(ids.iter().all(|id| id.len() <= 100), "{body}");
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{body}");
    };
    assert_ids(components.iter().filter_map(|control| control["custom_id"].as_str()).collect());
    for menu in components {
        assert_ids(array(&menu["options"]).iter().map(|option| string(&option["value"])).collect());
    }
}

#[test]
fn every_page_of_a_game_fits_its_message_uncut() {
    each_decision(|game, seat, recent| {
        let (stored, view) = (StoredGame::fixture(game, NAME), game.view(seat));
        let player = stored.player(seat).unwrap();
        let catch_up =
            CatchUp { reader: Some(seat), entries: recent.to_vec(), own_turn_was_shown: false };
        assert_fits(turn(&stored, recent, &catch_up, None));
        assert_fits(details(stored.id, game.position(), Some(seat), recent, None));
        assert_fits(board_in_words(&stored, game.position(), None));
        assert_fits(turn_in_dm(turn(&stored, recent, &catch_up, None), &stored, seat, recent));
        let hand = hand_in_dm(&stored, seat, recent, None);
        let (body, _) = hand.clone().into_request();
        let is_in_content = |line: &text::CardLine| string(&body["content"]).contains(&line.effect);
        assert!(text::hand(view).iter().all(is_in_content), "{body}");
        assert_fits(hand);
        assert_fits(recap(&stored, game.position(), Some(seat), recent));
        assert_fits(log(stored.id, game.position(), Some(seat), recent, None));
        assert_fits(party(&stored, player));
        assert_fits(more(&stored, player.user().unwrap()));
        assert_fits(orders(&stored, seat, None));

        let (panel, tree) = (ActPanel::new(&stored, seat).unwrap(), ChoiceTree::new(view));
        assert_fits(panel.first_page());
        for kind in tree.kinds() {
            assert_fits(panel.branch(kind.fingerprint()));
        }
    });
}

#[test]
fn a_turn_message_is_the_same_whatever_the_hands_and_the_orders() {
    each_decision(|game, seat, recent| {
        let stored = StoredGame::fixture(game, "Ada");
        let rival = game.position().seats_from(seat).nth(1).unwrap();
        // The first step randomizes every hand but the rival's, and the second that one too.
        let twin = game.view(rival).imagine(1).view(seat).imagine(2);
        let public = |entry: &HistoryEntry| {
            let events = entry.events.iter().copied().filter(|event| event.is_seen_by(None));
            HistoryEntry::from(events.collect::<Vec<_>>())
        };
        let recent: Vec<_> = recent.iter().map(public).collect();
        let catch_up =
            CatchUp { reader: Some(seat), entries: recent.clone(), own_turn_was_shown: false };
        let [(real, picture), (other, other_picture)] = [&stored, &stored.with_game(twin)]
            .map(|shown| turn(shown, &recent, &catch_up, None).into_request());
        assert_eq!(real, other);
        assert!(picture == other_picture);
    });
}

#[test]
fn the_longest_list_of_games_fits() {
    let sheets = [Class::Archer.ready_made(); 4];
    let (game, _) = Game::new(Format::Quick, &sheets, Dice::seeded(0)).unwrap();
    let numbered = |number: u64| {
        let mut stored = StoredGame::fixture(&game, NAME);
        stored.id = GameId(1_000_000_000 + number);
        stored
    };
    let stored: Vec<_> = (0..250).map(numbered).collect();
    for player in &stored[0].players {
        assert_fits(games(&stored, stored.len(), player.user().unwrap(), None));
        assert_fits(which_game(&stored, player.user().unwrap(), OpenPage::Act));
    }
    assert_fits(open_games(&crate::service::GameList {
        games: stored[..12].to_vec(),
        page: 1,
        pages: 1,
        total: 12,
    }));
}
