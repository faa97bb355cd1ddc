//! Section 13.15.

use crate::rules::step::Step;
use crate::rules::{
    Aim, Casting, CreatureId, CreatureKind, Event, Game, Letter, Piece, Place, Seat, Summon,
    Summoned,
};

/// There is only one Phantom King, so any party that has him loses him.
pub fn arise_the_phantom_king(game: &mut Game, casting: Casting) {
    let Aim::Space(space) = casting.cast.aim else { return };
    for seat in game.position.seats() {
        if game.position.creature(king_of(seat)).is_some() {
            game.dismiss_summon(seat);
        }
    }
    game.summon(
        casting.seat,
        Summoned::PhantomKing,
        CreatureKind::PhantomKing.info(game.rules()).lasts,
    );
    game.spawn(CreatureKind::PhantomKing, Some(casting.seat), space);
}

pub fn bonfire(game: &mut Game, casting: Casting) {
    if let Aim::Space(space) = casting.cast.aim {
        game.summon(casting.seat, Summoned::Bonfire(space), casting.number(game.rules()));
    }
}

pub fn fauna(game: &mut Game, casting: Casting) {
    if let Aim::Space(space) = casting.cast.aim {
        game.summon(casting.seat, Summoned::Fauna(space), casting.count(game.rules()));
    }
}

pub fn summoning_simulacrum(game: &mut Game, casting: Casting) {
    let (seat, start) = (casting.seat, casting.seat.space(0));
    game.summon(seat, Summoned::Simulacrum, casting.count(game.rules()));
    let place = if game.position.is_free(start) { Place::Pathway(start) } else { Place::Yard };
    game.position[seat.piece(Letter::S)] = Piece::at(place);
}

fn king_of(seat: Seat) -> CreatureId {
    CreatureId { kind: CreatureKind::PhantomKing, owner: Some(seat), number: 1 }
}

impl Game {
    /// Ends any old summon, as the caster has chosen to (13.2), and begins the new one.
    fn summon(&mut self, seat: Seat, what: Summoned, turns: u8) {
        self.dismiss_summon(seat);
        self.position[seat].summon = Some(Summon { what, turns });
        self.position.turn.summoned = true;
        self.emit(Event::Summoned { seat, what, turns });
    }

    pub(in crate::rules) fn dismiss_summon(&mut self, seat: Seat) {
        let Some(Summon { what, .. }) = self.position[seat].summon.take() else { return };
        match what {
            Summoned::PhantomKing => self.despawn(king_of(seat)),
            Summoned::Simulacrum => {
                self.end_effects_of_standing(seat.piece(Letter::S));
                self.position[seat.piece(Letter::S)] = Piece::default();
            }
            Summoned::Bonfire(_) | Summoned::Fauna(_) => {}
        }
        self.emit(Event::Vanished { seat, what });
    }

    /// The second special rules: the summon counts down, and a Phantom King who stays acts.
    pub(in crate::rules) fn count_down_summon(&mut self, seat: Seat) {
        let is_new = self.position.turn.summoned;
        let Some(summon) = &mut self.position[seat].summon else { return };
        if !is_new {
            summon.turns = summon.turns.saturating_sub(1);
        }
        if summon.turns == 0 {
            self.dismiss_summon(seat);
        } else if summon.what == Summoned::PhantomKing {
            self.schedule([Step::ActivateCreature(king_of(seat))]);
        }
    }
}
