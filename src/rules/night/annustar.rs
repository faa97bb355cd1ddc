//! The Annustar, and the six ways in which it breaks.

use crate::rules::step::Step;
use crate::rules::{
    Breaker, Condition, CreatureKind, Direction, Event, Feature, Game, LuckRoll, Part, Prompt,
    Space,
};

const BREAKERS: [Breaker; 6] = [
    Breaker::Zombies,
    Breaker::Ophanim,
    Breaker::Interruption,
    Breaker::HandsPass,
    Breaker::Shockwave,
    Breaker::CursedStructures,
];

impl Game {
    /// Damages the Annustar.
    pub(in crate::rules) fn damage_annustar(&mut self, damage: u8) {
        if !self.rules().has(Part::Night) {
            return;
        }
        self.set_annustar(
            self.position.annustar.saturating_add(damage).min(self.rules().book().annustar_limit),
        );
    }

    fn set_annustar(&mut self, total: u8) {
        let change = total.wrapping_sub(self.position.annustar) as i8;
        self.position.annustar = total;
        if change != 0 {
            self.emit(Event::Annustar { change, total });
        }
    }

    pub(super) fn check_annustar(&mut self) {
        if self.position.annustar < self.rules().book().annustar_limit {
            return self.set_annustar(self.position.annustar.saturating_sub(1));
        }
        let breaker = BREAKERS[usize::from(self.dice.roll(6) - 1)];
        self.emit(Event::Breaker(breaker));
        self.set_annustar(0);
        match breaker {
            Breaker::Zombies => self.spawn_zombies(),
            Breaker::Ophanim => self.spawn_ophanim(),
            Breaker::Interruption => {
                self.position.interruption = self.rules().house().breakers.interruption_rounds;
            }
            Breaker::HandsPass => self.pass_hands(),
            Breaker::Shockwave => {
                let pieces = self.position.seats().flat_map(|seat| seat.pieces());
                self.schedule(pieces.map(|piece| {
                    Step::Ask(piece.seat, Prompt::HolyIdol(LuckRoll::Shockwave(piece.letter)))
                }));
            }
            Breaker::CursedStructures => {
                let standing = self.position.parties.values().flat_map(|party| &party.structures);
                for id in standing.map(|structure| structure.site.id()).collect::<Vec<_>>() {
                    self.gain(
                        id,
                        Condition::Cursed,
                        Some(self.rules().house().breakers.curse_turns),
                    );
                }
            }
        }
    }

    fn spawn_zombies(&mut self) {
        let rules = self.rules();
        for star in Space::all().filter(|space| space.feature(rules) == Some(Feature::Star)) {
            let near = [star, star.step(Direction::Forward), star.step(Direction::Backward)];
            if let Some(space) = near.into_iter().find(|space| self.position.is_free(*space)) {
                self.spawn(CreatureKind::Zombie, None, space);
            }
        }
    }

    fn spawn_ophanim(&mut self) {
        let position = &self.position;
        let leading =
            position.on_pathway().max_by_key(|(piece, space)| piece.seat.progress(*space));
        let from = leading.map_or(position.god.space(0), |(_, space)| space);
        let mut ahead = (self.rules().house().breakers.ophanim_lead..Space::COUNT)
            .map(|steps| from.steps(Direction::Forward, steps));
        if let Some(space) = ahead.find(|space| position.is_free(*space)) {
            self.spawn(CreatureKind::Ophanim, None, space);
        }
    }
}
