//! A simulated Discord user.

use serde_json::{Value, json};
use serenity::all::{ChannelId, GuildId, Permissions, RoleId, UserId};

use super::message::Message;
use super::reply::{PendingReply, Suggestion};
use super::server::{Interaction, InteractionKind};
use super::shared::SharedState;
use super::slash;
use super::state::{DEFAULT_PERMISSIONS, DiscordState, Member};

/// A user. Each action sends its interaction immediately and returns a [`PendingReply`]. To race
/// two actions, call both and then await both. An action that Discord's own client would not allow
/// panics.
#[derive(Clone)]
pub struct Person {
    pub id: UserId,
    pub name: String,
    shared: SharedState,
}

/// Interactions.
impl Person {
    /// Runs a slash command such as `"ludo new"`. A user or a role is given as its id.
    pub fn run(&self, channel: ChannelId, command: &str, options: &[(&str, &str)]) -> PendingReply {
        let data = self.shared.read(|state| slash::data(state, channel, command, options, false));
        self.interact(channel, InteractionKind::Command, data, None, format!("/{command}"))
    }

    /// Requests autocomplete suggestions for the last of `options`.
    pub async fn autocomplete(
        &self,
        channel: ChannelId,
        command: &str,
        options: &[(&str, &str)],
    ) -> Vec<Suggestion> {
        let data = self.shared.read(|state| slash::data(state, channel, command, options, true));
        let what = format!("typing /{command}");
        self.interact(channel, InteractionKind::Autocomplete, data, None, what).await.suggestions
    }

    /// Clicks the button with this label, or else the first whose label contains it.
    #[track_caller]
    pub fn click(&self, message: &Message, label: &str) -> PendingReply {
        let Some(custom_id) = message.button(label) else {
            panic!("no button {label:?} on:\n{message:?}");
        };
        let data = json!({ "component_type": 2, "custom_id": custom_id });
        self.use_component(message, data, format!("click on {label:?}"))
    }

    /// Picks options of one select by their labels, matched as [`Self::click`] matches.
    #[track_caller]
    pub fn pick(&self, message: &Message, labels: &[&str]) -> PendingReply {
        let picked: Option<Vec<_>> = labels.iter().map(|label| message.option(label)).collect();
        let Some(picked @ [(custom_id, _), ..]) = picked.as_deref() else {
            panic!("no options {labels:?} on:\n{message:?}");
        };
        assert!(picked.iter().all(|(id, _)| id == custom_id), "{labels:?} span two selects");
        let values: Vec<_> = picked.iter().map(|(_, value)| value).collect();
        let data = json!({ "component_type": 3, "custom_id": custom_id, "values": values });
        self.use_component(message, data, format!("pick of {labels:?}"))
    }

    /// Sends a component interaction with any custom id, even one that is not on the message. With
    /// `values` it comes from a select menu, and without them from a button.
    pub fn send_custom_id(
        &self,
        message: &Message,
        custom_id: &str,
        values: &[&str],
    ) -> PendingReply {
        let data = match values {
            [] => json!({ "component_type": 2, "custom_id": custom_id }),
            _ => json!({ "component_type": 3, "custom_id": custom_id, "values": values }),
        };
        self.use_component(message, data, format!("forged {custom_id:?}"))
    }

    fn use_component(&self, message: &Message, data: Value, what: String) -> PendingReply {
        let visible = message.only_for.is_none_or(|user| user == self.id);
        assert!(visible, "{} cannot see:\n{message:?}", self.name);
        self.interact(message.channel, InteractionKind::Component, data, Some(message), what)
    }

    fn interact(
        &self,
        channel: ChannelId,
        kind: InteractionKind,
        data: Value,
        source: Option<&Message>,
        what: String,
    ) -> PendingReply {
        let token = self
            .shared
            .change(|state| Interaction::begin(state, self.id, channel, kind, data, source));
        PendingReply::new(
            self.shared.clone(),
            token,
            format!("the reply to {}'s {what}", self.name),
        )
    }
}

/// Reading messages.
impl Person {
    /// This person's DM with the bot.
    pub fn dm(&self) -> ChannelId {
        self.shared.change(|state| state.dm(self.id))
    }

    /// What this person sees in a channel, their ephemeral messages included, oldest first.
    pub fn messages(&self, channel: ChannelId) -> Vec<Message> {
        self.shared.read(|state| self.visible(state, channel).cloned().collect())
    }

    /// Waits for a matching message that this person can see in the channel, and returns the
    /// newest.
    pub async fn wait_for(
        &self,
        channel: ChannelId,
        matches: impl Fn(&Message) -> bool,
    ) -> Message {
        let find =
            |state: &DiscordState| self.visible(state, channel).rfind(|m| matches(m)).cloned();
        self.shared.wait(&format!("a message that {} sees", self.name), find).await
    }

    /// The messages that have notified this person since the last call, as they were sent.
    pub fn take_notifications(&self) -> Vec<Message> {
        self.shared.change(|state| {
            let own = state.notifications.extract_if(.., |(user, _)| *user == self.id);
            own.map(|(_, message)| message).collect()
        })
    }

    fn visible<'a>(
        &self,
        state: &'a DiscordState,
        channel: ChannelId,
    ) -> impl DoubleEndedIterator<Item = &'a Message> {
        let messages = state.channels[&channel].messages.values();
        messages.filter(|message| message.only_for.is_none_or(|user| user == self.id))
    }
}

/// Membership and settings.
impl Person {
    pub(super) fn new(shared: SharedState, name: &str) -> Self {
        let id = shared.change(|state| {
            let id = state.snowflake();
            state.add_user(id, name);
            id
        });
        Self::existing(shared, id, name)
    }

    /// A handle on a user whom the stand-in already has.
    pub(super) fn existing(shared: SharedState, id: UserId, name: &str) -> Self {
        Self { id, name: name.to_owned(), shared }
    }

    pub fn join(&self, server: GuildId) {
        let member = Member::with(DEFAULT_PERMISSIONS);
        self.shared.change(|state| state.server_mut(server).members.insert(self.id, member));
    }

    pub fn leave(&self, server: GuildId) {
        self.shared.change(|state| state.server_mut(server).members.remove(&self.id));
    }

    pub fn set_dms_closed(&self, closed: bool) {
        self.shared.change(|state| state.user_mut(self.id).dms_closed = closed);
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
        self.shared.change(|state| {
            let member = state.server_mut(server).members.get_mut(&self.id);
            change(member.expect("not a member of that server"));
        });
    }
}
