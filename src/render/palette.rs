//! Every colour. The seats differ in lightness as well as hue, so that they survive in grey.

use crate::rules::{Card, School, Seat};

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Colour(pub [u8; 3]);

const fn hex(value: u32) -> Colour {
    let [_, red, green, blue] = value.to_be_bytes();
    Colour([red, green, blue])
}

impl Colour {
    /// That share of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

/// The table under everything, and dark lettering.
pub(super) const INK: Colour = hex(0x14172a);
/// What lies on the table.
pub(super) const SLATE: Colour = hex(0x282d4a);
/// Quiet lettering on the table.
pub(super) const MIST: Colour = hex(0x9aa1c4);
/// The pathway, and the faces of cards.
pub(super) const PAPER: Colour = hex(0xf7efdc);
/// The edge of paper.
pub(super) const SAND: Colour = hex(0xcfc2a3);
/// Quiet lettering on paper.
pub(super) const SEPIA: Colour = hex(0x6f6450);
pub(super) const WHITE: Colour = hex(0xffffff);
pub(super) const GOLD: Colour = hex(0xffd45e);
pub(super) const AMBER: Colour = hex(0xc98500);
pub(super) const FLAME: Colour = hex(0xe0560f);
pub(super) const BLOOD: Colour = hex(0xb3203a);
pub(super) const LEAF: Colour = hex(0x2b8038);
pub(super) const WATER: Colour = hex(0x1f78c4);
pub(super) const SKY: Colour = hex(0x8fd3ff);
/// The Annustar, and what it lets in.
pub(super) const VIOLET: Colour = hex(0x7440c4);
pub(super) const LILAC: Colour = hex(0xcfa6ff);
pub(super) const ROSE: Colour = hex(0xd13d86);
pub(super) const STEEL: Colour = hex(0x59627f);

/// One seat's colours, lightest first.
#[derive(Debug, Clone, Copy)]
pub(super) struct Livery {
    pub pale: Colour,
    pub main: Colour,
    pub shade: Colour,
    pub deep: Colour,
    /// For lettering on `main`.
    pub letter: Colour,
}

pub(super) fn livery(seat: Seat) -> Livery {
    let (pale, main, shade, deep, letter) = match seat {
        Seat::Red => (0xf9c9bd, 0xe0403a, 0x9e2429, 0x421723, WHITE),
        Seat::Green => (0xbfe8cf, 0x2fbf8f, 0x12745c, 0x0e3434, INK),
        Seat::Yellow => (0xfbe6a0, 0xfbcb3c, 0x946a0c, 0x3d2f16, INK),
        Seat::Blue => (0xc5d6f7, 0x2f62dc, 0x1f3f9c, 0x151f4d, WHITE),
    };
    Livery { pale: hex(pale), main: hex(main), shade: hex(shade), deep: hex(deep), letter }
}

/// For a seat that nobody has.
pub(super) const VACANT: Livery =
    Livery { pale: MIST, main: SLATE, shade: hex(0x1e2239), deep: hex(0x1a1e34), letter: MIST };

/// The colour of a card's school. White reads on each.
pub(super) fn school(card: Card) -> Colour {
    match card.spell().map(|spell| spell.school()) {
        Some(School::Legendary) => hex(0xb07400),
        Some(School::Elemental) => hex(0xd2481b),
        Some(School::Enchantment) => WATER,
        Some(School::Healing) => LEAF,
        Some(School::Hex) => VIOLET,
        Some(School::Psychic) => ROSE,
        Some(School::Reaction) => hex(0x0c8088),
        Some(School::Summoning) => hex(0x86522c),
        None => hex(0x4b55c8),
    }
}
