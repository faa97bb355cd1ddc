//! Games from `/ludo new` to a win.

use ludicrous_ludo::rules::{Class, Dice, Format, Game, Orders, Policy, Rules, Seat};
use strum::VariantArray;

use super::harness::{Harness, assert_contains};
use super::player::PlayStyle;
use crate::standin::{Message, test_seed};

/// Set this to measure clicks and pings over more games than three.
const GAMES: &str = "LUDO_GAMES";

/// Asserts what must be true of the channel of any finished game.
async fn assert_ending(harness: &Harness, end: &Message) {
    let winner = harness.stored_game(harness.channel).await.position().winner().unwrap();
    assert_contains(&end.content, " wins!");
    assert_contains(&end.content, &format!("{winner:?} takes the game"));
    assert_contains(end.text(), "Ranking");
    assert!(end.attachments[0].bytes.starts_with(b"GIF89a"));

    let only_last = |all: &[&Message]| {
        all.iter().all(|message| message.rows.is_empty() == (message.id != end.id)).then_some(())
    };
    harness.discord.wait_until(harness.channel, "old buttons to go", only_last).await;
    let messages = harness.discord.messages(harness.channel);
    for turn in &messages[1..messages.len() - 1] {
        let [picture] = &turn.attachments[..] else { panic!("no one picture on:\n{turn:?}") };
        assert!(picture.bytes.starts_with(b"\x89PNG") && picture.alt_text.is_some());
    }
}

#[tokio::test]
async fn two_people_roll_their_way_to_a_win_with_at_most_one_ping_a_turn() {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let (end, clicks_per_turn) = harness.play_to_end(PlayStyle::RollOnly).await;
    let turns = clicks_per_turn.len();
    assert_ending(&harness, &end).await;
    let messages = harness.discord.messages(harness.channel);
    let pings: usize = messages.iter().filter(|m| m.id != end.id).map(|m| m.pings.len()).sum();
    assert!((1..=turns).contains(&pings), "{pings} pings in {turns} turns");
}

#[tokio::test]
async fn a_person_and_three_computers_finish_a_game() {
    let harness = Harness::with_game(&["ada"], 3).await;
    let (end, _) = harness.play_to_end(PlayStyle::ActPanel).await;
    assert_ending(&harness, &end).await;
}

/// A quick game for that many people. Each `number` gives other classes and, together with the
/// test seed, other dice.
pub fn numbered_game(number: usize, people: usize) -> Game {
    let classes = Class::VARIANTS.iter().cycle().skip(number * people).take(people);
    let rules = Rules::newest();
    let sheets: Vec<_> = classes.map(|class| rules.ready_made(*class)).collect();
    let dice = Dice::seeded(test_seed().wrapping_add(number as u64));
    Game::with_rules(rules, Format::Quick, &sheets, dice).unwrap().0
}

#[tokio::test]
async fn a_turn_through_the_act_panel_takes_a_few_clicks_and_one_ping() {
    let games = std::env::var(GAMES).map_or(3, |games| games.parse().unwrap());
    let (mut clicks, mut pings) = (Vec::new(), 0);
    for number in 0..games {
        let harness = Harness::with_game(&["ada", "bob", "cy", "di"], 0).await;
        let first = harness.replace_game(&numbered_game(number, 4)).await;
        let (end, clicks_per_turn) =
            harness.play_to_end_from(first.clone(), PlayStyle::ActPanel).await;
        assert_ending(&harness, &end).await;
        let messages = harness.discord.messages(harness.channel).into_iter();
        pings += messages
            .filter(|m| m.id >= first.id && !m.has_button("Rematch"))
            .map(|m| m.pings.len())
            .sum::<usize>();
        clicks.extend(clicks_per_turn);
    }
    clicks.sort_unstable();
    let turns = clicks.len();
    let (median, ninetieth) = (clicks[turns / 2], clicks[turns * 9 / 10]);
    println!(
        "clicks in {turns} turns: median {median}, 90th percentile {ninetieth}; {pings} pings"
    );
    assert!(median <= 3 && ninetieth <= 6, "{clicks:?}");
    assert!(pings <= turns);
}

#[tokio::test]
async fn a_game_finishes_when_every_standing_order_is_set_to_ask() {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let mut game = numbered_game(2, 2);
    for seat in [Seat::Red, Seat::Yellow] {
        *game.orders_mut(seat) = Orders::all(Policy::Ask);
    }
    let (end, _) =
        harness.play_to_end_from(harness.replace_game(&game).await, PlayStyle::ActPanel).await;
    assert_ending(&harness, &end).await;
}

#[tokio::test]
async fn a_game_can_be_played_by_slash_commands_alone() {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let (end, _) = harness.play_to_end(PlayStyle::Commands).await;
    assert_ending(&harness, &end).await;
}
