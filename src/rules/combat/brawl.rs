//! Chapter 20 without weapons: punching, shoving and grappling.

use super::PendingDamage;
use crate::rules::contest::{Matchup, Resistance};
use crate::rules::{
    Attempt, Cause, Condition, Contest, Die, Entity, Event, Game, Grapple, Means, PieceId,
    Position, Prompt, Score, Seat, Test, Throw, Verdict,
};

impl Grapple {
    fn involves(self, entity: Entity) -> bool {
        entity == self.offender.into() || entity == self.defender
    }

    fn restrains(self, entity: Entity) -> bool {
        entity == self.offender.into() || (entity == self.defender && !self.backfired)
    }

    /// The side that can struggle, and the side that holds it.
    fn held_and_holder(self) -> (Entity, Entity) {
        if self.backfired {
            (self.offender.into(), self.defender)
        } else {
            (self.defender, self.offender.into())
        }
    }
}

impl Position {
    /// A punch's damage, where `force` is 1 or the spaces run.
    pub(in crate::rules) fn punch_damage(&self, seat: Seat, force: i8) -> i8 {
        force + self[seat].score(Score::Attack)
    }

    /// The contest of a shove or a grapple.
    pub(in crate::rules) fn shove_or_grapple_matchup(
        &self,
        by: PieceId,
        target: Entity,
    ) -> Matchup {
        let penalty = |side: Entity| {
            let hampering = [Condition::Prone, Condition::Restrained, Condition::Grappled];
            let hampered = hampering.into_iter().any(|condition| self.has(side, condition));
            if hampered { self.rules().house().hampered } else { 0 }
        };
        let resistance = match target.piece() {
            Some(piece) => Resistance::Rolls(self[piece.seat].contests(Score::Dexterity)),
            None => self.resistance(target),
        };
        let modifier = self[by.seat].contests(Score::Attack) + penalty(by.into());
        let mut matchup = Matchup::new(modifier, resistance.plus(penalty(target)));
        matchup.mode.advantage = self.has_true_aim(by.seat);
        matchup
    }

    /// Whoever holds `piece` in a grapple.
    pub(in crate::rules) fn grappler(&self, piece: PieceId) -> Option<Entity> {
        let mut ends = self.grapples.iter().map(|grapple| grapple.held_and_holder());
        ends.find(|(held, _)| *held == piece.into()).map(|(_, holder)| holder)
    }

    pub(in crate::rules) fn can_struggle(&self, piece: PieceId) -> bool {
        self[piece].can_act()
            && (self[piece].has(Condition::Restrained) || self.grappler(piece).is_some())
    }
}

impl Game {
    /// Section 20.1.
    pub(super) fn punch(&mut self, by: PieceId, target: Entity) {
        self.emit(Event::Attacked { by: by.into(), with: Means::Punch, target });
        let face = self.roll(by.seat, Die::Punch, 6);
        if face > 1 {
            let throw = Throw::flat(self.position.punch_damage(by.seat, 1));
            let mut hit = PendingDamage::new(target, throw, Cause::Attack).dealt_by(Some(by.seat));
            if face == 6 {
                hit.amount *= 2;
            }
            self.deal_damage(&[hit], Some(by.into()));
        }
    }

    /// Section 20.2, once `by` has run `spaces` and stands before its target.
    pub(in crate::rules) fn running_punch(&mut self, by: PieceId, target: Entity, spaces: i8) {
        let standing =
            self.position.locate(target).is_some() && self.position.is_foe(by.seat, target);
        if standing && self.position[by].can_act() {
            self.emit(Event::Attacked { by: by.into(), with: Means::RunningPunch, target });
            let hit = PendingDamage::flat(
                target,
                self.position.punch_damage(by.seat, spaces),
                Cause::Attack,
            );
            self.deal_damage(&[hit.dealt_by(Some(by.seat))], Some(by.into()));
        }
    }

    /// Section 20.3.
    pub(super) fn shove(&mut self, by: PieceId, target: Entity) {
        let contest = self.roll_shove_or_grapple(by, Means::Shove, target);
        if contest.succeeded() {
            self.gain(target, Condition::Prone, None);
            self.apply_critical_or_graze(by, target, contest, Condition::Prone);
        } else if contest.offender_natural() == Some(1) || contest.defender_natural() == Some(20) {
            self.gain(by, Condition::Prone, None);
        }
    }

    /// Section 20.4.
    pub(super) fn grapple(&mut self, by: PieceId, target: Entity) {
        let contest = self.roll_shove_or_grapple(by, Means::Grapple, target);
        let backfired = contest.defender_natural() == Some(20);
        if contest.succeeded() || backfired {
            let grapple = Grapple { offender: by, defender: target, backfired, fresh: true };
            self.position.grapples.push(grapple);
            for end in [target, by.into()].into_iter().filter(|end| grapple.restrains(*end)) {
                self.gain(end, Condition::Grappled, None);
            }
        }
        if contest.succeeded() {
            self.apply_critical_or_graze(by, target, contest, Condition::Grappled);
        } else if contest.offender_natural() == Some(1)
            && let Some(piece) = target.piece()
        {
            self.ask(piece.seat, Prompt::FollowUp { piece, target: by.into(), struggled: false });
        }
    }

    fn roll_shove_or_grapple(&mut self, by: PieceId, with: Means, target: Entity) -> Contest {
        self.emit(Event::Attacked { by: by.into(), with, target });
        let matchup = self.position.shove_or_grapple_matchup(by, target);
        self.contest(Test::Attack, Some(by.seat), Some(target), matchup)
    }

    /// After a successful shove or grapple, a critical deals damage, and a graze can be undone.
    fn apply_critical_or_graze(
        &mut self,
        by: PieceId,
        target: Entity,
        contest: Contest,
        from: Condition,
    ) {
        if contest.offender_natural() == Some(20) || contest.defender_natural() == Some(1) {
            let hit = PendingDamage::new(
                target,
                self.dice.throw(self.rules().book().critical),
                Cause::Attack,
            );
            self.deal_damage(&[hit.dealt_by(Some(by.seat))], Some(by.into()));
        } else if contest.verdict() == Verdict::Tie
            && let Some(piece) = target.piece()
        {
            self.ask(piece.seat, Prompt::Recover { piece, from });
        }
    }

    pub(in crate::rules) fn struggle(&mut self, piece: PieceId) {
        let grappler = self.position.grappler(piece);
        self.emit(Event::Tried { by: piece, what: Attempt::Struggle, target: grappler });
        self.lose(piece, Condition::Restrained);
        let Some(target) = grappler else { return };
        self.release(piece.into());
        if self.roll(piece.seat, Die::Struggle, 6) == 6 {
            self.ask(piece.seat, Prompt::FollowUp { piece, target, struggled: true });
        }
    }

    /// Ends every grapple that `entity` is part of, for both sides.
    pub(in crate::rules) fn release(&mut self, entity: Entity) {
        self.release_where(|grapple| grapple.involves(entity));
    }

    /// Ends the grapples that `seat` began before this turn.
    pub(in crate::rules) fn release_overdue_grapples(&mut self, seat: Seat) {
        self.release_where(|grapple| grapple.offender.seat == seat && !grapple.fresh);
    }

    fn release_where(&mut self, ends: impl Fn(Grapple) -> bool) {
        while let Some(index) = self.position.grapples.iter().position(|grapple| ends(*grapple)) {
            let ended = self.position.grapples.remove(index);
            for end in [ended.defender, ended.offender.into()] {
                if !self.position.grapples.iter().any(|grapple| grapple.restrains(end)) {
                    self.remove_condition(end.into(), Condition::Grappled);
                }
            }
        }
    }
}
