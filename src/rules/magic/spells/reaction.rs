//! Section 13.14.

use crate::rules::step::Step;
use crate::rules::{
    Aim, Cast, Casting, Condition, Die, Event, Game, Journey, JourneyKind, PieceId, Position,
    Prompt, Seat, Spell, Strike,
};

pub fn revenge(game: &mut Game, casting: Casting) {
    let throw = game.dice.throw(casting.dice(game.rules()));
    game.deal_spell_damage(casting, &[casting.damage_to(casting.target(), throw)]);
}

impl Position {
    /// The cast that would answer `prompt`, assuming that `seat` holds the card. It uses only public
    /// facts.
    pub(in crate::rules) fn reaction_spell(&self, seat: Seat, prompt: Prompt) -> Option<Cast> {
        let party = &self[seat];
        if party.cards == 0 || !party.can_react() || party.has(Condition::Taunted) {
            return None;
        }
        let spell = prompt.spell()?;
        let (caster, aim) = match prompt {
            Prompt::AvoidAmbush { target, .. } => (target, Aim::Own),
            Prompt::Shield(strike) if self[strike.by].is_up() => (strike.target.piece()?, Aim::Own),
            Prompt::Counterspell(casting) if self[casting.caster()].is_up() => {
                self.covered(casting).iter().find(|covered| covered.owner() == Some(seat))?;
                (seat.pieces().find(|piece| self[*piece].can_act())?, Aim::Own)
            }
            Prompt::Revenge { piece, target } if self.is_foe(seat, target) => {
                let sight = self.sight(piece, target).filter(|sight| sight.is_clear())?;
                self.magic_at(piece, spell, None, sight.into())?;
                (piece, Aim::At(target))
            }
            _ => return None,
        };
        let cast = Cast { spell, by: caster.letter, aim, meta: None, bonus: false };
        self[caster].can_act().then_some(cast)
    }

    /// Where Avoid Ambush takes `piece` when its die shows `face`, if that is a legal move.
    pub(in crate::rules) fn escape(&self, piece: PieceId, face: u8) -> Option<Journey> {
        let magic = self[piece.seat].sheet.magic(Spell::AvoidAmbush.school());
        let total = face.checked_add_signed(magic).filter(|total| *total > 0)?;
        self.journey(piece, total, JourneyKind::Escape)
    }
}

impl Game {
    /// Pays for a reaction spell that nobody can counter.
    fn pay_for_reaction_spell(&mut self, seat: Seat, prompt: Prompt) {
        if let Some(cast) = self.position.reaction_spell(seat, prompt) {
            self.react(seat, prompt);
            self.declare(seat, cast);
            self.damage_annustar_for(cast);
        }
    }

    pub(in crate::rules) fn avoid_ambush(&mut self, journey: Journey, target: PieceId, cast: bool) {
        self.schedule([Step::ResumeAmbush(journey, target)]);
        if !cast {
            return;
        }
        let seat = target.seat;
        self.pay_for_reaction_spell(seat, Prompt::AvoidAmbush { journey, target });
        let face = self.roll(seat, Die::Escape, 6);
        match self.position.escape(target, face) {
            Some(escape) => self.start_move(escape),
            None => self.emit(Event::Fizzled { seat, spell: Spell::AvoidAmbush }),
        }
    }

    pub(in crate::rules) fn counterspell(&mut self, seat: Seat, casting: Casting, cast: bool) {
        if cast {
            self.pay_for_reaction_spell(seat, Prompt::Counterspell(casting));
            self.emit(Event::Countered { seat: casting.seat, spell: casting.cast.spell });
        } else {
            self.offer_counterspell(casting, seat);
        }
    }

    pub(in crate::rules) fn shield(&mut self, seat: Seat, strike: Strike, cast: bool) {
        let pure = self.position.weapon_of(strike).info(self.rules()).pure;
        if cast {
            self.pay_for_reaction_spell(seat, Prompt::Shield(strike));
            if pure {
                self.emit(Event::Fizzled { seat, spell: Spell::Shield });
            }
        }
        self.resolve_strike(
            strike,
            if cast && !pure { Spell::Shield.info(self.rules()).number as i8 } else { 0 },
        );
    }

    /// Revenge is a spell against somebody, and so can be countered.
    pub(in crate::rules) fn take_revenge(&mut self, seat: Seat, prompt: Prompt) {
        if let Some(cast) = self.position.reaction_spell(seat, prompt) {
            self.react(seat, prompt);
            self.cast(seat, cast);
        }
    }
}
