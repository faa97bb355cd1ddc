//! The rules that a game is played under, and the editions to choose from.

mod check;
mod content;
mod load;
mod preset;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use content::Content;
pub(crate) use content::{
    Book, ClassInfo, CreatureInfo, FormatInfo, Gun, House, Size, SpellInfo, StructureInfo,
    WeaponInfo,
};
pub(crate) use preset::{Part, Preset};

/// Every edition, oldest first. Each is parsed when it is first used.
///
/// The files are part of the binary and a test loads each, so a failure here is a broken build.
static EDITIONS: [LazyLock<Edition>; 2] = [
    LazyLock::new(|| Edition::embedded(1, &[])),
    LazyLock::new(|| Edition::embedded(2, &[SECOND_EDITION])),
];

const SECOND_EDITION: &str = include_str!("../../../assets/edition-2.toml");

/// The starter rules. Once released they are frozen too, and a later edition needs its own.
static STARTER: LazyLock<Edition> = LazyLock::new(|| Edition {
    preset: Preset::Starter,
    ..Edition::embedded(2, &[SECOND_EDITION, STARTER_CHANGES])
});

const STARTER_CHANGES: &str = include_str!("../../../assets/starter.toml");

/// An edition in which nearly every number differs from the first's, to find code that ignores a
/// game's rules.
#[cfg(test)]
static MADE_UP: LazyLock<Edition> =
    LazyLock::new(|| Edition::embedded(999, &[include_str!("made-up.toml")]));

struct Edition {
    number: u16,
    preset: Preset,
    content: Content,
}

impl Edition {
    fn embedded(number: u16, changes: &[&str]) -> Self {
        let content = load::load(changes).unwrap_or_else(|why| panic!("edition {number}: {why}"));
        Self { number, preset: Preset::Complete, content }
    }
}

/// The rules of one game: the numbers and card texts of one edition, or of its
/// [starter rules](Rules::starter). It is cheap to copy.
///
/// A game keeps the rules that it began with, and a released edition never changes. Functions that
/// take no rules, such as [`Game::new`](super::Game::new) and
/// [`Sheet::max_hp`](super::Sheet::max_hp), mean the first edition.
///
/// ```
/// use ludicrous_ludo::rules::{Class, Dice, Format, Game, Rules, Seat};
///
/// let rules = Rules::newest();
/// let parties = [Class::Archer, Class::Witch].map(|class| rules.ready_made(class));
/// let (game, _) = Game::with_rules(rules, Format::Quick, &parties, Dice::seeded(1))?;
///
/// assert_eq!(game.position().rules(), rules);
/// assert_eq!(game.position()[Seat::Red].hp, rules.max_hp(&parties[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rules(&'static Edition);

/// An edition that this version of the crate does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there is no edition {edition}; the newest is {}", Rules::newest().edition())]
#[non_exhaustive]
pub struct UnknownEdition {
    /// The number that was asked for.
    pub edition: u16,
}

impl Rules {
    /// Edition 1, which is what anything stored without an edition means.
    pub fn first() -> Self {
        Self(&EDITIONS[0])
    }

    /// The edition for new games. A later version of the crate may have a newer one.
    pub fn newest() -> Self {
        Self(&EDITIONS[EDITIONS.len() - 1])
    }

    /// The edition with this number, from 1 up.
    ///
    /// # Errors
    ///
    /// If this version of the crate has no such edition.
    pub fn of_edition(edition: u16) -> Result<Self, UnknownEdition> {
        #[cfg(test)]
        if edition == MADE_UP.number {
            return Ok(Self::made_up());
        }
        let found = usize::from(edition).checked_sub(1).and_then(|index| EDITIONS.get(index));
        found.map(|edition| Self(edition)).ok_or(UnknownEdition { edition })
    }

    /// The complete rules of every edition, oldest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        EDITIONS.iter().map(|edition| Self(edition))
    }

    /// Rules for tests, in which nearly every number differs from the first edition's.
    #[cfg(test)]
    pub(crate) fn made_up() -> Self {
        Self(&MADE_UP)
    }

    /// The edition's number, from 1 up.
    pub fn edition(self) -> u16 {
        self.0.number
    }

    /// Whether these rules go without saying in a stored document.
    pub(crate) fn is_first(&self) -> bool {
        *self == Self::first()
    }

    /// The numbers of the house rules.
    pub(crate) fn house(self) -> &'static House {
        &self.0.content.house
    }

    /// The book's numbers, apart from those of cards and structures.
    pub(crate) fn book(self) -> &'static Book {
        &self.0.content.book
    }

    pub(super) fn content(self) -> &'static Content {
        &self.0.content
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (self.edition(), self.preset()) == (other.edition(), other.preset())
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.edition(), self.preset()).hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("edition", &self.edition())
            .field("preset", &self.preset())
            .finish()
    }
}

/// The serialized form. It denies unknown fields, so that an older version never plays the wrong rules.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRules {
    edition: u16,
    #[serde(default, skip_serializing_if = "Preset::is_complete")]
    preset: Preset,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRules { edition: self.edition(), preset: self.preset() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRules { edition, preset } = StoredRules::deserialize(deserializer)?;
        let rules = Self::of_edition(edition).map_err(de::Error::custom)?.with_preset(preset);
        if rules.edition() != edition {
            return Err(de::Error::custom(format!("edition {edition} has no starter rules")));
        }
        Ok(rules)
    }
}
