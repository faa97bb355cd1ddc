//! One piece's move, space by space, and what it meets on the way.

use crate::rules::combat::PendingDamage;
use crate::rules::step::Step;
use crate::rules::{
    Cause, Condition, Direction, Ending, Entity, Feature, Game, Journey, JourneyKind, Landing,
    Letter, LuckRoll, Peril, PieceId, Place, Position, Prompt, Score, Seat, Space, Spell, Summoned,
    Travel,
};

impl Position {
    /// The Bonfire or Fauna that `piece` cannot simply pass on `space`, and whose it is.
    fn hazard(&self, piece: PieceId, space: Space) -> Option<(Seat, Summoned)> {
        self.obstacle(space).filter(|_| !self.ignores_obstacles(piece))
    }

    /// Whether it passes tacklers, Bonfire and Fauna.
    pub(super) fn ignores_obstacles(&self, piece: PieceId) -> bool {
        self[piece].has(Condition::Airborne) || self[piece.seat].has(Condition::Sneaking)
    }

    /// The owner of the Bonfire on `space`, if `piece` is sneaking. Such a piece is not burnt as it
    /// enters the space, but is if it stops there.
    fn bonfire_on_landing(&self, piece: PieceId, space: Space) -> Option<Seat> {
        let (owner, what) = self.obstacle(space)?;
        let sneaking = self.ignores_obstacles(piece) && !self[piece].has(Condition::Airborne);
        (sneaking && matches!(what, Summoned::Bonfire(_))).then_some(owner)
    }

    fn springs_trap(&self, piece: PieceId, space: Space) -> bool {
        self.feature(space) == Some(Feature::Trap)
            && space.quarter() != piece.seat
            && !self[piece].has(Condition::Airborne)
    }

    /// The furthest place that the piece has reached and could stop in.
    fn last_free_place(&self, journey: Journey) -> Place {
        let own = Some(Entity::Piece(journey.piece));
        let taken = |space| self.occupant(space).is_some_and(|other| Some(other) != own);
        (journey.from..=journey.reached)
            .rev()
            .map(|progress| journey.place(progress))
            .find(|place| !place.space().is_some_and(taken))
            .unwrap_or(self[journey.piece].place)
    }

    /// Where `journey` leads if nobody reacts.
    pub(in crate::rules) fn predict_landing(&self, mut journey: Journey) -> Landing {
        let piece = journey.piece;
        let mut landing = Landing::at(journey.destination());
        if let JourneyKind::Running(target) = journey.kind {
            landing.punch = target;
        }
        while journey.reached < journey.to
            && let Some(space) = journey.place(journey.reached + 1).space()
        {
            match self.hazard(piece, space) {
                Some((_, Summoned::Fauna(_))) => {
                    (landing.to, landing.entangled) = (self.last_free_place(journey), true);
                    break;
                }
                Some(_) => landing.bonfire = true,
                None => {}
            }
            journey.reached += 1;
        }
        if let Some(space) = landing.to.space().filter(|_| landing.to != self[piece].place) {
            landing.ambush = self.occupant(space).and_then(Entity::piece);
            landing.trap = self.springs_trap(piece, space);
            landing.bonfire |= self.bonfire_on_landing(piece, space).is_some();
        }
        landing
    }

    /// Whether the piece gets past Fauna, and stays up through fires and a trap, if nobody reacts.
    pub(in crate::rules) fn arrives_awake(&self, journey: Journey) -> bool {
        let (piece, landing) = (journey.piece, self.predict_landing(journey));
        let way = (journey.from + 1..=journey.to).filter_map(|step| journey.place(step).space());
        let fires = way.filter_map(|space| self.hazard(piece, space)).count() as i8;
        // A sneaking piece meets no hazard, but may still land on a fire.
        let fires = fires.max(landing.bonfire.into());
        let damage = fires * Spell::Bonfire.info(self.rules()).damage.modifier
            + self.rules().book().trap_damage * i8::from(landing.trap);
        !landing.entangled && damage.unsigned_abs() < self[piece.seat].hp
    }
}

impl Game {
    /// Begins a legal move, which first draws its opportunity attacks.
    pub(in crate::rules) fn start_move(&mut self, journey: Journey) {
        self.schedule([Step::Depart(journey)]);
        if journey.kind == JourneyKind::Escape {
            return;
        }
        let prompt = Prompt::OpportunityAttack { target: journey.piece };
        let rivals = self.position.seats_from(journey.piece.seat).skip(1);
        self.schedule(rivals.map(|seat| Step::Ask(seat, prompt)));
    }

    pub(in crate::rules) fn depart(&mut self, journey: Journey) {
        let piece = &mut self.position[journey.piece];
        if piece.can_move() || piece.place == Place::Yard {
            piece.facing = Direction::Forward;
            self.lose(journey.piece, Condition::Prone);
            self.check_next_space(journey);
        }
    }

    /// Checks the next space for home, Fauna or a tackler, and enters it if nothing stops the piece.
    fn check_next_space(&mut self, journey: Journey) {
        if journey.reached == journey.to {
            return self.arrive(journey);
        }
        let next = journey.reached + 1;
        let Some(space) = journey.place(next).space() else {
            return self.come_home(journey.piece);
        };
        if let Some((owner, Summoned::Fauna(_))) = self.position.hazard(journey.piece, space) {
            self.stop(journey, Travel::Entangled);
            return self.dismiss_summon(owner);
        }
        match self.position.occupant(space) {
            Some(Entity::Piece(tackler)) if next < journey.to => {
                self.ask(tackler.seat, Prompt::Tackle { journey, tackler });
            }
            _ => self.advance(journey),
        }
    }

    /// Enters the next space, and goes on from it.
    pub(in crate::rules) fn advance(&mut self, mut journey: Journey) {
        journey.reached += 1;
        let piece = journey.piece;
        let space = journey.place(journey.reached).space();
        if let Some((owner, Summoned::Bonfire(_))) =
            space.and_then(|space| self.position.hazard(piece, space))
        {
            // It pauses here, so that it lies in the right place if the fire fells it.
            self.relocate(piece, self.position.last_free_place(journey), Travel::Walked);
            self.burn_in_bonfire(piece, owner);
            if self.position[piece].has(Condition::Unconscious) {
                return;
            }
        }
        self.check_next_space(journey);
    }

    /// Reaches the last space, and ambushes whoever is on it.
    pub(in crate::rules) fn arrive(&mut self, journey: Journey) {
        let occupant = journey.destination().space().and_then(|at| self.position.occupant(at));
        match occupant.and_then(Entity::piece).filter(|other| *other != journey.piece) {
            Some(target) => self.begin_ambush(journey, target),
            None => self.complete_move(journey),
        }
    }

    /// Ends the move on its last space, which must be free or already the piece's own, and lands
    /// any running punch from there.
    pub(super) fn complete_move(&mut self, journey: Journey) {
        self.stop(journey, Travel::Walked);
        if let JourneyKind::Running(Some(target)) = journey.kind {
            self.running_punch(journey.piece, target, journey.to - journey.from);
        }
    }

    /// Ends the move on the last space reached, or the nearest free one back from it.
    pub(super) fn stop(&mut self, journey: Journey, how: Travel) {
        let place = self.position.last_free_place(journey);
        self.relocate(journey.piece, place, how);
        if place != journey.place(journey.from) {
            self.land(journey.piece);
        }
    }

    /// Triggers any Bonfire or trap on the space where a piece's own move ended.
    fn land(&mut self, piece: PieceId) {
        let Some(space) = self.position[piece].space() else { return };
        if let Some(owner) = self.position.bonfire_on_landing(piece, space) {
            self.burn_in_bonfire(piece, owner);
        }
        if self.position[piece].is_up()
            && self.position.springs_trap(piece, space)
            && !self.apply_damage(PendingDamage::flat(
                piece,
                self.rules().book().trap_damage,
                Cause::Trap,
            ))
        {
            let goal = self.rules().book().trap_goal
                + self.position[space.quarter()].score(Score::Engineering);
            if !self.saves(piece.into(), Peril::Trap, Score::Dexterity, goal) {
                self.gain(piece, Condition::Restrained, Some(self.rules().house().trap_turns));
            }
        }
    }

    fn burn_in_bonfire(&mut self, piece: PieceId, owner: Seat) {
        let hit = PendingDamage::flat(
            piece,
            Spell::Bonfire.info(self.rules()).damage.modifier,
            Cause::Spell(Spell::Bonfire),
        );
        self.deal_damage(&[hit.dealt_by(Some(owner))], None);
    }

    fn come_home(&mut self, piece: PieceId) {
        let seat = piece.seat;
        self.relocate(piece, Place::Home, Travel::Walked);
        if piece.letter == Letter::S {
            self.dismiss_summon(seat);
        }
        if self.position[seat].home() >= self.position.goal() {
            self.finish(Ending::Home);
        } else {
            self.ask(seat, Prompt::HolyIdol(LuckRoll::FreeKick));
        }
    }
}
