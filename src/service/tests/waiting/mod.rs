//! Autopilot, quiet hours, the spare pace, holidays and estimates.

mod autopilot;
mod benchmark;
mod estimates;
mod holidays;
mod properties;
mod quiet_hours;
mod spare_pace;

use super::*;
use crate::calendar::QuietHours;

const HOUR_MS: i64 = 3_600_000;

impl Harness {
    fn unix_millis(&self) -> i64 {
        self.service.clock.unix_millis()
    }

    /// Moves the clock to within a second after `instant`.
    fn advance_to(&mut self, instant: i64) {
        let millis = (instant - self.unix_millis()).max(0).unsigned_abs();
        self.advance(Duration::from_secs(millis.div_ceil(1000)));
    }

    /// Moves the clock to the next time that it is `hour` o'clock in UTC, and returns that instant.
    fn advance_to_hour(&mut self, hour: i64) -> i64 {
        let now = self.unix_millis();
        let instant = now + (hour * HOUR_MS - now).rem_euclid(24 * HOUR_MS);
        self.advance_to(instant);
        instant
    }

    /// Gives a person quiet hours from 23:00 to 07:00.
    async fn sleep_in(&self, person: &Caller, zone: &str) -> QuietHours {
        let people = &self.service.people;
        people.set_quiet_hours(person.id(), Some("23:00"), Some("7am"), Some(zone)).await.unwrap()
    }

    async fn set_pace(&self, pace: &str) {
        let change = |settings: &mut ServerSettings| settings.pace = pace.parse().unwrap();
        self.service.settings.change(&moderator(), change).await.unwrap();
    }

    /// Starts a quick game under the newest rules, with the server's settings.
    async fn real_game(&self, people: &[Caller]) -> GameId {
        let Service { games, lobbies, settings, .. } = &self.service;
        let pace = settings.get(&moderator()).await.unwrap().pace;
        let lobby = games.new_lobby(location(CHANNEL), Rules::newest(), Format::Quick, Some(pace));
        let game = games.create(lobby).await.unwrap().id;
        for person in people {
            lobbies.join(person, game).await.unwrap();
        }
        lobbies.start(&moderator(), game).await.unwrap();
        self.run_pending_work().await;
        game
    }

    /// Makes the choice that a `normal` computer would, if the game waits for `person`. Returns the
    /// game as it was before.
    async fn choose_well(&self, person: &Caller, game: GameId) -> Option<StoredGame> {
        let stored = self.get(game).await;
        let seat = stored.check_asked(person.id()).ok()?;
        let choice = crate::ai::choose(stored.view(seat)?, Level::Normal, 0)?;
        self.service.turns.choose(person, game, stored.decision(seat)?, choice).await.unwrap();
        Some(stored)
    }

    /// Whom each message notified, from message number `first` on.
    fn notified_since(&self, first: usize) -> Vec<UserId> {
        let notified = |message: &Message| match message.content {
            Content::Notification(notification) => notification.recipient().into_iter().collect(),
            _ => message.pinged.clone(),
        };
        self.fake.0.lock().messages[first..].iter().flat_map(notified).collect()
    }

    fn message_count(&self) -> usize {
        self.fake.0.lock().messages.len()
    }

    /// A seat's deadline, in whole minutes after `instant`.
    async fn minutes_to_deadline(&self, game: GameId, seat: Seat, instant: i64) -> i64 {
        (self.get(game).await.deadline(seat).unwrap() as i64 * 1000 - instant + 500) / 60_000
    }
}
