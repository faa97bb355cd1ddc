//! Every colour. The seats differ in lightness as well as hue, so that they differ in greyscale too.

use crate::rules::{Card, School, Seat};

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Colour(pub [u8; 3]);

const fn hex(value: u32) -> Colour {
    let [_, red, green, blue] = value.to_be_bytes();
    Colour([red, green, blue])
}

impl Colour {
    /// Linear interpolation: `self` at 0 and `other` at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

/// The background, and dark text.
pub(super) const NAVY: Colour = hex(0x14172a);
/// Surfaces on the background.
pub(super) const SLATE: Colour = hex(0x282d4a);
/// Muted text on a dark surface.
pub(super) const LIGHT_GREY: Colour = hex(0x9aa1c4);
/// The pathway, and the faces of cards.
pub(super) const CREAM: Colour = hex(0xf7efdc);
/// Bridges, and unconscious pieces.
pub(super) const SAND: Colour = hex(0xcfc2a3);
/// Muted text on a light surface.
pub(super) const BROWN: Colour = hex(0x6a5f4b);
pub(super) const WHITE: Colour = hex(0xffffff);
pub(super) const GOLD: Colour = hex(0xffd45e);
pub(super) const AMBER: Colour = hex(0xc98500);
pub(super) const ORANGE: Colour = hex(0xe0560f);
pub(super) const CRIMSON: Colour = hex(0xb3203a);
pub(super) const GREEN: Colour = hex(0x2b8038);
pub(super) const AZURE: Colour = hex(0x1f78c4);
pub(super) const LIGHT_BLUE: Colour = hex(0x8fd3ff);
/// The Annustar, and wild creatures.
pub(super) const VIOLET: Colour = hex(0x7440c4);
/// Where a move would land. No seat has a colour like it.
pub(super) const MAGENTA: Colour = hex(0xb01ec8);
pub(super) const LILAC: Colour = hex(0xcfa6ff);
pub(super) const ROSE: Colour = hex(0xd13d86);
pub(super) const STEEL: Colour = hex(0x59627f);

/// One seat's colours, lightest first.
#[derive(Debug, Clone, Copy)]
pub(super) struct SeatColours {
    pub pale: Colour,
    pub main: Colour,
    pub shade: Colour,
    pub deep: Colour,
    /// For text on `main`.
    pub letter: Colour,
}

pub(super) fn seat_colours(seat: Seat) -> SeatColours {
    let (pale, main, shade, deep, letter) = match seat {
        Seat::Red => (0xf9c9bd, 0xe0403a, 0x9e2429, 0x4a1824, WHITE),
        Seat::Green => (0xbfe8cf, 0x2fbf8f, 0x12745c, 0x0e3a36, NAVY),
        Seat::Yellow => (0xfbe6a0, 0xfbcb3c, 0x946a0c, 0x453414, NAVY),
        Seat::Blue => (0xc5d6f7, 0x2f62dc, 0x1f3f9c, 0x18245c, WHITE),
    };
    SeatColours { pale: hex(pale), main: hex(main), shade: hex(shade), deep: hex(deep), letter }
}

/// For a seat that nobody has.
pub(super) const EMPTY_SEAT: SeatColours = SeatColours {
    pale: LIGHT_GREY,
    main: SLATE,
    shade: hex(0x1e2239),
    deep: hex(0x1c2038),
    letter: LIGHT_GREY,
};

/// The colour of a card's school. White text is legible on each.
pub(super) fn school(card: Card) -> Colour {
    match card.spell().map(|spell| spell.school()) {
        Some(School::Legendary) => hex(0xb07400),
        Some(School::Elemental) => hex(0xd2481b),
        Some(School::Enchantment) => AZURE,
        Some(School::Healing) => GREEN,
        Some(School::Hex) => VIOLET,
        Some(School::Psychic) => ROSE,
        Some(School::Reaction) => hex(0x0c8088),
        Some(School::Summoning) => hex(0x86522c),
        None => hex(0x4b55c8),
    }
}
