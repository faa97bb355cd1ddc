//! Damage and healing, falling, and being stunned.

use crate::rules::contest::{Matchup, Resistance};
use crate::rules::step::Step;
use crate::rules::{
    Bearer, Cause, Condition, Cure, Entity, Event, Game, PieceId, Prompt, Score, Seat,
    StructureKind, Test, Throw,
};

/// Damage on its way to one target.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Blow {
    pub target: Entity,
    pub throw: Throw,
    /// The throw's total, unless a critical hit or a graze changed it.
    pub amount: u8,
    pub cause: Cause,
    /// The source's stun factor.
    pub stun: i8,
    /// Who is feared if it fells a piece.
    pub by: Option<Seat>,
}

impl Blow {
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
    fn pool(self) -> Bearer {
        self.target.piece().map_or(self.target.into(), |piece| piece.seat.into())
    }
}

impl Game {
    /// Deals the blows of one attack or spell, in order. Then each party or structure that lost
    /// nothing to them rolls once against a stun, and each party may take Revenge on `source`.
    pub(in crate::rules) fn hit(&mut self, blows: &[Blow], source: Option<Entity>) {
        let mut bereaved = Vec::new();
        for blow in blows {
            if self.wound(*blow) {
                bereaved.push(blow.pool());
            }
        }
        let mut avengers = Vec::new();
        for (index, blow) in blows.iter().enumerate() {
            if blows[..index].iter().any(|earlier| earlier.pool() == blow.pool()) {
                continue;
            }
            let shared =
                blows.iter().filter(|other| other.pool() == blow.pool() && other.amount > 0);
            let total: u8 = shared.clone().map(|other| other.amount).sum();
            if total > 1 && !bereaved.contains(&blow.pool()) {
                self.resist_stun(*blow, blow.stun.saturating_add_unsigned(total));
            }
            avengers.extend(shared.filter_map(|other| other.target.piece()).find_map(|piece| {
                let prompt = Prompt::Revenge { piece, target: source? };
                self.position.opens(piece.seat, prompt).then_some((piece.seat, prompt))
            }));
        }
        let acting = source.and_then(Entity::owner).unwrap_or(self.position.god);
        avengers.sort_by_key(|(seat, _)| acting.clockwise().position(|other| other == *seat));
        self.then(avengers.into_iter().map(|(seat, prompt)| Step::Ask(seat, prompt)));
    }

    fn resist_stun(&mut self, blow: Blow, goal: i8) {
        let modifier = match blow.target {
            Entity::Piece(piece) => self.position[piece.seat].contests(Score::Constitution),
            Entity::Structure(structure) if structure.kind != StructureKind::Rails => 0,
            _ => return,
        };
        let matchup = Matchup::new(modifier, Resistance::Fixed(goal));
        if !self.contest(Test::Stun, blow.target.owner(), Some(blow.target), matchup).succeeded() {
            self.gain(blow.pool(), Condition::Stunned, Some(1));
        }
    }

    /// Takes the HP off, and says whether that felled, slew or destroyed the target.
    pub(in crate::rules) fn wound(&mut self, blow: Blow) -> bool {
        let Blow { target, amount, throw, cause, .. } = blow;
        let (hp, floor) = match target {
            // With no piece there to fall, a party stops at 1.
            Entity::Piece(piece) => {
                let floor = u8::from(!self.position[piece].is_up());
                (Some(&mut self.position[piece.seat].hp), floor)
            }
            Entity::Creature(id) => (self.position.creature_mut(id).map(|c| &mut c.hp), 0),
            Entity::Structure(id) => (self.position.structure_mut(id).map(|s| &mut s.points), 0),
        };
        let Some(hp) = hp else { return false };
        let (overkill, left) = (amount.saturating_sub(*hp), hp.saturating_sub(amount).max(floor));
        *hp = left;
        self.emit(Event::Damaged { target, amount, throw, cause, left });
        match target {
            _ if left > 0 => return false,
            Entity::Piece(piece) => {
                self.fell(piece, overkill, blow.by);
                self.refill(piece.seat);
            }
            Entity::Creature(creature) => self.remove_creature(creature, true),
            Entity::Structure(structure) => self.destroy(structure, false),
        }
        true
    }

    /// Knocks a piece unconscious. Its teammates will fear `by`, unless it is night.
    pub(in crate::rules) fn fell(&mut self, piece: PieceId, overkill: u8, by: Option<Seat>) {
        self.gain(piece, Condition::Unconscious, Some(self.rules().house().unconscious_turns));
        self.lose(piece, Condition::Airborne);
        self.uproot(piece);
        let feared = by.filter(|by| *by != piece.seat && !self.position.night);
        let fallen = &mut self.position[piece];
        (fallen.overkill, fallen.felled_by) = (overkill, feared);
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
