//! Games from `/ludo new` to a win.

use super::player::Style;
use super::scene::{Scene, says};
use crate::standin::Message;

/// Set this to a folder to keep the channels of these games, and their pictures, for reading.
const TRANSCRIPTS: &str = "LUDO_TRANSCRIPTS";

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
async fn two_people_roll_their_way_to_a_win_with_one_ping_a_turn() {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let (end, tally) = scene.play_out(Style::Plain).await;
    keep(&scene, "plain");
    check_ending(&scene, &end).await;
    let pings: usize = scene.discord.messages(scene.channel).iter().map(|m| m.pings.len()).sum();
    assert_eq!(pings, tally.clicks.len());
}

#[tokio::test]
async fn keen_players_and_computers_finish_a_game_by_buttons() {
    let scene = Scene::playing(&["ada", "bob"], 2).await;
    let (end, mut tally) = scene.play_out(Style::Keen).await;
    keep(&scene, "keen");
    check_ending(&scene, &end).await;
    tally.clicks.sort_unstable();
    println!("clicks {:?}, calls {}", tally.clicks, scene.discord.global_calls());
}

#[tokio::test]
async fn a_game_can_be_played_by_slash_commands_alone() {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let (end, _) = scene.play_out(Style::Typed).await;
    keep(&scene, "typed");
    check_ending(&scene, &end).await;
}
