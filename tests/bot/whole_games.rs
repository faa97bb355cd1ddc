//! Games from `/ludo new` to a win.

use ludicrous_ludo::rules::{Class, Dice, Format, Game, Orders, Policy, Seat};
use strum::VariantArray;

use super::player::Style;
use super::scene::{Scene, says};
use crate::standin::Message;

/// Set this to a folder to keep the channels of these games, and their pictures, for reading.
const TRANSCRIPTS: &str = "LUDO_TRANSCRIPTS";
/// Set this to measure clicks and pings over more games than three.
const GAMES: &str = "LUDO_GAMES";

fn keep(scene: &Scene, name: &str) {
    let Some(folder) = std::env::var_os(TRANSCRIPTS) else { return };
    let folder = std::path::Path::new(&folder).join(name);
    for (file, channel) in [("channel.txt", scene.channel), ("dm.txt", scene.people[0].dm())] {
        scene.discord.save_attachments(channel, &folder);
        std::fs::write(folder.join(file), scene.discord.transcript(channel)).unwrap();
    }
}

/// What must hold of any finished game's channel.
async fn check_ending(scene: &Scene, end: &Message) {
    let winner = scene.stored_game(scene.channel).await.position().winner().unwrap();
    says(&end.content, " wins!");
    says(&end.content, &format!("{winner:?} takes the game"));
    says(end.text(), "Ranking");
    assert!(end.attachments[0].bytes.starts_with(b"GIF89a"));

    let only_last = |all: &[&Message]| {
        all.iter().all(|message| message.rows.is_empty() == (message.id != end.id)).then_some(())
    };
    scene.discord.wait_until(scene.channel, "old buttons to go", only_last).await;
    let messages = scene.discord.messages(scene.channel);
    for turn in &messages[1..messages.len() - 1] {
        let [picture] = &turn.attachments[..] else { panic!("no one picture on:\n{turn:?}") };
        assert!(picture.bytes.starts_with(b"\x89PNG") && picture.alt_text.is_some());
    }
}

#[tokio::test]
async fn two_people_roll_their_way_to_a_win_with_at_most_one_ping_a_turn() {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let (end, tally) = scene.play_out(Style::Plain).await;
    keep(&scene, "plain");
    check_ending(&scene, &end).await;
    let pings: usize = scene.discord.messages(scene.channel).iter().map(|m| m.pings.len()).sum();
    assert!((1..=tally.clicks.len()).contains(&pings), "{pings} pings in {tally:?}");
}

#[tokio::test]
async fn a_person_and_three_computers_finish_a_game() {
    let scene = Scene::playing(&["ada"], 3).await;
    let (end, _) = scene.play_out(Style::Keen).await;
    keep(&scene, "computers");
    check_ending(&scene, &end).await;
}

/// A quick game for that many people, whose classes and dice follow from `seed`.
fn seeded(seed: usize, people: usize) -> Game {
    let classes = Class::VARIANTS.iter().cycle().skip(seed * people).take(people);
    let sheets: Vec<_> = classes.map(|class| class.ready_made()).collect();
    Game::new(Format::Quick, &sheets, Dice::seeded(seed as u64)).unwrap().0
}

#[tokio::test]
async fn a_keen_players_turn_is_a_few_clicks_and_one_ping() {
    let games = std::env::var(GAMES).map_or(3, |games| games.parse().unwrap());
    let (mut clicks, mut pings) = (Vec::new(), 0);
    for seed in 0..games {
        let scene = Scene::playing(&["ada", "bob", "cy", "di"], 0).await;
        let first = scene.rig(&seeded(seed, 4)).await;
        let (end, tally) = scene.play_from(first.clone(), Style::Keen).await;
        keep(&scene, "keen");
        check_ending(&scene, &end).await;
        let messages = scene.discord.messages(scene.channel).into_iter();
        pings += messages.filter(|m| m.id >= first.id).map(|m| m.pings.len()).sum::<usize>();
        clicks.extend(tally.clicks);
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
async fn people_who_want_to_be_asked_everything_finish_a_game_too() {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let mut game = seeded(2, 2);
    for seat in [Seat::Red, Seat::Yellow] {
        *game.orders_mut(seat) = Orders::all(Policy::Ask);
    }
    let (end, _) = scene.play_from(scene.rig(&game).await, Style::Keen).await;
    keep(&scene, "asked");
    check_ending(&scene, &end).await;
}

#[tokio::test]
async fn a_game_can_be_played_by_slash_commands_alone() {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let (end, _) = scene.play_out(Style::Typed).await;
    keep(&scene, "typed");
    check_ending(&scene, &end).await;
}
