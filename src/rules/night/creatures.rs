//! Spawning, commanding and removing creatures. The Phantom King acts in his summoner's turn.

use crate::rules::ask::ChoiceSink;
use crate::rules::combat::Sight;
use crate::rules::step::Step;
use crate::rules::{
    Choice, Condition, Creature, CreatureId, CreatureKind, Direction, Entity, Event, Game,
    Position, Prompt, Seat, Space,
};

impl Position {
    /// What a creature could attack from `from`. The wild ones leave each other alone.
    pub(in crate::rules) fn creature_targets(
        &self,
        id: CreatureId,
        from: Space,
    ) -> impl Iterator<Item = Sight> {
        let range = self.visible(id.kind.info(self.rules()).gun.range);
        self.sights(id.into(), from).into_iter().filter(move |sight| {
            sight.is_clear()
                && sight.distance <= range
                && sight.target.owner() != id.owner
                && !self.has(sight.target, Condition::Unconscious)
        })
    }

    pub(in crate::rules) fn commands(&self, id: CreatureId, offer: &mut impl ChoiceSink) {
        let Some(creature) = self.creature(id) else { return };
        let moves = match id.kind.info(self.rules()).moves {
            _ if creature.conditions.has(Condition::Grappled) => 0,
            moves if creature.conditions.has(Condition::Prone) => moves.div_ceil(2),
            moves => moves,
        };
        let elsewhere = (1..=moves)
            .flat_map(|steps| Direction::BOTH.map(|way| creature.space.steps(way, steps)))
            .filter(|space| self.is_free(*space));
        for to in std::iter::once(creature.space).chain(elsewhere) {
            offer(Choice::Command { to, target: None });
            for sight in self.creature_targets(id, to) {
                offer(Choice::Command { to, target: Some(sight.target) });
            }
        }
    }
}

impl Game {
    pub(in crate::rules) fn spawn(
        &mut self,
        kind: CreatureKind,
        owner: Option<Seat>,
        space: Space,
    ) {
        let mut ids = (1..=u8::MAX).map(|number| CreatureId { kind, owner, number });
        if let Some(creature) = ids.find(|id| self.position.creature(*id).is_none()) {
            self.position.creatures.push(Creature::with_rules(self.rules(), creature, space));
            self.emit(Event::CreatureCame { creature, space });
        }
    }

    /// Lets its conditions take effect, and asks whoever commands it.
    pub(in crate::rules) fn activate_creature(&mut self, id: CreatureId) {
        self.tick(id.into());
        self.schedule([Step::EndCreatureTurn(id)]);
        self.ask(id.owner.unwrap_or(self.position.god), Prompt::Command(id));
    }

    pub(in crate::rules) fn command(&mut self, id: CreatureId, to: Space, target: Option<Entity>) {
        if self.position.locate(id.into()) != Some(to) {
            self.lose(id, Condition::Prone);
            self.move_creature(id, to);
        }
        let sight =
            self.position.creature_targets(id, to).find(|sight| Some(sight.target) == target);
        if let Some(sight) = sight {
            self.fire(
                id.owner,
                id.into(),
                id.kind.info(self.rules()).gun,
                sight.target,
                sight.distance,
            );
        }
    }

    /// Ends its expired conditions, and removes a wild creature after its last night.
    pub(in crate::rules) fn end_creature_turn(&mut self, id: CreatureId) {
        self.expire(id);
        if id.owner.is_none()
            && let Some(creature) = self.position.creature_mut(id)
        {
            creature.nights = creature.nights.saturating_sub(1);
            if creature.nights == 0 {
                self.remove_creature(id, false);
            }
        }
    }

    pub(in crate::rules) fn move_creature(&mut self, id: CreatureId, to: Space) {
        if let Some(creature) = self.position.creature_mut(id) {
            let from = std::mem::replace(&mut creature.space, to);
            self.emit(Event::CreatureMoved { creature: id, from, to });
            self.release(id.into());
        }
    }

    pub(in crate::rules) fn remove_creature(&mut self, creature: CreatureId, slain: bool) {
        self.emit(Event::CreatureLeft { creature, slain });
        self.despawn(creature);
        if let Some(owner) = creature.owner {
            self.position[owner].summon = None;
        }
    }

    pub(in crate::rules) fn despawn(&mut self, id: CreatureId) {
        self.release(id.into());
        self.position.creatures.retain(|creature| creature.id != id);
    }
}
