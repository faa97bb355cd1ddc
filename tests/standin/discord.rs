//! The test's handle on the stand-in: it creates servers, reads channels and injects faults.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use serenity::all::{ChannelId, GuildId, Permissions, RoleId, UserId};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::server::{self, Route};
use super::shared::SharedState;
use super::state::{BOT, ChannelKind, DEFAULT_PERMISSIONS, DiscordState, Member, Server};
use super::{Message, Person, transcript};

/// A running stand-in. Dropping it stops it, and fails the test if there was a violation.
pub struct Discord {
    pub(super) shared: SharedState,
    url: String,
    server: JoinHandle<()>,
}

/// Setup.
impl Discord {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let address = listener.local_addr().expect("a bound address");
        let shared = SharedState::default();
        shared.change(|state| {
            state.add_user(BOT, "Ludo");
            state.gateway.url = format!("ws://{address}/ws");
            state.gateway.shards = 1;
        });
        let server = tokio::spawn(server::serve(listener, shared.clone()));
        Self { shared, url: format!("http://{address}"), server }
    }

    /// The value for `LUDO_DISCORD_API_URL`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Creates a server with the bot in it. Consecutive servers belong to consecutive shards.
    pub fn server(&self) -> GuildId {
        self.shared.change(|state| {
            let id = GuildId::new(((1 << 36) + state.servers.len() as u64) << 22);
            let members = [(BOT, Member::with(DEFAULT_PERMISSIONS))].into();
            state.servers.insert(id, Server { members });
            id
        })
    }

    pub fn channel(&self, server: GuildId) -> ChannelId {
        self.add_channel("channel", ChannelKind::Text(server))
    }

    pub fn thread(&self, parent: ChannelId) -> ChannelId {
        let server = self.shared.read(|state| state.channels[&parent].server());
        self.add_channel(
            "thread",
            ChannelKind::Thread(server.expect("a DM has no threads"), parent),
        )
    }

    pub fn role(&self, name: &str) -> RoleId {
        self.shared.change(|state| {
            let id = state.snowflake();
            state.roles.insert(id, name.to_owned());
            id
        })
    }

    /// A new person, who is an ordinary member of `server`.
    pub fn member(&self, server: GuildId, name: &str) -> Person {
        let person = Person::new(self.shared.clone(), name);
        person.join(server);
        person
    }

    /// A new person, who has Manage Messages in `server`.
    pub fn moderator(&self, server: GuildId, name: &str) -> Person {
        let person = self.member(server, name);
        person.set_permissions(server, DEFAULT_PERMISSIONS | Permissions::MANAGE_MESSAGES);
        person
    }

    /// Tells the bot to use this many shards, and rejects a connection that declares fewer.
    pub fn require_shards(&self, count: u64) {
        self.shared.change(|state| state.gateway.shards = count);
    }

    /// Reports that the daily session start limit is used up, and resets after `time`.
    pub fn exhaust_session_starts(&self, time: Duration) {
        self.shared.change(|state| state.gateway.session_starts_reset_in = Some(time));
    }

    /// From now on, serves only the essential routes, and leaves out every optional field.
    pub fn serve_minimal_api(&self) {
        self.shared.change(|state| state.minimal_api = true);
    }

    /// Enforces the 3-second limit to acknowledge an interaction, and the global limit of 50
    /// requests a second. They are off by default, because meeting them depends on the machine's
    /// load.
    pub fn enforce_time_limits(&self) {
        self.shared.change(|state| state.enforces_time_limits = true);
    }

    /// From now on, stores attachments without their bytes, to save memory.
    pub fn discard_file_contents(&self) {
        self.shared.change(|state| state.discards_file_contents = true);
    }

    /// Frees memory in a long run: deletes interactions and messages older than `age`, except
    /// public messages that still have components.
    pub fn prune(&self, age: Duration) {
        self.shared.change(|state| state.prune(age));
    }

    /// Moves the stand-in's clock forward, so that tokens and nonces expire. The bot's clock is not
    /// affected.
    pub fn advance_clock(&self, time: Duration) {
        self.shared.change(|state| state.clock_offset += time);
    }

    fn add_channel(&self, prefix: &str, kind: ChannelKind) -> ChannelId {
        self.shared.change(|state| {
            let id = state.snowflake();
            state.add_channel(id, &format!("{prefix}-{}", state.channels.len() + 1), kind);
            id
        })
    }
}

/// Inspection.
impl Discord {
    /// The messages that everyone in a channel can see, oldest first.
    pub fn messages(&self, channel: ChannelId) -> Vec<Message> {
        self.shared.read(|state| public(state, channel).cloned().collect())
    }

    /// Waits for a public message in the channel that matches, and returns the newest.
    pub async fn wait_for(
        &self,
        channel: ChannelId,
        matches: impl Fn(&Message) -> bool,
    ) -> Message {
        let find = |state: &DiscordState| public(state, channel).rfind(|m| matches(m)).cloned();
        self.shared.wait("a public message", find).await
    }

    /// Waits until `find` returns `Some` for a channel's public messages, given oldest first. It
    /// runs under the stand-in's lock, so it must not call the stand-in.
    pub async fn wait_until<T>(
        &self,
        channel: ChannelId,
        what: &str,
        mut find: impl FnMut(&[&Message]) -> Option<T>,
    ) -> T {
        let find = |state: &DiscordState| find(&public(state, channel).collect::<Vec<_>>());
        self.shared.wait(what, find).await
    }

    /// Waits until every shard is connected and commands are registered.
    pub async fn wait_online(&self) {
        self.shared.wait_online().await;
    }

    pub fn threads(&self, parent: ChannelId) -> Vec<ChannelId> {
        self.shared.read(|state| {
            let threads = state.channels.iter().filter(|(_, c)| c.parent() == Some(parent));
            threads.map(|(&id, _)| id).collect()
        })
    }

    /// Waits until `parent` has a thread at `index`, counted from the oldest, and returns it.
    pub async fn wait_for_thread(&self, parent: ChannelId, index: usize) -> ChannelId {
        let find = |state: &DiscordState| {
            let mut threads = state.channels.iter().filter(|(_, c)| c.parent() == Some(parent));
            threads.nth(index).map(|(&id, _)| id)
        };
        self.shared.wait("a thread", find).await
    }

    /// Waits until the bot has added exactly these people to a thread.
    pub async fn wait_for_thread_members(&self, thread: ChannelId, people: &[UserId]) {
        let people = people.iter().copied().collect();
        let find =
            |state: &DiscordState| (state.channels[&thread].thread_members == people).then_some(());
        self.shared.wait("the thread's members", find).await;
    }

    pub fn channel_name(&self, channel: ChannelId) -> String {
        self.shared.read(|state| state.channels[&channel].name.clone())
    }

    /// The commands as the bot registered them.
    pub fn commands(&self) -> Vec<Value> {
        self.shared.read(|state| state.commands.clone())
    }

    /// A whole channel or DM as text, ephemeral messages included.
    pub fn transcript(&self, channel: ChannelId) -> String {
        self.shared.read(|state| transcript::channel(state, &state.channels[&channel], usize::MAX))
    }

    /// Writes a channel's files into `folder`, under the names that its transcript gives them.
    pub fn save_attachments(&self, channel: ChannelId, folder: &Path) {
        std::fs::create_dir_all(folder).expect("a folder for the attachments");
        self.shared.read(|state| {
            let messages = state.channels[&channel].messages.values();
            for file in messages.flat_map(|message| &message.attachments) {
                let path = folder.join(format!("{}-{}", file.id, file.filename));
                std::fs::write(path, &file.bytes).expect("a writable folder");
            }
        });
    }

    /// If `LUDO_TRANSCRIPTS` names a folder, writes every channel and its files there, for reading.
    /// Each test gets a folder of its own, which is named after its thread.
    fn save_transcripts(&self) {
        let Some(parent) = std::env::var_os("LUDO_TRANSCRIPTS") else { return };
        let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
        let folder = Path::new(&parent).join(test);
        let mut channels: Vec<_> =
            self.shared.read(|state| state.channels.keys().copied().collect());
        channels.sort();
        channels.iter().for_each(|&channel| self.save_attachments(channel, &folder));
        let text: Vec<_> = channels.iter().map(|&channel| self.transcript(channel)).collect();
        std::fs::create_dir_all(&folder).expect("a folder for the transcript");
        std::fs::write(folder.join("transcript.txt"), text.join("\n")).expect("a writable folder");
    }

    /// How many requests a route has received, including those that failed.
    pub fn calls(&self, route: Route) -> usize {
        self.shared.read(|state| state.traffic.calls(route))
    }

    /// How many requests have counted against the global rate limit.
    pub fn global_calls(&self) -> usize {
        self.shared.read(|state| state.traffic.global_calls)
    }

    /// How many responses were 401, 403 or 429. Discord bans a bot that gets too many.
    pub fn invalid_calls(&self) -> usize {
        self.shared.read(|state| state.traffic.invalid_calls)
    }

    /// The total size in bytes of the files that the bot has uploaded.
    pub fn uploaded(&self) -> usize {
        self.shared.read(|state| state.traffic.uploaded)
    }

    /// How long each interaction since the last call waited for its first response.
    pub fn take_acknowledgements(&self) -> Vec<Duration> {
        self.shared.change(|state| std::mem::take(&mut state.traffic.acknowledgements))
    }

    /// Removes and returns the violations so far, so that they no longer fail the test.
    pub fn take_violations(&self) -> Vec<String> {
        self.shared.change(|state| std::mem::take(&mut state.violations))
    }
}

/// Changes that people make.
impl Discord {
    pub fn add_bot(&self, server: GuildId) {
        self.shared.change(|state| {
            state.server_mut(server).members.insert(BOT, Member::with(DEFAULT_PERMISSIONS))
        });
    }

    pub fn remove_bot(&self, server: GuildId) {
        self.shared.change(|state| state.server_mut(server).members.remove(&BOT));
    }

    /// Sets the permissions that the bot is denied in a channel and its threads. An empty set
    /// restores them all.
    pub fn deny_bot(&self, channel: ChannelId, denied: Permissions) {
        self.shared.change(|state| state.channel_mut(channel).denied = denied);
    }

    /// Denies one person View Channel there.
    pub fn hide_channel(&self, channel: ChannelId, user: UserId) {
        self.shared.change(|state| state.channel_mut(channel).hidden_from.push(user));
    }

    pub fn set_archived(&self, thread: ChannelId, archived: bool) {
        self.shared.change(|state| state.channel_mut(thread).archived = archived);
    }

    pub fn set_locked(&self, thread: ChannelId, locked: bool) {
        self.shared.change(|state| state.channel_mut(thread).locked = locked);
    }

    pub fn delete_message(&self, message: &Message) {
        self.shared.change(|state| state.channel_mut(message.channel).remove(message.id));
    }

    /// Deletes a channel or a thread, and any threads in it.
    pub fn delete_channel(&self, channel: ChannelId) {
        self.shared.change(|state| {
            state.channels.retain(|&id, c| id != channel && c.parent() != Some(channel));
        });
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        self.server.abort();
        self.save_transcripts();
        if !std::thread::panicking() && self.shared.read(|state| !state.violations.is_empty()) {
            panic!("{}", self.shared.read(transcript::report));
        }
    }
}

fn public(state: &DiscordState, channel: ChannelId) -> impl DoubleEndedIterator<Item = &Message> {
    let messages = state.channels[&channel].messages.values();
    messages.filter(|message| message.only_for.is_none())
}
