//! What must hold of the pages of any game, checked over games played at random.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use strum::VariantArray;

use super::*;
use crate::ai::{self, Level};
use crate::discord::markup::length;
use crate::discord::tree::Tree;
use crate::rules::{Class, Dice, Format, Game, Orders, Policy, Prompt};

/// Set this for a longer run.
const GAMES: &str = "LUDO_GAMES";
const DECISIONS: usize = 1200;
/// Drawing is slow, so a game shows each kind of question once, and then one decision in so many.
const SAMPLE: usize = 100;
/// The name that grows the most when it is escaped.
const NAME: &str = "********************************";

/// Shows `check` a sample of the decisions of games in which everyone is asked everything.
fn each_decision(mut check: impl FnMut(&Game, Seat, &[HistoryEntry])) {
    for seed in 0..std::env::var(GAMES).map_or(2, |games| games.parse().expect(GAMES)) {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let classes = Class::VARIANTS.sample(&mut chance, 4);
        let sheets: Vec<_> = classes.map(|class| class.ready_made()).collect();
        let (mut game, events) = Game::new(Format::Standard, &sheets, Dice::seeded(seed)).unwrap();
        for seat in Seat::ALL {
            *game.orders_mut(seat) = Orders::all(Policy::Ask);
        }
        let mut history = vec![HistoryEntry { service_events: Vec::new(), events }];
        let mut met = HashSet::new();
        for number in 0..DECISIONS {
            let Some((seat, prompt)) = game.waiting().next() else { break };
            if met.insert(std::mem::discriminant::<Prompt>(&prompt)) || number % SAMPLE == 0 {
                check(&game, seat, &history[history.len().saturating_sub(60)..]);
            }
            let level = if chance.random() { Level::Random } else { Level::Normal };
            let choice = ai::choose(game.view(seat), level, chance.random()).unwrap();
            history.push(HistoryEntry {
                service_events: Vec::new(),
                events: game.apply(seat, choice).unwrap(),
            });
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn words(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Checks that Discord would take `page`, and that nothing had to be cut from its text.
#[track_caller]
fn assert_fits(page: Page) {
    assert!(!page.is_empty());
    let (body, _) = page.into_request();
    let embed = &body["embeds"][0];
    let fields = list(&embed["fields"]).iter().flat_map(|field| [&field["name"], &field["value"]]);
    let texts = fields.chain([&embed["title"], &embed["description"], &embed["footer"]["text"]]);
    assert!(texts.clone().map(words).map(length).sum::<usize>() <= 6000, "{body}");
    assert!(texts.chain([&body["content"]]).all(|text| !words(text).ends_with('…')), "{body}");

    let rows = list(&body["components"]);
    assert!(rows.len() <= 5, "{body}");
    let controls = rows.iter().flat_map(|row| list(&row["components"]));
    let assert_ids = |ids: Vec<&str>| {
        assert!(ids.iter().all(|id| id.len() <= 100), "{body}");
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{body}");
    };
    assert_ids(controls.clone().filter_map(|control| control["custom_id"].as_str()).collect());
    for menu in controls {
        assert_ids(list(&menu["options"]).iter().map(|option| words(&option["value"])).collect());
    }
}

#[test]
fn every_page_of_a_game_fits_its_message_uncut() {
    each_decision(|game, seat, recent| {
        let (stored, view) = (StoredGame::fixture(game, NAME), game.view(seat));
        let player = stored.player(seat).unwrap();
        assert_fits(turn(&stored, recent, None));
        assert_fits(hand_in_dm(&stored, seat, recent, None));
        assert_fits(recap(stored.id, game.position(), Some(seat), recent));
        assert_fits(log(stored.id, game.position(), Some(seat), recent, None));
        assert_fits(party(&stored, player));
        assert_fits(more(&stored, player.user().unwrap()));
        assert_fits(orders(&stored, seat, None));

        let (panel, tree) = (Panel::new(&stored, seat).unwrap(), Tree::new(view));
        assert_fits(panel.front());
        for kind in tree.kinds() {
            assert_fits(panel.branch(kind.print()));
        }
    });
}

#[test]
fn a_turn_message_is_the_same_whatever_the_hands_and_the_orders() {
    each_decision(|game, seat, recent| {
        let stored = StoredGame::fixture(game, "Ada");
        let rival = game.position().seats_from(seat).nth(1).unwrap();
        // The first step deals every hand but the rival's anew, and the second that one too.
        let twin = game.view(rival).imagine(1).view(seat).imagine(2);
        let public = |entry: &HistoryEntry| HistoryEntry {
            service_events: Vec::new(),
            events: entry.events.iter().copied().filter(|event| event.is_seen_by(None)).collect(),
        };
        let recent: Vec<_> = recent.iter().map(public).collect();
        let [(real, picture), (other, other_picture)] = [&stored, &stored.with_game(twin)]
            .map(|shown| turn(shown, &recent, None).into_request());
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
        assert_fits(games(&stored, player.user().unwrap()));
        assert_fits(which_game(&stored, player.user().unwrap(), Look::Act));
    }
    assert_fits(open_games(&stored, 1));
}
