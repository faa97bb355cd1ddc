//! Challenges: lobbies whose seats are reserved for the people whom their host has named.

use std::sync::Arc;

use super::{Club, ClubError};
use crate::rules::Format;
use crate::service::admission::Admission;
use crate::service::game::{Caller, GameUpdate, Location, Pace};
use crate::service::launcher::{Entrant, Launcher, NewGame};
use crate::service::limits::Limiter;
use crate::service::preferences::Preferences;
use crate::service::settings::ServerSettings;
use crate::service::{Result, ServiceError};
use crate::store::{GameId, Store, UserId};

/// What the caller has asked for.
pub struct Challenge {
    /// One to three people who can see the channel. Naming one twice, or oneself, does no harm.
    pub people: Vec<UserId>,
    pub location: Location,
    /// Whether the bot can open a thread there.
    pub has_threads: bool,
    /// If not set, the club or else the server's settings decide.
    pub format: Option<Format>,
    pub pace: Option<Pace>,
}

pub struct Challenges {
    store: Arc<Store>,
    admission: Arc<Admission>,
    limiter: Arc<Limiter>,
    launcher: Arc<Launcher>,
}

impl Challenges {
    pub(in crate::service) fn new(
        store: &Arc<Store>,
        admission: &Arc<Admission>,
        limiter: &Arc<Limiter>,
        launcher: &Arc<Launcher>,
    ) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            admission: admission.clone(),
            limiter: limiter.clone(),
            launcher: launcher.clone(),
        })
    }

    /// Opens the challenge's lobby, with the caller in it. Returns whether it is to have a thread.
    pub async fn open(&self, caller: &Caller, challenge: Challenge) -> Result<(GameId, bool)> {
        let (server, host) = (caller.in_server()?, caller.id());
        let settings: ServerSettings = self.store.settings(server).await?;
        let club: Option<Club> = self.store.club(server).await?;
        if club.is_none() && !settings.starters.include(caller) {
            return Err(ServiceError::MayNotStart);
        }
        self.admission.check(Some(server), host).await?;
        self.limiter.check_server_games(server).await?;

        let mut people = Vec::new();
        for user in challenge.people {
            if user == host || people.contains(&user) {
                continue;
            }
            if !self.store.preferences::<Preferences>(user).await?.challenges {
                return Err(ClubError::RefusesChallenges(user).into());
            }
            if !self.admission.allows(server, user).await? {
                return Err(ClubError::CannotPlay(user).into());
            }
            people.push(user);
        }
        if people.is_empty() {
            return Err(ClubError::NobodyChallenged.into());
        }

        let Location { channel, label, .. } = challenge.location;
        let is_taken = self.store.open_game_in(channel).await?.is_some();
        let in_thread = challenge.has_threads && (club.is_some() || settings.threads || is_taken);
        if is_taken && !in_thread {
            return Err(ServiceError::ChannelTaken);
        }
        self.limiter.check_challenge_rate(host)?;

        let (format, pace) = match &club {
            Some(club) => (club.format(&settings), club.pace(&settings)),
            None => (settings.format, settings.pace),
        };
        let (format, pace) = (challenge.format.unwrap_or(format), challenge.pace.unwrap_or(pace));
        let entrants = vec![Entrant::Person(caller.person.clone(), None)];
        let new =
            NewGame { server, channel, in_thread, label, format, preset: None, pace, entrants };
        let invite = |update: &mut GameUpdate| {
            update.challenge(host, people);
            Ok(())
        };
        let mut transaction = self.store.begin().await?;
        let game = self.launcher.open(&mut transaction, new, invite).await?;
        transaction.commit().await?;
        Ok((game, in_thread))
    }
}
