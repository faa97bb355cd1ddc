//! What a card is worth while it is still in the hand.

use super::{Evaluator, POINTLESS};
use crate::rules::{Card, Class, Meta, Rules, Spell};

/// The part of a card's value that is given up by playing it from an empty hand. A fuller hand
/// gives up less, as it needs the room.
const SAVED_FOR_LATER: f32 = 0.8;
/// A full hand discards a card worth less than this, to draw a new one.
const FRESH_CARD: f32 = 1.4;
/// The worth of making room for that draw.
const MAKING_ROOM: f32 = 0.05;

impl Evaluator<'_> {
    /// What it costs not to have `card` for a better moment.
    pub(super) fn spending(&self, card: Card) -> f32 {
        let fullness =
            f32::from(self.party().cards) / f32::from(self.position.hand_limit(self.me) + 1);
        SAVED_FOR_LATER * (1.0 - fullness).max(0.0) * self.card_value(card)
    }

    /// Only a full hand discards, and then only its least valuable card. One that holds a spell
    /// that it cannot cast makes room by itself.
    pub(super) fn discarding(&self, card: Card) -> f32 {
        let (party, hand) = (self.party(), self.view.hand());
        let foreign = |spell: Spell| !self.position.knows(self.me, spell.school());
        if party.cards < self.position.hand_limit(self.me)
            || hand.iter().filter_map(|it| it.spell()).any(foreign)
        {
            return POINTLESS;
        }
        let least =
            hand.iter().min_by(|a, b| self.card_value(**a).total_cmp(&self.card_value(**b)));
        if least == Some(&card) && self.card_value(card) < FRESH_CARD {
            MAKING_ROOM
        } else {
            POINTLESS
        }
    }

    fn card_value(&self, card: Card) -> f32 {
        card_value(self.rules, self.party().sheet.class, card)
    }
}

/// Roughly what holding a card is worth to a class, in steps.
pub fn card_value(rules: Rules, class: Class, card: Card) -> f32 {
    let spell = match card {
        Card::Meta(Meta::MaintainingFocus) => return 1.0,
        Card::Meta(Meta::IncreasedPower | Meta::QuickenedSpell | Meta::SparkOfIntelligence) => {
            return 0.4;
        }
        Card::Spell(spell) => spell,
    };
    let card_value = match spell {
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
    if rules.knows(class, spell.school()) { card_value } else { card_value / 10.0 }
}
