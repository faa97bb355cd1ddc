//! Pushes, and `relocate`, through which every change of a piece's place goes.

use crate::rules::{
    Die, Direction, Entity, Event, Game, Letter, Piece, PieceId, Place, Position, Seat, Space,
    Spell, Travel,
};

impl Position {
    /// The spaces along which `entity` can be pushed, nearest first. For a piece they end at its
    /// own start or door (13.9).
    fn push_path(&self, entity: Entity, direction: Direction) -> Vec<Space> {
        let Some(from) = self.locate(entity) else { return Vec::new() };
        let room = match (entity, direction) {
            (Entity::Piece(piece), Direction::Forward) => Seat::DOOR - piece.seat.progress(from),
            (Entity::Piece(piece), Direction::Backward) => piece.seat.progress(from),
            (Entity::Creature(_), _) => Space::COUNT - 1,
            (Entity::Structure(_), _) => 0,
        };
        (1..=room).map(|steps| from.steps(direction, steps)).collect()
    }

    /// Where a push of `steps` ends: the first free space from there on, or else the nearest one
    /// back toward where it began. `None` if the entity stays put.
    pub(in crate::rules) fn push_destination(
        &self,
        entity: Entity,
        direction: Direction,
        steps: u8,
    ) -> Option<Space> {
        let path = self.push_path(entity, direction);
        let (short, onward) = path.split_at(usize::from(steps.saturating_sub(1)).min(path.len()));
        onward.iter().chain(short.iter().rev()).copied().find(|space| self.is_free(*space))
    }

    /// Whether no piece or creature stands on `space`.
    pub(crate) fn is_free(&self, space: Space) -> bool {
        self.occupant(space).is_none()
    }
}

impl Game {
    pub(in crate::rules) fn push(&mut self, entity: Entity, direction: Direction, steps: u8) {
        if let Some(space) = self.position.push_destination(entity, direction, steps) {
            self.displace(entity, space);
        }
    }

    /// Pushes by one die, which `seat` rolls.
    pub(in crate::rules) fn push_by_die(
        &mut self,
        seat: Seat,
        entity: Entity,
        direction: Direction,
        sides: u8,
    ) {
        let steps = self.roll(seat, Die::Push, sides);
        self.push(entity, direction, steps);
    }

    /// Pushes back, but stops short of a taken space where a plain push would go past it.
    pub(in crate::rules) fn push_back_stopping_short(&mut self, entity: Entity, steps: u8) {
        let path = self.position.push_path(entity, Direction::Backward);
        let mut within = path.into_iter().take(steps.into());
        if let Some(space) = within.rfind(|space| self.position.is_free(*space)) {
            self.displace(entity, space);
        }
    }

    fn displace(&mut self, entity: Entity, to: Space) {
        match entity {
            Entity::Piece(piece) => self.relocate(piece, Place::Pathway(to), Travel::Pushed),
            Entity::Creature(creature) => self.move_creature(creature, to),
            Entity::Structure(_) => {}
        }
    }

    /// Puts a piece somewhere, and ends what depended on where it was.
    pub(in crate::rules) fn relocate(&mut self, piece: PieceId, to: Place, how: Travel) {
        let from = self.position[piece].place;
        if from != to || how != Travel::Walked {
            self.emit(Event::Moved { piece, from, to, how });
        }
        if from != to {
            self.end_effects_of_standing(piece);
            match to {
                Place::Pathway(_) => self.position[piece].place = to,
                _ => self.position[piece] = Piece::at(to),
            }
        }
    }

    /// Ends a piece's grapples and Curse of the Stable, when it leaves its space or falls.
    pub(in crate::rules) fn end_effects_of_standing(&mut self, piece: PieceId) {
        self.release(piece.into());
        self.end_curses(piece.seat, |curse| {
            curse.spell == Spell::CurseOfTheStable && curse.piece == piece.letter
        });
    }

    pub(in crate::rules) fn eliminate(&mut self, piece: PieceId) {
        self.relocate(piece, Place::Yard, Travel::Eliminated);
        if piece.letter == Letter::S {
            self.dismiss_summon(piece.seat);
        }
    }
}
