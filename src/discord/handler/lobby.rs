//! Opening and setting up a game, and the server's settings for new games.

use serenity::all::{ChannelType, LightMethod, MessageFlags, Permissions, Route};

use super::{Handler, HandlerError, HandlerResult};
use crate::ai::Level;
use crate::discord::application::REQUIRED_PERMISSIONS;
use crate::discord::custom_id::LobbyAction;
use crate::discord::encoded_sheet::EncodedSheet;
use crate::discord::markup::{single_line, truncate};
use crate::discord::page::Page;
use crate::discord::pages;
use crate::discord::rest::ApiRequest;
use crate::rules::{Format, Preset, Rules, Sheet};
use crate::service::{
    GameId, GameKind, LobbyOptions, Location, ServerSettings, ServiceError, Stage, StoredGame,
};
use crate::text::{self, list};

impl Handler<'_> {
    /// Opens a lobby here, or in a new thread if the server has asked for that.
    pub async fn open_lobby(
        &self,
        format: Option<Format>,
        pace: Option<&str>,
        preset: Option<Preset>,
        kind: GameKind,
    ) -> HandlerResult {
        if self.caller.server.is_none() {
            return Err(HandlerError::message(
                "`/ludo new` needs a server. Here, try `/ludo practice`.",
            ));
        }
        let settings = self.service.lobbies.may_open(&self.caller).await?;
        let pace = pace.map(str::parse).transpose()?;
        let threaded =
            settings.threads && self.interaction.channel_kind() == Some(ChannelType::Text);
        self.check_permissions(threaded)?;
        self.service.lobbies.count_lobby(&self.caller)?;
        let location =
            if threaded { self.create_thread().await? } else { self.interaction.location() };
        let options = LobbyOptions { format, pace, preset, kind };
        let stored = self.service.lobbies.open_with(&self.caller, location, options).await?;
        let channel = pages::channel_mention(&stored);
        let mut content =
            format!("The lobby is open in {channel}. To play yourself, press **Join**.");
        // Commands arrive from a private thread even if the bot is not in it, and so cannot post.
        if self.interaction.channel_kind() == Some(ChannelType::PrivateThread) {
            content +=
                "\nIf it does not appear, mention me here to let me in, and run `/ludo board`.";
        }
        Ok(Page::message(content))
    }

    /// Shows the server's settings after `change`. If that changed them, the channel is told too.
    pub async fn change_settings(&self, change: impl FnOnce(&mut ServerSettings)) -> HandlerResult {
        let Some(settings) = self.service.settings.change(&self.caller, change).await? else {
            return Ok(pages::server_settings(self.service.settings.get(&self.caller).await?));
        };
        let page = pages::server_settings(settings);
        let announcement = format!("🛡️ A moderator changed the settings. (<@{}>)", self.user());
        if self.announce(page.clone().note(announcement)).await {
            Ok(page.note("Saved."))
        } else {
            Ok(page.note("Saved, but I could not announce it in this channel."))
        }
    }

    /// Tries once to post `page` silently in this channel, and returns whether that worked.
    pub(super) async fn announce(&self, page: Page) -> bool {
        let (mut body, _) = page.into_request();
        body["flags"] = MessageFlags::SUPPRESS_NOTIFICATIONS.bits().into();
        let route = Route::ChannelMessages { channel_id: self.interaction.channel };
        self.check_permissions(false).is_ok()
            && self.bot.rest.send(ApiRequest::new(LightMethod::Post, route, &body)).await.is_ok()
    }

    /// Seats this person, and tells them if their saved party had to stay out.
    async fn join(&self, game: GameId) -> HandlerResult {
        let stored = self.service.lobbies.join(&self.caller, game).await?;
        let saved = self.service.people.preferences(self.user()).await?.party;
        let saved = saved.filter(|sheet| !Rules::any_has_ready_made(sheet));
        let Some((saved, Err(limit))) = saved.map(|sheet| (sheet, stored.rules.check(&sheet)))
        else {
            return Ok(Page::default());
        };
        Ok(Page::message(format!(
            "This game's rules do not allow your saved party: {}. You have the ready-made {} \
             for now. Your own is still saved, under **Build my party**.",
            text::broken_limit(limit),
            saved.class.name(),
        )))
    }

    pub(super) async fn lobby_action(&self, game: GameId, action: LobbyAction) -> HandlerResult {
        let (service, caller) = (self.service, &self.caller);
        // A change that the public lobby message shows needs no ephemeral reply.
        let no_reply = |_: StoredGame| Page::default();
        let computer = |index: u8| move |stored: StoredGame| pages::computer(&stored, Some(index));
        Ok(match action {
            LobbyAction::Join => self.join(game).await?,
            LobbyAction::Accept => service.lobbies.accept(caller, game).await.map(no_reply)?,
            LobbyAction::Decline => self.decline(game).await?,
            LobbyAction::Leave => service.lobbies.leave(caller, game).await.map(no_reply)?,
            LobbyAction::Class(class) => {
                let rules = self.lobby_of(game).await?.rules;
                self.choose_party(game, rules.ready_made(class)).await?
            }
            LobbyAction::AddComputer => {
                service.lobbies.add_computer(caller, game, Level::default()).await.map(no_reply)?
            }
            LobbyAction::Start => service.lobbies.start(caller, game).await.map(no_reply)?,
            LobbyAction::Cancel => service.lobbies.cancel(caller, game).await.map(no_reply)?,
            LobbyAction::Builder => self.builder(game, None).await?,
            LobbyAction::Build(EncodedSheet(sheet)) | LobbyAction::Reset(EncodedSheet(sheet)) => {
                self.builder(game, Some(sheet)).await?
            }
            LobbyAction::Save(EncodedSheet(sheet)) => {
                self.choose_party(game, sheet).await?;
                Page::message("Saved. You will start your next game with this party too.")
            }
            LobbyAction::Computer(index) => pages::computer(&self.lobby_of(game).await?, index),
            LobbyAction::ComputerLevel(index, level) => {
                let changed =
                    service.lobbies.set_computer(caller, game, index.into(), Some(level), None);
                changed.await.map(computer(index))?
            }
            LobbyAction::ComputerClass(index, class) => {
                let changed =
                    service.lobbies.set_computer(caller, game, index.into(), None, Some(class));
                changed.await.map(computer(index))?
            }
            LobbyAction::RemoveComputer(index, of) => {
                let removed =
                    service.lobbies.remove_computer(caller, game, index.into(), of.into());
                removed.await.map(computer(index))?
            }
            LobbyAction::AskUnseat => pages::ask_unseat(&self.lobby_of(game).await?),
            LobbyAction::Unseat(user) => {
                service.lobbies.unseat(caller, game, user).await?;
                Page::message(format!("<@{user}> no longer has a seat."))
            }
            LobbyAction::Rematch => {
                let label = self.interaction.location().label;
                match service.lobbies.rematch(caller, game, &label).await?.stage {
                    Stage::Lobby => Page::message("You are in the rematch. Its lobby is below."),
                    _ => Page::message("The rematch has begun."),
                }
            }
            LobbyAction::RematchComplete => {
                let label = self.interaction.location().label;
                service.lobbies.rematch_with(caller, game, &label, Some(Preset::Complete)).await?;
                Page::message("The complete game has begun. `/ludo help` explains what is new.")
            }
        })
    }

    /// Sets the user's party, and seats them first if they have not joined.
    async fn choose_party(&self, game: GameId, sheet: Sheet) -> HandlerResult {
        let stored = self.game(game).await?;
        stored.rules.check(&sheet).map_err(ServiceError::from)?;
        stored.check_lobby()?;
        if stored.player_of(self.user()).is_ok_and(|player| player.sheet == sheet) {
            return Ok(Page::message("That is your party already."));
        }
        self.service.lobbies.set_party(&self.caller, game, sheet).await?;
        Ok(Page::default())
    }

    async fn builder(&self, game: GameId, edited: Option<Sheet>) -> HandlerResult {
        let stored = self.lobby_of(game).await?;
        let last = self.service.people.preferences(self.user()).await?.party;
        let seated = stored.player_of(self.user()).ok();
        let sheet = edited.or(seated.map(|player| player.sheet)).ok_or_else(|| {
            HandlerError::message("First pick the class to build on, from the lobby's menu.")
        })?;
        Ok(pages::builder(game, stored.rules, sheet, last))
    }

    async fn lobby_of(&self, game: GameId) -> Result<StoredGame, ServiceError> {
        let stored = self.game(game).await?;
        stored.check_lobby()?;
        Ok(stored)
    }

    /// Checks that the bot has the permissions to run a game in this channel or, with
    /// `create_thread`, in a new thread of it.
    pub fn check_permissions(&self, create_thread: bool) -> Result<(), HandlerError> {
        let mut needed = REQUIRED_PERMISSIONS;
        needed.set(Permissions::CREATE_PUBLIC_THREADS, create_thread);
        needed |= if create_thread || self.interaction.in_thread() {
            Permissions::SEND_MESSAGES_IN_THREADS
        } else {
            Permissions::SEND_MESSAGES
        };
        let missing = needed - self.interaction.bot_permissions;
        if missing.is_empty() || self.interaction.bot_permissions.administrator() {
            return Ok(());
        }
        let names = list(missing.get_permission_names().iter().map(|name| format!("**{name}**")));
        Err(HandlerError::message(format!(
            "I cannot run a game here without {names}. Allow that in this channel's settings, and \
             try again."
        )))
    }

    async fn create_thread(&self) -> Result<Location, HandlerError> {
        let name = truncate(&format!("Ludo with {}", single_line(&self.caller.person.name)), 100);
        let thread = self.bot.open_thread(self.caller.channel, &name);
        let thread = thread.await.map_err(|error| {
            tracing::warn!("cannot create a thread: {error}");
            HandlerError::message(
                "Discord would not let me create a thread here, so no game was opened.",
            )
        })?;
        Ok(Location { server: self.caller.server, channel: thread, label: name })
    }
}
