//! What a card is worth while it is still in the hand.

use super::{Judge, POINTLESS};
use crate::rules::{Card, Class, Meta, Rules, Spell};

/// The part of a card's promise that is given up by playing it from an empty hand. A fuller hand
/// gives up less, as it needs the room.
const PATIENCE: f32 = 0.8;
/// The promise below which a card gives way to a fresh draw.
const FRESH_CARD: f32 = 1.4;
/// Making room for that draw.
const TIDYING: f32 = 0.05;

impl Judge<'_> {
    /// What it costs not to have `card` for a better moment.
    pub(super) fn spending(&self, card: Card) -> f32 {
        let fullness =
            f32::from(self.party().cards) / f32::from(self.position.hand_limit(self.me) + 1);
        PATIENCE * (1.0 - fullness).max(0.0) * self.promise(card)
    }

    /// Only a full hand discards, and then only its least promising card. One that holds a spell
    /// that it cannot cast makes room by itself.
    pub(super) fn discarding(&self, card: Card) -> f32 {
        let (party, hand) = (self.party(), self.view.hand());
        let foreign = |spell: Spell| !self.position.knows(self.me, spell.school());
        if party.cards < self.position.hand_limit(self.me)
            || hand.iter().filter_map(|it| it.spell()).any(foreign)
        {
            return POINTLESS;
        }
        let least = hand.iter().min_by(|a, b| self.promise(**a).total_cmp(&self.promise(**b)));
        if least == Some(&card) && self.promise(card) < FRESH_CARD { TIDYING } else { POINTLESS }
    }

    fn promise(&self, card: Card) -> f32 {
        promise(self.rules, self.party().sheet.class, card)
    }
}

/// Roughly what holding a card is worth to a class, in steps.
pub fn promise(rules: Rules, class: Class, card: Card) -> f32 {
    let spell = match card {
        Card::Meta(Meta::MaintainingFocus) => return 1.0,
        Card::Meta(Meta::IncreasedPower | Meta::QuickenedSpell | Meta::SparkOfIntelligence) => {
            return 0.4;
        }
        Card::Spell(spell) => spell,
    };
    let promise = match spell {
        Spell::DoubleStep | Spell::PreciseMovement | Spell::AvoidAmbush => 3.5,
        Spell::SpellOfSpeed | Spell::WingsOfIcarus | Spell::ExplosiveWarp => 2.5,
        Spell::MagicMissile | Spell::Counterspell | Spell::Hypnotize => 1.5,
        Spell::MindReader => 0.0,
        Spell::AriseThePhantomKing | Spell::Bonfire | Spell::Fauna | Spell::SummoningSimulacrum => {
            0.2
        }
        Spell::Fireball
        | Spell::Splash
        | Spell::VineWhip
        | Spell::WindCharge
        | Spell::HealAilments
        | Spell::HealingRemarks
        | Spell::Parasite
        | Spell::SpecialBlessings
        | Spell::CurseOfTheInitiate
        | Spell::CurseOfTheStable
        | Spell::ForcedPolymorph
        | Spell::MassHex
        | Spell::MindBreak
        | Spell::Terrify
        | Spell::Revenge
        | Spell::Shield => 0.5,
    };
    if rules.knows(class, spell.school()) { promise } else { promise / 10.0 }
}
