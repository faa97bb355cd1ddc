//! The stand-in's state: users, servers, channels, messages and interactions.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::Value;
use serenity::all::{ChannelId, GuildId, MessageId, Permissions, RoleId, UserId};

use super::Quirk;
use super::message::{Message, Ping};
use super::server::{Gateway, Interaction, Traffic};

/// The bot's user id, which is also its application's.
pub const BOT: UserId = UserId::new(1000);

/// What a server's `@everyone` role commonly allows, to people and to the bot.
pub const DEFAULT_PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::USE_APPLICATION_COMMANDS);

/// The epoch of the timestamp in a snowflake id, as Unix time.
pub const DISCORD_EPOCH: Duration = Duration::from_millis(1_420_070_400_000);

#[derive(Default)]
pub struct DiscordState {
    pub users: HashMap<UserId, User>,
    pub servers: HashMap<GuildId, Server>,
    pub roles: HashMap<RoleId, String>,
    pub channels: BTreeMap<ChannelId, Channel>,
    pub commands: Vec<Value>,
    /// By token.
    pub interactions: HashMap<String, Interaction>,
    pub nonces: HashMap<String, (Instant, Message)>,
    /// Each message that has notified someone, as it was sent.
    pub notifications: Vec<(UserId, Message)>,
    pub gateway: Gateway,
    pub traffic: Traffic,
    pub violations: Vec<String>,
    pub quirks: Vec<Quirk>,
    /// Changes each interaction's JSON before it is sent.
    pub rewrite_interaction: Option<fn(&mut Value)>,
    /// Whether the acknowledgement deadline and the global rate limit are enforced.
    pub enforces_time_limits: bool,
    /// Whether attachments are stored without their bytes.
    pub discards_file_contents: bool,
    /// Whether only the essential routes are served, and no optional field is sent.
    pub minimal_api: bool,
    /// How far the test has moved the stand-in's clock forward.
    pub clock_offset: Duration,
    pub bot_log: String,
    /// Whether the bot's process ended without being told to.
    pub bot_exited: bool,
    /// The timestamp of the newest snowflake id, in milliseconds since [`DISCORD_EPOCH`].
    last_id_millis: u64,
}

pub struct User {
    pub name: String,
    pub dms_closed: bool,
    pub dm: Option<ChannelId>,
}

#[derive(Default)]
pub struct Server {
    pub members: HashMap<UserId, Member>,
}

#[derive(Clone)]
pub struct Member {
    pub nickname: Option<String>,
    pub roles: Vec<RoleId>,
    pub permissions: Permissions,
}

pub struct Channel {
    pub name: String,
    pub kind: ChannelKind,
    pub messages: BTreeMap<MessageId, Message>,
    /// The permissions that the bot is denied in this channel and its threads.
    pub denied: Permissions,
    /// The people who are denied View Channel here.
    pub hidden_from: Vec<UserId>,
    /// The people whom the bot has added to this thread.
    pub thread_members: BTreeSet<UserId>,
    pub archived: bool,
    pub locked: bool,
    /// Counts every post, edit and deletion.
    pub changes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChannelKind {
    Text(GuildId),
    Thread(GuildId, ChannelId),
    Dm(UserId),
}

impl Member {
    pub fn with(permissions: Permissions) -> Self {
        Self { nickname: None, roles: Vec::new(), permissions }
    }
}

impl Channel {
    pub fn server(&self) -> Option<GuildId> {
        match self.kind {
            ChannelKind::Text(server) | ChannelKind::Thread(server, _) => Some(server),
            ChannelKind::Dm(_) => None,
        }
    }

    pub fn parent(&self) -> Option<ChannelId> {
        match self.kind {
            ChannelKind::Thread(_, parent) => Some(parent),
            ChannelKind::Text(_) | ChannelKind::Dm(_) => None,
        }
    }

    /// Adds a message, or replaces the one with its id.
    pub fn put(&mut self, message: Message) {
        self.changes += 1;
        self.messages.insert(message.id, message);
    }

    pub fn remove(&mut self, message: MessageId) -> Option<Message> {
        self.changes += 1;
        self.messages.remove(&message)
    }
}

impl DiscordState {
    pub fn now(&self) -> Instant {
        Instant::now() + self.clock_offset
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// A new snowflake id. It is greater than all earlier ones, and holds the current time.
    pub fn snowflake<Id: From<u64>>(&mut self) -> Id {
        let age = (UNIX_EPOCH + DISCORD_EPOCH).elapsed().unwrap_or_default();
        self.last_id_millis = (self.last_id_millis + 1).max(age.as_millis() as u64);
        Id::from(self.last_id_millis << 22)
    }

    /// Makes every later id greater than `id`, even if this machine's clock is behind it.
    pub fn reserve_id(&mut self, id: u64) {
        self.last_id_millis = self.last_id_millis.max(id >> 22);
    }

    pub fn add_user(&mut self, id: UserId, name: &str) {
        let name = name.to_owned();
        self.users.insert(id, User { name, dms_closed: false, dm: None });
    }

    pub fn add_channel(&mut self, id: ChannelId, name: &str, kind: ChannelKind) {
        let channel = Channel {
            name: name.to_owned(),
            kind,
            messages: BTreeMap::new(),
            denied: Permissions::empty(),
            hidden_from: Vec::new(),
            thread_members: BTreeSet::new(),
            archived: false,
            locked: false,
            changes: 0,
        };
        self.channels.insert(id, channel);
    }

    /// The DM between a known user and the bot, opened on first use.
    pub fn dm(&mut self, user: UserId) -> ChannelId {
        if let Some(dm) = self.users[&user].dm {
            return dm;
        }
        let dm = self.snowflake();
        self.add_dm(dm, user);
        dm
    }

    pub fn add_dm(&mut self, id: ChannelId, user: UserId) {
        let name = format!("DM with {}", self.users[&user].name);
        self.add_channel(id, &name, ChannelKind::Dm(user));
        self.user_mut(user).dm = Some(id);
    }

    pub fn member(&self, server: GuildId, user: UserId) -> Option<&Member> {
        self.servers.get(&server)?.members.get(&user)
    }

    pub fn bot_permissions(&self, channel: &Channel) -> Permissions {
        let Some(server) = channel.server() else {
            return DEFAULT_PERMISSIONS;
        };
        let granted = self.member(server, BOT).map(|bot| bot.permissions);
        let parent = channel.parent().and_then(|id| self.channels.get(&id));
        granted.unwrap_or_default()
            - channel.denied
            - parent.map(|parent| parent.denied).unwrap_or_default()
    }

    pub fn message(&self, channel: ChannelId, id: MessageId) -> Option<&Message> {
        self.channels.get(&channel)?.messages.get(&id)
    }

    /// Deletes everything older than `age`, except public messages that still have components.
    pub fn prune(&mut self, age: Duration) {
        let (now, today) = (self.now(), SystemTime::now() + self.clock_offset);
        self.interactions.retain(|_, interaction| now < interaction.began + age);
        self.nonces.retain(|_, (sent, _)| now < *sent + age);
        self.gateway.clear_events();
        self.notifications.clear();
        for channel in self.channels.values_mut() {
            channel.messages.retain(|id, message| {
                let live = message.only_for.is_none() && !message.rows.is_empty();
                live || today < created(id.get()) + age
            });
        }
    }

    /// Records whom a new message notifies: the owner of a DM, or those whom it mentions.
    pub fn notify(&mut self, message: &Message) {
        let users = match self.channels[&message.channel].kind {
            _ if message.silent => Vec::new(),
            ChannelKind::Dm(user) => vec![user],
            _ => message.pings.iter().filter_map(Ping::user).collect(),
        };
        self.notifications.extend(users.into_iter().map(|user| (user, message.clone())));
    }

    pub fn user_mut(&mut self, id: UserId) -> &mut User {
        self.users.get_mut(&id).expect("no such user")
    }

    pub fn server_mut(&mut self, id: GuildId) -> &mut Server {
        self.servers.get_mut(&id).expect("no such server")
    }

    pub fn channel_mut(&mut self, id: ChannelId) -> &mut Channel {
        self.channels.get_mut(&id).expect("no such channel")
    }
}

/// The timestamp in a snowflake id.
pub fn created(id: u64) -> SystemTime {
    UNIX_EPOCH + DISCORD_EPOCH + Duration::from_millis(id >> 22)
}
