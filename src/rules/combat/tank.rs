//! The tank phase.

use super::weapons::Shot;
use crate::rules::ask::ChoiceSink;
use crate::rules::contest::{Matchup, Resistance};
use crate::rules::{
    Choice, Entity, Event, Game, Phase, PieceId, Position, Post, Prompt, Seat, TankMove, Test,
};

impl Position {
    /// The opposing pieces on `seat`'s artillery spaces.
    pub(in crate::rules) fn artillery_targets(&self, seat: Seat) -> impl Iterator<Item = PieceId> {
        let offsets = self.rules().house().board.artillery.iter();
        let occupants = offsets.filter_map(move |at| self.occupant(seat.space(*at)));
        occupants.filter(move |other| self.is_foe(seat, *other)).filter_map(Entity::piece)
    }

    /// The seats whose tanks `seat`'s could shoot.
    pub(in crate::rules) fn exposed_tanks(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.seats_from(seat).skip(1).filter(|other| {
            let tank = self[*other].tank;
            tank.hp > 0 && tank.post != Post::Shield
        })
    }

    pub(in crate::rules) fn tank_moves(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        offer(Choice::Tank(TankMove::Shield));
        for target in each_or_none(self.artillery_targets(seat)) {
            offer(Choice::Tank(TankMove::Attack(target)));
        }
        for target in each_or_none(self.exposed_tanks(seat)) {
            offer(Choice::Tank(TankMove::AntiTank(target)));
        }
    }

    pub(in crate::rules) fn tank_attack_matchup(&self, target: PieceId) -> Matchup {
        Matchup::new(0, self.resistance(target.into()))
    }

    pub(in crate::rules) fn anti_tank_matchup() -> Matchup {
        Matchup::new(0, Resistance::Rolls(0))
    }
}

/// Each target, or one `None` if there is none.
fn each_or_none<T>(mut targets: impl Iterator<Item = T>) -> impl Iterator<Item = Option<T>> {
    std::iter::once(targets.next()).chain(targets.map(Some))
}

impl Game {
    /// The tank phase of a player who rolled without giving the tank an order.
    pub(in crate::rules) fn tank_phase(&mut self) {
        let seat = self.position.turn.seat;
        let tank = &mut self.position[seat].tank;
        if tank.is_ready() {
            self.ask(seat, Prompt::Tank);
            return;
        }
        tank.shut_down = false;
        if tank.hp > 0 {
            self.emit(Event::TankIdle { seat });
        }
    }

    pub(in crate::rules) fn drive_tank(&mut self, seat: Seat, order: TankMove) {
        self.position.turn.phase = Phase::Movement;
        let post = order.post();
        if self.position[seat].tank.post != post {
            self.position[seat].tank.post = post;
            self.emit(Event::TankMoved { seat, post });
        }
        match order {
            TankMove::Attack(Some(target)) => {
                self.emit(Event::TankFired { seat, target });
                self.shoot(Shot {
                    seat: Some(seat),
                    source: None,
                    target: target.into(),
                    matchup: self.position.tank_attack_matchup(target),
                    damage: self.rules().book().shell,
                    stun: 0,
                });
            }
            TankMove::AntiTank(Some(target)) => self.shoot_tank(seat, target),
            _ => {}
        }
    }

    fn shoot_tank(&mut self, seat: Seat, target: Seat) {
        self.emit(Event::TankDuelled { seat, target });
        let amount =
            self.contest(Test::Attack, Some(seat), None, Position::anti_tank_matchup()).scale(1);
        if amount > 0 {
            let tank = &mut self.position[target].tank;
            tank.hp = tank.hp.saturating_sub(amount);
            tank.shut_down = true;
            let left = tank.hp;
            self.emit(Event::TankDamaged { seat: target, amount, left });
        }
    }
}
