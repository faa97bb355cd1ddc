//! Whether someone can see the game in which they are to sit. The service's `Admission` checks the
//! rest.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{CommandDataResolved, GenericId, LightMethod, Permissions, Route, UserId};

use super::{Handler, HandlerError};
use crate::discord::pages;
use crate::discord::rest::ApiRequest;
use crate::service::{ChannelId, GameId, Person};

/// How long to wait for Discord's answers. Without them, a person is taken to see the channel.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
/// Discord's numbers for the kinds of thread.
const THREAD_TYPES: [u8; 3] = [10, 11, 12];

#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: u8,
    parent_id: Option<GenericId>,
    #[serde(default)]
    permission_overwrites: Vec<Overwrite>,
}

/// What a channel changes for one role or person.
#[derive(Deserialize)]
struct Overwrite {
    id: GenericId,
    allow: Permissions,
    deny: Permissions,
}

#[derive(Deserialize)]
struct Server {
    id: GenericId,
    owner_id: GenericId,
    roles: Vec<Role>,
}

#[derive(Deserialize)]
struct Role {
    id: GenericId,
    permissions: Permissions,
}

impl Handler<'_> {
    /// Checks a click that would give the user a seat. Only a click in the game's own channel shows
    /// that they can see it.
    pub(super) async fn check_sees_game(&self, game: GameId) -> Result<(), HandlerError> {
        let stored = self.game(game).await?;
        let has_seat = stored.is_open() && stored.seat_of(self.user()).is_some();
        if has_seat || stored.location.channel == self.caller.channel {
            return Ok(());
        }
        let place = pages::channel_mention(&stored);
        Err(HandlerError::message(format!("To take a seat in that game, go to {place}.")))
    }

    /// The person whom a command's option names, if they are on this server and can see `channel`.
    pub async fn person_for_seat(
        &self,
        resolved: &CommandDataResolved,
        id: UserId,
        channel: ChannelId,
    ) -> Result<Person, HandlerError> {
        let person = self.member(resolved, id).await;
        let person = person.ok_or_else(|| {
            HandlerError::message("A seat can only go to a person on this server.")
        })?;
        let permissions = match resolved.members.get(&id) {
            None => None,
            Some(member) if channel == self.caller.channel => member.permissions,
            Some(member) => {
                let roles: Vec<_> = member.roles.iter().map(|role| role.get()).collect();
                let fetch = self.fetch_permissions(id.get(), &roles, channel);
                tokio::time::timeout(ANSWER_TIMEOUT, fetch).await.unwrap_or_default()
            }
        };
        if permissions.is_some_and(|held| !held.view_channel() && !held.administrator()) {
            return Err(HandlerError::message(format!(
                "<@{id}> cannot see <#{channel}>, so they could not play there."
            )));
        }
        Ok(person)
    }

    /// What a member may do in another channel than this one, if Discord says.
    async fn fetch_permissions(
        &self,
        user: u64,
        roles: &[u64],
        channel: ChannelId,
    ) -> Option<Permissions> {
        let mut channel: Channel =
            self.get(Route::Channel { channel_id: channel.0.into() }).await?;
        if THREAD_TYPES.contains(&channel.kind) {
            channel =
                self.get(Route::Channel { channel_id: channel.parent_id?.get().into() }).await?;
        }
        let server = self.get(Route::Guild { guild_id: self.caller.server?.0.into() }).await?;
        Some(permissions_in(&server, &channel, user, roles))
    }

    async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Option<T> {
        self.bot.rest.fetch(ApiRequest::without_body(LightMethod::Get, route)).await.ok()
    }
}

/// Discord's order: the server's roles, then the channel's overwrites for `@everyone` (whose id is
/// the server's), for the member's roles together, and for the member.
fn permissions_in(server: &Server, channel: &Channel, user: u64, roles: &[u64]) -> Permissions {
    let everyone = server.id.get();
    let own_roles =
        server.roles.iter().filter(|r| r.id.get() == everyone || roles.contains(&r.id.get()));
    let mut held: Permissions = own_roles.map(|role| role.permissions).collect();
    if held.administrator() || server.owner_id.get() == user {
        return Permissions::all();
    }
    for ids in [&[everyone][..], roles, &[user][..]] {
        let overwrites =
            || channel.permission_overwrites.iter().filter(|o| ids.contains(&o.id.get()));
        held -= overwrites().map(|overwrite| overwrite.deny).collect::<Permissions>();
        held |= overwrites().map(|overwrite| overwrite.allow).collect::<Permissions>();
    }
    held
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_private_channel_is_seen_through_a_role_unless_the_person_is_denied() {
        let view = Permissions::VIEW_CHANNEL.bits().to_string();
        let server = json!({ "id": "1", "owner_id": "20", "roles": [
            { "id": "1", "permissions": view },
            { "id": "3", "permissions": Permissions::ADMINISTRATOR.bits().to_string() },
        ] });
        let channel = json!({ "type": 0, "permission_overwrites": [
            { "id": "11", "allow": "0", "deny": view },
            { "id": "2", "allow": view, "deny": "0" },
            { "id": "1", "allow": "0", "deny": view },
        ] });
        let server = serde_json::from_value(server).unwrap();
        let channel = serde_json::from_value(channel).unwrap();
        let sees =
            |user, roles: &[u64]| permissions_in(&server, &channel, user, roles).view_channel();
        assert!(!sees(10, &[]) && sees(10, &[2]) && !sees(11, &[2]));
        assert!(sees(11, &[3]) && sees(20, &[]));
    }
}
