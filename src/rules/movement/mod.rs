//! The movement phase: the rolls, and the moves that they allow.

mod ambush;
mod journey;
mod luck;
mod momentum;
mod push;
mod tackle;

use super::ask::ChoiceSink;
use super::step::Step;
use super::{
    Choice, Condition, Direction, Entity, Event, Game, Journey, JourneyKind, Letter, MovementRoll,
    Peril, Phase, PieceId, Place, Position, Prompt, Score, Seat,
};

impl Position {
    /// How far `piece` goes on a roll that totals `total`.
    pub(crate) fn move_length(&self, piece: PieceId, total: u8) -> u8 {
        let has = |condition| self[piece].has(condition);
        let mut steps = total;
        if has(Condition::Prone) {
            steps = steps.div_ceil(2);
        }
        if has(Condition::Wet) {
            steps = steps.saturating_sub(1).max(1);
        }
        if has(Condition::Morphed) {
            steps = steps.min(self.rules().house().frog_move);
        }
        steps
    }

    /// The move that `total` gives a piece that can move, wherever it would end.
    fn route(&self, piece: PieceId, total: u8, kind: JourneyKind) -> Option<Journey> {
        let space = self[piece].space().filter(|_| self[piece].can_move())?;
        let from = piece.seat.progress(space) as i8;
        let to = from.saturating_add_unsigned(self.move_length(piece, total));
        Some(Journey { piece, kind, from, reached: from, to })
    }

    /// The legal move that `total` gives a piece on the pathway.
    pub(super) fn journey(&self, piece: PieceId, total: u8, kind: JourneyKind) -> Option<Journey> {
        self.route(piece, total, kind).filter(|journey| self.can_end(*journey))
    }

    fn entry(&self, piece: PieceId) -> Option<Journey> {
        let journey = Journey { piece, kind: JourneyKind::Plain, from: -1, reached: -1, to: 0 };
        (self[piece].place == Place::Yard && self.can_end(journey)).then_some(journey)
    }

    fn can_end(&self, journey: Journey) -> bool {
        let escaping = journey.kind == JourneyKind::Escape;
        let Some(space) = journey.destination().space() else { return !escaping };
        match self.occupant(space) {
            None => true,
            Some(Entity::Piece(other)) => {
                !escaping
                    && other.seat != journey.piece.seat
                    && !self[other].has(Condition::Airborne)
            }
            Some(_) => false,
        }
    }

    /// The moves with which `piece` could land a running punch on `roll`, nearest first, each with
    /// its target (20.2). One that ends on an opposing piece ambushes it first.
    fn runs(&self, piece: PieceId, roll: MovementRoll) -> impl Iterator<Item = (Journey, Entity)> {
        let running = roll.free && self.turn.running_punch && self[piece].can_act();
        let full = if running { self.route(piece, roll.total(), JourneyKind::Plain) } else { None };
        let stops = full
            .into_iter()
            .flat_map(|full| (full.from + 1..=full.to).map(move |to| Journey { to, ..full }));
        stops.filter_map(move |journey| {
            let target = self.occupant(journey.destination().space()?.step(Direction::Forward))?;
            let legal = self.can_end(journey)
                && self.is_foe(piece.seat, target)
                && !self.has(target, Condition::Airborne)
                && self.taunt_allows(piece.seat, target);
            let kind = JourneyKind::Running(Some(target));
            legal.then_some((Journey { kind, ..journey }, target))
        })
    }

    pub(super) fn moves(&self, seat: Seat, roll: MovementRoll, offer: &mut impl ChoiceSink) {
        let (mut stuck, mut optional, mut can_enter) = (true, false, false);
        for piece in seat.pieces() {
            let mut full = self.journey(piece, roll.total(), JourneyKind::Plain);
            stuck &= full.is_none();
            for (run, target) in self.runs(piece, roll) {
                if full.is_some_and(|full| full.to == run.to) {
                    // An ambush with the whole roll is always a `Move`, which then punches too.
                    if run.destination().space().is_some_and(|space| !self.is_free(space)) {
                        continue;
                    }
                    full = None;
                }
                offer(Choice::RunInto { by: piece.letter, target });
                optional = true;
            }
            if full.is_some() {
                offer(Choice::Move(piece.letter));
            }
        }
        if roll.face == 6 || stuck {
            // Pieces in the yard are all alike, except for the Simulacrum.
            let (simulacrum, others) = (seat.piece(Letter::S), seat.pieces().take(4));
            let first = others.into_iter().find_map(|piece| self.entry(piece));
            for journey in first.into_iter().chain(self.entry(simulacrum)) {
                offer(Choice::Move(journey.piece.letter));
                can_enter = true;
            }
        }
        optional |= self.offer_dashes(seat, roll, offer);
        // Neither a dash nor a punch that needs less than the roll (20.2) is ever forced.
        if stuck && optional && !can_enter {
            offer(Choice::Decline);
        }
    }

    /// The journey that a legal answer to [`Prompt::Move`] begins.
    pub(super) fn chosen_journey(
        &self,
        seat: Seat,
        roll: MovementRoll,
        choice: Choice,
    ) -> Option<Journey> {
        match choice {
            Choice::Move(letter) => {
                let running = roll.free && self.turn.running_punch;
                let kind = if running { JourneyKind::Running(None) } else { JourneyKind::Plain };
                let piece = seat.piece(letter);
                let Some(full) = self.journey(piece, roll.total(), kind) else {
                    return self.entry(piece);
                };
                let with_punch = self.runs(piece, roll).find(|(run, _)| run.to == full.to);
                Some(with_punch.map_or(full, |(run, _)| run))
            }
            Choice::RunInto { by, target } => {
                Some(self.runs(seat.piece(by), roll).find(|run| run.1 == target)?.0)
            }
            Choice::Dash(letter) => self.dash(seat.piece(letter), roll),
            _ => None,
        }
    }
}

impl MovementRoll {
    /// The die and its bonus.
    pub(crate) fn total(self) -> u8 {
        self.face + self.bonus
    }
}

impl Game {
    /// Makes the next of the turn's moves, or ends the turn when none is left.
    pub(super) fn next_roll(&mut self) {
        let turn = &mut self.position.turn;
        let seat = turn.seat;
        turn.phase = Phase::Movement;
        if let Some((letter, steps)) = turn.precise.take() {
            self.schedule([Step::NextRoll]);
            match self.position.journey(seat.piece(letter), steps, JourneyKind::Plain) {
                Some(journey) => self.start_move(journey),
                None => self.emit(Event::NoMove { seat }),
            }
            return;
        }
        let free = std::mem::take(&mut turn.free_roll);
        if !free {
            let Some(left) = turn.extra_rolls.checked_sub(1) else { return self.end_turn() };
            turn.extra_rolls = left;
        }
        let speed = if free { turn.speed } else { 0 };
        let hypnotized = free && seat.pieces().any(|p| self.position[p].has(Condition::Hypnotized));
        let bonus = if hypnotized { 0 } else { speed };
        let roll = MovementRoll { face: self.dice.roll(6), bonus, free };
        self.emit(Event::MovementRoll { seat, roll });
        self.schedule([Step::NextRoll]);
        if hypnotized {
            self.push_hypnotized(seat, roll.face);
        } else if self.count_sixes(seat, roll) {
            self.offer_moves(seat, roll);
        }
    }

    /// Counts 6s in a row, and says whether the roll may be used. A 6 that may earns another roll.
    fn count_sixes(&mut self, seat: Seat, roll: MovementRoll) -> bool {
        let house = self.rules().house();
        let sixes = &mut self.position.turn.sixes;
        if roll.face != 6 {
            *sixes = 0;
            return true;
        }
        *sixes = sixes.saturating_add(1);
        if *sixes >= house.sixes_before_save {
            let speed = self.position[seat].score(Score::Speed);
            if !self.save(seat, Peril::Sixes, speed, house.sixes_goal) {
                return false;
            }
        }
        self.position.turn.extra_rolls += 1;
        true
    }

    fn offer_moves(&mut self, seat: Seat, roll: MovementRoll) {
        let (mut count, mut last) = (0, None);
        self.position.moves(seat, roll, &mut |choice| {
            count += 1;
            last = Some(choice);
        });
        match last {
            None => self.emit(Event::NoMove { seat }),
            Some(only) if count == 1 => {
                self.emit(Event::ForcedMove { seat });
                self.move_by(seat, roll, only);
            }
            Some(_) => self.prompts[seat] = Some(Prompt::Move(roll)),
        }
    }

    pub(super) fn move_by(&mut self, seat: Seat, roll: MovementRoll, choice: Choice) {
        if let Some(journey) = self.position.chosen_journey(seat, roll, choice) {
            if matches!(choice, Choice::Dash(_)) {
                self.spend_momentum(journey.piece);
            }
            self.start_move(journey);
        }
    }

    /// Spends a free roll on pushing every hypnotized piece back.
    fn push_hypnotized(&mut self, seat: Seat, steps: u8) {
        for piece in seat.pieces() {
            if self.position[piece].has(Condition::Hypnotized) {
                self.push(piece.into(), Direction::Backward, steps);
                self.lose(piece, Condition::Hypnotized);
            }
        }
    }
}
