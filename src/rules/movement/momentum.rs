//! Momentum, from the second edition on: earned by hurting rivals and by using structures, and
//! spent on a dash.

use crate::rules::ask::ChoiceSink;
use crate::rules::{
    Choice, Event, Game, Journey, JourneyKind, MovementRoll, PieceId, Position, Score, Seat,
    StructureKind,
};

impl Position {
    /// Sets the momentum that each party begins with, which depends on the turn order.
    pub(in crate::rules) fn give_starting_momentum(&mut self) {
        let Some(momentum) = &self.rules().house().momentum else { return };
        let has_three = self.seats().count() == 3;
        for (seat, before) in self.seats().zip(0..) {
            let for_seat = if has_three { momentum.with_three[seat] } else { 0 };
            let for_speed = momentum.per_speed * self[seat].score(Score::Speed);
            let start = momentum.start + momentum.per_earlier_party * before + for_seat;
            self[seat].momentum = start.saturating_add_signed(for_speed).min(momentum.most);
        }
    }

    /// The most momentum that a party can hold, which is 0 under rules that have none.
    pub(crate) fn most_momentum(&self) -> u8 {
        self.rules().house().momentum.as_ref().map_or(0, |momentum| momentum.most)
    }

    /// The momentum that `seat` earns when one of its pieces is knocked out.
    pub(crate) fn momentum_per_fall(&self, seat: Seat) -> u8 {
        let Some(momentum) = &self.rules().house().momentum else { return 0 };
        momentum.per_fall.saturating_add_signed(self[seat].score(Score::Neuroticism))
    }

    /// The momentum that `seat` earns each time that it uses a structure of `kind`.
    pub(crate) fn momentum_per_use(&self, seat: Seat, kind: StructureKind) -> u8 {
        match self.rules().house().momentum.as_ref().map(|momentum| momentum.per_use[kind]) {
            None | Some(0) => 0,
            Some(base) => base.saturating_add_signed(self[seat].score(Score::Engineering)).max(1),
        }
    }

    /// The move that `piece` makes with `roll` and all its party's momentum, if that is legal and
    /// ends somewhere else than the roll alone. The roll of a running punch has no dash.
    pub(super) fn dash(&self, piece: PieceId, roll: MovementRoll) -> Option<Journey> {
        let momentum = self[piece.seat].momentum;
        if momentum == 0 || (roll.free && self.turn.running_punch) {
            return None;
        }
        let plain = self.route(piece, roll.total(), JourneyKind::Plain)?;
        let dash = self.journey(piece, roll.total() + momentum, JourneyKind::Plain)?;
        (dash.destination() != plain.destination()).then_some(dash)
    }

    /// Offers every dash, and says whether there was one.
    pub(super) fn offer_dashes(
        &self,
        seat: Seat,
        roll: MovementRoll,
        offer: &mut impl ChoiceSink,
    ) -> bool {
        let mut any = false;
        for piece in seat.pieces().filter(|piece| self.dash(*piece, roll).is_some()) {
            offer(Choice::Dash(piece.letter));
            any = true;
        }
        any
    }
}

impl Game {
    /// Adds to a party's momentum, up to the most that it can hold.
    pub(in crate::rules) fn earn_momentum(&mut self, seat: Seat, earned: u8) {
        let before = self.position[seat].momentum;
        let total = before.saturating_add(earned).min(self.position.most_momentum());
        if total > before && self.position[seat].is_playing() {
            self.position[seat].momentum = total;
            self.emit(Event::GainedMomentum { seat, gained: total - before, total });
        }
    }

    pub(in crate::rules) fn reward_use(&mut self, seat: Seat, kind: StructureKind) {
        self.earn_momentum(seat, self.position.momentum_per_use(seat, kind));
    }

    pub(super) fn spend_momentum(&mut self, piece: PieceId) {
        let spent = std::mem::take(&mut self.position[piece.seat].momentum);
        self.emit(Event::Dashed { piece, spent });
    }
}
