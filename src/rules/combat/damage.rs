//! Damage and healing, falling, and being stunned.

use crate::rules::contest::{Matchup, Resistance};
use crate::rules::step::Step;
use crate::rules::{
    Bearer, Cause, Condition, Cure, Entity, Event, Game, PieceId, Prompt, Score, Seat,
    StructureKind, Test, Throw,
};

/// Damage that has been rolled for one target, and not yet applied.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct PendingDamage {
    pub target: Entity,
    pub throw: Throw,
    /// The throw's total, unless a critical hit or a graze changed it.
    pub amount: u8,
    pub cause: Cause,
    /// The source's stun factor.
    pub stun: i8,
    /// The party that dealt it. If it fells a piece, fright is rolled in that party's turn.
    pub by: Option<Seat>,
}

impl PendingDamage {
    pub fn new(target: impl Into<Entity>, throw: Throw, cause: Cause) -> Self {
        Self { target: target.into(), throw, amount: throw.total(), cause, stun: 0, by: None }
    }

    pub fn flat(target: impl Into<Entity>, amount: i8, cause: Cause) -> Self {
        Self::new(target, Throw::flat(amount), cause)
    }

    pub fn dealt_by(self, by: Option<Seat>) -> Self {
        Self { by, ..self }
    }

    /// Whose HP it comes off.
    pub fn pool(self) -> Bearer {
        self.target.piece().map_or(self.target.into(), |piece| piece.seat.into())
    }
}

impl Game {
    /// Deals the damage of one attack or spell, in order. Then each party or structure that lost
    /// nothing to it rolls once against a stun, and each party may take Revenge on `source`.
    pub(in crate::rules) fn deal_damage(&mut self, hits: &[PendingDamage], source: Option<Entity>) {
        let mut emptied = Vec::new();
        for hit in hits {
            if self.apply_damage(*hit) {
                emptied.push(hit.pool());
            }
        }
        self.reward_damage(hits);
        let mut revenges = Vec::new();
        for (index, first) in hits.iter().enumerate() {
            let pool = first.pool();
            if hits[..index].iter().any(|earlier| earlier.pool() == pool) {
                continue;
            }
            let on_pool = hits.iter().filter(|hit| hit.pool() == pool && hit.amount > 0);
            let total: u8 = on_pool.clone().map(|hit| hit.amount).sum();
            if total > 1 && !emptied.contains(&pool) {
                self.resist_stun(*first, first.stun.saturating_add_unsigned(total));
            }
            let Some(target) = source else { continue };
            // A party is asked once, for the first of its damaged pieces that could cast it.
            for piece in on_pool.filter_map(|hit| hit.target.piece()) {
                let prompt = Prompt::Revenge { piece, target };
                if self.position.has_decision(piece.seat, prompt) {
                    revenges.push((piece.seat, prompt));
                    break;
                }
            }
        }
        let acting = source.and_then(Entity::owner).unwrap_or(self.position.god);
        revenges.sort_by_key(|(seat, _)| acting.clockwise().position(|other| other == *seat));
        self.schedule(revenges.into_iter().map(|(seat, prompt)| Step::Ask(seat, prompt)));
    }

    /// Whoever dealt `hits` earns momentum for those that were on a rival's pieces.
    fn reward_damage(&mut self, hits: &[PendingDamage]) {
        let Some(seat) = hits.first().and_then(|hit| hit.by) else { return };
        let on_rival = |hit: &&PendingDamage| hit.target.piece().is_some_and(|it| it.seat != seat);
        let dealt = hits.iter().filter(on_rival).map(|hit| hit.amount);
        self.earn_momentum(seat, dealt.fold(0, u8::saturating_add));
    }

    fn resist_stun(&mut self, hit: PendingDamage, goal: i8) {
        let modifier = match hit.target {
            Entity::Piece(piece) => self.position[piece.seat].contests(Score::Constitution),
            Entity::Structure(structure) if structure.kind != StructureKind::Rails => 0,
            _ => return,
        };
        let matchup = Matchup::new(modifier, Resistance::Fixed(goal));
        if !self.contest(Test::Stun, hit.target.owner(), Some(hit.target), matchup).succeeded() {
            self.gain(hit.pool(), Condition::Stunned, Some(1));
        }
    }

    /// Takes the HP off, and says whether that felled, slew or destroyed the target.
    pub(in crate::rules) fn apply_damage(&mut self, hit: PendingDamage) -> bool {
        let PendingDamage { target, amount, throw, cause, .. } = hit;
        let (hp, floor) = match target {
            // With no piece there to fall, a party stops at 1.
            Entity::Piece(piece) => {
                let floor = if self.position[piece].is_up() { 0 } else { 1 };
                (Some(&mut self.position[piece.seat].hp), floor)
            }
            Entity::Creature(id) => (self.position.creature_mut(id).map(|c| &mut c.hp), 0),
            Entity::Structure(id) => (self.position.structure_mut(id).map(|s| &mut s.points), 0),
        };
        let Some(hp) = hp else { return false };
        let (overkill, left) = (amount.saturating_sub(*hp), hp.saturating_sub(amount).max(floor));
        *hp = left;
        self.emit(Event::Damaged { target, amount, throw, cause, left });
        if left > 0 {
            return false;
        }
        match target {
            Entity::Piece(piece) => {
                self.fell(piece, overkill, hit.by);
                self.refill(piece.seat);
            }
            Entity::Creature(creature) => self.remove_creature(creature, true),
            Entity::Structure(structure) => self.destroy(structure, false),
        }
        true
    }

    /// Knocks a piece unconscious. Its teammates roll against fright in the turn of `by`, unless it
    /// is night.
    pub(in crate::rules) fn fell(&mut self, piece: PieceId, overkill: u8, by: Option<Seat>) {
        self.gain(piece, Condition::Unconscious, Some(self.rules().house().unconscious_turns));
        self.lose(piece, Condition::Airborne);
        self.end_effects_of_standing(piece);
        let frightened_by = by.filter(|by| *by != piece.seat && !self.position.night);
        let fallen = &mut self.position[piece];
        (fallen.overkill, fallen.felled_by) = (overkill, frightened_by);
        self.earn_momentum(piece.seat, self.position.momentum_per_fall(piece.seat));
    }

    pub(in crate::rules) fn refill(&mut self, seat: Seat) {
        let missing = self.position.max_hp(seat).saturating_sub(self.position[seat].hp);
        if missing > 0 {
            self.heal(seat, Throw::flat(missing as i8), Cure::Refill);
        }
    }

    pub(in crate::rules) fn heal(&mut self, seat: Seat, throw: Throw, cause: Cure) {
        let max_hp = self.position.max_hp(seat);
        let party = &mut self.position[seat];
        let amount = throw.sum().min(max_hp.saturating_sub(party.hp));
        party.hp += amount;
        let hp = party.hp;
        self.emit(Event::Healed { seat, amount, throw, cause, hp });
    }
}
