//! A spell kept at a deck reset must be cast in its owner's next turn, if it can be (13.19).
//!
//! Where it can be the bonus action, another action may come first. Pieces cannot turn after the
//! action, so a caster is turned to its target before it, and an action that would certainly leave
//! no caster facing a target is not offered.

use crate::rules::{Card, Cast, Choice, Cost, Direction, Game, Letter, Seat, Spell};

/// The piece that a choice needs to face a certain way, and that way. `None` if any way will do.
type Facing = Option<(Letter, Direction)>;

impl Game {
    /// The kept spell that `seat` can cast now, and therefore must.
    pub(in crate::rules) fn required_spell(&self, seat: Seat) -> Option<Spell> {
        self.list_required_casts(seat).first().map(|cast| cast.spell)
    }

    /// Removes from `choices` all that would get out of casting the kept spell.
    pub(super) fn require_kept_spell(&self, seat: Seat, choices: &mut Vec<Choice>) {
        let required = self.required_casts(seat, choices);
        if required.is_empty() {
            return;
        }
        let facings = self.bonus_cast_facings(seat, &required);
        choices.retain(|&choice| match (choice, choice.cost()) {
            (Choice::Cast(cast), _) => required.contains(&cast),
            (Choice::Discard(card), _) => {
                let needed = required.iter().all(|cast| cast.meta.map(Card::Meta) == Some(card));
                !needed || self.copies_held(seat, card) > 1
            }
            (_, Cost::Free) => true,
            (_, Cost::Action) => {
                let for_action = self.position.needed_facing(seat, choice);
                facings.iter().any(|for_cast| can_follow(choice, for_action, *for_cast))
            }
            _ => false,
        });
    }

    /// Removes from the uses of a hacked Teleporter the one that would take the only caster away.
    pub(in crate::rules) fn keep_caster_in_place(&self, seat: Seat, choices: &mut Vec<Choice>) {
        let facings = self.bonus_cast_facings(seat, &self.list_required_casts(seat));
        if !facings.is_empty() {
            choices.retain(|&choice| facings.iter().any(|it| can_follow(choice, None, *it)));
        }
    }

    /// The caster that must turn before `action`, for the kept spell to be the bonus action.
    pub(super) fn caster_to_turn(&self, seat: Seat, action: Choice) -> Facing {
        if action.cost() != Cost::Action || matches!(action, Choice::Cast(_)) {
            return None;
        }
        let required = self.list_required_casts(seat);
        if required.is_empty() {
            return None;
        }
        let for_action = self.position.needed_facing(seat, action);
        let mut facings = self.bonus_cast_facings(seat, &required);
        facings.retain(|for_cast| can_follow(action, for_action, *for_cast));
        let needs_no_turn = |facing: &Facing| match *facing {
            None => true,
            Some((letter, way)) => {
                *facing == for_action || self.position[seat.piece(letter)].facing == way
            }
        };
        if facings.iter().any(needs_no_turn) { None } else { *facings.first()? }
    }

    /// The kept spell, if it is due in this turn.
    fn due_spell(&self, seat: Seat) -> Option<Spell> {
        let position = &self.position;
        position[seat].saved.spell.filter(|_| position.turn.saved_due && position.is_turn_of(seat))
    }

    fn list_required_casts(&self, seat: Seat) -> Vec<Cast> {
        let mut choices = Vec::new();
        if self.due_spell(seat).is_some() {
            self.list_unrestricted(seat, &mut choices);
        }
        self.required_casts(seat, &choices)
    }

    /// The casts of the kept spell among `choices`. If any uses the kept meta-magic, all must.
    fn required_casts(&self, seat: Seat, choices: &[Choice]) -> Vec<Cast> {
        let mut casts = Vec::new();
        let Some(spell) = self.due_spell(seat) else { return casts };
        for choice in choices {
            if let Choice::Cast(cast) = *choice
                && cast.spell == spell
            {
                casts.push(cast);
            }
        }
        let meta = self.position[seat].saved.meta;
        if meta.is_some() && casts.iter().any(|cast| cast.meta == meta) {
            casts.retain(|cast| cast.meta == meta);
        }
        casts
    }

    /// The facing that each bonus action among `casts` needs.
    fn bonus_cast_facings(&self, seat: Seat, casts: &[Cast]) -> Vec<Facing> {
        let bonus = casts.iter().filter(|cast| cast.bonus);
        bonus.map(|cast| self.position.needed_facing(seat, Choice::Cast(*cast))).collect()
    }
}

/// Whether the caster can still be in place and facing its target after `action`.
fn can_follow(action: Choice, for_action: Facing, for_cast: Facing) -> bool {
    let Some((caster, way)) = for_cast else { return true };
    action != Choice::Teleport(caster) && for_action != Some((caster, way.reversed()))
}
