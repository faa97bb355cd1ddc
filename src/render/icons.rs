//! The icon of each thing in the game: Material Design Icons, and a few of our own.

use std::collections::HashMap;
use std::sync::LazyLock;

use icondata_mdi as mdi;
use parking_lot::Mutex;

use super::outline::Outline;
use crate::rules::{
    Card, Class, Compass, Condition, CreatureKind, Feature, Meta, Post, Spell, StructureKind,
    Weapon, Weather,
};

/// An SVG `<path>` element that fills a square of [`Icon::SIZE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Icon(&'static str);

impl Icon {
    pub const SIZE: f32 = 24.;

    pub fn outline(self) -> Outline {
        static PARSED: LazyLock<Mutex<HashMap<usize, Outline>>> = LazyLock::new(Mutex::default);
        let parse = || Outline::svg(self.0.split('"').nth(1).unwrap_or_default());
        PARSED.lock().entry(self.0.as_ptr().addr()).or_insert_with(parse).clone()
    }
}

const fn of(icon: icondata_core::Icon) -> Icon {
    Icon(icon.data)
}

const FROG: Icon = Icon(
    r#"<path d="M7 4a4 4 0 0 1 3.9 3.1h2.2a4 4 0 1 1 7.4 2.8C22 11 23 12.5 23 14c0 4-5 6.5-11 6.5S1 18 1 14c0-1.5 1-3 2.5-4.1A4 4 0 0 1 7 4Z
    M7 6.2a1.8 1.8 0 0 0 0 3.6a1.8 1.8 0 0 0 0-3.6ZM17 6.2a1.8 1.8 0 0 0 0 3.6a1.8 1.8 0 0 0 0-3.6Z
    M5 13.5c2 5.5 12 5.5 14 0c-4 2-10 2-14 0Z"/>"#,
);
const CANNON: Icon = Icon(
    r#"<path d="M4.5 8.6L19.5 3.6l-.2-.7l2-.7l2.4 6.7l-2 .7l-.2-.7l-6.3 2.9A6.5 6.5 0 0 0 4 15.5A3.7 3.7 0 0 1 4.5 8.6Z
    M10.3 11.5a5 5 0 0 1 0 10a5 5 0 0 1 0-10ZM10.3 13.4a3.1 3.1 0 0 0 0 6.2a3.1 3.1 0 0 0 0-6.2Z
    M10.3 15a1.5 1.5 0 0 1 0 3a1.5 1.5 0 0 1 0-3ZM4.3 17.5l.9 2.3l-3.7 1.7l-1-1.8Z"/>"#,
);
const IDOL: Icon = Icon(
    r#"<path d="M12 .5a6 6 0 0 1 4.2 10.3l-1-1a4.6 4.6 0 1 0-6.4 0l-1 1A6 6 0 0 1 12 .5Z
    M12 3.7a2.8 2.8 0 0 1 0 5.6a2.8 2.8 0 0 1 0-5.6ZM10 10.3h4l2.5 8.2h-9ZM5 19.5h14V23H5Z"/>"#,
);
const JAWS: Icon = Icon(
    r#"<path d="M1 11A11 9 0 0 1 23 11l-2.6-3l-1.7 3.5l-2.6-5l-2 4.5L12 5.5L9.9 11l-2-4.5l-2.6 5L3.6 8Z
    M23 13A11 9 0 0 1 1 13l2.6 3l1.7-3.5l2.6 5l2-4.5L12 18.5l2.1-5.5l2 4.5l2.6-5l1.7 3.5Z"/>"#,
);
const RAILS: Icon =
    Icon(r#"<path d="M1 7h22v2H1ZM1 15h22v2H1ZM3 4h3v16H3ZM10.5 4h3v16h-3ZM18 4h3v16h-3Z"/>"#);

pub(super) const AMMUNITION: Icon = of(mdi::MdiAmmunition);
pub(super) const ATTACK: Icon = of(mdi::MdiSwordCross);
pub(super) const BROKEN_HEART: Icon = of(mdi::MdiHeartBroken);
pub(super) const CARDS: Icon = of(mdi::MdiCards);
pub(super) const COMPANION: Icon = of(mdi::MdiCat);
pub(super) const FLAG: Icon = of(mdi::MdiFlagCheckered);
pub(super) const GOD: Icon = of(mdi::MdiEyeCircle);
pub(super) const HEART: Icon = of(mdi::MdiHeart);
pub(super) const HOME: Icon = of(mdi::MdiHome);
pub(super) const MOMENTUM: Icon = of(mdi::MdiChevronTripleRight);
pub(super) const PIVOTAL: Icon = of(mdi::MdiTimerSand);
pub(super) const SHUT_DOWN: Icon = of(mdi::MdiFlashOff);
pub(super) const TANK: Icon = of(mdi::MdiTank);
pub(super) const TELEPORTER_EXIT: Icon = of(mdi::MdiExitToApp);
pub(super) const TROPHY: Icon = of(mdi::MdiTrophy);
pub(super) const WRECK: Icon = of(mdi::MdiCloseThick);

pub(super) fn arrow(toward: Compass) -> Icon {
    of(match toward {
        Compass::North => mdi::MdiArrowUpBold,
        Compass::East => mdi::MdiArrowRightBold,
        Compass::South => mdi::MdiArrowDownBold,
        Compass::West => mdi::MdiArrowLeftBold,
    })
}

/// A start has none: it shows an arrow.
pub(super) fn feature(feature: Feature) -> Option<Icon> {
    Some(match feature {
        Feature::Start => return None,
        Feature::Trap => JAWS,
        Feature::Artillery => of(mdi::MdiCrosshairsGps),
        Feature::Star => of(mdi::MdiStar),
        Feature::Hoop => of(mdi::MdiBasketball),
    })
}

pub(super) fn class(class: Class) -> Icon {
    of(match class {
        Class::Archer => mdi::MdiBowArrow,
        Class::Soldier => mdi::MdiSword,
        Class::Thief => mdi::MdiDominoMask,
        Class::Wizard => mdi::MdiWizardHat,
        Class::Druid => mdi::MdiLeaf,
        Class::Witch => mdi::MdiBroom,
        Class::Engineer => mdi::MdiWrench,
    })
}

pub(super) fn weapon(weapon: Weapon) -> Icon {
    of(match weapon {
        Weapon::Longbow | Weapon::Crossbow => mdi::MdiBowArrow,
        Weapon::Longsword => mdi::MdiSword,
        Weapon::Spear => mdi::MdiSpear,
        Weapon::Daggers => mdi::MdiKnifeMilitary,
        Weapon::Wand => mdi::MdiAutoFix,
        Weapon::Stone => mdi::MdiOctagon,
    })
}

pub(super) fn condition(condition: Condition) -> Icon {
    of(match condition {
        Condition::Unconscious => mdi::MdiSleep,
        Condition::Prone => mdi::MdiSeatFlat,
        Condition::Restrained => mdi::MdiLinkVariant,
        Condition::Grappled => mdi::MdiHandBackRight,
        Condition::OnFire => mdi::MdiFire,
        Condition::Wet => mdi::MdiWater,
        Condition::Airborne => mdi::MdiFeather,
        Condition::Hypnotized => mdi::MdiEye,
        Condition::Morphed => return FROG,
        Condition::Stunned => mdi::MdiCreation,
        Condition::Taunted => mdi::MdiEmoticonAngry,
        Condition::Cursed => mdi::MdiSkull,
        Condition::Blessed => mdi::MdiHeartPlus,
        Condition::Exhausted => mdi::MdiBatteryLow,
        Condition::Hacked => mdi::MdiBug,
        Condition::Dodging => mdi::MdiRunFast,
        Condition::Ready => mdi::MdiReplyAll,
        Condition::Sneaking => mdi::MdiShoePrint,
    })
}

pub(super) fn creature(kind: CreatureKind) -> Icon {
    of(match kind {
        CreatureKind::PhantomKing => mdi::MdiCrown,
        CreatureKind::Zombie => mdi::MdiEmoticonDead,
        CreatureKind::Ophanim => mdi::MdiEyeSettings,
    })
}

pub(super) fn structure(kind: StructureKind) -> Icon {
    match kind {
        StructureKind::Cannon => CANNON,
        StructureKind::HolyIdol => IDOL,
        StructureKind::Teleporter => of(mdi::MdiOrbit),
        StructureKind::Turret => of(mdi::MdiChessRook),
        StructureKind::WorkBench => of(mdi::MdiAnvil),
        StructureKind::Rails => RAILS,
    }
}

pub(super) fn post(post: Post) -> Icon {
    of(match post {
        Post::Shield => mdi::MdiShield,
        Post::Attack => mdi::MdiCrosshairsGps,
        Post::AntiTank => mdi::MdiRocketLaunch,
    })
}

pub(super) fn weather(weather: Weather) -> Icon {
    of(match weather {
        Weather::Clear => mdi::MdiWhiteBalanceSunny,
        Weather::Rain => mdi::MdiWeatherPouring,
        Weather::Fog => mdi::MdiWeatherFog,
        Weather::Storm => mdi::MdiLightningBolt,
    })
}

pub(super) fn card(card: impl Into<Card>) -> Icon {
    match card.into() {
        Card::Spell(which) => spell(which),
        Card::Meta(Meta::IncreasedPower) => of(mdi::MdiChevronTripleUp),
        Card::Meta(Meta::MaintainingFocus) => of(mdi::MdiAutorenew),
        Card::Meta(Meta::QuickenedSpell) => of(mdi::MdiFastForward),
        Card::Meta(Meta::SparkOfIntelligence) => of(mdi::MdiLightbulbOn),
    }
}

fn spell(spell: Spell) -> Icon {
    of(match spell {
        Spell::ExplosiveWarp => mdi::MdiFlare,
        Spell::MagicMissile => mdi::MdiStarShooting,
        Spell::Fireball => mdi::MdiFire,
        Spell::Splash => mdi::MdiWater,
        Spell::VineWhip => mdi::MdiSprout,
        Spell::WindCharge => mdi::MdiWeatherTornado,
        Spell::DoubleStep => mdi::MdiDiceMultiple,
        Spell::PreciseMovement => mdi::MdiMapMarkerDistance,
        Spell::SpellOfSpeed => mdi::MdiSpeedometer,
        Spell::WingsOfIcarus => mdi::MdiFeather,
        Spell::HealAilments => mdi::MdiBottleTonicPlus,
        Spell::HealingRemarks => mdi::MdiHandHeart,
        Spell::Parasite => mdi::MdiVirus,
        Spell::SpecialBlessings => mdi::MdiHeartPlus,
        Spell::CurseOfTheInitiate => mdi::MdiSkull,
        Spell::CurseOfTheStable => mdi::MdiHorseshoe,
        Spell::ForcedPolymorph => return FROG,
        Spell::MassHex => mdi::MdiPentagram,
        Spell::Hypnotize => mdi::MdiEye,
        Spell::MindBreak => mdi::MdiHeadFlash,
        Spell::MindReader => mdi::MdiCrystalBall,
        Spell::Terrify => mdi::MdiGhost,
        Spell::AvoidAmbush => mdi::MdiRunFast,
        Spell::Counterspell => mdi::MdiCancel,
        Spell::Revenge => mdi::MdiSwordCross,
        Spell::Shield => mdi::MdiShield,
        Spell::AriseThePhantomKing => mdi::MdiCrown,
        Spell::Bonfire => mdi::MdiCampfire,
        Spell::Fauna => mdi::MdiFlower,
        Spell::SummoningSimulacrum => mdi::MdiAccountMultiple,
    })
}
