//! What a spell covers: the blast of a Fireball and the length of a Vine Whip (13.9).

use crate::rules::{Aim, Casting, Direction, Entity, PieceId, Position, Space, Spell};

impl Position {
    /// Everything that a declared spell targets or covers, nearest to the caster first.
    pub(crate) fn covered(&self, casting: Casting) -> Vec<Entity> {
        let caster = casting.caster();
        match (casting.cast.spell, casting.cast.aim) {
            (Spell::Fireball, Aim::At(target)) => self.fireball_targets(caster, target),
            (_, Aim::Toward(way)) => self.vine_whip_targets(caster, way, casting.reach),
            (_, aim) => aim.targets().iter().filter(|at| self.locate(*at).is_some()).collect(),
        }
    }

    /// Vine Whip's range when its d6 shows `face`.
    pub(in crate::rules) fn whip_range(
        &self,
        caster: PieceId,
        way: Direction,
        magic: i8,
        face: u8,
    ) -> u8 {
        let range = face.saturating_add_signed(magic).max(1);
        self.spell_range(caster, Spell::VineWhip, Some(way), range)
    }

    /// What lies within `reach` that way, round corners but not across a great divide.
    pub(in crate::rules) fn vine_whip_targets(
        &self,
        caster: PieceId,
        way: Direction,
        reach: u8,
    ) -> Vec<Entity> {
        let mut hit = Vec::new();
        let Some(mut space) = self[caster].space() else { return hit };
        for _ in 0..reach {
            self.add_if_hit(caster, self.structure_beside(space), &mut hit);
            if space.faces_divide(way) {
                break;
            }
            space = space.step(way);
            self.add_if_hit(caster, self.occupant(space), &mut hit);
        }
        hit
    }

    /// The target, and whatever is next to it without leaving the caster's straight.
    fn fireball_targets(&self, caster: PieceId, target: Entity) -> Vec<Entity> {
        let mut hit = Vec::new();
        let (Some(centre), Some(sight)) = (self.locate(target), self.sight(caster, target)) else {
            return hit;
        };
        let way = sight.direction.unwrap_or(self[caster].facing);
        let nearer = centre.step(way.reversed());
        let further = centre.straight(way).next().filter(|_| !centre.is_corner());
        let around = match target {
            Entity::Structure(_) => {
                let further = further.and_then(|space| self.structure_beside(space));
                [self.occupant(centre), self.structure_beside(nearer), Some(target), further]
            }
            _ => {
                let further = further.and_then(|space| self.occupant(space));
                [self.occupant(nearer), Some(target), further, self.structure_beside(centre)]
            }
        };
        for entity in around {
            self.add_if_hit(caster, entity, &mut hit);
        }
        hit
    }

    /// Adds what an area can hurt: friendly pieces too, but not the unconscious or the caster's
    /// own structures. A Teleporter is hit once, however many pads are covered.
    fn add_if_hit(&self, caster: PieceId, entity: Option<Entity>, hit: &mut Vec<Entity>) {
        let Some(entity) = entity else { return };
        let exposed = match entity {
            Entity::Piece(piece) => self[piece].is_up(),
            Entity::Creature(_) => true,
            Entity::Structure(_) => {
                entity.owner() != Some(caster.seat)
                    && hit.iter().all(|other| self.hp_owner(*other) != self.hp_owner(entity))
            }
        };
        if exposed {
            hit.push(entity);
        }
    }

    /// The same entity for either pad of a Teleporter, as they share their HP. Any other is itself.
    pub(super) fn hp_owner(&self, entity: Entity) -> Entity {
        match entity {
            Entity::Structure(id) => self.structure(id).map_or(entity, |s| s.site.id().into()),
            _ => entity,
        }
    }

    pub(in crate::rules) fn structure_beside(&self, space: Space) -> Option<Entity> {
        Some(self.structure_on(space.plot()?)?.into())
    }
}
