//! The starter rules: the newest edition without the parts that run in the background.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Rules, STARTER};
use crate::rules::{Card, Order, Perk, Score, Sheet};

/// How much of the game is played. As a `&str` it is its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Preset {
    Starter,
    #[default]
    Complete,
}

impl Preset {
    pub fn is_complete(&self) -> bool {
        *self == Self::Complete
    }
}

/// A part of the game that a preset can leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Part {
    /// With hacking, the Engineering score, focuses, languages and the Overtime perk.
    Structures,
    /// With the artillery spaces.
    Tanks,
    /// With its actions, companions, exhaustion, weather, wind, hoops, the Annustar and wild
    /// creatures. Without it, one round follows another.
    Night,
    /// With the double shot. Without it, weapons never run out.
    Ammunition,
    PivotalMoments,
    /// With miscasts. Without it, nobody draws a spell that their class cannot cast.
    MetaMagic,
    /// Without it, the discards are shuffled back in when they are needed, and hands are kept.
    DeckReset,
}

impl Rules {
    /// The starter rules, for a first game. They keep the race, ambushes, weapons, spells and
    /// momentum, and have no structures, tanks or nights.
    ///
    /// ```
    /// use ludicrous_ludo::rules::Rules;
    ///
    /// assert!(Rules::starter().is_starter() && !Rules::newest().is_starter());
    /// ```
    pub fn starter() -> Self {
        Self(&STARTER)
    }

    /// Whether these are [starter rules](Rules::starter).
    pub fn is_starter(self) -> bool {
        self.preset() == Preset::Starter
    }

    pub(crate) fn preset(self) -> Preset {
        self.0.preset
    }

    /// The rules of a new game with `preset`, where `self` are those of a new complete game.
    pub(crate) fn with_preset(self, preset: Preset) -> Self {
        match preset {
            Preset::Starter => Self::starter(),
            Preset::Complete if self.is_starter() => Self::newest(),
            Preset::Complete => self,
        }
    }

    /// Whether `part` is in the game.
    pub(crate) fn has(self, part: Part) -> bool {
        self.house().has(part)
    }

    /// The different cards of the deck.
    pub(crate) fn cards(self) -> impl Iterator<Item = Card> + Clone {
        Card::all().filter(move |card| card.copies(self) > 0)
    }

    /// The scores that a party can have.
    pub(crate) fn scores(self) -> impl Iterator<Item = Score> + Clone {
        let all = Score::VARIANTS.iter().copied();
        all.filter(move |score| *score != Score::Engineering || self.has(Part::Structures))
    }

    /// The perks that a party can have.
    pub(crate) fn perks(self) -> impl Iterator<Item = Perk> + Clone {
        let all = Perk::VARIANTS.iter().copied();
        all.filter(move |perk| *perk != Perk::Overtime || self.has(Part::Structures))
    }

    /// `sheet` with its class's ready-made values in place of any score or perk that is left out.
    pub(crate) fn without_left_out(self, mut sheet: Sheet) -> Sheet {
        if !self.has(Part::Structures) {
            sheet[Score::Engineering] = 0;
            if sheet.perk == Perk::Overtime {
                sheet.perk = self.ready_made(sheet.class).perk;
            }
        }
        sheet
    }

    /// Whether `sheet` is a ready-made party under any rules, and so nobody's own build.
    pub(crate) fn any_has_ready_made(sheet: &Sheet) -> bool {
        let mut all = Self::all().chain([Self::starter()]);
        all.any(|rules| rules.ready_made(sheet.class) == *sheet)
    }

    /// The standing orders whose questions can come up.
    pub(crate) fn orders(self) -> impl Iterator<Item = Order> + Clone {
        Order::VARIANTS.iter().copied().filter(move |order| match order {
            Order::Tank => self.has(Part::Tanks),
            Order::HolyIdol => self.has(Part::Structures),
            Order::Night => self.has(Part::Night),
            Order::DeckReset => self.has(Part::DeckReset),
            _ => true,
        })
    }
}
