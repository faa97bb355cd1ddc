//! Making the stand-in fail, or behave otherwise than the bot assumes.

use serde_json::Value;
use serenity::all::ChannelId;

use super::Discord;
use super::server::{Fault, GatewayFault, Route};
use super::state::DiscordState;

/// A setting in the developer portal, or a way in which the real Discord might differ from what the
/// bot assumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// The application has an Interactions Endpoint URL.
    InteractionsEndpoint,
    /// The application requires an OAuth2 code grant, so that a plain invite link fails.
    RequiresCodeGrant,
    /// The `Date` header is years away from this machine's clock.
    OtherDate,
    /// A repeated nonce posts a second message.
    IgnoresNonces,
    /// An edit with no `attachments` field removes the files.
    EditsDropFiles,
    /// An edit adds its uploads to the old files, whatever `attachments` lists.
    EditsKeepOldFiles,
    /// This emoji is refused on a button or an option.
    RefusesEmoji(&'static str),
    /// After a follow-up, `@original` means that follow-up, and no longer the clicked message.
    FollowUpBecomesOriginal,
    /// A follow-up is public, whatever its flags say.
    PublicFollowUps,
    /// A click's token cannot edit the ephemeral message that was clicked.
    NoEphemeralEdits,
}

impl Discord {
    /// Answers the next `times` requests to a route with a fault.
    pub fn fail(&self, route: Route, times: usize, fault: Fault) {
        self.shared.change(|state| state.traffic.plan(route, None, times, fault));
    }

    /// Like [`Self::fail`], for the requests whose path names this channel.
    pub fn fail_in(&self, channel: ChannelId, route: Route, times: usize, fault: Fault) {
        self.shared.change(|state| state.traffic.plan(route, Some(channel), times, fault));
    }

    /// Waits until every planned fault has been triggered.
    pub async fn wait_for_faults(&self) {
        let none_left = |state: &DiscordState| state.traffic.planned.is_empty().then_some(());
        self.shared.wait("the planned faults to be triggered", none_left).await;
    }

    /// Answers every REST request with a fault, until [`Self::clear_faults`]. The gateway stays up.
    pub fn fail_everything(&self, fault: Fault) {
        self.shared.change(|state| state.traffic.outage = Some(fault));
    }

    /// Answers every request that uploads a file with a fault, until [`Self::clear_faults`].
    pub fn fail_uploads(&self, fault: Fault) {
        self.shared.change(|state| state.traffic.upload_fault = Some(fault));
    }

    /// Makes the gateway misbehave until [`Self::clear_faults`].
    pub fn fail_gateway(&self, fault: GatewayFault) {
        self.shared.change(|state| state.gateway.set_fault(fault));
    }

    /// Ends every lasting fault, and cancels those that have not been triggered yet. A request or
    /// connection that already hangs is still never answered.
    pub fn clear_faults(&self) {
        self.shared.change(|state| {
            state.traffic.planned.clear();
            state.traffic.outage = None;
            state.traffic.upload_fault = None;
            state.gateway.fault = None;
        });
    }

    /// Sends opcode 7, which asks the bot to reconnect and resume, and sends nothing more on that
    /// connection.
    pub fn request_reconnect(&self) {
        self.shared.change(|state| state.gateway.request_reconnect());
    }

    /// Closes every gateway connection with this code, or with none.
    pub fn close_gateway(&self, code: Option<u16>) {
        self.shared.change(|state| state.gateway.disconnect(code));
    }

    /// How many gateway connections the bot has tried to open.
    pub fn gateway_connections(&self) -> usize {
        self.shared.read(|state| state.gateway.connections)
    }

    /// Changes the JSON of every later interaction before it is sent.
    pub fn rewrite_interactions(&self, rewrite: fn(&mut Value)) {
        self.shared.change(|state| state.rewrite_interaction = Some(rewrite));
    }

    /// Changes the registered commands, as the developer portal or another program could.
    pub fn edit_commands(&self, edit: impl FnOnce(&mut Vec<Value>)) {
        self.shared.change(|state| edit(&mut state.commands));
    }

    /// Turns a quirk on or off.
    pub fn set_quirk(&self, quirk: Quirk, on: bool) {
        self.shared.change(|state| {
            state.quirks.retain(|other| *other != quirk);
            if on {
                state.quirks.push(quirk);
            }
        });
    }

    /// Closes every gateway connection. Events are kept for a bot that resumes.
    pub fn drop_gateway(&self) {
        self.close_gateway(Some(4000));
    }

    /// Closes every gateway connection and invalidates its session, so that the bot cannot resume
    /// and must identify again.
    pub fn end_sessions(&self) {
        self.drop_gateway();
        self.shared.change(|state| state.gateway.clear_sessions());
    }
}
