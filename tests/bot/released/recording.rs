//! Records a bot's database and posted messages, and starts today's binary on such a recording.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serenity::all::{ChannelId, GuildId, MessageId};

use crate::bot::harness::{Harness, waits_for};
use crate::bot::player::{PlayStyle, click_and_read, pick_and_read, run_and_read};
use crate::bot::positions::{adjacent_soldier, face_to_face, red_about_to_win, start_with_dice};
use crate::rules::layout::*;
use crate::standin::{Message, Snapshot};

const DATABASE_FILE: &str = "ludo.db";
const MESSAGES_FILE: &str = "messages.json";

/// The messages that a bot had posted when its database was copied.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    server: GuildId,
    /// The messages that the tests click, by the names that [`record`] gives them.
    names: BTreeMap<String, MessageId>,
    discord: Snapshot,
}

impl Recording {
    pub fn message(&self, name: &str) -> Message {
        self.discord.message(self.names[name])
    }
}

/// Starts today's binary on a copy of the recording in `folder`. The people are Ada and Bob.
pub async fn restore(folder: &Path) -> (Harness, Recording) {
    let json = fs::read(folder.join(MESSAGES_FILE)).unwrap();
    let recording: Recording = serde_json::from_slice(&json).unwrap();
    let mut harness = Harness::offline(&[]).await;
    assert_eq!(harness.server, recording.server, "the stand-in's first server has a fixed id");
    harness.people = harness.discord.restore(harness.server, &recording.discord);
    // Not `fs::copy`, which would also copy the permissions of a read-only checkout.
    fs::write(harness.bot.database(), fs::read(folder.join(DATABASE_FILE)).unwrap()).unwrap();
    harness.bot.restart().await;
    (harness, recording)
}

/// Sets up a lobby and several games through the bot, and saves its database and messages in
/// `folder`. The harness's people must be Ada and Bob.
pub async fn record(harness: &Harness, folder: &Path) {
    let mut messages = Vec::new();
    messages.extend(post_lobby(harness).await);
    messages.extend(post_game_with_computer(harness).await);
    messages.extend(post_attack(harness).await);
    messages.extend(post_moves(harness).await);
    messages.extend(post_reaction(harness).await);
    messages.extend(post_finished_game(harness).await);
    messages.extend(post_turn_with_spell(harness).await);
    for (_, message) in &messages {
        harness.wait_for_delivery(message.channel).await;
    }

    fs::create_dir_all(folder).unwrap();
    let database = std::path::absolute(folder.join(DATABASE_FILE)).unwrap();
    let backup = harness.bot.command().arg("backup").arg(database).output().await.unwrap();
    assert!(backup.status.success(), "{}", String::from_utf8_lossy(&backup.stderr));
    let recording = Recording {
        server: harness.server,
        names: messages.iter().map(|(name, message)| (name.to_string(), message.id)).collect(),
        discord: harness.discord.snapshot(harness.server, &harness.people),
    };
    let json = serde_json::to_string_pretty(&recording).unwrap();
    fs::write(folder.join(MESSAGES_FILE), json + "\n").unwrap();
}

type NamedMessages = Vec<(&'static str, Message)>;

/// Starts a game in a new channel, replaces it with `game`, and returns its turn message.
async fn post_game(harness: &Harness, game: &Game) -> Message {
    let channel = new_channel(harness);
    harness.start_game(channel, &[], 0).await;
    harness.wait_for_delivery(channel).await;
    harness.replace_game_in(channel, game).await
}

fn new_channel(harness: &Harness) -> ChannelId {
    harness.discord.channel(harness.server)
}

/// A lobby with Ada and one computer. Ada has chosen Runic in the party builder, but not saved.
async fn post_lobby(harness: &Harness) -> NamedMessages {
    let ada = &harness.people[0];
    let lobby = harness.open_lobby(new_channel(harness), &[]).await;
    ada.pick(&lobby, &["Archer"]).acknowledged().await;
    harness.lobby_showing(lobby.channel, "3 free seats").await;
    ada.click(&lobby, "Add computer").acknowledged().await;
    harness.lobby_showing(lobby.channel, "2 free seats").await;
    let builder = click_and_read(ada, &lobby, "Build my party").await;
    let builder = click_and_read(ada, &builder, "Speak Runic").await;
    vec![("lobby", lobby), ("party builder", builder)]
}

/// A game of Ada, Bob and a computer, played for a few turns with the bot's own dice.
async fn post_game_with_computer(harness: &Harness) -> NamedMessages {
    let mut turn = harness.start_game(new_channel(harness), &[], 1).await;
    for _ in 0..6 {
        turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    }
    vec![("game with a computer", turn)]
}

/// Ada's Soldier is next to an enemy. It will hit for 1, its tank will miss, and it will roll 2.
async fn post_attack(harness: &Harness) -> NamedMessages {
    let turn =
        post_game(harness, &start_with_dice(adjacent_soldier(), &[15, 2, 1, 2, 19, 2])).await;
    vec![("Act panel", click_and_read(&harness.people[0], &turn, "Act").await)]
}

/// Ada has rolled 3, and must choose between her pieces on 5 and 15.
async fn post_moves(harness: &Harness) -> NamedMessages {
    let turn = post_game(harness, &start_with_dice(face_to_face(Class::Archer), &[3])).await;
    vec![("moves", harness.answer_question(&turn, PlayStyle::RollOnly).await)]
}

/// Ada has shot at Bob, who holds Shield and is asked whether to cast it.
async fn post_reaction(harness: &Harness) -> NamedMessages {
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let layout = face_to_face(Class::Archer).hand(Yellow, [Spell::Shield]);
    let layout = layout.order(Yellow, Order::Shield, Policy::Ask);
    let channel = post_game(harness, &start_with_dice(layout, &[])).await.channel;
    run_and_read(ada, channel, "ludo attack", &[("attack", "longbow")]).await;
    let window = harness.turn_message_in(channel, |message| waits_for(message, bob)).await;
    vec![("reaction panel", click_and_read(bob, &window, "Act").await)]
}

/// Ada has won.
async fn post_finished_game(harness: &Harness) -> NamedMessages {
    let turn = post_game(harness, &red_about_to_win()).await;
    vec![("final message", harness.answer_question(&turn, PlayStyle::RollOnly).await)]
}

/// Ada's Wizard holds Double Step and will roll 3. She has picked the spell in her DM, but not
/// confirmed it.
async fn post_turn_with_spell(harness: &Harness) -> NamedMessages {
    let ada = &harness.people[0];
    let layout = face_to_face(Class::Wizard).hand(Red, [Spell::DoubleStep]);
    let turn = post_game(harness, &start_with_dice(layout, &[3])).await;
    harness.wait_for_delivery(turn.channel).await;
    let link = format!("<#{}>", turn.channel);
    let hand = ada.wait_for(ada.dm(), |hand| hand.text().contains(&link)).await;
    let confirmation = pick_and_read(ada, &hand, "Double Step").await;
    vec![("turn", turn), ("hand", hand), ("spell confirmation", confirmation)]
}
