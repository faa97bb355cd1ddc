//! The three night actions, exhaustion and companions.

use crate::rules::ask::ChoiceSink;
use crate::rules::contest::{Matchup, Resistance};
use crate::rules::step::Step;
use crate::rules::{
    Choice, Companion, CompanionKind, Die, Event, Game, JourneyKind, NightAction, PieceId,
    Position, Prompt, Score, Seat, Test,
};

impl Position {
    pub(in crate::rules) fn must_sleep(&self, seat: Seat) -> bool {
        self[seat].exhaustion >= self.rules().house().exhaustion_most
    }

    pub(in crate::rules) fn night_actions(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        offer(Choice::Night(NightAction::Sleep));
        if self[seat].companion.is_none() {
            offer(Choice::Night(NightAction::Rizz(CompanionKind::Catgirl)));
            offer(Choice::Night(NightAction::Rizz(CompanionKind::Catboy)));
        }
        offer(Choice::Night(NightAction::Ambush));
    }

    /// The pieces that `face` would land on an opponent.
    pub(in crate::rules) fn night_ambushes(
        &self,
        seat: Seat,
        face: u8,
        offer: &mut impl ChoiceSink,
    ) {
        for piece in seat.pieces() {
            let journey = self.journey(piece, face, JourneyKind::Night);
            let end = journey.and_then(|journey| journey.destination().space());
            if end.is_some_and(|space| !self.is_free(space)) {
                offer(Choice::Move(piece.letter));
            }
        }
    }

    pub(in crate::rules) fn rizz_matchup(&self, seat: Seat) -> Matchup {
        let party = &self[seat];
        let goal = self.rules().book().rizz_goal.saturating_add_unsigned(
            self.rules().house().rizz_per_exhaustion.saturating_mul(party.exhaustion),
        );
        Matchup::new(party.score(Score::Intelligence), Resistance::Fixed(goal))
    }
}

impl Game {
    /// Asks everyone at once. The answers are then carried out in turn order.
    pub(in crate::rules) fn ask_night_actions(&mut self) {
        let seats = self.position.seats();
        self.schedule(seats.clone().map(Step::NightAction));
        seats.for_each(|seat| self.ask(seat, Prompt::Night));
    }

    pub(in crate::rules) fn night_action(&mut self, seat: Seat) {
        let action = self.secrets[seat].night.take().unwrap_or(NightAction::Sleep);
        if !self.position[seat].is_playing() {
            return;
        }
        self.emit(Event::SpentNight { seat, action });
        match action {
            NightAction::Sleep => {
                self.set_exhaustion(seat, self.position[seat].exhaustion.saturating_sub(1));
            }
            NightAction::Rizz(kind) => {
                let matchup = self.position.rizz_matchup(seat);
                if self.contest(Test::Rizz, Some(seat), None, matchup).succeeded() {
                    self.position[seat].companion = Some(Companion { kind, relationship: 0 });
                    self.change_relationship(seat, self.rules().house().relationship_start as i8);
                }
                self.gain_exhaustion(seat);
            }
            NightAction::Ambush => {
                let face = self.roll(seat, Die::NightAmbush, 6);
                self.schedule([
                    Step::Ask(seat, Prompt::NightAmbush { face }),
                    Step::GainExhaustion(seat),
                ]);
            }
        }
    }

    pub(in crate::rules) fn start_night_ambush(&mut self, piece: PieceId, face: u8) {
        if let Some(journey) = self.position.journey(piece, face, JourneyKind::Night) {
            self.start_move(journey);
        }
    }

    pub(in crate::rules) fn gain_exhaustion(&mut self, seat: Seat) {
        if self.position[seat].is_playing() {
            self.set_exhaustion(seat, self.position[seat].exhaustion + 1);
        }
    }

    pub(in crate::rules) fn set_exhaustion(&mut self, seat: Seat, level: u8) {
        if self.position[seat].exhaustion != level {
            self.position[seat].exhaustion = level;
            self.emit(Event::Exhaustion { seat, level });
        }
    }

    pub(in crate::rules) fn rizz_up(&mut self, seat: Seat) {
        self.change_relationship(seat, self.rules().book().rizz_up);
    }

    pub(super) fn change_relationship(&mut self, seat: Seat, by: i8) {
        let Some(mut companion) = self.position[seat].companion else { return };
        let before = companion.relationship;
        let house = self.rules().house();
        let least = u8::from(house.companion_stays);
        companion.relationship =
            before.saturating_add_signed(by).clamp(least, house.relationship_most);
        self.position[seat].companion = (companion.relationship > 0).then_some(companion);
        let change = companion.relationship.wrapping_sub(before) as i8;
        self.emit(Event::Relationship { seat, companion, change });
    }
}
