//! Changes to who has which seat: filling a lobby, starting its game, absences and substitutes.

use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::history::ServiceEvent;
use super::player::{Absence, Holder, Person, Player};
use super::random::Randomness;
use super::stage::Stage;
use super::update::GameUpdate;
use crate::ai::Level;
use crate::review::Step;
use crate::rules::{Class, Game, Orders, Rules, Seat};
use crate::service::preferences::Preferences;
use crate::service::{Result, ServiceError};
use crate::store::UserId;

impl GameUpdate {
    /// Seats a person with their last party. A newcomer gets a class that nobody here has, and
    /// someone whose party this lobby's rules do not allow gets its class's ready-made one.
    pub fn seat_person(
        &mut self,
        person: &Person,
        preferences: &Preferences,
        randomness: Randomness,
    ) -> Result<()> {
        let rules = self.stored.rules;
        let sheet = match preferences.party {
            // Whoever only picked a class gets these rules' party for it.
            Some(saved) if Rules::any_has_ready_made(&saved) => rules.ready_made(saved.class),
            Some(saved) if rules.check(&saved).is_ok() => saved,
            Some(saved) => rules.ready_made(saved.class),
            None => rules.ready_made(self.free_class(randomness)?),
        };
        self.seat(Player::new(Holder::Person(person.clone()), sheet, Some(preferences.orders)))
    }

    pub fn seat(&mut self, player: Player) -> Result<()> {
        if player.user().is_some_and(|user| self.stored.seat_of(user).is_some()) {
            return Err(ServiceError::AlreadySeated);
        }
        if self.stored.players.len() == Seat::ALL.len() {
            return Err(ServiceError::Full);
        }
        self.stored.check_not_reserved(player.user())?;
        self.stored.players.push(Player { seated_at: Some(self.now), ..player });
        self.assign_seats();
        Ok(())
    }

    pub fn seat_computer(&mut self, level: Level, randomness: Randomness) -> Result<()> {
        let sheet = self.stored.rules.ready_made(self.free_class(randomness)?);
        self.seat(Player::new(Holder::Computer(level), sheet, None))
    }

    /// A random class that no player has yet.
    fn free_class(&self, randomness: Randomness) -> Result<Class> {
        let taken = |class| self.stored.players.iter().any(|player| player.sheet.class == class);
        let free: Vec<_> = Class::VARIANTS.iter().copied().filter(|class| !taken(*class)).collect();
        free.choose(&mut randomness.class_rng(&self.stored)).copied().ok_or(ServiceError::Full)
    }

    pub fn unseat(&mut self, seat: Seat) {
        self.stored.players.retain(|player| player.seat != seat);
        self.assign_seats();
    }

    /// Gives everyone the seat that they would have if the game started now.
    fn assign_seats(&mut self) {
        let seats = Seat::for_players(self.stored.players.len()).unwrap_or(&Seat::ALL);
        for (player, &seat) in self.stored.players.iter_mut().zip(seats) {
            player.seat = seat;
        }
    }

    pub fn computer(&mut self, index: usize) -> Result<&mut Player> {
        let player = self.stored.players.get_mut(index);
        player.filter(|player| player.person().is_none()).ok_or(ServiceError::NotComputer)
    }

    pub fn start(&mut self, randomness: Randomness) -> Result<()> {
        let stored = &mut self.stored;
        if stored.users().is_empty() {
            return Err(ServiceError::NoPerson);
        }
        let sheets: Vec<_> = stored.players.iter().map(|player| player.sheet).collect();
        for sheet in &sheets {
            stored.rules.check(sheet)?;
        }
        let dice = randomness.dice(stored);
        let (game, events) = Game::with_rules(stored.rules, stored.format, &sheets, dice.clone())
            .map_err(|_| ServiceError::TooFew)?;
        let first_orders = |player: &mut Player| match player.holder {
            Holder::Computer(level) => (player.seat, level.orders()),
            _ => (player.seat, player.orders.take().unwrap_or_default()),
        };
        let orders: Vec<_> = stored.players.iter_mut().map(first_orders).collect();
        stored.game = Some(game);
        stored.stage = Stage::Playing;
        stored.started_at = Some(self.now);
        stored.host = None;
        self.events = events;
        self.record(Step::Dealt(dice.into()));
        orders.into_iter().try_for_each(|(seat, orders)| self.set_orders(seat, orders))
    }

    /// Starts the game so that its people play in the order in which they were seated. The dice still
    /// decide which party begins, so each person takes whichever party has their place in the order.
    pub fn start_in_order(&mut self, randomness: Randomness) -> Result<()> {
        let people: Vec<_> =
            self.stored.players.iter().map(|it| (it.holder.clone(), it.orders)).collect();
        self.start(randomness)?;
        for (seat, (holder, orders)) in self.game()?.position().seats().zip(people) {
            self.player(seat)?.holder = holder;
            self.set_orders(seat, orders.unwrap_or_default())?;
        }
        Ok(())
    }

    /// Takes a person's party off the board, whoever's turn it is.
    pub fn resign(&mut self, user: UserId) -> Result<()> {
        self.stored.check_playing()?;
        let seat = self.player_of(user)?.seat;
        self.record(Step::Resigned(seat));
        self.events = self.game()?.resign(seat)?;
        self.stored.undo.clear();
        Ok(())
    }

    /// Marks a person as away or back. Returns whether that changed anything.
    pub fn set_away(&mut self, user: UserId, away: bool) -> Result<bool> {
        self.stored.check_playing()?;
        if self.stored.is_practice() {
            return Err(ServiceError::NoDeadline);
        }
        if !self.stored.is_playing(self.stored.player_of(user)?) {
            return Err(crate::rules::Refusal::NotPlaying.into());
        }
        let absence = away.then_some(Absence::Away);
        let player = self.player_of(user)?;
        if std::mem::replace(&mut player.absence, absence) == absence {
            return Ok(false);
        }
        player.missed = 0;
        let seat = player.seat;
        self.service_events.push(match absence {
            Some(reason) => ServiceEvent::Absent(seat, reason),
            None => ServiceEvent::Back(seat),
        });
        Ok(true)
    }

    /// Gives a seat to another holder, with its party and its hand but their own standing orders.
    pub fn hand_over(&mut self, seat: Seat, holder: Holder, orders: Orders) -> Result<()> {
        self.set_orders(seat, orders)?;
        self.record(Step::HandedOver(seat));
        self.record_former_player(seat);
        let player = self.player(seat)?;
        *player = Player { seat, ..Player::new(holder, player.sheet, None) };
        self.stored.undo.clear();
        // If the seat must act now, its new holder has not been pinged.
        self.stored.turn_message.awaited.retain(|awaited| *awaited != seat);
        Ok(())
    }
}
