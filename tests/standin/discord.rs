//! The test's handle on the stand-in: it builds servers, watches channels and makes trouble.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use serenity::all::{ChannelId, GuildId, Permissions, RoleId};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::server::{self, Fault, Route};
use super::shared::Shared;
use super::world::{BOT, Member, ORDINARY, Place, Server, World};
use super::{Message, Person, transcript};

/// A running stand-in. Dropping it stops it, and fails the test if there was a violation.
pub struct Discord {
    pub(super) shared: Shared,
    url: String,
    server: JoinHandle<()>,
}

/// Setting the scene.
impl Discord {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let address = listener.local_addr().expect("a bound address");
        let shared = Shared::default();
        shared.change(|world| {
            world.add_user(BOT, "Ludo");
            world.gateway.url = format!("ws://{address}/ws");
            world.gateway.shards = 1;
        });
        let server = tokio::spawn(server::serve(listener, shared.clone()));
        Self { shared, url: format!("http://{address}"), server }
    }

    /// The value for `LUDO_DISCORD_API_URL`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A new server with the bot in it. Successive servers fall on successive shards.
    pub fn server(&self) -> GuildId {
        self.shared.change(|world| {
            let id = GuildId::new(((1 << 36) + world.servers.len() as u64) << 22);
            let members = [(BOT, Member::with(ORDINARY))].into();
            world.servers.insert(id, Server { members });
            id
        })
    }

    pub fn channel(&self, server: GuildId) -> ChannelId {
        self.add_channel("channel", Place::Text(server))
    }

    pub fn thread(&self, parent: ChannelId) -> ChannelId {
        let server = self.shared.read(|world| world.channels[&parent].server());
        self.add_channel("thread", Place::Thread(server.expect("a DM has no threads"), parent))
    }

    pub fn role(&self, name: &str) -> RoleId {
        self.shared.change(|world| {
            let id = world.snowflake();
            world.roles.insert(id, name.to_owned());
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
        person.set_permissions(server, ORDINARY | Permissions::MANAGE_MESSAGES);
        person
    }

    /// Asks for this many shards, and turns away a bot that brings fewer.
    pub fn require_shards(&self, count: u64) {
        self.shared.change(|world| world.gateway.shards = count);
    }

    /// Says that the day's logins are used up, for so much `time`.
    pub fn use_up_logins(&self, time: Duration) {
        self.shared.change(|world| world.gateway.logins_back_in = Some(time));
    }

    /// From now on, serves the few routes that no bot can do without, and no optional field.
    pub fn serve_the_least(&self) {
        self.shared.change(|world| world.bare = true);
    }

    /// Enforces the 3 seconds to acknowledge and the 50 requests a second. They are off by
    /// default, because whether a bot meets them depends on the machine's load.
    pub fn keep_time(&self) {
        self.shared.change(|world| world.keeps_time = true);
    }

    /// From now on files are kept without their bytes.
    pub fn drop_files(&self) {
        self.shared.change(|world| world.drops_files = true);
    }

    /// Keeps a long run small: forgets the interactions and spent messages older than `age`.
    pub fn forget(&self, age: Duration) {
        self.shared.change(|world| world.forget(age));
    }

    /// Ages every interaction and nonce. The bot's clock is not affected.
    pub fn advance(&self, time: Duration) {
        self.shared.change(|world| world.skew += time);
    }

    fn add_channel(&self, kind: &str, place: Place) -> ChannelId {
        self.shared.change(|world| {
            let id = world.snowflake();
            world.add_channel(id, &format!("{kind}-{}", world.channels.len() + 1), place);
            id
        })
    }
}

/// Watching.
impl Discord {
    /// The messages that everyone in a channel can see, oldest first.
    pub fn messages(&self, channel: ChannelId) -> Vec<Message> {
        self.shared.read(|world| public(world, channel).cloned().collect())
    }

    /// The newest public message in a channel that matches, once there is one.
    pub async fn wait_for(
        &self,
        channel: ChannelId,
        matches: impl Fn(&Message) -> bool,
    ) -> Message {
        let look = |world: &World| public(world, channel).rfind(|m| matches(m)).cloned();
        self.shared.wait("a public message", look).await
    }

    /// Waits until `look` finds something in a channel's public messages, given oldest first.
    /// It runs under the stand-in's lock, so it must not call the stand-in.
    pub async fn wait_until<T>(
        &self,
        channel: ChannelId,
        what: &str,
        mut look: impl FnMut(&[&Message]) -> Option<T>,
    ) -> T {
        let look = |world: &World| look(&public(world, channel).collect::<Vec<_>>());
        self.shared.wait(what, look).await
    }

    /// Waits until every shard is connected and commands are registered.
    pub async fn wait_online(&self) {
        self.shared.wait_online().await;
    }

    pub fn threads(&self, parent: ChannelId) -> Vec<ChannelId> {
        self.shared.read(|world| {
            let threads = world.channels.iter().filter(|(_, c)| c.parent() == Some(parent));
            threads.map(|(&id, _)| id).collect()
        })
    }

    /// The commands as the bot registered them.
    pub fn commands(&self) -> Vec<Value> {
        self.shared.read(|world| world.commands.clone())
    }

    /// A whole channel or DM as text, ephemeral messages included.
    pub fn transcript(&self, channel: ChannelId) -> String {
        self.shared.read(|world| transcript::channel(world, &world.channels[&channel], usize::MAX))
    }

    /// Writes a channel's files into `folder`, under the names that its transcript gives them.
    pub fn save_attachments(&self, channel: ChannelId, folder: &Path) {
        std::fs::create_dir_all(folder).expect("a folder for the attachments");
        self.shared.read(|world| {
            let messages = world.channels[&channel].messages.values();
            for file in messages.flat_map(|message| &message.attachments) {
                let path = folder.join(format!("{}-{}", file.id, file.filename));
                std::fs::write(path, &file.bytes).expect("a writable folder");
            }
        });
    }

    /// How many requests a route has had, whatever their answer.
    pub fn calls(&self, route: Route) -> usize {
        self.shared.read(|world| world.traffic.calls(route))
    }

    /// How many requests have counted against the global rate limit.
    pub fn global_calls(&self) -> usize {
        self.shared.read(|world| world.traffic.global_calls)
    }

    /// How many answers were 401, 403 or 429, which count toward a ban.
    pub fn invalid_calls(&self) -> usize {
        self.shared.read(|world| world.traffic.invalid_calls)
    }

    /// The bytes of all the files that the bot has sent.
    pub fn uploaded(&self) -> usize {
        self.shared.read(|world| world.traffic.uploaded)
    }

    /// How long each interaction since the last call waited for its first response.
    pub fn take_acknowledgements(&self) -> Vec<Duration> {
        self.shared.change(|world| std::mem::take(&mut world.traffic.acknowledgements))
    }

    /// Hands over the violations so far, which then no longer fail the test.
    pub fn take_violations(&self) -> Vec<String> {
        self.shared.change(|world| std::mem::take(&mut world.violations))
    }
}

/// Making trouble.
impl Discord {
    /// Answers the next `times` requests to a route with a fault.
    pub fn fail(&self, route: Route, times: usize, fault: Fault) {
        self.shared.change(|world| world.traffic.plan(route, None, times, fault));
    }

    /// Like [`Self::fail`], for the requests whose path names this channel.
    pub fn fail_in(&self, channel: ChannelId, route: Route, times: usize, fault: Fault) {
        self.shared.change(|world| world.traffic.plan(route, Some(channel), times, fault));
    }

    /// Waits until every planned fault has struck.
    pub async fn wait_for_faults(&self) {
        let spent = |world: &World| world.traffic.planned.is_empty().then_some(());
        self.shared.wait("the planned faults to strike", spent).await;
    }

    /// Calls off the faults that have yet to strike.
    pub fn recover(&self) {
        self.shared.change(|world| world.traffic.planned.clear());
    }

    /// Closes every gateway connection. Events are kept for a bot that resumes.
    pub fn drop_gateway(&self) {
        self.shared.change(|world| world.gateway.disconnect());
    }

    /// Closes every gateway connection for good, so that the bot must identify anew.
    pub fn end_sessions(&self) {
        self.drop_gateway();
        self.shared.change(|world| world.gateway.forget_sessions());
    }

    pub fn add_bot(&self, server: GuildId) {
        self.shared
            .change(|world| world.server_mut(server).members.insert(BOT, Member::with(ORDINARY)));
    }

    pub fn remove_bot(&self, server: GuildId) {
        self.shared.change(|world| world.server_mut(server).members.remove(&BOT));
    }

    /// Sets what the bot is denied in a channel and its threads; an empty set gives all back.
    pub fn deny_bot(&self, channel: ChannelId, denied: Permissions) {
        self.shared.change(|world| world.channel_mut(channel).denied = denied);
    }

    pub fn set_archived(&self, thread: ChannelId, archived: bool) {
        self.shared.change(|world| world.channel_mut(thread).archived = archived);
    }

    pub fn set_locked(&self, thread: ChannelId, locked: bool) {
        self.shared.change(|world| world.channel_mut(thread).locked = locked);
    }

    pub fn delete_message(&self, message: &Message) {
        self.shared.change(|world| world.channel_mut(message.channel).remove(message.id));
    }

    /// Deletes a channel or a thread, and any threads in it.
    pub fn delete_channel(&self, channel: ChannelId) {
        self.shared.change(|world| {
            world.channels.retain(|&id, c| id != channel && c.parent() != Some(channel));
        });
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        self.server.abort();
        if !std::thread::panicking() && self.shared.read(|world| !world.violations.is_empty()) {
            panic!("{}", self.shared.read(transcript::report));
        }
    }
}

fn public(world: &World, channel: ChannelId) -> impl DoubleEndedIterator<Item = &Message> {
    let messages = world.channels[&channel].messages.values();
    messages.filter(|message| message.only_for.is_none())
}
