//! Why a card cannot be played.

use super::aim::Bearing;
use crate::rules::{
    Card, Choice, Condition, Game, Letter, Meta, Phase, Prompt, School, Seat, Spell, Targets,
};

/// The first reason why a card cannot be played now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hindrance {
    /// The party does not know this school, and holds no Spark of Intelligence.
    UnknownSchool(School),
    /// It is a reaction spell, and nothing has triggered it.
    Reaction,
    /// It is someone else's turn.
    NotYourTurn,
    /// A spell was already cast in this turn.
    AlreadyCast,
    /// The phase in which it could be cast is past.
    TooLate,
    /// The turn is held up by another question, such as a reaction or the deck reset.
    Interrupted,
    /// The party is stunned or taunted.
    Party(Condition),
    /// No piece on the pathway can act.
    NoCaster,
    /// A spell kept at the deck reset comes first.
    MustCast(Spell),
    /// No Bonfire starts in the rain.
    Rain,
    /// The casters cannot move, or have nowhere to go.
    NoMove,
    /// Nothing that it can be aimed at is in sight within that range.
    NoTarget(Targets, u8),
    /// A meta-magic card has no spell to go with.
    NoSpell,
}

impl Game {
    pub(in crate::rules) fn hindrance(&self, seat: Seat, card: Card) -> Option<Hindrance> {
        let (position, party) = (&self.position, &self.position[seat]);
        if let Some(spell) = card.spell() {
            let school = spell.school();
            if school == School::Reaction {
                let called_for =
                    self.prompts[seat].and_then(|prompt| prompt.spell()) == Some(spell);
                return (!called_for).then_some(Hindrance::Reaction);
            }
            if !position.knows(seat, school)
                && !self.has_meta_for(seat, Meta::SparkOfIntelligence, spell)
            {
                return Some(Hindrance::UnknownSchool(school));
            }
        }
        if !position.is_turn_of(seat) {
            return Some(Hindrance::NotYourTurn);
        }
        let plays = |choice: &Choice| {
            matches!(choice, Choice::Cast(cast)
                if card == cast.spell.into() || Some(card) == cast.meta.map(Card::Meta))
        };
        if self.view(seat).choices().iter().any(plays) {
            return None;
        }
        Some(if position.turn.cast {
            Hindrance::AlreadyCast
        } else if party.has(Condition::Taunted) {
            Hindrance::Party(Condition::Taunted)
        } else if position.turn.phase > Phase::BonusAction {
            Hindrance::TooLate
        } else if self.prompts[seat] != Some(Prompt::Turn) {
            Hindrance::Interrupted
        } else if position.actors(seat).is_empty() {
            Hindrance::NoCaster
        } else if let Some(required) = self.required_spell(seat) {
            Hindrance::MustCast(required)
        } else {
            card.spell().map_or(Hindrance::NoSpell, |spell| self.missing_requirement(seat, spell))
        })
    }

    /// What this particular spell lacks, when nothing stops the party from casting.
    fn missing_requirement(&self, seat: Seat, spell: Spell) -> Hindrance {
        let position = &self.position;
        let targets = spell.info(self.rules()).targets;
        if self.ways_to_cast(seat, spell).next().is_none() {
            return match position.turn.phase {
                Phase::Turning => Hindrance::Party(Condition::Stunned),
                _ => Hindrance::TooLate,
            };
        }
        if spell == Spell::Bonfire && position.weather.is_wet() {
            return Hindrance::Rain;
        }
        if matches!(targets, Targets::Own | Targets::Steps) {
            return Hindrance::NoMove;
        }
        let caster = seat.piece(Letter::A);
        let within = |distance: &u8| {
            let bearing = Bearing { distance: *distance, direction: None };
            position.magic_at(caster, spell, None, bearing).is_some()
        };
        let range = match targets {
            Targets::Line => position
                .visible(6_u8.saturating_add_signed(position[seat].sheet.magic(spell.school()))),
            _ => (1..).take_while(within).last().unwrap_or(1),
        };
        Hindrance::NoTarget(targets, range)
    }
}
