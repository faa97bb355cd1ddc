//! Someone who uses Discord.

use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId, Permissions, RoleId, UserId};

use super::message::Message;
use super::reply::{Pending, Suggestion};
use super::server::{Interaction, Kind};
use super::shared::Shared;
use super::slash;
use super::world::{Member, ORDINARY, World};

/// Acts at once, and returns a [`Pending`] reply to await. So two acts can race: make both, then
/// await both. Panics at what Discord's own client would not let a person do.
#[derive(Clone)]
pub struct Person {
    pub id: UserId,
    pub name: String,
    shared: Shared,
}

/// Acting.
impl Person {
    /// Runs a slash command such as `"ludo new"`. A user or a role is given as its id.
    pub fn run(&self, channel: ChannelId, command: &str, options: &[(&str, &str)]) -> Pending {
        let data = self.shared.read(|world| slash::data(world, channel, command, options, false));
        self.interact(channel, Kind::Command, data, None, format!("/{command}"))
    }

    /// Types a command as far as the last of `options`, and gets what is suggested for that one.
    pub async fn autocomplete(
        &self,
        channel: ChannelId,
        command: &str,
        options: &[(&str, &str)],
    ) -> Vec<Suggestion> {
        let data = self.shared.read(|world| slash::data(world, channel, command, options, true));
        let what = format!("typing /{command}");
        self.interact(channel, Kind::Autocomplete, data, None, what).await.suggestions
    }

    /// Clicks the button with this label, or else the first whose label contains it.
    #[track_caller]
    pub fn click(&self, message: &Message, label: &str) -> Pending {
        let Some(custom_id) = message.button(label) else {
            panic!("no button {label:?} on:\n{message:?}");
        };
        let data = json!({ "component_type": 2, "custom_id": custom_id });
        self.use_component(message, data, format!("click on {label:?}"))
    }

    /// Picks options of one select by their labels, matched as [`Self::click`] matches.
    #[track_caller]
    pub fn pick(&self, message: &Message, labels: &[&str]) -> Pending {
        let picked: Option<Vec<_>> = labels.iter().map(|label| message.option(label)).collect();
        let Some(picked @ [(custom_id, _), ..]) = picked.as_deref() else {
            panic!("no options {labels:?} on:\n{message:?}");
        };
        assert!(picked.iter().all(|(id, _)| id == custom_id), "{labels:?} span two selects");
        let values: Vec<_> = picked.iter().map(|(_, value)| value).collect();
        let data = json!({ "component_type": 3, "custom_id": custom_id, "values": values });
        self.use_component(message, data, format!("pick of {labels:?}"))
    }

    /// Sends what no real client would: any custom id, from a select if there are `values`.
    pub fn forge(&self, message: &Message, custom_id: &str, values: &[&str]) -> Pending {
        let data = match values {
            [] => json!({ "component_type": 2, "custom_id": custom_id }),
            _ => json!({ "component_type": 3, "custom_id": custom_id, "values": values }),
        };
        self.use_component(message, data, format!("forged {custom_id:?}"))
    }

    fn use_component(&self, message: &Message, data: Value, what: String) -> Pending {
        let visible = message.only_for.is_none_or(|user| user == self.id);
        assert!(visible, "{} cannot see:\n{message:?}", self.name);
        self.interact(message.channel, Kind::Component, data, Some(message), what)
    }

    fn interact(
        &self,
        channel: ChannelId,
        kind: Kind,
        data: Value,
        source: Option<&Message>,
        what: String,
    ) -> Pending {
        let token = self
            .shared
            .change(|world| Interaction::begin(world, self.id, channel, kind, data, source));
        Pending::new(self.shared.clone(), token, format!("the reply to {}'s {what}", self.name))
    }
}

/// Looking.
impl Person {
    /// This person's DM with the bot.
    pub fn dm(&self) -> ChannelId {
        self.shared.change(|world| world.dm(self.id))
    }

    /// What this person sees in a channel, their ephemeral messages included, oldest first.
    pub fn messages(&self, channel: ChannelId) -> Vec<Message> {
        self.shared.read(|world| self.visible(world, channel).cloned().collect())
    }

    /// The newest message that this person sees in a channel and that matches, once there is one.
    pub async fn wait_for(
        &self,
        channel: ChannelId,
        matches: impl Fn(&Message) -> bool,
    ) -> Message {
        let look = |world: &World| self.visible(world, channel).rfind(|m| matches(m)).cloned();
        self.shared.wait(&format!("a message that {} sees", self.name), look).await
    }

    fn visible<'a>(
        &self,
        world: &'a World,
        channel: ChannelId,
    ) -> impl DoubleEndedIterator<Item = &'a Message> {
        let messages = world.channels[&channel].messages.values();
        messages.filter(|message| message.only_for.is_none_or(|user| user == self.id))
    }
}

/// Who they are.
impl Person {
    pub(super) fn new(shared: Shared, name: &str) -> Self {
        let id = shared.change(|world| {
            let id = world.snowflake();
            world.add_user(id, name);
            id
        });
        Self { id, name: name.to_owned(), shared }
    }

    pub fn join(&self, server: GuildId) {
        let member = Member::with(ORDINARY);
        self.shared.change(|world| world.server_mut(server).members.insert(self.id, member));
    }

    pub fn leave(&self, server: GuildId) {
        self.shared.change(|world| world.server_mut(server).members.remove(&self.id));
    }

    pub fn set_dms_closed(&self, closed: bool) {
        self.shared.change(|world| world.user_mut(self.id).dms_closed = closed);
    }

    pub fn set_nickname(&self, server: GuildId, nickname: &str) {
        self.change_member(server, |member| member.nickname = Some(nickname.to_owned()));
    }

    pub fn set_permissions(&self, server: GuildId, permissions: Permissions) {
        self.change_member(server, |member| member.permissions = permissions);
    }

    pub fn set_roles(&self, server: GuildId, roles: &[RoleId]) {
        self.change_member(server, |member| member.roles = roles.to_vec());
    }

    fn change_member(&self, server: GuildId, change: impl FnOnce(&mut Member)) {
        self.shared.change(|world| {
            let member = world.server_mut(server).members.get_mut(&self.id);
            change(member.expect("not a member of that server"));
        });
    }
}
