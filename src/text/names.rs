//! What things are called. Letters and numbers are those on the picture.

use std::fmt;

use super::prose::{commas, list};
use crate::rules::{
    Attack, Bearer, Card, CompanionKind, Compass, Condition, CreatureId, CreatureKind, Direction,
    Entity, Few, Focus, Format, Language, Letter, Perk, PieceId, Place, Post, Saved, School, Score,
    Seat, Site, Stance, StructureId, StructureKind, Weapon, Weather, Wind,
};

/// Something with one fixed name.
pub(crate) trait Named: Copy {
    /// Capitalised if it is a proper name, and otherwise ready for the middle of a sentence.
    fn name(self) -> &'static str;
}

macro_rules! named {
    ($($kind:ident { $($variant:ident $name:literal),+ $(,)? })+) => {$(
        impl Named for $kind {
            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }
    )+};
}

named! {
    Seat { Red "Red", Green "Green", Yellow "Yellow", Blue "Blue" }
    Letter { A "A", B "B", C "C", D "D", S "S" }
    Direction { Forward "forward", Backward "backward" }
    Compass { North "north", East "east", South "south", West "west" }
    Format { Quick "Quick", Standard "Standard", Full "Full" }
    Weather { Clear "clear", Rain "rain", Fog "fog", Storm "storm" }
    Post { Shield "Shield", Attack "Attack", AntiTank "Anti-tank" }
    Stance { Dodge "Dodge", Ready "Ready", Sneak "Sneak" }
    CompanionKind { Catgirl "catgirl", Catboy "catboy" }
    Language { Common "Common", Runic "Runic", Sylvan "Sylvan" }
    Perk { Overtime "Overtime", Athletic "Athletic", MagicMind "Magic Mind" }
    Focus {
        IncreasedArmor "Increased Armor",
        IncreasedEffectiveness "Increased Effectiveness",
        IncreasedFortitude "Increased Fortitude",
    }
    School {
        Legendary "Legendary", Elemental "Elemental", Enchantment "Enchantment", Healing "Healing",
        Hex "Hex", Psychic "Psychic", Reaction "Reaction", Summoning "Summoning",
    }
    Score {
        Attack "Attack", Constitution "Constitution", Speed "Speed", Magic "Magic",
        Dexterity "Dexterity", Intelligence "Intelligence", Engineering "Engineering", Luck "Luck",
        Neuroticism "Neuroticism", Adaptability "Adaptability",
    }
    Condition {
        Unconscious "unconscious", Prone "prone", Restrained "restrained", Grappled "grappled",
        OnFire "on fire", Wet "wet", Airborne "airborne", Hypnotized "hypnotized",
        Morphed "a frog", Stunned "stunned", Taunted "taunted", Cursed "cursed", Blessed "blessed",
        Exhausted "exhausted", Hacked "hacked", Dodging "dodging", Ready "ready",
        Sneaking "sneaking",
    }
}

/// Displays the name of a party, a piece, a creature or a structure, as used in mid-sentence.
#[derive(Clone, Copy)]
pub(super) struct DisplayName(Bearer);

/// "Red", "Green C", "Blue's Cannon", "the Ophanim".
pub(super) fn name_of(who: impl Into<Bearer>) -> DisplayName {
    DisplayName(who.into())
}

impl fmt::Display for DisplayName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Bearer::Party(seat) => f.write_str(seat.name()),
            Bearer::Entity(Entity::Piece(PieceId { seat, letter })) => {
                write!(f, "{} {}", seat.name(), letter.name())
            }
            Bearer::Entity(Entity::Creature(CreatureId { kind, owner, number })) => {
                let name = kind.name();
                match owner {
                    Some(seat) => write!(f, "{}'s {name}", seat.name()),
                    None if kind == CreatureKind::Zombie || number > 1 => {
                        write!(f, "{name} {number}")
                    }
                    None => write!(f, "the {name}"),
                }
            }
            Bearer::Entity(Entity::Structure(StructureId { kind, plot })) => {
                write!(f, "{}'s {}", plot.owner().name(), kind.name())?;
                match kind {
                    // A party can have these on several plots.
                    StructureKind::Rails | StructureKind::Teleporter => {
                        write!(f, " by {}", plot.beside())
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

/// "Green C ×2, Blue A", with each target named by `name`.
pub(super) fn count_targets<T: fmt::Display>(
    targets: Few<Entity>,
    name: impl Fn(Entity) -> T,
) -> String {
    let targets: Vec<_> = targets.iter().collect();
    commas(targets.chunk_by(Entity::eq).map(|same| match same.len() {
        1 => name(same[0]).to_string(),
        darts => format!("{} ×{darts}", name(same[0])),
    }))
}

/// The party that `who` is or belongs to.
pub(super) fn owner(who: Bearer) -> Option<Seat> {
    match who {
        Bearer::Party(seat) => Some(seat),
        Bearer::Entity(entity) => entity.owner(),
    }
}

/// "on 17", "in the yard".
pub(super) fn whereabouts(place: Place) -> String {
    match place {
        Place::Absent => "off the board".into(),
        Place::Yard => "in the yard".into(),
        Place::Pathway(space) => format!("on {space}"),
        Place::Prison(jailer) => format!("in {}'s prison", jailer.name()),
        Place::Home => "home".into(),
    }
}

/// "to 17", "home".
pub(super) fn destination(place: Place) -> String {
    match place {
        Place::Absent => "off the board".into(),
        Place::Yard => "to the yard".into(),
        Place::Pathway(space) => format!("to {space}"),
        Place::Prison(jailer) => format!("to {}'s prison", jailer.name()),
        Place::Home => "home".into(),
    }
}

/// "no wind", "light wind to the north".
pub(super) fn wind(wind: Wind) -> String {
    match wind {
        Wind::Calm => "no wind".into(),
        Wind::Light(toward) => format!("light wind to the {}", toward.name()),
        Wind::Strong(toward) => format!("strong wind to the {}", toward.name()),
    }
}

/// An attack's name, for a party that carries `weapon`.
pub(super) fn attack(attack: Attack, weapon: Weapon) -> &'static str {
    match attack {
        Attack::Weapon => weapon.name(),
        Attack::DoubleShot => "Double shot",
        Attack::AimedStone => "Aimed stone",
        Attack::SnatchedStone => "Snatched stone",
        Attack::Punch => "Punch",
        Attack::Shove => "Shove",
        Attack::Grapple => "Grapple",
    }
}

/// The names of the cards kept at a deck reset, if any are.
pub(super) fn kept(saved: Saved) -> Option<String> {
    let names = list(saved.cards().map(Card::name));
    (!names.is_empty()).then_some(names)
}

/// "Cannon beside space 3", "Teleporter from space 0 to 9".
pub(super) fn site_in_full(site: Site) -> String {
    let (name, beside) = (site.kind.name(), site.plot.beside());
    match site.exit {
        Some(exit) => format!("{name} from space {beside} to {}", exit.beside()),
        None => format!("{name} beside space {beside}"),
    }
}

/// "a Cannon", "Rails".
pub(super) fn a_structure(kind: StructureKind) -> String {
    if kind == StructureKind::Rails { kind.name().into() } else { format!("a {}", kind.name()) }
}
