//! Saves a server's people and clickable messages, and restores them in another stand-in.
//!
//! Snapshots are committed as fixtures, so a new field here needs a serde default.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serenity::all::{ChannelId, GuildId, MessageId, UserId};

use super::message::Attachment;
use super::state::{ChannelKind, DiscordState};
use super::{Discord, Message, Person};

/// One server's text channels, some of its members, and every message that has components in
/// those channels and in those members' DMs.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    people: Vec<SavedPerson>,
    channels: Vec<ChannelId>,
    messages: Vec<SavedMessage>,
}

#[derive(Serialize, Deserialize)]
struct SavedPerson {
    id: UserId,
    name: String,
    dm: ChannelId,
}

#[derive(Serialize, Deserialize)]
struct SavedMessage {
    id: MessageId,
    channel: ChannelId,
    only_for: Option<UserId>,
    content: String,
    embeds: Vec<Value>,
    components: Vec<Value>,
    #[serde(default)]
    components_v2: bool,
    /// The id and name of each attachment. Its bytes are not saved.
    files: Vec<(u64, String)>,
}

impl Snapshot {
    /// A message as it was when the snapshot was taken.
    pub fn message(&self, id: MessageId) -> Message {
        let saved = self.messages.iter().find(|message| message.id == id);
        saved.expect("no such message in the snapshot").to_message()
    }
}

impl Discord {
    pub fn snapshot(&self, server: GuildId, people: &[Person]) -> Snapshot {
        let people: Vec<_> = people
            .iter()
            .map(|person| SavedPerson { id: person.id, name: person.name.clone(), dm: person.dm() })
            .collect();
        self.shared.read(|state| {
            let mut channels = Vec::new();
            for (&id, channel) in &state.channels {
                if channel.kind == ChannelKind::Text(server) {
                    channels.push(id);
                }
            }
            let mut messages = Vec::new();
            for id in channels.iter().chain(people.iter().map(|person| &person.dm)) {
                let clickable = state.channels[id].messages.values().filter(|m| !m.rows.is_empty());
                messages.extend(clickable.map(SavedMessage::new));
            }
            Snapshot { people, channels, messages }
        })
    }

    /// Adds a snapshot's channels, people and messages to `server`, under their saved ids.
    /// Returns the people.
    pub fn restore(&self, server: GuildId, snapshot: &Snapshot) -> Vec<Person> {
        self.shared.change(|state| restore(state, server, snapshot));
        let mut people = Vec::new();
        for saved in &snapshot.people {
            let person = Person::existing(self.shared.clone(), saved.id, &saved.name);
            person.join(server);
            people.push(person);
        }
        people
    }
}

fn restore(state: &mut DiscordState, server: GuildId, snapshot: &Snapshot) {
    for &id in &snapshot.channels {
        state.add_channel(id, &format!("restored-{id}"), ChannelKind::Text(server));
    }
    for person in &snapshot.people {
        state.add_user(person.id, &person.name);
        state.add_dm(person.dm, person.id);
    }
    for saved in &snapshot.messages {
        state.reserve_id(saved.id.get());
        state.channel_mut(saved.channel).put(saved.to_message());
    }
}

impl SavedMessage {
    fn new(message: &Message) -> Self {
        Self {
            id: message.id,
            channel: message.channel,
            only_for: message.only_for,
            content: message.content.clone(),
            embeds: message.embeds.clone(),
            components: message.rows.clone(),
            components_v2: message.components_v2,
            files: message
                .attachments
                .iter()
                .map(|file| (file.id, file.filename.clone()))
                .collect(),
        }
    }

    fn to_message(&self) -> Message {
        let attachment = |(id, filename): &(u64, String)| Attachment {
            id: *id,
            filename: filename.clone(),
            alt_text: None,
            bytes: [].into(),
        };
        Message {
            id: self.id,
            channel: self.channel,
            only_for: self.only_for,
            content: self.content.clone(),
            embeds: self.embeds.clone(),
            rows: self.components.clone(),
            components_v2: self.components_v2,
            attachments: self.files.iter().map(attachment).collect(),
            ..Message::default()
        }
    }
}
