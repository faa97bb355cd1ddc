//! Everything that a party may do on its turn before it rolls.

use crate::rules::ask::ChoiceSink;
use crate::rules::combat::{Actor, Sight};
use crate::rules::{Attack, Choice, Condition, Entity, Game, Phase, Position, Seat, Stance};

const ACTION_ATTACKS: [Attack; 6] = [
    Attack::Weapon,
    Attack::AimedStone,
    Attack::SnatchedStone,
    Attack::Punch,
    Attack::Shove,
    Attack::Grapple,
];

impl Game {
    pub(in crate::rules) fn list_turn(&self, seat: Seat, choices: &mut Vec<Choice>) {
        self.list_unrestricted(seat, choices);
        self.require_kept_spell(seat, choices);
    }

    /// The turn's choices, as if no kept spell had to be cast.
    pub(super) fn list_unrestricted(&self, seat: Seat, choices: &mut Vec<Choice>) {
        let position = &self.position;
        let phase = position.turn.phase;
        let offer = &mut |choice| choices.push(choice);
        offer(Choice::Roll);
        if phase <= Phase::BonusAction {
            let actors = position.actors(seat);
            if position.has_action(seat) {
                position.attacks(seat, &actors, offer);
                if !position[seat].has(Condition::Taunted) {
                    position.other_actions(seat, &actors, offer);
                }
            }
            self.casts(seat, &actors, offer);
            position.bonus_actions(seat, &actors, offer);
        }
        if phase <= Phase::Tank && position[seat].tank.is_ready() {
            position.tank_moves(seat, offer);
        }
        position.pivotal_moments(seat, offer);
        if phase == Phase::Turning {
            position.turning_choices(seat, offer);
        }
        let saved = position[seat].saved;
        for card in self.different_cards(seat) {
            if !saved.includes(card) || self.copies_held(seat, card) > 1 {
                offer(Choice::Discard(card));
            }
        }
    }
}

impl Position {
    /// Whether the action of `seat`'s turn is still to be taken.
    pub(crate) fn has_action(&self, seat: Seat) -> bool {
        self.turn.phase == Phase::Turning && !self[seat].has(Condition::Stunned)
    }

    /// Whether a taunt lets `seat`'s action attack `target`.
    pub(in crate::rules) fn taunt_allows(&self, seat: Seat, target: Entity) -> bool {
        let party = &self[seat];
        !party.has(Condition::Taunted) || target.piece().map(|piece| piece.seat) == party.taunted_by
    }

    fn turning_choices(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        for (letter, piece) in &self[seat].pieces {
            if piece.is_up() && !piece.has(Condition::Hypnotized) {
                if !self.turn.turned[letter] {
                    offer(Choice::Turn(letter));
                }
                if !piece.has(Condition::Prone) {
                    offer(Choice::DropProne(letter));
                }
            }
        }
    }

    fn attacks(&self, seat: Seat, actors: &[Actor], offer: &mut impl ChoiceSink) {
        for actor in actors {
            for sight in actor.faced().filter(|sight| self.taunt_allows(seat, sight.target)) {
                self.offer_attacks(actor.piece, sight, &ACTION_ATTACKS, offer);
            }
        }
        if actors.iter().any(|actor| self[actor.piece].can_move()) {
            offer(Choice::RunningPunch);
        }
        if let Some(structure) = self[seat].structure() {
            self.structure_actions(seat, structure.site.id(), &mut |choice| match choice {
                Choice::Fire(target) if !self.taunt_allows(seat, target) => {}
                Choice::Teleport(_) if self[seat].has(Condition::Taunted) => {}
                _ => offer(choice),
            });
        }
    }

    fn other_actions(&self, seat: Seat, actors: &[Actor], offer: &mut impl ChoiceSink) {
        for actor in actors {
            if self.can_struggle(actor.piece) {
                offer(Choice::Struggle(actor.piece.letter));
            }
            for sight in actor.faced().filter(|sight| sight.is_clear()) {
                if let Some(choice) = self.revive_taunt_or_hack(actor, sight) {
                    offer(choice);
                }
            }
        }
        self.stances(seat).map(Choice::Stance).for_each(&mut *offer);
        self.fortify_choices(seat, offer);
        self.demolish_choices(seat, false, offer);
    }

    /// The revive, taunt or hack that `actor` could try on what it sees.
    fn revive_taunt_or_hack(&self, actor: &Actor, sight: Sight) -> Option<Choice> {
        let (seat, by) = actor.piece.into();
        let (range, choice) = match sight.target {
            Entity::Piece(target) if target.seat == seat && !self[target].is_up() => {
                (self.rules().house().revive_range, Choice::Revive { by, target: target.letter })
            }
            Entity::Piece(target) if self.is_foe(seat, sight.target) => {
                (self.rules().house().taunt_range, Choice::Taunt { by, target })
            }
            Entity::Structure(target) if self.can_hack(seat, target) => {
                (self.rules().book().hack_range, Choice::Hack { by, target })
            }
            _ => return None,
        };
        (sight.distance <= self.visible(range)).then_some(choice)
    }

    pub(super) fn stances(&self, seat: Seat) -> impl Iterator<Item = Stance> {
        Stance::ALL.into_iter().filter(move |stance| !self[seat].has(stance.condition()))
    }

    fn bonus_actions(&self, seat: Seat, actors: &[Actor], offer: &mut impl ChoiceSink) {
        for actor in actors.iter().filter(|actor| self.turn.shooter == Some(actor.piece.letter)) {
            for sight in actor.faced() {
                self.offer_attacks(actor.piece, sight, &[Attack::DoubleShot], offer);
            }
        }
        self.demolish_choices(seat, true, offer);
        self.slide_choices(seat, offer);
        if self[seat].companion.is_some() {
            offer(Choice::Rizz);
        }
    }
}
