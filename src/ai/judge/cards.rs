//! What a card is worth while it is still in the hand.

use super::{Judge, POINTLESS};
use crate::rules::{Card, Meta, School, Spell};

/// The part of a card's promise that is given up by playing it from an empty hand. A fuller hand
/// gives up less, as it needs the room.
const PATIENCE: f32 = 0.6;
/// The promise below which a card gives way to a fresh draw.
const FRESH_CARD: f32 = 1.0;
/// Making room for that draw.
const TIDYING: f32 = 0.05;

impl Judge<'_> {
    /// What it costs not to have `card` for a better moment.
    pub(super) fn spending(&self, card: Card) -> f32 {
        let fullness =
            f32::from(self.party().cards) / f32::from(self.party().sheet.hand_limit() + 1);
        PATIENCE * (1.0 - fullness).max(0.0) * self.promise(card)
    }

    /// Only a full hand discards, and then its least promising card.
    pub(super) fn discarding(&self, card: Card) -> f32 {
        let promise = self.promise(card);
        if self.party().cards < self.party().sheet.hand_limit() || promise >= FRESH_CARD {
            return POINTLESS;
        }
        TIDYING * (1.0 - promise / FRESH_CARD)
    }

    /// Roughly what a card yields at a good moment. Those that are as good at one moment as at
    /// another promise just enough to be kept.
    fn promise(&self, card: Card) -> f32 {
        let class = self.party().sheet.class;
        let spell = match card {
            Card::Meta(Meta::MaintainingFocus | Meta::SparkOfIntelligence) => return 2.0,
            Card::Meta(Meta::IncreasedPower | Meta::QuickenedSpell) => return 0.5,
            Card::Spell(spell) => spell,
        };
        let promise = match spell {
            Spell::ExplosiveWarp | Spell::MagicMissile => 5.0,
            Spell::PreciseMovement | Spell::AvoidAmbush | Spell::HealAilments => 3.0,
            Spell::DoubleStep | Spell::SpellOfSpeed | Spell::Fireball | Spell::VineWhip => 2.0,
            Spell::Hypnotize | Spell::MindBreak | Spell::Counterspell | Spell::WindCharge => 1.5,
            Spell::MindReader => 0.0,
            _ if spell.school() == School::Summoning => 0.4,
            _ => 0.8,
        };
        if class.knows(spell.school()) { promise } else { promise / 10.0 }
    }
}
