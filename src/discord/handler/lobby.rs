//! Opening a game and setting it up, and the settings that say how games open.

use serde_json::json;
use serenity::all::{AutoArchiveDuration, ChannelType, LightMethod, Permissions, Route};

use super::{Halt, Handler, Reply};
use crate::ai::Level;
use crate::discord::click::Lobby;
use crate::discord::connect::NEEDED;
use crate::discord::draft::Draft;
use crate::discord::markup::{and, fit, plain};
use crate::discord::messenger::Created;
use crate::discord::page::Page;
use crate::discord::pages;
use crate::discord::rest::Call;
use crate::rules::{Class, Format, Sheet};
use crate::service::{
    ChannelId, GameId, Location, Messenger, ServerSettings, ServiceError, Stage, StoredGame,
};

impl Handler<'_> {
    /// Opens a lobby here, or in a new thread if the server has asked for that.
    pub async fn open(&self, format: Option<Format>, pace: Option<&str>) -> Reply {
        if self.caller.server.is_none() {
            return Err(Halt::because("`/ludo new` needs a server. Here, try `/ludo practice`."));
        }
        let settings = self.service.lobbies.may_open(&self.caller).await?;
        let pace = pace.map(str::parse).transpose()?;
        let threaded = settings.threads && self.visit.channel_kind() == Some(ChannelType::Text);
        self.check_permissions(threaded)?;
        let location = if threaded { self.new_thread().await? } else { self.visit.location() };
        let stored = self.service.lobbies.open(&self.caller, location, format, pace).await?;
        let place = pages::place(&stored);
        let mut words = format!("The lobby is open in {place}. To play yourself, press **Join**.");
        // Commands arrive from a private thread even if the bot is not in it, and so cannot post.
        if self.visit.channel_kind() == Some(ChannelType::PrivateThread) {
            words +=
                "\nIf it does not appear, mention me here to let me in, and run `/ludo board`.";
        }
        Ok(Page::say(words))
    }

    /// Shows the server's settings after `change`. If that changed them, the channel is told too.
    pub async fn change_settings(&self, change: impl FnOnce(&mut ServerSettings)) -> Reply {
        let Some(settings) = self.service.settings.change(&self.caller, change).await? else {
            return Ok(pages::server_settings(self.service.settings.get(&self.caller).await?));
        };
        let page = pages::server_settings(settings);
        let news = format!("🛡️ A moderator changed the settings. (<@{}>)", self.user());
        let (body, _) = page.clone().note(news).into_request();
        let route = Route::ChannelMessages { channel_id: self.visit.channel };
        let announced = self.check_permissions(false).is_ok()
            && self.bot.rest.send(Call::new(LightMethod::Post, route, &body)).await.is_ok();
        Ok(match announced {
            true => page.note("Saved."),
            false => page.note("Saved, but I could not announce it in this channel."),
        })
    }

    /// Starts a game against computers in this person's DM.
    pub async fn practise(&self, class: Option<Class>, level: Level, opponents: usize) -> Reply {
        let dm = match self.caller.server {
            None => self.visit.location().channel,
            Some(_) => (self.bot.open_dm(self.user()).await)
                .map_err(|_| Halt::because("I could not open a DM with you. Try again soon."))?,
        };
        let levels = vec![level; opponents];
        let game =
            self.service.lobbies.practice(&self.caller, dm, Format::Quick, class, &levels).await?;
        Ok(match self.caller.server {
            None => {
                Page::say("Your practice game has begun. There is no deadline, so take your time.")
            }
            Some(_) => Page::say(
                "Your practice game is in your DMs. If nothing arrives, allow direct messages from \
                 this server, and run `/ludo board` in our DM.",
            )
            .link("Go to the game", pages::address(&game)),
        })
    }

    pub(super) async fn lobby(&self, game: GameId, click: Lobby) -> Reply {
        let (service, caller) = (self.service, &self.caller);
        // What changes the lobby for all to see needs no private answer.
        let seen = |_: StoredGame| Page::default();
        let computer = |index: u8| move |stored: StoredGame| pages::computer(&stored, Some(index));
        Ok(match click {
            Lobby::Join => service.lobbies.join(caller, game).await.map(seen)?,
            Lobby::Leave => service.lobbies.leave(caller, game).await.map(seen)?,
            Lobby::Class(class) => {
                let rules = self.lobby_of(game).await?.rules;
                self.bring(game, rules.ready_made(class)).await?
            }
            Lobby::AddComputer => {
                service.lobbies.add_computer(caller, game, Level::default()).await.map(seen)?
            }
            Lobby::Start => service.lobbies.start(caller, game).await.map(seen)?,
            Lobby::Cancel => service.lobbies.cancel(caller, game).await.map(seen)?,
            Lobby::Builder => self.builder(game, None).await?,
            Lobby::Build(Draft(sheet)) | Lobby::Reset(Draft(sheet)) => {
                self.builder(game, Some(sheet)).await?
            }
            Lobby::Save(Draft(sheet)) => {
                self.bring(game, sheet).await?;
                Page::say("Saved. You will start your next game with this party too.")
            }
            Lobby::Computer(index) => pages::computer(&self.lobby_of(game).await?, index),
            Lobby::ComputerLevel(index, level) => {
                let changed =
                    service.lobbies.set_computer(caller, game, index.into(), Some(level), None);
                changed.await.map(computer(index))?
            }
            Lobby::ComputerClass(index, class) => {
                let changed =
                    service.lobbies.set_computer(caller, game, index.into(), None, Some(class));
                changed.await.map(computer(index))?
            }
            Lobby::RemoveComputer(index, of) => {
                let removed =
                    service.lobbies.remove_computer(caller, game, index.into(), of.into());
                removed.await.map(computer(index))?
            }
            Lobby::Rematch => {
                match service
                    .lobbies
                    .rematch(caller, game, &self.visit.location().label)
                    .await?
                    .stage
                {
                    Stage::Lobby => Page::say("You are in the rematch. Its lobby is below."),
                    _ => Page::say("The rematch has begun."),
                }
            }
        })
    }

    /// Gives this person a party, and a seat too if they have none.
    async fn bring(&self, game: GameId, sheet: Sheet) -> Reply {
        let stored = self.lobby_of(game).await?;
        stored.rules.check(&sheet).map_err(ServiceError::from)?;
        match stored.player_of(self.user()).ok() {
            Some(player) if player.sheet == sheet => {
                return Ok(Page::say("That is your party already."));
            }
            Some(_) => {}
            None => drop(self.service.lobbies.join(&self.caller, game).await?),
        }
        self.service.lobbies.set_party(&self.caller, game, sheet).await?;
        Ok(Page::default())
    }

    async fn builder(&self, game: GameId, draft: Option<Sheet>) -> Reply {
        let stored = self.lobby_of(game).await?;
        let last = self.service.people.preferences(self.user()).await?.party;
        let seated = stored.player_of(self.user()).ok();
        let sheet = draft.or(seated.map(|player| player.sheet)).ok_or_else(|| {
            Halt::because("First pick the class to build on, from the lobby's menu.")
        })?;
        Ok(pages::builder(game, stored.rules, sheet, last))
    }

    async fn lobby_of(&self, game: GameId) -> Result<StoredGame, ServiceError> {
        let stored = self.game(game).await?;
        stored.check_lobby().map(|()| stored)
    }

    /// Checks that the bot could run a game here, or with `new_thread`, in a thread from here.
    pub(super) fn check_permissions(&self, new_thread: bool) -> Result<(), Halt> {
        let mut needed = NEEDED;
        needed.set(Permissions::CREATE_PUBLIC_THREADS, new_thread);
        needed |= match new_thread || self.visit.in_thread() {
            true => Permissions::SEND_MESSAGES_IN_THREADS,
            false => Permissions::SEND_MESSAGES,
        };
        let missing = needed - self.visit.bot_permissions;
        if missing.is_empty() || self.visit.bot_permissions.administrator() {
            return Ok(());
        }
        let names = and(missing.get_permission_names().iter().map(|name| format!("**{name}**")));
        Err(Halt::because(format!(
            "I cannot run a game here without {names}. Allow that in this channel's settings, and \
             try again."
        )))
    }

    async fn new_thread(&self) -> Result<Location, Halt> {
        let name = fit(&format!("Ludo with {}", plain(&self.caller.person.name)), 100);
        let body = json!({
            "name": name,
            "type": ChannelType::PublicThread,
            "auto_archive_duration": AutoArchiveDuration::OneWeek,
        });
        let route = Route::ChannelThreads { channel_id: self.visit.channel };
        let thread = self.bot.rest.call::<Created>(Call::new(LightMethod::Post, route, &body));
        let thread = thread.await.map_err(|error| {
            tracing::warn!("cannot create a thread: {error}");
            Halt::because("Discord would not let me create a thread here, so no game was opened.")
        })?;
        Ok(Location {
            server: self.caller.server,
            channel: ChannelId(thread.id.get()),
            label: name,
        })
    }
}
